// How the front end meets a back end that fails or lacks something. Each test alters a real one.
#include "gfx/suite.h"

#include "gfx/device.h"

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

int run_fault_tests(void)
{
    const struct CMUnitTest faults[] = {
        fixture_test(a_lost_device_refuses_all_but_destruction),
        fixture_test(constants_whose_upload_failed_are_uploaded_again),
        fixture_test(what_a_device_lacks_is_refused_by_name),
        fixture_test(blocks_that_a_device_lacks_are_decoded_for_it),
    };
    return cmocka_run_group_tests(faults, NULL, NULL);
}
