#include "shaderc/reflect.h"

#include "shaderc/layout.h"
#include "shaderc/rewriter.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    BINDING_COUNT = SP_BINDING_SAMPLERS + SP_MAX_SAMPLER_SLOTS
};

uint32_t sp_location_word(const sp_spirv *module, uint32_t variable)
{
    const sp_instruction *decoration =
        sp_spirv_find_decoration(module, variable, SP_SPIRV_WHOLE, SpvDecorationLocation);
    return decoration && decoration->operand_count > 2 ? decoration->start + 3 : 0;
}

static bool has(const sp_spirv *module, uint32_t id, SpvDecoration decoration)
{
    return sp_spirv_decoration(module, id, SP_SPIRV_WHOLE, decoration, NULL);
}

static void describe_variable(const sp_spirv *module, sp_shape shape, sp_variable *variable)
{
    char *semantic = variable->semantic;
    snprintf(semantic, SP_NAME_SIZE, "%s", sp_spirv_name(module, variable->id, SP_SPIRV_WHOLE));
    size_t length = strlen(semantic);
    while (length > 0 && isdigit((unsigned char)semantic[length - 1])) {
        length--;
    }
    variable->description = (sp_shader_variable){
        .semantic_index = (int)(strtoul(semantic + length, NULL, 10) & INT32_MAX),
        .type = shape.scalar->op == SpvOpTypeFloat ? SP_SCALAR_FLOAT
                : sp_operand(shape.scalar, 1)      ? SP_SCALAR_INT
                                                   : SP_SCALAR_UINT,
        .components = (int)shape.components,
        .interpolation = has(module, variable->id, SpvDecorationFlat) ? SP_INTERPOLATE_FLAT
                         : has(module, variable->id, SpvDecorationNoPerspective)
                             ? SP_INTERPOLATE_LINEAR
                             : SP_INTERPOLATE_PERSPECTIVE,
        .centroid = has(module, variable->id, SpvDecorationCentroid),
    };
    semantic[length] = '\0';
}

static bool add_variable(sp_spirv *module, const sp_instruction *variable, sp_reflection *out)
{
    bool is_input = sp_operand(variable, 0) == SpvStorageClassInput;
    uint32_t word = sp_location_word(module, variable->id);
    if (!word) {
        uint32_t built_in = 0;
        sp_spirv_decoration(module, variable->id, SP_SPIRV_WHOLE, SpvDecorationBuiltIn, &built_in);
        out->shader.writes_depth |= built_in == SpvBuiltInFragDepth;
        return true;
    }
    const char *name = sp_spirv_name(module, variable->id, SP_SPIRV_WHOLE);
    sp_shape shape = sp_shape_of(module, sp_spirv_pointee(module, variable->id)->id);
    if (!is_input && out->shader.stage == SP_STAGE_PIXEL) {
        uint32_t target = module->words[word];
        if (target >= SP_MAX_COLOR_TARGETS || out->shader.target_components[target]) {
            return sp_fail("SV_Target%u is written twice, or past the limit of %d targets", target,
                           SP_MAX_COLOR_TARGETS);
        }
        out->shader.target_components[target] = (uint8_t)shape.components;
        return true;
    }
    sp_variables *list = is_input ? &out->inputs : &out->outputs;
    const char *noun = is_input ? "inputs" : "outputs";
    if (list->count == SP_MAX_VARYINGS) {
        return sp_fail("%s is past the limit of %d %s of up to four components", name,
                       SP_MAX_VARYINGS, noun);
    }
    for (int i = 0; i < list->count; i++) {
        if (strcmp(sp_spirv_name(module, list->items[i].id, SP_SPIRV_WHOLE), name) == 0) {
            return sp_fail("two %s have the semantic %s", noun, name);
        }
    }
    module->words[word] = (uint32_t)list->count;
    sp_variable *added = &list->items[list->count++];
    added->id = variable->id;
    describe_variable(module, shape, added);
    return true;
}

static uint32_t binding_of(const sp_spirv *module, uint32_t variable)
{
    uint32_t binding = BINDING_COUNT;
    sp_spirv_decoration(module, variable, SP_SPIRV_WHOLE, SpvDecorationBinding, &binding);
    return binding;
}

static bool add_resource(const sp_spirv *module, uint32_t variable, uint32_t users[BINDING_COUNT],
                         sp_shader *shader)
{
    const char *name = sp_spirv_name(module, variable, SP_SPIRV_WHOLE);
    const sp_instruction *type = sp_spirv_pointee(module, variable);
    sp_resource_kind kind = type->op == SpvOpTypeStruct  ? SP_RESOURCE_CBUFFER
                            : type->op == SpvOpTypeImage ? SP_RESOURCE_TEXTURE
                                                         : SP_RESOURCE_SAMPLER;
    const sp_register_space *space = &sp_register_spaces[kind];
    uint32_t binding = binding_of(module, variable);
    uint32_t slot = binding - space->first_binding;
    if (slot >= (uint32_t)space->slots || type->op == SpvOpTypeArray) {
        return sp_fail("%s has no single register", name);
    }
    if (users[binding]) {
        return sp_spirv_fail(
            module, sp_spirv_first_use(module, variable), "%s and %s both use register %c%u",
            sp_spirv_name(module, users[binding], SP_SPIRV_WHOLE), name, space->letter, slot);
    }
    users[binding] = variable;
    if (kind == SP_RESOURCE_CBUFFER) {
        shader->constant_sizes[slot] =
            sp_spirv_child_count(module, sp_spirv_child(module, type, 0)) * SP_REGISTER_BYTES;
    } else if (kind == SP_RESOURCE_TEXTURE) {
        shader->texture_mask |= 1u << slot;
        shader->texture_kinds[slot] = sp_operand(type, 1) == SpvDimCube ? SP_TEXTURE_CUBE
                                      : sp_operand(type, 3)             ? SP_TEXTURE_2D_ARRAY
                                                                        : SP_TEXTURE_2D;
    } else {
        shader->sampler_mask |= 1u << slot;
    }
    return true;
}

// The bit for the register that a texture or sampler was loaded from.
static uint32_t slot_bit(const sp_spirv *module, uint32_t value, uint32_t first_binding)
{
    uint32_t slot = binding_of(module, sp_operand(sp_spirv_def(module, value), 0)) - first_binding;
    return slot < SP_MAX_TEXTURE_SLOTS ? 1u << slot : 0;
}

static bool add_sampling(const sp_spirv *module, const sp_instruction *use, sp_shader *shader)
{
    // SPIRV-Cross cannot write it as HLSL.
    if (use->op == SpvOpImageDrefGather) {
        return sp_spirv_fail(module, use, "the back ends do not support GatherCmp; use SampleCmp");
    }
    bool compares =
        use->op == SpvOpImageSampleDrefImplicitLod || use->op == SpvOpImageSampleDrefExplicitLod;
    uint32_t options = sp_operand(use, compares || use->op == SpvOpImageGather ? 3 : 2);
    if (options & (SpvImageOperandsOffsetMask | SpvImageOperandsConstOffsetsMask)) {
        return sp_spirv_fail(module, use, "the back ends support only one constant texel offset");
    }
    if (use->op == SpvOpImageFetch) {
        return true;
    }
    const sp_instruction *pair = sp_spirv_def(module, sp_operand(use, 0));
    uint32_t texture = slot_bit(module, sp_operand(pair, 0), SP_BINDING_TEXTURES);
    uint32_t sampler = slot_bit(module, sp_operand(pair, 1), SP_BINDING_SAMPLERS);
    if (!texture || !sampler) {
        return sp_spirv_fail(module, use, "a texture or sampler cannot be chosen at run time");
    }
    shader->compared_texture_mask |= compares ? texture : 0;
    shader->comparison_sampler_mask |= compares ? sampler : 0;
    return true;
}

bool sp_reflect(sp_spirv *module, sp_reflection *out)
{
    *out = (sp_reflection){.shader.stage =
                               sp_is_vertex_shader(module) ? SP_STAGE_VERTEX : SP_STAGE_PIXEL};
    uint32_t users[BINDING_COUNT] = {0};
    bool ok = true;
    for (size_t i = 0; ok && i < module->instruction_count; i++) {
        const sp_instruction *instruction = &module->instructions[i];
        SpvOp op = instruction->op;
        uint32_t storage = sp_operand(instruction, 0);
        out->shader.discards |= op == SpvOpKill;
        if (sp_is_resource(instruction)) {
            ok = add_resource(module, instruction->id, users, &out->shader);
        } else if (op == SpvOpVariable &&
                   (storage == SpvStorageClassInput || storage == SpvStorageClassOutput)) {
            ok = add_variable(module, instruction, out);
        } else if (op >= SpvOpImageSampleImplicitLod && op <= SpvOpImageDrefGather) {
            ok = add_sampling(module, instruction, &out->shader);
        }
    }
    return ok;
}
