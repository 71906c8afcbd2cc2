// Writing DDS files, with the Direct3D 9 header that every reader knows wherever that can describe
// the image.
#include "base/memory.h"
#include "image/dds.h"

#include <string.h>

enum {
    DDSD_REQUIRED = 0x1007,
    DDSD_PITCH = 0x8,
    DDSD_MIPMAPCOUNT = 0x20000,
    DDSD_LINEARSIZE = 0x80000,
    DDSD_DEPTH = 0x800000,
    DDSCAPS_COMPLEX = 0x8,
    DDSCAPS_TEXTURE = 0x1000,
    DDSCAPS_MIPMAP = 0x400000,
};

static sp_dds_pixel_format by_fourcc(uint32_t fourcc)
{
    return (sp_dds_pixel_format){sizeof(sp_dds_pixel_format), SP_DDPF_FOURCC, fourcc};
}

static sp_dds_pixel_format describe_format(const sp_image *image)
{
    if (image->layers > (image->cube ? 6 : 1) || image->depth) {
        return by_fourcc(SP_DDS_DX10);
    }
    switch (image->format) {
    case SP_FORMAT_BC1:
        return by_fourcc(SP_FOURCC('D', 'X', 'T', '1'));
    case SP_FORMAT_BC2:
        return by_fourcc(SP_FOURCC('D', 'X', 'T', '3'));
    case SP_FORMAT_BC3:
        return by_fourcc(SP_FOURCC('D', 'X', 'T', '5'));
    case SP_FORMAT_RGBA8:
        // Blue comes first, because some readers ignore the masks and assume so.
        return (sp_dds_pixel_format){
            .size = sizeof(sp_dds_pixel_format),
            .flags = SP_DDPF_RGB | SP_DDPF_ALPHAPIXELS,
            .bit_count = 32,
            .masks = {0xff0000, 0xff00, 0xff, 0xff000000},
        };
    default:
        return by_fourcc(SP_DDS_DX10);
    }
}

static sp_dds_header make_header(const sp_image *image)
{
    const sp_format_info *info = sp_format_describe(image->format);
    bool compressed = info->block_size > 1;
    bool has_mips = image->mips > 1;
    sp_image top_or_row = {image->format, image->width, compressed ? image->height : 1};
    return (sp_dds_header){
        .magic = SP_DDS_MAGIC,
        .size = sizeof(sp_dds_header) - sizeof(uint32_t),
        .flags = DDSD_REQUIRED | DDSD_MIPMAPCOUNT | (compressed ? DDSD_LINEARSIZE : DDSD_PITCH) |
                 (image->depth ? DDSD_DEPTH : 0),
        .height = image->height,
        .width = image->width,
        .pitch_or_size = (uint32_t)sp_image_size(&top_or_row),
        .depth = image->depth,
        .mips = image->mips,
        .pixel_format = describe_format(image),
        .caps = DDSCAPS_TEXTURE | (has_mips ? DDSCAPS_MIPMAP : 0) |
                (has_mips || image->cube || image->depth ? DDSCAPS_COMPLEX : 0),
        .caps2 = image->cube    ? SP_DDSCAPS2_CUBEMAP | SP_DDSCAPS2_ALL_FACES
                 : image->depth ? SP_DDSCAPS2_VOLUME
                                : 0,
    };
}

static void swap_red_and_blue(uint8_t *texels, size_t size)
{
    for (size_t i = 0; i < size; i += 4) {
        uint8_t red = texels[i];
        texels[i] = texels[i + 2];
        texels[i + 2] = red;
    }
}

void *sp_dds_encode(const sp_image *image, size_t *size)
{
    sp_dds_header header = make_header(image);
    sp_dds_extension extension = {
        .dxgi_format = sp_dds_dxgi_format(image->format),
        .dimension = image->depth ? SP_DDS_DIMENSION_3D : SP_DDS_DIMENSION_2D,
        .misc_flags = image->cube ? SP_DDS_MISC_CUBE : 0,
        .array_size = image->layers / (image->cube ? 6 : 1),
    };
    size_t extension_size = header.pixel_format.fourcc == SP_DDS_DX10 ? sizeof extension : 0;
    size_t texels_size = sp_image_size(image);
    *size = sizeof header + extension_size + texels_size;
    uint8_t *file = sp_alloc(*size, 1);
    if (!file) {
        return NULL;
    }
    uint8_t *texels = file + sizeof header + extension_size;
    memcpy(file, &header, sizeof header);
    memcpy(file + sizeof header, &extension, extension_size);
    memcpy(texels, image->data, texels_size);
    if (header.pixel_format.flags & SP_DDPF_RGB) {
        swap_red_and_blue(texels, texels_size);
    }
    return file;
}
