// A construct that an EXIT crosses has a flag, which says to leave the one around it too.
#include "shader/passes/gpu.h"

typedef struct construct {
    sp_ir_value outer; // The LOOP or BLOCK around it, or 0.
    bool is_crossed;
    uint32_t flag;
} construct;

static bool can_be_left(sp_ir_op op)
{
    return op == SP_IR_LOOP || op == SP_IR_BLOCK;
}

static bool closes(const sp_ir_module *module, const sp_ir_instruction *at)
{
    return at->op == SP_IR_END && can_be_left(sp_ir_at(module, at->index)->op);
}

// Returns whether any construct is crossed.
static bool find_crossings(const sp_ir_module *module, construct *constructs)
{
    bool found = false;
    sp_ir_value innermost = 0;
    for (sp_ir_value value = 1; value < module->code.count; value++) {
        const sp_ir_instruction *at = sp_ir_at(module, value);
        if (can_be_left(at->op)) {
            constructs[value].outer = innermost;
            innermost = value;
        } else if (closes(module, at)) {
            innermost = constructs[innermost].outer;
        } else if (at->op == SP_IR_EXIT) {
            for (sp_ir_value left = innermost; left != at->index; left = constructs[left].outer) {
                constructs[left].is_crossed = found = true;
            }
        }
    }
    return found;
}

const sp_ir_module *sp_shorten_exits(const sp_ir_module *module)
{
    construct *constructs = sp_take(module->compilation, module->code.count, sizeof *constructs);
    if (!find_crossings(module, constructs)) {
        return module;
    }
    sp_ir_copier copier = sp_ir_begin_copy(module);
    sp_ir_module *to = copier.to;
    sp_ir_value innermost = 0;
    for (sp_ir_value value = 1; value < module->code.count; value++) {
        const sp_ir_instruction *at = sp_ir_at(module, value);
        if (at->op == SP_IR_EXIT) {
            for (sp_ir_value left = innermost; left != at->index; left = constructs[left].outer) {
                sp_ir_store(to, constructs[left].flag, 0, sp_ir_bool(to, true));
            }
            sp_ir_exit(to, copier.values[innermost]);
            continue;
        }
        if (constructs[value].is_crossed) {
            constructs[value].flag = sp_ir_declare(to, SP_IR_BOOL, 1);
        }
        sp_ir_copy(&copier, value);
        if (can_be_left(at->op)) {
            innermost = value;
        } else if (closes(module, at)) {
            construct closed = constructs[innermost];
            innermost = closed.outer;
            if (closed.is_crossed) {
                sp_ir_statement(to, SP_IR_IF, sp_ir_load(to, closed.flag, 0));
                sp_ir_exit(to, copier.values[innermost]);
                sp_ir_statement(to, SP_IR_END, 0);
            }
        }
    }
    return to;
}
