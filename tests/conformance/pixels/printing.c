// printf in the shaders of a draw.
#include "conformance/pixels/suite.h"

#include "base/text.h"
#include "printing.hlsl.h"

#include <southpaw/trace.h>

#include <stdio.h>
#include <string.h>

// A device like the test's, and what it has logged: printed lines without their place.
typedef struct listener {
    sp_device *device;
    sp_text lines;
    int warnings;
} listener;

static void hear(void *user, sp_log_level level, const char *message)
{
    listener *heard = user;
    heard->warnings += level != SP_LOG_INFO;
    if (strstr(message, SP_PRINTF_PREFIX) == message) {
        const char *place = strstr(message, "printing.hlsl:");
        sp_text_print(&heard->lines, "%s\n", place ? strchr(place, ' ') + 1 : message);
    }
}

static sp_device *start_listening(sp_device *like, listener *heard)
{
    need_cpu(like);
    *heard = (listener){0};
    heard->device = sp_device_create(&(sp_device_desc){.backend = SP_BACKEND_CPU,
                                                       .width = 1,
                                                       .height = 1,
                                                       .threads = sp_device_describe(like).threads,
                                                       .logger = {hear, heard}});
    assert_ok(heard->device);
    return heard->device;
}

static void assert_heard(listener *heard, const char *lines, int warnings)
{
    sp_device_destroy(heard->device);
    assert_string_equal(sp_text_string(&heard->lines), lines);
    assert_int_equal(heard->warnings, warnings);
    sp_text_free(&heard->lines);
}

static void shaders_that_print_draw_as_any_others_do(void **state)
{
    sp_device *device = *state;
    sp_texture target = begin_target(device, 4, 4, 1);
    use_pipeline(device, (sp_pipeline_desc){&printing_Announce, &printing_Say});
    draw_rectangle(device, (sp_rect){1, 1, 2, 1}, 0.5f, RED);
    assert_area(end_target(device, target), (sp_irect){1, 1, 2, 1}, RED, CLEAR);
    // Other back ends may warn that they print nothing.
    assert_true(test_take_messages() == 0 || sp_device_describe(device).backend != SP_BACKEND_CPU);
}

// The rectangle lies across four tiles, and the later draw covers it.
static void lines_come_by_draw_then_by_stage_then_in_reading_order(void **state)
{
    listener heard;
    sp_device *device = start_listening(*state, &heard);
    begin_target(device, 128, 128, 1);
    use_pipeline(device, (sp_pipeline_desc){&printing_Announce, &printing_Say});
    draw_rectangle(device, (sp_rect){63, 63, 2, 2}, 0.5f, (sp_color){0.5f});
    use_pipeline(device, (sp_pipeline_desc){.pixel_shader = &printing_Say});
    draw_rectangle(device, (sp_rect){2, 1, 1, 1}, 0.5f, (sp_color){7});
    use_pipeline(device, (sp_pipeline_desc){.pixel_shader = &plain_Color});
    draw_everywhere(device, 0.25f, WHITE);
    assert_ok(sp_pass_end(device));
    assert_heard(&heard,
                 "vertex 0: id 0\nvertex 1: id 1\nvertex 2: id 2\n"
                 "vertex 3: id 3\nvertex 4: id 4\nvertex 5: id 5\n"
                 "pixel 63,63: red 0.5\npixel 64,63: red 0.5\n"
                 "pixel 63,64: red 0.5\npixel 64,64: red 0.5\n"
                 "pixel 2,1: red 7\n",
                 0);
}

static void a_pixels_lines_follow_its_triangles_and_stop_at_a_discard(void **state)
{
    listener heard;
    sp_device *device = start_listening(*state, &heard);
    begin_target(device, 2, 1, 1);
    use_pipeline(device, (sp_pipeline_desc){.pixel_shader = &printing_SayTwice});
    vertex vertices[12];
    make_rectangle(device, (sp_rect){0, 0, 8, 8}, 0.5f, (sp_color){2}, vertices);
    make_rectangle(device, (sp_rect){0, 0, 8, 8}, 0.25f, (sp_color){1}, vertices + 6);
    draw_vertices(device, vertices, 12);
    assert_ok(sp_pass_end(device));
    assert_heard(&heard,
                 "pixel 0,0: before 0\npixel 0,0: after  2.00|ff|%\n"
                 "pixel 0,0: before 0\npixel 0,0: after  1.00|ff|%\n"
                 "pixel 1,0: before -1\npixel 1,0: before -1\n",
                 0);
}

static void a_shader_for_each_sample_prints_for_each_that_is_covered(void **state)
{
    listener heard;
    sp_device *device = start_listening(*state, &heard);
    begin_target(device, 4, 4, 4);
    use_pipeline(device, (sp_pipeline_desc){.pixel_shader = &printing_SayEachSample});
    draw_rectangle(device, (sp_rect){1.5f, 3, 1, 1}, 0.5f, RED);
    assert_ok(sp_pass_end(device));
    assert_heard(&heard,
                 "pixel 1,3, sample 1: index 1\npixel 1,3, sample 3: index 3\n"
                 "pixel 2,3, sample 0: index 0\npixel 2,3, sample 2: index 2\n",
                 0);
}

static void each_frame_keeps_its_first_lines_and_warns_once_of_the_rest(void **state)
{
    listener heard;
    sp_device *device = start_listening(*state, &heard);
    static char expected[2 * SP_MAX_PRINTED_LINES * 32];
    size_t length = 0;
    for (int frame = 0; frame < 2; frame++) {
        begin_target(device, 200, 100, 1);
        use_pipeline(device, (sp_pipeline_desc){.pixel_shader = &printing_Say});
        draw_everywhere(device, 0.5f, (sp_color){(float)frame});
        draw_everywhere(device, 0.25f, (sp_color){9});
        assert_ok(sp_pass_end(device) && sp_device_present(device));
        for (int i = 0; i < SP_MAX_PRINTED_LINES; i++) {
            length += (size_t)snprintf(expected + length, sizeof expected - length,
                                       "pixel %d,%d: red %d\n", i % 200, i / 200, frame);
        }
    }
    assert_heard(&heard, expected, 2);
}

const struct CMUnitTest printing_tests[] = {
    device_test(shaders_that_print_draw_as_any_others_do),
    device_test(lines_come_by_draw_then_by_stage_then_in_reading_order),
    device_test(a_pixels_lines_follow_its_triangles_and_stop_at_a_discard),
    device_test(a_shader_for_each_sample_prints_for_each_that_is_covered),
    device_test(each_frame_keeps_its_first_lines_and_warns_once_of_the_rest),
    {0},
};
