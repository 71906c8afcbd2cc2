// Gamepads, fingers, input methods and dropped files, which no virtual desktop provides, as SDL
// reports them.
#include "launch.h"

#define SDL_MAIN_HANDLED
#include <SDL.h>

static sp_app *launch_window(const char *line)
{
    SDL_SetHintWithPriority(SDL_HINT_VIDEODRIVER, "dummy", SDL_HINT_OVERRIDE);
    SDL_SetHint(SDL_HINT_JOYSTICK_ALLOW_BACKGROUND_EVENTS, "1");
    // The developer's own gamepads would take the first numbers.
    SDL_SetHint(SDL_HINT_GAMECONTROLLER_IGNORE_DEVICES_EXCEPT, "0x1/0x1");
    sp_app *app = launch(&(sp_app_desc){.width = 16, .height = 8}, line);
    assert_ok(app);
    return app;
}

static const sp_input *next_input(sp_app *app)
{
    assert_true(sp_app_frame(app));
    return sp_app_input(app);
}

// Runs a play-through live, and then checks that its recording reads the same.
static void play_and_replay(void (*play)(sp_app *app, bool live))
{
    sp_app *app = launch_window("--record played.input");
    play(app, true);
    assert_int_equal(sp_app_destroy(app), 0);
    app = launch_window("--headless --replay played.input");
    play(app, false);
    assert_false(sp_app_frame(app));
    assert_int_equal(sp_app_destroy(app), 0);
}

static int plug_in_gamepad(void)
{
    int device = SDL_JoystickAttachVirtualEx(&(SDL_VirtualJoystickDesc){
        .version = SDL_VIRTUAL_JOYSTICK_DESC_VERSION,
        .type = SDL_JOYSTICK_TYPE_GAMECONTROLLER,
        .naxes = SDL_CONTROLLER_AXIS_MAX,
        .nbuttons = SDL_CONTROLLER_BUTTON_MAX,
        .vendor_id = 1,
        .product_id = 1,
    });
    assert_true(device >= 0);
    return device;
}

static void play_gamepads(sp_app *app, bool live)
{
    int first = live ? plug_in_gamepad() : 0;
    int second = live ? plug_in_gamepad() : 0;
    const sp_input *input = next_input(app);
    assert_true(sp_gamepad_connected(input, 0) && sp_gamepad_connected(input, 1));

    if (live) {
        SDL_Joystick *pad = SDL_JoystickFromInstanceID(SDL_JoystickGetDeviceInstanceID(second));
        SDL_JoystickSetVirtualButton(pad, SDL_CONTROLLER_BUTTON_Y, SDL_PRESSED);
        SDL_JoystickSetVirtualAxis(pad, SDL_CONTROLLER_AXIS_LEFTY, SDL_JOYSTICK_AXIS_MIN);
    }
    next_input(app);
    assert_true(sp_gamepad_pressed(input, 1, SP_GAMEPAD_NORTH));
    assert_false(sp_gamepad_held(input, 0, SP_GAMEPAD_NORTH));
    assert_near(sp_gamepad_value(input, 1, SP_GAMEPAD_LEFT_Y), -1, 0);

    if (live) {
        SDL_JoystickDetachVirtual(first);
    }
    next_input(app);
    assert_false(sp_gamepad_connected(input, 0));
    assert_true(sp_gamepad_held(input, 1, SP_GAMEPAD_NORTH));
}

static void gamepads_keep_their_numbers_live_and_in_replay(void **state)
{
    (void)state;
    play_and_replay(play_gamepads);
}

static void play_text(sp_app *app, bool live)
{
    if (live) {
        SDL_PushEvent(&(SDL_Event){.edit = {SDL_TEXTEDITING, .text = "纹li", .start = 2}});
    }
    int cursor;
    assert_string_equal(sp_input_composition(next_input(app), &cursor), "纹li");
    assert_int_equal(cursor, 4);

    if (live) {
        SDL_PushEvent(&(SDL_Event){.text = {SDL_TEXTINPUT, .text = "纹理 \"#"}});
        SDL_PushEvent(&(SDL_Event){.drop = {SDL_DROPFILE, .file = SDL_strdup("C:\\a b.obj")}});
    }
    const sp_input *input = next_input(app);
    assert_string_equal(sp_input_text(input), "纹理 \"#");
    assert_string_equal(sp_input_composition(input, NULL), "");
    assert_string_equal(sp_input_dropped_file(input, 0), "C:\\a b.obj");
}

static void composed_text_and_drops_arrive_live_and_in_replay(void **state)
{
    (void)state;
    play_and_replay(play_text);
}

static void push_finger(Uint32 type, SDL_FingerID id, float x, float y)
{
    SDL_PushEvent(&(SDL_Event){.tfinger = {type, .fingerId = id, .x = x, .y = y, .windowID = 1}});
}

static void play_fingers(sp_app *app, bool live)
{
    if (live) {
        push_finger(SDL_FINGERDOWN, 70, 0, 0);
        push_finger(SDL_FINGERDOWN, 50, 0.25f, 0.75f);
    }
    const sp_input *input = next_input(app);
    assert_true(sp_touch_pressed(input, 0) && sp_touch_pressed(input, 1));
    assert_near(sp_touch_position(input, 1).x, 4, 0);
    assert_near(sp_touch_position(input, 1).y, 6, 0);

    if (live) {
        push_finger(SDL_FINGERUP, 70, 0, 0);
        push_finger(SDL_FINGERMOTION, 50, 0.5f, 0.75f);
    }
    next_input(app);
    assert_true(sp_touch_released(input, 0) && !sp_touch_held(input, 0));
    assert_near(sp_touch_position(input, 1).x, 8, 0);
}

static void fingers_keep_their_numbers_live_and_in_replay(void **state)
{
    (void)state;
    play_and_replay(play_fingers);
}

static void closing_the_window_ends_the_loop(void **state)
{
    (void)state;
    sp_app *app = launch_window("");
    next_input(app);
    SDL_PushEvent(&(SDL_Event){SDL_QUIT});
    assert_false(sp_app_frame(app));
    assert_int_equal(sp_app_destroy(app), 0);
}

static void the_user_takes_over_only_when_the_script_runs_out(void **state)
{
    (void)state;
    write_script("short.input", "1 text \"script\"\n");
    sp_app *app = launch_window("--replay short.input");
    static const char *const expected[] = {"", "script", "user"};
    for (int frame = 0; frame < 3; frame++) {
        SDL_PushEvent(&(SDL_Event){.text = {SDL_TEXTINPUT, .text = "user"}});
        assert_string_equal(sp_input_text(next_input(app)), expected[frame]);
    }
    assert_int_equal(sp_app_destroy(app), 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(gamepads_keep_their_numbers_live_and_in_replay),
        cmocka_unit_test(composed_text_and_drops_arrive_live_and_in_replay),
        cmocka_unit_test(fingers_keep_their_numbers_live_and_in_replay),
        cmocka_unit_test(closing_the_window_ends_the_loop),
        cmocka_unit_test(the_user_takes_over_only_when_the_script_runs_out),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
