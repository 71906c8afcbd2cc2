// Occlusion queries and timestamps.
#include "conformance/pixels/suite.h"

enum {
    WIDTH = 131, // Neither is a whole number of blocks or tiles.
    HEIGHT = 67,
};

static sp_query begin_count(sp_device *device)
{
    sp_query query = sp_query_create(device, SP_QUERY_OCCLUSION);
    assert_ok(sp_query_begin(device, query));
    return query;
}

static uint64_t result_of(sp_device *device, sp_query query)
{
    uint64_t result = UINT64_MAX;
    assert_ok(sp_query_result(device, query, &result));
    return result;
}

static sp_query count_everywhere(sp_device *device, sp_pipeline_desc desc, float depth,
                                 sp_color color)
{
    use_pipeline(device, desc);
    sp_query query = begin_count(device);
    draw_everywhere(device, depth, color);
    assert_ok(sp_query_end(device, query));
    return query;
}

static void an_occlusion_query_counts_the_samples_that_pass_when_they_are_drawn(void **state)
{
    for (int samples = 1; samples <= 4; samples += 3) {
        begin_target(*state, WIDTH, HEIGHT, samples);
        sp_pipeline_desc plain = {.pixel_shader = &plain_Color};
        use_pipeline(*state, plain);
        draw_rectangle(*state, (sp_rect){3, 5, 70, 11}, 0.25f, RED);
        sp_query partly = count_everywhere(*state, plain, 0.5f, GREEN);
        sp_query hidden = count_everywhere(*state, plain, 0.75f, GREEN);
        sp_query whole = count_everywhere(*state, (sp_pipeline_desc){0}, 0.125f, GREEN);
        use_pipeline(*state, plain);
        draw_everywhere(*state, 0, WHITE);
        assert_ok(sp_pass_end(*state));
        assert_int_equal(result_of(*state, partly), (WIDTH * HEIGHT - 70 * 11) * samples);
        assert_int_equal(result_of(*state, hidden), 0);
        assert_int_equal(result_of(*state, whole), WIDTH * HEIGHT * samples);
    }
}

static void an_occlusion_query_omits_what_is_discarded_scissored_or_stencilled(void **state)
{
    begin_target(*state, WIDTH, HEIGHT, 4);
    sp_pipeline_desc desc = {.pixel_shader = &plain_Cut, .depth.read_only = true};
    sp_query cut = count_everywhere(*state, desc, 0.5f, RED);
    desc.pixel_shader = &plain_Color;
    desc.alpha_to_coverage = true;
    sp_query faint = count_everywhere(*state, desc, 0.5f, CLEAR);
    assert_ok(sp_pass_end(*state));
    begin_target(*state, WIDTH, HEIGHT, 1);
    desc.alpha_to_coverage = false;
    desc.stencil.front.pass = SP_STENCIL_INCREMENT_WRAP;
    assert_ok(sp_set_scissor(*state, (sp_irect){61, 2, 7, 9}));
    sp_query scissored = count_everywhere(*state, desc, 0.5f, RED);
    assert_ok(sp_set_scissor(*state, (sp_irect){0, 0, WIDTH, HEIGHT}));
    desc.stencil.front.compare = SP_COMPARE_EQUAL;
    sp_query stencilled = count_everywhere(*state, desc, 0.5f, RED);
    assert_ok(sp_pass_end(*state));
    assert_int_equal(result_of(*state, cut), 4 * 8 * HEIGHT);
    assert_int_equal(result_of(*state, faint), 0);
    assert_int_equal(result_of(*state, scissored), 7 * 9);
    assert_int_equal(result_of(*state, stencilled), WIDTH * HEIGHT - 7 * 9);
}

static void an_occlusion_query_adds_up_its_draws_and_starts_afresh_when_used_again(void **state)
{
    sp_texture target = test_target(*state, SP_FORMAT_RGBA8, WIDTH, HEIGHT);
    assert_ok(sp_pass_begin(*state, &(sp_pass_desc){.colors[0].texture = target}));
    sp_query query =
        count_everywhere(*state, (sp_pipeline_desc){.pixel_shader = &plain_Color}, 0.5f, RED);
    assert_ok(sp_query_begin(*state, query));
    draw_rectangle(*state, (sp_rect){0, 0, 10, 10}, 0.5f, GREEN);
    draw_rectangle(*state, (sp_rect){5, 5, 10, 3}, 0.5f, GREEN);
    assert_ok(sp_pass_end(*state));
    assert_int_equal(result_of(*state, query), 130);
}

static void a_result_can_be_polled_inside_its_pass_and_a_query_destroyed_there(void **state)
{
    sp_texture target = begin_target(*state, WIDTH, HEIGHT, 1);
    sp_pipeline_desc plain = {.pixel_shader = &plain_Color};
    sp_query query = count_everywhere(*state, plain, 0.5f, RED);
    while (!sp_query_ready(*state, query)) {
    }
    assert_int_equal(result_of(*state, query), WIDTH * HEIGHT);
    query = begin_count(*state);
    draw_rectangle(*state, (sp_rect){1, 2, 3, 4}, 0.25f, GREEN);
    sp_query_destroy(*state, query);
    draw_everywhere(*state, 0.75f, WHITE);
    assert_area(end_target(*state, target), (sp_irect){1, 2, 3, 4}, GREEN, RED);
}

static void a_pass_with_no_targets_counts_its_own_pixels(void **state)
{
    assert_ok(sp_pass_begin(*state, &(sp_pass_desc){.width = WIDTH, .height = HEIGHT}));
    sp_query all = count_everywhere(*state, (sp_pipeline_desc){0}, 0.5f, RED);
    sp_query cut = count_everywhere(*state, (sp_pipeline_desc){.pixel_shader = &plain_Cut}, 0, RED);
    assert_ok(sp_pass_end(*state));
    assert_int_equal(result_of(*state, all), WIDTH * HEIGHT);
    assert_int_equal(result_of(*state, cut), 8 * HEIGHT);
}

static void timestamps_grow_with_the_work_between_them(void **state)
{
    test_need_features(*state, SP_FEATURE_TIMESTAMPS);
    sp_query stamps[3];
    for (int i = 0; i < 3; i++) {
        stamps[i] = sp_query_create(*state, SP_QUERY_TIMESTAMP);
    }
    assert_ok(sp_query_end(*state, stamps[0]));
    sp_texture target = begin_target(*state, 256, 256, 1);
    use_pipeline(*state, (sp_pipeline_desc){.pixel_shader = &plain_Color});
    draw_everywhere(*state, 0.5f, RED);
    assert_ok(sp_query_end(*state, stamps[1]));
    draw_rectangle(*state, (sp_rect){1, 2, 3, 4}, 0.25f, GREEN);
    assert_area(end_target(*state, target), (sp_irect){1, 2, 3, 4}, GREEN, RED);
    assert_ok(sp_query_end(*state, stamps[2]));
    uint64_t times[3];
    for (int i = 0; i < 3; i++) {
        times[i] = result_of(*state, stamps[i]);
    }
    assert_true(times[0] <= times[1] && times[1] <= times[2]);
    // From a microsecond to ten minutes.
    assert_in_range(times[2] - times[0], 1000, UINT64_C(600000000000));
}

const struct CMUnitTest query_tests[] = {
    device_test(an_occlusion_query_counts_the_samples_that_pass_when_they_are_drawn),
    device_test(an_occlusion_query_omits_what_is_discarded_scissored_or_stencilled),
    device_test(an_occlusion_query_adds_up_its_draws_and_starts_afresh_when_used_again),
    device_test(a_result_can_be_polled_inside_its_pass_and_a_query_destroyed_there),
    device_test(a_pass_with_no_targets_counts_its_own_pixels),
    device_test(timestamps_grow_with_the_work_between_them),
    {0},
};
