// Land from a height map.
#include "../puppet.h"

#include "scene/scene.h"

#include <southpaw/random.h>
#include <southpaw/terrain.h>

static const sp_object ALL = {0};

static float hills(void *user, float x, float z)
{
    (void)user;
    return 4 * sp_noise((sp_vec3){x / 16, 0, z / 16}, 4, 1);
}

// Neither side is a multiple of the pieces' size, and the cells are not square.
static const sp_terrain_desc HILLS = {
    .height = hills, .columns = 76, .rows = 54, .size = {60, 1, 70}};

static sp_object add_terrain(sp_scene *scene, sp_terrain_desc desc)
{
    sp_object terrain = sp_terrain_create(scene, &desc);
    assert_ok(terrain.id);
    return terrain;
}

static sp_camera from_above(sp_vec3 position, float height)
{
    return (sp_camera){.position = position,
                       .rotation = sp_quat_from_euler(SP_PI / 2, 0, 0),
                       .projection = SP_PROJECTION_ORTHOGRAPHIC,
                       .height = height};
}

static void every_source_puts_its_first_sample_at_the_far_left_with_all_16_bits(void **state)
{
    uint16_t words[6] = {1, 258, 65535, 32768, 32769, 0};
    float floats[6];
    sp_color texels[6];
    for (int i = 0; i < 6; i++) {
        floats[i] = (float)words[i] / 65535;
        texels[i] = sp_rgb(floats[i], 9, 9);
    }
    sp_terrain_desc descs[] = {{.heights16 = words, .columns = 3, .rows = 2},
                               {.heights = floats, .columns = 3, .rows = 2},
                               {&(sp_image){SP_FORMAT_R16, 3, 2, .data = words}},
                               {&(sp_image){SP_FORMAT_RGBA32F, 3, 2, .data = texels}}};
    for (int source = 0; source < 4; source++) {
        descs[source].size = (sp_vec3){20, 65535, 6};
        sp_object terrain = add_terrain(*state, descs[source]);
        for (int i = 0; i < 6; i++) {
            float x = (float)(i % 3 - 1) * 10;
            assert_near(sp_terrain_height(*state, terrain, x, i < 3 ? 3 : -3), words[i], 0.01);
        }
        assert_near(sp_terrain_height(*state, terrain, -500, 1e30f), 1, 1e-6);
        assert_near(sp_terrain_height(*state, terrain, 0, -500), 32769, 0.01);
    }
    sp_object plain =
        add_terrain(*state, (sp_terrain_desc){.heights = floats, .columns = 3, .rows = 2});
    assert_vec3(sp_scene_bounds(*state, plain).max, 1, 1, 0.5f, 0);
}

static void height_and_normal_are_those_of_the_triangle_that_a_ray_meets(void **state)
{
    sp_object parent = stage_object(*state, (sp_object_desc){0});
    sp_object terrain = add_terrain(*state, HILLS);
    assert_ok(sp_object_set_parent(*state, terrain, parent));
    sp_mat4 placements[] = {
        sp_mat4_identity(),
        sp_mat4_compose((sp_vec3){2, 3, 1.5f}, sp_quat_from_euler(0, 0.7f, 0), (sp_vec3){3, -9, 2}),
        {{{-1.5f, 0.2f, 0, 0}, {0, 1, 0, 0}, {0, -0.1f, 1, 0}, {0, 0, 0, 1}}},
    };
    uint64_t seed = 1;
    for (int i = 0; i < 900; i++) {
        assert_ok(sp_object_set_transform(*state, parent, placements[i / 300]));
        sp_vec3 at = stage_random_point(&seed, -29.9f, 29.9f);
        float height = sp_terrain_height(*state, terrain, at.x, at.z);
        sp_hit hit = sp_scene_pick(*state, (sp_ray){{at.x, 20, at.z}, {0, -1, 0}});
        assert_int_equal(sp_object_describe(*state, hit.object).parent.id, terrain.id);
        assert_near(height, hit.point.y, 3e-5);
        assert_vec3(sp_terrain_normal(*state, terrain, at.x, at.z), hit.normal.x, hit.normal.y,
                    hit.normal.z, 3e-5);
    }
}

static float bowl(void *user, float x, float z)
{
    (void)user;
    return (x * x + 2 * z * z) / 64;
}

static sp_color count_and_paint(void *user, sp_vec3 position, sp_vec3 normal)
{
    ++*(int *)user;
    return sp_rgba(position.x, position.y, position.z, normal.y);
}

// Between its neighbours, a parabola rises as its tangent does.
static void vertices_have_the_normal_uv_and_colour_of_their_place_in_every_piece(void **state)
{
    int calls = 0;
    sp_object terrain = add_terrain(*state, (sp_terrain_desc){.height = bowl,
                                                              .columns = 33,
                                                              .rows = 21,
                                                              .size = {16, 0, 40},
                                                              .repeat = {4, 5},
                                                              .color = count_and_paint,
                                                              .user = &calls,
                                                              .piece_size = 8});
    assert_int_equal(calls, 33 * 21);
    int pieces = 0;
    sp_object piece = sp_object_describe(*state, terrain).first_child;
    for (; piece.id; piece = sp_object_describe(*state, piece).next_sibling, pieces++) {
        sp_geometry *read = sp_object_read(*state, piece);
        assert_ok(read);
        for (int i = 0; i < read->vertex_count; i++) {
            sp_vertex vertex = read->vertices[i];
            sp_vec3 at = vertex.position;
            sp_vec3 normal = sp_vec3_normalize(
                (sp_vec3){-sp_clamp(at.x, -7.75f, 7.75f) / 32, 1, -sp_clamp(at.z, -19, 19) / 16});
            assert_near(at.y, bowl(NULL, at.x, at.z), 0);
            assert_vec3(vertex.normal, normal.x, normal.y, normal.z, 1e-6);
            assert_near(vertex.uv.x, (at.x + 8) / 4, 1e-6);
            assert_near(vertex.uv.y, (20 - at.z) / 8, 1e-6);
            assert_vec3(sp_color_rgb(read->colors[i]), at.x, at.y, at.z, 0);
            assert_near(read->colors[i].a, normal.y, 1e-6);
        }
        sp_geometry_destroy(read);
    }
    assert_int_equal(pieces, 4 * 3);
}

static bool has_edge(const sp_mesh_record *mesh, uint32_t from, uint32_t to)
{
    for (int i = 0; i < mesh->corner_count; i++) {
        if (mesh->corners[i] == from && mesh->corners[i / 3 * 3 + (i + 1) % 3] == to) {
            return true;
        }
    }
    return false;
}

// Its triangles face up and cover its rectangle, and its open edges are the cells of its border.
static void assert_sealed(const sp_mesh_record *mesh, sp_vec4 extent)
{
    float area = 0;
    int open_edges = 0;
    for (int i = 0; i < mesh->corner_count; i++) {
        uint32_t next = mesh->corners[i / 3 * 3 + (i + 1) % 3];
        sp_vec3 from = mesh->positions[mesh->corners[i]];
        sp_vec3 edge = sp_vec3_subtract(mesh->positions[next], from);
        if (i % 3 == 0) {
            sp_vec3 other = sp_vec3_subtract(mesh->positions[mesh->corners[i + 2]], from);
            assert_true(sp_vec3_cross(edge, other).y > 0);
            area += sp_vec3_cross(edge, other).y / 2;
        }
        if (!has_edge(mesh, next, mesh->corners[i])) {
            assert_near(fabsf(edge.x) + fabsf(edge.z), 1, 0);
            assert_near(from.y, hills(NULL, from.x, from.z), 0);
            open_edges++;
        }
    }
    assert_near(area, 4 * extent.x * extent.z, 0);
    assert_near(open_edges, 4 * (extent.x + extent.z), 0);
}

static void every_level_of_a_piece_has_its_whole_border_and_no_hole(void **state)
{
    static const int SIDES[][2] = {{2, 2}, {2, 40}, {7, 8}, {14, 30}, {33, 26}, {38, 13}};
    for (int i = 0; i < 6; i++) {
        add_terrain(*state, (sp_terrain_desc){
                                .height = hills, .columns = SIDES[i][0], .rows = SIDES[i][1]});
    }
    const sp_scene *scene = *state;
    int levels = 0;
    for (uint32_t slot = 1; slot < scene->meshes.slot_count; slot++) {
        const sp_mesh_record *mesh = sp_mesh_at(scene, slot);
        assert_sealed(mesh, mesh->box.extent);
        for (int i = 0; mesh->levels && i < mesh->levels->count; i++, levels++) {
            assert_sealed(sp_mesh_at(scene, mesh->levels->meshes[i]), mesh->box.extent);
        }
    }
    assert_int_equal(levels, 1 + 2 + 3 + 2 * 2);
}

static void pieces_of_different_levels_leave_no_pixel_between_them(void **state)
{
    sp_terrain_desc desc = HILLS;
    desc.material = stage_material(*state, (sp_material_desc){.unlit = true, .double_sided = true});
    desc.piece_size = 16;
    desc.detail = 0.15f;
    add_terrain(*state, desc);
    sp_view_desc view = {test_target(sp_scene_device(*state), SP_FORMAT_R8, 256, 256),
                         .no_culling = true};
    for (int side = -1; side <= 1; side += 2) {
        sp_camera camera = from_above((sp_vec3){12 * (float)side, 12, 12 * (float)side}, 30);
        sp_camera_look_to(&camera, (sp_vec3){-0.6f * (float)side, -1, -0.6f * (float)side},
                          (sp_vec3){0, 1, 0});
        const sp_image *picture = stage_shoot(*state, camera, &view);
        assert_null(memchr(picture->data, 0, (size_t)256 * 256));
        assert_in_range(sp_scene_last_stats(*state).triangles, 75 * 53 * 3 / 4, 75 * 53 * 2 - 1);
    }
}

static float spike(void *user, float x, float z)
{
    return x == 3 && z == 5 ? *(float *)user : 0;
}

static int64_t triangles_from(sp_scene *scene, sp_terrain_desc desc, float height)
{
    sp_object terrain = add_terrain(scene, desc);
    sp_camera camera = from_above((sp_vec3){0, height, 0}, 40);
    camera.far_z = 2 * height;
    stage_shoot(scene, camera, NULL);
    sp_object_destroy(scene, terrain);
    return sp_scene_last_stats(scene).triangles;
}

// With a step of 2, the 14 x 14 inner cells have two triangles each, and the other 60 have four and
// one more for each side on the border.
static void a_piece_gets_coarser_once_what_it_loses_looks_small(void **state)
{
    float rise = 0;
    sp_terrain_desc desc = {.height = spike, .columns = 33, .rows = 33, .user = &rise};
    assert_int_equal(triangles_from(*state, desc, 47), 32 * 32 * 2);
    assert_int_equal(triangles_from(*state, desc, 49), 14 * 14 * 2 + 60 * 4 + 64);
    assert_int_equal(triangles_from(*state, desc, 193), 2 * 2 * 2 + 12 * 4 + 16 * 7);
    rise = -1;
    assert_int_equal(triangles_from(*state, desc, 499), 32 * 32 * 2);
    assert_int_equal(triangles_from(*state, desc, 501), 696);
    desc.detail = 2;
    assert_int_equal(triangles_from(*state, desc, 999), 32 * 32 * 2);
    assert_int_equal(triangles_from(*state, desc, 1001), 696);
    desc.no_levels = true;
    assert_int_equal(triangles_from(*state, desc, 1e5f), 32 * 32 * 2);
}

static void only_the_pieces_in_sight_are_drawn(void **state)
{
    add_terrain(*state,
                (sp_terrain_desc){.height = hills, .columns = 41, .rows = 33, .piece_size = 8});
    stage_shoot(*state, from_above((sp_vec3){4, 10, 0}, 10), NULL);
    assert_int_equal(sp_scene_last_stats(*state).objects, 5 * 4);
    assert_int_equal(sp_scene_last_stats(*state).draws, 2 * 2);
}

static void a_clone_outlives_its_original_and_the_last_takes_the_meshes_with_it(void **state)
{
    sp_object terrain = add_terrain(*state, HILLS);
    float height = sp_terrain_height(*state, terrain, 1, 2);
    sp_object clone = sp_object_clone(*state, terrain);
    sp_object_destroy(*state, terrain);
    assert_ok(sp_object_set_position(*state, clone, (sp_vec3){100, 5, 0}));
    assert_near(sp_terrain_height(*state, clone, 101, 2), height + 5, 1e-6);
    sp_object_destroy(*state, clone);
    const sp_scene *scene = *state;
    for (uint32_t slot = 1; slot < scene->meshes.slot_count; slot++) {
        assert_null(sp_pool_at(&scene->meshes, slot));
    }
}

static sp_color no_color(void *user, sp_vec3 position, sp_vec3 normal)
{
    (void)user;
    return sp_rgb(position.x > 0 ? NAN : 0, normal.y, 0);
}

static void a_bad_terrain_is_refused_by_name_and_adds_nothing(void **state)
{
    static float flat[12];
    const struct {
        sp_terrain_desc desc;
        const char *error;
    } CASES[] = {
        {{0}, "one of image, heights16, heights and height must be set, but 0 are"},
        {{.heights = flat, .height = hills}, "but 2 are"},
        {{.heights = flat, .columns = 1, .rows = 2}, "columns is 1, but must be from 2 to 4097"},
        {{.heights = flat, .columns = 2, .rows = 4098}, "rows is 4098"},
        {{&(sp_image){.width = 2, .height = 2}}, "image: "},
        {{&(sp_image){.width = 4, .height = 1, .data = flat}}, "the image's height is 1"},
        {{&(sp_image){.width = 2, .height = 2, .layers = 2, .data = flat}}, "an array"},
        {{&(sp_image){.width = 2, .height = 2, .data = flat}, .rows = 3}, "the image is 2x2"},
        {{.heights = (float[]){0, 0, INFINITY, 0}, .columns = 2, .rows = 2}, "column 0 of row 1"},
        {{.heights = flat, .columns = 2, .rows = 2, .size.z = -1}, "size.z is -1"},
        {{.heights = flat, .columns = 2, .rows = 2, .color = no_color}, "column 1 of row 0"},
        {{.heights = flat, .columns = 2, .rows = 2, .repeat.y = NAN}, "repeat is"},
        {{.heights = flat, .columns = 2, .rows = 2, .piece_size = 7}, "piece_size is 7"},
        {{.heights = flat, .columns = 2, .rows = 2, .detail = -1}, "detail is -1"},
        {{.heights = flat, .columns = 2, .rows = 2, .material = {12345}}, "material handle"},
    };
    for (size_t i = 0; i < sizeof CASES / sizeof *CASES; i++) {
        assert_int_equal(sp_terrain_create(*state, &CASES[i].desc).id, 0);
        assert_error_has(CASES[i].error);
    }
    assert_int_equal(sp_terrain_create(*state, NULL).id, 0);
    assert_int_equal(sp_terrain_create(NULL, &HILLS).id, 0);
    assert_error_has("the scene is NULL");
    assert_true(sp_scene_bounds(*state, ALL).min.x > 1);
}

static void the_ground_of_what_is_tilted_or_no_terrain_is_refused(void **state)
{
    sp_object terrain = add_terrain(*state, HILLS);
    assert_near(sp_terrain_height(*state, terrain, NAN, 0), 0, 0);
    assert_error_has("sp_terrain_height: the place is");
    assert_ok(sp_object_set_transform(
        *state, terrain,
        sp_mat4_compose((sp_vec3){1, 1, 1}, sp_quat_from_euler(0.01f, 0, 0), (sp_vec3){0})));
    assert_vec3(sp_terrain_normal(*state, terrain, 0, 0), 0, 0, 0, 0);
    assert_error_has("sp_terrain_normal: the terrain is tilted");
    assert_near(sp_terrain_height(*state, stage_object(*state, (sp_object_desc){0}), 0, 0), 0, 0);
    assert_error_has("not a terrain");
    sp_object_destroy(*state, terrain);
    assert_near(sp_terrain_height(*state, terrain, 0, 0), 0, 0);
    assert_error_has("stale");
    assert_near(sp_terrain_height(NULL, terrain, 0, 0), 0, 0);
    assert_error_has("the scene is NULL");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        scene_test(every_source_puts_its_first_sample_at_the_far_left_with_all_16_bits),
        scene_test(height_and_normal_are_those_of_the_triangle_that_a_ray_meets),
        scene_test(vertices_have_the_normal_uv_and_colour_of_their_place_in_every_piece),
        scene_test(every_level_of_a_piece_has_its_whole_border_and_no_hole),
        scene_test(pieces_of_different_levels_leave_no_pixel_between_them),
        scene_test(a_piece_gets_coarser_once_what_it_loses_looks_small),
        scene_test(only_the_pieces_in_sight_are_drawn),
        scene_test(a_clone_outlives_its_original_and_the_last_takes_the_meshes_with_it),
        scene_test(a_bad_terrain_is_refused_by_name_and_adds_nothing),
        scene_test(the_ground_of_what_is_tilted_or_no_terrain_is_refused),
    };
    return run_device_tests(tests);
}
