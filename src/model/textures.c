#include "model/textures.h"

#include "base/hash.h"
#include "base/memory.h"
#include "model/pictures.h"

#include <stdlib.h>
#include <string.h>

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
        *picture = (sp_model_picture){*request, .own_alpha = key.opacity == key.image};
    }
    picture->request.judged |= request->judged;
    picture->wanted[request->is_color] = true;
    return true;
}

bool sp_model_make_textures(sp_model_textures *cache, const sp_model_source *source)
{
    return sp_model_make_pictures(cache->device, source, cache->pictures,
                                  cache->picture_keys.count);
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
