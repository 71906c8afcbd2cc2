// Filtering 1D textures, volumes, cube arrays and every format [7.18].
#include "conformance/textures/suite.h"

#include <string.h>

// A GPU may filter 8-bit texels in 8 bits, with a rounding for each axis.
#define BYTE_TOLERANCE (3.0 / 255)

static const sp_sampler_desc point_sampler = {SP_FILTER_POINT, SP_FILTER_POINT, SP_FILTER_POINT};

// -1 for the border [7.18.9].
static int address(sp_address mode, int index, int size)
{
    int mirrored = index < 0 ? -1 - index : index;
    switch (mode) {
    case SP_ADDRESS_WRAP:
        return (index % size + size) % size;
    case SP_ADDRESS_CLAMP:
        return index < 0 ? 0 : index < size ? index : size - 1;
    case SP_ADDRESS_MIRROR:
        return mirrored / size % 2 ? size - 1 - mirrored % size : mirrored % size;
    case SP_ADDRESS_MIRROR_ONCE:
        return mirrored < size ? mirrored : size - 1;
    default:
        return index >= 0 && index < size ? index : -1;
    }
}

// What is sampled, and how.
typedef struct source {
    const texture_shape *shape;
    sp_image *image;
    sp_sampler_desc sampler;
    int offset[3];
} source;

// One of the two texels along an axis, and its weight.
static int tap(const source *from, int axis, double coordinate, int size, int second,
               double *weight)
{
    const sp_address modes[] = {from->sampler.address_u, from->sampler.address_v,
                                from->sampler.address_w};
    double position = from->sampler.mag_filter == SP_FILTER_POINT ? floor(coordinate * size)
                                                                  : coordinate * size - 0.5;
    double fraction = position - floor(position);
    *weight *= second ? fraction : 1 - fraction;
    return address(modes[axis], (int)floor(position) + second + from->offset[axis], size);
}

static void add_mip(const source *from, sp_vec4 at, int mip, double share, texel *sum)
{
    const sp_image *image = from->image;
    int axes = image->depth ? 3 : strchr(from->shape->place, 'y') ? 2 : 1;
    const double coordinates[] = {at.x, at.y, at.z};
    const int sizes[] = {size_at(image->width, mip), size_at(image->height, mip),
                         layers_at(image, mip)};
    for (int corner = 0; corner < 1 << axes; corner++) {
        int place[] = {0, 0, (int)fmin(fmax(rint((double)at.z), 0), sizes[2] - 1)};
        double weight = share;
        for (int axis = 0; axis < axes; axis++) {
            place[axis] =
                tap(from, axis, coordinates[axis], sizes[axis], corner >> axis & 1, &weight);
        }
        texel value = is_inside(image, mip, place[0], place[1], place[2])
                          ? texel_at(image, mip, place[0], place[1], place[2])
                          : (texel){{1, 1, 1, 1}};
        for (int c = 0; c < 4; c++) {
            sum->c[c] += value.c[c] * weight;
        }
    }
}

// The level is in w.
static texel sampled(const source *from, sp_vec4 at)
{
    double level = fmin(fmax(at.w, 0), from->image->mips - 1);
    if (from->sampler.mip_filter == SP_FILTER_POINT) {
        level = floor(level + 0.5);
    }
    texel sum = {0};
    add_mip(from, at, (int)floor(level), 1 - (level - floor(level)), &sum);
    add_mip(from, at, (int)ceil(level), level - floor(level), &sum);
    return sum;
}

// Odd 64ths never fall between texels, and their fractions fit in 8 bits. Nor is a level or a layer
// ever half way.
static void choose_coordinates(probe *job, const sp_image *image)
{
    uint64_t seed = image->format + job->sampler.address_u;
    for (int i = 0; i < PROBE_COUNT; i++) {
        sp_vec4 *at = &job->inputs[i];
        at->x = (float)(2 * random_int(&seed, -40, 72) + 1) / 64;
        at->y = (float)(2 * random_int(&seed, -40, 72) + 1) / 64;
        at->z = (float)(2 * random_int(&seed, -40, 72) + 1) / (image->depth ? 64.0f : 32.0f);
        at->w = (float)(2 * random_int(&seed, -2, 14) + 1) / 8;
    }
}

static void check_sampling(sp_device *device, source from, sp_format format, const char *offset)
{
    from.image = random_unit_image(image_like(from.shape, format, 4), format);
    from.sampler.border = SP_BORDER_WHITE;
    probe job = {from.shape->type, text("t.SampleLevel(s, p.%s, p.w%s)", from.shape->place, offset),
                 make_texture(device, (sp_texture_desc){from.image, from.shape->kind}),
                 .sampler = from.sampler};
    choose_coordinates(&job, from.image);
    run_probe(device, &job);
    // Filtering is as precise as the format [7.18.16.2].
    const format_rule *rule = rule_of(format);
    double tolerance = rule->bits[0] == 8                              ? BYTE_TOLERANCE
                       : rule->kind == FLOATING && rule->bits[0] == 11 ? 1.0 / 32
                                                                       : 1.0 / 1024;
    for (int i = 0; i < PROBE_COUNT; i++) {
        assert_texel(format, job.results[i], sampled(&from, job.inputs[i]), tolerance, i);
    }
    sp_image_destroy(from.image);
}

// Each axis has another mode than its neighbour's.
static void check_address_modes(sp_device *device, sp_texture_kind kind)
{
    for (int i = 0; i < 20; i++) {
        source from = {shape_of(kind), .sampler = i / 5 % 2 ? point_sampler : (sp_sampler_desc){0}};
        from.sampler.address_u = (sp_address)(i % 5);
        from.sampler.address_v = (sp_address)((i + 1) % 5);
        from.sampler.address_w = (sp_address)((i + 3) % 5);
        check_sampling(device, from, i < 10 ? SP_FORMAT_RGBA8 : SP_FORMAT_RGBA16F, "");
    }
}

static void a_1d_texture_filters_in_every_address_mode(void **state)
{
    check_address_modes(*state, SP_TEXTURE_1D);
}

static void a_1d_array_filters_within_the_nearest_layer(void **state)
{
    check_address_modes(*state, SP_TEXTURE_1D_ARRAY);
}

static void a_volume_filters_in_every_address_mode(void **state)
{
    check_address_modes(*state, SP_TEXTURE_3D);
}

static void every_format_that_can_be_filtered_is(void **state)
{
    for (int i = 0; i < 2 * FORMAT_COUNT; i++) {
        sp_format format = format_rules[i / 2].format;
        bool filters = sp_device_format_support(*state, format).filter;
        assert_false(filters && sp_format_describe(format)->integer);
        if (filters) {
            source from = {shape_of(i % 2 ? SP_TEXTURE_3D : SP_TEXTURE_2D)};
            check_sampling(*state, from, format, "");
        }
    }
}

static void offsets_move_samples_along_every_axis(void **state)
{
    for (sp_address mode = SP_ADDRESS_WRAP; mode <= SP_ADDRESS_CLAMP; mode++) {
        sp_sampler_desc sampler = {.address_u = mode, .address_v = mode, .address_w = mode};
        check_sampling(*state, (source){shape_of(SP_TEXTURE_3D), NULL, sampler, {1, -1, -3}},
                       SP_FORMAT_RGBA8, ", int3(1, -1, -3)");
        check_sampling(*state, (source){shape_of(SP_TEXTURE_1D_ARRAY), NULL, sampler, {-2}},
                       SP_FORMAT_RGBA8, ", -2");
    }
}

// Every texel of a level is one byte: 16 times its mip, plus its layer.
static sp_texture make_numbered(sp_device *device, sp_image shape, sp_texture_kind kind)
{
    sp_image *image = sp_image_create(&shape);
    assert_ok(image);
    for (int mip = 0; mip < image->mips; mip++) {
        for (int z = 0; z < layers_at(image, mip); z++) {
            sp_image level = sp_image_level(image, mip, z);
            memset(level.data, 16 * mip + (image->depth ? 0 : z), sp_image_size(&level));
        }
    }
    sp_texture texture = make_texture(device, (sp_texture_desc){image, kind});
    sp_image_destroy(image);
    return texture;
}

static void check_mip(sp_device *device, probe *job, int mip, int layer)
{
    job->sampler = point_sampler;
    run_probe(device, job);
    for (int i = 0; i < PROBE_COUNT; i++) {
        assert_near(job->results[i].c[0] * 255, 16 * mip + layer, 0.01);
    }
}

static void a_volumes_mip_follows_its_fastest_axis(void **state)
{
    sp_image shape = {.width = 8, .height = 16, .depth = 32, .mips = 6};
    probe job = {"Texture3D", .texture = make_numbered(*state, shape, SP_TEXTURE_3D)};
    job.expression = "t.Sample(s, position.xyy * float3(1, 0, 1) / 8)";
    check_mip(*state, &job, 2, 0);
    job.expression = "t.Sample(s, position.xyx * float3(0, 8, 0) / 16)";
    check_mip(*state, &job, 3, 0);
    job.expression = "t.SampleBias(s, position.xxx * float3(0, 0, 2) / 32, 3)";
    check_mip(*state, &job, 4, 0);
    job.expression = "t.SampleGrad(s, p.xyz, float3(0.25, 0, 0), float3(0, 0, 1))";
    check_mip(*state, &job, 5, 0);
    job.expression = "t.CalculateLevelOfDetail(s, position.xxy * float3(0, 0, 0.25)) * 16 / 255";
    check_mip(*state, &job, 3, 0);
}

static void a_1d_arrays_mip_does_not_follow_its_layer(void **state)
{
    sp_image shape = {.width = 32, .height = 1, .layers = 3, .mips = 6};
    probe job = {"Texture1DArray", .texture = make_numbered(*state, shape, SP_TEXTURE_1D_ARRAY)};
    job.expression = "t.Sample(s, float2(position.y / 8, 50 * position.x))";
    check_mip(*state, &job, 2, 2);
    job.expression = "t.SampleGrad(s, float2(p.x, 1), 0.25, 0.0)";
    check_mip(*state, &job, 3, 1);
}

// Through a point of a face, from -1 to 1 across it and down it [7.18.11].
static sp_vec4 direction_to(int face, float s, float t, float cube)
{
    const sp_vec4 directions[6] = {{1, -t, -s, cube}, {-1, -t, s, cube}, {s, 1, t, cube},
                                   {s, -1, -t, cube}, {s, -t, 1, cube},  {-s, -t, -1, cube}};
    return directions[face];
}

static void a_cube_array_reads_the_faces_of_the_nearest_cube(void **state)
{
    test_need_features(*state, SP_FEATURE_CUBE_ARRAYS);
    sp_image *image = random_image((sp_image){SP_FORMAT_RGBA8, 4, 4, 2, 18, .cube = true}, 1);
    probe job = {"TextureCubeArray", "t.SampleLevel(s, p, 1)",
                 make_texture(*state, (sp_texture_desc){image, SP_TEXTURE_CUBE_ARRAY})};
    static const float asked[] = {-3, 0.4f, 0.6f, 1.4f, 2, 2.6f, 90};
    static const int nearest[] = {0, 0, 1, 1, 2, 2, 2};
    for (int i = 0; i < PROBE_COUNT; i++) {
        job.inputs[i] =
            direction_to(i / 4 % 6, i & 1 ? 0.5f : -0.5f, i & 2 ? 0.5f : -0.5f, asked[i / 24 % 7]);
    }
    run_probe(*state, &job);
    for (int i = 0; i < PROBE_COUNT; i++) {
        texel expected = texel_at(image, 1, i % 2, i / 2 % 2, 6 * nearest[i / 24 % 7] + i / 4 % 6);
        assert_texel(image->format, job.results[i], expected, 1.0 / 255, i);
    }
    sp_image_destroy(image);
}

static void a_cube_array_filters_across_the_edges_of_its_own_cube(void **state)
{
    test_need_features(*state, SP_FEATURE_CUBE_ARRAYS);
    sp_image *image =
        random_unit_image((sp_image){SP_FORMAT_RGBA16F, 4, 4, 1, 12, .cube = true}, 2);
    probe job = {"TextureCubeArray", "t.SampleLevel(s, p, 0)",
                 make_texture(*state, (sp_texture_desc){image, SP_TEXTURE_CUBE_ARRAY})};
    // Along the edge between the right of +Z and the left of +X.
    for (int i = 0; i < PROBE_COUNT; i++) {
        job.inputs[i] = direction_to(4, 1, (float)(i % 4) / 2 - 0.75f, i & 4 ? 1 : 0);
    }
    run_probe(*state, &job);
    for (int i = 0; i < 8; i++) {
        texel left = texel_at(image, 0, 3, i % 4, i / 4 * 6 + 4);
        texel right = texel_at(image, 0, 0, i % 4, i / 4 * 6);
        for (int c = 0; c < 4; c++) {
            assert_near(job.results[i].c[c], (left.c[c] + right.c[c]) / 2, 1.0 / 256);
        }
    }
    sp_image_destroy(image);
}

// Each pixel gathers around a corner of texels, the first of them past texel `start` on both axes.
static void check_gather(sp_device *device, const sp_image *image, int channel, sp_address mode,
                         int start)
{
    static const char *const names[] = {"Red", "Green", "Blue", "Alpha"};
    // From the bottom left, anticlockwise [22.4.2].
    static const int corners[4][2] = {{0, 1}, {1, 1}, {1, 0}, {0, 0}};
    probe job = {"Texture2D", text("t.Gather%s(s, p.xy)", names[channel]),
                 make_texture(device, (sp_texture_desc){image}), .sampler = point_sampler};
    job.sampler.address_u = job.sampler.address_v = mode;
    for (int i = 0; i < PROBE_COUNT; i++) {
        int x = i % PROBE_SIDE + start + 1;
        int y = i / PROBE_SIDE + start + 1;
        job.inputs[i] = (sp_vec4){(float)x / (float)image->width, (float)y / (float)image->height};
    }
    run_probe(device, &job);
    for (int i = 0; i < PROBE_COUNT; i++) {
        for (int c = 0; c < 4; c++) {
            int x = address(mode, i % PROBE_SIDE + start + corners[c][0], image->width);
            int y = address(mode, i / PROBE_SIDE + start + corners[c][1], image->height);
            texel actual = {0};
            texel expected = {0};
            actual.c[channel] = job.results[i].c[c];
            expected.c[channel] = x < 0 || y < 0 ? 0 : texel_at(image, 0, x, y, 0).c[channel];
            assert_loaded(image->format, actual, expected, 4 * i + c);
        }
    }
}

static void each_kind_of_format_is_gathered_exactly(void **state)
{
    static const struct {
        sp_format format;
        int channel;
    } cases[] = {
        {SP_FORMAT_R32_UINT, 0}, {SP_FORMAT_RG16_INT, 1},   {SP_FORMAT_RGBA32_INT, 3},
        {SP_FORMAT_RGBA8, 2},    {SP_FORMAT_RGBA8_SRGB, 1}, {SP_FORMAT_RGBA8_SRGB, 2},
        {SP_FORMAT_R32F, 0},     {SP_FORMAT_RGBA16F, 2},
    };
    for (size_t i = 0; i < SP_COUNT_OF(cases); i++) {
        sp_image *image = random_image((sp_image){cases[i].format, 16, 16}, 3);
        check_gather(*state, image, cases[i].channel, SP_ADDRESS_WRAP, 0);
        sp_image_destroy(image);
    }
}

static void gathers_keep_their_order_within_the_texture_and_past_its_edges(void **state)
{
    sp_image *image = random_image((sp_image){SP_FORMAT_RGBA8, 13, 20}, 4);
    for (sp_address mode = SP_ADDRESS_WRAP; mode <= SP_ADDRESS_BORDER; mode++) {
        check_gather(*state, image, 1, mode, -5);
        check_gather(*state, image, 1, mode, 10);
    }
    sp_image_destroy(image);
}

// Where these land is unspecified, but it is within the texture.
static void wild_coordinates_read_only_the_textures_own_texels(void **state)
{
    static const float wild[] = {NAN, INFINITY, -INFINITY, 3e38f, -3e38f, 0x1p31f, 0, 0.5f};
    static const struct {
        sp_texture_kind kind;
        const char *type;
        const char *place;
        sp_image shape;
    } cases[] = {
        {SP_TEXTURE_1D_ARRAY, "Texture1DArray", "xy", {SP_FORMAT_R8, 9, 1, 4, 3}},
        {SP_TEXTURE_3D, "Texture3D", "xyz", {SP_FORMAT_R8, 3, 5, 4, .depth = 9}},
        {SP_TEXTURE_CUBE_ARRAY, "TextureCubeArray", "xyzw", {SP_FORMAT_R8, 5, 5, 3, 12, true}},
    };
    if (sp_device_describe(*state).backend != SP_BACKEND_CPU) {
        skip();
    }
    for (int i = 0; i < 12; i++) {
        sp_image *image = sp_image_create(&cases[i / 4].shape);
        assert_ok(image);
        memset(image->data, 255, sp_image_size(image));
        sp_address mode = (sp_address)(i % 4);
        probe job = {cases[i / 4].type, text("t.SampleBias(s, p.%s, p.w - 1)", cases[i / 4].place),
                     make_texture(*state, (sp_texture_desc){image, cases[i / 4].kind}),
                     .sampler = {.address_u = mode, .address_v = mode, .address_w = mode}};
        for (int n = 0; n < PROBE_COUNT; n++) {
            job.inputs[n] = (sp_vec4){wild[n % 8], wild[n / 8 % 8], wild[n / 32], wild[n / 3 % 8]};
        }
        run_probe(*state, &job);
        for (int n = 0; n < PROBE_COUNT; n++) {
            assert_texel(SP_FORMAT_R8, job.results[n], (texel){{1, 0, 0, 1}}, 1.0 / 255, n);
        }
        sp_image_destroy(image);
    }
}

static void a_compressed_volume_is_filtered_between_its_slices(void **state)
{
    // Each slice is one block, all of its first colour: red, and then blue.
    uint16_t blocks[2][4] = {{0xf800}, {0x001f}};
    sp_image image = {SP_FORMAT_BC1, 4, 4, .data = blocks, .depth = 2};
    probe job = {"Texture3D", "t.SampleLevel(s, float3(0.5, 0.5, 0.375), 0)",
                 make_texture(*state, (sp_texture_desc){&image})};
    run_probe(*state, &job);
    assert_texel(image.format, job.results[0], (texel){{0.75, 0, 0.25, 1}}, BYTE_TOLERANCE, 0);
}

const struct CMUnitTest sampling_tests[] = {
    device_test(a_1d_texture_filters_in_every_address_mode),
    device_test(a_1d_array_filters_within_the_nearest_layer),
    device_test(a_volume_filters_in_every_address_mode),
    device_test(every_format_that_can_be_filtered_is),
    device_test(offsets_move_samples_along_every_axis),
    device_test(a_volumes_mip_follows_its_fastest_axis),
    device_test(a_1d_arrays_mip_does_not_follow_its_layer),
    device_test(a_cube_array_reads_the_faces_of_the_nearest_cube),
    device_test(a_cube_array_filters_across_the_edges_of_its_own_cube),
    device_test(each_kind_of_format_is_gathered_exactly),
    device_test(gathers_keep_their_order_within_the_texture_and_past_its_edges),
    device_test(wild_coordinates_read_only_the_textures_own_texels),
    device_test(a_compressed_volume_is_filtered_between_its_slices),
    {0},
};
