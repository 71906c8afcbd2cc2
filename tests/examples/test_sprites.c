#include "example.h"

// Noise in every channel, saved as noise.png.
static sp_image *save_noise(int width, int height)
{
    sp_image *image = sp_image_create(&(sp_image){.width = width, .height = height});
    assert_ok(image);
    uint64_t seed = 1;
    for (int i = 0; i < width * height; i++) {
        ((uint32_t *)image->data)[i] = test_random(&seed);
    }
    assert_ok(sp_image_save(image, "noise.png"));
    return image;
}

// The sprites' centres are (100, 300) and (400, 100), with y up.
static sp_color computed_blend(const sp_image *texture, int x, int y, bool additive)
{
    static const int centres[2][2] = {{100, 300}, {400, 500}};
    sp_color color = {0, 0, 0.25f, 1};
    for (int i = 0; i < 2; i++) {
        int u = x - centres[i][0] + texture->width / 2;
        int v = y - centres[i][1] + texture->height / 2;
        if (u >= 0 && u < texture->width && v >= 0 && v < texture->height) {
            sp_color texel = test_pixel(texture, u, v);
            float kept = additive ? 1 : 1 - texel.a;
            color = sp_rgb(fminf(texel.r * texel.a + color.r * kept, 1),
                           fminf(texel.g * texel.a + color.g * kept, 1),
                           fminf(texel.b * texel.a + color.b * kept, 1));
        }
    }
    return color;
}

static void check_blend(sp_device *device, int width, int height, bool additive)
{
    sp_image *texture = save_noise(width, height);
    const sp_image *picture =
        example_picture(device, "sprites", "--no-hud", "--texture", "noise.png", "--frames", "1",
                        "--replay", example_script(additive ? "0 key b down\n" : ""));
    assert_int_equal(picture->width * picture->height, 800 * 600);
    for (int y = 0; y < 600; y++) {
        for (int x = 0; x < 800; x++) {
            assert_pixel(picture, x, y, 2.001f / 255, computed_blend(texture, x, y, additive));
        }
    }
    sp_image_destroy(texture);
}

static void two_sprites_are_within_two_steps_of_the_computed_blend(void **state)
{
    check_blend(*state, 6, 50, false);
    // These overlap each other, and two of the screen's edges.
    check_blend(*state, 334, 230, false);
}

static void a_key_switches_to_additive_blending(void **state)
{
    check_blend(*state, 64, 32, true);
}

static void the_layers_and_the_rocks_look_as_before(void **state)
{
    assert_matches_stored(example_picture(*state, "sprites", "--no-hud", "--size", "200x150",
                                          "--replay", example_script("0 key 2 down\n9 end\n")),
                          "sprites_layers");
    assert_matches_stored(example_picture(*state, "sprites", "--no-hud", "--size", "200x150",
                                          "--replay", example_script("0 key 3 down\n")),
                          "sprites_rocks");
}

static void a_missing_texture_is_named(void **state)
{
    (void)state;
    assert_int_equal(example_status("sprites", "--texture", "absent.png"), 1);
    assert_example_printed("absent.png");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        device_test(two_sprites_are_within_two_steps_of_the_computed_blend),
        device_test(a_key_switches_to_additive_blending),
        device_test(the_layers_and_the_rocks_look_as_before),
        device_test(a_missing_texture_is_named),
    };
    return run_device_tests(tests);
}
