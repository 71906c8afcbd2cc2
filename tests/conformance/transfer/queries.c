// Occlusion queries and timestamps.
#include "conformance/transfer/tests.h"

#include "base/clock.h"

static sp_query make_query(sp_device *device, sp_query_kind kind)
{
    sp_query query = sp_query_create(device, kind);
    assert_ok(query.id);
    return query;
}

static sp_query begin_count(sp_device *device)
{
    sp_query query = make_query(device, SP_QUERY_OCCLUSION);
    assert_ok(sp_query_begin(device, query));
    return query;
}

static sp_query count_box(sp_device *device, box shape)
{
    sp_query query = begin_count(device);
    draw_box(device, shape);
    assert_ok(sp_query_end(device, query));
    return query;
}

static uint64_t result_of(sp_device *device, sp_query query)
{
    uint64_t result = 0;
    assert_ok(sp_query_result(device, query, &result));
    return result;
}

static bool has_result(sp_device *device, uint64_t id)
{
    return sp_query_ready(device, (sp_query){id});
}

void occlusion_counts_the_pixels_that_pass_every_test(void **state)
{
    sp_device *device = *state;
    begin_screen(device);
    use_pipeline(device, (sp_pipeline_desc){.stencil.front.pass = SP_STENCIL_INCREMENT_CLAMP});
    sp_query wall = count_box(device, (box){{0, 0, 20, 64}, 0.25f});
    sp_query half_hidden = count_box(device, (box){{10, 0, 20, 7}, 0.5f});
    sp_query hidden = count_box(device, (box){{0, 0, 20, 20}, 0.75f});
    use_pipeline(device, (sp_pipeline_desc){.depth = {SP_COMPARE_ALWAYS, true},
                                            .stencil.front.compare = SP_COMPARE_EQUAL});
    sp_query unmarked = count_box(device, (box){0});
    assert_ok(sp_set_scissor(device, (sp_irect){60, 59, 9, 9}));
    sp_query scissored = count_box(device, (box){0});
    assert_ok(sp_pass_end(device));
    assert_int_equal(result_of(device, wall), 20 * 64);
    assert_int_equal(result_of(device, half_hidden), 10 * 7);
    assert_int_equal(result_of(device, hidden), 0);
    assert_int_equal(result_of(device, unmarked), 44 * 64 - 10 * 7);
    assert_int_equal(result_of(device, scissored), 4 * 5);
}

void occlusion_leaves_out_discards_but_needs_no_colour(void **state)
{
    sp_device *device = *state;
    begin_screen(device);
    use_pipeline(device,
                 (sp_pipeline_desc){.pixel_shader = &suite_PSCutout, .depth.read_only = true});
    sp_query cut = count_box(device, (box){{0, 0, 16, 3}, .coords.x = -1, .across.x = 4});
    use_pipeline(device, (sp_pipeline_desc){.depth.read_only = true,
                                            .blend[0].keep_channels = SP_CHANNEL_ALL});
    sp_query masked = count_box(device, (box){{0, 0, 5, 5}});
    use_pipeline(device, (sp_pipeline_desc){&suite_VS, .depth.read_only = true});
    sp_query unshaded = count_box(device, (box){{0, 0, 6, 6}});
    assert_ok(sp_pass_end(device));
    assert_int_equal(result_of(device, cut), 12 * 3);
    assert_int_equal(result_of(device, masked), 5 * 5);
    assert_int_equal(result_of(device, unshaded), 6 * 6);
}

void occlusion_counts_samples(void **state)
{
    (void)state;
    sp_device *device = test_device((sp_device_desc){.samples = 4});
    begin_screen(device);
    use_pipeline(device, (sp_pipeline_desc){0});
    // The samples lie 2, 6, 10 and 14 sixteenths across the pixel.
    sp_query query = count_box(device, (box){{0, 0, 2.75f, 5}});
    assert_ok(sp_pass_end(device));
    assert_int_equal(result_of(device, query), (2 * 4 + 3) * 5);
}

void occlusion_sums_its_draws_whatever_comes_between_them(void **state)
{
    sp_device *device = *state;
    sp_buffer buffer = test_storage(device, NULL, 4, 0);
    sp_texture texture = make_solid_texture(device, RED);
    begin_screen(device);
    use_pipeline(device, (sp_pipeline_desc){.depth = {SP_COMPARE_ALWAYS, true}});
    sp_query earlier = count_box(device, (box){{0, 0, 3, 3}});
    draw_box(device, (box){0});
    sp_query query = begin_count(device);
    draw_box(device, (box){{0, 0, 10, 1}});
    assert_ok(sp_buffer_write(device, buffer, 0, "new", 4));
    draw_box(device, (box){{0, 0, 10, 10}});
    assert_filled(test_read(device, texture), RED);
    draw_box(device, (box){{0, 0, 50, 20}});
    assert_int_equal(result_of(device, earlier), 3 * 3);
    draw_box(device, (box){{0, 0, 1, 1}});
    assert_ok(sp_query_end(device, query));
    draw_box(device, (box){0});
    assert_int_equal(result_of(device, query), 1111);
    assert_ok(sp_pass_end(device));
}

void a_query_is_used_again_and_ends_with_its_pass(void **state)
{
    sp_device *device = *state;
    sp_query query = make_query(device, SP_QUERY_OCCLUSION);
    sp_pipeline pipeline = make_pipeline(device, (sp_pipeline_desc){0});
    for (int width = 1; width <= 9; width++) {
        begin_screen(device);
        assert_ok(sp_set_pipeline(device, pipeline) && sp_query_begin(device, query));
        draw_box(device, (box){{0, 10, 30, 30}});
        assert_ok(sp_query_end(device, query) && sp_query_begin(device, query));
        draw_box(device, (box){{0, 0, (float)width, 2}});
        assert_ok(sp_pass_end(device) && sp_device_present(device));
        if (width % 3 == 0) {
            wait_until(has_result, device, query.id);
            assert_int_equal(result_of(device, query), width * 2);
        }
    }
    begin_screen(device);
    assert_ok(sp_query_begin(device, query) && sp_pass_end(device));
    wait_until(has_result, device, query.id);
    assert_int_equal(result_of(device, query), 0);
}

void hundreds_of_queries_share_a_pass_and_may_be_destroyed_in_it(void **state)
{
    enum {
        QUERIES = 600
    };
    sp_device *device = *state;
    sp_query queries[QUERIES];
    begin_screen(device);
    use_pipeline(device, (sp_pipeline_desc){.depth = {SP_COMPARE_ALWAYS, true}});
    for (int i = 0; i < QUERIES; i++) {
        queries[i] = count_box(device, (box){{0, 0, (float)(1 + i % 60), 1}});
    }
    sp_query_destroy(device, count_box(device, (box){0}));
    sp_query open = begin_count(device);
    draw_box(device, (box){0});
    sp_query_destroy(device, open);
    sp_query last = count_box(device, (box){{0, 0, 2, 2}});
    assert_ok(sp_pass_end(device));
    for (int i = 0; i < QUERIES; i++) {
        assert_int_equal(result_of(device, queries[i]), 1 + i % 60);
    }
    assert_int_equal(result_of(device, last), 4);
}

static sp_query take_time(sp_device *device)
{
    sp_query query = make_query(device, SP_QUERY_TIMESTAMP);
    assert_ok(sp_query_end(device, query));
    return query;
}

void timestamps_rise_in_nanoseconds(void **state)
{
    sp_device *device = *state;
    test_need_features(device, SP_FEATURE_TIMESTAMPS);
    uint64_t start = sp_nanoseconds();
    sp_query before = take_time(device);
    begin_screen(device);
    use_pipeline(device, (sp_pipeline_desc){0});
    draw_box(device, (box){.color = RED});
    sp_query within = take_time(device);
    assert_ok(sp_pass_end(device));
    wait_until(has_result, device, within.id);
    const uint64_t pause = 20000000;
    for (uint64_t paused = sp_nanoseconds(); sp_nanoseconds() - paused < pause;) {
    }
    sp_query after = take_time(device);
    uint64_t times[] = {result_of(device, before), result_of(device, within),
                        result_of(device, after)};
    uint64_t elapsed = sp_nanoseconds() - start;
    // A tenth is allowed for a GPU's clock against the processor's.
    assert_true(times[0] <= times[1] && times[1] < times[2]);
    assert_true(times[2] - times[1] > pause - pause / 10);
    assert_true(times[2] - times[0] < elapsed + elapsed / 10);
}
