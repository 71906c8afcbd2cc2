// States crossed with each other, since the CPU back end has a loop of its own for many of them.
#include "conformance/device/suite.h"

#include <southpaw/runtime/batch.h>

enum {
    SIDE = 24
};

static bool is_cpu(const sp_device *device)
{
    return sp_device_describe(device).backend == SP_BACKEND_CPU;
}

// A driver compiles each case anew, so it gets only some. No axis has a length that 13 divides.
static int step_between_cases(const sp_device *device)
{
    return is_cpu(device) ? 1 : 13;
}

static int take_digit(int *number, int base)
{
    int digit = *number % base;
    *number /= base;
    return digit;
}

// --- Sampling [7.18] ---

static sp_image *make_noise(sp_format format)
{
    sp_image *bytes = sp_image_create(&(sp_image){.width = 32, .height = 16, .mips = 3});
    assert_ok(bytes);
    uint64_t seed = 1;
    random_bytes(&seed, bytes->data, sp_image_size(bytes));
    sp_image *image = sp_image_convert(bytes, format);
    assert_ok(image);
    sp_image_destroy(bytes);
    return image;
}

// An offset is in texels of each level, and so moves the two by different amounts.
static sp_color sample_shifted(const sp_image *image, sp_sampler_desc sampler, sp_vec4 at,
                               sp_vec2 offset)
{
    float lod = sp_clamp(at.w, 0, (float)(image->mips - 1));
    lod = sampler.mip_filter == SP_FILTER_POINT ? floorf(lod + 0.5f) : lod;
    sampler.min_filter = sampler.mag_filter = at.w <= 0 ? sampler.mag_filter : sampler.min_filter;
    sp_color levels[2];
    for (int i = 0; i < 2; i++) {
        int mip = (int)(i ? ceilf(lod) : floorf(lod));
        levels[i] = rule_sample(image, 0, &sampler, at.x + offset.x / (float)(image->width >> mip),
                                at.y + offset.y / (float)(image->height >> mip), mip);
    }
    sp_color color = sp_color_lerp(levels[0], levels[1], lod - floorf(lod));
    return image->format == SP_FORMAT_R32F ? sp_rgb(color.r, 0, 0) : color;
}

// Every coordinate is an odd number of 512ths, which 8 bits of fraction hold at every level, and
// every level of detail an odd number of 16ths. So no pixel is near a choice between two texels.
static void check_sampling(sp_device *device, const sp_image *image, sp_texture texture,
                           sp_sampler_desc sampler, bool shifted)
{
    const box mapping = {.coords = {-0.75f, -0.75f, 0, -0.5f},
                         .across = {SIDE * 27 / 256.0f, SIDE * 2 / 256.0f},
                         .down = {SIDE * 2 / 256.0f, SIDE * 25 / 256.0f, 0, SIDE / 8.0f}};
    sp_texture target = begin_target(device, SP_FORMAT_RGBA32F, SIDE, SIDE);
    use_pipeline(device,
                 (sp_pipeline_desc){.pixel_shader = shifted ? &suite_PSShifted : &suite_PSLevel});
    use_sampler(device, 0, sampler);
    sp_set_texture(device, SP_STAGE_PIXEL, 0, texture);
    draw_box(device, mapping);
    const sp_image *picture = end_target(device, target);
    for (int y = 0; y < SIDE; y++) {
        for (int x = 0; x < SIDE; x++) {
            sp_vec4 at = sp_vec4_add(
                mapping.coords, sp_vec4_add(sp_vec4_scale(mapping.across, ((float)x + 0.5f) / SIDE),
                                            sp_vec4_scale(mapping.down, ((float)y + 0.5f) / SIDE)));
            sp_vec2 offset = shifted ? (sp_vec2){2, -3} : (sp_vec2){0};
            // A GPU may filter bytes in 8 bits, once for each of three directions.
            assert_pixel(picture, x, y, is_cpu(device) ? 0.05f * STEP : 3 * STEP,
                         sample_shifted(image, sampler, at, offset));
        }
    }
}

static void formats_filters_address_modes_and_offsets_all_combine(void **state)
{
    static const sp_format formats[] = {SP_FORMAT_RGBA8, SP_FORMAT_RGBA8_SRGB, SP_FORMAT_RGBA16F,
                                        SP_FORMAT_R32F};
    const int modes = SP_ADDRESS_BORDER + 1;
    for (int format = 0; format < (int)SP_COUNT_OF(formats); format++) {
        if (!sp_device_format_support(*state, formats[format]).filter) {
            continue;
        }
        sp_image *image = make_noise(formats[format]);
        sp_texture texture = make_texture(*state, (sp_texture_desc){.image = image});
        int step = step_between_cases(*state);
        for (int number = format % step; number < 16 * modes; number += step) {
            int digits = number;
            sp_sampler_desc sampler = {.border = (sp_border)(number % 3)};
            sampler.min_filter = (sp_filter)take_digit(&digits, 2);
            sampler.mag_filter = (sp_filter)take_digit(&digits, 2);
            sampler.mip_filter = (sp_filter)take_digit(&digits, 2);
            bool shifted = take_digit(&digits, 2);
            sampler.address_u = sampler.address_v = (sp_address)digits;
            check_sampling(*state, image, texture, sampler, shifted);
        }
        sp_image_destroy(image);
    }
}

// Direct3D leaves this open. The CPU back end promises it, for taps on a row, a column, or neither.
static void an_infinite_texel_with_no_weight_has_no_effect_on_the_cpu(void **state)
{
    if (!is_cpu(*state)) {
        skip();
    }
    sp_color texels[3][3];
    for (int i = 0; i < 9; i++) {
        float value = i / 3 == 2 || i % 3 == 2 ? INFINITY : (float)(1 + i);
        texels[i / 3][i % 3] = (sp_color){value, value, value, value};
    }
    sp_image image = {SP_FORMAT_RGBA32F, 3, 3, .data = texels};
    sp_texture texture = make_texture(*state, (sp_texture_desc){.image = &image});
    // The finite texels are 1 and 2, above 4 and 5.
    const sp_vec3 cases[] = {{1, 1.5f, 4.5f}, {1.5f, 1, 3.5f}, {1.5f, 1.5f, 5}, {1, 1, 3}};
    for (size_t i = 0; i < SP_COUNT_OF(cases); i++) {
        sp_texture target = begin_target(*state, SP_FORMAT_RGBA32F, 4, 4);
        use_pipeline(*state, (sp_pipeline_desc){.pixel_shader = &suite_PSLevel});
        sp_set_texture(*state, SP_STAGE_PIXEL, 0, texture);
        draw_box(*state, (box){.coords = {cases[i].x / 3, cases[i].y / 3}});
        float wanted = cases[i].z;
        assert_filled(end_target(*state, target), sp_rgba(wanted, wanted, wanted, wanted));
    }
}

// --- Blending [17.5] ---

static sp_color blend_into(sp_format format, const sp_blend_state *blend, sp_color source,
                           sp_color light, sp_color constant)
{
    return rule_load(format, rule_store(format, rule_blend(blend, source, light, constant)));
}

// One draw covers every pixel once, and from the middle of column 2 on a second time.
static void check_blend(sp_device *device, sp_format format, int samples, sp_blend_state blend)
{
    const sp_color first = {0.8f, 0.2f, 0.6f, 0.4f};
    const sp_color second = {0.2f, 0.6f, 0.4f, 0.8f};
    const sp_color constant = {0.25f, 0.5f, 0.75f, 0.125f};
    sp_color_target color = {test_target(device, format, 8, 4), .clear = {0.4f, 0.8f, 0.2f, 0.6f}};
    sp_texture result = color.texture;
    if (samples > 1) {
        color.resolve = result;
        color.texture = make_texture(
            device, (sp_texture_desc){.format = format, .width = 8, .height = 4, .samples = 4});
    }
    assert_ok(sp_pass_begin(device, &(sp_pass_desc){{color}}));
    use_pipeline(device, (sp_pipeline_desc){.blend = {blend}});
    sp_set_blend_constant(device, constant);
    vertex vertices[12];
    box_vertices(device, (box){.color = first}, vertices);
    box_vertices(device, (box){{2.5f, 0, 5.5f, 4}, .color = second}, vertices + 6);
    draw_vertices(device, vertices, 12);
    const sp_image *picture = end_target(device, result);

    sp_color cleared = rule_load(format, rule_store(format, color.clear));
    sp_color once = blend_into(format, &blend, first, cleared, constant);
    sp_color twice = blend_into(format, &blend, second, once, constant);
    sp_color edge = sp_color_lerp(once, twice, samples > 1 ? 0.5f : 1);
    // A step for each of two blends and the resolve, if they round; a half has 11 bits.
    float tolerance = format == SP_FORMAT_R32F || format == SP_FORMAT_RGBA32F ? 1e-5f
                      : format == SP_FORMAT_RGBA16F                           ? 0.008f
                                                                              : 3 * STEP;
    for (int x = 0; x < 8; x++) {
        assert_pixel(picture, x, x % 4, tolerance,
                     rule_store(format, x < 2    ? once
                                        : x == 2 ? edge
                                                 : twice));
    }
}

static sp_blend_equation random_equation(uint64_t *seed, bool for_alpha)
{
    sp_blend_factor factors[2];
    for (int i = 0; i < 2; i++) {
        do {
            factors[i] = (sp_blend_factor)(1 + test_random(seed) % SP_FACTOR_INV_CONSTANT);
        } while (factors[i] == SP_FACTOR_SRC_ALPHA_SATURATE && (i || for_alpha));
    }
    // Adding is by far the most usual, and has the most loops.
    uint32_t op = test_random(seed) % (2 * SP_BLEND_OP_MAX);
    return (sp_blend_equation){factors[0], factors[1],
                               op <= SP_BLEND_OP_MAX ? (sp_blend_op)op : SP_BLEND_OP_ADD};
}

static void random_blends_are_right_in_every_kind_of_target(void **state)
{
    static const sp_format formats[] = {SP_FORMAT_RGBA8, SP_FORMAT_RGBA16F, SP_FORMAT_RGBA32F,
                                        SP_FORMAT_R32F, SP_FORMAT_RGBA8_SRGB};
    uint64_t seed = 1;
    // A driver compiles each anew, and so gets only a few.
    int count = is_cpu(*state) ? 600 : 24;
    for (int i = 0; i < count; i++) {
        sp_format format = formats[i % (is_cpu(*state) ? 5 : 3)];
        sp_format_support support = sp_device_format_support(*state, format);
        sp_blend_state blend = {random_equation(&seed, false)};
        blend.alpha = random_equation(&seed, true);
        blend.keep_channels = i % 7 ? 0 : test_random(&seed) % SP_CHANNEL_ALL;
        if (support.blend) {
            check_blend(*state, format, i % 2 && support.multisample ? 4 : 1, blend);
        }
    }
}

// Each column is a triangle's or two. A tint beyond 0 to 1 is clamped only after the product.
static void check_tints(sp_device *device, sp_blend_equation equation, int count)
{
    static const sp_color tints[] = {{1, 1, 1, 1},        {0.9f, 0.5f, 0.1f, 0.7f},
                                     {0, 0, 0, 0},        {0.3f, 1, 0.6f, 1},
                                     {3, 0.5f, 1.25f, 1}, {1, 0.2f, 1, 0.5f},
                                     {-1, 0.5f, 1, 1.1f}, {0.5f, 0.5f, 0.5f, 0.5f}};
    const sp_color texel = {200 * STEP, 255 * STEP, 70 * STEP, 220 * STEP};
    const sp_color clear = {40 * STEP, 120 * STEP, 250 * STEP, 100 * STEP};
    sp_blend_state blend = {equation, equation};
    sp_texture texture = make_solid_texture(device, texel);
    sp_texture target = test_target(device, SP_FORMAT_RGBA8, count, 4);
    assert_ok(sp_pass_begin(device, &(sp_pass_desc){{{target, .clear = clear}}}));
    use_pipeline(device, (sp_pipeline_desc){.pixel_shader = &suite_PSSprite, .blend = {blend}});
    sp_set_texture(device, SP_STAGE_PIXEL, 0, texture);
    vertex vertices[SP_COUNT_OF(tints)][6];
    for (int i = 0; i < count; i++) {
        box_vertices(device, (box){{(float)i, 0, 1, 4}, .color = tints[i]}, vertices[i]);
    }
    draw_vertices(device, vertices[0], 6 * count);
    const sp_image *picture = end_target(device, target);
    for (int i = 0; i < 4 * count; i++) {
        sp_color tint = tints[i / 4];
        sp_color source = {sp_clamp(texel.r * tint.r, 0, 1), sp_clamp(texel.g * tint.g, 0, 1),
                           sp_clamp(texel.b * tint.b, 0, 1), sp_clamp(texel.a * tint.a, 0, 1)};
        sp_color exact = rule_blend(&blend, source, clear, WHITE);
        exact =
            (sp_color){fminf(exact.r, 1), fminf(exact.g, 1), fminf(exact.b, 1), fminf(exact.a, 1)};
        // A GPU may round the source to bytes before it blends.
        assert_pixel(picture, i / 4, i % 4, (is_cpu(device) ? 0.55f : 2) * STEP, exact);
    }
}

static void a_tinted_sample_is_blended_to_the_nearest_byte(void **state)
{
    static const sp_blend_equation equations[] = {{SP_FACTOR_ONE, SP_FACTOR_INV_SRC_ALPHA},
                                                  {SP_FACTOR_SRC_ALPHA, SP_FACTOR_INV_SRC_ALPHA},
                                                  {SP_FACTOR_SRC_ALPHA, SP_FACTOR_ONE},
                                                  {SP_FACTOR_ZERO, SP_FACTOR_SRC_ALPHA},
                                                  {SP_FACTOR_DST_COLOR, SP_FACTOR_INV_SRC_ALPHA}};
    for (size_t i = 0; i < SP_COUNT_OF(equations); i++) {
        check_tints(*state, equations[i], 4);
        check_tints(*state, equations[i], 8);
    }
}

static void only_a_sample_times_flat_inputs_counts_as_tinted(void **state)
{
    (void)state;
    for (int simd = 0; simd < SP_SIMD_COUNT; simd++) {
        if (suite_PSSprite.cpu[simd]) {
            assert_true(suite_PSSprite.cpu[simd]->tinting.applies);
            assert_true(suite_PSShifted.cpu[simd]->tinting.applies);
            assert_false(suite_PSTextured.cpu[simd]->tinting.applies);
            assert_false(suite_PSLevel.cpu[simd]->tinting.applies);
            assert_false(suite_PSCutout.cpu[simd]->tinting.applies);
        }
    }
}

// --- Updates ---

// The pixel shader reads the texture in even columns, and the vertex shader in odd ones. Runs of
// draws between updates are short, and then longer than the CPU back end searches.
static void every_draw_sees_the_last_update_before_it(void **state)
{
    enum {
        WIDTH = 400
    };
    sp_device *device = *state;
    sp_texture texture = make_solid_texture(device, CLEAR);
    sp_pipeline pipelines[2] = {
        make_pipeline(device, (sp_pipeline_desc){.pixel_shader = &suite_PSTextured}),
        make_pipeline(device, (sp_pipeline_desc){&suite_VSRegisters, &suite_PSColor})};
    sp_texture target = begin_target(device, SP_FORMAT_RGBA8, WIDTH, 1);
    static const float zeros[4 * 4096];
    const int slots[] = {1, 2, 3, 7, 13};
    for (size_t i = 0; i < SP_COUNT_OF(slots); i++) {
        use_constants(device, SP_STAGE_VERTEX, slots[i], zeros, sizeof zeros);
    }
    sp_set_texture(device, SP_STAGE_PIXEL, 0, texture);
    sp_set_texture(device, SP_STAGE_VERTEX, 15, texture);
    vertex cover[6];
    box_vertices(device, (box){.color = WHITE}, cover);
    sp_set_vertices(device, 0, make_buffer(device, SP_BUFFER_VERTEX, cover, sizeof cover), 0);
    uint8_t texel[4] = {0, 0, 0, 255};
    uint8_t seen[WIDTH];
    for (int x = 0; x < WIDTH; x++) {
        if (x % 3 == 0 && (x < 60 || x > 360)) {
            texel[0]++;
            sp_image image = {.width = 1, .height = 1, .data = texel};
            assert_ok(sp_texture_update(device, texture, &image, NULL));
        }
        seen[x] = texel[0];
        sp_set_pipeline(device, pipelines[x % 2]);
        sp_set_scissor(device, (sp_irect){x, 0, 1, 1});
        assert_ok(sp_draw(device, &(sp_draw_desc){.count = 6}));
    }
    const sp_image *picture = end_target(device, target);
    for (int x = 0; x < WIDTH; x++) {
        assert_pixel(picture, x, 0, STEP / 2, sp_rgb(seen[x] * STEP, 0, 0));
    }
}

const struct CMUnitTest combination_tests[] = {
    device_test(formats_filters_address_modes_and_offsets_all_combine),
    device_test(an_infinite_texel_with_no_weight_has_no_effect_on_the_cpu),
    device_test(random_blends_are_right_in_every_kind_of_target),
    device_test(a_tinted_sample_is_blended_to_the_nearest_byte),
    device_test(every_draw_sees_the_last_update_before_it),
    device_test(only_a_sample_times_flat_inputs_counts_as_tinted),
    {0},
};
