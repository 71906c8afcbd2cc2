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

// `scratch` holds a row of each level.
static void shrink(const sp_image *source, const sp_image *target, sp_color *scratch)
{
    sp_color *row = scratch;
    sp_color *sums = scratch + source->width;
    for (int y = 0; y < target->height; y++) {
        memset(sums, 0, target->width * sizeof *sums);
        footprint down = find_footprint(y, source->height);
        for (int j = 0; j < down.count; j++) {
            sp_texels_read(source->format, find_row(source, down.first + j), row, source->width);
            for (int x = 0; x < target->width; x++) {
                footprint across = find_footprint(x, source->width);
                for (int i = 0; i < across.count; i++) {
                    add_weighted(&sums[x], row[across.first + i],
                                 across.weights[i] * down.weights[j]);
                }
            }
        }
        sp_texels_write(target->format, find_row(target, y), sums, target->width);
    }
}

// The usual case, RGBA8 with even sides, needs no floats.
static void shrink_bytes(const sp_image *source, const sp_image *target)
{
    size_t width = target->width;
    for (int y = 0; y < target->height; y++) {
        const uint8_t *restrict upper = find_row(source, 2 * y);
        const uint8_t *restrict lower = find_row(source, 2 * y + 1);
        uint8_t *restrict result = find_row(target, y);
        for (size_t x = 0; x < width; x++, upper += 8, lower += 8, result += 4) {
            for (int i = 0; i < 4; i++) {
                result[i] = (uint8_t)((upper[i] + upper[i + 4] + lower[i] + lower[i + 4] + 2) / 4);
            }
        }
    }
}

static void fill_layer(const sp_image *image, const sp_image *chain, int layer, sp_color *scratch)
{
    sp_image original = sp_image_level(image, 0, layer);
    sp_image above = sp_image_level(chain, 0, layer);
    sp_convert_level(&original, &above);
    for (int mip = 1; mip < chain->mips; mip++) {
        sp_image level = sp_image_level(chain, mip, layer);
        if (above.format == SP_FORMAT_RGBA8 && above.width % 2 == 0 && above.height % 2 == 0) {
            shrink_bytes(&above, &level);
        } else {
            shrink(&above, &level, scratch);
        }
        above = level;
    }
}

sp_image *sp_image_generate_mips(const sp_image *image)
{
    sp_image shape;
    if (!sp_image_check_colors(image, &shape)) {
        return NULL;
    }
    shape.format = sp_format_decoded(shape.format);
    shape.mips = sp_full_mip_count(shape.width, shape.height);
    sp_color *scratch = sp_alloc(2 * (size_t)shape.width, sizeof *scratch);
    sp_image *chain = scratch ? sp_image_create(&shape) : NULL;
    for (int layer = 0; chain && layer < shape.layers; layer++) {
        fill_layer(image, chain, layer, scratch);
    }
    free(scratch);
    return chain;
}
