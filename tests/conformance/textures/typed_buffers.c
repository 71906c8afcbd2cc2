// Buffer<T> and RWBuffer<T>, whose elements are texels.
#include "conformance/textures/suite.h"

enum {
    ELEMENTS = 44
};

static sp_buffer make_typed(sp_device *device, const sp_image *row)
{
    sp_buffer buffer =
        sp_buffer_create(device, &(sp_buffer_desc){SP_BUFFER_STORAGE, sp_image_size(row), row->data,
                                                   .typed = true, .format = row->format});
    assert_ok(buffer.id);
    return buffer;
}

// Runs one group on a buffer that starts as `row`, and returns what it then holds.
static sp_image run_on(sp_device *device, const sp_image *row, const char *source)
{
    sp_buffer buffer = make_typed(device, row);
    assert_ok(sp_compute_begin(device, NULL) && sp_set_writable_buffer(device, 0, buffer));
    dispatch_code(device, source, 1, 1, 1);
    assert_ok(sp_pass_end(device));
    sp_image after = *row;
    after.data = (void *)test_read_buffer(device, buffer, sp_image_size(row));
    return after;
}

static void a_typed_buffer_of_every_format_loads_and_is_zero_beyond_its_end(void **state)
{
    assert_true(sp_device_format_support(*state, SP_FORMAT_RGBA8).typed_buffer);
    for (int i = 0; i < FORMAT_COUNT; i++) {
        sp_format format = format_rules[i].format;
        if (!sp_device_format_support(*state, format).typed_buffer) {
            continue;
        }
        sp_image *row = random_image((sp_image){format, ELEMENTS, 1}, format);
        probe job = {"Buffer", "t[n.x]", .buffer = make_typed(*state, row), .format = format};
        choose_places(&job, shape_of(SP_TEXTURE_1D), row);
        for (int n = 0; n < PROBE_COUNT; n++) {
            job.inputs[n].w = 0;
        }
        run_probe(*state, &job);
        assert_places_loaded(&job, row);
        sp_image_destroy(row);
    }
}

static void a_typed_buffer_counts_its_texels(void **state)
{
    sp_image *row = random_image((sp_image){SP_FORMAT_RGBA16_UINT, ELEMENTS, 1}, 1);
    probe job = {"Buffer", "count", .buffer = make_typed(*state, row), .format = row->format,
                 .before = "uint count; t.GetDimensions(count);"};
    run_probe(*state, &job);
    assert_near(job.results[0].c[0], ELEMENTS, 0);
    sp_image_destroy(row);
}

static void stores_to_a_typed_buffer_spare_their_neighbours(void **state)
{
    for (int i = 0; i < FORMAT_COUNT; i++) {
        sp_format format = format_rules[i].format;
        sp_format_support support = sp_device_format_support(*state, format);
        if (!support.typed_buffer || !support.writable) {
            continue;
        }
        sp_image *row = random_image((sp_image){format, ELEMENTS, 1}, format);
        sp_image after = run_on(*state, row,
                                text("%sRWBuffer<%s> b : register(u0);\n"
                                     "[numthreads(64, 1, 1)] void main(uint id : SV_GroupIndex)\n"
                                     "{ if (id %% 3) b[id - 3] = made(int3(id - 3, 0, 0)); }",
                                     made_source(format), hlsl_type(format)));
        for (int x = 0; x < ELEMENTS; x++) {
            texel actual = texel_at(&after, 0, x, 0, 0);
            if (x % 3) {
                assert_stored(format, actual, made_texel(format, x, 0, 0), x);
            } else {
                assert_texel(format, actual, texel_at(row, 0, x, 0, 0), 0, x);
            }
        }
        sp_image_destroy(row);
    }
}

static void a_writable_typed_buffer_can_be_loaded(void **state)
{
    for (int i = 0; i < FORMAT_COUNT; i++) {
        sp_format format = format_rules[i].format;
        sp_format_support support = sp_device_format_support(*state, format);
        if (!support.typed_buffer || !support.writable_loads) {
            continue;
        }
        sp_image *row = random_image((sp_image){format, 32, 1}, format);
        sp_image after = run_on(*state, row,
                                text("RWBuffer<%s> b : register(u0);\n"
                                     "[numthreads(16, 1, 1)] void main(uint id : SV_GroupIndex)\n"
                                     "{ b[id] = b[31 - id]; }",
                                     hlsl_type(format)));
        for (int x = 0; x < 16; x++) {
            assert_texel(format, texel_at(&after, 0, x, 0, 0), texel_at(row, 0, 31 - x, 0, 0), 0,
                         x);
        }
        sp_image_destroy(row);
    }
}

static void atomics_act_on_a_typed_buffer_and_vanish_beyond_it(void **state)
{
    uint32_t words[] = {1000, 0x80000000, 0x80000000, 0};
    sp_image after = run_on(*state, &(sp_image){SP_FORMAT_R32_UINT, 4, 1, .data = words},
                            "RWBuffer<uint> b : register(u0);\n"
                            "[numthreads(100, 1, 1)] void main(uint id : SV_GroupIndex)\n"
                            "{\n"
                            "    InterlockedAdd(b[0], id);\n"
                            "    InterlockedMin(b[1], id + 7);\n"
                            "    InterlockedMax(b[2], id);\n"
                            "    InterlockedOr(b[3 + id], 5 + id);\n"
                            "}");
    const uint32_t expected[] = {1000 + 99 * 100 / 2, 7, 0x80000000, 5};
    assert_memory_equal(after.data, expected, sizeof expected);
}

const struct CMUnitTest typed_buffer_tests[] = {
    device_test(a_typed_buffer_of_every_format_loads_and_is_zero_beyond_its_end),
    device_test(a_typed_buffer_counts_its_texels),
    device_test(stores_to_a_typed_buffer_spare_their_neighbours),
    device_test(a_writable_typed_buffer_can_be_loaded),
    device_test(atomics_act_on_a_typed_buffer_and_vanish_beyond_it),
    {0},
};
