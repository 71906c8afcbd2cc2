#include "base/error.h"
#include "base/memory.h"
#include "input/event.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

// The state of a key or button. All but HELD last for one frame.
enum {
    HELD = 1,
    PRESSED = 2,
    RELEASED = 4,
    REPEATED = 8,
};

static const float stick_dead_zone = 0.2f;

typedef struct gamepad_state {
    bool connected;
    uint8_t buttons[SP_GAMEPAD_BUTTON_COUNT];
    float axes[SP_GAMEPAD_AXIS_COUNT];
} gamepad_state;

struct sp_input {
    uint8_t keys[SP_KEY_COUNT];
    uint8_t mouse_buttons[SP_MOUSE_BUTTON_COUNT];
    gamepad_state gamepads[SP_MAX_GAMEPADS];
    uint8_t fingers[SP_MAX_FINGERS];
    sp_vec2 finger_positions[SP_MAX_FINGERS];
    sp_vec2 position;
    sp_vec2 motion;
    sp_vec2 wheel;
    bool inside;
    bool tracking; // The pointer's next position is reached by motion, not by a jump.
    bool focused;
    char *typed;
    size_t typed_length;
    size_t typed_capacity;
    char composition[SP_EVENT_TEXT_SIZE];
    int composition_cursor;
    sp_event *events; // Each owns its text.
    size_t event_count;
    size_t event_capacity;
};

sp_input *sp_input_create(void)
{
    sp_input *input = sp_alloc(1, sizeof *input);
    if (input) {
        input->focused = true;
    }
    return input;
}

void sp_input_destroy(sp_input *input)
{
    if (input) {
        sp_input_next_frame(input);
        free(input->events);
        free(input->typed);
        free(input);
    }
}

static void keep_only_held(uint8_t *states, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        states[i] &= HELD;
    }
}

void sp_input_next_frame(sp_input *input)
{
    if (!input) {
        return;
    }
    keep_only_held(input->keys, SP_KEY_COUNT);
    keep_only_held(input->mouse_buttons, SP_MOUSE_BUTTON_COUNT);
    keep_only_held(input->fingers, SP_MAX_FINGERS);
    for (int i = 0; i < SP_MAX_GAMEPADS; i++) {
        keep_only_held(input->gamepads[i].buttons, SP_GAMEPAD_BUTTON_COUNT);
    }
    for (size_t i = 0; i < input->event_count; i++) {
        free((char *)input->events[i].text);
    }
    input->event_count = 0;
    input->typed_length = 0;
    input->motion = (sp_vec2){0, 0};
    input->wheel = (sp_vec2){0, 0};
}

// --- Events ---

static void set_held(uint8_t *state, bool held)
{
    if (held != ((*state & HELD) != 0)) {
        *state = (*state ^ HELD) | (held ? PRESSED | REPEATED : RELEASED);
    }
}

static void release_all(uint8_t *states, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        set_held(&states[i], false);
    }
}

static void accumulate(sp_vec2 *sum, sp_vec2 step)
{
    sum->x += step.x;
    sum->y += step.y;
}

static void move_pointer(sp_input *input, sp_vec2 to)
{
    if (input->tracking) {
        accumulate(&input->motion, (sp_vec2){to.x - input->position.x, to.y - input->position.y});
    }
    input->position = to;
    input->inside = true;
    input->tracking = true;
}

static void set_composition(sp_input *input, const char *text, int cursor)
{
    memcpy(input->composition, text, strlen(text) + 1);
    input->composition_cursor = cursor;
}

static void type_text(sp_input *input, const char *text)
{
    size_t length = strlen(text);
    memcpy(input->typed + input->typed_length, text, length + 1);
    input->typed_length += length;
    set_composition(input, "", 0);
}

static void set_focus(sp_input *input, bool focused)
{
    input->focused = focused;
    input->tracking = false;
    if (!focused) {
        release_all(input->keys, SP_KEY_COUNT);
        release_all(input->mouse_buttons, SP_MOUSE_BUTTON_COUNT);
        release_all(input->fingers, SP_MAX_FINGERS);
        set_composition(input, "", 0);
    }
}

// Using a gamepad plugs it in, which spares a hand-written script a line.
static void apply_to_gamepad(gamepad_state *gamepad, const sp_event *event)
{
    gamepad->connected = true;
    if (event->kind == SP_EVENT_GAMEPAD_BUTTON) {
        set_held(&gamepad->buttons[event->gamepad_button], event->on);
    } else if (event->kind == SP_EVENT_GAMEPAD_AXIS) {
        gamepad->axes[event->gamepad_axis] = event->value;
    } else if (!event->on) {
        gamepad->connected = false;
        release_all(gamepad->buttons, SP_GAMEPAD_BUTTON_COUNT);
        memset(gamepad->axes, 0, sizeof gamepad->axes);
    }
}

static void apply(sp_input *input, const sp_event *event)
{
    switch (event->kind) {
    case SP_EVENT_KEY:
        set_held(&input->keys[event->key], event->on);
        break;
    case SP_EVENT_KEY_REPEAT:
        input->keys[event->key] |= REPEATED;
        break;
    case SP_EVENT_MOUSE_BUTTON:
        set_held(&input->mouse_buttons[event->mouse_button], event->on);
        break;
    case SP_EVENT_MOUSE_MOTION:
        accumulate(&input->motion, event->vector);
        break;
    case SP_EVENT_MOUSE_WHEEL:
        accumulate(&input->wheel, event->vector);
        break;
    case SP_EVENT_POINTER:
        move_pointer(input, event->vector);
        break;
    case SP_EVENT_POINTER_LEAVE:
        input->inside = false;
        input->tracking = false;
        break;
    case SP_EVENT_TOUCH:
        set_held(&input->fingers[event->finger], event->on);
        input->finger_positions[event->finger] = event->vector;
        break;
    case SP_EVENT_TEXT:
        type_text(input, event->text);
        break;
    case SP_EVENT_COMPOSITION:
        set_composition(input, event->text, event->cursor);
        break;
    case SP_EVENT_GAMEPAD:
    case SP_EVENT_GAMEPAD_BUTTON:
    case SP_EVENT_GAMEPAD_AXIS:
        apply_to_gamepad(&input->gamepads[event->gamepad], event);
        break;
    case SP_EVENT_FOCUS:
        set_focus(input, event->on);
        break;
    default:
        break;
    }
}

bool sp_input_add_event(sp_input *input, const sp_event *event)
{
    if (!input || !event) {
        return sp_fail("sp_input_add_event: the %s is NULL", input ? "event" : "input");
    }
    if (!sp_event_check(event) ||
        !SP_RESERVE(input->events, input->event_capacity, input->event_count + 1)) {
        return false;
    }
    if (event->kind == SP_EVENT_TEXT &&
        !SP_RESERVE(input->typed, input->typed_capacity,
                    input->typed_length + strlen(event->text) + 1)) {
        return false;
    }
    sp_event kept = *event;
    kept.text = NULL;
    if (sp_event_has_text(event)) {
        kept.text = sp_copy_text(event->text);
        if (!kept.text) {
            return false;
        }
    }
    input->events[input->event_count++] = kept;
    apply(input, &kept);
    return true;
}

const sp_event *sp_input_event(const sp_input *input, int index)
{
    return input && (size_t)index < input->event_count ? &input->events[index] : NULL;
}

// --- Queries ---

static unsigned key_state(const sp_input *input, sp_key key)
{
    return input && (unsigned)key < SP_KEY_COUNT ? input->keys[key] : 0;
}

static unsigned mouse_state(const sp_input *input, sp_mouse_button button)
{
    return input && (unsigned)button < SP_MOUSE_BUTTON_COUNT ? input->mouse_buttons[button] : 0;
}

static unsigned finger_state(const sp_input *input, int finger)
{
    return input && (unsigned)finger < SP_MAX_FINGERS ? input->fingers[finger] : 0;
}

static const gamepad_state *find_gamepad(const sp_input *input, int gamepad)
{
    static const gamepad_state absent = {0};
    return input && (unsigned)gamepad < SP_MAX_GAMEPADS ? &input->gamepads[gamepad] : &absent;
}

static unsigned gamepad_button_state(const sp_input *input, int gamepad, sp_gamepad_button button)
{
    const uint8_t *buttons = find_gamepad(input, gamepad)->buttons;
    return (unsigned)button < SP_GAMEPAD_BUTTON_COUNT ? buttons[button] : 0;
}

bool sp_key_held(const sp_input *input, sp_key key)
{
    return key_state(input, key) & HELD;
}

bool sp_key_pressed(const sp_input *input, sp_key key)
{
    return key_state(input, key) & PRESSED;
}

bool sp_key_repeated(const sp_input *input, sp_key key)
{
    return key_state(input, key) & REPEATED;
}

bool sp_key_released(const sp_input *input, sp_key key)
{
    return key_state(input, key) & RELEASED;
}

bool sp_mouse_held(const sp_input *input, sp_mouse_button button)
{
    return mouse_state(input, button) & HELD;
}

bool sp_mouse_pressed(const sp_input *input, sp_mouse_button button)
{
    return mouse_state(input, button) & PRESSED;
}

bool sp_mouse_released(const sp_input *input, sp_mouse_button button)
{
    return mouse_state(input, button) & RELEASED;
}

sp_vec2 sp_mouse_position(const sp_input *input)
{
    return input ? input->position : (sp_vec2){0, 0};
}

sp_vec2 sp_mouse_motion(const sp_input *input)
{
    return input ? input->motion : (sp_vec2){0, 0};
}

sp_vec2 sp_mouse_wheel(const sp_input *input)
{
    return input ? input->wheel : (sp_vec2){0, 0};
}

bool sp_mouse_inside(const sp_input *input)
{
    return input && input->inside;
}

bool sp_touch_held(const sp_input *input, int finger)
{
    return finger_state(input, finger) & HELD;
}

bool sp_touch_pressed(const sp_input *input, int finger)
{
    return finger_state(input, finger) & PRESSED;
}

bool sp_touch_released(const sp_input *input, int finger)
{
    return finger_state(input, finger) & RELEASED;
}

sp_vec2 sp_touch_position(const sp_input *input, int finger)
{
    bool exists = input && (unsigned)finger < SP_MAX_FINGERS;
    return exists ? input->finger_positions[finger] : (sp_vec2){0, 0};
}

bool sp_gamepad_connected(const sp_input *input, int gamepad)
{
    return find_gamepad(input, gamepad)->connected;
}

bool sp_gamepad_held(const sp_input *input, int gamepad, sp_gamepad_button button)
{
    return gamepad_button_state(input, gamepad, button) & HELD;
}

bool sp_gamepad_pressed(const sp_input *input, int gamepad, sp_gamepad_button button)
{
    return gamepad_button_state(input, gamepad, button) & PRESSED;
}

bool sp_gamepad_released(const sp_input *input, int gamepad, sp_gamepad_button button)
{
    return gamepad_button_state(input, gamepad, button) & RELEASED;
}

float sp_gamepad_value(const sp_input *input, int gamepad, sp_gamepad_axis axis)
{
    if ((unsigned)axis >= SP_GAMEPAD_AXIS_COUNT) {
        return 0;
    }
    const float *axes = find_gamepad(input, gamepad)->axes;
    if (axis >= SP_GAMEPAD_LEFT_TRIGGER) {
        return fmaxf(axes[axis], 0);
    }
    // A round dead zone keeps the stick's direction; one for each axis would snap it to the axes.
    const float *stick = &axes[axis < SP_GAMEPAD_RIGHT_X ? SP_GAMEPAD_LEFT_X : SP_GAMEPAD_RIGHT_X];
    float length = sqrtf(stick[0] * stick[0] + stick[1] * stick[1]);
    if (length <= stick_dead_zone) {
        return 0;
    }
    return axes[axis] / length * ((fminf(length, 1) - stick_dead_zone) / (1 - stick_dead_zone));
}

const char *sp_input_text(const sp_input *input)
{
    return input && input->typed_length ? input->typed : "";
}

const char *sp_input_composition(const sp_input *input, int *cursor)
{
    if (cursor) {
        *cursor = input ? input->composition_cursor : 0;
    }
    return input ? input->composition : "";
}

const char *sp_input_dropped_file(const sp_input *input, int index)
{
    int earlier = 0;
    for (size_t i = 0; input && i < input->event_count; i++) {
        if (input->events[i].kind == SP_EVENT_DROP && earlier++ == index) {
            return input->events[i].text;
        }
    }
    return NULL;
}

bool sp_input_focused(const sp_input *input)
{
    return input && input->focused;
}
