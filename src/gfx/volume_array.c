// A volume's slices as an array, for the programs that load a DDS volume into a Texture2DArray.
#include "gfx/device.h"

static sp_image *read_volume(sp_device *device, const sp_texture_record *record)
{
    const sp_texture_info *info = &record->info;
    sp_image *volume = sp_image_create(&(sp_image){record->stored_format, info->width, info->height,
                                                   info->mips, .depth = info->depth});
    for (int mip = 0; volume && mip < info->mips; mip++) {
        for (int slice = 0; slice < sp_layers_at(info, mip); slice++) {
            sp_image level = sp_image_level(volume, mip, slice);
            if (!device->table->read_texture(device->native, record->native, mip, slice, &level)) {
                sp_image_destroy(volume);
                return NULL;
            }
        }
    }
    return volume;
}

sp_texture sp_volume_as_array(sp_device *device, sp_texture volume)
{
    // A copy, since making the twin may move the record.
    sp_texture_record record = *sp_texture_find(device, volume);
    if (record.twin.id) {
        return record.twin;
    }
    sp_image *image = read_volume(device, &record);
    if (!image) {
        return (sp_texture){0};
    }
    sp_texture_desc desc = {.image = image, .kind = SP_TEXTURE_2D_ARRAY, .name = record.name};
    sp_texture twin = sp_texture_create(device, &desc);
    sp_image_destroy(image);
    sp_texture_find(device, volume)->twin = twin;
    return twin;
}
