#include "shader/writers/hlsl_outputs.h"

#include <stdio.h>

const char *sp_hlsl_scalar_name(sp_scalar_type type)
{
    static const char *const names[] = {
        [SP_SCALAR_FLOAT] = "float",
        [SP_SCALAR_INT] = "int",
        [SP_SCALAR_UINT] = "uint",
        [SP_SCALAR_BOOL] = "uint",
    };
    return names[type];
}

sp_hlsl_macros sp_hlsl_link_outputs(const sp_shader_variable *variables, const uint8_t *sources,
                                    int count)
{
    sp_hlsl_macros macros;
    char *at = macros.text;
    const char *end = at + sizeof macros.text;
    at += snprintf(at, (size_t)(end - at), "#define VARYINGS");
    for (int i = 0; i < count; i++) {
        at += snprintf(at, (size_t)(end - at), " %s4 varying%d : TEXCOORD%d;",
                       sp_hlsl_scalar_name(variables[i].type), i, i);
    }
    at += snprintf(at, (size_t)(end - at), "\n#define SET_VARYINGS");
    for (int i = 0; i < count; i++) {
        at += snprintf(at, (size_t)(end - at), " output.varying%d = varying%d;", i, sources[i]);
    }
    snprintf(at, (size_t)(end - at), "\n");
    return macros;
}
