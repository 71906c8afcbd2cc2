// Recording draws, for amplify.c.
#ifndef SP_GFX_CPU_PASS_H
#define SP_GFX_CPU_PASS_H

#include "gfx/cpu/device.h"
#include "gfx/cpu/finished.h"

// Sets a draw's buffers, its instances and where they all start, which hold until the next flush.
// Returns the count of vertices in each instance.
uint32_t sp_cpu_set_input(const sp_cpu_device *device, const sp_native_draw *native,
                          sp_cpu_draw *draw);

// Flushes, unless a draw can wait along with `bytes` more of the command memory.
void sp_cpu_make_room_for_draw(sp_cpu_device *device, const sp_cpu_pipeline *pipeline,
                               size_t bytes);

// Adds a draw, for which there is room, of primitives that are in the command memory.
bool sp_cpu_record_finished(sp_cpu_device *device, const sp_native_draw *native,
                            const sp_finished_layout *layout);

#endif
