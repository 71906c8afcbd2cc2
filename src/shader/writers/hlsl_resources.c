// Cbuffers, textures and samplers in HLSL. Each is named after its register.
#include "shader/writers/hlsl.h"

#include "shader/passes/interface.h"

enum {
    REGISTER_BYTES = 16
};

static const struct texture_kind {
    const char *type;
    bool has_layers;
} texture_kinds[] = {
    [SP_TEXTURE_2D] = {"Texture2D"},
    [SP_TEXTURE_2D_ARRAY] = {"Texture2DArray", true},
    [SP_TEXTURE_CUBE] = {"TextureCube"},
};

static const char *name_of(const sp_hlsl_writer *w, const sp_ir_resource *resource)
{
    return sp_take_printed(w->compilation, "%c%d", sp_register_files[resource->kind].letter,
                           resource->slot);
}

static void declare(sp_hlsl_writer *w, const sp_ir_resource *resource)
{
    const char *name = name_of(w, resource);
    switch (resource->kind) {
    case SP_REGISTER_CONSTANTS:
        sp_hlsl_line(w, "cbuffer constants%d : register(%s) { uint4 %s[%d]; };", resource->slot,
                     name, name, resource->size / REGISTER_BYTES);
        break;
    case SP_REGISTER_TEXTURE:
    case SP_REGISTER_WRITABLE:
        sp_hlsl_line(w, "%s %s : register(%s);", texture_kinds[resource->texture_kind].type, name,
                     name);
        break;
    case SP_REGISTER_SAMPLER:
        sp_hlsl_line(w, "Sampler%sState %s : register(%s);", resource->compares ? "Comparison" : "",
                     name, name);
        break;
    }
}

void sp_hlsl_declare_resources(sp_hlsl_writer *w)
{
    for (uint32_t i = 0; i < w->module->resources.count; i++) {
        if (w->module->resources.items[i].used) {
            declare(w, &w->module->resources.items[i]);
        }
    }
}

const char *sp_hlsl_uniform(const sp_hlsl_writer *w, const sp_ir_instruction *uniform)
{
    sp_ir_value row = uniform->operands[0];
    return sp_take_printed(w->compilation, "b%d[%s%s%u].%c",
                           w->module->resources.items[uniform->index].slot,
                           row ? sp_hlsl_value(w, row) : "", row ? " + " : "", uniform->literal / 4,
                           "xyzw"[uniform->literal % 4]);
}

// --- Textures ---

// `item` may be NULL.
static const char *add_to(const sp_hlsl_writer *w, const char *list, const char *item)
{
    return list && item ? sp_take_printed(w->compilation, "%s, %s", list, item)
           : list       ? list
                        : item;
}

// A vector of as many of the values as there are, up to `most`, or NULL if there are none.
static const char *join(const sp_hlsl_writer *w, const char *scalar, const sp_ir_value *values,
                        int most)
{
    const char *list = NULL;
    int count = 0;
    for (; count < most && values[count]; count++) {
        list = add_to(w, list, sp_hlsl_value(w, values[count]));
    }
    return count < 2 ? list : sp_take_printed(w->compilation, "%s%d(%s)", scalar, count, list);
}

// An offset must be a literal.
static const char *texel_offset(const sp_hlsl_writer *w, const sp_ir_value *values)
{
    const char *list = NULL;
    int count = 0;
    for (; count < 3 && values[count]; count++) {
        int texels = (int32_t)sp_ir_at(w->module, values[count])->literal;
        list = add_to(w, list, sp_take_printed(w->compilation, "%d", texels));
    }
    return count < 2 ? list : sp_take_printed(w->compilation, "int%d(%s)", count, list);
}

static const char *sampling_method(const sp_ir_access *access)
{
    static const char *const gathers[] = {"GatherRed", "GatherGreen", "GatherBlue", "GatherAlpha"};
    bool compares = access->operands[SP_IR_REFERENCE] != 0;
    switch (access->method) {
    case SP_IR_SAMPLE:
        return compares ? "SampleCmp" : access->operands[SP_IR_LEVEL] ? "SampleBias" : "Sample";
    case SP_IR_SAMPLE_LEVEL:
        return compares ? "SampleCmpLevelZero" : "SampleLevel";
    case SP_IR_SAMPLE_GRADIENT:
        return "SampleGrad";
    default:
        return gathers[access->component];
    }
}

static const char *sampling_arguments(const sp_hlsl_writer *w, const sp_ir_value *operands)
{
    const char *list = name_of(w, sp_ir_resource_of(w->module, operands[SP_IR_SAMPLER]));
    list = add_to(w, list, join(w, "float", &operands[SP_IR_COORDINATES], 4));
    sp_ir_access_operand number = operands[SP_IR_REFERENCE] ? SP_IR_REFERENCE : SP_IR_LEVEL;
    list = add_to(w, list, sp_hlsl_value(w, operands[number]));
    list = add_to(w, list, join(w, "float", &operands[SP_IR_DDX], 3));
    list = add_to(w, list, join(w, "float", &operands[SP_IR_DDY], 3));
    return add_to(w, list, texel_offset(w, &operands[SP_IR_OFFSET]));
}

// The coordinates and then the level.
static const char *texel_location(const sp_hlsl_writer *w, const sp_ir_value *operands)
{
    sp_ir_value parts[4] = {0};
    int count = 0;
    for (; count < 3 && operands[SP_IR_COORDINATES + count]; count++) {
        parts[count] = operands[SP_IR_COORDINATES + count];
    }
    parts[count] = operands[SP_IR_LEVEL];
    return join(w, "int", parts, 4);
}

static void measure(sp_hlsl_writer *w, const sp_ir_resource *texture, sp_ir_value level,
                    const char *name)
{
    const char *layers = texture_kinds[texture->texture_kind].has_layers
                             ? sp_take_printed(w->compilation, "%s.z, ", name)
                             : "";
    sp_hlsl_line(w, "uint4 %s = 0;", name);
    sp_hlsl_line(w, "%s.GetDimensions(%s, %s.x, %s.y, %s%s.w);", name_of(w, texture),
                 sp_hlsl_value(w, level), name, name, layers, name);
}

void sp_hlsl_access(sp_hlsl_writer *w, const sp_ir_access *access, const char *name)
{
    const sp_ir_value *operands = access->operands;
    const sp_ir_resource *resource = sp_ir_resource_of(w->module, operands[SP_IR_RESOURCE]);
    const char *texture = name_of(w, resource);
    const char *arguments = operands[SP_IR_SAMPLER] ? sampling_arguments(w, operands) : "";
    switch (access->method) {
    case SP_IR_SIZE:
        measure(w, resource, operands[SP_IR_LEVEL], name);
        break;
    case SP_IR_FETCH:
        sp_hlsl_line(w, "float4 %s = %s.Load(%s);", name, texture, texel_location(w, operands));
        break;
    case SP_IR_LEVEL_OF_DETAIL:
        sp_hlsl_line(w,
                     "float2 %s = float2(%s.CalculateLevelOfDetail(%s), "
                     "%s.CalculateLevelOfDetailUnclamped(%s));",
                     name, texture, arguments, texture, arguments);
        break;
    default:
        // A comparison gives one float, which this repeats. Wine's compiler types it as four.
        sp_hlsl_line(w, "float4 %s = %s.%s(%s);", name, texture, sampling_method(access),
                     arguments);
    }
}
