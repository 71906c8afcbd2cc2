// The frame loop around a loss, headless and in a window.
#include "loss.h"

#include "app/app.h"
#include "app/launch.h"
#include "support/pictures.h"

#ifdef __linux__
#include "app/desktop.h"
#endif

#include <stdlib.h>

static const sp_app_desc survivor = {.width = 32, .height = 16, .survive_loss = true};
static const sp_color orange = {1, 0.4f, 0, 1};

static int run(sp_app *app)
{
    while (sp_app_frame(app)) {
        sp_pass_begin(sp_app_device(app), &(sp_pass_desc){.colors[0].clear = orange});
        sp_pass_end(sp_app_device(app));
    }
    return sp_app_destroy(app);
}

static void the_app_waits_for_the_driver_and_tells_only_the_next_frame(void **state)
{
    (void)state;
    sp_app *app = launch(&survivor, "--headless --frames 5 --lose-device 2 --screenshot back.png");
    assert_ok(app);
    watch_driver(sp_app_device(app));
    driver.absences = 2;
    for (int frame = 0; frame < 5; frame++) {
        assert_true(sp_app_frame(app));
        assert_int_equal(sp_app_describe(app).frame, frame);
        assert_int_equal(sp_device_describe(sp_app_device(app)).lost, frame == 2);
        assert_int_equal(sp_app_describe(app).recovered, frame == 3);
        clear_screen(app, orange);
    }
    assert_int_equal(run(app), 0);
    assert_int_equal(driver.starts, 3);
    sp_image *picture = test_load_picture("back.png");
    assert_int_equal(test_rgba_at(picture, 9, 9), 0xff6600ff);
    sp_image_destroy(picture);
}

static void the_app_ends_with_the_reason_if_the_driver_stays_away(void **state)
{
    (void)state;
    sp_app *app = launch(&survivor, "--headless --frames 5 --lose-device 0");
    assert_ok(app);
    watch_driver(sp_app_device(app));
    driver.absences = INT32_MAX;
    app->settings.recovery_tries = 1;
    assert_int_equal(run(app), 1);
    assert_said("the driver is away");
    assert_said("the device is lost, and did not come back");
}

static void a_screenshot_of_a_lost_frame_is_an_error(void **state)
{
    (void)state;
    assert_int_equal(
        run(launch(&survivor, "--headless --frames 2 --lose-device 1 --screenshot none.png")), 1);
    assert_said("none.png: texture \"screen\": its contents were lost with the device");
    assert_false(sp_file_exists("none.png"));
}

static void a_program_that_did_not_ask_ends_at_the_loss(void **state)
{
    (void)state;
    assert_int_equal(run(launch(NULL, "--headless --frames 5 --lose-device 1")), 1);
    assert_said("the device is lost");
}

// The screen is resized, so that the swap chain is too. Returns false if there are fewer calls.
static bool lose_window_frame(sp_app *app, int call)
{
    driver.calls_left = call;
    assert_ok(sp_device_resize(sp_app_device(app), 33 + call, 16));
    clear_screen(app, orange);
    assert_true(sp_app_frame(app));
    bool reached = driver.calls_left == 0;
    driver.calls_left = 0;
    assert_int_equal(sp_app_describe(app).recovered, reached);
    clear_screen(app, orange);
    assert_true(sp_app_frame(app));
    assert_false(sp_app_describe(app).recovered);
    return reached;
}

static void a_window_survives_a_loss_at_any_call_of_its_swap_chain(void **state)
{
    (void)state;
#ifdef __linux__
    assert_int_equal(desktop_start(NULL), 0);
    // Checking across submissions, Debian 12's validation layer can crash in vkDeviceWaitIdle if an
    // image was acquired and nothing submitted.
    unsetenv("VK_LAYER_ENABLES");
#endif
    sp_app *app = launch(&survivor, "--no-vsync");
    assert_true(sp_app_frame(app));
    watch_driver(sp_app_device(app));
    int losses = 0;
    while (lose_window_frame(app, losses + 1)) {
        losses++;
    }
    print_message("%d losses\n", losses);
    assert_true(losses >= 5);

    // The new swap chain shows nothing yet, so an idle program must be given a frame at once.
    sp_device_lose(sp_app_device(app));
    sp_app_wait(app, 0);
    assert_true(sp_app_frame(app));
    assert_int_equal(sp_app_destroy(app), 0);
#ifdef __linux__
    assert_int_equal(desktop_stop(NULL), 0);
#endif
}

const struct CMUnitTest app_tests[] = {
    device_test(the_app_waits_for_the_driver_and_tells_only_the_next_frame),
    device_test(the_app_ends_with_the_reason_if_the_driver_stays_away),
    device_test(a_screenshot_of_a_lost_frame_is_an_error),
    device_test(a_program_that_did_not_ask_ends_at_the_loss),
    {0},
};

const struct CMUnitTest window_tests[] = {
    device_test(a_window_survives_a_loss_at_any_call_of_its_swap_chain),
    {0},
};
