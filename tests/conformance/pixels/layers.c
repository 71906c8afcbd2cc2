// What a pixel knows of its primitive: SV_PrimitiveID, and the layer that it is drawn to.
#include "conformance/pixels/suite.h"

#include "layers.hlsl.h"

enum {
    WIDTH = 80, // Two of the CPU's tiles.
    HEIGHT = 8,
};

// Triangle n takes pixel n, but every third faces away.
static void sv_primitive_id_counts_culled_triangles_and_restarts_with_each_instance(void **state)
{
    test_need_features(*state, SP_FEATURE_GEOMETRY_SHADERS);
    sp_texture target = begin_target(*state, WIDTH, HEIGHT, 1);
    static vertex vertices[WIDTH * HEIGHT][3];
    for (int i = 0; i < WIDTH * HEIGHT; i++) {
        int row = i / WIDTH;
        float x = (float)(i % WIDTH);
        float y = (float)row;
        bool away = i % 3 == 2;
        vertices[i][0] = vertex_at(*state, x, y, 0.5f, WHITE);
        vertices[i][1 + away] = vertex_at(*state, x + 1.25f, y, 0.5f, WHITE);
        vertices[i][2 - away] = vertex_at(*state, x, y + 1.25f, 0.5f, WHITE);
    }
    use_pipeline(*state, (sp_pipeline_desc){.pixel_shader = &layers_ShowPrimitive,
                                            .depth.compare = SP_COMPARE_ALWAYS,
                                            .blend[0] = ADDITIVE});
    use_vertices(*state, vertices[0], 3 * WIDTH * HEIGHT);
    assert_ok(sp_draw_instanced(*state, &(sp_draw_desc){.count = 3 * WIDTH * HEIGHT}, 2));
    const sp_image *picture = end_target(*state, target);
    for (int i = 0; i < WIDTH * HEIGHT; i++) {
        assert_pixel(picture, i % WIDTH, i / WIDTH, 0,
                     i % 3 == 2 ? CLEAR : (sp_color){2 * (float)i, 0, 0, 2});
    }
}

static sp_texture make_layers(sp_device *device, sp_texture_kind kind, sp_format format, int count)
{
    test_need_features(device, SP_FEATURE_GEOMETRY_SHADERS);
    bool volume = kind == SP_TEXTURE_3D;
    return sp_texture_create(device, &(sp_texture_desc){.kind = kind,
                                                        .format = format,
                                                        .width = WIDTH,
                                                        .height = HEIGHT,
                                                        .layers = volume ? 1 : count,
                                                        .depth = volume ? count : 0,
                                                        .render_target = true});
}

static void use_routing(sp_device *device, const sp_shader *pixel_shader)
{
    use_pipeline(
        device, (sp_pipeline_desc){.geometry_shader = &layers_Route, .pixel_shader = pixel_shader});
}

// The pass has layers 1 to 4 of 6, and draws to its second and fourth.
static void check_routing(sp_device *device, sp_texture_kind kind)
{
    sp_texture target = make_layers(device, kind, SP_FORMAT_RGBA16F, 6);
    sp_pass_desc pass = {.colors[0] = {target, .layer = 1, .clear = GREEN}, .layers = 4};
    assert_ok(sp_pass_begin(device, &pass));
    use_routing(device, &layers_ShowLayer);
    vertex vertices[18];
    make_rectangle(device, (sp_rect){2, 1, 70, 5}, 0.5f, (sp_color){1, 0, 0, 3}, vertices);
    make_rectangle(device, (sp_rect){60, 2, 9, 4}, 0.5f, (sp_color){2, 0, 0, 1}, vertices + 6);
    make_rectangle(device, (sp_rect){2, 1, 70, 5}, 0.5f, (sp_color){3, 0, 0, 3}, vertices + 12);
    draw_vertices(device, vertices, 18);
    assert_ok(sp_pass_end(device));
    const sp_irect areas[6] = {[2] = {60, 2, 9, 4}, [4] = {2, 1, 70, 5}};
    const sp_color colors[6] = {[2] = {2, 0, 1, 1}, [4] = {3, 0, 3, 1}};
    for (int layer = 0; layer < 6; layer++) {
        assert_area(test_read_level(device, target, 0, layer), areas[layer], colors[layer],
                    layer >= 1 && layer <= 4 ? GREEN : CLEAR);
    }
}

static void each_primitive_goes_to_its_layer_of_an_array_and_all_are_cleared(void **state)
{
    check_routing(*state, SP_TEXTURE_2D_ARRAY);
}

static void the_slices_of_a_volume_are_layers_too(void **state)
{
    check_routing(*state, SP_TEXTURE_3D);
}

static void each_layer_has_its_own_depth(void **state)
{
    sp_pass_desc pass = {
        .colors[0].texture = make_layers(*state, SP_TEXTURE_2D_ARRAY, SP_FORMAT_RGBA16F, 2),
        .depth = {make_layers(*state, SP_TEXTURE_2D_ARRAY, SP_FORMAT_D32F, 3), .layer = 1},
        .layers = 2,
    };
    assert_ok(sp_pass_begin(*state, &pass));
    use_routing(*state, &layers_ShowLayer);
    draw_everywhere(*state, 0.25f, (sp_color){1, 0, 0, 0});
    draw_everywhere(*state, 0.75f, (sp_color){2, 0, 0, 1});
    draw_everywhere(*state, 0.5f, (sp_color){3, 0, 0, 0});
    draw_everywhere(*state, 0.5f, (sp_color){4, 0, 0, 1});
    assert_ok(sp_pass_end(*state));
    for (int i = 0; i < 2; i++) {
        assert_area(test_read_level(*state, pass.colors[0].texture, 0, i), (sp_irect){0}, CLEAR,
                    i ? (sp_color){4, 0, 1, 1} : RED);
        assert_area(test_read_level(*state, pass.depth.texture, 0, i + 1), (sp_irect){0}, CLEAR,
                    (sp_color){i ? 0.5f : 0.25f, 0, 0, 1});
    }
}

static void a_layer_out_of_range_and_a_draw_that_names_none_take_the_first(void **state)
{
    sp_texture target = make_layers(*state, SP_TEXTURE_2D_ARRAY, SP_FORMAT_RGBA16F, 3);
    assert_ok(sp_pass_begin(*state, &(sp_pass_desc){.colors[0].texture = target, .layers = 2}));
    use_pipeline(*state, (sp_pipeline_desc){.pixel_shader = &plain_Color});
    draw_everywhere(*state, 0.5f, GREEN);
    use_routing(*state, &plain_Color);
    sp_color beyond = {1, 0, 0, 2};
    draw_rectangle(*state, (sp_rect){4, 2, 8, 4}, 0.5f, beyond);
    assert_ok(sp_pass_end(*state));
    assert_area(test_read_level(*state, target, 0, 0), (sp_irect){4, 2, 8, 4}, beyond, GREEN);
    assert_area(test_read_level(*state, target, 0, 1), (sp_irect){0}, CLEAR, CLEAR);
    assert_area(test_read_level(*state, target, 0, 2), (sp_irect){0}, CLEAR, CLEAR);
}

const struct CMUnitTest layer_tests[] = {
    device_test(sv_primitive_id_counts_culled_triangles_and_restarts_with_each_instance),
    device_test(each_primitive_goes_to_its_layer_of_an_array_and_all_are_cleared),
    device_test(the_slices_of_a_volume_are_layers_too),
    device_test(each_layer_has_its_own_depth),
    device_test(a_layer_out_of_range_and_a_draw_that_names_none_take_the_first),
    {0},
};
