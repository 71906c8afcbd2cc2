#include "shaderc/program.h"

#include "base/file.h"
#include "base/memory.h"
#include "shaderc/descriptor.h"
#include "shaderc/gpu.h"
#include "shaderc/header.h"
#include "shaderc/normalize.h"
#include "shaderc/translate.h"

#include <string.h>

#define BANNER "// Written by southpaw-shaderc. Do not edit.\n"

static bool add_descriptor(sp_program *program, sp_spirv *module, sp_descriptor descriptor,
                           bool with_hlsl)
{
    sp_reflection reflection;
    sp_spirv vulkan = {0};
    sp_spirv direct3d = {0};
    sp_text hlsl = {0};
    bool ok = sp_reflect(module, &reflection) && sp_adapt_to_gpu(module, SP_GPU_VULKAN, &vulkan) &&
              sp_adapt_to_gpu(module, SP_GPU_DIRECT3D, &direct3d) &&
              (!with_hlsl || sp_write_hlsl(&direct3d, descriptor.name, &hlsl));
    if (ok) {
        descriptor.reflection = &reflection;
        descriptor.vulkan = &vulkan;
        descriptor.hlsl = sp_text_string(&hlsl);
        sp_write_descriptor(&descriptor, &program->descriptors);
        sp_text_print(&program->declarations, "extern const sp_shader %s; // A %s shader.\n",
                      descriptor.symbol,
                      reflection.shader.stage == SP_STAGE_VERTEX ? "vertex" : "pixel");
    }
    sp_spirv_free(&vulkan);
    sp_spirv_free(&direct3d);
    sp_text_free(&hlsl);
    return ok;
}

bool sp_program_add(sp_program *program, sp_spirv *module, const char *name, bool with_hlsl)
{
    sp_text symbol = {0};
    sp_text label = {0};
    sp_text_print(&symbol, "%s_", program->prefix);
    sp_write_identifier(&symbol, name, strlen(name));
    sp_text_print(&label, "%s:%s", program->file_name, name);
    bool ok =
        !symbol.failed && !label.failed &&
        add_descriptor(program, module, (sp_descriptor){symbol.bytes, label.bytes}, with_hlsl) &&
        sp_translate_to_c(module, symbol.bytes, &program->cpu_code);
    sp_text_free(&symbol);
    sp_text_free(&label);
    return ok;
}

static void write_header(const sp_program *program, sp_text *out)
{
    sp_text_print(out,
                  "#ifndef SP_SHADERS_%s_H\n#define SP_SHADERS_%s_H\n\n"
                  "#include <southpaw/gfx.h>\n#include <southpaw/math.h>\n\n"
                  "#ifdef __cplusplus\n"
                  "#define SP_CHECK_LAYOUT(condition) static_assert(condition, #condition)\n"
                  "extern \"C\" {\n#else\n"
                  "#define SP_CHECK_LAYOUT(condition) _Static_assert(condition, #condition)\n"
                  "#endif\n\n%s\n#undef SP_CHECK_LAYOUT\n#ifdef __cplusplus\n}\n#endif\n\n#endif\n",
                  program->prefix, program->prefix, sp_text_string(&program->declarations));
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
    bool ok =
        !program->declarations.failed && !program->descriptors.failed && !program->cpu_code.failed;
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
    sp_text_free(&program->descriptors);
    sp_text_free(&program->cpu_code);
}

bool sp_check_spirv(const void *bytes, size_t size)
{
    sp_spirv module;
    sp_spirv normalized = {0};
    sp_declarations declarations = {0};
    sp_program program = {"check.spv", "check"};
    bool ok =
        sp_spirv_parse(&module, bytes, size) && sp_declare_from_spirv(&module, &declarations) &&
        sp_write_declarations(&module, &declarations, program.prefix, &program.declarations) &&
        sp_normalize(&module, &declarations, &normalized) &&
        sp_program_add(&program, &normalized, "main", false);
    sp_program_free(&program);
    sp_declarations_free(&declarations);
    sp_spirv_free(&normalized);
    sp_spirv_free(&module);
    return ok;
}
