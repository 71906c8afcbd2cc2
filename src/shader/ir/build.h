// Adds instructions to a module. Expressions are folded, simplified and shared as they come.
#ifndef SP_SHADER_IR_BUILD_H
#define SP_SHADER_IR_BUILD_H

#include "shader/ir/ir.h"

sp_ir_module *sp_ir_create(sp_compilation *compilation, sp_stages stage);

// Adds any instruction, and returns its value, which may be an earlier one. This sets the `index`
// of ELSE and END, and of what they close, and the `type` of arithmetic. It keeps any `access`.
sp_ir_value sp_ir_add(sp_ir_module *module, sp_ir_instruction instruction);

// Whether a value can be used at the end of the module.
bool sp_ir_is_visible(const sp_ir_module *module, sp_ir_value value);

// Closes the innermost construct as if it had never been opened: what is inside stays visible. It
// must be a BLOCK that nothing leaves.
void sp_ir_dissolve(sp_ir_module *module);

// Removes the instructions from `count` on. Those before it must have left `scope` open.
void sp_ir_rewind(sp_ir_module *module, uint32_t count, sp_ir_value scope);

sp_ir_value sp_ir_constant(sp_ir_module *module, sp_ir_type type, uint32_t bits);
sp_ir_value sp_ir_float(sp_ir_module *module, float number);
sp_ir_value sp_ir_unary(sp_ir_module *module, sp_ir_op op, sp_ir_value a);
sp_ir_value sp_ir_binary(sp_ir_module *module, sp_ir_op op, sp_ir_value a, sp_ir_value b);
sp_ir_value sp_ir_select(sp_ir_module *module, sp_ir_value condition, sp_ir_value if_true,
                         sp_ir_value if_false);

static inline sp_ir_value sp_ir_word(sp_ir_module *module, uint32_t bits)
{
    return sp_ir_constant(module, SP_IR_WORD, bits);
}

static inline sp_ir_value sp_ir_bool(sp_ir_module *module, bool truth)
{
    return sp_ir_constant(module, SP_IR_BOOL, truth);
}

// Adds a variable and its DECLARE, and returns the variable's index.
uint32_t sp_ir_declare(sp_ir_module *module, sp_ir_type type, uint32_t length);

// `element` is any word that is in range.
sp_ir_value sp_ir_load(sp_ir_module *module, uint32_t variable, sp_ir_value element);
void sp_ir_store(sp_ir_module *module, uint32_t variable, sp_ir_value element, sp_ir_value value);

// Adds an ACCESS with a copy of `access`, and one of its results.
sp_ir_value sp_ir_use(sp_ir_module *module, const sp_ir_access *access);
sp_ir_value sp_ir_result(sp_ir_module *module, sp_ir_value access, sp_ir_type type, int component);

// Adds a statement that has at most one operand, such as IF or END.
sp_ir_value sp_ir_statement(sp_ir_module *module, sp_ir_op op, sp_ir_value a);
void sp_ir_exit(sp_ir_module *module, sp_ir_value construct);

// The values that a word may have: multiples of `stride`, up to `most`.
typedef struct sp_ir_range {
    uint32_t most;
    uint32_t stride; // 0 only if `most` is.
} sp_ir_range;

sp_ir_range sp_ir_range_of(const sp_ir_module *module, sp_ir_value word);

// --- For a pass that makes one module from another ---

typedef struct sp_ir_copier {
    const sp_ir_module *from;
    sp_ir_module *to;
    sp_ir_value *values; // For each instruction of `from`, its value in `to`.
    uint32_t *variables; // Likewise, once the variable's DECLARE has been copied.
} sp_ir_copier;

// Starts a module with the same inputs, outputs, resources and tables, and no code.
sp_ir_copier sp_ir_begin_copy(const sp_ir_module *from);

// An instruction of `from`, with the operands, the construct that it leaves and the variable that
// it loads or stores as they are in `to`. Instructions that are added next take its position.
sp_ir_instruction sp_ir_translate(const sp_ir_copier *copier, sp_ir_value value);

// Adds that, or for a DECLARE a new variable, and records its value.
void sp_ir_copy(sp_ir_copier *copier, sp_ir_value value);

#endif
