// Writes the function: arithmetic, variables and control flow.
#include "shader/writers/spirv.h"

// The labels of an IF, LOOP or BLOCK.
typedef struct construct {
    uint32_t merge;
    uint32_t header; // Of a LOOP or BLOCK.
    uint32_t other;  // An IF's ELSE, or the others' continue target.
} construct;

typedef struct function {
    sp_spirv_writer *writer;
    sp_assembler *assembler;
    uint32_t *variables;
    uint32_t *tables;
    construct *constructs; // For each instruction.
    bool is_in_block;      // False after a jump.
} function;

// --- Arithmetic ---

static const struct operation {
    sp_spirv_op op;
    sp_spirv_op on_bools;
    uint32_t glsl;
    uint32_t capability;
} operations[SP_IR_OP_COUNT] = {
    [SP_IR_SELECT] = {SPV_OP_SELECT},
    [SP_IR_AND] = {SPV_OP_BITWISE_AND, SPV_OP_LOGICAL_AND},
    [SP_IR_OR] = {SPV_OP_BITWISE_OR, SPV_OP_LOGICAL_OR},
    [SP_IR_XOR] = {SPV_OP_BITWISE_XOR, SPV_OP_LOGICAL_NOT_EQUAL},
    [SP_IR_NOT] = {SPV_OP_NOT, SPV_OP_LOGICAL_NOT},
    [SP_IR_INT_ADD] = {SPV_OP_I_ADD},
    [SP_IR_INT_SUBTRACT] = {SPV_OP_I_SUB},
    [SP_IR_INT_MULTIPLY] = {SPV_OP_I_MUL},
    [SP_IR_SHIFT_LEFT] = {SPV_OP_SHIFT_LEFT_LOGICAL},
    [SP_IR_INT_SHIFT_RIGHT] = {SPV_OP_SHIFT_RIGHT_ARITHMETIC},
    [SP_IR_UINT_SHIFT_RIGHT] = {SPV_OP_SHIFT_RIGHT_LOGICAL},
    [SP_IR_UINT_DIVIDE] = {SPV_OP_U_DIV},
    [SP_IR_UINT_REMAINDER] = {SPV_OP_U_MOD},
    [SP_IR_INT_MIN] = {.glsl = SPV_GLSL_S_MIN},
    [SP_IR_INT_MAX] = {.glsl = SPV_GLSL_S_MAX},
    [SP_IR_UINT_MIN] = {.glsl = SPV_GLSL_U_MIN},
    [SP_IR_UINT_MAX] = {.glsl = SPV_GLSL_U_MAX},
    [SP_IR_INT_EQUAL] = {SPV_OP_I_EQUAL},
    [SP_IR_INT_LESS] = {SPV_OP_S_LESS_THAN},
    [SP_IR_UINT_LESS] = {SPV_OP_U_LESS_THAN},
    [SP_IR_COUNT_BITS] = {SPV_OP_BIT_COUNT},
    [SP_IR_REVERSE_BITS] = {SPV_OP_BIT_REVERSE},
    [SP_IR_HIGHEST_BIT] = {.glsl = SPV_GLSL_FIND_U_MSB},
    [SP_IR_AS_FLOAT] = {SPV_OP_BITCAST},
    [SP_IR_AS_WORD] = {SPV_OP_BITCAST},
    [SP_IR_FROM_INT] = {SPV_OP_CONVERT_S_TO_F},
    [SP_IR_FROM_UINT] = {SPV_OP_CONVERT_U_TO_F},
    [SP_IR_TO_INT] = {SPV_OP_CONVERT_F_TO_S},
    [SP_IR_TO_UINT] = {SPV_OP_CONVERT_F_TO_U},
    [SP_IR_ADD] = {SPV_OP_F_ADD},
    [SP_IR_SUBTRACT] = {SPV_OP_F_SUB},
    [SP_IR_MULTIPLY] = {SPV_OP_F_MUL},
    [SP_IR_DIVIDE] = {SPV_OP_F_DIV},
    [SP_IR_NEGATE] = {SPV_OP_F_NEGATE},
    [SP_IR_ABS] = {.glsl = SPV_GLSL_F_ABS},
    [SP_IR_MIN] = {.glsl = SPV_GLSL_N_MIN},
    [SP_IR_MAX] = {.glsl = SPV_GLSL_N_MAX},
    [SP_IR_EQUAL] = {SPV_OP_F_ORD_EQUAL},
    [SP_IR_LESS] = {SPV_OP_F_ORD_LESS_THAN},
    [SP_IR_LESS_EQUAL] = {SPV_OP_F_ORD_LESS_THAN_EQUAL},
    [SP_IR_ROUND] = {.glsl = SPV_GLSL_ROUND_EVEN},
    [SP_IR_FLOOR] = {.glsl = SPV_GLSL_FLOOR},
    [SP_IR_TRUNCATE] = {.glsl = SPV_GLSL_TRUNC},
    [SP_IR_SQRT] = {.glsl = SPV_GLSL_SQRT},
    [SP_IR_RSQRT] = {.glsl = SPV_GLSL_INVERSE_SQRT},
    [SP_IR_EXP2] = {.glsl = SPV_GLSL_EXP2},
    [SP_IR_LOG2] = {.glsl = SPV_GLSL_LOG2},
    [SP_IR_SIN] = {.glsl = SPV_GLSL_SIN},
    [SP_IR_COS] = {.glsl = SPV_GLSL_COS},
    [SP_IR_ATAN2] = {.glsl = SPV_GLSL_ATAN2},
    [SP_IR_DDX_FINE] = {SPV_OP_DPDX_FINE, .capability = SPV_CAPABILITY_DERIVATIVE_CONTROL},
    [SP_IR_DDY_FINE] = {SPV_OP_DPDY_FINE, .capability = SPV_CAPABILITY_DERIVATIVE_CONTROL},
};

static uint32_t write_arithmetic(const function *f, const sp_ir_instruction *at)
{
    const struct operation *row = &operations[at->op];
    if (!row->op && !row->glsl) {
        sp_refuse(f->assembler->compilation, at->position,
                  "this is a fault of the compiler: operation %d has no SPIR-V", at->op);
    }
    if (row->capability) {
        sp_spirv_require(f->assembler, row->capability);
    }
    uint32_t words[5] = {f->writer->glsl, row->glsl};
    uint32_t count = row->glsl ? 2 : 0;
    for (int i = 0; i < 3 && at->operands[i]; i++) {
        words[count++] = sp_spirv_value(f->writer, at->operands[i]);
    }
    sp_spirv_op op = row->glsl                                 ? SPV_OP_EXT_INST
                     : row->on_bools && at->type == SP_IR_BOOL ? row->on_bools
                                                               : row->op;
    return sp_spirv_compute(f->assembler, op, sp_spirv_type(f->assembler, at->type, 1),
                            (sp_operands){words, count});
}

// --- Variables and tables ---

static void put(const function *f, sp_spirv_op op, sp_operands operands)
{
    sp_spirv_put(f->assembler, SP_SPIRV_CODE, op, operands);
}

static void declare_variable(const function *f, uint32_t index)
{
    sp_assembler *a = f->assembler;
    sp_ir_variable variable = f->writer->module->variables.items[index];
    uint32_t type = sp_spirv_type(a, variable.type, 1);
    type = variable.length == 1 ? type : sp_spirv_array_type(a, type, variable.length);
    uint32_t zeros = sp_spirv_share(a, SPV_OP_CONSTANT_NULL, type, SP_NO_OPERANDS);
    f->variables[index] = sp_spirv_variable(a, SPV_STORAGE_FUNCTION, type, 0);
    put(f, SPV_OP_STORE, SP_OPERANDS(f->variables[index], zeros));
}

static uint32_t declare_table(const function *f, const sp_ir_instruction *use)
{
    sp_assembler *a = f->assembler;
    const sp_ir_table *table = &f->writer->module->tables.items[use->index];
    const uint32_t most = SPV_MAX_INSTRUCTION_WORDS - 3;
    if (table->length > most) {
        sp_refuse(a->compilation, use->position,
                  "a constant array that is indexed at run time holds at most %u numbers", most);
    }
    uint32_t *elements = sp_take(a->compilation, table->length, sizeof *elements);
    for (uint32_t i = 0; i < table->length; i++) {
        elements[i] = sp_spirv_constant(a, table->type, table->bits[i]);
    }
    uint32_t type = sp_spirv_array_type(a, sp_spirv_type(a, table->type, 1), table->length);
    uint32_t contents =
        sp_spirv_share(a, SPV_OP_CONSTANT_COMPOSITE, type, (sp_operands){elements, table->length});
    return sp_spirv_variable(a, SPV_STORAGE_PRIVATE, type, contents);
}

static uint32_t point_into(const function *f, const sp_ir_instruction *at, uint32_t array,
                           uint32_t storage, sp_ir_type type)
{
    sp_assembler *a = f->assembler;
    uint32_t index = sp_spirv_constant(a, SP_IR_WORD, at->literal);
    if (at->operands[0]) {
        uint32_t varying = sp_spirv_value(f->writer, at->operands[0]);
        index = sp_spirv_compute(a, SPV_OP_I_ADD, sp_spirv_type(a, SP_IR_WORD, 1),
                                 SP_OPERANDS(varying, index));
    }
    uint32_t pointer = sp_spirv_pointer_type(a, storage, sp_spirv_type(a, type, 1));
    return sp_spirv_compute(a, SPV_OP_ACCESS_CHAIN, pointer, SP_OPERANDS(array, index));
}

// The element that a TABLE, LOAD or STORE names.
static uint32_t point_to_element(const function *f, const sp_ir_instruction *at)
{
    if (at->op == SP_IR_TABLE) {
        uint32_t *table = &f->tables[at->index];
        *table = *table ? *table : declare_table(f, at);
        return point_into(f, at, *table, SPV_STORAGE_PRIVATE, at->type);
    }
    sp_ir_variable variable = f->writer->module->variables.items[at->index];
    uint32_t id = f->variables[at->index];
    return variable.length == 1 ? id : point_into(f, at, id, SPV_STORAGE_FUNCTION, variable.type);
}

static uint32_t load_element(const function *f, const sp_ir_instruction *at)
{
    uint32_t pointer = point_to_element(f, at);
    uint32_t type = sp_spirv_type(f->assembler, at->type, 1);
    return sp_spirv_compute(f->assembler, SPV_OP_LOAD, type, SP_OPERANDS(pointer));
}

static void store_element(const function *f, const sp_ir_instruction *at)
{
    uint32_t pointer = point_to_element(f, at);
    uint32_t value = sp_spirv_value(f->writer, at->operands[1]);
    put(f, SPV_OP_STORE, SP_OPERANDS(pointer, value));
}

// --- Control flow ---

static void end_block(function *f, sp_spirv_op op, sp_operands operands)
{
    if (f->is_in_block) {
        put(f, op, operands);
    }
    f->is_in_block = false;
}

// Goes to `target`, unless the block has ended already, and starts the block `next`.
static void branch(function *f, uint32_t target, uint32_t next)
{
    end_block(f, SPV_OP_BRANCH, SP_OPERANDS(target));
    put(f, SPV_OP_LABEL, SP_OPERANDS(next));
    f->is_in_block = true;
}

static void open_if(function *f, const sp_ir_instruction *at, construct *labels)
{
    uint32_t condition = sp_spirv_value(f->writer, at->operands[0]);
    uint32_t body = sp_spirv_id(f->assembler);
    labels->merge = sp_spirv_id(f->assembler);
    labels->other = at->literal ? sp_spirv_id(f->assembler) : labels->merge;
    put(f, SPV_OP_SELECTION_MERGE, SP_OPERANDS(labels->merge, SPV_CONTROL_NONE));
    end_block(f, SPV_OP_BRANCH_CONDITIONAL, SP_OPERANDS(condition, body, labels->other));
    branch(f, body, body);
}

// A BLOCK is a loop that never reaches its continue target.
static void open_loop(function *f, const sp_ir_instruction *at, construct *labels)
{
    labels->header = sp_spirv_id(f->assembler);
    labels->other = sp_spirv_id(f->assembler);
    labels->merge = sp_spirv_id(f->assembler);
    uint32_t body = sp_spirv_id(f->assembler);
    uint32_t control = at->literal == SP_IR_KEEP_LOOP ? SPV_LOOP_DONT_UNROLL : SPV_CONTROL_NONE;
    branch(f, labels->header, labels->header);
    put(f, SPV_OP_LOOP_MERGE, SP_OPERANDS(labels->merge, labels->other, control));
    branch(f, body, body);
}

static void close_construct(function *f, sp_ir_value opener)
{
    sp_ir_op op = sp_ir_at(f->writer->module, opener)->op;
    const construct *labels = &f->constructs[opener];
    if (op != SP_IR_IF) {
        branch(f, op == SP_IR_LOOP ? labels->other : labels->merge, labels->other);
    }
    branch(f, op == SP_IR_IF ? labels->merge : labels->header, labels->merge);
}

// The ELSE or END that closes a scope, or the end of the code.
static sp_ir_value end_of_scope(const sp_ir_module *module, sp_ir_value scope)
{
    const sp_ir_instruction *opener = sp_ir_at(module, scope);
    return scope == 0                                  ? module->code.count
           : opener->op == SP_IR_ELSE                  ? sp_ir_at(module, opener->index)->index
           : opener->op == SP_IR_IF && opener->literal ? opener->literal
                                                       : opener->index;
}

// --- The function ---

static uint32_t write_value(const function *f, const sp_ir_instruction *at)
{
    switch (at->op) {
    case SP_IR_NOTHING:
    case SP_IR_CONSTANT:
    case SP_IR_PRINT:
        return 0;
    case SP_IR_INPUT:
    case SP_IR_OUTPUT_POINT:
        return sp_spirv_input(f->writer, at);
    case SP_IR_UNIFORM:
        return sp_spirv_uniform(f->writer, at);
    case SP_IR_TABLE:
    case SP_IR_LOAD:
        return load_element(f, at);
    case SP_IR_ACCESS:
        return sp_spirv_access(f->writer, at->access);
    case SP_IR_RESULT:
        return sp_spirv_result(f->writer, at);
    default:
        return write_arithmetic(f, at);
    }
}

static void write_instruction(function *f, sp_ir_value value)
{
    sp_spirv_writer *w = f->writer;
    const sp_ir_instruction *at = sp_ir_at(w->module, value);
    switch (at->op) {
    case SP_IR_DECLARE:
        declare_variable(f, at->index);
        break;
    case SP_IR_STORE:
        store_element(f, at);
        break;
    case SP_IR_OUTPUT:
        w->outputs[at->index].values[at->literal] = sp_spirv_value(w, at->operands[0]);
        break;
    case SP_IR_EMIT:
        sp_spirv_emit(w, at->literal);
        break;
    case SP_IR_CUT:
        sp_spirv_cut(w, at->literal);
        break;
    case SP_IR_BARRIER:
        sp_spirv_barrier(f->assembler, at->literal);
        break;
    case SP_IR_DISCARD:
        end_block(f, SPV_OP_KILL, SP_NO_OPERANDS);
        break;
    case SP_IR_IF:
        open_if(f, at, &f->constructs[value]);
        break;
    case SP_IR_ELSE:
        branch(f, f->constructs[at->index].merge, f->constructs[at->index].other);
        break;
    case SP_IR_LOOP:
    case SP_IR_BLOCK:
        open_loop(f, at, &f->constructs[value]);
        break;
    case SP_IR_EXIT:
        end_block(f, SPV_OP_BRANCH, SP_OPERANDS(f->constructs[at->index].merge));
        break;
    case SP_IR_END:
        close_construct(f, at->index);
        break;
    default:
        w->ids[value] = write_value(f, at);
    }
}

bool sp_spirv_write_code(sp_spirv_writer *w, const sp_ir_module *module)
{
    sp_compilation *compilation = module->compilation;
    w->module = module;
    w->ids = sp_take(compilation, module->code.count, sizeof *w->ids);
    function f = {w, w->assembler, .is_in_block = true};
    f.variables = sp_take(compilation, module->variables.count, sizeof *f.variables);
    f.tables = sp_take(compilation, module->tables.count, sizeof *f.tables);
    f.constructs = sp_take(compilation, module->code.count, sizeof *f.constructs);
    for (sp_ir_value value = 1; value < module->code.count;) {
        write_instruction(&f, value);
        value = f.is_in_block ? value + 1 : end_of_scope(module, sp_ir_at(module, value)->scope);
    }
    return f.is_in_block;
}

uint32_t sp_spirv_begin_if(sp_assembler *a, uint32_t condition)
{
    uint32_t body = sp_spirv_id(a);
    uint32_t merge = sp_spirv_id(a);
    sp_spirv_put(a, SP_SPIRV_CODE, SPV_OP_SELECTION_MERGE, SP_OPERANDS(merge, SPV_CONTROL_NONE));
    sp_spirv_put(a, SP_SPIRV_CODE, SPV_OP_BRANCH_CONDITIONAL, SP_OPERANDS(condition, body, merge));
    sp_spirv_put(a, SP_SPIRV_CODE, SPV_OP_LABEL, SP_OPERANDS(body));
    return merge;
}

void sp_spirv_end_if(sp_assembler *a, uint32_t merge)
{
    sp_spirv_put(a, SP_SPIRV_CODE, SPV_OP_BRANCH, SP_OPERANDS(merge));
    sp_spirv_put(a, SP_SPIRV_CODE, SPV_OP_LABEL, SP_OPERANDS(merge));
}
