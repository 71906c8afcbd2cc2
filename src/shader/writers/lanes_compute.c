// What the back end must know of a compute shader: whether the threads of a group meet, and where
// those of a dispatch cannot.
#include "shader/writers/lanes_writer.h"

#include "shader/ir/build.h"

#include <string.h>

enum {
    MAX_SEARCH_DEPTH = 12,
    MAX_SCALE = SP_MAX_PRIVATE_STRIDE * SP_MAX_GROUP_THREADS,
    PAST_ALL_WORDS = 1 << 29, // Of the largest buffer.
};

// The terms of a sum.
enum {
    GROUP_TERMS = 0,  // SV_GroupID
    THREAD_TERMS = 3, // SV_GroupThreadID
    REST_TERM = 6,    // The most that all else adds.
    TERMS,
};

typedef struct sum {
    const sp_ir_module *module;
    bool counts_words;
    uint64_t factors[TERMS];
} sum;

// Adds `scale` times a word to a sum.
static void add_terms(sum *total, sp_ir_value word, uint64_t scale, int depth)
{
    const sp_ir_module *module = total->module;
    const sp_ir_instruction *at = sp_ir_at(module, word);
    sp_ir_value a = at->operands[0];
    bool has_constant = sp_ir_is_constant(module, at->operands[1]);
    uint32_t constant = sp_ir_at(module, at->operands[1])->literal;
    sp_ir_op op = depth++ < MAX_SEARCH_DEPTH ? at->op : SP_IR_NOTHING;
    sp_charge(module->compilation, at->position, 1);
    if (scale > MAX_SCALE) {
        total->factors[REST_TERM] += UINT32_MAX;
    } else if (op == SP_IR_INPUT && module->inputs.items[at->index].system == SP_SYSTEM_GROUP_ID) {
        total->factors[GROUP_TERMS + at->literal] += scale;
    } else if (op == SP_IR_INPUT) {
        total->factors[THREAD_TERMS + at->literal] +=
            module->traits.group_size[at->literal] > 1 ? scale : 0;
    } else if (op == SP_IR_INT_ADD) {
        add_terms(total, a, scale, depth);
        add_terms(total, at->operands[1], scale, depth);
    } else if (has_constant && op == SP_IR_INT_MULTIPLY) {
        add_terms(total, a, scale * constant, depth);
    } else if (has_constant && op == SP_IR_SHIFT_LEFT) {
        add_terms(total, a, scale << (constant & 31), depth);
    } else if (has_constant && op == SP_IR_UINT_MIN && total->counts_words &&
               scale * constant >= PAST_ALL_WORDS) {
        // The threads that this clamps use no word at all.
        add_terms(total, a, scale, depth);
    } else {
        uint64_t most = scale * sp_ir_range_of(module, word).most;
        total->factors[REST_TERM] += most < UINT32_MAX ? most : UINT32_MAX;
    }
}

static bool is_with_constant(const sp_ir_module *module, const sp_ir_instruction *at, sp_ir_op op)
{
    return at->op == op && sp_ir_is_constant(module, at->operands[1]);
}

// Adds the byte address that a raw buffer's word was made from, if it was.
static bool add_address(sum *total, sp_ir_value word)
{
    const sp_ir_module *module = total->module;
    const sp_ir_instruction *at = sp_ir_at(module, word);
    if (is_with_constant(module, at, SP_IR_INT_ADD)) {
        total->factors[REST_TERM] =
            sizeof(uint32_t) * (uint64_t)sp_ir_at(module, at->operands[1])->literal;
        at = sp_ir_at(module, at->operands[0]);
    }
    if (!is_with_constant(module, at, SP_IR_UINT_SHIFT_RIGHT) ||
        sp_ir_at(module, at->operands[1])->literal != 2) {
        return false;
    }
    add_terms(total, at->operands[0], 1, 0);
    return true;
}

// Whether a coordinate is a component of SV_DispatchThreadID times `*stride`, plus less than that.
// A stride of 0 is not known yet.
static bool is_own(const sp_ir_module *module, sp_view_kind kind, sp_ir_value coordinate, int axis,
                   uint64_t *stride)
{
    sum found = {module, kind == SP_VIEW_STRUCTURED};
    if (!coordinate || (kind == SP_VIEW_RAW && !add_address(&found, coordinate))) {
        return false;
    }
    if (kind != SP_VIEW_RAW) {
        add_terms(&found, coordinate, 1, 0);
    }
    uint64_t size = (uint64_t)module->traits.group_size[axis];
    *stride = *stride ? *stride : found.factors[GROUP_TERMS + axis] / size;
    uint64_t wanted[TERMS] = {[REST_TERM] = found.factors[REST_TERM]};
    wanted[GROUP_TERMS + axis] = *stride * size;
    wanted[THREAD_TERMS + axis] = size > 1 ? *stride : 0;
    return *stride <= SP_MAX_PRIVATE_STRIDE && wanted[REST_TERM] < *stride &&
           (kind != SP_VIEW_RAW || *stride % sizeof(uint32_t) == 0) &&
           memcmp(found.factors, wanted, sizeof wanted) == 0;
}

static void find_private_axes(const sp_ir_module *module, const sp_ir_resource *resource,
                              sp_cpu_shader *facts)
{
    uint64_t strides[3] = {0};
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
            if (!is_own(module, resource->view_kind, coordinates[axis], axis, &strides[axis])) {
                axes = axis;
            }
        }
    }
    facts->private_axes[resource->slot] = (uint8_t)axes;
    for (int axis = 0; axis < axes; axis++) {
        if (strides[axis] > facts->private_stride) {
            facts->private_stride = (uint32_t)strides[axis];
        }
    }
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
            find_private_axes(module, its, &facts);
        }
    }
    return facts;
}
