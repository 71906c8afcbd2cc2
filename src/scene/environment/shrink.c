// Makes an image smaller a row at a time, keeping all of its light.
#include "base/memory.h"
#include "image/image.h"
#include "image/texel.h"
#include "scene/environment/source.h"
#include "scene/values.h"

#include <stdlib.h>
#include <string.h>

// Sums of this stay finite.
#define BRIGHTEST 1e18f

// A texel of the source lies in one texel of the target, and perhaps partly in the next.
typedef struct overlap {
    int first;
    float shares[2]; // Of those two texels' widths.
    bool completes;  // It reaches the end of the first.
} overlap;

typedef struct shrinking {
    overlap *columns;
    sp_color *row;
    sp_vec3 *sums; // Two rows of the target.
    float scale;
} shrinking;

static overlap overlap_of(int index, int from, int to)
{
    int start = index * to;
    int room = from - start % from;
    int inside = room < to ? room : to;
    return (overlap){start / from,
                     {(float)inside / (float)from, (float)(to - inside) / (float)from},
                     room <= to};
}

// An infinity is a sun that was too bright for a half.
static float sound(float light)
{
    if (light > BRIGHTEST) {
        return isinf(light) ? 65504 : BRIGHTEST;
    }
    return light > 0 ? light : 0;
}

static void add_row(const shrinking *work, int width, sp_vec3 *sums, float share)
{
    for (int x = 0; x < width && share > 0; x++) {
        sp_color texel = work->row[x];
        sp_vec3 light = sp_color_rgb(texel);
        if (!(texel.r >= 0 && texel.g >= 0 && texel.b >= 0 &&
              texel.r + texel.g + texel.b <= BRIGHTEST)) {
            light = (sp_vec3){sound(texel.r), sound(texel.g), sound(texel.b)};
        }
        const overlap *column = &work->columns[x];
        sp_vec3 *sum = sums + column->first;
        sum[0] = sp_vec3_step(sum[0], light, share * column->shares[0]);
        if (column->shares[1] > 0) {
            sum[1] = sp_vec3_step(sum[1], light, share * column->shares[1]);
        }
    }
}

static void store_row(const shrinking *work, const sp_image *target, int y)
{
    for (int x = 0; x < target->width; x++) {
        size_t index = (size_t)y * target->width + x;
        sp_vec3 light = sp_vec3_scale(work->sums[x], work->scale);
        if (target->format == SP_FORMAT_RGBA16F) {
            sp_store_light((uint16_t *)target->data + 4 * index, light);
        } else {
            ((sp_color *)target->data)[index] = sp_rgb(light.x, light.y, light.z);
        }
    }
}

static void shrink_rows(const shrinking *work, const sp_image *source, const sp_image *target)
{
    for (int x = 0; x < source->width; x++) {
        work->columns[x] = overlap_of(x, source->width, target->width);
    }
    sp_format format = sp_format_with_srgb(source->format);
    size_t pitch = (size_t)source->width * sp_format_describe(format)->block_bytes;
    sp_vec3 *next = work->sums + target->width;
    size_t sums_size = (size_t)target->width * sizeof *next;
    for (int y = 0; y < source->height; y++) {
        sp_texels_read(format, (const uint8_t *)source->data + y * pitch, work->row, source->width);
        overlap rows = overlap_of(y, source->height, target->height);
        add_row(work, source->width, work->sums, rows.shares[0]);
        add_row(work, source->width, next, rows.shares[1]);
        if (rows.completes) {
            store_row(work, target, rows.first);
            memcpy(work->sums, next, sums_size);
            memset(next, 0, sums_size);
        }
    }
}

static bool shrink_level(sp_image source, sp_image target, float unit)
{
    sp_image *decoded = NULL;
    if (sp_format_decoded(source.format) != source.format) {
        decoded = sp_image_convert(&source, sp_format_decoded(source.format));
        if (!decoded) {
            return false;
        }
        source = *decoded;
    }
    shrinking work = {
        .columns = sp_alloc(source.width, sizeof *work.columns),
        .row = sp_alloc(source.width, sizeof *work.row),
        .sums = sp_alloc(target.width, 2 * sizeof *work.sums),
        .scale = 1 / unit,
    };
    bool allocated = work.columns && work.row && work.sums;
    if (allocated) {
        shrink_rows(&work, &source, &target);
    }
    free(work.columns);
    free(work.row);
    free(work.sums);
    sp_image_destroy(decoded);
    return allocated;
}

bool sp_shrink_light(const sp_image *source, const sp_image *target, float unit)
{
    for (int layer = 0; layer < target->layers; layer++) {
        if (!shrink_level(sp_image_level(source, 0, layer), sp_image_level(target, 0, layer),
                          unit)) {
            return false;
        }
    }
    return true;
}

bool sp_shrink_light_mips(const sp_image *image)
{
    for (int layer = 0; layer < image->layers; layer++) {
        for (int mip = 1; mip < image->mips; mip++) {
            if (!shrink_level(sp_image_level(image, mip - 1, layer),
                              sp_image_level(image, mip, layer), 1)) {
                return false;
            }
        }
    }
    return true;
}
