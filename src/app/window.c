#include "app/sdl.h"
#include "base/error.h"
#include "base/memory.h"

#include <SDL_vulkan.h>
#ifdef _WIN32
#include <SDL_syswm.h>
#endif

#include <math.h>
#include <stdlib.h>
#include <string.h>

static bool sdl_fail(const char *what)
{
    return sp_fail("%s: %s", what, SDL_GetError());
}

static bool driver_is(const char *name)
{
    return strcmp(SDL_GetCurrentVideoDriver(), name) == 0;
}

// --- What the back ends call ---

static const char *const *vulkan_extensions(void *user, int *count)
{
    sp_desktop_window *window = user;
    unsigned needed = 0;
    if (!SDL_Vulkan_GetInstanceExtensions(window->handle, &needed, NULL)) {
        sdl_fail("the window cannot use Vulkan");
        return NULL;
    }
    free(window->vulkan_extensions);
    window->vulkan_extensions = sp_alloc(needed, sizeof *window->vulkan_extensions);
    if (window->vulkan_extensions) {
        SDL_Vulkan_GetInstanceExtensions(window->handle, &needed, window->vulkan_extensions);
        *count = (int)needed;
    }
    return window->vulkan_extensions;
}

static bool vulkan_surface(void *user, void *instance, uint64_t *surface)
{
    sp_desktop_window *window = user;
    VkSurfaceKHR made;
    if (!SDL_Vulkan_CreateSurface(window->handle, instance, &made)) {
        return sdl_fail("cannot make a Vulkan surface");
    }
    memcpy(surface, &made, sizeof *surface);
    return true;
}

static bool show_pixels(void *user, const void *pixels, int width, int height, size_t pitch)
{
    sp_desktop_window *window = user;
    SDL_Surface *target = SDL_GetWindowSurface(window->handle);
    SDL_Surface *source = SDL_CreateRGBSurfaceWithFormatFrom((void *)pixels, width, height, 32,
                                                             (int)pitch, SDL_PIXELFORMAT_XBGR8888);
    // The sizes differ in a replay, and for a frame while the window is being resized.
    bool copied = target && source && SDL_BlitScaled(source, NULL, target, NULL) == 0;
    SDL_FreeSurface(source);
    return (copied && SDL_UpdateWindowSurface(window->handle) == 0) ||
           sdl_fail("cannot show the picture");
}

static void *native_handle(SDL_Window *handle)
{
#ifdef _WIN32
    SDL_SysWMinfo system = {0};
    SDL_VERSION(&system.version);
    return SDL_GetWindowWMInfo(handle, &system) ? system.info.win.window : NULL;
#else
    (void)handle;
    return NULL;
#endif
}

// --- Opening and closing ---

// Hints give way to the environment variables of the same names.
static void set_hints(void)
{
    SDL_SetHint(SDL_HINT_WINDOWS_DPI_SCALING, "1");
    SDL_SetHint(SDL_HINT_MOUSE_FOCUS_CLICKTHROUGH, "1");
    SDL_SetHint(SDL_HINT_MOUSE_RELATIVE_SCALING, "0");
    SDL_SetHint(SDL_HINT_IME_SHOW_UI, "1");
    SDL_SetHint(SDL_HINT_IME_SUPPORT_EXTENDED_TEXT, "1");
    SDL_SetHint(SDL_HINT_GAMECONTROLLER_USE_BUTTON_LABELS, "0");
    SDL_SetHint(SDL_HINT_VIDEO_X11_NET_WM_BYPASS_COMPOSITOR, "0");
}

static bool start_sdl(sp_desktop_window *window)
{
    SDL_SetMainReady();
    set_hints();
    if (SDL_InitSubSystem(SDL_INIT_VIDEO) != 0) {
        return sp_fail("there is no display (%s); try --headless", SDL_GetError());
    }
    window->subsystems = SDL_INIT_VIDEO;
    // With no display SDL falls back on a driver that shows nothing, and nobody could quit.
    if ((driver_is("offscreen") || driver_is("dummy")) && !SDL_GetHint(SDL_HINT_VIDEODRIVER)) {
        return sp_fail("there is no display; try --headless");
    }
    // These take pixels directly, so SDL need not load an OpenGL driver to show them.
    if (driver_is("x11") || driver_is("windows")) {
        SDL_SetHint(SDL_HINT_FRAMEBUFFER_ACCELERATION, "0");
    }
    if (SDL_InitSubSystem(SDL_INIT_GAMECONTROLLER) == 0) {
        window->subsystems |= SDL_INIT_GAMECONTROLLER;
    }
    return true;
}

// X11 scales nothing, and reports only the monitor's density. Some monitors overstate theirs, so
// the scale must also leave a desktop of a useful height.
static float find_desktop_scale(void)
{
    float dots_per_inch;
    SDL_Rect desktop;
    if (!driver_is("x11") || SDL_GetDisplayDPI(0, NULL, &dots_per_inch, NULL) != 0 ||
        SDL_GetDisplayBounds(0, &desktop) != 0) {
        return 1;
    }
    return fmaxf(1, floorf(fminf(dots_per_inch / 96 + 0.25f, (float)desktop.h / 720)));
}

static bool create_handle(sp_desktop_window *window, const sp_desktop_window_desc *desc)
{
    window->desktop_scale = find_desktop_scale();
    int width = (int)((float)desc->width * window->desktop_scale);
    int height = (int)((float)desc->height * window->desktop_scale);
    Uint32 flags = SDL_WINDOW_HIDDEN | SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI;
    int centre = SDL_WINDOWPOS_CENTERED;
    // A window made for Vulkan suits the other back ends too, but making it needs a driver.
    if (desc->backend == SP_BACKEND_AUTO || desc->backend == SP_BACKEND_VULKAN) {
        window->handle =
            SDL_CreateWindow(desc->title, centre, centre, width, height, flags | SDL_WINDOW_VULKAN);
    }
    if (!window->handle && desc->backend != SP_BACKEND_VULKAN) {
        window->handle = SDL_CreateWindow(desc->title, centre, centre, width, height, flags);
    }
    if (!window->handle) {
        return sp_fail("cannot open a window for the %s back end: %s",
                       sp_backend_name(desc->backend), SDL_GetError());
    }
    if (desc->size_in_pixels) {
        sp_window_set_size(window, desc->width, desc->height);
        SDL_SetWindowPosition(window->handle, centre, centre);
    }
    return true;
}

sp_desktop_window *sp_window_open(const sp_desktop_window_desc *desc)
{
    sp_desktop_window *window = sp_alloc(1, sizeof *window);
    if (!window || !start_sdl(window) || !create_handle(window, desc)) {
        sp_window_close(window);
        return NULL;
    }
    window->for_device = (sp_window){
        .user = window,
        .hwnd = native_handle(window->handle),
        .vulkan_extensions = vulkan_extensions,
        .vulkan_surface = vulkan_surface,
        .show_pixels = show_pixels,
    };
    if (!sp_pump_start(window)) {
        sp_window_close(window);
        return NULL;
    }
    return window;
}

void sp_window_show(sp_desktop_window *window)
{
    SDL_ShowWindow(window->handle);
}

void sp_window_close(sp_desktop_window *window)
{
    if (!window) {
        return;
    }
    sp_pump_stop(window);
    sp_gamepads_close(&window->gamepads);
    sp_window_set_cursor(window, SP_CURSOR_ARROW);
    for (int i = 0; i < SP_CURSOR_COUNT; i++) {
        SDL_FreeCursor(window->cursors[i]);
    }
    if (window->handle) {
        SDL_SetRelativeMouseMode(SDL_FALSE);
        SDL_DestroyWindow(window->handle);
    }
    // One at a time, as each holds SDL's events, and a call lets go of them only once.
    SDL_QuitSubSystem(window->subsystems & SDL_INIT_GAMECONTROLLER);
    SDL_QuitSubSystem(window->subsystems & SDL_INIT_VIDEO);
    // The program may be using SDL too.
    if (!SDL_WasInit(0)) {
        SDL_Quit();
    }
    free(window->vulkan_extensions);
    free(window);
}

// --- State ---

const sp_window *sp_window_for_device(const sp_desktop_window *window)
{
    return &window->for_device;
}

float sp_window_density(const sp_desktop_window *window)
{
    int units = 0;
    int pixels = 0;
    SDL_GetWindowSize(window->handle, &units, NULL);
    SDL_GetWindowSizeInPixels(window->handle, &pixels, NULL);
    return units > 0 && pixels > 0 ? (float)pixels / (float)units : 1;
}

static double refresh_period(const sp_desktop_window *window)
{
    SDL_DisplayMode mode;
    int display = SDL_GetWindowDisplayIndex(window->handle);
    bool known = SDL_GetDesktopDisplayMode(display, &mode) == 0 && mode.refresh_rate > 0;
    return 1.0 / (known ? mode.refresh_rate : 60);
}

sp_window_state sp_window_describe(const sp_desktop_window *window)
{
    Uint32 flags = SDL_GetWindowFlags(window->handle);
    // Both sizes are rounded, so their ratio wavers as the window is dragged.
    float density = roundf(sp_window_density(window) * 20) / 20;
    sp_window_state state = {
        .scale = SDL_clamp(density * window->desktop_scale, 0.25f, 16),
        .refresh_period = refresh_period(window),
        .minimized = flags & (SDL_WINDOW_MINIMIZED | SDL_WINDOW_HIDDEN),
        .fullscreen = flags & SDL_WINDOW_FULLSCREEN,
        .closed = window->closed,
    };
    SDL_GetWindowSizeInPixels(window->handle, &state.width, &state.height);
    state.width = SDL_clamp(state.width, 1, SP_MAX_TEXTURE_SIZE);
    state.height = SDL_clamp(state.height, 1, SP_MAX_TEXTURE_SIZE);
    return state;
}

static int to_units(const sp_desktop_window *window, int pixels)
{
    return (int)lroundf((float)pixels / sp_window_density(window));
}

void sp_window_set_size(sp_desktop_window *window, int width, int height)
{
    SDL_SetWindowSize(window->handle, to_units(window, width), to_units(window, height));
}

// Programs set the title every frame, and each change costs a trip to the window system.
void sp_window_set_title(sp_desktop_window *window, const char *title)
{
    if (strcmp(title, SDL_GetWindowTitle(window->handle)) != 0) {
        SDL_SetWindowTitle(window->handle, title);
    }
}

bool sp_window_set_fullscreen(sp_desktop_window *window, bool fullscreen)
{
    Uint32 mode = fullscreen ? SDL_WINDOW_FULLSCREEN_DESKTOP : 0;
    return SDL_SetWindowFullscreen(window->handle, mode) == 0 ||
           sdl_fail("cannot switch full screen");
}

bool sp_window_set_mouse_captured(sp_desktop_window *window, bool captured)
{
    if (captured == window->captured) {
        return true;
    }
    if (SDL_SetRelativeMouseMode(captured ? SDL_TRUE : SDL_FALSE) != 0) {
        return sdl_fail("cannot capture the mouse");
    }
    window->captured = captured;
    window->capture_changed = true;
    return true;
}

void sp_window_set_text_input(sp_desktop_window *window, bool enabled, const sp_irect *caret)
{
    // SDL scales every other coordinate on Windows, but hands these to the system as they are.
    if (caret && driver_is("windows")) {
        SDL_SetTextInputRect(&(SDL_Rect){caret->x, caret->y, caret->width, caret->height});
    } else if (caret) {
        SDL_SetTextInputRect(&(SDL_Rect){to_units(window, caret->x), to_units(window, caret->y),
                                         to_units(window, caret->width),
                                         to_units(window, caret->height)});
    }
    if (enabled && !SDL_IsTextInputActive()) {
        SDL_StartTextInput();
    } else if (!enabled && SDL_IsTextInputActive()) {
        SDL_StopTextInput();
    }
}

void sp_window_set_cursor(sp_desktop_window *window, sp_cursor_shape cursor)
{
    static const SDL_SystemCursor shapes[SP_CURSOR_COUNT] = {
        [SP_CURSOR_TEXT] = SDL_SYSTEM_CURSOR_IBEAM,
        [SP_CURSOR_HAND] = SDL_SYSTEM_CURSOR_HAND,
        [SP_CURSOR_CROSSHAIR] = SDL_SYSTEM_CURSOR_CROSSHAIR,
        [SP_CURSOR_MOVE] = SDL_SYSTEM_CURSOR_SIZEALL,
        [SP_CURSOR_RESIZE_EW] = SDL_SYSTEM_CURSOR_SIZEWE,
        [SP_CURSOR_RESIZE_NS] = SDL_SYSTEM_CURSOR_SIZENS,
        [SP_CURSOR_RESIZE_NESW] = SDL_SYSTEM_CURSOR_SIZENESW,
        [SP_CURSOR_RESIZE_NWSE] = SDL_SYSTEM_CURSOR_SIZENWSE,
        [SP_CURSOR_WAIT] = SDL_SYSTEM_CURSOR_WAIT,
        [SP_CURSOR_PROGRESS] = SDL_SYSTEM_CURSOR_WAITARROW,
        [SP_CURSOR_NOT_ALLOWED] = SDL_SYSTEM_CURSOR_NO,
    };
    if (cursor == window->cursor) {
        return;
    }
    window->cursor = cursor;
    SDL_Cursor **made = &window->cursors[cursor];
    if (!*made && shapes[cursor] != SDL_SYSTEM_CURSOR_ARROW) {
        *made = SDL_CreateSystemCursor(shapes[cursor]);
    }
    SDL_SetCursor(*made ? *made : SDL_GetDefaultCursor());
    SDL_ShowCursor(cursor == SP_CURSOR_HIDDEN ? SDL_DISABLE : SDL_ENABLE);
}

// --- The clipboard ---

char *sp_window_clipboard(void)
{
    char *text = SDL_GetClipboardText();
    char *copy = sp_copy_text(text ? text : "");
    SDL_free(text);
    return copy;
}

bool sp_window_set_clipboard(const char *text)
{
    return SDL_SetClipboardText(text) == 0 || sdl_fail("cannot set the clipboard");
}
