#include "text/face.h"

#include "base/error.h"
#include "base/memory.h"

#include FT_ADVANCES_H
#include FT_OUTLINE_H
#include FT_TRUETYPE_TABLES_H
#include FT_TRUETYPE_TAGS_H

#include <stdlib.h>
#include <string.h>

// No real glyph is so many ems across, and the bitmap of a broken one could take gigabytes.
enum {
    MAX_GLYPH_EMS = 10
};

const char *sp_face_error(FT_Error error)
{
    // FT_Error_String() is empty in most builds; this is the way that fterrors.h documents.
    static const struct {
        FT_Error code;
        const char *message;
    } errors[] = {
#undef FTERRORS_H_
#define FT_ERRORDEF(name, code, message) {code, message},
#include FT_ERRORS_H
    };
    for (size_t i = 0; i < SP_COUNT_OF(errors); i++) {
        if (errors[i].code == FT_ERROR_BASE(error)) {
            return errors[i].message;
        }
    }
    return "unknown error";
}

static bool load_kerning(sp_face *face)
{
    FT_ULong size = 0;
    if (FT_Load_Sfnt_Table(face->handle, TTAG_GPOS, 0, NULL, &size) != 0) {
        return true;
    }
    uint8_t *table = sp_alloc(size, 1);
    if (table && FT_Load_Sfnt_Table(face->handle, TTAG_GPOS, 0, table, &size) != 0) {
        size = 0;
    }
    return table && sp_kerning_read(&face->kerning, table, size);
}

static bool open_handle(sp_face *face, FT_Library library, size_t size, int index)
{
    FT_Error error =
        face->data ? FT_New_Memory_Face(library, face->data, (FT_Long)size, index, &face->handle)
                   : FT_New_Face(library, face->name, index, &face->handle);
    if (error && index > 0) {
        return sp_fail("face %d is missing or broken (%s)", index, sp_face_error(error));
    }
    if (error) {
        return sp_fail("it is not a font, or is broken (%s)", sp_face_error(error));
    }
    FT_Face handle = face->handle;
    if (!FT_IS_SCALABLE(handle) || !handle->units_per_EM) {
        return sp_fail("it has no outlines: it is a bitmap font, or is broken");
    }
    if (!handle->charmap && (!handle->num_charmaps || FT_Set_Charmap(handle, *handle->charmaps))) {
        return sp_fail("it has no character map");
    }
    float em = handle->units_per_EM;
    face->ascent = handle->ascender / em;
    face->descent = -handle->descender / em;
    face->line_height = fmaxf(handle->height / em, face->ascent + face->descent);
    return true;
}

bool sp_face_open(sp_face *face, FT_Library library, const char *name, void *data, size_t size,
                  int index)
{
    *face = (sp_face){.data = data, .name = sp_copy_text(name)};
    bool broken = face->name && !open_handle(face, library, size, index);
    if (broken || !face->name || !load_kerning(face)) {
        sp_face_close(face);
        face->out_of_memory = !broken;
        return sp_fail("%s: %s", name, sp_error());
    }
    uint64_t file = data ? sp_table_hash(data, size) : sp_table_hash(name, strlen(name));
    face->identity = file + (uint64_t)index;
    return true;
}

void sp_face_close(sp_face *face)
{
    FT_Done_Face(face->handle);
    sp_kerning_free(&face->kerning);
    free(face->data);
    free(face->name);
    *face = (sp_face){0};
}

float sp_face_advance(const sp_face *face, uint32_t glyph)
{
    FT_Fixed advance = 0;
    FT_Get_Advance(face->handle, glyph, FT_LOAD_NO_SCALE, &advance);
    return (float)advance / face->handle->units_per_EM;
}

float sp_face_kerning(sp_face *face, uint32_t left, uint32_t right)
{
    FT_Vector kerning = {0};
    if (face->kerning.subtable_count) {
        kerning.x = sp_kerning_find(&face->kerning, left, right);
    } else {
        FT_Get_Kerning(face->handle, left, right, FT_KERNING_UNSCALED, &kerning);
    }
    return (float)kerning.x / face->handle->units_per_EM;
}

static FT_Error load_outline(sp_face *face, uint32_t glyph, sp_glyph_form form)
{
    if (face->size != form.size) {
        FT_Error error = FT_Set_Char_Size(face->handle, 0, form.size, 72, 72);
        face->size = error ? 0 : form.size;
        if (error) {
            return error;
        }
    }
    FT_Int32 hinting = form.monochrome ? FT_LOAD_TARGET_MONO : FT_LOAD_TARGET_LIGHT;
    FT_Error error = FT_Load_Glyph(
        face->handle, glyph, FT_LOAD_NO_BITMAP | (form.hinted ? hinting : FT_LOAD_NO_HINTING));
    if (error) {
        return error;
    }
    FT_Outline *outline = &face->handle->glyph->outline;
    FT_Outline_Translate(outline, form.shift, 0);
    FT_BBox box;
    FT_Outline_Get_CBox(outline, &box);
    double extent = fmax((double)box.xMax - box.xMin, (double)box.yMax - box.yMin);
    return extent > (double)form.size * MAX_GLYPH_EMS ? FT_Err_Invalid_Outline : 0;
}

const FT_GlyphSlotRec *sp_face_render(sp_face *face, uint32_t glyph, sp_glyph_form form)
{
    FT_Error error = load_outline(face, glyph, form);
    if (!error) {
        error = FT_Render_Glyph(face->handle->glyph,
                                form.monochrome ? FT_RENDER_MODE_MONO : FT_RENDER_MODE_NORMAL);
    }
    if (error) {
        sp_fail("%s: glyph %u cannot be drawn (%s)", face->name, glyph, sp_face_error(error));
        return NULL;
    }
    return face->handle->glyph;
}
