#include "text/font.h"

#include "base/error.h"
#include "base/file.h"
#include "base/memory.h"
#include "text/breaks.h"

#include <stdlib.h>
#include <string.h>

#define DEFAULT_FAMILY "sans-serif"

enum {
    LONGEST_COMPOSED = 32, // Characters of a grapheme. Any more do not sway the choice of a face.
    GRAPHEMES_KEPT = 1 << 17,
};

// Which faces a search takes.
typedef enum face_kind {
    ANY_FACE,
    PLAIN_FACE,
    COLORED_FACE,
} face_kind;

typedef struct face_search {
    const uint32_t *characters;
    size_t count;
    face_kind kind;
    bool demanded; // The text asks for that kind, which then overrules the user's own files too.
} face_search;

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
    if (font->installed) {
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
    font->installed = !desc->path && !desc->data;
    font->faces.item_size = sizeof(sp_face *);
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
    sp_table_free(&font->faces);
    sp_block_cache_free(&font->blocks);
    free(font);
}

static bool suits(const sp_face *face, const face_search *search, bool preferred)
{
    if (!face->handle || (!preferred && search->kind != ANY_FACE &&
                          face->colored != (search->kind == COLORED_FACE))) {
        return false;
    }
    for (size_t i = 0; i < search->count; i++) {
        uint32_t character = search->characters[i];
        if (!sp_character_is_invisible(character) && !FT_Get_Char_Index(face->handle, character)) {
            return false;
        }
    }
    return true;
}

// Leaves `found` as it is if no face suits, and fails only for want of memory.
static bool search_faces(sp_font *font, const face_search *search, sp_face **found)
{
    for (sp_font *link = font; link; link = link->fallback) {
        bool preferred = !search->demanded && (!link->installed || search->kind == PLAIN_FACE);
        if (suits(&link->face, search, preferred)) {
            *found = &link->face;
            return true;
        }
    }
    if (!font->system && !list_system_fonts(font, DEFAULT_FAMILY)) {
        return false;
    }
    for (int i = 0; i < font->system_count && !*found; i++) {
        sp_system_font file = sp_system_fonts_get(font->system, i, search->characters[0]);
        sp_system_face *candidate = &font->system_faces[i];
        if (file.path && !candidate->tried) {
            sp_face_open(&candidate->face, font->library, file.path, NULL, 0, file.index);
            if (candidate->face.out_of_memory) {
                return false;
            }
            candidate->tried = true;
        }
        *found = suits(&candidate->face, search, false) ? &candidate->face : NULL;
    }
    return true;
}

// Unicode Technical Standard 51, section 4: selectors and sequences decide, and then the character.
static face_search describe_search(const uint32_t *characters, size_t count)
{
    face_search search = {characters, count,
                          sp_character_is_emoji(characters[0]) ? COLORED_FACE : PLAIN_FACE};
    for (size_t i = 1; i < count; i++) {
        if (characters[i] == SP_EMOJI_SELECTOR || sp_character_is_emoji(characters[i])) {
            return (face_search){characters, count, COLORED_FACE,
                                 characters[i] == SP_EMOJI_SELECTOR};
        }
        if (characters[i] == SP_TEXT_SELECTOR) {
            return (face_search){characters, count, PLAIN_FACE, true};
        }
    }
    return search;
}

static size_t compose(const uint32_t *characters, size_t count, uint32_t *composed)
{
    hb_unicode_funcs_t *unicode = hb_unicode_funcs_get_default();
    size_t length = 1;
    composed[0] = characters[0];
    for (size_t i = 1; i < count && length < LONGEST_COMPOSED; i++) {
        hb_codepoint_t both;
        if (hb_unicode_compose(unicode, composed[0], characters[i], &both)) {
            composed[0] = both;
        } else {
            composed[length++] = characters[i];
        }
    }
    return length;
}

// The composed form comes first, so that decomposed text gets the very face that it would.
static sp_face *choose_face(sp_font *font, const uint32_t *characters, size_t count)
{
    uint32_t composed[LONGEST_COMPOSED];
    size_t length = compose(characters, count, composed);
    const face_search searches[] = {describe_search(composed, length),
                                    {composed, length},
                                    {characters, count},
                                    describe_search(composed, 1),
                                    {characters, 1}};
    sp_face *found = NULL;
    for (size_t i = 0; i < SP_COUNT_OF(searches) && !found; i++) {
        if (!search_faces(font, &searches[i], &found)) {
            return NULL;
        }
    }
    return found ? found : &font->face;
}

sp_face *sp_font_find_face(sp_font *font, const uint32_t *characters, size_t count)
{
    uint64_t key = count == 1 ? *characters : sp_table_hash(characters, count * sizeof *characters);
    sp_face **known = sp_table_find(&font->faces, key);
    if (known) {
        return *known;
    }
    if (font->faces.count >= GRAPHEMES_KEPT) {
        sp_table_clear(&font->faces);
    }
    sp_face *face = choose_face(font, characters, count);
    return face && sp_table_add(&font->faces, key, &face) ? face : NULL;
}
