// The rings, whose picture must not depend on the order of drawing.
#include "example.h"

static const sp_image *run_with(sp_device *device, const char *events)
{
    test_need_features(device, SP_FEATURE_PIXEL_WRITES);
    return example_picture(device, "glass", "--size", "200x150", "--replay",
                           example_script(events));
}

// Where two rings cross, a pixel may have two surfaces of the very same depth.
static void the_opposite_order_gives_the_same_picture(void **state)
{
    test_assert_alike(run_with(*state, "0 key r down\n"), run_with(*state, ""),
                      (test_tolerance){.outliers = 2});
}

static void the_rings_look_as_before(void **state)
{
    assert_matches_stored(run_with(*state, ""), "glass");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        device_test(the_opposite_order_gives_the_same_picture),
        device_test(the_rings_look_as_before),
    };
    return run_device_tests(tests);
}
