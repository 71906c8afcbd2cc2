// Rectangles, bounds, rays and frusta.
#include "math/samples.h"

static const sp_bounds BOX = {{-1, -2, -3}, {1, 2, 3}};

static void rectangles_own_their_top_left_edges_only(void **state)
{
    (void)state;
    sp_rect rect = {1, 2, 3, 4};
    assert_true(sp_rect_contains(rect, (sp_vec2){1, 2}));
    assert_false(sp_rect_contains(rect, (sp_vec2){4, 3}));
    assert_false(sp_rect_contains(rect, (sp_vec2){2, 6}));
    assert_true(sp_rect_overlaps(rect, (sp_rect){3, 5, 9, 9}));
    assert_false(sp_rect_overlaps(rect, (sp_rect){4, 2, 1, 1}));
    assert_false(sp_rect_overlaps(rect, (sp_rect){2, 3, 0, 0}));
}

static void empty_bounds_hold_and_meet_nothing(void **state)
{
    (void)state;
    sp_bounds empty = sp_bounds_empty();
    assert_true(sp_bounds_is_empty(sp_bounds_transform(empty, sp_mat4_rotation_x(1))));
    assert_false(sp_bounds_contains(empty, (sp_vec3){0}));
    assert_false(sp_bounds_overlaps(empty, BOX));
    assert_false(sp_ray_hits_bounds((sp_ray){{0, 0, 0}, {1, 1, 1}}, empty, NULL));
    assert_vector(sp_bounds_size(sp_bounds_merge(empty, BOX)), 0, (sp_vec3){2, 4, 6});
    sp_bounds corner = sp_bounds_add(empty, BOX.max);
    assert_vector(sp_bounds_center(corner), 0, BOX.max);
    assert_true(sp_bounds_overlaps(corner, BOX) && sp_bounds_contains(BOX, BOX.max));
}

static void transformed_bounds_are_those_of_the_eight_corners(void **state)
{
    (void)state;
    uint64_t seed = 1;
    for (int i = 0; i < TRIALS; i++) {
        sp_mat4 world = random_world(&seed);
        sp_bounds expected = sp_bounds_empty();
        for (int corner = 0; corner < 8; corner++) {
            sp_vec3 point = {corner & 1 ? 1 : -1, corner & 2 ? 2 : -2, corner & 4 ? 3 : -3};
            expected = sp_bounds_add(expected, sp_vec3_transform_point(point, world));
        }
        assert_vector(sp_bounds_transform(BOX, world).min, 1e-5, expected.min);
        assert_vector(sp_bounds_transform(BOX, world).max, 1e-5, expected.max);
    }
}

static void rays_measure_distance_in_lengths_of_their_direction(void **state)
{
    (void)state;
    sp_ray ray = {{0, 0, -13}, {0, 0, 2}};
    sp_ray away = {{0, 0, -13}, {0, 0, -2}};
    sp_plane plane = sp_plane_from_point((sp_vec3){5, 5, 1}, (sp_vec3){0, 0, 9});
    sp_vec3 center = {3, 0, 0};
    sp_vec3 a = {-1, -1, 3}, b = {0, 1, 3}, c = {1, -1, 3};
    float distance = 0;
    assert_true(sp_ray_hits_plane(ray, plane, &distance) && distance == 7);
    assert_true(sp_ray_hits_bounds(ray, BOX, &distance) && distance == 5);
    assert_true(sp_ray_hits_sphere(ray, center, 5, &distance) && distance == 4.5f);
    assert_true(sp_ray_hits_triangle(ray, a, b, c, &distance) && distance == 8);
    assert_true(sp_ray_hits_triangle(ray, a, c, b, &distance) && distance == 8);
    assert_false(sp_ray_hits_plane(away, plane, &distance));
    assert_false(sp_ray_hits_bounds(away, BOX, &distance));
    assert_false(sp_ray_hits_sphere(away, center, 5, &distance));
    assert_false(sp_ray_hits_triangle(away, a, b, c, &distance));
    assert_near(distance, 8, 0);
}

static void rays_that_pass_by_miss_and_rays_from_inside_hit_at_once(void **state)
{
    (void)state;
    sp_ray ray = {{1.5f, 0, -9}, {0, 0, 1}};
    sp_vec3 origin = {0};
    assert_false(sp_ray_hits_plane(ray, (sp_plane){{1, 0, 0}, 0}, NULL));
    assert_false(sp_ray_hits_bounds(ray, BOX, NULL));
    assert_false(sp_ray_hits_sphere(ray, origin, 1.4f, NULL));
    assert_false(sp_ray_hits_triangle(ray, origin, BOX.max, (sp_vec3){1, -2, 0}, NULL));
    assert_false(sp_ray_hits_triangle(ray, origin, origin, origin, NULL));
    float distance = 1;
    assert_true(sp_ray_hits_bounds((sp_ray){origin, {1, 1, 1}}, BOX, &distance) && distance == 0);
    distance = 1;
    assert_true(sp_ray_hits_sphere(ray, origin, 10, &distance) && distance == 0);
}

static void no_ray_slips_between_triangles_that_share_an_edge(void **state)
{
    (void)state;
    uint64_t seed = 2;
    for (int i = 0; i < TRIALS; i++) {
        sp_mat4 world = random_world(&seed);
        sp_vec3 corners[4];
        for (int j = 0; j < 4; j++) {
            corners[j] = sp_vec3_transform_point((sp_vec3){j % 2, j > 1, 0}, world);
        }
        sp_vec3 aim = sp_vec3_lerp(corners[1], corners[2], test_random_between(&seed, 0.1f, 0.9f));
        sp_vec3 eye = sp_vec3_transform_point(random_vector(&seed, 1, 9), world);
        sp_ray ray = {eye, sp_vec3_subtract(aim, eye)};
        float distance = 0;
        assert_true(sp_ray_hits_triangle(ray, corners[0], corners[1], corners[2], &distance) ||
                    sp_ray_hits_triangle(ray, corners[3], corners[2], corners[1], &distance));
        assert_near(distance, 1, 1e-4);
    }
}

static void a_frustum_holds_what_lands_in_clip_space(void **state)
{
    (void)state;
    uint64_t seed = 3;
    int inside_count = 0;
    for (int i = 0; i < TRIALS; i++) {
        sp_mat4 m = sp_mat4_multiply(random_world(&seed), sp_mat4_perspective(1.5f, 1.3f, 1, 20));
        sp_frustum frustum = sp_frustum_from_matrix(m);
        sp_vec3 point = random_vector(&seed, -9, 9);
        sp_vec4 clip = sp_vec4_transform((sp_vec4){point.x, point.y, point.z, 1}, m);
        bool inside =
            fabsf(clip.x) <= clip.w && fabsf(clip.y) <= clip.w && clip.z >= 0 && clip.z <= clip.w;
        inside_count += inside;
        assert_int_equal(sp_frustum_overlaps_sphere(frustum, point, 0), inside);
        sp_bounds bounds = {point, point};
        assert_int_equal(sp_frustum_overlaps_bounds(frustum, bounds), inside);
        bounds = sp_bounds_add(bounds, random_vector(&seed, -30, 30));
        assert_true(!inside || sp_frustum_overlaps_bounds(frustum, bounds));
    }
    assert_in_range(inside_count, TRIALS / 20, TRIALS / 2);
}

static void a_sphere_overlaps_a_frustum_as_soon_as_it_touches(void **state)
{
    (void)state;
    sp_frustum frustum = sp_frustum_from_matrix(sp_mat4_perspective(SP_PI / 2, 1, 1, 100));
    sp_vec3 center = {12, 0, 10};
    assert_true(sp_frustum_overlaps_sphere(frustum, center, 1.42f));
    assert_false(sp_frustum_overlaps_sphere(frustum, center, 1.41f));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(rectangles_own_their_top_left_edges_only),
        cmocka_unit_test(empty_bounds_hold_and_meet_nothing),
        cmocka_unit_test(transformed_bounds_are_those_of_the_eight_corners),
        cmocka_unit_test(rays_measure_distance_in_lengths_of_their_direction),
        cmocka_unit_test(rays_that_pass_by_miss_and_rays_from_inside_hit_at_once),
        cmocka_unit_test(no_ray_slips_between_triangles_that_share_an_edge),
        cmocka_unit_test(a_frustum_holds_what_lands_in_clip_space),
        cmocka_unit_test(a_sphere_overlaps_a_frustum_as_soon_as_it_touches),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
