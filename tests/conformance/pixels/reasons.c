// What a trace says of a draw that showed nothing at all.
#include "conformance/pixels/suite.h"

#include "layers.hlsl.h"

#include <southpaw/trace.h>

#include <string.h>

enum {
    SIDE = 16
};

static void begin_trace(sp_device *device, sp_pipeline_desc desc)
{
    need_cpu(device);
    assert_ok(sp_trace_begin(device, SIDE - 1, SIDE - 1));
    begin_target(device, SIDE, SIDE, 1);
    desc.name = "suspect";
    use_pipeline(device, desc);
}

static void assert_reason(sp_device *device, const char *reason)
{
    assert_ok(sp_pass_end(device));
    const char *history = sp_trace_end(device);
    assert_lines(history, "pipeline \"suspect\"\nshowed nothing");
    assert_lines(strstr(history, "showed nothing"), reason);
}

static void a_triangle_that_never_reaches_a_pixel_says_what_stopped_it(void **state)
{
    static const struct {
        float positions[3][4];
        const char *reason;
    } cases[] = {
        {{{0, 0, 0, 0}, {0, 0, 0, 0}, {0, 0, 0, 0}}, "w is 0 at every vertex"},
        {{{-1, 1, 0, 1}, {NAN, 1, 0, 1}, {-1, 0, 0, 1}}, "NaN or infinite"},
        {{{-1, 1, -2, -1}, {0, 1, -2, -1}, {-1, 0, -2, -1}}, "behind the camera"},
        {{{-3, 1, 0, 1}, {-2, 1, 0, 1}, {-3, 0, 0, 1}}, "left of the view"},
        {{{2, 1, 0, 1}, {3, 1, 0, 1}, {2, 0, 0, 1}}, "right of the view"},
        {{{0, -2, 0, 1}, {1, -2, 0, 1}, {0, -3, 0, 1}}, "below the view"},
        {{{0, 3, 0, 1}, {1, 3, 0, 1}, {0, 2, 0, 1}}, "above the view"},
        {{{-1, 1, -0.5f, 1}, {0, 1, -0.5f, 1}, {-1, 0, -0.5f, 1}}, "near plane"},
        {{{-1, 1, 2, 1}, {0, 1, 2, 1}, {-1, 0, 2, 1}}, "far plane"},
        {{{0, 0, 0, 1}, {0.5f, 0, 0, 1}, {1, 0, 0, 1}}, "no area"},
        {{{0, 0, 0, 1}, {0.01f, 0, 0, 1}, {0, -0.01f, 0, 1}}, "covered no sample"},
        {{{-1, 1, 0, 1}, {-1, 0, 0, 1}, {0, 1, 0, 1}},
         "1 of 1 triangle: culled as a back face\n"
         "the first has positions (-1, 1, 0, 1) (-1, 0, 0, 1) (0, 1, 0, 1)"},
    };
    for (size_t i = 0; i < SP_COUNT_OF(cases); i++) {
        begin_trace(*state, (sp_pipeline_desc){.pixel_shader = &plain_Color});
        vertex vertices[3] = {{.color = RED}, {.color = RED}, {.color = RED}};
        for (int corner = 0; corner < 3; corner++) {
            memcpy(vertices[corner].position, cases[i].positions[corner], sizeof(float[4]));
        }
        draw_vertices(*state, vertices, 3);
        assert_reason(*state, cases[i].reason);
    }
}

static void state_that_stops_every_sample_is_named(void **state)
{
    const struct {
        sp_pipeline_desc desc;
        sp_color color;
        const char *reason;
    } cases[] = {
        {{.pixel_shader = &plain_Color, .raster.cull = SP_CULL_FRONT},
         RED,
         "2 of 2 triangles: culled as a front face"},
        {{.pixel_shader = &plain_Color, .depth.compare = SP_COMPARE_GREATER},
         RED,
         "12 of 12 samples: failed the depth test"},
        {{.pixel_shader = &plain_Color, .stencil.front.compare = SP_COMPARE_NEVER},
         RED,
         "12 of 12 samples: failed the stencil test"},
        {{.pixel_shader = &plain_Cut}, RED, "12 of 12 samples: discarded by the pixel shader"},
        {{.pixel_shader = &plain_Color, .alpha_to_coverage = true},
         {1, 1, 1, 0},
         "12 of 12 samples: dropped by alpha-to-coverage"},
        {{.pixel_shader = &plain_Color, .blend[0].keep_channels = SP_CHANNEL_ALL},
         RED,
         "writes no channel"},
        {{0}, RED, "no pixel shader"},
        {{.pixel_shader = &plain_Color,
          .blend[0].color = {SP_FACTOR_SRC_ALPHA, SP_FACTOR_INV_SRC_ALPHA}},
         {1, 1, 1, 0},
         "blending left every pixel as it was"},
        {{.pixel_shader = &plain_Color}, CLEAR, "already had the colour"},
    };
    for (size_t i = 0; i < SP_COUNT_OF(cases); i++) {
        begin_trace(*state, cases[i].desc);
        draw_rectangle(*state, (sp_rect){9, 1, 4, 3}, 0.5f, cases[i].color);
        assert_reason(*state, cases[i].reason);
    }
}

static void mixed_causes_are_counted_apart(void **state)
{
    begin_trace(*state, (sp_pipeline_desc){.pixel_shader = &plain_Cut});
    draw_rectangle(*state, (sp_rect){0, 0, 8, 1}, 0.25f, RED);
    vertex vertices[12];
    make_rectangle(*state, (sp_rect){5, 0, 10, 1}, 0.5f, GREEN, vertices);
    make_rectangle(*state, (sp_rect){-9, 0, 4, 4}, 0.5f, GREEN, vertices + 6);
    draw_vertices(*state, vertices, 12);
    assert_reason(*state, "2 of 4 triangles: left of the view\n"
                          "3 of 10 samples: failed the depth test\n"
                          "7 of 10 samples: discarded");
}

static void a_draw_that_is_empty_scissored_or_refused_says_so(void **state)
{
    sp_pipeline_desc plain = {.pixel_shader = &plain_Color};
    static const char *const reasons[] = {"its count is 0", "no whole primitive"};
    for (int i = 0; i < 2; i++) {
        begin_trace(*state, plain);
        use_vertices(*state, (vertex[3]){0}, 3);
        assert_ok(sp_draw(*state, &(sp_draw_desc){.count = 2 * i}));
        assert_reason(*state, reasons[i]);
    }
    for (int width = 0; width < 2; width++) {
        begin_trace(*state, plain);
        assert_ok(sp_set_scissor(*state, (sp_irect){0, 0, width, 4}));
        draw_rectangle(*state, (sp_rect){9, 1, 4, 3}, 0.5f, RED);
        assert_reason(*state, width ? "2 of 2 triangles: outside the viewport or the scissor"
                                    : "the scissor rectangle is empty");
    }
    begin_trace(*state, (sp_pipeline_desc){.geometry_shader = &layers_Route});
    draw_vertices(*state, (vertex[2]){0}, 2);
    assert_reason(*state, "no whole primitive came out of the geometry shader");
    begin_trace(*state, plain);
    assert_false(sp_draw(*state, &(sp_draw_desc){.count = 3}));
    assert_reason(*state, "vertex slot 0");
    assert_int_equal(test_take_messages(), 1);
}

const struct CMUnitTest reason_tests[] = {
    device_test(a_triangle_that_never_reaches_a_pixel_says_what_stopped_it),
    device_test(state_that_stops_every_sample_is_named),
    device_test(mixed_causes_are_counted_apart),
    device_test(a_draw_that_is_empty_scissored_or_refused_says_so),
    {0},
};
