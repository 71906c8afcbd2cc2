// Sprites, glyphs and particles are mostly one sample of bytes, times a tint, blended into bytes.
// Such a colour stays in 16-bit fixed point from the filter to the blender, and is never a float.
//
// That rounds differently in the last bit, so whether it is done is decided by the draw and the
// triangle alone, and never by what else is in a batch.
#include "gfx/cpu/stages/sample.h"

uint32_t sp_prepare_tints(sp_worker *worker)
{
    const uint8_t *varyings = worker->draw->pipeline->tint_varyings;
    sp_group *group = &worker->group;
    uint32_t slots = 0;
    for (int first = 0; first < group->triangle_count; first += SP_LANES) {
        sp_vi fits = sp_splat_int(-1);
        sp_vu fixed[4];
        SP_UNROLL
        for (int c = 0; c < 4; c++) {
            sp_vf tint = sp_splat(1);
            if (varyings[c] != SP_NO_TINT) {
                tint = (sp_vf)sp_load(&group->varyings[varyings[c]][0].f[first]);
            }
            fits &= (tint >= 0) & (tint <= 1);
            fixed[c] = (sp_vu)sp_round_to_int(tint * UINT16_MAX);
        }
        sp_store(&worker->pixels.tints[0][first], (sp_vi)(fixed[0] | fixed[2] << 16));
        sp_store(&worker->pixels.tints[1][first], (sp_vi)(fixed[1] | fixed[3] << 16));
        slots |= sp_sign_bits(fits) << first;
    }
    return slots;
}

static void sample_in_fixed_point(const sp_batch *batch, const sp_texture_op *op)
{
    sp_worker *worker = batch->context;
    const sp_batch_resources *bound = batch->resources;
    sp_sample((const sp_cpu_texture *)bound->views[op->texture].texture,
              &bound->samplers[op->sampler]->desc, op, batch->vectors, worker->pixels.fixed_colors);
}

void sp_sample_tinted(sp_worker *worker, int flat_mask)
{
    const sp_cpu_function *function = worker->draw->pipeline->pixel;
    sp_batch batch =
        sp_batch_for(worker, function, SP_PIXEL_STAGE, worker->pixels.vectors, flat_mask);
    batch.texture_op = sample_in_fixed_point;
    batch.context = worker;
    batch.ends_at_sample = true;
    function->run(&batch);
}

#include <southpaw/runtime/lanes_end.h>
