#include "shader/ir/simplify.h"

#include "shader/ir/build.h"

#include <math.h>

enum {
    BITS_OF_ONE = 0x3f800000,
    MAX_MULTIPLIED_POWER = 256,
    MAX_SEARCH_DEPTH = 12,
};

static bool has_bits(const sp_ir_module *module, sp_ir_value value, uint32_t bits)
{
    return sp_ir_is_constant(module, value) && sp_ir_at(module, value)->literal == bits;
}

// --- Ranges ---

static uint32_t common_divisor(uint32_t a, uint32_t b)
{
    return b == 0 ? a : common_divisor(b, a % b);
}

static sp_ir_range range_within(const sp_ir_module *module, sp_ir_value word, int depth)
{
    const sp_ir_range any = {UINT32_MAX, 1};
    const sp_ir_instruction *at = sp_ir_at(module, word);
    if (at->op == SP_IR_CONSTANT || at->op == SP_IR_NOTHING) {
        return (sp_ir_range){at->literal, at->literal};
    }
    bool narrows = at->op == SP_IR_UINT_MIN || at->op == SP_IR_AND;
    if (depth == 0 || !(narrows || at->op == SP_IR_INT_ADD || at->op == SP_IR_INT_MULTIPLY)) {
        return any;
    }
    sp_charge(module->compilation, module->position, 1);
    sp_ir_range a = range_within(module, at->operands[0], depth - 1);
    sp_ir_range b = range_within(module, at->operands[1], depth - 1);
    if (narrows) {
        return (sp_ir_range){a.most < b.most ? a.most : b.most, 1};
    }
    bool adds = at->op == SP_IR_INT_ADD;
    uint64_t most = adds ? (uint64_t)a.most + b.most : (uint64_t)a.most * b.most;
    uint32_t stride = adds ? common_divisor(a.stride, b.stride) : a.stride * b.stride;
    return most < UINT32_MAX ? (sp_ir_range){(uint32_t)most, stride} : any;
}

sp_ir_range sp_ir_range_of(const sp_ir_module *module, sp_ir_value word)
{
    return range_within(module, word, MAX_SEARCH_DEPTH);
}

// Moves the constant part of an element's number into `literal`, so that the components of one
// element share what is computed.
static void split_index(const sp_ir_module *module, sp_ir_instruction *access, uint32_t unit)
{
    const sp_ir_instruction *index = sp_ir_at(module, access->operands[0]);
    if (index->op == SP_IR_CONSTANT) {
        access->literal += index->literal * unit;
        access->operands[0] = 0;
    } else if (index->op == SP_IR_INT_ADD && sp_ir_is_constant(module, index->operands[1]) &&
               sp_ir_range_of(module, access->operands[0]).most < UINT32_MAX) {
        access->literal += sp_ir_at(module, index->operands[1])->literal * unit;
        access->operands[0] = index->operands[0];
    }
}

// --- Arithmetic ---

static sp_ir_value fold_constants(sp_ir_module *module, const sp_ir_instruction *at)
{
    uint32_t bits[3] = {0};
    for (int i = 0; i < 3 && at->operands[i]; i++) {
        if (!sp_ir_is_constant(module, at->operands[i])) {
            return 0;
        }
        bits[i] = sp_ir_at(module, at->operands[i])->literal;
    }
    return sp_ir_constant(module, at->type, sp_ir_evaluate(at->op, at->type, bits));
}

static bool commutes(sp_ir_op op)
{
    return op == SP_IR_AND || op == SP_IR_OR || op == SP_IR_XOR || op == SP_IR_INT_ADD ||
           op == SP_IR_INT_MULTIPLY || op == SP_IR_INT_EQUAL || op == SP_IR_UINT_MIN ||
           op == SP_IR_ADD || op == SP_IR_MULTIPLY;
}

// Keeps a sum's constant last, where split_index() finds it.
static sp_ir_value gather_constants(sp_ir_module *module, sp_ir_op op, sp_ir_value a, sp_ir_value b)
{
    sp_ir_instruction inner = *sp_ir_at(module, a);
    if ((inner.op != SP_IR_INT_ADD && inner.op != op) ||
        !sp_ir_is_constant(module, inner.operands[1]) || !sp_ir_is_constant(module, b)) {
        return 0;
    }
    sp_ir_value constant = sp_ir_binary(module, op, inner.operands[1], b);
    sp_ir_value rest =
        inner.op == op ? inner.operands[0] : sp_ir_binary(module, op, inner.operands[0], b);
    return sp_ir_binary(module, inner.op, rest, constant);
}

static sp_ir_value whole_power(sp_ir_module *module, sp_ir_value x, uint32_t exponent)
{
    if (exponent < 2) {
        return exponent == 1 ? x : sp_ir_float(module, 1);
    }
    sp_ir_value root = whole_power(module, x, exponent / 2);
    sp_ir_value square = sp_ir_binary(module, SP_IR_MULTIPLY, root, root);
    return exponent % 2 ? sp_ir_binary(module, SP_IR_MULTIPLY, square, x) : square;
}

// Like Microsoft's compiler, this multiplies out a whole exponent, so pow(-2, 2) is 4.
static sp_ir_value simplify_power(sp_ir_module *module, sp_ir_value x, sp_ir_value y)
{
    float exponent = sp_float_of_bits(sp_ir_at(module, y)->literal);
    bool is_whole = sp_ir_is_constant(module, y) && exponent >= 0 &&
                    exponent <= MAX_MULTIPLIED_POWER && exponent == floorf(exponent);
    return is_whole ? whole_power(module, x, (uint32_t)exponent) : 0;
}

// A bool that has been made a number and is compared with zero again.
static sp_ir_value simplify_equality(sp_ir_module *module, sp_ir_op op, sp_ir_value a,
                                     sp_ir_value b)
{
    sp_ir_instruction choice = *sp_ir_at(module, a);
    if (choice.op != SP_IR_SELECT || !sp_ir_is_constant(module, b) ||
        !sp_ir_is_constant(module, choice.operands[1]) ||
        !sp_ir_is_constant(module, choice.operands[2])) {
        return 0;
    }
    sp_ir_value if_true = sp_ir_binary(module, op, choice.operands[1], b);
    sp_ir_value if_false = sp_ir_binary(module, op, choice.operands[2], b);
    return sp_ir_select(module, choice.operands[0], if_true, if_false);
}

static sp_ir_value simplify_select(sp_ir_module *module, const sp_ir_instruction *at)
{
    const sp_ir_value *in = at->operands;
    sp_ir_instruction condition = *sp_ir_at(module, in[0]);
    if (condition.op == SP_IR_CONSTANT || in[1] == in[2]) {
        return condition.literal ? in[1] : in[2];
    }
    if (at->type == SP_IR_BOOL && sp_ir_is_constant(module, in[1]) &&
        sp_ir_is_constant(module, in[2])) {
        return has_bits(module, in[1], true) ? in[0] : sp_ir_unary(module, SP_IR_NOT, in[0]);
    }
    return condition.op == SP_IR_NOT ? sp_ir_select(module, condition.operands[0], in[2], in[1])
                                     : 0;
}

static sp_ir_value simplify_inverse(sp_ir_module *module, sp_ir_op op, sp_ir_value a)
{
    sp_ir_instruction inner = *sp_ir_at(module, a);
    sp_ir_op inverse = op == SP_IR_AS_FLOAT  ? SP_IR_AS_WORD
                       : op == SP_IR_AS_WORD ? SP_IR_AS_FLOAT
                                             : op;
    return inner.op == inverse ? inner.operands[0] : 0;
}

// Any constant operand of an operation that commutes is `b`.
static sp_ir_value simplify_arithmetic(sp_ir_module *module, sp_ir_instruction *at)
{
    sp_ir_value a = at->operands[0];
    sp_ir_value b = at->operands[1];
    bool by_zero = has_bits(module, b, 0);
    bool by_ones = has_bits(module, b, at->type == SP_IR_BOOL ? 1 : UINT32_MAX);
    switch (at->op) {
    case SP_IR_SELECT:
        return simplify_select(module, at);
    case SP_IR_AND:
        return by_ones || a == b ? a : by_zero ? b : 0;
    case SP_IR_OR:
        return by_zero || a == b ? a : by_ones ? b : 0;
    case SP_IR_NOT:
    case SP_IR_NEGATE:
    case SP_IR_AS_FLOAT:
    case SP_IR_AS_WORD:
        return simplify_inverse(module, at->op, a);
    case SP_IR_INT_ADD:
        return by_zero ? a : gather_constants(module, at->op, a, b);
    case SP_IR_INT_MULTIPLY:
        return by_zero ? b : has_bits(module, b, 1) ? a : gather_constants(module, at->op, a, b);
    case SP_IR_UINT_MIN:
        return by_zero ? b
               : sp_ir_is_constant(module, b) &&
                       sp_ir_range_of(module, a).most <= sp_ir_at(module, b)->literal
                   ? a
                   : 0;
    case SP_IR_INT_EQUAL:
    case SP_IR_EQUAL:
        return simplify_equality(module, at->op, a, b);
    case SP_IR_XOR:
    case SP_IR_INT_SUBTRACT:
    case SP_IR_SHIFT_LEFT:
    case SP_IR_INT_SHIFT_RIGHT:
    case SP_IR_UINT_SHIFT_RIGHT:
    case SP_IR_ADD: // Only the sign of a zero could change, which Microsoft's compiler ignores too.
    case SP_IR_SUBTRACT:
        return by_zero ? a : 0;
    case SP_IR_MULTIPLY: // Likewise, it takes any value times a constant zero to be zero.
        return by_zero ? b : has_bits(module, b, BITS_OF_ONE) ? a : 0;
    case SP_IR_DIVIDE_SHARED:
    case SP_IR_DIVIDE:
        at->op = sp_ir_is_constant(module, b) ? SP_IR_DIVIDE : at->op;
        return has_bits(module, b, BITS_OF_ONE) ? a : 0;
    case SP_IR_POWER:
        return simplify_power(module, a, b);
    default:
        return 0;
    }
}

sp_ir_value sp_ir_simplify(sp_ir_module *module, sp_ir_instruction *instruction)
{
    sp_ir_op op = instruction->op;
    sp_ir_value *in = instruction->operands;
    if (op == SP_IR_LOAD || op == SP_IR_STORE || op == SP_IR_TABLE || op == SP_IR_UNIFORM) {
        split_index(module, instruction, op == SP_IR_UNIFORM ? 4 : 1);
    }
    if (op == SP_IR_TABLE && !in[0]) {
        const sp_ir_table *table = &module->tables.items[instruction->index];
        return sp_ir_constant(module, table->type, table->bits[instruction->literal]);
    }
    if (op == SP_IR_IF_CONSTANT) {
        return sp_ir_is_constant(module, in[0]) ? in[0] : 0;
    }
    if (!sp_ir_types_of(op)) {
        return 0;
    }
    bool a_is_constant = sp_ir_is_constant(module, in[0]);
    if (commutes(op) &&
        (a_is_constant == sp_ir_is_constant(module, in[1]) ? in[0] > in[1] : a_is_constant)) {
        sp_ir_value first = in[0];
        in[0] = in[1];
        in[1] = first;
    }
    sp_ir_value folded = fold_constants(module, instruction);
    return folded ? folded : simplify_arithmetic(module, instruction);
}
