// The ways in which a DDS file names its format.
#include "base/error.h"
#include "base/memory.h"
#include "image/dds.h"

#include <string.h>

#define WORD(index) (UINT64_C(0xffff) << 16 * (index))

typedef struct dxgi_entry {
    uint32_t number;
    sp_dds_layout layout;
} dxgi_entry;

// A format's own number comes before that of its TYPELESS family, which is read as UNORM.
static const dxgi_entry DXGI_FORMATS[] = {
    {2, {SP_FORMAT_RGBA32F}},
    {10, {SP_FORMAT_RGBA16F}},
    {16, {SP_FORMAT_RG32F}},
    {28, {SP_FORMAT_RGBA8}},
    {27, {SP_FORMAT_RGBA8}},
    {29, {SP_FORMAT_RGBA8_SRGB}},
    {34, {SP_FORMAT_RG16F}},
    {41, {SP_FORMAT_R32F}},
    {49, {SP_FORMAT_RG8}},
    {54, {SP_FORMAT_R16F}},
    {61, {SP_FORMAT_R8}},
    {71, {SP_FORMAT_BC1}},
    {70, {SP_FORMAT_BC1}},
    {72, {SP_FORMAT_BC1_SRGB}},
    {74, {SP_FORMAT_BC2}},
    {73, {SP_FORMAT_BC2}},
    {75, {SP_FORMAT_BC2_SRGB}},
    {77, {SP_FORMAT_BC3}},
    {76, {SP_FORMAT_BC3}},
    {78, {SP_FORMAT_BC3_SRGB}},
    {80, {SP_FORMAT_BC4}},
    {79, {SP_FORMAT_BC4}},
    {81, {SP_FORMAT_BC4_SNORM}},
    {83, {SP_FORMAT_BC5}},
    {82, {SP_FORMAT_BC5}},
    {84, {SP_FORMAT_BC5_SNORM}},
    {95, {SP_FORMAT_BC6H_UF16}},
    {94, {SP_FORMAT_BC6H_UF16}},
    {96, {SP_FORMAT_BC6H_SF16}},
    {98, {SP_FORMAT_BC7}},
    {97, {SP_FORMAT_BC7}},
    {99, {SP_FORMAT_BC7_SRGB}},
    {56, {SP_FORMAT_R16}},
    {35, {SP_FORMAT_RG16}},
    {11, {SP_FORMAT_RGBA16}},
    {24, {SP_FORMAT_RGB10A2}},
    {26, {SP_FORMAT_RG11B10F}},
    {62, {SP_FORMAT_R8_UINT}},
    {50, {SP_FORMAT_RG8_UINT}},
    {30, {SP_FORMAT_RGBA8_UINT}},
    {57, {SP_FORMAT_R16_UINT}},
    {36, {SP_FORMAT_RG16_UINT}},
    {12, {SP_FORMAT_RGBA16_UINT}},
    {42, {SP_FORMAT_R32_UINT}},
    {17, {SP_FORMAT_RG32_UINT}},
    {3, {SP_FORMAT_RGBA32_UINT}},
    {64, {SP_FORMAT_R8_INT}},
    {52, {SP_FORMAT_RG8_INT}},
    {32, {SP_FORMAT_RGBA8_INT}},
    {59, {SP_FORMAT_R16_INT}},
    {38, {SP_FORMAT_RG16_INT}},
    {14, {SP_FORMAT_RGBA16_INT}},
    {43, {SP_FORMAT_R32_INT}},
    {18, {SP_FORMAT_RG32_INT}},
    {4, {SP_FORMAT_RGBA32_INT}},

    {6, {SP_FORMAT_RGBA32F, SP_DDS_RGB32F, 12}},
    {13, {SP_FORMAT_RGBA32F, SP_DDS_SNORM, 8, {WORD(0), WORD(1), WORD(2), WORD(3)}}},
    {31, {SP_FORMAT_RGBA16F, SP_DDS_SNORM, 4, {0xff, 0xff00, 0xff0000, 0xff000000}}},
    {37, {SP_FORMAT_RG32F, SP_DDS_SNORM, 4, {WORD(0), WORD(1)}}},
    {51, {SP_FORMAT_RG16F, SP_DDS_SNORM, 2, {0xff, 0xff00}}},
    {58, {SP_FORMAT_R32F, SP_DDS_SNORM, 2, {WORD(0)}}},
    {63, {SP_FORMAT_R16F, SP_DDS_SNORM, 1, {0xff}}},
    {65, {SP_FORMAT_RGBA8, SP_DDS_UNORM, 1, {0, 0, 0, 0xff}}},
    {67, {SP_FORMAT_RGBA16F, SP_DDS_RGB9E5, 4}},
    {85, {SP_FORMAT_RGBA8, SP_DDS_UNORM, 2, {0xf800, 0x7e0, 0x1f}}},
    {86, {SP_FORMAT_RGBA8, SP_DDS_UNORM, 2, {0x7c00, 0x3e0, 0x1f, 0x8000}}},
    {87, {SP_FORMAT_RGBA8, SP_DDS_UNORM, 4, {0xff0000, 0xff00, 0xff, 0xff000000}}},
    {90, {SP_FORMAT_RGBA8, SP_DDS_UNORM, 4, {0xff0000, 0xff00, 0xff, 0xff000000}}},
    {91, {SP_FORMAT_RGBA8_SRGB, SP_DDS_UNORM, 4, {0xff0000, 0xff00, 0xff, 0xff000000}}},
    {88, {SP_FORMAT_RGBA8, SP_DDS_UNORM, 4, {0xff0000, 0xff00, 0xff}}},
    {92, {SP_FORMAT_RGBA8, SP_DDS_UNORM, 4, {0xff0000, 0xff00, 0xff}}},
    {93, {SP_FORMAT_RGBA8_SRGB, SP_DDS_UNORM, 4, {0xff0000, 0xff00, 0xff}}},
    {115, {SP_FORMAT_RGBA8, SP_DDS_UNORM, 2, {0xf00, 0xf0, 0xf, 0xf000}}},
};

// Four characters, or the number of a D3DFORMAT.
static const struct {
    uint32_t fourcc;
    uint32_t dxgi_format;
    bool premultiplied;
} FOURCCS[] = {
    {SP_FOURCC('D', 'X', 'T', '1'), 71},
    {SP_FOURCC('D', 'X', 'T', '2'), 74, true},
    {SP_FOURCC('D', 'X', 'T', '3'), 74},
    {SP_FOURCC('D', 'X', 'T', '4'), 77, true},
    {SP_FOURCC('D', 'X', 'T', '5'), 77},
    {SP_FOURCC('A', 'T', 'I', '1'), 80},
    {SP_FOURCC('B', 'C', '4', 'U'), 80},
    {SP_FOURCC('B', 'C', '4', 'S'), 81},
    {SP_FOURCC('A', 'T', 'I', '2'), 83},
    {SP_FOURCC('B', 'C', '5', 'U'), 83},
    {SP_FOURCC('B', 'C', '5', 'S'), 84},
    {36, 11},
    {110, 13},
    {111, 54},
    {112, 34},
    {113, 10},
    {114, 41},
    {115, 16},
    {116, 2},
};

bool sp_dds_find_dxgi_layout(uint32_t dxgi_format, sp_dds_layout *layout)
{
    for (size_t i = 0; i < SP_COUNT_OF(DXGI_FORMATS); i++) {
        if (DXGI_FORMATS[i].number == dxgi_format) {
            *layout = DXGI_FORMATS[i].layout;
            return true;
        }
    }
    return sp_fail("unsupported DDS format: DXGI_FORMAT %u", (unsigned)dxgi_format);
}

uint32_t sp_dds_dxgi_format(sp_format format)
{
    for (size_t i = 0; i < SP_COUNT_OF(DXGI_FORMATS); i++) {
        if (DXGI_FORMATS[i].layout.format == format) {
            return DXGI_FORMATS[i].number;
        }
    }
    return 0;
}

static bool find_fourcc_layout(uint32_t fourcc, sp_dds_layout *layout)
{
    for (size_t i = 0; i < SP_COUNT_OF(FOURCCS); i++) {
        if (FOURCCS[i].fourcc == fourcc) {
            sp_dds_find_dxgi_layout(FOURCCS[i].dxgi_format, layout);
            layout->premultiplied = FOURCCS[i].premultiplied;
            return true;
        }
    }
    char letters[5] = {0};
    for (int i = 0; i < 4; i++) {
        unsigned letter = fourcc >> 8 * i & 255;
        letters[i] = (char)(letter >= ' ' && letter <= '~' ? letter : '?');
    }
    return sp_fail("unsupported DDS format: FourCC \"%s\" (%u)", letters, (unsigned)fourcc);
}

// The largest value under a mask; 0 if the mask is empty.
static uint64_t mask_range(uint64_t mask)
{
    return mask ? mask / (mask & -mask) : 0;
}

// The smallest format that keeps every value distinct.
static sp_format choose_format(const sp_dds_layout *layout)
{
    static const sp_format FLOATS[2][3] = {
        {SP_FORMAT_R16F, SP_FORMAT_RG16F, SP_FORMAT_RGBA16F},
        {SP_FORMAT_R32F, SP_FORMAT_RG32F, SP_FORMAT_RGBA32F},
    };
    const uint64_t *masks = layout->masks;
    uint64_t range = 0;
    for (int i = 0; i < 4; i++) {
        range |= mask_range(masks[i]);
    }
    if (range <= 0xff && layout->packing != SP_DDS_SNORM) {
        return SP_FORMAT_RGBA8;
    }
    return FLOATS[range > 0x3ff][masks[2] || masks[3] ? 2 : masks[1] ? 1 : 0];
}

// The formats of more than 8 bits that a Direct3D 9 header names by their masks.
static void keep_if_native(sp_dds_layout *layout)
{
    static const sp_dds_layout NATIVE[] = {
        {SP_FORMAT_R16, SP_DDS_NATIVE, 2, {WORD(0)}},
        {SP_FORMAT_RG16, SP_DDS_NATIVE, 4, {WORD(0), WORD(1)}},
        {SP_FORMAT_R32F, SP_DDS_NATIVE, 4, {0xffffffff}},
        {SP_FORMAT_RGB10A2, SP_DDS_NATIVE, 4, {0x3ff, 0xffc00, 0x3ff00000, 0xc0000000}},
    };
    for (size_t i = 0; layout->packing != SP_DDS_SNORM && i < SP_COUNT_OF(NATIVE); i++) {
        if (layout->texel_bytes == NATIVE[i].texel_bytes &&
            memcmp(layout->masks, NATIVE[i].masks, sizeof layout->masks) == 0) {
            *layout = NATIVE[i];
        }
    }
}

bool sp_dds_are_masks_sound(const sp_dds_layout *layout)
{
    uint64_t all = 0;
    for (int i = 0; i < 4; i++) {
        uint64_t range = mask_range(layout->masks[i]);
        if (range & (range + 1) || (range == 1 && layout->packing == SP_DDS_SNORM)) {
            return false;
        }
        all |= layout->masks[i];
    }
    return all && all >> 8 * layout->texel_bytes == 0;
}

// Writers leave rubbish in the masks that their flags do not call for.
static void take_masks(const sp_dds_pixel_format *pixel_format, sp_dds_layout *layout)
{
    uint32_t flags = pixel_format->flags;
    uint64_t *masks = layout->masks;
    if (flags & (SP_DDPF_ALPHAPIXELS | SP_DDPF_ALPHA | SP_DDPF_BUMPDUDV)) {
        masks[3] = pixel_format->masks[3];
    }
    if (flags & SP_DDPF_LUMINANCE) {
        uint64_t rest = ((UINT64_C(1) << pixel_format->bit_count) - 1) & ~masks[3];
        layout->packing = SP_DDS_LUMINANCE;
        masks[0] = pixel_format->masks[0] & rest ? pixel_format->masks[0] & rest : rest;
    } else if (flags & (SP_DDPF_RGB | SP_DDPF_BUMPDUDV)) {
        layout->packing = flags & SP_DDPF_BUMPDUDV ? SP_DDS_SNORM : SP_DDS_UNORM;
        for (int i = 0; i < 3; i++) {
            masks[i] = pixel_format->masks[i];
        }
    }
}

// Headers that do not mean what they say, read as Microsoft's DirectXTex reads them.
static sp_dds_pixel_format correct_quirks(sp_dds_pixel_format format)
{
    uint32_t *masks = format.masks;
    // D3DX exchanged the masks of red and blue in 10:10:10:2, and other writers followed it.
    if (format.bit_count == 32 && masks[1] == 0xffc00 && (masks[0] | masks[2]) == 0x3ff003ff) {
        uint32_t red = masks[2];
        masks[2] = masks[0];
        masks[0] = red;
    }
    // NVIDIA's first texture tools flagged luminance as RGB.
    bool is_only_red = masks[0] == 0xff && !masks[1] && !masks[2];
    bool has_alpha_byte = format.flags & SP_DDPF_ALPHAPIXELS && masks[3] == 0xff00;
    if (format.flags & SP_DDPF_RGB && is_only_red &&
        format.bit_count == (has_alpha_byte ? 16 : 8)) {
        format.flags |= SP_DDPF_LUMINANCE;
    }
    // Some writers leave the alpha of A8L8 out of its count of bits.
    if (format.flags & SP_DDPF_LUMINANCE && has_alpha_byte && format.bit_count == 8) {
        format.bit_count = 16;
    }
    return format;
}

bool sp_dds_find_legacy_layout(const sp_dds_pixel_format *pixel_format, sp_dds_layout *layout)
{
    if (pixel_format->flags & SP_DDPF_FOURCC) {
        return find_fourcc_layout(pixel_format->fourcc, layout);
    }
    sp_dds_pixel_format meant = correct_quirks(*pixel_format);
    uint32_t bits = meant.bit_count;
    *layout = (sp_dds_layout){.packing = SP_DDS_UNORM};
    if (bits % 8 == 0 && bits <= 32) {
        layout->texel_bytes = (int)bits / 8;
        take_masks(&meant, layout);
    }
    if (!sp_dds_are_masks_sound(layout)) {
        const uint32_t *masks = pixel_format->masks;
        return sp_fail("unsupported DDS format: flags %#x, %u bits, masks %#x %#x %#x %#x",
                       (unsigned)pixel_format->flags, (unsigned)bits, (unsigned)masks[0],
                       (unsigned)masks[1], (unsigned)masks[2], (unsigned)masks[3]);
    }
    layout->format = choose_format(layout);
    keep_if_native(layout);
    return true;
}
