// southpaw render
#include "base/memory.h"
#include "support/table.h"
#include "tools/command.h"

#include <string.h>

#define SMALL "--size", "64x48"
#define CLEAR "--background", "transparent"

// What is drawn over a transparent background.
typedef struct silhouette {
    int left, top, right, bottom; // The margins.
    double area;
    int partial; // Pixels that are partly covered.
    int darkest; // Of the red of covered pixels.
} silhouette;

static int least(int a, int b)
{
    return a < b ? a : b;
}

static silhouette find_silhouette(const char *path)
{
    sp_image *picture = test_load_picture(path);
    int width = picture->width;
    int height = picture->height;
    silhouette found = {width, height, width, height, .darkest = 255};
    for (int i = 0; i < width * height; i++) {
        uint32_t pixel = test_rgba_at(picture, i % width, i / width);
        if (pixel & 255) {
            found.left = least(found.left, i % width);
            found.right = least(found.right, width - 1 - i % width);
            found.top = least(found.top, i / width);
            found.bottom = least(found.bottom, height - 1 - i / width);
            found.darkest = least(found.darkest, (int)(pixel >> 24));
            found.area += (pixel & 255) / 255.0;
            found.partial += (pixel & 255) < 255;
        }
    }
    sp_image_destroy(picture);
    return found;
}

// The model is whole, and spans at least three quarters of the width or the height.
static void assert_framed(const char *path)
{
    silhouette seen = find_silhouette(path);
    if (!least(least(seen.left, seen.right), least(seen.top, seen.bottom)) ||
        (seen.left + seen.right > 64 / 4 && seen.top + seen.bottom > 48 / 4)) {
        fail_msg("%s has margins of %d, %d, %d and %d", path, seen.left, seen.top, seen.right,
                 seen.bottom);
    }
}

static const char *write_pyramid(const char *path, double size, double offset)
{
    char text[512];
    snprintf(text, sizeof text,
             "v %.9g 0 0\nv %.9g 0 %.9g\nv %.9g 0 0\nv %.9g %.9g %.9g\nf 1 2 4\nf 2 3 4\nf 3 1 "
             "4\nf 3 2 1\n",
             offset, offset + size, size, offset + 2 * size, offset + size, size, size / 2);
    return write_text(path, text);
}

static const char *write_square(void)
{
    return write_text("square.obj", OBJ_SQUARE_POINTS OBJ_SQUARE_FACE);
}

static void a_model_of_any_size_or_place_is_framed_and_lit_alike(void **state)
{
    (void)state;
    assert_southpaw(0, "render", write_pyramid("a.obj", 1, 0), "-o", "unit.png", SMALL, CLEAR);
    assert_framed("unit.png");
    assert_in_range(find_silhouette("unit.png").darkest, 90, 250);
    const double cases[][2] = {{1e-9, 0}, {1e9, 0}, {1, 5000}};
    for (size_t i = 0; i < SP_COUNT_OF(cases); i++) {
        assert_southpaw(0, "render", write_pyramid("a.obj", cases[i][0], cases[i][1]), "-o",
                        "other.png", SMALL, CLEAR);
        assert_true(test_compare_picture_files("other.png", "unit.png").psnr > 35);
    }
}

static void eye_target_and_fov_place_the_camera(void **state)
{
    (void)state;
    // At 90 degrees and 4 units away, a unit is 6 pixels.
    assert_southpaw(0, "render", write_square(), "-o", "out.png", SMALL, CLEAR, "--eye", "-1,2,-4",
                    "--target=-1, 2, 0", "--fov", "90");
    silhouette seen = find_silhouette("out.png");
    assert_int_equal(seen.left, 32);
    assert_int_equal(seen.top, 24 + 6);
    assert_near(seen.area, 12 * 12, 0.5);
}

static void edges_are_smooth_and_have_no_dark_fringe(void **state)
{
    (void)state;
    assert_southpaw(0, "render", write_square(), "-o", "out.png", SMALL, CLEAR);
    silhouette seen = find_silhouette("out.png");
    sp_image *picture = test_load_picture("out.png");
    assert_true(seen.partial > 100);
    // Where a 16th is covered, one step of the stored colour is 16 of the straight one.
    assert_near(seen.darkest, test_rgba_at(picture, 32, 24) >> 24, 16);
    sp_image_destroy(picture);
}

static void the_background_is_the_colour_asked_for(void **state)
{
    (void)state;
    const char *const names[] = {"#336699", "F80", "White", "ff000080", "none"};
    const uint32_t colors[] = {0x336699ff, 0xff8800ff, 0xffffffff, 0xff000080, 0};
    for (size_t i = 0; i < SP_COUNT_OF(names); i++) {
        assert_southpaw(0, "render", write_square(), "-o", "out.png", SMALL, "--background",
                        names[i]);
        sp_image *picture = test_load_picture("out.png");
        assert_int_equal(test_rgba_at(picture, 0, 0), colors[i]);
        sp_image_destroy(picture);
    }
}

static void a_traced_pixel_is_followed_through_the_last_picture(void **state)
{
    (void)state;
    assert_southpaw(0, "render", write_square(), "-o", "traced.png", SMALL, "--background",
                    "336699", "--turntable", "2", "--trace-pixel", "1,2");
    assert_has(last_output(), "at 2 times its size, and then shrunk\nhistory of pixel 2,4\n");
    assert_has(last_output(), "afterwards, target 0 is (0.2, 0.4, 0.6, 1)\n");
    assert_null(strstr(strstr(last_output(), "history") + 1, "history"));
    assert_southpaw(2, "render", write_square(), "-o", "out.png", SMALL, "--trace-pixel", "64,0");
}

static void a_turntable_goes_once_around_in_equal_steps(void **state)
{
    (void)state;
    assert_southpaw(0, "render", write_square(), "-o", "turn.png", SMALL, CLEAR, "--turntable", "4",
                    "--eye", "0,0,-4", "--fov", "90");
    assert_int_equal(count_files("turn*"), 4);
    assert_near(find_silhouette("turn-000.png").area, 144, 0.5);
    assert_near(find_silhouette("turn-001.png").area, 0, 0.5);
    assert_near(find_silhouette("turn-002.png").area, 144, 0.5);
    assert_near(find_silhouette("turn-003.png").area, 0, 0.5);
}

static void many_models_fill_a_folder_and_go_on_past_a_bad_one(void **state)
{
    (void)state;
    run("rm", "-rf", "new");
    assert_southpaw(1, "render", write_square(), write_text("bad.obj", "f 1 2 3 4 5 6 7 8 9\n"),
                    write_deep_gltf(1), "-o", "new/folder", SMALL, CLEAR);
    assert_has(last_errors(), "bad.obj");
    assert_has(last_errors(), "1 of 3 models failed");
    assert_null(strstr(last_errors(), "[1/3]"));
    assert_int_equal(count_files("new/folder/*"), 2);
    assert_framed("new/folder/square.png");
    assert_framed("new/folder/square_2.png");
}

static void a_file_that_overflows_assimps_stack_fails_alone(void **state)
{
    (void)state;
    remove("survivors/square.png");
    assert_southpaw(1, "render", write_deep_collada(200000), write_square(), "-o", "survivors",
                    SMALL, CLEAR);
    assert_has(last_errors(), "1 of 2 models failed");
    assert_framed("survivors/square.png");
}

static void progress_shows_on_a_terminal(void **state)
{
    (void)state;
    use_terminal_once();
    assert_southpaw(0, "render", write_square(), write_pyramid("a.obj", 1, 0), "-o", "progress",
                    SMALL);
    assert_has(last_errors(), "[1/2] square.obj");
    assert_has(last_errors(), "[2/2] a.obj");
}

static void a_failure_leaves_no_file_and_an_existing_one_as_it_was(void **state)
{
    (void)state;
    write_text("kept.png", "precious");
    assert_southpaw(1, "render", "absent.obj", "-o", "kept.png");
    assert_has(last_errors(), "absent.obj");
    assert_southpaw(1, "render", write_square(), "-o", "kept.png", "--backend", "d3d11");
    assert_has(last_errors(), "d3d11");
    assert_southpaw(1, "render", "absent.obj", "-o", "never/");
    assert_southpaw(1, "render", write_square(), "-o", "never/out.png", SMALL);
    assert_int_equal(count_files("never*") + count_files("kept*"), 1);
    assert_int_equal(run("cat", "kept.png"), 0);
    assert_string_equal(last_output(), "precious");
}

static void outside_models_are_drawn_whole(void **state)
{
    (void)state;
    test_table index;
    int count = 0;
    for (test_table_open(&index, "models/index.tsv"); test_table_next(&index); count++) {
        const char *path = test_table_file(&index, "models");
        bool is_empty = test_table_int(&index, "triangles") == 0;
        assert_southpaw(is_empty, "render", path, "-o", "out.png", SMALL, CLEAR);
        assert_framed("out.png");
    }
    assert_true(count > 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_model_of_any_size_or_place_is_framed_and_lit_alike),
        cmocka_unit_test(eye_target_and_fov_place_the_camera),
        cmocka_unit_test(edges_are_smooth_and_have_no_dark_fringe),
        cmocka_unit_test(the_background_is_the_colour_asked_for),
        cmocka_unit_test(a_traced_pixel_is_followed_through_the_last_picture),
        cmocka_unit_test(a_turntable_goes_once_around_in_equal_steps),
        cmocka_unit_test(many_models_fill_a_folder_and_go_on_past_a_bad_one),
        cmocka_unit_test(a_file_that_overflows_assimps_stack_fails_alone),
        cmocka_unit_test(progress_shows_on_a_terminal),
        cmocka_unit_test(a_failure_leaves_no_file_and_an_existing_one_as_it_was),
        cmocka_unit_test(outside_models_are_drawn_whole),

    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
