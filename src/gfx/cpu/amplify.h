// Draws that make geometry of their own, or that must see each primitive whole.
#ifndef SP_GFX_CPU_AMPLIFY_H
#define SP_GFX_CPU_AMPLIFY_H

#include "gfx/cpu/buffer.h"

// Allocates all that a pipeline's draws will need, however much they make.
bool sp_cpu_prepare_amplifier(sp_cpu_device *device, const sp_linked_pipeline *state);
void sp_cpu_destroy_amplifier(struct sp_cpu_amplifier *amplifier);

// Runs the stages before the rasterizer now, and records their output as ordinary draws.
bool sp_cpu_amplify(sp_cpu_device *device, const sp_native_draw *native);

#endif
