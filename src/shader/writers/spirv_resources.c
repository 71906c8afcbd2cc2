// Declares the resources in SPIR-V, reads cbuffers, and hands each ACCESS to its writer.
#include "shader/writers/spirv.h"

enum {
    REGISTER_BYTES = 16,
    CBUFFERS_SAFE_ON_LAVAPIPE = 3,
};

// --- Types ---

static uint32_t block_of(sp_assembler *a, uint32_t array, uint32_t stride)
{
    uint32_t block =
        sp_spirv_define(a, SP_SPIRV_GLOBALS, SPV_OP_TYPE_STRUCT, 0, SP_OPERANDS(array));
    sp_spirv_decorate(a, SP_OPERANDS(array, SPV_DECORATION_ARRAY_STRIDE, stride));
    sp_spirv_decorate(a, SP_OPERANDS(block, SPV_DECORATION_BLOCK));
    sp_spirv_put(a, SP_SPIRV_DECORATIONS, SPV_OP_MEMBER_DECORATE,
                 SP_OPERANDS(block, 0, SPV_DECORATION_OFFSET, 0));
    return block;
}

// An array of uint4, so that the layout is Direct3D's whatever the members are.
static uint32_t cbuffer_type(sp_assembler *a, const sp_ir_resource *cbuffer)
{
    uint32_t element = sp_spirv_type(a, SP_IR_WORD, 4);
    uint32_t length = sp_spirv_constant(a, SP_IR_WORD, (uint32_t)cbuffer->size / REGISTER_BYTES);
    uint32_t array =
        sp_spirv_define(a, SP_SPIRV_GLOBALS, SPV_OP_TYPE_ARRAY, 0, SP_OPERANDS(element, length));
    return block_of(a, array, REGISTER_BYTES);
}

// An array of words, for the same reason.
static uint32_t buffer_type(sp_assembler *a)
{
    uint32_t word = sp_spirv_type(a, SP_IR_WORD, 1);
    uint32_t array =
        sp_spirv_define(a, SP_SPIRV_GLOBALS, SPV_OP_TYPE_RUNTIME_ARRAY, 0, SP_OPERANDS(word));
    return block_of(a, array, sizeof(uint32_t));
}

static bool holds_words(const sp_ir_resource *view)
{
    return view->in_group || view->view_kind == SP_VIEW_STRUCTURED ||
           view->view_kind == SP_VIEW_RAW;
}

static sp_spirv_resource shape_of(sp_assembler *a, const sp_ir_resource *resource)
{
    if (resource->in_group) {
        uint32_t words = (uint32_t)resource->size / sizeof(uint32_t);
        uint32_t type = sp_spirv_array_type(a, sp_spirv_type(a, SP_IR_WORD, 1), words ? words : 1);
        return (sp_spirv_resource){SPV_STORAGE_WORKGROUP, type};
    }
    if (resource->kind == SP_REGISTER_CONSTANTS) {
        return (sp_spirv_resource){SPV_STORAGE_UNIFORM, cbuffer_type(a, resource)};
    }
    if (resource->kind == SP_REGISTER_SAMPLER) {
        return (sp_spirv_resource){SPV_STORAGE_UNIFORM_CONSTANT,
                                   sp_spirv_share(a, SPV_OP_TYPE_SAMPLER, 0, SP_NO_OPERANDS)};
    }
    return holds_words(resource) ? (sp_spirv_resource){SPV_STORAGE_BUFFER, buffer_type(a)}
                                 : (sp_spirv_resource){SPV_STORAGE_UNIFORM_CONSTANT,
                                                       sp_spirv_image_type(a, resource)};
}

// --- Cbuffers ---

static uint32_t load_word(sp_assembler *a, uint32_t cbuffer, uint32_t row, uint32_t component)
{
    uint32_t word = sp_spirv_type(a, SP_IR_WORD, 1);
    uint32_t type = sp_spirv_pointer_type(a, SPV_STORAGE_UNIFORM, word);
    uint32_t member = sp_spirv_constant(a, SP_IR_WORD, 0);
    uint32_t column = sp_spirv_constant(a, SP_IR_WORD, component);
    uint32_t pointer =
        sp_spirv_compute(a, SPV_OP_ACCESS_CHAIN, type, SP_OPERANDS(cbuffer, member, row, column));
    return sp_spirv_compute(a, SPV_OP_LOAD, word, SP_OPERANDS(pointer));
}

// Lavapipe 22.3 notes the uniforms that branches depend on, to inline them. It indexes its table of
// them with the wrong stride (lvp_inline_uniforms.c), so that one from a stage's fourth cbuffer or
// later overwrites other memory. It passes over uniforms whose address is not constant, so their
// addresses get a zero that it cannot see through: bit 1 of a square. On other drivers the mask
// stays 0, and all this folds away.
static uint32_t hidden_zero(sp_assembler *a, uint32_t cbuffer)
{
    uint32_t word = sp_spirv_type(a, SP_IR_WORD, 1);
    uint32_t mask = sp_spirv_specialized(a, SP_LAVAPIPE_CONSTANT_ID, 0);
    uint32_t any = load_word(a, cbuffer, sp_spirv_constant(a, SP_IR_WORD, 0), 0);
    uint32_t square = sp_spirv_compute(a, SPV_OP_I_MUL, word, SP_OPERANDS(any, any));
    return sp_spirv_compute(a, SPV_OP_BITWISE_AND, word, SP_OPERANDS(square, mask));
}

static void hide_later_cbuffers(sp_spirv_writer *w)
{
    sp_spirv_resource *by_slot[SP_MAX_CONSTANT_SLOTS] = {0};
    for (uint32_t i = 0; i < w->module->resources.count; i++) {
        const sp_ir_resource *resource = &w->module->resources.items[i];
        if (resource->used && resource->kind == SP_REGISTER_CONSTANTS) {
            by_slot[resource->slot] = &w->resources[i];
        }
    }
    uint32_t zero = 0;
    for (int slot = 0, count = 0; slot < SP_MAX_CONSTANT_SLOTS; slot++) {
        if (by_slot[slot] && ++count > CBUFFERS_SAFE_ON_LAVAPIPE) {
            zero = zero ? zero : hidden_zero(w->assembler, by_slot[slot]->variable);
            by_slot[slot]->hidden_zero = zero;
        }
    }
}

uint32_t sp_spirv_uniform(sp_spirv_writer *w, const sp_ir_instruction *uniform)
{
    sp_assembler *a = w->assembler;
    const sp_spirv_resource *cbuffer = &w->resources[uniform->index];
    uint32_t word = sp_spirv_type(a, SP_IR_WORD, 1);
    uint32_t row = sp_spirv_constant(a, SP_IR_WORD, uniform->literal / 4);
    const uint32_t terms[] = {sp_spirv_value(w, uniform->operands[0]), cbuffer->hidden_zero};
    for (int i = 0; i < 2; i++) {
        row = terms[i] ? sp_spirv_compute(a, SPV_OP_I_ADD, word, SP_OPERANDS(terms[i], row)) : row;
    }
    return load_word(a, cbuffer->variable, row, uniform->literal % 4);
}

// --- Declarations ---

static bool syncs_device_memory(const sp_ir_module *module)
{
    for (sp_ir_value value = 1; value < module->code.count; value++) {
        const sp_ir_instruction *at = sp_ir_at(module, value);
        if (at->op == SP_IR_BARRIER && (at->literal & SP_IR_SYNC_DEVICE_MEMORY)) {
            return true;
        }
    }
    return false;
}

// In Direct3D a barrier shows any write to the rest of the group. In Vulkan it shows only those to
// coherent variables.
static void decorate_view(sp_assembler *a, const sp_ir_resource *view, uint32_t variable,
                          bool has_barrier)
{
    bool is_writable = view->kind == SP_REGISTER_WRITABLE;
    if (is_writable && (view->coherent || has_barrier)) {
        sp_spirv_decorate(a, SP_OPERANDS(variable, SPV_DECORATION_COHERENT));
    } else if (!is_writable && holds_words(view)) {
        sp_spirv_decorate(a, SP_OPERANDS(variable, SPV_DECORATION_NON_WRITABLE));
    }
}

void sp_spirv_declare_resources(sp_spirv_writer *w)
{
    static const uint32_t first_bindings[] = {
        [SP_REGISTER_CONSTANTS] = SP_BINDING_CONSTANTS,
        [SP_REGISTER_TEXTURE] = SP_BINDING_TEXTURES,
        [SP_REGISTER_SAMPLER] = SP_BINDING_SAMPLERS,
        [SP_REGISTER_WRITABLE] = SP_BINDING_WRITABLES,
    };
    sp_assembler *a = w->assembler;
    int stage = sp_stage_row(w->module->stage);
    bool has_barrier = syncs_device_memory(w->module);
    w->resources = sp_take(a->compilation, w->module->resources.count, sizeof *w->resources);
    for (uint32_t i = 0; i < w->module->resources.count; i++) {
        const sp_ir_resource *resource = &w->module->resources.items[i];
        if (!resource->used) {
            continue;
        }
        sp_spirv_resource *made = &w->resources[i];
        *made = shape_of(a, resource);
        made->variable = sp_spirv_variable(a, made->storage, made->type, 0);
        if (resource->in_group) {
            continue;
        }
        uint32_t binding = sp_spirv_first_binding(stage) + first_bindings[resource->kind] +
                           (uint32_t)resource->slot;
        sp_spirv_decorate(
            a, SP_OPERANDS(made->variable, SPV_DECORATION_DESCRIPTOR_SET, sp_spirv_set(stage)));
        sp_spirv_decorate(a, SP_OPERANDS(made->variable, SPV_DECORATION_BINDING, binding));
        if (resource->kind == SP_REGISTER_TEXTURE || resource->kind == SP_REGISTER_WRITABLE) {
            decorate_view(a, resource, made->variable, has_barrier);
        }
    }
    hide_later_cbuffers(w);
}

// --- Accesses ---

uint32_t sp_spirv_access(sp_spirv_writer *w, const sp_ir_access *access)
{
    const sp_ir_resource *view = sp_ir_resource_of(w->module, access->operands[SP_IR_RESOURCE]);
    return holds_words(view) ? sp_spirv_use_words(w, access) : sp_spirv_use_image(w, access);
}

uint32_t sp_spirv_result(sp_spirv_writer *w, const sp_ir_instruction *result)
{
    const sp_ir_access *access = sp_ir_at(w->module, result->operands[0])->access;
    uint32_t all = w->ids[result->operands[0]];
    if (access->operands[SP_IR_REFERENCE] ? access->method != SP_IR_GATHER
                                          : access->method >= SP_IR_READ_WORD) {
        return all;
    }
    uint32_t type = sp_spirv_type(w->assembler, result->type, 1);
    return sp_spirv_compute(w->assembler, SPV_OP_COMPOSITE_EXTRACT, type,
                            SP_OPERANDS(all, result->literal));
}
