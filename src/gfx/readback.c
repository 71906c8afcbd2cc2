// Reading buffers and textures without waiting for the device.
#include "gfx/device.h"

#include "base/memory.h"

#include <stdlib.h>

static void release(sp_device *device, sp_readback readback, const sp_readback_record *record)
{
    if (record->native) {
        device->table->destroy_readback(device->native, record->native);
    }
    if (record->image) {
        sp_image_destroy(record->image);
    } else {
        free(record->bytes);
    }
    sp_pool_remove(&device->readbacks, readback.id);
}

// `shape` is NULL for a buffer.
static sp_readback start(sp_device *device, const sp_native_read *read, const sp_image *shape)
{
    sp_readback readback = {0};
    sp_readback_record *record = sp_pool_add(&device->readbacks, &readback.id);
    if (!record) {
        return (sp_readback){0};
    }
    if (shape) {
        record->image = sp_image_create(shape);
        record->bytes = record->image ? record->image->data : NULL;
    } else {
        record->bytes = sp_alloc(read->size, 1);
    }
    if (record->bytes && read->size == 0) {
        record->progress = SP_PROGRESS_DONE;
        return readback;
    }
    record->progress = SP_PROGRESS_PENDING;
    record->native = record->bytes ? device->table->begin_read(device->native, read) : NULL;
    if (!record->native) {
        release(device, readback, record);
        return (sp_readback){0};
    }
    return readback;
}

sp_readback sp_buffer_read_later(sp_device *device, sp_buffer buffer, size_t offset, size_t size)
{
    sp_native_read read;
    sp_readback readback = {0};
    if (sp_can_transfer(device) && sp_plan_buffer_read(device, buffer, offset, size, &read)) {
        readback = start(device, &read, NULL);
    }
    if (!readback.id) {
        sp_device_refuse(device, __func__);
    }
    return readback;
}

sp_readback sp_texture_read_later(sp_device *device, sp_texture texture, int mip, int layer)
{
    sp_native_read read;
    sp_image shape;
    sp_readback readback = {0};
    if (sp_can_transfer(device) &&
        sp_plan_texture_read(device, texture, mip, layer, &read, &shape)) {
        readback = start(device, &read, &shape);
    }
    if (!readback.id) {
        sp_device_refuse(device, __func__);
    }
    return readback;
}

// Asks the back end about a readback that is pending. NULL after any failure, now or earlier.
static const sp_readback_record *advance(sp_device *device, sp_readback readback, bool wait)
{
    sp_readback_record *record = sp_device_usable(device)
                                     ? sp_device_find(&device->readbacks, readback.id, "readback")
                                     : NULL;
    if (!record || record->progress == SP_PROGRESS_DONE) {
        return record;
    }
    if (record->progress == SP_PROGRESS_LOST) {
        sp_fail_by_loss();
        return NULL;
    }
    if (record->progress == SP_PROGRESS_FAILED) {
        sp_fail("the copy has failed");
        return NULL;
    }
    bool done = false;
    bool sound =
        device->table->finish_read(device->native, record->native, wait, record->bytes, &done);
    if (done || !sound) {
        device->table->destroy_readback(device->native, record->native);
        record->native = NULL;
        record->progress = sound                 ? SP_PROGRESS_DONE
                           : sp_failed_by_loss() ? SP_PROGRESS_LOST
                                                 : SP_PROGRESS_FAILED;
    }
    return sound ? record : NULL;
}

bool sp_readback_ready(sp_device *device, sp_readback readback)
{
    const sp_readback_record *record = advance(device, readback, false);
    if (!record) {
        sp_device_refuse(device, __func__);
    }
    return !record || record->progress == SP_PROGRESS_DONE;
}

const void *sp_readback_data(sp_device *device, sp_readback readback)
{
    const sp_readback_record *record = advance(device, readback, true);
    if (!record) {
        sp_device_refuse(device, __func__);
    }
    return record ? record->bytes : NULL;
}

const sp_image *sp_readback_image(sp_device *device, sp_readback readback)
{
    const sp_readback_record *record = advance(device, readback, true);
    if (!record || !(record->image || sp_fail("the readback is of a buffer, not of a texture"))) {
        sp_device_refuse(device, __func__);
        return NULL;
    }
    return record->image;
}

void sp_readback_destroy(sp_device *device, sp_readback readback)
{
    if (!device || !readback.id) {
        return;
    }
    const sp_readback_record *record = sp_device_find(&device->readbacks, readback.id, "readback");
    if (!record) {
        sp_device_refuse(device, __func__);
        return;
    }
    release(device, readback, record);
}
