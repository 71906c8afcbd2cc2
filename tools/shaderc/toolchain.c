#include "shaderc/toolchain.h"

#include "base/file.h"
#include "base/memory.h"
#include "shaderc/process.h"

#include <stdlib.h>
#include <string.h>

enum {
    MAX_ARGUMENTS = 16
};

// A program that turns one file into another.
typedef struct tool_run {
    const char *arguments[MAX_ARGUMENTS]; // The files are added.
    const void *input;
    size_t input_size;
    sp_text *warnings;
    char *output;
    size_t output_size;
} tool_run;

// Failures of the tools that do not say what to do about them.
static const struct {
    const char *sign;
    const char *advice;
} known_failures[] = {
    {"VUID-StandaloneSpirv-Input-07290", "a bool cannot pass between stages; use uint"},
    {"VUID-FrontFacing-FrontFacing-04231", "SV_IsFrontFace must be a bool"},
    {"conflicting output location", "each SV_Target needs an output of its own, not in an array"},
    {"OpImageDrefGather", "the back ends do not support GatherCmp; use SampleCmp"},
    {"only 2, 3, or 4 co", "a matrix needs at least two rows and columns; use a vector"},
    {"Variable cannot be replaced", "an array of textures or samplers needs a constant index; "
                                    "mark the loop [unroll], or use a Texture2DArray"},
};

static bool line_has(const char *line, size_t length, const char *text)
{
    const char *found = strstr(line, text);
    return found && found < line + length;
}

// Leaves out glslc's totals, its repeat of a syntax error, and the name of the scratch file.
static void keep_messages(const char *log, const char *scratch, sp_text *out)
{
    for (const char *line = log; *line;) {
        if (strncmp(line, scratch, strlen(scratch)) == 0) {
            line += strlen(scratch) + strspn(line + strlen(scratch), ": ");
        }
        size_t length = strcspn(line, "\r\n");
        if (length > 0 && !line_has(line, length, " generated.") &&
            !(out->length && line_has(line, length, "HLSL parsing failed"))) {
            sp_text_print(out, "%s%.*s", out->length ? "\n" : "", (int)length, line);
        }
        line += length + strspn(line + length, "\r\n");
    }
}

static bool explain(const char *messages)
{
    for (size_t i = 0; i < SP_COUNT_OF(known_failures); i++) {
        if (strstr(messages, known_failures[i].sign)) {
            return sp_fail("%s", known_failures[i].advice);
        }
    }
    if (strstr(messages, "internal error")) {
        return sp_fail("glslc cannot compile this. The usual cause is a comparison or an intrinsic "
                       "on a whole matrix, or a matrix of integers: work a row at a time.\n%s",
                       messages);
    }
    return sp_fail("%s", messages);
}

static bool run_on_files(tool_run *run, const char *input, const char *output, const char *log)
{
    size_t count = 0;
    while (run->arguments[count]) {
        count++;
    }
    run->arguments[count++] = "-o";
    run->arguments[count++] = output;
    run->arguments[count] = input;
    int status = 0;
    size_t size = 0;
    char *printed = NULL;
    if (!sp_file_write(input, run->input, run->input_size) ||
        !sp_run_process(run->arguments, log, &status) ||
        !(printed = sp_file_read(log, SP_SPIRV_MAX_BYTES, &size))) {
        return false;
    }
    sp_text messages = {0};
    keep_messages(printed, input, &messages);
    if (status == 0) {
        if (run->warnings && messages.length) {
            sp_text_print(run->warnings, "%s\n", sp_text_string(&messages));
        }
        run->output = sp_file_read(output, SP_SPIRV_MAX_BYTES, &run->output_size);
    } else if (messages.length) {
        explain(sp_text_string(&messages));
    } else {
        sp_fail("%s failed with status %d", run->arguments[0], status);
    }
    sp_text_free(&messages);
    free(printed);
    return run->output != NULL;
}

static bool run_tool(const sp_toolchain *tools, tool_run *run)
{
    static const char *const suffixes[] = {"in", "out", "log"};
    sp_text paths[SP_COUNT_OF(suffixes)] = {{0}};
    bool ok = true;
    for (size_t i = 0; i < SP_COUNT_OF(paths); i++) {
        sp_text_print(&paths[i], "%s.%s", tools->scratch, suffixes[i]);
        ok &= !paths[i].failed;
    }
    ok = ok && run_on_files(run, paths[0].bytes, paths[1].bytes, paths[2].bytes);
    for (size_t i = 0; i < SP_COUNT_OF(paths); i++) {
        remove(sp_text_string(&paths[i]));
        sp_text_free(&paths[i]);
    }
    return ok;
}

static bool run_to_spirv(const sp_toolchain *tools, tool_run *run, sp_spirv *out)
{
    bool ok = run_tool(tools, run) && sp_spirv_parse(out, run->output, run->output_size);
    free(run->output);
    return ok;
}

bool sp_preprocess_hlsl(const sp_toolchain *tools, const sp_text *source, sp_text *out)
{
    tool_run run = {{tools->glslc, "-x", "hlsl", "-E"}, sp_text_string(source), source->length};
    if (source->failed || !run_tool(tools, &run)) {
        return false;
    }
    sp_text_append(out, run.output, run.output_size);
    free(run.output);
    return !out->failed;
}

bool sp_compile_hlsl(const sp_toolchain *tools, const sp_text *source, sp_stages stage,
                     const char *entry_point, sp_text *warnings, sp_spirv *out)
{
    sp_text entry_option = {0};
    sp_text_print(&entry_option, "-fentry-point=%s", entry_point);
    // Even at -O0, glslc inlines HLSL and removes what is unused.
    tool_run run = {{tools->glslc, "-x", "hlsl", "--target-env=vulkan1.1", "-O0", "-g",
                     "-fhlsl_functionality1", "-fauto-map-locations",
                     stage == SP_STAGE_VERTEX ? "-fshader-stage=vert" : "-fshader-stage=frag",
                     sp_text_string(&entry_option)},
                    sp_text_string(source),
                    source->length,
                    warnings};
    bool ok = !source->failed && !entry_option.failed && run_to_spirv(tools, &run, out);
    sp_text_free(&entry_option);
    return ok;
}

bool sp_inline_spirv(const sp_toolchain *tools, const sp_spirv *module, sp_spirv *out)
{
    tool_run run = {{tools->spirv_opt, "--target-env=vulkan1.1", "--skip-block-layout",
                     "--freeze-spec-const", "--fold-spec-const-op-composite", "--legalize-hlsl"},
                    module->words,
                    module->word_count * sizeof(uint32_t)};
    return run_to_spirv(tools, &run, out);
}

bool sp_optimize_spirv(const sp_toolchain *tools, const sp_spirv *module, sp_spirv *out)
{
    // Texel offsets and the indices of texture arrays may become constant only as loops unroll.
    tool_run run = {{tools->spirv_opt, "--target-env=vulkan1.1", "--before-hlsl-legalization", "-O",
                     "--descriptor-scalar-replacement", "--eliminate-dead-code-aggressive",
                     "--compact-ids"},
                    module->words,
                    module->word_count * sizeof(uint32_t)};
    return run_to_spirv(tools, &run, out);
}
