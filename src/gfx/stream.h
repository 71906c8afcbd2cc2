// A dynamic vertex buffer that grows to fit. It is built on the public API alone.
#ifndef SP_GFX_STREAM_H
#define SP_GFX_STREAM_H

#include <southpaw/gfx.h>

// Zero is empty. The owner destroys `buffer`.
typedef struct sp_stream {
    sp_buffer buffer;
    size_t capacity;
} sp_stream;

// Replaces the contents. The buffer's handle may change.
bool sp_stream_write(sp_device *device, sp_stream *stream, const void *data, size_t size,
                     const char *name);

#endif
