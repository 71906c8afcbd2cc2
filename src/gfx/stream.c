#include "gfx/stream.h"

enum {
    LEAST_SPARE_BYTES = 4096,
    MOST_SPARE_BYTES = 16 << 20
};

bool sp_stream_reserve(sp_device *device, sp_stream *stream, size_t size, const char *name)
{
    if (size > stream->capacity || !stream->buffer.id) {
        size_t spare = size / 2 < MOST_SPARE_BYTES ? size / 2 : MOST_SPARE_BYTES;
        size_t capacity = size + spare + LEAST_SPARE_BYTES;
        sp_buffer larger = sp_buffer_create(
            device, &(sp_buffer_desc){stream->kind, capacity, .dynamic = true, .name = name});
        if (!larger.id) {
            return false;
        }
        sp_buffer_destroy(device, stream->buffer);
        *stream = (sp_stream){larger, capacity, stream->kind};
    }
    return true;
}
