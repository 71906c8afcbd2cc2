#include "text/state.h"

#include "base/memory.h"

#include <stdlib.h>

#define DEFAULT_SIZE 16.0f

static bool upload_glyphs(sp_text_state *text)
{
    return sp_glyph_cache_upload(&text->cache);
}

static void destroy_text(sp_text_state *text)
{
    sp_glyph_cache_free(&text->cache);
    sp_font_destroy(text->default_font);
    sp_text_layout_free(&text->layout);
    free(text->default_font_error);
    free(text->formatted);
    free(text);
}

sp_text_state *sp_text_state_of(sp_sprite_batch *batch)
{
    if (!batch->text) {
        batch->text = sp_alloc(1, sizeof *batch->text);
        if (!batch->text) {
            return NULL;
        }
        batch->text->cache = sp_glyph_cache_make(batch->device, &batch->logger);
        batch->upload_glyphs = upload_glyphs;
        batch->destroy_text = destroy_text;
    }
    return batch->text;
}

static sp_font *default_font(sp_text_state *text)
{
    if (text->default_font_error) {
        sp_fail("%s", text->default_font_error);
    } else if (!text->default_font) {
        text->default_font = sp_font_create(NULL);
        text->default_font_error = text->default_font ? NULL : sp_copy_text(sp_error());
    }
    return text->default_font;
}

static bool check_text(const sp_text_desc *desc, const char *text)
{
    if (!text) {
        return sp_fail("the text is NULL");
    }
    if (!(desc->size >= 0 && desc->width >= 0 && desc->line_spacing >= 0) ||
        !isfinite(desc->size + desc->width + desc->line_spacing)) {
        return sp_fail("the text's size, width and line_spacing must be finite, and not negative");
    }
    if ((unsigned)desc->direction > SP_TEXT_RIGHT_TO_LEFT) {
        return sp_fail("the text's direction is not an sp_text_direction");
    }
    return (unsigned)desc->align <= SP_TEXT_START ||
           sp_fail("the text's align is not an sp_text_align");
}

static const sp_text_block *find_block(sp_text_state *state, const sp_text_desc *desc,
                                       const char *text)
{
    sp_layout_rules rules = {
        .font = desc->font,
        .language = hb_language_from_string(desc->language, -1),
        .width = desc->width / desc->size,
        .line_spacing = desc->line_spacing > 0 ? desc->line_spacing : 1,
        .align = (uint16_t)desc->align,
        .direction = (uint16_t)desc->direction,
        .ligatures = desc->ligatures,
    };
    sp_block_key key = {rules, text, strlen(text)};
    const sp_text_block *block = sp_block_cache_find(&desc->font->blocks, &key, state->batches);
    if (!block && sp_text_lay_out(&state->layout, &key)) {
        block = sp_block_cache_add(&desc->font->blocks, &key, &state->layout.block);
    }
    return block;
}

bool sp_text_set(sp_sprite_batch *batch, const sp_text_desc *desc, const char *text,
                 sp_set_text *set)
{
    *set = (sp_set_text){.desc = desc ? *desc : (sp_text_desc){0}};
    if (!batch) {
        sp_sprite_batch_check_open(batch);
        return false;
    }
    sp_text_state *state = check_text(&set->desc, text) ? sp_text_state_of(batch) : NULL;
    if (!state) {
        return false;
    }
    set->desc.font = set->desc.font ? set->desc.font : default_font(state);
    set->desc.size = set->desc.size > 0 ? set->desc.size : DEFAULT_SIZE;
    sp_vec2 scale = set->desc.scale ? *set->desc.scale : (sp_vec2){1, 1};
    set->em = (sp_vec2){set->desc.size * scale.x, set->desc.size * scale.y * batch->view.down};
    set->block = set->desc.font ? find_block(state, &set->desc, text) : NULL;
    return set->block != NULL;
}
