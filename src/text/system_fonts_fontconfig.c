#include "text/system_fonts.h"

#include "base/error.h"
#include "base/memory.h"

#include <fontconfig/fontconfig.h>
#include <stdlib.h>

// With a configuration of its own, it shares no state with the program or with other fonts.
struct sp_system_fonts {
    FcConfig *config;
    FcFontSet *sorted;
};

static bool sort_fonts(sp_system_fonts *fonts, const char *family, bool bold)
{
    FcPattern *pattern = FcPatternBuild(NULL, FC_FAMILY, FcTypeString, family, FC_WEIGHT,
                                        FcTypeInteger, bold ? FC_WEIGHT_BOLD : FC_WEIGHT_REGULAR,
                                        FC_OUTLINE, FcTypeBool, FcTrue, (char *)NULL);
    if (!pattern) {
        return false;
    }
    if (FcConfigSubstitute(fonts->config, pattern, FcMatchPattern)) {
        FcDefaultSubstitute(pattern);
        FcResult result;
        fonts->sorted = FcFontSort(fonts->config, pattern, FcFalse, NULL, &result);
    }
    FcPatternDestroy(pattern);
    return true;
}

sp_system_fonts *sp_system_fonts_open(FT_Library library, const char *family, bool bold, int *count)
{
    (void)library;
    sp_system_fonts *fonts = sp_alloc(1, sizeof *fonts);
    if (!fonts) {
        return NULL;
    }
    fonts->config = FcInitLoadConfigAndFonts();
    if (!fonts->config || !sort_fonts(fonts, family, bold)) {
        sp_system_fonts_close(fonts);
        sp_fail("fontconfig cannot list the system's fonts");
        return NULL;
    }
    *count = fonts->sorted ? fonts->sorted->nfont : 0;
    return fonts;
}

void sp_system_fonts_close(sp_system_fonts *fonts)
{
    if (fonts && fonts->sorted) {
        FcFontSetDestroy(fonts->sorted);
    }
    if (fonts && fonts->config) {
        FcConfigDestroy(fonts->config);
    }
    free(fonts);
}

sp_system_font sp_system_fonts_get(const sp_system_fonts *fonts, int place, uint32_t character)
{
    const FcPattern *pattern = fonts->sorted->fonts[place];
    FcCharSet *characters = NULL;
    FcChar8 *path = NULL;
    int index = 0;
    FcPatternGetCharSet(pattern, FC_CHARSET, 0, &characters);
    if (!character || (characters && FcCharSetHasChar(characters, character))) {
        FcPatternGetString(pattern, FC_FILE, 0, &path);
        FcPatternGetInteger(pattern, FC_INDEX, 0, &index);
    }
    return (sp_system_font){(const char *)path, index};
}
