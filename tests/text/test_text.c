// Setting and drawing text, in a font of boxes.
#include "lists.h"

#include "box_font.h"

#include <stdlib.h>

static const sp_color black = {0, 0, 0, 1};

static const sp_image *draw_in(void **state, sp_view2d view, sp_text_desc desc, const char *text)
{
    canvas *c = *state;
    view.clear = &black;
    desc.font = box_font(BOX_KERN);
    sp_sprite_batch_begin(c->batch, &view);
    assert_ok(sp_draw_text(c->batch, &desc, text));
    sp_font_destroy(desc.font);
    return canvas_end(c);
}

static const sp_image *draw(void **state, sp_text_desc desc, const char *text)
{
    return draw_in(state, (sp_view2d){0}, desc, text);
}

static sp_rect measure(void **state, sp_text_desc desc, const char *text)
{
    desc.font = box_font(BOX_KERN);
    sp_rect rect = sp_measure_text(((canvas *)*state)->batch, &desc, text);
    sp_font_destroy(desc.font);
    return rect;
}

static void assert_same_text(void **state, sp_text_desc desc, const char *text, const char *same)
{
    const sp_image *expected = draw(state, (sp_text_desc){0}, same);
    test_assert_alike(draw(state, desc, text), expected, (test_tolerance){0});
}

static void glyphs_stand_on_the_baseline_at_their_advances(void **state)
{
    const sp_image *image = draw(state, (sp_text_desc){.position = {3, 5}}, "ab c");
    assert_ink(image, 4, 9, 26, 8);
    assert_near(ink_amount(image), 3 * 6 * 8, 0);
    assert_letters(image, 8, 9, "WWKKWWWWWWKKKKKKWW");
}

static void three_lines_are_three_lines_high_and_hold_what_is_drawn(void **state)
{
    assert_ok(sp_device_resize(((canvas *)*state)->device, 64, 128));
    for (int i = 0; i < 2; i++) {
        float scale = i ? 2.5f : 1;
        sp_text_desc desc = {.position = {2, 3}, .scale = &(sp_vec2){scale, scale}};
        sp_irect ink = ink_bounds(draw(state, desc, "a\nb\nc"));
        sp_rect rect = measure(state, desc, "a\nb\nc");
        assert_near(rect.height, 3 * 16 * scale, 1e-3);
        assert_near(rect.width, 8 * scale, 1e-3);
        assert_near(ink.height, 40 * scale, 0);
        assert_true(ink.x >= rect.x && ink.x + ink.width <= rect.x + rect.width);
        assert_true(ink.y >= rect.y && ink.y + ink.height <= rect.y + rect.height);
    }
}

static void overhangs_and_shadows_lie_within_the_measure_at_any_size(void **state)
{
    uint64_t seed = 6;
    for (int i = 0; i < 16; i++) {
        sp_text_desc desc = {.shadow = &(sp_color){1, 0, 0, 1}, .origin = {0.5f, 0.5f}};
        desc.size = test_random_between(&seed, 5, 20);
        desc.position.x = test_random_between(&seed, 30, 34);
        desc.position.y = test_random_between(&seed, 30, 34);
        desc.scale = &(sp_vec2){i & 1 ? -1.2f : 1, 1};
        sp_irect ink = ink_bounds(draw_in(state, (sp_view2d){.y_up = i & 2}, desc, "ja\njj"));
        sp_rect rect = measure(state, desc, "ja\njj");
        rect.y = i & 2 ? 64 - rect.y - rect.height : rect.y;
        assert_true(ink.width > rect.width / 2 && ink.height > rect.height / 2);
        assert_true(sp_rect_contains(rect, (sp_vec2){ink.x + 0.5f, ink.y + 0.5f}));
        assert_true(
            sp_rect_contains(rect, (sp_vec2){ink.x + ink.width - 0.5f, ink.y + ink.height - 0.5f}));
    }
}

static void pairs_are_kerned_from_either_table(void **state)
{
    canvas *c = *state;
    for (int gpos = 0; gpos < 2; gpos++) {
        sp_text_desc desc = {.font = box_font(gpos ? BOX_GPOS : BOX_KERN)};
        assert_near(sp_measure_text(c->batch, &desc, "AV").width, 14, 1e-4);
        assert_near(sp_measure_text(c->batch, &desc, "VA").width, gpos ? 15 : 16, 1e-4);
        assert_near(sp_measure_text(c->batch, &desc, "AAaVV A V").width, 64, 1e-4);
        sp_font_destroy(desc.font);
    }
}

static void lines_wrap_at_spaces_and_hyphens_and_inside_long_words(void **state)
{
    sp_text_desc desc = {.width = 36};
    assert_same_text(state, desc, "ab cd   ef", "ab cd\nef");
    assert_same_text(state, desc, "ab-cde", "ab-\ncde");
    assert_same_text(state, desc, "a bcdefg", "a\nbcde\nfg");
    assert_same_text(state, (sp_text_desc){.width = 1}, "abc", "a\nb\nc");
}

static void chinese_wraps_anywhere_but_before_a_full_stop(void **state)
{
    assert_same_text(state, (sp_text_desc){.width = 48}, "a 一丁七", "a 一丁\n七");
    assert_same_text(state, (sp_text_desc){.width = 48}, "一丁七。", "一丁\n七。");
}

static void line_ends_tabs_and_invisible_characters_act_as_in_an_editor(void **state)
{
    assert_same_text(state, (sp_text_desc){0}, "\xef\xbb\xbfg\r\nh\ri\x01", "g\nh\ni");
    assert_same_text(state, (sp_text_desc){0}, "a\tb\n\tc", "a      b\n        c");
    assert_near(measure(state, (sp_text_desc){0}, "").height, 16, 0);
    assert_near(measure(state, (sp_text_desc){0}, "a ").width, 12, 0);
    assert_near(measure(state, (sp_text_desc){.line_spacing = 1.5f}, "a\n").height, 40, 0);
}

// An overlong form, a surrogate, what lies beyond U+10FFFF, and a character cut short.
static void each_byte_of_invalid_utf8_draws_a_replacement_character(void **state)
{
    assert_ink(draw(state, (sp_text_desc){0}, "\xff"), 0, 10, 2, 2);
    assert_same_text(state, (sp_text_desc){0}, "\xc0\xaf\n\xed\xa0\x80\n\xf4\x91g\n\xe4\xb8",
                     "\ufffd\ufffd\n\ufffd\ufffd\ufffd\n\ufffd\ufffdg\n\ufffd\ufffd");
}

static void lines_align_within_their_block_and_the_block_on_its_origin(void **state)
{
    assert_same_text(state, (sp_text_desc){.align = SP_TEXT_RIGHT}, "abc\nd", "abc\n    d");
    assert_same_text(state, (sp_text_desc){.width = 32, .align = SP_TEXT_CENTER}, "abc de ",
                     " abc\n  de");
    assert_ink(draw(state, (sp_text_desc){.position = {60, 40}, .origin = {1, 1}}, "ab"), 45, 28,
               14, 8);
}

static void text_is_sharp_at_a_display_scale_and_upright_with_y_up(void **state)
{
    sp_view2d view = {.scale = 2, .y_up = true};
    const sp_image *image = draw_in(state, view, (sp_text_desc){.position = {4, 30.1f}}, "j");
    assert_ink(image, 4, 12, 12, 28);
    assert_near(ink_amount(image), 12 * 28, 0);
}

static void turned_and_huge_text_keeps_its_area(void **state)
{
    sp_text_desc desc = {.size = 32, .position = {32, 0}, .rotation = SP_PI / 2};
    const sp_image *image = draw(state, desc, "ab");
    sp_irect ink = ink_bounds(image);
    assert_near(ink.x + ink.width / 2.0, 16, 0.5);
    assert_near(ink.y + ink.height / 2.0, 16, 0.5);
    assert_near(ink_amount(image), 2 * 12 * 16, 6);
    desc = (sp_text_desc){.size = 1e5f, .origin = {0.5f, 0.5f}};
    assert_near(ink_amount(draw(state, desc, "a")), 64 * 64, 0);
}

static void a_shadow_lies_under_the_text_and_formatting_has_no_limit(void **state)
{
    canvas *c = canvas_begin(state);
    sp_text_desc desc = {box_font(BOX_KERN), .color = &(sp_color){0, 1, 0, 1},
                         .shadow = &(sp_color){1, 0, 0, 1}};
    assert_ok(sp_draw_textf(c->batch, &desc, "%5000s\n%c", "", 'a'));
    sp_font_destroy(desc.font);
    assert_letters(canvas_end(c), 5, 26, "GGRK GGRK RRRK KKKK");
}

static void a_page_of_different_glyphs_is_drawn_whole_and_uploaded_once(void **state)
{
    canvas *c = *state;
    enum {
        COUNT = 40 * 40
    };
    char *page = box_font_ideographs(0, COUNT);
    assert_ok(sp_device_resize(c->device, 640, 640));
    for (int frame = 0; frame < 2; frame++) {
        assert_ok(sp_device_present(c->device));
        const sp_image *image = draw(state, (sp_text_desc){.width = 640}, page);
        assert_near(ink_amount(image), COUNT * 15 * 15, 0);
    }
    assert_in_range(sp_device_stats(c->device).bytes_uploaded, 1, COUNT * 64);
    free(page);
}

static void text_at_the_edge_of_a_turned_view_is_not_lost(void **state)
{
    // The same view of the same text, whole and in the middle of a screen three times as large.
    canvas *c = *state;
    char *page = box_font_ideographs(0, 100);
    sp_camera2d camera = {.position = {20, 30}, .zoom = 1.5f, .rotation = 0.4f};
    sp_text_desc desc = {
        .origin = {0.5f, 0.5f}, .rotation = 1, .scale = &(sp_vec2){-1, 2}, .width = 160};
    const sp_image *small = draw_in(state, (sp_view2d){.camera = &camera}, desc, page);
    assert_ok(sp_device_resize(c->device, 192, 192));
    const sp_image *large = draw_in(state, (sp_view2d){.camera = &camera}, desc, page);
    for (int i = 0; i < 64 * 64; i++) {
        assert_near(test_pixel(small, i % 64, i / 64).r,
                    test_pixel(large, 64 + i % 64, 64 + i / 64).r, 0.05);
    }
    assert_true(ink_amount(small) > 64 * 32);
    free(page);
}

static void a_bad_description_is_refused_by_name(void **state)
{
    canvas *c = canvas_begin(state);
    assert_false(sp_draw_text(c->batch, &(sp_text_desc){.size = NAN}, "a"));
    assert_error_has("size");
    assert_false(sp_draw_text(c->batch, &(sp_text_desc){.align = (sp_text_align)4}, "a"));
    assert_error_has("align");
    assert_false(sp_draw_text(c->batch, &(sp_text_desc){.direction = (sp_text_direction)3}, "a"));
    assert_error_has("direction");
    assert_false(sp_draw_text(c->batch, NULL, NULL));
    assert_int_equal(c->messages, 4);
    c->messages = 0;
}

static const struct CMUnitTest tests[] = {
    canvas_test(glyphs_stand_on_the_baseline_at_their_advances),
    canvas_test(three_lines_are_three_lines_high_and_hold_what_is_drawn),
    canvas_test(overhangs_and_shadows_lie_within_the_measure_at_any_size),
    canvas_test(pairs_are_kerned_from_either_table),
    canvas_test(lines_wrap_at_spaces_and_hyphens_and_inside_long_words),
    canvas_test(chinese_wraps_anywhere_but_before_a_full_stop),
    canvas_test(line_ends_tabs_and_invisible_characters_act_as_in_an_editor),
    canvas_test(each_byte_of_invalid_utf8_draws_a_replacement_character),
    canvas_test(lines_align_within_their_block_and_the_block_on_its_origin),
    canvas_test(text_is_sharp_at_a_display_scale_and_upright_with_y_up),
    canvas_test(turned_and_huge_text_keeps_its_area),
    canvas_test(a_shadow_lies_under_the_text_and_formatting_has_no_limit),
    canvas_test(a_page_of_different_glyphs_is_drawn_whole_and_uploaded_once),
    canvas_test(text_at_the_edge_of_a_turned_view_is_not_lost),
    canvas_test(a_bad_description_is_refused_by_name),
};
TEST_LIST(text_tests, tests);
