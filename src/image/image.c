// The shape of an image, and its memory.
#include "image/image.h"

#include "base/error.h"
#include "base/memory.h"

#include <stdlib.h>
#include <string.h>

enum {
    // The texels follow the struct in one allocation, as well aligned as it is.
    DATA_OFFSET = 64
};
_Static_assert(sizeof(sp_image) <= DATA_OFFSET, "the texels would overlap the struct");

int sp_full_mip_count(int width, int height)
{
    int count = 1;
    for (int size = width > height ? width : height; size > 1; size /= 2) {
        count++;
    }
    return count;
}

static uint64_t slice_size(const sp_image *image, int mip)
{
    const sp_format_info *info = sp_format_describe(image->format);
    uint64_t across = (sp_mip_size(image->width, mip) + info->block_size - 1) / info->block_size;
    uint64_t down = (sp_mip_size(image->height, mip) + info->block_size - 1) / info->block_size;
    return across * down * info->block_bytes;
}

// Where a mip starts within its layer.
static uint64_t mip_offset(const sp_image *image, int mip)
{
    uint64_t offset = 0;
    for (int i = 0; i < mip; i++) {
        offset += slice_size(image, i) * sp_mip_size(image->depth, i);
    }
    return offset;
}

static bool check_volume(const sp_image *image)
{
    if (image->depth < 0 || image->depth > SP_MAX_VOLUME_SIZE ||
        image->width > SP_MAX_VOLUME_SIZE || image->height > SP_MAX_VOLUME_SIZE) {
        return sp_fail("the size is %dx%dx%d, but each side of a volume must be from 1 to %d",
                       image->width, image->height, image->depth, SP_MAX_VOLUME_SIZE);
    }
    return (image->layers == 1 && !image->cube) ||
           sp_fail("a volume has one layer, and is no cube");
}

bool sp_image_check_shape(const sp_image *image, sp_image *checked)
{
    if (!image) {
        return sp_fail("the image is NULL");
    }
    *checked = *image;
    checked->mips = image->mips ? image->mips : 1;
    checked->layers = image->layers ? image->layers : image->cube ? 6 : 1;
    int width = image->width;
    int height = image->height;
    if (!sp_format_describe(image->format)) {
        return sp_fail("format %d does not exist", (int)image->format);
    }
    if (width < 1 || height < 1 || width > SP_MAX_TEXTURE_SIZE || height > SP_MAX_TEXTURE_SIZE) {
        return sp_fail("the size is %dx%d, but each side must be from 1 to %d", width, height,
                       SP_MAX_TEXTURE_SIZE);
    }
    if (image->depth && !check_volume(checked)) {
        return false;
    }
    int most_mips = sp_full_mip_count(width, height > image->depth ? height : image->depth);
    if (checked->mips < 1 || checked->mips > most_mips) {
        return sp_fail("there are %d mips, but a %dx%d %s has from 1 to %d", checked->mips, width,
                       height, image->depth ? "volume of that depth" : "image", most_mips);
    }
    if (checked->layers < 1 || checked->layers > SP_MAX_TEXTURE_LAYERS) {
        return sp_fail("there are %d layers, but an image has from 1 to %d", checked->layers,
                       SP_MAX_TEXTURE_LAYERS);
    }
    if (image->cube && (checked->layers % 6 || width != height)) {
        return sp_fail("a cube has 6 square layers, not %d of %dx%d", checked->layers, width,
                       height);
    }
    return mip_offset(checked, checked->mips) * checked->layers <= PTRDIFF_MAX ||
           sp_fail("the image is too large for this machine's address space");
}

bool sp_image_check_colors(const sp_image *image, sp_image *checked)
{
    if (!sp_image_check_shape(image, checked)) {
        return false;
    }
    const sp_format_info *info = sp_format_describe(image->format);
    if (info->depth) {
        return sp_fail("%s is a depth format, not a colour format", info->name);
    }
    return image->data || sp_fail("the image's data is NULL");
}

size_t sp_image_size(const sp_image *image)
{
    sp_image shape;
    if (!sp_image_check_shape(image, &shape)) {
        return 0;
    }
    return (size_t)mip_offset(&shape, shape.mips) * shape.layers;
}

sp_image *sp_image_create(const sp_image *shape)
{
    sp_image checked;
    if (!sp_image_check_shape(shape, &checked)) {
        return NULL;
    }
    sp_image *image = sp_alloc(DATA_OFFSET + sp_image_size(&checked), 1);
    if (image) {
        sp_prefer_huge_pages(image, sp_image_size(&checked));
        *image = checked;
        image->data = (char *)image + DATA_OFFSET;
    }
    return image;
}

void sp_image_destroy(sp_image *image)
{
    free(image);
}

sp_image sp_image_level(const sp_image *image, int mip, int layer)
{
    sp_image whole;
    if (!sp_image_check_shape(image, &whole)) {
        return (sp_image){0};
    }
    if (!whole.data) {
        sp_fail("the image's data is NULL");
        return (sp_image){0};
    }
    bool has_mip = mip >= 0 && mip < whole.mips;
    int layers = sp_image_layers_at(&whole, has_mip ? mip : 0);
    if (!has_mip || layer < 0 || layer >= layers) {
        sp_fail("there is no mip %d of layer %d: the last are mip %d and layer %d", mip, layer,
                whole.mips - 1, layers - 1);
        return (sp_image){0};
    }
    uint64_t stride = whole.depth ? slice_size(&whole, mip) : mip_offset(&whole, whole.mips);
    uint64_t offset = stride * layer + mip_offset(&whole, mip);
    return (sp_image){
        .format = whole.format,
        .width = sp_mip_size(whole.width, mip),
        .height = sp_mip_size(whole.height, mip),
        .mips = 1,
        .layers = 1,
        .data = (char *)whole.data + offset,
    };
}

sp_image *sp_image_volume_as_array(const sp_image *volume)
{
    sp_image shape;
    if (!sp_image_check_colors(volume, &shape)) {
        return NULL;
    }
    // A deep volume goes on halving after its slices have reached 1x1.
    int most_mips = sp_full_mip_count(shape.width, shape.height);
    sp_image *array = sp_image_create(&(sp_image){shape.format, shape.width, shape.height,
                                                  shape.mips < most_mips ? shape.mips : most_mips,
                                                  sp_image_layers_at(&shape, 0)});
    for (int mip = 0; array && mip < array->mips; mip++) {
        for (int layer = 0; layer < array->layers; layer++) {
            int slice = layer * sp_image_layers_at(&shape, mip) / array->layers;
            sp_image level = sp_image_level(array, mip, layer);
            memcpy(level.data, sp_image_level(&shape, mip, slice).data, sp_image_size(&level));
        }
    }
    return array;
}
