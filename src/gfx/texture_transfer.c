// Copying texels to and from textures.
#include "gfx/device.h"

bool sp_check_level(const sp_texture_info *info, int mip, int layer)
{
    return sp_check_range("mip", mip, 0, info->mips - 1) &&
           sp_check_range("layer", layer, 0, info->layers - 1);
}

static bool covers_whole_blocks(int start, int length, int level_size, int block)
{
    return start % block == 0 && (length % block == 0 || start + length == level_size);
}

static bool check_update(const sp_texture_record *record, const sp_image *image,
                         const sp_texture_origin *origin)
{
    const sp_format_info *format = sp_format_describe(record->info.format);
    if (format->depth || record->info.samples > 1) {
        return sp_fail("depth and multisampled textures cannot be updated");
    }
    if (record->in_pass) {
        return sp_fail("it is a target of the open pass");
    }
    if (!image || !image->data || !sp_image_size(image)) {
        return sp_fail("the image is missing or invalid");
    }
    if (sp_format_without_srgb(image->format) != sp_format_without_srgb(record->info.format)) {
        return sp_fail("its format is %s, but the image's is %s", format->name,
                       sp_format_describe(image->format)->name);
    }
    if (!sp_check_level(&record->info, origin->mip, origin->layer)) {
        return false;
    }
    int width = sp_mip_size(record->info.width, origin->mip);
    int height = sp_mip_size(record->info.height, origin->mip);
    if (origin->x < 0 || origin->x > width - image->width || origin->y < 0 ||
        origin->y > height - image->height) {
        return sp_fail("a %dx%d image at (%d, %d) reaches outside the %dx%d level", image->width,
                       image->height, origin->x, origin->y, width, height);
    }
    return (covers_whole_blocks(origin->x, image->width, width, format->block_size) &&
            covers_whole_blocks(origin->y, image->height, height, format->block_size)) ||
           sp_fail("an update of a compressed texture must cover whole 4x4 blocks");
}

static bool update(sp_device *device, const sp_texture_record *record, const sp_image *image,
                   const sp_texture_origin *origin)
{
    if (!check_update(record, image, origin)) {
        return false;
    }
    sp_image level = sp_image_level(image, 0, 0);
    level.format = record->info.format;
    sp_image *decoded = NULL;
    if (level.format != record->stored_format) {
        decoded = sp_image_convert(&level, record->stored_format);
        if (!decoded) {
            return false;
        }
        level = *decoded;
    }
    device->stats.bytes_uploaded += sp_image_size(&level);
    bool updated = device->table->update_texture(device->native, record->native, &level, origin);
    sp_image_destroy(decoded);
    return updated;
}

bool sp_texture_update(sp_device *device, sp_texture texture, const sp_image *image,
                       const sp_texture_origin *origin)
{
    const sp_texture_record *record =
        sp_device_usable(device) ? sp_texture_find(device, texture) : NULL;
    sp_texture_origin start = origin ? *origin : (sp_texture_origin){0};
    if (!record ||
        !(update(device, record, image, &start) || sp_fail_in("texture", record->name))) {
        return sp_device_refuse(device, __func__);
    }
    sp_twin_update(device, texture, image, &start);
    return true;
}

static bool check_read(const sp_texture_record *record, int mip, int layer)
{
    const sp_texture_info *info = &record->info;
    if (record->in_pass) {
        return sp_fail("it is a target of the open pass");
    }
    if (info->samples > 1 || sp_format_describe(info->format)->block_size > 1) {
        return sp_fail("compressed and multisampled textures cannot be read");
    }
    return sp_check_level(info, mip, layer);
}

sp_image *sp_texture_read(sp_device *device, sp_texture texture, int mip, int layer)
{
    const sp_texture_record *record =
        sp_device_usable(device) ? sp_texture_find(device, texture) : NULL;
    if (!record) {
        return NULL;
    }
    const sp_texture_info *info = &record->info;
    if (check_read(record, mip, layer)) {
        sp_image *image = sp_image_create(&(sp_image){
            .format = sp_format_describe(info->format)->depth ? SP_FORMAT_R32F : info->format,
            .width = sp_mip_size(info->width, mip),
            .height = sp_mip_size(info->height, mip),
        });
        if (image &&
            device->table->read_texture(device->native, record->native, mip, layer, image)) {
            return image;
        }
        sp_image_destroy(image);
    }
    sp_fail_in("texture", record->name);
    return NULL;
}
