// Draws that make geometry of their own, or that must see each primitive whole.
#ifndef SP_GFX_CPU_AMPLIFY_H
#define SP_GFX_CPU_AMPLIFY_H

#include "gfx/cpu/buffer.h"

#define SP_CPU_GEOMETRY_ENTRIES                                                                    \
    .write_buffer = sp_cpu_write_buffer, .copy_buffer = sp_cpu_copy_buffer,                        \
    .clear_buffer = sp_cpu_clear_buffer, .begin_read = sp_cpu_begin_read,                          \
    .finish_read = sp_cpu_finish_read, .destroy_readback = sp_cpu_destroy_readback,
#define SP_CPU_FREE_GEOMETRY(device) sp_cpu_destroy_amplifier((device)->amplifier)

// Allocates all that a pipeline's draws will need, however much they make.
bool sp_cpu_prepare_amplifier(sp_cpu_device *device, const sp_linked_pipeline *state);
void sp_cpu_destroy_amplifier(struct sp_cpu_amplifier *amplifier);

// Runs the stages before the rasterizer now, and records their output as ordinary draws.
bool sp_cpu_amplify(sp_cpu_device *device, const sp_native_draw *native);

#endif
