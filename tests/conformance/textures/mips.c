// The mips of a render target.
#include "conformance/textures/suite.h"

// The mean of the texels of `above` that one of the next mip covers, where sizes are even or 1.
static texel mean_under(const sp_image *const above[2], int x, int y)
{
    texel sum = {0};
    for (int i = 0; i < 8; i++) {
        const sp_image *level = above[i / 4];
        texel value = texel_at(level, 0, (2 * x + i % 2) % level->width,
                               (2 * y + i / 2 % 2) % level->height, 0);
        for (int c = 0; c < 4; c++) {
            sum.c[c] += value.c[c] / 8;
        }
    }
    return sum;
}

// A step of the format, at 1. A GPU may round once along each axis.
static double step_of(const format_rule *rule, int channel)
{
    int bits = rule->bits[channel];
    if (rule->kind == FLOATING) {
        return ldexp(1, bits == 32 ? -20 : bits == 16 ? -10 : 5 - bits);
    }
    return (rule->kind == SRGB ? 2.3 : 1) / (ldexp(1, bits) - 1);
}

static void check_level(const sp_image *level, const sp_image *const above[2])
{
    const format_rule *rule = rule_of(level->format);
    for (int i = 0; i < level->width * level->height; i++) {
        texel actual = texel_at(level, 0, i % level->width, i / level->width, 0);
        texel mean = mean_under(above, i % level->width, i / level->width);
        for (int c = 0; c < 4 && rule->bits[c]; c++) {
            assert_near(actual.c[c], mean.c[c], 1.5 * step_of(rule, c));
        }
    }
}

static void check_mips(sp_device *device, sp_image shape, sp_texture_kind kind)
{
    sp_image *image = random_unit_image(shape, shape.format);
    sp_texture texture =
        make_texture(device, (sp_texture_desc){image, kind, .render_target = true});
    assert_ok(sp_texture_generate_mips(device, texture));
    for (int mip = 1; mip < image->mips; mip++) {
        for (int z = 0; z < layers_at(image, mip); z++) {
            const sp_image *above[2];
            for (int i = 0; i < 2; i++) {
                int slice = image->depth ? (2 * z + i) % layers_at(image, mip - 1) : z;
                above[i] = test_read_level(device, texture, mip - 1, slice);
            }
            check_level(test_read_level(device, texture, mip, z), above);
        }
    }
    sp_image top = sp_image_level(image, 0, 0);
    assert_texture_is(device, texture, &top);
    sp_image_destroy(image);
}

static void mips_of_every_format_are_means_in_linear_light(void **state)
{
    for (int i = 0; i < FORMAT_COUNT; i++) {
        sp_format_support support = sp_device_format_support(*state, format_rules[i].format);
        if (support.filter && support.render_target) {
            check_mips(*state, (sp_image){format_rules[i].format, 32, 8, 6}, SP_TEXTURE_2D);
        }
    }
}

static void mips_are_made_for_every_layer_face_and_slice(void **state)
{
    sp_format format = SP_FORMAT_RGBA16F;
    check_mips(*state, (sp_image){format, 16, 1, 5, 2}, SP_TEXTURE_1D_ARRAY);
    check_mips(*state, (sp_image){format, 4, 8, 4, 3}, SP_TEXTURE_2D_ARRAY);
    check_mips(*state, (sp_image){format, 8, 8, 4, .cube = true}, SP_TEXTURE_CUBE);
    check_mips(*state, (sp_image){format, 8, 4, 5, .depth = 16}, SP_TEXTURE_3D);
}

static void mips_of_a_large_target_are_means_too(void **state)
{
    check_mips(*state, (sp_image){SP_FORMAT_RGBA8, 256, 128, 3}, SP_TEXTURE_2D);
}

static void mips_of_a_drawing_can_be_sampled_across_their_edges(void **state)
{
    sp_texture texture = make_blank(*state, (sp_image){SP_FORMAT_RGBA8, 16, 16, 5},
                                    (sp_texture_desc){.render_target = true});
    assert_ok(sp_pass_begin(*state, &(sp_pass_desc){.colors[0].texture = texture}));
    draw_code(*state,
              "float4 main(float4 p : SV_Position) : SV_Target { return float4(p.xy > 8, 0, 1); }",
              (sp_pipeline_desc){0});
    assert_ok(sp_pass_end(*state) && sp_texture_generate_mips(*state, texture));
    probe job = {"Texture2D", "t.SampleLevel(s, p.xy, p.w)", texture,
                 .inputs = {{0.75f, 0.25f, 0, 3}, {0, 0.75f, 0, 3}, {0, 0, 0, 4}}};
    run_probe(*state, &job);
    static const texel expected[] = {{{1, 0, 0, 1}}, {{0.5, 1, 0, 1}}, {{0.5, 0.5, 0, 1}}};
    for (int i = 0; i < 3; i++) {
        assert_texel(SP_FORMAT_RGBA8, job.results[i], expected[i], 1.0 / 255, i);
    }
}

// GPUs differ in which texels they weigh at odd sizes, but not in that the weights add up to one.
static void mips_of_odd_sizes_keep_a_plain_colour(void **state)
{
    sp_texture texture = make_blank(*state, (sp_image){SP_FORMAT_RGBA8, 37, 11, 6},
                                    (sp_texture_desc){.render_target = true});
    sp_color color = {0.2f, 0.4f, 1, 0.6f};
    assert_ok(sp_pass_begin(*state, &(sp_pass_desc){.colors[0] = {texture, .clear = color}}) &&
              sp_pass_end(*state) && sp_texture_generate_mips(*state, texture));
    for (int mip = 1; mip < 6; mip++) {
        const sp_image *level = test_read_level(*state, texture, mip, 0);
        for (int i = 0; i < level->width * level->height; i++) {
            assert_pixel(level, i % level->width, i / level->width, 0.1f / 255, color);
        }
    }
}

static void on_the_cpu_odd_sizes_share_their_middle_texels(void **state)
{
    if (sp_device_describe(*state).backend != SP_BACKEND_CPU) {
        skip();
    }
    float texels[5 + 2] = {1, 2, 4, 8, 16};
    const sp_image images[] = {{SP_FORMAT_R32F, 5, 1, 2, .data = texels},
                               {SP_FORMAT_R32F, 1, 5, 2, .data = texels},
                               {SP_FORMAT_R32F, 1, 1, 2, .data = texels, .depth = 5}};
    for (int axis = 0; axis < 3; axis++) {
        sp_texture texture =
            make_texture(*state, (sp_texture_desc){&images[axis], .render_target = true});
        assert_ok(sp_texture_generate_mips(*state, texture));
        const sp_image *first = test_read_level(*state, texture, 1, 0);
        const sp_image *last = test_read_level(*state, texture, 1, axis == 2);
        assert_near(texel_at(first, 0, 0, 0, 0).c[0], (1 + 2 + 4 * 0.5) / 2.5, 1e-5);
        assert_near(texel_at(last, 0, axis == 0, axis == 1, 0).c[0], (4 * 0.5 + 8 + 16) / 2.5,
                    1e-5);
    }
}

const struct CMUnitTest mip_tests[] = {
    device_test(mips_of_every_format_are_means_in_linear_light),
    device_test(mips_are_made_for_every_layer_face_and_slice),
    device_test(mips_of_a_large_target_are_means_too),
    device_test(mips_of_a_drawing_can_be_sampled_across_their_edges),
    device_test(mips_of_odd_sizes_keep_a_plain_colour),
    device_test(on_the_cpu_odd_sizes_share_their_middle_texels),
    {0},
};
