// The tests of what HLSL computes.
#ifndef SP_TESTS_CONFORMANCE_HLSL_TESTS_H
#define SP_TESTS_CONFORMANCE_HLSL_TESTS_H

#define HLSL_TESTS(X)                                                                              \
    X(test_float_expressions_match_double_precision)                                               \
    X(test_integer_expressions_match_exactly)                                                      \
    X(test_pixel_shaders_branch_and_loop_as_c_does)                                                \
    X(test_vertex_shaders_branch_and_loop_as_c_does)                                               \
    X(test_spirv_from_another_compiler_branches_and_loops_as_c_does)                               \
    X(test_discard_drops_only_its_own_pixel)                                                       \
    X(test_an_endless_loop_ends_on_the_cpu)                                                        \
    X(test_pixels_that_are_not_drawn_do_not_prolong_loops_on_the_cpu)                              \
    X(test_derivatives_are_differences_within_quads)                                               \
    X(test_derivatives_in_a_branch_see_what_it_stores_in_a_large_array)                            \
    X(test_a_quad_does_not_depend_on_the_rest_of_its_batch)                                        \
    X(test_texture_methods_read_the_right_texels)                                                  \
    X(test_rare_texture_methods_read_the_right_texels)

#define HLSL_DECLARE_TEST(name) void name(void **state);
HLSL_TESTS(HLSL_DECLARE_TEST)

#endif
