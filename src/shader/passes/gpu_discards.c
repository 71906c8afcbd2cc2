// In Direct3D a discarded pixel runs on, for its neighbours' derivatives. Vulkan has no such
// instruction before 1.3, so the discard is noted in a variable and carried out later.
#include "shader/passes/gpu.h"
#include "shader/passes/gpu_accesses.h"

enum {
    // A loop may count on a discard to end it, or to keep from it the values that would not. So a
    // discarded pixel stops after this many turns in all. docs/backends.md states it.
    MAX_TURNS_AFTER_DISCARD = 1024
};

// The last instruction, outside all constructs, that uses the quad or closes something that does.
static sp_ir_value end_of_quad_use(const sp_ir_module *module)
{
    sp_ir_value end = 0;
    bool is_pending = false;
    for (sp_ir_value value = 1; value < module->code.count; value++) {
        const sp_ir_instruction *at = sp_ir_at(module, value);
        is_pending |= sp_ir_uses_quad(at);
        bool is_outside = at->scope == 0 && at->op != SP_IR_CONSTANT && at->op != SP_IR_ELSE;
        if (is_pending && is_outside) {
            end = value;
            is_pending = false;
        }
    }
    return end;
}

// Where the first DISCARD is, or the construct outside all others that holds it.
static sp_ir_value start_of_discards(const sp_ir_module *module)
{
    sp_ir_value value = 1;
    while (value < module->code.count && sp_ir_at(module, value)->op != SP_IR_DISCARD) {
        value++;
    }
    while (value < module->code.count && sp_ir_at(module, value)->scope) {
        value = sp_ir_at(module, value)->scope;
    }
    return value;
}

static void discard_above(sp_ir_module *to, sp_ir_value age, uint32_t most)
{
    sp_ir_statement(to, SP_IR_IF, sp_ir_binary(to, SP_IR_UINT_LESS, sp_ir_word(to, most), age));
    sp_ir_statement(to, SP_IR_DISCARD, 0);
    sp_ir_statement(to, SP_IR_END, 0);
}

static void count_turn(sp_ir_module *to, uint32_t variable)
{
    sp_ir_value age = sp_ir_load(to, variable, 0);
    sp_ir_value step = sp_ir_binary(to, SP_IR_UINT_MIN, age, sp_ir_word(to, 1));
    sp_ir_store(to, variable, 0, sp_ir_binary(to, SP_IR_INT_ADD, age, step));
    discard_above(to, age, MAX_TURNS_AFTER_DISCARD);
}

// A pixel that has been discarded writes nothing more.
static void copy_delayed(sp_ir_copier *copier, sp_ir_value value, uint32_t age)
{
    sp_ir_module *to = copier->to;
    sp_ir_instruction at = sp_ir_translate(copier, value);
    if (at.op == SP_IR_DISCARD) {
        sp_ir_value before = sp_ir_load(to, age, 0);
        sp_ir_store(to, age, 0, sp_ir_binary(to, SP_IR_UINT_MAX, before, sp_ir_word(to, 1)));
    } else if (at.op == SP_IR_ACCESS && sp_ir_has_effect(&at)) {
        sp_ir_value lives =
            sp_ir_binary(to, SP_IR_INT_EQUAL, sp_ir_load(to, age, 0), sp_ir_word(to, 0));
        copier->values[value] = sp_use_only_if(to, lives, at.access);
    } else {
        sp_ir_copy(copier, value);
    }
    if (at.op == SP_IR_LOOP) {
        count_turn(to, age);
    }
}

const sp_ir_module *sp_delay_discards(const sp_ir_module *module)
{
    sp_ir_value start = start_of_discards(module);
    sp_ir_value end = end_of_quad_use(module);
    if (start >= end) {
        return module;
    }
    sp_ir_copier copier = sp_ir_begin_copy(module);
    sp_ir_module *to = copier.to;
    // 0 while the pixel lives, and then one more than the turns since it was discarded.
    uint32_t age = sp_ir_declare(to, SP_IR_WORD, 1);
    for (sp_ir_value value = 1; value < module->code.count; value++) {
        if (sp_ir_at(module, value)->op == SP_IR_RESULT) {
            copier.values[value] = sp_copy_result(to, sp_ir_translate(&copier, value));
        } else if (start <= value && value < end) {
            copy_delayed(&copier, value, age);
        } else {
            sp_ir_copy(&copier, value);
        }
        if (value == end) {
            discard_above(to, sp_ir_load(to, age, 0), 0);
        }
    }
    return to;
}
