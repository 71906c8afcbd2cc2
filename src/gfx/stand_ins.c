// Resources of zeros, for the registers that have nothing bound.
//
// Those that shaders write are never read, and each `u` register has its own, so that no call has
// one bound twice.
#include "gfx/registers.h"

#include "base/memory.h"

enum {
    CHANGES = SP_USE_WRITE | SP_USE_ATOMIC | SP_USE_COUNT
};

static bool is_buffer(const sp_shader_view *view)
{
    return view->kind != SP_VIEW_TEXTURE && view->kind != SP_VIEW_MULTISAMPLED;
}

// Leaves only what tells one stand-in from another.
static sp_shader_view shape_of(sp_shader_view view)
{
    view.slot = view.writable ? view.slot : 0;
    view.uses = view.uses & CHANGES ? SP_USE_WRITE : 0;
    return view;
}

static bool same_shape(const sp_shader_view *a, const sp_shader_view *b)
{
    return a->writable == b->writable && a->slot == b->slot && a->kind == b->kind &&
           a->texture_kind == b->texture_kind && a->type == b->type && a->stride == b->stride &&
           a->uses == b->uses;
}

// Four channels make alpha read as 0 too, but atomics need one, and so do some devices' loads.
static sp_format format_of(const sp_device *device, const sp_shader_view *shape)
{
    static const struct {
        sp_format four;
        sp_format one;
    } formats[] = {
        [SP_SCALAR_FLOAT] = {SP_FORMAT_RGBA8, SP_FORMAT_R32F},
        [SP_SCALAR_INT] = {SP_FORMAT_RGBA8_INT, SP_FORMAT_R32_INT},
        [SP_SCALAR_UINT] = {SP_FORMAT_RGBA8_UINT, SP_FORMAT_R32_UINT},
    };
    sp_format four = formats[shape->type].four;
    bool serves =
        !shape->writable || (!shape->uses && sp_device_format_support(device, four).writable_loads);
    return serves ? four : formats[shape->type].one;
}

static void make_buffer(sp_device *device, sp_stand_in *made)
{
    const sp_shader_view *shape = &made->shape;
    int stride = shape->kind == SP_VIEW_STRUCTURED ? shape->stride : 0;
    sp_buffer_desc desc = {SP_BUFFER_STORAGE, stride ? (size_t)stride : sizeof(uint32_t),
                           .name = "unbound", .stride = stride};
    if (shape->kind == SP_VIEW_TYPED) {
        desc.typed = true;
        desc.format = format_of(device, shape);
    }
    made->handle = (sp_view_handle){sp_buffer_create(device, &desc).id, true};
    const sp_buffer_record *record = sp_pool_get(&device->buffers, made->handle.id);
    made->empty = record && device->table->empty_buffer &&
                  device->table->empty_buffer(device->native, record->native);
}

static void make_texture(sp_device *device, sp_stand_in *made)
{
    const sp_shader_view *shape = &made->shape;
    sp_texture_desc desc = {
        .kind = shape->texture_kind,
        .format = format_of(device, shape),
        .width = 1,
        .height = 1,
        .depth = 1,
        .samples = shape->kind == SP_VIEW_MULTISAMPLED ? 4 : 1,
        .writable = shape->writable,
        .name = "unbound",
    };
    made->handle = (sp_view_handle){sp_texture_create(device, &desc).id, false};
    const sp_texture_record *record = sp_pool_get(&device->textures, made->handle.id);
    made->empty = record && device->table->empty_texture &&
                  device->table->empty_texture(device->native, record->native);
}

static const sp_stand_in *find_or_make(sp_device *device, sp_shader_view shape)
{
    for (size_t i = 0; i < device->stand_in_count; i++) {
        if (same_shape(&device->stand_ins[i].shape, &shape)) {
            return &device->stand_ins[i];
        }
    }
    if (!SP_RESERVE(device->stand_ins, device->stand_in_capacity, device->stand_in_count + 1)) {
        return NULL;
    }
    sp_stand_in *made = &device->stand_ins[device->stand_in_count];
    made->shape = shape;
    (is_buffer(&shape) ? make_buffer : make_texture)(device, made);
    if (!made->handle.id) {
        return NULL;
    }
    device->stand_in_count++;
    return made;
}

bool sp_find_stand_in(sp_device *device, const sp_shader_view *view, sp_view_handle *handle)
{
    if (view->uses & SP_USE_COMPARE) {
        return sp_fail("SampleCmp needs a depth texture, and none is bound");
    }
    const sp_stand_in *stand_in = find_or_make(device, shape_of(*view));
    if (!stand_in) {
        return false;
    }
    *handle = stand_in->handle;
    return stand_in->empty || !(view->uses & SP_USE_READ) || !(view->uses & CHANGES) ||
           sp_fail("nothing is bound, which this device cannot allow where a shader both reads "
                   "and writes");
}
