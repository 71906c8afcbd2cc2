#include "launch.h"

#include "base/file.h"
#include "support/pictures.h"

#include <stdlib.h>
#include <string.h>

#ifdef _WIN32
#include <direct.h>
#define make_folder(name) _wmkdir(L##name)
#else
#include <sys/stat.h>
#define make_folder(name) mkdir(name, 0777)
#endif

static const sp_app_desc small = {.headless = true, .width = 16, .height = 8};

// Runs an app to its end, which must be a success, and returns how many frames it had.
static int count_frames(const sp_app_desc *desc, const char *line)
{
    sp_app *app = launch(desc, line);
    int frames = 0;
    while (sp_app_frame(app)) {
        assert_int_equal(sp_app_describe(app).frame, frames++);
    }
    assert_false(sp_app_frame(app));
    assert_int_equal(sp_app_destroy(app), 0);
    return frames;
}

static void assert_file_holds(const char *path, const char *expected)
{
    size_t size;
    char *text = sp_file_read(path, 4096, &size);
    assert_ok(text);
    assert_string_equal(text, expected);
    free(text);
}

static void a_run_lasts_for_its_frames_or_its_script_or_one_frame(void **state)
{
    (void)state;
    write_script("walk.input", "7 key w down\n");
    write_script("empty.input", "");
    write_script("ended.input", "2 end\n9 key w down\n");
    assert_int_equal(count_frames(&small, ""), 1);
    assert_int_equal(count_frames(&small, "--frames 5"), 5);
    assert_int_equal(count_frames(&small, "--replay walk.input"), 8);
    assert_int_equal(count_frames(&small, "--replay walk.input --frames 3"), 3);
    assert_int_equal(count_frames(&small, "--replay empty.input"), 1);
    assert_int_equal(count_frames(&small, "--replay ended.input"), 3);
    assert_int_equal(count_frames(&small, "--replay ended.input --frames 20"), 20);
}

static void escape_ends_only_a_program_that_asks_for_it(void **state)
{
    (void)state;
    write_script("escape.input", "2 key escape down\n");
    sp_app_desc desc = small;
    assert_int_equal(count_frames(&desc, "--replay escape.input --frames 9"), 9);
    desc.quit_on_escape = true;
    assert_int_equal(count_frames(&desc, "--replay escape.input --frames 9"), 3);
}

static void time_advances_by_a_sixtieth_until_a_script_says_otherwise(void **state)
{
    (void)state;
    write_script("time.input", "2 dt 0.5\n");
    sp_app *app = launch(&small, "--replay time.input --frames 4");
    static const double dts[] = {1.0 / 60, 1.0 / 60, 0.5, 0.5};
    double time = 0;
    for (int frame = 0; frame < 4; frame++) {
        assert_true(sp_app_frame(app));
        assert_near(sp_app_dt(app), dts[frame], 1e-8);
        assert_near(sp_app_describe(app).time, time, 1e-8);
        time += dts[frame];
    }
    assert_int_equal(sp_app_destroy(app), 0);
}

static void a_replayed_tap_is_pressed_and_released_in_its_frame_alone(void **state)
{
    (void)state;
    write_script("tap.input", "1 key q down\n1 key q up\n");
    sp_app *app = launch(&small, "--replay tap.input --frames 3");
    const sp_input *input = sp_app_input(app);
    for (int frame = 0; frame < 3; frame++) {
        assert_true(sp_app_frame(app));
        assert_int_equal(sp_key_pressed(input, SP_KEY_Q), frame == 1);
        assert_int_equal(sp_key_released(input, SP_KEY_Q), frame == 1);
        assert_false(sp_key_held(input, SP_KEY_Q));
    }
    assert_int_equal(sp_app_destroy(app), 0);
}

static void a_size_with_no_area_keeps_the_screen_and_the_picture_returns(void **state)
{
    (void)state;
    write_script("sizes.input", "1 resize 0 0\n2 resize 800 0\n3 resize 5 7\n4 scale 2\n5 end\n");
    sp_app *app = launch(&small, "--replay sizes.input --screenshot sizes.png");
    for (int frame = 0; sp_app_frame(app); frame++) {
        sp_app_info info = sp_app_describe(app);
        assert_int_equal(info.width, frame < 3 ? 16 : 5);
        assert_int_equal(info.height, frame < 3 ? 8 : 7);
        assert_int_equal(info.resized, frame == 0 || frame == 3 || frame == 4);
        assert_near(info.scale, frame < 4 ? 1 : 2, 0);
        clear_screen(app, SP_GREEN);
    }
    assert_int_equal(sp_app_destroy(app), 0);
    sp_image *picture = test_load_picture("sizes.png");
    assert_int_equal(picture->width, 5);
    assert_int_equal(test_rgba_at(picture, 4, 6), 0x00ff00ff);
    sp_image_destroy(picture);
}

static void the_screenshot_is_the_last_frame_made_opaque_under_any_name(void **state)
{
    (void)state;
    make_folder("tést");
    sp_app *app = launch(&small, "--frames 3 --screenshot tést/纹理.png");
    while (sp_app_frame(app)) {
        clear_screen(app, sp_rgba((float)sp_app_describe(app).frame / 255, 0, 1, 0));
    }
    assert_int_equal(sp_app_destroy(app), 0);

    app = launch(&small, "--screenshot tést/纹理2.PNG");
    sp_texture texture = sp_texture_load(sp_app_device(app), "tést/纹理.png");
    assert_ok(texture.id);
    assert_int_equal(sp_app_destroy(app), 0);
    sp_image_destroy(test_load_picture("tést/纹理2.PNG"));
    sp_image *picture = test_load_picture("tést/纹理.png");
    assert_int_equal(test_rgba_at(picture, 15, 7), 0x0200ffff);
    sp_image_destroy(picture);
}

static void a_recording_is_on_disk_frame_by_frame(void **state)
{
    (void)state;
    write_script("in.input", "0 text \"é\"\n1 gamepad_axis 0 left_x -0.1\n");
    sp_app *app = launch(&small, "--size 4x4 --replay in.input --record out.input --frames 4");
    assert_true(sp_app_frame(app));
    assert_file_holds("out.input", "southpaw-input 1\n# recording\n0 resize 4 4\n0 text \"é\"\n");
    while (sp_app_frame(app)) {
    }
    assert_int_equal(sp_app_destroy(app), 0);
    assert_file_holds("out.input", "southpaw-input 1\n# recording\n0 resize 4 4\n0 text \"é\"\n"
                                   "1 gamepad_axis 0 left_x -0.1\n3 end\n");
}

static void a_file_that_cannot_be_used_is_named_and_exits_with_1(void **state)
{
    (void)state;
    write_script("bad.input", "0 key w down\n1 key w sideways\n");
    static const char *const cases[][2] = {
        {"--replay absent.input", "absent.input: No such file"},
        {"--replay bad.input", "bad.input:3: key: expected down or up"},
        {"--record absent/out.input", "absent/out.input: No such file"},
        {"--screenshot absent/out.png", "absent/out.png: No such file"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        sp_app *app = launch(&small, cases[i][0]);
        while (sp_app_frame(app)) {
        }
        assert_int_equal(sp_app_destroy(app), 1);
        assert_said(cases[i][1]);
    }
}

static void a_failed_check_leaves_older_outputs_as_they_were(void **state)
{
    (void)state;
    assert_ok(sp_file_write("old.png", "old", 3) && sp_file_write("old.input", "old", 3));
    sp_app *app = launch(&small, "--screenshot old.png --record old.input");
    assert_false(sp_app_check(app, sp_texture_load(sp_app_device(app), "absent.dds").id));
    assert_false(sp_app_frame(app));
    assert_int_equal(sp_app_destroy(app), 1);
    assert_said("absent.dds");
    assert_file_holds("old.png", "old");
    assert_file_holds("old.input", "old");
}

static void a_call_refused_every_frame_is_reported_once_and_exits_with_1(void **state)
{
    (void)state;
    sp_app *app = launch(&small, "--frames 50");
    while (sp_app_frame(app)) {
        assert_false(sp_draw(sp_app_device(app), &(sp_draw_desc){.count = 3}));
    }
    assert_int_equal(sp_app_destroy(app), 1);
    assert_said("pass");
    assert_string_equal(strchr(launch_messages(), '\n'), "\n");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_run_lasts_for_its_frames_or_its_script_or_one_frame),
        cmocka_unit_test(escape_ends_only_a_program_that_asks_for_it),
        cmocka_unit_test(time_advances_by_a_sixtieth_until_a_script_says_otherwise),
        cmocka_unit_test(a_replayed_tap_is_pressed_and_released_in_its_frame_alone),
        cmocka_unit_test(a_size_with_no_area_keeps_the_screen_and_the_picture_returns),
        cmocka_unit_test(the_screenshot_is_the_last_frame_made_opaque_under_any_name),
        cmocka_unit_test(a_recording_is_on_disk_frame_by_frame),
        cmocka_unit_test(a_file_that_cannot_be_used_is_named_and_exits_with_1),
        cmocka_unit_test(a_failed_check_leaves_older_outputs_as_they_were),
        cmocka_unit_test(a_call_refused_every_frame_is_reported_once_and_exits_with_1),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
