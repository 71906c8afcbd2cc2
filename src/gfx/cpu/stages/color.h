// Colours between floats and the formats of targets.
#ifndef SP_GFX_CPU_STAGES_COLOR_H
#define SP_GFX_CPU_STAGES_COLOR_H

#include "gfx/cpu/stages/worker.h"

#include "gfx/cpu/stages/half.h"

// See 3.2.3.6.
SP_INLINE sp_vu sp_to_unorm(sp_vf value, float scale)
{
    return (sp_vu)sp_round_to_int(sp_clamp_lanes(value, 0, 1) * scale);
}

SP_INLINE sp_vi sp_pack_bytes(const sp_vf color[4])
{
    return (sp_vi)(sp_to_unorm(color[0], 255) | sp_to_unorm(color[1], 255) << 8 |
                   sp_to_unorm(color[2], 255) << 16 | sp_to_unorm(color[3], 255) << 24);
}

SP_INLINE sp_vf sp_unpack_byte(sp_vi packed, int channel)
{
    return sp_to_float(packed >> (8 * channel) & 0xff) * (1.0f / 255);
}

SP_INLINE sp_vf sp_from_word(sp_vi word)
{
    return sp_to_float(word) * (1.0f / 65535);
}

// Processors differ in the NaN that they make.
SP_INLINE sp_vf sp_settle_nan(sp_vf value)
{
    return sp_select(sp_abs(value) <= __builtin_inff(), value, (sp_vf)sp_splat_int(0x7fc00000));
}

// The bits that a channel of a format holds for `value`, which is an integer's own bits if the
// format is of integers (3.2.2, 3.2.3). A negative one has ones above them.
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
        return sp_narrow_half(sp_round_to_small_float(value, bits - 5)) >> (15 - bits);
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

// What a channel of a texture that is not of bytes holds after `value` is written to it. Tiles keep
// that as a float or an integer, so a picture is the same however often they are stored and loaded.
SP_INLINE sp_vf sp_quantize(const int32_t *srgb_table, const sp_cpu_texture *texture, int channel,
                            sp_vf value)
{
    if (texture->storage == SP_STORE_WORDS) {
        if (channel == 3) {
            return sp_from_word((sp_vi)sp_to_unorm(value, 255) * 257);
        }
        sp_vf root = sp_square_root(sp_clamp_lanes(value, 0, 1));
        return sp_from_word(
            sp_gather(srgb_table, sp_round_to_int(root * (SP_SRGB_TABLE_SIZE - 1))));
    }
    sp_encoding encoding = texture->layout.encoding;
    int bits = texture->layout.bits[channel];
    if (encoding == SP_ENCODE_FLOAT && bits >= 16) {
        return sp_settle_nan(bits == 16 ? sp_round_to_half(value) : value);
    }
    if (!bits) {
        return (sp_vf)sp_splat_int(channel == 3 ? sp_cpu_one(encoding) : 0);
    }
    return sp_decode_field(encoding, bits, sp_encode_field(encoding, bits, value));
}

// The two words of a texel that is kept as SP_STORE_WORDS.
SP_INLINE void sp_pack_words(const sp_vf color[4], sp_vi words[2])
{
    words[0] = (sp_vi)(sp_to_unorm(color[0], 65535) | sp_to_unorm(color[2], 65535) << 16);
    words[1] = (sp_vi)(sp_to_unorm(color[1], 65535) | sp_to_unorm(color[3], 65535) << 16);
}

#endif
