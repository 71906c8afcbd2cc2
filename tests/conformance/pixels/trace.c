// The history of a pixel.
#include "conformance/pixels/suite.h"

#include "layers.hlsl.h"
#include "printing.hlsl.h"
#include "samples.hlsl.h"

#include <southpaw/trace.h>

#include <string.h>

enum {
    SIDE = 128,
    X = 70, // In the second tile.
    Y = 5,
};

static void begin_trace(sp_device *device, int samples)
{
    need_cpu(device);
    assert_ok(sp_trace_begin(device, X, Y));
    begin_target(device, SIDE, SIDE, samples);
}

static const char *end_trace(sp_device *device)
{
    assert_ok(sp_pass_end(device));
    const char *history = sp_trace_end(device);
    assert_ok(history);
    return history;
}

static int count_of(const char *text, const char *part)
{
    int count = 0;
    for (; (text = strstr(text, part)); text++) {
        count++;
    }
    return count;
}

static void only_the_cpu_traces(void **state)
{
    bool cpu = sp_device_describe(*state).backend == SP_BACKEND_CPU;
    assert_int_equal(sp_trace_begin(*state, 0, 0), cpu);
    if (cpu) {
        assert_string_equal(sp_trace_end(*state), "history of pixel 0,0\nno pass drew anything\n");
    } else {
        assert_error_has("only the cpu back end");
    }
    assert_int_equal(test_take_messages(), !cpu);
}

static void a_history_gives_each_draw_from_its_triangle_to_the_blended_colour(void **state)
{
    need_cpu(*state);
    assert_ok(sp_trace_begin(*state, X, Y));
    sp_pass_desc pass = {
        .colors[0] = {test_target(*state, SP_FORMAT_RGBA8, SIDE, SIDE), .clear = {0, 0, 1, 1}},
        .depth.texture = test_target(*state, SP_FORMAT_D32F, SIDE, SIDE),
        .name = "main",
    };
    assert_ok(sp_pass_begin(*state, &pass));
    use_pipeline(*state, (sp_pipeline_desc){.pixel_shader = &plain_Color, .name = "wall"});
    draw_rectangle(*state, (sp_rect){64, 0, 16, 16}, 0.5f, RED);
    draw_rectangle(*state, (sp_rect){0, 0, 16, 16}, 0.5f, RED);
    draw_everywhere(*state, 0.75f, WHITE);
    use_pipeline(*state, (sp_pipeline_desc){
                             .pixel_shader = &printing_Say, .blend[0] = ADDITIVE, .name = "glow"});
    draw_rectangle(*state, (sp_rect){68, 0, 4, 6}, 0.25f, (sp_color){0.5f, 0.2f, 0, 0});
    assert_string_equal(end_trace(*state),
                        "history of pixel 70,5\n"
                        "pass 1 \"main\", 128x128\n"
                        "  target 0 is cleared to (0, 0, 1, 1)\n"
                        "  depth is cleared to 1\n"
                        "  draw 1, pipeline \"wall\" (plain.hlsl:VS, plain.hlsl:Color)\n"
                        "    triangle 0, vertices 0 1 2, facing front\n"
                        "      positions (0, 1, 0.5, 1) (0.25, 1, 0.5, 1) (0.25, 0.75, 0.5, 1)\n"
                        "      passed the depth test: 0.5 LESS 1\n"
                        "      in COLOR0 = (1, 0, 0, 1)\n"
                        "      out SV_Target0 = (1, 0, 0, 1)\n"
                        "      target 0 becomes (1, 0, 0, 1)\n"
                        "  draw 3, pipeline \"wall\" (plain.hlsl:VS, plain.hlsl:Color)\n"
                        "    triangle 0, vertices 0 1 2, facing front\n"
                        "      positions (-1, 1, 0.75, 1) (3, 1, 0.75, 1) (-1, -3, 0.75, 1)\n"
                        "      rejected by the depth test: 0.75 LESS 0.5\n"
                        "  draw 4, pipeline \"glow\" (plain.hlsl:VS, printing.hlsl:Say)\n"
                        "    triangle 1, vertices 3 4 5, facing front\n"
                        "      positions (0.0625, 1, 0.25, 1) (0.125, 0.90625, 0.25, 1) "
                        "(0.0625, 0.90625, 0.25, 1)\n"
                        "      passed the depth test: 0.25 LESS 0.5\n"
                        "      in COLOR0 = (0.5, 0.2, 0, 0)\n"
                        "      printf: printing.hlsl:12: red 0.5\n"
                        "      out SV_Target0 = (0.5, 0.2, 0, 0)\n"
                        "      target 0 becomes (1, 0.2, 0, 1)\n"
                        "  1 draw showed only elsewhere\n"
                        "  afterwards, target 0 is (1, 0.2, 0, 1)\n"
                        "  afterwards, depth is 0.25\n");
}

static void triangles_of_one_draw_are_blended_one_by_one(void **state)
{
    begin_trace(*state, 1);
    use_pipeline(*state, (sp_pipeline_desc){.pixel_shader = &plain_Color,
                                            .depth.compare = SP_COMPARE_ALWAYS,
                                            .blend[0] = ADDITIVE});
    vertex vertices[12];
    make_rectangle(*state, (sp_rect){X - 1, Y, 2, 2}, 0.5f, (sp_color){1}, vertices);
    make_rectangle(*state, (sp_rect){X - 1, Y, 2, 2}, 0.5f, (sp_color){10}, vertices + 6);
    use_vertices(*state, vertices, 12);
    assert_ok(sp_draw_instanced(*state, &(sp_draw_desc){.count = 12}, 2));
    assert_lines(end_trace(*state), "triangle 0, vertices 0 1 2\nbecomes (1, 0, 0, 0)\n"
                                    "triangle 2, vertices 6 7 8\nbecomes (11, 0, 0, 0)\n"
                                    "triangle 0 of instance 1,\nbecomes (12, 0, 0, 0)\n"
                                    "triangle 2 of instance 1,\nbecomes (22, 0, 0, 0)\n");
}

static void a_triangle_that_is_listed_twice_has_two_entries(void **state)
{
    begin_trace(*state, 1);
    use_pipeline(*state, (sp_pipeline_desc){.pixel_shader = &plain_Color});
    vertex vertices[6];
    make_rectangle(*state, (sp_rect){64, 0, 16, 16}, 0.5f, RED, vertices);
    use_vertices(*state, vertices, 6);
    const uint16_t indices[] = {0, 1, 2, 0, 2, 1, 0, 1, 2};
    sp_buffer buffer =
        sp_buffer_create(*state, &(sp_buffer_desc){SP_BUFFER_INDEX16, sizeof indices, indices});
    assert_ok(sp_draw(*state, &(sp_draw_desc){.count = 9, .indices = buffer}));
    assert_lines(end_trace(*state), "triangle 0, vertices 0 1 2\npassed the depth test\n"
                                    "triangle 1, vertices 0 2 1, facing back\n"
                                    "rejected: culled as a back face\n"
                                    "triangle 2, vertices 0 1 2\nrejected by the depth test\n");
}

// Each draw shows somewhere else.
static void clipping_scissors_stencils_and_discards_are_named(void **state)
{
    begin_trace(*state, 1);
    sp_pipeline_desc desc = {.pixel_shader = &plain_Color, .depth = {SP_COMPARE_ALWAYS, true}};
    use_pipeline(*state, desc);
    for (int i = 0; i < 2; i++) {
        float beyond = i ? 2 : -1;
        draw_vertices(*state,
                      (vertex[]){{{-1, 1, beyond, 1}, RED},
                                 {{3, 1, beyond, 1}, RED},
                                 {{-1, -3, 1 - beyond, 1}, i ? GREEN : RED}},
                      3);
    }
    assert_ok(sp_set_scissor(*state, (sp_irect){0, 0, X, SIDE}));
    desc.stencil.front.pass = SP_STENCIL_INCREMENT_WRAP;
    use_pipeline(*state, desc);
    draw_everywhere(*state, 0.5f, WHITE);
    assert_ok(sp_set_scissor(*state, (sp_irect){0, 0, SIDE, SIDE}));
    desc.stencil.front = (sp_stencil_face){SP_COMPARE_EQUAL, .fail = SP_STENCIL_INVERT};
    use_pipeline(*state, desc);
    assert_ok(sp_set_stencil_reference(*state, 1));
    draw_everywhere(*state, 0.5f, RED);
    use_pipeline(*state, (sp_pipeline_desc){.pixel_shader = &plain_Cut});
    draw_everywhere(*state, 0.5f, GREEN);
    const char *history = end_trace(*state);
    assert_lines(history,
                 "draw 1\nrejected: clipped by the near plane\n"
                 "draw 2\nrejected: clipped by the far plane\n"
                 "draw 3\nrejected: outside the viewport or the scissor rectangle\n"
                 "draw 4\nrejected by the stencil test: 1 EQUAL 0; the stencil becomes 255\n"
                 "draw 5\nin SV_Position = (70.5, -, -, -)\n"
                 "rejected: discarded by the pixel shader\n"
                 "afterwards, target 0 is (0, 0, 0, 0)\n");
    assert_int_equal(count_of(history, "showed nothing"), 0);
}

// The first triangle shows left of column 64, the second nowhere, and the third everywhere.
static void clip_and_cull_distances_are_named(void **state)
{
    begin_trace(*state, 1);
    use_pipeline(*state, (sp_pipeline_desc){&plain_Measure, &plain_Color});
    static const sp_color distances[3][2] = {
        {{1, 1, 0}, {1, -3, 0}}, {{1, 0, -1}, {1, 0, -1}}, {{1, 0, -1}, {1, 0, 1}}};
    for (int i = 0; i < 3; i++) {
        const vertex corners[3] = {{{-1, 1, 0.5f, 1}, distances[i][0]},
                                   {{3, 1, 0.5f, 1}, distances[i][1]},
                                   {{-1, -3, 0.5f, 1}, distances[i][0]}};
        draw_vertices(*state, corners, 3);
    }
    const char *history = end_trace(*state);
    assert_lines(history, "draw 1\nrejected: removed by a clip or cull distance\n"
                          "draw 2\nrejected: removed by a clip or cull distance\n"
                          "1 of 1 triangle: removed by a clip or cull distance\n"
                          "draw 3\npassed the depth test\n");
    assert_int_equal(count_of(history, "showed nothing"), 1);
}

static void samples_are_listed_where_they_differ(void **state)
{
    begin_trace(*state, 4);
    use_pipeline(*state, (sp_pipeline_desc){.pixel_shader = &samples_MaskByColumn});
    draw_everywhere(*state, 0.25f, RED);
    use_pipeline(*state, (sp_pipeline_desc){.pixel_shader = &samples_ShowIndex});
    draw_everywhere(*state, 0.5f, RED);
    assert_lines(end_trace(*state),
                 "128x128, 4 samples\nout SV_Coverage = 70\n"
                 "sample 0 rejected: left out of SV_Coverage\nsample 3 rejected\n"
                 "sample 1 passed the depth test\nsample 2 passed the depth test\n"
                 "becomes (0, 0, 0, 0) (1, 0, 0, 1) (1, 0, 0, 1) (0, 0, 0, 0), by sample\n"
                 "draw 2\nsample 1 rejected by the depth test\n"
                 "in SV_SampleIndex = 0\nout SV_Target0 = (1, 1, 1, 1)\n"
                 "in SV_SampleIndex = 3\nout SV_Target0 = (4, 4, 4, 4)\n"
                 "afterwards, target 0 is (1, 1, 1, 1) (1, 0, 0, 1) (1, 0, 0, 1) (4, 4, 4, 4)\n");
}

static void lines_and_points_are_listed_only_if_they_take_the_pixel(void **state)
{
    begin_trace(*state, 1);
    sp_pipeline_desc desc = {.pixel_shader = &plain_Color, .topology = SP_TOPOLOGY_LINES};
    use_pipeline(*state, desc);
    vertex ends[4];
    for (int i = 0; i < 4; i++) {
        ends[i] = vertex_at(*state, i % 2 ? 100 : 10, i < 2 ? Y + 1.5f : Y + 0.5f, 0.5f, RED);
    }
    draw_vertices(*state, ends, 4);
    desc.topology = SP_TOPOLOGY_POINTS;
    use_pipeline(*state, desc);
    for (int i = 0; i < 2; i++) {
        ends[i] = vertex_at(*state, X - 0.5f + (float)i, Y + 0.5f, 0.25f, GREEN);
    }
    draw_vertices(*state, ends, 2);
    const char *history = end_trace(*state);
    assert_lines(history, "line 1, vertices 2 3\nbecomes (1, 0, 0, 1)\n"
                          "point 1, vertex 1\nbecomes (0, 1, 0, 1)\n");
    assert_int_equal(count_of(history, "positions"), 2);
}

static void a_geometry_shaders_triangles_are_listed_with_their_layers(void **state)
{
    need_cpu(*state);
    sp_texture target = sp_texture_create(*state, &(sp_texture_desc){.kind = SP_TEXTURE_2D_ARRAY,
                                                                     .format = SP_FORMAT_RGBA16F,
                                                                     .width = SIDE,
                                                                     .height = SIDE,
                                                                     .layers = 3,
                                                                     .render_target = true});
    assert_ok(sp_trace_begin(*state, X, Y));
    assert_ok(sp_pass_begin(*state, &(sp_pass_desc){.colors[0].texture = target, .layers = 3}));
    use_pipeline(*state, (sp_pipeline_desc){.geometry_shader = &layers_Route,
                                            .pixel_shader = &layers_ShowLayer});
    vertex vertices[12];
    make_rectangle(*state, (sp_rect){64, 0, 16, 16}, 0.5f, (sp_color){5, 0, 0, 2}, vertices);
    make_rectangle(*state, (sp_rect){64, 0, 16, 16}, 0.5f, (sp_color){6, 0, 0, 0}, vertices + 6);
    draw_vertices(*state, vertices, 12);
    assert_lines(end_trace(*state), "3 layers\nlayers.hlsl:Route\ntriangle 0, layer 2\n"
                                    "in SV_RenderTargetArrayIndex = 2\nin COLOR0 = (5, 0, -, -)\n"
                                    "becomes (5, 0, 2, 1)\ntriangle 2, layer 0\n"
                                    "target 0, layer 0, is (6, 0, 0, 1)\n"
                                    "target 0, layer 1, is (0, 0, 0, 0)\n"
                                    "target 0, layer 2, is (5, 0, 2, 1)\n");
}

static void a_trace_may_begin_and_end_inside_a_pass(void **state)
{
    need_cpu(*state);
    sp_texture target = begin_target(*state, SIDE, SIDE, 1);
    use_pipeline(*state, (sp_pipeline_desc){.pixel_shader = &plain_Color});
    draw_everywhere(*state, 0.75f, RED);
    assert_ok(sp_trace_begin(*state, X, Y));
    draw_everywhere(*state, 0.5f, GREEN);
    const char *history = sp_trace_end(*state);
    draw_everywhere(*state, 0.25f, WHITE);
    assert_area(end_target(*state, target), (sp_irect){0}, CLEAR, WHITE);
    assert_lines(history, "beforehand, target 0 is (1, 0, 0, 1)\nbecomes (0, 1, 0, 1)\n");
    assert_int_equal(count_of(history, "  draw "), 1);
}

static void a_pass_that_is_too_small_says_so(void **state)
{
    need_cpu(*state);
    assert_ok(sp_trace_begin(*state, 17, 3));
    begin_target(*state, 17, 17, 1);
    use_pipeline(*state, (sp_pipeline_desc){.pixel_shader = &plain_Color});
    draw_everywhere(*state, 0.5f, RED);
    assert_string_equal(
        end_trace(*state),
        "history of pixel 17,3\npass 1 \"unnamed\", 17x17, which has no such pixel\n");
}

static void a_long_list_of_triangles_is_cut_short_and_says_so(void **state)
{
    begin_trace(*state, 1);
    use_pipeline(*state, (sp_pipeline_desc){.pixel_shader = &plain_Color});
    vertex vertices[6];
    make_rectangle(*state, (sp_rect){X - 1, Y, 2, 2}, 0.5f, RED, vertices);
    use_vertices(*state, vertices, 6);
    assert_ok(sp_draw_instanced(*state, &(sp_draw_desc){.count = 6}, 5000));
    const char *history = end_trace(*state);
    assert_lines(history, "more primitives covered the pixel than can be listed\n");
    assert_int_equal(count_of(history, "positions"), 256);
}

static sp_texture draw_at_random(sp_device *device)
{
    static const sp_shader *const shaders[] = {&plain_Color, &plain_Cut, &samples_AtSample};
    sp_texture target = begin_target(device, SIDE, SIDE, 4);
    uint64_t seed = 11;
    for (int draw = 0; draw < 12; draw++) {
        sp_pipeline_desc desc = {.pixel_shader = shaders[draw % 3],
                                 .alpha_to_coverage = draw % 5 == 0};
        if (draw % 4 == 0) {
            desc.blend[0] = ADDITIVE;
        }
        use_pipeline(device, desc);
        float numbers[60][8];
        for (int i = 0; i < 60 * 8; i++) {
            numbers[i / 8][i % 8] =
                test_random_between(&seed, -1, 1) + (i % 8 == 3) + (i % 8 > 1) * 0.5f;
        }
        vertex vertices[60];
        memcpy(vertices, numbers, sizeof vertices);
        draw_vertices(device, vertices, 60);
    }
    return target;
}

static void tracing_changes_no_picture_and_loses_no_triangle(void **state)
{
    need_cpu(*state);
    const sp_image *plain = end_target(*state, draw_at_random(*state));
    for (int place = 3; place < SIDE; place += 41) {
        assert_ok(sp_trace_begin(*state, place, SIDE - place));
        const sp_image *traced = end_target(*state, draw_at_random(*state));
        assert_memory_equal(traced->data, plain->data, sp_image_size(plain));
        const char *history = sp_trace_end(*state);
        assert_lines(history, "target 0 becomes");
        assert_int_equal(count_of(history, "more primitives"), 0);
    }
}

const struct CMUnitTest trace_tests[] = {
    device_test(only_the_cpu_traces),
    device_test(a_history_gives_each_draw_from_its_triangle_to_the_blended_colour),
    device_test(triangles_of_one_draw_are_blended_one_by_one),
    device_test(a_triangle_that_is_listed_twice_has_two_entries),
    device_test(clipping_scissors_stencils_and_discards_are_named),
    device_test(clip_and_cull_distances_are_named),
    device_test(samples_are_listed_where_they_differ),
    device_test(lines_and_points_are_listed_only_if_they_take_the_pixel),
    device_test(a_geometry_shaders_triangles_are_listed_with_their_layers),
    device_test(a_trace_may_begin_and_end_inside_a_pass),
    device_test(a_pass_that_is_too_small_says_so),
    device_test(a_long_list_of_triangles_is_cut_short_and_says_so),
    device_test(tracing_changes_no_picture_and_loses_no_triangle),
    {0},
};
