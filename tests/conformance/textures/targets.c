// Drawing to every format, eight targets at a time, and to every kind of texture.
#include "conformance/textures/suite.h"

// More than one tile of the CPU back end, and no whole number of quads.
enum {
    WIDTH = 71,
    HEIGHT = 5,
};

static bool can_draw(sp_device *device, sp_format format)
{
    return sp_device_format_support(device, format).render_target;
}

// Writes what is made for z = `first` to the first target, and so on.
static void draw_made(sp_device *device, sp_format format, int first, int count,
                      sp_pipeline_desc desc)
{
    draw_code(
        device,
        text("%svoid main(float4 p : SV_Position, out %s colors[%d] : SV_Target)\n"
             "{ [unroll] for (int i = 0; i < %d; i++) colors[i] = made(int3(p.xy, %d + i)); }",
             made_source(format), hlsl_type(format), count, count, first),
        desc);
}

static void assert_made(const sp_image *level, int z)
{
    for (int i = 0; i < level->width * level->height; i++) {
        int x = i % level->width;
        int y = i / level->width;
        assert_stored(level->format, texel_at(level, 0, x, y, 0),
                      made_texel(level->format, x, y, z), i);
    }
}

static void eight_targets_of_every_format_take_their_own_outputs(void **state)
{
    for (int f = 0; f < FORMAT_COUNT; f++) {
        sp_format format = format_rules[f].format;
        if (!can_draw(*state, format)) {
            continue;
        }
        sp_pass_desc pass = {0};
        for (int i = 0; i < 8; i++) {
            pass.colors[i].texture = test_target(*state, format, WIDTH, HEIGHT);
        }
        assert_ok(sp_pass_begin(*state, &pass));
        draw_made(*state, format, 0, 8, (sp_pipeline_desc){0});
        assert_ok(sp_pass_end(*state));
        for (int i = 0; i < 8; i++) {
            assert_made(test_read(*state, pass.colors[i].texture), i);
        }
    }
}

static void one_pass_mixes_floats_and_integers(void **state)
{
    static const sp_format formats[] = {SP_FORMAT_RGB10A2, SP_FORMAT_R32_UINT, SP_FORMAT_RG8_INT,
                                        SP_FORMAT_RGBA16F};
    // The integers' bits would be a NaN and a denormal.
    static const texel written[] = {
        {{0.25, 0.5, 1, 0}}, {{0x7f800001}}, {{-1, 1}}, {{-2, 3, 0.5, 9}}};
    sp_pass_desc pass = {0};
    for (int i = 0; i < 4; i++) {
        pass.colors[i].texture = test_target(*state, formats[i], WIDTH, HEIGHT);
    }
    assert_ok(sp_pass_begin(*state, &pass));
    draw_code(*state,
              "void main(out float4 a : SV_Target0, out uint b : SV_Target1,\n"
              "          out int2 c : SV_Target2, out float4 d : SV_Target3)\n"
              "{ a = float4(0.25, 0.5, 1, 0); b = 0x7f800001; c = int2(-1, 1); d = float4(-2, 3, "
              "0.5, 9); }",
              (sp_pipeline_desc){0});
    assert_ok(sp_pass_end(*state));
    for (int i = 0; i < 4; i++) {
        const sp_image *image = test_read(*state, pass.colors[i].texture);
        assert_stored(formats[i], texel_at(image, 0, WIDTH - 1, HEIGHT - 1, 0), written[i], i);
    }
}

static void a_clear_is_converted_to_every_format(void **state)
{
    static const sp_color colors[] = {{0.3f, 7.9f, -2.9f, 0.75f}, {300, -300, 40000, 1}};
    for (int i = 0; i < 2 * FORMAT_COUNT; i++) {
        const format_rule *rule = &format_rules[i / 2];
        if (!can_draw(*state, rule->format)) {
            continue;
        }
        sp_color color = colors[i % 2];
        sp_texture target = test_target(*state, rule->format, WIDTH, HEIGHT);
        assert_ok(sp_pass_begin(*state, &(sp_pass_desc){.colors[0] = {target, .clear = color}}) &&
                  sp_pass_end(*state));
        texel written = {{color.r, color.g, color.b, color.a}};
        for (int c = 0; c < 4 && rule->kind >= UNSIGNED; c++) {
            written.c[c] = trunc(written.c[c]);
        }
        assert_stored(rule->format, texel_at(test_read(*state, target), 0, WIDTH - 1, 2, 0),
                      written, i);
    }
}

static void every_format_keeps_what_a_scissor_or_a_write_mask_spares(void **state)
{
    for (int f = 0; f < FORMAT_COUNT; f++) {
        sp_format format = format_rules[f].format;
        if (!can_draw(*state, format)) {
            continue;
        }
        sp_image *before = random_image((sp_image){format, WIDTH, HEIGHT}, format);
        sp_texture target = make_texture(*state, (sp_texture_desc){before, .render_target = true});
        assert_ok(sp_pass_begin(*state, &(sp_pass_desc){.colors[0] = {target, .keep = true}}) &&
                  sp_set_scissor(*state, (sp_irect){3, 1, 64, 3}));
        draw_made(*state, format, 0, 1, (sp_pipeline_desc){.blend[0].keep_channels = SP_CHANNEL_G});
        assert_ok(sp_pass_end(*state));
        const sp_image *after = test_read(*state, target);
        for (int i = 0; i < WIDTH * HEIGHT; i++) {
            int x = i % WIDTH;
            int y = i / WIDTH;
            texel old = texel_at(before, 0, x, y, 0);
            texel written = made_texel(format, x, y, 0);
            written.c[1] = old.c[1];
            if (x >= 3 && x < 67 && y >= 1 && y < 4) {
                assert_stored(format, texel_at(after, 0, x, y, 0), written, i);
            } else {
                assert_texel(format, texel_at(after, 0, x, y, 0), old, 0, i);
            }
        }
        sp_image_destroy(before);
    }
}

static const sp_format blended_formats[] = {SP_FORMAT_R16, SP_FORMAT_RG16, SP_FORMAT_RGBA16,
                                            SP_FORMAT_RGB10A2, SP_FORMAT_RG11B10F};

static void wide_and_packed_formats_blend(void **state)
{
    for (size_t f = 0; f < SP_COUNT_OF(blended_formats); f++) {
        sp_format format = blended_formats[f];
        if (!sp_device_format_support(*state, format).blend) {
            continue;
        }
        sp_image *before = random_unit_image((sp_image){format, WIDTH, HEIGHT}, f);
        sp_texture target = make_texture(*state, (sp_texture_desc){before, .render_target = true});
        assert_ok(sp_pass_begin(*state, &(sp_pass_desc){.colors[0] = {target, .keep = true}}));
        sp_blend_equation over = {SP_FACTOR_SRC_ALPHA, SP_FACTOR_INV_SRC_ALPHA};
        draw_code(*state, "float4 main() : SV_Target { return float4(2, 0.5, 0, 0.25); }",
                  (sp_pipeline_desc){.blend[0] = {over, over}});
        assert_ok(sp_pass_end(*state));
        const sp_image *after = test_read(*state, target);
        // Only a fixed-point target clamps its source [17.5].
        texel source = {{format == SP_FORMAT_RG11B10F ? 2 : 1, 0.5, 0, 0.25}};
        for (int x = 0; x < WIDTH; x++) {
            texel blend = texel_at(before, 0, x, 2, 0);
            for (int c = 0; c < 4; c++) {
                blend.c[c] = source.c[c] * 0.25 + blend.c[c] * 0.75;
            }
            assert_stored(format, texel_at(after, 0, x, 2, 0), blend, x);
        }
        sp_image_destroy(before);
    }
}

static void wide_and_packed_formats_resolve_to_the_mean(void **state)
{
    for (size_t f = 0; f < SP_COUNT_OF(blended_formats); f++) {
        sp_format format = blended_formats[f];
        if (!sp_device_format_support(*state, format).multisample) {
            continue;
        }
        sp_texture samples =
            make_blank(*state, (sp_image){format, WIDTH, HEIGHT}, (sp_texture_desc){.samples = 4});
        sp_texture mean = test_target(*state, format, WIDTH, HEIGHT);
        assert_ok(sp_pass_begin(*state, &(sp_pass_desc){.colors[0] = {samples, .resolve = mean}}));
        draw_code(*state,
                  "float4 main(out uint coverage : SV_Coverage) : SV_Target\n"
                  "{ coverage = 4; return float4(1, 0, 1, 1); }",
                  (sp_pipeline_desc){0});
        assert_ok(sp_pass_end(*state));
        assert_stored(format, texel_at(test_read(*state, mean), 0, WIDTH - 1, 2, 0),
                      (texel){{0.25, 0, 0.25, 0.25}}, 0);
    }
}

static void any_level_of_every_kind_can_be_drawn_to(void **state)
{
    for (int i = 0; i < SHAPE_COUNT; i++) {
        const texture_shape *shape = &texture_shapes[i];
        sp_image image = image_like(shape, typical_formats[i], 2);
        sp_texture texture = make_blank(
            *state, image, (sp_texture_desc){.kind = shape->kind, .render_target = true});
        for (int mip = 0; mip < 2; mip++) {
            for (int z = 0; z < layers_at(&image, mip); z++) {
                assert_ok(sp_pass_begin(*state, &(sp_pass_desc){.colors[0] = {texture, mip, z}}));
                draw_made(*state, image.format, 16 * mip + z, 1, (sp_pipeline_desc){0});
                assert_ok(sp_pass_end(*state));
            }
        }
        for (int mip = 0; mip < 2; mip++) {
            for (int z = 0; z < layers_at(&image, mip); z++) {
                assert_made(test_read_level(*state, texture, mip, z), 16 * mip + z);
            }
        }
    }
}

// Vulkan leaves these undefined.
static void values_beyond_a_channel_saturate(void **state)
{
    static const struct {
        sp_format format;
        const char *source;
        texel written;
    } cases[] = {
        {SP_FORMAT_RGBA8_UINT, "uint4(255, 256, 0x80000000, 0xffffffff)", {{255, 255, 255, 255}}},
        {SP_FORMAT_RGBA16_INT, "int4(32768, -32769, 0x7fffffff, -5)", {{32767, -32768, 32767, -5}}},
        {SP_FORMAT_RG11B10F, "float4(1e9, -1, asfloat(0x7f800000), 0)", {{65024, 0, INFINITY, 1}}},
    };
    if (sp_device_describe(*state).backend == SP_BACKEND_VULKAN) {
        skip();
    }
    for (size_t i = 0; i < SP_COUNT_OF(cases); i++) {
        sp_format format = cases[i].format;
        sp_texture target = test_target(*state, format, 2, 2);
        assert_ok(sp_pass_begin(*state, &(sp_pass_desc){.colors[0].texture = target}));
        draw_code(*state,
                  text("%s main() : SV_Target { return %s; }", hlsl_type(format), cases[i].source),
                  (sp_pipeline_desc){0});
        assert_ok(sp_pass_end(*state));
        assert_texel(format, texel_at(test_read(*state, target), 0, 0, 0, 0), cases[i].written, 0,
                     0);
    }
}

const struct CMUnitTest target_tests[] = {
    device_test(eight_targets_of_every_format_take_their_own_outputs),
    device_test(one_pass_mixes_floats_and_integers),
    device_test(a_clear_is_converted_to_every_format),
    device_test(every_format_keeps_what_a_scissor_or_a_write_mask_spares),
    device_test(wide_and_packed_formats_blend),
    device_test(wide_and_packed_formats_resolve_to_the_mean),
    device_test(any_level_of_every_kind_can_be_drawn_to),
    device_test(values_beyond_a_channel_saturate),
    {0},
};
