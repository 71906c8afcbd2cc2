#include "support/support.h"

#include "base/file.h"
#include "base/memory.h"
#include "base/number.h"
#include "input/names.h"
#include "input/script.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#define HEADER "southpaw-input 1\n"

// What version-1.input must mean, by frame.
static const sp_event version_1[] = {
    {SP_EVENT_KEY, true, SP_KEY_W},
    {SP_EVENT_KEY_REPEAT, .key = SP_KEY_W},
    {SP_EVENT_MOUSE_BUTTON, true, .mouse_button = SP_MOUSE_RIGHT},
    {SP_EVENT_MOUSE_MOTION, .vector = {120, -40.5f}},
    {SP_EVENT_MOUSE_WHEEL, .vector = {-1, 2.5f}},
    {SP_EVENT_POINTER, .vector = {10, 20.25f}},
    {SP_EVENT_POINTER_LEAVE},
    {SP_EVENT_TEXT, .text = "é \"#\" \\ \t"},
    {SP_EVENT_COMPOSITION, .text = "纹理", .cursor = 3},
    {SP_EVENT_DROP, .text = "tést/纹理.png"},
    {SP_EVENT_GAMEPAD, true, .gamepad = 7},
    {SP_EVENT_GAMEPAD_BUTTON, true, .gamepad = 1, .gamepad_button = SP_GAMEPAD_LEFT_SHOULDER},
    {SP_EVENT_GAMEPAD_AXIS, .gamepad = 2, .gamepad_axis = SP_GAMEPAD_RIGHT_TRIGGER, .value = 0.75f},
    {SP_EVENT_FOCUS, false},
    {SP_EVENT_RESIZE, .width = 320, .height = 200},
    {SP_EVENT_SCALE, .value = 1.5f},
    {SP_EVENT_DT, .value = 0.0333333f},
    {SP_EVENT_END},
};

static void assert_same_event(const sp_event *actual, const sp_event *expected)
{
    assert_non_null(actual);
    assert_int_equal(actual->kind, expected->kind);
    assert_int_equal(actual->on, expected->on);
    // The numbers lie together, with no padding between them.
    assert_memory_equal(&actual->key, &expected->key,
                        offsetof(sp_event, cursor) + sizeof(int) - offsetof(sp_event, key));
    assert_string_equal(actual->text ? actual->text : "", expected->text ? expected->text : "");
}

// Fails unless the script holds exactly these events, one a frame. Destroys it.
static void assert_plays(sp_script *script, const sp_event *events, int count)
{
    assert_ok(script);
    assert_int_equal(sp_script_last_frame(script), count - 1);
    sp_input *input = sp_input_create();
    for (int frame = 0; frame < count; frame++) {
        sp_input_next_frame(input);
        assert_ok(sp_script_play(script, frame, input));
        assert_same_event(sp_input_event(input, 0), &events[frame]);
        assert_null(sp_input_event(input, 1));
    }
    sp_input_destroy(input);
    sp_script_destroy(script);
}

static sp_script *parse(const char *text)
{
    return sp_script_parse(text, strlen(text), "walk.input", NULL);
}

// Records the events one a frame. The last, which is the end, is left to the recorder.
static void record(const char *path, const sp_event *events, int count)
{
    sp_input *input = sp_input_create();
    sp_recorder *recorder = sp_recorder_open(path);
    assert_ok(recorder);
    for (int frame = 0; frame < count - 1; frame++) {
        sp_input_next_frame(input);
        assert_ok(sp_input_add_event(input, &events[frame]));
        assert_ok(sp_recorder_write(recorder, frame, input));
    }
    assert_ok(sp_recorder_close(recorder, count - 1));
    sp_input_destroy(input);
}

static void the_version_1_script_keeps_its_meaning(void **state)
{
    (void)state;
    assert_plays(sp_script_load(VERSION_1_SCRIPT, NULL), version_1, SP_COUNT_OF(version_1));
}

static void every_kind_of_event_is_recorded_and_replayed(void **state)
{
    (void)state;
    record("tést 纹理.input", version_1, SP_COUNT_OF(version_1));
    assert_plays(sp_script_load("tést 纹理.input", NULL), version_1, SP_COUNT_OF(version_1));
}

static void every_key_and_every_byte_of_a_path_is_recorded_and_replayed(void **state)
{
    (void)state;
    char path[256] = "";
    for (int byte = 1; byte < 256; byte++) {
        path[byte - 1] = (char)byte;
    }
    sp_event events[SP_KEY_COUNT] = {{SP_EVENT_DROP, .text = path}};
    int count = 1;
    for (int key = 0; key < SP_KEY_COUNT; key++) {
        if (sp_names_word(&sp_key_names, key)) {
            events[count++] = (sp_event){SP_EVENT_KEY, true, (sp_key)key};
        }
    }
    // A 105-key keyboard.
    assert_int_equal(count - 1, 105);
    events[count++] = (sp_event){SP_EVENT_END};
    record("keys.input", events, count);
    assert_plays(sp_script_load("keys.input", NULL), events, count);
}

static void any_float_survives_being_written_as_text(void **state)
{
    (void)state;
    uint64_t seed = 1;
    for (int i = 0; i < 20000; i++) {
        uint32_t bits = test_random(&seed);
        float value;
        memcpy(&value, &bits, sizeof value);
        if (isfinite(value)) {
            char text[SP_NUMBER_SIZE];
            float parsed;
            sp_format_float(value, text);
            assert_true(sp_parse_float(text, &parsed));
            assert_memory_equal(&parsed, &value, sizeof value);
        }
    }
}

static void a_script_reads_the_same_however_it_is_typed_or_saved(void **state)
{
    (void)state;
    static const sp_event events[] = {{SP_EVENT_KEY, true, SP_KEY_W},
                                      {SP_EVENT_MOUSE_MOTION, .vector = {120, -0.5f}}};
    static const char *const texts[] = {
        HEADER "0 key w down\n1 mouse 120 -0.5\n",
        HEADER "0 key w down\n1 mouse 120 -0.5",
        "\xef\xbb\xbfsouthpaw-input 1\r\n0 key w down\r\n1 mouse 120 -0.5\r\n",
        "southpaw-input 1\r0 key w down\r1 mouse 120 -0.5\r",
        "\n# A walk\n" HEADER "\n\t0\tkey  w down # go\n \n1 mouse 120 -0.5#turn\n\n",
        "Southpaw-Input 1\n0 KEY W Down\n1 Mouse +1.2E2 -.5\n",
        HEADER "001 mouse 120. -5e-1\n0 key w down\n",
    };
    for (size_t i = 0; i < SP_COUNT_OF(texts); i++) {
        assert_plays(parse(texts[i]), events, 2);
    }
}

static void events_of_one_frame_keep_their_order(void **state)
{
    (void)state;
    sp_script *script = parse(HEADER "5 key a down\n5 key a up\n9 key b up\n5 key b down\n");
    sp_input *input = sp_input_create();
    assert_ok(script && sp_script_play(script, 5, input));
    assert_true(sp_key_pressed(input, SP_KEY_A) && sp_key_released(input, SP_KEY_A));
    assert_false(sp_key_held(input, SP_KEY_A));
    assert_true(sp_key_held(input, SP_KEY_B));
    sp_input_destroy(input);
    sp_script_destroy(script);
}

static void a_malformed_line_is_named_by_its_number(void **state)
{
    (void)state;
    static const char *const cases[][2] = {
        {"jump", "expected a frame number from 0 to 100000000, found \"jump\""},
        {"-1 key w down", "expected a frame number"},
        {"99999999999 key w down", "expected a frame number"},
        {"1.5 key w down", "expected a frame number"},
        {"3 jump", "expected an event, such as key, mouse, wheel or dt, found \"jump\""},
        {"3 key", "key: expected a key's name, but the line ends"},
        {"3 key %n down", "key: expected a key's name, found \"%n\""},
        {"3 key w sideways", "key: expected down or up, found \"sideways\""},
        {"3 key w down now", "expected the end of the line, found \"now\""},
        {"3 mouse 1", "mouse: expected a number for y, but the line ends"},
        {"3 mouse nan 0", "mouse: expected a number for x, found \"nan\""},
        {"3 mouse 1e99 0", "mouse: expected a number for x, found \"1e99\""},
        {"3 wheel 2,5", "wheel: expected a number of notches, found \"2,5\""},
        {"3 wheel \x1b[2J", "wheel: expected a number of notches, found \"?[2J\""},
        {"3 dt -1", "dt: expected a number of seconds from 0 to 3600, found -1"},
        {"3 resize 16385 1", "resize: expected a width from 0 to 16384"},
        {"3 gamepad 8 on", "gamepad: expected a gamepad's number from 0 to 7"},
        {"3 text hello", "text: expected text in double quotes"},
        {"3 text \"hello", "text: the text lacks its closing quote"},
        {"3 drop \"C:\\models\"", "drop: a backslash must begin"},
        {"3 text \"\\x00\"", "text: a backslash must begin"},
    };
    for (size_t i = 0; i < 2 * SP_COUNT_OF(cases); i++) {
        char text[256];
        snprintf(text, sizeof text, HEADER "\r\n# 3\n%s%s", cases[i / 2][0], i % 2 ? "\n" : "");
        assert_null(parse(text));
        snprintf(text, sizeof text, "walk.input:4: %s", cases[i / 2][1]);
        assert_error_has(text);
    }
}

static void a_file_that_is_no_script_is_refused_with_the_reason(void **state)
{
    (void)state;
    assert_null(parse(""));
    assert_error_has("walk.input: the script is empty");
    assert_null(parse("0 key w down\n"));
    assert_error_has("walk.input:1: expected \"southpaw-input 1\"");
    assert_null(parse("southpaw-input 2\n"));
    assert_error_has("walk.input:1: expected version 1");
    assert_null(sp_script_parse("\xff\xfes\0o\0u\0", 8, "wide.input", NULL));
    assert_error_has("wide.input: not an input script: it is not UTF-8 text");
    assert_null(sp_script_load("absent.input", NULL));
    assert_error_has("absent.input: No such file");
}

static void text_is_taken_up_to_its_limit(void **state)
{
    (void)state;
    char text[5000];
    snprintf(text, sizeof text, HEADER "0 text \"%4095s\"\n", "");
    sp_script *script = parse(text);
    assert_ok(script);
    sp_script_destroy(script);
    snprintf(text, sizeof text, HEADER "0 text \"%4096s\"\n", "");
    assert_null(parse(text));
    assert_error_has("walk.input:2: text: the text is longer than the limit of 4095 bytes");
}

static void count_message(void *user, sp_log_level level, const char *message)
{
    assert_int_equal(level, SP_LOG_WARNING);
    assert_non_null(strstr(message, "cut off"));
    ++*(int *)user;
}

static void a_recording_cut_anywhere_replays_its_whole_lines(void **state)
{
    (void)state;
    record("cut.input", version_1, SP_COUNT_OF(version_1));
    size_t size;
    char *text = sp_file_read("cut.input", SP_SCRIPT_MAX_SIZE, &size);
    int whole_lines = 0;
    for (size_t kept = strlen(HEADER SP_SCRIPT_RECORDING_MARK "\n") + 1; kept <= size; kept++) {
        bool at_line_end = text[kept - 1] == '\n';
        whole_lines += at_line_end;
        int warnings = 0;
        sp_logger logger = {count_message, &warnings};
        assert_plays(sp_script_parse(text, kept, "cut.input", &logger), version_1, whole_lines);
        assert_int_equal(warnings, !at_line_end);
    }
    assert_int_equal(whole_lines, SP_COUNT_OF(version_1));
    free(text);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_version_1_script_keeps_its_meaning),
        cmocka_unit_test(every_kind_of_event_is_recorded_and_replayed),
        cmocka_unit_test(every_key_and_every_byte_of_a_path_is_recorded_and_replayed),
        cmocka_unit_test(any_float_survives_being_written_as_text),
        cmocka_unit_test(a_script_reads_the_same_however_it_is_typed_or_saved),
        cmocka_unit_test(events_of_one_frame_keep_their_order),
        cmocka_unit_test(a_malformed_line_is_named_by_its_number),
        cmocka_unit_test(a_file_that_is_no_script_is_refused_with_the_reason),
        cmocka_unit_test(text_is_taken_up_to_its_limit),
        cmocka_unit_test(a_recording_cut_anywhere_replays_its_whole_lines),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
