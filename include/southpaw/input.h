// The keyboard, mouse, fingers, gamepads and typed text, as state that changes once a frame.
//
// sp_app keeps an sp_input up to date; see sp_app_input(). Without it, make your own, and each
// frame call sp_input_next_frame() and then sp_input_add_event() for whatever has happened.
//
// "Pressed" and "released" mean during this frame, so a quick tap is both, and is not held.
// A key, button, finger, axis or gamepad that does not exist reads as false or zero.
#ifndef SOUTHPAW_INPUT_H
#define SOUTHPAW_INPUT_H

#include <southpaw/math.h>

#ifdef __cplusplus
extern "C" {
#endif

#define SP_MAX_GAMEPADS 8
#define SP_MAX_FINGERS 10

// The state of the input devices in one frame.
typedef struct sp_input sp_input;

// --- Keyboard ---

// A physical position, named as on a US keyboard whatever the layout. Values are USB HID usages.
typedef enum sp_key {
    SP_KEY_NONE,
    SP_KEY_A = 4,
    SP_KEY_B,
    SP_KEY_C,
    SP_KEY_D,
    SP_KEY_E,
    SP_KEY_F,
    SP_KEY_G,
    SP_KEY_H,
    SP_KEY_I,
    SP_KEY_J,
    SP_KEY_K,
    SP_KEY_L,
    SP_KEY_M,
    SP_KEY_N,
    SP_KEY_O,
    SP_KEY_P,
    SP_KEY_Q,
    SP_KEY_R,
    SP_KEY_S,
    SP_KEY_T,
    SP_KEY_U,
    SP_KEY_V,
    SP_KEY_W,
    SP_KEY_X,
    SP_KEY_Y,
    SP_KEY_Z,
    SP_KEY_1,
    SP_KEY_2,
    SP_KEY_3,
    SP_KEY_4,
    SP_KEY_5,
    SP_KEY_6,
    SP_KEY_7,
    SP_KEY_8,
    SP_KEY_9,
    SP_KEY_0,
    SP_KEY_ENTER,
    SP_KEY_ESCAPE,
    SP_KEY_BACKSPACE,
    SP_KEY_TAB,
    SP_KEY_SPACE,
    SP_KEY_MINUS,
    SP_KEY_EQUALS,
    SP_KEY_LEFT_BRACKET,
    SP_KEY_RIGHT_BRACKET,
    SP_KEY_BACKSLASH,
    SP_KEY_SEMICOLON = 51,
    SP_KEY_APOSTROPHE,
    SP_KEY_GRAVE,
    SP_KEY_COMMA,
    SP_KEY_PERIOD,
    SP_KEY_SLASH,
    SP_KEY_CAPS_LOCK,
    SP_KEY_F1,
    SP_KEY_F2,
    SP_KEY_F3,
    SP_KEY_F4,
    SP_KEY_F5,
    SP_KEY_F6,
    SP_KEY_F7,
    SP_KEY_F8,
    SP_KEY_F9,
    SP_KEY_F10,
    SP_KEY_F11,
    SP_KEY_F12,
    SP_KEY_PRINT_SCREEN,
    SP_KEY_SCROLL_LOCK,
    SP_KEY_PAUSE,
    SP_KEY_INSERT,
    SP_KEY_HOME,
    SP_KEY_PAGE_UP,
    SP_KEY_DELETE,
    SP_KEY_END,
    SP_KEY_PAGE_DOWN,
    SP_KEY_RIGHT,
    SP_KEY_LEFT,
    SP_KEY_DOWN,
    SP_KEY_UP,
    SP_KEY_NUM_LOCK,
    SP_KEY_KEYPAD_DIVIDE,
    SP_KEY_KEYPAD_MULTIPLY,
    SP_KEY_KEYPAD_MINUS,
    SP_KEY_KEYPAD_PLUS,
    SP_KEY_KEYPAD_ENTER,
    SP_KEY_KEYPAD_1,
    SP_KEY_KEYPAD_2,
    SP_KEY_KEYPAD_3,
    SP_KEY_KEYPAD_4,
    SP_KEY_KEYPAD_5,
    SP_KEY_KEYPAD_6,
    SP_KEY_KEYPAD_7,
    SP_KEY_KEYPAD_8,
    SP_KEY_KEYPAD_9,
    SP_KEY_KEYPAD_0,
    SP_KEY_KEYPAD_PERIOD,
    SP_KEY_NON_US_BACKSLASH, // Between the left shift and Z on ISO keyboards.
    SP_KEY_MENU,
    SP_KEY_LEFT_CONTROL = 224,
    SP_KEY_LEFT_SHIFT,
    SP_KEY_LEFT_ALT,
    SP_KEY_LEFT_SUPER,
    SP_KEY_RIGHT_CONTROL,
    SP_KEY_RIGHT_SHIFT,
    SP_KEY_RIGHT_ALT,
    SP_KEY_RIGHT_SUPER,
} sp_key;

// Whether a key is down now.
SP_API bool sp_key_held(const sp_input *input, sp_key key);

// Whether a key went down during this frame.
SP_API bool sp_key_pressed(const sp_input *input, sp_key key);

// Whether a key went down, or repeated from being held, during this frame: for menus and editing.
SP_API bool sp_key_repeated(const sp_input *input, sp_key key);

// Whether a key came up during this frame. Losing the focus releases every key and mouse button.
SP_API bool sp_key_released(const sp_input *input, sp_key key);

// --- Mouse ---

// A button of the mouse.
typedef enum sp_mouse_button {
    SP_MOUSE_LEFT,
    SP_MOUSE_RIGHT,
    SP_MOUSE_MIDDLE,
    SP_MOUSE_BACK,
    SP_MOUSE_FORWARD,
} sp_mouse_button;

// Whether a button is down now.
SP_API bool sp_mouse_held(const sp_input *input, sp_mouse_button button);

// Whether a button went down during this frame.
SP_API bool sp_mouse_pressed(const sp_input *input, sp_mouse_button button);

// Whether a button came up during this frame.
SP_API bool sp_mouse_released(const sp_input *input, sp_mouse_button button);

// Where the pointer is, or last was, in the screen's pixels from the top left. Sprites, viewports
// and picking use the same pixels, at any display scale.
SP_API sp_vec2 sp_mouse_position(const sp_input *input);

// Whether the pointer is over the window, and not captured.
SP_API bool sp_mouse_inside(const sp_input *input);

// This frame's motion, right and down: in pixels, or in the mouse's counts while it is captured.
// A pointer that has just appeared (at the start, or after capture or refocus) has not moved.
SP_API sp_vec2 sp_mouse_motion(const sp_input *input);

// This frame's turn of the wheel in notches, with fractions: y away from the user, x to the right.
SP_API sp_vec2 sp_mouse_wheel(const sp_input *input);

// --- Touch ---

// Whether a finger is on the screen now. Each takes the lowest free number, from 0, and keeps it.
// In an app, the first finger also works the pointer and the left button.
SP_API bool sp_touch_held(const sp_input *input, int finger);

// Whether a finger came down during this frame.
SP_API bool sp_touch_pressed(const sp_input *input, int finger);

// Whether a finger was lifted during this frame. Losing the focus lifts them all.
SP_API bool sp_touch_released(const sp_input *input, int finger);

// Where a finger is, or last was, in the pixels of sp_mouse_position().
SP_API sp_vec2 sp_touch_position(const sp_input *input, int finger);

// --- Gamepads ---

// A button of a gamepad, by position: SOUTH is A on an Xbox pad, and the cross on a PlayStation's.
typedef enum sp_gamepad_button {
    SP_GAMEPAD_SOUTH,
    SP_GAMEPAD_EAST,
    SP_GAMEPAD_WEST,
    SP_GAMEPAD_NORTH,
    SP_GAMEPAD_BACK,
    SP_GAMEPAD_GUIDE,
    SP_GAMEPAD_START,
    SP_GAMEPAD_LEFT_STICK,
    SP_GAMEPAD_RIGHT_STICK,
    SP_GAMEPAD_LEFT_SHOULDER,
    SP_GAMEPAD_RIGHT_SHOULDER,
    SP_GAMEPAD_UP,
    SP_GAMEPAD_DOWN,
    SP_GAMEPAD_LEFT,
    SP_GAMEPAD_RIGHT,
} sp_gamepad_button;

// An axis of a gamepad. Sticks run from -1 to 1, right and down; triggers from 0 to 1.
typedef enum sp_gamepad_axis {
    SP_GAMEPAD_LEFT_X,
    SP_GAMEPAD_LEFT_Y,
    SP_GAMEPAD_RIGHT_X,
    SP_GAMEPAD_RIGHT_Y,
    SP_GAMEPAD_LEFT_TRIGGER,
    SP_GAMEPAD_RIGHT_TRIGGER,
} sp_gamepad_axis;

// Whether a gamepad is plugged in. Each takes the lowest free number, from 0, and keeps it.
SP_API bool sp_gamepad_connected(const sp_input *input, int gamepad);

// Whether a button is down now.
SP_API bool sp_gamepad_held(const sp_input *input, int gamepad, sp_gamepad_button button);

// Whether a button went down during this frame.
SP_API bool sp_gamepad_pressed(const sp_input *input, int gamepad, sp_gamepad_button button);

// Whether a button came up during this frame. Unplugging a gamepad releases its buttons.
SP_API bool sp_gamepad_released(const sp_input *input, int gamepad, sp_gamepad_button button);

// Where an axis stands. A stick within 0.2 of its centre reads 0, and rises smoothly from there;
// the events carry the raw values.
SP_API float sp_gamepad_value(const sp_input *input, int gamepad, sp_gamepad_axis axis);

// --- Text, files and focus ---

// The text typed during this frame, in the user's layout. Never NULL; valid for the frame.
SP_API const char *sp_input_text(const sp_input *input);

// What an input method is composing and has not yet typed, to be shown at the caret. Never NULL;
// valid for the frame. `cursor`, if not NULL, receives a position in it, in bytes.
SP_API const char *sp_input_composition(const sp_input *input, int *cursor);

// The path of a file dropped on the window during this frame, or NULL when `index` is past the
// last. Valid for the frame.
SP_API const char *sp_input_dropped_file(const sp_input *input, int index);

// Whether the window has the keyboard's focus. True until an event says otherwise.
SP_API bool sp_input_focused(const sp_input *input);

// --- Events ---

// What happened, and the fields of sp_event that describe it. Later versions may add kinds.
typedef enum sp_event_kind {
    SP_EVENT_KEY = 1,        // key, on
    SP_EVENT_KEY_REPEAT,     // key
    SP_EVENT_MOUSE_BUTTON,   // mouse_button, on
    SP_EVENT_MOUSE_MOTION,   // vector: relative motion, with no pointer
    SP_EVENT_MOUSE_WHEEL,    // vector
    SP_EVENT_POINTER,        // vector: the new position
    SP_EVENT_POINTER_LEAVE,  // The pointer left the window, or was captured.
    SP_EVENT_TEXT,           // text
    SP_EVENT_COMPOSITION,    // text, cursor
    SP_EVENT_DROP,           // text: a path
    SP_EVENT_GAMEPAD,        // gamepad, on: plugged in or out
    SP_EVENT_GAMEPAD_BUTTON, // gamepad, gamepad_button, on
    SP_EVENT_GAMEPAD_AXIS,   // gamepad, gamepad_axis, value
    SP_EVENT_FOCUS,          // on
    SP_EVENT_RESIZE,         // width, height
    SP_EVENT_SCALE,          // value: the display's scale
    SP_EVENT_DT,             // value: seconds a frame, from this frame on
    SP_EVENT_END,            // This frame is a script's last.
    SP_EVENT_CLIPBOARD,      // text: from a script, a piece of what sp_app_clipboard() now gives
    SP_EVENT_TOUCH,          // finger, on, vector: where it came down, moved to or was lifted
} sp_event_kind;

// One thing that happened: a line of an input script.
typedef struct sp_event {
    sp_event_kind kind;
    bool on; // Down, plugged in or focused.
    sp_key key;
    sp_mouse_button mouse_button;
    int gamepad;
    sp_gamepad_button gamepad_button;
    sp_gamepad_axis gamepad_axis;
    sp_vec2 vector;
    float value;
    int width;
    int height;
    int cursor;
    const char *text;
    int finger;
} sp_event;

// This frame's events in order, or NULL when `index` is past the last. Valid until the next event
// or frame.
SP_API const sp_event *sp_input_event(const sp_input *input, int index);

// Makes an input with nothing held.
SP_API sp_input *sp_input_create(void);

// Destroys an input that sp_input_create() made.
SP_API void sp_input_destroy(sp_input *input);

// Starts a frame: forgets presses, releases, motion, text and events, and keeps what is held.
SP_API void sp_input_next_frame(sp_input *input);

// Applies an event to this frame. One with a field out of range is refused, and changes nothing.
SP_API bool sp_input_add_event(sp_input *input, const sp_event *event);

#ifdef __cplusplus
}
#endif

#endif
