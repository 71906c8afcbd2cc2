// The depth and stencil tests (D3D11.3, 17.8 to 17.11).
#ifndef SP_GFX_CPU_STAGES_DEPTH_H
#define SP_GFX_CPU_STAGES_DEPTH_H

#include "gfx/cpu/stages/worker.h"

// The outcomes that a comparison accepts are the bits of its place in sp_compare.
SP_INLINE sp_vi sp_accepts(sp_compare compare, sp_vi less, sp_vi equal, sp_vi greater)
{
    int outcomes = (int)compare - SP_COMPARE_NEVER;
    return (less & -(outcomes & 1)) | (equal & -(outcomes >> 1 & 1)) | (greater & -(outcomes >> 2));
}

SP_INLINE sp_vi sp_passes(const sp_comparison *by, sp_vi value, sp_vi stored)
{
    return by->if_equal ^ ((value < stored) & by->less_differs) ^
           ((value > stored) & by->greater_differs);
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
SP_INLINE sp_vf sp_depths_at(sp_vf depth, sp_vf dx, sp_vf dy, sp_vf x, sp_vf y)
{
    return x * dx + y * dy + depth;
}

SP_INLINE sp_vf sp_depth_at(float depth, float dx, float dy, sp_vf x, sp_vf y)
{
    return sp_depths_at(sp_splat(depth), sp_splat(dx), sp_splat(dy), x, y);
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

SP_INLINE const sp_face_tests *sp_face_of(const sp_worker *worker, uint32_t triangle)
{
    return &worker->tests.faces[(sp_triangle_at(worker, triangle)->flags & SP_TRIANGLE_BACK) != 0];
}

// `work` is the face's, which the caller keeps in a register.
SP_INLINE sp_vi sp_passes_stencil(const sp_tests *tests, const sp_face_tests *face, unsigned work,
                                  const sp_vi *stencil)
{
    return work & SP_COMPARES_STENCIL
               ? sp_passes(&face->stencil, tests->reference, *stencil & tests->read_mask)
               : sp_splat_int(-1);
}

// Both tests with their writes, for any state. Returns the lanes that pass.
SP_INLINE sp_vi sp_test_samples(const sp_tests *tests, const sp_face_tests *face, unsigned work,
                                sp_vi covered, sp_vi depth, sp_vi *stored_depth, sp_vi *stencil)
{
    sp_vi in_stencil = covered & sp_passes_stencil(tests, face, work, stencil);
    sp_vi passed = in_stencil;
    if (work & SP_COMPARES_DEPTH) {
        passed &= sp_passes(&tests->depth, depth, *stored_depth);
    }
    if (work & SP_WRITES_DEPTH) {
        *stored_depth = (sp_vi)sp_select(passed, (sp_vf)depth, (sp_vf)*stored_depth);
    }
    // No lane has two outcomes, so each step can work on what the last one left.
    const sp_vi outcomes[SP_STENCIL_OUTCOMES] = {passed, in_stencil ^ passed, covered ^ in_stencil};
    SP_UNROLL
    for (int i = 0; i < SP_STENCIL_OUTCOMES; i++) {
        if (work & SP_CHANGES_STENCIL << i) {
            const sp_stencil_step *step = &face->steps[i];
            sp_vi value = sp_clamp_int(((*stencil & step->kept) ^ step->flipped) + step->added,
                                       step->least, step->greatest);
            *stencil ^= (*stencil ^ value) & outcomes[i] & tests->write_mask;
        }
    }
    return passed;
}

#endif
