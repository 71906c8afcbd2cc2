// Filtering in floats, a texel at a time: any format, address mode, offset or comparison.
#include "gfx/cpu/stages/color.h"
#include "gfx/cpu/stages/depth.h"
#include "gfx/cpu/stages/sample.h"

// The two texels that a position lies between.
typedef struct span {
    sp_vi texels[2]; // From the frame's first.
    sp_vi outside[2];
    sp_vf fraction;
} span;

static void read_texel(const sp_cpu_texture *texture, sp_vi index, sp_vf color[4])
{
    _Alignas(64) uint32_t indices[SP_LANES];
    *(sp_vi *)indices = index;
    sp_vi words[2];
    sp_load_pairs(texture->texels, indices, (size_t)texture->texel_bytes, words);
    if (texture->storage == SP_STORE_BYTES) {
        for (int c = 0; c < 4; c++) {
            color[c] = sp_to_float(words[0] >> (8 * c) & 0xff) / 255;
        }
    } else if (texture->storage == SP_STORE_WORDS) {
        for (int c = 0; c < 4; c++) {
            color[c] = sp_from_word(words[c % 2] >> (c / 2 * 16) & 0xffff);
        }
    } else if (texture->storage == SP_STORE_FLOATS) {
        color[0] = (sp_vf)words[0];
        color[1] = (sp_vf)words[1];
        sp_load_pairs(texture->texels + sizeof(float[2]), indices, sizeof(float[4]),
                      (sp_vi *)&color[2]);
    } else {
        color[0] = (sp_vf)words[0];
        color[1] = color[2] = sp_splat(0);
        color[3] = sp_splat(1);
    }
}

// The remainder, never negative, of a small value.
SP_INLINE sp_vi wrapped(sp_vi value, sp_vi size)
{
    sp_vf turns = sp_floor((sp_to_float(value) + 0.5f) / sp_to_float(size));
    return value - sp_truncate_to_int(turns) * size;
}

// See 7.18.9.
SP_INLINE sp_vi address(sp_address mode, sp_vi texel, sp_vi size)
{
    if (mode == SP_ADDRESS_WRAP) {
        return wrapped(texel, size);
    }
    if (mode == SP_ADDRESS_MIRROR) {
        texel = wrapped(texel, size * 2);
        return sp_min_int(texel, size * 2 - 1 - texel);
    }
    if (mode == SP_ADDRESS_MIRROR_ONCE) {
        texel ^= texel >> 31;
    }
    return sp_clamp_int(texel, sp_splat_int(0), size - 1);
}

static span span_at(const sp_lookup *lookup, int axis, sp_vf coordinate, sp_vi size, sp_vi point)
{
    sp_address mode = axis ? lookup->sampler->address_v : lookup->sampler->address_u;
    bool cube = lookup->texture->kind == SP_TEXTURE_CUBE;
    if (cube) {
        coordinate = sp_clamp_lanes(coordinate, 0, 1);
    } else if (mode == SP_ADDRESS_WRAP || mode == SP_ADDRESS_MIRROR) {
        coordinate -= 2 * sp_floor(coordinate * 0.5f);
    }
    sp_vf scaled = coordinate * sp_to_float(size * SP_FRACTION_ONE);
    sp_vi position = sp_round_to_int(sp_clamp_lanes(scaled, -0x1p24f, 0x1p24f));
    position = sp_select_int(point, position & -SP_FRACTION_ONE, position - SP_FRACTION_ONE / 2);
    span result = {.fraction = sp_to_float(position & (SP_FRACTION_ONE - 1)) / SP_FRACTION_ONE};
    SP_UNROLL
    for (int i = 0; i < 2; i++) {
        sp_vi texel = (position >> 8) + i;
        if (cube) {
            result.texels[i] = sp_min_int(texel, size) + 1;
            continue;
        }
        texel += lookup->op->offset[axis];
        result.texels[i] = address(mode, texel, size) + 1;
        if (mode == SP_ADDRESS_BORDER) {
            result.outside[i] = (sp_vu)texel >= (sp_vu)size;
        }
    }
    return result;
}

// The border takes the place of the channels that the format has.
static void apply_border(const sp_lookup *lookup, sp_vi outside, sp_vf color[4])
{
    sp_border border = lookup->sampler->border;
    for (int c = 0; c < lookup->texture->channels; c++) {
        bool lit = border == SP_BORDER_WHITE || (c == 3 && border == SP_BORDER_BLACK);
        color[c] = sp_select(outside, sp_splat(lit), color[c]);
    }
}

SP_INLINE sp_vf compare(const sp_lookup *lookup, int vector, sp_vf depth)
{
    sp_vi passed = sp_floats_pass(lookup->sampler->compare, sp_reference_of(lookup, vector), depth);
    return (sp_vf)(passed & (sp_vi)sp_splat(1));
}

// A texel with no weight has no effect, even if it is infinite.
SP_INLINE sp_vf mix(sp_vf from, sp_vf to, sp_vf fraction)
{
    return sp_select((fraction == 0) | (from == to), from, from + (to - from) * fraction);
}

static void filter_level(const sp_lookup *lookup, int vector, sp_vi mips, sp_vi point,
                         sp_vf result[4])
{
    const sp_texture_op *op = lookup->op;
    sp_level level = sp_level_of_lanes(lookup->texture, mips);
    span across = span_at(lookup, 0, SP_FLOATS(lookup->u)[vector], level.width, point);
    span down = span_at(lookup, 1, SP_FLOATS(lookup->v)[vector], level.height, point);
    sp_vi corner = level.corner + sp_layer_start(lookup->layers, vector);
    sp_vf texels[4][4];
    for (int i = 0; i < 4; i++) {
        sp_vi row = corner + sp_dot_halves(down.texels[i / 2], level.pitch);
        read_texel(lookup->texture, row + across.texels[i % 2], texels[i]);
        sp_vi outside = across.outside[i % 2] | down.outside[i / 2];
        if (sp_any(outside)) {
            apply_border(lookup, outside, texels[i]);
        }
        if (op->reference) {
            texels[i][0] = compare(lookup, vector, texels[i][0]);
        }
    }
    static const int gather_order[4] = {2, 3, 1, 0};
    for (int c = 0; c < 4; c++) {
        if (op->kind == SP_TEXTURE_OP_GATHER) {
            result[c] = texels[gather_order[c]][op->reference ? 0 : op->component];
        } else {
            result[c] = mix(mix(texels[0][c], texels[1][c], across.fraction),
                            mix(texels[2][c], texels[3][c], across.fraction), down.fraction);
        }
    }
}

static sp_vi point_lanes(const sp_lookup *lookup, int vector)
{
    if (lookup->op->kind == SP_TEXTURE_OP_GATHER) {
        return sp_splat_int(0);
    }
    sp_vi point = sp_splat_int(-(lookup->sampler->min_filter == SP_FILTER_POINT));
    if (lookup->magnified) {
        point ^= SP_INTS(lookup->magnified)[vector];
    }
    return point;
}

void sp_filter_anything(const sp_lookup *lookup, sp_row results[4])
{
    for (int i = 0; i < lookup->vectors; i++) {
        sp_vi levels =
            lookup->levels ? SP_INTS(lookup->levels)[i] : sp_splat_int(lookup->least_level);
        sp_vi fraction = levels & (SP_FRACTION_ONE - 1);
        sp_vi point = point_lanes(lookup, i);
        sp_vf color[4];
        filter_level(lookup, i, levels >> 8, point, color);
        if (sp_any(fraction != 0)) {
            sp_vf coarser[4];
            filter_level(lookup, i, (levels >> 8) + 1, point, coarser);
            for (int c = 0; c < 4; c++) {
                color[c] = mix(color[c], coarser[c], sp_to_float(fraction) / SP_FRACTION_ONE);
            }
        }
        for (int c = 0; c < 4; c++) {
            SP_FLOATS(&results[c])[i] = color[c];
        }
    }
}

// Out of range, the channels that the format has are zero (22.4.6).
void sp_load_texels(const sp_cpu_texture *texture, const sp_texture_op *op, int vectors)
{
    for (int i = 0; i < vectors; i++) {
        sp_vu mips = op->lod ? (sp_vu)SP_INTS(op->lod)[i] : (sp_vu){0};
        sp_vu layer =
            texture->kind == SP_TEXTURE_2D ? (sp_vu){0} : (sp_vu)SP_INTS(op->coordinates[2])[i];
        sp_level level = sp_level_of_lanes(texture, (sp_vi)(mips % SP_LEVEL_TABLE_SIZE));
        sp_vu x = (sp_vu)SP_INTS(op->coordinates[0])[i] + (uint32_t)op->offset[0];
        sp_vu y = (sp_vu)SP_INTS(op->coordinates[1])[i] + (uint32_t)op->offset[1];
        sp_vi inside = (mips < (uint32_t)texture->extent.mips) &
                       (layer < (uint32_t)texture->extent.layers) & (x < (sp_vu)level.width) &
                       (y < (sp_vu)level.height);
        sp_vu index = layer * (uint32_t)texture->layer_texels + (sp_vu)level.corner +
                      (y + 1) * (sp_vu)level.pitch + x + 1;
        sp_vf color[4];
        read_texel(texture, (sp_vi)index & inside, color);
        for (int c = 0; c < 4; c++) {
            sp_vf outside = sp_splat(c == 3 && texture->channels < 4);
            SP_FLOATS(&op->results[c])[i] = sp_select(inside, color[c], outside);
        }
    }
}

#include <southpaw/runtime/lanes_end.h>
