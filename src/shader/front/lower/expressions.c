#include "shader/front/lower/lowering.h"

void sp_descend(sp_lowering *lowering, const sp_token *token)
{
    lowering->module->position = token->position;
    sp_charge(lowering->compilation, token->position, 8);
    if (++lowering->depth > SP_MAX_LOWERING_DEPTH) {
        sp_refuse(lowering->compilation, token->position,
                  "with calls inlined, expressions and statements are nested more than %d deep",
                  SP_MAX_LOWERING_DEPTH);
    }
}

static const sp_expression *operand(const sp_expression *expression, int index)
{
    return expression->operands.items[index];
}

sp_value sp_lower_as(sp_lowering *lowering, const sp_expression *expression, const sp_type *type)
{
    return sp_convert(lowering, sp_lower_value(lowering, expression), type);
}

sp_ir_value sp_lower_scalar(sp_lowering *lowering, const sp_expression *expression, sp_base base)
{
    sp_value value = sp_lower_value(lowering, expression);
    return sp_convert_scalar(lowering, value.scalars[0], value.type->base, base);
}

// --- Places ---

static const sp_place *lower_index(sp_lowering *lowering, const sp_expression *expression)
{
    sp_ir_value index = sp_lower_scalar(lowering, operand(expression, 1), SP_BASE_INT);
    const sp_place *whole = sp_lower_place(lowering, operand(expression, 0));
    uint32_t number = sp_ir_at(lowering->module, index)->literal;
    if (sp_ir_is_constant(lowering->module, index) && number >= sp_element_count(whole->type)) {
        const char *fault =
            sp_take_printed(lowering->compilation, "%s has no element %d",
                            sp_type_name(lowering->types, whole->type), (int32_t)number);
        lowering->module->position = operand(expression, 1)->token->position;
        if (operand(expression, 1)->kind == SP_EXPRESSION_NUMBER) {
            sp_refused_value(lowering, &sp_void_type, fault);
        } else if (whole->kind != SP_PLACE_WORDS) {
            sp_warn(lowering->compilation, lowering->module->position, "%s, so its last is taken",
                    fault);
        }
    }
    return sp_element_of(lowering, whole, index);
}

// A SWIZZLE or a CAST.
static const sp_place *lower_view(sp_lowering *lowering, const sp_expression *expression)
{
    bool is_cast = expression->kind == SP_EXPRESSION_CAST;
    const sp_place *whole = sp_lower_place(lowering, operand(expression, 0));
    return sp_keep_place(lowering,
                         (sp_place){is_cast ? SP_PLACE_CAST : SP_PLACE_PICK, expression->type,
                                    .is_fixed = whole->is_fixed, .whole = whole,
                                    .components = expression->components});
}

static const sp_place *place_of(sp_lowering *lowering, const sp_expression *expression)
{
    switch (expression->kind) {
    case SP_EXPRESSION_VARIABLE:
        return sp_place_of_variable(lowering, expression->variable);
    case SP_EXPRESSION_THIS:
        if (!lowering->frame || !lowering->frame->object) {
            sp_refuse(lowering->compilation, expression->token->position, "this is not a constant");
        }
        return lowering->frame->object;
    case SP_EXPRESSION_FIELD:
        return sp_field_of(lowering, sp_lower_place(lowering, operand(expression, 0)),
                           expression->field);
    case SP_EXPRESSION_INDEX:
        return lower_index(lowering, expression);
    case SP_EXPRESSION_SWIZZLE:
    case SP_EXPRESSION_CAST:
        return lower_view(lowering, expression);
    case SP_EXPRESSION_METHOD:
        return sp_lower_method(lowering, expression);
    default:
        return NULL;
    }
}

// --- Operators ---

static sp_value compare_wholes(sp_lowering *lowering, const sp_step_syntax *step, sp_value left,
                               sp_value right)
{
    sp_ir_module *module = lowering->module;
    const uint8_t *bases = sp_bases_of(lowering->types, left.type);
    const sp_ir_value zero = sp_ir_word(module, 0);
    const sp_ir_value one = sp_ir_word(module, 1);
    sp_ir_value same = sp_ir_bool(module, true);
    for (uint32_t i = 0; i < left.type->scalars; i++) {
        bool is_bool = bases[i] == SP_BASE_BOOL;
        sp_ir_value a =
            is_bool ? sp_ir_select(module, left.scalars[i], one, zero) : left.scalars[i];
        sp_ir_value b =
            is_bool ? sp_ir_select(module, right.scalars[i], one, zero) : right.scalars[i];
        same = sp_ir_binary(module, SP_IR_AND, same,
                            sp_operate(module, SP_OPERATOR_EQUAL, (sp_base)bases[i], a, b));
    }
    sp_value result = sp_new_value(lowering, step->type);
    *result.scalars =
        step->operation == SP_OPERATOR_EQUAL ? same : sp_ir_unary(module, SP_IR_NOT, same);
    return result;
}

static sp_value apply_step(sp_lowering *lowering, const sp_step_syntax *step, sp_value left,
                           sp_value right)
{
    sp_ir_module *module = lowering->module;
    if (!sp_is_numeric(step->operand_type)) {
        return compare_wholes(lowering, step, left, right);
    }
    sp_base base = step->operand_type->base;
    bool shares_divisor = step->operation == SP_OPERATOR_DIVIDE && sp_is_float(base) &&
                          right.type->scalars == 1 && step->type->scalars > 1;
    module->position = step->token->position;
    const sp_ir_value *a = sp_convert(lowering, left, step->operand_type).scalars;
    const sp_ir_value *b = sp_convert(lowering, right, step->operand_type).scalars;
    bool divides =
        step->operation == SP_OPERATOR_DIVIDE || step->operation == SP_OPERATOR_REMAINDER;
    sp_value result = sp_new_value(lowering, step->type);
    for (uint32_t i = 0; i < step->type->scalars; i++) {
        if (divides && !sp_is_float(base) && b[i] == sp_ir_word(module, 0)) {
            SP_TOLERATE(lowering->compilation, module->position, "an integer division by zero");
        }
        result.scalars[i] = shares_divisor ? sp_ir_binary(module, SP_IR_DIVIDE_SHARED, a[i], b[i])
                                           : sp_operate(module, step->operation, base, a[i], b[i]);
    }
    return result;
}

// Neither && nor || stops early.
static sp_value lower_chain(sp_lowering *lowering, const sp_expression *chain)
{
    sp_value value = sp_lower_value(lowering, operand(chain, 0));
    for (uint32_t i = 0; i < chain->steps.count; i++) {
        const sp_step_syntax *step = &chain->steps.items[i];
        value = apply_step(lowering, step, value, sp_lower_value(lowering, step->operand));
    }
    return value;
}

static sp_value lower_unary(sp_lowering *lowering, const sp_expression *expression)
{
    sp_ir_module *module = lowering->module;
    char sign = expression->token->name->text[0];
    sp_value value = sp_lower_as(lowering, operand(expression, 0), expression->type);
    sp_value result = sp_new_value(lowering, value.type);
    for (uint32_t i = 0; i < value.type->scalars; i++) {
        sp_ir_value x = value.scalars[i];
        result.scalars[i] =
            sign == '+'   ? x
            : sign != '-' ? sp_ir_unary(module, SP_IR_NOT, x)
            : sp_is_float(value.type->base)
                ? sp_ir_unary(module, SP_IR_NEGATE, x)
                : sp_ir_binary(module, SP_IR_INT_SUBTRACT, sp_ir_word(module, 0), x);
    }
    return result;
}

static sp_value lower_increment(sp_lowering *lowering, const sp_expression *expression)
{
    const sp_type *type = expression->type;
    const sp_place *place = sp_lower_place(lowering, operand(expression, 0));
    const sp_type *sum =
        sp_with_base(lowering->types, type, type->base == SP_BASE_BOOL ? SP_BASE_INT : type->base);
    sp_step_syntax step = {expression->token,
                           sp_token_is(expression->token, "++") ? SP_OPERATOR_ADD
                                                                : SP_OPERATOR_SUBTRACT,
                           NULL, sum, sum};
    sp_ir_value bits = sp_ir_word(lowering->module, 1);
    sp_value one = {sp_vector_type(lowering->types, SP_BASE_INT, 1), &bits};
    sp_value before = sp_read(lowering, place);
    sp_value after = sp_convert(lowering, apply_step(lowering, &step, before, one), type);
    sp_write(lowering, place, after);
    return expression->is_postfix ? before : after;
}

// The right side is evaluated first.
static sp_value lower_assignment(sp_lowering *lowering, const sp_expression *expression)
{
    sp_value value = sp_lower_value(lowering, operand(expression, 1));
    const sp_place *place = sp_lower_place(lowering, operand(expression, 0));
    if (expression->steps.count) {
        value = apply_step(lowering, expression->steps.items, sp_read(lowering, place), value);
    }
    value = sp_convert(lowering, value, expression->type);
    sp_write(lowering, place, value);
    return value;
}

// Both sides are evaluated.
static sp_value lower_conditional(sp_lowering *lowering, const sp_expression *expression)
{
    const sp_type *type = expression->type;
    sp_value condition = sp_lower_value(lowering, operand(expression, 0));
    bool is_single = condition.type->scalars == 1;
    condition =
        sp_convert(lowering, condition,
                   sp_with_base(lowering->types, is_single ? condition.type : type, SP_BASE_BOOL));
    sp_value first = sp_lower_as(lowering, operand(expression, 1), type);
    sp_value second = sp_lower_as(lowering, operand(expression, 2), type);
    if (type->has_objects && !sp_types_equal(type, operand(expression, 2)->type)) {
        second = sp_refused_value(lowering, type, "this object has another type than the first");
    }
    sp_value result = sp_new_value(lowering, type);
    for (uint32_t i = 0; i < type->scalars; i++) {
        result.scalars[i] = sp_ir_select(lowering->module, condition.scalars[is_single ? 0 : i],
                                         first.scalars[i], second.scalars[i]);
    }
    return result;
}

// --- Other values ---

// Returns the scalar of `whole` that comes after the list's.
static uint32_t fill(sp_lowering *lowering, const sp_expression *list, sp_value whole,
                     const uint8_t *targets, uint32_t next)
{
    for (uint32_t i = 0; i < list->operands.count; i++) {
        const sp_expression *item = list->operands.items[i];
        if (item->kind == SP_EXPRESSION_LIST && !item->type) {
            sp_descend(lowering, item->token);
            next = fill(lowering, item, whole, targets, next);
            lowering->depth--;
            continue;
        }
        sp_value value = sp_lower_value(lowering, item);
        const uint8_t *sources = sp_bases_of(lowering->types, value.type);
        for (uint32_t j = 0; j < value.type->scalars && next < whole.type->scalars; j++, next++) {
            whole.scalars[next] = sp_convert_scalar(lowering, value.scalars[j], (sp_base)sources[j],
                                                    (sp_base)targets[next]);
        }
    }
    return next;
}

static sp_value lower_list(sp_lowering *lowering, const sp_expression *list)
{
    sp_value value = sp_new_value(lowering, list->type);
    const uint8_t *bases = sp_bases_of(lowering->types, list->type);
    for (uint32_t i = fill(lowering, list, value, bases, 0); i < list->type->scalars; i++) {
        value.scalars[i] = sp_ir_constant(lowering->module, sp_ir_type_of((sp_base)bases[i]), 0);
    }
    return value;
}

static sp_value lower_literal(sp_lowering *lowering, const sp_expression *literal)
{
    sp_value value = sp_new_value(lowering, literal->type);
    value.scalars[0] =
        sp_ir_constant(lowering->module, sp_ir_type_of(literal->type->base), literal->bits);
    return value;
}

static sp_value lower_sequence(sp_lowering *lowering, const sp_expression *sequence)
{
    sp_value value = {&sp_void_type};
    for (uint32_t i = 0; i < sequence->operands.count; i++) {
        value = sp_lower_value(lowering, sequence->operands.items[i]);
    }
    return value;
}

// The kinds that name no place.
static sp_value (*const computations[])(sp_lowering *, const sp_expression *) = {
    [SP_EXPRESSION_NUMBER] = lower_literal,
    [SP_EXPRESSION_STRING] = lower_literal,
    [SP_EXPRESSION_UNARY] = lower_unary,
    [SP_EXPRESSION_INCREMENT] = lower_increment,
    [SP_EXPRESSION_CHAIN] = lower_chain,
    [SP_EXPRESSION_CONDITIONAL] = lower_conditional,
    [SP_EXPRESSION_ASSIGN] = lower_assignment,
    [SP_EXPRESSION_SEQUENCE] = lower_sequence,
    [SP_EXPRESSION_LIST] = lower_list,
    [SP_EXPRESSION_EMIT] = sp_lower_emit,
    [SP_EXPRESSION_FUNCTION] = sp_lower_call,
    [SP_EXPRESSION_INTRINSIC] = sp_lower_builtin,
    [SP_EXPRESSION_METHOD] = NULL,
};

const sp_place *sp_lower_place(sp_lowering *lowering, const sp_expression *expression)
{
    if (computations[expression->kind]) {
        return sp_place_of_value(lowering, sp_lower_value(lowering, expression));
    }
    sp_descend(lowering, expression->token);
    const sp_place *place = place_of(lowering, expression);
    lowering->depth--;
    return place;
}

sp_value sp_lower_value(sp_lowering *lowering, const sp_expression *expression)
{
    if (!computations[expression->kind]) {
        return sp_read(lowering, sp_lower_place(lowering, expression));
    }
    sp_descend(lowering, expression->token);
    sp_value value = computations[expression->kind](lowering, expression);
    lowering->depth--;
    return value;
}
