// A window and its events: on the desktop through SDL, which the rest of app never sees, or a page.
#ifndef SP_APP_WINDOW_H
#define SP_APP_WINDOW_H

#include <southpaw/app.h>

enum {
    SP_CURSOR_COUNT = SP_CURSOR_NOT_ALLOWED + 1
};

typedef struct sp_desktop_window sp_desktop_window;

typedef struct sp_desktop_window_desc {
    const char *title;
    int width;
    int height;
    bool size_in_pixels; // Otherwise the size is multiplied by the display's scale.
    sp_backend backend;
} sp_desktop_window_desc;

typedef struct sp_window_state {
    int width; // In pixels.
    int height;
    float scale;
    double refresh_period; // In seconds, or 0 if sp_window_rest() waits for the display.
    bool minimized;
    bool fullscreen;
    bool closed; // The user asked to close it.
} sp_window_state;

// Makes a hidden window, which is shown once its device has started.
sp_desktop_window *sp_window_open(const sp_desktop_window_desc *desc);
void sp_window_show(sp_desktop_window *window);
void sp_window_close(sp_desktop_window *window);

const sp_window *sp_window_for_device(const sp_desktop_window *window);
sp_window_state sp_window_describe(const sp_desktop_window *window);

void sp_window_set_size(sp_desktop_window *window, int width, int height);
void sp_window_set_title(sp_desktop_window *window, const char *title);
bool sp_window_set_fullscreen(sp_desktop_window *window, bool fullscreen);
bool sp_window_set_mouse_captured(sp_desktop_window *window, bool captured);
void sp_window_set_text_input(sp_desktop_window *window, bool enabled, const sp_irect *caret);
void sp_window_set_cursor(sp_desktop_window *window, sp_cursor_shape cursor);

// A copy of the desktop's clipboard, which you free. Empty if that holds no text.
char *sp_window_clipboard(void);
bool sp_window_set_clipboard(const char *text);

// Comes between frames, and sleeps for `seconds`. A page shows its picture and gathers events only
// then, and with `vsync` and no seconds it waits for the display.
void sp_window_rest(double seconds, bool vsync);

// Sleeps until there is an event, or for at most `seconds` if that is above 0. Returns whether
// there is one.
bool sp_window_wait(sp_desktop_window *window, double seconds);

// Adds what has happened to `input`.
bool sp_window_poll(sp_desktop_window *window, sp_input *input);

#endif
