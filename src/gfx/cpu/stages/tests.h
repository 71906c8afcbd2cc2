// A draw's depth and stencil state as vectors, so that the tests take no choice for each sample.
#ifndef SP_GFX_CPU_STAGES_TESTS_H
#define SP_GFX_CPU_STAGES_TESTS_H

#include "gfx/cpu/stages/lanes.h"

// Masks: the outcome for equal values, and whether that for a lesser or a greater one differs.
typedef struct sp_comparison {
    sp_vi if_equal;
    sp_vi less_differs;
    sp_vi greater_differs;
} sp_comparison;

// Every stencil operation is `((stored & kept) ^ flipped) + added`, from `least` to `greatest`.
typedef struct sp_stencil_step {
    sp_vi kept;
    sp_vi flipped;
    sp_vi added;
    sp_vi least;
    sp_vi greatest;
} sp_stencil_step;

typedef enum sp_stencil_outcome {
    SP_BOTH_PASSED,
    SP_DEPTH_FAILED,
    SP_STENCIL_FAILED,
    SP_STENCIL_OUTCOMES,
} sp_stencil_outcome;

// What there is to do, as bits. Those from SP_CHANGES_STENCIL are one for each outcome.
enum {
    SP_COMPARES_DEPTH = 1,
    SP_WRITES_DEPTH = 2,
    SP_COMPARES_STENCIL = 4,
    SP_CHANGES_STENCIL = 8,
};

typedef struct sp_face_tests {
    sp_comparison stencil;
    sp_stencil_step steps[SP_STENCIL_OUTCOMES];
    unsigned work;
} sp_face_tests;

// Only what a face's `work` needs is set.
typedef struct sp_tests {
    sp_comparison depth;
    sp_vi read_mask;
    sp_vi write_mask;
    sp_vi reference;        // Within the read mask.
    sp_face_tests faces[2]; // The front first.
} sp_tests;

#endif
