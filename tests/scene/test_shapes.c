// The generators, against areas, volumes and mappings that are worked out by formula.
#include "support/support.h"

#include <southpaw/geometry.h>

static sp_geometry *generate(sp_shape shape)
{
    sp_geometry *geometry = sp_geometry_create(&shape);
    assert_ok(geometry);
    return geometry;
}

static const sp_vertex *corner_of(const sp_geometry *geometry, int corner)
{
    assert_in_range(geometry->indices[corner], 0, geometry->vertex_count - 1);
    return &geometry->vertices[geometry->indices[corner]];
}

static sp_vec3 cross_at(const sp_geometry *geometry, int corner)
{
    sp_vec3 a = corner_of(geometry, corner)->position;
    return sp_vec3_cross(sp_vec3_subtract(corner_of(geometry, corner + 1)->position, a),
                         sp_vec3_subtract(corner_of(geometry, corner + 2)->position, a));
}

static double area_of(const sp_geometry *geometry)
{
    double area = 0;
    for (int corner = 0; corner < geometry->index_count; corner += 3) {
        area += sp_vec3_length(cross_at(geometry, corner)) / 2;
    }
    return area;
}

static double volume_of(const sp_geometry *geometry)
{
    double volume = 0;
    for (int corner = 0; corner < geometry->index_count; corner += 3) {
        volume +=
            sp_vec3_dot(corner_of(geometry, corner)->position, cross_at(geometry, corner)) / 6;
    }
    return volume;
}

static void planes_have_their_vertices_mapping_and_area(void **state)
{
    (void)state;
    const int cases[][3] = {
        {4, 3, 20}, {3, 4, 20}, {1, 7, 16}, {255, 255, 65536}, {256, 256, 66049}};
    for (size_t i = 0; i < sizeof cases / sizeof cases[0]; i++) {
        sp_geometry *plane = generate((sp_shape){.kind = SP_SHAPE_PLANE,
                                                 .size = {6, 0, 2},
                                                 .rows = cases[i][0],
                                                 .columns = cases[i][1],
                                                 .repeat = {5, 1.5f}});
        assert_int_equal(plane->vertex_count, cases[i][2]);
        assert_int_equal(plane->index_count, 6 * cases[i][0] * cases[i][1]);
        assert_near(area_of(plane), 12, 1e-3);
        for (int v = 0; v < plane->vertex_count; v++) {
            sp_vertex vertex = plane->vertices[v];
            assert_near(vertex.uv.x, (vertex.position.x + 3) / 6 * 5, 1e-5);
            assert_near(vertex.uv.y, (1 - vertex.position.z) / 2 * 1.5, 1e-5);
            assert_true(vertex.position.y == 0 && vertex.normal.y == 1);
        }
        sp_geometry_destroy(plane);
    }
}

static void a_box_shows_its_texture_upright_and_unmirrored(void **state)
{
    (void)state;
    sp_geometry *box = generate((sp_shape){.size = {2, 2, 2}});
    assert_int_equal(box->vertex_count, 24);
    assert_int_equal(box->index_count, 36);
    for (int i = 0; i < 24; i++) {
        sp_vertex vertex = box->vertices[i];
        sp_vec3 up = {0, vertex.normal.y == 0, vertex.normal.y};
        sp_vec3 right = sp_vec3_cross(vertex.normal, up); // For one who looks against the normal.
        assert_true(vertex.normal.y == 0 || right.x == 1);
        assert_near(sp_vec3_dot(vertex.position, vertex.normal), 1, 0);
        assert_near(vertex.uv.x, (1 + sp_vec3_dot(vertex.position, right)) / 2, 0);
        assert_near(vertex.uv.y, (1 - sp_vec3_dot(vertex.position, up)) / 2, 0);
    }
    sp_geometry_destroy(box);
}

static void assert_wound_and_mapped_from_outside(sp_shape shape)
{
    sp_geometry *geometry = generate(shape);
    for (int corner = 0; corner < geometry->index_count; corner += 3) {
        sp_vec2 uv[3];
        for (int i = 0; i < 3; i++) {
            const sp_vertex *vertex = corner_of(geometry, corner + i);
            assert_near(sp_vec3_length(vertex->normal), 1, 1e-6);
            assert_true(sp_vec3_dot(cross_at(geometry, corner), vertex->normal) > 0);
            uv[i] = sp_vec2_subtract(vertex->uv, corner_of(geometry, corner)->uv);
        }
        assert_true(uv[1].x * uv[2].y - uv[1].y * uv[2].x > 0);
    }
    sp_geometry_destroy(geometry);
}

static void every_triangle_faces_the_way_of_its_normals(void **state)
{
    (void)state;
    const int least[][2] = {{1, 1}, {1, 1}, {3, 2}, {3, 1}, {3, 1}, {3, 1}, {3, 3}};
    for (sp_shape_kind kind = SP_SHAPE_BOX; kind <= SP_SHAPE_TORUS; kind++) {
        assert_wound_and_mapped_from_outside((sp_shape){.kind = kind});
        assert_wound_and_mapped_from_outside((sp_shape){.kind = kind, .columns = 7, .rows = 5});
        assert_wound_and_mapped_from_outside(
            (sp_shape){.kind = kind, .columns = least[kind][0], .rows = least[kind][1]});
    }
}

static void solids_have_their_volume_and_area(void **state)
{
    (void)state;
    const double pi = 3.14159265358979;
    const struct {
        sp_shape_kind kind;
        double volume;
        double area;
    } solids[] = {
        {SP_SHAPE_BOX, 24, 52},
        {SP_SHAPE_SPHERE, 36 * pi, 36 * pi},
        {SP_SHAPE_CYLINDER, 36 * pi, 42 * pi},
        {SP_SHAPE_CONE, 12 * pi, 24 * pi},
        {SP_SHAPE_CAPSULE, 72 * pi, 60 * pi},
        {SP_SHAPE_TORUS, 6 * pi * pi, 12 * pi * pi},
    };
    for (size_t i = 0; i < sizeof solids / sizeof solids[0]; i++) {
        sp_geometry *solid = generate((sp_shape){
            solids[i].kind, {2, 3, 4}, .radius = 3, .height = 4, .columns = 128, .rows = 128});
        assert_near(volume_of(solid) / solids[i].volume, 1, 1e-3);
        assert_near(area_of(solid) / solids[i].area, 1, 1e-3);
        sp_geometry_destroy(solid);
    }
}

static bool same_place(const sp_geometry *geometry, int a, int b)
{
    return sp_vec3_distance(corner_of(geometry, a)->position, corner_of(geometry, b)->position) ==
           0;
}

static int next_corner(int corner)
{
    return corner - corner % 3 + (corner + 1) % 3;
}

static void solids_have_no_cracks(void **state)
{
    (void)state;
    for (sp_shape_kind kind = SP_SHAPE_BOX; kind <= SP_SHAPE_TORUS; kind++) {
        sp_geometry *solid = generate((sp_shape){kind, .columns = 5, .rows = kind ? 3 : 5});
        for (int edge = 0; kind != SP_SHAPE_PLANE && edge < solid->index_count; edge++) {
            int twins = 0;
            for (int other = 0; other < solid->index_count; other++) {
                twins += same_place(solid, edge, next_corner(other)) &&
                         same_place(solid, next_corner(edge), other);
            }
            assert_int_equal(twins, 1);
        }
        sp_geometry_destroy(solid);
    }
}

static void computed_normals_weigh_triangles_by_area(void **state)
{
    (void)state;
    sp_vertex vertices[] = {{{0, 0, 0}}, {{0, 0, 1}}, {{3, 0, 0}}, {{0, 4, 0}}, {{9, 9, 9}}};
    uint32_t indices[] = {0, 1, 2, 0, 3, 1};
    assert_ok(sp_geometry_compute_normals(&(sp_geometry){vertices, 5, indices, 6}));
    assert_near(sp_vec3_distance(vertices[0].normal, (sp_vec3){0.8f, 0.6f, 0}), 0, 1e-6);
    assert_near(sp_vec3_distance(vertices[2].normal, (sp_vec3){0, 1, 0}), 0, 1e-6);
    assert_near(sp_vec3_length(vertices[4].normal), 0, 0);
}

static void a_fan_becomes_a_list_of_the_same_winding(void **state)
{
    (void)state;
    uint32_t list[9];
    assert_int_equal(sp_fan_to_list((uint32_t[]){7, 1, 4, 2, 1}, 5, list), 9);
    assert_memory_equal(list, ((uint32_t[]){7, 1, 4, 7, 4, 2, 7, 2, 1}), sizeof list);
    assert_int_equal(sp_fan_to_list(NULL, 4, list), 6);
    assert_memory_equal(list, ((uint32_t[]){0, 1, 2, 0, 2, 3}), 6 * sizeof *list);
    assert_int_equal(sp_fan_to_list(NULL, 2, list), 0);
}

static void a_bad_shape_is_refused_by_its_field(void **state)
{
    (void)state;
    const struct {
        sp_shape shape;
        const char *message;
    } cases[] = {
        {{.kind = (sp_shape_kind)99}, "kind 99"},
        {{.size.y = -1}, "size.y is -1"},
        {{SP_SHAPE_SPHERE, .radius = NAN}, "radius"},
        {{SP_SHAPE_SPHERE, .columns = 2}, "columns is 2"},
        {{SP_SHAPE_TORUS, .rows = 2}, "rows is 2"},
        {{SP_SHAPE_TORUS, .tube_radius = 2}, "tube_radius"},
        {{SP_SHAPE_CAPSULE, .rows = INT32_MAX}, "rows is"},
        {{.columns = 30000000, .rows = 30000000}, "the limit is"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof cases[0]; i++) {
        assert_null(sp_geometry_create(&cases[i].shape));
        assert_error_has(cases[i].message);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(planes_have_their_vertices_mapping_and_area),
        cmocka_unit_test(a_box_shows_its_texture_upright_and_unmirrored),
        cmocka_unit_test(every_triangle_faces_the_way_of_its_normals),
        cmocka_unit_test(solids_have_their_volume_and_area),
        cmocka_unit_test(solids_have_no_cracks),
        cmocka_unit_test(computed_normals_weigh_triangles_by_area),
        cmocka_unit_test(a_fan_becomes_a_list_of_the_same_winding),
        cmocka_unit_test(a_bad_shape_is_refused_by_its_field),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
