// Draws that make geometry of their own.
#ifndef SP_GFX_CPU_AMPLIFY_H
#define SP_GFX_CPU_AMPLIFY_H

#include "gfx/cpu/buffer.h"

#define SP_CPU_GEOMETRY_ENTRIES                                                                    \
    .write_buffer = sp_cpu_write_buffer, .copy_buffer = sp_cpu_copy_buffer,                        \
    .clear_buffer = sp_cpu_clear_buffer, .begin_read = sp_cpu_begin_read,                          \
    .finish_read = sp_cpu_finish_read, .destroy_readback = sp_cpu_destroy_readback,
#define SP_CPU_FREE_GEOMETRY(device)

#endif
