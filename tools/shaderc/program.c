#include "shaderc/program.h"

#include "base/file.h"
#include "base/memory.h"
#include "shader/lanes/lanes.h"
#include "shaderc/descriptor.h"
#include "shaderc/header.h"
#include "shaderc/spirv/read.h"

#include <string.h>

#define BANNER "// Written by southpaw-shaderc. Do not edit.\n"

typedef struct naming {
    sp_program *program;
    const sp_shader *shader;
    const char *symbol;
} naming;

static void name_entry_point(void *context)
{
    naming *job = context;
    sp_program *program = job->program;
    if (!program->names.prefix) {
        program->names =
            sp_begin_names(&program->unit->compilation, program->given_prefix, program->file_name);
        sp_write_shared_tables(job->shader, program->names.prefix, &program->descriptors);
    }
    // A shader is named "FILE:ENTRY", and either part may hold a colon.
    const char *label = job->shader->name;
    size_t length = strlen(program->file_name);
    bool has_file = strncmp(label, program->file_name, length) == 0 && label[length] == ':';
    job->symbol = sp_take_name(&program->names, has_file ? label + length + 1 : label, "");
}

bool sp_program_add(sp_program *program, sp_compiled *compiled, const char **identifier)
{
    const sp_shader *shader = &compiled->shader;
    naming job = {program, shader};
    if (!sp_attempt(&program->unit->compilation, name_entry_point, &job)) {
        return false;
    }
    *identifier = job.symbol + strlen(program->names.prefix) + 1;
    sp_write_descriptor(shader, program->names.prefix, job.symbol, &program->descriptors);
    sp_text_print(&program->entry_points, "extern const sp_shader %s; // A %s shader.\n",
                  job.symbol, shader->stage == SP_STAGE_VERTEX ? "vertex" : "pixel");
    return sp_write_c(&compiled->graph, shader->stage, job.symbol, &program->cpu_code) ||
           sp_fail("%s: %s", shader->name, sp_error());
}

static void declare(void *context)
{
    sp_program *program = context;
    sp_write_declarations(program->unit, &program->names, &program->declarations);
}

bool sp_program_finish(sp_program *program)
{
    return sp_attempt(&program->unit->compilation, declare, program) &&
           !program->declarations.failed && !program->entry_points.failed &&
           !program->descriptors.failed;
}

static void write_header(const sp_program *program, sp_text *out)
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
        program->names.prefix, program->names.prefix, sp_text_string(&program->declarations),
        sp_text_string(&program->entry_points));
}

// Each file has its own copy of the code, so that none has to name another.
static void write_cpu_code(const sp_program *program, const char *condition, const char *lanes,
                           sp_text *out)
{
    sp_text_print(out,
                  "#if %s\n%s#include <southpaw/runtime/lanes.h>\n\n%s\n"
                  "#include <southpaw/runtime/lanes_end.h>\n#endif\n",
                  condition, lanes, sp_text_string(&program->cpu_code));
}

static void write_avx2(const sp_program *program, sp_text *out)
{
    sp_text_print(out, "#include <southpaw/runtime/generated.h>\n\n");
    write_cpu_code(program, "SP_GENERATE_AVX", "#define SP_LANES_AVX2\n", out);
}

static void write_avx512(const sp_program *program, sp_text *out)
{
    sp_text_print(out, "#include <southpaw/runtime/generated.h>\n\n");
    write_cpu_code(program, "SP_GENERATE_AVX", "#define SP_LANES_AVX512\n", out);
}

static void write_source(const sp_program *program, sp_text *out)
{
    sp_text_print(out, "#include <southpaw/runtime/generated.h>\n\n%s",
                  sp_text_string(&program->descriptors));
    write_cpu_code(program, "SP_GENERATE_BASELINE", "", out);
}

// None ends in plain .c, since make's built-in rules would link x.hlsl.c over x.hlsl.
static const struct {
    const char *ending;
    void (*write)(const sp_program *program, sp_text *out);
} outputs[] = {
    {".h", write_header},
    {".main.c", write_source},
    {".avx2.c", write_avx2},
    {".avx512.c", write_avx512},
};

bool sp_program_write(const sp_program *program, const char *stem)
{
    bool ok = true;
    for (size_t i = 0; ok && i < SP_COUNT_OF(outputs); i++) {
        sp_text path = {0};
        sp_text text = {0};
        sp_text_print(&path, "%s%s", stem, outputs[i].ending);
        sp_text_print(&text, BANNER);
        outputs[i].write(program, &text);
        ok = !path.failed && !text.failed && sp_file_write(path.bytes, text.bytes, text.length);
        sp_text_free(&path);
        sp_text_free(&text);
    }
    return ok;
}

void sp_program_remove(const char *stem)
{
    for (size_t i = 0; i < SP_COUNT_OF(outputs); i++) {
        sp_text path = {0};
        sp_text_print(&path, "%s%s", stem, outputs[i].ending);
        remove(sp_text_string(&path));
        sp_text_free(&path);
    }
}

void sp_program_free(sp_program *program)
{
    sp_text_free(&program->declarations);
    sp_text_free(&program->entry_points);
    sp_text_free(&program->descriptors);
    sp_text_free(&program->cpu_code);
}

bool sp_check_spirv(const void *bytes, size_t size)
{
    sp_unit unit = {0};
    sp_compiled compiled = {0};
    sp_program program = {&unit, "check.spv"};
    const char *identifier;
    bool ok = sp_compile_spirv(&unit, program.file_name, bytes, size, &compiled) &&
              sp_program_add(&program, &compiled, &identifier) && sp_program_finish(&program);
    sp_program_free(&program);
    sp_compiled_free(&compiled);
    sp_unit_close(&unit);
    return ok;
}
