// Cameras and controllers, with no device.
#include "stage.h"

static const sp_vec2 SIZE = {800, 600};

static void assert_orthonormal(const sp_camera *camera)
{
    sp_axes axes = sp_camera_axes(camera);
    assert_near(sp_vec3_length(axes.right), 1, 1e-6);
    assert_near(sp_vec3_length(axes.up), 1, 1e-6);
    assert_near(sp_vec3_dot(axes.right, axes.up), 0, 1e-6);
    assert_near(sp_vec3_distance(sp_vec3_cross(axes.right, axes.up), axes.look), 0, 1e-6);
    assert_near(sp_mat4_determinant(sp_camera_view(camera)), 1, 1e-5);
}

static void a_degenerate_look_at_gives_an_orthonormal_view(void **state)
{
    (void)state;
    sp_camera camera = {.position = {0, 30, 0}};
    sp_camera_look_at(&camera, (sp_vec3){0}, (sp_vec3){0, 1, 0});
    assert_orthonormal(&camera);
    assert_vec3(sp_camera_axes(&camera).look, 0, -1, 0, 1e-6);
    assert_vec3(sp_camera_axes(&camera).right, 1, 0, 0, 1e-6);

    sp_camera_look_to(&camera, (sp_vec3){3, 0, 0}, (sp_vec3){0});
    sp_camera_look_at(&camera, camera.position, (sp_vec3){0, 1, 0});
    assert_orthonormal(&camera);
    assert_vec3(sp_camera_axes(&camera).look, 1, 0, 0, 1e-6);
}

static void a_positive_roll_leans_left_and_axes_never_drift(void **state)
{
    (void)state;
    sp_camera camera = {0};
    sp_camera_look_to(&camera, (sp_vec3){1, 0, 0}, (sp_vec3){0});
    sp_camera_roll(&camera, SP_PI / 2);
    assert_vec3(sp_camera_axes(&camera).up, 0, 0, 1, 1e-6);
    assert_vec3(sp_camera_axes(&camera).look, 1, 0, 0, 1e-6);
    for (int i = 0; i < 100000; i++) {
        sp_camera_roll(&camera, 0.37f);
    }
    assert_orthonormal(&camera);
}

static void each_projection_has_its_extent_and_puts_corners_in_corners(void **state)
{
    (void)state;
    const sp_vec2 extents[] = {{32.0f / 3, 8}, {8, 6}, {4, 3}};
    for (sp_projection kind = 0; kind <= SP_PROJECTION_ORTHOGRAPHIC; kind++) {
        sp_camera camera = {{1, 2, 3}, {0}, kind, SP_PI / 2, .height = 3, .near_z = 1, .far_z = 4};
        sp_vec2 extent = sp_camera_extent(&camera, SIZE, camera.far_z);
        assert_near(extent.x, extents[kind].x, 1e-5);
        assert_near(extent.y, extents[kind].y, 1e-5);
        sp_vec3 far_corner = {1 + extent.x / 2, 2 - extent.y / 2, 7};
        assert_vec3(sp_camera_project(&camera, SIZE, far_corner), 800, 600, 1, 1e-3);
        assert_vec3(sp_camera_project(&camera, SIZE, (sp_vec3){1, 2, 4}), 400, 300, 0, 1e-3);
    }
}

static void unproject_and_rays_undo_project(void **state)
{
    (void)state;
    uint64_t seed = 1;
    for (int i = 0; i < 300; i++) {
        sp_camera camera = {stage_random_point(&seed, -50, 50),
                            .projection = (sp_projection)(i % 3), .near_z = 1, .far_z = 100,
                            .viewport = {0.25f, 0.5f, 0.5f, 0.25f}};
        sp_camera_look_to(&camera, stage_random_point(&seed, -1, 1), (sp_vec3){0});
        sp_vec3 local = stage_random_point(&seed, -3, 3);
        local.z += 8;
        sp_vec3 point = sp_vec3_add(camera.position, sp_vec3_rotate(local, camera.rotation));
        sp_vec3 pixel = sp_camera_project(&camera, SIZE, point);
        assert_near(sp_vec3_distance(sp_camera_unproject(&camera, SIZE, pixel), point), 0, 1e-3);
        sp_ray ray = sp_camera_ray(&camera, SIZE, (sp_vec2){pixel.x, pixel.y});
        assert_true(sp_ray_hits_sphere(ray, point, 1e-3f, NULL));
    }
}

static void neighbouring_viewports_neither_overlap_nor_leave_a_gap(void **state)
{
    (void)state;
    for (int parts = 2; parts <= 12; parts++) {
        for (int width = 1; width < 2000; width++) {
            float edge = 0;
            for (int i = 0; i < parts; i++) {
                sp_camera camera = {.viewport = {(float)i / parts, 0, 1.0f / parts, 1}};
                sp_rect area = sp_camera_viewport(&camera, (sp_vec2){(float)width, 1});
                assert_near(area.x, edge, 0);
                edge += area.width;
            }
            assert_near(edge, width, 0);
        }
    }
}

static void a_target_of_no_size_gives_finite_matrices(void **state)
{
    (void)state;
    sp_mat4 m = sp_camera_view_projection(&(sp_camera){0}, (sp_vec2){800, 0});
    assert_true(isfinite(sp_mat4_determinant(m)));
}

static void add_event(sp_input *input, sp_event event)
{
    assert_ok(sp_input_add_event(input, &event));
}

static void move_mouse(sp_controller *controller, sp_input *input, float x, float y, float dt)
{
    sp_input_next_frame(input);
    add_event(input, (sp_event){SP_EVENT_MOUSE_MOTION, .vector = {x, y}});
    sp_controller_update(controller, input, dt);
}

static sp_controller walker(void)
{
    return (sp_controller){SP_CONTROLLER_FIRST_PERSON, .always_turn = true, .turn_speed = 0.0025f,
                           .min_pitch = -0.8f, .max_pitch = 0.8f};
}

static void the_mouse_turns_as_far_at_any_frame_rate(void **state)
{
    const int rates[] = {30, 60, 600};
    for (int i = 0; i < 3; i++) {
        sp_controller controller = walker();
        for (int frame = 0; frame < rates[i]; frame++) {
            move_mouse(&controller, *state, 600.0f / rates[i], 0, 1.0f / rates[i]);
        }
        assert_vec3(sp_camera_axes(&controller.camera).look, sinf(1.5f), 0, cosf(1.5f), 1e-6);
    }
}

static void a_step_past_the_pitch_limit_stops_at_it(void **state)
{
    sp_controller controller = walker();
    move_mouse(&controller, *state, 100, 50000, 0);
    assert_near(controller.pitch, 0.8, 1e-7);
    assert_near(controller.yaw, 0.25, 1e-7);
    move_mouse(&controller, *state, 0, -40, 0);
    assert_near(sp_camera_axes(&controller.camera).look.y, -sin(0.7), 1e-6);
}

static void closed_mouse_circles_change_nothing(void **state)
{
    const sp_vec2 steps[] = {{31, 7}, {13, 29}, {-17, 23}, {-41, -5}, {-3, -37}, {17, -17}};
    sp_controller controller = walker();
    for (int i = 0; i < 6000; i++) {
        move_mouse(&controller, *state, steps[i % 6].x, steps[i % 6].y, 1.0f / 60);
    }
    assert_vec3(sp_camera_axes(&controller.camera).look, 0, 0, 1, 2e-5);
    assert_near(sp_camera_axes(&controller.camera).right.y, 0, 1e-7);
}

static void walking_is_level_along_the_heading_even_when_rolled(void **state)
{
    sp_controller controller = {SP_CONTROLLER_FIRST_PERSON, .yaw = SP_PI / 2, .pitch = 0.5,
                                .roll = SP_PI / 2};
    add_event(*state, (sp_event){SP_EVENT_KEY, true, SP_KEY_W});
    add_event(*state, (sp_event){SP_EVENT_KEY, true, SP_KEY_D});
    sp_controller_update(&controller, *state, 1);
    assert_vec3(controller.camera.position, 3, 0, -3, 1e-6);

    controller.mode = SP_CONTROLLER_FREE;
    sp_controller_update(&controller, *state, 1);
    assert_vec3(controller.camera.position, 3 + 3 * cosf(0.5f), -3 * sinf(0.5f), -6, 1e-5);
}

static void an_orbit_turns_only_when_dragged_and_zooms_within_its_limits(void **state)
{
    sp_controller orbit = {
        .position = {1, 2, 3}, .min_distance = 3, .max_distance = 20, .zoom_step = 1};
    move_mouse(&orbit, *state, 100, 0, 0);
    assert_vec3(orbit.camera.position, 1, 2, -2, 1e-6);

    add_event(*state, (sp_event){SP_EVENT_MOUSE_BUTTON, true, .mouse_button = SP_MOUSE_LEFT});
    move_mouse(&orbit, *state, 100 * SP_PI, 0, 0);
    assert_vec3(orbit.camera.position, -4, 2, 3, 1e-5);

    const float zooms[][2] = {{0.5f, 4.5f}, {100, 3}, {-100, 20}};
    for (int i = 0; i < 3; i++) {
        sp_controller_move(&orbit, &(sp_motion){.zoom = zooms[i][0]});
        assert_vec3(orbit.camera.position, 1 - zooms[i][1], 2, 3, 1e-5);
    }
}

static void panning_drags_the_target_with_the_pointer(void **state)
{
    sp_controller orbit = {0};
    add_event(*state, (sp_event){SP_EVENT_MOUSE_BUTTON, true, .mouse_button = SP_MOUSE_RIGHT});
    move_mouse(&orbit, *state, 30, -70, 0);
    sp_vec3 pixel = sp_camera_project(&orbit.camera, SIZE, (sp_vec3){0});
    assert_near(pixel.x, 430, 1e-3);
    assert_near(pixel.y, 230, 1e-3);
}

static void changing_the_mode_leaves_the_camera_where_it_is(void **state)
{
    (void)state;
    sp_controller controller = {0};
    sp_controller_look_at(&controller, (sp_vec3){2, 3, 6}, (sp_vec3){0});
    const sp_controller_mode modes[] = {SP_CONTROLLER_ORBIT, SP_CONTROLLER_FREE,
                                        SP_CONTROLLER_FIRST_PERSON, SP_CONTROLLER_ORBIT};
    for (int i = 0; i < 4; i++) {
        sp_controller_set_mode(&controller, modes[i]);
        assert_vec3(controller.camera.position, 2, 3, 6, 1e-5);
        assert_vec3(sp_camera_axes(&controller.camera).look, -2 / 7.0f, -3 / 7.0f, -6 / 7.0f, 1e-6);
    }
}

static void a_motion_that_is_not_finite_is_ignored(void **state)
{
    sp_controller controller = walker();
    move_mouse(&controller, *state, 1, 1, NAN);
    assert_orthonormal(&controller.camera);
    assert_vec3(controller.camera.position, 0, 0, 0, 0);
}

static int create_input(void **state)
{
    *state = sp_input_create();
    return *state ? 0 : -1;
}

static int destroy_input(void **state)
{
    sp_input_destroy(*state);
    return 0;
}

#define input_test(function) cmocka_unit_test_setup_teardown(function, create_input, destroy_input)

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_degenerate_look_at_gives_an_orthonormal_view),
        cmocka_unit_test(a_positive_roll_leans_left_and_axes_never_drift),
        cmocka_unit_test(each_projection_has_its_extent_and_puts_corners_in_corners),
        cmocka_unit_test(unproject_and_rays_undo_project),
        cmocka_unit_test(neighbouring_viewports_neither_overlap_nor_leave_a_gap),
        cmocka_unit_test(a_target_of_no_size_gives_finite_matrices),
        input_test(the_mouse_turns_as_far_at_any_frame_rate),
        input_test(a_step_past_the_pitch_limit_stops_at_it),
        input_test(closed_mouse_circles_change_nothing),
        input_test(walking_is_level_along_the_heading_even_when_rolled),
        input_test(an_orbit_turns_only_when_dragged_and_zooms_within_its_limits),
        input_test(panning_drags_the_target_with_the_pointer),
        cmocka_unit_test(changing_the_mode_leaves_the_camera_where_it_is),
        input_test(a_motion_that_is_not_finite_is_ignored),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
