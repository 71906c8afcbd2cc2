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

// What a channel of a target that is not of bytes holds after `value` is written to it. Tiles keep
// that as a float, so a picture is the same however often they are stored and loaded.
SP_INLINE sp_vf sp_quantize(const sp_cpu_round *round, sp_format format, int channel, sp_vf value)
{
    if (format == SP_FORMAT_RGBA8_SRGB) {
        if (channel == 3) {
            return sp_from_word((sp_vi)sp_to_unorm(value, 255) * 257);
        }
        sp_vf root = sp_square_root(sp_clamp_lanes(value, 0, 1));
        return sp_from_word(
            sp_gather(round->srgb_table, sp_round_to_int(root * (SP_SRGB_TABLE_SIZE - 1))));
    }
    if (format == SP_FORMAT_R16F || format == SP_FORMAT_RG16F || format == SP_FORMAT_RGBA16F) {
        value = sp_round_to_half(value);
    }
    // Processors differ in the NaN that they make.
    return sp_select(sp_abs(value) <= __builtin_inff(), value, (sp_vf)sp_splat_int(0x7fc00000));
}

#endif
