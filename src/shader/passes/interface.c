#include "shader/passes/interface.h"

const sp_register_file sp_register_files[] = {
    [SP_REGISTER_CONSTANTS] = {'b', SP_MAX_CONSTANT_SLOTS},
    [SP_REGISTER_TEXTURE] = {'t', SP_MAX_TEXTURE_SLOTS},
    [SP_REGISTER_SAMPLER] = {'s', SP_MAX_SAMPLER_SLOTS},
    [SP_REGISTER_WRITABLE] = {'u', SP_MAX_WRITABLE_SLOTS},
};

// --- Resources ---

static void use_resource(sp_ir_module *module, uint32_t index, sp_position at)
{
    sp_ir_resource *resource = &module->resources.items[index];
    if (resource->used || resource->in_group) {
        resource->used = true;
        return;
    }
    const sp_register_file *file = &sp_register_files[resource->kind];
    if (resource->slot >= file->slots) {
        sp_refuse(module->compilation, at, "%s needs register %c%d, but the last is %c%d",
                  resource->name, file->letter, resource->slot, file->letter, file->slots - 1);
    }
    for (uint32_t i = 0; i < module->resources.count; i++) {
        const sp_ir_resource *other = &module->resources.items[i];
        if (other->used && !other->in_group && other->kind == resource->kind &&
            other->slot == resource->slot) {
            sp_refuse(module->compilation, at, "%s and %s both use register %c%d",
                      (i < index ? other : resource)->name, (i < index ? resource : other)->name,
                      file->letter, resource->slot);
        }
    }
    resource->used = true;
}

static sp_ir_resource *use_handle(sp_ir_module *module, const sp_ir_instruction *access,
                                  sp_ir_access_operand which)
{
    const char *noun = which == SP_IR_SAMPLER ? "sampler" : "texture or buffer";
    const sp_ir_instruction *handle = sp_ir_at(module, access->access->operands[which]);
    if (handle->op != SP_IR_CONSTANT) {
        sp_refuse(module->compilation, access->position,
                  "a %s cannot be chosen at run time: an array of them needs an index that is "
                  "constant once loops are unrolled",
                  noun);
    }
    bool exists = handle->literal != 0 && handle->literal <= module->resources.count;
    sp_ir_resource *resource = exists ? &module->resources.items[handle->literal - 1] : NULL;
    if (!resource || resource->kind == SP_REGISTER_CONSTANTS ||
        (resource->kind == SP_REGISTER_SAMPLER) != (which == SP_IR_SAMPLER)) {
        sp_refuse(module->compilation, access->position, "this %s has not been given a value",
                  noun);
    }
    use_resource(module, handle->literal - 1, access->position);
    return resource;
}

static unsigned uses_of(const sp_ir_access *access)
{
    static const unsigned uses[] = {
        [SP_IR_FETCH] = SP_USE_READ,        [SP_IR_READ_WORD] = SP_USE_READ,
        [SP_IR_WRITE_TEXEL] = SP_USE_WRITE, [SP_IR_WRITE_WORD] = SP_USE_WRITE,
        [SP_IR_ATOMIC] = SP_USE_ATOMIC,     [SP_IR_INCREMENT] = SP_USE_COUNT,
        [SP_IR_DECREMENT] = SP_USE_COUNT,
    };
    return uses[access->method] | (access->operands[SP_IR_SAMPLER] ? SP_USE_SAMPLE : 0) |
           (access->operands[SP_IR_REFERENCE] ? SP_USE_COMPARE : 0);
}

static void check_offset(const sp_ir_module *module, const sp_ir_instruction *at)
{
    const sp_ir_value *operands = at->access->operands;
    for (int i = SP_IR_OFFSET; i < SP_IR_ACCESS_OPERANDS && operands[i]; i++) {
        int32_t texels = (int32_t)sp_ir_at(module, operands[i])->literal;
        if (!sp_ir_is_constant(module, operands[i]) || texels < -8 || texels > 7) {
            sp_refuse(module->compilation, at->position,
                      "a texel offset must be a constant from -8 to 7");
        }
    }
}

static void check_access(sp_ir_module *module, const sp_ir_instruction *at)
{
    sp_ir_resource *resource = use_handle(module, at, SP_IR_RESOURCE);
    resource->uses |= uses_of(at->access);
    sp_stages allowed = resource->in_group ? SP_STAGE_COMPUTE : SP_STAGE_COMPUTE | SP_STAGE_PIXEL;
    if (resource->kind == SP_REGISTER_WRITABLE && !(module->stage & allowed)) {
        sp_refuse(module->compilation, at->position, "a %s shader cannot use %s, which is %s",
                  sp_stage_name(module->stage), resource->name,
                  resource->in_group ? "groupshared" : "in a u register");
    }
    if (at->access->operands[SP_IR_SAMPLER]) {
        use_handle(module, at, SP_IR_SAMPLER);
    }
    check_offset(module, at);
}

static bool is_view(const sp_ir_resource *resource)
{
    return resource->used && !resource->in_group &&
           (resource->kind == SP_REGISTER_TEXTURE || resource->kind == SP_REGISTER_WRITABLE);
}

static void number_views(sp_ir_module *module)
{
    sp_ir_resource *by_register[SP_MAX_VIEWS] = {0};
    for (uint32_t i = 0; i < module->resources.count; i++) {
        sp_ir_resource *resource = &module->resources.items[i];
        if (is_view(resource)) {
            int first = resource->kind == SP_REGISTER_WRITABLE ? SP_MAX_TEXTURE_SLOTS : 0;
            by_register[first + resource->slot] = resource;
        }
    }
    for (int i = 0, next = 0; i < SP_MAX_VIEWS; i++) {
        if (by_register[i]) {
            by_register[i]->view = next++;
        }
    }
}

static void lay_out_group_memory(sp_ir_module *module)
{
    int *words = &module->traits.group_words;
    *words = 0;
    for (uint32_t i = 0; i < module->resources.count; i++) {
        sp_ir_resource *variable = &module->resources.items[i];
        if (variable->used && variable->in_group) {
            variable->view = *words;
            *words += variable->size / 4;
        }
        if (*words > SP_MAX_GROUP_BYTES / 4) {
            sp_refuse(module->compilation, variable->position,
                      "%s brings the groupshared variables to %d bytes, past the limit of %d",
                      variable->name, *words * 4, SP_MAX_GROUP_BYTES);
        }
    }
}

// --- Inputs and outputs ---

// Numbers those of the patch, or else the others, from `first`. Returns the next number.
static int give_locations(const sp_ir_module *module, sp_ir_varyings *list, bool per_patch,
                          int first)
{
    int next = first;
    for (uint32_t i = 0; i < list->count; i++) {
        sp_ir_varying *varying = &list->items[i];
        const sp_shader_variable *variable = &varying->variable;
        if (variable->per_patch != per_patch) {
            continue;
        }
        varying->location = varying->system == SP_SYSTEM_TARGET ? variable->semantic_index
                            : varying->system                   ? 0
                                                                : next++;
        if (varying->system == SP_SYSTEM_TARGET && varying->location >= SP_MAX_COLOR_TARGETS) {
            sp_refuse(module->compilation, varying->position,
                      "SV_Target%d is past the limit of %d targets", varying->location,
                      SP_MAX_COLOR_TARGETS);
        }
        if (next - first > SP_MAX_VARYINGS) {
            sp_refuse(module->compilation, varying->position,
                      "%s%d is past the limit of %d %s of up to four components",
                      variable->semantic, variable->semantic_index, SP_MAX_VARYINGS,
                      list == &module->inputs ? "inputs" : "outputs");
        }
    }
    return next;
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

static void note_position(sp_ir_module *module)
{
    const sp_shader_variable *position = &(sp_shader_variable){0};
    for (uint32_t i = 0; module->stage == SP_STAGE_PIXEL && i < module->inputs.count; i++) {
        if (module->inputs.items[i].system == SP_SYSTEM_POSITION) {
            position = &module->inputs.items[i].variable;
        }
    }
    module->traits.sample_position = position->per_sample;
    module->traits.centroid_position = position->centroid && !position->per_sample;
}

void sp_settle_interface(sp_ir_module *module)
{
    for (uint32_t i = 0; i < module->resources.count; i++) {
        module->resources.items[i].used = false;
        module->resources.items[i].uses = 0;
    }
    for (sp_ir_value value = 1; value < module->code.count; value++) {
        const sp_ir_instruction *at = sp_ir_at(module, value);
        if (at->op == SP_IR_UNIFORM) {
            use_resource(module, at->index, at->position);
        } else if (at->op == SP_IR_ACCESS) {
            check_access(module, at);
        }
    }
    number_views(module);
    lay_out_group_memory(module);
    remove_unread_inputs(module);
    note_position(module);
    give_locations(module, &module->inputs, true,
                   give_locations(module, &module->inputs, false, 0));
    give_locations(module, &module->outputs, true,
                   give_locations(module, &module->outputs, false, 0));
}
