// Reading DDS files. Nothing is allocated until the file is known to hold all that it claims.
#include "base/error.h"
#include "image/dds.h"
#include "image/image.h"

#include <string.h>

typedef struct contents {
    sp_dds_layout layout;
    sp_image shape;
    size_t header_size;
} contents;

// What a header says, before any of it is trusted to fit an int.
typedef struct claims {
    uint64_t layers;
    uint32_t depth; // 0 unless it is a volume.
    bool cube;
    bool one_row;
} claims;

static bool cut_short(uint64_t needed, size_t size)
{
    return sp_fail("the file is cut short: it has %zu bytes, but needs %llu", size,
                   (unsigned long long)needed);
}

static bool read_legacy_header(const sp_dds_header *header, sp_dds_layout *layout, claims *claimed)
{
    claimed->cube = header->caps2 & SP_DDSCAPS2_CUBEMAP;
    bool volume = !claimed->cube && header->caps2 & SP_DDSCAPS2_VOLUME && header->depth > 1;
    claimed->depth = volume ? header->depth : 0;
    claimed->layers = claimed->cube ? 6 : 1;
    if (claimed->cube && (header->caps2 & SP_DDSCAPS2_ALL_FACES) != SP_DDSCAPS2_ALL_FACES) {
        return sp_fail("the cube lacks some of its 6 faces");
    }
    return sp_dds_find_legacy_layout(&header->pixel_format, layout);
}

static bool read_extension(const sp_dds_header *header, const uint8_t *bytes, sp_dds_layout *layout,
                           claims *claimed)
{
    sp_dds_extension extension;
    memcpy(&extension, bytes, sizeof extension);
    bool volume = extension.dimension == SP_DDS_DIMENSION_3D;
    claimed->depth = volume ? header->depth : 0;
    claimed->one_row = extension.dimension == SP_DDS_DIMENSION_1D;
    claimed->cube = !volume && extension.misc_flags & SP_DDS_MISC_CUBE;
    claimed->layers = volume ? 1 : (uint64_t)extension.array_size * (claimed->cube ? 6 : 1);
    if (!sp_dds_find_dxgi_layout(extension.dxgi_format, layout)) {
        return false;
    }
    const sp_format_info *info = sp_format_describe(layout->format);
    layout->premultiplied =
        (extension.misc_flags2 & SP_DDS_ALPHA_MODE_MASK) == SP_DDS_ALPHA_MODE_PREMULTIPLIED &&
        info->channels == 4 && !info->integer;
    return true;
}

static bool check_claim(const char *what, uint64_t value, int limit)
{
    return value <= (uint64_t)limit || sp_fail("the %s is %llu, beyond the limit of %d", what,
                                               (unsigned long long)value, limit);
}

// The header's flags say which fields are valid, but too many writers get them wrong to heed them.
static bool take_shape(const sp_dds_header *header, const claims *claimed, contents *found)
{
    if (!check_claim("width", header->width, SP_MAX_TEXTURE_SIZE) ||
        !check_claim("height", header->height, SP_MAX_TEXTURE_SIZE) ||
        !check_claim("depth", claimed->depth, SP_MAX_VOLUME_SIZE) ||
        !check_claim("mip count", header->mips, SP_MAX_MIPS) ||
        !check_claim("layer count", claimed->layers, SP_MAX_TEXTURE_LAYERS)) {
        return false;
    }
    sp_image shape = {
        .format = found->layout.format,
        .width = (int)header->width,
        .height = claimed->one_row && !header->height ? 1 : (int)header->height,
        .mips = (int)header->mips,
        .layers = (int)claimed->layers,
        .cube = claimed->cube,
        .depth = (int)claimed->depth,
    };
    return sp_image_check_shape(&shape, &found->shape);
}

static bool read_headers(const uint8_t *file, size_t size, contents *found)
{
    sp_dds_header header;
    if (size < sizeof header) {
        return cut_short(sizeof header, size);
    }
    memcpy(&header, file, sizeof header);
    if (header.size != sizeof header - sizeof header.magic) {
        return sp_fail("the DDS header is damaged: it gives its size as %u", (unsigned)header.size);
    }
    bool extended =
        header.pixel_format.flags & SP_DDPF_FOURCC && header.pixel_format.fourcc == SP_DDS_DX10;
    found->header_size = sizeof header + (extended ? sizeof(sp_dds_extension) : 0);
    if (size < found->header_size) {
        return cut_short(found->header_size, size);
    }
    claims claimed = {0};
    bool known = extended ? read_extension(&header, file + sizeof header, &found->layout, &claimed)
                          : read_legacy_header(&header, &found->layout, &claimed);
    return known && take_shape(&header, &claimed, found);
}

static uint64_t level_size(const contents *found, int mip)
{
    return sp_dds_level_size(&found->layout, sp_mip_size(found->shape.width, mip),
                             sp_mip_size(found->shape.height, mip));
}

static uint64_t texels_size(const contents *found)
{
    uint64_t size = 0;
    for (int mip = 0; mip < found->shape.mips; mip++) {
        size += level_size(found, mip) * sp_image_layers_at(&found->shape, mip);
    }
    return size;
}

static void unpack_levels(const contents *found, const uint8_t *texels, const sp_image *image)
{
    for (int layer = 0; layer < image->layers; layer++) {
        for (int mip = 0; mip < image->mips; mip++) {
            for (int slice = 0; slice < sp_mip_size(image->depth, mip); slice++) {
                sp_image level = sp_image_level(image, mip, image->depth ? slice : layer);
                sp_dds_unpack(&found->layout, texels, &level);
                texels += level_size(found, mip);
            }
        }
    }
}

static sp_color divide_by_alpha(sp_color color)
{
    return color.a > 0 ? sp_rgba(color.r / color.a, color.g / color.a, color.b / color.a, color.a)
                       : color;
}

// Frees `image`.
static sp_image *with_straight_alpha(sp_image *image)
{
    sp_image *straight = sp_image_convert(image, sp_format_decoded(image->format));
    sp_image_destroy(image);
    if (straight) {
        sp_image_change(straight, divide_by_alpha);
    }
    return straight;
}

sp_image *sp_dds_decode(const uint8_t *file, size_t size)
{
    contents found = {0};
    if (!read_headers(file, size, &found)) {
        return NULL;
    }
    uint64_t needed = found.header_size + texels_size(&found);
    if (size < needed) {
        cut_short(needed, size);
        return NULL;
    }
    sp_image *image = sp_image_create(&found.shape);
    if (!image) {
        return NULL;
    }
    unpack_levels(&found, file + found.header_size, image);
    return found.layout.premultiplied ? with_straight_alpha(image) : image;
}
