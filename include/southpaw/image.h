// Pixels in memory: formats, files, conversion and mips.
#ifndef SOUTHPAW_IMAGE_H
#define SOUTHPAW_IMAGE_H

#include <southpaw/math.h>

#ifdef __cplusplus
extern "C" {
#endif

#define SP_MAX_TEXTURE_SIZE 16384
#define SP_MAX_TEXTURE_LAYERS 2048
#define SP_MAX_VOLUME_SIZE 2048
#define SP_MAX_MIPS 15
#define SP_MAX_IMAGE_FILE_SIZE (1536u << 20)

// How texels are stored, named as in DXGI. Formats without a suffix are UNORM; F is float.
typedef enum sp_format {
    SP_FORMAT_RGBA8,
    SP_FORMAT_RGBA8_SRGB,
    SP_FORMAT_R8,
    SP_FORMAT_RG8,
    SP_FORMAT_R16F,
    SP_FORMAT_RG16F,
    SP_FORMAT_RGBA16F,
    SP_FORMAT_R32F,
    SP_FORMAT_RG32F,
    SP_FORMAT_RGBA32F,
    SP_FORMAT_BC1,
    SP_FORMAT_BC1_SRGB,
    SP_FORMAT_BC2,
    SP_FORMAT_BC2_SRGB,
    SP_FORMAT_BC3,
    SP_FORMAT_BC3_SRGB,
    SP_FORMAT_BC4,
    SP_FORMAT_BC4_SNORM,
    SP_FORMAT_BC5,
    SP_FORMAT_BC5_SNORM,
    SP_FORMAT_BC6H_UF16,
    SP_FORMAT_BC6H_SF16,
    SP_FORMAT_BC7,
    SP_FORMAT_BC7_SRGB,
    SP_FORMAT_D16,
    SP_FORMAT_D24S8,
    SP_FORMAT_D32F,
    SP_FORMAT_R16,
    SP_FORMAT_RG16,
    SP_FORMAT_RGBA16,
    SP_FORMAT_RGB10A2,
    SP_FORMAT_RG11B10F,
    SP_FORMAT_R8_UINT,
    SP_FORMAT_RG8_UINT,
    SP_FORMAT_RGBA8_UINT,
    SP_FORMAT_R16_UINT,
    SP_FORMAT_RG16_UINT,
    SP_FORMAT_RGBA16_UINT,
    SP_FORMAT_R32_UINT,
    SP_FORMAT_RG32_UINT,
    SP_FORMAT_RGBA32_UINT,
    SP_FORMAT_R8_INT,
    SP_FORMAT_RG8_INT,
    SP_FORMAT_RGBA8_INT,
    SP_FORMAT_R16_INT,
    SP_FORMAT_RG16_INT,
    SP_FORMAT_RGBA16_INT,
    SP_FORMAT_R32_INT,
    SP_FORMAT_RG32_INT,
    SP_FORMAT_RGBA32_INT,
} sp_format;

// What a format holds.
typedef struct sp_format_info {
    const char *name; // "RGBA8", "BC1_SRGB"
    int block_size;   // Texels along a block's side: 4 if compressed, else 1.
    int block_bytes;
    int channels;
    bool srgb;
    bool depth;
    bool stencil;
    bool integer;        // Shaders read and write it as uint, or as int. It is never filtered.
    bool signed_integer; // As int.
} sp_format_info;

// Describes a format, or returns NULL if there is no such format.
SP_API const sp_format_info *sp_format_describe(sp_format format);

// Texels in DDS order: each layer's mips in turn, rows from the top, with no padding.
// An image that Southpaw returns is freed with sp_image_destroy(). You may also fill one in
// yourself, over your own memory, to pass to any call that takes a const image.
typedef struct sp_image {
    sp_format format;
    int width;
    int height;
    int mips;   // 0 means 1.
    int layers; // 0 means 1, or 6 for a cube, whose faces are +X, -X, +Y, -Y, +Z and -Z.
    bool cube;
    void *data;
    // Not 0 for a volume, which has one layer. Each mip holds its slices in turn, and has half as
    // many as the one before. Where a call takes a layer, a volume takes a slice.
    int depth;
} sp_image;

// Allocates a zeroed image of the same format and size as `shape`, whose data is ignored.
SP_API sp_image *sp_image_create(const sp_image *shape);

// Frees an image that Southpaw returned.
SP_API void sp_image_destroy(sp_image *image);

// Reads a DDS, PNG, JPEG, TGA, BMP, WebP or Radiance (.hdr) file, recognised by its content. A DDS
// file keeps its mips and layers, and its format if there is an sp_format for it. Radiance gives
// one level of RGBA32F, and the others one of RGBA8. A file that is damaged or cut short is
// refused. PNG, JPEG and WebP each need a build that has their library.
SP_API sp_image *sp_image_load(const char *path);

// sp_image_load() for the bytes of a file.
SP_API sp_image *sp_image_load_memory(const void *data, size_t size);

// As sp_image_load(), but a PNG file of 16 bits a channel keeps them all: as R16 if it is grey and
// has no alpha, and otherwise as RGBA16.
SP_API sp_image *sp_image_load_precise(const char *path);

// Writes a file whose kind is the path's extension: ".dds" holds the whole image as it is, and
// ".png" holds sp_image_preview() of its first level. A failure leaves an existing file as it was.
SP_API bool sp_image_save(const sp_image *image, const char *path);

// As sp_image_save(), but a format of more than 8 bits a channel makes a PNG of 16: grey for one
// channel, and otherwise RGBA. Floats are clamped to 0..1, and integers to 0..65535.
SP_API bool sp_image_save_precise(const sp_image *image, const char *path);

// The bytes of all the image's mips and layers, or 0 if its description is invalid.
SP_API size_t sp_image_size(const sp_image *image);

// One mip of one layer, as an image that points into the same memory. Its data is NULL if there
// is no such level.
SP_API sp_image sp_image_level(const sp_image *image, int mip, int layer);

// A copy in an uncompressed colour format. Values carry over as they are stored, with no sRGB
// conversion; missing channels become 0, and missing alpha 1, as a shader would see them. Integers
// carry over as numbers, rounded toward zero and saturated.
SP_API sp_image *sp_image_convert(const sp_image *image, sp_format format);

// A copy for looking at, in RGBA8 (RGBA8_SRGB if the image is sRGB). A single channel becomes grey,
// floats are clamped, integers are clamped to 0..255, and the -1..1 of SNORM formats becomes
// 0..255.
SP_API sp_image *sp_image_preview(const sp_image *image);

// A copy with a full chain of mips, each channel box-filtered on its own (in linear light for
// sRGB). A compressed image comes back uncompressed, and RGB10A2 and RG11B10F as RGBA16F. Integers
// are not filtered: each texel is the first of those that it covers.
SP_API sp_image *sp_image_generate_mips(const sp_image *image);

// A copy whose colours are multiplied by their alpha (in linear light for sRGB). A compressed image
// comes back uncompressed. To keep the colour of invisible texels out of mips, do this first.
// Integer formats are refused.
SP_API sp_image *sp_image_premultiply(const sp_image *image);

#ifdef __cplusplus
}
#endif

#endif
