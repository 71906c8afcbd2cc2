// DDS files, after Microsoft's "Programming Guide for DDS".
#ifndef SP_IMAGE_DDS_H
#define SP_IMAGE_DDS_H

#include <southpaw/image.h>

#define SP_FOURCC(a, b, c, d) ((uint32_t)(a) | (b) << 8 | (c) << 16 | (uint32_t)(d) << 24)
#define SP_DDS_MAGIC SP_FOURCC('D', 'D', 'S', ' ')
#define SP_DDS_DX10 SP_FOURCC('D', 'X', '1', '0')

// sp_dds_pixel_format.flags
enum {
    SP_DDPF_ALPHAPIXELS = 0x1,
    SP_DDPF_ALPHA = 0x2,
    SP_DDPF_FOURCC = 0x4,
    SP_DDPF_RGB = 0x40,
    SP_DDPF_LUMINANCE = 0x20000,
    SP_DDPF_BUMPDUDV = 0x80000,
};

// sp_dds_header.caps2
enum {
    SP_DDSCAPS2_CUBEMAP = 0x200,
    SP_DDSCAPS2_ALL_FACES = 0xfc00,
    SP_DDSCAPS2_VOLUME = 0x200000,
};

// Values in sp_dds_extension.
enum {
    SP_DDS_DIMENSION_1D = 2,
    SP_DDS_DIMENSION_2D = 3,
    SP_DDS_DIMENSION_3D = 4,
    SP_DDS_MISC_CUBE = 0x4,
    SP_DDS_ALPHA_MODE_MASK = 0x7,
    SP_DDS_ALPHA_MODE_PREMULTIPLIED = 2,
};

typedef struct sp_dds_pixel_format {
    uint32_t size;
    uint32_t flags;
    uint32_t fourcc;
    uint32_t bit_count;
    uint32_t masks[4];
} sp_dds_pixel_format;

typedef struct sp_dds_header {
    uint32_t magic;
    uint32_t size;
    uint32_t flags;
    uint32_t height;
    uint32_t width;
    uint32_t pitch_or_size;
    uint32_t depth;
    uint32_t mips;
    uint32_t reserved[11];
    sp_dds_pixel_format pixel_format;
    uint32_t caps;
    uint32_t caps2;
    uint32_t unused[3];
} sp_dds_header;
_Static_assert(sizeof(sp_dds_header) == 128, "the struct must match the file");

// Follows the header if its FourCC is DX10.
typedef struct sp_dds_extension {
    uint32_t dxgi_format;
    uint32_t dimension;
    uint32_t misc_flags;
    uint32_t array_size;
    uint32_t misc_flags2;
} sp_dds_extension;

// How a file's texels relate to the format that they are loaded as.
typedef enum sp_dds_packing {
    SP_DDS_NATIVE,
    SP_DDS_UNORM,     // Channels under masks.
    SP_DDS_SNORM,     // Channels under masks, in two's complement.
    SP_DDS_LUMINANCE, // Grey under the first mask, and alpha under the last.
    SP_DDS_RGB9E5,
    SP_DDS_RGB32F,
} sp_dds_packing;

typedef struct sp_dds_layout {
    sp_format format;
    sp_dds_packing packing;
    int texel_bytes; // In the file, unless the packing is native.
    uint64_t masks[4];
    bool premultiplied;
} sp_dds_layout;

// Works out a file's layout, or fails by naming its format.
bool sp_dds_find_legacy_layout(const sp_dds_pixel_format *pixel_format, sp_dds_layout *layout);
bool sp_dds_find_dxgi_layout(uint32_t dxgi_format, sp_dds_layout *layout);

// Whether there are masks, each a run of bits within the texel.
bool sp_dds_are_masks_sound(const sp_dds_layout *layout);

// The DXGI_FORMAT of a colour format.
uint32_t sp_dds_dxgi_format(sp_format format);

// The bytes that one level takes in a file.
uint64_t sp_dds_level_size(const sp_dds_layout *layout, int width, int height);

// Fills one level, of the layout's format, from a file's texels. BMP and TGA files use it too.
void sp_dds_unpack(const sp_dds_layout *layout, const uint8_t *texels, const sp_image *level);

// Reads a file that starts with SP_DDS_MAGIC.
sp_image *sp_dds_decode(const uint8_t *file, size_t size);

// The bytes of a file for an image that sp_image_check_colors() gave. Released with free().
void *sp_dds_encode(const sp_image *image, size_t *size);

#endif
