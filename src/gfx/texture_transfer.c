// Copying texels to and from textures.
#include "gfx/device.h"

int sp_layers_at(const sp_texture_info *info, int mip)
{
    return info->kind == SP_TEXTURE_3D ? sp_mip_size(info->depth, mip) : info->layers;
}

bool sp_check_level(const sp_texture_info *info, int mip, int layer)
{
    return sp_check_range("mip", mip, 0, info->mips - 1) &&
           sp_check_range("layer", layer, 0, sp_layers_at(info, mip) - 1);
}

static bool covers_whole_blocks(int start, int length, int level_size, int block)
{
    return start % block == 0 && (length % block == 0 || start + length == level_size);
}

bool sp_check_area(const sp_texture_info *info, const sp_texture_origin *origin, int width,
                   int height)
{
    if (!sp_check_level(info, origin->mip, origin->layer)) {
        return false;
    }
    int level_width = sp_mip_size(info->width, origin->mip);
    int level_height = sp_mip_size(info->height, origin->mip);
    if (width < 1 || origin->x < 0 || origin->x > level_width - width || height < 1 ||
        origin->y < 0 || origin->y > level_height - height) {
        return sp_fail("a %dx%d area at (%d, %d) reaches outside the %dx%d level", width, height,
                       origin->x, origin->y, level_width, level_height);
    }
    int block = sp_format_describe(info->format)->block_size;
    return (covers_whole_blocks(origin->x, width, level_width, block) &&
            covers_whole_blocks(origin->y, height, level_height, block)) ||
           sp_fail("an area of a compressed texture must cover whole 4x4 blocks");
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
    return sp_check_area(&record->info, origin, image->width, image->height);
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
    sp_texture_record *record =
        sp_device_usable(device) ? sp_texture_find_whole(device, texture) : NULL;
    sp_texture_origin start = origin ? *origin : (sp_texture_origin){0};
    if (!record ||
        !(update(device, record, image, &start) || sp_fail_in("texture", record->name))) {
        return sp_device_refuse(device, __func__);
    }
    record->changes++;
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

bool sp_plan_texture_read(const sp_device *device, sp_texture texture, int mip, int layer,
                          sp_native_read *read, sp_image *shape)
{
    const sp_texture_record *record = sp_texture_find_whole(device, texture);
    if (!record) {
        return false;
    }
    if (!check_read(record, mip, layer)) {
        return sp_fail_in("texture", record->name);
    }
    const sp_texture_info *info = &record->info;
    *shape = (sp_image){
        .format = sp_format_describe(info->format)->depth ? SP_FORMAT_R32F : info->format,
        .width = sp_mip_size(info->width, mip),
        .height = sp_mip_size(info->height, mip),
    };
    *read = (sp_native_read){
        .size = sp_image_size(shape), .texture = record->native, .mip = mip, .layer = layer};
    return true;
}

sp_image *sp_texture_read(sp_device *device, sp_texture texture, int mip, int layer)
{
    sp_native_read read = {0};
    sp_image shape = {0};
    if (!sp_device_usable(device) ||
        !sp_plan_texture_read(device, texture, mip, layer, &read, &shape)) {
        return NULL;
    }
    sp_image *image = sp_image_create(&shape);
    if (image && device->table->read_texture(device->native, read.texture, mip, layer, image)) {
        return image;
    }
    sp_image_destroy(image);
    sp_fail_in("texture", sp_texture_find(device, texture)->name);
    return NULL;
}
