// Reading texels by their coordinates, and asking a texture's size.
#include "conformance/textures/suite.h"

static void check_loads(sp_device *device, const texture_shape *shape, sp_format format)
{
    sp_image *image = random_image(image_like(shape, format, 3), format);
    probe job = {shape->type, text("t.Load(n.%sw)", shape->place),
                 make_texture(device, (sp_texture_desc){image, shape->kind})};
    choose_places(&job, shape, image);
    run_probe(device, &job);
    assert_places_loaded(&job, image);
    sp_image_destroy(image);
}

static void every_format_loads_as_its_bits_say(void **state)
{
    for (int i = 0; i < FORMAT_COUNT; i++) {
        check_loads(*state, shape_of(SP_TEXTURE_2D), format_rules[i].format);
    }
}

static void every_kind_loads_its_texels_and_zero_beyond_them(void **state)
{
    for (int i = 0; i < SHAPE_COUNT * TYPICAL_COUNT; i++) {
        check_loads(*state, &texture_shapes[i % SHAPE_COUNT], typical_formats[i / SHAPE_COUNT]);
    }
}

static void offsets_move_loads_but_not_their_layer(void **state)
{
    static const struct {
        const char *text;
        sp_vec4 shift;
    } offsets[SHAPE_COUNT] = {{"3", {3}},
                              {"-2", {-2}},
                              {"int2(-8, 1)", {-8, 1}},
                              {"int2(1, -1)", {1, -1}},
                              {"int3(1, -1, 2)", {1, -1, 2}}};
    for (int i = 0; i < SHAPE_COUNT; i++) {
        const texture_shape *shape = &texture_shapes[i];
        sp_image *image = random_image(image_like(shape, SP_FORMAT_RGBA16_UINT, 2), 1);
        probe job = {shape->type, text("t.Load(n.%sw, %s)", shape->place, offsets[i].text),
                     make_texture(*state, (sp_texture_desc){image, shape->kind})};
        choose_places(&job, shape, image);
        run_probe(*state, &job);
        for (int n = 0; n < PROBE_COUNT; n++) {
            job.inputs[n] = sp_vec4_add(job.inputs[n], offsets[i].shift);
        }
        assert_places_loaded(&job, image);
        sp_image_destroy(image);
    }
}

static void a_blank_texture_is_zeros_with_the_alpha_of_its_format(void **state)
{
    for (int i = 0; i < FORMAT_COUNT; i++) {
        const format_rule *rule = &format_rules[i];
        const texture_shape *shape = &texture_shapes[i % SHAPE_COUNT];
        probe job = {shape->type, text("t.Load(n.%sw)", shape->place),
                     make_blank(*state, image_like(shape, rule->format, 2),
                                (sp_texture_desc){.kind = shape->kind})};
        job.inputs[1] = (sp_vec4){2, 0, 2, 1};
        run_probe(*state, &job);
        for (int n = 0; n < 2; n++) {
            assert_texel(rule->format, job.results[n], (texel){{0, 0, 0, !rule->bits[3]}}, 0, n);
        }
    }
}

static void every_kind_gives_its_size_at_each_mip(void **state)
{
    static const char *const arguments[SHAPE_COUNT] = {"d.x", "d.x, d.z", "d.x, d.y",
                                                       "d.x, d.y, d.z", "d.x, d.y, d.z"};
    for (int i = 0; i < SHAPE_COUNT; i++) {
        const texture_shape *shape = &texture_shapes[i];
        sp_image image = image_like(shape, SP_FORMAT_R8_UINT, 3);
        probe job = {shape->type, "d",
                     make_blank(*state, image, (sp_texture_desc){.kind = shape->kind}),
                     .before = text("uint4 d = 1; t.GetDimensions(n.x, %s, d.w);", arguments[i]),
                     .inputs = {{0}, {1}, {2}}};
        run_probe(*state, &job);
        for (int mip = 0; mip < 3; mip++) {
            texel size = {
                {size_at(image.width, mip), size_at(image.height, mip), layers_at(&image, mip), 3}};
            assert_texel(image.format, job.results[mip], size, 0, mip);
        }
    }
}

static void a_cube_array_counts_its_cubes(void **state)
{
    test_need_features(*state, SP_FEATURE_CUBE_ARRAYS);
    sp_texture_desc desc = {
        .kind = SP_TEXTURE_CUBE_ARRAY, .width = 8, .height = 8, .mips = 2, .layers = 18};
    probe job = {"TextureCubeArray", "d", make_texture(*state, desc),
                 .before = "uint4 d; t.GetDimensions(1, d.x, d.y, d.z, d.w);"};
    run_probe(*state, &job);
    assert_texel(desc.format, job.results[0], (texel){{4, 4, 3, 2}}, 0, 0);
}

static void a_register_with_no_texture_reads_zero_of_every_kind(void **state)
{
    for (int i = 0; i < 2 * SHAPE_COUNT; i++) {
        const texture_shape *shape = &texture_shapes[i / 2];
        probe job = {shape->type, text("t.Load(n.%sw)", shape->place),
                     .format = i % 2 ? SP_FORMAT_RGBA8 : SP_FORMAT_RGBA8_UINT};
        run_probe(*state, &job);
        assert_nothing_loaded(job.format, job.results[0], i);
    }
}

// Sample `s` of layer `l` gets what is made for z = 4 * l + s.
static sp_texture draw_each_sample(sp_device *device, sp_format format, int layers)
{
    sp_texture_kind kind = layers > 1 ? SP_TEXTURE_2D_ARRAY : SP_TEXTURE_2D;
    sp_texture texture = make_blank(device, (sp_image){format, 7, 5, .layers = layers},
                                    (sp_texture_desc){.kind = kind, .samples = 4});
    for (int layer = 0; layer < layers; layer++) {
        assert_ok(sp_pass_begin(device, &(sp_pass_desc){.colors[0] = {texture, .layer = layer}}));
        draw_code(device,
                  text("%s%s main(float4 p : SV_Position, uint s : SV_SampleIndex) : SV_Target\n"
                       "{ return made(int3(p.xy, %d + s)); }",
                       made_source(format), hlsl_type(format), 4 * layer),
                  (sp_pipeline_desc){0});
        assert_ok(sp_pass_end(device));
    }
    return texture;
}

static void check_samples(sp_device *device, sp_format format, int layers)
{
    // The samples take the place of mips.
    const texture_shape *shape = shape_of(layers > 1 ? SP_TEXTURE_2D_ARRAY : SP_TEXTURE_2D);
    sp_texture texture = draw_each_sample(device, format, layers);
    probe job = {layers > 1 ? "Texture2DMSArray" : "Texture2DMS",
                 text("t.Load(n.%s, n.w)", shape->place), texture};
    sp_image extent = {format, 7, 5, 1, layers};
    choose_places(&job, shape, &extent);
    for (int i = 0; i < PROBE_COUNT; i++) {
        job.inputs[i].w = (float)(i % 4);
    }
    run_probe(device, &job);
    for (int i = 0; i < PROBE_COUNT; i++) {
        int x = (int)job.inputs[i].x;
        int y = (int)job.inputs[i].y;
        int z = (int)job.inputs[i].z;
        if (is_inside(&extent, 0, x, y, z)) {
            assert_stored(format, job.results[i], made_texel(format, x, y, 4 * z + i % 4), i);
        } else {
            assert_nothing_loaded(format, job.results[i], i);
        }
    }
}

static void check_samples_of_each_format(sp_device *device, int layers)
{
    test_need_features(device, SP_FEATURE_SAMPLE_SHADING);
    for (int i = 0; i < TYPICAL_COUNT; i++) {
        if (sp_device_format_support(device, typical_formats[i]).multisample) {
            check_samples(device, typical_formats[i], layers);
        }
    }
}

static void each_sample_of_a_multisampled_texture_can_be_loaded(void **state)
{
    check_samples_of_each_format(*state, 1);
}

static void each_sample_of_a_multisampled_array_can_be_loaded(void **state)
{
    check_samples_of_each_format(*state, 3);
}

static void a_multisampled_texture_gives_its_size_and_samples(void **state)
{
    sp_texture_desc desc = {
        .kind = SP_TEXTURE_2D_ARRAY, .width = 9, .height = 6, .layers = 3, .samples = 4};
    probe job = {"Texture2DMSArray", "d", make_texture(*state, desc),
                 .before = "uint4 d; t.GetDimensions(d.x, d.y, d.z, d.w);"};
    run_probe(*state, &job);
    assert_texel(desc.format, job.results[0], (texel){{9, 6, 3, 4}}, 0, 0);
}

static void multisampled_depth_can_be_loaded(void **state)
{
    test_need_features(*state, SP_FEATURE_SAMPLE_SHADING);
    sp_texture depth = make_blank(*state, (sp_image){SP_FORMAT_D32F, PROBE_SIDE, PROBE_SIDE},
                                  (sp_texture_desc){.samples = 4});
    assert_ok(sp_pass_begin(*state, &(sp_pass_desc){.depth.texture = depth}));
    draw_code(*state,
              "float main(float4 p : SV_Position, uint s : SV_SampleIndex) : SV_Depth\n"
              "{ return (floor(p.x) * 4 + s) / 64; }",
              (sp_pipeline_desc){0});
    assert_ok(sp_pass_end(*state));
    probe job = {"Texture2DMS",
                 "float4(t.Load(at, 0).r, t.Load(at, 1).r, t.Load(at, 2).r, "
                 "t.Load(at, 3).r) * 64",
                 depth, .before = "int2 at = int2(position.xy);"};
    run_probe(*state, &job);
    for (int i = 0; i < PROBE_COUNT; i++) {
        int first = i % PROBE_SIDE * 4;
        texel expected = {{first, first + 1, first + 2, first + 3}};
        assert_texel(SP_FORMAT_D32F, job.results[i], expected, 0, i);
    }
}

const struct CMUnitTest load_tests[] = {
    device_test(every_format_loads_as_its_bits_say),
    device_test(every_kind_loads_its_texels_and_zero_beyond_them),
    device_test(offsets_move_loads_but_not_their_layer),
    device_test(a_blank_texture_is_zeros_with_the_alpha_of_its_format),
    device_test(every_kind_gives_its_size_at_each_mip),
    device_test(a_cube_array_counts_its_cubes),
    device_test(a_register_with_no_texture_reads_zero_of_every_kind),
    device_test(each_sample_of_a_multisampled_texture_can_be_loaded),
    device_test(each_sample_of_a_multisampled_array_can_be_loaded),
    device_test(a_multisampled_texture_gives_its_size_and_samples),
    device_test(multisampled_depth_can_be_loaded),
    {0},
};
