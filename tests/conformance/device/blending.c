// Blending and write masks [17.5].
#include "conformance/device/suite.h"

enum {
    SIDE = 16,
    FACTORS = SP_FACTOR_INV_CONSTANT
};

// Blends random texels over random pixels. The first rows pair opaque and transparent ones.
static void check_blend(sp_device *device, sp_format format, sp_blend_state blend)
{
    uint8_t bytes[2][SIDE * SIDE][4];
    uint64_t seed = 1 + blend.color.src;
    random_bytes(&seed, bytes, sizeof bytes);
    for (int i = 0; i < 4 * SIDE; i++) {
        bytes[0][i][3] = i / SIDE % 2 ? 255 : 0;
        bytes[1][i][3] = i / SIDE / 2 ? 255 : 0;
    }
    sp_color constant = random_color(&seed);
    sp_image source = {.width = SIDE, .height = SIDE, .data = bytes[0]};
    sp_image *before =
        sp_image_convert(&(sp_image){.width = SIDE, .height = SIDE, .data = bytes[1]}, format);
    sp_texture target = make_texture(device, (sp_texture_desc){before, .render_target = true});
    sp_image_destroy(before);
    const sp_image *destination = test_read(device, target);

    assert_ok(sp_pass_begin(device, &(sp_pass_desc){.colors[0] = {target, .keep = true}}));
    use_pipeline(device, (sp_pipeline_desc){.pixel_shader = &suite_PSTextured, .blend[0] = blend});
    use_sampler(device, 0, (sp_sampler_desc){SP_FILTER_POINT, SP_FILTER_POINT, SP_FILTER_POINT});
    sp_set_texture(device, SP_STAGE_PIXEL, 0, make_texture(device, (sp_texture_desc){&source}));
    sp_set_blend_constant(device, constant);
    draw_box(device, (box){.color = WHITE, .across.x = 1, .down.y = 1});
    const sp_image *picture = end_target(device, target);

    bool bytewise = sp_format_describe(format)->block_bytes == sp_format_describe(format)->channels;
    for (int y = 0; y < SIDE; y++) {
        for (int x = 0; x < SIDE; x++) {
            sp_color blended =
                rule_blend(&blend, test_pixel(&source, x, y),
                           rule_load(format, test_pixel(destination, x, y)), constant);
            assert_pixel(picture, x, y, bytewise ? STEP : 2e-3f, rule_store(format, blended));
        }
    }
}

static sp_blend_factor factor(int index)
{
    return (sp_blend_factor)(SP_FACTOR_ZERO + index % FACTORS);
}

static void every_factor_works_in_all_four_places(void **state)
{
    for (int i = 0; i < FACTORS; i++) {
        sp_blend_state blend = {{factor(i), factor(i + 3)}, {factor(i + 5), factor(i + 9)}};
        check_blend(*state, SP_FORMAT_RGBA8, blend);
        check_blend(*state, i % 2 ? SP_FORMAT_RGBA16F : SP_FORMAT_RGBA8_SRGB, blend);
    }
}

static void every_operation_works_for_colour_and_alpha(void **state)
{
    for (int op = 0; op <= SP_BLEND_OP_MAX; op++) {
        sp_blend_state blend = {
            {SP_FACTOR_SRC_ALPHA, SP_FACTOR_INV_SRC_COLOR, (sp_blend_op)op},
            {SP_FACTOR_CONSTANT, SP_FACTOR_ONE, (sp_blend_op)((op + 1) % (SP_BLEND_OP_MAX + 1))}};
        check_blend(*state, SP_FORMAT_RGBA8, blend);
        check_blend(*state, SP_FORMAT_RGBA16F, blend);
    }
}

static const sp_blend_equation straight = {SP_FACTOR_SRC_ALPHA, SP_FACTOR_INV_SRC_ALPHA};
static const sp_blend_equation premultiplied = {SP_FACTOR_ONE, SP_FACTOR_INV_SRC_ALPHA};
static const sp_blend_equation additive = {SP_FACTOR_ONE, SP_FACTOR_ONE};

static void the_usual_blends_are_right(void **state)
{
    const sp_blend_state blends[] = {
        {straight, straight},
        {straight, premultiplied},
        {straight},
        {premultiplied, premultiplied},
        {premultiplied, premultiplied, SP_CHANNEL_A},
        {straight, premultiplied, SP_CHANNEL_G},
        {additive, additive},
        {{SP_FACTOR_DST_COLOR, SP_FACTOR_INV_SRC_ALPHA}, premultiplied},
    };
    for (size_t i = 0; i < SP_COUNT_OF(blends); i++) {
        check_blend(*state, SP_FORMAT_RGBA8, blends[i]);
    }
}

static void every_format_that_claims_to_blend_does(void **state)
{
    const sp_blend_state blend = {{SP_FACTOR_DST_ALPHA, SP_FACTOR_INV_SRC_ALPHA}, straight};
    for (sp_format format = SP_FORMAT_RGBA8; format <= SP_FORMAT_RGBA32F; format++) {
        bool blends = sp_device_format_support(*state, format).blend;
        assert_true(blends || format >= SP_FORMAT_R32F);
        if (blends) {
            check_blend(*state, format, blend);
        }
    }
}

static void every_mask_keeps_its_channels(void **state)
{
    sp_device *device = *state;
    const sp_color clear = {0.2f, 0.4f, 0.6f, 0.8f};
    assert_ok(sp_pass_begin(device, &(sp_pass_desc){.colors[0].clear = clear}));
    use_pipeline(device, (sp_pipeline_desc){0});
    draw_box(device, (box){{0, 1, 16, 1}, 0.5f, CLEAR});
    for (unsigned kept = 0; kept <= SP_CHANNEL_ALL; kept++) {
        use_pipeline(device, (sp_pipeline_desc){.blend[0].keep_channels = kept});
        draw_box(device, (box){{(float)kept, 0, 1, 2}, .color = WHITE});
    }
    const sp_image *picture = end_screen(device);
    for (unsigned kept = 0; kept <= SP_CHANNEL_ALL; kept++) {
        sp_blend_state mask = {.keep_channels = kept};
        assert_pixel(picture, (int)kept, 0, 1e-6f, rule_blend(&mask, WHITE, clear, WHITE));
        assert_pixel(picture, (int)kept, 1, 0, rule_blend(&mask, WHITE, CLEAR, WHITE));
    }
}

static void bytes_clamp_the_source_before_blending_and_floats_do_not(void **state)
{
    sp_device *device = *state;
    const sp_blend_equation scaled = {SP_FACTOR_CONSTANT, SP_FACTOR_ONE};
    const sp_format formats[] = {SP_FORMAT_RGBA8, SP_FORMAT_RGBA16F};
    const sp_color expected[] = {{0.6f, 0.4f, 0.6f, 0.4f}, {1.2f, 0, 0.6f, 0.4f}};
    for (int i = 0; i < 2; i++) {
        sp_texture target = begin_target(device, formats[i], 4, 4);
        use_pipeline(device, (sp_pipeline_desc){.blend[0] = {scaled, scaled}});
        draw_box(device, (box){.color = {0.4f, 0.4f, 0.4f, 0.4f}});
        sp_set_blend_constant(device, (sp_color){0.2f, 0.2f, 0.2f, 0.2f});
        draw_box(device, (box){.color = {4, -2, 1, 0}});
        assert_pixel(end_target(device, target), 1, 1, 2e-3f, expected[i]);
    }
}

static void blended_triangles_keep_their_order_within_a_draw(void **state)
{
    enum {
        LAYERS = 200
    };
    sp_device *device = *state;
    const sp_blend_equation difference = {SP_FACTOR_ONE, SP_FACTOR_ONE, SP_BLEND_OP_SUBTRACT};
    sp_texture target = begin_target(device, SP_FORMAT_RGBA8, 70, 70);
    use_pipeline(device, (sp_pipeline_desc){.blend[0] = {difference, difference}});
    vertex vertices[LAYERS][6];
    for (int i = 0; i < LAYERS; i++) {
        float level = (float)(i + 1) / 255;
        box_vertices(device, (box){{61, 62, 5, 4}, .color = {level, 0, 0, 0}}, vertices[i]);
    }
    draw_vertices(device, vertices[0], LAYERS * 6);
    // 200 - (199 - (198 - ...)) is 100.
    assert_box(end_target(device, target), (sp_irect){61, 62, 5, 4}, sp_rgba(100 / 255.0f, 0, 0, 0),
               CLEAR);
}

const struct CMUnitTest blending_tests[] = {
    device_test(every_factor_works_in_all_four_places),
    device_test(every_operation_works_for_colour_and_alpha),
    device_test(the_usual_blends_are_right),
    device_test(every_format_that_claims_to_blend_does),
    device_test(every_mask_keeps_its_channels),
    device_test(bytes_clamp_the_source_before_blending_and_floats_do_not),
    device_test(blended_triangles_keep_their_order_within_a_draw),
    {0},
};
