#include "shader/ir/ir.h"

typedef struct validator {
    const sp_ir_module *module;
    sp_ir_value at;
    sp_ir_value *declarations; // For each variable.
} validator;

static void require(const validator *v, bool condition, const char *rule)
{
    if (!condition) {
        sp_refuse(v->module->compilation, sp_ir_at(v->module, v->at)->position,
                  "this is a fault of the compiler: instruction %u %s", v->at, rule);
    }
}

// Whether the instruction being checked lies within what `scope` opens.
static bool is_within(const validator *v, sp_ir_value scope)
{
    const sp_ir_instruction *opener = sp_ir_at(v->module, scope);
    sp_ir_value end = opener->op == SP_IR_ELSE ? sp_ir_at(v->module, opener->index)->index
                      : opener->op == SP_IR_IF && opener->literal ? opener->literal
                                                                  : opener->index;
    return scope == 0 || (scope < v->at && v->at < end);
}

static bool is_visible(const validator *v, sp_ir_value value)
{
    return value < v->at && is_within(v, sp_ir_at(v->module, value)->scope);
}

static void check_arithmetic(const validator *v, const sp_ir_instruction *at, const char *types)
{
    for (int i = 0; types[i + 1]; i++) {
        char letter = types[i + 1];
        sp_ir_type wanted = letter == 'b'   ? SP_IR_BOOL
                            : letter == 'w' ? SP_IR_WORD
                            : letter == 'f' ? SP_IR_FLOAT
                                            : at->type;
        require(v, sp_ir_at(v->module, at->operands[i])->type == wanted, "takes the wrong type");
    }
}

static void check_variable_use(const validator *v, const sp_ir_instruction *at)
{
    sp_ir_value declaration = v->declarations[at->index];
    sp_ir_variable variable = v->module->variables.items[at->index];
    sp_ir_type type = at->op == SP_IR_LOAD ? at->type : sp_ir_at(v->module, at->operands[1])->type;
    require(v, declaration && is_visible(v, declaration), "uses an undeclared variable");
    require(v, type == variable.type && at->literal < variable.length, "misuses a variable");
}

static void check_instruction(validator *v)
{
    const sp_ir_instruction *at = sp_ir_at(v->module, v->at);
    int count;
    const sp_ir_value *operands = sp_ir_operands(at, &count);
    for (int i = 0; i < count; i++) {
        require(v, !operands[i] || is_visible(v, operands[i]), "uses a value out of its scope");
    }
    if (sp_ir_types_of(at->op)) {
        check_arithmetic(v, at, sp_ir_types_of(at->op));
    } else if (at->op == SP_IR_DECLARE) {
        v->declarations[at->index] = v->at;
    } else if (at->op == SP_IR_LOAD || at->op == SP_IR_STORE) {
        check_variable_use(v, at);
    } else if (at->op == SP_IR_IF) {
        require(v, sp_ir_at(v->module, operands[0])->type == SP_IR_BOOL, "tests no bool");
    } else if (at->op == SP_IR_OUTPUT) {
        require(v, at->scope == 0 || (v->module->stage & (SP_STAGE_GEOMETRY | SP_STAGE_HULL)),
                "writes an output within a construct");
    } else if (at->op == SP_IR_EXIT) {
        sp_ir_op left = sp_ir_at(v->module, at->index)->op;
        require(v, (left == SP_IR_LOOP || left == SP_IR_BLOCK) && is_within(v, at->index),
                "leaves nothing that it is in");
    }
}

void sp_ir_validate(const sp_ir_module *module)
{
    validator v = {module, 0,
                   sp_take(module->compilation, module->variables.count, sizeof(sp_ir_value))};
    require(&v, module->scope == 0, "leaves a construct open");
    for (v.at = 1; v.at < module->code.count; v.at++) {
        check_instruction(&v);
    }
}
