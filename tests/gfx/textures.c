#include "gfx/suite.h"

static uint8_t texels[6 * 8 * 8 * 4];
static const sp_image square = {.width = 8, .height = 8, .data = texels};

static void a_bad_texture_descriptor_is_refused_by_field(void **state)
{
    sp_device *device = ((fixture *)*state)->device;
    static const sp_image empty = {.width = 8, .height = 8};
    static const sp_image depths = {SP_FORMAT_D16, 8, 8, .data = texels};
    static const struct {
        sp_texture_desc desc;
        const char *error;
    } cases[] = {
        {{.height = 8, .name = "wall"}, "texture \"wall\": width is 0"},
        {{.width = 8, .height = 16385}, "height is 16385"},
        {{.width = 8, .height = 4, .mips = 5}, "mips is 5, but must be from 1 to 4"},
        {{.width = 8, .height = 8, .mips = -1}, "mips is -1"},
        {{.width = 8, .height = 8, .layers = 2}, "SP_TEXTURE_2D_ARRAY"},
        {{.kind = SP_TEXTURE_2D_ARRAY, .width = 1, .height = 1, .layers = 2049}, "layers is 2049"},
        {{.kind = SP_TEXTURE_CUBE, .width = 8, .height = 4}, "6 square layers"},
        {{.kind = (sp_texture_kind)7, .width = 8, .height = 8}, "kind is 7"},
        {{.kind = SP_TEXTURE_CUBE_ARRAY, .width = 8, .height = 8, .layers = 8}, "layers, not 8"},
        {{.kind = SP_TEXTURE_1D, .width = 8, .height = 2}, "height is 2, but must be from 1 to 1"},
        {{.kind = SP_TEXTURE_1D, .format = SP_FORMAT_D16, .width = 8}, "cannot be a Texture1D"},
        {{.kind = SP_TEXTURE_3D, .width = 8, .height = 8}, "depth is 0"},
        {{.kind = SP_TEXTURE_3D, .width = 2049, .height = 1, .depth = 1}, "from 1 to 2048"},
        {{.kind = SP_TEXTURE_3D, .width = 1, .height = 1, .depth = 4, .mips = 4}, "from 1 to 3"},
        {{.kind = SP_TEXTURE_3D, .width = 8, .height = 8, .depth = 8, .layers = 2}, "no array"},
        {{.width = 8, .height = 8, .depth = 2}, "the kind is not SP_TEXTURE_3D"},
        {{.width = 8, .height = 8, .samples = 4, .writable = true}, "is not writable"},
        {{.width = 8, .height = 8, .srgb = true, .writable = true},
         "RGBA8_SRGB cannot be writable"},
        {{.format = SP_FORMAT_D32F, .width = 8, .height = 8, .writable = true},
         "cannot be writable"},
        {{.format = (sp_format)99, .width = 8, .height = 8}, "format 99"},
        {{.width = 8, .height = 8, .samples = 8}, "samples is 8"},
        {{.width = 8, .height = 8, .samples = 4, .mips = 2}, "several samples"},
        {{.format = SP_FORMAT_D32F, .width = 8, .height = 8, .mips = 2}, "depth texture"},
        {{.format = SP_FORMAT_BC1, .width = 8, .height = 8, .render_target = true}, "BC1 cannot"},
        {{.width = 8, .height = 8, .generate_mips = true}, "generate_mips needs an image"},
        {{.image = &empty}, "data is NULL"},
        {{.image = &depths}, "depth"},
        {{.image = &square, .width = 8}, "come from the image"},
        {{.image = &square, .samples = 4}, "several samples"},
        {{.image = &square, .kind = SP_TEXTURE_CUBE}, "6 square layers, not 1"},
    };
    for (size_t i = 0; i < SP_COUNT_OF(cases); i++) {
        assert_refused(cases[i].error, sp_texture_create(device, &cases[i].desc).id);
    }
    assert_refused("absent.png", sp_texture_load(device, "absent.png").id);
}

static sp_texture_info shape_of(sp_device *device, sp_texture_desc desc)
{
    return sp_texture_describe(device, make_texture(device, desc));
}

static void a_texture_takes_its_defaults_and_its_images_shape(void **state)
{
    sp_device *device = ((fixture *)*state)->device;
    sp_texture_info plain = shape_of(device, (sp_texture_desc){.width = 16384, .height = 1});
    assert_true(plain.mips == 1 && plain.layers == 1 && plain.samples == 1 && !plain.render_target);
    sp_texture_info depth =
        shape_of(device, (sp_texture_desc){.format = SP_FORMAT_D16, .width = 1, .height = 1});
    assert_true(depth.render_target);
    sp_texture_info chain =
        shape_of(device, (sp_texture_desc){.image = &square, .srgb = true, .generate_mips = true});
    assert_int_equal(chain.format, SP_FORMAT_RGBA8_SRGB);
    assert_int_equal(chain.mips, 4);

    sp_image faces = {.width = 8, .height = 8, .cube = true, .data = texels};
    sp_texture_info cube = shape_of(device, (sp_texture_desc){.image = &faces});
    assert_true(cube.kind == SP_TEXTURE_CUBE && cube.layers == 6);
    sp_texture_info array =
        shape_of(device, (sp_texture_desc){.image = &faces, .kind = SP_TEXTURE_2D_ARRAY});
    assert_true(array.kind == SP_TEXTURE_2D_ARRAY && array.layers == 6);
}

static void an_update_must_lie_within_a_level_of_its_format(void **state)
{
    sp_device *device = ((fixture *)*state)->device;
    sp_texture texture =
        make_texture(device, (sp_texture_desc){.width = 16, .height = 16, .mips = 3});
    static const struct {
        sp_texture_origin origin;
        const char *error;
    } cases[] = {
        {{.x = 9}, "at (9, 0) reaches outside the 16x16 level"},
        {{.y = -1}, "reaches outside"},
        {{.x = INT32_MAX}, "reaches outside"},
        {{.mip = 2}, "outside the 4x4 level"},
        {{.mip = 3}, "mip is 3"},
        {{.layer = 1}, "layer is 1"},
    };
    for (size_t i = 0; i < SP_COUNT_OF(cases); i++) {
        assert_refused(cases[i].error,
                       sp_texture_update(device, texture, &square, &cases[i].origin));
    }
    sp_image other = {SP_FORMAT_R8, 8, 8, .data = texels};
    assert_refused("the image's is R8", sp_texture_update(device, texture, &other, NULL));
    assert_refused("missing or invalid", sp_texture_update(device, texture, NULL, NULL));
    assert_int_equal(sp_device_stats(device).bytes_uploaded, 0);
    other.format = SP_FORMAT_RGBA8_SRGB;
    assert_ok(sp_texture_update(device, texture, &other, &(sp_texture_origin){8, 8}));
    assert_int_equal(sp_device_stats(device).bytes_uploaded, 8 * 8 * 4);
}

static void a_compressed_update_covers_whole_blocks_or_reaches_the_edge(void **state)
{
    sp_device *device = ((fixture *)*state)->device;
    sp_texture texture = make_texture(
        device, (sp_texture_desc){.format = SP_FORMAT_BC1, .width = 8, .height = 8, .mips = 3});
    sp_image block = {SP_FORMAT_BC1, 4, 4, .data = texels};
    sp_image part = {SP_FORMAT_BC1, 2, 2, .data = texels};
    assert_ok(sp_texture_update(device, texture, &block, &(sp_texture_origin){.x = 4}));
    assert_ok(sp_texture_update(device, texture, &part, &(sp_texture_origin){.mip = 2}));
    assert_refused("whole 4x4", sp_texture_update(device, texture, &part, NULL));
    assert_refused("whole 4x4",
                   sp_texture_update(device, texture, &block, &(sp_texture_origin){.x = 2}));
    assert_refused("cannot be read", sp_texture_read(device, texture, 0, 0));
}

static void depth_cannot_be_updated_nor_samples_read(void **state)
{
    fixture *test = *state;
    sp_device *device = test->device;
    sp_texture depth =
        make_texture(device, (sp_texture_desc){.format = SP_FORMAT_D32F, .width = 8, .height = 8});
    sp_texture samples =
        make_texture(device, (sp_texture_desc){.width = 8, .height = 8, .samples = 4});
    assert_refused("cannot be updated", sp_texture_update(device, depth, &square, NULL));
    assert_refused("cannot be updated", sp_texture_update(device, samples, &square, NULL));
    assert_refused("cannot be read", sp_texture_read(device, samples, 0, 0));
    assert_refused("texture \"white\": mip is 1",
                   sp_texture_read(device, test->quad.texture, 1, 0));
    assert_refused("layer is -1", sp_texture_read(device, test->quad.texture, 0, -1));
}

static void a_destroyed_texture_is_stale_everywhere(void **state)
{
    fixture *test = *state;
    sp_texture gone = test->quad.texture;
    sp_texture_destroy(test->device, gone);
    assert_int_equal(sp_texture_describe(test->device, gone).width, 0);
    assert_refused("stale", sp_texture_read(test->device, gone, 0, 0));
    assert_refused("stale", sp_texture_update(test->device, gone, &square, NULL));
    assert_refused("stale", sp_pass_begin(test->device, &(sp_pass_desc){.colors = {{gone}}}));
    assert_ok(sp_pass_begin(test->device, NULL));
    assert_refused("stale", sp_set_texture(test->device, SP_STAGE_PIXEL, 0, gone));
}

int run_texture_tests(void)
{
    const struct CMUnitTest textures[] = {
        fixture_test(a_bad_texture_descriptor_is_refused_by_field),
        fixture_test(a_texture_takes_its_defaults_and_its_images_shape),
        fixture_test(an_update_must_lie_within_a_level_of_its_format),
        fixture_test(a_compressed_update_covers_whole_blocks_or_reaches_the_edge),
        fixture_test(depth_cannot_be_updated_nor_samples_read),
        fixture_test(a_destroyed_texture_is_stale_everywhere),
    };
    return cmocka_run_group_tests(textures, NULL, NULL);
}
