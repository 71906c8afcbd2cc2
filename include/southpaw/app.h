// A program's window (or none), device, input, command line and frame loop.
//
//     sp_app *app = sp_app_create(&(sp_app_desc){.argc = argc, .argv = argv});
//     while (sp_app_frame(app)) {
//         ... read sp_app_input(app), draw with sp_app_device(app) ...
//     }
//     return sp_app_destroy(app);
//
// The app prints its own failures on standard error. Every call accepts the NULL of a failed
// sp_app_create(), and then does nothing and returns zero, so that loop is complete as it stands.
// Use an app with a window from the main thread, and only one at a time.
#ifndef SOUTHPAW_APP_H
#define SOUTHPAW_APP_H

#include <southpaw/audio.h>
#include <southpaw/files.h>
#include <southpaw/gfx.h>
#include <southpaw/input.h>

#ifdef __cplusplus
extern "C" {
#endif

#define SP_MAX_APP_OPTIONS 32

// A running program.
typedef struct sp_app sp_app;

// A flag of the program's own. Exactly one of the four pointers is set: it receives the value if
// the flag is given, and is otherwise left alone. It hides a standard flag of the same name.
typedef struct sp_option {
    const char *name;       // Without the dashes: "no-hud".
    const char *help;       // One line for --help.
    const char *value_name; // For --help: "DIR". Default "VALUE".
    bool *flag;             // Set to true. The flag takes no value.
    const char **text;      // Valid until sp_app_destroy().
    int *integer;
    float *number;
} sp_option;

// A program. The standard flags, which --help lists, override what is set here.
typedef struct sp_app_desc {
    int argc; // As main() received them, or their tail. On Windows they are fetched as UTF-8.
    char **argv;
    const char *title;   // Of the window. Default: the program's name.
    const char *name;    // For messages, --help and the saves' folder. Default: from argv[0].
    const char *summary; // What the program does, for --help.
    int width;           // Of the window, before the display's scale. Default 800.
    int height;          // Default 600.
    int samples;         // 1 (default) or 4.
    sp_backend backend;
    bool headless;
    bool fullscreen;
    bool capture_mouse;                    // Starts as after sp_app_set_mouse_captured(app, true).
    bool quit_on_escape;                   // The frame in which Escape is pressed is the last.
    sp_option options[SP_MAX_APP_OPTIONS]; // They end at the first with no name.
    const char *arguments_help;            // Names the positional arguments: "MODEL...".
    int min_arguments;
    int max_arguments;   // Default: min_arguments.
    sp_logger logger;    // Receives the app's and the device's messages. It is kept.
    bool survive_loss;   // As in sp_device_desc. sp_app_frame() waits until a lost device is back.
    const char *adapter; // As in sp_device_desc.
} sp_app_desc;

// The look of the pointer over the window. Each shape is the desktop's own.
typedef enum sp_cursor_shape {
    SP_CURSOR_ARROW,
    SP_CURSOR_HIDDEN,
    SP_CURSOR_TEXT,
    SP_CURSOR_HAND,
    SP_CURSOR_CROSSHAIR,
    SP_CURSOR_MOVE,
    SP_CURSOR_RESIZE_EW, // By the compass: left and right.
    SP_CURSOR_RESIZE_NS,
    SP_CURSOR_RESIZE_NESW,
    SP_CURSOR_RESIZE_NWSE,
    SP_CURSOR_WAIT,
    SP_CURSOR_PROGRESS, // Busy, but still answering.
    SP_CURSOR_NOT_ALLOWED,
} sp_cursor_shape;

// The state of an app in this frame. A replay repeats the fields up to `time` exactly.
typedef struct sp_app_info {
    int width; // Of the screen, in pixels; never 0.
    int height;
    float scale;   // 2 on a double-density display. Multiply the sizes of text and HUDs by it.
    bool resized;  // The size or scale changed for this frame. True in frame 0.
    int64_t frame; // From 0.
    double time;   // The seconds of all earlier frames.
    bool headless;
    bool fullscreen;
    bool mouse_captured;
    bool repeatable; // It is headless, recorded or replayed, so it must depend on its input alone.
    sp_cursor_shape cursor;
    bool text_input; // These two are as sp_app_set_text_input() left them.
    sp_irect caret;
    bool recovered; // The device was lost and is back: draw again what you keep in render targets.
} sp_app_info;

// Reads the command line, opens the window unless headless, and starts the device. Returns NULL
// after printing --help, --list-adapters or the reason for a failure.
SP_API sp_app *sp_app_create(const sp_app_desc *desc);

// Saves the --screenshot and --audio-out, prints the history for --trace-pixel, destroys the app
// and its device, and returns the status for main(): 0, or 1 after any failure, including a call
// that the device refused and logged. Given NULL, returns the status of this thread's failed
// sp_app_create(): 0 after --help, 2 for bad usage, else 1.
SP_API int sp_app_destroy(sp_app *app);

// Presents the last frame and starts the next: waits for its turn, gathers input, and resizes the
// screen. Returns false when the program should end. It sleeps while the window is minimized.
SP_API bool sp_app_frame(sp_app *app);

// Makes this frame the last.
SP_API void sp_app_quit(sp_app *app);

// Returns `ok`. If it is false, prints sp_error() and quits, with status 1 and no screenshot.
SP_API bool sp_app_check(sp_app *app, bool ok);

// Makes the next sp_app_frame() sleep until there is input, or for at most `seconds` if that is
// above 0, so that an idle tool uses no processor time. Sleep that input ends is left out of the
// next dt. Headless runs, replays and runs with --frames never sleep.
SP_API void sp_app_wait(sp_app *app, float seconds);

// The app's device, which it owns, resizes and presents.
SP_API sp_device *sp_app_device(const sp_app *app);

// The app's mixer, which it owns and mixes. The first call opens the sound device; headless, or
// with no device, voices advance in silence. Returns NULL only if memory runs out.
SP_API sp_audio *sp_app_audio(sp_app *app);

// This frame's input. The pointer stays the same for the app's life.
SP_API const sp_input *sp_app_input(const sp_app *app);

// The seconds by which this frame advances: 1/60 when headless, the script's in a replay, and
// otherwise measured, with a stall counting as 0.25.
SP_API float sp_app_dt(const sp_app *app);

// Describes the app in this frame.
SP_API sp_app_info sp_app_describe(const sp_app *app);

// A positional argument, or NULL when `index` is past the last. Valid until sp_app_destroy().
SP_API const char *sp_app_argument(const sp_app *app, int index);

// Stores a file in the user's folder for this program, as sp_file_save() does. `name` is a plain
// one, such as "progress.txt", and the folder is named by sp_app_desc.name. A run that is headless,
// recorded or replayed starts with no saves and keeps them in memory, unless given --save-folder.
SP_API bool sp_app_save(sp_app *app, const char *name, const void *data, size_t size);

// Reads a save, as sp_file_load() does: release it with sp_file_free(). It is an error if there is
// none, as on a first run.
SP_API void *sp_app_load(sp_app *app, const char *name, size_t *size);

// Whether there is such a save.
SP_API bool sp_app_has_save(const sp_app *app, const char *name);

// Deletes a save, if there is one.
SP_API bool sp_app_delete_save(sp_app *app, const char *name);

// Changes the window's title. Like the calls below, it is harmless when headless.
SP_API void sp_app_set_title(sp_app *app, const char *title);

// Fills the desktop, or goes back to a window. The new size arrives in a later frame.
SP_API bool sp_app_set_fullscreen(sp_app *app, bool fullscreen);

// Hides and holds the pointer so that the mouse can move without limit, or lets it go.
SP_API bool sp_app_set_mouse_captured(sp_app *app, bool captured);

// Turns typed text on (as it starts) or off. Off, an input method leaves a game's keys alone.
// `caret`, in pixels, tells an input method where to show its candidates, and may be NULL.
SP_API void sp_app_set_text_input(sp_app *app, bool enabled, const sp_irect *caret);

// Gives the pointer a shape, or hides it, from the next sp_app_frame() on.
SP_API bool sp_app_set_cursor(sp_app *app, sp_cursor_shape cursor);

// The clipboard's text, or "" if it has none. Never NULL; valid for the frame, or until it is set.
// Call it when the user pastes: it may wait for another program, and a recording keeps what it
// returns. Text that is not UTF-8 or is above 16 MiB reads as "", with a warning, as does the
// desktop's before the first frame. Headless runs and replays have a clipboard of their own.
SP_API const char *sp_app_clipboard(sp_app *app);

// Replaces the clipboard's text with a copy of up to 16 MiB of UTF-8.
SP_API bool sp_app_set_clipboard(sp_app *app, const char *text);

#ifdef __cplusplus
}
#endif

#endif
