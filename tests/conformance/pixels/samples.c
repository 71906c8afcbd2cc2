// SV_Coverage, alpha-to-coverage, and shaders that run for each sample.
#include "conformance/pixels/suite.h"

#include "samples.hlsl.h"

#include <string.h>

enum {
    SIDE = 16
};

// No sample lies on an edge of this triangle.
static const float corners[3][2] = {{0.5f, 1.0625f}, {15.5f, 3.0625f}, {4.5f, 14.0625f}};

static void draw_triangle(sp_device *device, float depth)
{
    vertex vertices[3];
    for (int i = 0; i < 3; i++) {
        vertices[i] = vertex_at(device, corners[i][0], corners[i][1], depth, WHITE);
    }
    draw_vertices(device, vertices, 3);
}

static unsigned coverage_at(int x, int y)
{
    unsigned bits = 15;
    for (int n = 0; n < 12; n++) {
        const float *from = corners[n % 3];
        const float *to = corners[(n + 1) % 3];
        double across = (double)x + sample_places[n / 3][0] - from[0];
        double down = (double)y + sample_places[n / 3][1] - from[1];
        double side = (to[0] - from[0]) * down - (to[1] - from[1]) * across;
        assert_true(side != 0);
        bits &= ~((unsigned)(side < 0) << n / 3);
    }
    return bits;
}

// What end_target() gives for a pixel whose samples are one of two values.
static sp_color by_mask(unsigned mask, float set, float clear)
{
    return (sp_color){mask & 1 ? set : clear, mask & 2 ? set : clear, mask & 4 ? set : clear,
                      mask & 8 ? set : clear};
}

static void sv_coverage_has_a_bit_for_each_covered_sample(void **state)
{
    sp_texture target = begin_target(*state, SIDE, SIDE, 4);
    use_pipeline(*state, (sp_pipeline_desc){.pixel_shader = &samples_ShowCoverage});
    draw_triangle(*state, 0.5f);
    const sp_image *picture = end_target(*state, target);
    for (int i = 0; i < SIDE * SIDE; i++) {
        unsigned mask = coverage_at(i % SIDE, i / SIDE);
        assert_pixel(picture, i % SIDE, i / SIDE, 0, by_mask(mask, (float)mask, 0));
    }
}

static void sv_coverage_of_one_sample_is_1(void **state)
{
    sp_texture target = begin_target(*state, SIDE, SIDE, 1);
    use_pipeline(*state, (sp_pipeline_desc){.pixel_shader = &samples_ShowCoverage});
    draw_rectangle(*state, (sp_rect){3, 1, 5, 7}, 0.5f, RED);
    assert_area(end_target(*state, target), (sp_irect){3, 1, 5, 7}, WHITE, CLEAR);
}

// Nearer strips take sample 2 before the draw, and sample 1 after it.
static void sv_coverage_includes_samples_that_other_triangles_hide(void **state)
{
    sp_texture target = begin_target(*state, SIDE, SIDE, 4);
    use_pipeline(*state, (sp_pipeline_desc){.pixel_shader = &plain_Color});
    draw_rectangle(*state, (sp_rect){5, 0, 0.25f, SIDE}, 0.25f, WHITE);
    use_pipeline(*state, (sp_pipeline_desc){.pixel_shader = &samples_ShowCoverage});
    draw_triangle(*state, 0.5f);
    use_pipeline(*state, (sp_pipeline_desc){.pixel_shader = &plain_Color});
    draw_rectangle(*state, (sp_rect){5.75f, 0, 0.25f, SIDE}, 0.25f, WHITE);
    const sp_image *picture = end_target(*state, target);
    assert_int_equal(coverage_at(5, 6) & coverage_at(6, 6), 15);
    assert_pixel(picture, 5, 6, 0, by_mask(9, 15, 1));
    assert_pixel(picture, 6, 6, 0, by_mask(15, 15, 0));
}

// The farther draw fills the samples whose depth was left alone.
static void a_written_sv_coverage_narrows_colour_and_depth(void **state)
{
    sp_texture target = begin_target(*state, SIDE, SIDE, 4);
    use_pipeline(*state, (sp_pipeline_desc){.pixel_shader = &samples_MaskByColumn});
    draw_triangle(*state, 0.25f);
    use_pipeline(*state, (sp_pipeline_desc){.pixel_shader = &plain_Color});
    draw_everywhere(*state, 0.5f, (sp_color){2});
    const sp_image *picture = end_target(*state, target);
    for (int i = 0; i < SIDE * SIDE; i++) {
        int x = i % SIDE;
        assert_pixel(picture, x, i / SIDE, 0,
                     by_mask(coverage_at(x, i / SIDE) & (unsigned)x, 1, 2));
    }
}

static void one_sample_heeds_the_lowest_bit_of_sv_coverage(void **state)
{
    sp_texture target = begin_target(*state, SIDE, 1, 1);
    use_pipeline(*state, (sp_pipeline_desc){.pixel_shader = &samples_MaskByColumn});
    draw_everywhere(*state, 0.5f, RED);
    const sp_image *picture = end_target(*state, target);
    for (int x = 0; x < SIDE; x++) {
        assert_pixel(picture, x, 0, 0, x % 2 ? RED : CLEAR);
    }
}

// The share of samples that are drawn, and keep a farther draw out.
static float share_for_alpha(sp_device *device, float alpha, int samples)
{
    sp_texture target = begin_target(device, SIDE, SIDE, samples);
    use_pipeline(device,
                 (sp_pipeline_desc){.pixel_shader = &plain_Color, .alpha_to_coverage = true});
    draw_everywhere(device, 0.25f, (sp_color){1, 1, 1, alpha});
    use_pipeline(device, (sp_pipeline_desc){.pixel_shader = &plain_Color});
    draw_everywhere(device, 0.5f, (sp_color){2});
    const sp_image *picture = end_target(device, target);
    int drawn = 0;
    for (int i = 0; i < SIDE * SIDE; i++) {
        sp_color pixel = test_pixel(picture, i % SIDE, i / SIDE);
        const float reds[4] = {pixel.r, pixel.g, pixel.b, pixel.a};
        for (int sample = 0; sample < samples; sample++) {
            assert_true(reds[sample] == 1 || reds[sample] == 2);
            drawn += reds[sample] == 1;
        }
    }
    return (float)drawn / (float)(SIDE * SIDE * samples);
}

// A device may dither, or round either way.
static void alpha_to_coverage_draws_more_samples_for_more_alpha(void **state)
{
    assert_near(share_for_alpha(*state, -1, 4), 0, 0);
    assert_near(share_for_alpha(*state, 0, 4), 0, 0);
    assert_near(share_for_alpha(*state, 1, 4), 1, 0);
    assert_near(share_for_alpha(*state, 2, 4), 1, 0);
    float last = 0;
    for (int tenths = 1; tenths < 10; tenths += 2) {
        float share = share_for_alpha(*state, (float)tenths / 10, 4);
        assert_near(share, tenths / 10.0, 0.25);
        assert_true(share >= last);
        last = share;
    }
}

static void the_cpu_covers_the_nearest_number_of_samples_to_alpha(void **state)
{
    need_cpu(*state);
    static const float cases[][3] = {{0.12f, 4, 0}, {0.13f, 4, 0.25f}, {0.62f, 4, 0.5f},
                                     {0.88f, 4, 1}, {NAN, 4, 0},       {0.49f, 1, 0},
                                     {0.51f, 1, 1}};
    for (size_t i = 0; i < SP_COUNT_OF(cases); i++) {
        assert_near(share_for_alpha(*state, cases[i][0], (int)cases[i][1]), cases[i][2], 0);
    }
}

static void writing_sv_coverage_turns_alpha_to_coverage_off(void **state)
{
    sp_texture target = begin_target(*state, SIDE, 1, 4);
    use_pipeline(*state, (sp_pipeline_desc){.pixel_shader = &samples_MaskByColumn,
                                            .alpha_to_coverage = true});
    draw_everywhere(*state, 0.5f, (sp_color){1, 1, 1, 0});
    const sp_image *picture = end_target(*state, target);
    for (int x = 0; x < SIDE; x++) {
        assert_pixel(picture, x, 0, 0, by_mask((unsigned)x, 1, 0));
    }
}

static void sv_sample_index_runs_the_shader_once_for_each_covered_sample(void **state)
{
    test_need_features(*state, SP_FEATURE_SAMPLE_SHADING);
    sp_texture target = begin_target(*state, SIDE, SIDE, 4);
    use_pipeline(*state, (sp_pipeline_desc){.pixel_shader = &samples_ShowIndex,
                                            .depth.compare = SP_COMPARE_ALWAYS,
                                            .blend[0] = ADDITIVE});
    draw_triangle(*state, 0.5f);
    draw_triangle(*state, 0.5f);
    const sp_image *picture = end_target(*state, target);
    for (int i = 0; i < SIDE * SIDE; i++) {
        sp_color twice = by_mask(coverage_at(i % SIDE, i / SIDE), 2, 0);
        assert_pixel(picture, i % SIDE, i / SIDE, 0,
                     (sp_color){twice.r, 2 * twice.g, 3 * twice.b, 4 * twice.a});
    }
    target = begin_target(*state, SIDE, SIDE, 1);
    use_pipeline(*state, (sp_pipeline_desc){.pixel_shader = &samples_ShowIndex});
    draw_everywhere(*state, 0.5f, RED);
    assert_area(end_target(*state, target), (sp_irect){0}, CLEAR, WHITE);
}

static void a_shader_for_each_sample_discards_only_its_own(void **state)
{
    test_need_features(*state, SP_FEATURE_SAMPLE_SHADING);
    sp_texture target = begin_target(*state, SIDE, SIDE, 4);
    use_pipeline(*state, (sp_pipeline_desc){.pixel_shader = &samples_SkipSecond});
    draw_everywhere(*state, 0.25f, WHITE);
    use_pipeline(*state, (sp_pipeline_desc){.pixel_shader = &plain_Color});
    draw_everywhere(*state, 0.5f, (sp_color){2});
    assert_area(end_target(*state, target), (sp_irect){0}, CLEAR, by_mask(13, 1, 2));
}

// Red goes from 0 at the left, where w is 1, to 1 at the right, where it is `w`.
static void check_ramp(sp_device *device, const sp_shader *shader, float w, bool perspective)
{
    test_need_features(device, SP_FEATURE_SAMPLE_SHADING);
    sp_texture target = begin_target(device, SIDE, SIDE, 4);
    use_pipeline(device, (sp_pipeline_desc){.pixel_shader = shader});
    vertex vertices[6];
    make_rectangle(device, (sp_rect){0, 0, SIDE, SIDE}, 0.5f, CLEAR, vertices);
    for (int i = 0; i < 6; i++) {
        vertices[i].color.r = vertices[i].position[0] > 0;
        for (int axis = 0; axis < 4; axis++) {
            vertices[i].position[axis] *= 1 + (w - 1) * vertices[i].color.r;
        }
    }
    draw_vertices(device, vertices, 6);
    const sp_image *picture = end_target(device, target);
    for (int i = 0; i < SIDE * SIDE; i++) {
        float reds[4];
        for (int sample = 0; sample < 4; sample++) {
            float t = ((float)(i % SIDE) + sample_places[sample][0]) / SIDE;
            reds[sample] = perspective ? t / w / (1 - t + t / w) : t;
        }
        // A half has 11 bits.
        assert_pixel(picture, i % SIDE, i / SIDE, 0x1p-10f,
                     (sp_color){reds[0], reds[1], reds[2], reds[3]});
    }
}

static void sample_inputs_are_interpolated_at_each_sample(void **state)
{
    check_ramp(*state, &samples_AtSample, 1, true);
    check_ramp(*state, &samples_LinearAtSample, 4, false);
}

static void sample_inputs_take_their_perspective_at_each_sample(void **state)
{
    // Lavapipe 22.3 divides by the w of the pixel's centre.
    if (strstr(sp_device_describe(*state).name, "llvmpipe")) {
        skip();
    }
    check_ramp(*state, &samples_AtSample, 4, true);
}

static void a_sample_position_is_that_of_the_sample(void **state)
{
    test_need_features(*state, SP_FEATURE_SAMPLE_SHADING);
    sp_texture target = begin_target(*state, 2 * TEST_SCREEN_SIZE, 2, 4);
    use_pipeline(*state, (sp_pipeline_desc){.pixel_shader = &samples_PositionAtSample});
    draw_everywhere(*state, 0.5f, WHITE);
    const sp_image *picture = end_target(*state, target);
    for (int x = 0; x < picture->width; x++) {
        float sums[4];
        for (int sample = 0; sample < 4; sample++) {
            sums[sample] = (float)x + sample_places[sample][0] + 16 * sample_places[sample][1];
        }
        assert_pixel(picture, x, x % 2, 0, (sp_color){sums[0], sums[1], sums[2], sums[3]});
    }
}

// The edge leaves column 4 only samples 1 and 3, and the first of those is its centroid (3.5.5).
static void a_centroid_position_is_the_first_covered_sample(void **state)
{
    need_cpu(*state);
    sp_texture target = begin_target(*state, SIDE, SIDE, 4);
    use_pipeline(*state, (sp_pipeline_desc){.pixel_shader = &samples_PositionAtCentroid});
    draw_rectangle(*state, (sp_rect){4.5f, 0, 8, SIDE}, 0.5f, WHITE);
    const sp_image *picture = end_target(*state, target);
    assert_pixel(picture, 4, 12, 0, by_mask(10, 4.875f + 16 * 0.375f, 0));
    assert_pixel(picture, 5, 12, 0, by_mask(15, 5.5f + 16 * 0.5f, 0));
}

const struct CMUnitTest sample_tests[] = {
    device_test(sv_coverage_has_a_bit_for_each_covered_sample),
    device_test(sv_coverage_of_one_sample_is_1),
    device_test(sv_coverage_includes_samples_that_other_triangles_hide),
    device_test(a_written_sv_coverage_narrows_colour_and_depth),
    device_test(one_sample_heeds_the_lowest_bit_of_sv_coverage),
    device_test(alpha_to_coverage_draws_more_samples_for_more_alpha),
    device_test(the_cpu_covers_the_nearest_number_of_samples_to_alpha),
    device_test(writing_sv_coverage_turns_alpha_to_coverage_off),
    device_test(sv_sample_index_runs_the_shader_once_for_each_covered_sample),
    device_test(a_shader_for_each_sample_discards_only_its_own),
    device_test(sample_inputs_are_interpolated_at_each_sample),
    device_test(sample_inputs_take_their_perspective_at_each_sample),
    device_test(a_sample_position_is_that_of_the_sample),
    device_test(a_centroid_position_is_the_first_covered_sample),
    {0},
};
