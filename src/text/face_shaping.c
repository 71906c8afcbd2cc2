// HarfBuzz's view of a face. All that it reads comes through FreeType, so that formats which it
// does not know itself, such as WOFF and Type 1, are set too.
#include "text/face.h"

#include FT_ADVANCES_H
#include FT_TRUETYPE_TABLES_H

#include "base/memory.h"

#include <stdlib.h>

// FreeType keeps a variable font's named instance, counted from 1, above the face's index.
enum {
    INSTANCE_SHIFT = 16
};

static hb_blob_t *get_table(hb_face_t *tables, hb_tag_t tag, void *user)
{
    (void)tables;
    sp_face *face = user;
    FT_Face handle = face->handle;
    FT_ULong size = 0;
    if (FT_Load_Sfnt_Table(handle, tag, 0, NULL, &size) != 0) {
        return NULL;
    }
    void *table = sp_alloc(size, 1);
    face->out_of_memory |= !table;
    if (!table || FT_Load_Sfnt_Table(handle, tag, 0, table, &size) != 0) {
        free(table);
        return NULL;
    }
    return hb_blob_create(table, (unsigned)size, HB_MEMORY_MODE_WRITABLE, table, free);
}

static hb_bool_t get_glyph(hb_font_t *font, void *handle, hb_codepoint_t character,
                           hb_codepoint_t *glyph, void *user)
{
    (void)font;
    (void)user;
    *glyph = FT_Get_Char_Index(handle, character);
    return *glyph != 0;
}

static hb_position_t get_advance(hb_font_t *font, void *handle, hb_codepoint_t glyph, void *user)
{
    (void)font;
    (void)user;
    FT_Fixed advance = 0;
    FT_Get_Advance(handle, glyph, FT_LOAD_NO_SCALE, &advance);
    return (hb_position_t)advance;
}

static hb_position_t get_kerning(hb_font_t *font, void *handle, hb_codepoint_t left,
                                 hb_codepoint_t right, void *user)
{
    (void)font;
    (void)user;
    FT_Vector kerning = {0};
    FT_Get_Kerning(handle, left, right, FT_KERNING_UNSCALED, &kerning);
    return (hb_position_t)kerning.x;
}

// By these, HarfBuzz places the marks for which a font has no anchors.
static hb_bool_t get_extents(hb_font_t *font, void *handle, hb_codepoint_t glyph,
                             hb_glyph_extents_t *extents, void *user)
{
    (void)font;
    (void)user;
    if (FT_Load_Glyph(handle, glyph, FT_LOAD_NO_SCALE) != 0) {
        return false;
    }
    const FT_Glyph_Metrics *box = &((FT_Face)handle)->glyph->metrics;
    *extents =
        (hb_glyph_extents_t){(hb_position_t)box->horiBearingX, (hb_position_t)box->horiBearingY,
                             (hb_position_t)box->width, (hb_position_t)-box->height};
    return true;
}

hb_font_t *sp_face_make_shaping(sp_face *owner)
{
    FT_Face handle = owner->handle;
    hb_face_t *face = hb_face_create_for_tables(get_table, owner, NULL);
    if (FT_IS_SCALABLE(handle)) {
        hb_face_set_upem(face, handle->units_per_EM);
    }
    hb_font_t *tables = hb_font_create(face);
    hb_face_destroy(face);
    if (handle->face_index >> INSTANCE_SHIFT) {
        hb_font_set_var_named_instance(tables,
                                       (unsigned)(handle->face_index >> INSTANCE_SHIFT) - 1);
    }
    if (!FT_IS_SCALABLE(handle)) {
        return tables;
    }
    hb_font_funcs_t *functions = hb_font_funcs_create();
    hb_font_funcs_set_nominal_glyph_func(functions, get_glyph, NULL, NULL);
    hb_font_funcs_set_glyph_h_advance_func(functions, get_advance, NULL, NULL);
    hb_font_funcs_set_glyph_extents_func(functions, get_extents, NULL, NULL);
    if (!FT_IS_SFNT(handle)) {
        hb_font_funcs_set_glyph_h_kerning_func(functions, get_kerning, NULL, NULL);
    }
    hb_font_t *font = hb_font_create_sub_font(tables);
    hb_font_set_funcs(font, functions, handle, NULL);
    hb_font_funcs_destroy(functions);
    hb_font_destroy(tables);
    return font;
}
