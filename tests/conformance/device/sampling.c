// Filters, address modes and the level of detail [7.18].
#include "conformance/device/suite.h"

#include <string.h>

enum {
    SIDE = 24,
    MAX_BYTES = 64 * 64 * 4 * 2
};

// Weights may have only eight bits, which costs up to a step in each of three directions.
static const float filter_tolerance = 3 * STEP;

typedef struct noise {
    sp_image image;
    sp_texture texture;
    uint8_t bytes[MAX_BYTES];
} noise;

// Every mip is independent of the others, so reading the wrong one shows.
static void make_noise(sp_device *device, sp_image shape, noise *made)
{
    uint64_t seed = (uint64_t)shape.width;
    random_bytes(&seed, made->bytes, sizeof made->bytes);
    made->image = shape;
    made->image.data = made->bytes;
    made->texture = make_texture(device, (sp_texture_desc){.image = &made->image});
}

static const sp_image *draw_sampled(sp_device *device, sp_texture texture, sp_sampler_desc sampler,
                                    const sp_shader *shader, box mapping)
{
    sp_texture target = begin_target(device, SP_FORMAT_RGBA32F, SIDE, SIDE);
    use_pipeline(device, (sp_pipeline_desc){.pixel_shader = shader});
    use_sampler(device, 0, sampler);
    sp_set_texture(device, SP_STAGE_PIXEL, 0, texture);
    mapping.color = WHITE;
    draw_box(device, mapping);
    return end_target(device, target);
}

static sp_vec4 coords_at(box mapping, int x, int y)
{
    return sp_vec4_add(mapping.coords,
                       sp_vec4_add(sp_vec4_scale(mapping.across, ((float)x + 0.5f) / SIDE),
                                   sp_vec4_scale(mapping.down, ((float)y + 0.5f) / SIDE)));
}

static double lod_of(const sp_image *image, box mapping)
{
    double across =
        hypot((double)mapping.across.x * image->width, (double)mapping.across.y * image->height);
    double down =
        hypot((double)mapping.down.x * image->width, (double)mapping.down.y * image->height);
    return log2(fmax(across, down) / SIDE);
}

static void check_sampling(sp_device *device, const noise *source, sp_sampler_desc sampler,
                           const sp_shader *shader, box mapping)
{
    const sp_image *picture = draw_sampled(device, source->texture, sampler, shader, mapping);
    bool filtered = !sampler.min_filter || !sampler.mag_filter || !sampler.mip_filter;
    for (int y = 0; y < SIDE; y++) {
        for (int x = 0; x < SIDE; x++) {
            sp_vec4 at = coords_at(mapping, x, y);
            double lod = shader == &suite_PSLevel ? at.w : lod_of(&source->image, mapping);
            assert_pixel(picture, x, y, filtered ? filter_tolerance : 1e-6f,
                         rule_sample(&source->image, 0, &sampler, at.x, at.y, lod));
        }
    }
}

// Maps `scale` texels of a 64x64 texture to a pixel. No centre lands near a texel's edge.
static box zoom(float scale_x, float scale_y)
{
    return (box){.coords = {0.2f / 64, 0.3f / 64},
                 .across.x = scale_x * SIDE / 64,
                 .down.y = scale_y * SIDE / 64};
}

static void check_address_modes(sp_device *device, sp_filter filter)
{
    static noise source;
    const sp_image shapes[] = {{.width = 4, .height = 8}, {.width = 5, .height = 3}};
    const box mapping = {.coords = {-2.51f, -2.49f}, .across.x = 6, .down.y = 6};
    for (size_t i = 0; i < SP_COUNT_OF(shapes); i++) {
        make_noise(device, shapes[i], &source);
        for (int mode = 0; mode <= SP_ADDRESS_BORDER; mode++) {
            // Alike on both axes for one shape, and different for the other.
            sp_sampler_desc sampler = {filter,
                                       filter,
                                       SP_FILTER_POINT,
                                       (sp_address)mode,
                                       (sp_address)((mode + i) % (SP_ADDRESS_BORDER + 1)),
                                       (sp_border)((mode + 2 * i + 2) % 3)};
            check_sampling(device, &source, sampler, &suite_PSTextured, mapping);
        }
    }
    // Beside a border, which the CPU back end filters another way.
    for (sp_address mode = SP_ADDRESS_CLAMP; mode <= SP_ADDRESS_MIRROR; mode++) {
        sp_sampler_desc sampler = {filter, filter, SP_FILTER_POINT, SP_ADDRESS_BORDER, mode};
        check_sampling(device, &source, sampler, &suite_PSTextured, mapping);
    }
}

static void every_address_mode_works_with_point_filtering(void **state)
{
    check_address_modes(*state, SP_FILTER_POINT);
}

static void every_address_mode_works_with_bilinear_filtering(void **state)
{
    check_address_modes(*state, SP_FILTER_LINEAR);
}

static void the_default_sampler_is_trilinear_and_wraps_at_any_size(void **state)
{
    static noise source;
    const sp_image shapes[] = {{.width = 64, .height = 16, .mips = 7},
                               {.width = 37, .height = 23, .mips = 6},
                               {.width = 1, .height = 9, .mips = 2}};
    const box mapping = {
        .coords = {-1.3f, 30.1f, 0, -1}, .across = {2, 1, 0, 0}, .down = {-1, 1, 0, 8}};
    for (size_t i = 0; i < SP_COUNT_OF(shapes); i++) {
        make_noise(*state, shapes[i], &source);
        check_sampling(*state, &source, (sp_sampler_desc){0}, &suite_PSLevel, mapping);
    }
}

static void the_longer_derivative_picks_the_mip(void **state)
{
    static noise source;
    make_noise(*state, (sp_image){.width = 64, .height = 64, .mips = 7}, &source);
    const sp_vec2 scales[] = {{0.25f, 0.5f}, {1, 1}, {2, 1}, {0.5f, 4}, {-8, 8}, {256, 1}};
    for (size_t i = 0; i < SP_COUNT_OF(scales); i++) {
        check_sampling(*state, &source, (sp_sampler_desc){0}, &suite_PSTextured,
                       zoom(scales[i].x, scales[i].y));
    }
}

static void magnifying_and_minifying_use_their_own_filters(void **state)
{
    static noise source;
    make_noise(*state, (sp_image){.width = 64, .height = 64, .mips = 7}, &source);
    for (int i = 0; i < 4; i++) {
        sp_sampler_desc sampler = {(sp_filter)(i & 1), (sp_filter) !(i & 1), (sp_filter)(i >> 1)};
        check_sampling(*state, &source, sampler, &suite_PSTextured, zoom(0.5f, 0.5f));
        check_sampling(*state, &source, sampler, &suite_PSTextured, zoom(4, 4));
    }
}

static void point_mip_filtering_takes_the_nearest_level(void **state)
{
    static noise source;
    make_noise(*state, (sp_image){.width = 64, .height = 64, .mips = 5}, &source);
    box mapping = zoom(1, 1);
    mapping.coords.w = -0.5f;
    mapping.down.w = 6;
    check_sampling(*state, &source,
                   (sp_sampler_desc){SP_FILTER_POINT, SP_FILTER_POINT, SP_FILTER_POINT},
                   &suite_PSLevel, mapping);
}

static void bias_and_the_range_of_mips_move_the_level(void **state)
{
    static noise source;
    make_noise(*state, (sp_image){.width = 64, .height = 64, .mips = 7}, &source);
    const sp_sampler_desc samplers[] = {
        {.lod_bias = 1.25f}, {.lod_bias = -1.5f}, {.lod_bias = -15},
        {.first_mip = 3},    {.mip_count = 2},    {.first_mip = 1, .mip_count = 3, .lod_bias = 15},
        {.mip_count = 1},    {.first_mip = 14},
    };
    for (size_t i = 0; i < SP_COUNT_OF(samplers); i++) {
        check_sampling(*state, &source, samplers[i], &suite_PSTextured, zoom(4, 4));
    }
}

// Mip n is a solid red of n / 8, so a trilinear sample shows its level of detail.
static sp_texture make_level_gauge(sp_device *device)
{
    static float reds[64 * 64 * 2];
    sp_image image = {SP_FORMAT_R32F, 64, 64, 7, .data = reds};
    for (int mip = 0; mip < image.mips; mip++) {
        sp_image level = sp_image_level(&image, mip, 0);
        for (int i = 0; i < level.width * level.height; i++) {
            ((float *)level.data)[i] = (float)mip / 8;
        }
    }
    sp_image *bytes = sp_image_convert(&image, SP_FORMAT_RGBA8);
    sp_texture texture = make_texture(device, (sp_texture_desc){.image = bytes});
    sp_image_destroy(bytes);
    return texture;
}

// Drivers approximate the logarithm; Vulkan promises four fraction bits.
static void the_level_of_detail_is_the_logarithm_of_the_scale_at_any_angle(void **state)
{
    sp_device *device = *state;
    sp_texture gauge = make_level_gauge(device);
    for (int i = 0; i < 12; i++) {
        float length = (1.2f + 0.9f * (float)i) * SIDE / 64;
        float along = length * sp_cos((float)i);
        float aside = length * sp_sin((float)i);
        box mapping = {.across = {along, aside}, .down = {-aside, along}};
        const sp_image *picture =
            draw_sampled(device, gauge, (sp_sampler_desc){0}, &suite_PSTextured, mapping);
        assert_near(test_pixel(picture, 7, 9).r * 8, log2f(length * 64 / SIDE), 0.1);
    }
}

// Columns alternate between black and white, and are squeezed eight times along their length.
static void anisotropy_keeps_detail_across_a_slanted_surface(void **state)
{
    sp_device *device = *state;
    if (sp_device_describe(device).max_anisotropy < 16) {
        skip();
    }
    static uint8_t stripes[64 * 64];
    for (int i = 0; i < 64 * 64; i++) {
        stripes[i] = i / 2 % 2 ? 255 : 0;
    }
    sp_image image = {SP_FORMAT_R8, 64, 64, .data = stripes};
    sp_texture texture = make_texture(device, (sp_texture_desc){&image, .generate_mips = true});
    const box along = {.across.x = SIDE / 64.0f, .down.y = 8 * SIDE / 64.0f};
    const box crosswise = {.across.x = 8 * SIDE / 64.0f, .down.y = SIDE / 64.0f};
    const sp_shader *shader = &suite_PSTextured;
    const sp_image *plain = draw_sampled(device, texture, (sp_sampler_desc){0}, shader, along);
    const sp_sampler_desc sampler = {.anisotropy = 16};
    const sp_image *sharp = draw_sampled(device, texture, sampler, shader, along);
    const sp_image *smooth = draw_sampled(device, texture, sampler, shader, crosswise);
    for (int x = 0; x < SIDE; x++) {
        assert_near(test_pixel(plain, x, 9).r, 0.5, 0.01);
        // The filter's shape is the implementation's own.
        assert_near(test_pixel(sharp, x, 9).r, (double)(x / 2 % 2), 0.25);
        assert_near(test_pixel(smooth, x, 9).r, 0.5, 0.15);
    }
}

static void every_format_is_filtered_in_linear_light_with_its_missing_channels(void **state)
{
    static noise source;
    sp_device *device = *state;
    for (sp_format format = SP_FORMAT_RGBA8; format <= SP_FORMAT_RGBA32F; format++) {
        make_noise(device, (sp_image){.width = 8, .height = 6, .mips = 2}, &source);
        sp_image *converted = sp_image_convert(&source.image, format);
        assert_ok(converted);
        source.image.format = format;
        memcpy(source.bytes, converted->data, sp_image_size(converted));
        sp_image_destroy(converted);
        source.texture = make_texture(device, (sp_texture_desc){.image = &source.image});
        sp_filter filter =
            sp_device_format_support(device, format).filter ? SP_FILTER_LINEAR : SP_FILTER_POINT;
        check_sampling(device, &source, (sp_sampler_desc){filter, filter, filter}, &suite_PSLevel,
                       (box){.coords = {0.01f, 0.01f, 0, 0.25f}, .across.x = 1, .down.y = 1});
    }
}

static void texels_that_line_up_with_pixels_are_copied_exactly(void **state)
{
    static noise source;
    sp_device *device = *state;
    make_noise(device, (sp_image){.width = 64, .height = 64, .mips = 7}, &source);
    begin_screen(device);
    use_pipeline(device, (sp_pipeline_desc){.pixel_shader = &suite_PSTextured});
    sp_set_texture(device, SP_STAGE_PIXEL, 0, source.texture);
    draw_box(device, (box){.color = WHITE, .across.x = 1, .down.y = 1});
    test_assert_alike(end_screen(device), &source.image, (test_tolerance){0});
}

static void wild_coordinates_read_only_the_texture(void **state)
{
    sp_device *device = *state;
    const float wild[] = {1e30f, -1e30f, 3e9f, INFINITY, NAN};
    uint32_t whites[5 * 3 + 2 + 1];
    memset(whites, 0xff, sizeof whites);
    sp_image image = {.width = 5, .height = 3, .mips = 3, .data = whites};
    begin_screen(device);
    use_pipeline(device, (sp_pipeline_desc){.pixel_shader = &suite_PSTextured});
    sp_set_texture(device, SP_STAGE_PIXEL, 0, make_texture(device, (sp_texture_desc){&image}));
    for (int mode = 0; mode < SP_ADDRESS_BORDER; mode++) {
        use_sampler(
            device, 0,
            (sp_sampler_desc){.address_u = (sp_address)mode, .address_v = (sp_address)mode});
        for (size_t i = 0; i < SP_COUNT_OF(wild); i++) {
            draw_box(device, (box){{(float)i, (float)mode, 1, 1},
                                   .color = WHITE,
                                   .coords = {wild[i], -wild[i]}});
        }
    }
    assert_pattern(end_screen(device), "www?? "
                                       "www?? "
                                       "www?? "
                                       "www?? ");
}

const struct CMUnitTest sampling_tests[] = {
    device_test(every_address_mode_works_with_point_filtering),
    device_test(every_address_mode_works_with_bilinear_filtering),
    device_test(the_default_sampler_is_trilinear_and_wraps_at_any_size),
    device_test(the_longer_derivative_picks_the_mip),
    device_test(magnifying_and_minifying_use_their_own_filters),
    device_test(point_mip_filtering_takes_the_nearest_level),
    device_test(bias_and_the_range_of_mips_move_the_level),
    device_test(the_level_of_detail_is_the_logarithm_of_the_scale_at_any_angle),
    device_test(anisotropy_keeps_detail_across_a_slanted_surface),
    device_test(every_format_is_filtered_in_linear_light_with_its_missing_channels),
    device_test(texels_that_line_up_with_pixels_are_copied_exactly),
    device_test(wild_coordinates_read_only_the_texture),
    {0},
};
