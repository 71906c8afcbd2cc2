// What a pixel shader receives [15.5, 16.4].
#include "conformance/device/suite.h"

static const float ws[3] = {1, 4, 2};

static void draw_slanted(sp_device *device, const point corners[3], const float depths[3])
{
    const sp_color colors[] = {RED, GREEN, BLUE};
    vertex vertices[3];
    for (int i = 0; i < 3; i++) {
        vertices[i] = with_w(vertex_at(device, (float)corners[i].x / SUBPIXELS,
                                       (float)corners[i].y / SUBPIXELS, depths[i], colors[i]),
                             ws[i]);
    }
    draw_vertices(device, vertices, 3);
}

// The corners' shares of a pixel's centre, on the target and with perspective. Returns w there.
static float weigh(const point corners[3], int x, int y, sp_color *linear, sp_color *corrected)
{
    point centre = rule_sample_position(x, y, 0, 1);
    double area = (double)rule_area(corners[0], corners[1], corners[2]);
    double shares[3];
    double inverse_w = 0;
    for (int i = 0; i < 3; i++) {
        shares[i] = (double)rule_area(corners[(i + 1) % 3], corners[(i + 2) % 3], centre) / area;
        inverse_w += shares[i] / ws[i];
    }
    *linear = sp_rgb((float)shares[0], (float)shares[1], (float)shares[2]);
    *corrected =
        sp_rgb((float)(shares[0] / ws[0] / inverse_w), (float)(shares[1] / ws[1] / inverse_w),
               (float)(shares[2] / ws[2] / inverse_w));
    return (float)(1 / inverse_w);
}

// Pixels that the triangle does not reach are left out; `at_least` of them must remain.
static void check_modes(sp_device *device, const point corners[3], const float depths[3],
                        int at_least)
{
    sp_pass_desc pass = begin_targets(device, SP_FORMAT_RGBA32F, 128, 64);
    use_pipeline(device, (sp_pipeline_desc){.pixel_shader = &suite_PSTargets});
    draw_slanted(device, corners, depths);
    const sp_image *perspective = end_target(device, pass.colors[0].texture);
    const sp_image *noperspective = test_read(device, pass.colors[1].texture);
    const sp_image *flat = test_read(device, pass.colors[2].texture);
    int covered = 0;
    for (int y = 0; y < flat->height; y++) {
        for (int x = 0; x < flat->width; x++) {
            if (test_pixel(flat, x, y).a != 0) {
                sp_color linear;
                sp_color corrected;
                weigh(corners, x, y, &linear, &corrected);
                assert_pixel(perspective, x, y, 2e-4f, corrected);
                assert_pixel(noperspective, x, y, 2e-4f, linear);
                assert_pixel(flat, x, y, 0, RED);
                covered++;
            }
        }
    }
    assert_true(covered >= at_least);
}

static const point inside[3] = {{700, 300}, {31000, 5000}, {9000, 16000}};

static void inputs_are_perspective_linear_or_flat_as_declared(void **state)
{
    check_modes(*state, inside, (float[]){0.1f, 0.9f, 0.5f}, 3000);
}

static void clipping_keeps_every_kind_of_interpolation(void **state)
{
    const point beyond[3] = {{-9000, 3000}, {41000, 5000}, {16000, 21000}};
    check_modes(*state, beyond, (float[]){0.1f, 0.9f, 0.5f}, 4000);
    check_modes(*state, inside, (float[]){-0.4f, 1.5f, 0.5f}, 1500);
}

static void sv_position_holds_the_centre_the_depth_and_w(void **state)
{
    sp_device *device = *state;
    sp_texture target = begin_target(device, SP_FORMAT_RGBA32F, 128, 64);
    use_pipeline(device, (sp_pipeline_desc){.pixel_shader = &suite_PSSystem});
    sp_set_viewport(device, (sp_rect){0, 0, 128, 64}, 0.25f, 0.75f);
    draw_slanted(device, inside, (float[]){0, 1, 0.5f});
    const sp_image *picture = end_target(device, target);
    for (int y = 0; y < picture->height; y++) {
        for (int x = 0; x < picture->width; x++) {
            sp_color linear;
            sp_color corrected;
            float w = weigh(inside, x, y, &linear, &corrected);
            sp_color expected = {(float)x + 0.5f, (float)y + 0.5f,
                                 0.25f + (linear.g + linear.b / 2) / 2, w};
            bool covered = rule_covers(inside, rule_sample_position(x, y, 0, 1));
            assert_pixel(picture, x, y, 1e-4f, covered ? expected : CLEAR);
        }
    }
}

static void sv_is_front_face_follows_the_front_winding(void **state)
{
    sp_device *device = *state;
    for (int counter_clockwise = 0; counter_clockwise < 2; counter_clockwise++) {
        sp_pass_desc pass = begin_targets(device, SP_FORMAT_RGBA8, 8, 8);
        sp_pipeline_desc desc = {.pixel_shader = &suite_PSSystem,
                                 .raster = {SP_CULL_NONE, counter_clockwise}};
        use_pipeline(device, desc);
        draw_box(device, (box){{0, 0, 1, 1}, .color = RED});
        draw_box(device, (box){{2, 0, -1, 1}, .color = RED});
        desc.topology = SP_TOPOLOGY_POINTS;
        use_pipeline(device, desc);
        draw_vertices(device, (vertex[]){vertex_at(device, 2.5f, 0.5f, 0, RED)}, 1);
        const sp_image *facing = end_target(device, pass.colors[1].texture);
        assert_pixel(facing, 0, 0, 0, (sp_color){(float)!counter_clockwise, 1});
        assert_pixel(facing, 1, 0, 0, (sp_color){(float)counter_clockwise, 1});
        assert_pixel(facing, 2, 0, 0, (sp_color){1, 1});
    }
}

const struct CMUnitTest interpolation_tests[] = {
    device_test(inputs_are_perspective_linear_or_flat_as_declared),
    device_test(clipping_keeps_every_kind_of_interpolation),
    device_test(sv_position_holds_the_centre_the_depth_and_w),
    device_test(sv_is_front_face_follows_the_front_winding),
    {0},
};
