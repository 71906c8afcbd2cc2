#include "text/face.h"

#include "base/error.h"
#include "base/memory.h"
#include "sprite/table.h"

#include <hb-ot.h>
#include <stdlib.h>
#include <string.h>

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

// FreeType leaves the metrics of a font with no outlines at zero.
static void read_metrics(sp_face *face)
{
    FT_Face handle = face->handle;
    hb_font_extents_t extents = {handle->ascender, handle->descender,
                                 handle->height - handle->ascender + handle->descender};
    if (!FT_IS_SCALABLE(handle)) {
        hb_font_get_h_extents(face->shaping, &extents);
    }
    float em = hb_face_get_upem(hb_font_get_face(face->shaping));
    face->units_per_em = em;
    face->ascent = extents.ascender / em;
    face->descent = -extents.descender / em;
    face->line_height = fmaxf((extents.ascender - extents.descender + extents.line_gap) / em,
                              face->ascent + face->descent);
}

static bool prepare_shaping(sp_face *face)
{
    face->shaping = sp_face_make_shaping(face);
    if (face->shaping == hb_font_get_empty()) {
        return sp_fail("out of memory");
    }
    read_metrics(face);
    face->colored =
        FT_HAS_COLOR(face->handle) && (FT_HAS_FIXED_SIZES(face->handle) ||
                                       hb_ot_color_has_layers(hb_font_get_face(face->shaping)));
    return !face->out_of_memory;
}

static bool open_handle(sp_face *face, FT_Library library, size_t size, int index)
{
    FT_Error error =
        face->data ? FT_New_Memory_Face(library, face->data, (FT_Long)size, index, &face->handle)
                   : sp_face_open_file(library, face->name, index, &face->handle);
    if (error && index > 0) {
        return sp_fail("face %d is missing or broken (%s)", index, sp_face_error(error));
    }
    if (error) {
        return sp_fail("it is not a font, or is broken (%s)", sp_face_error(error));
    }
    FT_Face handle = face->handle;
    bool has_color_bitmaps = FT_HAS_COLOR(handle) && FT_HAS_FIXED_SIZES(handle);
    if (FT_IS_SCALABLE(handle) ? !handle->units_per_EM : !has_color_bitmaps) {
        return sp_fail("it has no outlines: it is a bitmap font without colour, or is broken");
    }
    if (!handle->charmap && (!handle->num_charmaps || FT_Set_Charmap(handle, *handle->charmaps))) {
        return sp_fail("it has no character map");
    }
    return true;
}

bool sp_face_open(sp_face *face, FT_Library library, const char *name, void *data, size_t size,
                  int index)
{
    *face = (sp_face){.data = data, .name = sp_copy_text(name)};
    bool broken = face->name && !open_handle(face, library, size, index);
    if (broken || !face->name || !prepare_shaping(face)) {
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
    hb_font_destroy(face->shaping);
    FT_Done_Face(face->handle);
    free(face->data);
    free(face->name);
    *face = (sp_face){0};
}
