// Twins of textures with premultiplied alpha, which filter without fringes.
#include "gfx/device.h"

static bool has_twin(sp_texture texture, const sp_texture_record *record)
{
    return record->twin.id && record->twin.id != texture.id;
}

static bool is_opaque(const sp_image *image)
{
    if (image->format != SP_FORMAT_RGBA8 && image->format != SP_FORMAT_RGBA8_SRGB) {
        return false;
    }
    const uint8_t *bytes = image->data;
    size_t size = sp_image_size(image);
    uint8_t alpha = UINT8_MAX;
    for (size_t i = 3; i < size; i += 4) {
        alpha &= bytes[i];
    }
    return alpha == UINT8_MAX;
}

// The mips are made anew, because the original's were filtered with straight alpha.
static sp_texture make_twin(sp_device *device, sp_texture texture, sp_texture_record original)
{
    sp_image *straight = sp_texture_read(device, texture, 0, 0);
    bool opaque = straight && is_opaque(straight);
    sp_image *image = straight && !opaque ? sp_image_premultiply(straight) : NULL;
    sp_texture twin = opaque ? texture : (sp_texture){0};
    if (image) {
        sp_texture_desc desc = {.image = image,
                                .generate_mips = original.info.mips > 1,
                                .premultiplied = true,
                                .name = original.name};
        twin = sp_texture_create(device, &desc);
    }
    sp_image_destroy(straight);
    sp_image_destroy(image);
    return twin;
}

sp_texture sp_texture_premultiplied(sp_device *device, sp_texture texture)
{
    const sp_texture_record *record =
        sp_device_usable(device) ? sp_texture_find(device, texture) : NULL;
    if (!record) {
        return (sp_texture){0};
    }
    const sp_format_info *format = sp_format_describe(record->info.format);
    if (record->info.premultiplied || record->info.kind != SP_TEXTURE_2D ||
        format->block_size > 1 || format->integer) {
        return texture;
    }
    const sp_texture_record *known = sp_pool_get(&device->textures, record->twin.id);
    if (known && !known->destroyed) {
        return record->twin;
    }
    sp_texture twin = make_twin(device, texture, *record);
    // Making the twin may have moved the record.
    sp_texture_find(device, texture)->twin = twin;
    // Texels that went with the device are no reason to stop drawing.
    return !twin.id && sp_failed_by_loss() ? texture : twin;
}

void sp_twin_update(sp_device *device, sp_texture texture, const sp_image *image,
                    const sp_texture_origin *origin)
{
    sp_texture_record *record = sp_texture_find(device, texture);
    sp_image level = sp_image_level(image, 0, 0);
    level.format = record->info.format;
    if (!record->twin.id || (record->twin.id == texture.id && is_opaque(&level))) {
        return;
    }
    bool patchable =
        has_twin(texture, record) && record->info.mips == 1 && record->info.kind == SP_TEXTURE_2D;
    sp_image *texels = patchable ? sp_image_premultiply(&level) : NULL;
    if (!texels || !sp_texture_update(device, record->twin, texels, origin)) {
        sp_twin_release(device, texture);
    }
    sp_image_destroy(texels);
}

void sp_twin_release(sp_device *device, sp_texture texture)
{
    sp_texture_record *record = sp_pool_get(&device->textures, texture.id);
    if (has_twin(texture, record)) {
        sp_texture_release(device, record->twin);
    }
    record->twin = (sp_texture){0};
}
