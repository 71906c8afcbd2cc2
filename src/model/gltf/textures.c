// Textures, with their images, samplers and transforms.
#include "image/webp.h"
#include "model/gltf/reader.h"

#include <float.h>
#include <stdio.h>
#include <string.h>

// OpenGL's numbers.
enum {
    NEAREST = 9728,
    LINEAR = 9729,
    NEAREST_MIPMAP_NEAREST = 9984,
    LINEAR_MIPMAP_NEAREST = 9985,
    NEAREST_MIPMAP_LINEAR = 9986,
    CLAMP_TO_EDGE = 33071,
    MIRRORED_REPEAT = 33648,
};

enum {
    IMAGE_NAME_SIZE = 24
};

static void *keep_copy(sp_gltf_value where, const void *bytes, size_t size)
{
    void *copy = sp_gltf_keep(where, size, 1);
    return copy && bytes ? memcpy(copy, bytes, size) : NULL;
}

static void read_image(sp_gltf_value item, void *made)
{
    sp_model_image *image = made;
    const char *uri = sp_gltf_text(item, "uri", NULL);
    if (uri && !sp_gltf_is_data_uri(uri)) {
        image->name = image->path = keep_copy(item, uri, strlen(uri) + 1);
        return;
    }
    sp_gltf_bytes bytes =
        uri ? sp_gltf_decode_data_uri(item, uri, &item.file->model->arena) : sp_gltf_view(item);
    image->bytes = uri ? bytes.data : keep_copy(item, bytes.data, bytes.size);
    image->size = bytes.size;
    image->name = sp_gltf_name(item);
    if (!*image->name) {
        char name[IMAGE_NAME_SIZE] = "";
        snprintf(name, sizeof name, "image %d", item.index);
        image->name = keep_copy(item, name, sizeof name);
    }
}

static sp_address read_address(sp_gltf_value sampler, const char *key)
{
    size_t mode = sp_gltf_size(sampler, key, 0);
    return mode == CLAMP_TO_EDGE     ? SP_ADDRESS_CLAMP
           : mode == MIRRORED_REPEAT ? SP_ADDRESS_MIRROR
                                     : SP_ADDRESS_WRAP;
}

static sp_filter to_filter(bool is_nearest)
{
    return is_nearest ? SP_FILTER_POINT : SP_FILTER_LINEAR;
}

// Phong materials always shrink their textures smoothly, as those of other formats do.
static sp_sampler_desc read_sampler(sp_gltf_value sampler)
{
    size_t min = sampler.file->source->desc.phong ? 0 : sp_gltf_size(sampler, "minFilter", 0);
    return (sp_sampler_desc){
        .min_filter = to_filter(min == NEAREST || min == NEAREST_MIPMAP_NEAREST ||
                                min == NEAREST_MIPMAP_LINEAR),
        .mag_filter = to_filter(sp_gltf_size(sampler, "magFilter", 0) == NEAREST),
        .mip_filter = to_filter(min == NEAREST_MIPMAP_NEAREST || min == LINEAR_MIPMAP_NEAREST),
        .mip_count = min == NEAREST || min == LINEAR ? 1 : 0,
        .address_u = read_address(sampler, "wrapS"),
        .address_v = read_address(sampler, "wrapT"),
    };
}

static void read_texture(sp_gltf_value texture, void *made)
{
    sp_model_map *map = made;
    sp_gltf_value image =
        sp_gltf_follow(sp_gltf_extension(texture, "EXT_texture_webp"), "source", SP_GLTF_IMAGES);
    sp_gltf_value fallback = sp_gltf_follow(texture, "source", SP_GLTF_IMAGES);
    image = fallback.json && !(image.json && sp_has_webp()) ? fallback : image;
    if (!image.json) {
        sp_gltf_warn(texture, SP_GLTF_WARN_IMAGE, "it has no image of a kind that is supported");
    }
    map->image = sp_gltf_once(image, SP_GLTF_IMAGES, &texture.file->model->arena,
                              sizeof(sp_model_image), read_image);
    map->sampler = read_sampler(sp_gltf_follow(texture, "sampler", SP_GLTF_SAMPLERS));
}

static sp_pbr_map read_mapping(sp_gltf_value info)
{
    sp_gltf_value transform = sp_gltf_extension(info, "KHR_texture_transform");
    size_t set = sp_gltf_size(transform, "texCoord", sp_gltf_size(info, "texCoord", 0));
    if (set >= SP_MAX_UV_SETS) {
        sp_gltf_warn(info, SP_GLTF_WARN_UV_SET,
                     "TEXCOORD_%zu is beyond the limit of %d sets, so the first is used", set,
                     SP_MAX_UV_SETS);
        set = 0;
    }
    float offset[2] = {0, 0};
    float scale[2] = {1, 1};
    sp_gltf_numbers(transform, "offset", offset, 2);
    sp_gltf_numbers(transform, "scale", scale, 2);
    return (sp_pbr_map){
        .uv_set = (int)set,
        // A scale of all zeros would mean the default.
        .scale = {scale[0] == 0 && scale[1] == 0 ? FLT_MIN : scale[0], scale[1]},
        .rotation = sp_gltf_number(transform, "rotation", 0),
        .offset = {offset[0], offset[1]},
    };
}

void sp_gltf_read_map(sp_gltf_value info, sp_model_material *material, sp_pbr_map_kind kind)
{
    const sp_model_map *map =
        sp_gltf_once(sp_gltf_follow(info, "index", SP_GLTF_TEXTURES), SP_GLTF_TEXTURES,
                     &info.file->scratch, sizeof *map, read_texture);
    material->maps[kind] = map ? *map : (sp_model_map){0};
    material->pbr.maps[kind] = read_mapping(info);
}
