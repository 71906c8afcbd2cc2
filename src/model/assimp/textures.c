#include "model/assimp/textures.h"

#include "base/error.h"
#include "base/memory.h"
#include "image/image.h"
#include "model/paths.h"

#include <stdlib.h>
#include <string.h>

typedef struct sp_cached_texture {
    sp_texture_use use;
    char *name;
    char *opacity;
    sp_model_texture result;
} sp_cached_texture;

// --- Reading images ---

// Embedded textures are named by "*" and a number, or by the file that they came from.
static const struct aiTexture *find_embedded(const struct aiScene *scene, const char *name)
{
    if (name[0] == '*') {
        unsigned long index = strtoul(name + 1, NULL, 10);
        return index < scene->mNumTextures ? scene->mTextures[index] : NULL;
    }
    const struct aiTexture *namesake = NULL;
    for (unsigned i = 0; i < scene->mNumTextures; i++) {
        const char *file = scene->mTextures[i]->mFilename.data;
        if (strcmp(file, name) == 0) {
            return scene->mTextures[i];
        }
        if (strcmp(sp_path_name(file), sp_path_name(name)) == 0) {
            namesake = scene->mTextures[i];
        }
    }
    return namesake;
}

// With no height, the width counts the bytes of an image file.
static sp_image *decode_embedded(const struct aiTexture *texture)
{
    if (texture->mHeight == 0) {
        return sp_image_load_memory(texture->pcData, texture->mWidth);
    }
    sp_image *image = sp_image_create(
        &(sp_image){.width = (int)texture->mWidth, .height = (int)texture->mHeight});
    for (size_t i = 0; image && i < (size_t)image->width * image->height; i++) {
        struct aiTexel texel = texture->pcData[i];
        memcpy((uint8_t *)image->data + 4 * i, (uint8_t[]){texel.r, texel.g, texel.b, texel.a}, 4);
    }
    return image;
}

// Takes `image`, which may be NULL, and gives one that has layers of colours.
static sp_image *as_colors(sp_image *image)
{
    sp_image *result = image;
    if (image && sp_format_describe(image->format)->integer) {
        sp_fail("%s holds integers, not colours", sp_format_describe(image->format)->name);
        result = NULL;
    } else if (image && image->depth) {
        result = sp_image_volume_as_array(image);
    }
    if (result != image) {
        sp_image_destroy(image);
    }
    return result;
}

static sp_image *read_image(const sp_import *import, const char *name)
{
    const struct aiTexture *embedded = find_embedded(import->scene, name);
    char path[SP_PATH_SIZE];
    if (!embedded && !sp_path_find_texture(import->path, name, path)) {
        sp_log(&import->desc.logger, SP_LOG_WARNING, "%s: texture \"%s\" was not found",
               import->path, name);
        return NULL;
    }
    sp_image *image = as_colors(embedded ? decode_embedded(embedded) : sp_image_load(path));
    if (!image) {
        sp_log(&import->desc.logger, SP_LOG_WARNING, "%s: texture \"%s\" is left out: %s",
               import->path, name, sp_error());
        return NULL;
    }
    // A cube or an array gives its first layer.
    image->layers = 1;
    image->cube = false;
    return image;
}

// --- Judging images ---

typedef struct summary {
    double mean[3]; // From 0 to 255.
    double clear;   // The shares of texels with almost no alpha, and with almost full alpha.
    double solid;
} summary;

// For RGBA8.
static summary summarize_bytes(const sp_image *image)
{
    size_t count = (size_t)image->width * image->height;
    uint64_t sums[5] = {0};
    const uint8_t *texel = image->data;
    for (size_t i = 0; i < count; i++, texel += 4) {
        for (int channel = 0; channel < 3; channel++) {
            sums[channel] += texel[channel];
        }
        sums[3] += texel[3] < 32;
        sums[4] += texel[3] >= 224;
    }
    double share = 1.0 / (double)count;
    return (summary){
        {sums[0] * share, sums[1] * share, sums[2] * share}, sums[3] * share, sums[4] * share};
}

static sp_image *preview_top(const sp_image *image)
{
    sp_image top = sp_image_level(image, 0, 0);
    return sp_image_preview(&top);
}

static bool summarize(const sp_image *image, summary *result)
{
    if (sp_format_without_srgb(image->format) == SP_FORMAT_RGBA8) {
        *result = summarize_bytes(image);
        return true;
    }
    sp_image *bytes = preview_top(image);
    if (!bytes) {
        return false;
    }
    *result = summarize_bytes(bytes);
    sp_image_destroy(bytes);
    return true;
}

// Most normals point out of the surface, which is blue. A height map is grey.
static bool looks_like_normals(const summary *seen)
{
    return seen->mean[2] > 32 + fmax(seen->mean[0], seen->mean[1]);
}

// Games keep gloss and the like in alpha, so unless the model says that it is opacity, it counts
// only if it looks like a cut-out.
static sp_alpha_mode judge_alpha(const summary *seen, bool is_opacity)
{
    if (seen->clear > 0 && seen->solid > 0 && seen->clear + seen->solid > 0.75) {
        return SP_ALPHA_MASK;
    }
    return is_opacity && seen->solid < 0.999 ? SP_ALPHA_BLEND : SP_ALPHA_OPAQUE;
}

// --- Opacity maps ---

// Both are RGBA8. The map is stretched over the colours.
static void copy_opacity(const sp_image *map, const sp_image *colors)
{
    int channel = summarize_bytes(map).solid < 0.999 ? 3 : 0;
    uint8_t *texel = colors->data;
    for (size_t y = 0; y < (size_t)colors->height; y++) {
        size_t row = y * map->height / colors->height * map->width;
        for (size_t x = 0; x < (size_t)colors->width; x++, texel += 4) {
            texel[3] = ((uint8_t *)map->data)[4 * (row + x * map->width / colors->width) + channel];
        }
    }
}

// A new image: `colors`, or white if that is NULL, with its alpha from `opacity`.
static sp_image *with_opacity(const sp_image *colors, const sp_image *opacity)
{
    sp_image *map = preview_top(opacity);
    sp_image *result = map ? preview_top(colors ? colors : opacity) : NULL;
    if (result && !colors) {
        memset(result->data, 255, sp_image_size(result));
    }
    if (result) {
        copy_opacity(map, result);
    }
    sp_image_destroy(map);
    return result;
}

// --- The cache ---

static bool upload(sp_device *device, sp_image image, const sp_texture_request *request,
                   bool has_opacity, sp_model_texture *result)
{
    summary seen;
    if (!summarize(&image, &seen)) {
        return false;
    }
    if (request->use == SP_USE_BUMP && !looks_like_normals(&seen)) {
        return true;
    }
    image.format = sp_format_without_srgb(image.format);
    result->alpha_mode = judge_alpha(&seen, has_opacity);
    result->texture =
        sp_texture_create(device, &(sp_texture_desc){.image = &image,
                                                     .srgb = request->use == SP_USE_COLOR,
                                                     .generate_mips = true,
                                                     .name = request->name});
    return result->texture.id != 0;
}

static bool make_texture(sp_device *device, const sp_import *import,
                         const sp_texture_request *request, sp_model_texture *result)
{
    bool own_alpha = strcmp(request->opacity, request->name) == 0;
    sp_image *image = *request->name ? read_image(import, request->name) : NULL;
    sp_image *opacity =
        *request->opacity && !own_alpha ? read_image(import, request->opacity) : NULL;
    bool made = true;
    if (opacity) {
        sp_image *merged = with_opacity(image, opacity);
        made = merged && upload(device, *merged, request, true, result);
        sp_image_destroy(merged);
    } else if (image) {
        made = upload(device, *image, request, own_alpha, result);
    }
    sp_image_destroy(opacity);
    sp_image_destroy(image);
    return made;
}

bool sp_model_get_texture(sp_model_textures *cache, const sp_import *import,
                          const sp_texture_request *request, sp_model_texture *result)
{
    for (size_t i = 0; i < cache->texture_count; i++) {
        const sp_cached_texture *known = &cache->textures[i];
        if (known->use == request->use && strcmp(known->name, request->name) == 0 &&
            strcmp(known->opacity, request->opacity) == 0) {
            *result = known->result;
            return true;
        }
    }
    if (!SP_RESERVE(cache->textures, cache->texture_capacity, cache->texture_count + 1)) {
        return false;
    }
    sp_cached_texture *entry = &cache->textures[cache->texture_count++];
    *entry = (sp_cached_texture){request->use, sp_copy_text(request->name),
                                 sp_copy_text(request->opacity)};
    bool made = entry->name && entry->opacity &&
                make_texture(cache->device, import, request, &entry->result);
    *result = entry->result;
    return made;
}

sp_sampler sp_model_get_sampler(sp_model_textures *cache, const sp_sampler_desc *desc)
{
    sp_sampler *sampler = &cache->samplers[desc->mag_filter][desc->address_u][desc->address_v];
    if (!sampler->id) {
        *sampler = sp_sampler_create(cache->device, desc);
    }
    return *sampler;
}

void sp_model_textures_free(sp_model_textures *cache)
{
    for (size_t i = 0; i < cache->texture_count; i++) {
        sp_texture_destroy(cache->device, cache->textures[i].result.texture);
        free(cache->textures[i].name);
        free(cache->textures[i].opacity);
    }
    free(cache->textures);
    for (size_t filter = 0; filter < SP_COUNT_OF(cache->samplers); filter++) {
        for (int u = 0; u <= SP_ADDRESS_MIRROR; u++) {
            for (int v = 0; v <= SP_ADDRESS_MIRROR; v++) {
                sp_sampler_destroy(cache->device, cache->samplers[filter][u][v]);
            }
        }
    }
}
