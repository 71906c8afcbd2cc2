#include "app/sdl.h"
#include "input/event.h"

#include <math.h>

// One poll of the window's events.
typedef struct polling {
    sp_desktop_window *window;
    sp_input *input;
    bool pointer_jumped; // Capture or refocus moved the pointer; the mouse did not.
} polling;

static bool add(const polling *poll, sp_event event)
{
    return sp_input_add_event(poll->input, &event);
}

// The system's text is not ours to refuse, so a piece that is too long or malformed is skipped
// rather than ending the program.
static bool add_text(const polling *poll, sp_event event)
{
    return !sp_event_check(&event) || add(poll, event);
}

static bool add_key(const polling *poll, const SDL_KeyboardEvent *event)
{
    // SDL's scancodes are USB HID usages too.
    sp_key key = (sp_key)event->keysym.scancode;
    if (!sp_names_word(&sp_key_names, (int)key)) {
        return true;
    }
    sp_event_kind kind = event->repeat ? SP_EVENT_KEY_REPEAT : SP_EVENT_KEY;
    return add(poll, (sp_event){kind, .key = key, .on = event->state == SDL_PRESSED});
}

static bool add_pointer(const polling *poll, int x, int y)
{
    float density = sp_window_density(poll->window);
    return add(poll,
               (sp_event){SP_EVENT_POINTER, .vector = {(float)x * density, (float)y * density}});
}

static bool add_motion(const polling *poll, const SDL_MouseMotionEvent *event)
{
    if (!poll->window->captured) {
        return add_pointer(poll, event->x, event->y);
    }
    sp_vec2 counts = {(float)event->xrel, (float)event->yrel};
    return poll->pointer_jumped || add(poll, (sp_event){SP_EVENT_MOUSE_MOTION, .vector = counts});
}

static bool add_button(const polling *poll, const SDL_MouseButtonEvent *event)
{
    static const sp_mouse_button buttons[] = {
        [SDL_BUTTON_LEFT] = SP_MOUSE_LEFT,   [SDL_BUTTON_MIDDLE] = SP_MOUSE_MIDDLE,
        [SDL_BUTTON_RIGHT] = SP_MOUSE_RIGHT, [SDL_BUTTON_X1] = SP_MOUSE_BACK,
        [SDL_BUTTON_X2] = SP_MOUSE_FORWARD,
    };
    if (event->button < SDL_BUTTON_LEFT || event->button > SDL_BUTTON_X2) {
        return true;
    }
    bool down = event->state == SDL_PRESSED;
    // A click can come before any motion has said where the pointer is.
    bool unplaced = down && !poll->window->captured && !sp_mouse_inside(poll->input);
    return (!unplaced || add_pointer(poll, event->x, event->y)) &&
           add(poll,
               (sp_event){SP_EVENT_MOUSE_BUTTON, down, .mouse_button = buttons[event->button]});
}

static bool add_wheel(const polling *poll, const SDL_MouseWheelEvent *event)
{
    float sign = event->direction == SDL_MOUSEWHEEL_FLIPPED ? -1 : 1;
    sp_vec2 notches = {event->preciseX * sign, event->preciseY * sign};
    return add(poll, (sp_event){SP_EVENT_MOUSE_WHEEL, .vector = notches});
}

// The number that a finger has, or else the lowest free one if it is new, or else -1.
static int number_finger(const polling *poll, const SDL_TouchFingerEvent *event)
{
    int vacant = -1;
    for (int i = SP_MAX_FINGERS - 1; i >= 0; i--) {
        const sp_finger *finger = &poll->window->fingers[i];
        if (!sp_touch_held(poll->input, i)) {
            vacant = i;
        } else if (finger->screen == event->touchId && finger->id == event->fingerId) {
            return i;
        }
    }
    return event->type == SDL_FINGERDOWN ? vacant : -1;
}

// SDL works the mouse with the first finger by itself. Those on a touchpad are in no window.
static bool add_finger(const polling *poll, const SDL_TouchFingerEvent *event)
{
    int number = number_finger(poll, event);
    if (number < 0 || !event->windowID) {
        return true;
    }
    poll->window->fingers[number] = (sp_finger){event->touchId, event->fingerId};
    sp_window_state state = sp_window_describe(poll->window);
    sp_vec2 place = {event->x * (float)state.width, event->y * (float)state.height};
    return add(poll, (sp_event){SP_EVENT_TOUCH, event->type != SDL_FINGERUP, .vector = place,
                                .finger = number});
}

// SDL counts the cursor in characters.
static bool add_composition(const polling *poll, const char *text, int characters)
{
    int cursor = 0;
    for (; text[cursor] && characters > 0; characters--) {
        do {
            cursor++;
        } while (sp_is_continuation_byte(text[cursor]));
    }
    bool still_empty = !*text && !*sp_input_composition(poll->input, NULL);
    return still_empty ||
           add_text(poll, (sp_event){SP_EVENT_COMPOSITION, .text = text, .cursor = cursor});
}

static bool add_window_event(polling *poll, const SDL_WindowEvent *event)
{
    switch (event->event) {
    case SDL_WINDOWEVENT_CLOSE:
        poll->window->closed = true;
        return true;
    case SDL_WINDOWEVENT_FOCUS_GAINED:
        poll->pointer_jumped = true;
        return add(poll, (sp_event){SP_EVENT_FOCUS, .on = true});
    case SDL_WINDOWEVENT_FOCUS_LOST:
        return add(poll, (sp_event){SP_EVENT_FOCUS, .on = false});
    case SDL_WINDOWEVENT_LEAVE:
        return add(poll, (sp_event){SP_EVENT_POINTER_LEAVE});
    default:
        return true;
    }
}

static bool translate(polling *poll, const SDL_Event *event)
{
    switch (event->type) {
    case SDL_QUIT:
        poll->window->closed = true;
        return true;
    case SDL_WINDOWEVENT:
        return add_window_event(poll, &event->window);
    case SDL_KEYDOWN:
    case SDL_KEYUP:
        return add_key(poll, &event->key);
    case SDL_MOUSEMOTION:
        return add_motion(poll, &event->motion);
    case SDL_MOUSEBUTTONDOWN:
    case SDL_MOUSEBUTTONUP:
        return add_button(poll, &event->button);
    case SDL_MOUSEWHEEL:
        return add_wheel(poll, &event->wheel);
    case SDL_FINGERDOWN:
    case SDL_FINGERMOTION:
    case SDL_FINGERUP:
        return add_finger(poll, &event->tfinger);
    case SDL_TEXTINPUT:
        return add_text(poll, (sp_event){SP_EVENT_TEXT, .text = event->text.text});
    case SDL_TEXTEDITING:
        return add_composition(poll, event->edit.text, event->edit.start);
    case SDL_TEXTEDITING_EXT:
        return add_composition(poll, event->editExt.text, event->editExt.start);
    case SDL_DROPFILE:
        return add_text(poll, (sp_event){SP_EVENT_DROP, .text = event->drop.file});
    default:
        return sp_gamepads_translate(&poll->window->gamepads, event, poll->input);
    }
}

static void free_event(const SDL_Event *event)
{
    if (event->type == SDL_DROPFILE || event->type == SDL_DROPTEXT) {
        SDL_free(event->drop.file);
    } else if (event->type == SDL_TEXTEDITING_EXT) {
        SDL_free(event->editExt.text);
    }
}

bool sp_window_poll(sp_desktop_window *window, sp_input *input)
{
    polling poll = {window, input, .pointer_jumped = window->capture_changed};
    bool added = !window->capture_changed || add(&poll, (sp_event){SP_EVENT_POINTER_LEAVE});
    window->capture_changed = false;
    SDL_Event event;
    sp_pump_messages(window);
    while (added && SDL_PeepEvents(&event, 1, SDL_GETEVENT, SDL_FIRSTEVENT, SDL_LASTEVENT) > 0) {
        added = translate(&poll, &event);
        free_event(&event);
    }
    return added;
}

void sp_window_rest(double seconds, bool vsync)
{
    (void)vsync;
    if (seconds > 0) {
        SDL_Delay((Uint32)(seconds * 1000));
    }
}

bool sp_window_wait(sp_desktop_window *window, double seconds)
{
    int milliseconds = seconds > 0 ? (int)fmin(ceil(seconds * 1000), SDL_MAX_SINT32) : -1;
    return sp_pump_wait(window, milliseconds);
}
