// The mips of a render target. Each texel is the mean of what it covers in the mip above.
#include "gfx/cpu/stages/texels.h"

#include "gfx/cpu/stages/float_mode.h"

// The texels along one axis that lie under a texel of the next mip, from twice its place on.
typedef struct footprint {
    int count;
    sp_vf weights[3];
} footprint;

// An odd side of 2n + 1 texels shrinks to n, so each result covers parts of three.
SP_INLINE footprint footprint_at(sp_vi place, int size)
{
    if (size == 1) {
        return (footprint){1, {sp_splat(1)}};
    }
    if (size % 2 == 0) {
        return (footprint){2, {sp_splat(0.5f), sp_splat(0.5f)}};
    }
    sp_vi half = sp_splat_int(size / 2);
    return (footprint){3,
                       {sp_to_float(half - place) / (float)size, sp_to_float(half) / (float)size,
                        sp_to_float(place + 1) / (float)size}};
}

static void shrink_row(const sp_cpu_texture *texture, const float *srgb_table, int mip, int layer,
                       int y)
{
    bool volume = texture->kind == SP_TEXTURE_3D;
    footprint deep =
        footprint_at(sp_splat_int(layer), volume ? sp_cpu_layers_at(texture, mip - 1) : 1);
    footprint down = footprint_at(sp_splat_int(y), texture->heights[mip - 1]);
    int32_t above =
        (int32_t)sp_cpu_texel_index(texture, mip - 1, volume ? 2 * layer : layer, 0, 2 * y);
    int32_t row = (int32_t)sp_cpu_texel_index(texture, mip, layer, 0, y);
    for (int first = 0; first < texture->widths[mip]; first += SP_LANES) {
        sp_vi inside = sp_lane_numbers() + first < texture->widths[mip];
        sp_vi x = (sp_lane_numbers() + first) & inside;
        footprint across = footprint_at(x, texture->widths[mip - 1]);
        sp_vf sum[4] = {0};
        for (int k = 0; k < deep.count; k++) {
            for (int j = 0; j < down.count; j++) {
                int32_t start = above + k * texture->layer_texels + j * texture->pitches[mip - 1];
                for (int i = 0; i < across.count; i++) {
                    sp_vf color[4];
                    sp_read_texels(texture, start + x + x + i, color);
                    sp_vf weight = across.weights[i] * down.weights[j] * deep.weights[k];
                    for (int c = 0; c < 4; c++) {
                        sum[c] += color[c] * weight;
                    }
                }
            }
        }
        sp_write_texels(texture, srgb_table, row + x, inside, sum);
    }
}

void sp_shrink_rows(const sp_cpu_texture *texture, const float *srgb_table, int mip, int first,
                    int end)
{
    uint64_t mode = swap_float_mode(FLUSHING_MODE);
    for (int row = first; row < end; row++) {
        shrink_row(texture, srgb_table, mip, row / texture->heights[mip],
                   row % texture->heights[mip]);
    }
    swap_float_mode(mode);
}

#include <southpaw/runtime/lanes_end.h>
