#include "shaderc/compile.h"

#include "base/file.h"
#include "shaderc/entry_points.h"
#include "shaderc/header.h"
#include "shaderc/normalize.h"
#include "shaderc/prepare.h"
#include "shaderc/program.h"
#include "shaderc/toolchain.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#ifdef _WIN32
#include <process.h>
#else
#include <unistd.h>
#endif

typedef struct job {
    const sp_compile_options *options;
    sp_text *warnings;
    sp_toolchain tools;
    const char *stem; // The outputs' path, without their endings.
    sp_program program;
    sp_text_list files_read;
} job;

static bool keep_module(const job *work, const sp_spirv *module, const char *name)
{
    sp_text path = {0};
    sp_text_print(&path, "%s.", work->stem);
    sp_write_identifier(&path, name, strlen(name));
    sp_text_print(&path, ".spv");
    bool ok = !path.failed &&
              sp_file_write(path.bytes, module->words, module->word_count * sizeof(uint32_t));
    sp_text_free(&path);
    return ok;
}

static bool add_module(job *work, const sp_spirv *module, const sp_declarations *declarations,
                       const char *name)
{
    sp_spirv normalized = {0};
    sp_spirv optimized = {0};
    bool ok = sp_normalize(module, declarations, &normalized) &&
              sp_optimize_spirv(&work->tools, &normalized, &optimized);
    if (ok) {
        ok = sp_program_add(&work->program, &optimized, name, true);
        ok &= !work->options->keep || keep_module(work, &optimized, name);
    }
    sp_spirv_free(&normalized);
    sp_spirv_free(&optimized);
    return ok;
}

static bool compile_spirv(job *work, const char *path)
{
    size_t size = 0;
    void *bytes = sp_file_read(path, SP_SPIRV_MAX_BYTES, &size);
    if (!bytes) {
        return false;
    }
    sp_spirv given = {0};
    sp_spirv module = {0};
    sp_declarations declarations = {0};
    sp_program *program = &work->program;
    bool ok =
        sp_text_list_add(&work->files_read, path) && sp_spirv_parse(&given, bytes, size) &&
        sp_inline_spirv(&work->tools, &given, &module) &&
        sp_declare_from_spirv(&module, &declarations) &&
        sp_write_declarations(&module, &declarations, program->prefix, &program->declarations) &&
        add_module(work, &module, &declarations,
                   sp_operand_text(sp_spirv_find(&module, SpvOpEntryPoint), 2));
    sp_declarations_free(&declarations);
    sp_spirv_free(&module);
    sp_spirv_free(&given);
    free(bytes);
    return ok || sp_fail("%s: %s", path, sp_error());
}

// Whether a message's first line has a ":12:" in it.
static bool has_line_number(const char *message)
{
    for (const char *at = message; *at && *at != '\n'; at++) {
        if (at[0] == ':' && isdigit((unsigned char)at[1]) &&
            at[1 + strspn(at + 1, "0123456789")] == ':') {
            return true;
        }
    }
    return false;
}

static bool compile_entry(job *work, sp_outline *outline, const sp_entry_point *entry)
{
    sp_text source = {0};
    sp_write_prepared(outline, &source);
    sp_text_print(&source, "%s", sp_text_string(&entry->wrapper));
    sp_spirv module = {0};
    bool ok = !entry->wrapper.failed &&
              sp_compile_hlsl(&work->tools, &source, entry->stage, entry->name, NULL, &module) &&
              add_module(work, &module, &outline->declarations, entry->name);
    sp_spirv_free(&module);
    sp_text_free(&source);
    if (!ok && !has_line_number(sp_error())) {
        return sp_token_fail(entry->place, "%s: %s", entry->name, sp_error());
    }
    return ok;
}

// glslc checks the whole file each time, so its errors and warnings come from here, once.
static bool compile_declarations(job *work, sp_outline *outline)
{
    sp_text source = {0};
    sp_spirv module = {0};
    sp_program *program = &work->program;
    bool ok =
        sp_write_probe(outline, &source) &&
        sp_compile_hlsl(&work->tools, &source, SP_STAGE_PIXEL, SP_PROBE, work->warnings, &module) &&
        sp_write_declarations(&module, &outline->declarations, program->prefix,
                              &program->declarations);
    sp_spirv_free(&module);
    sp_text_free(&source);
    if (!ok && !has_line_number(sp_error())) {
        return sp_fail("%s: %s", work->files_read.items[0], sp_error());
    }
    return ok;
}

static bool preprocess(job *work, const char *path, sp_text *out)
{
    const sp_compile_options *options = work->options;
    sp_text joined = {0};
    sp_text_print(&joined, "#line 1 \"<command line>\"\n");
    for (size_t i = 0; i < options->defines.count; i++) {
        const char *define = options->defines.items[i];
        int length = (int)strcspn(define, "=");
        sp_text_print(&joined, "#define %.*s %s\n", length, define,
                      define[length] ? define + length + 1 : "1");
    }
    bool ok = sp_join_includes(path, &options->include_folders, &work->files_read, &joined) &&
              sp_preprocess_hlsl(&work->tools, &joined, out);
    sp_text_free(&joined);
    return ok;
}

static bool compile_hlsl(job *work, const char *path)
{
    sp_text text = {0};
    sp_outline outline = {0};
    sp_entry_points entries = {0};
    bool ok = preprocess(work, path, &text) &&
              sp_read_outline(sp_text_string(&text), work->warnings, &outline);
    ok = ok && compile_declarations(work, &outline) &&
         sp_find_entry_points(&outline, work->files_read.items[0], &work->options->entry_points,
                              &entries);
    for (size_t i = 0; ok && i < entries.count; i++) {
        ok = compile_entry(work, &outline, &entries.items[i]);
    }
    sp_entry_points_free(&entries);
    sp_outline_free(&outline);
    sp_text_free(&text);
    return ok;
}

static void write_make_path(sp_text *out, const char *path)
{
    for (; *path; path++) {
        sp_text_print(out, "%s%c", *path == '$' ? "$" : strchr(" #", *path) ? "\\" : "", *path);
    }
}

// Included files are also targets, so that make carries on when one is deleted.
static bool write_depfile(const job *work)
{
    sp_text path = {0};
    sp_text rules = {0};
    sp_text_print(&path, "%s.d", work->stem);
    write_make_path(&rules, work->stem);
    sp_text_print(&rules, ".h:");
    for (size_t i = 0; i < work->files_read.count; i++) {
        sp_text_print(&rules, " ");
        write_make_path(&rules, work->files_read.items[i]);
    }
    sp_text_print(&rules, "\n");
    for (size_t i = 1; i < work->files_read.count; i++) {
        write_make_path(&rules, work->files_read.items[i]);
        sp_text_print(&rules, ":\n");
    }
    bool ok = !path.failed && !rules.failed && sp_file_write(path.bytes, rules.bytes, rules.length);
    sp_text_free(&path);
    sp_text_free(&rules);
    return ok;
}

static void write_prefix(sp_text *out, const char *given, const char *name, const char *extension)
{
    size_t length = given ? strlen(given) : 0;
    if (isdigit((unsigned char)(length ? given : name)[0])) {
        sp_text_print(out, "shader_");
    }
    sp_write_identifier(out, given, length);
    sp_text_print(out, "%s", length && given[length - 1] != '_' ? "_" : "");
    sp_write_identifier(out, name, (size_t)(extension - name));
}

bool sp_compile_file(const char *path, const sp_compile_options *options, sp_text *warnings)
{
    const char *name = path;
    for (const char *at = path; *at; at++) {
        name = *at == '/' || *at == '\\' ? at + 1 : name;
    }
    const char *extension = strchr(name, '.') ? strrchr(name, '.') : name + strlen(name);
    bool is_spirv =
        sp_token_begins(&(sp_token){.text = extension, .length = (int)strlen(extension)}, ".spv");
    sp_text prefix = {0};
    sp_text stem = {0};
    sp_text scratch = {0};
    write_prefix(&prefix, options->prefix, name, extension);
    sp_text_print(&stem, "%s/%s", options->output_folder, name);
    sp_text_print(&scratch, "%s.%d", sp_text_string(&stem), (int)getpid());
    job work = {options,
                warnings,
                {options->glslc, options->spirv_opt, scratch.bytes},
                sp_text_string(&stem),
                {name, prefix.bytes}};
    // Old outputs go first, in case this run is cut short.
    if (!stem.failed) {
        sp_program_remove(work.stem);
    }
    bool ok = !prefix.failed && !stem.failed && !scratch.failed &&
              (is_spirv ? compile_spirv : compile_hlsl)(&work, path) && write_depfile(&work) &&
              sp_program_write(&work.program, work.stem);
    if (!ok && !stem.failed) {
        sp_program_remove(work.stem);
    }
    sp_program_free(&work.program);
    sp_text_list_free(&work.files_read);
    sp_text_free(&prefix);
    sp_text_free(&stem);
    sp_text_free(&scratch);
    return ok;
}
