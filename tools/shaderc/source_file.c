#include "shaderc/source_file.h"

#include "base/file.h"

#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#ifdef _WIN32
#define realpath(path, buffer) _fullpath(buffer, path, 0)

static void append_name(sp_text *path, const char *name, size_t length)
{
    sp_text_append(path, name, length);
}
#else
#include <dirent.h>
#include <strings.h>

// Appends the name as its folder spells it.
static void append_name(sp_text *path, const char *name, size_t length)
{
    DIR *folder = opendir(path->length ? path->bytes : ".");
    size_t start = path->length;
    sp_text_append(path, name, length);
    struct stat status;
    if (folder && !path->failed && stat(path->bytes, &status) != 0) {
        for (const struct dirent *entry; (entry = readdir(folder));) {
            if (strcasecmp(entry->d_name, path->bytes + start) == 0) {
                memcpy(path->bytes + start, entry->d_name, length);
            }
        }
    }
    if (folder) {
        closedir(folder);
    }
}
#endif

bool sp_find_source_file(const char *folder, const char *name, sp_text *path)
{
    sp_text spelled = {0};
    bool absolute = name[0] == '/' || (name[0] && name[1] == ':');
    if (!absolute) {
        sp_text_print(&spelled, "%s/", folder);
    }
    while (*name) {
        size_t length = strcspn(name, "/\\");
        append_name(&spelled, name, length);
        name += length;
        if (*name) {
            sp_text_print(&spelled, "/");
            name++;
        }
    }
    struct stat status;
    char *full = realpath(sp_text_string(&spelled), NULL);
    bool found = full && stat(full, &status) == 0 && (status.st_mode & S_IFMT) == S_IFREG;
    for (const char *at = full; found && *at; at++) {
        sp_text_append(path, *at == '\\' ? "/" : at, 1);
    }
    free(full);
    sp_text_free(&spelled);
    return found && !path->failed;
}

// Only comments and the names of included files have any use for characters past ASCII.
static void append_utf16(sp_text *out, const unsigned char *bytes, size_t size, bool big_endian)
{
    for (size_t i = 0; i + 1 < size; i += 2) {
        unsigned unit = (unsigned)bytes[i + !big_endian] << 8 | bytes[i + big_endian];
        unsigned last = 0x80 | (unit & 0x3F);
        if (unit < 0x80) {
            sp_text_print(out, "%c", unit);
        } else if (unit < 0x800) {
            sp_text_print(out, "%c%c", 0xC0 | unit >> 6, last);
        } else {
            sp_text_print(out, "%c%c%c", 0xE0 | unit >> 12, 0x80 | (unit >> 6 & 0x3F), last);
        }
    }
}

static void decode(const char *bytes, size_t size, sp_text *out)
{
    bool big_endian = strncmp(bytes, "\xFE\xFF", 2) == 0;
    if (big_endian || strncmp(bytes, "\xFF\xFE", 2) == 0) {
        append_utf16(out, (const unsigned char *)bytes + 2, size - 2, big_endian);
    } else {
        size_t mark = strncmp(bytes, "\xEF\xBB\xBF", 3) == 0 ? 3 : 0;
        sp_text_append(out, bytes + mark, size - mark);
    }
}

static size_t line_break_length(const char *at)
{
    return at[0] == '\r' ? 1 + (at[1] == '\n') : at[0] == '\n';
}

typedef enum scan_state {
    IN_CODE,
    IN_STRING,
    IN_LINE_COMMENT,
    IN_BLOCK_COMMENT,
} scan_state;

// Passes over one character, or the two that begin or end a comment, and copies what is code.
static size_t scan(const char *at, scan_state *state, sp_text *out)
{
    if (*state == IN_CODE && at[0] == '/' && (at[1] == '/' || at[1] == '*')) {
        *state = at[1] == '/' ? IN_LINE_COMMENT : IN_BLOCK_COMMENT;
        sp_text_append(out, " ", 1);
        return 2;
    }
    if (*state == IN_BLOCK_COMMENT && at[0] == '*' && at[1] == '/') {
        *state = IN_CODE;
        return 2;
    }
    if (*state == IN_LINE_COMMENT || *state == IN_BLOCK_COMMENT) {
        return 1;
    }
    size_t length = *state == IN_STRING && at[0] == '\\' && at[1] == '"' ? 2 : 1;
    if (at[0] == '"') {
        *state = *state == IN_STRING ? IN_CODE : IN_STRING;
    }
    sp_text_append(out, at, length);
    return length;
}

static bool remove_comments(const char *path, const char *at, sp_text *out)
{
    scan_state state = IN_CODE;
    int line = 1;
    int lines_written = 0;
    bool directive = false;
    while (*at) {
        bool continued = at[0] == '\\' && line_break_length(at + 1);
        size_t length = line_break_length(at + continued);
        if (!length) {
            directive |= state == IN_CODE && *at == '#';
            at += scan(at, &state, out);
            continue;
        }
        at += continued + length;
        if (!continued && !(directive && state == IN_BLOCK_COMMENT)) {
            for (; lines_written < line; lines_written++) {
                sp_text_append(out, "\n", 1);
            }
            state = state == IN_BLOCK_COMMENT ? state : IN_CODE;
            directive = false;
        }
        line++;
    }
    sp_text_append(out, "\n", 1);
    return state != IN_BLOCK_COMMENT ||
           sp_fail("%s:%d: the file ends inside a /* comment", path, line);
}

bool sp_read_source_file(const char *path, sp_text *out)
{
    size_t size = 0;
    char *bytes = sp_file_read(path, SP_MAX_SOURCE_BYTES, &size);
    if (!bytes) {
        return false;
    }
    sp_text decoded = {0};
    decode(bytes, size, &decoded);
    free(bytes);
    const char *text = sp_text_string(&decoded);
    bool ok = !decoded.failed &&
              (strlen(text) == decoded.length || sp_fail("%s: not a text file", path)) &&
              remove_comments(path, text, out) && !out->failed;
    sp_text_free(&decoded);
    return ok;
}
