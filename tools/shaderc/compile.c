#include "shaderc/compile.h"

#include "base/file.h"
#include "shaderc/output.h"
#include "shaderc/spirv/read.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

typedef struct job {
    const char *path;
    const sp_compile_options *options;
    const char *stem; // The outputs' path, without their endings.
    sp_unit unit;
    sp_output output;
} job;

static bool add_entry_point(job *work, sp_compiled *compiled)
{
    const char *identifier = NULL;
    if (!sp_output_add(&work->output, compiled, &identifier)) {
        return false;
    }
    if (!work->options->keep) {
        return true;
    }
    sp_text path = {0};
    sp_text_print(&path, "%s.%s.spv", work->stem, identifier);
    bool ok = !path.failed && sp_file_write(path.bytes, compiled->shader.spirv,
                                            compiled->shader.spirv_words * sizeof(uint32_t));
    sp_text_free(&path);
    return ok;
}

static bool compile_spirv(job *work)
{
    size_t size = 0;
    void *bytes = sp_file_read(work->path, SP_SPIRV_MAX_BYTES, &size);
    if (!bytes) {
        return false;
    }
    work->unit.compilation.logger = work->options->logger;
    sp_compiled compiled = {0};
    bool ok = sp_compile_spirv(&work->unit, work->path, bytes, size, &compiled) &&
              add_entry_point(work, &compiled) && sp_output_finish(&work->output);
    sp_compiled_free(&compiled);
    free(bytes);
    return ok;
}

static bool compile_hlsl(job *work)
{
    const sp_compile_options *options = work->options;
    sp_shader_desc desc = {.path = work->path,
                           .defines = options->defines,
                           .include_folders = options->include_folders,
                           .logger = options->logger};
    sp_entry_points entries = {0};
    bool ok = sp_unit_open(&work->unit, &desc) &&
              sp_unit_find_entries(&work->unit, options->entry_points, &entries);
    for (uint32_t i = 0; ok && i < entries.count; i++) {
        sp_compiled compiled = {0};
        ok = sp_compile_entry(&work->unit, &entries.items[i], &compiled) &&
             add_entry_point(work, &compiled);
        sp_compiled_free(&compiled);
    }
    return ok && sp_output_finish(&work->output);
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
    const sp_shader_file *files = work->unit.files.items;
    uint32_t count = work->unit.files.count;
    sp_text path = {0};
    sp_text rules = {0};
    sp_text_print(&path, "%s.d", work->stem);
    write_make_path(&rules, work->stem);
    sp_text_print(&rules, ".h: ");
    write_make_path(&rules, count ? files[0].path : work->path);
    for (uint32_t i = 1; i < count; i++) {
        sp_text_print(&rules, " ");
        write_make_path(&rules, files[i].path);
    }
    sp_text_print(&rules, "\n");
    for (uint32_t i = 1; i < count; i++) {
        write_make_path(&rules, files[i].path);
        sp_text_print(&rules, ":\n");
    }
    bool ok = !path.failed && !rules.failed && sp_file_write(path.bytes, rules.bytes, rules.length);
    sp_text_free(&path);
    sp_text_free(&rules);
    return ok;
}

bool sp_compile_file(const char *path, const sp_compile_options *options)
{
    const char *name = path;
    for (const char *at = path; *at; at++) {
        name = *at == '/' || *at == '\\' ? at + 1 : name;
    }
    const char *extension = strrchr(name, '.');
    bool is_spirv = extension && strcasecmp(extension, ".spv") == 0;
    sp_text stem = {0};
    sp_text_print(&stem, "%s/%s", options->output_folder, name);
    if (stem.failed) {
        sp_text_free(&stem);
        return false;
    }
    job work = {path, options, stem.bytes};
    work.output = (sp_output){&work.unit, name, options->prefix};
    // Old outputs go first, in case this run is cut short.
    sp_output_remove(work.stem);
    bool ok = (is_spirv ? compile_spirv : compile_hlsl)(&work) && write_depfile(&work) &&
              sp_output_write(&work.output, work.stem);
    if (!ok) {
        sp_output_remove(work.stem);
    }
    sp_output_free(&work.output);
    sp_unit_close(&work.unit);
    sp_text_free(&stem);
    return ok;
}
