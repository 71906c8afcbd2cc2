#include "support/support.h"

#include <southpaw/input.h>

#include <math.h>

#define ADD(...) assert_ok(sp_input_add_event(input, &(sp_event){__VA_ARGS__}))
#define input_test(function) cmocka_unit_test_setup_teardown(function, create, destroy)

static int create(void **state)
{
    *state = sp_input_create();
    return !*state;
}

static int destroy(void **state)
{
    sp_input_destroy(*state);
    return 0;
}

static void assert_vector(sp_vec2 actual, float x, float y)
{
    assert_near(actual.x, x, 0);
    assert_near(actual.y, y, 0);
}

static void a_key_is_pressed_for_one_frame_and_held_until_released(void **state)
{
    sp_input *input = *state;
    ADD(SP_EVENT_KEY, true, SP_KEY_W);
    assert_true(sp_key_pressed(input, SP_KEY_W) && sp_key_held(input, SP_KEY_W));
    assert_false(sp_key_released(input, SP_KEY_W) || sp_key_held(input, SP_KEY_S));
    sp_input_next_frame(input);
    ADD(SP_EVENT_KEY, true, SP_KEY_W);
    assert_true(sp_key_held(input, SP_KEY_W));
    assert_false(sp_key_pressed(input, SP_KEY_W));
    ADD(SP_EVENT_KEY, false, SP_KEY_W);
    assert_true(sp_key_released(input, SP_KEY_W));
    sp_input_next_frame(input);
    assert_false(sp_key_released(input, SP_KEY_W) || sp_key_held(input, SP_KEY_W));
}

static void a_tap_within_a_frame_is_pressed_and_released_but_not_held(void **state)
{
    sp_input *input = *state;
    ADD(SP_EVENT_KEY, true, SP_KEY_SPACE);
    ADD(SP_EVENT_KEY, false, SP_KEY_SPACE);
    ADD(SP_EVENT_MOUSE_BUTTON, true, .mouse_button = SP_MOUSE_BACK);
    ADD(SP_EVENT_MOUSE_BUTTON, false, .mouse_button = SP_MOUSE_BACK);
    assert_true(sp_key_pressed(input, SP_KEY_SPACE) && sp_key_released(input, SP_KEY_SPACE));
    assert_true(sp_mouse_pressed(input, SP_MOUSE_BACK) && sp_mouse_released(input, SP_MOUSE_BACK));
    assert_false(sp_key_held(input, SP_KEY_SPACE) || sp_mouse_held(input, SP_MOUSE_BACK));
}

static void a_repeat_is_not_a_press(void **state)
{
    sp_input *input = *state;
    ADD(SP_EVENT_KEY, true, SP_KEY_DOWN);
    assert_true(sp_key_repeated(input, SP_KEY_DOWN));
    sp_input_next_frame(input);
    assert_false(sp_key_repeated(input, SP_KEY_DOWN));
    ADD(SP_EVENT_KEY_REPEAT, .key = SP_KEY_DOWN);
    assert_true(sp_key_repeated(input, SP_KEY_DOWN));
    assert_false(sp_key_pressed(input, SP_KEY_DOWN));
}

static void losing_the_focus_releases_what_is_held(void **state)
{
    sp_input *input = *state;
    assert_true(sp_input_focused(input));
    ADD(SP_EVENT_KEY, true, SP_KEY_RIGHT_SUPER);
    ADD(SP_EVENT_MOUSE_BUTTON, true, .mouse_button = SP_MOUSE_LEFT);
    sp_input_next_frame(input);
    ADD(SP_EVENT_FOCUS, false);
    assert_false(sp_input_focused(input));
    assert_true(sp_key_released(input, SP_KEY_RIGHT_SUPER));
    assert_true(sp_mouse_released(input, SP_MOUSE_LEFT));
    assert_false(sp_key_held(input, SP_KEY_RIGHT_SUPER) || sp_mouse_held(input, SP_MOUSE_LEFT));
    assert_false(sp_key_released(input, SP_KEY_A));
}

static void motions_and_fractions_of_a_notch_add_up_within_a_frame(void **state)
{
    sp_input *input = *state;
    ADD(SP_EVENT_MOUSE_MOTION, .vector = {3, 0});
    ADD(SP_EVENT_MOUSE_MOTION, .vector = {0, 4});
    ADD(SP_EVENT_MOUSE_MOTION, .vector = {1, 1});
    ADD(SP_EVENT_MOUSE_WHEEL, .vector = {0, 1.0f / 3});
    assert_vector(sp_mouse_motion(input), 4, 5);
    assert_vector(sp_mouse_wheel(input), 0, 1.0f / 3);
    sp_input_next_frame(input);
    assert_vector(sp_mouse_motion(input), 0, 0);
    assert_vector(sp_mouse_wheel(input), 0, 0);
}

static void a_pointer_that_has_just_appeared_has_not_moved(void **state)
{
    sp_input *input = *state;
    ADD(SP_EVENT_POINTER, .vector = {100, 50});
    assert_vector(sp_mouse_motion(input), 0, 0);
    assert_true(sp_mouse_inside(input));
    ADD(SP_EVENT_POINTER, .vector = {103, 48});
    assert_vector(sp_mouse_motion(input), 3, -2);

    sp_input_next_frame(input);
    ADD(SP_EVENT_POINTER_LEAVE);
    assert_false(sp_mouse_inside(input));
    ADD(SP_EVENT_POINTER, .vector = {7, 7});
    ADD(SP_EVENT_FOCUS, true);
    ADD(SP_EVENT_POINTER, .vector = {400, 300});
    assert_vector(sp_mouse_motion(input), 0, 0);
    assert_vector(sp_mouse_position(input), 400, 300);
}

static void typed_text_joins_up_and_ends_a_composition(void **state)
{
    sp_input *input = *state;
    int cursor;
    ADD(SP_EVENT_COMPOSITION, .text = "wen", .cursor = 2);
    sp_input_next_frame(input);
    assert_string_equal(sp_input_composition(input, &cursor), "wen");
    assert_int_equal(cursor, 2);
    ADD(SP_EVENT_TEXT, .text = "纹");
    ADD(SP_EVENT_TEXT, .text = "理!");
    assert_string_equal(sp_input_text(input), "纹理!");
    assert_string_equal(sp_input_composition(input, NULL), "");
    sp_input_next_frame(input);
    assert_string_equal(sp_input_text(input), "");
}

static void dropped_files_are_copied_and_last_for_the_frame(void **state)
{
    sp_input *input = *state;
    char path[] = "a.obj";
    ADD(SP_EVENT_DROP, .text = path);
    path[0] = 'b';
    ADD(SP_EVENT_KEY, true, SP_KEY_A);
    ADD(SP_EVENT_DROP, .text = path);
    assert_string_equal(sp_input_dropped_file(input, 0), "a.obj");
    assert_string_equal(sp_input_dropped_file(input, 1), "b.obj");
    assert_null(sp_input_dropped_file(input, 2));
    sp_input_next_frame(input);
    assert_null(sp_input_dropped_file(input, 0));
}

static void a_stick_has_a_round_dead_zone_that_keeps_its_direction(void **state)
{
    sp_input *input = *state;
    ADD(SP_EVENT_GAMEPAD_AXIS, .gamepad_axis = SP_GAMEPAD_RIGHT_X, .value = 0.15f);
    assert_near(sp_gamepad_value(input, 0, SP_GAMEPAD_RIGHT_X), 0, 0);
    // A tilt of 0.6 is halfway from the dead zone to the rim.
    ADD(SP_EVENT_GAMEPAD_AXIS, .gamepad_axis = SP_GAMEPAD_RIGHT_X, .value = 0.36f);
    ADD(SP_EVENT_GAMEPAD_AXIS, .gamepad_axis = SP_GAMEPAD_RIGHT_Y, .value = -0.48f);
    assert_near(sp_gamepad_value(input, 0, SP_GAMEPAD_RIGHT_X), 0.3, 1e-6);
    assert_near(sp_gamepad_value(input, 0, SP_GAMEPAD_RIGHT_Y), -0.4, 1e-6);
    assert_near(sp_gamepad_value(input, 0, SP_GAMEPAD_LEFT_X), 0, 0);
    ADD(SP_EVENT_GAMEPAD_AXIS, .gamepad_axis = SP_GAMEPAD_LEFT_TRIGGER, .value = 0.125f);
    assert_near(sp_gamepad_value(input, 0, SP_GAMEPAD_LEFT_TRIGGER), 0.125, 0);
}

static void unplugging_a_gamepad_releases_and_centres_it(void **state)
{
    sp_input *input = *state;
    ADD(SP_EVENT_GAMEPAD_BUTTON, true, .gamepad = 3, .gamepad_button = SP_GAMEPAD_START);
    ADD(SP_EVENT_GAMEPAD_AXIS, .gamepad = 3, .gamepad_axis = SP_GAMEPAD_LEFT_Y, .value = 1);
    assert_true(sp_gamepad_connected(input, 3) && sp_gamepad_pressed(input, 3, SP_GAMEPAD_START));
    assert_false(sp_gamepad_connected(input, 0));
    sp_input_next_frame(input);
    assert_true(sp_gamepad_held(input, 3, SP_GAMEPAD_START));
    ADD(SP_EVENT_GAMEPAD, false, .gamepad = 3);
    assert_false(sp_gamepad_connected(input, 3));
    assert_true(sp_gamepad_released(input, 3, SP_GAMEPAD_START));
    assert_near(sp_gamepad_value(input, 3, SP_GAMEPAD_LEFT_Y), 0, 0);
}

static void fingers_are_tracked_apart_and_lifted_with_the_focus(void **state)
{
    sp_input *input = *state;
    ADD(SP_EVENT_TOUCH, true, .finger = 0, .vector = {1, 2});
    ADD(SP_EVENT_TOUCH, true, .finger = 9, .vector = {3, 4});
    assert_true(sp_touch_pressed(input, 0) && sp_touch_held(input, 9) && !sp_touch_held(input, 1));
    sp_input_next_frame(input);
    ADD(SP_EVENT_TOUCH, true, .finger = 9, .vector = {5, 6});
    ADD(SP_EVENT_TOUCH, false, .finger = 0, .vector = {7, 8});
    assert_true(sp_touch_held(input, 9) && !sp_touch_pressed(input, 9));
    assert_true(sp_touch_released(input, 0) && !sp_touch_held(input, 0));
    assert_vector(sp_touch_position(input, 9), 5, 6);
    assert_vector(sp_touch_position(input, 0), 7, 8);
    ADD(SP_EVENT_FOCUS, false);
    assert_true(sp_touch_released(input, 9));
}

static void a_bad_event_is_refused_and_changes_nothing(void **state)
{
    const struct {
        sp_event event;
        const char *error;
    } cases[] = {
        {{0}, "no event of kind 0"},
        {{SP_EVENT_KEY, true, (sp_key)1000}, "key: expected a key's name"},
        {{SP_EVENT_MOUSE_BUTTON, .mouse_button = (sp_mouse_button)5}, "a mouse button"},
        {{SP_EVENT_MOUSE_MOTION, .vector = {NAN, 0}}, "a number for x"},
        {{SP_EVENT_GAMEPAD, .gamepad = SP_MAX_GAMEPADS}, "from 0 to 7"},
        {{SP_EVENT_GAMEPAD_AXIS, .value = 2}, "from -1 to 1"},
        {{SP_EVENT_TOUCH, .finger = SP_MAX_FINGERS}, "from 0 to 9"},
        {{SP_EVENT_TEXT}, "NULL"},
        {{SP_EVENT_TEXT, .text = "caf\xe9"}, "not UTF-8"},
        {{SP_EVENT_COMPOSITION, .text = "é", .cursor = 1}, "not at a character"},
        {{SP_EVENT_RESIZE, .width = -1}, "a width"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        assert_false(sp_input_add_event(*state, &cases[i].event));
        assert_error_has(cases[i].error);
    }
    assert_null(sp_input_event(*state, 0));
    assert_vector(sp_mouse_motion(*state), 0, 0);
}

static void what_does_not_exist_reads_as_zero(void **state)
{
    const sp_input *inputs[] = {*state, NULL};
    for (int i = 0; i < 2; i++) {
        assert_false(sp_key_held(inputs[i], (sp_key)-1) || sp_key_held(inputs[i], (sp_key)999));
        assert_false(sp_mouse_held(inputs[i], (sp_mouse_button)99));
        assert_false(sp_gamepad_held(inputs[i], -1, SP_GAMEPAD_SOUTH));
        assert_false(sp_gamepad_held(inputs[i], 0, (sp_gamepad_button)99));
        assert_near(sp_gamepad_value(inputs[i], SP_MAX_GAMEPADS, SP_GAMEPAD_LEFT_X), 0, 0);
        assert_near(sp_gamepad_value(inputs[i], 0, (sp_gamepad_axis)99), 0, 0);
        assert_false(sp_touch_held(inputs[i], -1) || sp_touch_held(inputs[i], SP_MAX_FINGERS));
        assert_vector(sp_touch_position(inputs[i], SP_MAX_FINGERS), 0, 0);
        assert_null(sp_input_event(inputs[i], -1));
        assert_string_equal(sp_input_text(inputs[i]), "");
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        input_test(a_key_is_pressed_for_one_frame_and_held_until_released),
        input_test(a_tap_within_a_frame_is_pressed_and_released_but_not_held),
        input_test(a_repeat_is_not_a_press),
        input_test(losing_the_focus_releases_what_is_held),
        input_test(motions_and_fractions_of_a_notch_add_up_within_a_frame),
        input_test(a_pointer_that_has_just_appeared_has_not_moved),
        input_test(typed_text_joins_up_and_ends_a_composition),
        input_test(dropped_files_are_copied_and_last_for_the_frame),
        input_test(a_stick_has_a_round_dead_zone_that_keeps_its_direction),
        input_test(unplugging_a_gamepad_releases_and_centres_it),
        input_test(fingers_are_tracked_apart_and_lifted_with_the_focus),
        input_test(a_bad_event_is_refused_and_changes_nothing),
        input_test(what_does_not_exist_reads_as_zero),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
