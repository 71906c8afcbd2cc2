// Making one module from another.
#include "shader/ir/build.h"

#define COPY_LIST(compilation, to, from)                                                           \
    for (uint32_t i = 0; i < (from).count; i++) {                                                  \
        SP_APPEND(compilation, to, (from).items[i]);                                               \
    }

sp_ir_copier sp_ir_begin_copy(const sp_ir_module *from)
{
    sp_compilation *compilation = from->compilation;
    sp_ir_module *to = sp_ir_create(compilation, from->stage);
    COPY_LIST(compilation, to->inputs, from->inputs)
    COPY_LIST(compilation, to->outputs, from->outputs)
    COPY_LIST(compilation, to->resources, from->resources)
    COPY_LIST(compilation, to->tables, from->tables)
    COPY_LIST(compilation, to->messages, from->messages)
    to->traits = from->traits;
    return (sp_ir_copier){from, to, sp_take(compilation, from->code.count, sizeof(sp_ir_value)),
                          sp_take(compilation, from->variables.count, sizeof(uint32_t))};
}

// A constant may lie in code that the pass has skipped.
static sp_ir_value translate_value(const sp_ir_copier *copier, sp_ir_value value)
{
    const sp_ir_instruction *source = sp_ir_at(copier->from, value);
    return source->op == SP_IR_CONSTANT ? sp_ir_constant(copier->to, source->type, source->literal)
                                        : copier->values[value];
}

sp_ir_instruction sp_ir_translate(const sp_ir_copier *copier, sp_ir_value value)
{
    sp_ir_instruction instruction = *sp_ir_at(copier->from, value);
    copier->to->position = instruction.position;
    for (int i = 0; i < 3; i++) {
        instruction.operands[i] = translate_value(copier, instruction.operands[i]);
    }
    if (instruction.op == SP_IR_ACCESS) {
        sp_ir_access *access = sp_take(copier->to->compilation, 1, sizeof *access);
        *access = *instruction.access;
        for (int i = 0; i < SP_IR_ACCESS_OPERANDS; i++) {
            access->operands[i] = translate_value(copier, access->operands[i]);
        }
        instruction.access = access;
    } else if (instruction.op == SP_IR_LOAD || instruction.op == SP_IR_STORE) {
        instruction.index = copier->variables[instruction.index];
    } else if (instruction.op == SP_IR_EXIT) {
        instruction.index = copier->values[instruction.index];
    }
    return instruction;
}

void sp_ir_copy(sp_ir_copier *copier, sp_ir_value value)
{
    sp_ir_instruction instruction = sp_ir_translate(copier, value);
    if (instruction.op == SP_IR_DECLARE) {
        sp_ir_variable variable = copier->from->variables.items[instruction.index];
        copier->variables[instruction.index] =
            sp_ir_declare(copier->to, variable.type, variable.length);
    } else if (instruction.op != SP_IR_NOTHING) {
        copier->values[value] = sp_ir_add(copier->to, instruction);
    }
}
