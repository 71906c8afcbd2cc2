#include "shader/passes/interface.h"

const sp_register_file sp_register_files[] = {
    [SP_REGISTER_CONSTANTS] = {'b', SP_MAX_CONSTANT_SLOTS},
    [SP_REGISTER_TEXTURE] = {'t', SP_MAX_TEXTURE_SLOTS},
    [SP_REGISTER_SAMPLER] = {'s', SP_MAX_SAMPLER_SLOTS},
};

// --- Resources ---

static void use_resource(sp_ir_module *module, uint32_t index, sp_position at)
{
    sp_ir_resource *resource = &module->resources.items[index];
    if (resource->used) {
        return;
    }
    const sp_register_file *file = &sp_register_files[resource->kind];
    if (resource->slot >= file->slots) {
        sp_refuse(module->compilation, at, "%s needs register %c%d, but the last is %c%d",
                  resource->name, file->letter, resource->slot, file->letter, file->slots - 1);
    }
    for (uint32_t i = 0; i < module->resources.count; i++) {
        const sp_ir_resource *other = &module->resources.items[i];
        if (other->used && other->kind == resource->kind && other->slot == resource->slot) {
            sp_refuse(module->compilation, at, "%s and %s both use register %c%d",
                      (i < index ? other : resource)->name, (i < index ? resource : other)->name,
                      file->letter, resource->slot);
        }
    }
    resource->used = true;
}

static const sp_ir_resource *use_handle(sp_ir_module *module, const sp_ir_instruction *access,
                                        sp_ir_access_operand which, sp_register_kind kind)
{
    const char *noun = kind == SP_REGISTER_SAMPLER ? "sampler" : "texture";
    const sp_ir_instruction *handle = sp_ir_at(module, access->access->operands[which]);
    if (handle->op != SP_IR_CONSTANT) {
        sp_refuse(module->compilation, access->position,
                  "a %s cannot be chosen at run time: an array of them needs an index that is "
                  "constant once loops are unrolled",
                  noun);
    }
    if (handle->literal == 0 || handle->literal > module->resources.count ||
        module->resources.items[handle->literal - 1].kind != kind) {
        sp_refuse(module->compilation, access->position, "this %s has not been given a value",
                  noun);
    }
    use_resource(module, handle->literal - 1, access->position);
    return &module->resources.items[handle->literal - 1];
}

static void check_access(sp_ir_module *module, const sp_ir_instruction *at)
{
    const sp_ir_value *operands = at->access->operands;
    use_handle(module, at, SP_IR_RESOURCE, SP_REGISTER_TEXTURE);
    if (operands[SP_IR_SAMPLER]) {
        use_handle(module, at, SP_IR_SAMPLER, SP_REGISTER_SAMPLER);
    }
    for (int i = SP_IR_OFFSET; i < SP_IR_ACCESS_OPERANDS && operands[i]; i++) {
        int32_t texels = (int32_t)sp_ir_at(module, operands[i])->literal;
        if (!sp_ir_is_constant(module, operands[i]) || texels < -8 || texels > 7) {
            sp_refuse(module->compilation, at->position,
                      "a texel offset must be a constant from -8 to 7");
        }
    }
}

// --- Inputs and outputs ---

static void give_locations(const sp_ir_module *module, sp_ir_varyings *list, const char *noun)
{
    int next = 0;
    for (uint32_t i = 0; i < list->count; i++) {
        sp_ir_varying *varying = &list->items[i];
        const sp_shader_variable *variable = &varying->variable;
        varying->location = varying->system == SP_SYSTEM_TARGET ? variable->semantic_index
                            : varying->system                   ? 0
                                                                : next++;
        if (varying->system == SP_SYSTEM_TARGET && varying->location >= SP_MAX_COLOR_TARGETS) {
            sp_refuse(module->compilation, varying->position,
                      "SV_Target%d is past the limit of %d targets", varying->location,
                      SP_MAX_COLOR_TARGETS);
        }
        if (next > SP_MAX_VARYINGS) {
            sp_refuse(module->compilation, varying->position,
                      "%s%d is past the limit of %d %s of up to four components",
                      variable->semantic, variable->semantic_index, SP_MAX_VARYINGS, noun);
        }
    }
}

// Expressions are not shared again after this, so their numbers can change in place.
static void remove_unread_inputs(sp_ir_module *module)
{
    uint32_t *numbers = sp_take(module->compilation, module->inputs.count, sizeof *numbers);
    for (sp_ir_value at = 1; at < module->code.count; at++) {
        if (sp_ir_at(module, at)->op == SP_IR_INPUT) {
            numbers[sp_ir_at(module, at)->index] = 1;
        }
    }
    uint32_t kept = 0;
    for (uint32_t i = 0; i < module->inputs.count; i++) {
        if (numbers[i]) {
            module->inputs.items[kept] = module->inputs.items[i];
            numbers[i] = kept++;
        }
    }
    module->inputs.count = kept;
    for (sp_ir_value at = 1; at < module->code.count; at++) {
        sp_ir_instruction *input = &module->code.items[at];
        input->index = input->op == SP_IR_INPUT ? numbers[input->index] : input->index;
    }
}

void sp_settle_interface(sp_ir_module *module)
{
    for (uint32_t i = 0; i < module->resources.count; i++) {
        module->resources.items[i].used = false;
    }
    for (sp_ir_value value = 1; value < module->code.count; value++) {
        const sp_ir_instruction *at = sp_ir_at(module, value);
        if (at->op == SP_IR_UNIFORM) {
            use_resource(module, at->index, at->position);
        } else if (at->op == SP_IR_ACCESS) {
            check_access(module, at);
        }
    }
    remove_unread_inputs(module);
    give_locations(module, &module->inputs, "inputs");
    give_locations(module, &module->outputs, "outputs");
}
