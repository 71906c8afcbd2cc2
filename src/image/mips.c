// Mip chains. Each texel is the mean of the area that it covers in the level above.
#include "base/memory.h"
#include "image/convert.h"
#include "image/image.h"
#include "image/texel.h"

#include <stdlib.h>
#include <string.h>

// The texels along one axis that lie under a texel of the next level.
typedef struct footprint {
    int first;
    int count;
    float weights[3];
} footprint;

// An odd side of 2n + 1 texels shrinks to n, so each result covers parts of three.
static footprint find_footprint(int index, int source_size)
{
    if (source_size == 1) {
        return (footprint){0, 1, {1}};
    }
    if (source_size % 2 == 0) {
        return (footprint){2 * index, 2, {0.5f, 0.5f}};
    }
    int half = source_size / 2;
    float size = (float)source_size;
    return (footprint){2 * index, 3, {(half - index) / size, half / size, (index + 1) / size}};
}

static void add_weighted(sp_color *sum, sp_color color, float weight)
{
    sum->r += color.r * weight;
    sum->g += color.g * weight;
    sum->b += color.b * weight;
    sum->a += color.a * weight;
}

static uint8_t *find_row(const sp_image *level, int y)
{
    size_t pitch = (size_t)level->width * sp_format_describe(level->format)->block_bytes;
    return (uint8_t *)level->data + y * pitch;
}

// Finds row `y` of slice `z` of the mip below `source`, which is the first of `depth` slices. They
// follow each other, and so read as one tall level.
static void shrink_row(const sp_image *source, int depth, int y, int z, sp_color *scratch,
                       sp_color *result)
{
    int width = sp_mip_size(source->width, 1);
    memset(result, 0, width * sizeof *result);
    footprint down = find_footprint(y, source->height);
    footprint deep = find_footprint(z, depth);
    for (int row = 0; row < down.count * deep.count; row++) {
        int j = row % down.count;
        int k = row / down.count;
        sp_texels_read(source->format,
                       find_row(source, (deep.first + k) * source->height + down.first + j),
                       scratch, source->width);
        float weight = down.weights[j] * deep.weights[k];
        for (int x = 0; x < width; x++) {
            footprint across = find_footprint(x, source->width);
            for (int i = 0; i < across.count; i++) {
                add_weighted(&result[x], scratch[across.first + i], across.weights[i] * weight);
            }
        }
    }
}

// The usual case, RGBA8 with even sides, needs no floats.
static void shrink_bytes(const uint8_t *restrict upper, const uint8_t *restrict lower,
                         uint8_t *restrict result, size_t width)
{
    for (size_t x = 0; x < width; x++, upper += 8, lower += 8, result += 4) {
        for (int i = 0; i < 4; i++) {
            result[i] = (uint8_t)((upper[i] + upper[i + 4] + lower[i] + lower[i + 4] + 2) / 4);
        }
    }
}

// The mean of four times one code is that code, which spares flat areas the work.
static void shrink_srgb(const sp_srgb_encoder *encoder, const uint8_t *restrict upper,
                        const uint8_t *restrict lower, uint8_t *restrict result, size_t width)
{
    const float *light = sp_srgb_to_linear;
    for (size_t x = 0; x < width; x++, upper += 8, lower += 8, result += 4) {
        if (memcmp(upper, lower, 8) == 0 && memcmp(upper, upper + 4, 4) == 0) {
            memcpy(result, upper, 4);
            continue;
        }
        for (int i = 0; i < 3; i++) {
            float sum =
                light[upper[i]] + light[upper[i + 4]] + light[lower[i]] + light[lower[i + 4]];
            result[i] = sp_encode_srgb(encoder, sum / 4);
        }
        result[3] = (uint8_t)((upper[3] + upper[7] + lower[3] + lower[7] + 2) / 4);
    }
}

// Integers are often names or flags, whose mean would be neither.
static void pick_row(const sp_image *above, int y, int z, uint8_t *result, int width)
{
    size_t size = sp_format_describe(above->format)->block_bytes;
    const uint8_t *row = find_row(above, 2 * z * above->height + 2 * y);
    for (int x = 0; x < width; x++) {
        memcpy(result + x * size, row + 2 * x * size, size);
    }
}

// `scratch` holds a row of each level.
static void shrink(const sp_image *chain, int mip, int layer, const sp_srgb_encoder *encoder,
                   sp_color *scratch)
{
    sp_image above = sp_image_level(chain, mip - 1, layer);
    sp_image level = sp_image_level(chain, mip, layer);
    int depth = sp_mip_size(chain->depth, mip - 1);
    bool even = above.width % 2 == 0 && above.height % 2 == 0 && depth == 1;
    bool plain = even && above.format == SP_FORMAT_RGBA8;
    bool srgb = even && above.format == SP_FORMAT_RGBA8_SRGB;
    for (int row = 0; row < level.height * sp_mip_size(chain->depth, mip); row++) {
        int y = row % level.height;
        int z = row / level.height;
        uint8_t *result = find_row(&level, row);
        if (plain) {
            shrink_bytes(find_row(&above, 2 * y), find_row(&above, 2 * y + 1), result, level.width);
        } else if (srgb) {
            shrink_srgb(encoder, find_row(&above, 2 * y), find_row(&above, 2 * y + 1), result,
                        level.width);
        } else if (sp_format_describe(above.format)->integer) {
            pick_row(&above, y, z, result, level.width);
        } else {
            shrink_row(&above, depth, y, z, scratch, scratch + above.width);
            sp_texels_write(level.format, result, scratch + above.width, level.width);
        }
    }
}

sp_image *sp_image_generate_mips(const sp_image *image)
{
    sp_image shape;
    if (!sp_image_check_colors(image, &shape)) {
        return NULL;
    }
    // Two bits of alpha, or five of a mantissa, are too few for a mean.
    bool coarse = shape.format == SP_FORMAT_RGB10A2 || shape.format == SP_FORMAT_RG11B10F;
    shape.format = coarse ? SP_FORMAT_RGBA16F : sp_format_decoded(shape.format);
    shape.mips =
        sp_full_mip_count(shape.width, shape.height > shape.depth ? shape.height : shape.depth);
    sp_color *scratch = sp_alloc(2 * (size_t)shape.width, sizeof *scratch);
    sp_image *chain = scratch ? sp_image_create(&shape) : NULL;
    for (int layer = 0; chain && layer < sp_image_layers_at(&shape, 0); layer++) {
        sp_image original = sp_image_level(image, 0, layer);
        sp_image top = sp_image_level(chain, 0, layer);
        sp_convert_level(&original, &top);
    }
    sp_srgb_encoder encoder;
    sp_start_srgb_encoder(&encoder);
    for (int layer = 0; chain && layer < shape.layers; layer++) {
        for (int mip = 1; mip < shape.mips; mip++) {
            shrink(chain, mip, layer, &encoder, scratch);
        }
    }
    free(scratch);
    return chain;
}
