// Conservative depth, [earlydepthstencil], and depth that is tested and read at once.
#include "conformance/pixels/suite.h"

#include "depth.hlsl.h"

enum {
    SIDE = 16
};

typedef struct depth_case {
    const sp_shader *shader;
    sp_compare compare;
    float own;     // The triangle's depth.
    float written; // The shader's.
    float result;  // What is left of a depth of 0.5.
} depth_case;

static void check_depth(sp_device *device, depth_case wanted)
{
    sp_pass_desc pass = {.colors[0].texture = test_target(device, SP_FORMAT_RGBA16F, SIDE, SIDE),
                         .depth.texture = test_target(device, SP_FORMAT_D32F, SIDE, SIDE)};
    assert_ok(sp_pass_begin(device, &pass));
    use_pipeline(device, (sp_pipeline_desc){0});
    draw_everywhere(device, 0.5f, WHITE);
    use_pipeline(
        device, (sp_pipeline_desc){.pixel_shader = wanted.shader, .depth.compare = wanted.compare});
    sp_color color = {1, 0, 0, wanted.written};
    draw_everywhere(device, wanted.own, color);
    assert_pixel(end_target(device, pass.colors[0].texture), 5, 9, 0,
                 wanted.result == 0.5f ? CLEAR : color);
    assert_near(test_pixel(test_read(device, pass.depth.texture), 5, 9).r, wanted.result, 0);
}

static void conservative_depth_is_tested_and_written_in_place_of_the_triangles(void **state)
{
    static const depth_case cases[] = {
        {&depth_Farther, SP_COMPARE_LESS, 0.125f, 0.25f, 0.25f},
        {&depth_Farther, SP_COMPARE_LESS, 0.125f, 0.75f, 0.5f},
        {&depth_Farther, SP_COMPARE_LESS, 0.625f, 0.75f, 0.5f},
        {&depth_Farther, SP_COMPARE_GREATER, 0.125f, 0.75f, 0.75f},
        {&depth_Nearer, SP_COMPARE_LESS, 0.875f, 0.25f, 0.25f},
        {&depth_Nearer, SP_COMPARE_GREATER, 0.875f, 0.75f, 0.75f},
        {&depth_Nearer, SP_COMPARE_GREATER, 0.875f, 0.25f, 0.5f},
        {&depth_Nearer, SP_COMPARE_GREATER, 0.375f, 0.25f, 0.5f},
    };
    for (size_t i = 0; i < SP_COUNT_OF(cases); i++) {
        check_depth(*state, cases[i]);
    }
}

static void the_cpu_holds_conservative_depth_to_its_promise(void **state)
{
    need_cpu(*state);
    check_depth(*state, (depth_case){&depth_Farther, SP_COMPARE_LESS, 0.25f, 0.125f, 0.25f});
    check_depth(*state, (depth_case){&depth_Farther, SP_COMPARE_LESS, 0.75f, 0.125f, 0.5f});
    check_depth(*state, (depth_case){&depth_Nearer, SP_COMPARE_ALWAYS, 0.25f, 0.75f, 0.25f});
}

static void early_tests_write_depth_even_where_the_shader_discards(void **state)
{
    for (int early = 0; early < 2; early++) {
        sp_texture target = begin_target(*state, SIDE, SIDE, 1);
        use_pipeline(*state,
                     (sp_pipeline_desc){.pixel_shader = early ? &depth_CutAfterTests : &plain_Cut});
        draw_everywhere(*state, 0.25f, RED);
        use_pipeline(*state, (sp_pipeline_desc){.pixel_shader = &plain_Color});
        draw_everywhere(*state, 0.5f, GREEN);
        assert_area(end_target(*state, target), (sp_irect){0, 0, 8, SIDE}, RED,
                    early ? CLEAR : GREEN);
    }
}

static void what_early_tests_pass_and_the_shader_discards_hides_no_colour(void **state)
{
    sp_texture target = begin_target(*state, SIDE, SIDE, 1);
    use_pipeline(*state, (sp_pipeline_desc){.pixel_shader = &plain_Color});
    draw_everywhere(*state, 0.5f, GREEN);
    use_pipeline(*state, (sp_pipeline_desc){.pixel_shader = &depth_CutAfterTests});
    draw_everywhere(*state, 0.25f, RED);
    assert_area(end_target(*state, target), (sp_irect){0, 0, 8, SIDE}, RED, GREEN);
}

static void read_only_depth_is_tested_and_sampled_in_one_pass(void **state)
{
    sp_texture depth = test_target(*state, SP_FORMAT_D32F, 128, SIDE);
    assert_ok(sp_pass_begin(*state, &(sp_pass_desc){.depth.texture = depth}));
    use_pipeline(*state, (sp_pipeline_desc){0});
    draw_rectangle(*state, (sp_rect){0, 0, 64, SIDE}, 0.25f, WHITE);
    draw_rectangle(*state, (sp_rect){64, 0, 64, SIDE}, 0.75f, WHITE);
    assert_ok(sp_pass_end(*state));

    sp_texture target = test_target(*state, SP_FORMAT_RGBA16F, 128, SIDE);
    assert_ok(sp_pass_begin(
        *state, &(sp_pass_desc){.colors[0].texture = target, .depth = {depth, .read_only = true}}));
    use_pipeline(*state,
                 (sp_pipeline_desc){.pixel_shader = &depth_ShowDepths, .depth.read_only = true});
    assert_ok(sp_set_texture(*state, SP_STAGE_PIXEL, 0, depth));
    draw_everywhere(*state, 0.5f, WHITE);
    assert_area(end_target(*state, target), (sp_irect){64, 0, 64, SIDE},
                (sp_color){0.75f, 0.25f, 0, 1}, CLEAR);
    assert_area(test_read(*state, depth), (sp_irect){64, 0, 64, SIDE}, (sp_color){0.75f, 0, 0, 1},
                (sp_color){0.25f, 0, 0, 1});
}

const struct CMUnitTest depth_tests[] = {
    device_test(conservative_depth_is_tested_and_written_in_place_of_the_triangles),
    device_test(the_cpu_holds_conservative_depth_to_its_promise),
    device_test(early_tests_write_depth_even_where_the_shader_discards),
    device_test(what_early_tests_pass_and_the_shader_discards_hides_no_colour),
    device_test(read_only_depth_is_tested_and_sampled_in_one_pass),
    {0},
};
