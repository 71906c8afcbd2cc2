// What the rasterizer and the stages after it are to do for a pipeline and for a draw.
#ifndef SP_GFX_CPU_PIXEL_PLAN_H
#define SP_GFX_CPU_PIXEL_PLAN_H

#include "gfx/cpu/device.h"
#include "gfx/cpu/finished.h"

// The pipeline has its state. `name` is the user's. Fails only for lack of memory.
bool sp_cpu_plan_pipeline_pixels(sp_cpu_device *device, sp_cpu_pipeline *pipeline,
                                 const char *name);

// The draw is the round's last, and has its pipeline, its bindings and its geometry.
void sp_cpu_plan_draw(sp_cpu_device *device, const sp_native_draw *native, sp_cpu_draw *draw);

// Which of the pass's layers takes the primitive that has this vertex. `finished` is its draw's.
static inline int sp_cpu_layer_of(const sp_cpu_pass *pass, const sp_finished_layout *finished,
                                  uint32_t vertex)
{
    uint32_t layer = finished ? sp_finished_label(finished, vertex)->layer : 0;
    return layer < (uint32_t)pass->info.layers ? (int)layer : 0;
}

// `own` is the factor that is the destination's own channel.
static inline bool sp_cpu_blends_by_alpha(const sp_blend_equation *equation, sp_blend_factor own)
{
    return equation->op == SP_BLEND_OP_ADD &&
           (equation->src == SP_FACTOR_ZERO || equation->src == SP_FACTOR_ONE ||
            equation->src == SP_FACTOR_SRC_ALPHA || equation->src == own) &&
           (equation->dst == SP_FACTOR_ZERO || equation->dst == SP_FACTOR_ONE ||
            equation->dst == SP_FACTOR_SRC_ALPHA || equation->dst == SP_FACTOR_INV_SRC_ALPHA);
}

// Whether stages/blend_fixed.c can do it.
static inline bool sp_cpu_blends_in_fixed_point(const sp_cpu_texture *target,
                                                const sp_blend_state *blend)
{
    return target->storage == SP_STORE_BYTES &&
           sp_cpu_blends_by_alpha(&blend->color, SP_FACTOR_DST_COLOR) &&
           sp_cpu_blends_by_alpha(&blend->alpha, SP_FACTOR_DST_ALPHA);
}

#endif
