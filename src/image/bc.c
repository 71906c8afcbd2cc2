// BC1 to BC5. Palettes are the specification's exact fractions, rounded once.
#include "image/bc.h"

#include "base/bytes.h"
#include "image/bptc.h"
#include "image/image.h"
#include "image/texel.h"

static inline uint8_t round_to_byte(unsigned numerator, unsigned denominator)
{
    return (uint8_t)((numerator * 255 + denominator / 2) / denominator);
}

// The weighted mean of two 5:6:5 colours.
static inline void mix_colors(unsigned a, unsigned a_weight, unsigned b, unsigned b_weight,
                              uint8_t color[4])
{
    unsigned total = a_weight + b_weight;
    color[0] = round_to_byte((a >> 11) * a_weight + (b >> 11) * b_weight, 31 * total);
    color[1] = round_to_byte((a >> 5 & 63) * a_weight + (b >> 5 & 63) * b_weight, 63 * total);
    color[2] = round_to_byte((a & 31) * a_weight + (b & 31) * b_weight, 31 * total);
    color[3] = 255;
}

// Only BC1 has the mode with three colours and transparent black.
static void decode_colors(const uint8_t *block, bool is_bc1, sp_block_texels *texels)
{
    unsigned first = (unsigned)sp_read_number(block, 2);
    unsigned second = (unsigned)sp_read_number(block + 2, 2);
    uint8_t palette[4][4] = {{0}};
    mix_colors(first, 1, second, 0, palette[0]);
    mix_colors(first, 0, second, 1, palette[1]);
    if (is_bc1 && first <= second) {
        mix_colors(first, 1, second, 1, palette[2]);
    } else {
        mix_colors(first, 2, second, 1, palette[2]);
        mix_colors(first, 1, second, 2, palette[3]);
    }
    uint64_t indices = sp_read_number(block + 4, 4);
    for (int i = 0; i < 16; i++, indices >>= 2) {
        memcpy(texels->bytes[i], palette[indices & 3], 4);
    }
}

static void decode_explicit_alpha(const uint8_t *block, sp_block_texels *texels)
{
    uint64_t alphas = sp_read_number(block, 8);
    for (int i = 0; i < 16; i++, alphas >>= 4) {
        texels->bytes[i][3] = (uint8_t)((alphas & 15) * 17);
    }
}

// The eight values that a BC4 block chooses from.
static void make_ramp(const uint8_t *block, bool is_signed, float ramp[8])
{
    int first = is_signed ? sp_sign_extend(block[0], 8) : block[0];
    int second = is_signed ? sp_sign_extend(block[1], 8) : block[1];
    int steps = first > second ? 7 : 5;
    float one = is_signed ? 127 : 255;
    ramp[0] = first == -128 ? -1 : (float)first / one;
    ramp[1] = second == -128 ? -1 : (float)second / one;
    ramp[6] = is_signed ? -1 : 0;
    ramp[7] = 1;
    for (int i = 1; i < steps; i++) {
        ramp[i + 1] = (ramp[0] * (float)(steps - i) + ramp[1] * (float)i) / (float)steps;
    }
}

static void decode_unsigned_channel(const uint8_t *block, int channel, sp_block_texels *texels)
{
    float ramp[8];
    make_ramp(block, false, ramp);
    uint8_t palette[8];
    for (int i = 0; i < 8; i++) {
        palette[i] = sp_float_to_unorm8(ramp[i]);
    }
    uint64_t indices = sp_read_number(block, 8) >> 16;
    for (int i = 0; i < 16; i++, indices >>= 3) {
        texels->bytes[i][channel] = palette[indices & 7];
    }
}

static void decode_unsigned(const uint8_t *block, int channels, sp_block_texels *texels)
{
    for (int i = 0; i < 16; i++) {
        memcpy(texels->bytes[i], (uint8_t[]){0, 0, 0, 255}, 4);
    }
    for (int channel = 0; channel < channels; channel++) {
        decode_unsigned_channel(block + 8 * channel, channel, texels);
    }
}

static void decode_signed(const uint8_t *block, int channels, sp_block_texels *texels)
{
    uint16_t black[4] = {0, 0, 0, sp_float_to_half(1)};
    for (int i = 0; i < 16; i++) {
        memcpy(texels->halves[i], black, sizeof black);
    }
    for (int channel = 0; channel < channels; channel++, block += 8) {
        float ramp[8];
        make_ramp(block, true, ramp);
        uint64_t indices = sp_read_number(block, 8) >> 16;
        for (int i = 0; i < 16; i++, indices >>= 3) {
            texels->halves[i][channel] = sp_float_to_half(ramp[indices & 7]);
        }
    }
}

void sp_decode_block(sp_format format, const uint8_t *block, sp_block_texels *texels)
{
    switch (sp_format_without_srgb(format)) {
    case SP_FORMAT_BC1:
        decode_colors(block, true, texels);
        break;
    case SP_FORMAT_BC2:
        decode_colors(block + 8, false, texels);
        decode_explicit_alpha(block, texels);
        break;
    case SP_FORMAT_BC3:
        decode_colors(block + 8, false, texels);
        decode_unsigned_channel(block, 3, texels);
        break;
    case SP_FORMAT_BC4:
    case SP_FORMAT_BC5:
        decode_unsigned(block, sp_format_describe(format)->channels, texels);
        break;
    case SP_FORMAT_BC4_SNORM:
    case SP_FORMAT_BC5_SNORM:
        decode_signed(block, sp_format_describe(format)->channels, texels);
        break;
    case SP_FORMAT_BC7:
        sp_decode_bc7(block, texels);
        break;
    default:
        sp_decode_bc6h(block, format == SP_FORMAT_BC6H_SF16, texels);
    }
}
