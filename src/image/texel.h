// Single values and rows of texels, converted with the same bits on every processor.
#ifndef SP_IMAGE_TEXEL_H
#define SP_IMAGE_TEXEL_H

#include <southpaw/image.h>

float sp_half_to_float(uint16_t half);

// Rounds to nearest, ties to even. What is too large becomes infinity.
uint16_t sp_float_to_half(float value);

// The linear light of each 8-bit sRGB code.
extern const float sp_srgb_to_linear[256];

// The nearest 8-bit sRGB code; 0 for NaN.
uint8_t sp_linear_to_srgb(float linear);

// The same codes for many values, by a table. No step of it is as wide as a code.
#define SP_SRGB_STEPS 4096

typedef struct sp_srgb_encoder {
    uint8_t codes[SP_SRGB_STEPS + 1]; // At the start of each step.
    float ends[256];                  // The least light of the code after each.
} sp_srgb_encoder;

void sp_start_srgb_encoder(sp_srgb_encoder *encoder);

// For light from 0 to 1.
static inline uint8_t sp_encode_srgb(const sp_srgb_encoder *encoder, float linear)
{
    uint8_t code = encoder->codes[(int)(linear * SP_SRGB_STEPS)];
    return (uint8_t)(code + (linear >= encoder->ends[code]));
}

// The nearest 8-bit UNORM code; 0 for NaN.
static inline uint8_t sp_float_to_unorm8(float value)
{
    return (uint8_t)(int)(sp_clamp(value, 0, 1) * 255 + 0.5f);
}

// What the bits of a channel mean.
typedef enum sp_encoding {
    SP_ENCODE_UNORM,
    SP_ENCODE_FLOAT, // Of 32 or 16 bits; or of 11 or 10, which are a half's without its sign.
    SP_ENCODE_UINT,
    SP_ENCODE_INT,
} sp_encoding;

// The channels of an uncompressed colour format, from the lowest bit up. None straddles two words.
typedef struct sp_texel_layout {
    sp_encoding encoding;
    int bits[4]; // 0 for a channel that is missing.
} sp_texel_layout;

sp_texel_layout sp_texel_layout_of(sp_format format);

// Reads texels of an uncompressed colour format, at any alignment, as a shader would see them:
// sRGB is decoded, missing colours are 0 and missing alpha is 1. Integers become the nearest float.
void sp_texels_read(sp_format format, const void *texels, sp_color *colors, size_t count);

// The inverse of sp_texels_read(). For an integer, a value is rounded toward zero and saturated.
void sp_texels_write(sp_format format, void *texels, const sp_color *colors, size_t count);

// The same two for an integer format, and exact. Each texel is four numbers.
void sp_integers_read(sp_format format, const void *texels, int64_t *numbers, size_t count);
void sp_integers_write(sp_format format, void *texels, const int64_t *numbers, size_t count);

#endif
