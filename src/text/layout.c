#include "text/layout.h"

#include "base/memory.h"
#include "text/unicode.h"

// Tab stops are four spaces apart, or this far in a font whose spaces are narrow.
#define SPACES_IN_A_TAB 4
#define LEAST_TAB_EMS 2.0f

// Lets text fit the very width that it was measured at, in spite of rounding.
#define WRAP_TOLERANCE 1.0001f

// A place in the text at which a line can end.
typedef struct line_end {
    const char *rest; // Where the next line starts; NULL if there is none.
    size_t glyph_count;
    float width;
} line_end;

typedef struct line_setter {
    sp_text_layout *layout;
    const sp_layout_rules *rules;
    float baseline;
    float pen;
    float inked_width; // Up to the last character that is not a space.
    uint32_t previous_character;
    sp_font_glyph previous;
    line_end wrap; // The latest place between words.
} line_setter;

static bool add_space(line_setter *line, uint32_t character)
{
    if (character != '\t' && sp_unicode_is_invisible(character)) {
        return true;
    }
    const sp_font_glyph *glyph =
        sp_font_find_glyph(line->rules->font, character == '\t' ? ' ' : character);
    if (!glyph) {
        return false;
    }
    if (character == '\t') {
        float tab = fmaxf(SPACES_IN_A_TAB * glyph->advance, LEAST_TAB_EMS);
        line->pen = (floorf(line->pen / tab * WRAP_TOLERANCE) + 1) * tab;
    } else {
        line->pen += glyph->advance;
    }
    line->previous.face = NULL;
    return true;
}

// Adds a glyph, unless it overflows the line, which then sets `end`. A line's first always fits.
static bool add_glyph(line_setter *line, uint32_t character, const char *position, line_end *end)
{
    sp_text_layout *layout = line->layout;
    const sp_font_glyph *glyph = sp_font_find_glyph(line->rules->font, character);
    if (!glyph || !SP_RESERVE(layout->glyphs, layout->capacity, layout->count + 1)) {
        return false;
    }
    float pen = line->pen;
    if (glyph->face == line->previous.face) {
        pen += sp_face_kerning(glyph->face, line->previous.index, glyph->index);
    }
    if (line->rules->width > 0 && line->inked_width > 0 && glyph->advance > 0) {
        line_end here = {position, layout->count, line->inked_width};
        if (sp_unicode_can_wrap(line->previous_character, character)) {
            line->wrap = here;
        }
        if (pen + glyph->advance > line->rules->width * WRAP_TOLERANCE) {
            *end = line->wrap.rest ? line->wrap : here;
            return true;
        }
    }
    layout->glyphs[layout->count++] =
        (sp_placed_glyph){glyph->face, glyph->index, {pen, line->baseline}};
    line->pen = pen + glyph->advance;
    line->inked_width = line->pen;
    line->previous = *glyph;
    return true;
}

// Spaces at the end of a line count in its width, as a caret needs, unless the text wraps.
static bool set_line(line_setter *line, const char *text, line_end *end)
{
    *end = (line_end){0};
    while (!end->rest) {
        const char *position = text;
        uint32_t character = sp_unicode_next(&text);
        if (!character || sp_unicode_ends_line(character)) {
            text += character == '\r' && *text == '\n';
            *end = (line_end){character ? text : NULL, line->layout->count,
                              line->rules->width > 0 ? line->inked_width : line->pen};
            return true;
        }
        bool is_space = sp_unicode_is_space(character);
        if (is_space || !sp_unicode_is_invisible(character)) {
            if (!(is_space ? add_space(line, character)
                           : add_glyph(line, character, position, end))) {
                return false;
            }
            line->previous_character = character;
        }
    }
    return true;
}

static void move_glyphs(sp_text_layout *layout, size_t first, float distance)
{
    for (size_t i = first; i < layout->count; i++) {
        layout->glyphs[i].pen.x += distance;
    }
}

bool sp_text_lay_out(sp_text_layout *layout, const sp_layout_rules *rules, const char *text)
{
    const sp_face *face = &rules->font->face;
    float gap = face->line_height - face->ascent - face->descent;
    float widest = 0;
    layout->count = 0;
    for (size_t number = 0; text; number++) {
        float top = number * face->line_height * rules->line_spacing;
        line_setter line = {layout, rules, .baseline = top + gap / 2 + face->ascent};
        size_t first = layout->count;
        line_end end;
        if (!set_line(&line, text, &end)) {
            return false;
        }
        layout->count = end.glyph_count;
        layout->size.y = top + face->line_height;
        move_glyphs(layout, first, -rules->align * end.width);
        widest = fmaxf(widest, end.width);
        text = end.rest;
    }
    layout->size.x = rules->width > 0 ? rules->width : widest;
    move_glyphs(layout, 0, rules->align * layout->size.x);
    return true;
}
