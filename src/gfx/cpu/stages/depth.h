// The depth and stencil tests (17.8 to 17.11).
#ifndef SP_GFX_CPU_STAGES_DEPTH_H
#define SP_GFX_CPU_STAGES_DEPTH_H

#include "gfx/cpu/stages/worker.h"

// The outcomes that a comparison accepts are the bits of its place in sp_compare.
SP_INLINE sp_vi sp_accepts(sp_compare compare, sp_vi less, sp_vi equal, sp_vi greater)
{
    int outcomes = (int)compare - SP_COMPARE_NEVER;
    return (less & -(outcomes & 1)) | (equal & -(outcomes >> 1 & 1)) | (greater & -(outcomes >> 2));
}

SP_INLINE sp_vi sp_passes(sp_compare compare, sp_vi value, sp_vi stored)
{
    return sp_accepts(compare, (value < stored), value == stored, (value > stored));
}

SP_INLINE sp_vi sp_floats_pass(sp_compare compare, sp_vf value, sp_vf stored)
{
    if (compare == SP_COMPARE_LESS_EQUAL) {
        return value <= stored;
    }
    return sp_accepts(compare, (value < stored), value == stored, (value > stored));
}

// A sample's depth is its block's plus its own step from there. Every test takes it in these two
// parts, so that a surface drawn twice has the same depth, whatever the state.
SP_INLINE sp_vf sp_depth_at(float depth, float dx, float dy, sp_vf x, sp_vf y)
{
    return x * dx + y * dy + depth;
}

SP_INLINE sp_vf sp_depth_step(float dx, float dy, sp_vi x, sp_vi y, int samples, int sample)
{
    sp_vf across = sp_to_float(x);
    sp_vf down = sp_to_float(y);
    if (samples > 1) {
        across += (float)sp_sample_positions[sample][0] / 16;
        down += (float)sp_sample_positions[sample][1] / 16;
    }
    return across * dx + down * dy;
}

// Floats that are not negative sort as their bits do.
SP_INLINE sp_vi sp_stored_depth(sp_vf depth, float low, float high, bool is_float)
{
    depth = sp_clamp_lanes(depth, low, high);
    return is_float ? (sp_vi)depth : sp_round_to_int(depth);
}

SP_INLINE sp_vi sp_apply_stencil_op(sp_stencil_op op, sp_vi stored, int reference)
{
    switch (op) {
    case SP_STENCIL_ZERO:
        return sp_splat_int(0);
    case SP_STENCIL_REPLACE:
        return sp_splat_int(reference);
    case SP_STENCIL_INCREMENT_CLAMP:
        return sp_min_int(stored + 1, sp_splat_int(UINT8_MAX));
    case SP_STENCIL_DECREMENT_CLAMP:
        return sp_max_int(stored - 1, sp_splat_int(0));
    case SP_STENCIL_INVERT:
        return ~stored;
    case SP_STENCIL_INCREMENT_WRAP:
        return stored + 1;
    case SP_STENCIL_DECREMENT_WRAP:
        return stored - 1;
    default:
        return stored;
    }
}

// Updates the stencil of the covered lanes, and returns those that pass both tests.
static inline __attribute__((unused)) sp_vi sp_test_stencil(const sp_cpu_draw *draw, bool back,
                                                            sp_vi covered, sp_vi depth_passed,
                                                            sp_vi *stencil)
{
    const sp_stencil_state *state = &draw->pipeline->state.stencil;
    const sp_stencil_face *face = back ? &state->back : &state->front;
    int reference = draw->stencil_reference;
    sp_vi stored = *stencil;
    sp_vi passed = sp_passes(face->compare, sp_splat_int(reference & state->read_mask),
                             stored & state->read_mask);
    sp_vi if_passed =
        sp_select_int(depth_passed, sp_apply_stencil_op(face->pass, stored, reference),
                      sp_apply_stencil_op(face->depth_fail, stored, reference));
    sp_vi result =
        sp_select_int(passed, if_passed, sp_apply_stencil_op(face->fail, stored, reference));
    *stencil = sp_select_int(covered & state->write_mask, result, stored);
    return covered & passed & depth_passed;
}

// Both tests with their writes, for any state. Returns the lanes that pass.
SP_INLINE sp_vi sp_test_samples(const sp_cpu_draw *draw, const sp_cpu_triangle *triangle,
                                sp_vi covered, sp_vi depth, sp_vi *stored_depth, sp_vi *stencil)
{
    sp_vi passed = draw->tests_depth
                       ? sp_passes(draw->pipeline->state.depth.compare, depth, *stored_depth)
                       : covered;
    if (draw->tests_stencil) {
        passed =
            sp_test_stencil(draw, triangle->flags & SP_TRIANGLE_BACK, covered, passed, stencil);
    }
    passed &= covered;
    if (draw->writes_depth) {
        *stored_depth = sp_select_int(passed, depth, *stored_depth);
    }
    return passed;
}

#endif
