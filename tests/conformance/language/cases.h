// One-line shaders for each rule of the language, with values that are worked out from the rule.
#ifndef SP_TESTS_CONFORMANCE_LANGUAGE_CASES_H
#define SP_TESTS_CONFORMANCE_LANGUAGE_CASES_H

// The shader is the declarations and then a pixel shader with this body, unless that is NULL. It
// sees a = (1, 2, 3, 4), b = (5, 6, 7, 8), m = 9 to 24 by rows, ia = (1, 2, 3, 4), ub = (5, 6, 7,
// 8) and p = (2.5, 1.5), and the other registers of idioms/bench.h.
typedef struct language_case {
    const char *declarations;
    const char *body;
    double expected[4];
} language_case;

// Each list ends with a case that has no declarations.
extern const language_case scope_cases[], struct_cases[], call_cases[], conversion_cases[],
    flow_cases[], intrinsic_cases[], layout_cases[], texture_cases[], level_clamp_cases[],
    preprocessor_cases[];

#endif
