// Compute shaders, the buffers and textures that shaders write, and work whose size they decide.
//
// Each draw, dispatch and copy sees all that those before it wrote, so there are no barriers to
// place. Out of range, a shader's reads give zero and its writes vanish. What a call writes, it
// cannot also have bound in another way; views of different mips or layers do not clash.
#ifndef SOUTHPAW_COMPUTE_H
#define SOUTHPAW_COMPUTE_H

#include <southpaw/gfx.h>

#ifdef __cplusplus
extern "C" {
#endif

// The most groups of a dispatch, along each axis.
#define SP_MAX_DISPATCH_GROUPS 65535

// --- Bindings ---

// Binds a storage buffer to a `t` register, in place of any texture. With none it reads as zeros.
SP_API bool sp_set_buffer(sp_device *device, sp_stages stages, int slot, sp_buffer buffer);

// Binds a storage buffer to a `u` register of the pass: a compute shader's or a pixel shader's. The
// colour targets take a pixel shader's first `u` registers, one each.
SP_API bool sp_set_writable_buffer(sp_device *device, int slot, sp_buffer buffer);

// The same for the first mip of a writable texture, or of a view of one. Shaders write a cube as an
// RWTexture2DArray.
SP_API bool sp_set_writable_texture(sp_device *device, int slot, sp_texture texture);

// --- Counters ---

// Sets the counter that Append, Consume, IncrementCounter and DecrementCounter step. Every storage
// buffer has one, which starts at 0.
SP_API bool sp_buffer_set_count(sp_device *device, sp_buffer buffer, uint32_t count);

// Copies a counter into another buffer, as sp_buffer_copy() would: among indirect arguments, say.
SP_API bool sp_buffer_copy_count(sp_device *device, sp_buffer to, size_t offset, sp_buffer from);

// Waits for a counter, and reads it.
SP_API bool sp_buffer_read_count(sp_device *device, sp_buffer buffer, uint32_t *count);

// --- Dispatches ---

// Begins a pass of dispatches, with nothing bound. sp_pass_end() ends it. `name`, which may be
// NULL, is for messages.
SP_API bool sp_compute_begin(sp_device *device, const char *name);

// Runs x * y * z groups of the current pipeline's compute shader; 0 runs none.
SP_API bool sp_dispatch(sp_device *device, int x, int y, int z);

// --- Indirect work. Offsets into the storage buffer of arguments are multiples of 4. ---

// A dispatch with any count over SP_MAX_DISPATCH_GROUPS does nothing.
typedef struct sp_dispatch_arguments {
    uint32_t x;
    uint32_t y;
    uint32_t z;
} sp_dispatch_arguments;

// The fields of an sp_draw_desc that has no indices.
typedef struct sp_draw_arguments {
    uint32_t count;
    uint32_t instances;
    uint32_t first;
    uint32_t first_instance;
} sp_draw_arguments;

// The fields of an sp_draw_desc that has indices.
typedef struct sp_draw_indexed_arguments {
    uint32_t count;
    uint32_t instances;
    uint32_t first;
    int32_t base_vertex;
    uint32_t first_instance;
} sp_draw_indexed_arguments;

// Dispatches what an sp_dispatch_arguments in a buffer says.
SP_API bool sp_dispatch_indirect(sp_device *device, sp_buffer arguments, size_t offset);

// Draws what an sp_draw_arguments in a buffer says.
SP_API bool sp_draw_indirect(sp_device *device, sp_buffer arguments, size_t offset);

// Draws what an sp_draw_indexed_arguments in a buffer says.
SP_API bool sp_draw_indexed_indirect(sp_device *device, sp_buffer indices, sp_buffer arguments,
                                     size_t offset);

#ifdef __cplusplus
}
#endif

#endif
