// Directions, clusters, colour and the caret, in a font of boxes.
#include "lists.h"

#include "box_font.h"
#include "text/state.h"

#define ALEF "\u05d0"
#define BET "\u05d1"
#define GIMEL "\u05d2"
#define FAMILY "\U0001f468\u200d\U0001f469\u200d\U0001f467"

// The glyphs from left to right, with X, Y and Z for the Hebrew letters and a slash between lines.
static void assert_order(void **state, sp_text_desc desc, const char *text, const char *expected)
{
    desc.font = box_font(BOX_KERN);
    sp_set_text set;
    assert_ok(sp_text_set(((canvas *)*state)->batch, &desc, text, &set));
    char order[64] = "";
    size_t length = 0;
    for (size_t i = 0; i < set.block->glyph_count; i++) {
        const sp_placed_glyph *glyph = &set.block->glyphs[i];
        if (i > 0 && glyph->pen.y != glyph[-1].pen.y) {
            order[length++] = '/';
        } else if (i > 0) {
            assert_true(glyph->pen.x >= glyph[-1].pen.x);
        }
        int character = box_font_character((int)glyph->index);
        if (character != ' ') {
            order[length++] = (char)(character >= 0x5d0 ? 'X' + character - 0x5d0 : character);
        }
    }
    assert_string_equal(order, expected);
    sp_font_destroy(desc.font);
}

// Worked out by the rules of Unicode Standard Annex 9.
static void directions_mix_with_brackets_and_numbers(void **state)
{
    sp_text_desc plain = {0};
    assert_order(state, plain, "ab " ALEF BET GIMEL " cd", "abZYXcd");
    assert_order(state, plain, ALEF BET " ab cd " GIMEL, "ZabcdYX");
    assert_order(state, plain, "a " ALEF " 12 " BET, "aY12X");
    assert_order(state, plain, ALEF " (" BET " ab) " GIMEL, "Z(abY)X");
    assert_order(state, plain, ALEF " ab(cd)", "ab(cd)X");
    assert_order(state, plain, "a \u202ebc\u202c d", "acbd");
    assert_order(state, plain, ALEF " a\nb " BET, "aX/bY");
    assert_order(state, (sp_text_desc){.direction = SP_TEXT_RIGHT_TO_LEFT}, "ab-", "-ab");
    assert_order(state, (sp_text_desc){.direction = SP_TEXT_LEFT_TO_RIGHT}, ALEF BET " a", "YXa");
}

static void lines_are_wrapped_first_and_ordered_after(void **state)
{
    sp_text_desc desc = {.width = 36};
    assert_order(state, desc, ALEF ALEF " " BET BET " " GIMEL GIMEL, "YYXX/ZZ");
    assert_order(state, desc, "ab " ALEF BET " " GIMEL " cd", "abYX/Zcd");

    canvas *c = canvas_begin(state);
    desc = (sp_text_desc){box_font(BOX_KERN), .width = 40, .align = SP_TEXT_START};
    assert_ok(sp_draw_text(c->batch, &desc, ALEF BET "  " ALEF BET GIMEL));
    assert_ink(canvas_end(c), 17, 4, 22, 24);
    sp_font_destroy(desc.font);
}

static void a_line_that_wraps_inside_a_kerned_pair_loses_that_kerning(void **state)
{
    sp_sprite_batch *batch = ((canvas *)*state)->batch;
    for (box_font_kind kind = BOX_KERN; kind <= BOX_GPOS; kind++) {
        sp_text_desc desc = {box_font(kind), .width = 17, .align = SP_TEXT_RIGHT};
        assert_near(sp_text_caret(batch, &desc, "aAV", 0).x, 1, 1e-4);
        assert_near(sp_text_caret(batch, &desc, "aAV", 2).x, 9, 1e-4);
        sp_font_destroy(desc.font);
    }
}

static const sp_image *draw(void **state, sp_text_desc desc, const char *text)
{
    canvas *c = canvas_begin(state);
    assert_ok(sp_draw_text(c->batch, &desc, text));
    return canvas_end(c);
}

static void decomposed_accents_and_hangul_draw_as_the_composed_text(void **state)
{
    sp_text_desc desc = {box_font(BOX_KERN), .width = 1};
    const sp_image *composed = draw(state, desc, "\u00e9\uac01a");
    assert_near(ink_amount(composed), 6 * 11 + 14 * 14 + 6 * 8, 0);
    test_assert_alike(draw(state, desc, "e\u0301\u1100\u1161\u11a8a"), composed,
                      (test_tolerance){0});
    sp_font_destroy(desc.font);
}

static void a_mark_is_centred_over_its_letter_and_wraps_with_it(void **state)
{
    sp_text_desc desc = {box_font(BOX_KERN), .width = 1};
    const sp_image *image = draw(state, desc, "b\u0301");
    assert_letters(image, 1, 1, "KKWWKK KKWWKK KKKKKK WWWWWW");
    assert_near(ink_amount(image), 6 * 8 + 2 * 2, 0);
    sp_font_destroy(desc.font);
}

static void layers_keep_their_colours_but_for_the_foreground(void **state)
{
    sp_text_desc desc = {box_font(BOX_LAYERS), .color = &(sp_color){0, 1, 0, 1}};
    assert_letters(draw(state, desc, "ab"), 0, 9, "KRRRRRRKKG GGRRRRRKKG");
    desc.color = &(sp_color){0, 0, 1, 1};
    assert_letters(draw(state, desc, "ab"), 0, 9, "KRRRRRRKKB BBRRRRRKKB");
    desc.color = &(sp_color){0, 0, 1, 0.5f};
    assert_near(test_pixel(draw(state, desc, "a"), 4, 8).r, 0.5, STEP);
    sp_font_destroy(desc.font);
}

static void keep_message(void *user, sp_log_level level, const char *message)
{
    assert_int_equal(level, SP_LOG_WARNING);
    assert_non_null(strstr(message, "the font's data: colour glyphs in COLR version 1 cannot be"));
    ++*(int *)user;
}

static void colours_that_cannot_be_drawn_are_named_once(void **state)
{
    int warnings = 0;
    sp_sprite_batch *batch = sp_sprite_batch_create(
        ((canvas *)*state)->device, &(sp_sprite_batch_desc){{keep_message, &warnings}});
    sp_text_desc desc = {box_font(BOX_PAINTS)};
    assert_near(sp_measure_text(batch, &desc, "a").width, 8, 0);
    desc.size = 32;
    assert_near(sp_measure_text(batch, &desc, "a").width, 16, 0);
    assert_int_equal(warnings, 1);
    sp_font_destroy(desc.font);
    sp_sprite_batch_destroy(batch);
}

static void steps_go_by_whole_clusters(void **state)
{
    (void)state;
    static const char *const clusters[] = {"a",
                                           "e\u0323\u0302",
                                           "\r\n",
                                           FAMILY,
                                           "\U0001f1ef\U0001f1f5",
                                           "\U0001f1eb\U0001f1f7",
                                           "\U0001f44d\U0001f3fd",
                                           "1\ufe0f\u20e3",
                                           "\u1100\u1161\u11a8",
                                           "\uac00\u11a8",
                                           "\uac00",
                                           "\u0915\u094d\u0937\u093f",
                                           "\u0e19\u0e49\u0e33",
                                           "\xff",
                                           "\n",
                                           "\u0301"};
    enum {
        COUNT = sizeof clusters / sizeof clusters[0]
    };
    char text[256] = "";
    size_t starts[COUNT + 1] = {0};
    for (int i = 0; i < COUNT; i++) {
        starts[i + 1] = starts[i] + strlen(clusters[i]);
        memcpy(text + starts[i], clusters[i], strlen(clusters[i]));
    }
    for (int i = 0; i < COUNT; i++) {
        assert_int_equal(sp_text_step(text, 0, i), starts[i]);
        for (size_t inside = starts[i]; inside < starts[i + 1]; inside++) {
            assert_int_equal(sp_text_step(text, inside, 0), starts[i]);
            assert_int_equal(sp_text_step(text, inside, 1), starts[i + 1]);
            assert_int_equal(sp_text_step(text, inside + 1, -1), starts[i]);
        }
    }
    assert_int_equal(sp_text_step(text, 0, -1), 0);
    assert_int_equal(sp_text_step(text, SIZE_MAX, 1), starts[COUNT]);
    assert_int_equal(sp_text_step(NULL, 3, 1), 0);
}

static void assert_rect(sp_rect rect, float x, float y, float width, float height)
{
    assert_near(rect.x, x, 1e-3);
    assert_near(rect.y, y, 1e-3);
    assert_near(rect.width, width, 1e-3);
    assert_near(rect.height, height, 1e-3);
}

static void the_caret_and_a_selection_follow_each_direction(void **state)
{
    sp_sprite_batch *batch = ((canvas *)*state)->batch;
    sp_text_desc desc = {box_font(BOX_KERN), .position = {10, 20}};
    const char *text = "ab" ALEF BET GIMEL "\r\n\nc";
    static const sp_vec2 carets[] = {{0, 0},  {8, 0},  {40, 0}, {40, 0}, {32, 0}, {32, 0}, {24, 0},
                                     {24, 0}, {16, 0}, {16, 0}, {0, 16}, {0, 32}, {8, 32}, {8, 32}};
    for (size_t i = 0; i < sizeof carets / sizeof carets[0]; i++) {
        assert_rect(sp_text_caret(batch, &desc, text, i), 10 + carets[i].x, 20 + carets[i].y, 0,
                    16);
    }
    assert_int_equal(sp_text_offset_at(batch, &desc, text, (sp_vec2){-99, -99}), 0);
    assert_int_equal(sp_text_offset_at(batch, &desc, text, (sp_vec2){10 + 5, 25}), 1);
    assert_int_equal(sp_text_offset_at(batch, &desc, text, (sp_vec2){10 + 33, 25}), 4);
    assert_int_equal(sp_text_offset_at(batch, &desc, text, (sp_vec2){10 + 39, 25}), 2);
    assert_int_equal(sp_text_offset_at(batch, &desc, text, (sp_vec2){99, 40}), 10);
    assert_int_equal(sp_text_offset_at(batch, &desc, text, (sp_vec2){99, 999}), 12);

    sp_rect rects[2];
    assert_int_equal(sp_text_selection(batch, &desc, text, 6, 1, rects, 2), 2);
    assert_rect(rects[0], 18, 20, 8, 16);
    assert_rect(rects[1], 34, 20, 16, 16);
    assert_int_equal(sp_text_selection(batch, &desc, text, 0, SIZE_MAX, rects, 1), 2);
    assert_rect(rects[0], 10, 20, 40, 16);
    assert_int_equal(sp_text_selection(batch, &desc, text, 3, 3, NULL, 0), 0);
    assert_rect(sp_text_caret(batch, &desc, "", 0), 10, 20, 0, 16);
    sp_font_destroy(desc.font);
}

static void a_click_on_the_caret_finds_its_offset_however_the_text_is_placed(void **state)
{
    sp_sprite_batch *batch = ((canvas *)*state)->batch;
    static const char *const texts[] = {"AV e\u0301b\u0301\tc defghi\n\nab",
                                        ALEF BET " " GIMEL ALEF BET " " BET};
    sp_text_desc desc = {box_font(BOX_GPOS), .position = {7, 9}, .origin = {0.5f, 1}};
    uint64_t seed = 14;
    for (int round = 0; round < 32; round++) {
        const char *text = texts[round % 2];
        desc.width = round & 2 ? test_random_between(&seed, 10, 80) : 0;
        desc.align = (sp_text_align)(test_random(&seed) % 4);
        desc.rotation = test_random_between(&seed, -3, 3);
        desc.scale = &(sp_vec2){round & 4 ? -2 : 1, round & 8 ? -1 : 3};
        for (size_t offset = 0; text[offset]; offset = sp_text_step(text, offset, 1)) {
            sp_rect caret = sp_text_caret(batch, &desc, text, offset);
            sp_vec2 point = {caret.x - desc.position.x,
                             caret.y + caret.height / 2 - desc.position.y};
            point = sp_vec2_add(desc.position, sp_vec2_rotate(point, desc.rotation));
            assert_int_equal(sp_text_offset_at(batch, &desc, text, point), offset);
        }
    }
    sp_font_destroy(desc.font);
}

static const struct CMUnitTest tests[] = {
    canvas_test(directions_mix_with_brackets_and_numbers),
    canvas_test(lines_are_wrapped_first_and_ordered_after),
    canvas_test(a_line_that_wraps_inside_a_kerned_pair_loses_that_kerning),
    canvas_test(decomposed_accents_and_hangul_draw_as_the_composed_text),
    canvas_test(a_mark_is_centred_over_its_letter_and_wraps_with_it),
    canvas_test(layers_keep_their_colours_but_for_the_foreground),
    canvas_test(colours_that_cannot_be_drawn_are_named_once),
    canvas_test(steps_go_by_whole_clusters),
    canvas_test(the_caret_and_a_selection_follow_each_direction),
    canvas_test(a_click_on_the_caret_finds_its_offset_however_the_text_is_placed),
};
TEST_LIST(language_tests, tests);
