// Work on textures that stays on the device: copies, clears and mips.
#include "gfx/device.h"

static bool check_alike(const sp_texture_record *to, const sp_texture_record *from)
{
    if (sp_format_without_srgb(to->info.format) != sp_format_without_srgb(from->info.format)) {
        return sp_fail("their formats are %s and %s", sp_format_describe(from->info.format)->name,
                       sp_format_describe(to->info.format)->name);
    }
    if (to->info.samples != from->info.samples) {
        return sp_fail("they have %d and %d samples", from->info.samples, to->info.samples);
    }
    if (sp_texture_dimensions(to->info.kind) != sp_texture_dimensions(from->info.kind)) {
        return sp_fail("they are a %s and a %s", sp_texture_kind_name(from->info.kind),
                       sp_texture_kind_name(to->info.kind));
    }
    return sp_format_without_srgb(to->stored_format) ==
               sp_format_without_srgb(from->stored_format) ||
           sp_fail("the size of one is not whole blocks, so this device holds it decoded");
}

static bool is_whole_level(const sp_texture_info *info, int mip, int width, int height)
{
    return width == sp_mip_size(info->width, mip) && height == sp_mip_size(info->height, mip);
}

static int rest_of_level(int size, int mip, int start)
{
    return start >= 0 && start < sp_mip_size(size, mip) ? sp_mip_size(size, mip) - start : 1;
}

static bool copy_region(sp_device *device, const sp_texture_record *to,
                        const sp_texture_record *from, const sp_texture_region *region)
{
    const sp_texture_info *source = &from->info;
    const sp_texture_origin *start = &region->from;
    if (!sp_check_level(source, start->mip, start->layer)) {
        return sp_fail_in("from", NULL);
    }
    int width = region->width ? region->width : rest_of_level(source->width, start->mip, start->x);
    int height =
        region->height ? region->height : rest_of_level(source->height, start->mip, start->y);
    if (!sp_check_area(source, start, width, height)) {
        return sp_fail_in("from", NULL);
    }
    if (!sp_check_area(&to->info, &region->to, width, height)) {
        return sp_fail_in("to", NULL);
    }
    if (to == from && region->to.mip == start->mip && region->to.layer == start->layer) {
        return sp_fail("a level cannot be copied to itself");
    }
    if ((sp_format_describe(source->format)->depth || source->samples > 1) &&
        !(is_whole_level(source, start->mip, width, height) &&
          is_whole_level(&to->info, region->to.mip, width, height))) {
        return sp_fail("a copy of depth or of several samples must cover whole levels");
    }
    sp_native_copy copy = {to->native, region->to, from->native, *start, width, height};
    return device->table->copy_texture(device->native, &copy);
}

static bool copy_all(sp_device *device, const sp_texture_record *to, const sp_texture_record *from)
{
    const sp_texture_info *a = &from->info;
    const sp_texture_info *b = &to->info;
    if (a->width != b->width || a->height != b->height || a->depth != b->depth ||
        a->mips != b->mips || a->layers != b->layers) {
        return sp_fail("with no region, they must have the same size, mips and layers");
    }
    for (int mip = 0; mip < a->mips; mip++) {
        for (int layer = 0; layer < sp_layers_at(a, mip); layer++) {
            sp_texture_origin level = {.mip = mip, .layer = layer};
            if (!copy_region(device, to, from, &(sp_texture_region){level, level})) {
                return false;
            }
        }
    }
    return true;
}

static const sp_texture_record *find_for_transfer(const sp_device *device, sp_texture texture)
{
    return sp_can_transfer(device) ? sp_texture_find_whole(device, texture) : NULL;
}

bool sp_texture_copy(sp_device *device, sp_texture to, sp_texture from,
                     const sp_texture_region *region)
{
    const sp_texture_record *target = find_for_transfer(device, to);
    const sp_texture_record *source = target ? sp_texture_find_whole(device, from) : NULL;
    if (!source) {
        return sp_device_refuse(device, __func__);
    }
    if (!check_alike(target, source) || !(region ? copy_region(device, target, source, region)
                                                 : copy_all(device, target, source))) {
        sp_fail("texture \"%s\" to \"%s\": %s", source->name, target->name, sp_error());
        return sp_device_refuse(device, __func__);
    }
    sp_texture_find(device, to)->changes++;
    sp_twin_release(device, to);
    return true;
}

uint64_t sp_texture_revision(const sp_device *device, sp_texture texture)
{
    const sp_texture_record *record = device ? sp_pool_get(&device->textures, texture.id) : NULL;
    if (!record || record->destroyed) {
        return 0;
    }
    record = record->owner.id ? sp_pool_get(&device->textures, record->owner.id) : record;
    // A recovery undoes copies.
    uint64_t changes = record->changes + (uint64_t)device->native->recoveries;
    return record->info.render_target || record->info.writable ? 0 : changes + 1;
}

static bool clear(sp_device *device, const sp_texture_record *record, sp_color color)
{
    if (!record->info.writable) {
        return sp_fail("it is not writable");
    }
    uint32_t words[4];
    sp_clear_words(record->info.format, color, words);
    return device->table->clear_texture(device->native, record->native, words);
}

bool sp_texture_clear(sp_device *device, sp_texture texture, sp_color color)
{
    const sp_texture_record *record = find_for_transfer(device, texture);
    return (record && (clear(device, record, color) || sp_fail_in("texture", record->name))) ||
           sp_device_refuse(device, __func__);
}

static bool generate_mips(sp_device *device, const sp_texture_record *record)
{
    const sp_format_info *format = sp_format_describe(record->info.format);
    if (!record->info.render_target || format->depth) {
        return sp_fail("it is not a colour render_target");
    }
    if (format->integer || !record->support.filter) {
        return sp_fail("this device cannot filter its format, %s", format->name);
    }
    return record->info.mips == 1 || device->table->generate_mips(device->native, record->native);
}

bool sp_texture_generate_mips(sp_device *device, sp_texture texture)
{
    const sp_texture_record *record = find_for_transfer(device, texture);
    return (record && (generate_mips(device, record) || sp_fail_in("texture", record->name))) ||
           sp_device_refuse(device, __func__);
}
