// The methods of textures and typed buffers in HLSL.
#include "shader/writers/hlsl.h"

#include "shader/writers/hlsl_outputs.h"

// Which of a SIZE's results GetDimensions() gives, before any count of mips or samples.
static const char *const extents[] = {
    [SP_TEXTURE_2D] = "xy",          [SP_TEXTURE_2D_ARRAY] = "xyz", [SP_TEXTURE_CUBE] = "xy",
    [SP_TEXTURE_CUBE_ARRAY] = "xyz", [SP_TEXTURE_1D] = "x",         [SP_TEXTURE_1D_ARRAY] = "xz",
    [SP_TEXTURE_3D] = "xyz",
};

static const char *result_type(const sp_ir_resource *resource)
{
    return resource->type == SP_SCALAR_FLOAT ? "float4" : "uint4";
}

static bool has_mips(const sp_ir_resource *resource)
{
    return resource->view_kind == SP_VIEW_TEXTURE && resource->kind == SP_REGISTER_TEXTURE;
}

// --- Sampling ---

// An offset must be a literal, unless it is a gather's.
static const char *texel_offset(const sp_hlsl_writer *w, const sp_ir_value *values)
{
    const char *list = NULL;
    int count = 0;
    for (; count < 3 && values[count]; count++) {
        const sp_ir_instruction *at = sp_ir_at(w->module, values[count]);
        list = sp_hlsl_list(w, list,
                            at->op == SP_IR_CONSTANT
                                ? sp_take_printed(w->compilation, "%d", (int32_t)at->literal)
                                : sp_hlsl_value(w, values[count]));
    }
    return count < 2 ? list : sp_take_printed(w->compilation, "int%d(%s)", count, list);
}

static const char *sampling_method(const sp_hlsl_writer *w, const sp_ir_access *access)
{
    static const char *const channels[] = {"Red", "Green", "Blue", "Alpha"};
    bool compares = access->operands[SP_IR_REFERENCE] != 0;
    switch (access->method) {
    case SP_IR_SAMPLE:
        return compares ? "SampleCmp" : access->operands[SP_IR_LEVEL] ? "SampleBias" : "Sample";
    case SP_IR_SAMPLE_LEVEL:
        return compares ? "SampleCmpLevelZero" : "SampleLevel";
    case SP_IR_SAMPLE_GRADIENT:
        return "SampleGrad";
    default:
        return sp_take_printed(w->compilation, "Gather%s%s", compares ? "Cmp" : "",
                               channels[access->component]);
    }
}

static const char *sampling_arguments(const sp_hlsl_writer *w, const sp_ir_value *operands)
{
    const char *list =
        sp_hlsl_resource_name(w, sp_ir_resource_of(w->module, operands[SP_IR_SAMPLER]));
    list = sp_hlsl_list(w, list, sp_hlsl_vector(w, "float", &operands[SP_IR_COORDINATES], 4));
    sp_ir_access_operand number = operands[SP_IR_REFERENCE] ? SP_IR_REFERENCE : SP_IR_LEVEL;
    list = sp_hlsl_list(w, list, sp_hlsl_value(w, operands[number]));
    list = sp_hlsl_list(w, list, sp_hlsl_vector(w, "float", &operands[SP_IR_DDX], 3));
    list = sp_hlsl_list(w, list, sp_hlsl_vector(w, "float", &operands[SP_IR_DDY], 3));
    return sp_hlsl_list(w, list, texel_offset(w, &operands[SP_IR_OFFSET]));
}

// --- Texels ---

static const char *load_arguments(const sp_hlsl_writer *w, const sp_ir_resource *resource,
                                  const sp_ir_value *operands)
{
    const char *list = sp_hlsl_vector(w, "int", &operands[SP_IR_COORDINATES], 3);
    const char *level = operands[SP_IR_LEVEL] ? sp_hlsl_value(w, operands[SP_IR_LEVEL]) : "0";
    if (!has_mips(resource)) {
        return resource->view_kind == SP_VIEW_MULTISAMPLED ? sp_hlsl_list(w, list, level) : list;
    }
    int count = 1;
    while (count < 3 && operands[SP_IR_COORDINATES + count]) {
        count++;
    }
    return sp_take_printed(w->compilation, "int%d(%s, %s)", count + 1, list, level);
}

// A texel of a `u` register.
static const char *texel(const sp_hlsl_writer *w, const char *texture, const sp_ir_value *operands)
{
    return sp_take_printed(w->compilation, "%s[%s]", texture,
                           sp_hlsl_vector(w, "uint", &operands[SP_IR_COORDINATES], 3));
}

static void fetch(sp_hlsl_writer *w, const sp_ir_resource *resource, const sp_ir_value *operands,
                  const char *name)
{
    static const char *const paddings[] = {NULL, ", 0, 0, 1", ", 0, 1", ", 1", ""};
    const char *texture = sp_hlsl_resource_name(w, resource);
    const char *type = result_type(resource);
    if (resource->kind == SP_REGISTER_WRITABLE) {
        sp_hlsl_line(w, "%s %s = %s(%s%s);", type, name, type, texel(w, texture, operands),
                     paddings[resource->components]);
    } else {
        sp_hlsl_line(w, "%s %s = %s.Load(%s);", type, name, texture,
                     load_arguments(w, resource, operands));
    }
}

// Wine on llvmpipe would measure every pixel's level at the first one's, so the halving is done
// here.
static void measure(sp_hlsl_writer *w, const sp_ir_resource *resource, sp_ir_value level,
                    const char *name)
{
    const char *list = has_mips(resource) ? "0u" : NULL;
    const char *axes = resource->view_kind == SP_VIEW_TYPED ? "x" : extents[resource->texture_kind];
    for (; *axes; axes++) {
        list = sp_hlsl_list(w, list, sp_take_printed(w->compilation, "%s.%c", name, *axes));
    }
    if (has_mips(resource) || resource->view_kind == SP_VIEW_MULTISAMPLED) {
        list = sp_hlsl_list(w, list, sp_take_printed(w->compilation, "%s.w", name));
    }
    sp_hlsl_line(w, "uint4 %s = 1;", name);
    sp_hlsl_line(w, "%s.GetDimensions(%s);", sp_hlsl_resource_name(w, resource), list);
    if (level &&
        !(sp_ir_is_constant(w->module, level) && sp_ir_at(w->module, level)->literal == 0)) {
        const char *halved = resource->texture_kind == SP_TEXTURE_3D ? "xyz" : "xy";
        sp_hlsl_line(w, "%s.%s = max(%s.%s >> %s, min(%s.%s, 1u));", name, halved, name, halved,
                     sp_hlsl_value(w, level), name, halved);
    }
}

void sp_hlsl_access_texels(sp_hlsl_writer *w, const sp_ir_access *access, const char *name)
{
    const sp_ir_value *operands = access->operands;
    const sp_ir_resource *resource = sp_ir_resource_of(w->module, operands[SP_IR_RESOURCE]);
    const char *texture = sp_hlsl_resource_name(w, resource);
    const char *arguments = operands[SP_IR_SAMPLER] ? sampling_arguments(w, operands) : "";
    switch (access->method) {
    case SP_IR_SIZE:
        measure(w, resource, operands[SP_IR_LEVEL], name);
        break;
    case SP_IR_FETCH:
        fetch(w, resource, operands, name);
        break;
    case SP_IR_WRITE_TEXEL:
        sp_hlsl_line(w, "%s = %s;", texel(w, texture, operands),
                     sp_hlsl_vector(w, sp_hlsl_scalar_name(resource->type), &operands[SP_IR_VALUES],
                                    resource->components));
        break;
    case SP_IR_ATOMIC:
        sp_hlsl_atomic(w, access, texel(w, texture, operands), resource->type == SP_SCALAR_INT,
                       name);
        break;
    case SP_IR_LEVEL_OF_DETAIL:
        sp_hlsl_line(w,
                     "float2 %s = float2(%s.CalculateLevelOfDetail(%s), "
                     "%s.CalculateLevelOfDetailUnclamped(%s));",
                     name, texture, arguments, texture, arguments);
        break;
    default:
        // A comparison gives one float, which this repeats. Wine's compiler types it as four.
        sp_hlsl_line(w, "%s %s = %s.%s(%s);", result_type(resource), name, texture,
                     sampling_method(w, access), arguments);
    }
}
