// Joined parts, against volumes, bounds and normals that are worked out by formula.
#include "support/support.h"

#include <southpaw/parts.h>

#include <string.h>

static sp_geometry *join(const sp_mesh_part *parts, int count)
{
    sp_geometry *geometry = sp_geometry_from_parts(parts, count);
    assert_ok(geometry);
    return geometry;
}

static sp_vertex corner_of(const sp_geometry *geometry, int corner)
{
    assert_in_range(geometry->indices[corner], 0, geometry->vertex_count - 1);
    return geometry->vertices[geometry->indices[corner]];
}

// Twice the area, along the normal.
static sp_vec3 cross_at(const sp_geometry *geometry, int corner)
{
    sp_vec3 a = corner_of(geometry, corner).position;
    return sp_vec3_cross(sp_vec3_subtract(corner_of(geometry, corner + 1).position, a),
                         sp_vec3_subtract(corner_of(geometry, corner + 2).position, a));
}

static void assert_lit_as_flat(const sp_geometry *geometry)
{
    for (int i = 0; i < geometry->index_count; i++) {
        sp_vec3 face = sp_vec3_normalize(cross_at(geometry, i - i % 3));
        assert_near(sp_vec3_distance(corner_of(geometry, i).normal, face), 0, 1e-5);
    }
}

static void parts_are_scaled_turned_moved_and_coloured_and_mirrors_face_outward(void **state)
{
    (void)state;
    for (int faceted = 0; faceted < 2; faceted++) {
        const sp_mesh_part parts[] = {
            {.faceted = faceted},
            {.position = {10, 0, 0},
             .color = SP_RED,
             .scale = {-2, 3, 4},
             .angles.y = SP_PI / 2,
             .faceted = faceted},
        };
        sp_geometry *both = join(parts, 2);
        assert_int_equal(both->vertex_count, faceted ? 72 : 48);
        double volume = 0;
        for (int i = 0; i < both->index_count; i += 3) {
            volume += sp_vec3_dot(corner_of(both, i).position, cross_at(both, i)) / 6;
        }
        assert_near(volume, 1 + 2 * 3 * 4, 1e-3);
        for (int i = 0; i < both->vertex_count; i++) {
            bool second = i >= both->vertex_count / 2;
            sp_vec3 at = both->vertices[i].position;
            assert_near(fabsf(at.x - 10 * second), second ? 2 : 0.5, 1e-5);
            assert_near(fabsf(at.z), second ? 1 : 0.5, 1e-5);
            assert_near(both->colors[i].g, !second, 0);
        }
        assert_lit_as_flat(both);
        sp_geometry_destroy(both);
    }
}

static void jitter_keeps_within_its_reach_and_opens_no_seam(void **state)
{
    (void)state;
    sp_mesh_part part = {{SP_SHAPE_SPHERE, .radius = 2, .columns = 9, .rows = 6}, .faceted = true};
    sp_geometry *ball = join(&part, 1);
    part.jitter = 0.25f;
    sp_geometry *rock = join(&part, 1);
    float farthest = 0;
    for (int i = 0; i < rock->vertex_count; i++) {
        sp_vec3 moved = sp_vec3_subtract(rock->vertices[i].position, ball->vertices[i].position);
        farthest = fmaxf(farthest, fmaxf(fabsf(moved.x), fmaxf(fabsf(moved.y), fabsf(moved.z))));
        for (int j = 0; j < i; j++) {
            if (sp_vec3_distance(ball->vertices[i].position, ball->vertices[j].position) < 1e-5f) {
                assert_near(
                    sp_vec3_distance(rock->vertices[i].position, rock->vertices[j].position), 0,
                    1e-4);
            }
        }
    }
    assert_true(farthest > 0.1f && farthest <= 0.25f);
    assert_lit_as_flat(rock);
    sp_geometry_destroy(ball);
    sp_geometry_destroy(rock);
}

static void a_geometry_of_your_own_keeps_its_colours_and_its_normals_follow_a_stretch(void **state)
{
    (void)state;
    sp_vertex slope[3] = {
        {{0, 0, 0}, {0, 1, -1}}, {{0, 1, 1}, {0, 1, -1}}, {{1, 0, 0}, {0, 1, -1}}};
    sp_color colors[3] = {SP_WHITE, {0.5f, 0, 0, 1}, SP_WHITE};
    sp_geometry own = {.vertices = slope, .vertex_count = 3, .colors = colors};
    sp_geometry *joined =
        join(&(sp_mesh_part){.geometry = &own, .color = {0.5f, 1, 1, 1}, .scale = {1, 3, 1}}, 1);
    assert_int_equal(joined->index_count, 3);
    assert_near(joined->colors[1].r, 0.25, 0);
    assert_lit_as_flat(joined);
    sp_geometry_destroy(joined);
}

static void assert_second_refused(sp_mesh_part part, const char *reason)
{
    const sp_mesh_part parts[] = {{.faceted = true}, part};
    assert_null(sp_geometry_from_parts(parts, 2));
    assert_non_null(strstr(sp_error(), "part 1: "));
    assert_non_null(strstr(sp_error(), reason));
}

static void a_bad_part_is_refused_by_its_number_and_field(void **state)
{
    (void)state;
    sp_vertex vertices[3] = {0};
    sp_vec4 tangents[3] = {0};
    assert_second_refused((sp_mesh_part){.position.x = NAN}, "position");
    assert_second_refused((sp_mesh_part){.scale.y = INFINITY}, "scale");
    assert_second_refused((sp_mesh_part){.angles.z = NAN}, "angles");
    assert_second_refused((sp_mesh_part){.color.g = NAN}, "color");
    assert_second_refused((sp_mesh_part){.jitter = -1}, "jitter");
    assert_second_refused((sp_mesh_part){.shape.radius = -1}, "radius");
    sp_geometry points = {vertices, 3, .topology = SP_TOPOLOGY_POINTS};
    assert_second_refused((sp_mesh_part){.geometry = &points}, "only triangles");
    sp_geometry rich = {vertices, 3, .tangents = tangents};
    assert_second_refused((sp_mesh_part){.geometry = &rich}, "tangents");
    assert_null(sp_geometry_from_parts(NULL, 1));
    assert_int_equal(sp_mesh_from_parts(NULL, &(sp_mesh_part){0}, 1).id, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(parts_are_scaled_turned_moved_and_coloured_and_mirrors_face_outward),
        cmocka_unit_test(jitter_keeps_within_its_reach_and_opens_no_seam),
        cmocka_unit_test(a_geometry_of_your_own_keeps_its_colours_and_its_normals_follow_a_stretch),
        cmocka_unit_test(a_bad_part_is_refused_by_its_number_and_field),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
