#include "model/paths.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static bool is_escape(const char *text)
{
    return text[0] == '%' && isxdigit((unsigned char)text[1]) && isxdigit((unsigned char)text[2]);
}

// Whether the result fits.
static bool unescape(const char *written, char plain[SP_PATH_SIZE])
{
    size_t length = 0;
    for (; *written && length + 1 < SP_PATH_SIZE; written++) {
        plain[length++] = *written;
        if (is_escape(written)) {
            plain[length - 1] = (char)strtol((char[]){written[1], written[2], '\0'}, NULL, 16);
            written += 2;
        }
    }
    plain[length] = '\0';
    return !*written;
}

bool sp_path_means(const char *written, const char *plain)
{
    char meant[SP_PATH_SIZE];
    written += strncmp(written, "./", 2) == 0 ? 2 : 0;
    return unescape(written, meant) && sp_path_same_letters(meant, plain, SIZE_MAX);
}

typedef struct search {
    const sp_model_source *source;
    char *found;
    sp_file_finding finding;
} search;

static void try_spelling(search *state, const char *file, const char *name)
{
    const sp_model_source *source = state->source;
    if (state->finding != SP_FILE_FOUND) {
        sp_file_finding finding = sp_file_find_beside(
            file, name, source->desc.confined ? source->path : NULL, state->found);
        state->finding = finding > state->finding ? finding : state->finding;
    }
}

static void try_beside(search *state, const char *file, const char *written)
{
    char plain[SP_PATH_SIZE];
    try_spelling(state, file, written);
    if (unescape(written, plain) && strcmp(plain, written) != 0) {
        try_spelling(state, file, plain);
    }
}

static void try_in_folder(search *state, const char *folder, const char *name)
{
    char relative[SP_PATH_SIZE];
    if (snprintf(relative, sizeof relative, "%s%s", folder, name) < SP_PATH_SIZE) {
        try_beside(state, state->source->path, relative);
    }
}

sp_file_finding sp_path_resolve(const sp_model_source *source, const char *written,
                                char found[SP_PATH_SIZE])
{
    search state = {source, found};
    size_t length = (size_t)(sp_path_name(source->path) - source->path);
    bool in_folder = strncmp(written, source->path, length) == 0;
    try_beside(&state, in_folder ? source->path : "", written + (in_folder ? length : 0));
    return state.finding;
}

sp_file_finding sp_path_find_part(const sp_model_source *source, const char *written,
                                  char found[SP_PATH_SIZE])
{
    search state = {source, found};
    if (sp_path_is_absolute(written)) {
        try_beside(&state, "", written);
    }
    try_beside(&state, source->path, written + strspn(written, "/\\"));
    try_beside(&state, source->path, sp_path_name(written));
    return state.finding;
}

sp_file_finding sp_path_find_texture(const sp_model_source *source, const char *written,
                                     char found[SP_PATH_SIZE])
{
    search state = {source, found, sp_path_find_part(source, written, found)};
    try_in_folder(&state, "textures/", sp_path_name(written));
    if (!source->desc.confined) {
        try_in_folder(&state, "../textures/", sp_path_name(written));
    }
    return state.finding;
}
