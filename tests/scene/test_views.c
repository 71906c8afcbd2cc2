// Instancing, culling, viewports, the sky and debug lines.
#include "stage.h"

static int count_drawn(const sp_image *picture)
{
    int count = 0;
    for (int i = 0; i < picture->width * picture->height; i++) {
        count += test_pixel(picture, i % picture->width, i / picture->width).a > 0;
    }
    return count;
}

static void ten_thousand_crates_take_one_draw_a_pass(void **state)
{
    sp_object_desc crate = {stage_mesh(*state, (sp_shape){.size = {2, 2, 2}})};
    for (int i = 0; i < 10000; i++) {
        int row = i / 25;
        int layer = row / 16;
        crate.position = sp_vec3_scale((sp_vec3){i % 25 - 12, row % 16 - 8, layer}, 3);
        sp_object_set_tint(*state, stage_object(*state, crate), i % 2 ? SP_RED : SP_WHITE);
    }
    stage_light(*state, (sp_light_desc){.direction = {1, -2, 3}, .shadows = true});
    stage_shoot(*state, (sp_camera){.position = {0, 0, -80}}, NULL);
    sp_frame_stats frame = sp_device_stats(sp_scene_device(*state));
    assert_int_equal(frame.passes, 2);
    assert_int_equal(frame.draws, 2);
    sp_scene_stats stats = sp_scene_last_stats(*state);
    assert_true(stats.objects == 10000 && stats.culled == 0 && stats.triangles == 120000);
    assert_true(stats.draws == 1 && stats.shadow_draws == 1);
}

static void objects_made_in_any_order_share_draws_by_mesh_and_material(void **state)
{
    sp_mesh meshes[] = {stage_mesh(*state, (sp_shape){0}),
                        stage_mesh(*state, (sp_shape){SP_SHAPE_CONE})};
    const sp_color colors[] = {SP_RED, SP_GREEN, SP_BLUE};
    sp_material materials[3];
    for (int i = 0; i < 3; i++) {
        materials[i] = stage_paint(*state, colors[i]);
    }
    for (int i = 0; i < 64; i++) {
        int row = i / 8;
        sp_vec3 position = {i % 8 - 3.5f, 3.5f - row, i % 5};
        stage_object(*state,
                     (sp_object_desc){meshes[i % 2], materials[i % 3], .position = position});
    }
    const sp_image *picture = stage_shoot(*state, FRONT_CAMERA, NULL);
    assert_int_equal(sp_scene_last_stats(*state).draws, 6);
    for (int i = 0; i < 64; i++) {
        assert_pixel(picture, i % 8 * 8 + 4, i / 8 * 8 + 5, 0, colors[i % 3]);
    }
}

static void fill_at_random(sp_scene *scene, uint64_t seed, int count)
{
    sp_texture holes = sp_texture_checker(sp_scene_device(scene), SP_WHITE, sp_rgba(1, 1, 1, 0.2f));
    const sp_material materials[] = {
        stage_material(scene, (sp_material_desc){.color = SP_YELLOW, .specular = SP_WHITE}),
        stage_material(scene, (sp_material_desc){.color = {0.8f, 0.2f, 0.1f, 1}, .srgb = true}),
        stage_material(scene, (sp_material_desc){.texture = holes, .alpha_mode = SP_ALPHA_BLEND}),
        stage_material(scene,
                       (sp_material_desc){.color = {0.2f, 0.5f, 1, 1}, .double_sided = true}),
    };
    sp_mesh meshes[SP_SHAPE_TORUS + 1];
    for (sp_shape_kind kind = 0; kind <= SP_SHAPE_TORUS; kind++) {
        meshes[kind] = stage_mesh(scene, (sp_shape){kind, .columns = 6, .rows = 3});
    }
    sp_object previous = {0};
    for (int i = 0; i < count; i++) {
        bool child = i % 3 == 2;
        previous = stage_object(scene, (sp_object_desc){meshes[i % 7], materials[i % 4],
                                                        child ? previous : (sp_object){0}});
        sp_object_set_transform(scene, previous, stage_random_transform(&seed, child ? 1 : 6));
    }
    stage_light(
        scene,
        (sp_light_desc){.direction = {1, -2, 1}, .ambient = {0.2f, 0.2f, 0.2f}, .shadows = true});
    stage_light(scene,
                (sp_light_desc){SP_LIGHT_POINT, .diffuse = SP_GREEN, .attenuation = {1, 0, 0.2f}});
}

static void culling_never_changes_a_picture(void **state)
{
    fill_at_random(*state, 9, 200);
    uint64_t seed = 10;
    for (int i = 0; i < 24; i++) {
        sp_camera camera = {stage_random_point(&seed, -4, 4), .projection = (sp_projection)(i % 3),
                            .near_z = i % 2 ? 0.001f : 2, .far_z = 6};
        sp_camera_look_to(&camera, stage_random_point(&seed, -1, 1), (sp_vec3){0});
        const sp_image *whole = stage_shoot(*state, camera, &(sp_view_desc){.no_culling = true});
        assert_int_equal(sp_scene_last_stats(*state).culled, 0);
        test_assert_alike(stage_shoot(*state, camera, NULL), whole, (test_tolerance){0});
        assert_in_range(sp_scene_last_stats(*state).culled, 50, 199);
    }
}

static void objects_beyond_each_plane_are_culled_and_those_across_it_are_not(void **state)
{
    const sp_vec3 on_planes[] = {{-4, 0, 0}, {4, 0, 0},   {0, -4, 0},
                                 {0, 4, 0},  {0, 0, -10}, {0, 0, 10}};
    sp_mesh box = stage_mesh(*state, (sp_shape){0});
    for (int i = 0; i < 12; i++) {
        sp_vec3 beyond = sp_vec3_scale(sp_vec3_normalize(on_planes[i / 2]), i % 2 ? 0.55f : 0.45f);
        stage_object(*state,
                     (sp_object_desc){box, .position = sp_vec3_add(on_planes[i / 2], beyond)});
    }
    sp_camera camera = FRONT_CAMERA;
    camera.far_z = 20;
    stage_shoot(*state, camera, NULL);
    assert_int_equal(sp_scene_last_stats(*state).culled, 6);
    assert_int_equal(sp_scene_last_stats(*state).triangles, 6 * 12);
}

static sp_texture draw_random_scene(sp_device *device, const void *user)
{
    (void)user;
    sp_scene *scene = sp_scene_create(device, &(sp_scene_desc){512});
    fill_at_random(scene, 11, 120);
    sp_texture target = test_target(device, SP_FORMAT_RGBA8, 128, 128);
    assert_ok(sp_scene_draw(scene, &(sp_camera){.position = {0, 0, -14}}, &(sp_view_desc){target}));
    sp_scene_destroy(scene);
    return target;
}

static void a_scene_of_every_feature_agrees_with_the_cpu(void **state)
{
    // The outliers are pixels whose centres lie on an edge of a triangle or of a shadow.
    const sp_image *picture = test_compare_with_cpu(sp_scene_device(*state), draw_random_scene,
                                                    NULL, (test_tolerance){4, 80});
    assert_in_range(count_drawn(picture), 4000, 16000);
}

static void grids_on_either_side_of_16_bit_indices_draw_whole(void **state)
{
    for (int cells = 254; cells <= 256; cells++) {
        sp_shape grid = {SP_SHAPE_PLANE, {8, 0, 8}, .columns = cells, .rows = cells};
        sp_object card = stage_card(*state, (sp_material){0}, (sp_vec3){0}, 1);
        sp_object_set_mesh(*state, card, stage_mesh(*state, grid));
        // Its last vertex is at the bottom right, so look closely there too.
        sp_camera corner = {
            {3.95f, -3.95f, -1}, .projection = SP_PROJECTION_ORTHOGRAPHIC, .height = 0.1f};
        assert_int_equal(count_drawn(stage_shoot(*state, FRONT_CAMERA, NULL)), 64 * 64);
        assert_int_equal(count_drawn(stage_shoot(*state, corner, NULL)), 64 * 64);
        sp_object_destroy(*state, card);
    }
}

static uint64_t bytes_for_frame(sp_scene *scene, sp_camera camera)
{
    assert_ok(sp_device_present(sp_scene_device(scene)));
    assert_ok(sp_scene_draw(scene, &camera, NULL));
    return sp_device_stats(sp_scene_device(scene)).bytes_uploaded;
}

static void only_what_changed_is_uploaded(void **state)
{
    sp_object card = stage_card(*state, (sp_material){0}, (sp_vec3){0}, 2);
    stage_light(*state, (sp_light_desc){0});
    sp_camera camera = FRONT_CAMERA;
    assert_true(bytes_for_frame(*state, camera) > 3000);
    assert_int_equal(bytes_for_frame(*state, camera), 0);
    sp_object_set_position(*state, card, (sp_vec3){1, 0, 0});
    assert_in_range(bytes_for_frame(*state, camera), 48, 64);
    camera.position.x = 1;
    assert_in_range(bytes_for_frame(*state, camera), 64, 320);
}

static void each_camera_replaces_its_viewport_and_leaves_the_rest(void **state)
{
    stage_card(*state, stage_paint(*state, SP_RED), (sp_vec3){0}, 4);
    stage_card(*state, stage_paint(*state, SP_YELLOW), (sp_vec3){100, 0, 50}, 4);
    sp_camera inset = FRONT_CAMERA;
    inset.position.x = 100;
    inset.viewport = (sp_rect){0.5f, 0.25f, 0.5f, 0.25f};
    for (int to_texture = 0; to_texture < 2; to_texture++) {
        sp_view_desc view = {.background = SP_BLUE};
        view.target = to_texture ? test_target(sp_scene_device(*state), SP_FORMAT_RGBA8, 64, 64)
                                 : view.target;
        stage_shoot(*state, FRONT_CAMERA, &view);
        view.background = sp_rgba(0, 1, 0, 0.2f);
        const sp_image *picture = stage_shoot(*state, inset, &view);
        for (int i = 0; i < 64 * 64; i++) {
            sp_vec2 at = {i % 64, (i - i % 64) / 64.0f};
            assert_pixel(picture, i % 64, i / 64, STEP,
                         sp_rect_contains((sp_rect){44, 20, 8, 8}, at)     ? SP_YELLOW
                         : sp_rect_contains((sp_rect){32, 16, 32, 16}, at) ? view.background
                         : sp_rect_contains((sp_rect){16, 16, 32, 32}, at) ? SP_RED
                                                                           : SP_BLUE);
        }
    }
}

static void a_multisampled_screen_smooths_edges_in_each_viewport(void **state)
{
    (void)state;
    sp_scene *scene = sp_scene_create(test_device((sp_device_desc){.samples = 4}), NULL);
    stage_card(scene, stage_paint(scene, SP_WHITE), (sp_vec3){1.0f / 16, 0, 0}, 2);
    sp_camera camera = FRONT_CAMERA;
    camera.viewport = (sp_rect){0, 0, 0.5f, 1};
    stage_shoot(scene, camera, &(sp_view_desc){.background = SP_BLACK});
    camera.viewport.x = 0.5f;
    const sp_image *picture = stage_shoot(scene, camera, &(sp_view_desc){.background = SP_BLUE});
    assert_pixel(picture, 8, 32, STEP, sp_rgb(0.5f, 0.5f, 0.5f));
    assert_pixel(picture, 40, 32, STEP, sp_rgb(0.5f, 0.5f, 1));
    sp_scene_destroy(scene);
}

static void two_scenes_share_the_depth_of_an_open_pass(void **state)
{
    sp_device *device = sp_scene_device(*state);
    sp_scene *second = sp_scene_create(device, NULL);
    stage_card(*state, stage_paint(*state, SP_RED), (sp_vec3){0}, 2);
    stage_card(second, stage_paint(second, SP_GREEN), (sp_vec3){0, 0, 1}, 4);
    assert_ok(sp_pass_begin(device, &(sp_pass_desc){.colors[0].clear = SP_BLUE}));
    assert_ok(sp_scene_draw(*state, &FRONT_CAMERA, NULL) &&
              sp_scene_draw(second, &FRONT_CAMERA, NULL));
    sp_scene_destroy(second);
    assert_ok(sp_pass_end(device));
    const sp_image *picture = test_read(device, sp_device_screen(device));
    assert_pixel(picture, 32, 32, 0, SP_RED);
    assert_pixel(picture, 20, 32, 0, SP_GREEN);
    assert_pixel(picture, 4, 32, 0, SP_BLUE);
}

// Each face is one colour: its axis, in full for the positive face and at 0.4 for the negative.
static sp_texture axis_sky(sp_device *device, bool srgb)
{
    uint8_t texels[6][16 * 16][4] = {0};
    for (int i = 0; i < 6 * 256; i++) {
        int face = i / 256;
        texels[face][i % 256][face / 2] = face % 2 ? 102 : 255;
    }
    sp_image cube = {.width = 16, .height = 16, .layers = 6, .cube = true, .data = texels};
    return sp_texture_create(device, &(sp_texture_desc){.image = &cube, .srgb = srgb});
}

static void the_sky_shows_the_face_that_each_pixel_looks_at(void **state)
{
    uint64_t seed = 4;
    for (int i = 0; i < 8; i++) {
        sp_view_desc view = {.sky = axis_sky(sp_scene_device(*state), i % 2)};
        sp_camera camera = {stage_random_point(&seed, -99, 99), .fov = 2};
        sp_camera_look_to(&camera, stage_random_point(&seed, -1, 1), (sp_vec3){1, 1, 0});
        const sp_image *picture = stage_shoot(*state, camera, &view);
        for (int pixel = 0; pixel < 64 * 64; pixel++) {
            sp_vec3 d = stage_ray(&camera, pixel % 64, pixel / 64).direction;
            float most = fmaxf(fabsf(d.x), fmaxf(fabsf(d.y), fabsf(d.z)));
            float parts[3] = {d.x, d.y, d.z};
            int faces = 0;
            for (int axis = 0; axis < 3; axis++) {
                faces += fabsf(parts[axis]) > 0.85f * most;
                parts[axis] = parts[axis] == most ? 1 : parts[axis] == -most ? 0.4f : 0;
            }
            assert_pixel(picture, pixel % 64, pixel / 64, faces == 1 ? STEP : 1,
                         sp_rgb(parts[0], parts[1], parts[2]));
        }
    }
}

static void the_sky_is_behind_opaque_and_blended_objects(void **state)
{
    sp_material_desc glass = {
        .color = {1, 0, 0, 0.4f}, .alpha_mode = SP_ALPHA_BLEND, .unlit = true};
    stage_card(*state, stage_material(*state, glass), (sp_vec3){-2, 0, 0}, 2);
    stage_card(*state, stage_paint(*state, SP_GREEN), (sp_vec3){2, 0, 980}, 2);
    sp_view_desc view = {.sky = axis_sky(sp_scene_device(*state), false)};
    const sp_image *picture = stage_shoot(*state, FRONT_CAMERA, &view);
    assert_pixel(picture, 16, 32, STEP, sp_rgb(0.4f, 0, 0.6f));
    assert_pixel(picture, 48, 32, 0, SP_GREEN);
}

static void wireframe_leaves_the_inside_of_triangles_empty(void **state)
{
    stage_card(*state, stage_paint(*state, SP_RED), (sp_vec3){1.0f / 16, 1.0f / 16, 0}, 4);
    const sp_image *picture = stage_shoot(*state, FRONT_CAMERA, &(sp_view_desc){.wireframe = true});
    assert_pixel(picture, 16, 30, 0, SP_RED);
    assert_pixel(picture, 24, 24, 0, SP_TRANSPARENT);
}

static void lines_are_hidden_by_objects_unless_they_are_on_top(void **state)
{
    stage_card(*state, stage_paint(*state, SP_WHITE), (sp_vec3){0, 0, -1}, 2);
    for (int on_top = 0; on_top < 2; on_top++) {
        sp_view_desc view = {
            .lines = sp_lines_create(sp_scene_device(*state), &(sp_lines_desc){on_top})};
        sp_lines_add_axes(view.lines, sp_mat4_translation((sp_vec3){1.0f / 16, 1.0f / 16, 0}), 3);
        const sp_image *picture = stage_shoot(*state, FRONT_CAMERA, &view);
        assert_pixel(picture, 36, 31, 0, on_top ? SP_RED : SP_WHITE);
        assert_pixel(picture, 50, 31, 0, SP_RED);
        assert_pixel(picture, 32, 12, 0, SP_GREEN);
        sp_lines_clear(view.lines);
        assert_int_equal(count_drawn(stage_shoot(*state, FRONT_CAMERA, &view)), 16 * 16);
        sp_lines_destroy(view.lines);
    }
}

static void boxes_grids_and_frusta_lie_where_they_should(void **state)
{
    sp_lines *lines = sp_lines_create(sp_scene_device(*state), NULL);
    sp_lines_add_box(lines, sp_mat4_translation((sp_vec3){-2, 0, 0}),
                     (sp_bounds){{-1, -1, -1}, {0, 3, 1}}, SP_RED);
    sp_lines_add_grid(lines,
                      sp_mat4_compose((sp_vec3){1, 1, 1}, sp_quat_from_euler(SP_PI / 2, 0, 0),
                                      (sp_vec3){0, -3, 0}),
                      2, 0.5f, SP_GREEN);
    sp_camera watched = {{2, 2, 0}, .fov = SP_PI / 2, .near_z = 0.25f, .far_z = 0.75f};
    sp_lines_add_frustum(lines, &watched, (sp_vec2){200, 100}, SP_BLUE);

    sp_camera camera = FRONT_CAMERA; // Moved so that eighths of a unit fall on pixel centres.
    camera.position = (sp_vec3){-1.0f / 16, 1.0f / 16, -10};
    const sp_image *picture = stage_shoot(*state, camera, &(sp_view_desc){.lines = lines});
    const int expected[][3] = {{8, 20, 0},  {16, 20, 0}, {12, 8, 0},  {12, 40, 0}, {28, 54, 1},
                               {32, 54, 1}, {36, 54, 1}, {30, 56, 1}, {48, 10, 2}, {60, 16, 2},
                               {48, 14, 2}, {52, 16, 2}, {56, 12, 2}};
    for (size_t i = 0; i < sizeof expected / sizeof expected[0]; i++) {
        const int *at = expected[i];
        assert_pixel(picture, at[0], at[1], 0, sp_rgb(at[2] == 0, at[2] == 1, at[2] == 2));
    }
    assert_pixel(picture, 12, 24, 0, SP_TRANSPARENT);
    assert_pixel(picture, 48, 16, 0, SP_TRANSPARENT);
    sp_lines_destroy(lines);
}

static void a_bad_camera_or_view_is_refused_by_its_field(void **state)
{
    sp_texture plain = stage_texture(*state, 1, 1, (uint8_t[4]){0}, false);
    const struct {
        sp_camera camera;
        sp_view_desc view;
        const char *message;
    } cases[] = {
        {{.fov = 60}, .message = "fov is 60, but must be in radians"},
        {{.near_z = 5, .far_z = 2}, .message = "near_z is 5"},
        {{.position = {NAN}}, .message = "position"},
        {{.viewport = {0, 0, 800, 600}}, .message = "fractions"},
        {.view = {.target = plain}, "render_target"},
        {.view = {.sky = plain}, "not a cube map"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof cases[0]; i++) {
        assert_false(sp_scene_draw(*state, &cases[i].camera, &cases[i].view));
        assert_error_has(cases[i].message);
    }
    assert_ok(sp_scene_draw(*state, &(sp_camera){.viewport = {0.5f, 0, 0, 1}}, NULL));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        scene_test(ten_thousand_crates_take_one_draw_a_pass),
        scene_test(objects_made_in_any_order_share_draws_by_mesh_and_material),
        scene_test(culling_never_changes_a_picture),
        scene_test(objects_beyond_each_plane_are_culled_and_those_across_it_are_not),
        scene_test(a_scene_of_every_feature_agrees_with_the_cpu),
        scene_test(grids_on_either_side_of_16_bit_indices_draw_whole),
        scene_test(only_what_changed_is_uploaded),
        scene_test(each_camera_replaces_its_viewport_and_leaves_the_rest),
        scene_test(a_multisampled_screen_smooths_edges_in_each_viewport),
        scene_test(two_scenes_share_the_depth_of_an_open_pass),
        scene_test(the_sky_shows_the_face_that_each_pixel_looks_at),
        scene_test(the_sky_is_behind_opaque_and_blended_objects),
        scene_test(wireframe_leaves_the_inside_of_triangles_empty),
        scene_test(lines_are_hidden_by_objects_unless_they_are_on_top),
        scene_test(boxes_grids_and_frusta_lie_where_they_should),
        scene_test(a_bad_camera_or_view_is_refused_by_its_field),
    };
    return run_device_tests(tests);
}
