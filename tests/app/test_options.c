#include "launch.h"

#include "base/memory.h"

#include <string.h>

static void bad_usage_is_explained_and_exits_with_2(void **state)
{
    (void)state;
    static const char *const cases[][2] = {
        {"--nonsense", "unknown option \"--nonsense\""},
        {"-x", "unknown option \"-x\""},
        {"--head", "unknown option \"--head\""},
        {"--headless=yes", "--headless takes no value"},
        {"stray", "unexpected argument \"stray\""},
        {"--frames", "--frames needs a value"},
        {"--frames --headless", "--frames needs a value"},
        {"--frames 0", "--frames: expected a whole number from 1"},
        {"--frames 3.5", "found \"3.5\""},
        {"--frames 99999999999", "--frames: expected"},
        {"--size 800", "--size: expected WxH"},
        {"--size 0x600", "--size: expected WxH"},
        {"--size 800x600x2", "--size: expected WxH"},
        {"--size 16385x1", "from 1 to 16384"},
        {"--lose-device -1", "--lose-device: expected"},
        {"--msaa 2", "--msaa: expected 1 or 4"},
        {"--threads 65", "--threads: expected a whole number from 1 to 64"},
        {"--backend metal", "\"metal\" is not a back end"},
        {"--trace-pixel 5", "--trace-pixel: expected X,Y"},
        {"--trace-pixel 5,-1", "--trace-pixel: expected X,Y"},
        {"--trace-pixel 16384,0", "from 0 to 16383"},
        {"--trace-pixel 1,2 --backend vulkan", "needs the cpu back end"},
        {"--screenshot out.jpg", "must end in .png"},
    };
    for (size_t i = 0; i < SP_COUNT_OF(cases); i++) {
        sp_app *app = launch(NULL, cases[i][0]);
        assert_null(app);
        assert_said(cases[i][1]);
        assert_int_equal(sp_app_destroy(app), 2);
    }
}

static void help_exits_with_0(void **state)
{
    (void)state;
    assert_null(launch(&(sp_app_desc){.min_arguments = 1}, "--help"));
    assert_string_equal(launch_messages(), "");
    assert_int_equal(sp_app_destroy(NULL), 0);
}

static void listing_the_adapters_needs_no_argument_and_exits_with_0(void **state)
{
    (void)state;
    assert_null(launch(&(sp_app_desc){.min_arguments = 1}, "--list-adapters"));
    assert_string_equal(launch_messages(), "");
    assert_int_equal(sp_app_destroy(NULL), 0);
}

static void the_flag_overrides_the_programs_adapter(void **state)
{
    (void)state;
    sp_app *app = launch(&(sp_app_desc){.adapter = "absent"}, "--headless --adapter cpu");
    assert_int_equal(sp_device_describe(sp_app_device(app)).backend, SP_BACKEND_CPU);
    assert_int_equal(sp_app_destroy(app), 0);
    assert_null(launch(&(sp_app_desc){.adapter = "absent"}, "--headless"));
    assert_said("matches \"absent\"; there is \"CPU\" (cpu)");
}

static void a_back_end_that_cannot_start_exits_with_1(void **state)
{
    (void)state;
    assert_null(launch(NULL, "--headless --backend vulkan --adapter absent"));
    assert_said("no adapter of back end vulkan matches \"absent\"");
    assert_int_equal(sp_app_destroy(NULL), 1);
}

static void the_standard_flags_override_the_descriptor(void **state)
{
    (void)state;
    sp_app_desc desc = {.width = 100, .height = 50, .backend = SP_BACKEND_D3D11};
    sp_app *app = launch(&desc, "--headless --backend CPU --size=33X17 --msaa 4 --threads 3");
    assert_ok(app);
    sp_device_info device = sp_device_describe(sp_app_device(app));
    assert_int_equal(device.backend, SP_BACKEND_CPU);
    assert_int_equal(device.width, 33);
    assert_int_equal(device.height, 17);
    assert_int_equal(device.samples, 4);
    assert_int_equal(device.threads, 3);
    assert_true(sp_app_describe(app).headless);
    assert_int_equal(sp_app_destroy(app), 0);
}

static void a_program_gets_its_own_flags_and_arguments(void **state)
{
    (void)state;
    bool hud = false;
    const char *size = NULL;
    int level = 1;
    int lives = 3;
    float speed = 0;
    sp_app_desc desc = {.headless = true,
                        .max_arguments = 3,
                        .options = {{"hud", .flag = &hud},
                                    {"size", .text = &size},
                                    {"level", .integer = &level},
                                    {"lives", .integer = &lives},
                                    {"speed", .number = &speed}}};
    sp_app *app = launch(&desc, "a.obj --hud --size huge --level -2 纹理 --speed=1.5 -- --b");
    assert_ok(app);
    assert_true(hud);
    assert_string_equal(size, "huge");
    assert_int_equal(level, -2);
    assert_int_equal(lives, 3);
    assert_near(speed, 1.5, 0);
    assert_string_equal(sp_app_argument(app, 0), "a.obj");
    assert_string_equal(sp_app_argument(app, 1), "纹理");
    assert_string_equal(sp_app_argument(app, 2), "--b");
    assert_null(sp_app_argument(app, 3));
    assert_int_equal(sp_app_describe(app).width, 800);
    assert_int_equal(sp_app_destroy(app), 0);

    assert_null(launch(&desc, "--level two"));
    assert_said("--level: expected a whole number, found \"two\"");
    assert_null(launch(&(sp_app_desc){.min_arguments = 1, .arguments_help = "MODEL"}, ""));
    assert_said("missing MODEL");
    assert_int_equal(sp_app_destroy(NULL), 2);
}

static void a_bad_descriptor_names_its_field_and_exits_with_1(void **state)
{
    (void)state;
    bool flag;
    const struct {
        sp_app_desc desc;
        const char *error;
    } cases[] = {
        {{.width = -1}, "sp_app_desc.width"},
        {{.min_arguments = 2, .max_arguments = 1}, "sp_app_desc.min_arguments"},
        {{.options = {{"empty"}}}, "sp_app_desc.options[0] needs one of"},
        {{.options = {{"a", .flag = &flag}, {"a", .flag = &flag}}}, "options[1].name"},
        {{.samples = 3}, "samples"},
    };
    for (size_t i = 0; i < SP_COUNT_OF(cases); i++) {
        assert_null(launch(&cases[i].desc, "--headless"));
        assert_said(cases[i].error);
        assert_int_equal(sp_app_destroy(NULL), 1);
    }
}

static void every_call_accepts_an_app_that_failed(void **state)
{
    (void)state;
    sp_app_quit(NULL);
    sp_app_wait(NULL, 1);
    sp_app_set_title(NULL, "title");
    sp_app_set_text_input(NULL, true, NULL);
    assert_false(sp_app_frame(NULL) || sp_app_check(NULL, true));
    assert_false(sp_app_set_fullscreen(NULL, true) || sp_app_set_mouse_captured(NULL, true));
    assert_false(sp_app_device(NULL) || sp_app_input(NULL) || sp_app_argument(NULL, 0));
    assert_near(sp_app_dt(NULL), 0, 0);
    assert_int_equal(sp_app_describe(NULL).width, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(bad_usage_is_explained_and_exits_with_2),
        cmocka_unit_test(help_exits_with_0),
        cmocka_unit_test(listing_the_adapters_needs_no_argument_and_exits_with_0),
        cmocka_unit_test(the_flag_overrides_the_programs_adapter),
        cmocka_unit_test(a_back_end_that_cannot_start_exits_with_1),
        cmocka_unit_test(the_standard_flags_override_the_descriptor),
        cmocka_unit_test(a_program_gets_its_own_flags_and_arguments),
        cmocka_unit_test(a_bad_descriptor_names_its_field_and_exits_with_1),
        cmocka_unit_test(every_call_accepts_an_app_that_failed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
