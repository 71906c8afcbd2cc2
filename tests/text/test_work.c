// Counts the glyphs that are rasterized and the characters that are shaped. The linker sends those
// calls through here.
#include "lists.h"

#include "box_font.h"

#include <ft2build.h>
#include FT_FREETYPE_H
#include <hb.h>
#include <stdlib.h>
#include <string.h>

static size_t rasterized;
static size_t shaped;

// NOLINTBEGIN(bugprone-reserved-identifier)
typedef FT_Error render_function(FT_GlyphSlot, FT_Render_Mode);
render_function __real_FT_Render_Glyph, __wrap_FT_Render_Glyph;
FT_Error __wrap_FT_Render_Glyph(FT_GlyphSlot slot, FT_Render_Mode mode)
{
    rasterized++;
    return __real_FT_Render_Glyph(slot, mode);
}

typedef hb_bool_t shape_function(hb_font_t *, hb_buffer_t *, const hb_feature_t *, unsigned,
                                 const char *const *);
shape_function __real_hb_shape_full, __wrap_hb_shape_full;
hb_bool_t __wrap_hb_shape_full(hb_font_t *font, hb_buffer_t *buffer, const hb_feature_t *features,
                               unsigned count, const char *const *shapers)
{
    shaped += hb_buffer_get_length(buffer);
    return __real_hb_shape_full(font, buffer, features, count, shapers);
}
// NOLINTEND(bugprone-reserved-identifier)

static void draw_frame(void **state, const sp_text_desc *desc, const char *text)
{
    canvas *c = canvas_begin(state);
    rasterized = 0;
    shaped = 0;
    assert_true(sp_measure_text(c->batch, desc, text).width > 0);
    assert_ok(sp_draw_text(c->batch, desc, text) && sp_sprite_batch_end(c->batch));
}

static void only_what_shows_is_rasterized(void **state)
{
    char *page = box_font_ideographs(0, BOX_FONT_IDEOGRAPHS);
    sp_text_desc desc = {box_font(BOX_KERN), 64, .position = {-32, -32}, .width = 50 * 64};
    draw_frame(state, &desc, page);
    assert_int_equal(rasterized, 4);
    assert_int_equal(shaped, BOX_FONT_IDEOGRAPHS);
    desc.position.y -= 64;
    draw_frame(state, &desc, page);
    assert_int_equal(rasterized, 2);
    assert_int_equal(shaped, 0);
    sp_font_destroy(desc.font);
    free(page);
}

// Each has only its corner in the picture, so that they cost the most to keep and little to draw.
static void draw_pile(void **state, sp_font *font, int first, int count)
{
    canvas *c = canvas_begin(state);
    rasterized = 0;
    for (int i = first; i < first + count; i++) {
        char *text = box_font_ideographs(i, 1);
        assert_ok(sp_draw_text(c->batch, &(sp_text_desc){font, 64, .position = {62, 62}}, text));
        free(text);
    }
    assert_ok(sp_sprite_batch_end(c->batch) && sp_device_present(c->device));
}

static void glyphs_stay_while_they_are_in_use_and_go_when_they_are_not(void **state)
{
    canvas *c = *state;
    sp_font *font = box_font(BOX_KERN);
    for (int frame = 0; frame < 12; frame++) {
        draw_pile(state, font, 0, BOX_FONT_IDEOGRAPHS);
        assert_int_equal(rasterized, frame ? 0 : BOX_FONT_IDEOGRAPHS);
    }
    char *huge = box_font_ideographs(0, 48);
    draw_frame(state,
               &(sp_text_desc){font, 500, .position = {63, 63}, .width = 1, .line_spacing = 1e-6f},
               huge);
    size_t again = 0;
    for (int frame = 0; frame < 12; frame++) {
        draw_pile(state, font, 0, 1);
        again += rasterized;
    }
    assert_int_equal(again, 1);
    assert_ink(test_read(c->device, sp_device_screen(c->device)), 62, 62, 2, 2);
    sp_font_destroy(font);
    free(huge);
}

static void wrapping_shapes_no_character_more_than_twice(void **state)
{
    enum {
        LENGTH = 20000
    };
    char *text = calloc(LENGTH + 1, 1);
    assert_non_null(text);
    for (int i = 0; i < LENGTH; i++) {
        text[i] = "AV"[i % 2];
    }
    sp_text_desc desc = {box_font(BOX_GPOS), .width = 30};
    draw_frame(state, &desc, text);
    assert_in_range(shaped, LENGTH, 2 * LENGTH);
    sp_font_destroy(desc.font);
    free(text);
}

static const struct CMUnitTest tests[] = {
    canvas_test(only_what_shows_is_rasterized),
    canvas_test(glyphs_stay_while_they_are_in_use_and_go_when_they_are_not),
    canvas_test(wrapping_shapes_no_character_more_than_twice),
};
TEST_LIST(work_tests, tests);
