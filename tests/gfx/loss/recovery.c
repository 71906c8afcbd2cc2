// Recoveries that fail at first.
#include "loss.h"

#include <string.h>

static void draw(sp_device *device, const test_quad *quad)
{
    assert_ok(sp_pass_begin(device, NULL) && quad_bind(device, quad) && quad_draw(device, quad) &&
              sp_pass_end(device));
}

static void assert_draws(sp_device *device, const test_quad *quad)
{
    draw(device, quad);
    assert_pixel(test_read(device, sp_device_screen(device)), 7, 7, 0, (sp_color){1, 1, 1, 1});
}

static void each_present_tries_again_while_the_driver_is_away(void **state)
{
    (void)state;
    sp_device *device = start_survivor();
    test_quad quad = {0};
    driver.absences = 5;
    sp_device_lose(device);
    for (int frame = 0; frame <= 5; frame++) {
        assert_true(sp_device_describe(device).lost);
        assert_int_equal(driver.starts, frame);
        quad_destroy(device, &quad);
        assert_ok(quad_create(device, &quad) && sp_device_resize(device, 8 + frame, 8));
        assert_true(sp_device_format_support(device, SP_FORMAT_RGBA8).render_target);
        draw(device, &quad);
        assert_ok(sp_device_present(device));
    }
    assert_false(sp_device_describe(device).lost);
    assert_int_equal(sp_device_describe(device).recoveries, 1);
    assert_draws(device, &quad);
    assert_int_equal(heard.warnings, 2);
    assert_string_equal(heard.warning, "the device is not back yet: the driver is away");
}

static void a_loss_at_any_call_of_a_recovery_is_survived_too(void **state)
{
    (void)state;
    sp_device *device = start_survivor();
    test_quad quad;
    assert_ok(quad_create(device, &quad));
    sp_device_lose(device);
    int call = 0;
    while (sp_device_describe(device).lost) {
        driver.calls_left = ++call;
        assert_ok(sp_device_present(device));
        assert_int_equal(sp_device_describe(device).lost, driver.calls_left == 0);
    }
    driver.calls_left = 0;
    assert_true(call > 7);
    assert_int_equal(sp_device_describe(device).recoveries, 1);
    assert_draws(device, &quad);
}

static void take_away_a_feature(sp_native_device *device)
{
    device->features &= device->features - 1;
}

static void rename_adapter(sp_native_device *device)
{
    memcpy(device->name, "Another", sizeof "Another");
}

static void another_adapter_is_taken_only_if_it_can_do_as_much(void **state)
{
    (void)state;
    sp_device *device = start_survivor();
    const char *name = sp_device_describe(device).name;
    driver.alter = take_away_a_feature;
    sp_device_lose(device);
    assert_ok(sp_device_present(device));
    assert_true(sp_device_describe(device).lost);
    assert_non_null(strstr(heard.warning, "lacks features or limits"));
    driver.alter = rename_adapter;
    lose_and_recover(device);
    assert_string_equal(name, "Another");
}

static void a_device_can_be_destroyed_while_it_is_away(void **state)
{
    (void)state;
    for (int presents = 0; presents < 2; presents++) {
        sp_device *device = start_survivor();
        test_quad quad;
        assert_ok(quad_create(device, &quad));
        draw(device, &quad);
        driver.absences = 1;
        sp_device_lose(device);
        assert_ok((!presents || sp_device_present(device)) && sp_pass_begin(device, NULL));
        assert_true(sp_device_describe(device).lost);
    }
}

const struct CMUnitTest recovery_tests[] = {
    loss_test(each_present_tries_again_while_the_driver_is_away),
    loss_test(a_loss_at_any_call_of_a_recovery_is_survived_too),
    loss_test(another_adapter_is_taken_only_if_it_can_do_as_much),
    loss_test(a_device_can_be_destroyed_while_it_is_away),
    {0},
};
