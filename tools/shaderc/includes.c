#include "shaderc/includes.h"

#include "base/memory.h"
#include "shaderc/source_file.h"

#include <stdlib.h>
#include <string.h>

typedef struct joiner {
    const sp_text_list *folders;
    sp_text_list *files;
    sp_text *out;
} joiner;

typedef struct open_file {
    const struct open_file *includer;
    int depth;
    size_t index; // In joiner.files.
    int line;
} open_file;

bool sp_text_list_add(sp_text_list *list, const char *item)
{
    if (!SP_RESERVE(list->items, list->capacity, list->count + 1)) {
        return false;
    }
    list->items[list->count] = sp_copy_text(item);
    return list->items[list->count++] != NULL;
}

void sp_text_list_free(sp_text_list *list)
{
    for (size_t i = 0; i < list->count; i++) {
        free(list->items[i]);
    }
    free(list->items);
    *list = (sp_text_list){0};
}

static const char *skip_blanks(const char *at)
{
    return at + strspn(at, " \t");
}

// What follows `word`, or NULL if `at` is NULL or starts with something else.
static const char *after(const char *at, const char *word)
{
    at = at ? skip_blanks(at) : NULL;
    return at && strncmp(at, word, strlen(word)) == 0 ? skip_blanks(at + strlen(word)) : NULL;
}

static void mark_line(const joiner *join, const open_file *file, int line)
{
    sp_text_print(join->out, "#line %d \"", line);
    for (const char *at = join->files->items[file->index]; *at; at++) {
        sp_text_append(join->out, strchr("\"\n", *at) ? "_" : at, 1);
    }
    sp_text_print(join->out, "\"\n");
}

static bool find_include(const joiner *join, const open_file *file, const char *name, sp_text *path)
{
    const char *includer = join->files->items[file->index];
    sp_text folder = {0};
    sp_text_append(&folder, includer, (size_t)(strrchr(includer, '/') - includer));
    bool found = sp_find_source_file(sp_text_string(&folder), name, path);
    sp_text_free(&folder);
    for (size_t i = 0; !found && i < join->folders->count; i++) {
        found = sp_find_source_file(join->folders->items[i], name, path);
    }
    return found;
}

static bool join_file(const joiner *join, const open_file *includer, const char *path);

static bool include(const joiner *join, const open_file *file, const char *operand)
{
    size_t length = strcspn(operand + 1, *operand == '<' ? ">\n" : "\"\n");
    sp_text name = {0};
    sp_text path = {0};
    bool ok = true;
    if (!strchr("\"<", *operand) || operand[1 + length] == '\n') {
        sp_text_print(join->out, "#error include needs a name in quotes or angle brackets\n");
    } else {
        sp_text_append(&name, operand + 1, length);
        if (find_include(join, file, sp_text_string(&name), &path)) {
            ok = join_file(join, file, path.bytes);
        } else {
            sp_text_print(join->out, "#error \"cannot find the included file ");
            for (const char *at = sp_text_string(&name); *at; at++) {
                sp_text_append(join->out, *at == '\\' ? "/" : at, 1);
            }
            sp_text_print(join->out, "\"\n");
        }
    }
    sp_text_free(&name);
    sp_text_free(&path);
    return ok;
}

static bool join_lines(const joiner *join, open_file *file, const char *text)
{
    bool once = false;
    mark_line(join, file, 1);
    for (file->line = 1; *text; file->line++) {
        size_t length = strcspn(text, "\n") + 1;
        const char *directive = after(text, "#");
        const char *operand = after(directive, "include");
        bool is_once = !once && after(after(directive, "pragma"), "once");
        if (operand) {
            if (!include(join, file, operand)) {
                return false;
            }
        } else if (is_once) {
            once = true;
            sp_text_print(join->out, "#define SP_INCLUDED_%zu\n", file->index);
        } else {
            sp_text_append(join->out, text, length);
        }
        // The text that a condition skips may have held a #line.
        if (operand || after(directive, "el") || after(directive, "endif")) {
            mark_line(join, file, file->line + 1);
        }
        text += length;
    }
    return true;
}

static bool join_file(const joiner *join, const open_file *includer, const char *path)
{
    open_file file = {includer, includer ? includer->depth + 1 : 0};
    sp_text_list *files = join->files;
    while (file.index < files->count && strcmp(files->items[file.index], path) != 0) {
        file.index++;
    }
    // Files may include each other only if they are guarded, and then a second copy adds nothing.
    for (const open_file *open = includer; open; open = open->includer) {
        if (open->index == file.index) {
            return true;
        }
    }
    if (includer &&
        (file.depth > SP_MAX_INCLUDE_DEPTH || join->out->length > SP_MAX_SOURCE_BYTES)) {
        return sp_fail("%s:%d: includes nest more than %d deep, or add up to more than %d MiB",
                       files->items[includer->index], includer->line, SP_MAX_INCLUDE_DEPTH,
                       SP_MAX_SOURCE_BYTES >> 20);
    }
    sp_text text = {0};
    sp_text_print(join->out, "#ifndef SP_INCLUDED_%zu\n", file.index);
    bool ok = (file.index < files->count || sp_text_list_add(files, path)) &&
              sp_read_source_file(path, &text) && join_lines(join, &file, text.bytes);
    sp_text_print(join->out, "#endif\n");
    sp_text_free(&text);
    return ok && !join->out->failed;
}

bool sp_join_includes(const char *path, const sp_text_list *folders, sp_text_list *files,
                      sp_text *out)
{
    sp_text full = {0};
    bool ok = (sp_find_source_file(".", path, &full) || sp_fail("%s: no such file", path)) &&
              join_file(&(joiner){folders, files, out}, NULL, full.bytes);
    sp_text_free(&full);
    return ok;
}
