// Four samples a pixel, and their resolve [3.5, 19.2].
#include "conformance/device/suite.h"

static sp_color_target make_resolved_target(sp_device *device, sp_format format)
{
    return (sp_color_target){
        .texture = make_texture(
            device, (sp_texture_desc){.format = format, .width = 16, .height = 16, .samples = 4}),
        .resolve = test_target(device, format, 16, 16),
    };
}

static sp_texture begin_resolved(sp_device *device, sp_format format)
{
    sp_pass_desc pass = {.colors[0] = make_resolved_target(device, format)};
    assert_ok(sp_pass_begin(device, &pass));
    return pass.colors[0].resolve;
}

// Pixel (x, y) gets a square over just the cell (x, y) of a 4x4 grid within it.
static void samples_stand_in_the_standard_pattern(void **state)
{
    sp_device *device = *state;
    sp_texture resolve = begin_resolved(device, SP_FORMAT_RGBA16F);
    use_pipeline(device, (sp_pipeline_desc){0});
    for (int y = 0; y < 4; y++) {
        for (int x = 0; x < 4; x++) {
            sp_rect dot = {(float)x * 1.25f + 0.11f, (float)y * 1.25f + 0.11f, 0.03f, 0.03f};
            draw_box(device, (box){dot, .color = {4, 4, 4, 4}});
        }
    }
    assert_pattern(end_target(device, resolve), ".w.. "
                                                "...w "
                                                "w... "
                                                "..w. ");
}

static void every_format_resolves_to_the_average_in_linear_light(void **state)
{
    sp_device *device = *state;
    for (sp_format format = SP_FORMAT_RGBA8; format <= SP_FORMAT_RGBA32F; format++) {
        bool supported = sp_device_format_support(device, format).multisample;
        assert_true(supported || format >= SP_FORMAT_R32F);
        if (!supported) {
            continue;
        }
        sp_texture resolve = begin_resolved(device, format);
        use_pipeline(device, (sp_pipeline_desc){0});
        for (int y = 0; y <= 4; y++) {
            draw_box(device, (box){{0, (float)y, 1 + (float)y / 4, 1}, .color = WHITE});
        }
        const sp_image *picture = end_target(device, resolve);
        for (int y = 0; y <= 4; y++) {
            float share = (float)y / 4;
            assert_pixel(picture, 1, y, STEP,
                         rule_store(format, (sp_color){share, share, share, share}));
        }
    }
}

static void the_screen_tests_depth_for_each_sample(void **state)
{
    (void)state;
    sp_device *device = test_device((sp_device_desc){.samples = 4});
    begin_screen(device);
    assert_int_equal(sp_pass_describe(device).samples, 4);
    use_pipeline(device, (sp_pipeline_desc){0});
    vertex ramp[6];
    box_vertices(device, (box){.color = RED, .across.x = 1}, ramp);
    for (int i = 0; i < 6; i++) {
        ramp[i].position.z = ramp[i].coords.x;
    }
    draw_vertices(device, ramp, 6);
    draw_box(device, (box){.depth = 20.25f / 64, .color = GREEN});
    const sp_image *picture = end_screen(device);
    assert_pixel(picture, 19, 33, 0, RED);
    assert_pixel(picture, 20, 33, STEP, sp_rgb(0.25f, 0.75f, 0));
    assert_pixel(picture, 21, 33, 0, GREEN);
}

static void samples_are_kept_between_passes_and_blended_one_by_one(void **state)
{
    sp_device *device = *state;
    const sp_blend_equation larger = {SP_FACTOR_ONE, SP_FACTOR_ONE, SP_BLEND_OP_MAX};
    sp_color_target target = make_resolved_target(device, SP_FORMAT_RGBA8);
    sp_pipeline pipeline = make_pipeline(device, (sp_pipeline_desc){.blend[0] = {larger, larger}});
    assert_ok(sp_pass_begin(device, &(sp_pass_desc){.colors[0].texture = target.texture}));
    sp_set_pipeline(device, pipeline);
    draw_box(device, (box){{0, 0, 0.5f, 1}, .color = WHITE});
    assert_filled(end_target(device, target.resolve), CLEAR);
    target.keep = true;
    assert_ok(sp_pass_begin(device, &(sp_pass_desc){.colors[0] = target}));
    sp_set_pipeline(device, pipeline);
    draw_box(device, (box){{0, 0, 1, 1}, .color = {0.4f, 0, 0, 1}});
    assert_pixel(end_target(device, target.resolve), 0, 0, STEP, (sp_color){0.7f, 0.5f, 0.5f, 1});
}

static void a_pass_that_only_clears_still_resolves(void **state)
{
    sp_device *device = *state;
    sp_pass_desc pass = {.colors[0] = make_resolved_target(device, SP_FORMAT_RGBA8)};
    pass.colors[0].clear = GREEN;
    assert_ok(sp_pass_begin(device, &pass));
    assert_filled(end_target(device, pass.colors[0].resolve), GREEN);
}

// The box covers only the leftmost sample of pixel 1, an eighth of the way in. Red runs with x.
static void inputs_are_taken_at_the_centre_unless_they_are_centroid(void **state)
{
    sp_device *device = *state;
    const sp_shader *shaders[] = {&suite_PSTargets, &suite_PSSystem};
    const sp_image *pictures[2];
    for (int i = 0; i < 2; i++) {
        sp_pass_desc pass = {.colors = {make_resolved_target(device, SP_FORMAT_RGBA16F),
                                        make_resolved_target(device, SP_FORMAT_RGBA16F)}};
        pass.colors[0].resolve = (sp_texture){0};
        assert_ok(sp_pass_begin(device, &pass));
        use_pipeline(device, (sp_pipeline_desc){.pixel_shader = shaders[i]});
        vertex vertices[6];
        box_vertices(device, (box){{0, 0, 1.25f, 16}, .across.x = 1.25f}, vertices);
        for (int j = 0; j < 6; j++) {
            vertices[j].color.r = vertices[j].coords.x;
        }
        draw_vertices(device, vertices, 6);
        pictures[i] = end_target(device, pass.colors[1].resolve);
    }
    assert_near(test_pixel(pictures[0], 1, 15).r * 4, 1.5, 0.01);
    assert_near(test_pixel(pictures[1], 1, 15).g * 4, 1.125, 0.01);
    assert_near(test_pixel(pictures[1], 0, 1).g, 0.5, 0.01);
}

static void a_discard_drops_all_the_samples_of_a_pixel(void **state)
{
    sp_device *device = *state;
    sp_texture resolve = begin_resolved(device, SP_FORMAT_RGBA8);
    use_pipeline(device, (sp_pipeline_desc){.pixel_shader = &suite_PSCutout});
    draw_box(device, (box){.color = RED, .coords.x = 5.7f, .across.x = -16});
    assert_box(end_target(device, resolve), (sp_irect){0, 0, 6, 16}, RED, CLEAR);
}

// The width of a multisampled line is the implementation's, but along a row it fills that row.
static void lines_and_points_reach_multisampled_targets(void **state)
{
    sp_device *device = *state;
    sp_texture resolve = begin_resolved(device, SP_FORMAT_RGBA8);
    use_pipeline(device, (sp_pipeline_desc){.topology = SP_TOPOLOGY_LINES});
    draw_vertices(
        device,
        (vertex[]){vertex_at(device, 0.5f, 1.5f, 0, RED), vertex_at(device, 5.5f, 1.5f, 0, RED)},
        2);
    use_pipeline(device, (sp_pipeline_desc){.topology = SP_TOPOLOGY_POINTS});
    draw_vertices(device, (vertex[]){vertex_at(device, 7.5f, 1.5f, 0, GREEN)}, 1);
    assert_pattern(end_target(device, resolve), "??????.. "
                                                "?rrrr?.g "
                                                "??????.. ");
}

const struct CMUnitTest multisampling_tests[] = {
    device_test(samples_stand_in_the_standard_pattern),
    device_test(every_format_resolves_to_the_average_in_linear_light),
    device_test(the_screen_tests_depth_for_each_sample),
    device_test(samples_are_kept_between_passes_and_blended_one_by_one),
    device_test(a_pass_that_only_clears_still_resolves),
    device_test(inputs_are_taken_at_the_centre_unless_they_are_centroid),
    device_test(a_discard_drops_all_the_samples_of_a_pixel),
    device_test(lines_and_points_reach_multisampled_targets),
    {0},
};
