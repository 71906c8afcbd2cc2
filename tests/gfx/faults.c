// How the front end meets a back end that fails or lacks something. Each test alters a real one.
#include "gfx/suite.h"

#include "gfx/device.h"

#include <southpaw/trace.h>

// Gives the device a copy of its table, for the test to change.
static sp_backend_table *own_table(sp_device *device)
{
    static sp_backend_table table;
    table = *device->table;
    device->table = &table;
    return &table;
}

static bool lose_device(sp_native_device *native, const sp_native_draw *draw)
{
    (void)draw;
    native->lost = true;
    return sp_fail("the GPU was unplugged");
}

static void a_lost_device_refuses_all_but_destruction(void **state)
{
    fixture *test = *state;
    sp_device *device = test->device;
    assert_ok(sp_pass_begin(device, NULL) && quad_bind(device, &test->quad));
    assert_ok(quad_draw(device, &test->quad));
    own_table(device)->draw = lose_device;
    assert_refused("the GPU was unplugged", quad_draw(device, &test->quad));
    assert_true(sp_device_describe(device).lost);
    assert_refused("is lost", quad_bind(device, &test->quad));
    assert_refused("is lost", sp_pass_end(device));
    assert_refused("is lost", sp_pass_begin(device, NULL));
    assert_refused("is lost", sp_device_present(device));
    assert_refused("is lost", sp_device_resize(device, 8, 8));
    assert_refused("is lost", sp_texture_read(device, test->quad.texture, 0, 0));
    assert_refused("is lost", sp_buffer_update(device, test->quad.constants, "data", 4));
    assert_refused("is lost", sp_sampler_create(device, NULL).id);
    test->errors_logged = 0;
    quad_destroy(device, &test->quad);
    assert_int_equal(test->errors_logged, 0);
}

static void *refuse_map(sp_native_device *native, sp_native_buffer *buffer, size_t size)
{
    (void)native;
    (void)buffer;
    sp_fail("out of memory for %zu bytes", size);
    return NULL;
}

static void constants_whose_upload_failed_are_uploaded_again(void **state)
{
    fixture *test = *state;
    sp_device *device = test->device;
    const sp_backend_table *real = device->table;
    quad_constants blue = {.tint = {0, 0, 1, 1}};
    own_table(device)->map_buffer = refuse_map;
    assert_refused("out of memory",
                   sp_buffer_update(device, test->quad.constants, &blue, sizeof blue));
    device->table = real;
    assert_ok(sp_buffer_update(device, test->quad.constants, &blue, sizeof blue));
    assert_ok(sp_pass_begin(device, NULL) && quad_bind(device, &test->quad));
    assert_ok(quad_draw(device, &test->quad) && sp_pass_end(device));
    assert_int_equal(first_pixel(device, sp_device_screen(device)), 0x0000ffff);
}

static sp_format_support support_little(const sp_native_device *native, sp_format format)
{
    (void)native;
    bool uncompressed = sp_format_describe(format)->block_size == 1;
    return (sp_format_support){.native = uncompressed, .render_target = uncompressed};
}

static void what_a_device_lacks_is_refused_by_name(void **state)
{
    fixture *test = *state;
    sp_device *device = test->device;
    own_table(device)->format_support = support_little;
    device->native->wireframe = false;
    device->native->max_texture_size = 4096;
    sp_texture_desc large = {.width = 4097, .height = 1};
    sp_texture_desc multisampled = {.width = 8, .height = 8, .samples = 4};
    assert_refused("from 1 to 4096", sp_texture_create(device, &large).id);
    assert_refused("RGBA8 cannot have several", sp_texture_create(device, &multisampled).id);
    sp_pipeline_desc desc = quad_pipeline_desc();
    desc.blend[0].color.dst = SP_FACTOR_ONE;
    test->quad.pipeline = sp_pipeline_create(device, &desc);
    assert_ok(sp_pass_begin(device, NULL) && quad_bind(device, &test->quad));
    assert_refused("cannot blend", quad_draw(device, &test->quad));
    desc.raster.wireframe = true;
    assert_refused("wireframe is lacking", sp_pipeline_create(device, &desc).id);
    device->native->untyped_outputs = false;
    sp_texture_desc words = {
        .format = SP_FORMAT_R32_UINT, .width = 1, .height = 1, .render_target = true};
    assert_ok(sp_pass_end(device) &&
              sp_pass_begin(device, &(sp_pass_desc){{{make_texture(device, words)}}}));
    assert_ok(quad_bind(device, &test->quad));
    assert_refused("as float, but its format, R32_UINT, holds uint",
                   quad_draw(device, &test->quad));
}

static void blocks_that_a_device_lacks_are_decoded_for_it(void **state)
{
    fixture *test = *state;
    sp_device *device = test->device;
    own_table(device)->format_support = support_little;
    uint8_t red_block[8] = {0x00, 0xf8};
    sp_image image = {SP_FORMAT_BC1, 4, 4, .data = red_block};
    test->quad.texture = make_texture(device, (sp_texture_desc){.image = &image});
    assert_int_equal(sp_texture_describe(device, test->quad.texture).format, SP_FORMAT_BC1);
    assert_int_equal(sp_device_stats(device).bytes_uploaded, 4 * 4 * 4);
    assert_ok(sp_pass_begin(device, NULL) && quad_bind(device, &test->quad));
    assert_ok(quad_draw(device, &test->quad) && sp_pass_end(device));
    assert_int_equal(first_pixel(device, sp_device_screen(device)), 0xff0000ff);
}

static void a_feature_that_a_device_lacks_is_refused_by_name(void **state)
{
    static const char *const pixel_shaders[][2] = {
        {"GEOMETRY_SHADERS", "float main(uint i : SV_PrimitiveID) : SV_Target { return i; }"},
        {"SAMPLE_SHADING", "float main(uint i : SV_SampleIndex) : SV_Target { return i; }"},
        {"PIXEL_WRITES",
         "RWBuffer<uint> b : register(u1); void main(float4 p : SV_Position) { b[p.x] = 1; }"},
        {"CUBE_ARRAYS", "TextureCubeArray t; SamplerState s; float4 main() : SV_Target { return "
                        "t.Sample(s, 1); }"},
    };
    fixture *test = *state;
    sp_device *device = test->device;
    assert_int_equal(sp_device_describe(device).features, SP_FEATURE_ALL);
    device->native->features = 0;
    assert_int_equal(sp_device_describe(device).features, 0);
    sp_pipeline_desc desc = quad_pipeline_desc();
    for (size_t i = 0; i < SP_COUNT_OF(pixel_shaders); i++) {
        desc.pixel_shader = compile(test, pixel_shaders[i][1]);
        assert_refused(pixel_shaders[i][0], sp_pipeline_create(device, &desc).id);
    }
    desc = (sp_pipeline_desc){compile(
        test, "float4 main(out float d : SV_ClipDistance) : SV_Position { d = 1; return 1; }")};
    assert_refused("SP_FEATURE_CLIP_DISTANCES is lacking", sp_pipeline_create(device, &desc).id);
    desc = quad_pipeline_desc();
    desc.stream_output.elements[0].semantic = "TEXCOORD";
    assert_refused("STREAM_OUTPUT", sp_pipeline_create(device, &desc).id);
    desc.topology = SP_TOPOLOGY_LINES_ADJACENT;
    assert_refused("adjacency: SP_FEATURE_GEOMETRY_SHADERS", sp_pipeline_create(device, &desc).id);
    sp_texture_desc cubes = {.kind = SP_TEXTURE_CUBE_ARRAY, .width = 1, .height = 1};
    assert_refused("CUBE_ARRAYS", sp_texture_create(device, &cubes).id);
    assert_refused("TIMESTAMPS", sp_query_create(device, SP_QUERY_TIMESTAMP).id);
    assert_refused("GEOMETRY_SHADERS", sp_pass_begin(device, &(sp_pass_desc){.layers = 2}));
    assert_ok(sp_pass_begin(device, NULL));
    assert_refused("STREAM_OUTPUT", sp_set_stream_output(device, 0, (sp_buffer){0}, false));
    assert_refused("STREAM_OUTPUT", sp_draw_streamed(device));
    own_table(device)->begin_trace = NULL;
    assert_refused("only the cpu back end", sp_trace_begin(device, 0, 0));
}

static sp_format_support support_writes(const sp_native_device *native, sp_format format)
{
    (void)native;
    (void)format;
    return (sp_format_support){.native = true, .render_target = true, .writable = true};
}

static void a_use_of_a_format_that_a_device_lacks_is_refused_by_name(void **state)
{
    sp_device *device =
        use_compute(*state, COMPUTING("RWTexture2D<float4> t;", "t[uint2(0, 0)] += 1;"));
    sp_backend_table *table = own_table(device);
    table->format_support = support_writes;
    table->empty_texture = NULL;
    assert_refused("nothing is bound, which this device cannot allow",
                   sp_dispatch(device, 1, 1, 1));
    sp_texture texture = make_texture(
        device, (sp_texture_desc){
                    .width = 2, .height = 2, .mips = 2, .render_target = true, .writable = true});
    assert_ok(sp_set_writable_texture(device, 0, texture));
    assert_refused("cannot read format RGBA8 through a u register", sp_dispatch(device, 1, 1, 1));
    assert_refused("cannot filter its format, RGBA8", sp_texture_generate_mips(device, texture));
    sp_buffer_desc typed = {SP_BUFFER_STORAGE, 4, .typed = true};
    assert_refused("RGBA8 cannot be a typed buffer's", sp_buffer_create(device, &typed).id);
}

static bool fail_read(sp_native_device *native, sp_native_readback *readback, bool wait,
                      void *bytes, bool *done)
{
    (void)native;
    (void)readback;
    (void)wait;
    (void)bytes;
    *done = false;
    return sp_fail("the bus is down");
}

static bool fail_query(sp_native_device *native, sp_native_query *query, bool wait,
                       uint64_t *result, bool *done)
{
    (void)query;
    *result = 0;
    return fail_read(native, NULL, wait, NULL, done);
}

static void a_result_that_fails_is_ready_and_stays_failed(void **state)
{
    sp_device *device = ((fixture *)*state)->device;
    const sp_backend_table *real = device->table;
    sp_readback readback = sp_buffer_read_later(device, make_storage(device, 4, 0), 0, 4);
    sp_query query = sp_query_create(device, SP_QUERY_TIMESTAMP);
    assert_ok(readback.id && sp_query_end(device, query));
    sp_backend_table *table = own_table(device);
    table->finish_read = fail_read;
    table->finish_query = fail_query;
    assert_true(sp_readback_ready(device, readback));
    assert_error_has("the bus is down");
    assert_true(sp_query_ready(device, query));
    device->table = real;
    uint64_t time;
    assert_refused("the copy has failed", sp_readback_data(device, readback));
    assert_refused("the query has failed", sp_query_result(device, query, &time));
    assert_ok(sp_query_end(device, query) && sp_query_result(device, query, &time));
}

static void a_lost_device_ends_every_wait(void **state)
{
    fixture *test = *state;
    sp_device *device = test->device;
    sp_readback readback = sp_texture_read_later(device, test->quad.texture, 0, 0);
    sp_query query = sp_query_create(device, SP_QUERY_OCCLUSION);
    assert_ok(readback.id && sp_pass_begin(device, NULL) && sp_query_begin(device, query));
    device->native->lost = true;
    assert_true(sp_readback_ready(device, readback) && sp_query_ready(device, query));
    assert_refused("is lost", sp_readback_image(device, readback));
    assert_refused("is lost", sp_pass_end(device));
    assert_refused("is lost", sp_compute_begin(device, NULL));
    test->errors_logged = 0;
    sp_readback_destroy(device, readback);
    sp_query_destroy(device, query);
    assert_int_equal(test->errors_logged, 0);
}

int run_fault_tests(void)
{
    const struct CMUnitTest faults[] = {
        fixture_test(a_lost_device_refuses_all_but_destruction),
        fixture_test(constants_whose_upload_failed_are_uploaded_again),
        fixture_test(what_a_device_lacks_is_refused_by_name),
        fixture_test(blocks_that_a_device_lacks_are_decoded_for_it),
        fixture_test(a_feature_that_a_device_lacks_is_refused_by_name),
        fixture_test(a_use_of_a_format_that_a_device_lacks_is_refused_by_name),
        fixture_test(a_result_that_fails_is_ready_and_stays_failed),
        fixture_test(a_lost_device_ends_every_wait),
    };
    return cmocka_run_group_tests(faults, NULL, NULL);
}
