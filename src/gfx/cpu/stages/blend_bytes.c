// Any blend into bytes that blend_fixed.c leaves, also in 16-bit fixed point. Channels are 8.8
// numbers, and factors are 65536ths. Each is two vectors of halves: red with blue, and green with
// alpha.
#include "gfx/cpu/stages/merge.h"

// What a factor is, or is the inverse of.
typedef enum term {
    NOTHING,
    SOURCE,
    SOURCE_ALPHA,
    DESTINATION,
    DESTINATION_ALPHA,
    SATURATED_ALPHA,
    CONSTANT,
    TERMS,
} term;

typedef struct factor {
    term of;
    uint16_t flipped;
} factor;

static const factor factors[] = {
    [SP_FACTOR_ZERO] = {NOTHING},
    [SP_FACTOR_ONE] = {NOTHING, UINT16_MAX},
    [SP_FACTOR_SRC_COLOR] = {SOURCE},
    [SP_FACTOR_INV_SRC_COLOR] = {SOURCE, UINT16_MAX},
    [SP_FACTOR_SRC_ALPHA] = {SOURCE_ALPHA},
    [SP_FACTOR_INV_SRC_ALPHA] = {SOURCE_ALPHA, UINT16_MAX},
    [SP_FACTOR_DST_COLOR] = {DESTINATION},
    [SP_FACTOR_INV_DST_COLOR] = {DESTINATION, UINT16_MAX},
    [SP_FACTOR_DST_ALPHA] = {DESTINATION_ALPHA},
    [SP_FACTOR_INV_DST_ALPHA] = {DESTINATION_ALPHA, UINT16_MAX},
    [SP_FACTOR_SRC_ALPHA_SATURATE] = {SATURATED_ALPHA},
    [SP_FACTOR_CONSTANT] = {CONSTANT},
    [SP_FACTOR_INV_CONSTANT] = {CONSTANT, UINT16_MAX},
};

typedef struct equation {
    factor source;
    factor destination;
    sp_blend_op op;
} equation;

static equation equation_of(sp_blend_equation given, bool for_alpha)
{
    if (for_alpha && given.src == SP_FACTOR_SRC_ALPHA_SATURATE) {
        given.src = SP_FACTOR_ONE;
    }
    if (for_alpha && given.dst == SP_FACTOR_SRC_ALPHA_SATURATE) {
        given.dst = SP_FACTOR_ONE;
    }
    return (equation){factors[given.src], factors[given.dst], given.op};
}

SP_INLINE sp_vh subtract_saturated(sp_vh a, sp_vh b)
{
    return ~sp_add_saturated(~a, b);
}

SP_INLINE sp_vh least_of(sp_vh a, sp_vh b)
{
    return a - subtract_saturated(a, b);
}

SP_INLINE sp_vh solve(equation by, const sp_vh terms[TERMS], sp_vh source, sp_vh destination)
{
    if (by.op == SP_BLEND_OP_MIN) {
        return least_of(source, destination);
    }
    if (by.op == SP_BLEND_OP_MAX) {
        return destination + subtract_saturated(source, destination);
    }
    source = sp_multiply_high(source, terms[by.source.of] ^ by.source.flipped);
    destination = sp_multiply_high(destination, terms[by.destination.of] ^ by.destination.flipped);
    return by.op == SP_BLEND_OP_ADD        ? sp_add_saturated(source, destination)
           : by.op == SP_BLEND_OP_SUBTRACT ? subtract_saturated(source, destination)
                                           : subtract_saturated(destination, source);
}

SP_INLINE void to_halves(const sp_vf color[4], sp_vh halves[2])
{
    SP_UNROLL
    for (int i = 0; i < 2; i++) {
        halves[i] =
            (sp_vh)(sp_to_unorm(color[i], 255 * 256) | sp_to_unorm(color[i + 2], 255 * 256) << 16);
    }
}

// What the loop reads, copied so that no store can change it.
typedef struct blender {
    equation color;
    equation alpha;
    bool has_own_alpha; // Its equation is not that of the colour.
    bool saturates;     // Some factor needs SATURATED_ALPHA.
    int32_t bits;       // Of the channels to write.
} blender;

// `terms` holds those that are the same for every pixel.
SP_INLINE sp_vi blend_words(blender by, sp_vh terms[2][TERMS], const sp_vh source[2], sp_vi old)
{
    const sp_vh destination[2] = {(sp_vh)old << 8, (sp_vh)old & 0xff00};
    sp_vh source_alpha = sp_as_factor(sp_high_halves(source[1]));
    sp_vh destination_alpha = sp_as_factor(sp_high_halves(destination[1]));
    sp_vh results[2];
    SP_UNROLL
    for (int i = 0; i < 2; i++) {
        terms[i][SOURCE] = sp_as_factor(source[i]);
        terms[i][SOURCE_ALPHA] = source_alpha;
        terms[i][DESTINATION] = sp_as_factor(destination[i]);
        terms[i][DESTINATION_ALPHA] = destination_alpha;
        if (by.saturates) {
            terms[i][SATURATED_ALPHA] = least_of(source_alpha, ~destination_alpha);
        }
        results[i] = solve(by.color, terms[i], source[i], destination[i]);
    }
    if (by.has_own_alpha) {
        sp_vh alpha = solve(by.alpha, terms[1], source[1], destination[1]);
        results[1] =
            (sp_vh)sp_select_int(sp_splat_int(UINT16_MAX), (sp_vi)results[1], (sp_vi)alpha);
    }
    // With half a code more, dropping the low byte rounds.
    const sp_vh half = (sp_vh){0} + 128;
    return (sp_vi)(sp_add_saturated(results[0], half) >> 8 |
                   (sp_add_saturated(results[1], half) & 0xff00));
}

static void blend_sample(const sp_merge_target *to, blender by, sp_vh terms[2][TERMS],
                         const sp_row source[2], int sample)
{
    const sp_pixels *pixels = to->pixels;
    const sp_vector_list *list = &to->lists[sample > 0];
    int32_t *plane = to->planes[0][sample];
    for (int n = 0, count = list->count; n < count; n++) {
        size_t i = list->vectors[n];
        sp_quad_offsets at = sp_offsets_of(pixels, i);
        sp_vi old = sp_load_quads(plane, at.bytes, 1);
        const sp_vh halves[2] = {(sp_vh)SP_INTS(&source[0])[i], (sp_vh)SP_INTS(&source[1])[i]};
        sp_vi mask = SP_INTS(&pixels->coverage[sample])[i] & by.bits;
        sp_store_quads(plane, at.bytes,
                       sp_select_int(mask, blend_words(by, terms, halves, old), old));
    }
}

void sp_blend_bytes(const sp_merge_target *to)
{
    blender by = {equation_of(to->blend->color, false), equation_of(to->blend->alpha, true),
                  .bits = sp_byte_mask(to->channels)};
    by.saturates =
        by.color.source.of == SATURATED_ALPHA || by.color.destination.of == SATURATED_ALPHA;
    by.has_own_alpha =
        by.saturates || memcmp(&to->blend->color, &to->blend->alpha, sizeof to->blend->color) != 0;
    sp_vf color[4];
    sp_vh halves[2];
    sp_vh terms[2][TERMS];
    for (int c = 0; c < 4; c++) {
        color[c] = sp_splat(to->blend_constant[c]);
    }
    to_halves(color, halves);
    for (int i = 0; i < 2; i++) {
        terms[i][NOTHING] = (sp_vh){0};
        terms[i][CONSTANT] = sp_as_factor(halves[i]);
    }
    sp_row source[2];
    for (int n = 0, count = to->lists[0].count; n < count; n++) {
        size_t i = to->lists[0].vectors[n];
        sp_read_source(to, i, color);
        to_halves(color, halves);
        SP_INTS(&source[0])[i] = (sp_vi)halves[0];
        SP_INTS(&source[1])[i] = (sp_vi)halves[1];
    }
    for (int sample = 0; sample < to->samples; sample++) {
        blend_sample(to, by, terms, source, sample);
    }
}

#include <southpaw/runtime/lanes_end.h>
