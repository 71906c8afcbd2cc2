// A real window, worked with xdotool.
#include "desktop.h"
#include "launch.h"

#include "support/pictures.h"

#include <southpaw/camera.h>

#include <stdio.h>
#include <stdlib.h>
#include <time.h>

enum {
    PATIENCE_IN_FRAMES = 1200
};

// Runs frames until a condition holds.
#define RUN_UNTIL(app, condition)                                                                  \
    do {                                                                                           \
        assert_true(sp_app_frame(app));                                                            \
        assert_true(sp_app_describe(app).frame < PATIENCE_IN_FRAMES);                              \
    } while (!(condition))

static void work(const char *commands)
{
    xdotool("^game$", commands);
}

// A key is the mark that everything before it has arrived. Returns the mouse's motion until then.
static sp_vec2 work_and_settle(sp_app *app, const char *commands)
{
    char marked[256];
    snprintf(marked, sizeof marked, "%s key F12", commands);
    work(marked);
    sp_vec2 motion = {0};
    const sp_input *input = sp_app_input(app);
    RUN_UNTIL(app, (motion = sp_vec2_add(motion, sp_mouse_motion(input)),
                    sp_key_released(input, SP_KEY_F12)));
    return motion;
}

static sp_app *open_window(void)
{
    sp_app *app = launch(&(sp_app_desc){.width = 200, .height = 100}, "");
    assert_ok(app);
    work_and_settle(app, "mousemove 0 0 windowfocus --sync %1");
    return app;
}

static void assert_vector(sp_vec2 actual, float x, float y)
{
    assert_near(actual.x, x, 0);
    assert_near(actual.y, y, 0);
}

static double seconds_on(clockid_t clock)
{
    struct timespec now;
    clock_gettime(clock, &now);
    return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

static void the_window_is_centred_and_shows_the_screen(void **state)
{
    (void)state;
    sp_app *app = open_window();
    for (int i = 0; i < 3; i++) {
        clear_screen(app, sp_rgb(1, 0.2f, 0));
        work_and_settle(app, "");
    }
    run_program("import", "-silent", "-window", "root", "PNG32:desktop.png");
    assert_int_equal(sp_app_destroy(app), 0);
    sp_image *desktop = test_load_picture("desktop.png");
    assert_int_equal(test_rgba_at(desktop, 540, 430), 0xff3300ff);
    assert_int_equal(test_rgba_at(desktop, 739, 529), 0xff3300ff);
    assert_int_not_equal(test_rgba_at(desktop, 539, 430), 0xff3300ff);
    assert_int_not_equal(test_rgba_at(desktop, 739, 530), 0xff3300ff);
    sp_image_destroy(desktop);
}

static void the_pointer_has_no_motion_on_arrival_or_capture(void **state)
{
    (void)state;
    sp_app *app = open_window();
    const sp_input *input = sp_app_input(app);
    assert_vector(work_and_settle(app, "mousemove --window %1 30 20"), 0, 0);
    assert_vector(sp_mouse_position(input), 30, 20);
    assert_vector(work_and_settle(app, "mousemove --window %1 35 18"), 5, -2);

    assert_ok(sp_app_set_mouse_captured(app, true));
    assert_vector(work_and_settle(app, ""), 0, 0);
    assert_false(sp_mouse_inside(input));
    assert_vector(work_and_settle(app, "mousemove_relative 500 7"), 500, 7);

    assert_ok(sp_app_set_mouse_captured(app, false));
    assert_vector(work_and_settle(app, ""), 0, 0);
    assert_int_equal(sp_app_destroy(app), 0);
}

static void buttons_and_the_wheel_arrive(void **state)
{
    (void)state;
    sp_app *app = open_window();
    const sp_input *input = sp_app_input(app);
    work_and_settle(app, "mousemove --window %1 30 20 mousedown 3");
    assert_true(sp_mouse_held(input, SP_MOUSE_RIGHT));
    work("click 4");
    RUN_UNTIL(app, sp_mouse_wheel(input).y != 0);
    assert_vector(sp_mouse_wheel(input), 0, 1);
    work("click 7");
    RUN_UNTIL(app, sp_mouse_wheel(input).x != 0);
    assert_vector(sp_mouse_wheel(input), 1, 0);
    assert_int_equal(sp_app_destroy(app), 0);
}

static void keys_are_released_when_the_focus_goes(void **state)
{
    (void)state;
    sp_app *app = open_window();
    const sp_input *input = sp_app_input(app);
    work_and_settle(app, "keydown w");
    assert_true(sp_key_held(input, SP_KEY_W));
    run_program("xdotool", "search", "--maxdepth", "0", "--name", "", "windowfocus");
    RUN_UNTIL(app, !sp_input_focused(input));
    assert_false(sp_key_held(input, SP_KEY_W));
    assert_int_equal(sp_app_destroy(app), 0);
}

static void on_a_french_layout_the_w_position_is_w_and_types_z(void **state)
{
    (void)state;
    run_program("setxkbmap", "fr");
    sp_app *app = open_window();
    const sp_input *input = sp_app_input(app);
    // X11's code for the key right of the US Q.
    work("key 25");
    RUN_UNTIL(app, *sp_input_text(input));
    assert_string_equal(sp_input_text(input), "z");
    assert_true(sp_key_pressed(input, SP_KEY_W));
    assert_false(sp_key_pressed(input, SP_KEY_Z));
    assert_int_equal(sp_app_destroy(app), 0);
}

static void the_screen_follows_the_window(void **state)
{
    (void)state;
    sp_app *app = open_window();
    static const struct {
        const char *command;
        int width;
        int height;
    } sizes[] = {{"windowsize %1 1 1", 1, 1}, {"windowsize %1 333 77", 333, 77}};
    for (int i = 0; i < 2; i++) {
        work(sizes[i].command);
        RUN_UNTIL(app, sp_app_describe(app).resized);
        sp_device_info device = sp_device_describe(sp_app_device(app));
        assert_int_equal(device.width, sizes[i].width);
        assert_int_equal(device.height, sizes[i].height);
        clear_screen(app, SP_BLUE);
    }
    assert_true(sp_app_frame(app));
    assert_int_equal(sp_app_destroy(app), 0);
}

static void at_scale_2_the_pointer_and_picking_use_the_screens_pixels(void **state)
{
    (void)state;
    sp_app *app = open_window();
    sp_app_info info = sp_app_describe(app);
    assert_near(info.scale, 2, 0);
    assert_int_equal(info.width, 400);
    assert_int_equal(info.height, 200);
    work_and_settle(app, "mousemove --window %1 300 50");
    sp_vec2 pointer = sp_mouse_position(sp_app_input(app));
    assert_vector(pointer, 300, 50);
    // The view is 4 units by 2, and the pointer is halfway to its top right corner.
    sp_camera camera = {.projection = SP_PROJECTION_ORTHOGRAPHIC, .height = 2};
    sp_ray ray = sp_camera_ray(&camera, sp_vec2_make(info.width, info.height), pointer);
    assert_near(ray.origin.x, 1, 1e-5);
    assert_near(ray.origin.y, 0.5, 1e-5);
    assert_int_equal(sp_app_destroy(app), 0);
}

// Runs frames until xdotool wakes the window a second from now. A busy loop would take most of
// that second, and a paced one dozens of frames.
static void assert_sleeps_for_a_second(sp_app *app, const char *wake, bool waits)
{
    pid_t waker = start_program("xdotool", "search", "--name", "^game$", "sleep", "1", wake,
                                "--sync", "%1", "windowfocus", "--sync", "%1", "key", "F1");
    int64_t first_frame = sp_app_describe(app).frame;
    double start = seconds_on(CLOCK_PROCESS_CPUTIME_ID);
    while (!sp_key_pressed(sp_app_input(app), SP_KEY_F1)) {
        if (waits) {
            sp_app_wait(app, 0);
        }
        assert_true(sp_app_frame(app));
        assert_true(sp_app_dt(app) <= 0.25f);
    }
    assert_true(seconds_on(CLOCK_PROCESS_CPUTIME_ID) - start < 0.1);
    assert_true(sp_app_describe(app).frame - first_frame < 30);
    finish_program(waker);
}

static void a_minimized_window_uses_no_processor(void **state)
{
    (void)state;
    sp_app *app = open_window();
    work("windowunmap --sync %1");
    assert_sleeps_for_a_second(app, "windowmap", false);
    assert_int_equal(sp_app_destroy(app), 0);
}

static void a_waiting_program_uses_no_processor(void **state)
{
    (void)state;
    sp_app *app = open_window();
    assert_sleeps_for_a_second(app, "windowfocus", true);
    work_and_settle(app, "");
    sp_app_wait(app, 0.3f);
    assert_true(sp_app_frame(app));
    assert_true(sp_app_dt(app) >= 0.29f);
    assert_int_equal(sp_app_destroy(app), 0);
}

static void with_no_display_the_error_suggests_headless(void **state)
{
    (void)state;
    unsetenv("DISPLAY");
    setenv("SDL_VIDEODRIVER", "x11", true);
    assert_null(launch(NULL, ""));
    assert_said("--headless");
    assert_int_equal(sp_app_destroy(NULL), 1);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        desktop_test(the_window_is_centred_and_shows_the_screen),
        desktop_test(the_pointer_has_no_motion_on_arrival_or_capture),
        desktop_test(buttons_and_the_wheel_arrive),
        desktop_test(keys_are_released_when_the_focus_goes),
        desktop_test(on_a_french_layout_the_w_position_is_w_and_types_z),
        desktop_test(the_screen_follows_the_window),
        dense_desktop_test(at_scale_2_the_pointer_and_picking_use_the_screens_pixels),
        desktop_test(a_minimized_window_uses_no_processor),
        desktop_test(a_waiting_program_uses_no_processor),
        cmocka_unit_test(with_no_display_the_error_suggests_headless),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
