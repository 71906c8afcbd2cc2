// --trace-pixel, and printf in a program that has no logger of its own.
#include "launch.h"

#include <southpaw/shader.h>

#include <fcntl.h>
#include <stdio.h>
#include <unistd.h>

// A standard stream while it goes to a file.
typedef struct capture {
    FILE *stream;
    int saved;
    char text[4096];
} capture;

static void begin_capture(capture *kept, FILE *stream)
{
    fflush(stream);
    *kept = (capture){stream, dup(fileno(stream))};
    int file = open("captured.txt", O_WRONLY | O_CREAT | O_TRUNC, 0600);
    assert_true(file >= 0 && dup2(file, fileno(stream)) >= 0);
    close(file);
}

static const char *end_capture(capture *kept)
{
    fflush(kept->stream);
    dup2(kept->saved, fileno(kept->stream));
    close(kept->saved);
    int file = open("captured.txt", O_RDONLY);
    assert_true(file >= 0 && read(file, kept->text, sizeof kept->text - 1) >= 0);
    close(file);
    return kept->text;
}

// Frame n clears to a red of n fifths. Returns the exit status.
static int run_frames(const char *line, int64_t quitting_frame, capture *output)
{
    sp_app *app = launch(&(sp_app_desc){.backend = SP_BACKEND_VULKAN, .headless = true}, line);
    assert_int_equal(sp_device_describe(sp_app_device(app)).backend, SP_BACKEND_CPU);
    while (sp_app_frame(app)) {
        int64_t frame = sp_app_describe(app).frame;
        clear_screen(app, (sp_color){(float)frame / 5, 0, 0, 1});
        if (frame == quitting_frame) {
            sp_app_quit(app);
        }
    }
    begin_capture(output, stdout);
    int status = sp_app_destroy(app);
    end_capture(output);
    return status;
}

static void assert_history_of_red(const capture *output, const char *red)
{
    char expected[512];
    snprintf(expected, sizeof expected,
             "history of pixel 3,2\n"
             "pass 1 \"unnamed\", 8x4\n"
             "  target 0 is cleared to (%s, 0, 0, 1)\n"
             "  depth is cleared to 1\n"
             "  no draws\n"
             "  afterwards, target 0 is (%s, 0, 0, 1)\n"
             "  afterwards, depth is 1\n",
             red, red);
    assert_string_equal(output->text, expected);
}

static void the_flag_chooses_the_cpu_and_prints_only_the_last_frame(void **state)
{
    (void)state;
    capture output;
    assert_int_equal(run_frames("--size 8x4 --trace-pixel 3,2 --frames 4", -1, &output), 0);
    assert_history_of_red(&output, "0.6");
    assert_int_equal(run_frames("--size 8x4 --trace-pixel 3,2", -1, &output), 0);
    assert_history_of_red(&output, "0");
}

static void without_frames_any_frame_can_be_the_last(void **state)
{
    (void)state;
    capture output;
    write_script("long.input", "9 key a down\n");
    assert_int_equal(run_frames("--size 8x4 --trace-pixel 3,2 --replay long.input", 2, &output), 0);
    assert_history_of_red(&output, "0.4");
}

static void a_program_that_ends_before_its_frames_says_what_to_ask_for(void **state)
{
    (void)state;
    capture output;
    assert_int_equal(run_frames("--size 8x4 --trace-pixel 3,2 --frames 9", 2, &output), 1);
    assert_string_equal(output.text, "");
    assert_said("give --frames 3");
}

static void nothing_is_printed_without_the_flag(void **state)
{
    (void)state;
    capture output;
    assert_int_equal(run_frames("--size 8x4 --backend cpu", -1, &output), 0);
    assert_string_equal(output.text, "");
}

static void printf_reaches_standard_error(void **state)
{
    (void)state;
    sp_shader_desc desc = {.path = "say.hlsl",
                           .source = "float4 VS() : SV_Position { return float4(0, 0, 0, 1); }\n"
                                     "float4 PS() : SV_Target { printf(\"%d\", 42); return 1; }\n",
                           .entry = "VS"};
    sp_shader *vertex = sp_shader_create(&desc);
    desc.entry = "PS";
    sp_shader *pixel = sp_shader_create(&desc);
    sp_app *app = sp_app_create(&(sp_app_desc){
        .name = "game", .width = 1, .height = 1, .backend = SP_BACKEND_CPU, .headless = true});
    sp_device *device = sp_app_device(app);
    sp_pipeline pipeline = sp_pipeline_create(
        device, &(sp_pipeline_desc){vertex, pixel, .topology = SP_TOPOLOGY_POINTS});
    assert_ok(sp_pass_begin(device, NULL) && sp_set_pipeline(device, pipeline));
    capture errors;
    begin_capture(&errors, stderr);
    sp_draw(device, &(sp_draw_desc){.count = 1});
    assert_string_equal(end_capture(&errors), "game: printf: say.hlsl:2: pixel 0,0: 42\n");
    assert_ok(sp_pass_end(device));
    assert_int_equal(sp_app_destroy(app), 0);
    sp_shader_destroy(vertex);
    sp_shader_destroy(pixel);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_flag_chooses_the_cpu_and_prints_only_the_last_frame),
        cmocka_unit_test(without_frames_any_frame_can_be_the_last),
        cmocka_unit_test(a_program_that_ends_before_its_frames_says_what_to_ask_for),
        cmocka_unit_test(nothing_is_printed_without_the_flag),
        cmocka_unit_test(printf_reaches_standard_error),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
