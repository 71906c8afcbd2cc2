// What the rasterizer and the stages after it are to do for a pipeline and for a draw.
#ifndef SP_GFX_CPU_PIXEL_PLAN_H
#define SP_GFX_CPU_PIXEL_PLAN_H

#include "gfx/cpu/device.h"

// The pipeline has its state. `name` is the user's. Fails only for lack of memory.
bool sp_cpu_plan_pipeline_pixels(sp_cpu_device *device, sp_cpu_pipeline *pipeline,
                                 const char *name);

// The draw is the round's last, and has its pipeline, its bindings and its geometry.
void sp_cpu_plan_draw(sp_cpu_device *device, const sp_native_draw *native, sp_cpu_draw *draw);

#endif
