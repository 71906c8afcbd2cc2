#include "loss.h"

#include <string.h>

static void assert_same_screen(sp_device *device, sp_device *reference, int call)
{
    sp_image *actual = sp_texture_read(device, sp_device_screen(device), 0, 0);
    sp_image *expected = sp_texture_read(reference, sp_device_screen(reference), 0, 0);
    assert_ok(actual && expected);
    if (memcmp(actual->data, expected->data, sp_image_size(expected)) != 0) {
        sp_image_save(actual, "actual.png");
        sp_image_save(expected, "expected.png");
        fail_msg("a loss at call %d changes the next picture: see actual.png", call);
    }
    sp_image_destroy(actual);
    sp_image_destroy(expected);
}

// Returns false if the frame has fewer calls.
static bool lose_frame(sp_device *device, const swept_program *program, void *survivor, int step,
                       int call)
{
    int recoveries = sp_device_describe(device).recoveries;
    driver.calls_left = call;
    program->change(survivor, step);
    program->draw(survivor, step);
    assert_ok(sp_device_present(device));
    bool reached = driver.calls_left == 0;
    driver.calls_left = 0;
    assert_false(sp_device_describe(device).lost);
    assert_int_equal(sp_device_describe(device).recoveries, recoveries + reached);
    return reached;
}

int sweep(const swept_program *program, int stride)
{
    sp_device *reference =
        test_device((sp_device_desc){.width = TEST_SCREEN_SIZE, .height = TEST_SCREEN_SIZE});
    sp_device *device = start_survivor();
    void *untouched = program->create(reference);
    void *survivor = program->create(device);
    int losses = 0;
    // The first step has no loss. It fills the caches, and is thus the longest.
    for (int step = 0; step <= losses + 1; step++) {
        int call = step ? 1 + (step - 1) * stride : INT32_MAX;
        losses += lose_frame(device, program, survivor, step, call);
        program->change(untouched, step);
        program->draw(untouched, step);
        program->draw(survivor, step);
        assert_same_screen(device, reference, call);
        assert_ok(sp_device_present(device) && sp_device_present(reference));
        if (heard.warnings != losses || heard.errors) {
            fail_msg("a loss at call %d logs more than itself: %s", call, heard.warning);
        }
    }
    program->destroy(survivor);
    program->destroy(untouched);
    print_message("%d losses, %d calls apart\n", losses, stride);
    return losses;
}
