// Making and destroying textures.
#include "gfx/device.h"

static sp_texture_kind kind_of_image(const sp_image *image, sp_texture_kind asked)
{
    if (asked == SP_TEXTURE_1D && image->layers > 1) {
        return SP_TEXTURE_1D_ARRAY;
    }
    if (asked != SP_TEXTURE_2D) {
        return asked;
    }
    if (image->cube) {
        return image->layers > SP_CUBE_FACES ? SP_TEXTURE_CUBE_ARRAY : SP_TEXTURE_CUBE;
    }
    return image->depth ? SP_TEXTURE_3D : image->layers > 1 ? SP_TEXTURE_2D_ARRAY : SP_TEXTURE_2D;
}

static bool take_shape_from_image(const sp_texture_desc *desc, sp_texture_info *info)
{
    sp_image image;
    if (!sp_image_check_shape(desc->image, &image)) {
        return false;
    }
    if (!image.data) {
        return sp_fail("the image's data is NULL");
    }
    if (desc->format || desc->width || desc->height || desc->depth || desc->mips || desc->layers) {
        return sp_fail("format, size, mips and layers come from the image: leave them 0");
    }
    info->kind = kind_of_image(&image, desc->kind);
    info->format = image.format;
    info->width = image.width;
    info->height = image.height;
    info->depth = image.depth ? image.depth : 1;
    info->mips = image.mips;
    info->layers = image.layers;
    return true;
}

static bool check_shape(const sp_device *device, const sp_texture_info *info)
{
    bool volume = info->kind == SP_TEXTURE_3D;
    int limit = device->native->max_texture_size;
    limit = volume && limit > SP_MAX_VOLUME_SIZE ? SP_MAX_VOLUME_SIZE : limit;
    if (!volume && info->depth != 1) {
        return sp_fail("depth is %d, but the kind is not SP_TEXTURE_3D", info->depth);
    }
    int longer = info->height > info->depth ? info->height : info->depth;
    return sp_check_range("width", info->width, 1, limit) &&
           sp_check_range("height", info->height, 1,
                          sp_texture_dimensions(info->kind) > 1 ? limit : 1) &&
           sp_check_range("depth", info->depth, 1, limit) &&
           sp_check_range("mips", info->mips, 1, sp_full_mip_count(info->width, longer)) &&
           sp_check_range("layers", info->layers, 1, SP_MAX_TEXTURE_LAYERS) &&
           sp_check_layers(device, info);
}

static bool check_use(const sp_device *device, const sp_texture_info *info, bool has_image)
{
    const sp_format_info *format = sp_format_describe(info->format);
    sp_format_support support = sp_device_format_support(device, info->format);
    bool flat = info->kind == SP_TEXTURE_2D || info->kind == SP_TEXTURE_2D_ARRAY;
    if (format->depth && (has_image || info->mips > 1)) {
        return sp_fail("a depth texture has no image and no mips");
    }
    if (format->depth && sp_texture_dimensions(info->kind) != 2) {
        return sp_fail("a depth texture cannot be a %s", sp_texture_kind_name(info->kind));
    }
    if (info->samples > 1 && (has_image || info->mips > 1 || !flat || info->writable)) {
        return sp_fail("a texture with several samples is 2D or a 2D array, is not writable, and "
                       "has no image and no mips");
    }
    if (info->render_target && (format->block_size > 1 || !support.render_target)) {
        return sp_fail("format %s cannot be a render target", format->name);
    }
    if (info->samples > 1 && !support.multisample) {
        return sp_fail("format %s cannot have several samples on this device", format->name);
    }
    if (info->writable && (format->block_size > 1 || format->depth || !support.writable)) {
        return sp_fail("format %s cannot be writable", format->name);
    }
    return true;
}

static void fill_in_defaults(const sp_texture_desc *desc, sp_texture_info *info)
{
    info->format = desc->srgb ? sp_format_with_srgb(info->format) : info->format;
    const sp_format_info *format = sp_format_describe(info->format);
    info->height = !info->height && sp_texture_dimensions(info->kind) == 1 ? 1 : info->height;
    info->depth = !info->depth && info->kind != SP_TEXTURE_3D ? 1 : info->depth;
    info->mips = info->mips ? info->mips : 1;
    info->layers = info->layers ? info->layers : sp_is_cube(info->kind) ? SP_CUBE_FACES : 1;
    info->render_target = desc->render_target || info->samples > 1 || format->depth;
    // A premultiplied copy of what the device itself writes would fall out of date.
    info->premultiplied =
        desc->premultiplied || info->render_target || info->writable || format->channels < 4;
}

static bool describe(const sp_device *device, const sp_texture_desc *desc, sp_texture_info *info)
{
    *info = (sp_texture_info){
        .kind = desc->kind,
        .format = desc->format,
        .width = desc->width,
        .height = desc->height,
        .mips = desc->mips,
        .layers = desc->layers,
        .samples = desc->samples,
        .depth = desc->depth,
        .writable = desc->writable,
    };
    if (!sp_check_range("kind", desc->kind, 0, SP_TEXTURE_3D) ||
        (desc->image && !take_shape_from_image(desc, info))) {
        return false;
    }
    if (desc->generate_mips && !desc->image) {
        return sp_fail("generate_mips needs an image");
    }
    if (!sp_format_describe(info->format)) {
        return sp_fail("format %d does not exist", (int)info->format);
    }
    fill_in_defaults(desc, info);
    return sp_check_samples(&info->samples) && check_shape(device, info) &&
           check_use(device, info, desc->image != NULL);
}

// Direct3D 11 refuses compressed sizes that are not whole blocks, so no back end is given them.
// Vulkan need not have compressed volumes.
static sp_format choose_stored_format(const sp_device *device, const sp_texture_info *info)
{
    int block = sp_format_describe(info->format)->block_size;
    bool storable = sp_device_format_support(device, info->format).native &&
                    info->width % block == 0 && info->height % block == 0 &&
                    info->kind != SP_TEXTURE_3D;
    return storable ? info->format : sp_format_decoded(info->format);
}

// A missing image counts as zeroed blocks, some of which decode to opaque black.
static sp_image *decode(const sp_texture_record *record, const sp_image *image)
{
    const sp_texture_info *info = &record->info;
    sp_image shape = {info->format, info->width, info->height, info->mips, info->layers};
    shape.depth = info->kind == SP_TEXTURE_3D ? info->depth : 0;
    sp_image *zeros = image ? NULL : sp_image_create(&shape);
    sp_image *decoded =
        image || zeros ? sp_image_convert(image ? image : zeros, record->stored_format) : NULL;
    sp_image_destroy(zeros);
    return decoded;
}

static bool create_native(sp_device *device, sp_texture_record *record, const sp_image *image,
                          const char *name)
{
    record->stored_format = choose_stored_format(device, &record->info);
    record->type = sp_texel_type(record->info.format);
    record->support = sp_device_format_support(device, record->info.format);
    record->levels = (sp_levels){.mips = record->info.mips, .layers = record->info.layers};
    sp_image *decoded = NULL;
    if (record->stored_format != record->info.format) {
        decoded = decode(record, image);
        if (!decoded) {
            return false;
        }
        image = decoded;
    }
    sp_texture_info stored = record->info;
    stored.format = record->stored_format;
    record->native =
        device->table->create_texture(device->native, &stored, image ? image->data : NULL, name);
    device->stats.bytes_uploaded += image ? sp_image_size(image) : 0;
    sp_image_destroy(decoded);
    return record->native != NULL;
}

static bool create(sp_device *device, const sp_texture_desc *desc, sp_texture_record *record)
{
    sp_copy_name(record->name, desc->name);
    if (!describe(device, desc, &record->info)) {
        return false;
    }
    if (!desc->image) {
        return create_native(device, record, NULL, desc->name);
    }
    sp_image image = *desc->image;
    image.format = record->info.format;
    if (!desc->generate_mips || record->info.mips > 1) {
        return create_native(device, record, &image, desc->name);
    }
    sp_image *chain = sp_image_generate_mips(&image);
    if (!chain) {
        return false;
    }
    record->info.format = chain->format;
    record->info.mips = chain->mips;
    bool created = create_native(device, record, chain, desc->name);
    sp_image_destroy(chain);
    return created;
}

static bool create_from_slices(sp_device *device, sp_texture_desc desc, sp_texture_record *record)
{
    sp_image *array = sp_image_volume_as_array(desc.image);
    desc.image = array;
    bool created = array && create(device, &desc, record);
    sp_image_destroy(array);
    return created;
}

sp_texture sp_texture_create(sp_device *device, const sp_texture_desc *desc)
{
    sp_texture texture = {0};
    if (sp_device_can_create(device, desc)) {
        sp_texture_record *record = sp_pool_add(&device->textures, &texture.id);
        bool sliced = desc->image && desc->image->depth && desc->kind == SP_TEXTURE_2D_ARRAY;
        if (record &&
            (sliced ? create_from_slices(device, *desc, record) : create(device, desc, record))) {
            return texture;
        }
        sp_pool_remove(&device->textures, texture.id);
    }
    sp_fail_in("texture", desc ? desc->name : NULL);
    return (sp_texture){0};
}

sp_texture_record *sp_texture_find(const sp_device *device, sp_texture texture)
{
    const sp_texture_record *record = sp_pool_get(&device->textures, texture.id);
    return sp_device_find(&device->textures, record && record->destroyed ? UINT64_MAX : texture.id,
                          "texture");
}

sp_texture_record *sp_texture_find_whole(const sp_device *device, sp_texture texture)
{
    sp_texture_record *record = sp_texture_find(device, texture);
    if (record && record->owner.id) {
        sp_fail("texture \"%s\" is a view, which only shaders can use", record->name);
        return NULL;
    }
    return record;
}

sp_texture_info sp_texture_describe(const sp_device *device, sp_texture texture)
{
    const sp_texture_record *record = device ? sp_texture_find(device, texture) : NULL;
    return record ? record->info : (sp_texture_info){0};
}

static void let_go_of_owner(sp_device *device, sp_texture owner)
{
    sp_texture_record *record = sp_pool_get(&device->textures, owner.id);
    if (record && --record->view_count == 0 && record->destroyed) {
        sp_texture_release(device, owner);
    }
}

void sp_texture_release(sp_device *device, sp_texture texture)
{
    sp_texture_record *record = sp_pool_get(&device->textures, texture.id);
    if (!record) {
        return;
    }
    sp_twin_release(device, texture);
    record->destroyed = true;
    if (record->in_pass || record->view_count) {
        return;
    }
    sp_texture owner = record->owner;
    if (record->faces) {
        device->table->destroy_texture(device->native, record->faces);
    }
    device->table->destroy_texture(device->native, record->native);
    sp_pool_remove(&device->textures, texture.id);
    let_go_of_owner(device, owner);
}

void sp_texture_destroy(sp_device *device, sp_texture texture)
{
    if (!device || !texture.id) {
        return;
    }
    sp_texture_record *record = sp_texture_find(device, texture);
    if (!record) {
        sp_device_refuse(device, __func__);
    } else if (record->part_of_screen) {
        sp_fail("the screen belongs to the device");
        sp_device_refuse(device, __func__);
    } else {
        sp_texture_release(device, texture);
    }
}
