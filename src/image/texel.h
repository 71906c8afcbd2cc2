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

// The nearest 8-bit UNORM code; 0 for NaN.
static inline uint8_t sp_float_to_unorm8(float value)
{
    return (uint8_t)(int)(sp_clamp(value, 0, 1) * 255 + 0.5f);
}

// Reads texels of an uncompressed colour format, at any alignment, as a shader would see them:
// sRGB is decoded, missing colours are 0 and missing alpha is 1.
void sp_texels_read(sp_format format, const void *texels, sp_color *colors, size_t count);

// The inverse of sp_texels_read().
void sp_texels_write(sp_format format, void *texels, const sp_color *colors, size_t count);

#endif
