// The system's and the user's Fonts folders, ranked by file name. Files are opened here only to
// look for a named family.
#include "text/system_fonts.h"

#include "base/memory.h"

#include <stdio.h>
#include <stdlib.h>
#include <windows.h>

enum {
    RANK_OF_FAMILY = 0,
    RANK_OF_OTHER_STYLE = 1,
    RANK_OF_PREFERRED = 2,
    RANK_OF_THE_REST = 100,
    FOLDER_SIZE = MAX_PATH + 32,
};

typedef struct ranked_font {
    char path[FOLDER_SIZE + MAX_PATH + 1];
    int index;
    int rank;
} ranked_font;

struct sp_system_fonts {
    ranked_font *fonts;
    size_t count;
    size_t capacity;
};

// Best first. The later sans-serif fonts are those that cover other scripts.
static const struct {
    const char *family;
    const char *files[2]; // Regular and bold.
} preferred[] = {
    {"monospace", {"consola.ttf", "consolab.ttf"}},
    {"monospace", {"cour.ttf", "courbd.ttf"}},
    {"monospace", {"DejaVuSansMono.ttf", "DejaVuSansMono-Bold.ttf"}},
    {"serif", {"times.ttf", "timesbd.ttf"}},
    {"serif", {"DejaVuSerif.ttf", "DejaVuSerif-Bold.ttf"}},
    {"sans-serif", {"segoeui.ttf", "segoeuib.ttf"}},
    {"sans-serif", {"arial.ttf", "arialbd.ttf"}},
    {"sans-serif", {"DejaVuSans.ttf", "DejaVuSans-Bold.ttf"}},
    {"sans-serif", {"seguiemj.ttf", "seguiemj.ttf"}},
    {"sans-serif", {"seguisym.ttf", "seguisym.ttf"}},
    {"sans-serif", {"msyh.ttc", "msyhbd.ttc"}},
    {"sans-serif", {"YuGothR.ttc", "YuGothB.ttc"}},
    {"sans-serif", {"malgun.ttf", "malgunbd.ttf"}},
    {"sans-serif", {"Nirmala.ttf", "NirmalaB.ttf"}},
    {"sans-serif", {"Nirmala.ttc", "Nirmala.ttc"}},
    {"sans-serif", {"LeelawUI.ttf", "LeelaUIb.ttf"}},
    {"sans-serif", {"ebrima.ttf", "ebrimabd.ttf"}},
};

static bool is_generic(const char *family)
{
    for (size_t i = 0; i < SP_COUNT_OF(preferred); i++) {
        if (_stricmp(family, preferred[i].family) == 0) {
            return true;
        }
    }
    return false;
}

static int rank_by_file(const char *file, const char *family, bool bold)
{
    for (size_t i = 0; i < SP_COUNT_OF(preferred); i++) {
        bool suits = _stricmp(preferred[i].family, family) == 0 ||
                     _stricmp(preferred[i].family, "sans-serif") == 0;
        if (suits && _stricmp(file, preferred[i].files[bold]) == 0) {
            return RANK_OF_PREFERRED + (int)i;
        }
    }
    return RANK_OF_THE_REST;
}

static void rank_by_family(ranked_font *font, FT_Library library, const char *family, bool bold)
{
    FT_Face face;
    int count = 1;
    for (int i = 0; i < count && FT_New_Face(library, font->path, i, &face) == 0; i++) {
        count = (int)face->num_faces;
        FT_Long style = face->style_flags & (FT_STYLE_FLAG_BOLD | FT_STYLE_FLAG_ITALIC);
        int rank = style == (bold ? FT_STYLE_FLAG_BOLD : 0) ? RANK_OF_FAMILY : RANK_OF_OTHER_STYLE;
        if (face->family_name && _stricmp(face->family_name, family) == 0 && rank < font->rank) {
            font->rank = rank;
            font->index = i;
        }
        FT_Done_Face(face);
    }
}

static int compare_fonts(const void *first, const void *second)
{
    const ranked_font *a = first;
    const ranked_font *b = second;
    return a->rank != b->rank ? a->rank - b->rank : _stricmp(a->path, b->path);
}

static bool list_folder(sp_system_fonts *fonts, FT_Library library, const char *family, bool bold,
                        const char *folder)
{
    char pattern[FOLDER_SIZE + 16];
    snprintf(pattern, sizeof pattern, "%s\\*.?t?", folder);
    WIN32_FIND_DATAA file;
    HANDLE search = FindFirstFileA(pattern, &file);
    if (search == INVALID_HANDLE_VALUE) {
        return true;
    }
    bool listed;
    do {
        listed = SP_RESERVE(fonts->fonts, fonts->capacity, fonts->count + 1);
        if (listed) {
            ranked_font *font = &fonts->fonts[fonts->count++];
            *font = (ranked_font){.rank = rank_by_file(file.cFileName, family, bold)};
            snprintf(font->path, sizeof font->path, "%s\\%s", folder, file.cFileName);
            if (!is_generic(family)) {
                rank_by_family(font, library, family, bold);
            }
        }
    } while (listed && FindNextFileA(search, &file));
    FindClose(search);
    return listed;
}

static bool list_folders(sp_system_fonts *fonts, FT_Library library, const char *family, bool bold)
{
    char root[MAX_PATH] = "";
    char folder[FOLDER_SIZE];
    GetSystemWindowsDirectoryA(root, sizeof root);
    snprintf(folder, sizeof folder, "%s\\Fonts", root);
    if (!list_folder(fonts, library, family, bold, folder)) {
        return false;
    }
    DWORD length = GetEnvironmentVariableA("LOCALAPPDATA", root, sizeof root);
    if (length == 0 || length >= sizeof root) {
        return true;
    }
    snprintf(folder, sizeof folder, "%s\\Microsoft\\Windows\\Fonts", root);
    return list_folder(fonts, library, family, bold, folder);
}

sp_system_fonts *sp_system_fonts_open(FT_Library library, const char *family, bool bold, int *count)
{
    sp_system_fonts *fonts = sp_alloc(1, sizeof *fonts);
    if (!fonts || !list_folders(fonts, library, family, bold)) {
        sp_system_fonts_close(fonts);
        return NULL;
    }
    if (fonts->count) {
        qsort(fonts->fonts, fonts->count, sizeof *fonts->fonts, compare_fonts);
    }
    *count = (int)fonts->count;
    return fonts;
}

void sp_system_fonts_close(sp_system_fonts *fonts)
{
    if (fonts) {
        free(fonts->fonts);
    }
    free(fonts);
}

sp_system_font sp_system_fonts_get(const sp_system_fonts *fonts, int place, uint32_t character)
{
    (void)character;
    return (sp_system_font){fonts->fonts[place].path, fonts->fonts[place].index};
}
