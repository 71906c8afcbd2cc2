// What geometry shaders emit: strips, instances, streams and layers.
#include "conformance/geometry/suite.h"

#include "strips.hlsl.h"

// `expected` has the vertices of each seed's primitives, as hexadecimal digits.
static void check_strips(sp_device *device, const sp_shader *shader, const sp_vec4 *seeds,
                         const char *const *expected, int count)
{
    enum {
        CAPACITY = 128
    };
    sp_buffer sink = begin_capture(device, CAPACITY);
    use_streaming_pipeline(
        device, (sp_pipeline_desc){.topology = SP_TOPOLOGY_POINTS, .geometry_shader = shader});
    bind_vertices(device, seeds, count);
    assert_ok(sp_draw(device, &(sp_draw_desc){count}));
    values found = end_capture(device, sink, CAPACITY);
    int next = 0;
    for (int seed = 0; seed < count; seed++) {
        for (const char *digit = expected[seed]; *digit; digit++) {
            assert_value(found, next++, (float)(*digit < 'a' ? *digit - '0' : *digit - 'a' + 10),
                         (float)seed);
        }
    }
    assert_int_equal(found.count, next);
}

// [13.3, 13.7]
static void emitted_strips_end_at_cuts_and_incomplete_primitives_vanish(void **state)
{
    const sp_vec4 seeds[] = {
        {.z = 5}, {.z = 0}, {.z = 2}, {.z = 1}, {.z = 7, .w = 1 << 2}, {.z = 6, .w = 3 | 1 << 5},
    };
    const char *const triangles[] = {"012132234", "", "", "", "012345465", "234354"};
    const char *const lines[] = {"01122334", "", "01", "", "0112344556", "233445"};
    check_strips(*state, &strips_TriangleStrips, seeds, triangles, SP_COUNT_OF(seeds));
    check_strips(*state, &strips_LineStrips, seeds, lines, SP_COUNT_OF(seeds));
}

// [13.6]
static void vertices_past_the_declared_most_are_dropped(void **state)
{
    const sp_vec4 seeds[] = {{.z = 30, .w = 1 << 2 | 1 << 5 | 1 << 8}, {.z = 3}};
    check_strips(*state, &strips_TriangleStrips, seeds, (const char *[]){"0123456789ab", "012"}, 2);
}

// What Multiply emits in all.
static int multiplied(int seeds)
{
    int total = 0;
    for (int i = 0; i < 5 * seeds; i++) {
        total += (i / 5 + i % 5) % 17;
    }
    return total;
}

// Enough that the CPU back end flushes several times in the middle of the draw, which moves the
// updated constants.
static void much_output_keeps_the_order_of_primitives_and_instances(void **state)
{
    sp_device *device = *state;
    enum {
        SEEDS = 16000
    };
    int capacity = multiplied(SEEDS) + 1;
    sp_buffer sink = make_sink(device, capacity);
    sp_buffer constants = sp_buffer_create(
        device, &(sp_buffer_desc){SP_BUFFER_CONSTANT, sizeof(sp_vec4), .dynamic = true});
    sp_pipeline_desc desc = {&suite_Number, &suite_ShowFlat, .topology = SP_TOPOLOGY_POINTS,
                             .geometry_shader = &strips_Multiply, .stream_output = {{{"VALUE"}}}};
    sp_pass_begin(device, NULL);
    use_pipeline(device, (sp_pipeline_desc){&suite_Number, &suite_ShowSetting,
                                            .topology = SP_TOPOLOGY_POINTS});
    sp_set_constants(device, SP_STAGE_PIXEL, 0, constants);
    assert_ok(sp_buffer_update(device, constants, &(sp_vec4){3}, sizeof(sp_vec4)));
    assert_ok(sp_draw(device, &(sp_draw_desc){SIZE}));
    use_pipeline(device, desc);
    sp_set_constants(device, SP_STAGE_GEOMETRY, 0, constants);
    sp_set_stream_output(device, 0, sink, false);
    assert_ok(sp_buffer_update(device, constants, &(sp_vec4){9}, sizeof(sp_vec4)));
    assert_ok(sp_draw(device, &(sp_draw_desc){SEEDS}));
    const sp_image *image = end_screen(device);
    values found = read_sink(device, sink, capacity);
    int next = 0;
    for (int seed = 0; seed < SEEDS; seed++) {
        for (int copy = 0; copy < 5; copy++) {
            for (int i = 0; i < (seed + copy) % 17; i++) {
                assert_value(found, next++, (float)seed, (float)copy, (float)i, 9);
            }
        }
    }
    assert_int_equal(found.count, next);
    assert_pixel(image, 15, 4, 0, shown(255, 4, 15, 9));
    assert_pixel(image, 16, 4, 0, (sp_color){0});
    assert_pixel(image, 16, 0, 0, shown(3, 0, 0, 0));
}

// [13.5]
static void each_stream_has_its_own_buffer_and_only_the_first_is_drawn(void **state)
{
    sp_device *device = *state;
    sp_buffer evens = make_sink(device, 8);
    sp_buffer odds = make_sink(device, 5);
    sp_pass_begin(device, NULL);
    use_pipeline(device, (sp_pipeline_desc){
                             &suite_Number, &suite_ShowOne, .topology = SP_TOPOLOGY_POINTS,
                             .geometry_shader = &strips_Sort,
                             .stream_output = {{{"VALUE"}, {"OTHER", .slot = 2, .stream = 1}}}});
    sp_set_stream_output(device, 0, evens, false);
    sp_set_stream_output(device, 2, odds, false);
    assert_ok(sp_draw(device, &(sp_draw_desc){11}));
    const sp_image *image = end_screen(device);
    values first = read_sink(device, evens, 8);
    values second = read_sink(device, odds, 5);
    assert_int_equal(first.count, 6);
    for (int i = 0; i < 6; i++) {
        assert_value(first, i, 2 * (float)i);
        assert_pixel(image, 2 * i, 0, 0, shown(1, 1, 1, 1));
        assert_pixel(image, 2 * i + 1, 0, 0, (sp_color){0});
    }
    for (int i = 0; i < 5; i++) {
        assert_value(second, i, (float)(101 + i - i % 2), (float)(100 + i % 2), 100, 100);
    }
}

// Two rectangles, 8 and 16 wide and 8 high.
static const sp_image *draw_rectangles(sp_device *device, const sp_shader *pixel_shader)
{
    sp_image widths = {SP_FORMAT_R32F, 2, 1, .data = (float[]){8, 16}};
    sp_texture texture = sp_texture_create(device, &(sp_texture_desc){&widths});
    assert_ok(texture.id);
    sp_pass_begin(device, NULL);
    use_pipeline(device, (sp_pipeline_desc){.pixel_shader = pixel_shader,
                                            .topology = SP_TOPOLOGY_POINTS,
                                            .geometry_shader = &strips_Expand});
    bind_vertices(device, (sp_vec4[]){{4, 2, 0}, {20, 30, 1}}, 2);
    bind_constants(device, SP_STAGE_GEOMETRY, &(sp_vec4){8}, sizeof(sp_vec4));
    sp_set_texture(device, SP_STAGE_GEOMETRY, 0, texture);
    assert_ok(sp_draw(device, &(sp_draw_desc){2}));
    return end_screen(device);
}

static void points_become_rectangles_whose_outputs_are_interpolated(void **state)
{
    const sp_image *image = draw_rectangles(*state, &suite_Show);
    for (int y = 0; y < SIZE; y++) {
        for (int x = 0; x < SIZE; x++) {
            bool first = x >= 4 && x < 12 && y >= 2 && y < 10;
            bool second = x >= 20 && x < 36 && y >= 30 && y < 38;
            assert_pixel(image, x, y, 0,
                         first || second ? shown(2 * x + 1, 2 * y + 1, second, 1) : (sp_color){0});
        }
    }
}

// [8.14]
static void an_emitted_triangle_is_flat_from_its_first_vertex(void **state)
{
    const sp_image *image = draw_rectangles(*state, &suite_ShowFlat);
    assert_pixel(image, 5, 3, 0, shown(8, 4, 0, 1));
    assert_pixel(image, 10, 8, 0, shown(24, 4, 0, 1));
    assert_pixel(image, 34, 36, 0, shown(72, 60, 1, 1));
}

// Seed n stands at x = 8n.
static void draw_layers(sp_device *device, const sp_shader *pixel_shader, const float layers[4],
                        const sp_image *images[4])
{
    sp_texture target = sp_texture_create(device, &(sp_texture_desc){.kind = SP_TEXTURE_2D_ARRAY,
                                                                     .format = SP_FORMAT_RGBA8,
                                                                     .width = SIZE,
                                                                     .height = SIZE,
                                                                     .layers = 4,
                                                                     .render_target = true});
    assert_ok(target.id);
    test_need_features(device, SP_FEATURE_GEOMETRY_SHADERS);
    assert_ok(sp_pass_begin(device, &(sp_pass_desc){{{target, .layer = 1}}, .layers = 3}));
    use_pipeline(device, (sp_pipeline_desc){.pixel_shader = pixel_shader,
                                            .topology = SP_TOPOLOGY_POINTS,
                                            .geometry_shader = &strips_ToLayer});
    bind_vertices(
        device,
        (sp_vec4[]){{0, 0, layers[0]}, {8, 0, layers[1]}, {16, 0, layers[2]}, {24, 0, layers[3]}},
        4);
    assert_ok(sp_draw(device, &(sp_draw_desc){4}));
    assert_ok(sp_pass_end(device));
    for (int i = 0; i < 4; i++) {
        images[i] = test_read_level(device, target, 0, i);
    }
}

// [15.15]
static void a_geometry_shader_chooses_the_layer(void **state)
{
    const float layers[4] = {2, 0, 1, 2};
    const sp_image *images[4];
    draw_layers(*state, &suite_ShowLayer, layers, images);
    for (int i = 0; i < 16; i++) {
        int layer = (int)layers[i % 4];
        assert_pixel(images[i / 4], 8 * (i % 4) + 1, 2, 0,
                     i / 4 == layer + 1 ? shown(layer, 0, 0, 1) : (sp_color){0});
    }
}

static void a_layer_out_of_range_is_the_first(void **state)
{
    const sp_image *images[4];
    draw_layers(*state, &suite_ShowOne, (float[]){3, 4, 1000, 65537}, images);
    for (int i = 0; i < 16; i++) {
        int drawn = i / 4 == 1;
        assert_pixel(images[i / 4], 8 * (i % 4) + 1, 2, 0, shown(drawn, drawn, drawn, drawn));
    }
}

const struct CMUnitTest strip_tests[] = {
    device_test(emitted_strips_end_at_cuts_and_incomplete_primitives_vanish),
    device_test(vertices_past_the_declared_most_are_dropped),
    device_test(much_output_keeps_the_order_of_primitives_and_instances),
    device_test(each_stream_has_its_own_buffer_and_only_the_first_is_drawn),
    device_test(points_become_rectangles_whose_outputs_are_interpolated),
    device_test(an_emitted_triangle_is_flat_from_its_first_vertex),
    device_test(a_geometry_shader_chooses_the_layer),
    device_test(a_layer_out_of_range_is_the_first),
    {0},
};
