// What each topology gives a geometry shader, and SV_PrimitiveID.
#include "conformance/geometry/suite.h"

#include "strips.hlsl.h"

#include <stdlib.h>
#include <string.h>

typedef struct assembly {
    sp_topology topology;
    const sp_shader *echo;
    const char *indices;    // Hexadecimal digits, and '|' for a cut.
    const char *primitives; // Each is followed by a space.
} assembly;

static int digit_value(char digit)
{
    return digit == '|' ? -1 : (int)strtol((char[]){digit, 0}, NULL, 16);
}

static sp_buffer make_indices(sp_device *device, sp_buffer_kind kind, const char *digits)
{
    int16_t narrow[64] = {0};
    int32_t wide[64] = {0};
    for (int i = 0; digits[i]; i++) {
        wide[i] = digit_value(digits[i]);
        narrow[i] = (int16_t)wide[i];
    }
    return kind == SP_BUFFER_INDEX16 ? make_buffer(device, kind, narrow, sizeof narrow)
                                     : make_buffer(device, kind, wide, sizeof wide);
}

// Two instances are drawn. With no geometry shader, the last two numbers of a value are 0.
static void check_assembly(sp_device *device, const assembly *test, sp_buffer_kind kind)
{
    enum {
        CAPACITY = 128
    };
    sp_draw_desc draw = {(int)strlen(test->indices),
                         .indices = make_indices(device, kind, test->indices)};
    sp_buffer sink = begin_capture(device, CAPACITY);
    use_streaming_pipeline(device, (sp_pipeline_desc){&suite_Number, .topology = test->topology,
                                                      .geometry_shader = test->echo});
    assert_ok(sp_draw_instanced(device, &draw, 2));
    values found = end_capture(device, sink, CAPACITY);
    int next = 0;
    float echoes = test->echo != NULL;
    for (int instance = 0; instance < 2; instance++) {
        float primitive = 0;
        float place = 0;
        for (const char *digit = test->primitives; *digit; digit++) {
            if (*digit == ' ') {
                primitive++;
                place = 0;
            } else {
                assert_value(found, next++, (float)digit_value(*digit), (float)instance,
                             echoes * primitive, echoes * place++);
            }
        }
    }
    assert_int_equal(found.count, next);
}

static void check_assemblies(sp_device *device, const assembly *tests, size_t count)
{
    test_need_features(device, SP_FEATURE_GEOMETRY_SHADERS);
    for (size_t i = 0; i < count; i++) {
        check_assembly(device, &tests[i], SP_BUFFER_INDEX16);
        check_assembly(device, &tests[i], SP_BUFFER_INDEX32);
    }
}

static void a_geometry_shader_gets_the_whole_primitives_of_lists(void **state)
{
    const assembly tests[] = {
        {SP_TOPOLOGY_POINTS, &strips_EchoPoint, "3113", "3 1 1 3 "},
        {SP_TOPOLOGY_LINES, &strips_EchoLine, "01219", "01 21 "},
        {SP_TOPOLOGY_TRIANGLES, &strips_EchoTriangle, "01221378", "012 213 "},
        {SP_TOPOLOGY_LINES_ADJACENT, &strips_EchoAdjacentLine, "01237654abc", "0123 7654 "},
        {SP_TOPOLOGY_TRIANGLES_ADJACENT, &strips_EchoAdjacentTriangle, "012345ba987601234",
         "012345 ba9876 "},
        {SP_TOPOLOGY_TRIANGLES_ADJACENT, &strips_EchoAdjacentTriangle, "01234", ""},
    };
    check_assemblies(*state, tests, SP_COUNT_OF(tests));
}

// [8.10, 8.14]
static void a_geometry_shader_gets_strips_with_the_leading_vertex_first(void **state)
{
    const assembly tests[] = {
        {SP_TOPOLOGY_LINE_STRIP, &strips_EchoLine, "0123", "01 12 23 "},
        {SP_TOPOLOGY_TRIANGLE_STRIP, &strips_EchoTriangle, "012345", "012 132 234 354 "},
        {SP_TOPOLOGY_LINE_STRIP_ADJACENT, &strips_EchoAdjacentLine, "012345", "0123 1234 2345 "},
    };
    check_assemblies(*state, tests, SP_COUNT_OF(tests));
}

// [8.15]
static void a_triangle_strip_gives_the_neighbour_across_each_edge(void **state)
{
    const sp_topology strip = SP_TOPOLOGY_TRIANGLE_STRIP_ADJACENT;
    const sp_shader *echo = &strips_EchoAdjacentTriangle;
    const assembly tests[] = {
        {strip, echo, "0123456", "012543 "},
        {strip, echo, "01234567", "012643 256740 "},
        {strip, echo, "0123456789", "012643 256840 426987 "},
        {strip, echo, "0123456789abc", "012643 256840 426a87 69ab84 "},
    };
    check_assemblies(*state, tests, SP_COUNT_OF(tests));
}

// [8.12, 8.17]
static void primitive_ids_count_on_across_cuts(void **state)
{
    const assembly tests[] = {
        {SP_TOPOLOGY_LINE_STRIP, &strips_EchoLine, "|012||3|45|", "01 12 45 "},
        {SP_TOPOLOGY_TRIANGLE_STRIP, &strips_EchoTriangle, "012|34|5678", "012 567 687 "},
        {SP_TOPOLOGY_TRIANGLE_STRIP, &strips_EchoTriangle, "01|23|45", ""},
        {SP_TOPOLOGY_LINE_STRIP_ADJACENT, &strips_EchoAdjacentLine, "012|34567", "3456 4567 "},
        {SP_TOPOLOGY_TRIANGLE_STRIP_ADJACENT, &strips_EchoAdjacentTriangle, "0123456|789abcde",
         "012543 789dba 9cdeb7 "},
    };
    check_assemblies(*state, tests, SP_COUNT_OF(tests));
}

static void strips_are_streamed_as_lists(void **state)
{
    const assembly tests[] = {
        {SP_TOPOLOGY_LINE_STRIP, NULL, "012|34", "01 12 34 "},
        {SP_TOPOLOGY_TRIANGLE_STRIP, NULL, "01234|567", "012 132 234 567 "},
    };
    check_assemblies(*state, tests, SP_COUNT_OF(tests));
}

static void without_a_geometry_shader_neighbours_are_left_out(void **state)
{
    const assembly tests[] = {
        {SP_TOPOLOGY_LINES_ADJACENT, NULL, "01234567", "12 56 "},
        {SP_TOPOLOGY_LINE_STRIP_ADJACENT, NULL, "01234", "12 23 "},
        {SP_TOPOLOGY_TRIANGLES_ADJACENT, NULL, "0123456789ab", "024 68a "},
        {SP_TOPOLOGY_TRIANGLE_STRIP_ADJACENT, NULL, "0123456789", "024 264 468 "},
    };
    check_assemblies(*state, tests, SP_COUNT_OF(tests));
}

// Triangle n of a strip along the top holds the pixel (2n + 2, 2), or would if it were drawn.
static void bind_ribbon(sp_device *device)
{
    sp_vec4 vertices[16];
    for (int i = 0; i < 16; i++) {
        vertices[i] = (sp_vec4){2 * (float)i + 0.5f, i % 2 ? 0 : 5};
    }
    bind_vertices(device, vertices, 16);
}

static void a_pixel_shader_gets_the_number_of_its_primitive(void **state)
{
    sp_device *device = *state;
    test_need_features(device, SP_FEATURE_GEOMETRY_SHADERS);
    const char *indices = "012345|89abc";
    sp_draw_desc draw = {(int)strlen(indices) - 2, .first = 2,
                         .indices = make_indices(device, SP_BUFFER_INDEX16, indices)};
    sp_pass_begin(device, NULL);
    use_pipeline(device, (sp_pipeline_desc){.pixel_shader = &suite_ShowPrimitive,
                                            .topology = SP_TOPOLOGY_TRIANGLE_STRIP});
    bind_ribbon(device);
    assert_ok(sp_draw_instanced(device, &draw, 3));
    const sp_image *image = end_screen(device);
    const int expected[] = {-1, -1, 0, 1, -1, -1, -1, -1, 2, 3, 4, -1};
    for (int i = 0; i < (int)SP_COUNT_OF(expected); i++) {
        assert_pixel(image, 2 * i + 2, 2, 0,
                     expected[i] < 0 ? (sp_color){0} : shown(expected[i], 0, 0, 1));
    }
}

static void primitive_ids_hold_through_a_long_draw(void **state)
{
    sp_device *device = *state;
    test_need_features(device, SP_FEATURE_GEOMETRY_SHADERS);
    enum {
        LAYERS = 15
    };
    sp_pass_begin(device, NULL);
    use_pipeline(device, (sp_pipeline_desc){&suite_Number, &suite_ShowPrimitive,
                                            .topology = SP_TOPOLOGY_POINTS});
    assert_ok(sp_draw_instanced(device, &(sp_draw_desc){LAYERS * SIZE * SIZE}, 2));
    const sp_image *image = end_screen(device);
    for (int i = 0; i < SIZE * SIZE; i++) {
        int last = (LAYERS - 1) * SIZE * SIZE + i;
        assert_pixel(image, i % SIZE, i / SIZE, 0, shown(last % 256, last / 256, 0, 1));
    }
}

static void a_pixel_shader_gets_the_id_that_a_geometry_shader_wrote(void **state)
{
    sp_device *device = *state;
    sp_pass_begin(device, NULL);
    use_pipeline(device, (sp_pipeline_desc){.pixel_shader = &suite_ShowPrimitive,
                                            .topology = SP_TOPOLOGY_TRIANGLE_STRIP,
                                            .geometry_shader = &strips_Renumber});
    bind_ribbon(device);
    assert_ok(sp_draw(device, &(sp_draw_desc){16}));
    const sp_image *image = end_screen(device);
    for (int i = 0; i < 14; i++) {
        assert_pixel(image, 2 * i + 2, 2, 0, shown(300 + 10 * i - 256, 1, 0, 1));
    }
}

const struct CMUnitTest primitive_tests[] = {
    device_test(a_geometry_shader_gets_the_whole_primitives_of_lists),
    device_test(a_geometry_shader_gets_strips_with_the_leading_vertex_first),
    device_test(a_triangle_strip_gives_the_neighbour_across_each_edge),
    device_test(primitive_ids_count_on_across_cuts),
    device_test(strips_are_streamed_as_lists),
    device_test(without_a_geometry_shader_neighbours_are_left_out),
    device_test(a_pixel_shader_gets_the_number_of_its_primitive),
    device_test(primitive_ids_hold_through_a_long_draw),
    device_test(a_pixel_shader_gets_the_id_that_a_geometry_shader_wrote),
    {0},
};
