// A page as the window. Module.page is the Page of page/page.js, and is absent under Node.
//
// A page runs nothing else while a program does, so each wait here unwinds the stack, with
// Emscripten's Asyncify, and winds it again afterwards. That is how a program keeps its own loop.
#include "app/window.h"

#include "base/error.h"
#include "base/memory.h"
#include "input/script_line.h"

#include <emscripten.h>
#include <math.h>
#include <stdlib.h>
#include <unistd.h>

struct sp_desktop_window {
    sp_window for_device;
    char line[4 * SP_EVENT_TEXT_SIZE + 64]; // An escaped byte takes four.
};

// clang-format off
EM_JS(bool, sp_page_exists, (void), { return Boolean(Module.page); })
EM_JS(void, sp_page_open, (void), { Module.page.openWindow(); })
EM_JS(void, sp_page_close, (void), { Module.page.window.close(); })
EM_JS(void, sp_page_show, (const void *pixels, int width, int height, size_t pitch),
      { Module.page.window.show(HEAPU32.subarray(pixels >>> 2), width, height, pitch / 4); })
EM_JS(double, sp_page_measure, (const char *name),
      { return Module.page.window.describe()[UTF8ToString(name)]; })
EM_JS(void, sp_page_set_size, (int width, int height),
      { Module.page.window.setSize(width, height); })
EM_JS(void, sp_page_set_title, (const char *title), { Module.page.setTitle(UTF8ToString(title)); })
EM_JS(bool, sp_page_set_fullscreen, (bool on), { return Module.page.window.setFullscreen(on); })
EM_JS(void, sp_page_set_captured, (bool on), { Module.page.window.pointer.setCaptured(on); })
EM_JS(void, sp_page_set_text_input, (bool on), { Module.page.window.keyboard.setTextInput(on); })
EM_JS(void, sp_page_set_caret, (int x, int y), { Module.page.window.setCaret(x, y); })
EM_JS(void, sp_page_set_cursor, (const char *name),
      { Module.page.window.setCursor(UTF8ToString(name)); })
EM_JS(size_t, sp_page_clipboard_length, (void),
      { return lengthBytesUTF8(Module.page.window.keyboard.clipboard); })
EM_JS(void, sp_page_read_clipboard, (char *text, size_t size),
      { stringToUTF8(Module.page.window.keyboard.clipboard, text, size); })
EM_JS(bool, sp_page_set_clipboard, (const char *text),
      { return Module.page.window.keyboard.setClipboard(UTF8ToString(text)); })
EM_JS(bool, sp_page_take_event, (char *line, size_t size),
      { return stringToUTF8(Module.page.window.takeEvent(), line, size) > 0; })
EM_ASYNC_JS(void, sp_page_rest, (double seconds, bool vsync),
            { await Module.page.rest(seconds, vsync); })
EM_ASYNC_JS(bool, sp_page_wait, (double seconds), { return Module.page.window.wait(seconds); })
// clang-format on

static bool show_pixels(void *user, const void *pixels, int width, int height, size_t pitch)
{
    (void)user;
    sp_page_show(pixels, width, height, pitch);
    return true;
}

sp_desktop_window *sp_window_open(const sp_desktop_window_desc *desc)
{
    if (!sp_page_exists()) {
        sp_fail("there is no display; try --headless");
        return NULL;
    }
    sp_desktop_window *window = sp_alloc(1, sizeof *window);
    if (!window) {
        return NULL;
    }
    sp_page_open();
    window->for_device = (sp_window){.user = window, .show_pixels = show_pixels};
    sp_page_set_title(desc->title);
    if (desc->size_in_pixels) {
        sp_page_set_size(desc->width, desc->height);
    }
    return window;
}

// The progress bar stays until there is a picture to take its place.
void sp_window_show(sp_desktop_window *window)
{
    (void)window;
}

void sp_window_close(sp_desktop_window *window)
{
    if (window) {
        sp_page_close();
        free(window);
    }
}

// --- State ---

const sp_window *sp_window_for_device(const sp_desktop_window *window)
{
    return &window->for_device;
}

static double measure(const char *name, double least, double most)
{
    return fmin(fmax(sp_page_measure(name), least), most);
}

// A hidden page is given no frames, so it need not count as minimized.
sp_window_state sp_window_describe(const sp_desktop_window *window)
{
    (void)window;
    return (sp_window_state){
        .width = (int)measure("width", 1, SP_MAX_TEXTURE_SIZE),
        .height = (int)measure("height", 1, SP_MAX_TEXTURE_SIZE),
        .scale = (float)measure("scale", 0.25, 16),
        .fullscreen = sp_page_measure("fullscreen") != 0,
    };
}

void sp_window_set_size(sp_desktop_window *window, int width, int height)
{
    (void)window;
    sp_page_set_size(width, height);
}

void sp_window_set_title(sp_desktop_window *window, const char *title)
{
    (void)window;
    sp_page_set_title(title);
}

bool sp_window_set_fullscreen(sp_desktop_window *window, bool fullscreen)
{
    (void)window;
    return sp_page_set_fullscreen(fullscreen) ||
           sp_fail("cannot switch full screen: the browser does not allow this page to");
}

bool sp_window_set_mouse_captured(sp_desktop_window *window, bool captured)
{
    (void)window;
    sp_page_set_captured(captured);
    return true;
}

void sp_window_set_text_input(sp_desktop_window *window, bool enabled, const sp_irect *caret)
{
    (void)window;
    sp_page_set_text_input(enabled);
    if (enabled && caret) {
        sp_page_set_caret(caret->x, caret->y + caret->height);
    }
}

void sp_window_set_cursor(sp_desktop_window *window, sp_cursor_shape cursor)
{
    static const char *const css_names[SP_CURSOR_COUNT] = {
        [SP_CURSOR_ARROW] = "default",
        [SP_CURSOR_HIDDEN] = "none",
        [SP_CURSOR_TEXT] = "text",
        [SP_CURSOR_HAND] = "pointer",
        [SP_CURSOR_CROSSHAIR] = "crosshair",
        [SP_CURSOR_MOVE] = "move",
        [SP_CURSOR_RESIZE_EW] = "ew-resize",
        [SP_CURSOR_RESIZE_NS] = "ns-resize",
        [SP_CURSOR_RESIZE_NESW] = "nesw-resize",
        [SP_CURSOR_RESIZE_NWSE] = "nwse-resize",
        [SP_CURSOR_WAIT] = "wait",
        [SP_CURSOR_PROGRESS] = "progress",
        [SP_CURSOR_NOT_ALLOWED] = "not-allowed",
    };
    (void)window;
    sp_page_set_cursor(css_names[cursor]);
}

// --- The clipboard ---

char *sp_window_clipboard(void)
{
    size_t size = sp_page_clipboard_length() + 1;
    char *text = sp_alloc(size, 1);
    if (text) {
        sp_page_read_clipboard(text, size);
    }
    return text;
}

bool sp_window_set_clipboard(const char *text)
{
    return sp_page_set_clipboard(text) ||
           sp_fail("cannot set the clipboard: the page is not served over HTTPS");
}

// --- Events ---

void sp_window_rest(double seconds, bool vsync)
{
    if (sp_page_exists()) {
        sp_page_rest(seconds, vsync);
    } else {
        usleep((useconds_t)(seconds * 1e6));
    }
}

bool sp_window_wait(sp_desktop_window *window, double seconds)
{
    (void)window;
    return sp_page_wait(seconds);
}

// Events come as lines of an input script, so the page needs none of our numbers or layouts.
bool sp_window_poll(sp_desktop_window *window, sp_input *input)
{
    while (sp_page_take_event(window->line, sizeof window->line)) {
        sp_script_line line = {.next = window->line};
        int frame;
        sp_event event;
        // The system's text is not ours to refuse, so a piece that is too long is skipped.
        if (sp_script_line_read_event(&line, &frame, &event) &&
            !sp_input_add_event(input, &event)) {
            return false;
        }
    }
    return true;
}
