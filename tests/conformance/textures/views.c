// Views of some of a texture's mips and layers.
#include "conformance/textures/suite.h"

#include <string.h>

// What a view should show, as an image to destroy.
static sp_image *part_of(const sp_image *image, sp_texture_view_desc view)
{
    sp_image *part =
        sp_image_create(&(sp_image){image->format, size_at(image->width, view.first_mip),
                                    size_at(image->height, view.first_mip), view.mips, view.layers,
                                    .depth = image->depth ? layers_at(image, view.first_mip) : 0});
    assert_ok(part);
    for (int mip = 0; mip < part->mips; mip++) {
        for (int z = 0; z < layers_at(part, mip); z++) {
            sp_image level = sp_image_level(image, view.first_mip + mip, view.first_layer + z);
            memcpy(sp_image_level(part, mip, z).data, level.data, sp_image_size(&level));
        }
    }
    return part;
}

static void check_view(sp_device *device, const sp_image *image, sp_texture_view_desc view)
{
    const texture_shape *shape = shape_of(view.kind);
    sp_image *part = part_of(image, view);
    probe job = {shape->type, text("t.Load(n.%sw)", shape->place), make_view(device, view)};
    choose_places(&job, shape, part);
    run_probe(device, &job);
    assert_places_loaded(&job, part);
    sp_image_destroy(part);
}

static void a_view_shows_only_its_own_mips_and_layers(void **state)
{
    static const struct {
        sp_texture_kind whole;
        sp_texture_view_desc view;
    } cases[] = {
        {SP_TEXTURE_2D, {.kind = SP_TEXTURE_2D, .first_mip = 1, .mips = 1}},
        {SP_TEXTURE_2D, {.kind = SP_TEXTURE_2D_ARRAY, .mips = 2, .layers = 1}},
        {SP_TEXTURE_2D_ARRAY, {.kind = SP_TEXTURE_2D, .mips = 3, .first_layer = 2}},
        {SP_TEXTURE_2D_ARRAY, {{0}, SP_TEXTURE_2D_ARRAY, 1, 2, 1, 2}},
        {SP_TEXTURE_1D_ARRAY, {{0}, SP_TEXTURE_1D, 1, 2, 1, 1}},
        {SP_TEXTURE_1D, {{0}, SP_TEXTURE_1D_ARRAY, 2, 1, 0, 1}},
        {SP_TEXTURE_3D, {.kind = SP_TEXTURE_3D, .first_mip = 1, .mips = 2}},
    };
    for (size_t i = 0; i < SP_COUNT_OF(cases); i++) {
        sp_image *image = random_image(
            image_like(shape_of(cases[i].whole), typical_formats[i % TYPICAL_COUNT], 3), i);
        sp_texture_view_desc view = cases[i].view;
        view.texture = make_texture(*state, (sp_texture_desc){image, cases[i].whole});
        check_view(*state, image, view);
        sp_image_destroy(image);
    }
}

static void a_view_sees_updates_and_outlives_its_texture(void **state)
{
    sp_image *image =
        random_image(image_like(shape_of(SP_TEXTURE_2D_ARRAY), SP_FORMAT_RGBA8, 2), 1);
    sp_texture texture = make_blank(*state, *image, (sp_texture_desc){.kind = SP_TEXTURE_2D_ARRAY});
    sp_texture_view_desc view = {texture, SP_TEXTURE_2D, 1, 1, 2, 1};
    probe job = {"Texture2D", "t.Load(n.xyw)", make_view(*state, view)};
    sp_image *part = part_of(image, view);
    assert_ok(sp_texture_update(*state, texture, part, &(sp_texture_origin){.mip = 1, .layer = 2}));
    sp_texture_destroy(*state, texture);
    choose_places(&job, shape_of(SP_TEXTURE_2D), part);
    run_probe(*state, &job);
    assert_places_loaded(&job, part);
    sp_image_destroy(part);
    sp_image_destroy(image);
}

static void sampling_a_view_stops_at_its_own_mips(void **state)
{
    sp_image *image = random_image((sp_image){SP_FORMAT_RGBA8, 16, 16, 5}, 2);
    sp_texture texture = make_texture(*state, (sp_texture_desc){image});
    probe job = {"Texture2D", "t.SampleLevel(s, 0.01, p.x)",
                 make_view(*state, (sp_texture_view_desc){texture, .first_mip = 1, .mips = 2}),
                 .sampler = {SP_FILTER_POINT, SP_FILTER_POINT}, .inputs = {{-1}, {0}, {1}, {9}}};
    run_probe(*state, &job);
    for (int i = 0; i < 4; i++) {
        assert_loaded(image->format, job.results[i], texel_at(image, 1 + i / 2, 0, 0, 0), i);
    }
    sp_image_destroy(image);
}

static void a_face_viewed_alone_wraps_onto_itself(void **state)
{
    sp_image *image = random_image((sp_image){SP_FORMAT_RGBA8, 4, 4, .cube = true}, 3);
    sp_texture cube = make_texture(*state, (sp_texture_desc){image});
    probe job = {"Texture2D", "t.SampleLevel(s, p.xy, 0)",
                 make_view(*state, (sp_texture_view_desc){cube, .first_layer = 3}),
                 .inputs = {{0, 0.375f}}};
    run_probe(*state, &job);
    texel left = texel_at(image, 0, 0, 1, 3);
    texel right = texel_at(image, 0, 3, 1, 3);
    for (int c = 0; c < 4; c++) {
        assert_near(job.results[0].c[c], (left.c[c] + right.c[c]) / 2, 1.0 / 255);
    }
    sp_image_destroy(image);
}

static void one_cube_of_an_array_can_be_viewed_as_a_cube(void **state)
{
    test_need_features(*state, SP_FEATURE_CUBE_ARRAYS);
    sp_image *image = random_image((sp_image){SP_FORMAT_RGBA8, 3, 3, 1, 18, .cube = true}, 4);
    sp_texture cubes = make_texture(*state, (sp_texture_desc){image, SP_TEXTURE_CUBE_ARRAY});
    probe job = {
        "TextureCube", "t.SampleLevel(s, p.xyz, 0)",
        make_view(*state, (sp_texture_view_desc){cubes, SP_TEXTURE_CUBE, .first_layer = 6}),
        .sampler = {SP_FILTER_POINT, SP_FILTER_POINT},
        .inputs = {{1}, {-1}, {0, 1}, {0, -1}, {0, 0, 1}, {0, 0, -1}}};
    run_probe(*state, &job);
    for (int face = 0; face < 6; face++) {
        assert_loaded(image->format, job.results[face], texel_at(image, 0, 1, 1, 6 + face), face);
    }
    sp_image_destroy(image);
}

static void a_pass_draws_to_one_mip_while_it_reads_another(void **state)
{
    sp_image *image = random_image((sp_image){SP_FORMAT_RG16_UINT, 140, 12, 3}, 5);
    sp_texture texture = make_texture(*state, (sp_texture_desc){image, .render_target = true});
    for (int mip = 1; mip < 3; mip++) {
        sp_texture above =
            make_view(*state, (sp_texture_view_desc){texture, .first_mip = mip - 1, .mips = 1});
        assert_ok(sp_pass_begin(*state, &(sp_pass_desc){.colors[0] = {texture, mip}}) &&
                  sp_set_texture(*state, SP_STAGE_PIXEL, 0, above));
        draw_code(
            *state,
            "Texture2D<uint2> above;\n"
            "uint2 main(float4 p : SV_Position) : SV_Target { return above[uint2(p.xy) * 2 + 1]; }",
            (sp_pipeline_desc){0});
        assert_ok(sp_pass_end(*state));
    }
    const sp_image *last = test_read_level(*state, texture, 2, 0);
    for (int i = 0; i < 35 * 3; i++) {
        assert_texel(image->format, texel_at(last, 0, i % 35, i / 35, 0),
                     texel_at(image, 0, i % 35 * 4 + 3, i / 35 * 4 + 3, 0), 0, i);
    }
    sp_image_destroy(image);
}

const struct CMUnitTest view_tests[] = {
    device_test(a_view_shows_only_its_own_mips_and_layers),
    device_test(a_view_sees_updates_and_outlives_its_texture),
    device_test(sampling_a_view_stops_at_its_own_mips),
    device_test(a_face_viewed_alone_wraps_onto_itself),
    device_test(one_cube_of_an_array_can_be_viewed_as_a_cube),
    device_test(a_pass_draws_to_one_mip_while_it_reads_another),
    {0},
};
