#include "gfx/cpu/texture_transfer.h"

#include "gfx/cpu/device.h"

#include <stdatomic.h>
#include <string.h>

enum {
    PIECE = 256,
    TEXELS_IN_A_SHARE = 1 << 12, // One is done before the other threads would wake.
};

static void copy_row(const sp_cpu_texture *to, size_t to_index, const sp_cpu_texture *from,
                     size_t from_index, size_t count)
{
    uint8_t *target = to->texels + to_index * (size_t)to->texel_bytes;
    const uint8_t *source = from->texels + from_index * (size_t)from->texel_bytes;
    if (to->stencil) {
        memcpy(to->stencil + to_index, from->stencil + from_index, count);
    }
    if (to->format == from->format) {
        memcpy(target, source, count * (size_t)to->texel_bytes);
        return;
    }
    // RGBA8 and its sRGB twin have the same bytes, but are not kept alike.
    for (size_t x = 0; x < count; x += PIECE) {
        uint32_t texels[PIECE];
        size_t piece = count - x < PIECE ? count - x : PIECE;
        sp_cpu_read_row(from, source + x * (size_t)from->texel_bytes, texels, piece);
        sp_cpu_write_row(to, target + x * (size_t)to->texel_bytes, texels, piece);
    }
}

static size_t row_at(const sp_cpu_texture *texture, sp_texture_origin origin, int sample, int y)
{
    return sp_cpu_texel_index(texture, origin.mip, sp_cpu_layer(texture, origin.layer, sample),
                              origin.x, origin.y + y);
}

bool sp_cpu_copy_texture(sp_native_device *device, const sp_native_copy *copy)
{
    (void)device;
    sp_cpu_texture *to = (sp_cpu_texture *)copy->to;
    const sp_cpu_texture *from = (const sp_cpu_texture *)copy->from;
    for (int sample = 0; sample < to->extent.samples; sample++) {
        for (int y = 0; y < copy->height; y++) {
            copy_row(to, row_at(to, copy->to_origin, sample, y), from,
                     row_at(from, copy->from_origin, sample, y), (size_t)copy->width);
        }
    }
    if (to->extent.samples == 1) {
        sp_cpu_texture_frame(to, copy->to_origin.mip, copy->to_origin.layer);
    }
    to->resolution = 0;
    return true;
}

bool sp_cpu_clear_texture(sp_native_device *device, sp_native_texture *native,
                          const uint32_t words[4])
{
    (void)device;
    sp_cpu_texture *texture = (sp_cpu_texture *)native;
    const sp_format_info *info = sp_format_describe(texture->format);
    uint32_t texel[4];
    if (info->integer) {
        int64_t numbers[4];
        for (int c = 0; c < 4; c++) {
            numbers[c] = info->signed_integer ? (int64_t)(int32_t)words[c] : (int64_t)words[c];
        }
        sp_integers_write(texture->format, texel, numbers, 1);
    } else {
        float values[4];
        memcpy(values, words, sizeof values);
        // As in a target, finite values stay finite.
        for (int c = 0; c < 4 && texture->layout.bits[c] == 16; c++) {
            values[c] = isfinite(values[c]) ? sp_clamp(values[c], -65504, 65504) : values[c];
        }
        sp_texels_write(texture->format, texel,
                        &(sp_color){values[0], values[1], values[2], values[3]}, 1);
    }
    sp_cpu_texture_fill(texture, texel);
    return true;
}

typedef struct shrinking {
    const sp_cpu_device *device;
    const sp_cpu_texture *texture;
    int mip;
    int rows; // Of all its layers.
    int step;
    atomic_int next_row;
} shrinking;

static void shrink_share(void *context, int thread)
{
    (void)thread;
    shrinking *job = context;
    for (int first; (first = atomic_fetch_add(&job->next_row, job->step)) < job->rows;) {
        int end = first + job->step < job->rows ? first + job->step : job->rows;
        job->device->stages->shrink_rows(job->texture, job->device->srgb_table, job->mip, first,
                                         end);
    }
}

bool sp_cpu_generate_mips(sp_native_device *native_device, sp_native_texture *native)
{
    sp_cpu_device *device = sp_cpu_device_of(native_device);
    sp_cpu_texture *texture = (sp_cpu_texture *)native;
    for (int mip = 1; mip < texture->extent.mips; mip++) {
        int layers = sp_cpu_layers_at(texture, mip);
        shrinking job = {device, texture, mip, texture->heights[mip] * layers,
                         .step = TEXELS_IN_A_SHARE / texture->widths[mip] + 1};
        if (job.rows <= job.step) {
            shrink_share(&job, 0);
        } else {
            sp_team_run(device->team, shrink_share, &job);
        }
        for (int layer = 0; layer < layers; layer += texture->cube ? 6 : 1) {
            sp_cpu_texture_frame(texture, mip, layer);
        }
    }
    return true;
}
