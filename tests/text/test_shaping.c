// Real fonts, against HarfBuzz's own hb-shape. Each test skips where its fonts are not installed.
#include "lists.h"

#include "base/file.h"
#include "text/state.h"

#include <stdlib.h>

static sp_font *installed(const char *family)
{
    sp_font *font = sp_font_create(&(sp_font_desc){.family = family});
    if (!font || strcmp(font->face.handle->family_name, family) != 0) {
        sp_font_destroy(font);
        skip();
    }
    return font;
}

static const sp_text_block *set_text(void **state, sp_text_desc desc, const char *text)
{
    sp_set_text set;
    assert_ok(sp_text_set(((canvas *)*state)->batch, &desc, text, &set));
    return set.block;
}

#ifdef HB_SHAPE
// Its output is [glyph@x,y|...], in the font's units, with "@0,0" left out.
static void assert_as_hb_shape(void **state, sp_text_desc desc, const char *text)
{
    const sp_face *face = &desc.font->face;
    assert_ok(sp_file_write("text.txt", text, strlen(text)));
    setenv("TEST_FONT", face->name, true);
    setenv("TEST_LANGUAGE", desc.language ? desc.language : "und", true);
    setenv("TEST_FEATURES", desc.ligatures ? "" : "-liga,-clig,-calt", true);
    FILE *output =
        popen("'" HB_SHAPE "' --ned --no-glyph-names --text-file=text.txt "
              "--language=\"$TEST_LANGUAGE\" --features=\"$TEST_FEATURES\" \"$TEST_FONT\"",
              "r");
    assert_non_null(output);
    char line[4096] = "";
    assert_non_null(fgets(line, sizeof line, output));
    assert_int_equal(pclose(output), 0);

    const sp_text_block *block = set_text(state, desc, text);
    float baseline = (face->line_height + face->ascent - face->descent) / 2;
    const sp_placed_glyph *glyph = block->glyphs;
    for (char *next = line; *next == '[' || *next == '|';) {
        long index = strtol(next + 1, &next, 10);
        long x = *next == '@' ? strtol(next + 1, &next, 10) : 0;
        long y = *next == ',' ? strtol(next + 1, &next, 10) : 0;
        if (index != (long)FT_Get_Char_Index(face->handle, ' ')) {
            assert_true(glyph < block->glyphs + block->glyph_count);
            assert_ptr_equal(glyph->face, face);
            assert_int_equal(glyph->index, index);
            assert_near(glyph->pen.x * face->units_per_em, x, 0.05);
            assert_near((baseline - glyph->pen.y) * face->units_per_em, y, 0.05);
            glyph++;
        }
    }
    assert_int_equal(glyph - block->glyphs, block->glyph_count);
}
#endif

static void glyphs_and_their_places_are_those_of_hb_shape(void **state)
{
#ifdef HB_SHAPE
    static const struct {
        const char *family;
        const char *text;
        const char *language;
        bool plain;
    } cases[] = {
        {"DejaVu Sans", "AVAST, To office. Waffle!", .plain = true},
        {"DejaVu Sans", "AVAST, To office. Waffle!"},
        {"DejaVu Sans", "السَّلَامُ عَلَيْكُمْ"},
        {"DejaVu Sans", "Vie\u0323\u0302t q\u0307\u0323 Z\u0351\u036b fjord affix"},
        {"DejaVu Serif", "бгдпт", "sr"},
        {"Amiri", "لا إله، بِسْمِ ٱللَّٰهِ مرحبا"},
        {"Amiri", "نستعلیق خط", "ur"},
        {"Ezra SIL", "שָׁלוֹם עוֹלָם בְּרֵאשִׁית"},
        {"Lohit Devanagari", "हिन्दी क्षत्रिय कर्म द्वारा र्कि"},
        {"Lohit Tamil", "தமிழ் கொண்டு"},
        {"Garuda", "น้ำที่ป่า"},
        {"WenQuanYi Micro Hei", "\u1112\u1161\u11ab\u1100\u1173\u11af"},
        {"Noto Color Emoji", "\U0001f468\u200d\U0001f469\u200d\U0001f467\U0001f1ef\U0001f1f5"
                             "\U0001f44d\U0001f3fd\u2764\ufe0f1\ufe0f\u20e3"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof cases[0]; i++) {
        sp_text_desc desc = {installed(cases[i].family), .language = cases[i].language,
                             .ligatures = !cases[i].plain};
        assert_as_hb_shape(state, desc, cases[i].text);
        sp_font_destroy(desc.font);
    }
#else
    (void)state;
    skip();
#endif
}

static void the_caret_stops_inside_a_ligature_and_a_line_does_not(void **state)
{
    sp_sprite_batch *batch = ((canvas *)*state)->batch;
    sp_text_desc desc = {installed("DejaVu Sans")};
    assert_int_equal(set_text(state, desc, "fi")->glyph_count, 2);
    desc.ligatures = true;
    desc.width = 1;
    assert_int_equal(set_text(state, desc, "fi")->glyph_count, 1);
    assert_int_equal(set_text(state, desc, "fi")->line_count, 1);
    float end = sp_text_caret(batch, &desc, "fi", 2).x;
    assert_true(end > 8);
    assert_near(sp_text_caret(batch, &desc, "fi", 1).x, end / 2, 1e-4);
    sp_font_destroy(desc.font);
}

static void a_cluster_falls_back_whole(void **state)
{
    sp_font *fallback = installed("DejaVu Sans");
    sp_font *font =
        sp_font_create(&(sp_font_desc){.family = "DejaVu Sans Mono", .fallback = fallback});
    assert_ok(font);
    // Only the fallback has this arrow.
    const sp_text_block *block = set_text(state, (sp_text_desc){font}, "xx\u20d7");
    assert_int_equal(block->glyph_count, 3);
    assert_ptr_equal(block->glyphs[0].face, &font->face);
    assert_ptr_equal(block->glyphs[1].face, &fallback->face);
    assert_ptr_equal(block->glyphs[2].face, &fallback->face);
    sp_font_destroy(font);
    sp_font_destroy(fallback);
}

static void emoji_come_in_colour_unless_a_selector_says_otherwise(void **state)
{
    static const struct {
        const char *text;
        bool colored;
    } cases[] = {{"\U0001f600", true},
                 {"\u2764\ufe0f", true},
                 {"\U0001f1ef\U0001f1f5", true},
                 {"#\ufe0f\u20e3", true},
                 {"\u261d\U0001f3fd", true},
                 {"\u26a1", true},
                 {"\u2764", false},
                 {"#", false}};
    sp_font_destroy(installed("Noto Color Emoji"));
    sp_text_desc desc = {installed("DejaVu Sans"), 48, &(sp_color){0, 0, 1, 1}};
    for (size_t i = 0; i < sizeof cases / sizeof cases[0]; i++) {
        const sp_text_block *block = set_text(state, desc, cases[i].text);
        assert_int_equal(block->glyph_count, 1);
        assert_int_equal(block->glyphs->face->colored, cases[i].colored);
    }
    assert_false(set_text(state, desc, "\u26a1\ufe0e")->glyphs->face->colored);

    // A red square, of about an em, whatever the text's colour.
    canvas *c = canvas_begin(state);
    assert_ok(sp_draw_text(c->batch, &desc, "\U0001f7e5") && sp_sprite_batch_end(c->batch));
    sp_image *image = sp_texture_read(c->device, sp_device_screen(c->device), 0, 0);
    sp_color middle = test_pixel(image, 28, 28);
    assert_true(middle.r > 0.8f && middle.g < 0.4f && middle.b < 0.4f);
    assert_in_range(ink_bounds(image).width, 44, 60);
    sp_image_destroy(image);
    sp_font_destroy(desc.font);
}

static const struct CMUnitTest tests[] = {
    canvas_test(glyphs_and_their_places_are_those_of_hb_shape),
    canvas_test(the_caret_stops_inside_a_ligature_and_a_line_does_not),
    canvas_test(a_cluster_falls_back_whole),
    canvas_test(emoji_come_in_colour_unless_a_selector_says_otherwise),
};
TEST_LIST(shaping_tests, tests);
