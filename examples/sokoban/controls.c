#include "controls.h"

#define FIRST_REPEAT 0.28f
#define NEXT_REPEAT 0.14f

static const struct binding {
    sp_key keys[2];
    sp_gamepad_button button;
    sp_vec2 stick;
} bindings[ACTION_COUNT] = {
    [ACTION_UP] = {{SP_KEY_UP, SP_KEY_W}, SP_GAMEPAD_UP, {0, -1}},
    [ACTION_RIGHT] = {{SP_KEY_RIGHT, SP_KEY_D}, SP_GAMEPAD_RIGHT, {1, 0}},
    [ACTION_DOWN] = {{SP_KEY_DOWN, SP_KEY_S}, SP_GAMEPAD_DOWN, {0, 1}},
    [ACTION_LEFT] = {{SP_KEY_LEFT, SP_KEY_A}, SP_GAMEPAD_LEFT, {-1, 0}},
    [ACTION_UNDO] = {{SP_KEY_Z, SP_KEY_BACKSPACE}, SP_GAMEPAD_EAST},
    [ACTION_RESTART] = {{SP_KEY_R}, SP_GAMEPAD_NORTH},
    [ACTION_CONFIRM] = {{SP_KEY_ENTER, SP_KEY_SPACE}, SP_GAMEPAD_SOUTH},
    [ACTION_BACK] = {{SP_KEY_ESCAPE}, SP_GAMEPAD_BACK},
    [ACTION_TURN_LEFT] = {{SP_KEY_Q}, SP_GAMEPAD_LEFT_SHOULDER},
    [ACTION_TURN_RIGHT] = {{SP_KEY_E}, SP_GAMEPAD_RIGHT_SHOULDER},
    [ACTION_MENU] = {{SP_KEY_TAB}, SP_GAMEPAD_START},
};

void controls_update(controls *state, const sp_input *input, float dt)
{
    sp_vec2 stick = {sp_gamepad_value(input, 0, SP_GAMEPAD_LEFT_X),
                     sp_gamepad_value(input, 0, SP_GAMEPAD_LEFT_Y)};
    for (action i = 0; i < ACTION_COUNT; i++) {
        const struct binding *binding = &bindings[i];
        // A stick lets go lower than it takes hold, so that it does not flutter.
        bool leaning = sp_vec2_dot(stick, binding->stick) > (state->held[i] ? 0.5f : 0.75f);
        state->fired[i] =
            sp_key_pressed(input, binding->keys[0]) || sp_key_pressed(input, binding->keys[1]) ||
            sp_gamepad_pressed(input, 0, binding->button) || (leaning && !state->held[i]);
        state->held[i] = sp_key_held(input, binding->keys[0]) ||
                         sp_key_held(input, binding->keys[1]) ||
                         sp_gamepad_held(input, 0, binding->button) || leaning;
        if (state->fired[i] && i <= ACTION_UNDO) {
            state->latest = i;
            state->until_repeat = FIRST_REPEAT + dt;
        }
    }
    state->until_repeat -= dt;
    if (state->held[state->latest] && state->until_repeat <= 0) {
        state->fired[state->latest] = true;
        state->until_repeat = NEXT_REPEAT;
    }
}
