#include "model/images.h"

#include "image/image.h"
#include "model/paths.h"
#include "model/source.h"

#include <stdio.h>
#include <string.h>

// --- Reading images ---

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

static sp_image *copy_pixels(const sp_image *pixels)
{
    sp_image *copy = sp_image_create(pixels);
    if (copy) {
        memcpy(copy->data, pixels->data, sp_image_size(copy));
    }
    return copy;
}

static void keep_warning(sp_model_decoding *decoding)
{
    snprintf(decoding->warning, sizeof decoding->warning, "%s", sp_error());
}

void sp_model_find_image(const sp_model_source *source, const sp_model_image *image,
                         sp_model_decoding *decoding)
{
    decoding->image = image;
    if (!image || !image->path) {
        return;
    }
    decoding->given = sp_model_given_file(source, image->path);
    if (!decoding->given &&
        !sp_file_report_finding(sp_path_find_texture(source, image->path, decoding->path),
                                image->path)) {
        sp_fail("texture %s", sp_error());
        keep_warning(decoding);
        decoding->image = NULL;
    }
}

bool sp_model_decode_image(sp_model_decoding *decoding)
{
    const sp_model_image *image = decoding->image;
    const sp_model_file *given = decoding->given;
    if (!image) {
        return true;
    }
    sp_image *decoded =
        as_colors(given           ? sp_image_load_memory(given->data, given->size)
                  : image->path   ? sp_image_load(decoding->path)
                  : image->pixels ? copy_pixels(image->pixels)
                                  : sp_image_load_memory(image->bytes, image->size));
    const char *name = image->path ? image->path : image->name;
    if (decoded) {
        // A cube or an array gives its first layer.
        decoded->layers = 1;
        decoded->cube = false;
    } else if (strstr(sp_error(), "out of memory")) {
        return sp_fail("texture \"%s\": %s", name, sp_error());
    } else {
        sp_fail("texture \"%s\" is left out: %s", name, sp_error());
        keep_warning(decoding);
    }
    decoding->decoded = decoded;
    return true;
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

bool sp_judge_image(const sp_image *image, bool alpha_is_opacity, sp_alpha_mode *alpha_mode,
                    bool *is_normal_map)
{
    summary seen;
    if (!summarize(image, &seen)) {
        return false;
    }
    *alpha_mode = judge_alpha(&seen, alpha_is_opacity);
    *is_normal_map = looks_like_normals(&seen);
    return true;
}

// --- Joining maps ---

// Both are RGBA8. The map is stretched over the target.
static void copy_channel(const sp_image *map, int from, const sp_image *target, int to)
{
    uint8_t *texel = target->data;
    for (size_t y = 0; y < (size_t)target->height; y++) {
        size_t row = y * map->height / target->height * map->width;
        for (size_t x = 0; x < (size_t)target->width; x++, texel += 4) {
            texel[to] = ((uint8_t *)map->data)[4 * (row + x * map->width / target->width) + from];
        }
    }
}

sp_image *sp_image_with_opacity(const sp_image *colors, const sp_image *opacity)
{
    sp_image *map = preview_top(opacity);
    sp_image *result = map ? preview_top(colors ? colors : opacity) : NULL;
    if (result && !colors) {
        memset(result->data, 255, sp_image_size(result));
    }
    if (result) {
        copy_channel(map, summarize_bytes(map).solid < 0.999 ? 3 : 0, result, 3);
    }
    sp_image_destroy(map);
    return result;
}

// Each gives the channel that it fills, which suits a grey image and an already packed one alike.
sp_image *sp_image_pair(const sp_image *roughness, const sp_image *metallic)
{
    bool by_metallic = !roughness || (metallic && metallic->width > roughness->width);
    const sp_image *larger = by_metallic ? metallic : roughness;
    sp_image *result =
        sp_image_create(&(sp_image){.width = larger->width, .height = larger->height});
    if (!result) {
        return NULL;
    }
    memset(result->data, 255, sp_image_size(result));
    for (int channel = 1; channel <= 2; channel++) {
        const sp_image *source = channel == 1 ? roughness : metallic;
        sp_image *map = source ? preview_top(source) : NULL;
        if (map) {
            copy_channel(map, channel, result, channel);
            sp_image_destroy(map);
        } else if (source) {
            sp_image_destroy(result);
            return NULL;
        }
    }
    return result;
}
