// A real window on Windows: its modal loops, its input method, and SDL's build.
#include "launch.h"

#define SDL_MAIN_HANDLED
#include <SDL.h>
#include <windows.h>

#include <imm.h>

static int density = 1;

// NOLINTBEGIN(bugprone-reserved-identifier): the linker's names.
void __real_SDL_GetWindowSize(SDL_Window *window, int *width, int *height);
void __wrap_SDL_GetWindowSize(SDL_Window *window, int *width, int *height);

// On a dense display, SDL's units are larger than pixels.
void __wrap_SDL_GetWindowSize(SDL_Window *window, int *width, int *height)
{
    __real_SDL_GetWindowSize(window, width, height);
    *width /= density;
}
// NOLINTEND(bugprone-reserved-identifier)

static WNDPROC app_procedure;
static bool in_loop;

static LRESULT CALLBACK watch(HWND window, UINT message, WPARAM word, LPARAM number)
{
    if (message == WM_ENTERSIZEMOVE) {
        in_loop = true;
    } else if (message == WM_EXITSIZEMOVE) {
        in_loop = false;
    }
    return CallWindowProcW(app_procedure, window, message, word, number);
}

static sp_app *launch_window(HWND *window)
{
    sp_app *app = launch(&(sp_app_desc){.title = "Windows", .width = 200, .height = 100}, "");
    assert_ok(app && sp_app_frame(app));
    *window = FindWindowW(NULL, L"Windows");
    assert_non_null(*window);
    // NOLINTNEXTLINE(performance-no-int-to-ptr): Windows keeps it as a number.
    app_procedure = (WNDPROC)SetWindowLongPtrW(*window, GWLP_WNDPROC, (LONG_PTR)watch);
    return app;
}

// A frame that the loop held on to would never end.
#define RUN_UNTIL(app, condition)                                                                  \
    for (int frames = 0; !(condition); frames++) {                                                 \
        assert_true(frames < 300 && sp_app_frame(app));                                            \
    }

// Under Wine the frame is the window manager's, so the button goes down inside it, and the window
// is then told that it was on that part.
static POINT grab(sp_app *app, HWND window, WPARAM part)
{
    POINT place = {190, 50};
    ClientToScreen(window, &place);
    SetCursorPos(place.x, place.y);
    mouse_event(MOUSEEVENTF_LEFTDOWN, 0, 0, 0, 0);
    RUN_UNTIL(app, GetKeyState(VK_LBUTTON) < 0)
    PostMessageW(window, WM_NCLBUTTONDOWN, part, MAKELPARAM(place.x, place.y));
    RUN_UNTIL(app, in_loop)
    return place;
}

static void frames_go_on_and_follow_the_size_while_the_window_is_resized(void **state)
{
    (void)state;
    HWND window;
    sp_app *app = launch_window(&window);
    int width = sp_app_describe(app).width;
    POINT place = grab(app, window, HTRIGHT);
    SetCursorPos(place.x + 40, place.y);
    RUN_UNTIL(app, sp_app_describe(app).width == width + 40)
    assert_true(in_loop);
    mouse_event(MOUSEEVENTF_LEFTUP, 0, 0, 0, 0);
    RUN_UNTIL(app, !in_loop)
    assert_int_equal(sp_app_destroy(app), 0);
}

static void a_program_can_wait_and_end_in_the_middle_of_a_drag(void **state)
{
    (void)state;
    HWND window;
    sp_app *app = launch_window(&window);
    grab(app, window, HTCAPTION);
    sp_app_wait(app, 0.05f);
    assert_true(sp_app_frame(app) && in_loop);
    assert_int_equal(sp_app_destroy(app), 0);
    mouse_event(MOUSEEVENTF_LEFTUP, 0, 0, 0, 0);
    assert_false(in_loop || IsWindow(window) || IsThreadAFiber());
}

static void the_input_method_gets_the_caret_in_pixels_on_a_dense_display(void **state)
{
    (void)state;
    HWND window;
    sp_app *app = launch_window(&window);
    density = 2;
    sp_app_set_text_input(app, true, &(sp_irect){120, 40, 2, 16});
    density = 1;
    HIMC method = ImmGetContext(window);
    COMPOSITIONFORM form;
    assert_true(ImmGetCompositionWindow(method, &form));
    assert_int_equal(form.ptCurrentPos.x, 120);
    assert_int_equal(form.ptCurrentPos.y, 40);
    ImmReleaseContext(window, method);
    assert_int_equal(sp_app_destroy(app), 0);
}

static void gamepads_are_looked_for_through_directinput_too(void **state)
{
    (void)state;
    HWND window;
    sp_app *app = launch_window(&window);
    assert_non_null(GetModuleHandleW(L"dinput8.dll"));
    assert_int_equal(sp_app_destroy(app), 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(frames_go_on_and_follow_the_size_while_the_window_is_resized),
        cmocka_unit_test(a_program_can_wait_and_end_in_the_middle_of_a_drag),
        cmocka_unit_test(the_input_method_gets_the_caret_in_pixels_on_a_dense_display),
        cmocka_unit_test(gamepads_are_looked_for_through_directinput_too),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
