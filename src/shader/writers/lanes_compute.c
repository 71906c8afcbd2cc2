// What the back end must know of a compute shader: whether the threads of a group meet, and where
// those of a dispatch cannot.
#include "shader/writers/lanes_writer.h"

#include <string.h>

enum {
    MAX_SEARCH_DEPTH = 12,
};

// The terms of a sum.
enum {
    GROUP_TERMS = 0,  // SV_GroupID
    THREAD_TERMS = 3, // SV_GroupThreadID
    CONSTANT_TERM = 6,
    TERMS,
};

typedef struct sum {
    uint32_t factors[TERMS];
} sum;

// Adds `scale` times a word to a sum, if the word is one too.
static bool add_terms(const sp_ir_module *module, sp_ir_value word, uint32_t scale, int depth,
                      sum *total)
{
    const sp_ir_instruction *at = sp_ir_at(module, word);
    sp_ir_value a = at->operands[0];
    sp_ir_value b = at->operands[1];
    if (at->op == SP_IR_INT_MULTIPLY && sp_ir_is_constant(module, a)) {
        a = at->operands[1];
        b = at->operands[0];
    }
    uint32_t constant = sp_ir_at(module, b)->literal;
    if (depth++ == MAX_SEARCH_DEPTH) {
        return false;
    }
    switch (at->op) {
    case SP_IR_CONSTANT:
        total->factors[CONSTANT_TERM] += scale * at->literal;
        return true;
    case SP_IR_INPUT: {
        bool is_group = module->inputs.items[at->index].system == SP_SYSTEM_GROUP_ID;
        total->factors[(is_group ? GROUP_TERMS : THREAD_TERMS) + at->literal] += scale;
        return true;
    }
    case SP_IR_INT_ADD:
        return add_terms(module, a, scale, depth, total) &&
               add_terms(module, b, scale, depth, total);
    case SP_IR_INT_MULTIPLY:
        return sp_ir_is_constant(module, b) && add_terms(module, a, scale * constant, depth, total);
    case SP_IR_SHIFT_LEFT:
        return sp_ir_is_constant(module, b) &&
               add_terms(module, a, scale << (constant & 31), depth, total);
    default:
        return false;
    }
}

// Whether a coordinate is a component of SV_DispatchThreadID times `*stride`, plus less than that.
// A stride of 0 is not known yet.
static bool is_own(const sp_ir_module *module, sp_ir_value coordinate, int axis, uint32_t *stride)
{
    sum found = {{0}};
    if (!coordinate || !add_terms(module, coordinate, 1, 0, &found)) {
        return false;
    }
    uint32_t size = (uint32_t)module->traits.group_size[axis];
    *stride = *stride ? *stride : found.factors[GROUP_TERMS + axis] / size;
    sum wanted = {{[CONSTANT_TERM] = found.factors[CONSTANT_TERM]}};
    wanted.factors[GROUP_TERMS + axis] = *stride * size;
    wanted.factors[THREAD_TERMS + axis] = size > 1 ? *stride : found.factors[THREAD_TERMS + axis];
    return *stride <= SP_MAX_PRIVATE_STRIDE && found.factors[CONSTANT_TERM] < *stride &&
           memcmp(&found, &wanted, sizeof found) == 0;
}

static uint8_t count_private_axes(const sp_ir_module *module, const sp_ir_resource *resource)
{
    uint32_t strides[3] = {0};
    int axes = 3;
    sp_charge(module->compilation, resource->position, module->code.count / 4);
    for (sp_ir_value at = 1; at < module->code.count; at++) {
        const sp_ir_instruction *use = sp_ir_at(module, at);
        if (use->op != SP_IR_ACCESS || use->access->method == SP_IR_SIZE ||
            use->access->method >= SP_IR_INCREMENT ||
            sp_ir_resource_of(module, use->access->operands[SP_IR_RESOURCE]) != resource) {
            continue;
        }
        const sp_ir_value *coordinates = &use->access->operands[SP_IR_COORDINATES];
        for (int axis = 0; axis < axes; axis++) {
            axes = is_own(module, coordinates[axis], axis, &strides[axis]) ? axes : axis;
        }
    }
    return (uint8_t)axes;
}

static bool threads_meet(const sp_ir_module *module)
{
    bool meet = module->traits.group_words > 0;
    for (sp_ir_value at = 1; at < module->code.count; at++) {
        meet |= sp_ir_at(module, at)->op == SP_IR_BARRIER;
    }
    return meet;
}

sp_cpu_shader sp_survey_compute(const sp_ir_module *module)
{
    sp_cpu_shader facts = {0};
    const int *size = module->traits.group_size;
    if (threads_meet(module)) {
        facts.row_span = (size[0] * size[1] * size[2] + SP_BATCH_LANES - 1) / SP_BATCH_LANES;
    }
    for (uint32_t i = 0; i < module->resources.count; i++) {
        const sp_ir_resource *its = &module->resources.items[i];
        if (its->used && its->kind == SP_REGISTER_WRITABLE && !its->in_group) {
            facts.private_axes[its->slot] = count_private_axes(module, its);
        }
    }
    return facts;
}
