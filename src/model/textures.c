#include "model/textures.h"

#include "base/hash.h"
#include "base/memory.h"
#include "image/image.h"
#include "model/images.h"

#include <stdlib.h>
#include <string.h>

// An image, with any opacity map. The arrays are for linear values and for sRGB.
typedef struct sp_model_picture {
    sp_texture_request request;
    bool wanted[2];
    sp_texture textures[2];
    sp_model_texture found; // With no texture.
} sp_model_picture;

typedef struct picture_key {
    uint64_t image;
    uint64_t opacity;
    uint64_t metallic; // Never 0 for a pair.
} picture_key;

typedef struct sampler_key {
    int32_t fields[6];
} sampler_key;

sp_model_textures sp_model_textures_start(sp_device *device)
{
    return (sp_model_textures){
        .device = device,
        .picture_keys.item_size = sizeof(picture_key),
        .sampler_keys.item_size = sizeof(sampler_key),
    };
}

// A reader need not notice that two materials name one file.
static uint64_t identify(const sp_model_image *image)
{
    return image && image->path ? sp_hash_bytes(image->path, strlen(image->path))
                                : (uintptr_t)image;
}

static picture_key key_of(const sp_texture_request *request)
{
    return (picture_key){identify(request->image), identify(request->opacity),
                         request->is_pair ? identify(request->metallic) | 1 : 0};
}

bool sp_model_request_texture(sp_model_textures *cache, const sp_texture_request *request)
{
    if (!request->image && !request->opacity && !request->metallic) {
        return true;
    }
    picture_key key = key_of(request);
    size_t count = cache->picture_keys.count;
    uint32_t number;
    if (!SP_RESERVE(cache->pictures, cache->picture_capacity, count + 1) ||
        !sp_weld(&cache->picture_keys, &key, &number)) {
        return false;
    }
    sp_model_picture *picture = &cache->pictures[number];
    if (number == count) {
        *picture = (sp_model_picture){*request};
    }
    picture->request.judged |= request->judged;
    picture->wanted[request->is_color] = true;
    return true;
}

static bool upload(sp_device *device, sp_image image, bool has_opacity, sp_model_picture *picture)
{
    const sp_texture_request *request = &picture->request;
    if (request->judged && !sp_judge_image(&image, has_opacity, &picture->found.alpha_mode,
                                           &picture->found.looks_like_normals)) {
        return false;
    }
    image.format = sp_format_without_srgb(image.format);
    const sp_model_image *named = request->image     ? request->image
                                  : request->opacity ? request->opacity
                                                     : request->metallic;
    for (int srgb = 0; srgb < 2; srgb++) {
        if (picture->wanted[srgb]) {
            sp_texture_desc desc = {
                .image = &image, .srgb = srgb, .generate_mips = true, .name = named->name};
            picture->textures[srgb] = sp_texture_create(device, &desc);
            if (!picture->textures[srgb].id) {
                return false;
            }
        }
    }
    return true;
}

static bool make_picture(sp_device *device, const sp_model_source *source,
                         sp_model_picture *picture)
{
    const sp_texture_request *request = &picture->request;
    bool own_alpha = identify(request->opacity) == identify(request->image);
    sp_image *image = NULL;
    sp_image *opacity = NULL;
    bool made = sp_model_decode_image(source, request->image, &image) &&
                (own_alpha || sp_model_decode_image(source, request->opacity, &opacity));
    picture->found.has_colors = image != NULL;
    if (made && opacity) {
        sp_image *merged = sp_image_with_opacity(image, opacity);
        made = merged && upload(device, *merged, true, picture);
        sp_image_destroy(merged);
    } else if (made && image) {
        made = upload(device, *image, own_alpha, picture);
    }
    sp_image_destroy(opacity);
    sp_image_destroy(image);
    return made;
}

static bool make_pair(sp_device *device, const sp_model_source *source, sp_model_picture *picture)
{
    sp_image *roughness = NULL;
    sp_image *metallic = NULL;
    bool made = sp_model_decode_image(source, picture->request.image, &roughness) &&
                sp_model_decode_image(source, picture->request.metallic, &metallic);
    picture->found.has_colors = roughness != NULL;
    picture->found.has_metallic = metallic != NULL;
    if (made && (roughness || metallic)) {
        sp_image *pair = sp_image_pair(roughness, metallic);
        made = pair && upload(device, *pair, false, picture);
        sp_image_destroy(pair);
    }
    sp_image_destroy(metallic);
    sp_image_destroy(roughness);
    return made;
}

bool sp_model_make_textures(sp_model_textures *cache, const sp_model_source *source)
{
    bool made = true;
    for (size_t i = 0; made && i < cache->picture_keys.count; i++) {
        sp_model_picture *picture = &cache->pictures[i];
        made = picture->request.is_pair ? make_pair(cache->device, source, picture)
                                        : make_picture(cache->device, source, picture);
    }
    return made;
}

sp_model_texture sp_model_get_texture(const sp_model_textures *cache,
                                      const sp_texture_request *request)
{
    picture_key key = key_of(request);
    uint32_t number;
    if (!sp_welder_find(&cache->picture_keys, &key, &number)) {
        return (sp_model_texture){0};
    }
    sp_model_texture found = cache->pictures[number].found;
    found.texture = cache->pictures[number].textures[request->is_color];
    return found;
}

sp_sampler sp_model_get_sampler(sp_model_textures *cache, const sp_model_source *source,
                                sp_sampler_desc desc)
{
    sampler_key key = {{desc.min_filter, desc.mag_filter, desc.mip_filter, desc.address_u,
                        desc.address_v, desc.mip_count}};
    size_t count = cache->sampler_keys.count;
    uint32_t number;
    if (!SP_RESERVE(cache->samplers, cache->sampler_capacity, count + 1) ||
        !sp_weld(&cache->sampler_keys, &key, &number)) {
        return (sp_sampler){0};
    }
    if (number == count) {
        bool is_linear = desc.min_filter == SP_FILTER_LINEAR &&
                         desc.mag_filter == SP_FILTER_LINEAR && desc.mip_filter == SP_FILTER_LINEAR;
        desc.anisotropy = is_linear ? source->desc.anisotropy : 1;
        cache->samplers[number] = sp_sampler_create(cache->device, &desc);
    }
    return cache->samplers[number];
}

void sp_model_textures_free(sp_model_textures *cache)
{
    for (size_t i = 0; i < cache->picture_keys.count; i++) {
        sp_texture_destroy(cache->device, cache->pictures[i].textures[0]);
        sp_texture_destroy(cache->device, cache->pictures[i].textures[1]);
    }
    for (size_t i = 0; i < cache->sampler_keys.count; i++) {
        sp_sampler_destroy(cache->device, cache->samplers[i]);
    }
    free(cache->pictures);
    free(cache->samplers);
    sp_welder_free(&cache->picture_keys);
    sp_welder_free(&cache->sampler_keys);
}
