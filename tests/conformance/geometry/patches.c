// Hull and domain shaders, with the stages around them.
#include "conformance/geometry/suite.h"

#include "patches.hlsl.h"

static void check_reduced(sp_device *device, int patches)
{
    int capacity = 4 * patches + 1;
    sp_buffer sink = begin_capture(device, capacity);
    use_streaming_pipeline(
        device, (sp_pipeline_desc){&suite_Number, .hull_shader = &patches_Reduce,
                                   .domain_shader = &patches_Report,
                                   .geometry_shader = needs_relay(device) ? &patches_Relay : NULL});
    bind_constants(device, SP_STAGE_HULL, &(sp_vec4){11}, sizeof(sp_vec4));
    bind_constants(device, SP_STAGE_DOMAIN, &(sp_vec4){22}, sizeof(sp_vec4));
    assert_ok(sp_draw_instanced(device, &(sp_draw_desc){32 * patches + 31}, 2));
    values found = end_capture(device, sink, capacity);
    assert_int_equal(found.count, 4 * patches);
    for (int i = 0; i < 2 * patches; i++) {
        int id = i % patches;
        int instance = i / patches;
        assert_value(found, 2 * i, (float)(32 * id + id % 32 + instance), (float)(5 * id + 10),
                     0.25f, (float)id);
        assert_value(found, 2 * i + 1, (float)(32 * id + 7 * (id % 5)), 11, (float)(id + id % 5),
                     22);
    }
}

static void values_pass_through_both_functions_of_the_hull_shader(void **state)
{
    check_reduced(*state, 100);
}

// Enough that the CPU back end takes them in several steps.
static void patches_keep_their_numbers_through_a_long_draw(void **state)
{
    check_reduced(*state, 3000);
}

// The screen as a grid of patches, whose corners' factors are chosen from `least` to `most`.
static const sp_image *draw_grid(sp_device *device, sp_pipeline_desc desc, int side, float least,
                                 float most, float right)
{
    test_need_features(device, SP_FEATURE_CLIP_DISTANCES);
    sp_vec4 corners[9 * 9];
    uint16_t indices[8 * 8 * 4];
    uint64_t seed = 5;
    for (int i = 0; i < (side + 1) * (side + 1); i++) {
        int row = i / (side + 1);
        float step = (float)SIZE / (float)side;
        corners[i] = (sp_vec4){(float)(i % (side + 1)) * step, (float)row * step,
                               test_random_between(&seed, least, most)};
    }
    for (int i = 0; i < 4 * side * side; i++) {
        indices[i] = (uint16_t)((i / 4 / side + i / 2 % 2) * (side + 1) + i / 4 % side + i % 2);
    }
    sp_draw_desc draw = {4 * side * side};
    draw.indices = make_buffer(device, SP_BUFFER_INDEX16, indices, draw.count * sizeof *indices);
    desc.hull_shader = &patches_Square;
    desc.domain_shader = &patches_Spread;
    sp_pass_begin(device, NULL);
    use_pipeline(device, desc);
    bind_vertices(device, corners, (side + 1) * (side + 1));
    bind_constants(device, SP_STAGE_DOMAIN, &(sp_vec4){right}, sizeof(sp_vec4));
    assert_ok(sp_draw(device, &draw));
    return end_screen(device);
}

static const sp_pipeline_desc counting = {.pixel_shader = &suite_ShowOne, .blend = {ADDITIVE}};

static int everywhere(int x, int y)
{
    (void)x;
    (void)y;
    return 1;
}

// [11.7.13]
static void patches_with_different_factors_cover_each_pixel_once(void **state)
{
    assert_coverage(draw_grid(*state, counting, 4, 1, 12, 100), everywhere);
}

// Half a million triangles, which is more than the CPU back end holds at once.
static void patches_at_the_greatest_factor_cover_each_pixel_once(void **state)
{
    assert_coverage(draw_grid(*state, counting, 8, 64, 64, 100), everywhere);
}

static void a_domain_shaders_outputs_are_interpolated_and_clipped(void **state)
{
    const sp_image *image =
        draw_grid(*state, (sp_pipeline_desc){.pixel_shader = &suite_Show}, 2, 2, 7, 41);
    for (int y = 0; y < SIZE; y++) {
        for (int x = 0; x < SIZE; x++) {
            assert_pixel(image, x, y, 0,
                         x < 41 ? shown(2 * x + 1, 2 * y + 1, 0, 1) : (sp_color){0});
        }
    }
}

// [11.7.9.1]
static void a_pixel_shader_gets_the_number_of_its_patch(void **state)
{
    test_need_features(*state, SP_FEATURE_GEOMETRY_SHADERS);
    const sp_image *image =
        draw_grid(*state, (sp_pipeline_desc){.pixel_shader = &suite_ShowPrimitive}, 4, 2, 7, 100);
    for (int y = 0; y < SIZE; y++) {
        for (int x = 0; x < SIZE; x++) {
            assert_pixel(image, x, y, 0, shown(y / 16 * 4 + x / 16, 0, 0, 1));
        }
    }
}

static int triangles_of_four_patches(int x, int y)
{
    return y == 0 && x < 4 ? 2 * 6 * 6 : 0;
}

static void a_geometry_shader_gets_each_triangle_with_the_number_of_its_patch(void **state)
{
    sp_pipeline_desc desc = counting;
    desc.geometry_shader = &patches_Tally;
    assert_coverage(draw_grid(*state, desc, 2, 6, 6, 0), triangles_of_four_patches);
}

const struct CMUnitTest patch_tests[] = {
    device_test(values_pass_through_both_functions_of_the_hull_shader),
    device_test(patches_keep_their_numbers_through_a_long_draw),
    device_test(patches_with_different_factors_cover_each_pixel_once),
    device_test(patches_at_the_greatest_factor_cover_each_pixel_once),
    device_test(a_domain_shaders_outputs_are_interpolated_and_clipped),
    device_test(a_pixel_shader_gets_the_number_of_its_patch),
    device_test(a_geometry_shader_gets_each_triangle_with_the_number_of_its_patch),
    {0},
};
