// A keeper's life, its list of objects, and noticing that the device is lost.
#include "gfx/keeper/internal.h"

#include <stdlib.h>
#include <string.h>

bool sp_keeper_settle(sp_keeper *keeper, bool succeeded)
{
    if (!keeper->base.away && keeper->real->lost) {
        keeper->base.away = true;
        if (!keeper->restoring) {
            sp_log(&keeper->desc.logger, SP_LOG_WARNING, "%s; starting the device again",
                   sp_error());
        }
    }
    return succeeded || keeper->base.away;
}

// --- Objects ---

void *sp_keeper_make(sp_keeper *keeper, sp_kept *kept)
{
    if (keeper->base.away) {
        return NULL;
    }
    kept->real = kept->type->make(keeper, kept);
    kept->proven |= kept->real != NULL;
    sp_keeper_settle(keeper, true);
    return keeper->base.away ? NULL : kept->real;
}

void *sp_keep(sp_keeper *keeper, const sp_kept_type *type, const void *model, size_t size,
              const char *name)
{
    sp_kept *kept = sp_alloc(1, size);
    if (!kept) {
        return NULL;
    }
    memcpy(kept, model, size);
    kept->type = type;
    kept->storage = kept->storage ? kept->storage : kept;
    sp_copy_name(kept->name, name);
    if (type->make && !sp_keeper_make(keeper, kept) && !keeper->base.away) {
        free(kept);
        return NULL;
    }
    kept->older = keeper->newest;
    *(kept->older ? &kept->older->newer : &keeper->oldest) = kept;
    keeper->newest = kept;
    return kept;
}

void sp_keeper_forget(sp_keeper *keeper, sp_kept *kept)
{
    if (kept->real) {
        kept->type->unmake(keeper, kept->real);
    }
    *(kept->older ? &kept->older->newer : &keeper->oldest) = kept->newer;
    *(kept->newer ? &kept->newer->older : &keeper->newest) = kept->older;
    free(kept);
}

void *sp_keeper_source(sp_keeper *keeper, void *object)
{
    sp_kept *storage = ((sp_kept *)object)->storage;
    if (storage->lost && !storage->warned) {
        storage->warned = true;
        sp_log(&keeper->desc.logger, SP_LOG_WARNING,
               "%s \"%s\" is read, but its contents were lost with the device: fill it again",
               storage->type->noun, storage->name);
    }
    return sp_keeper_real(keeper, object);
}

void *sp_keeper_target(sp_keeper *keeper, void *object)
{
    sp_kept *storage = ((sp_kept *)object)->storage;
    storage->written = !storage->empty;
    storage->lost = false;
    return sp_keeper_real(keeper, object);
}

bool sp_texture_lost(const sp_device *device, sp_texture texture)
{
    const sp_texture_record *record =
        device && device->kept ? sp_texture_find(device, texture) : NULL;
    return record && ((const sp_kept *)record->native)->storage->lost;
}

bool sp_buffer_lost(const sp_device *device, sp_buffer buffer)
{
    const sp_buffer_record *record =
        device && device->kept ? sp_device_find(&device->buffers, buffer.id, "buffer") : NULL;
    return record && ((const sp_kept *)record->native)->lost;
}

// --- The device ---

static void destroy(sp_native_device *native)
{
    sp_keeper *keeper = (sp_keeper *)native;
    if (keeper->real) {
        keeper->backend->destroy(keeper->real);
    }
    free(keeper->adapter);
    free(keeper);
}

// A removed Direct3D device would say that it has no format at all.
static sp_format_support format_support(const sp_native_device *native, sp_format format)
{
    return ((const sp_keeper *)native)->formats[format];
}

// Only here is no pass open, and no frame half drawn.
static bool present(sp_native_device *native, sp_native_texture *screen)
{
    sp_keeper *keeper = (sp_keeper *)native;
    sp_native_texture *real = screen ? sp_keeper_real(keeper, screen) : NULL;
    bool presented = sp_keeper_settle(keeper, !keeper->base.away && (real || !screen) &&
                                                  keeper->backend->present(keeper->real, real));
    if (keeper->base.away) {
        sp_keeper_recover(keeper);
    }
    return presented;
}

static bool install(sp_device *device, const sp_device_desc *desc)
{
    sp_keeper *keeper = sp_alloc(1, sizeof *keeper);
    char *adapter = desc->adapter ? sp_copy_text(desc->adapter) : NULL;
    if (!keeper || (desc->adapter && !adapter)) {
        free(keeper);
        free(adapter);
        return false;
    }
    keeper->base = *device->native;
    keeper->backend = device->table;
    keeper->real = device->native;
    keeper->real->replaceable = true;
    keeper->desc = *desc;
    keeper->desc.adapter = keeper->adapter = adapter;
    if (desc->window) {
        keeper->window = *desc->window;
        keeper->desc.window = &keeper->window;
    }
    sp_keeper_survey_formats(keeper, keeper->formats);

    sp_backend_table *table = &keeper->table;
    *table = (sp_backend_table){
        .destroy = destroy, .format_support = format_support, .present = present};
    sp_keeper_add_buffers(table);
    sp_keeper_add_textures(table);
    sp_keeper_add_drawing(table);
    sp_keeper_add_results(table);
    table->begin_trace = keeper->backend->begin_trace ? table->begin_trace : NULL;
    device->table = table;
    device->native = &keeper->base;
    device->kept = true;
    return true;
}

static void lose(sp_native_device *native)
{
    sp_keeper *keeper = (sp_keeper *)native;
    if (!keeper->base.away) {
        keeper->real->lost = true;
        sp_keeper_settle(keeper, sp_fail("the device is lost on purpose"));
    }
}

const sp_keeper_calls *const sp_heavy_keeper = &(const sp_keeper_calls){install, lose};
