// Passes and their targets: formats, clears, levels, several at once, and the screen.
#include "conformance/device/suite.h"

static void every_format_is_cleared_and_drawn_to_by_one_pipeline(void **state)
{
    sp_device *device = *state;
    const sp_color clear = {0.25f, 0.75f, 0.125f, 0.625f};
    const sp_color colors[] = {{0.375f, 0.0078125f, 0.875f, 0.25f}, {3.5f, -2, 1024, -0.5f}};
    sp_pipeline plain = make_pipeline(device, (sp_pipeline_desc){0});
    for (sp_format format = SP_FORMAT_RGBA8; format <= SP_FORMAT_RGBA32F; format++) {
        assert_true(sp_device_format_support(device, format).render_target);
        sp_texture target = test_target(device, format, 4, 2);
        assert_ok(sp_pass_begin(device, &(sp_pass_desc){.colors[0] = {target, .clear = clear}}));
        sp_set_pipeline(device, plain);
        draw_box(device, (box){{0, 0, 1, 1}, .color = colors[0]});
        draw_box(device, (box){{1, 0, 1, 1}, .color = colors[1]});
        const sp_image *picture = end_target(device, target);
        float tolerance = format == SP_FORMAT_RGBA8_SRGB ? STEP : 1e-6f;
        assert_pixel(picture, 0, 0, tolerance, rule_store(format, colors[0]));
        assert_pixel(picture, 1, 0, tolerance, rule_store(format, colors[1]));
        assert_pixel(picture, 3, 1, tolerance, rule_store(format, clear));
    }
}

// Within 0.6 of a step [3.2.3.6], so values 0.39 from a byte must give that byte.
static void colours_round_to_the_nearest_byte_and_nan_to_zero(void **state)
{
    sp_device *device = *state;
    sp_texture target = begin_target(device, SP_FORMAT_RGBA8, 256, 2);
    use_pipeline(device, (sp_pipeline_desc){.topology = SP_TOPOLOGY_POINTS});
    vertex points[257];
    for (int x = 0; x < 256; x++) {
        float exact = (float)x / 255;
        points[x] = vertex_at(device, (float)x + 0.5f, 0.5f, 0,
                              (sp_color){exact, exact + 0.39f * STEP, exact - 0.39f * STEP, exact});
    }
    points[256] = vertex_at(device, 0.5f, 1.5f, 0, (sp_color){NAN, 1, 1, 1});
    draw_vertices(device, points, SP_COUNT_OF(points));
    const sp_image *picture = end_target(device, target);
    for (int x = 0; x < 256; x++) {
        float exact = (float)x / 255;
        assert_pixel(picture, x, 0, 0, (sp_color){exact, exact, exact, exact});
    }
    assert_pixel(picture, 0, 1, 0, (sp_color){0, 1, 1, 1});
}

static void srgb_bytes_survive_sampling_and_drawing(void **state)
{
    sp_device *device = *state;
    uint8_t texels[256][4];
    for (int i = 0; i < 256 * 4; i++) {
        texels[i / 4][i % 4] = (uint8_t)(i / 4 + i % 4 * 60);
    }
    sp_image image = {.width = 16, .height = 16, .data = texels};
    sp_texture texture = make_texture(device, (sp_texture_desc){&image, .srgb = true});
    sp_texture target = begin_target(device, SP_FORMAT_RGBA8_SRGB, 16, 16);
    use_pipeline(device, (sp_pipeline_desc){.pixel_shader = &suite_PSTextured});
    sp_set_texture(device, SP_STAGE_PIXEL, 0, texture);
    draw_box(device, (box){.color = WHITE, .across.x = 1, .down.y = 1});
    assert_memory_equal(end_target(device, target)->data, texels, sizeof texels);
}

static void four_targets_have_their_own_formats_clears_and_blends(void **state)
{
    sp_device *device = *state;
    const sp_format formats[] = {SP_FORMAT_RGBA8, SP_FORMAT_RGBA16F, SP_FORMAT_RGBA8_SRGB,
                                 SP_FORMAT_RG32F};
    const sp_color color = {0.25f, 0.5f, 0.125f, 0.75f};
    const sp_pipeline_desc pipeline = {
        .pixel_shader = &suite_PSTargets,
        .blend[1].color = {SP_FACTOR_ONE, SP_FACTOR_ONE},
        .blend[2].keep_channels = SP_CHANNEL_G,
    };
    sp_pass_desc pass = {.depth.texture = test_target(device, SP_FORMAT_D16, 70, 9)};
    for (int i = 0; i < 4; i++) {
        pass.colors[i].texture = test_target(device, formats[i], 70, 9);
        pass.colors[i].clear = (sp_color){(float)(i & 1), (float)(i >> 1), 1, 0};
    }
    assert_ok(sp_pass_begin(device, &pass));
    use_pipeline(device, pipeline);
    draw_box(device, (box){{60, 2, 8, 4}, 0.5f, color, .coords = {7, -8}});
    draw_box(device, (box){{60, 2, 8, 4}, 0.75f, WHITE});
    assert_ok(sp_pass_end(device));
    for (int i = 0; i < 4; i++) {
        const sp_image *picture = test_read(device, pass.colors[i].texture);
        sp_color clear = pass.colors[i].clear;
        sp_color drawn =
            rule_blend(&pipeline.blend[i], i < 3 ? color : sp_rgb(7, -8, 0), clear, WHITE);
        assert_pixel(picture, 65, 3, STEP, rule_store(formats[i], drawn));
        assert_pixel(picture, 69, 3, 0, rule_store(formats[i], clear));
    }
}

static void targets_that_a_shader_does_not_write_are_left_alone(void **state)
{
    sp_device *device = *state;
    sp_pass_desc pass = begin_targets(device, SP_FORMAT_RGBA8, 8, 8);
    use_pipeline(device, (sp_pipeline_desc){.pixel_shader = &suite_PSTargets});
    draw_box(device, (box){.color = BLUE});
    use_pipeline(device, (sp_pipeline_desc){0});
    draw_box(device, (box){.color = RED});
    assert_filled(end_target(device, pass.colors[0].texture), RED);
    assert_filled(test_read(device, pass.colors[1].texture), BLUE);
}

static void a_pass_keeps_or_clears_colour_and_depth_apart(void **state)
{
    static const char *const expected[] = {"gg ", "rg ", ".g ", "rg "};
    sp_device *device = *state;
    sp_pipeline plain = make_pipeline(device, (sp_pipeline_desc){0});
    for (int i = 0; i < 4; i++) {
        bool keep_color = i & 1;
        bool keep_depth = i & 2;
        begin_screen(device);
        sp_set_pipeline(device, plain);
        draw_box(device, (box){{0, 0, 1, 1}, 0.25f, RED});
        assert_ok(sp_pass_end(device) && sp_device_present(device));
        assert_ok(sp_pass_begin(
            device, &(sp_pass_desc){.colors[0].keep = keep_color, .depth.keep = keep_depth}));
        sp_set_pipeline(device, plain);
        float left = keep_color && !keep_depth ? 1 : 0;
        draw_box(device, (box){{left, 0, 2 - left, 1}, 0.5f, GREEN});
        assert_pattern(end_screen(device), expected[i]);
    }
}

static void new_targets_hold_zeros_where_an_old_one_was(void **state)
{
    sp_device *device = *state;
    const sp_format formats[] = {SP_FORMAT_RGBA8, SP_FORMAT_D32F, SP_FORMAT_RGBA8, SP_FORMAT_D24S8};
    for (size_t i = 0; i < SP_COUNT_OF(formats); i++) {
        sp_texture target = test_target(device, formats[i], 70, 70);
        sp_pass_desc pass = i % 2 ? (sp_pass_desc){.depth.texture = target}
                                  : (sp_pass_desc){.colors[0] = {target, .clear = WHITE}};
        assert_filled(test_read(device, target), i % 2 ? sp_rgb(0, 0, 0) : CLEAR);
        assert_ok(sp_pass_begin(device, &pass));
        assert_filled(end_target(device, target), i % 2 ? RED : WHITE);
        sp_texture_destroy(device, target);
    }
}

static void a_pass_draws_to_one_mip_of_one_layer(void **state)
{
    sp_device *device = *state;
    for (sp_texture_kind kind = SP_TEXTURE_2D_ARRAY; kind <= SP_TEXTURE_CUBE; kind++) {
        sp_texture texture = make_texture(device, (sp_texture_desc){.kind = kind,
                                                                    .width = 10,
                                                                    .height = 10,
                                                                    .mips = 3,
                                                                    .layers = 6,
                                                                    .render_target = true});
        assert_ok(sp_pass_begin(device, &(sp_pass_desc){.colors[0] = {texture, 1, 4, BLUE}}));
        assert_int_equal(sp_pass_describe(device).width, 5);
        use_pipeline(device, (sp_pipeline_desc){0});
        draw_box(device, (box){{1, 2, 3, 1}, .color = RED});
        assert_ok(sp_pass_end(device));
        for (int level = 0; level < 3 * 6; level++) {
            bool drawn = level % 3 == 1 && level / 3 == 4;
            assert_box(test_read_level(device, texture, level % 3, level / 3),
                       (sp_irect){1, 2, 3, 1}, drawn ? RED : CLEAR, drawn ? BLUE : CLEAR);
        }
    }
}

// Each pass samples the last one's picture, moved a pixel right and wrapping round.
static void a_target_is_sampled_by_the_next_pass_and_then_drawn_to_again(void **state)
{
    sp_device *device = *state;
    sp_texture targets[2] = {sp_device_screen(device),
                             test_target(device, SP_FORMAT_RGBA8, 64, 64)};
    sp_pipeline textured =
        make_pipeline(device, (sp_pipeline_desc){.pixel_shader = &suite_PSTextured});
    begin_screen(device);
    use_pipeline(device, (sp_pipeline_desc){0});
    draw_box(device, (box){{60, 5, 3, 2}, .color = GREEN});
    assert_ok(sp_pass_end(device));
    for (int i = 0; i < 6; i++) {
        assert_ok(
            sp_pass_begin(device, &(sp_pass_desc){.colors[0].texture = targets[(i + 1) % 2]}));
        sp_set_pipeline(device, textured);
        sp_set_texture(device, SP_STAGE_PIXEL, 0, targets[i % 2]);
        draw_box(device, (box){.color = WHITE, .coords.x = -1 / 64.0f, .across.x = 1, .down.y = 1});
        assert_ok(sp_pass_end(device));
    }
    assert_box(test_read(device, targets[0]), (sp_irect){2, 5, 3, 2}, GREEN, CLEAR);
}

static void the_screen_is_resized_between_frames(void **state)
{
    sp_device *device = *state;
    const sp_irect sizes[] = {{0, 0, 1, 1}, {0, 0, 333, 3}, {0, 0, 2, 129}, {0, 0, 65, 65}};
    sp_pipeline plain = make_pipeline(device, (sp_pipeline_desc){0});
    for (size_t i = 0; i < SP_COUNT_OF(sizes); i++) {
        assert_ok(sp_device_resize(device, sizes[i].width, sizes[i].height));
        begin_screen(device);
        sp_set_pipeline(device, plain);
        draw_box(device, (box){.color = RED});
        assert_ok(sp_pass_end(device) && sp_device_present(device));
        const sp_image *picture = test_read(device, sp_device_screen(device));
        assert_int_equal(picture->width, sizes[i].width);
        assert_int_equal(picture->height, sizes[i].height);
        assert_filled(picture, RED);
    }
}

const struct CMUnitTest target_tests[] = {
    device_test(every_format_is_cleared_and_drawn_to_by_one_pipeline),
    device_test(colours_round_to_the_nearest_byte_and_nan_to_zero),
    device_test(srgb_bytes_survive_sampling_and_drawing),
    device_test(four_targets_have_their_own_formats_clears_and_blends),
    device_test(targets_that_a_shader_does_not_write_are_left_alone),
    device_test(a_pass_keeps_or_clears_colour_and_depth_apart),
    device_test(new_targets_hold_zeros_where_an_old_one_was),
    device_test(a_pass_draws_to_one_mip_of_one_layer),
    device_test(a_target_is_sampled_by_the_next_pass_and_then_drawn_to_again),
    device_test(the_screen_is_resized_between_frames),
    {0},
};
