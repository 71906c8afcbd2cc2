#include "text/paragraph.h"

#include "base/error.h"
#include "base/memory.h"
#include "text/breaks.h"

#include <stdlib.h>
#include <string.h>

enum {
    WORD_JOINER = 0x2060,
    LEAST_CAPACITY = 256,
};

static bool reserve(sp_shaper *shaper, size_t count)
{
    if (count <= shaper->capacity) {
        return true;
    }
    size_t capacity = count + count / 2 + LEAST_CAPACITY;
    size_t each = sizeof *shaper->characters + sizeof *shaper->codes + sizeof *shaper->types +
                  sizeof *shaper->brackets + sizeof *shaper->order + sizeof *shaper->levels;
    void *memory = sp_alloc(capacity, each);
    if (!memory) {
        return false;
    }
    free(shaper->characters);
    shaper->capacity = capacity;
    shaper->characters = memory;
    shaper->codes = (uint32_t *)(shaper->characters + capacity);
    shaper->types = (FriBidiCharType *)(shaper->codes + capacity);
    shaper->brackets = (FriBidiBracketType *)(shaper->types + capacity);
    shaper->order = (FriBidiStrIndex *)(shaper->brackets + capacity);
    shaper->levels = (FriBidiLevel *)(shaper->order + capacity);
    return true;
}

bool sp_shaper_read(sp_shaper *shaper, const char *text, size_t size)
{
    if (!shaper->buffer || !hb_buffer_allocation_successful(shaper->buffer)) {
        hb_buffer_destroy(shaper->buffer);
        shaper->buffer = hb_buffer_create();
    }
    if (!sp_characters_decode(shaper->buffer, text, size)) {
        return false;
    }
    unsigned count;
    const hb_glyph_info_t *decoded = hb_buffer_get_glyph_infos(shaper->buffer, &count);
    if (!reserve(shaper, (size_t)count + 1)) {
        return false;
    }
    for (size_t start = 0, end; start < count; start = end) {
        end = sp_grapheme_end(decoded, count, start);
        for (size_t i = start; i < end; i++) {
            uint32_t code = decoded[i].codepoint;
            shaper->codes[i] = code;
            shaper->characters[i] = (sp_character){
                .code = code,
                .offset = decoded[i].cluster,
                .starts_grapheme = i == start,
                .is_space = end == start + 1 && sp_character_is_space(code),
            };
        }
    }
    shaper->characters[count] = (sp_character){.offset = (uint32_t)size, .starts_grapheme = true};
    shaper->count = count;
    return true;
}

static bool find_levels(sp_shaper *shaper, sp_text_direction direction)
{
    static const FriBidiParType bases[] = {[SP_TEXT_DIRECTION_AUTO] = FRIBIDI_PAR_ON,
                                           [SP_TEXT_LEFT_TO_RIGHT] = FRIBIDI_PAR_LTR,
                                           [SP_TEXT_RIGHT_TO_LEFT] = FRIBIDI_PAR_RTL};
    size_t start = shaper->paragraph.start;
    FriBidiStrIndex count = (FriBidiStrIndex)(shaper->paragraph.end - start);
    FriBidiCharType *types = shaper->types + start;
    FriBidiParType base = bases[direction];
    fribidi_get_bidi_types(shaper->codes + start, count, types);
    uint32_t all = (uint32_t)base;
    for (FriBidiStrIndex i = 0; i < count; i++) {
        all |= (uint32_t)types[i];
    }
    memset(shaper->levels + start, 0, shaper->paragraph.end - start);
    // Most text has one direction, and is spared FriBidi's allocations.
    if (count && (all & (FRIBIDI_MASK_RTL | FRIBIDI_MASK_ARABIC))) {
        fribidi_get_bracket_types(shaper->codes + start, count, types, shaper->brackets + start);
        if (!fribidi_get_par_embedding_levels_ex(types, shaper->brackets + start, count, &base,
                                                 shaper->levels + start)) {
            return sp_fail("out of memory for the text's directions");
        }
    }
    shaper->right_to_left = FRIBIDI_IS_RTL(base);
    return true;
}

// Spaces, digits and punctuation take the script before them, or else the one after. Alone they
// count as Latin, under which fonts keep their kerning.
static void find_scripts(sp_shaper *shaper)
{
    hb_unicode_funcs_t *unicode = hb_unicode_funcs_get_default();
    hb_script_t script = HB_SCRIPT_LATIN;
    size_t next = shaper->paragraph.start;
    bool found = false;
    for (size_t i = next; i < shaper->paragraph.end; i++) {
        hb_script_t own = hb_unicode_script(unicode, shaper->codes[i]);
        if (own != HB_SCRIPT_COMMON && own != HB_SCRIPT_INHERITED && own != HB_SCRIPT_UNKNOWN) {
            script = own;
            found = true;
        }
        while ((found || i + 1 == shaper->paragraph.end) && next <= i) {
            shaper->characters[next++].script = script;
        }
    }
}

// HarfBuzz hides format characters, but would show a control as a missing glyph.
static uint32_t code_to_shape(uint32_t code)
{
    bool is_control = code < ' ' || (code >= 0x7f && code <= 0x9f);
    return code == '\t' ? ' ' : is_control ? WORD_JOINER : code;
}

static bool find_faces(sp_shaper *shaper, sp_font *font)
{
    sp_face *face = &font->face;
    for (size_t start = shaper->paragraph.start, end; start < shaper->paragraph.end; start = end) {
        for (end = start + 1; !shaper->characters[end].starts_grapheme;) {
            end++;
        }
        uint32_t *codes = shaper->codes + start;
        codes[0] = code_to_shape(codes[0]);
        if (end > start + 1 || !sp_character_is_invisible(codes[0])) {
            face = sp_font_find_face(font, codes, end - start);
        }
        if (!face) {
            return false;
        }
        shaper->characters[start].face = face;
    }
    return true;
}

bool sp_shaper_begin_paragraph(sp_shaper *shaper, const sp_layout_rules *rules, size_t start)
{
    size_t end = start;
    while (end < shaper->count && !sp_character_ends_line(shaper->codes[end])) {
        end++;
    }
    shaper->paragraph = (sp_character_span){start, end};
    shaper->glyph_count = 0;
    find_scripts(shaper);
    return find_levels(shaper, rules->direction) && find_faces(shaper, rules->font);
}

bool sp_shaper_order_line(sp_shaper *shaper, sp_character_span line)
{
    bool mixed = false;
    for (size_t i = line.start; i < line.end; i++) {
        shaper->order[i] = (FriBidiStrIndex)i;
        mixed |= shaper->levels[i] != 0;
    }
    return !mixed ||
           fribidi_reorder_line(0, shaper->types + line.start,
                                (FriBidiStrIndex)(line.end - line.start), 0,
                                shaper->right_to_left ? FRIBIDI_PAR_RTL : FRIBIDI_PAR_LTR,
                                shaper->levels + line.start, NULL, shaper->order + line.start) ||
           sp_fail("out of memory for the text's directions");
}

void sp_shaper_free(sp_shaper *shaper)
{
    hb_buffer_destroy(shaper->buffer);
    free(shaper->characters);
    free(shaper->glyphs);
}
