// Arrays, cubes, comparison, compressed formats, updates and read-back.
#include "conformance/device/suite.h"

#include <string.h>

static const sp_sampler_desc nearest = {SP_FILTER_POINT, SP_FILTER_POINT, SP_FILTER_POINT};

// The image's data is valid until the next call.
static sp_image random_image(sp_image shape)
{
    static _Alignas(16) uint8_t bytes[1 << 14];
    uint64_t seed = shape.format + 1u;
    assert_true(sp_image_size(&shape) <= sizeof bytes);
    random_bytes(&seed, bytes, sizeof bytes);
    shape.data = bytes;
    return shape;
}

static sp_texture begin_sampling(sp_device *device, const sp_shader *shader, sp_texture texture,
                                 sp_sampler_desc sampler, int width, int height)
{
    sp_texture target = begin_target(device, SP_FORMAT_RGBA32F, width, height);
    use_pipeline(device, (sp_pipeline_desc){.pixel_shader = shader});
    use_sampler(device, sampler.compare ? suite_comparison_slot : suite_filter_slot, sampler);
    // The shaders have each kind of texture in the register of its number.
    sp_set_texture(device, SP_STAGE_PIXEL, (int)sp_texture_describe(device, texture).kind, texture);
    return target;
}

// Draws a level texel for texel.
static const sp_image *show_level(sp_device *device, sp_texture texture, int mip, int layer)
{
    sp_texture_info info = sp_texture_describe(device, texture);
    sp_texture target = begin_sampling(device, &suite_PSLevel, texture, nearest,
                                       info.width >> mip ? info.width >> mip : 1,
                                       info.height >> mip ? info.height >> mip : 1);
    box mapping = {.coords = {0, 0, (float)layer, (float)mip}, .across.x = 1, .down.y = 1};
    if (info.kind == SP_TEXTURE_CUBE) {
        sp_vec3 corner = rule_cube_direction(layer, 0, 0);
        sp_vec3 across = sp_vec3_subtract(rule_cube_direction(layer, 1, 0), corner);
        sp_vec3 down = sp_vec3_subtract(rule_cube_direction(layer, 0, 1), corner);
        mapping = (box){.coords = {corner.x, corner.y, corner.z, (float)mip},
                        .across = {across.x, across.y, across.z},
                        .down = {down.x, down.y, down.z}};
    }
    draw_box(device, mapping);
    return end_target(device, target);
}

static void assert_level(const sp_image *picture, const sp_image *image, int mip, int layer)
{
    sp_image level = sp_image_level(image, mip, layer);
    test_assert_alike(picture, &level, (test_tolerance){1e-3f});
}

static void every_level_of_an_array_and_a_cube_is_sampled_and_read_back(void **state)
{
    sp_device *device = *state;
    const sp_image shapes[] = {{.width = 9, .height = 5, .mips = 4, .layers = 3},
                               {.width = 6, .height = 6, .mips = 3, .layers = 6, .cube = true}};
    for (size_t i = 0; i < SP_COUNT_OF(shapes); i++) {
        sp_image image = random_image(shapes[i]);
        sp_texture texture = make_texture(device, (sp_texture_desc){.image = &image});
        for (int layer = 0; layer < image.layers; layer++) {
            for (int mip = 0; mip < image.mips; mip++) {
                assert_level(show_level(device, texture, mip, layer), &image, mip, layer);
                assert_level(test_read_level(device, texture, mip, layer), &image, mip, layer);
            }
        }
    }
}

static void an_array_index_is_rounded_and_clamped(void **state)
{
    sp_device *device = *state;
    uint8_t texels[] = {255, 0, 0, 255, 0, 255, 0, 255, 0, 0, 255, 255};
    sp_image image = {.width = 1, .height = 1, .layers = 3, .data = texels};
    sp_texture target =
        begin_sampling(device, &suite_PSLayered, make_texture(device, (sp_texture_desc){&image}),
                       (sp_sampler_desc){0}, 12, 1);
    draw_box(device, (box){.coords = {1, 1, -2}, .across.z = 6});
    assert_pattern(end_target(device, target), "rrrrrggbbbbb ");
}

// Face n is a solid red of n / 5 in the top mip, and solid green below.
static sp_texture make_numbered_cube(sp_device *device)
{
    uint8_t texels[6][16 + 4 + 1][4] = {0};
    for (int face = 0; face < 6; face++) {
        for (int i = 0; i < 16 + 4 + 1; i++) {
            texels[face][i][i < 16 ? 0 : 1] = (uint8_t)(i < 16 ? face * 51 : 255);
        }
    }
    sp_image image = {
        .width = 4, .height = 4, .mips = 3, .layers = 6, .cube = true, .data = texels};
    return make_texture(device, (sp_texture_desc){.image = &image});
}

static void filtering_crosses_every_edge_of_a_cube(void **state)
{
    sp_device *device = *state;
    sp_texture target = begin_sampling(device, &suite_PSLevel, make_numbered_cube(device),
                                       (sp_sampler_desc){0}, 6, 6);
    // A quarter of a texel from the edge, a quarter of the weight is the next face's.
    for (int face = 0; face < 6; face++) {
        for (int next = 0; next < 6; next++) {
            sp_vec3 at = sp_vec3_add(rule_cube_direction(face, 0.5f, 0.5f),
                                     sp_vec3_scale(rule_cube_direction(next, 0.5f, 0.5f), 0.875f));
            draw_box(device, (box){{(float)next, (float)face, 1, 1}, .coords = {at.x, at.y, at.z}});
        }
    }
    const sp_image *picture = end_target(device, target);
    for (int face = 0; face < 6; face++) {
        for (int next = 0; next < 6; next++) {
            double expected = next / 2 == face / 2 ? face : face * 0.75 + next * 0.25;
            assert_near(test_pixel(picture, next, face).r, expected / 5, STEP);
        }
    }
}

static void a_cubes_mip_follows_its_size_on_the_target_and_not_the_directions_length(void **state)
{
    sp_device *device = *state;
    sp_texture cube = make_numbered_cube(device);
    for (int side = 2; side <= 8; side *= 4) {
        sp_texture target = begin_sampling(device, &suite_PSLayered, cube, nearest, side, side);
        draw_box(device, (box){.coords = {50, 50, -50}, .across.x = -100, .down.y = -100});
        assert_filled(end_target(device, target),
                      side == 2 ? sp_rgba(0, 1, 0, 0) : sp_rgba(1, 0, 0, 0));
    }
}

// Layer n holds 0.25 + n / 16 in its left half, and 1 in its right.
static sp_texture make_shadow_map(sp_device *device, sp_format format, sp_texture_kind kind)
{
    int layers = kind == SP_TEXTURE_2D ? 1 : 6;
    sp_texture map = make_texture(
        device, (sp_texture_desc){
                    .kind = kind, .format = format, .width = 4, .height = 4, .layers = layers});
    sp_pipeline depth_only = make_pipeline(device, (sp_pipeline_desc){.vertex_shader = &suite_VS});
    for (int layer = 0; layer < layers; layer++) {
        assert_ok(sp_pass_begin(device, &(sp_pass_desc){.depth = {map, layer}}));
        sp_set_pipeline(device, depth_only);
        draw_box(device, (box){{0, 0, 2, 4}, .depth = 0.25f + (float)layer / 16});
        assert_ok(sp_pass_end(device));
    }
    return map;
}

static sp_texture begin_comparing(sp_device *device, sp_format format, sp_sampler_desc sampler)
{
    sp_texture array = make_shadow_map(device, format, SP_TEXTURE_2D_ARRAY);
    sp_texture cube = make_shadow_map(device, format, SP_TEXTURE_CUBE);
    sp_texture target = begin_sampling(
        device, &suite_PSCompare, make_shadow_map(device, format, SP_TEXTURE_2D), sampler, 16, 16);
    sp_set_texture(device, SP_STAGE_PIXEL, suite_stack_slot, array);
    sp_set_texture(device, SP_STAGE_PIXEL, suite_cube_slot, cube);
    return target;
}

static void every_comparison_works_on_2d_array_and_cube_depth(void **state)
{
    sp_device *device = *state;
    sp_sampler_desc sampler = nearest;
    sampler.compare = SP_COMPARE_NEVER;
    sp_texture target = begin_comparing(device, SP_FORMAT_D32F, sampler);
    const float references[] = {0.125f, 0.25f, 0.375f, 0.5f, 0.5625f, 0.75f};
    for (; sampler.compare <= SP_COMPARE_ALWAYS; sampler.compare++) {
        use_sampler(device, suite_comparison_slot, sampler);
        for (size_t x = 0; x < SP_COUNT_OF(references); x++) {
            // This wraps into the left half of layer 2, and points at that of face +Z.
            sp_vec4 coords = {-0.75f, 0.4f, 2, references[x]};
            draw_box(device, (box){{(float)x, (float)sampler.compare, 1, 1}, .coords = coords});
        }
    }
    const sp_image *picture = end_target(device, target);
    for (sp_compare compare = SP_COMPARE_NEVER; compare <= SP_COMPARE_ALWAYS; compare++) {
        for (size_t x = 0; x < SP_COUNT_OF(references); x++) {
            assert_pixel(picture, (int)x, (int)compare, 0,
                         sp_rgb(rule_compare(compare, references[x], 0.25),
                                rule_compare(compare, references[x], 0.375),
                                rule_compare(compare, references[x], 0.5)));
        }
    }
}

static void a_linear_comparison_blends_the_results_of_four_tests(void **state)
{
    sp_device *device = *state;
    const sp_sampler_desc sampler = {.address_u = SP_ADDRESS_BORDER,
                                     .border = SP_BORDER_WHITE,
                                     .compare = SP_COMPARE_LESS_EQUAL};
    for (sp_format format = SP_FORMAT_D16; format <= SP_FORMAT_D32F; format++) {
        sp_texture target = begin_comparing(device, format, sampler);
        draw_box(device, (box){.coords = {0, 0.5f, 1, 0.5f}, .across.x = 1});
        const sp_image *picture = end_target(device, target);
        const float eighths[16] = {3, 1, 0, 0, 0, 0, 1, 3, 5, 7, 8, 8, 8, 8, 8, 8};
        for (int x = 0; x < 16; x++) {
            assert_near(test_pixel(picture, x, 3).r, eighths[x] / 8, STEP);
            assert_near(test_pixel(picture, x, 3).g, eighths[x] / 8, STEP);
        }
    }
}

static void a_linear_comparison_is_clamped_at_the_edges(void **state)
{
    sp_device *device = *state;
    sp_sampler_desc sampler = {.address_u = SP_ADDRESS_CLAMP, .address_v = SP_ADDRESS_CLAMP};
    for (sampler.compare = SP_COMPARE_LESS_EQUAL; sampler.compare <= SP_COMPARE_GREATER;
         sampler.compare++) {
        sp_texture target = begin_comparing(device, SP_FORMAT_D32F, sampler);
        draw_box(device, (box){.coords = {0, 0, 1, 0.5f}, .across.x = 1, .down.y = 1});
        const sp_image *picture = end_target(device, target);
        for (int x = 0; x < 16; x++) {
            double lit = fmin(fmax((x + 0.5) / 4 - 1.5, 0), 1);
            double expected = sampler.compare == SP_COMPARE_GREATER ? 1 - lit : lit;
            assert_near(test_pixel(picture, x, x).r, expected, STEP);
            assert_near(test_pixel(picture, x, x).g, expected, STEP);
        }
    }
}

static void depth_is_sampled_as_red_and_read_back_by_layer(void **state)
{
    sp_device *device = *state;
    for (sp_format format = SP_FORMAT_D16; format <= SP_FORMAT_D32F; format++) {
        sp_texture map = make_shadow_map(device, format, SP_TEXTURE_2D_ARRAY);
        const sp_image *pictures[] = {show_level(device, map, 0, 4),
                                      test_read_level(device, map, 0, 4)};
        for (int i = 0; i < 2; i++) {
            assert_near(test_pixel(pictures[i], 1, 2).r, 0.5, 1 / 65535.0);
            assert_near(test_pixel(pictures[i], 2, 2).r, 1, 0);
        }
    }
}

// The image module's decoder is checked against outside files. Direct3D lets hardware mix the
// colours of BC1 to BC5 loosely, by 3% of their distance and a step more [19.5.2].
static void check_compressed(sp_device *device, sp_texture texture, const sp_image *image, int mip)
{
    sp_image level = sp_image_level(image, mip, 0);
    sp_image *decoded = sp_image_convert(&level, SP_FORMAT_RGBA32F);
    assert_ok(decoded);
    const sp_image *picture = show_level(device, texture, mip, 0);
    bool loose = sp_device_describe(device).backend != SP_BACKEND_CPU &&
                 image->format <= SP_FORMAT_BC5_SNORM;
    for (int y = 0; y < level.height; y++) {
        for (int x = 0; x < level.width; x++) {
            sp_color expected = rule_load(image->format, test_pixel(decoded, x, y));
            float size =
                fmaxf(1, fmaxf(fabsf(expected.r), fmaxf(fabsf(expected.g), fabsf(expected.b))));
            assert_pixel(picture, x, y, size * (loose ? 0.03f + STEP : 2 * STEP), expected);
        }
    }
    sp_image_destroy(decoded);
}

static void every_compressed_format_is_sampled_down_to_its_last_mip(void **state)
{
    sp_device *device = *state;
    for (sp_format format = SP_FORMAT_BC1; format <= SP_FORMAT_BC7_SRGB; format++) {
        sp_image image = random_image((sp_image){format, 12, 20, .mips = 5});
        sp_texture texture = make_texture(device, (sp_texture_desc){.image = &image});
        assert_int_equal(sp_texture_describe(device, texture).format, format);
        for (int mip = 0; mip < image.mips; mip++) {
            check_compressed(device, texture, &image, mip);
        }
    }
}

static void a_5x7_bc1_texture_stays_5x7(void **state)
{
    sp_device *device = *state;
    sp_image image = random_image((sp_image){SP_FORMAT_BC1, 5, 7, .mips = 3});
    sp_texture texture = make_texture(device, (sp_texture_desc){.image = &image});
    assert_int_equal(sp_texture_describe(device, texture).width, 5);
    assert_int_equal(sp_texture_describe(device, texture).height, 7);
    for (int mip = 0; mip < image.mips; mip++) {
        check_compressed(device, texture, &image, mip);
    }
}

// Whitens one block of a 12x8 texture's level, which is cut to `width` texels by the level's edge.
static void check_block_update(sp_device *device, sp_texture_origin origin, int width)
{
    uint8_t white_block[8] = {0xff, 0xff};
    sp_texture texture = make_texture(
        device, (sp_texture_desc){.format = SP_FORMAT_BC1, .width = 12, .height = 8, .mips = 3});
    assert_ok(sp_texture_update(
        device, texture, &(sp_image){SP_FORMAT_BC1, width, 4, .data = white_block}, &origin));
    assert_box(show_level(device, texture, origin.mip, 0), (sp_irect){origin.x, origin.y, width, 4},
               WHITE, sp_rgb(0, 0, 0));
}

static void compressed_textures_start_as_zeros_and_are_updated_by_blocks(void **state)
{
    check_block_update(*state, (sp_texture_origin){.x = 8, .y = 4}, 4);
    check_block_update(*state, (sp_texture_origin){.mip = 1}, 4);
}

static void a_block_that_the_edge_of_a_mip_cuts_is_updated(void **state)
{
    check_block_update(*state, (sp_texture_origin){.x = 4, .mip = 1}, 2);
}

static void every_format_starts_as_zeros_and_reads_back_its_updates(void **state)
{
    sp_device *device = *state;
    for (sp_format format = SP_FORMAT_RGBA8; format <= SP_FORMAT_RGBA32F; format++) {
        sp_texture texture = make_texture(device, (sp_texture_desc){.kind = SP_TEXTURE_2D_ARRAY,
                                                                    .format = format,
                                                                    .width = 27,
                                                                    .height = 19,
                                                                    .mips = 2,
                                                                    .layers = 2});
        sp_image patch = random_image((sp_image){format, 7, 5});
        size_t texel = (size_t)sp_format_describe(format)->block_bytes;
        // Without this bit no float is infinite or NaN.
        for (size_t i = 1; i < 7 * 5 * texel; i += 2) {
            ((uint8_t *)patch.data)[i] &= ~0x40;
        }
        assert_ok(sp_texture_update(device, texture, &patch, &(sp_texture_origin){5, 3, 1, 1}));
        uint8_t expected[13 * 9 * 16] = {0};
        assert_memory_equal(test_read_level(device, texture, 1, 0)->data, expected, 13 * 9 * texel);
        for (size_t y = 0; y < 5; y++) {
            memcpy(expected + ((y + 3) * 13 + 5) * texel, (uint8_t *)patch.data + y * 7 * texel,
                   7 * texel);
        }
        assert_memory_equal(test_read_level(device, texture, 1, 1)->data, expected, 13 * 9 * texel);
    }
}

static void an_update_at_an_edge_shows_in_wrapped_filtering(void **state)
{
    sp_device *device = *state;
    uint8_t white[] = {255, 255, 255, 255};
    sp_texture texture = make_texture(device, (sp_texture_desc){.width = 4, .height = 4});
    assert_ok(sp_texture_update(device, texture,
                                &(sp_image){.width = 1, .height = 1, .data = white}, NULL));
    sp_texture target = begin_sampling(device, &suite_PSLevel, texture, (sp_sampler_desc){0}, 1, 1);
    draw_box(device, (box){.coords = {1, 1}});
    assert_pixel(end_target(device, target), 0, 0, STEP, (sp_color){0.25f, 0.25f, 0.25f, 0.25f});
}

static void the_largest_size_and_layer_count_are_reached(void **state)
{
    sp_device *device = *state;
    int size = sp_device_describe(device).max_texture_size;
    uint8_t red = 255;
    sp_image dot = {SP_FORMAT_R8, 1, 1, .data = &red};
    sp_texture wide =
        make_texture(device, (sp_texture_desc){.format = SP_FORMAT_R8, .width = size, .height = 2});
    sp_texture deep = make_texture(device, (sp_texture_desc){.kind = SP_TEXTURE_2D_ARRAY,
                                                             .format = SP_FORMAT_R8,
                                                             .width = 1,
                                                             .height = 1,
                                                             .layers = SP_MAX_TEXTURE_LAYERS});
    assert_ok(sp_texture_update(device, wide, &dot, &(sp_texture_origin){size - 1, 1}));
    assert_ok(sp_texture_update(device, deep, &dot,
                                &(sp_texture_origin){.layer = SP_MAX_TEXTURE_LAYERS - 1}));
    assert_box(show_level(device, wide, 0, 0), (sp_irect){size - 1, 1, 1, 1}, RED, sp_rgb(0, 0, 0));
    assert_filled(show_level(device, deep, 0, SP_MAX_TEXTURE_LAYERS - 1), RED);
}

const struct CMUnitTest texture_tests[] = {
    device_test(every_level_of_an_array_and_a_cube_is_sampled_and_read_back),
    device_test(an_array_index_is_rounded_and_clamped),
    device_test(filtering_crosses_every_edge_of_a_cube),
    device_test(a_cubes_mip_follows_its_size_on_the_target_and_not_the_directions_length),
    device_test(every_comparison_works_on_2d_array_and_cube_depth),
    device_test(a_linear_comparison_blends_the_results_of_four_tests),
    device_test(a_linear_comparison_is_clamped_at_the_edges),
    device_test(depth_is_sampled_as_red_and_read_back_by_layer),
    device_test(every_compressed_format_is_sampled_down_to_its_last_mip),
    device_test(a_5x7_bc1_texture_stays_5x7),
    device_test(compressed_textures_start_as_zeros_and_are_updated_by_blocks),
    device_test(a_block_that_the_edge_of_a_mip_cuts_is_updated),
    device_test(every_format_starts_as_zeros_and_reads_back_its_updates),
    device_test(an_update_at_an_edge_shows_in_wrapped_filtering),
    device_test(the_largest_size_and_layer_count_are_reached),
    {0},
};
