#include "shaderc/output.h"

#include "base/file.h"
#include "base/memory.h"
#include "shader/lanes/lanes.h"
#include "shader/stages.h"
#include "shaderc/descriptor.h"
#include "shaderc/header.h"
#include "shaderc/spirv/read.h"

#include <string.h>

#define BANNER "// Written by southpaw-shaderc. Do not edit.\n"

typedef struct naming {
    sp_output *output;
    const sp_shader *shader;
    const char *symbol;
} naming;

static void name_entry_point(void *context)
{
    naming *job = context;
    sp_output *output = job->output;
    if (!output->names.prefix) {
        output->names =
            sp_begin_names(&output->unit->compilation, output->given_prefix, output->file_name);
        sp_write_shared_tables(job->shader, output->names.prefix, &output->descriptors);
    }
    // A shader is named "FILE:ENTRY", and either part may hold a colon.
    const char *label = job->shader->name;
    size_t length = strlen(output->file_name);
    bool has_file = strncmp(label, output->file_name, length) == 0 && label[length] == ':';
    job->symbol = sp_take_name(&output->names, has_file ? label + length + 1 : label, "");
}

bool sp_output_add(sp_output *output, sp_compiled *compiled, const char **identifier)
{
    const sp_shader *shader = &compiled->shader;
    naming job = {output, shader};
    if (!sp_attempt(&output->unit->compilation, name_entry_point, &job)) {
        return false;
    }
    *identifier = job.symbol + strlen(output->names.prefix) + 1;
    sp_write_descriptor(shader, output->names.prefix, job.symbol, &output->descriptors);
    sp_text_print(&output->entry_points, "extern const sp_shader %s; // A %s shader.\n", job.symbol,
                  sp_stage_name(shader->stage));
    return sp_write_c(&compiled->graph, shader->stage, job.symbol, &output->cpu_code,
                      &output->programs) ||
           sp_fail("%s: %s", shader->name, sp_error());
}

static void declare(void *context)
{
    sp_output *output = context;
    sp_write_declarations(output->unit, &output->names, &output->declarations);
}

bool sp_output_finish(sp_output *output)
{
    return sp_attempt(&output->unit->compilation, declare, output) &&
           !output->declarations.failed && !output->entry_points.failed &&
           !output->descriptors.failed;
}

static void write_header(const sp_output *output, sp_text *out)
{
    sp_text_print(
        out,
        "#ifndef SP_SHADERS_%s_H\n#define SP_SHADERS_%s_H\n\n"
        "#include <southpaw/gfx.h>\n#include <southpaw/math.h>\n\n"
        "#ifdef __cplusplus\n"
        "#define SP_CHECK_LAYOUT(condition) static_assert(condition, #condition)\n"
        "extern \"C\" {\n#else\n"
        "#define SP_CHECK_LAYOUT(condition) _Static_assert(condition, #condition)\n"
        "#endif\n\n%s%s\n#undef SP_CHECK_LAYOUT\n#ifdef __cplusplus\n}\n#endif\n\n#endif\n",
        output->names.prefix, output->names.prefix, sp_text_string(&output->declarations),
        sp_text_string(&output->entry_points));
}

// Each file has its own copy of the code, so that none has to name another.
static void write_cpu_code(const sp_output *output, const char *condition, const char *lanes,
                           sp_text *out)
{
    sp_text_print(out,
                  "#if %s\n%s#include <southpaw/runtime/lanes.h>\n\n%s\n"
                  "#include <southpaw/runtime/lanes_end.h>\n#endif\n",
                  condition, lanes, sp_text_string(&output->cpu_code));
}

static void write_avx2(const sp_output *output, sp_text *out)
{
    sp_text_print(out, "#include <southpaw/runtime/generated.h>\n\n");
    write_cpu_code(output, "SP_GENERATE_AVX", "#define SP_LANES_AVX2\n", out);
}

static void write_avx512(const sp_output *output, sp_text *out)
{
    sp_text_print(out, "#include <southpaw/runtime/generated.h>\n\n");
    write_cpu_code(output, "SP_GENERATE_AVX512", "#define SP_LANES_AVX512\n", out);
}

static void write_source(const sp_output *output, sp_text *out)
{
    sp_text_print(out, "#include <southpaw/runtime/generated.h>\n\n");
    sp_text_print(out, "#if SP_GENERATE_PROGRAMS\n%s#endif\n\n%s",
                  sp_text_string(&output->programs), sp_text_string(&output->descriptors));
    write_cpu_code(output, "SP_GENERATE_BASELINE", "", out);
}

// None ends in plain .c, since make's built-in rules would link x.hlsl.c over x.hlsl.
static const struct {
    const char *ending;
    void (*write)(const sp_output *output, sp_text *out);
} outputs[] = {
    {".h", write_header},
    {".main.c", write_source},
    {".avx2.c", write_avx2},
    {".avx512.c", write_avx512},
};

bool sp_output_write(const sp_output *output, const char *stem)
{
    bool ok = true;
    for (size_t i = 0; ok && i < SP_COUNT_OF(outputs); i++) {
        sp_text path = {0};
        sp_text text = {0};
        sp_text_print(&path, "%s%s", stem, outputs[i].ending);
        sp_text_print(&text, BANNER);
        outputs[i].write(output, &text);
        ok = !path.failed && !text.failed && sp_file_write(path.bytes, text.bytes, text.length);
        sp_text_free(&path);
        sp_text_free(&text);
    }
    return ok;
}

void sp_output_remove(const char *stem)
{
    for (size_t i = 0; i < SP_COUNT_OF(outputs); i++) {
        sp_text path = {0};
        sp_text_print(&path, "%s%s", stem, outputs[i].ending);
        remove(sp_text_string(&path));
        sp_text_free(&path);
    }
}

void sp_output_free(sp_output *output)
{
    sp_text_free(&output->declarations);
    sp_text_free(&output->entry_points);
    sp_text_free(&output->descriptors);
    sp_text_free(&output->cpu_code);
    sp_text_free(&output->programs);
}

bool sp_check_spirv(const void *bytes, size_t size)
{
    sp_unit unit = {0};
    sp_compiled compiled = {0};
    sp_output output = {&unit, "check.spv"};
    const char *identifier;
    bool ok = sp_compile_spirv(&unit, output.file_name, bytes, size, &compiled) &&
              sp_output_add(&output, &compiled, &identifier) && sp_output_finish(&output);
    sp_output_free(&output);
    sp_compiled_free(&compiled);
    sp_unit_close(&unit);
    return ok;
}
