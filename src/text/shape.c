// Runs of one face, script and direction, through HarfBuzz.
#include "text/paragraph.h"

#include "base/error.h"
#include "base/memory.h"
#include "text/breaks.h"

static const hb_feature_t no_ligatures[] = {
    {HB_TAG('l', 'i', 'g', 'a'), 0, HB_FEATURE_GLOBAL_START, HB_FEATURE_GLOBAL_END},
    {HB_TAG('c', 'l', 'i', 'g'), 0, HB_FEATURE_GLOBAL_START, HB_FEATURE_GLOBAL_END},
    {HB_TAG('c', 'a', 'l', 't'), 0, HB_FEATURE_GLOBAL_START, HB_FEATURE_GLOBAL_END},
};

// Whether it is set letter by letter and word by word. These scripts read correctly so.
static bool is_plain(const sp_layout_rules *rules, const sp_character *character)
{
    hb_script_t script = character->script;
    return !rules->ligatures && !character->face->colored &&
           (script == HB_SCRIPT_LATIN || script == HB_SCRIPT_GREEK || script == HB_SCRIPT_CYRILLIC);
}

static size_t find_run_end(const sp_shaper *shaper, sp_character_span span, bool plain)
{
    const sp_character *first = &shaper->characters[span.start];
    size_t grapheme = span.start;
    for (size_t i = span.start + 1; i < span.end; i++) {
        const sp_character *next = &shaper->characters[i];
        if (next->starts_grapheme &&
            (i - grapheme == SP_LONGEST_GRAPHEME || next->face != first->face ||
             next->script != first->script || shaper->levels[i] != shaper->levels[span.start] ||
             first->code == '\t' || next->code == '\t' ||
             (plain && next->is_space != first->is_space))) {
            return i;
        }
        grapheme = next->starts_grapheme ? i : grapheme;
    }
    return span.end;
}

// The rest of the paragraph is context, so that Arabic joins across a change of face.
static void fill_buffer(sp_shaper *shaper, const sp_layout_rules *rules, sp_character_span run)
{
    hb_buffer_t *buffer = shaper->buffer;
    sp_character_span all = shaper->paragraph;
    hb_buffer_clear_contents(buffer);
    hb_buffer_add_codepoints(buffer, shaper->codes + all.start, (int)(all.end - all.start),
                             (unsigned)(run.start - all.start), (int)(run.end - run.start));
    hb_buffer_set_direction(buffer, FRIBIDI_LEVEL_IS_RTL(shaper->levels[run.start])
                                        ? HB_DIRECTION_RTL
                                        : HB_DIRECTION_LTR);
    hb_buffer_set_script(buffer, shaper->characters[run.start].script);
    hb_buffer_set_language(buffer, rules->language);
    unsigned count;
    hb_glyph_info_t *infos = hb_buffer_get_glyph_infos(buffer, &count);
    size_t grapheme = run.start;
    for (size_t i = 0; i < count; i++) {
        sp_character *character = &shaper->characters[run.start + i];
        grapheme = character->starts_grapheme ? run.start + i : grapheme;
        infos[i].cluster = (uint32_t)grapheme;
        character->starts_cluster = i == 0;
        character->tied = false;
        character->glyph_count = 0;
        character->advance = 0;
        character->reach = 0;
    }
}

static bool take_glyphs(sp_shaper *shaper, sp_face *face, bool plain)
{
    unsigned count;
    const hb_glyph_info_t *infos = hb_buffer_get_glyph_infos(shaper->buffer, &count);
    const hb_glyph_position_t *places = hb_buffer_get_glyph_positions(shaper->buffer, NULL);
    if (!SP_RESERVE(shaper->glyphs, shaper->glyph_capacity, shaper->glyph_count + count)) {
        return false;
    }
    for (unsigned i = 0; i < count; i++) {
        sp_character *cluster = &shaper->characters[infos[i].cluster];
        if (cluster->glyph_count++ == 0) {
            cluster->starts_cluster = true;
            cluster->first_glyph = (uint32_t)shaper->glyph_count;
        }
        sp_vec2 pen = {cluster->advance + places[i].x_offset / face->units_per_em,
                       -places[i].y_offset / face->units_per_em};
        shaper->glyphs[shaper->glyph_count++] = (sp_placed_glyph){face, infos[i].codepoint, pen};
        cluster->tied |= hb_glyph_info_get_glyph_flags(&infos[i]) & HB_GLYPH_FLAG_UNSAFE_TO_BREAK;
        cluster->advance += places[i].x_advance / face->units_per_em;
        cluster->reach = cluster->advance;
        if (plain && cluster->glyph_count == 1 && cluster->advance > 0) {
            hb_position_t unkerned = hb_font_get_glyph_h_advance(face->shaping, infos[i].codepoint);
            cluster->reach = pen.x + unkerned / face->units_per_em;
        }
    }
    return true;
}

bool sp_shaper_shape(sp_shaper *shaper, const sp_layout_rules *rules, sp_character_span span)
{
    while (span.start < span.end) {
        sp_face *face = shaper->characters[span.start].face;
        bool plain = is_plain(rules, &shaper->characters[span.start]);
        sp_character_span run = {span.start, find_run_end(shaper, span, plain)};
        fill_buffer(shaper, rules, run);
        if (!hb_shape_full(face->shaping, shaper->buffer, no_ligatures,
                           plain ? SP_COUNT_OF(no_ligatures) : 0, NULL) ||
            !hb_buffer_allocation_successful(shaper->buffer) || face->out_of_memory) {
            return sp_fail("%s: the text cannot be shaped: the font is broken, or memory ran out",
                           face->name);
        }
        if (!take_glyphs(shaper, face, plain)) {
            return false;
        }
        span.start = run.end;
    }
    return true;
}
