#include "shader/front/preprocess/files.h"

#include "base/file.h"
#include "base/hash.h"
#include "base/path.h"
#include "shader/front/tokens.h"

#include <stdlib.h>
#include <string.h>

#define BUILT_IN_FOLDER "southpaw/hlsl/"

// --- Decoding ---

static char *append_utf8(char *out, unsigned character)
{
    static const unsigned char leads[] = {0, 0xC0, 0xE0, 0xF0};
    int trailing = (character >= 0x80) + (character >= 0x800) + (character >= 0x10000);
    *out++ = (char)(leads[trailing] | character >> 6 * trailing);
    while (trailing-- > 0) {
        *out++ = (char)(0x80 | (character >> 6 * trailing & 0x3F));
    }
    return out;
}

static unsigned unit_at(const unsigned char *bytes, bool big_endian)
{
    return (unsigned)bytes[!big_endian] << 8 | bytes[big_endian];
}

// Only comments and the names of included files have any use for characters past ASCII.
static size_t decode_utf16(const unsigned char *bytes, size_t size, bool big_endian, char *out)
{
    char *next = out;
    for (size_t i = 0; i + 1 < size; i += 2) {
        unsigned character = unit_at(bytes + i, big_endian);
        unsigned second = i + 3 < size ? unit_at(bytes + i + 2, big_endian) : 0;
        if ((character & 0xFC00) == 0xD800 && (second & 0xFC00) == 0xDC00) {
            character = 0x10000 + ((character & 0x3FF) << 10 | (second & 0x3FF));
            i += 2;
        }
        next = append_utf8(next, character);
    }
    return (size_t)(next - out);
}

static size_t mend_line_breaks(char *text, size_t length)
{
    size_t kept = 0;
    for (size_t i = 0; i < length; i++) {
        if (text[i] != '\r' || text[i + 1] != '\n') {
            text[kept++] = (char)(text[i] == '\r' ? '\n' : text[i]);
        }
    }
    text[kept] = '\0';
    return kept;
}

static sp_source_file *add_file(sp_source_files *files, sp_source_file file, const char *bytes,
                                size_t size)
{
    sp_compilation *compilation = &files->unit->compilation;
    bool big_endian = strncmp(bytes, "\xFE\xFF", 2) == 0;
    char *text;
    if (big_endian || strncmp(bytes, "\xFF\xFE", 2) == 0) {
        text = sp_take(compilation, size / 2 + 1, 3);
        size = decode_utf16((const unsigned char *)bytes + 2, size - 2, big_endian, text);
    } else {
        size_t mark = strncmp(bytes, "\xEF\xBB\xBF", 3) == 0 ? 3 : 0;
        size -= mark;
        text = sp_take_text(compilation, bytes + mark, size);
    }
    if (strlen(text) != size) {
        compilation->name = file.name;
        sp_refuse(compilation, 0, "not a text file");
    }
    file.text = text;
    file.start = sp_add_source(compilation, file.name, text, mend_line_breaks(text, size));
    file.next = files->all;
    files->all = sp_take(compilation, 1, sizeof file);
    *files->all = file;
    return files->all;
}

// --- Finding ---

static sp_source_file *find_known(const sp_source_files *files, const char *key)
{
    sp_source_file *file = files->all;
    while (file && strcmp(file->key, key) != 0) {
        files->unit->compilation.steps += 8;
        file = file->next;
    }
    return file;
}

static char *with_slashes(sp_compilation *compilation, const char *path)
{
    char *copy = sp_take_text(compilation, path, strlen(path));
    for (char *slash = copy; (slash = strchr(slash, '\\'));) {
        *slash = '/';
    }
    return copy;
}

static char *absolute(sp_compilation *compilation, const char *path, sp_position at)
{
    char full[SP_PATH_SIZE];
    if (!sp_path_make_absolute(path, full)) {
        sp_refuse(compilation, at, "%s", sp_error());
    }
    return sp_take_text(compilation, full, strlen(full));
}

static sp_source_file *read_file(sp_source_files *files, const char *path, sp_position at)
{
    sp_unit *unit = files->unit;
    sp_compilation *compilation = &unit->compilation;
    const char *full = absolute(compilation, path, at);
    const char *key = sp_path_shorten(with_slashes(compilation, full));
    sp_source_file *known = find_known(files, key);
    if (known) {
        return known;
    }
    size_t size;
    char *bytes = sp_file_read(path, SP_MAX_SOURCE_BYTES, &size);
    char *kept = bytes ? sp_arena_copy(&compilation->arena, bytes, size) : NULL;
    free(bytes);
    if (!kept) {
        SP_APPEND(compilation, unit->absent, full);
        sp_refuse(compilation, at, "%s", sp_error());
    }
    SP_APPEND(compilation, unit->files, (sp_shader_file){full, sp_hash_bytes(kept, size)});
    return add_file(files, (sp_source_file){key, path}, kept, size);
}

static bool is_same_name(const char *a, const char *b)
{
    return sp_path_same_letters(a, b, SIZE_MAX);
}

static sp_source_file *find_in_memory(sp_source_files *files, const sp_shader_include *list,
                                      const char *folder, const char *name)
{
    while (list && list->name && !is_same_name(list->name, name)) {
        list++;
    }
    if (!list || !list->name) {
        return NULL;
    }
    const char *key = sp_take_printed(&files->unit->compilation, "%s%s", folder, list->name);
    sp_source_file *known = find_known(files, key);
    sp_source_file file = {key, key, .is_in_memory = true};
    return known ? known : add_file(files, file, list->source, strlen(list->source));
}

static char *beside(sp_compilation *compilation, const char *path, const char *name)
{
    return sp_take_printed(compilation, "%.*s%s", (int)(sp_path_name(path) - path), path, name);
}

static sp_source_file *find_on_disk(sp_source_files *files, const sp_source_file *includer,
                                    const char *name, sp_position at)
{
    sp_unit *unit = files->unit;
    sp_compilation *compilation = &unit->compilation;
    bool is_absolute = name[0] == '/' || (name[0] && name[1] == ':');
    const char *const *folder = unit->origin.include_folders;
    char *path = beside(compilation, is_absolute ? "" : includer->name, name);
    sp_charge(compilation, at, 1000);
    while (!sp_path_find(path)) {
        const char *full = absolute(compilation, path, at);
        SP_APPEND(compilation, unit->absent, full);
        if (is_absolute || !*folder) {
            return NULL;
        }
        path = sp_take_printed(compilation, "%s/%s", *folder++, name);
    }
    return read_file(files, path, at);
}

sp_source_file *sp_open_include(sp_source_files *files, const sp_source_file *includer,
                                const char *name, sp_position at)
{
    sp_unit *unit = files->unit;
    sp_compilation *compilation = &unit->compilation;
    name = with_slashes(compilation, name);
    const char *relative = sp_path_shorten(beside(compilation, includer->name, name));
    bool is_built_in = includer->is_in_memory &&
                       strncmp(includer->key, BUILT_IN_FOLDER, strlen(BUILT_IN_FOLDER)) == 0;
    uint32_t absent = unit->absent.count;
    sp_source_file *file = NULL;
    if (!is_built_in) {
        file = includer->is_in_memory ? find_in_memory(files, unit->origin.includes, "", relative)
                                      : NULL;
        file = file ? file : find_in_memory(files, unit->origin.includes, "", name);
        file = file ? file : find_on_disk(files, includer, name, at);
    }
    const char *last = sp_path_name(name);
    const char *folder = sp_take_text(compilation, name, (size_t)(last - name));
    if (!file && (!*folder || is_same_name(folder, BUILT_IN_FOLDER))) {
        file = find_in_memory(files, sp_built_in_includes, BUILT_IN_FOLDER, last);
    }
    if (!file) {
        sp_refuse(compilation, at, "cannot find the included file %s", name);
    }
    unit->absent.count = absent;
    return file;
}

// --- The main source ---

static const char *copy_text(sp_compilation *compilation, const char *text)
{
    return text ? sp_take_text(compilation, text, strlen(text)) : NULL;
}

static const char *const *copy_list(sp_compilation *compilation, const char *const *list,
                                    bool of_paths)
{
    size_t count = 0;
    while (list && list[count]) {
        count++;
    }
    const char **copy = sp_take(compilation, count + 1, sizeof *copy);
    for (size_t i = 0; i < count; i++) {
        copy[i] = of_paths ? absolute(compilation, list[i], 0) : copy_text(compilation, list[i]);
    }
    return copy;
}

static const sp_shader_include *copy_includes(sp_compilation *compilation,
                                              const sp_shader_include *list)
{
    size_t count = 0;
    while (list && list[count].name) {
        count++;
    }
    sp_shader_include *copy = sp_take(compilation, count + 1, sizeof *copy);
    for (size_t i = 0; i < count; i++) {
        if (!list[i].source) {
            sp_refuse(compilation, 0, "the include %s has no source", list[i].name);
        }
        copy[i].name = copy_text(compilation, list[i].name);
        copy[i].source = copy_text(compilation, list[i].source);
    }
    return copy;
}

sp_source_file *sp_open_main_source(sp_source_files *files, const sp_shader_desc *desc)
{
    sp_unit *unit = files->unit;
    sp_compilation *compilation = &unit->compilation;
    sp_shader_desc *origin = &unit->origin;
    origin->source = copy_text(compilation, desc->source);
    origin->defines = copy_list(compilation, desc->defines, false);
    origin->include_folders = copy_list(compilation, desc->include_folders, true);
    origin->includes = copy_includes(compilation, desc->includes);
    origin->reflected = desc->reflected;
    char *path = sp_take_text(compilation, compilation->name, strlen(compilation->name));
    if (desc->source) {
        origin->path = absolute(compilation, path, 0);
        return add_file(files, (sp_source_file){"", path}, desc->source, strlen(desc->source));
    }
    char *respelled = with_slashes(compilation, path);
    path = sp_path_find(path) || !sp_path_find(respelled) ? path : respelled;
    origin->path = absolute(compilation, path, 0);
    if (!sp_path_find(path)) {
        SP_APPEND(compilation, unit->absent, origin->path);
        sp_refuse(compilation, 0, "no such file");
    }
    return read_file(files, path, 0);
}
