// Vectors, quaternions, matrices, views and projections.
#include "base/memory.h"
#include "math/samples.h"

static const sp_vec3 X = {1, 0, 0};
static const sp_vec3 Y = {0, 1, 0};
static const sp_vec3 Z = {0, 0, 1};
static const sp_vec3 ORIGIN = {0, 0, 0};

static void assert_matrix(sp_mat4 actual, sp_mat4 expected, double tolerance)
{
    for (int i = 0; i < 16; i++) {
        assert_near(actual.m[i / 4][i % 4], expected.m[i / 4][i % 4], tolerance);
    }
}

static void positive_turns_follow_the_left_hand(void **state)
{
    (void)state;
    float quarter = SP_PI / 2;
    assert_vector(sp_vec3_cross(X, Y), 0, Z);
    assert_vector(sp_vec3_transform_point(Y, sp_mat4_rotation_x(quarter)), 1e-6, Z);
    assert_vector(sp_vec3_transform_point(Z, sp_mat4_rotation_y(quarter)), 1e-6, X);
    assert_vector(sp_vec3_transform_point(X, sp_mat4_rotation_z(quarter)), 1e-6, Y);
    assert_vector(sp_vec3_rotate(Z, sp_quat_from_euler(0, quarter, 0)), 1e-6, X);
    assert_vector(sp_vec3_rotate(Y, sp_quat_from_euler(quarter, 0, 0)), 1e-6, Z);
    sp_vec2 turned = sp_vec2_rotate((sp_vec2){2, 1}, quarter);
    assert_near(sp_vec2_length(sp_vec2_subtract(turned, (sp_vec2){-1, 2})), 0, 1e-6);
}

static void a_world_matrix_scales_then_turns_then_moves(void **state)
{
    (void)state;
    sp_vec3 scale = {2, 3, 4};
    sp_vec3 offset = {10, 20, 30};
    sp_mat4 world = sp_mat4_compose(scale, sp_quat_from_axis(Y, SP_PI / 2), offset);
    assert_vector(sp_vec3_transform_point((sp_vec3){1, 1, 1}, world), 1e-5, (sp_vec3){14, 23, 28});
    assert_vector(sp_vec3_transform_direction(Z, world), 1e-5, (sp_vec3){4, 0, 0});
    sp_mat4 product = sp_mat4_multiply(sp_mat4_scaling(scale), sp_mat4_rotation_y(SP_PI / 2));
    assert_matrix(sp_mat4_multiply(product, sp_mat4_translation(offset)), world, 1e-5);
    assert_near(sp_mat4_determinant(world), 24, 1e-4);
}

static void quaternions_and_matrices_agree(void **state)
{
    (void)state;
    uint64_t seed = 1;
    for (int i = 0; i < TRIALS; i++) {
        sp_quat a = random_rotation(&seed);
        sp_quat b = random_rotation(&seed);
        sp_vec3 v = random_vector(&seed, -3, 3);
        sp_mat4 m = sp_mat4_rotation(a);
        assert_vector(sp_vec3_rotate(v, a), 1e-5, sp_vec3_transform_point(v, m));
        assert_matrix(sp_mat4_rotation(sp_quat_multiply(a, b)),
                      sp_mat4_multiply(m, sp_mat4_rotation(b)), 1e-5);
        assert_matrix(sp_mat4_rotation(sp_quat_inverse(a)), sp_mat4_transpose(m), 1e-6);
        sp_quat look = sp_quat_look(sp_vec3_rotate(Z, a), sp_vec3_rotate(Y, a));
        assert_matrix(sp_mat4_rotation(look), m, 1e-5);
        sp_mat4 roll_pitch = sp_mat4_multiply(sp_mat4_rotation_z(v.z), sp_mat4_rotation_x(v.x));
        assert_matrix(sp_mat4_rotation(sp_quat_from_euler(v.x, v.y, v.z)),
                      sp_mat4_multiply(roll_pitch, sp_mat4_rotation_y(v.y)), 1e-5);
    }
}

static void the_zero_quaternion_is_no_rotation(void **state)
{
    (void)state;
    sp_quat none = {0};
    const sp_quat results[] = {
        none,
        sp_quat_inverse(none),
        sp_quat_normalize(none),
        sp_quat_multiply(none, none),
        sp_quat_slerp(none, none, 0.3f),
        sp_quat_from_axis(ORIGIN, 1),
    };
    for (size_t i = 0; i < SP_COUNT_OF(results); i++) {
        assert_matrix(sp_mat4_rotation(results[i]), sp_mat4_identity(), 0);
        assert_vector(sp_vec3_rotate(X, results[i]), 0, X);
    }
    assert_vector(sp_vec3_rotate(X, sp_quat_multiply(none, (sp_quat){0, 0, 1, 0})), 0,
                  (sp_vec3){-1, 0, 0});
}

static void slerp_turns_steadily_the_shorter_way(void **state)
{
    (void)state;
    uint64_t seed = 2;
    for (int i = 0; i < TRIALS; i++) {
        sp_quat start = random_rotation(&seed);
        sp_vec3 axis = random_vector(&seed, -1, 1);
        float angle = test_random_between(&seed, -3.1f, 3.1f) * (i % 2 ? 1 : 0.01f);
        float t = test_random_between(&seed, 0, 1);
        sp_quat end = sp_quat_multiply(start, sp_quat_from_axis(axis, angle + i % 3 * 2 * SP_PI));
        sp_quat expected = sp_quat_multiply(start, sp_quat_from_axis(axis, angle * t));
        assert_matrix(sp_mat4_rotation(sp_quat_slerp(start, end, t)), sp_mat4_rotation(expected),
                      1e-5);
    }
}

static void decomposing_and_composing_gives_the_matrix_back_even_if_flat_or_mirrored(void **state)
{
    (void)state;
    uint64_t seed = 3;
    for (int i = 0; i < TRIALS; i++) {
        sp_vec3 signs = {i % 3 - 1, i / 3 % 3 - 1, i / 9 % 3 - 1};
        sp_mat4 world = sp_mat4_multiply(sp_mat4_scaling(signs), random_world(&seed));
        sp_vec3 scale;
        sp_quat rotation;
        sp_vec3 translation;
        sp_mat4_decompose(world, &scale, &rotation, &translation);
        assert_matrix(sp_mat4_compose(scale, rotation, translation), world, 1e-5);
    }
}

static void a_matrix_times_its_inverse_is_the_identity(void **state)
{
    (void)state;
    uint64_t seed = 4;
    for (int i = 0; i < TRIALS; i++) {
        sp_mat4 m = sp_mat4_multiply(random_world(&seed), sp_mat4_perspective(1, 1.5f, 2, 50));
        assert_matrix(sp_mat4_multiply(m, sp_mat4_inverse(m)), sp_mat4_identity(), 1e-3);
    }
    assert_matrix(sp_mat4_inverse(sp_mat4_scaling(X)), (sp_mat4){0}, 0);
}

static void normals_stay_at_right_angles_to_a_scaled_surface(void **state)
{
    (void)state;
    const sp_vec3 scales[] = {{2, 1, 1}, {-2, 1, 1}, {1, 0, 1}};
    const sp_vec3 expected[] = {{0.447f, 0.894f, 0}, {-0.447f, 0.894f, 0}, {0, 1, 0}};
    for (int i = 0; i < 3; i++) {
        sp_mat4 m = sp_mat4_normal(sp_mat4_scaling(scales[i]));
        sp_vec3 normal = sp_vec3_transform_direction((sp_vec3){0.707f, 0.707f, 0}, m);
        assert_vector(sp_vec3_normalize(normal), 1e-3, expected[i]);
    }
}

static void vectors_of_any_length_normalize(void **state)
{
    (void)state;
    assert_vector(sp_vec3_normalize((sp_vec3){3e30f, 4e30f, 0}), 1e-6, (sp_vec3){0.6f, 0.8f, 0});
    assert_vector(sp_vec3_normalize((sp_vec3){0, 0, 1e-40f}), 0, Z);
    assert_vector(sp_vec3_normalize(ORIGIN), 0, ORIGIN);
    assert_vector(sp_vec3_normalize((sp_vec3){NAN, 0, 1}), 0, ORIGIN);
    assert_near(sp_vec2_normalize((sp_vec2){-3, 4}).x, -0.6, 1e-6);
}

static void a_view_is_orthonormal_even_straight_down_or_with_no_direction(void **state)
{
    (void)state;
    const sp_vec3 eyes[] = {{0, 30, 0}, {0, -30, 0}, {1e-5f, 30, 0}, {0, 0, 0}, {1, 2, 3}};
    for (size_t i = 0; i < 2 * SP_COUNT_OF(eyes); i++) {
        sp_vec3 eye = eyes[i / 2];
        sp_mat4 view = sp_mat4_look_at(eye, ORIGIN, i % 2 ? Y : ORIGIN);
        assert_vector(sp_vec3_transform_point(ORIGIN, view), 1e-5,
                      (sp_vec3){0, 0, sp_vec3_length(eye)});
        sp_mat4 turn = sp_mat4_multiply(sp_mat4_translation(eye), view);
        assert_matrix(sp_mat4_multiply(turn, sp_mat4_transpose(turn)), sp_mat4_identity(), 1e-5);
        assert_near(sp_mat4_determinant(view), 1, 1e-5);
    }
}

static void projections_take_the_corners_of_their_volume_to_those_of_the_viewport(void **state)
{
    (void)state;
    const struct {
        sp_mat4 projection;
        sp_vec3 near_top_left, far_bottom_right;
    } cases[] = {
        {sp_mat4_perspective(SP_PI / 2, 2, 1, 10), {-2, 1, 1}, {20, -10, 10}},
        {sp_mat4_perspective_rh(SP_PI / 2, 2, 1, 10), {-2, 1, -1}, {20, -10, -10}},
        {sp_mat4_orthographic(1, 5, 7, 2, 3, 9), {1, 2, 3}, {5, 7, 9}},
        {sp_mat4_orthographic_rh(1, 5, 2, 7, 3, 9), {1, 7, -3}, {5, 2, -9}},
    };
    sp_rect viewport = {10, 20, 200, 100};
    for (size_t i = 0; i < SP_COUNT_OF(cases); i++) {
        sp_mat4 m = cases[i].projection;
        assert_vector(sp_vec3_project(cases[i].near_top_left, viewport, m), 1e-4,
                      (sp_vec3){10, 20, 0});
        assert_vector(sp_vec3_unproject((sp_vec3){210, 120, 1}, viewport, m), 1e-4,
                      cases[i].far_bottom_right);
        sp_ray ray = sp_ray_from_pixel((sp_vec2){10, 20}, viewport, m);
        assert_vector(ray.origin, 1e-5, cases[i].near_top_left);
        sp_vec3 further = sp_vec3_project(sp_ray_at(ray, 2), viewport, m);
        assert_true(further.z > 0);
        assert_vector(further, 1e-4, (sp_vec3){10, 20, further.z});
    }
}

static void the_far_plane_may_be_at_infinity(void **state)
{
    (void)state;
    sp_mat4 m = sp_mat4_perspective(1, 1, 2, INFINITY);
    assert_near(sp_vec3_transform_point((sp_vec3){0, 0, 8}, m).z, 0.75, 1e-6);
    assert_true(sp_frustum_overlaps_sphere(sp_frustum_from_matrix(m), (sp_vec3){0, 0, 1e30f}, 0));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(positive_turns_follow_the_left_hand),
        cmocka_unit_test(a_world_matrix_scales_then_turns_then_moves),
        cmocka_unit_test(quaternions_and_matrices_agree),
        cmocka_unit_test(the_zero_quaternion_is_no_rotation),
        cmocka_unit_test(slerp_turns_steadily_the_shorter_way),
        cmocka_unit_test(decomposing_and_composing_gives_the_matrix_back_even_if_flat_or_mirrored),
        cmocka_unit_test(a_matrix_times_its_inverse_is_the_identity),
        cmocka_unit_test(normals_stay_at_right_angles_to_a_scaled_surface),
        cmocka_unit_test(vectors_of_any_length_normalize),
        cmocka_unit_test(a_view_is_orthonormal_even_straight_down_or_with_no_direction),
        cmocka_unit_test(projections_take_the_corners_of_their_volume_to_those_of_the_viewport),
        cmocka_unit_test(the_far_plane_may_be_at_infinity),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
