// Surviving a lost device. SOUTHPAW_TEST_EXHAUSTIVE=1 leaves out nothing on a driver.
#include "loss.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

heard_messages heard;

// A validation layer's messages count as errors.
static void hear(void *user, sp_log_level level, const char *message)
{
    (void)user;
    if (level == SP_LOG_ERROR || (level == SP_LOG_WARNING && strstr(message, "Vulkan: "))) {
        print_error("%s\n", message);
        heard.errors++;
    } else if (level == SP_LOG_WARNING) {
        snprintf(heard.warning, sizeof heard.warning, "%s", message);
        heard.warnings++;
    }
}

static sp_device *survivor;

static void destroy_survivor(void)
{
    sp_device_destroy(survivor);
    survivor = NULL;
    int errors = heard.errors;
    heard = (heard_messages){0};
    assert_int_equal(errors, 0);
}

int finish_loss_test(void **state)
{
    destroy_survivor();
    return test_finish(state);
}

sp_device *start_survivor(void)
{
    destroy_survivor();
    survivor = sp_device_create(&(sp_device_desc){.width = TEST_SCREEN_SIZE,
                                                  .height = TEST_SCREEN_SIZE,
                                                  .logger = {hear},
                                                  .survive_loss = true});
    assert_ok(survivor);
    watch_driver(survivor);
    return survivor;
}

void lose_and_recover(sp_device *device)
{
    int before = sp_device_describe(device).recoveries;
    sp_device_lose(device);
    assert_true(sp_device_describe(device).lost);
    assert_ok(sp_device_present(device));
    assert_false(sp_device_describe(device).lost);
    assert_int_equal(sp_device_describe(device).recoveries, before + 1);
}

int main(void)
{
    const struct CMUnitTest *const groups[] = {content_tests, device_sweep_tests, world_sweep_tests,
                                               window_tests,  recovery_tests,     app_tests,
                                               reuse_tests,   telling_tests};
    // The last are the same on every back end, and a driver is slow to start.
    const char *backend = getenv("SOUTHPAW_BACKEND");
    bool all = !backend || strcmp(backend, "cpu") == 0 || getenv("SOUTHPAW_TEST_EXHAUSTIVE");
    return test_run_groups(groups, all ? SP_COUNT_OF(groups) : 4);
}
