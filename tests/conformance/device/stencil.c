// The stencil test. The stencil cannot be read, so each test ends by drawing it as a colour.
#include "conformance/device/suite.h"

static const sp_depth_state no_depth = {SP_COMPARE_ALWAYS, true};

static void use_stencil(sp_device *device, sp_stencil_state stencil, sp_depth_state depth)
{
    use_pipeline(device, (sp_pipeline_desc){
                             .raster.cull = SP_CULL_NONE, .depth = depth, .stencil = stencil});
}

// Ends the pass, with each pixel's stencil value in its red.
static const sp_image *end_showing_stencil(sp_device *device)
{
    use_stencil(device, (sp_stencil_state){.front.compare = SP_COMPARE_EQUAL}, no_depth);
    for (int value = 0; value < 256; value++) {
        sp_set_stencil_reference(device, (uint8_t)value);
        draw_box(device, (box){{0, 0, 8, 10}, .color = {(float)value / 255, 0, 0, 1}});
    }
    return end_screen(device);
}

#define assert_stencil(image, x, y, value)                                                         \
    assert_int_equal(lrintf(test_pixel(image, x, y).r * 255), value)

// Gives column x the value stored[x].
static void write_columns(sp_device *device, const uint8_t *stored, int count)
{
    use_stencil(device, (sp_stencil_state){.front.pass = SP_STENCIL_REPLACE}, no_depth);
    for (int x = 0; x < count; x++) {
        sp_set_stencil_reference(device, stored[x]);
        draw_box(device, (box){{(float)x, 0, 1, 10}});
    }
}

static void every_operation_changes_the_stencil_as_named(void **state)
{
    sp_device *device = *state;
    const uint8_t stored[] = {0, 1, 100, 254, 255};
    begin_screen(device);
    write_columns(device, stored, SP_COUNT_OF(stored));
    sp_set_stencil_reference(device, 77);
    for (sp_stencil_op op = SP_STENCIL_KEEP; op <= SP_STENCIL_DECREMENT_WRAP; op++) {
        use_stencil(device, (sp_stencil_state){.front.pass = op}, no_depth);
        draw_box(device, (box){{0, (float)op, 8, 1}});
    }
    const sp_image *picture = end_showing_stencil(device);
    for (sp_stencil_op op = SP_STENCIL_KEEP; op <= SP_STENCIL_DECREMENT_WRAP; op++) {
        for (size_t x = 0; x < SP_COUNT_OF(stored); x++) {
            assert_stencil(picture, (int)x, (int)op, rule_stencil(op, stored[x], 77));
        }
    }
}

static void every_comparison_tests_the_masked_reference_against_the_masked_stencil(void **state)
{
    sp_device *device = *state;
    const uint8_t stored[] = {0xf4, 0x35, 0x06};
    begin_screen(device);
    write_columns(device, stored, SP_COUNT_OF(stored));
    sp_set_stencil_reference(device, 0x85);
    for (sp_compare compare = SP_COMPARE_NEVER; compare <= SP_COMPARE_ALWAYS; compare++) {
        use_stencil(device, (sp_stencil_state){.front.compare = compare, .read_mask = 0x0f},
                    no_depth);
        draw_box(device, (box){{0, (float)compare - 1, 3, 1}, .color = RED});
    }
    assert_pattern(end_screen(device), "... "
                                       "..r "
                                       ".r. "
                                       ".rr "
                                       "r.. "
                                       "r.r "
                                       "rr. "
                                       "rrr ");
}

static void each_outcome_and_each_face_has_its_own_operation(void **state)
{
    sp_device *device = *state;
    const sp_stencil_state stencil = {
        .front = {SP_COMPARE_EQUAL, SP_STENCIL_INVERT, SP_STENCIL_INCREMENT_WRAP, SP_STENCIL_ZERO},
        .back = {SP_COMPARE_NOT_EQUAL, SP_STENCIL_DECREMENT_WRAP, SP_STENCIL_REPLACE,
                 SP_STENCIL_INCREMENT_CLAMP},
    };
    begin_screen(device);
    write_columns(device, (uint8_t[]){10, 20}, 2);
    use_stencil(device, stencil, (sp_depth_state){0});
    sp_set_stencil_reference(device, 10);
    draw_box(device, (box){{0, 0, 2, 1}, .depth = 0.5f});
    draw_box(device, (box){{0, 1, 2, 1}, .depth = 1});
    draw_box(device, (box){{2, 2, -2, 1}, .depth = 0.5f});
    draw_box(device, (box){{2, 3, -2, 1}, .depth = 1});
    const sp_image *picture = end_showing_stencil(device);
    const uint8_t expected[4][2] = {{0, 235}, {11, 235}, {9, 21}, {9, 10}};
    for (int y = 0; y < 4; y++) {
        assert_stencil(picture, 0, y, expected[y][0]);
        assert_stencil(picture, 1, y, expected[y][1]);
    }
}

static void the_stencil_is_cleared_kept_and_written_through_its_mask(void **state)
{
    sp_device *device = *state;
    assert_ok(sp_pass_begin(device, &(sp_pass_desc){.depth.clear_stencil = 0xa5}));
    use_stencil(device, (sp_stencil_state){.front.pass = SP_STENCIL_REPLACE, .write_mask = 0x3c},
                no_depth);
    draw_box(device, (box){{1, 0, 1, 1}});
    sp_set_stencil_reference(device, 0x5a);
    draw_box(device, (box){{2, 0, 1, 1}});
    assert_ok(sp_pass_end(device));
    assert_ok(sp_pass_begin(device, &(sp_pass_desc){.depth = {.keep = true, .clear_stencil = 1}}));
    const sp_image *picture = end_showing_stencil(device);
    assert_stencil(picture, 0, 0, 0xa5);
    assert_stencil(picture, 1, 0, 0x81);
    assert_stencil(picture, 2, 0, 0x99);
}

static void discarded_pixels_leave_the_stencil_and_points_face_front(void **state)
{
    sp_device *device = *state;
    const sp_stencil_state stencil = {
        .front = {.depth_fail = SP_STENCIL_INCREMENT_WRAP, .pass = SP_STENCIL_INCREMENT_WRAP},
        .back.pass = SP_STENCIL_INVERT};
    begin_screen(device);
    use_pipeline(device, (sp_pipeline_desc){.pixel_shader = &suite_PSCutout, .stencil = stencil});
    draw_box(device, (box){{0, 0, 2, 1}, 0.5f, .coords.x = 1, .across.x = -2});
    draw_box(device, (box){{0, 0, 2, 1}, 0.75f, .coords.x = 1, .across.x = -2});
    use_pipeline(device, (sp_pipeline_desc){.topology = SP_TOPOLOGY_POINTS, .stencil = stencil});
    draw_vertices(device, (vertex[]){vertex_at(device, 2.5f, 0.5f, 0, RED)}, 1);
    const sp_image *picture = end_showing_stencil(device);
    assert_stencil(picture, 0, 0, 2);
    assert_stencil(picture, 1, 0, 0);
    assert_stencil(picture, 2, 0, 1);
}

static void a_depth_format_without_stencil_passes_the_stencil_test(void **state)
{
    sp_device *device = *state;
    sp_pass_desc pass = {.colors[0].texture = test_target(device, SP_FORMAT_RGBA8, 8, 8),
                         .depth.texture = test_target(device, SP_FORMAT_D32F, 8, 8)};
    assert_ok(sp_pass_begin(device, &pass));
    use_stencil(device, (sp_stencil_state){.front.compare = SP_COMPARE_NEVER}, (sp_depth_state){0});
    draw_box(device, (box){.color = GREEN});
    assert_filled(end_target(device, pass.colors[0].texture), GREEN);
}

const struct CMUnitTest stencil_tests[] = {
    device_test(every_operation_changes_the_stencil_as_named),
    device_test(every_comparison_tests_the_masked_reference_against_the_masked_stencil),
    device_test(each_outcome_and_each_face_has_its_own_operation),
    device_test(the_stencil_is_cleared_kept_and_written_through_its_mask),
    device_test(discarded_pixels_leave_the_stencil_and_points_face_front),
    device_test(a_depth_format_without_stencil_passes_the_stencil_test),
    {0},
};
