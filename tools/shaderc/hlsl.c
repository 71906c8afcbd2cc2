// SPIRV-Cross brings its own spirv.h, whose guard is that of the one already included.
#include "shaderc/gpu.h"

#include <signal.h>
#include <spirv_cross_c.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static const char *volatile shader_being_written;

// Debian's SPIRV-Cross fails an assertion on a few valid shaders.
static void explain_abort(int number)
{
    const char *const parts[] = {shader_being_written,
                                 ": SPIRV-Cross cannot write this shader for Direct3D 11; simplify "
                                 "its nested loops and early exits\n"};
    (void)number;
    for (int i = 0; i < 2; i++) {
        (void)!write(STDERR_FILENO, parts[i], strlen(parts[i]));
    }
    _Exit(EXIT_FAILURE);
}

static bool cross_compile(spvc_context context, const sp_spirv *module, const char **text)
{
    spvc_parsed_ir parsed = NULL;
    spvc_compiler compiler = NULL;
    spvc_compiler_options options = NULL;
    return spvc_context_parse_spirv(context, module->words, module->word_count, &parsed) ==
               SPVC_SUCCESS &&
           spvc_context_create_compiler(context, SPVC_BACKEND_HLSL, parsed,
                                        SPVC_CAPTURE_MODE_TAKE_OWNERSHIP,
                                        &compiler) == SPVC_SUCCESS &&
           spvc_compiler_create_compiler_options(compiler, &options) == SPVC_SUCCESS &&
           spvc_compiler_options_set_uint(options, SPVC_COMPILER_OPTION_HLSL_SHADER_MODEL, 50) ==
               SPVC_SUCCESS &&
           spvc_compiler_options_set_bool(options,
                                          SPVC_COMPILER_OPTION_FORCE_ZERO_INITIALIZED_VARIABLES,
                                          SPVC_TRUE) == SPVC_SUCCESS &&
           spvc_compiler_install_compiler_options(compiler, options) == SPVC_SUCCESS &&
           spvc_compiler_compile(compiler, text) == SPVC_SUCCESS;
}

// Just past the bracket that closes the first call in the text.
static const char *end_of_call(const char *text)
{
    int depth = 0;
    for (; *text; text++) {
        depth += (*text == '(') - (*text == ')');
        if (*text == ')' && depth == 0) {
            return text + 1;
        }
    }
    return text;
}

// A comparison gives one float, but Wine's compiler types it as the texture's four.
static void write_with_scalar_comparisons(const char *text, const char *end, sp_text *out)
{
    for (const char *call; (call = strstr(text, ".SampleCmp")) && call < end;) {
        sp_text_append(out, text, (size_t)(call + 1 - text));
        text = end_of_call(call);
        write_with_scalar_comparisons(call + 1, text, out);
        sp_text_print(out, ".x");
    }
    sp_text_append(out, text, (size_t)(end - text));
}

bool sp_write_hlsl(const sp_spirv *module, const char *name, sp_text *out)
{
    spvc_context context = NULL;
    if (spvc_context_create(&context) != SPVC_SUCCESS) {
        return sp_fail("out of memory");
    }
    const char *text = NULL;
    shader_being_written = name;
    void (*previous)(int) = signal(SIGABRT, explain_abort);
    bool ok = cross_compile(context, module, &text) ||
              sp_fail("for Direct3D 11: %s", spvc_context_get_last_error_string(context));
    signal(SIGABRT, previous);
    if (ok) {
        write_with_scalar_comparisons(text, text + strlen(text), out);
    }
    spvc_context_destroy(context);
    return ok && !out->failed;
}
