// A dynamic buffer of vertices or indices that grows to fit. It is built on the public API alone.
#ifndef SP_GFX_STREAM_H
#define SP_GFX_STREAM_H

#include <southpaw/gfx.h>

// Zero is empty. The owner destroys `buffer`.
typedef struct sp_stream {
    sp_buffer buffer;
    size_t capacity;
    sp_buffer_kind kind;
} sp_stream;

// Makes sure that the buffer holds `size` bytes. Its handle may change, and its contents be lost.
bool sp_stream_reserve(sp_device *device, sp_stream *stream, size_t size, const char *name);

#endif
