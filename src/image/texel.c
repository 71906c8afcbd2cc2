#include "image/texel.h"

#include "image/fields.h"

#include <string.h>

enum {
    HALF_SIGN = 0x8000,
    HALF_INFINITY = 0x7c00,
    HALF_NAN = 0x7e00,
    HALF_LEAST_NORMAL = 0x0400,
    EXTRA_MANTISSA_BITS = 23 - 10,
    EXTRA_EXPONENT_BIAS = (127 - 15) << 23,
};

float sp_half_to_float(uint16_t half)
{
    uint32_t magnitude = half & (HALF_SIGN - 1);
    float value;
    if (magnitude < HALF_LEAST_NORMAL) {
        value = (float)magnitude * 0x1p-24f;
    } else if (magnitude >= HALF_INFINITY) {
        value = magnitude == HALF_INFINITY ? INFINITY : NAN;
    } else {
        uint32_t bits = (magnitude << EXTRA_MANTISSA_BITS) + EXTRA_EXPONENT_BIAS;
        memcpy(&value, &bits, sizeof value);
    }
    return half & HALF_SIGN ? -value : value;
}

uint16_t sp_float_to_half(float value)
{
    if (isnan(value)) {
        return HALF_NAN;
    }
    uint32_t sign = signbit(value) ? HALF_SIGN : 0;
    float magnitude = fabsf(value);
    if (magnitude >= 65520) {
        return (uint16_t)(sign | HALF_INFINITY);
    }
    if (magnitude < 0x1p-14f) {
        // Floats near 0.5 are 2^-24 apart, as subnormal halves are, so the sum does the rounding.
        float rounded = magnitude + 0.5f;
        return (uint16_t)(sign | (uint32_t)((rounded - 0.5f) * 0x1p24f));
    }
    uint32_t bits;
    memcpy(&bits, &magnitude, sizeof bits);
    uint32_t half_step = (1 << (EXTRA_MANTISSA_BITS - 1)) - 1 + (bits >> EXTRA_MANTISSA_BITS & 1);
    return (uint16_t)(sign | (bits - EXTRA_EXPONENT_BIAS + half_step) >> EXTRA_MANTISSA_BITS);
}

static float read_channel(const uint8_t *bytes, int size)
{
    if (size == 1) {
        return *bytes / 255.0f;
    }
    if (size == 2) {
        uint16_t half;
        memcpy(&half, bytes, sizeof half);
        return sp_half_to_float(half);
    }
    float value;
    memcpy(&value, bytes, sizeof value);
    return value;
}

static void write_channel(uint8_t *bytes, int size, float value)
{
    if (size == 1) {
        *bytes = sp_float_to_unorm8(value);
    } else if (size == 2) {
        uint16_t half = sp_float_to_half(value);
        memcpy(bytes, &half, sizeof half);
    } else {
        memcpy(bytes, &value, sizeof value);
    }
}

// RGBA8 and its kin, and floats of 16 and 32 bits, are told apart by a channel's size alone.
static bool is_common(sp_format format)
{
    return format <= SP_FORMAT_RGBA32F;
}

void sp_texels_read(sp_format format, const void *texels, sp_color *colors, size_t count)
{
    if (!is_common(format)) {
        sp_fields_read(format, texels, colors, count);
        return;
    }
    const sp_format_info *info = sp_format_describe(format);
    const uint8_t *bytes = texels;
    if (info->srgb) {
        for (size_t i = 0; i < count; i++, bytes += 4) {
            colors[i] = sp_rgba(sp_srgb_to_linear[bytes[0]], sp_srgb_to_linear[bytes[1]],
                                sp_srgb_to_linear[bytes[2]], bytes[3] / 255.0f);
        }
        return;
    }
    if (format == SP_FORMAT_RGBA16F) {
        for (size_t i = 0; i < count; i++, bytes += 8) {
            colors[i] = sp_rgba(read_channel(bytes, 2), read_channel(bytes + 2, 2),
                                read_channel(bytes + 4, 2), read_channel(bytes + 6, 2));
        }
        return;
    }
    if (format == SP_FORMAT_RGBA32F && count) {
        memmove(colors, texels, count * sizeof *colors);
        return;
    }
    int size = info->block_bytes / info->channels;
    for (size_t i = 0; i < count; i++) {
        float values[4] = {0, 0, 0, 1};
        for (int channel = 0; channel < info->channels; channel++, bytes += size) {
            values[channel] = read_channel(bytes, size);
        }
        colors[i] = sp_rgba(values[0], values[1], values[2], values[3]);
    }
}

void sp_texels_write(sp_format format, void *texels, const sp_color *colors, size_t count)
{
    if (!is_common(format)) {
        sp_fields_write(format, texels, colors, count);
        return;
    }
    const sp_format_info *info = sp_format_describe(format);
    uint8_t *bytes = texels;
    if (info->srgb) {
        for (size_t i = 0; i < count; i++, bytes += 4) {
            bytes[0] = sp_linear_to_srgb(colors[i].r);
            bytes[1] = sp_linear_to_srgb(colors[i].g);
            bytes[2] = sp_linear_to_srgb(colors[i].b);
            bytes[3] = sp_float_to_unorm8(colors[i].a);
        }
        return;
    }
    int size = info->block_bytes / info->channels;
    for (size_t i = 0; i < count; i++) {
        float values[4] = {colors[i].r, colors[i].g, colors[i].b, colors[i].a};
        for (int channel = 0; channel < info->channels; channel++, bytes += size) {
            write_channel(bytes, size, values[channel]);
        }
    }
}
