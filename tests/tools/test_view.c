// southpaw view, driven by input scripts.
#include "tools/command.h"

#include <stdio.h>
#include <string.h>

// What a run ends up showing.
typedef struct sight {
    int lit;  // Pixels that differ from the top right one.
    double x; // Their middle.
    uint32_t middle;
} sight;

static sight view(const char *model, const char *events)
{
    char script[512];
    snprintf(script, sizeof script, "southpaw-input 1\n%s", events);
    write_text("square.obj", OBJ_SQUARE_POINTS OBJ_SQUARE_FACE);
    assert_southpaw(0, "view", "--headless", "--no-hud", "--size", "160x120", "--replay",
                    write_text("script.input", script), "--screenshot", "view.png", model);
    sp_image *picture = test_load_picture("view.png");
    sight seen = {.middle = test_rgba_at(picture, 80, 60)};
    for (int i = 0; i < 160 * 120; i++) {
        bool lit = test_rgba_at(picture, i % 160, i / 160) != test_rgba_at(picture, 159, 0);
        seen.lit += lit;
        seen.x += lit ? i % 160 : 0;
    }
    seen.x /= seen.lit ? seen.lit : 1;
    sp_image_destroy(picture);
    return seen;
}

#define TAP(frame, key) frame " key " key " down\n" frame " key " key " up\n"
#define DRAG(button, counts)                                                                       \
    "0 button " button " down\n1 mouse " counts "\n2 button " button " up\n"

static void the_mouse_orbits_pans_and_zooms_and_f_frames_again(void **state)
{
    (void)state;
    sight start = view("square.obj", "");
    assert_in_range(start.lit, 80 * 80, 120 * 120);
    assert_int_not_equal(start.middle, view(NULL, "").middle);
    assert_true(view("square.obj", DRAG("left", "280 0")).lit < start.lit * 0.8);
    // 600 counts pan by the picture's height.
    assert_near(view("square.obj", DRAG("right", "50 0")).x, start.x + 10, 1.5);
    assert_true(view("square.obj", "0 wheel -5\n").lit < start.lit * 0.6);
    assert_int_equal(view("square.obj", "0 wheel -5\n" TAP("1", "f")).lit, start.lit);
}

static void walking_stops_at_a_wall_and_flying_passes_through(void **state)
{
    (void)state;
    write_text("wall.obj", "v -4 -4 0\nv 4 -4 0\nv 4 4 0\nv -4 4 0\nf 1 2 3 4\n");
    uint32_t background = view(NULL, "").middle;
#define ADVANCE "0 dt 0.5\n1 key w down\n14 key w up\n"
    assert_int_not_equal(view("wall.obj", TAP("0", "2") ADVANCE).middle, background);
    assert_int_equal(view("wall.obj", TAP("0", "3") ADVANCE).middle, background);
}

static void l_shows_a_wireframe(void **state)
{
    (void)state;
    assert_in_range(view("square.obj", TAP("0", "l")).lit, 400, 1500);
}

static void h_shows_the_statistics(void **state)
{
    (void)state;
    sight plain = view("square.obj", "");
    sight with_text = view("square.obj", TAP("0", "h"));
    if (strstr(last_errors(), "font")) {
        skip();
    }
    assert_true(with_text.lit > plain.lit + 500);
}

static void a_dropped_model_opens_and_a_bad_one_changes_nothing(void **state)
{
    (void)state;
    sight square = view("square.obj", "");
    assert_int_equal(view(NULL, "").lit, 0);
    assert_int_equal(view(NULL, "1 drop \"square.obj\"\n").lit, square.lit);
    write_text("half.obj", OBJ_SQUARE_POINTS "f 1 2 3\n");
    assert_true(view("square.obj", "1 drop \"half.obj\"\n").lit < square.lit * 0.7);
    assert_int_equal(view("square.obj", "1 drop \"absent.obj\"\n").lit, square.lit);
    assert_has(last_errors(), "absent.obj");
}

static void a_bad_model_on_the_command_line_exits_with_1(void **state)
{
    (void)state;
    assert_southpaw(1, "view", "absent.obj", "--headless", "--screenshot", "never.png");
    assert_has(last_errors(), "absent.obj");
    assert_int_equal(count_files("never*"), 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_mouse_orbits_pans_and_zooms_and_f_frames_again),
        cmocka_unit_test(walking_stops_at_a_wall_and_flying_passes_through),
        cmocka_unit_test(l_shows_a_wireframe),
        cmocka_unit_test(h_shows_the_statistics),
        cmocka_unit_test(a_dropped_model_opens_and_a_bad_one_changes_nothing),
        cmocka_unit_test(a_bad_model_on_the_command_line_exits_with_1),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
