// The first program.
#include "examples/example.h"

static void hello_looks_as_it_did(void **state)
{
    assert_matches_stored(example_picture(*state, "hello", "--size", "200x150"), "hello");
}

// Dragged back to yaw and pitch 0, the eye is 2 from a unit square: 0.5 / (2 tan 30) of 100 pixels
// is 43.3. The headlight gives that face 0.35 + 0.7 * 0.7196 of its colour.
static void dragging_orbits_to_the_boxs_front(void **state)
{
    const char *script = example_script("0 button left down\n1 mouse 120 -90\n");
    const sp_image *picture =
        example_picture(*state, "hello", "--size", "200x200", "--replay", script);
    const float lit = 0.8537f;
    sp_color background = sp_rgb(0.1f, 0.12f, 0.16f);
    assert_pixel(picture, 56, 62, 0.005f, background);
    assert_pixel(picture, 62, 62, 0.005f, sp_rgb(0.9f * lit, 0.5f * lit, 0.1f * lit));
    assert_pixel(picture, 73, 62, 0.005f, sp_rgb(lit, lit, lit));
    assert_pixel(picture, 143, 62, 0.005f, background);
    assert_true(test_pixel(picture, 57, 62).r > 0.5f && test_pixel(picture, 142, 62).r > 0.5f);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        device_test(hello_looks_as_it_did),
        device_test(dragging_orbits_to_the_boxs_front),
    };
    return run_device_tests(tests);
}
