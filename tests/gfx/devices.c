#include "gfx/suite.h"

static void a_null_descriptor_gives_an_800_by_600_screen(void **state)
{
    (void)state;
    sp_device *device = sp_device_create(NULL);
    assert_ok(device);
    sp_device_info info = sp_device_describe(device);
    assert_int_equal(info.width, 800);
    assert_int_equal(info.height, 600);
    assert_int_equal(info.samples, 1);
    assert_int_not_equal(info.backend, SP_BACKEND_AUTO);
    assert_true(*info.name && !info.lost);
    assert_int_equal(sp_texture_describe(device, sp_device_screen(device)).width, 800);
    sp_device_destroy(device);
}

static void a_bad_device_descriptor_is_refused_by_field(void **state)
{
    (void)state;
    static const struct {
        sp_device_desc desc;
        const char *error;
    } cases[] = {
        {{.backend = (sp_backend)9}, "backend is 9"},
        {{.width = -1}, "width is -1"},
        {{.height = 16385}, "height is 16385, but must be from 1 to 16384"},
        {{.samples = 2}, "samples is 2"},
        {{.threads = 65}, "threads is 65"},
#ifndef _WIN32
        {{.backend = SP_BACKEND_D3D11}, "d3d11 back end is not part of this build"},
#endif
    };
    for (size_t i = 0; i < SP_COUNT_OF(cases); i++) {
        assert_refused(cases[i].error, sp_device_create(&cases[i].desc));
    }
}

static void back_end_names_parse_in_any_case(void **state)
{
    (void)state;
    sp_backend parsed;
    for (sp_backend backend = SP_BACKEND_AUTO; backend <= SP_BACKEND_D3D11; backend++) {
        assert_ok(sp_backend_parse(sp_backend_name(backend), &parsed));
        assert_int_equal(parsed, backend);
    }
    assert_ok(sp_backend_parse("VulKan", &parsed));
    assert_int_equal(parsed, SP_BACKEND_VULKAN);
    assert_refused("\"metal\" is not a back end", sp_backend_parse("metal", &parsed));
    assert_refused("not a back end", sp_backend_parse(NULL, &parsed));
    assert_null(sp_backend_name((sp_backend)4));
}

static void the_list_of_adapters_ends_with_the_cpu_and_keeps_to_its_room(void **state)
{
    (void)state;
    sp_adapter adapters[32] = {[1].name = "untouched"};
    assert_int_equal(sp_adapter_list(NULL, 4) + sp_adapter_list(adapters, -1), 0);
    assert_int_equal(sp_adapter_list(adapters, 1), 1);
    assert_string_equal(adapters[1].name, "untouched");
    const sp_adapter *last = &adapters[sp_adapter_list(adapters, 32) - 1];
    assert_true(last->backend == SP_BACKEND_CPU && !last->hardware);
    sp_device *device = sp_device_create(&(sp_device_desc){last->backend, .adapter = last->name});
    assert_ok(device);
    sp_device_destroy(device);
    assert_refused("no adapter of back end cpu matches \"99\"",
                   sp_device_create(&(sp_device_desc){SP_BACKEND_CPU, .adapter = "99"}));
}

static void every_call_survives_a_null_device(void **state)
{
    const test_quad *quad = &((fixture *)*state)->quad;
    test_quad unmade;
    assert_refused("the device is NULL", quad_create(NULL, &unmade));
    assert_refused("the device is NULL", sp_sampler_create(NULL, NULL).id);
    assert_refused("the device is NULL", sp_buffer_update(NULL, quad->constants, quad, 4));
    assert_refused("the device is NULL", sp_texture_update(NULL, quad->texture, NULL, NULL));
    assert_refused("the device is NULL", sp_texture_read(NULL, quad->texture, 0, 0));
    assert_refused("the device is NULL", sp_device_screen(NULL).id);
    assert_refused("the device is NULL", sp_device_resize(NULL, 8, 8));
    assert_refused("the device is NULL", sp_pass_begin(NULL, NULL));
    assert_refused("the device is NULL", quad_bind(NULL, quad));
    assert_refused("the device is NULL", quad_draw(NULL, quad));
    assert_refused("the device is NULL", sp_pass_end(NULL));
    assert_refused("the device is NULL", sp_device_present(NULL));
    assert_string_equal(sp_device_describe(NULL).name, "");
    assert_false(sp_device_format_support(NULL, SP_FORMAT_RGBA8).native);
    assert_int_equal(sp_device_stats(NULL).draws, 0);
    assert_int_equal(sp_pass_describe(NULL).width, 0);
    assert_int_equal(sp_texture_describe(NULL, quad->texture).width, 0);
    quad_destroy(NULL, quad);
    sp_device_destroy(NULL);
}

static void two_devices_draw_at_once_and_share_no_handles(void **state)
{
    fixture *first = *state;
    void *other;
    fixture_begin(&other);
    fixture *second = other;
    quad_constants green = {.tint = {0, 1, 0, 1}};
    assert_ok(sp_pass_begin(first->device, NULL) && sp_pass_begin(second->device, NULL));
    assert_refused("another device", sp_set_pipeline(second->device, first->quad.pipeline));
    assert_refused("another device",
                   sp_buffer_update(second->device, first->quad.constants, &green, sizeof green));
    assert_ok(sp_buffer_update(second->device, second->quad.constants, &green, sizeof green));
    assert_ok(quad_bind(first->device, &first->quad) && quad_bind(second->device, &second->quad));
    assert_ok(quad_draw(first->device, &first->quad) && quad_draw(second->device, &second->quad));
    assert_ok(sp_pass_end(first->device) && sp_pass_end(second->device));
    assert_int_equal(first_pixel(second->device, sp_device_screen(second->device)), 0x00ff00ff);
    fixture_end(&other);
    assert_int_equal(first_pixel(first->device, sp_device_screen(first->device)), 0xffffffff);
}

static void resizing_replaces_the_screen_and_a_refusal_keeps_it(void **state)
{
    sp_device *device = ((fixture *)*state)->device;
    sp_texture before = sp_device_screen(device);
    assert_refused("width is 0", sp_device_resize(device, 0, 8));
    assert_refused("height is 16385", sp_device_resize(device, 8, 16385));
    assert_ok(sp_device_resize(device, SCREEN_SIZE, SCREEN_SIZE));
    assert_true(sp_device_screen(device).id == before.id);
    assert_ok(sp_device_resize(device, 5, 3));
    assert_refused("stale", sp_texture_read(device, before, 0, 0));
    assert_int_equal(sp_texture_describe(device, sp_device_screen(device)).height, 3);
    assert_int_equal(sp_device_describe(device).width, 5);
}

static void the_screen_cannot_be_destroyed(void **state)
{
    fixture *test = *state;
    sp_texture_destroy(test->device, sp_device_screen(test->device));
    assert_error_has("the screen belongs to the device");
    assert_int_equal(test->errors_logged, 1);
    assert_ok(sp_pass_begin(test->device, NULL));
}

static void a_fault_that_repeats_is_logged_once(void **state)
{
    fixture *test = *state;
    for (int frame = 0; frame < 100; frame++) {
        assert_refused("sp_draw: no pass is open", quad_draw(test->device, &test->quad));
        assert_refused("sp_pass_end: no pass is open", sp_pass_end(test->device));
    }
    assert_int_equal(test->errors_logged, 2);
}

static void a_format_that_does_not_exist_has_no_support(void **state)
{
    sp_device *device = ((fixture *)*state)->device;
    sp_format_support none = sp_device_format_support(device, (sp_format)999);
    assert_false(none.native || none.filter || none.render_target || none.blend);
    sp_format_support screen = sp_device_format_support(device, SP_FORMAT_RGBA8);
    assert_true(screen.native && screen.filter && screen.render_target && screen.blend);
}

int run_device_tests(void)
{
    const struct CMUnitTest devices[] = {
        cmocka_unit_test(a_null_descriptor_gives_an_800_by_600_screen),
        cmocka_unit_test(a_bad_device_descriptor_is_refused_by_field),
        cmocka_unit_test(back_end_names_parse_in_any_case),
        cmocka_unit_test(the_list_of_adapters_ends_with_the_cpu_and_keeps_to_its_room),
        fixture_test(every_call_survives_a_null_device),
        fixture_test(two_devices_draw_at_once_and_share_no_handles),
        fixture_test(resizing_replaces_the_screen_and_a_refusal_keeps_it),
        fixture_test(the_screen_cannot_be_destroyed),
        fixture_test(a_fault_that_repeats_is_logged_once),
        fixture_test(a_format_that_does_not_exist_has_no_support),
    };
    return cmocka_run_group_tests(devices, NULL, NULL);
}
