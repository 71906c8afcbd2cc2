// The clipboard against xclip, and the pointer's shape as the X server has it.
#include "desktop.h"
#include "launch.h"

#include "base/file.h"

#include <X11/Xlib.h>
#include <X11/extensions/Xfixes.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

enum {
    PATIENCE = 1200
};

static sp_app *open_window(const char *flags)
{
    sp_app *app = launch(&(sp_app_desc){.width = 200, .height = 100}, flags);
    assert_ok(app);
    assert_true(sp_app_frame(app));
    return app;
}

static Window clipboard_owner(void)
{
    Display *display = XOpenDisplay(NULL);
    Window owner = XGetSelectionOwner(display, XInternAtom(display, "CLIPBOARD", False));
    XCloseDisplay(display);
    return owner;
}

// Returns the process that holds the text.
static pid_t copy_elsewhere(const char *text)
{
    assert_ok(sp_file_write("copied.txt", text, strlen(text)));
    Window before = clipboard_owner();
    pid_t holder = start_program("xclip", "-quiet", "-selection", "clipboard", "copied.txt");
    for (int i = 0; clipboard_owner() == before; i++) {
        assert_true(i < PATIENCE);
        usleep(10000);
    }
    return holder;
}

static void stop(pid_t process)
{
    kill(process, SIGTERM);
    waitpid(process, NULL, 0);
}

static void another_program_pastes_what_was_set(void **state)
{
    (void)state;
    sp_app *app = open_window("");
    assert_ok(sp_app_set_clipboard(app, "naïve 纹理\n"));
    pid_t paster = start_program("sh", "-c", "xclip -out -selection clipboard >pasted.txt");
    while (waitpid(paster, NULL, WNOHANG) == 0) {
        assert_true(sp_app_frame(app) && sp_app_describe(app).frame < PATIENCE);
    }
    size_t size;
    char *pasted = sp_file_read("pasted.txt", 100, &size);
    assert_string_equal(pasted, "naïve 纹理\n");
    free(pasted);
    assert_int_equal(sp_app_destroy(app), 0);
}

// The text takes three lines of a script, and the first would end within a character.
static void a_paste_is_replayed_without_the_desktop(void **state)
{
    (void)state;
    static char text[9000] = "\"\n";
    for (size_t at = 2; at + 4 < sizeof text; at += 3) {
        memcpy(text + at, "纹", 4);
    }
    pid_t holder = copy_elsewhere(text);
    sp_app *app = open_window("--record paste.input");
    assert_true(sp_app_frame(app));
    assert_string_equal(sp_app_clipboard(app), text);
    assert_int_equal(sp_app_destroy(app), 0);
    stop(holder);

    holder = copy_elsewhere("not for replays");
    Window owner = clipboard_owner();
    static const char *const flags[] = {"--replay paste.input", "--replay paste.input --headless"};
    for (int i = 0; i < 2; i++) {
        app = open_window(flags[i]);
        assert_string_equal(sp_app_clipboard(app), "");
        assert_true(sp_app_frame(app));
        assert_string_equal(sp_app_clipboard(app), text);
        assert_ok(sp_app_set_clipboard(app, "its own"));
        assert_string_equal(sp_app_clipboard(app), "its own");
        assert_int_equal(clipboard_owner(), owner);
        assert_int_equal(sp_app_destroy(app), 0);
    }
    stop(holder);
}

static void a_recording_holds_nothing_that_was_not_pasted(void **state)
{
    (void)state;
    pid_t holder = copy_elsewhere("password");
    assert_int_equal(sp_app_destroy(open_window("--record quiet.input")), 0);
    stop(holder);
    size_t size;
    char *script = sp_file_read("quiet.input", 10000, &size);
    assert_null(strstr(script, "clipboard"));
    free(script);
}

static void text_that_is_not_utf8_is_refused(void **state)
{
    (void)state;
    pid_t holder = copy_elsewhere("caf\xe9");
    sp_app *app = open_window("");
    assert_string_equal(sp_app_clipboard(app), "");
    assert_said("the clipboard is taken as empty: the text is not UTF-8");
    assert_false(sp_app_set_clipboard(app, "caf\xe9"));
    assert_error_has("not UTF-8");
    assert_int_equal(sp_app_destroy(app), 0);
    stop(holder);
}

// The box around the pixels of the pointer that show.
static sp_irect pointer_extent(void)
{
    Display *display = XOpenDisplay(NULL);
    XFixesCursorImage *image = XFixesGetCursorImage(display);
    sp_irect box = {image->width, image->height};
    for (int i = 0; i < image->width * image->height; i++) {
        if (image->pixels[i] >> 24 & 0xff) {
            int x = i % image->width;
            int y = i / image->width;
            box = (sp_irect){x < box.x ? x : box.x, y < box.y ? y : box.y,
                             x >= box.width ? x + 1 : box.width, y + 1};
        }
    }
    XFree(image);
    XCloseDisplay(display);
    return (sp_irect){box.x, box.y, box.width - box.x, box.height - box.y};
}

static int sign(int value)
{
    return (value > 0) - (value < 0);
}

// Each step changes whether the pointer shows, or which way it is longer.
static void the_pointer_takes_each_shape(void **state)
{
    (void)state;
    static const struct {
        sp_cursor_shape shape;
        int wideness;
    } steps[] = {{SP_CURSOR_RESIZE_EW, 1}, {SP_CURSOR_RESIZE_NS, -1}, {SP_CURSOR_HIDDEN},
                 {SP_CURSOR_TEXT, -1},     {SP_CURSOR_RESIZE_EW, 1},  {SP_CURSOR_HIDDEN}};
    sp_app *app = open_window("");
    xdotool("^game$", "mousemove --window %1 30 20");
    for (int i = 0; i < 6; i++) {
        assert_ok(sp_app_set_cursor(app, steps[i].shape));
        bool reached = false;
        while (!reached) {
            assert_true(sp_app_frame(app) && sp_app_describe(app).frame < PATIENCE);
            sp_irect box = pointer_extent();
            reached = steps[i].shape == SP_CURSOR_HIDDEN
                          ? box.width <= 0
                          : box.width > 0 && sign(box.width - box.height) == steps[i].wideness;
        }
    }
    assert_false(sp_app_set_cursor(app, (sp_cursor_shape)99));
    assert_error_has("no cursor 99");
    assert_int_equal(sp_app_destroy(app), 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        desktop_test(another_program_pastes_what_was_set),
        desktop_test(a_paste_is_replayed_without_the_desktop),
        desktop_test(a_recording_holds_nothing_that_was_not_pasted),
        desktop_test(text_that_is_not_utf8_is_refused),
        desktop_test(the_pointer_takes_each_shape),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
