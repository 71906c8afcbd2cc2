// Checking the texture or buffer in a `t` or `u` register against the shader's declaration.
#include "gfx/registers.h"

static const char *const buffer_names[] = {[SP_VIEW_TYPED] = "Buffer",
                                           [SP_VIEW_STRUCTURED] = "StructuredBuffer",
                                           [SP_VIEW_RAW] = "ByteAddressBuffer"};

static bool check_type(sp_format format, sp_scalar_type type, const sp_shader_view *view)
{
    return type == view->type ||
           sp_fail("its format, %s, holds %s, but the shader declares %s",
                   sp_format_describe(format)->name, sp_scalar_type_name(type),
                   sp_scalar_type_name(view->type));
}

static bool check_writes(sp_format format, sp_format_support support, const sp_shader_view *view)
{
    const char *name = sp_format_describe(format)->name;
    bool atomic = format == SP_FORMAT_R32_UINT || format == SP_FORMAT_R32_INT;
    if (!support.writable) {
        return sp_fail("its format, %s, cannot be writable", name);
    }
    if ((view->uses & SP_USE_ATOMIC) && !atomic) {
        return sp_fail("its format is %s, but atomics need R32_UINT or R32_INT", name);
    }
    return !(view->uses & SP_USE_READ) || support.writable_loads ||
           sp_fail("this device cannot read format %s through a u register", name);
}

// --- Buffers ---

static bool check_buffer(const sp_buffer_record *record, const sp_shader_view *view)
{
    if (view->kind == SP_VIEW_RAW) {
        return true;
    }
    if (view->kind == SP_VIEW_STRUCTURED) {
        return record->stride == view->stride ||
               sp_fail("its stride is %d, but the shader's elements have %d bytes", record->stride,
                       view->stride);
    }
    if (view->kind != SP_VIEW_TYPED) {
        return sp_fail("the shader declares a %s", sp_texture_kind_name(view->texture_kind));
    }
    if (!record->typed) {
        return sp_fail("it is not typed, as a Buffer must be");
    }
    return check_type(record->format, sp_texel_type(record->format), view) &&
           (!view->writable || check_writes(record->format, record->support, view));
}

static bool resolve_buffer(const sp_device *device, sp_buffer buffer, const sp_shader_view *view,
                           sp_native_buffer **native)
{
    const sp_buffer_record *record = sp_device_find(&device->buffers, buffer.id, "buffer");
    if (!record) {
        return false;
    }
    *native = record->native;
    return check_buffer(record, view) || sp_fail_in("buffer", record->name);
}

// --- Textures ---

static const sp_texture_record *owner_of(const sp_device *device, const sp_texture_record *record)
{
    return record->owner.id ? sp_pool_get(&device->textures, record->owner.id) : record;
}

static bool check_shape(const sp_texture_info *info, const sp_shader_view *view)
{
    if (view->kind != SP_VIEW_TEXTURE && view->kind != SP_VIEW_MULTISAMPLED) {
        return sp_fail("the shader declares a %s", buffer_names[view->kind]);
    }
    if (info->samples > 1 && view->kind != SP_VIEW_MULTISAMPLED) {
        return sp_fail("it has several samples, so bind its resolve instead, or declare a "
                       "Texture2DMS");
    }
    if (info->samples == 1 && view->kind == SP_VIEW_MULTISAMPLED) {
        return sp_fail("it has one sample, but the shader declares a Texture2DMS");
    }
    sp_texture_kind kind =
        view->writable && sp_is_cube(info->kind) ? SP_TEXTURE_2D_ARRAY : info->kind;
    return kind == view->texture_kind || sp_fail("it is a %s, not a %s", sp_texture_kind_name(kind),
                                                 sp_texture_kind_name(view->texture_kind));
}

static bool check_texture(const sp_device *device, const sp_texture_record *record,
                          const sp_shader_view *view)
{
    const sp_texture_record *owner = owner_of(device, record);
    sp_format format = record->info.format;
    if (owner->in_pass &&
        sp_levels_overlap(owner->drawn,
                          view->writable ? sp_written_levels(record->levels) : record->levels)) {
        return sp_fail("it is a target of the pass");
    }
    if (!check_shape(&record->info, view) || !check_type(format, record->type, view)) {
        return false;
    }
    if ((view->uses & SP_USE_COMPARE) && !sp_format_describe(format)->depth) {
        return sp_fail("SampleCmp needs a depth format");
    }
    return !view->writable || check_writes(format, record->support, view);
}

static sp_native_texture *faces_of(sp_device *device, sp_texture_record *cube)
{
    if (!cube->faces) {
        sp_texture_info info = cube->info;
        info.kind = SP_TEXTURE_2D_ARRAY;
        cube->faces = device->table->create_view(device->native, owner_of(device, cube)->native,
                                                 &info, cube->levels.first_mip,
                                                 cube->levels.first_layer, cube->name);
    }
    return cube->faces;
}

static bool is_volume_for_array(const sp_texture_record *record, const sp_shader_view *view)
{
    const sp_texture_info *info = &record->info;
    return info->kind == SP_TEXTURE_3D && view->texture_kind == SP_TEXTURE_2D_ARRAY &&
           !info->writable && !info->render_target && !record->owner.id;
}

static bool resolve_texture(sp_device *device, sp_texture texture, const sp_shader_view *view,
                            sp_native_texture **native)
{
    sp_texture_record *record = sp_texture_find(device, texture);
    if (!record) {
        return false;
    }
    if (is_volume_for_array(record, view)) {
        sp_texture array = sp_volume_as_array(device, texture);
        return array.id && resolve_texture(device, array, view, native);
    }
    if (!check_texture(device, record, view)) {
        return sp_fail_in("texture", record->name);
    }
    bool as_array = view->writable && sp_is_cube(record->info.kind);
    *native = as_array ? faces_of(device, record) : record->native;
    return *native != NULL;
}

bool sp_resolve_view(sp_device *device, sp_view_handle handle, const sp_shader_view *view,
                     sp_native_view *native)
{
    int color_count = device->pass.info.color_count;
    if (view->writable && view->slot < color_count) {
        return sp_fail("the pass's colour targets take the u registers below u%d", color_count);
    }
    if (!handle.id && !sp_find_stand_in(device, view, &handle)) {
        return false;
    }
    return handle.is_buffer
               ? resolve_buffer(device, (sp_buffer){handle.id}, view, &native->buffer)
               : resolve_texture(device, (sp_texture){handle.id}, view, &native->texture);
}
