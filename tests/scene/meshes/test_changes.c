// Meshes whose vertices or geometry are replaced.
#include "../puppet.h"

#include <southpaw/billboard.h>
#include <southpaw/collision.h>
#include <southpaw/mesh.h>

#include <stdlib.h>
#include <string.h>

static const sp_color RED = {1, 0, 0, 1};
static const sp_color NOTHING = {0};

static sp_mesh add_square(sp_scene *scene, sp_object *object)
{
    sp_geometry square = puppet_square();
    sp_mesh mesh = sp_mesh_create(scene, &square);
    *object = stage_object(scene, (sp_object_desc){mesh, stage_paint(scene, RED)});
    return mesh;
}

static void shift_square(sp_scene *scene, sp_mesh mesh, sp_vec3 offset)
{
    sp_vertex vertices[4];
    memcpy(vertices, puppet_square().vertices, sizeof vertices);
    for (int i = 0; i < 4; i++) {
        vertices[i].position = sp_vec3_add(vertices[i].position, offset);
    }
    assert_ok(sp_mesh_set_vertices(scene, mesh, vertices, 4));
}

static sp_object pick_at(sp_scene *scene, float x, float y)
{
    return sp_scene_pick(scene, (sp_ray){{x, y, -10}, {0, 0, 1}}).object;
}

static void every_user_of_a_mesh_is_drawn_culled_and_picked_where_its_vertices_go(void **state)
{
    sp_object first;
    sp_mesh mesh = add_square(*state, &first);
    sp_object second = sp_object_clone(*state, first);
    assert_ok(sp_object_set_position(*state, second, (sp_vec3){-100, 0, 0}));
    assert_pixel(stage_shoot(*state, FRONT_CAMERA, NULL), 32, 32, 0, RED);
    assert_int_equal(pick_at(*state, 0.5f, 0).id, first.id);

    shift_square(*state, mesh, (sp_vec3){102, 0, 0});
    const sp_image *picture = stage_shoot(*state, FRONT_CAMERA, NULL);
    assert_pixel(picture, 39, 32, 0, NOTHING);
    assert_pixel(picture, 40, 32, 0, RED);
    assert_int_equal(sp_scene_last_stats(*state).culled, 1);
    assert_int_equal(pick_at(*state, 0.5f, 0).id, 0);
    assert_int_equal(pick_at(*state, 2.5f, 0).id, second.id);
    assert_int_equal(pick_at(*state, 102.5f, 0).id, first.id);
    assert_bounds(sp_scene_bounds(*state, first), 101, -1, 103, 1);
}

static void a_mesh_that_has_been_indexed_collides_as_it_is_now(void **state)
{
    sp_geometry *sheet =
        sp_geometry_create(&(sp_shape){SP_SHAPE_PLANE, {8, 0, 8}, .columns = 8, .rows = 8});
    sp_mesh mesh = sp_mesh_create(*state, sheet);
    stage_object(*state, (sp_object_desc){mesh});
    for (int step = 0; step < 4; step++) {
        float slope = (float)step / 4;
        for (int i = 0; i < sheet->vertex_count; i++) {
            sheet->vertices[i].position.y = slope * sheet->vertices[i].position.x;
        }
        assert_ok(sp_mesh_set_vertices(*state, mesh, sheet->vertices, sheet->vertex_count));
        sp_hit hit = sp_scene_pick(*state, (sp_ray){{3.25f, 10, 1.5f}, {0, -1, 0}});
        assert_near(hit.point.y, slope * 3.25f, 1e-5);
        assert_int_equal(sp_scene_overlap_sphere(*state, hit.point, 0.1f, NULL, NULL, 0), 1);
    }
    sp_geometry_destroy(sheet);
}

static void a_shadow_follows_the_vertices_that_cast_it(void **state)
{
    sp_object caster;
    sp_mesh mesh = add_square(*state, &caster);
    stage_card(*state, (sp_material){0}, (sp_vec3){0, 0, 2}, 8);
    stage_light(*state, (sp_light_desc){.direction = {1, 0, 1}, .shadows = true});
    shift_square(*state, mesh, (sp_vec3){0, 2, 0});
    const sp_image *before = stage_shoot(*state, FRONT_CAMERA, NULL);
    shift_square(*state, mesh, (sp_vec3){0, -2, 0});
    const sp_image *after = stage_shoot(*state, FRONT_CAMERA, NULL);
    sp_color lit = {sqrtf(0.5f), sqrtf(0.5f), sqrtf(0.5f), 1};
    assert_pixel(before, 48, 16, STEP, SP_BLACK);
    assert_pixel(before, 48, 48, STEP, lit);
    assert_pixel(after, 48, 16, STEP, lit);
    assert_pixel(after, 48, 48, STEP, SP_BLACK);
}

// A sphere is known to be convex, which leaves it out of the shadow map while it is alone.
static void a_convex_mesh_that_folds_shadows_itself(void **state)
{
    sp_mesh mesh = stage_mesh(*state, (sp_shape){SP_SHAPE_SPHERE});
    stage_object(*state, (sp_object_desc){mesh});
    stage_light(*state, (sp_light_desc){.direction = {1, 0, 1}, .shadows = true});
    stage_shoot(*state, FRONT_CAMERA, NULL);
    sp_geometry square = puppet_square();
    sp_vertex vertices[12];
    for (int i = 0; i < 6; i++) {
        vertices[i] = vertices[i + 6] = square.vertices[square.indices[i]];
        vertices[i + 6].position = sp_vec3_scale(vertices[i].position, 4);
        vertices[i + 6].position.z = 2;
    }
    assert_ok(sp_mesh_set_geometry(*state, mesh, &(sp_geometry){vertices, 12}));
    const sp_image *picture = stage_shoot(*state, FRONT_CAMERA, NULL);
    assert_pixel(picture, 48, 32, STEP, SP_BLACK);
    assert_near(test_pixel(picture, 16, 32).r, sqrtf(0.5f), STEP);
}

static void assert_reads_back(sp_scene *scene, sp_mesh mesh, const sp_geometry *given)
{
    sp_geometry *read = sp_mesh_read(scene, mesh);
    assert_ok(read);
    size_t count = (size_t)given->vertex_count;
    assert_int_equal(read->vertex_count, count);
    assert_int_equal(read->index_count, given->index_count);
    assert_memory_equal(read->vertices, given->vertices, count * sizeof(sp_vertex));
    assert_memory_equal(read->indices, given->indices, (size_t)given->index_count * 4);
    assert_int_equal(!read->colors, !given->colors);
    assert_int_equal(!read->tangents, !given->tangents);
    if (given->colors) {
        assert_memory_equal(read->colors, given->colors, count * sizeof(sp_color));
    }
    if (given->tangents) {
        assert_memory_equal(read->tangents, given->tangents, count * sizeof(sp_vec4));
    }
    sp_geometry_destroy(read);
}

// The third has more vertices than 16 bits can name.
static void a_replaced_geometry_draws_and_reads_as_a_new_mesh_of_it_does(void **state)
{
    static const int COLUMNS[] = {5, 40, 22000, 3, 60, 7};
    sp_mesh mesh = stage_mesh(*state, (sp_shape){0});
    sp_object object = stage_object(*state, (sp_object_desc){mesh});
    uint64_t seed = 1;
    for (int i = 0; i < 6; i++) {
        sp_geometry *ball = sp_geometry_create(
            &(sp_shape){SP_SHAPE_SPHERE, .radius = 3, .columns = COLUMNS[i], .rows = 2});
        sp_color *colors = calloc((size_t)ball->vertex_count, sizeof *colors);
        for (int k = 0; k < ball->vertex_count; k++) {
            colors[k] = sp_rgb(test_random_between(&seed, 0, 1), 0.5f, 1);
        }
        sp_geometry given = *ball;
        given.colors = i % 2 ? colors : NULL;
        given.tangents = i % 3 == 1 ? (sp_vec4 *)colors : NULL;
        given.topology = i == 4 ? SP_TOPOLOGY_LINES : SP_TOPOLOGY_TRIANGLES;
        assert_ok(sp_mesh_set_geometry(*state, mesh, &given));
        assert_reads_back(*state, mesh, &given);
        const sp_image *replaced = stage_shoot(*state, FRONT_CAMERA, NULL);
        assert_ok(sp_object_set_mesh(*state, object, sp_mesh_create(*state, &given)));
        test_assert_alike(replaced, stage_shoot(*state, FRONT_CAMERA, NULL), (test_tolerance){0});
        assert_ok(sp_object_set_mesh(*state, object, mesh));
        free(colors);
        sp_geometry_destroy(ball);
    }
}

static void an_emptied_mesh_is_nowhere_until_it_is_filled_again(void **state)
{
    sp_object object;
    sp_mesh mesh = add_square(*state, &object);
    stage_light(*state, (sp_light_desc){.direction = {1, 0, 1}, .shadows = true});
    sp_geometry square = puppet_square();
    sp_geometry unlisted = {square.vertices, 4, square.indices, 0};
    const sp_geometry *const empties[] = {NULL, &(sp_geometry){0}, &unlisted};
    for (int i = 0; i < 3; i++) {
        assert_ok(sp_mesh_set_geometry(*state, mesh, empties[i]));
        assert_pixel(stage_shoot(*state, FRONT_CAMERA, NULL), 32, 32, 0, NOTHING);
        assert_int_equal(sp_scene_last_stats(*state).draws, 0);
        assert_int_equal(pick_at(*state, 0, 0).id, 0);
        assert_true(sp_scene_bounds(*state, object).min.x > 1);
        assert_ok(sp_mesh_set_vertices(*state, mesh, NULL, 0));
        assert_null(sp_mesh_read(*state, mesh));
        assert_error_has("the mesh is empty");

        assert_ok(sp_mesh_set_geometry(*state, mesh, &square));
        assert_pixel(stage_shoot(*state, FRONT_CAMERA, NULL), 32, 32, 0, RED);
        assert_int_equal(pick_at(*state, 0.5f, 0).id, object.id);
    }
}

static void draws_in_one_pass_each_keep_the_vertices_of_their_time(void **state)
{
    sp_device *device = sp_scene_device(*state);
    sp_object object;
    sp_mesh mesh = add_square(*state, &object);
    assert_ok(sp_pass_begin(device, NULL));
    for (int i = -1; i <= 1; i++) {
        assert_ok(sp_scene_draw(*state, &FRONT_CAMERA, NULL));
        shift_square(*state, mesh, (sp_vec3){3, 3 * (float)i, 0});
    }
    assert_ok(sp_pass_end(device));
    const sp_image *picture = test_read(device, sp_device_screen(device));
    assert_pixel(picture, 32, 32, 0, RED);
    assert_pixel(picture, 56, 56, 0, RED);
    assert_pixel(picture, 56, 32, 0, RED);
    assert_pixel(picture, 56, 8, 0, NOTHING);
}

static void a_change_that_is_refused_says_why_and_leaves_the_mesh(void **state)
{
    sp_object object;
    sp_mesh mesh = add_square(*state, &object);
    sp_vertex vertices[4] = {[2].position.y = NAN};
    assert_false(sp_mesh_set_vertices(*state, mesh, vertices, 3));
    assert_error_has("count is 3, but the mesh has 4 vertices");
    assert_false(sp_mesh_set_vertices(*state, mesh, vertices, 4));
    assert_error_has("vertex 2: position is");
    assert_false(sp_mesh_set_vertices(*state, mesh, NULL, 4));
    assert_error_has("vertices is NULL");
    assert_false(
        sp_mesh_set_geometry(*state, mesh, &(sp_geometry){vertices, 2, (uint32_t[]){0, 1, 2}, 3}));
    assert_error_has("indices[2] is 2");
    assert_false(sp_mesh_set_geometry(*state, mesh, &(sp_geometry){vertices, -3}));
    assert_error_has("vertex_count is -3");
    sp_geometry square = puppet_square();
    square.influences = (sp_influence[4]){0};
    assert_false(sp_mesh_set_geometry(*state, mesh, &square));
    assert_error_has("only sp_mesh_create() takes influences");
    assert_false(sp_mesh_set_geometry(NULL, mesh, NULL));
    assert_error_has("the scene is NULL");
    sp_mesh_destroy(*state, mesh);
    assert_false(sp_mesh_set_geometry(*state, mesh, NULL));
    assert_error_has("stale");
    assert_pixel(stage_shoot(*state, FRONT_CAMERA, NULL), 32, 32, 0, RED);
}

static void meshes_that_something_else_shapes_are_refused(void **state)
{
    sp_mesh skinned = sp_object_describe(*state, puppet_create(*state, (sp_material){0}).body).mesh;
    sp_geometry square = puppet_square();
    assert_false(sp_mesh_set_vertices(*state, skinned, square.vertices, 4));
    assert_error_has("the mesh has influences or morph targets");
    assert_false(sp_mesh_set_levels(*state, skinned, &(sp_mesh_level){.distance = 1}, 1));
    assert_error_has("the mesh has influences or morph targets");

    sp_object billboards = sp_billboards_create(*state, NULL);
    assert_ok(billboards.id);
    assert_false(
        sp_mesh_set_geometry(*state, sp_object_describe(*state, billboards).mesh, &square));

    square.tangents = (sp_vec4[4]){0};
    assert_false(sp_mesh_set_vertices(*state, sp_mesh_create(*state, &square), square.vertices, 4));
    assert_error_has("use sp_mesh_set_geometry()");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        scene_test(every_user_of_a_mesh_is_drawn_culled_and_picked_where_its_vertices_go),
        scene_test(a_mesh_that_has_been_indexed_collides_as_it_is_now),
        scene_test(a_shadow_follows_the_vertices_that_cast_it),
        scene_test(a_convex_mesh_that_folds_shadows_itself),
        scene_test(a_replaced_geometry_draws_and_reads_as_a_new_mesh_of_it_does),
        scene_test(an_emptied_mesh_is_nowhere_until_it_is_filled_again),
        scene_test(draws_in_one_pass_each_keep_the_vertices_of_their_time),
        scene_test(a_change_that_is_refused_says_why_and_leaves_the_mesh),
        scene_test(meshes_that_something_else_shapes_are_refused),
    };
    return run_device_tests(tests);
}
