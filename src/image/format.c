#include "base/memory.h"
#include "image/image.h"

#define FORMAT(id, ...) [SP_FORMAT_##id] = {#id, __VA_ARGS__}

// Block size, block bytes and channels. An sRGB format directly follows its twin.
static const sp_format_info FORMATS[] = {
    FORMAT(RGBA8, 1, 4, 4),
    FORMAT(RGBA8_SRGB, 1, 4, 4, .srgb = true),
    FORMAT(R8, 1, 1, 1),
    FORMAT(RG8, 1, 2, 2),
    FORMAT(R16F, 1, 2, 1),
    FORMAT(RG16F, 1, 4, 2),
    FORMAT(RGBA16F, 1, 8, 4),
    FORMAT(R32F, 1, 4, 1),
    FORMAT(RG32F, 1, 8, 2),
    FORMAT(RGBA32F, 1, 16, 4),
    FORMAT(BC1, 4, 8, 4),
    FORMAT(BC1_SRGB, 4, 8, 4, .srgb = true),
    FORMAT(BC2, 4, 16, 4),
    FORMAT(BC2_SRGB, 4, 16, 4, .srgb = true),
    FORMAT(BC3, 4, 16, 4),
    FORMAT(BC3_SRGB, 4, 16, 4, .srgb = true),
    FORMAT(BC4, 4, 8, 1),
    FORMAT(BC4_SNORM, 4, 8, 1),
    FORMAT(BC5, 4, 16, 2),
    FORMAT(BC5_SNORM, 4, 16, 2),
    FORMAT(BC6H_UF16, 4, 16, 3),
    FORMAT(BC6H_SF16, 4, 16, 3),
    FORMAT(BC7, 4, 16, 4),
    FORMAT(BC7_SRGB, 4, 16, 4, .srgb = true),
    FORMAT(D16, 1, 2, 1, .depth = true),
    FORMAT(D24S8, 1, 4, 1, .depth = true, .stencil = true),
    FORMAT(D32F, 1, 4, 1, .depth = true),
    FORMAT(R16, 1, 2, 1),
    FORMAT(RG16, 1, 4, 2),
    FORMAT(RGBA16, 1, 8, 4),
    FORMAT(RGB10A2, 1, 4, 4),
    FORMAT(RG11B10F, 1, 4, 3),
    FORMAT(R8_UINT, 1, 1, 1, .integer = true),
    FORMAT(RG8_UINT, 1, 2, 2, .integer = true),
    FORMAT(RGBA8_UINT, 1, 4, 4, .integer = true),
    FORMAT(R16_UINT, 1, 2, 1, .integer = true),
    FORMAT(RG16_UINT, 1, 4, 2, .integer = true),
    FORMAT(RGBA16_UINT, 1, 8, 4, .integer = true),
    FORMAT(R32_UINT, 1, 4, 1, .integer = true),
    FORMAT(RG32_UINT, 1, 8, 2, .integer = true),
    FORMAT(RGBA32_UINT, 1, 16, 4, .integer = true),
    FORMAT(R8_INT, 1, 1, 1, .integer = true, .signed_integer = true),
    FORMAT(RG8_INT, 1, 2, 2, .integer = true, .signed_integer = true),
    FORMAT(RGBA8_INT, 1, 4, 4, .integer = true, .signed_integer = true),
    FORMAT(R16_INT, 1, 2, 1, .integer = true, .signed_integer = true),
    FORMAT(RG16_INT, 1, 4, 2, .integer = true, .signed_integer = true),
    FORMAT(RGBA16_INT, 1, 8, 4, .integer = true, .signed_integer = true),
    FORMAT(R32_INT, 1, 4, 1, .integer = true, .signed_integer = true),
    FORMAT(RG32_INT, 1, 8, 2, .integer = true, .signed_integer = true),
    FORMAT(RGBA32_INT, 1, 16, 4, .integer = true, .signed_integer = true),
};

const sp_format_info *sp_format_describe(sp_format format)
{
    return (size_t)format < SP_COUNT_OF(FORMATS) ? &FORMATS[format] : NULL;
}

sp_format sp_format_decoded(sp_format format)
{
    switch (format) {
    case SP_FORMAT_BC4_SNORM:
    case SP_FORMAT_BC5_SNORM:
    case SP_FORMAT_BC6H_UF16:
    case SP_FORMAT_BC6H_SF16:
        return SP_FORMAT_RGBA16F;
    default:
        if (FORMATS[format].block_size == 1) {
            return format;
        }
        return FORMATS[format].srgb ? SP_FORMAT_RGBA8_SRGB : SP_FORMAT_RGBA8;
    }
}

sp_format sp_format_with_srgb(sp_format format)
{
    const sp_format_info *next = sp_format_describe((sp_format)(format + 1));
    return next && next->srgb ? (sp_format)(format + 1) : format;
}

sp_format sp_format_without_srgb(sp_format format)
{
    return FORMATS[format].srgb ? (sp_format)(format - 1) : format;
}
