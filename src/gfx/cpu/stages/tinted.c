// Sprites, glyphs and particles are mostly one sample of bytes, times a tint, blended into bytes.
// Such a colour stays in 16-bit fixed point from the filter to the blender, and is never a float.
//
// That rounds differently in the last bit, so whether it is done is decided by the draw and the
// triangle alone, and never by what else is in a batch.
#include "gfx/cpu/stages/sample.h"

static const sp_tinting *tinting_of(const sp_worker *worker)
{
    return &worker->draw->pipeline->tinting;
}

uint32_t sp_find_tinted_triangles(const sp_worker *worker)
{
    const sp_cpu_pipeline *pipeline = worker->draw->pipeline;
    const sp_group *group = &worker->group;
    uint32_t slots = 0;
    for (int first = 0; first < group->triangle_count; first += SP_LANES) {
        sp_vi fits = sp_splat_int(-1);
        for (uint64_t left = pipeline->tint_varyings; left; left &= left - 1) {
            sp_vf tint = (sp_vf)sp_load(&group->varyings[__builtin_ctzll(left)][0].f[first]);
            fits &= (tint >= 0) & (tint <= 1);
        }
        slots |= sp_sign_bits(fits) << first;
    }
    return slots;
}

static void sample_in_fixed_point(const sp_batch *batch, const sp_texture_op *op)
{
    sp_worker *worker = batch->context;
    sp_texture_op own = *op;
    own.results = worker->pixels.fixed_colors;
    own.keeps_fixed_point = true;
    sp_run_texture_op(batch, &own);
}

// In 65536ths, for two channels.
SP_INLINE sp_vh read_tints(const sp_worker *worker, int low_channel, int vector)
{
    sp_vu tints[2];
    SP_UNROLL
    for (int half = 0; half < 2; half++) {
        int row = tinting_of(worker)->rows[low_channel + 2 * half];
        sp_vf tint = sp_splat(1);
        if (row != SP_NO_TINT) {
            tint = SP_FLOATS(&worker->inputs[row])[vector];
        }
        tints[half] = (sp_vu)sp_round_to_int(tint * UINT16_MAX);
    }
    return (sp_vh)(tints[0] | tints[1] << 16);
}

void sp_sample_tinted(sp_worker *worker, int flat_mask)
{
    sp_pixels *pixels = &worker->pixels;
    const sp_cpu_function *function = worker->draw->pipeline->pixel;
    sp_batch batch = sp_batch_for(worker, function, SP_PIXEL_STAGE, pixels->vectors, flat_mask);
    batch.texture_op = sample_in_fixed_point;
    batch.context = worker;
    batch.ends_at_sample = true;
    function->run(&batch);
    pixels->tint_mask = flat_mask;
    for (int i = 0, vectors = flat_mask ? pixels->vectors : 1; i < vectors; i++) {
        SP_INTS(&pixels->tints[0])[i] = (sp_vi)read_tints(worker, 0, i);
        SP_INTS(&pixels->tints[1])[i] = (sp_vi)read_tints(worker, 1, i);
    }
}

#include <southpaw/runtime/lanes_end.h>
