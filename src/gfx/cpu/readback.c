// Reading without a stall. Outside a pass nothing waits, so the copy is made at once.
#include "base/memory.h"
#include "gfx/cpu/buffer.h"

#include <stdlib.h>
#include <string.h>

typedef struct readback {
    size_t size;
    _Alignas(16) uint8_t bytes[];
} readback;

static int size_at(int size, int mip)
{
    return size >> mip ? size >> mip : 1;
}

static void read_level(const sp_native_read *read, void *bytes)
{
    const sp_cpu_texture *texture = (const sp_cpu_texture *)read->texture;
    sp_image image = {
        .format = sp_format_describe(texture->format)->depth ? SP_FORMAT_R32F : texture->format,
        .width = size_at(texture->extent.width, read->mip),
        .height = size_at(texture->extent.height, read->mip),
        .mips = 1,
        .layers = 1,
        .data = bytes,
    };
    sp_cpu_texture_read(texture, read->mip, read->layer, &image);
}

sp_native_readback *sp_cpu_begin_read(sp_native_device *device, const sp_native_read *read)
{
    (void)device;
    readback *copy = sp_alloc(1, sizeof *copy + read->size);
    if (!copy) {
        return NULL;
    }
    copy->size = read->size;
    if (read->buffer) {
        memcpy(copy->bytes, ((const sp_cpu_buffer *)read->buffer)->data + read->offset, read->size);
    } else {
        read_level(read, copy->bytes);
    }
    return (sp_native_readback *)copy;
}

bool sp_cpu_finish_read(sp_native_device *device, sp_native_readback *native, bool wait,
                        void *bytes, bool *done)
{
    (void)device;
    (void)wait;
    const readback *copy = (const readback *)native;
    memcpy(bytes, copy->bytes, copy->size);
    *done = true;
    return true;
}

void sp_cpu_destroy_readback(sp_native_device *device, sp_native_readback *native)
{
    (void)device;
    free(native);
}
