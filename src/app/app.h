// The state of a running program.
#ifndef SP_APP_APP_H
#define SP_APP_APP_H

#include "app/clock.h"
#include "app/options.h"
#include "app/sound.h"
#include "app/window.h"
#include "base/error.h"
#include "input/script.h"

// A save of a run that leaves the disk alone.
typedef struct sp_kept_save {
    struct sp_kept_save *next;
    size_t size;
    char bytes[]; // Its name follows them.
} sp_kept_save;

// The text that the program last saw or set, in a recording and its replay alike.
typedef struct sp_clipboard {
    char *text; // NULL is empty.
    size_t capacity;
    bool shared;  // It follows the desktop's in this frame.
    bool settled; // It was read or set in this frame.
} sp_clipboard;

struct sp_app {
    sp_settings settings;
    sp_desktop_window *window; // NULL when headless.
    sp_device *device;
    sp_input *input;
    sp_input *ignored_input; // Takes the window's events during a replay.
    sp_script *script;
    sp_recorder *recorder;
    sp_kept_save *saves;
    sp_app_sound sound;
    sp_clipboard clipboard;

    sp_app_info info;
    int64_t frames_started;
    float dt;
    sp_frame_clock clock;
    bool waits; // The next frame sleeps until there is input.
    float wait_limit;
    bool quit_on_escape;
    bool presentable; // A frame has started, and has not been presented.
    bool tracing;
    bool quitting;
    bool failed;
    int recoveries; // The device's, at the start of this frame.

    sp_logger logger; // The program's.
    int error_count;
    char last_error[SP_MESSAGE_SIZE];
};

// clipboard.c: takes the text of this frame's events. A `live` frame's input is the desktop's.
bool sp_app_start_clipboard(sp_app *app, bool live);

// recovery.c: comes before each frame's events. What the window gets while it waits goes to
// `input`.
bool sp_app_await_device(sp_app *app, sp_input *input);

// trace.c: --trace-pixel. The first comes before the first frame, and at the start of each.
bool sp_app_restart_trace(sp_app *app);
bool sp_app_print_trace(sp_app *app);

#endif
