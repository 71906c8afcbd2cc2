// Input scripts: whatever is accepted must play to its end.
#include "fuzz/fuzz.h"

#include "base/memory.h"
#include "input/script.h"

#include <math.h>
#include <string.h>

static void ignore_message(void *user, sp_log_level level, const char *message)
{
    (void)user;
    (void)level;
    FUZZ_REQUIRE(*message);
}

static void check_state(const sp_input *input)
{
    int cursor = 0;
    const char *composition = sp_input_composition(input, &cursor);
    FUZZ_REQUIRE(cursor >= 0 && (size_t)cursor <= strlen(composition));
    FUZZ_REQUIRE(sp_input_text(input));
    FUZZ_REQUIRE(isfinite(sp_mouse_motion(input).x) && isfinite(sp_mouse_wheel(input).y));
    FUZZ_REQUIRE(fabsf(sp_gamepad_value(input, 0, 0)) <= 1);
    for (int i = 0; sp_input_dropped_file(input, i); i++) {
        FUZZ_REQUIRE(strlen(sp_input_dropped_file(input, i)) < 4096);
    }
}

bool fuzz_accepts(const uint8_t *data, size_t size)
{
    sp_script *script = sp_script_parse(data, size, "fuzzed", &(sp_logger){ignore_message});
    if (!script) {
        return false;
    }
    sp_input *input = sp_input_create();
    FUZZ_REQUIRE(input);
    for (int64_t frame = 0; frame / 2 <= sp_script_last_frame(script); frame = frame * 2 + 1) {
        sp_input_next_frame(input);
        FUZZ_REQUIRE(sp_script_play(script, frame, input));
        check_state(input);
    }
    sp_input_destroy(input);
    sp_script_destroy(script);
    return true;
}

void fuzz_make_seeds(fuzz_seed_sink *add)
{
    static const char *const scripts[] = {
        "southpaw-input 1\n# frame, event, arguments\n0 dt 0.0333333\n0 key w down\n"
        "3 repeat w\n30 key w up\n31 mouse 120 -40\n32 wheel 2.5 -1e-2\n40 end\n",
        "\xef\xbb\xbfSouthpaw-Input 1\r\n\r\n1 pointer 10.5 20\r\n1 button left down # Drag.\r\n"
        "2 leave\r\n3 focus off\r\n0 resize 640 480\r\n4 scale 2",
        "southpaw-input 1\n# recording\n0 text \"a\\\"\\\\\\x09\xe7\xba\xb9\"\n"
        "1 compose \"\xc3\xa9t\" 2\n2 drop \"a b/c.png\"\n3 mouse 3 -4",
        "southpaw-input 1\n0 gamepad 0 on\n1 gamepad_button 0 south down\n"
        "1 gamepad_axis 0 left_x -0.5\n1 gamepad_axis 0 left_y 1\n2 gamepad 0 off\n",
    };
    for (size_t i = 0; i < SP_COUNT_OF(scripts); i++) {
        add(scripts[i], strlen(scripts[i]));
    }
}
