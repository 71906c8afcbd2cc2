// A page cannot read the system's fonts. Those that southpaw_add_web_page() put beside the program
// stand for them, and their names keep the order in which they were given.
#include "text/system_fonts.h"

#include "base/files/disk.h"
#include "base/memory.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

// The build looks for this text in a program, to tell whether it needs fonts.
#define FOLDER "southpaw/fonts"

typedef struct ranked_font {
    char path[SP_PATH_SIZE];
    int rank;
} ranked_font;

struct sp_system_fonts {
    char folder[SP_PATH_SIZE];
    ranked_font *fonts;
    size_t count;
    size_t capacity;
    bool out_of_memory;
};

static void add_font(void *user, const char *name, size_t length)
{
    sp_system_fonts *fonts = user;
    if (!SP_RESERVE(fonts->fonts, fonts->capacity, fonts->count + 1)) {
        fonts->out_of_memory = true;
        return;
    }
    char *path = fonts->fonts[fonts->count].path;
    fonts->count +=
        snprintf(path, SP_PATH_SIZE, "%s/%.*s", fonts->folder, (int)length, name) < SP_PATH_SIZE;
}

static bool is_of_family(FT_Face face, const char *family)
{
    const char *name = face->family_name ? face->family_name : "";
    if (strcasecmp(family, "monospace") == 0) {
        return FT_IS_FIXED_WIDTH(face);
    }
    if (strcasecmp(family, "serif") == 0) {
        return strstr(name, "Serif") && !strstr(name, "Sans");
    }
    return strcasecmp(family, name) == 0;
}

// The family counts for more than the style. A file that is no font comes last.
static int rank_font(FT_Library library, const char *path, const char *family, bool bold)
{
    FT_Face face;
    if (FT_New_Face(library, path, 0, &face) != 0) {
        return 4;
    }
    FT_Long style = face->style_flags & (FT_STYLE_FLAG_BOLD | FT_STYLE_FLAG_ITALIC);
    int rank = (is_of_family(face, family) ? 0 : 2) + (style != (bold ? FT_STYLE_FLAG_BOLD : 0));
    FT_Done_Face(face);
    return rank;
}

static int compare_fonts(const void *first, const void *second)
{
    const ranked_font *a = first;
    const ranked_font *b = second;
    return a->rank != b->rank ? a->rank - b->rank : strcmp(a->path, b->path);
}

static void list_folder(sp_system_fonts *fonts)
{
    char program[SP_PATH_SIZE];
    const char *slash = sp_disk_program_file(program) ? strrchr(program, '/') : NULL;
    if (slash && snprintf(fonts->folder, SP_PATH_SIZE, "%.*s/%s", (int)(slash - program), program,
                          FOLDER) < SP_PATH_SIZE) {
        sp_disk_list(fonts->folder, add_font, fonts);
    }
}

sp_system_fonts *sp_system_fonts_open(FT_Library library, const char *family, bool bold, int *count)
{
    sp_system_fonts *fonts = sp_alloc(1, sizeof *fonts);
    if (!fonts) {
        return NULL;
    }
    list_folder(fonts);
    if (fonts->out_of_memory) {
        sp_system_fonts_close(fonts);
        return NULL;
    }
    for (size_t i = 0; i < fonts->count; i++) {
        fonts->fonts[i].rank = rank_font(library, fonts->fonts[i].path, family, bold);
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
    return (sp_system_font){fonts->fonts[place].path, 0};
}
