// Filtering in floats, a texel at a time, for what the others leave: gathers at edges,
// comparisons with colours, and a cube's face that wraps on its own.
#include "gfx/cpu/stages/span.h"
#include "gfx/cpu/stages/texels.h"

static void filter_level(const sp_lookup *lookup, int vector, sp_vi mips, sp_vi point,
                         sp_vf result[4])
{
    const sp_texture_op *op = lookup->op;
    sp_level level = sp_level_of_lanes(lookup->texture, mips);
    sp_span across = sp_span_at(lookup, 0, SP_FLOATS(lookup->u)[vector], level.width, point);
    sp_span down = sp_span_at(lookup, 1, SP_FLOATS(lookup->v)[vector], level.height, point);
    sp_vi corner = level.corner + sp_layer_start(lookup->layers, vector);
    sp_vf texels[4][4];
    for (int i = 0; i < 4; i++) {
        sp_vi row = corner + sp_dot_halves(down.texels[i / 2], level.pitch);
        sp_read_texels(lookup->texture, row + across.texels[i % 2], texels[i]);
        sp_vi outside = across.outside[i % 2] | down.outside[i / 2];
        if (sp_any(outside)) {
            sp_apply_border(lookup, outside, texels[i]);
        }
        if (op->reference) {
            texels[i][0] = sp_compare_texel(lookup, vector, texels[i][0]);
        }
    }
    // Counter-clockwise from the bottom left (D3D11.3, 22.4.2).
    static const int gather_order[4] = {2, 3, 1, 0};
    for (int c = 0; c < 4; c++) {
        if (op->kind == SP_TEXTURE_OP_GATHER) {
            result[c] = texels[gather_order[c]][op->reference ? 0 : op->component];
        } else {
            result[c] = sp_mix_texels(sp_mix_texels(texels[0][c], texels[1][c], across.fraction),
                                      sp_mix_texels(texels[2][c], texels[3][c], across.fraction),
                                      down.fraction);
        }
    }
}

void sp_filter_vector(const sp_lookup *lookup, int vector, sp_row results[4])
{
    sp_vi levels =
        lookup->levels ? SP_INTS(lookup->levels)[vector] : sp_splat_int(lookup->least_level);
    sp_vi fraction = levels & (SP_FRACTION_ONE - 1);
    sp_vi point = sp_point_lanes(lookup, vector);
    sp_vf color[4];
    filter_level(lookup, vector, levels >> SP_FRACTION_BITS, point, color);
    if (sp_any(fraction != 0)) {
        sp_vf coarser[4];
        filter_level(lookup, vector, (levels >> SP_FRACTION_BITS) + 1, point, coarser);
        for (int c = 0; c < 4; c++) {
            color[c] = sp_mix_texels(color[c], coarser[c], sp_to_float(fraction) / SP_FRACTION_ONE);
        }
    }
    for (int c = 0; c < 4; c++) {
        SP_FLOATS(&results[c])[vector] = color[c];
    }
}

void sp_filter_anything(const sp_lookup *lookup, sp_row results[4])
{
    for (int i = 0; i < lookup->vectors; i++) {
        sp_filter_vector(lookup, i, results);
    }
}

#include <southpaw/runtime/lanes_end.h>
