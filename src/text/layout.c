#include "text/layout.h"

#include "base/memory.h"
#include "text/breaks.h"

#include <stdlib.h>

// Tab stops are four spaces apart, or this far in a font whose spaces are narrow.
#define SPACES_IN_A_TAB 4
#define LEAST_TAB_EMS 2.0f

// Lets text fit the very width that it was measured at, in spite of rounding.
#define WRAP_TOLERANCE 1.0001f

typedef struct line_width {
    float whole;
    float inked; // Up to the last cluster that is not a space.
} line_width;

static bool is_blank(const sp_character *cluster)
{
    return cluster->is_space || (cluster->advance == 0 && sp_character_is_invisible(cluster->code));
}

// Returns the room that the cluster takes there.
static float add_width(line_width *width, const sp_character *cluster)
{
    float advance = cluster->advance;
    if (cluster->code == '\t') {
        float tab = fmaxf(SPACES_IN_A_TAB * advance, LEAST_TAB_EMS);
        advance = (floorf(width->whole / tab * WRAP_TOLERANCE) + 1) * tab - width->whole;
    }
    width->whole += advance;
    width->inked = is_blank(cluster) ? width->inked : width->whole;
    return advance;
}

// A line's first cluster always fits, and so do spaces.
static size_t find_line_end(const sp_shaper *shaper, float limit, size_t start)
{
    line_width width = {0};
    size_t wrap = 0;
    uint32_t previous = 0;
    for (size_t i = start; limit > 0 && i < shaper->paragraph.end; i++) {
        const sp_character *cluster = &shaper->characters[i];
        if (cluster->starts_cluster && !cluster->is_space && width.inked > 0 &&
            cluster->advance > 0) {
            wrap = sp_characters_can_wrap(previous, cluster->code) ? i : wrap;
            if (width.whole + cluster->reach > limit * WRAP_TOLERANCE) {
                return wrap ? wrap : i;
            }
        }
        if (cluster->starts_cluster) {
            add_width(&width, cluster);
        }
        if (cluster->starts_grapheme &&
            (cluster->is_space || !sp_character_is_invisible(cluster->code))) {
            previous = cluster->code;
        }
    }
    return shaper->paragraph.end;
}

// The graphemes of a ligature share its width equally.
static void add_cells(sp_text_layout *layout, size_t start, size_t line_end, float left)
{
    const sp_character *characters = layout->shaper.characters;
    bool reversed = FRIBIDI_LEVEL_IS_RTL(layout->shaper.levels[start]);
    size_t count = 1;
    size_t end = start + 1;
    for (; end < line_end && !characters[end].starts_cluster; end++) {
        count += characters[end].starts_grapheme;
    }
    float step = characters[start].advance / count;
    sp_text_cell *cells = layout->block.cells + layout->block.cell_count;
    layout->block.cell_count += count;
    for (size_t i = 0; i < count; i++) {
        size_t place = reversed ? count - 1 - i : i;
        cells[place].start = characters[start].offset;
        do {
            start++;
        } while (!characters[start].starts_grapheme);
        cells[place].end = characters[start].offset;
        cells[place].leading = left + (place + reversed) * step;
        cells[place].trailing = left + (place + !reversed) * step;
    }
}

static bool add_clusters(sp_text_layout *layout, sp_character_span span, sp_vec2 pen)
{
    const sp_shaper *shaper = &layout->shaper;
    sp_text_block *block = &layout->block;
    if (!SP_RESERVE(block->cells, layout->cell_capacity,
                    block->cell_count + span.end - span.start)) {
        return false;
    }
    for (size_t i = span.start; i < span.end; i++) {
        size_t index = (size_t)shaper->order[i];
        const sp_character *cluster = &shaper->characters[index];
        if (!cluster->starts_cluster) {
            continue;
        }
        size_t count = cluster->is_space && cluster->glyph_count == 1 ? 0 : cluster->glyph_count;
        if (!SP_RESERVE(block->glyphs, layout->glyph_capacity, block->glyph_count + count)) {
            return false;
        }
        for (size_t j = 0; j < count; j++) {
            sp_placed_glyph glyph = shaper->glyphs[cluster->first_glyph + j];
            glyph.pen = sp_vec2_add(glyph.pen, pen);
            block->glyphs[block->glyph_count++] = glyph;
        }
        add_cells(layout, index, span.end, pen.x);
        pen.x += cluster->advance;
    }
    return true;
}

// Spaces at the end of a line count in its width, as a caret needs, unless the text wraps. Then
// they hang beyond it, on the side at which its paragraph ends.
static bool add_line(sp_text_layout *layout, const sp_layout_rules *rules, sp_character_span span)
{
    sp_shaper *shaper = &layout->shaper;
    sp_text_block *block = &layout->block;
    line_width width = {0};
    for (size_t i = span.start; i < span.end; i++) {
        sp_character *cluster = &shaper->characters[i];
        cluster->advance = cluster->starts_cluster ? add_width(&width, cluster) : 0;
    }
    float counted = rules->width > 0 ? width.inked : width.whole;
    float align =
        rules->align == SP_TEXT_START ? shaper->right_to_left : (float)rules->align / SP_TEXT_RIGHT;
    sp_text_line line = {
        .start = shaper->characters[span.start].offset,
        .end = shaper->characters[span.end].offset,
        .first_glyph = (uint32_t)block->glyph_count,
        .first_cell = (uint32_t)block->cell_count,
        .left = -align * counted,
        .top = block->line_count * block->line_height * rules->line_spacing,
        .align = align,
    };
    const sp_face *face = &rules->font->face;
    float gap = face->line_height - face->ascent - face->descent;
    sp_vec2 pen = {shaper->right_to_left ? counted - width.whole : 0,
                   line.top + gap / 2 + face->ascent};
    if (!sp_shaper_order_line(shaper, span) || !add_clusters(layout, span, pen) ||
        !SP_RESERVE(block->lines, layout->line_capacity, block->line_count + 1)) {
        return false;
    }
    line.cell_count = (uint32_t)block->cell_count - line.first_cell;
    block->lines[block->line_count++] = line;
    block->size = (sp_vec2){fmaxf(block->size.x, counted), line.top + block->line_height};
    return true;
}

// It is shaped whole, to find where it wraps. A line is shaped again only where that cuts a tie.
static bool add_paragraph(sp_text_layout *layout, const sp_layout_rules *rules)
{
    sp_shaper *shaper = &layout->shaper;
    if (!sp_shaper_shape(shaper, rules, shaper->paragraph)) {
        return false;
    }
    sp_character_span line = {.end = shaper->paragraph.start};
    do {
        line = (sp_character_span){line.end, find_line_end(shaper, rules->width, line.end)};
        bool cut = (line.start > shaper->paragraph.start && shaper->characters[line.start].tied) ||
                   shaper->characters[line.end].tied;
        if ((cut && !sp_shaper_shape(shaper, rules, line)) || !add_line(layout, rules, line)) {
            return false;
        }
    } while (line.end < shaper->paragraph.end);
    return true;
}

static void align_lines(sp_text_block *block)
{
    size_t glyph = block->glyph_count;
    for (size_t i = block->line_count; i-- > 0;) {
        sp_text_line *line = &block->lines[i];
        line->left += line->align * block->size.x;
        while (glyph > line->first_glyph) {
            block->glyphs[--glyph].pen.x += line->left;
        }
        for (size_t j = 0; j < line->cell_count; j++) {
            block->cells[line->first_cell + j].leading += line->left;
            block->cells[line->first_cell + j].trailing += line->left;
        }
    }
}

bool sp_text_lay_out(sp_text_layout *layout, const sp_block_key *key)
{
    const sp_layout_rules *rules = &key->rules;
    sp_shaper *shaper = &layout->shaper;
    sp_text_block *block = &layout->block;
    *block = (sp_text_block){block->glyphs, block->cells, block->lines,
                             .line_height = rules->font->face.line_height};
    if (!sp_shaper_read(shaper, key->text, key->size)) {
        return false;
    }
    for (size_t start = 0; start <= shaper->count;) {
        if (!sp_shaper_begin_paragraph(shaper, rules, start) || !add_paragraph(layout, rules)) {
            return false;
        }
        start = shaper->paragraph.end + 1;
        start += start <= shaper->count && !shaper->characters[start].starts_grapheme; // CR LF.
    }
    block->size.x = rules->width > 0 ? rules->width : block->size.x;
    align_lines(block);
    return true;
}

void sp_text_layout_free(sp_text_layout *layout)
{
    sp_shaper_free(&layout->shaper);
    free(layout->block.glyphs);
    free(layout->block.cells);
    free(layout->block.lines);
}
