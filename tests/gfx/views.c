// Views of textures: their shapes, their lives, and the calls that refuse them.
#include "gfx/suite.h"

static sp_texture make_cubes(sp_device *device)
{
    return make_texture(device, (sp_texture_desc){.kind = SP_TEXTURE_CUBE_ARRAY,
                                                  .width = 8,
                                                  .height = 8,
                                                  .mips = 4,
                                                  .layers = 18,
                                                  .render_target = true});
}

static sp_texture make_view(sp_device *device, sp_texture_view_desc desc)
{
    sp_texture view = sp_texture_create_view(device, &desc);
    assert_ok(view.id);
    return view;
}

static void a_bad_view_is_refused_by_field(void **state)
{
    fixture *test = *state;
    sp_device *device = test->device;
    sp_texture cubes = make_cubes(device);
    sp_texture flat = test->quad.texture;
    const struct {
        sp_texture_view_desc desc;
        const char *error;
    } cases[] = {
        {{.name = "none"}, "view \"none\": the texture handle is zero"},
        {{make_view(device, (sp_texture_view_desc){flat})}, "\"white\" is a view"},
        {{flat, (sp_texture_kind)7}, "kind is 7"},
        {{flat, SP_TEXTURE_CUBE}, "a Texture2D cannot be seen as a TextureCube"},
        {{flat, SP_TEXTURE_1D}, "cannot be seen as a Texture1D"},
        {{flat, SP_TEXTURE_3D}, "cannot be seen as a Texture3D"},
        {{cubes, .first_mip = 4}, "first_mip is 4"},
        {{cubes, .first_mip = 1, .mips = 4}, "mips is 4, but must be from 1 to 3"},
        {{cubes, .first_layer = 18}, "first_layer is 18"},
        {{cubes, .layers = 2}, "the kind is no array"},
        {{cubes, SP_TEXTURE_2D_ARRAY, .first_layer = 9, .layers = INT32_MAX}, "from 1 to 9"},
        {{cubes, SP_TEXTURE_CUBE, .first_layer = 3}, "starts at a multiple of 6"},
        {{cubes, SP_TEXTURE_CUBE_ARRAY, .layers = 7}, "6 square layers, not 7"},
    };
    for (size_t i = 0; i < SP_COUNT_OF(cases); i++) {
        assert_refused(cases[i].error, sp_texture_create_view(device, &cases[i].desc).id);
    }
    assert_refused("the descriptor is NULL", sp_texture_create_view(device, NULL).id);
}

static sp_texture_info shape_of(sp_device *device, sp_texture_view_desc desc)
{
    return sp_texture_describe(device, make_view(device, desc));
}

static void a_view_takes_the_rest_of_the_levels_that_its_kind_can_hold(void **state)
{
    sp_device *device = ((fixture *)*state)->device;
    sp_texture cubes = make_cubes(device);
    sp_texture_info face = shape_of(device, (sp_texture_view_desc){cubes, .first_mip = 1});
    assert_true(face.kind == SP_TEXTURE_2D && face.width == 4 && face.mips == 3 &&
                face.layers == 1);
    sp_texture_view_desc desc = {cubes, SP_TEXTURE_CUBE, .first_layer = 6};
    assert_int_equal(shape_of(device, desc).layers, 6);
    desc.kind = SP_TEXTURE_2D_ARRAY;
    assert_int_equal(shape_of(device, desc).layers, 12);
    sp_texture volume = make_texture(
        device,
        (sp_texture_desc){.kind = SP_TEXTURE_3D, .width = 2, .height = 2, .mips = 3, .depth = 9});
    sp_texture_info small = shape_of(device, (sp_texture_view_desc){volume, .first_mip = 2});
    assert_true(small.kind == SP_TEXTURE_3D && small.width == 1 && small.depth == 2);
    sp_texture rows = make_texture(
        device, (sp_texture_desc){.kind = SP_TEXTURE_1D_ARRAY, .width = 2, .layers = 2});
    assert_int_equal(shape_of(device, (sp_texture_view_desc){rows}).kind, SP_TEXTURE_1D);
}

static void only_shaders_can_use_a_view(void **state)
{
    sp_device *device = ((fixture *)*state)->device;
    sp_texture cubes = make_cubes(device);
    sp_texture view = make_view(device, (sp_texture_view_desc){cubes});
    sp_image dot = {.width = 1, .height = 1, .data = &(uint32_t){0}};
    assert_refused("is a view", sp_texture_update(device, view, &dot, NULL));
    assert_refused("is a view", sp_texture_read(device, view, 0, 0));
    assert_refused("is a view", sp_texture_read_later(device, view, 0, 0).id);
    assert_refused("is a view", sp_texture_copy(device, view, cubes, NULL));
    assert_refused("is a view", sp_texture_copy(device, cubes, view, NULL));
    assert_refused("is a view", sp_texture_clear(device, view, (sp_color){0}));
    assert_refused("is a view", sp_texture_generate_mips(device, view));
    assert_refused("is a view", sp_pass_begin(device, &(sp_pass_desc){{{view}}}));
}

static void a_view_keeps_the_texels_of_a_destroyed_texture(void **state)
{
    fixture *test = *state;
    sp_device *device = test->device;
    sp_texture white = test->quad.texture;
    sp_texture brief = make_view(device, (sp_texture_view_desc){white});
    test->quad.texture = make_view(device, (sp_texture_view_desc){white});
    sp_texture_destroy(device, white);
    sp_texture_destroy(device, brief);
    assert_refused("stale", sp_texture_create_view(device, &(sp_texture_view_desc){white}).id);
    assert_ok(sp_pass_begin(device, NULL) && quad_bind(device, &test->quad));
    assert_ok(quad_draw(device, &test->quad));
    sp_texture_destroy(device, test->quad.texture);
    assert_ok(sp_pass_end(device));
    assert_int_equal(first_pixel(device, sp_device_screen(device)), 0xffffffff);
    assert_int_equal(test->errors_logged, 0);
}

static void a_pass_may_sample_the_levels_of_its_target_that_it_does_not_draw_to(void **state)
{
    fixture *test = *state;
    sp_device *device = test->device;
    sp_texture cubes = make_cubes(device);
    sp_pass_desc pass = {{{cubes, .mip = 1, .layer = 2}}, .layers = 2};
    const struct {
        sp_texture_view_desc desc;
        bool clashes;
    } cases[] = {
        {{cubes, .first_layer = 1}, false},
        {{cubes, .first_layer = 2}, true},
        {{cubes, .first_layer = 3, .first_mip = 1, .mips = 1}, true},
        {{cubes, .first_layer = 4}, false},
        {{cubes, .first_layer = 2, .mips = 1}, false},
        {{cubes, .first_layer = 2, .first_mip = 2}, false},
    };
    assert_ok(sp_pass_begin(device, &pass));
    for (size_t i = 0; i < SP_COUNT_OF(cases); i++) {
        test->quad.texture = make_view(device, cases[i].desc);
        assert_ok(quad_bind(device, &test->quad));
        assert_int_equal(quad_draw(device, &test->quad), !cases[i].clashes);
    }
    assert_error_has("it is a target of the pass");
}

int run_view_tests(void)
{
    const struct CMUnitTest views[] = {
        fixture_test(a_bad_view_is_refused_by_field),
        fixture_test(a_view_takes_the_rest_of_the_levels_that_its_kind_can_hold),
        fixture_test(only_shaders_can_use_a_view),
        fixture_test(a_view_keeps_the_texels_of_a_destroyed_texture),
        fixture_test(a_pass_may_sample_the_levels_of_its_target_that_it_does_not_draw_to),
    };
    return cmocka_run_group_tests(views, NULL, NULL);
}
