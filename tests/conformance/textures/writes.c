// Textures in `u` registers: stores, loads and atomics.
#include "conformance/textures/suite.h"

#include <string.h>

static void run_on(sp_device *device, sp_texture texture, const char *source, int groups)
{
    assert_ok(sp_compute_begin(device, NULL) && sp_set_writable_texture(device, 0, texture));
    dispatch_code(device, source, groups, 1, 1);
    assert_ok(sp_pass_end(device));
}

// Goes through every shape's texels, and some on each side of them, once each.
static void write_made(sp_device *device, sp_texture texture, const texture_shape *shape)
{
    sp_format format = sp_texture_describe(device, texture).format;
    run_on(device, texture,
           text("%sRW%s<%s> t : register(u0);\n"
                "[numthreads(1, %d, %d)] void main(uint3 id : SV_DispatchThreadID)\n"
                "{\n"
                "    int3 n = int3(id) - int3(2, %d, %d);\n"
                "    t[n.%s] = made(n);\n"
                "}",
                made_source(format), shape->type, hlsl_type(format),
                strchr(shape->place, 'y') ? 9 : 1, strchr(shape->place, 'z') ? 12 : 1,
                strchr(shape->place, 'y') != NULL, strchr(shape->place, 'z') != NULL, shape->place),
           40);
}

// Only the texels of one mip, from `first_layer` on, may differ from the image's.
static void assert_written(sp_device *device, sp_texture texture, const sp_image *before, int mip,
                           int first_layer)
{
    for (int m = 0; m < before->mips; m++) {
        for (int z = 0; z < layers_at(before, m); z++) {
            const sp_image *level = test_read_level(device, texture, m, z);
            for (int i = 0; i < level->width * level->height; i++) {
                int x = i % level->width;
                int y = i / level->width;
                texel actual = texel_at(level, 0, x, y, 0);
                if (m == mip && z >= first_layer) {
                    assert_stored(level->format, actual,
                                  made_texel(level->format, x, y, z - first_layer), i);
                } else {
                    assert_texel(level->format, actual, texel_at(before, m, x, y, z), 0, i);
                }
            }
        }
    }
}

static void check_stores(sp_device *device, const texture_shape *shape, sp_format format)
{
    if (sp_device_format_support(device, format).writable) {
        sp_image *image = random_image(image_like(shape, format, 2), format);
        sp_texture texture =
            make_texture(device, (sp_texture_desc){image, shape->kind, .writable = true});
        write_made(device, texture, shape);
        assert_written(device, texture, image, 0, 0);
        sp_image_destroy(image);
    }
}

static void stores_are_converted_to_every_writable_format(void **state)
{
    assert_true(sp_device_format_support(*state, SP_FORMAT_RGBA8).writable);
    for (int i = 0; i < FORMAT_COUNT; i++) {
        check_stores(*state, shape_of(SP_TEXTURE_2D), format_rules[i].format);
    }
}

static void every_kind_is_stored_to_and_stores_beyond_it_vanish(void **state)
{
    for (int i = 0; i < SHAPE_COUNT * TYPICAL_COUNT; i++) {
        check_stores(*state, &texture_shapes[i % SHAPE_COUNT], typical_formats[i / SHAPE_COUNT]);
    }
}

static void stores_through_a_view_stay_within_it(void **state)
{
    static const sp_texture_kind kinds[] = {SP_TEXTURE_1D_ARRAY, SP_TEXTURE_2D_ARRAY,
                                            SP_TEXTURE_3D};
    for (int i = 0; i < 3; i++) {
        const texture_shape *shape = shape_of(kinds[i]);
        int first_layer = kinds[i] != SP_TEXTURE_3D;
        sp_image *image = random_image(image_like(shape, SP_FORMAT_RGBA16F, 3), 1);
        sp_texture texture =
            make_texture(*state, (sp_texture_desc){image, kinds[i], .writable = true});
        write_made(*state,
                   make_view(*state, (sp_texture_view_desc){texture, kinds[i], 1, 0, first_layer}),
                   shape);
        assert_written(*state, texture, image, 1, first_layer);
        sp_image_destroy(image);
    }
}

static void a_writable_texture_of_every_format_can_be_loaded(void **state)
{
    for (int f = 0; f < FORMAT_COUNT; f++) {
        sp_format format = format_rules[f].format;
        if (!sp_device_format_support(*state, format).writable_loads) {
            continue;
        }
        // The right half takes the left, and from row 2 on, what lies beyond the texture.
        sp_image *image = random_image((sp_image){format, 16, 3}, format);
        sp_texture texture = make_texture(*state, (sp_texture_desc){image, .writable = true});
        run_on(*state, texture,
               text("RWTexture2D<%s> t : register(u0);\n"
                    "[numthreads(8, 3, 1)] void main(uint3 id : SV_DispatchThreadID)\n"
                    "{ t[id.xy + uint2(8, 0)] = t[id.xy + uint2(id.y / 2 * 16, 0)]; }",
                    hlsl_type(format)),
               1);
        const sp_image *after = test_read(*state, texture);
        for (int i = 0; i < 16; i++) {
            assert_texel(format, texel_at(after, 0, 8 + i % 8, i / 8, 0),
                         texel_at(image, 0, i % 8, i / 8, 0), 0, i);
            assert_nothing_loaded(format, texel_at(after, 0, 8 + i % 8, 2, 0), i);
        }
        sp_image_destroy(image);
    }
}

static void what_was_stored_is_filtered_across_edges(void **state)
{
    sp_texture plane =
        make_blank(*state, (sp_image){SP_FORMAT_RGBA8, 4, 4}, (sp_texture_desc){.writable = true});
    run_on(*state, plane,
           "RWTexture2D<unorm float4> t : register(u0);\n"
           "[numthreads(1, 1, 1)] void main() { t[uint2(3, 3)] = 0.8; }",
           1);
    probe job = {"Texture2D", "t.SampleLevel(s, p.xy, 0)", plane};
    run_probe(*state, &job);
    assert_near(job.results[0].c[0], 0.2, 1.0 / 255);

    sp_texture cube = make_blank(*state, (sp_image){SP_FORMAT_RGBA8, 4, 4},
                                 (sp_texture_desc){.kind = SP_TEXTURE_CUBE, .writable = true});
    run_on(
        *state, cube,
        "RWTexture2DArray<float4> t : register(u0);\n"
        "[numthreads(4, 4, 6)] void main(uint3 id : SV_DispatchThreadID) { t[id] = id.z / 5.0; }",
        1);
    // On the edge between faces 0 and 4.
    job = (probe){"TextureCube", "t.SampleLevel(s, float3(1, 0, 1), 0)", cube};
    run_probe(*state, &job);
    assert_near(job.results[0].c[0], 0.4, 1.0 / 255);
}

enum {
    THREADS = 64 * 37
};

static void atomics_of_many_groups_meet_in_every_kind(void **state)
{
    for (int i = 0; i < SHAPE_COUNT; i++) {
        const texture_shape *shape = &texture_shapes[i];
        sp_image image = image_like(shape, SP_FORMAT_R32_UINT, 1);
        sp_texture texture =
            make_blank(*state, image, (sp_texture_desc){.kind = shape->kind, .writable = true});
        run_on(*state, texture,
               text("RW%s<uint> t : register(u0);\n"
                    "[numthreads(64, 1, 1)] void main(uint3 id : SV_DispatchThreadID)\n"
                    "{\n"
                    "    uint3 n = uint3(id.x %% 23, id.x %% 2, id.x %% 3);\n"
                    "    InterlockedAdd(t[n.%s], id.x);\n"
                    "}",
                    shape->type, shape->place),
               THREADS / 64);
        uint32_t sums[3][2][23] = {0};
        for (uint32_t id = 0; id < THREADS; id++) {
            sums[strchr(shape->place, 'z') ? id % 3 : 0][image.height > 1 ? id % 2 : 0][id % 23] +=
                id;
        }
        for (int z = 0; z < layers_at(&image, 0); z++) {
            const uint32_t *words = test_read_level(*state, texture, 0, z)->data;
            for (int n = 0; n < image.width * image.height; n++) {
                int y = n / image.width;
                assert_int_equal(words[n], z < 3 && y < 2 ? sums[z][y][n % image.width] : 0);
            }
        }
    }
}

static void each_atomic_changes_its_texel_and_gives_the_old_one(void **state)
{
    // The second row receives what each gave.
    int32_t words[2][9] = {{-6, -6, -6, -6, -6, -6, -6, -6, -6}};
    sp_image image = {SP_FORMAT_R32_INT, 9, 2, .data = words};
    sp_texture texture = make_texture(*state, (sp_texture_desc){&image, .writable = true});
    run_on(*state, texture,
           "RWTexture2D<int> t : register(u0);\n"
           "[numthreads(1, 1, 1)] void main()\n"
           "{\n"
           "    int old[9];\n"
           "    InterlockedAdd(t[uint2(0, 0)], 3, old[0]);\n"
           "    InterlockedAnd(t[uint2(1, 0)], 3, old[1]);\n"
           "    InterlockedOr(t[uint2(2, 0)], 3, old[2]);\n"
           "    InterlockedXor(t[uint2(3, 0)], 3, old[3]);\n"
           "    InterlockedMin(t[uint2(4, 0)], 3, old[4]);\n"
           "    InterlockedMax(t[uint2(5, 0)], 3, old[5]);\n"
           "    InterlockedExchange(t[uint2(6, 0)], 3, old[6]);\n"
           "    InterlockedCompareExchange(t[uint2(7, 0)], -6, 3, old[7]);\n"
           "    InterlockedCompareExchange(t[uint2(8, 0)], 3, 4, old[8]);\n"
           "    [unroll] for (int i = 0; i < 9; i++) t[uint2(i, 1)] = old[i];\n"
           "}",
           1);
    const int32_t expected[2][9] = {{-6 + 3, -6 & 3, -6 | 3, -6 ^ 3, -6, 3, 3, 3, -6},
                                    {-6, -6, -6, -6, -6, -6, -6, -6, -6}};
    assert_memory_equal(test_read(*state, texture)->data, expected, sizeof expected);
}

static void a_pixel_shader_stores_for_the_pixels_that_it_keeps(void **state)
{
    test_need_features(*state, SP_FEATURE_PIXEL_WRITES);
    sp_texture texture = make_blank(*state, (sp_image){SP_FORMAT_R32_UINT, 70, 70},
                                    (sp_texture_desc){.writable = true});
    assert_ok(sp_pass_begin(*state, &(sp_pass_desc){.width = 69, .height = 67}) &&
              sp_set_writable_texture(*state, 0, texture));
    draw_code(*state,
              "RWTexture2D<uint> t : register(u0);\n"
              "void main(float4 p : SV_Position)\n"
              "{\n"
              "    uint2 n = uint2(p.xy);\n"
              "    if (n.x % 3 == 0) discard;\n"
              "    t[n] = n.y * 70 + n.x;\n"
              "}",
              (sp_pipeline_desc){0});
    assert_ok(sp_pass_end(*state));
    const uint32_t *words = test_read(*state, texture)->data;
    for (int i = 0; i < 70 * 70; i++) {
        assert_int_equal(words[i], i % 70 < 69 && i / 70 < 67 && i % 70 % 3 ? i : 0);
    }
}

// Which one wins is unspecified. On the CPU back end, the digest shows that it is always the same.
static void of_many_stores_to_one_texel_one_remains(void **state)
{
    sp_texture texture = make_blank(*state, (sp_image){SP_FORMAT_R32_UINT, 7, 1},
                                    (sp_texture_desc){.writable = true});
    run_on(*state, texture,
           "RWTexture2D<uint> t : register(u0);\n"
           "[numthreads(64, 1, 1)] void main(uint3 id : SV_DispatchThreadID)\n"
           "{ t[uint2(id.x % 7, 0)] = id.x + 7; }",
           1000);
    const uint32_t *words = test_read(*state, texture)->data;
    for (int x = 0; x < 7; x++) {
        assert_in_range(words[x], 7, 64000 + 6);
        assert_int_equal(words[x] % 7, x);
    }
}

static void a_register_with_nothing_bound_has_no_size_and_keeps_no_writes(void **state)
{
    sp_image *noise = random_image((sp_image){SP_FORMAT_RGBA32_UINT, 2, 1}, 1);
    sp_texture results = make_texture(*state, (sp_texture_desc){noise, .writable = true});
    sp_image_destroy(noise);
    run_on(*state, results,
           "RWTexture2D<uint4> results : register(u0);\n"
           "RWTexture2D<uint> t : register(u1);\n"
           "RWBuffer<uint> b : register(u2);\n"
           "[numthreads(1, 1, 1)] void main(uint3 id : SV_DispatchThreadID)\n"
           "{\n"
           "    uint4 sizes = 0;\n"
           "    t.GetDimensions(sizes.x, sizes.y);\n"
           "    b.GetDimensions(sizes.z);\n"
           "    t[id.xy] = 5;\n"
           "    b[id.x] = 6;\n"
           "    results[uint2(0, 0)] = sizes;\n"
           "    results[uint2(1, 0)] = uint4(t[id.yz], b[id.y], 0, 0);\n"
           "}",
           1);
    const uint32_t zeros[8] = {0};
    assert_memory_equal(test_read(*state, results)->data, zeros, sizeof zeros);
}

const struct CMUnitTest write_tests[] = {
    device_test(stores_are_converted_to_every_writable_format),
    device_test(every_kind_is_stored_to_and_stores_beyond_it_vanish),
    device_test(stores_through_a_view_stay_within_it),
    device_test(a_writable_texture_of_every_format_can_be_loaded),
    device_test(what_was_stored_is_filtered_across_edges),
    device_test(atomics_of_many_groups_meet_in_every_kind),
    device_test(each_atomic_changes_its_texel_and_gives_the_old_one),
    device_test(a_pixel_shader_stores_for_the_pixels_that_it_keeps),
    device_test(of_many_stores_to_one_texel_one_remains),
    device_test(a_register_with_nothing_bound_has_no_size_and_keeps_no_writes),
    {0},
};
