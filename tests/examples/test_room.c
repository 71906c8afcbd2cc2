// The room, against outside pictures and against rays cast by its specification.
#include "examples/example.h"

#include <southpaw/text.h>

#include <stdio.h>
#include <string.h>

enum {
    PASS_MARK = 44
};

static const sp_vec3 CRATE_COLOR = {0.8f, 0.6f, 0.2f};
static const sp_vec3 FLOOR_COLOR = {0.2f, 0.4f, 0.2f};
static const sp_vec3 WALL_COLOR = {0.6f, 0.4f, 0.8f};

// Only the last frame counts, so the others are drawn small.
static void assert_replay_matches_reference(sp_device *device, const char *name)
{
    char text[2048];
    snprintf(text, sizeof text, "room/%s.input", name);
    FILE *file = fopen(test_data_path(text), "rb");
    assert_non_null(file);
    size_t length = fread(text, 1, sizeof text / 2, file);
    assert_true(feof(file));
    fclose(file);
    snprintf(text + length, sizeof text - length, "299 resize 800 600\n");
    const sp_image *picture = example_picture(
        device, "room", "--no-hud", "--size", "16x16", "--frames", "300", "--replay",
        example_script(strchr(text, '\n')), "--textures", test_data_path("room"));

    snprintf(text, sizeof text, "room/%s.png", name);
    sp_image *reference = test_load_picture(test_data_path(text));
    double psnr = test_compare_pictures(picture, reference).psnr;
    sp_image_destroy(reference);
    print_message("%s: %.1f dB\n", name, psnr);
    assert_true(psnr >= PASS_MARK);
}

static void the_five_scripts_match_their_reference_pictures(void **state)
{
    const char *const names[] = {"start", "walk", "orbit", "outside", "fly"};
    for (int i = 0; i < 5; i++) {
        assert_replay_matches_reference(*state, names[i]);
    }
}

// Where the camera and the crate should be after a script.
typedef struct outcome {
    const char *script;
    sp_vec3 eye;
    sp_vec3 look;
    sp_vec3 crate;
} outcome;

static sp_color shade(sp_vec3 color, sp_ray sight, float distance, sp_vec3 normal)
{
    sp_vec3 to_lamp = sp_vec3_subtract((sp_vec3){0, 10, 0}, sp_ray_at(sight, distance));
    const sp_vec3 to_lights[2] = {{0, 1, 0}, sp_vec3_normalize(to_lamp)};
    const float fades[2] = {1, 1 / (0.1f * sp_vec3_length(to_lamp))};
    float lit = 0;
    float shine = 0;
    for (int i = 0; i < 2; i++) {
        float facing = sp_vec3_dot(normal, to_lights[i]);
        sp_vec3 mirrored = sp_vec3_subtract(sp_vec3_scale(normal, 2 * facing), to_lights[i]);
        float highlight = powf(fmaxf(-sp_vec3_dot(mirrored, sight.direction), 0), 50);
        lit += 0.5f * 0.5f + 0.6f * 0.8f * fades[i] * fmaxf(facing, 0);
        shine += facing > 0 ? 0.1f * 0.5f * fades[i] * highlight : 0;
    }
    return sp_rgb(fminf(color.x * lit + shine, 1), fminf(color.y * lit + shine, 1),
                  fminf(color.z * lit + shine, 1));
}

// The crate's faces point out, and the room's point in. The room has no ceiling.
static sp_color cast(sp_ray sight, sp_vec3 crate)
{
    static const sp_vec3 NORMALS[5] = {{0, 1, 0}, {1, 0, 0}, {-1, 0, 0}, {0, 0, 1}, {0, 0, -1}};
    sp_color color = SP_BLACK;
    float nearest = INFINITY;
    for (int i = 0; i < 10; i++) {
        sp_vec3 normal = NORMALS[i % 5];
        sp_vec3 center = i < 5 ? (sp_vec3){0, 3, 0} : crate;
        sp_vec3 half = i < 5 ? (sp_vec3){10, 4, 10} : (sp_vec3){1, 1, 1};
        sp_vec3 to_face = sp_vec3_scale(sp_vec3_multiply(normal, half), i < 5 ? -1 : 1);
        sp_plane face = sp_plane_from_point(sp_vec3_add(center, to_face), normal);
        half = sp_vec3_scale(half, 1.00001f);
        sp_bounds box = {sp_vec3_subtract(center, half), sp_vec3_add(center, half)};
        float distance;
        if (sp_vec3_dot(normal, sight.direction) < 0 && sp_ray_hits_plane(sight, face, &distance) &&
            distance < nearest && sp_bounds_contains(box, sp_ray_at(sight, distance))) {
            nearest = distance;
            color = shade(i >= 5 ? CRATE_COLOR
                          : i    ? WALL_COLOR
                                 : FLOOR_COLOR,
                          sight, distance, normal);
        }
    }
    return color;
}

static void save_plain_texture(const char *path, sp_vec3 color)
{
    uint8_t texel[4] = {(uint8_t)lroundf(color.x * 255), (uint8_t)lroundf(color.y * 255),
                        (uint8_t)lroundf(color.z * 255), 255};
    assert_ok(sp_image_save(&(sp_image){.width = 1, .height = 1, .data = texel}, path));
}

static void save_plain_textures(void)
{
    save_plain_texture("WoodCrate.dds", CRATE_COLOR);
    save_plain_texture("floor.dds", FLOOR_COLOR);
    save_plain_texture("brick.dds", WALL_COLOR);
}

static void assert_outcome(sp_device *device, const outcome *expected)
{
    const sp_image *picture =
        example_picture(device, "room", "--no-hud", "--size", "151x67", "--textures", ".",
                        "--replay", example_script(expected->script));
    sp_image *cast_picture = sp_image_create(&(sp_image){SP_FORMAT_RGBA32F, 151, 67});
    sp_vec3 look = sp_vec3_normalize(expected->look);
    sp_vec3 right = sp_vec3_normalize(sp_vec3_cross((sp_vec3){0, 1, 0}, look));
    sp_vec3 up = sp_vec3_cross(look, right);
    float pixel = tanf(SP_PI / 6) / 33.5f;
    for (int y = 0; y < 67; y++) {
        for (int x = 0; x < 151; x++) {
            sp_vec3 aside = sp_vec3_add(sp_vec3_scale(right, (float)(x - 75) * pixel),
                                        sp_vec3_scale(up, (float)(33 - y) * pixel));
            sp_ray sight = {expected->eye, sp_vec3_normalize(sp_vec3_add(look, aside))};
            ((sp_color *)cast_picture->data)[y * 151 + x] = cast(sight, expected->crate);
        }
    }
    // The outliers are pixels whose centres lie on an edge.
    test_assert_alike(picture, cast_picture, (test_tolerance){1, 6});
    sp_image_destroy(cast_picture);
}

static sp_vec3 orbit_eye(sp_vec3 crate, float distance, float phi, float theta)
{
    sp_vec3 out = {sinf(phi) * cosf(theta), cosf(phi), sinf(phi) * sinf(theta)};
    return sp_vec3_add(crate, sp_vec3_scale(out, distance));
}

static void each_mode_moves_as_specified(void **state)
{
    save_plain_textures();
    const float s = sinf(0.5f);
    const float c = cosf(0.5f);
    const float steepest = sp_radians(50);
    sp_vec3 walked = {3 * (s + c), 0, 3 * (c - s)};
    sp_vec3 pushed = {-8.9f, 0, 0};
    const outcome outcomes[] = {
        // It turns before it moves, W and D add up, and key 1 does nothing in first person.
        {"0 dt 0.25\n0 key w down\n0 key d down\n0 mouse 200 0\n2 key 1 down\n3 end\n",
         walked,
         {s, 0, c},
         walked},
        // Rolling changes no heading, and entering a mode resets the camera but not the crate.
        {"0 dt 0.25\n0 key q down\n0 key w down\n0 key d down\n0 mouse 200 99\n4 key q up\n4 key w "
         "up\n"
         "4 key d up\n4 key 2 down\n4 mouse -400 9000\n4 wheel 99\n",
         orbit_eye(walked, 3, SP_PI / 6, 1 - SP_PI / 2),
         orbit_eye((sp_vec3){0}, -1, SP_PI / 6, 1 - SP_PI / 2), walked},
        // The crate stops at the wall, and the eye looks in through it.
        {"0 dt 0.25\n0 key 2 down\n0 key a down\n20 mouse 400 -9000\n20 key a up\n",
         orbit_eye(pushed, 8, SP_PI / 2, -1 - SP_PI / 2),
         orbit_eye((sp_vec3){0}, -1, SP_PI / 2, -1 - SP_PI / 2), pushed},
        // Flying backwards at the steepest pitch meets the height limit, and goes on level.
        {"0 dt 0.25\n0 key 3 down\n0 mouse 0 9000\n0 key s down\n0 key c down\n11 end\n",
         {0, 8.9f, -9 * cosf(steepest)},
         {0, -sinf(steepest), cosf(steepest)}},
        // First person goes back to the crate.
        {"0 dt 0.25\n0 key 3 down\n0 key w down\n5 key w up\n5 key 1 down\n5 mouse 200 0\n",
         .look = {s, 0, c}},
    };
    for (size_t i = 0; i < sizeof outcomes / sizeof outcomes[0]; i++) {
        assert_outcome(*state, &outcomes[i]);
    }
}

static void the_painted_room_and_its_barrel_look_as_they_did(void **state)
{
    const char *script = example_script("0 key 4 down\n0 mouse 300 -40\n0 wheel 4\n0 dt 0.1\n"
                                        "0 key w down\n3 key d down\n5 end\n");
    assert_matches_stored(
        example_picture(*state, "room", "--no-hud", "--size", "200x150", "--replay", script),
        "room_barrel");
    script = example_script("0 key 2 down\n0 mouse 260 -60\n0 wheel 3\n");
    assert_matches_stored(
        example_picture(*state, "room", "--no-hud", "--size", "200x150", "--replay", script),
        "room_crate");
}

static void the_hud_changes_only_the_top_of_the_picture(void **state)
{
    (void)state;
    save_plain_textures();
    // Fonts differ between systems, so these pictures stay out of the digest.
    assert_int_equal(example_status("room", "--size", "200x150", "--textures", ".", "--no-hud"), 0);
    sp_image *plain = test_load_picture("screenshot.png");
    assert_int_equal(example_status("room", "--size", "200x150", "--textures", "."), 0);
    sp_image *with_hud = test_load_picture("screenshot.png");
    sp_font *font = sp_font_create(NULL);
    assert_int_equal(test_compare_pictures(with_hud, plain).pixels > 500, font != NULL);
    assert_memory_equal((uint32_t *)with_hud->data + 200 * 90, (uint32_t *)plain->data + 200 * 90,
                        200 * 60 * 4);
    sp_font_destroy(font);
    sp_image_destroy(plain);
    sp_image_destroy(with_hud);
}

static void a_missing_or_broken_texture_is_named_and_leaves_no_picture(void **state)
{
    (void)state;
    assert_int_equal(example_status("room", "--textures", "nowhere"), 1);
    assert_example_printed("nowhere/WoodCrate.dds");
    save_plain_texture("WoodCrate.dds", CRATE_COLOR);
    remove("floor.dds");
    assert_int_equal(rename(example_script(""), "floor.dds"), 0);
    assert_int_equal(example_status("room", "--textures", "."), 1);
    assert_example_printed("floor.dds");
    assert_int_not_equal(remove("screenshot.png"), 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        device_test(the_five_scripts_match_their_reference_pictures),
        device_test(each_mode_moves_as_specified),
        device_test(the_painted_room_and_its_barrel_look_as_they_did),
        device_test(the_hud_changes_only_the_top_of_the_picture),
        device_test(a_missing_or_broken_texture_is_named_and_leaves_no_picture),
    };
    return run_device_tests(tests);
}
