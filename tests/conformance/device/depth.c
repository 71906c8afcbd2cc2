// The depth test, depth formats, bias and SV_Depth.
#include "conformance/device/suite.h"

#include <math.h>

static const struct {
    sp_format format;
    float step; // Of depths from 0.5 to 1.
} formats[] = {
    {SP_FORMAT_D16, 1 / 65535.0f}, {SP_FORMAT_D24S8, 0x1p-24f}, {SP_FORMAT_D32F, 0x1p-24f}};

static sp_pass_desc begin_depth(sp_device *device, sp_format format, sp_depth_target depth)
{
    depth.texture = test_target(device, format, 64, 64);
    sp_pass_desc pass = {.colors[0].texture = test_target(device, SP_FORMAT_RGBA8, 64, 64),
                         .depth = depth};
    assert_ok(sp_pass_begin(device, &pass));
    return pass;
}

// Depth runs from `left` to `right` across the area.
static void draw_ramp(sp_device *device, sp_rect area, float left, float right, sp_color color)
{
    vertex vertices[6];
    box_vertices(device, (box){area, .color = color, .coords.x = left, .across.x = right - left},
                 vertices);
    for (int i = 0; i < 6; i++) {
        vertices[i].position.z = vertices[i].coords.x;
    }
    draw_vertices(device, vertices, 6);
}

static void every_comparison_tests_and_writes_depth(void **state)
{
    sp_device *device = *state;
    const float depths[] = {0.25f, 0.5f, 0.75f};
    for (size_t i = 0; i < SP_COUNT_OF(formats); i++) {
        sp_pass_desc pass = begin_depth(device, formats[i].format, (sp_depth_target){0});
        use_pipeline(device, (sp_pipeline_desc){0});
        draw_box(device, (box){.depth = 0.5f, .color = BLUE});
        for (sp_compare compare = SP_COMPARE_NEVER; compare <= SP_COMPARE_ALWAYS; compare++) {
            use_pipeline(device, (sp_pipeline_desc){.depth.compare = compare});
            for (int x = 0; x < 3; x++) {
                draw_box(device, (box){{(float)x, (float)compare, 1, 1}, depths[x], RED});
            }
        }
        const sp_image *color = end_target(device, pass.colors[0].texture);
        const sp_image *depth = test_read(device, pass.depth.texture);
        for (sp_compare compare = SP_COMPARE_NEVER; compare <= SP_COMPARE_ALWAYS; compare++) {
            for (int x = 0; x < 3; x++) {
                bool passes = rule_compare(compare, depths[x], 0.5);
                assert_pixel(color, x, (int)compare, 0, passes ? RED : BLUE);
                assert_near(test_pixel(depth, x, (int)compare).r, passes ? depths[x] : 0.5,
                            formats[i].step);
            }
        }
    }
}

static void depth_is_rounded_to_its_format_before_the_test(void **state)
{
    sp_device *device = *state;
    const float level = 40000 / 65535.0f;
    for (size_t i = 0; i < SP_COUNT_OF(formats); i++) {
        sp_pass_desc pass = begin_depth(device, formats[i].format, (sp_depth_target){0});
        use_pipeline(device, (sp_pipeline_desc){0});
        draw_box(device, (box){{0, 0, 2, 1}, level, BLUE});
        draw_box(device, (box){{0, 0, 1, 1}, level - 0.25f / 65535, RED});
        draw_box(device, (box){{1, 0, 1, 1}, level - 0.75f / 65535, RED});
        assert_pattern(end_target(device, pass.colors[0].texture),
                       formats[i].format == SP_FORMAT_D16 ? "br " : "rr ");
    }
}

static void crossing_surfaces_meet_where_their_depths_do(void **state)
{
    sp_device *device = *state;
    for (size_t i = 0; i < SP_COUNT_OF(formats); i++) {
        sp_pass_desc pass = begin_depth(device, formats[i].format, (sp_depth_target){0});
        use_pipeline(device, (sp_pipeline_desc){0});
        draw_ramp(device, (sp_rect){0}, 0.125f, 0.875f, RED);
        draw_ramp(device, (sp_rect){0}, 0.375f, 0.125f, GREEN);
        assert_box(end_target(device, pass.colors[0].texture), (sp_irect){0, 0, 16, 64}, RED,
                   GREEN);
        const sp_image *depth = test_read(device, pass.depth.texture);
        for (int x = 0; x < 64; x++) {
            double along = (x + 0.5) / 64;
            assert_near(test_pixel(depth, x, x).r, fmin(0.125 + 0.75 * along, 0.375 - 0.25 * along),
                        formats[i].step * 0.6 + 1e-6);
        }
    }
}

static void read_only_depth_is_tested_and_not_written(void **state)
{
    sp_device *device = *state;
    sp_pass_desc pass = begin_depth(device, SP_FORMAT_D32F, (sp_depth_target){0});
    use_pipeline(device, (sp_pipeline_desc){0});
    draw_box(device, (box){{0, 0, 3, 1}, 0.5f, BLUE});
    use_pipeline(device, (sp_pipeline_desc){.depth.read_only = true});
    draw_box(device, (box){{0, 0, 1, 1}, 0.125f, RED});
    draw_box(device, (box){{0, 0, 1, 1}, 0.25f, GREEN});
    draw_box(device, (box){{1, 0, 1, 1}, 0.75f, RED});
    use_pipeline(device, (sp_pipeline_desc){.depth = {SP_COMPARE_ALWAYS, true}});
    draw_box(device, (box){{2, 0, 1, 1}, 0.75f, WHITE});
    assert_pattern(end_target(device, pass.colors[0].texture), "gbw ");
    assert_box(test_read(device, pass.depth.texture), (sp_irect){0, 0, 3, 1}, sp_rgb(0.5f, 0, 0),
               RED);
}

static void reversed_depth_clears_to_zero(void **state)
{
    sp_device *device = *state;
    sp_pass_desc pass =
        begin_depth(device, SP_FORMAT_D32F, (sp_depth_target){.clear_to_zero = true});
    use_pipeline(device, (sp_pipeline_desc){.depth.compare = SP_COMPARE_GREATER});
    draw_box(device, (box){{0, 0, 2, 1}, 2e-20f, RED});
    draw_box(device, (box){{0, 0, 3, 1}, 1e-20f, GREEN});
    draw_box(device, (box){{0, 0, 1, 1}, 3e-20f, BLUE});
    draw_box(device, (box){.color = WHITE});
    assert_pattern(end_target(device, pass.colors[0].texture), "brg ");
}

static void a_pass_without_depth_draws_in_order(void **state)
{
    sp_device *device = *state;
    sp_texture target = begin_target(device, SP_FORMAT_RGBA8, 8, 8);
    use_pipeline(device, (sp_pipeline_desc){.depth.compare = SP_COMPARE_NEVER});
    draw_box(device, (box){.depth = 0.25f, .color = RED});
    draw_box(device, (box){.depth = 0.75f, .color = GREEN});
    assert_filled(end_target(device, target), GREEN);
}

static void a_depth_only_pass_prepares_an_equal_test(void **state)
{
    sp_device *device = *state;
    sp_texture depth = test_target(device, SP_FORMAT_D24S8, 64, 64);
    sp_texture color = test_target(device, SP_FORMAT_RGBA8, 64, 64);
    const sp_pass_desc passes[] = {
        {.depth.texture = depth},
        {.colors[0].texture = color, .depth = {depth, .keep = true, .discard = true}}};
    const sp_pipeline_desc pipelines[] = {{.vertex_shader = &suite_VS},
                                          {.depth = {SP_COMPARE_EQUAL, true}}};
    for (int i = 0; i < 2; i++) {
        assert_ok(sp_pass_begin(device, &passes[i]));
        use_pipeline(device, pipelines[i]);
        draw_ramp(device, (sp_rect){0}, 0.1f, 0.7f, RED);
        draw_ramp(device, (sp_rect){0}, 0.7f, 0.1f, GREEN);
        assert_ok(sp_pass_end(device));
    }
    assert_box(test_read(device, color), (sp_irect){0, 0, 32, 64}, RED, GREEN);
}

static void a_pipeline_without_a_pixel_shader_hides_and_leaves_colour_alone(void **state)
{
    sp_device *device = *state;
    begin_screen(device);
    use_pipeline(device, (sp_pipeline_desc){0});
    draw_box(device, (box){.depth = 0.75f, .color = BLUE});
    use_pipeline(device, (sp_pipeline_desc){.vertex_shader = &suite_VS});
    draw_box(device, (box){{3, 4, 5, 6}, 0.25f, RED});
    use_pipeline(device, (sp_pipeline_desc){0});
    draw_box(device, (box){.depth = 0.5f, .color = GREEN});
    assert_box(end_screen(device), (sp_irect){3, 4, 5, 6}, BLUE, GREEN);
}

static void discarded_pixels_write_no_depth(void **state)
{
    sp_device *device = *state;
    sp_texture depth = test_target(device, SP_FORMAT_D32F, 64, 64);
    assert_ok(sp_pass_begin(device, &(sp_pass_desc){.depth.texture = depth}));
    use_pipeline(device, (sp_pipeline_desc){.pixel_shader = &suite_PSCutout});
    draw_box(device, (box){.depth = 0.5f, .coords.x = 21, .across.x = -64});
    assert_box(end_target(device, depth), (sp_irect){0, 0, 21, 64}, sp_rgb(0.5f, 0, 0), RED);
}

static void check_written_depth(sp_device *device, float min_depth)
{
    sp_pass_desc pass = begin_depth(device, SP_FORMAT_D32F, (sp_depth_target){0});
    use_pipeline(device, (sp_pipeline_desc){0});
    draw_box(device, (box){.depth = 0.5f, .color = BLUE});
    use_pipeline(device, (sp_pipeline_desc){.pixel_shader = &suite_PSDepth});
    sp_set_viewport(device, (sp_rect){0, 0, 64, 64}, min_depth, 1);
    draw_box(device, (box){.depth = 0.9f, .color = RED, .coords.x = -0.5f, .across.x = 2});
    assert_box(end_target(device, pass.colors[0].texture), (sp_irect){0, 0, 32, 64}, RED, BLUE);
    const sp_image *depth = test_read(device, pass.depth.texture);
    for (int x = 0; x < 64; x++) {
        assert_near(test_pixel(depth, x, 9).r, fmin(fmax((x + 0.5) / 32 - 0.5, min_depth), 0.5),
                    1e-6);
    }
}

static void sv_depth_replaces_depth(void **state)
{
    check_written_depth(*state, 0);
}

static void sv_depth_is_clamped_to_the_viewport(void **state)
{
    check_written_depth(*state, 0.125f);
}

// bias = depth_bias * step + slope_depth_bias * slope, limited by depth_bias_clamp [15.10].
static void bias_adds_steps_and_slope_up_to_its_clamp(void **state)
{
    static const struct {
        sp_raster_state raster;
        float steps;
        float added;
    } cases[] = {
        {{.depth_bias = 1000}, 1000, 0},
        {{.depth_bias = -1000, .slope_depth_bias = 2}, -1000, 2 / 256.0f},
        {{.slope_depth_bias = 8, .depth_bias_clamp = 0.01f}, 0, 0.01f},
        {{.slope_depth_bias = -8, .depth_bias_clamp = -0.02f}, 0, -0.02f},
        {{.slope_depth_bias = -1, .depth_bias_clamp = 0.001f}, 0, -1 / 256.0f},
    };
    sp_device *device = *state;
    for (size_t i = 0; i < SP_COUNT_OF(formats); i++) {
        sp_pass_desc pass = begin_depth(device, formats[i].format, (sp_depth_target){0});
        for (size_t y = 0; y < SP_COUNT_OF(cases); y++) {
            use_pipeline(device, (sp_pipeline_desc){.raster = cases[y].raster});
            draw_ramp(device, (sp_rect){0, (float)y, 64, 1}, 0.625f, 0.875f, RED);
        }
        const sp_image *depth = end_target(device, pass.depth.texture);
        for (size_t y = 0; y < SP_COUNT_OF(cases); y++) {
            double found = test_pixel(depth, 20, (int)y).r - (0.625 + 20.5 / 256) - cases[y].added;
            double steps = cases[y].steps * formats[i].step;
            // Vulkan lets a driver take up to twice Direct3D's step for integer formats.
            bool may_double = formats[i].format != SP_FORMAT_D32F &&
                              sp_device_describe(device).backend != SP_BACKEND_CPU;
            assert_near(found, may_double ? steps * 1.5 : steps,
                        (may_double ? fabs(steps) / 2 : 0) + formats[i].step + 1e-6);
        }
    }
}

enum {
    WALL_SIDE = 64,
    HOLE_START = 30,
    HOLE_END = 34,
};

// A triangle within a square of `size`, which mostly lies behind the wall.
static void make_sloping_triangle(sp_device *device, uint64_t *seed, int size, point corners[3],
                                  vertex vertices[3])
{
    int left = (int)(test_random(seed) % (uint32_t)(WALL_SIDE + 1 - size));
    int top = (int)(test_random(seed) % (uint32_t)(WALL_SIDE + 1 - size));
    for (int i = 0; i < 3; i++) {
        int x = left + (int)(test_random(seed) % (uint32_t)(size + 1));
        int y = top + (int)(test_random(seed) % (uint32_t)(size + 1));
        float depth = 0.45f + (float)(test_random(seed) % 1000) / 4000;
        corners[i] = (point){x * SUBPIXELS, y * SUBPIXELS};
        vertices[i] = vertex_at(device, (float)x, (float)y, depth, (sp_color){STEP});
    }
}

// Adds 1 where it shows. A pixel that is too near the wall to call is made NaN.
static void count_showing(const point corners[3], const vertex vertices[3],
                          float counts[][WALL_SIDE])
{
    double area = (double)rule_area(corners[0], corners[1], corners[2]);
    for (int pixel = 0; pixel < WALL_SIDE * WALL_SIDE; pixel++) {
        int x = pixel % WALL_SIDE;
        int y = pixel / WALL_SIDE;
        point at = rule_sample_position(x, y, 0, 1);
        if (!rule_covers(corners, at)) {
            continue;
        }
        double depth = 0;
        for (int i = 0; i < 3; i++) {
            depth += vertices[i].position.z *
                     (double)rule_area(at, corners[(i + 1) % 3], corners[(i + 2) % 3]) / area;
        }
        bool in_hole = x >= HOLE_START && x < HOLE_END && y >= HOLE_START && y < HOLE_END;
        counts[y][x] += fabs(depth - 0.5) < 1e-4 ? NAN : (float)(in_hole || depth < 0.5);
    }
}

static void draw_wall_with_hole(sp_device *device)
{
    const sp_rect parts[] = {
        {0, 0, WALL_SIDE, HOLE_START},
        {0, HOLE_END, WALL_SIDE, WALL_SIDE - HOLE_END},
        {0, 0, HOLE_START, WALL_SIDE},
        {HOLE_END, 0, WALL_SIDE - HOLE_END, WALL_SIDE},
    };
    use_pipeline(device, (sp_pipeline_desc){0});
    // The CPU back end looks for what is hidden only after many tests have failed.
    for (int i = 0; i < 20; i++) {
        draw_box(device, (box){parts[i % 4], 0.5f, CLEAR});
    }
}

static void sloping_triangles_of_every_size_show_just_where_a_wall_lets_them(void **state)
{
    enum {
        EACH_SIZE = 96
    };
    static const int sizes[] = {4, 12, 28, 60};
    sp_device *device = *state;
    sp_texture target = make_texture(
        device, (sp_texture_desc){.width = WALL_SIDE, .height = WALL_SIDE, .render_target = true});
    sp_texture depth = make_texture(
        device,
        (sp_texture_desc){.format = SP_FORMAT_D32F, .width = WALL_SIDE, .height = WALL_SIDE});
    assert_ok(sp_pass_begin(device,
                            &(sp_pass_desc){.colors[0].texture = target, .depth.texture = depth}));
    draw_wall_with_hole(device);
    use_pipeline(device, (sp_pipeline_desc){.raster.cull = SP_CULL_NONE,
                                            .depth.read_only = true,
                                            .blend[0].color = {SP_FACTOR_ONE, SP_FACTOR_ONE}});
    float counts[WALL_SIDE][WALL_SIDE] = {0};
    uint64_t seed = 1;
    for (size_t size = 0; size < SP_COUNT_OF(sizes); size++) {
        vertex vertices[EACH_SIZE][3];
        for (int i = 0; i < EACH_SIZE; i++) {
            point corners[3];
            make_sloping_triangle(device, &seed, sizes[size], corners, vertices[i]);
            count_showing(corners, vertices[i], counts);
        }
        draw_vertices(device, vertices[0], 3 * EACH_SIZE);
    }
    const sp_image *picture = end_target(device, target);
    for (int pixel = 0; pixel < WALL_SIDE * WALL_SIDE; pixel++) {
        float count = counts[pixel / WALL_SIDE][pixel % WALL_SIDE];
        if (!isnan(count)) {
            assert_pixel(picture, pixel % WALL_SIDE, pixel / WALL_SIDE, STEP / 2,
                         (sp_color){count * STEP});
        }
    }
}

const struct CMUnitTest depth_tests[] = {
    device_test(sloping_triangles_of_every_size_show_just_where_a_wall_lets_them),
    device_test(every_comparison_tests_and_writes_depth),
    device_test(depth_is_rounded_to_its_format_before_the_test),
    device_test(crossing_surfaces_meet_where_their_depths_do),
    device_test(read_only_depth_is_tested_and_not_written),
    device_test(reversed_depth_clears_to_zero),
    device_test(a_pass_without_depth_draws_in_order),
    device_test(a_depth_only_pass_prepares_an_equal_test),
    device_test(a_pipeline_without_a_pixel_shader_hides_and_leaves_colour_alone),
    device_test(discarded_pixels_write_no_depth),
    device_test(sv_depth_replaces_depth),
    device_test(sv_depth_is_clamped_to_the_viewport),
    device_test(bias_adds_steps_and_slope_up_to_its_clamp),
    {0},
};
