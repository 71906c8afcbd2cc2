#include "text/font.h"

#include "base/error.h"
#include "base/file.h"
#include "base/memory.h"

#include <stdlib.h>
#include <string.h>

#define DEFAULT_FAMILY "sans-serif"

typedef struct sp_system_face {
    sp_face face;
    bool tried;
} sp_system_face;

static bool list_system_fonts(sp_font *font, const char *family)
{
    int count = 0;
    sp_system_fonts *system = sp_system_fonts_open(font->library, family, font->bold, &count);
    font->system_faces = system ? sp_alloc((size_t)count, sizeof *font->system_faces) : NULL;
    if (!font->system_faces) {
        sp_system_fonts_close(system);
        return false;
    }
    font->system = system;
    font->system_count = count;
    return true;
}

static bool open_installed(sp_font *font, const char *family)
{
    if (!list_system_fonts(font, family)) {
        return false;
    }
    for (int i = 0; i < font->system_count; i++) {
        sp_system_font file = sp_system_fonts_get(font->system, i, 0);
        font->system_faces[i].tried = true;
        if (file.path && sp_face_open(&font->face, font->library, file.path, NULL, 0, file.index)) {
            return true;
        }
        if (font->face.out_of_memory) {
            return false;
        }
    }
    return sp_fail("no font is installed to draw text with; install one (such as Debian's "
                   "fonts-dejavu-core), or load a font file");
}

static bool open_face(sp_font *font, const sp_font_desc *desc)
{
    if (desc->index < 0) {
        return sp_fail("the font's index is %d; it must not be negative", desc->index);
    }
    if (!desc->path && !desc->data) {
        return open_installed(font, desc->family ? desc->family : DEFAULT_FAMILY);
    }
    size_t size = desc->size;
    void *data;
    if (desc->path) {
        data = sp_file_read(desc->path, SP_MAX_FONT_FILE_SIZE, &size);
    } else if (size > SP_MAX_FONT_FILE_SIZE) {
        return sp_fail("the font is larger than the limit of %d bytes", SP_MAX_FONT_FILE_SIZE);
    } else {
        data = sp_alloc(size, 1);
        data = data ? memcpy(data, desc->data, size) : NULL;
    }
    const char *name = desc->path ? desc->path : "the font's data";
    return data && sp_face_open(&font->face, font->library, name, data, size, desc->index);
}

sp_font *sp_font_create(const sp_font_desc *desc)
{
    static const sp_font_desc plain;
    desc = desc ? desc : &plain;
    sp_font *font = sp_alloc(1, sizeof *font);
    if (!font) {
        return NULL;
    }
    font->bold = desc->bold;
    font->monochrome = desc->monochrome;
    font->fallback = desc->fallback;
    font->glyphs.item_size = sizeof(sp_font_glyph);
    FT_Error error = FT_Init_FreeType(&font->library);
    if (error) {
        sp_fail("FreeType cannot start (%s)", sp_face_error(error));
    }
    if (error || !open_face(font, desc)) {
        sp_font_destroy(font);
        return NULL;
    }
    return font;
}

sp_font *sp_font_load(const char *path)
{
    return sp_font_create(&(sp_font_desc){.path = path ? path : ""});
}

void sp_font_destroy(sp_font *font)
{
    if (!font) {
        return;
    }
    for (int i = 0; i < font->system_count; i++) {
        sp_face_close(&font->system_faces[i].face);
    }
    free(font->system_faces);
    sp_system_fonts_close(font->system);
    sp_face_close(&font->face);
    FT_Done_FreeType(font->library);
    sp_table_free(&font->glyphs);
    free(font);
}

static bool has_character(const sp_face *face, uint32_t character)
{
    return face->handle && FT_Get_Char_Index(face->handle, character) != 0;
}

static sp_face *find_installed_face(sp_font *font, uint32_t character)
{
    for (int i = 0; i < font->system_count; i++) {
        sp_system_font file = sp_system_fonts_get(font->system, i, character);
        sp_system_face *candidate = &font->system_faces[i];
        if (file.path && !candidate->tried) {
            sp_face_open(&candidate->face, font->library, file.path, NULL, 0, file.index);
            if (candidate->face.out_of_memory) {
                return NULL;
            }
            candidate->tried = true;
        }
        if (has_character(&candidate->face, character)) {
            return &candidate->face;
        }
    }
    return &font->face;
}

static sp_face *find_face(sp_font *font, uint32_t character)
{
    for (sp_font *link = font; link; link = link->fallback) {
        if (has_character(&link->face, character)) {
            return &link->face;
        }
    }
    bool listed = font->system || list_system_fonts(font, DEFAULT_FAMILY);
    return listed ? find_installed_face(font, character) : NULL;
}

const sp_font_glyph *sp_font_find_glyph(sp_font *font, uint32_t character)
{
    const sp_font_glyph *known = sp_table_find(&font->glyphs, character);
    if (known) {
        return known;
    }
    sp_font_glyph glyph = {.face = find_face(font, character)};
    if (!glyph.face) {
        return NULL;
    }
    glyph.index = FT_Get_Char_Index(glyph.face->handle, character);
    glyph.advance = sp_face_advance(glyph.face, glyph.index);
    return sp_table_add(&font->glyphs, character, &glyph);
}
