#include "gfx/cpu/stages/depth.h"

// An sp_stencil_step, before the reference is added to those that take it.
static const struct step {
    int32_t kept;
    int32_t flipped;
    int32_t added;
    bool clamps;
} steps[] = {
    [SP_STENCIL_ZERO] = {0},
    [SP_STENCIL_REPLACE] = {0},
    [SP_STENCIL_INCREMENT_CLAMP] = {UINT8_MAX, 0, 1, true},
    [SP_STENCIL_DECREMENT_CLAMP] = {UINT8_MAX, 0, -1, true},
    [SP_STENCIL_INVERT] = {UINT8_MAX, UINT8_MAX, 0},
    [SP_STENCIL_INCREMENT_WRAP] = {UINT8_MAX, 0, 1},
    [SP_STENCIL_DECREMENT_WRAP] = {UINT8_MAX, 0, -1},
};

static sp_comparison comparison_for(sp_compare compare)
{
    const sp_vi yes = sp_splat_int(-1);
    const sp_vi no = {0};
    sp_vi if_equal = sp_accepts(compare, no, yes, no);
    return (sp_comparison){if_equal, sp_accepts(compare, yes, no, no) ^ if_equal,
                           sp_accepts(compare, no, no, yes) ^ if_equal};
}

// A value wraps when the write mask drops its high bits.
static sp_stencil_step step_for(sp_stencil_op op, int reference)
{
    const struct step *step = &steps[op];
    return (sp_stencil_step){
        sp_splat_int(step->kept),
        sp_splat_int(step->flipped),
        sp_splat_int(op == SP_STENCIL_REPLACE ? reference : step->added),
        sp_splat_int(step->clamps ? 0 : INT32_MIN),
        sp_splat_int(step->clamps ? UINT8_MAX : INT32_MAX),
    };
}

static void prepare_face(const sp_stencil_face *state, int reference, sp_face_tests *face)
{
    if (state->compare != SP_COMPARE_ALWAYS) {
        face->work |= SP_COMPARES_STENCIL;
        face->stencil = comparison_for(state->compare);
    }
    const sp_stencil_op ops[SP_STENCIL_OUTCOMES] = {state->pass, state->depth_fail, state->fail};
    for (int i = 0; i < SP_STENCIL_OUTCOMES; i++) {
        if (ops[i] != SP_STENCIL_KEEP) {
            face->work |= (unsigned)SP_CHANGES_STENCIL << i;
            face->steps[i] = step_for(ops[i], reference);
        }
    }
}

void sp_prepare_tests(sp_worker *worker)
{
    const sp_cpu_draw *draw = worker->draw;
    const sp_linked_pipeline *state = &draw->pipeline->state;
    sp_tests *tests = &worker->tests;
    tests->depth = comparison_for(state->depth.compare);
    tests->faces[0].work = tests->faces[1].work =
        (draw->tests_depth ? SP_COMPARES_DEPTH : 0) | (draw->writes_depth ? SP_WRITES_DEPTH : 0);
    if (draw->tests_stencil) {
        tests->read_mask = sp_splat_int(state->stencil.read_mask);
        tests->write_mask = sp_splat_int(state->stencil.write_mask);
        tests->reference = tests->read_mask & draw->stencil_reference;
        prepare_face(&state->stencil.front, draw->stencil_reference, &tests->faces[0]);
        prepare_face(&state->stencil.back, draw->stencil_reference, &tests->faces[1]);
    }
}

#include <southpaw/runtime/lanes_end.h>
