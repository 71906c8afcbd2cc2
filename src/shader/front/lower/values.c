// Conversions and operators on values.
#include "shader/front/lower/lowering.h"

sp_value sp_new_value(sp_lowering *lowering, const sp_type *type)
{
    sp_charge(lowering->compilation, lowering->module->position, 1 + type->scalars);
    return (sp_value){type, sp_take(lowering->compilation, type->scalars, sizeof(sp_ir_value))};
}

// A number needs no list of its bases.
static const uint8_t *bases_unless_numeric(sp_lowering *lowering, const sp_type *type)
{
    return sp_is_numeric(type) ? NULL : sp_bases_of(lowering->types, type);
}

static sp_base base_at(const sp_type *type, const uint8_t *bases, uint32_t scalar)
{
    return bases ? (sp_base)bases[scalar] : type->base;
}

sp_value sp_zero_value(sp_lowering *lowering, const sp_type *type)
{
    sp_value zero = sp_new_value(lowering, type);
    const uint8_t *bases = bases_unless_numeric(lowering, type);
    for (uint32_t i = 0; i < type->scalars; i++) {
        zero.scalars[i] =
            sp_ir_constant(lowering->module, sp_ir_type_of(base_at(type, bases, i)), 0);
    }
    return zero;
}

// Its `literal` keeps it from being shared with one that has another cause.
static sp_ir_value only_if_constant(sp_ir_module *module, sp_ir_type type, sp_ir_value value,
                                    const char *cause)
{
    return sp_ir_add(
        module,
        (sp_ir_instruction){
            SP_IR_IF_CONSTANT, type, {value}, .literal = module->code.count, .cause = cause});
}

sp_value sp_refused_value(sp_lowering *lowering, const sp_type *type, const char *cause)
{
    if (type->kind == SP_TYPE_VOID) {
        sp_ir_add(lowering->module, (sp_ir_instruction){SP_IR_REFUSE, .cause = cause});
    }
    sp_value value = sp_new_value(lowering, type);
    const uint8_t *bases = bases_unless_numeric(lowering, type);
    for (uint32_t i = 0; i < type->scalars; i++) {
        value.scalars[i] =
            only_if_constant(lowering->module, sp_ir_type_of(base_at(type, bases, i)), 0, cause);
    }
    return value;
}

sp_ir_value sp_convert_scalar(sp_lowering *lowering, sp_ir_value scalar, sp_base from, sp_base to)
{
    sp_ir_module *module = lowering->module;
    sp_ir_type source = sp_ir_type_of(from);
    sp_ir_type target = sp_ir_type_of(to);
    if ((from == SP_BASE_DOUBLE) != (to == SP_BASE_DOUBLE)) {
        scalar = only_if_constant(module, source, scalar, "double is not supported");
    }
    if (source == target) {
        return scalar;
    }
    if (source == SP_IR_BOOL) {
        sp_ir_value one = target == SP_IR_FLOAT ? sp_ir_float(module, 1) : sp_ir_word(module, 1);
        return sp_ir_select(module, scalar, one, sp_ir_constant(module, target, 0));
    }
    if (target == SP_IR_BOOL) {
        return sp_operate(module, SP_OPERATOR_NOT_EQUAL, from, scalar,
                          sp_ir_constant(module, source, 0));
    }
    sp_ir_op op = target == SP_IR_FLOAT ? (sp_is_signed(from) ? SP_IR_FROM_INT : SP_IR_FROM_UINT)
                                        : (sp_is_signed(to) ? SP_IR_TO_INT : SP_IR_TO_UINT);
    return sp_ir_unary(module, op, scalar);
}

sp_value sp_convert(sp_lowering *lowering, sp_value value, const sp_type *type)
{
    const sp_type *from = value.type;
    if (from == type || sp_types_equal(from, type)) {
        return (sp_value){type, value.scalars};
    }
    sp_value converted = sp_new_value(lowering, type);
    const uint8_t *sources = bases_unless_numeric(lowering, from);
    const uint8_t *targets = bases_unless_numeric(lowering, type);
    for (uint32_t i = 0; i < type->scalars; i++) {
        uint32_t source = sp_source_scalar(from, type, i);
        converted.scalars[i] =
            sp_convert_scalar(lowering, value.scalars[source], base_at(from, sources, source),
                              base_at(type, targets, i));
    }
    return converted;
}

sp_ir_value sp_operate(sp_ir_module *module, sp_operator operation, sp_base base, sp_ir_value a,
                       sp_ir_value b)
{
    // For floats, ints and uints.
    static const sp_ir_op ops[][3] = {
        [SP_OPERATOR_ADD] = {SP_IR_ADD, SP_IR_INT_ADD, SP_IR_INT_ADD},
        [SP_OPERATOR_SUBTRACT] = {SP_IR_SUBTRACT, SP_IR_INT_SUBTRACT, SP_IR_INT_SUBTRACT},
        [SP_OPERATOR_MULTIPLY] = {SP_IR_MULTIPLY, SP_IR_INT_MULTIPLY, SP_IR_INT_MULTIPLY},
        [SP_OPERATOR_DIVIDE] = {SP_IR_DIVIDE, SP_IR_INT_DIVIDE, SP_IR_UINT_DIVIDE},
        [SP_OPERATOR_REMAINDER] = {SP_IR_NOTHING, SP_IR_INT_REMAINDER, SP_IR_UINT_REMAINDER},
        [SP_OPERATOR_SHIFT_LEFT] = {SP_IR_NOTHING, SP_IR_SHIFT_LEFT, SP_IR_SHIFT_LEFT},
        [SP_OPERATOR_SHIFT_RIGHT] = {SP_IR_NOTHING, SP_IR_INT_SHIFT_RIGHT, SP_IR_UINT_SHIFT_RIGHT},
        [SP_OPERATOR_BIT_AND] = {SP_IR_NOTHING, SP_IR_AND, SP_IR_AND},
        [SP_OPERATOR_BIT_OR] = {SP_IR_NOTHING, SP_IR_OR, SP_IR_OR},
        [SP_OPERATOR_BIT_XOR] = {SP_IR_NOTHING, SP_IR_XOR, SP_IR_XOR},
        [SP_OPERATOR_AND] = {SP_IR_NOTHING, SP_IR_AND, SP_IR_AND},
        [SP_OPERATOR_OR] = {SP_IR_NOTHING, SP_IR_OR, SP_IR_OR},
        [SP_OPERATOR_EQUAL] = {SP_IR_EQUAL, SP_IR_INT_EQUAL, SP_IR_INT_EQUAL},
        [SP_OPERATOR_LESS] = {SP_IR_LESS, SP_IR_INT_LESS, SP_IR_UINT_LESS},
        [SP_OPERATOR_LESS_EQUAL] = {SP_IR_LESS_EQUAL},
    };
    if (operation == SP_OPERATOR_GREATER || operation == SP_OPERATOR_GREATER_EQUAL) {
        operation = operation == SP_OPERATOR_GREATER ? SP_OPERATOR_LESS : SP_OPERATOR_LESS_EQUAL;
        sp_ir_value first = a;
        a = b;
        b = first;
    }
    sp_ir_op op = ops[operation][sp_is_float(base) ? 0 : sp_is_signed(base) ? 1 : 2];
    if (op != SP_IR_NOTHING) {
        return sp_ir_binary(module, op, a, b);
    }
    if (operation == SP_OPERATOR_REMAINDER) {
        return sp_ir_fmod(module, (sp_ir_value[]){a, b});
    }
    sp_operator opposite =
        operation == SP_OPERATOR_NOT_EQUAL ? SP_OPERATOR_EQUAL : SP_OPERATOR_GREATER;
    return sp_ir_unary(module, SP_IR_NOT, sp_operate(module, opposite, base, a, b));
}
