// The system's and the user's Fonts folders, ranked by file name. Files are opened here only to
// look for a named family.
#include "text/system_fonts.h"

#include "base/files/disk.h"
#include "base/memory.h"
#include "base/path.h"

#include <stdio.h>
#include <stdlib.h>
#include <windows.h>

enum {
    RANK_OF_FAMILY = 0,
    RANK_OF_OTHER_STYLE = 1,
    RANK_OF_PREFERRED = 2,
    RANK_OF_THE_REST = 100,
};

typedef struct ranked_font {
    char *path;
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
    for (int i = 0; i < count && sp_face_open_file(library, font->path, i, &face) == 0; i++) {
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

typedef struct font_search {
    sp_system_fonts *fonts;
    FT_Library library;
    const char *family;
    bool bold;
    char folder[SP_PATH_SIZE];
    bool failed;
} font_search;

static void add_file(void *user, const char *name, size_t length)
{
    (void)length;
    font_search *search = user;
    sp_system_fonts *fonts = search->fonts;
    char path[SP_PATH_SIZE];
    bool is_font = sp_path_ends_with(name, ".ttf") || sp_path_ends_with(name, ".ttc") ||
                   sp_path_ends_with(name, ".otf") || sp_path_ends_with(name, ".otc");
    if (!is_font || snprintf(path, sizeof path, "%s/%s", search->folder, name) >= SP_PATH_SIZE) {
        return;
    }
    ranked_font font = {sp_copy_text(path),
                        .rank = rank_by_file(name, search->family, search->bold)};
    if (!font.path || !SP_RESERVE(fonts->fonts, fonts->capacity, fonts->count + 1)) {
        free(font.path);
        search->failed = true;
        return;
    }
    if (!is_generic(search->family)) {
        rank_by_family(&font, search->library, search->family, search->bold);
    }
    fonts->fonts[fonts->count++] = font;
}

// `length` is what the call that filled `root` returned. A folder that is absent has no fonts.
static void list_folder(font_search *search, const wchar_t *root, DWORD length, const char *rest)
{
    char start[3 * MAX_PATH];
    if (length > 0 && length < MAX_PATH &&
        WideCharToMultiByte(CP_UTF8, 0, root, -1, start, sizeof start, NULL, NULL)) {
        snprintf(search->folder, sizeof search->folder, "%s/%s", start, rest);
        sp_disk_list(search->folder, add_file, search);
    }
}

static bool list_folders(sp_system_fonts *fonts, FT_Library library, const char *family, bool bold)
{
    font_search search = {fonts, library, family, bold};
    wchar_t root[MAX_PATH];
    list_folder(&search, root, GetSystemWindowsDirectoryW(root, MAX_PATH), "Fonts");
    list_folder(&search, root, GetEnvironmentVariableW(L"LOCALAPPDATA", root, MAX_PATH),
                "Microsoft/Windows/Fonts");
    return !search.failed;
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
        for (size_t i = 0; i < fonts->count; i++) {
            free(fonts->fonts[i].path);
        }
        free(fonts->fonts);
    }
    free(fonts);
}

sp_system_font sp_system_fonts_get(const sp_system_fonts *fonts, int place, uint32_t character)
{
    (void)character;
    return (sp_system_font){fonts->fonts[place].path, fonts->fonts[place].index};
}
