// The output merger (17.5): a batch's colours into the tile.
#include "gfx/cpu/stages/color.h"

// One target's share of the work.
typedef struct target {
    const sp_pixels *pixels;
    const sp_row *source; // Four rows.
    int32_t (*planes)[SP_MAX_SAMPLES][SP_PLANE_WORDS];
    int samples;
    unsigned channels; // Those to write.
    bool has_alpha;    // The shader writes it. Otherwise it counts as 1.
    bool integers;     // The shader writes them, so their bits are never a NaN to settle.
    const sp_blend_state *blend;
} target;

SP_INLINE void read_source(const target *to, int vector, sp_vf color[4])
{
    SP_UNROLL
    for (int c = 0; c < 3; c++) {
        color[c] = SP_FLOATS(&to->source[c])[vector];
    }
    color[3] = to->has_alpha ? SP_FLOATS(&to->source[3])[vector] : sp_splat(1);
}

SP_INLINE int32_t byte_mask(unsigned channels)
{
    return (int32_t)((channels * 0x204081u & 0x01010101u) * 0xff);
}

// A quad at a time, since two triangles may share one.
SP_INLINE void write_quads(int32_t *plane, const uint32_t *offsets, const int32_t *values,
                           const int32_t *coverage, int32_t bits, int count)
{
    for (int first = 0; first < count; first += SP_QUADS) {
        SP_UNROLL
        for (int i = first; i < first + SP_QUADS; i++) {
            sp_quad *quad = (sp_quad *)((char *)plane + offsets[i]);
            sp_quad mask = ((const sp_quad *)coverage)[i] & bits;
            *quad = (((const sp_quad *)values)[i] & mask) | (*quad & ~mask);
        }
    }
}

static void write_row(const target *to, int plane, const sp_row *values, int32_t bits)
{
    const sp_pixels *pixels = to->pixels;
    for (int sample = 0; sample < to->samples; sample++) {
        write_quads(to->planes[plane][sample], pixels->offsets, values->i,
                    pixels->coverage[sample].i, bits, pixels->vectors * SP_QUADS);
    }
}

static void replace_bytes(target to)
{
    sp_row packed;
    for (int i = 0, vectors = to.pixels->vectors; i < vectors; i++) {
        sp_vf color[4];
        read_source(&to, i, color);
        SP_INTS(&packed)[i] = sp_pack_bytes(color);
    }
    write_row(&to, 0, &packed, byte_mask(to.channels));
}

static void replace_channels(const sp_cpu_round *round, const sp_cpu_texture *texture,
                             const target *to)
{
    for (int c = 0; c < 4; c++) {
        if (to->channels >> c & 1 && to->integers && texture->layout.bits[c] == 32) {
            write_row(to, c, &to->source[c], -1);
        } else if (to->channels >> c & 1) {
            sp_row values;
            for (int i = 0; i < to->pixels->vectors; i++) {
                SP_FLOATS(&values)
                [i] = sp_quantize(round->srgb_table, texture, c, SP_FLOATS(&to->source[c])[i]);
            }
            write_row(to, c, &values, -1);
        }
    }
}

// --- Blending by the source's alpha, in 16-bit fixed point ---

SP_INLINE bool blends_by_alpha(const sp_blend_equation *equation)
{
    return equation->op == SP_BLEND_OP_ADD &&
           (equation->src == SP_FACTOR_ZERO || equation->src == SP_FACTOR_ONE ||
            equation->src == SP_FACTOR_SRC_ALPHA) &&
           (equation->dst == SP_FACTOR_ZERO || equation->dst == SP_FACTOR_ONE ||
            equation->dst == SP_FACTOR_SRC_ALPHA || equation->dst == SP_FACTOR_INV_SRC_ALPHA);
}

// A destination factor is the source's alpha, ANDed and then XORed with these.
static uint32_t alpha_kept(sp_blend_factor factor)
{
    return factor == SP_FACTOR_SRC_ALPHA || factor == SP_FACTOR_INV_SRC_ALPHA ? 0xffff : 0;
}

static uint32_t alpha_flipped(sp_blend_factor factor)
{
    return factor == SP_FACTOR_ONE || factor == SP_FACTOR_INV_SRC_ALPHA ? 0xffff : 0;
}

// Channels are 8.8 numbers, two to a lane: red with blue, and green with alpha.
SP_INLINE void blend_by_alpha(target to, sp_blend_equation color, sp_blend_equation alpha)
{
    const uint32_t kept[2] = {alpha_kept(color.dst) * 0x10001,
                              alpha_kept(color.dst) | alpha_kept(alpha.dst) << 16};
    const uint32_t flipped[2] = {alpha_flipped(color.dst) * 0x10001,
                                 alpha_flipped(color.dst) | alpha_flipped(alpha.dst) << 16};
    const int32_t bits = byte_mask(to.channels);
    const sp_vh half = (sp_vh){0} + 128;
    for (int i = 0, vectors = to.pixels->vectors; i < vectors; i++) {
        sp_vf source[4];
        read_source(&to, i, source);
        sp_vf opacity = sp_clamp_lanes(source[3], 0, 1);
        sp_vh weight = sp_both_halves(sp_round_to_int(opacity * 65535));
        sp_vu fixed[4];
        SP_UNROLL
        for (int c = 0; c < 4; c++) {
            sp_blend_factor factor = c < 3 ? color.src : alpha.src;
            sp_vf value = c < 3 ? sp_clamp_lanes(source[c], 0, 1) : opacity;
            if (factor != SP_FACTOR_ONE) {
                value *= factor == SP_FACTOR_ZERO ? sp_splat(0) : opacity;
            }
            fixed[c] = (sp_vu)sp_round_to_int(value * (255 * 256));
        }
        sp_vh red_blue = (sp_vh)(fixed[0] | fixed[2] << 16) + half;
        sp_vh green_alpha = (sp_vh)(fixed[1] | fixed[3] << 16) + half;
        sp_vh factors[2] = {(sp_vh)(((sp_vu)weight & kept[0]) ^ flipped[0]),
                            (sp_vh)(((sp_vu)weight & kept[1]) ^ flipped[1])};
        const uint32_t *offsets = &to.pixels->offsets[i * SP_QUADS];
        for (int sample = 0; sample < to.samples; sample++) {
            sp_vi old = sp_load_quads(to.planes[0][sample], offsets, 1);
            sp_vh low = sp_add_saturated(red_blue, sp_multiply_high((sp_vh)old << 8, factors[0]));
            sp_vh high =
                sp_add_saturated(green_alpha, sp_multiply_high((sp_vh)old & 0xff00, factors[1]));
            sp_vi mask = SP_INTS(&to.pixels->coverage[sample])[i] & bits;
            sp_store_quads(to.planes[0][sample], offsets,
                           sp_select_int(mask, (sp_vi)(low >> 8 | (high & 0xff00)), old));
        }
    }
}

// The loop is compiled again for premultiplied sources, and for laying those over the target.
static void blend_quickly(target to)
{
    const sp_blend_equation over = {SP_FACTOR_ONE, SP_FACTOR_INV_SRC_ALPHA};
    sp_blend_equation color = to.blend->color;
    sp_blend_equation alpha = to.blend->alpha;
    if (to.samples > 1 || !to.has_alpha || color.src != SP_FACTOR_ONE ||
        alpha.src != SP_FACTOR_ONE) {
        blend_by_alpha(to, color, alpha);
        return;
    }
    to.samples = 1;
    if (color.dst == over.dst && alpha.dst == over.dst) {
        blend_by_alpha(to, over, over);
    } else {
        blend_by_alpha(to, (sp_blend_equation){over.src, color.dst},
                       (sp_blend_equation){over.src, alpha.dst});
    }
}

// --- Any other blend, in floats ---

typedef struct blend_inputs {
    sp_vf source[4];
    sp_vf destination[4];
    sp_vf constant[4];
} blend_inputs;

static sp_vf factor_of(sp_blend_factor factor, int channel, const blend_inputs *in)
{
    switch (factor) {
    case SP_FACTOR_ZERO:
        return sp_splat(0);
    case SP_FACTOR_SRC_COLOR:
        return in->source[channel];
    case SP_FACTOR_INV_SRC_COLOR:
        return 1 - in->source[channel];
    case SP_FACTOR_SRC_ALPHA:
        return in->source[3];
    case SP_FACTOR_INV_SRC_ALPHA:
        return 1 - in->source[3];
    case SP_FACTOR_DST_COLOR:
        return in->destination[channel];
    case SP_FACTOR_INV_DST_COLOR:
        return 1 - in->destination[channel];
    case SP_FACTOR_DST_ALPHA:
        return in->destination[3];
    case SP_FACTOR_INV_DST_ALPHA:
        return 1 - in->destination[3];
    case SP_FACTOR_SRC_ALPHA_SATURATE:
        return channel == 3 ? sp_splat(1) : sp_min(in->source[3], 1 - in->destination[3]);
    case SP_FACTOR_CONSTANT:
        return in->constant[channel];
    case SP_FACTOR_INV_CONSTANT:
        return 1 - in->constant[channel];
    default:
        return sp_splat(1);
    }
}

static sp_vf blend_channel(const sp_blend_state *blend, int channel, const blend_inputs *in)
{
    const sp_blend_equation *equation = channel < 3 ? &blend->color : &blend->alpha;
    sp_vf source = in->source[channel];
    sp_vf destination = in->destination[channel];
    if (equation->op == SP_BLEND_OP_MIN || equation->op == SP_BLEND_OP_MAX) {
        return equation->op == SP_BLEND_OP_MIN ? sp_min(source, destination)
                                               : sp_max(source, destination);
    }
    source *= factor_of(equation->src, channel, in);
    destination *= factor_of(equation->dst, channel, in);
    return equation->op == SP_BLEND_OP_ADD        ? source + destination
           : equation->op == SP_BLEND_OP_SUBTRACT ? source - destination
                                                  : destination - source;
}

static void blend_bytes(const target *to, int vector, int sample, blend_inputs *in)
{
    const uint32_t *offsets = &to->pixels->offsets[vector * SP_QUADS];
    sp_vi old = sp_load_quads(to->planes[0][sample], offsets, 1);
    sp_vf result[4];
    for (int c = 0; c < 4; c++) {
        in->destination[c] = sp_unpack_byte(old, c);
    }
    for (int c = 0; c < 4; c++) {
        result[c] = blend_channel(to->blend, c, in);
    }
    sp_vi mask = SP_INTS(&to->pixels->coverage[sample])[vector] & byte_mask(to->channels);
    sp_store_quads(to->planes[0][sample], offsets, sp_select_int(mask, sp_pack_bytes(result), old));
}

static void blend_floats(const sp_cpu_round *round, const sp_cpu_texture *texture, const target *to,
                         int vector, int sample, blend_inputs *in)
{
    const uint32_t *offsets = &to->pixels->offsets[vector * SP_QUADS];
    for (int c = 0; c < 4; c++) {
        in->destination[c] = (sp_vf)sp_load_quads(to->planes[c][sample], offsets, 1);
    }
    sp_vi covered = SP_INTS(&to->pixels->coverage[sample])[vector];
    for (int c = 0; c < 4; c++) {
        if (to->channels >> c & 1) {
            sp_vf result =
                sp_quantize(round->srgb_table, texture, c, blend_channel(to->blend, c, in));
            sp_store_quads(to->planes[c][sample], offsets,
                           (sp_vi)sp_select(covered, result, in->destination[c]));
        }
    }
}

static void blend_anything(const sp_worker *worker, const sp_cpu_texture *texture, const target *to)
{
    bool clamped = texture->normalized;
    for (int i = 0; i < to->pixels->vectors; i++) {
        blend_inputs in;
        read_source(to, i, in.source);
        for (int c = 0; c < 4; c++) {
            in.constant[c] = sp_splat(worker->draw->blend_constant[c]);
            if (clamped) {
                in.source[c] = sp_clamp_lanes(in.source[c], 0, 1);
                in.constant[c] = sp_clamp_lanes(in.constant[c], 0, 1);
            }
        }
        for (int sample = 0; sample < to->samples; sample++) {
            if (texture->storage == SP_STORE_BYTES) {
                blend_bytes(to, i, sample, &in);
            } else {
                blend_floats(worker->round, texture, to, i, sample, &in);
            }
        }
    }
}

static void merge_target(const sp_worker *worker, const sp_cpu_texture *texture, bool blends,
                         const target *to)
{
    bool bytes = texture->storage == SP_STORE_BYTES;
    const sp_blend_state *blend = to->blend;
    if (!blends && bytes) {
        replace_bytes(*to);
    } else if (!blends) {
        replace_channels(worker->round, texture, to);
    } else if (!bytes || !blends_by_alpha(&blend->color) || !blends_by_alpha(&blend->alpha)) {
        blend_anything(worker, texture, to);
    } else {
        blend_quickly(*to);
    }
}

void sp_merge(sp_worker *worker)
{
    const sp_cpu_pass *pass = &worker->round->pass;
    const sp_linked_pipeline *state = &worker->draw->pipeline->state;
    for (int i = 0; i < pass->info.color_count; i++) {
        target to = {
            .pixels = &worker->pixels,
            .source = &worker->outputs[4 * i],
            .planes = worker->tile.colors[i],
            .samples = pass->info.samples,
            .channels = pass->colors[i].channels & ~state->blend[i].keep_channels,
            .has_alpha = state->shaders[SP_PIXEL_STAGE]->target_components[i] == 4,
            .integers = state->shaders[SP_PIXEL_STAGE]->target_types[i] != SP_SCALAR_FLOAT,
            .blend = &state->blend[i],
        };
        if (to.channels) {
            merge_target(worker, pass->colors[i].texture, state->blend_enabled[i], &to);
        }
    }
}

#include <southpaw/runtime/lanes_end.h>
