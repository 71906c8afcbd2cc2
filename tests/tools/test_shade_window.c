// southpaw shade in a real window, while its file is edited.
#include "app/desktop.h"
#include "tools/command.h"

#include <stdlib.h>
#include <unistd.h>

#define RETURNING(entry, expression) "float4 " entry "() : SV_Target { return " expression "; }\n"

enum {
    // The window is in the middle of the desktop, and a message lies across its top.
    LEFT = (1280 - 400) / 2,
    TOP = (960 - 300) / 2,
};

// Waits until the window shows a colour, with or without a message over it.
static void await_picture(uint32_t color, bool has_message)
{
    for (int tries = 0; tries < 300; tries++) {
        run_program("import", "-silent", "-window", "root", "PNG24:desktop.png");
        sp_image *desktop = test_load_picture("desktop.png");
        bool shown = test_rgba_at(desktop, LEFT + 2, TOP + 290) == color &&
                     (test_rgba_at(desktop, LEFT + 2, TOP + 2) != color) == has_message;
        sp_image_destroy(desktop);
        if (shown) {
            return;
        }
        usleep(100000);
    }
    fail_msg("the window never showed %08x %s a message", color, has_message ? "under" : "without");
}

static void the_window_follows_edits_and_shows_mistakes_over_the_last_good_picture(void **state)
{
    (void)state;
    write_text("live.hlsl", RETURNING("PS", "oops"));
    pid_t shade =
        start_program(SP_COMMAND, "shade", "live.hlsl", "--size", "400x300", "--set", "green=1");
    await_picture(0x000000ff, true);
    write_text("live.hlsl", "float green;" RETURNING("PS", "float4(0, green, 0, 1)"));
    await_picture(0x00ff00ff, false);
    write_text("live.hlsl",
               "float4 red; float green;" RETURNING("PS", "float4(red.x, green, 1, 1)"));
    await_picture(0x00ffffff, false);
    write_text("live.hlsl", RETURNING("PS", "oops"));
    await_picture(0x00ffffff, true);
    write_text("live.hlsl", "float green;" RETURNING("Renamed", "float4(1, green, 0, 1)"));
    await_picture(0xffff00ff, false);
    write_text("live.hlsl", RETURNING("Renamed", "float4(0, 0, 1, 1)"));
    await_picture(0x0000ffff, true);
    // The window may be gone before the key could be released.
    xdotool("^live.hlsl", "windowfocus --sync %1 keydown Escape");
    finish_program(shade);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        desktop_test(the_window_follows_edits_and_shows_mistakes_over_the_last_good_picture),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
