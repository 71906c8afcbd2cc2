// Colours between floats and the formats of targets.
#ifndef SP_GFX_CPU_STAGES_COLOR_H
#define SP_GFX_CPU_STAGES_COLOR_H

#include "gfx/cpu/stages/worker.h"

#include "gfx/cpu/stages/half.h"

// See D3D11.3, 3.2.3.6.
SP_INLINE sp_vu sp_to_unorm(sp_vf value, float scale)
{
    return (sp_vu)sp_round_to_int(sp_clamp_lanes(value, 0, 1) * scale);
}

SP_INLINE sp_vi sp_pack_bytes(const sp_vf color[4])
{
    return (sp_vi)(sp_to_unorm(color[0], 255) | sp_to_unorm(color[1], 255) << 8 |
                   sp_to_unorm(color[2], 255) << 16 | sp_to_unorm(color[3], 255) << 24);
}

SP_INLINE sp_vf sp_from_word(sp_vi word)
{
    return sp_to_float(word) * (1.0f / 65535);
}

// Processors differ in the NaN that they make.
SP_INLINE sp_vf sp_settle_nan(sp_vf value)
{
    return sp_select(sp_is_number(value), value, sp_splat(__builtin_nanf("")));
}

// The bits that a channel of a format holds for `value`, which is an integer's own bits if the
// format is of integers (D3D11.3, 3.2.2, 3.2.3). A negative one has ones above them.
static inline sp_vi sp_encode_field(sp_encoding encoding, int bits, sp_vf value)
{
    if (bits == 32) {
        return (sp_vi)(encoding == SP_ENCODE_FLOAT ? sp_settle_nan(value) : value);
    }
    int32_t ones = (1 << bits) - 1;
    switch (encoding) {
    case SP_ENCODE_UNORM:
        return (sp_vi)sp_to_unorm(value, (float)ones);
    case SP_ENCODE_UINT:
        return sp_select_int((sp_vu)value > (uint32_t)ones, sp_splat_int(ones), (sp_vi)value);
    case SP_ENCODE_INT:
        return sp_clamp_int((sp_vi)value, sp_splat_int(~(ones / 2)), sp_splat_int(ones / 2));
    default:
        if (bits == 16) {
            return sp_narrow_half(sp_round_to_half(value));
        }
        value = sp_select(value <= 0, sp_splat(0), value);
        return sp_narrow_half(sp_round_to_small_float(value, bits - SP_HALF_EXPONENT_BITS)) >>
               (15 - bits);
    }
}

// The inverse of that.
static inline sp_vf sp_decode_field(sp_encoding encoding, int bits, sp_vi field)
{
    if (encoding == SP_ENCODE_UNORM) {
        return sp_to_float(field) / (float)((1 << bits) - 1);
    }
    if (encoding == SP_ENCODE_FLOAT && bits < 32) {
        return sp_widen_half(bits == 16 ? field : field << (15 - bits));
    }
    return (sp_vf)field;
}

// --- What a channel of a texture that is not of bytes holds after a value is written to it ---
//
// Tiles keep that as a float or an integer, so a picture is the same however often they are stored
// and loaded.

// Nearly every vector is within the range, and can skip the care that others need.
SP_INLINE sp_vf sp_keep_as_small_float(sp_vf value, int mantissa_bits)
{
    sp_vf magnitude = sp_abs(value);
    if (__builtin_expect(sp_all(magnitude <= sp_greatest_small_float(mantissa_bits)), 1)) {
        sp_vi sign = (sp_vi)value ^ (sp_vi)magnitude;
        return (sp_vf)((sp_vi)sp_round_magnitude(magnitude, mantissa_bits) | sign);
    }
    return sp_settle_nan(sp_round_to_small_float(value, mantissa_bits));
}

// Loops are compiled for each of these.
typedef enum sp_rounding_kind {
    SP_ROUND_FLOAT,
    SP_ROUND_HALF,
    SP_ROUND_SMALL_FLOAT, // Of 10 or 11 bits, with no sign.
    SP_ROUND_SRGB,
    SP_ROUND_SRGB_ALPHA,
    SP_ROUND_FIELD, // Any other.
    SP_ROUNDING_KINDS,
} sp_rounding_kind;

typedef struct sp_rounding {
    sp_rounding_kind kind;
    sp_encoding encoding;
    int bits;
    const float *srgb_table;
} sp_rounding;

// For a channel that the format has.
SP_INLINE sp_rounding sp_rounding_of(const float *srgb_table, const sp_cpu_texture *texture,
                                     int channel)
{
    sp_rounding found = {SP_ROUND_FIELD, texture->layout.encoding, texture->layout.bits[channel],
                         srgb_table};
    if (texture->storage == SP_STORE_WORDS) {
        found.kind = channel == 3 ? SP_ROUND_SRGB_ALPHA : SP_ROUND_SRGB;
    } else if (found.encoding == SP_ENCODE_FLOAT) {
        found.kind = found.bits == 32   ? SP_ROUND_FLOAT
                     : found.bits == 16 ? SP_ROUND_HALF
                                        : SP_ROUND_SMALL_FLOAT;
    }
    return found;
}

// The same, with all that follows from a constant `kind` made constant too.
SP_INLINE sp_rounding sp_known_rounding(sp_rounding rounding, int kind)
{
    rounding.kind = (sp_rounding_kind)kind;
    if (kind != SP_ROUND_FIELD) {
        rounding.encoding = kind <= SP_ROUND_SMALL_FLOAT ? SP_ENCODE_FLOAT : SP_ENCODE_UNORM;
    }
    return rounding;
}

SP_INLINE sp_vi sp_srgb_index(sp_vf value)
{
    return sp_round_to_int(sp_square_root(sp_clamp_lanes(value, 0, 1)) * (SP_SRGB_TABLE_SIZE - 1));
}

// Plain loads from a row of indices that was filled earlier are quicker than a gather.
SP_INLINE sp_vf sp_srgb_at(const float *srgb_table, const sp_row *indices, size_t vector)
{
    sp_vi pair[2];
    sp_load_pairs(srgb_table, &indices->u[vector * SP_LANES], sizeof *srgb_table, pair);
    return (sp_vf)pair[0];
}

SP_INLINE sp_vf sp_round_channel(sp_rounding to, sp_vf value)
{
    switch (to.kind) {
    case SP_ROUND_FLOAT:
        return sp_settle_nan(value);
    case SP_ROUND_HALF:
        return sp_keep_as_small_float(value, SP_HALF_MANTISSA_BITS);
    case SP_ROUND_SMALL_FLOAT:
        value = sp_select(value <= 0, sp_splat(0), value);
        return sp_keep_as_small_float(value, to.bits - SP_HALF_EXPONENT_BITS);
    case SP_ROUND_SRGB:
        return (sp_vf)sp_gather(to.srgb_table, sp_srgb_index(value));
    case SP_ROUND_SRGB_ALPHA: {
        sp_vu byte = sp_to_unorm(value, UINT8_MAX);
        return sp_from_word((sp_vi)(byte | byte << 8));
    }
    default:
        return sp_decode_field(to.encoding, to.bits, sp_encode_field(to.encoding, to.bits, value));
    }
}

// For any channel, where speed matters less.
static inline sp_vf sp_quantize(const float *srgb_table, const sp_cpu_texture *texture, int channel,
                                sp_vf value)
{
    if (channel >= texture->channels) {
        return (sp_vf)sp_splat_int(channel == 3 ? sp_cpu_one(texture->layout.encoding) : 0);
    }
    return sp_round_channel(sp_rounding_of(srgb_table, texture, channel), value);
}

// The two words of a texel that is kept as SP_STORE_WORDS.
SP_INLINE void sp_pack_words(const sp_vf color[4], sp_vi words[2])
{
    words[0] = (sp_vi)(sp_to_unorm(color[0], 65535) | sp_to_unorm(color[2], 65535) << 16);
    words[1] = (sp_vi)(sp_to_unorm(color[1], 65535) | sp_to_unorm(color[3], 65535) << 16);
}

SP_INLINE void sp_unpack_words(const sp_vi words[2], sp_vf color[4])
{
    SP_UNROLL
    for (int c = 0; c < 4; c++) {
        color[c] = sp_from_word(words[c % 2] >> (c / 2 * 16) & UINT16_MAX);
    }
}

#endif
