// Plays the room example in a real window, and replays the recording with no display.
#include "desktop.h"

#include "base/file.h"
#include "support/pictures.h"

#include <southpaw/gfx.h>

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static bool is_recorded(const char *event)
{
    size_t size;
    char *text = sp_file_read("played.input", SIZE_MAX / 2, &size);
    bool found = text && strstr(text, event);
    free(text);
    return found;
}

// Gives xdotool's commands to the room, and waits for them to show in its recording.
static void play(const char *commands, const char *event)
{
    xdotool("^Southpaw room$", commands);
    for (int tries = 0; !is_recorded(event); tries++) {
        if (tries == 3000) {
            fail_msg("\"%s\" did not lead to \"%s\"", commands, event);
        }
        usleep(20000);
    }
}

static void a_recorded_play_through_replays_to_the_same_last_frame(void **state)
{
    (void)state;
    remove("played.input");
    pid_t room = start_program(ROOM_PROGRAM, "--no-hud", "--size", "160x120", "--record",
                               "played.input", "--screenshot", "played.png");
    play("", " dt ");
    play("windowfocus --sync %1 key 2", " key 2 up");
    play("mousemove_relative 90 20 sleep 0.1 mousemove_relative 40 -30", " mouse ");
    play("click 4", " wheel 1");
    play("keydown w", " key w down");
    play("windowsize %1 200 100", " resize 200 100");
    play("sleep 0.2 keyup w", " key w up");
    play("key Escape", " end");
    finish_program(room);

    unsetenv("DISPLAY");
    run_program(ROOM_PROGRAM, "--no-hud", "--headless", "--replay", "played.input", "--screenshot",
                "replayed.png");
    assert_int_equal(test_compare_picture_files("replayed.png", "played.png").pixels, 0);
    run_program(ROOM_PROGRAM, "--no-hud", "--headless", "--size", "200x100", "--screenshot",
                "untouched.png");
    assert_true(test_compare_picture_files("untouched.png", "played.png").psnr < 30);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        desktop_test(a_recorded_play_through_replays_to_the_same_last_frame),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
