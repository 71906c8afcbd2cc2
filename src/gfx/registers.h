// What draws and dispatches share: checking what is bound against what the shaders declare.
#ifndef SP_GFX_REGISTERS_H
#define SP_GFX_REGISTERS_H

#include "gfx/device.h"

// The pipeline that is set, if it suits the open pass; else NULL with an error.
sp_pipeline_record *sp_current_pipeline(const sp_device *device);

// Fills in `device->draw.stages` for a pipeline. The two buffers, which may be zero, are the others
// that the call reads.
bool sp_resolve_registers(sp_device *device, sp_pipeline_record *pipeline, sp_buffer indices,
                          sp_buffer arguments);

// The storage buffer that holds `size` bytes of indirect arguments, or NULL with an error.
sp_native_buffer *sp_resolve_arguments(const sp_device *device, sp_buffer buffer, size_t offset,
                                       size_t size);

// The record of a buffer that must be bound, or NULL with an error.
sp_buffer_record *sp_bound_buffer(const sp_device *device, sp_buffer buffer);

static inline sp_view_handle sp_bound_view(const sp_device *device, int stage,
                                           const sp_shader_view *view)
{
    return view->writable ? device->pass.writables[view->slot]
                          : device->stages[stage].views[view->slot];
}

// Checks what a `t` or `u` register holds, which may be nothing.
bool sp_resolve_view(sp_device *device, sp_view_handle handle, const sp_shader_view *view,
                     sp_native_view *native);

// Finds or makes what a register with nothing bound is given.
bool sp_find_stand_in(sp_device *device, const sp_shader_view *view, sp_view_handle *handle);

// What shaders write of a texture: its first mip.
static inline sp_levels sp_written_levels(sp_levels levels)
{
    levels.mips = 1;
    return levels;
}

bool sp_levels_overlap(sp_levels a, sp_levels b);

// Fails if a call writes what it also has bound in another way. All its handles must be live.
bool sp_check_hazards(const sp_device *device, const sp_pipeline_record *pipeline,
                      sp_buffer indices, sp_buffer arguments);

#endif
