// Places in a text, for a text field.
#include "text/breaks.h"
#include "text/state.h"

// A rectangle of a line, in the view.
static sp_rect place_span(const sp_set_text *set, const sp_text_line *line, float from, float to)
{
    sp_vec2 origin = {set->desc.origin.x * set->block->size.x,
                      set->desc.origin.y * set->block->size.y};
    sp_vec2 corner = {(from - origin.x) * set->em.x, (line->top - origin.y) * set->em.y};
    sp_vec2 size = {(to - from) * set->em.x, set->block->line_height * set->em.y};
    return (sp_rect){set->desc.position.x + corner.x + fminf(size.x, 0),
                     set->desc.position.y + corner.y + fminf(size.y, 0), fabsf(size.x),
                     fabsf(size.y)};
}

sp_rect sp_text_caret(sp_sprite_batch *batch, const sp_text_desc *desc, const char *text,
                      size_t offset)
{
    sp_set_text set;
    if (!sp_text_set(batch, desc, text, &set)) {
        return (sp_rect){0};
    }
    const sp_text_line *line = &set.block->lines[set.block->line_count - 1];
    while (line->start > offset) {
        line--;
    }
    float x = line->left;
    for (size_t i = 0; i < line->cell_count; i++) {
        const sp_text_cell *cell = &set.block->cells[line->first_cell + i];
        if (offset >= cell->start && (offset < cell->end || cell->end == line->end)) {
            x = offset < cell->end ? cell->leading : cell->trailing;
        }
    }
    return place_span(&set, line, x, x);
}

size_t sp_text_offset_at(sp_sprite_batch *batch, const sp_text_desc *desc, const char *text,
                         sp_vec2 point)
{
    sp_set_text set;
    if (!sp_text_set(batch, desc, text, &set)) {
        return 0;
    }
    const sp_text_block *block = set.block;
    point = sp_vec2_rotate(sp_vec2_subtract(point, set.desc.position), -set.desc.rotation);
    point = (sp_vec2){point.x / set.em.x + set.desc.origin.x * block->size.x,
                      point.y / set.em.y + set.desc.origin.y * block->size.y};
    const sp_text_line *line = block->lines;
    const sp_text_line *last = line + block->line_count - 1;
    while (line < last && 2 * point.y >= line->top + block->line_height + line[1].top) {
        line++;
    }
    const sp_text_cell *cell = NULL;
    for (size_t i = 0; i < line->cell_count; i++) {
        const sp_text_cell *next = &block->cells[line->first_cell + i];
        cell = !cell || point.x >= fminf(next->leading, next->trailing) ? next : cell;
    }
    if (!cell) {
        return line->start;
    }
    // The offset after the space at which a line wraps would put the caret on the next line.
    bool wraps = line < last && line[1].start == cell->end && text[cell->start] == ' ';
    bool after =
        (2 * point.x >= cell->leading + cell->trailing) == (cell->trailing >= cell->leading);
    return after && !wraps ? cell->end : cell->start;
}

int sp_text_selection(sp_sprite_batch *batch, const sp_text_desc *desc, const char *text,
                      size_t from, size_t to, sp_rect *rects, int capacity)
{
    sp_set_text set;
    if (!sp_text_set(batch, desc, text, &set) || from == to) {
        return 0;
    }
    size_t start = from < to ? from : to;
    size_t end = from < to ? to : from;
    int count = 0;
    for (size_t i = 0; i < set.block->line_count; i++) {
        const sp_text_line *line = &set.block->lines[i];
        bool continues = false;
        float left = 0;
        for (size_t j = 0; j < line->cell_count; j++) {
            const sp_text_cell *cell = &set.block->cells[line->first_cell + j];
            bool selected = cell->end > start && cell->start < end;
            if (selected && !continues) {
                left = fminf(cell->leading, cell->trailing);
                count++;
            }
            if (selected && rects && count <= capacity) {
                rects[count - 1] =
                    place_span(&set, line, left, fmaxf(cell->leading, cell->trailing));
            }
            continues = selected;
        }
    }
    return count;
}

// How many graphemes begin before a byte.
static size_t count_graphemes(const hb_glyph_info_t *characters, size_t count, size_t offset)
{
    size_t graphemes = 0;
    for (size_t i = 0; i < count && characters[i].cluster < offset; graphemes++) {
        i = sp_grapheme_end(characters, count, i);
    }
    return graphemes;
}

size_t sp_text_step(const char *text, size_t offset, int steps)
{
    size_t size = text ? strlen(text) : 0;
    offset = offset < size ? offset : size;
    hb_buffer_t *buffer = hb_buffer_create();
    if (size && sp_characters_decode(buffer, text, size)) {
        unsigned count;
        const hb_glyph_info_t *characters = hb_buffer_get_glyph_infos(buffer, &count);
        int64_t wanted =
            steps < 0 ? (int64_t)count_graphemes(characters, count, offset)
                      : (int64_t)count_graphemes(characters, count, offset + 1) - (offset < size);
        size_t i = 0;
        for (wanted += steps; wanted > 0 && i < count; wanted--) {
            i = sp_grapheme_end(characters, count, i);
        }
        offset = i < count ? characters[i].cluster : size;
    }
    hb_buffer_destroy(buffer);
    return offset;
}
