#include "shaderc/declarations.h"

#include "base/memory.h"

#include <southpaw/runtime/shader.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

const sp_register_space sp_register_spaces[SP_RESOURCE_KINDS] = {
    [SP_RESOURCE_CBUFFER] = {'b', SP_MAX_CONSTANT_SLOTS, SP_BINDING_CONSTANTS},
    [SP_RESOURCE_TEXTURE] = {'t', SP_MAX_TEXTURE_SLOTS, SP_BINDING_TEXTURES},
    [SP_RESOURCE_SAMPLER] = {'s', SP_MAX_SAMPLER_SLOTS, SP_BINDING_SAMPLERS},
};

// The operands of OpTypeImage.
enum {
    IMAGE_SAMPLED_TYPE,
    IMAGE_DIMENSION,
    IMAGE_DEPTH,
    IMAGE_ARRAYED,
    IMAGE_MULTISAMPLED,
    IMAGE_SAMPLED,
};

bool sp_declare_resource(sp_declarations *declarations, const sp_resource *resource)
{
    if (!SP_RESERVE(declarations->resources, declarations->resource_capacity,
                    declarations->resource_count + 1)) {
        return false;
    }
    declarations->resources[declarations->resource_count++] = *resource;
    return true;
}

static const sp_resource *find_overlap(const sp_declarations *declarations,
                                       const sp_resource *resource, int slot)
{
    for (size_t i = 0; i < declarations->resource_count; i++) {
        const sp_resource *other = &declarations->resources[i];
        if (other->kind == resource->kind && other->slot >= 0 &&
            other->slot < slot + resource->count && slot < other->slot + other->count) {
            return other;
        }
    }
    return NULL;
}

void sp_assign_registers(sp_declarations *declarations)
{
    for (size_t i = 0; i < declarations->resource_count; i++) {
        sp_resource *resource = &declarations->resources[i];
        if (resource->slot < 0) {
            int slot = 0;
            const sp_resource *other;
            while (slot < sp_register_spaces[resource->kind].slots &&
                   (other = find_overlap(declarations, resource, slot))) {
                slot = other->slot + other->count;
            }
            resource->slot = slot;
        }
    }
}

bool sp_is_resource(const sp_instruction *instruction)
{
    uint32_t storage = sp_operand(instruction, 0);
    return instruction->op == SpvOpVariable && storage != SpvStorageClassInput &&
           storage != SpvStorageClassOutput && storage != SpvStorageClassPrivate &&
           storage != SpvStorageClassFunction;
}

static const char *unsupported_image(const sp_spirv *module, const sp_instruction *type)
{
    uint32_t dimension = sp_operand(type, IMAGE_DIMENSION);
    if (sp_operand(type, IMAGE_SAMPLED) != 1) {
        return "an RWTexture or RWBuffer";
    }
    if (dimension != SpvDim2D && dimension != SpvDimCube) {
        return dimension == SpvDim1D   ? "a Texture1D"
               : dimension == SpvDim3D ? "a Texture3D"
                                       : "a Buffer";
    }
    if (sp_operand(type, IMAGE_MULTISAMPLED)) {
        return "a Texture2DMS";
    }
    if (dimension == SpvDimCube && sp_operand(type, IMAGE_ARRAYED)) {
        return "a TextureCubeArray";
    }
    if (sp_spirv_def(module, sp_operand(type, IMAGE_SAMPLED_TYPE))->op != SpvOpTypeFloat) {
        return "a texture of integers";
    }
    return NULL;
}

// Returns what the variable is, if the back ends lack that.
static const char *classify(const sp_spirv *module, const sp_instruction *variable,
                            sp_resource *resource)
{
    const sp_instruction *type = sp_spirv_pointee(module, variable->id);
    uint32_t storage = sp_operand(variable, 0);
    if (storage == SpvStorageClassUniformConstant) {
        if (type->op == SpvOpTypeArray) {
            resource->count = (int)(sp_spirv_child_count(module, type) & 0xFFFF);
            type = sp_spirv_child(module, type, 0);
        }
        resource->kind = type->op == SpvOpTypeSampler ? SP_RESOURCE_SAMPLER : SP_RESOURCE_TEXTURE;
        return type->op == SpvOpTypeSampler        ? NULL
               : type->op == SpvOpTypeImage        ? unsupported_image(module, type)
               : type->op == SpvOpTypeSampledImage ? "a texture and a sampler in one"
                                                   : "an array of arrays, or of no fixed size";
    }
    resource->kind = SP_RESOURCE_CBUFFER;
    if (storage == SpvStorageClassWorkgroup || storage == SpvStorageClassPushConstant) {
        return storage == SpvStorageClassWorkgroup ? "groupshared" : "a push constant";
    }
    if (storage != SpvStorageClassUniform ||
        sp_spirv_decoration(module, type->id, SP_SPIRV_WHOLE, SpvDecorationBufferBlock, NULL)) {
        return "a StructuredBuffer, ByteAddressBuffer or tbuffer";
    }
    return type->op == SpvOpTypeStruct ? NULL : "an array of cbuffers";
}

static const char *source_name(const sp_spirv *module, const sp_instruction *variable)
{
    const char *name = sp_spirv_name(module, variable->id, SP_SPIRV_WHOLE);
    if (!name[0]) {
        name = sp_spirv_name(module, sp_spirv_pointee(module, variable->id)->id, SP_SPIRV_WHOLE);
    }
    const char *scope = strrchr(name, ':');
    return scope ? scope + 1 : strncmp(name, "$Global", 7) == 0 ? SP_GLOBALS_NAME : name;
}

bool sp_describe_resource(const sp_spirv *module, const sp_declarations *declarations,
                          const sp_instruction *variable, sp_resource *resource)
{
    *resource = (sp_resource){.count = 1};
    snprintf(resource->name, SP_NAME_SIZE, "%s", source_name(module, variable));
    const char *unsupported = classify(module, variable, resource);
    if (unsupported) {
        return sp_spirv_fail(module, sp_spirv_first_use(module, variable->id),
                             "%s is %s, which the back ends do not support", resource->name,
                             unsupported);
    }
    if (!declarations->from_hlsl) {
        uint32_t binding = 0;
        sp_spirv_decoration(module, variable->id, SP_SPIRV_WHOLE, SpvDecorationBinding, &binding);
        // Compilers can add a base to each letter's registers, to keep them apart for Vulkan.
        uint32_t base = sp_register_spaces[resource->kind].first_binding;
        binding -= binding >= base ? base : 0;
        resource->slot = binding < 0xFFFF ? (int)binding : 0xFFFF;
        if (!resource->name[0]) {
            snprintf(resource->name, SP_NAME_SIZE, "%c%d",
                     sp_register_spaces[resource->kind].letter, resource->slot);
        }
        return true;
    }
    for (size_t i = 0; i < declarations->resource_count; i++) {
        const sp_resource *declared = &declarations->resources[i];
        if (declared->kind == resource->kind && strcmp(declared->name, resource->name) == 0) {
            resource->slot = declared->slot;
            return true;
        }
    }
    return sp_spirv_fail(module, sp_spirv_first_use(module, variable->id),
                         "%s needs a declaration of its own, outside any struct or typedef",
                         resource->name);
}

bool sp_declare_from_spirv(const sp_spirv *module, sp_declarations *declarations)
{
    for (size_t i = 0; i < module->first_function; i++) {
        const sp_instruction *variable = &module->instructions[i];
        sp_resource resource;
        if (sp_is_resource(variable) &&
            !(sp_describe_resource(module, declarations, variable, &resource) &&
              sp_declare_resource(declarations, &resource))) {
            return false;
        }
    }
    return true;
}

void sp_declarations_free(sp_declarations *declarations)
{
    free(declarations->resources);
    free(declarations->placements);
    *declarations = (sp_declarations){0};
}
