// Copying, clearing and reading back buffers and textures, and queries of the device's work.
//
// These take their turn among draws and dispatches. Unless one says otherwise, it is refused inside
// a pass that draws, and allowed inside a pass of dispatches. Offsets and sizes in buffers are
// multiples of 4, and a dynamic buffer can take part only if it is a storage buffer.
#ifndef SOUTHPAW_TRANSFER_H
#define SOUTHPAW_TRANSFER_H

#include <southpaw/gfx.h>

#ifdef __cplusplus
extern "C" {
#endif

// --- Buffers ---

// Replaces some bytes of a storage buffer, in a pass or outside. Earlier work keeps the old ones.
SP_API bool sp_buffer_write(sp_device *device, sp_buffer buffer, size_t offset, const void *data,
                            size_t size);

// Copies bytes between two different buffers.
SP_API bool sp_buffer_copy(sp_device *device, sp_buffer to, size_t to_offset, sp_buffer from,
                           size_t from_offset, size_t size);

// Sets every 32-bit word of a storage buffer. Its counter stays.
SP_API bool sp_buffer_clear(sp_device *device, sp_buffer buffer, uint32_t word);

// Waits for the device, and copies bytes of a buffer into `data`.
SP_API bool sp_buffer_read(sp_device *device, sp_buffer buffer, size_t offset, void *data,
                           size_t size);

// --- Textures ---

// A rectangle of one level, and where it goes. Compressed copies cover whole blocks, and those of
// depth or of several samples cover whole levels.
typedef struct sp_texture_region {
    sp_texture_origin to;
    sp_texture_origin from;
    int width; // Default: to the edge of the source's level.
    int height;
} sp_texture_region;

// Copies between textures of one format (or its sRGB twin) and sample count, which are both 1D,
// both 3D or neither. A NULL region copies every level, between textures of one size. A texture can
// be copied to another level of itself.
SP_API bool sp_texture_copy(sp_device *device, sp_texture to, sp_texture from,
                            const sp_texture_region *region);

// Sets every texel of a writable texture. For an integer format, as in a pass's clear, each channel
// is rounded toward zero and saturated: so INFINITY gives a uint of all ones.
SP_API bool sp_texture_clear(sp_device *device, sp_texture texture, sp_color color);

// Filters the first mip of a colour render target down into the rest, in every layer.
SP_API bool sp_texture_generate_mips(sp_device *device, sp_texture texture);

// A number that grows with each update of a texture and each copy into it, for what is made from
// its texels and kept. It is 0 if that cannot be told: for a render target, a writable texture and
// a stale handle. Allowed in any pass.
SP_API uint64_t sp_texture_revision(const sp_device *device, sp_texture texture);

// --- Reading without a stall ---

// A handle to a copy that is on its way from the device.
typedef struct sp_readback {
    uint64_t id;
} sp_readback;

// Start what sp_buffer_read() and sp_texture_read() do, and return at once.
SP_API sp_readback sp_buffer_read_later(sp_device *device, sp_buffer buffer, size_t offset,
                                        size_t size);
SP_API sp_readback sp_texture_read_later(sp_device *device, sp_texture texture, int mip, int layer);

// Whether the copy has arrived, which takes a frame or two on a GPU. Allowed in any pass, as are
// the next three. It is also true after a failure, so that a loop that waits for it ends.
SP_API bool sp_readback_ready(sp_device *device, sp_readback readback);

// The bytes, or NULL on failure. Waits for them if need be. They live as long as the handle.
SP_API const void *sp_readback_data(sp_device *device, sp_readback readback);

// The same for a texture's level, as an image.
SP_API const sp_image *sp_readback_image(sp_device *device, sp_readback readback);

// Destroys a readback, whether or not it has arrived.
SP_API void sp_readback_destroy(sp_device *device, sp_readback readback);

// --- Queries, which are allowed in any pass ---

// A handle to a measurement of the device's work. It can be used again and again.
typedef struct sp_query {
    uint64_t id;
} sp_query;

// What a query measures.
typedef enum sp_query_kind {
    SP_QUERY_OCCLUSION, // The samples that are drawn between its begin and its end.
    SP_QUERY_TIMESTAMP, // When the work before its end is done: nanoseconds, from no fixed time.
} sp_query_kind;

// Makes a query.
SP_API sp_query sp_query_create(sp_device *device, sp_query_kind kind);

// Begins an occlusion query, inside a pass that draws. One can be open at a time, and the end of
// the pass ends it.
SP_API bool sp_query_begin(sp_device *device, sp_query query);

// Ends an occlusion query, or takes a timestamp. Any earlier result is forgotten.
SP_API bool sp_query_end(sp_device *device, sp_query query);

// Whether the result has arrived. It is also true after a failure.
SP_API bool sp_query_ready(sp_device *device, sp_query query);

// Gives the result, and waits for it if need be.
SP_API bool sp_query_result(sp_device *device, sp_query query, uint64_t *result);

// Destroys a query.
SP_API void sp_query_destroy(sp_device *device, sp_query query);

#ifdef __cplusplus
}
#endif

#endif
