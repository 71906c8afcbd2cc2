// Rectangles, circles and lines, against their areas.
#include "canvas.h"

static void rectangles_that_meet_cover_each_pixel_once(void **state)
{
    canvas *c = canvas_begin(state);
    for (int i = 0; i < 10; i++) {
        sp_draw_rect(c->batch, (sp_rect){2 + 3.5f * i, 3, 3.5f, 4}, sp_rgba(1, 0, 0, 0.4f), NULL);
    }
    const sp_image *image = canvas_end(c);
    assert_ink(image, 2, 3, 35, 4);
    assert_near(ink_amount(image), 35 * 4 * 0.4, 0.01);
}

static void an_outline_lies_inside_and_has_even_corners(void **state)
{
    canvas *c = canvas_begin(state);
    sp_draw_rect(c->batch, (sp_rect){4, 5, 20, 10}, sp_rgba(1, 0, 0, 0.4f), &(sp_pen){2});
    const sp_image *image = canvas_end(c);
    assert_ink(image, 4, 5, 20, 10);
    assert_near(ink_amount(image), (20 * 10 - 16 * 6) * 0.4, 0.01);
}

static void circles_and_rings_have_their_areas(void **state)
{
    for (int thickness = 0; thickness <= 4; thickness += 4) {
        canvas *c = canvas_begin(state);
        sp_draw_circle(c->batch, (sp_vec2){30, 33}, 20, SP_RED, &(sp_pen){thickness});
        const sp_image *image = canvas_end(c);
        assert_ink(image, 10, 13, 40, 40);
        assert_near(ink_amount(image), SP_PI * (20 * 20 - (thickness ? 16 * 16 : 0)), 2);
    }
}

static void rounded_corners_take_their_area_off(void **state)
{
    canvas *c = canvas_begin(state);
    sp_draw_rect(c->batch, (sp_rect){4, 5, 40, 30}, SP_RED, &(sp_pen){.corner_radius = 10});
    const sp_image *image = canvas_end(c);
    assert_ink(image, 4, 5, 40, 30);
    assert_near(ink_amount(image), 40 * 30 - (4 - SP_PI) * 100, 2);
}

static void a_line_at_any_angle_has_its_length_times_its_thickness(void **state)
{
    static const float thicknesses[] = {4, 1, 0.25f};
    for (int i = 0; i < 24; i++) {
        canvas *c = canvas_begin(state);
        sp_vec2 from = {32, 32};
        sp_vec2 to = sp_vec2_add(from, sp_vec2_rotate((sp_vec2){25, 0}, 0.27f * i));
        sp_draw_line(c->batch, from, to, SP_RED, &(sp_pen){thicknesses[i % 3]});
        const sp_image *image = canvas_end(c);
        assert_near(ink_amount(image) / (25 * thicknesses[i % 3]), 1, 0.07);
        sp_vec2 middle = sp_vec2_lerp(from, to, 0.5f);
        assert_true(test_pixel(image, (int)middle.x, (int)middle.y).r > 0);
    }
}

static void an_upright_line_is_crisp(void **state)
{
    canvas *c = canvas_begin(state);
    sp_draw_line(c->batch, (sp_vec2){20, 9}, (sp_vec2){20, 3}, SP_RED, &(sp_pen){2});
    const sp_image *image = canvas_end(c);
    assert_ink(image, 19, 3, 2, 6);
    assert_near(ink_amount(image), 12, 0);
}

static void shapes_with_no_area_draw_nothing(void **state)
{
    canvas *c = canvas_begin(state);
    assert_true(sp_draw_rect(c->batch, (sp_rect){9, 9, -4, 4}, SP_RED, NULL));
    assert_true(sp_draw_circle(c->batch, (sp_vec2){9, 9}, 0, SP_RED, NULL));
    assert_true(sp_draw_circle(c->batch, (sp_vec2){9, 9}, NAN, SP_RED, NULL));
    assert_true(sp_draw_line(c->batch, (sp_vec2){9, 9}, (sp_vec2){9, 9}, SP_RED, NULL));
    assert_ink(canvas_end(c), 0);
}

static const struct CMUnitTest tests[] = {
    canvas_test(rectangles_that_meet_cover_each_pixel_once),
    canvas_test(an_outline_lies_inside_and_has_even_corners),
    canvas_test(circles_and_rings_have_their_areas),
    canvas_test(rounded_corners_take_their_area_off),
    canvas_test(a_line_at_any_angle_has_its_length_times_its_thickness),
    canvas_test(an_upright_line_is_crisp),
    canvas_test(shapes_with_no_area_draw_nothing),
};
TEST_LIST(shape_tests, tests);
