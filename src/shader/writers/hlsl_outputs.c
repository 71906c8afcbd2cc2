#include "shader/writers/hlsl_outputs.h"

#include "base/error.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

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

const char *sp_hlsl_interpolation(const sp_shader_variable *variable)
{
    static const char *const modifiers[2][3] = {
        {"", "centroid ", "sample "},
        {"noperspective ", "noperspective centroid ", "noperspective sample "},
    };
    if (variable->interpolation == SP_INTERPOLATE_FLAT || variable->type != SP_SCALAR_FLOAT) {
        return "nointerpolation ";
    }
    return modifiers[variable->interpolation == SP_INTERPOLATE_LINEAR]
                    [variable->per_sample ? 2 : variable->centroid];
}

SP_PRINTF(2) static void add(sp_hlsl_macros *macros, const char *format, ...)
{
    size_t length = strlen(macros->text);
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(macros->text + length, sizeof macros->text - length, format, arguments);
    va_end(arguments);
}

static void declare_output(sp_hlsl_macros *macros, const sp_hlsl_output *output, int index,
                           bool is_exact)
{
    const sp_shader_variable *variable = &output->variable;
    if (output->system == SP_SYSTEM_PRIMITIVE_ID) {
        add(macros, " uint varying%d : SV_PrimitiveID;", index);
        return;
    }
    add(macros, " %s%s%d varying%d : ", is_exact ? sp_hlsl_interpolation(variable) : "",
        sp_hlsl_scalar_name(variable->type), is_exact ? variable->components : 4, index);
    if (output->system == SP_SYSTEM_LAYER) {
        add(macros, "LAYER;");
    } else {
        add(macros, "TEXCOORD%d;", index);
    }
}

static void set_output(sp_hlsl_macros *macros, const sp_hlsl_output *output, int index,
                       bool is_exact)
{
    add(macros, " output.varying%d = ", index);
    if (output->source == SP_HLSL_ZEROS) {
        add(macros, "0;");
    } else if (output->system == SP_SYSTEM_POSITION) {
        add(macros, "output.position.%.*s;", is_exact ? output->variable.components : 4, "xyzw");
    } else if (output->system) {
        add(macros, "%s;", output->system == SP_SYSTEM_LAYER ? "layer" : "primitive_id");
    } else {
        add(macros, "varying%d.%.*s;", output->source, is_exact ? output->variable.components : 4,
            "xyzw");
    }
}

sp_hlsl_macros sp_hlsl_link_outputs(sp_stages stage, int streams, const sp_hlsl_output *outputs,
                                    int count)
{
    bool is_exact = stage == SP_STAGE_GEOMETRY;
    sp_hlsl_macros macros = {""};
    for (int stream = 0; stream == 0 || stream < streams; stream++) {
        add(&macros, "#define VARYINGS%d", stream);
        int declared = 0;
        for (int i = 0; i < count; i++) {
            if (outputs[i].variable.stream == stream) {
                declare_output(&macros, &outputs[i], i, is_exact);
                declared++;
            }
        }
        add(&macros, "\n#define SET_VARYINGS%d", stream);
        for (int i = 0; i < count; i++) {
            if (outputs[i].variable.stream == stream) {
                set_output(&macros, &outputs[i], i, is_exact);
            }
        }
        add(&macros, "\n");
        if (is_exact && declared == 0) {
            add(&macros, "#define NO_VARYINGS%d\n", stream);
        }
    }
    return macros;
}

sp_hlsl_macros sp_hlsl_link_patch(const sp_shader_variable *outputs, int output_count,
                                  const uint8_t *sources, int source_count)
{
    sp_hlsl_macros macros = {""};
    for (int per_patch = 0; per_patch < 2; per_patch++) {
        add(&macros, "#define %s_VARYINGS", per_patch ? "PATCH" : "POINT");
        for (int i = 0; i < output_count; i++) {
            if (outputs[i].per_patch == per_patch) {
                add(&macros, " %s4 varying%d : TEXCOORD%d;", sp_hlsl_scalar_name(outputs[i].type),
                    i, i);
            }
        }
        add(&macros, "\n");
    }
    for (int i = 0; i < source_count; i++) {
        add(&macros, "#define INPUT%d varying%d\n", i, sources[i]);
    }
    return macros;
}
