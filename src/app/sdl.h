// What the files that talk to SDL share.
#ifndef SP_APP_SDL_H
#define SP_APP_SDL_H

#include "app/window.h"

// Programs keep their own main().
#define SDL_MAIN_HANDLED
#include <SDL.h>

typedef struct sp_gamepads {
    SDL_GameController *slots[SP_MAX_GAMEPADS];
} sp_gamepads;

typedef struct sp_finger {
    SDL_TouchID screen;
    SDL_FingerID id;
} sp_finger;

typedef struct sp_pump sp_pump;

struct sp_desktop_window {
    SDL_Window *handle;
    sp_pump *pump; // Only on Windows.
    sp_window for_device;
    const char **vulkan_extensions;
    sp_gamepads gamepads;
    sp_finger fingers[SP_MAX_FINGERS];    // Meaningful while the input holds that finger.
    SDL_Cursor *cursors[SP_CURSOR_COUNT]; // Made when first used.
    sp_cursor_shape cursor;
    Uint32 subsystems;
    float desktop_scale; // The part of the display's scale that SDL's coordinates leave out.
    bool captured;
    bool capture_changed; // Since the last poll.
    bool closed;
};

// Pixels for each unit of SDL's window coordinates.
float sp_window_density(const sp_desktop_window *window);

// Taking the system's messages, as SDL_PumpEvents() and SDL_WaitEventTimeout() do, but returning
// even while the window is being dragged.
bool sp_pump_start(sp_desktop_window *window);
void sp_pump_stop(sp_desktop_window *window);
void sp_pump_messages(sp_desktop_window *window);
bool sp_pump_wait(sp_desktop_window *window, int milliseconds);

// Adds an SDL event to `input` if it comes from a gamepad.
bool sp_gamepads_translate(sp_gamepads *gamepads, const SDL_Event *event, sp_input *input);

void sp_gamepads_close(sp_gamepads *gamepads);

#endif
