// The types that operators take and give.
#include "shader/front/check/checker.h"

static void require_numbers(sp_checker *checker, const sp_token *sign, const sp_type *type,
                            bool integers)
{
    if (!sp_is_numeric(type) || (integers && sp_is_float(type->base))) {
        sp_refuse(checker->compilation, sign->position, "%s needs %s, but this is %s",
                  sign->name->text, integers ? "integers" : "numbers",
                  sp_type_name(checker->types, type));
    }
}

// Arithmetic takes a bool as an int.
static const sp_type *promoted(sp_checker *checker, const sp_type *type)
{
    return sp_with_base(checker->types, type,
                        type->base == SP_BASE_BOOL ? SP_BASE_INT : type->base);
}

const sp_type *sp_check_meeting(sp_checker *checker, const sp_type *a, const sp_type *b,
                                sp_position at)
{
    const sp_type *common = sp_common_type(checker->types, a, b);
    if (!common) {
        sp_refuse(checker->compilation, at, "%s and %s do not have a shape in common",
                  sp_type_name(checker->types, a), sp_type_name(checker->types, b));
    }
    sp_check_conversion(checker, a, common, at);
    sp_check_conversion(checker, b, common, at);
    return common;
}

const sp_type *sp_check_unary(sp_checker *checker, sp_expression *expression)
{
    const sp_token *sign = expression->token;
    sp_expression *operand = expression->operands.items[0];
    const sp_type *type = sp_check_expression(checker, operand);
    require_numbers(checker, sign, type, sp_token_is(sign, "~"));
    expression->adapts = operand->adapts && sp_token_is(sign, "~");
    return sp_token_is(sign, "!") ? sp_with_base(checker->types, type, SP_BASE_BOOL)
                                  : promoted(checker, type);
}

const sp_type *sp_check_increment(sp_checker *checker, sp_expression *expression)
{
    const sp_type *type = sp_check_expression(checker, expression->operands.items[0]);
    require_numbers(checker, expression->token, type, false);
    sp_check_write(checker, expression->operands.items[0]);
    return type;
}

static const sp_type *check_step(sp_checker *checker, const sp_type *left, bool left_adapts,
                                 sp_step_syntax *step)
{
    const sp_type *right = sp_check_expression(checker, step->operand);
    const sp_type *integer = sp_vector_type(checker->types, SP_BASE_INT, 1);
    sp_operator operation = step->operation;
    bool shifts = operation == SP_OPERATOR_SHIFT_LEFT || operation == SP_OPERATOR_SHIFT_RIGHT;
    bool takes_bits = operation >= SP_OPERATOR_SHIFT_LEFT && operation <= SP_OPERATOR_BIT_XOR;
    if ((operation == SP_OPERATOR_EQUAL || operation == SP_OPERATOR_NOT_EQUAL) &&
        !sp_is_numeric(left) && left->has_numbers && !left->has_objects &&
        sp_types_equal(left, right)) {
        SP_TOLERATE(checker->compilation, step->token->position, "to compare structs or arrays");
        step->operand_type = left;
        return step->type = sp_vector_type(checker->types, SP_BASE_BOOL, 1);
    }
    require_numbers(checker, step->token, left, takes_bits);
    require_numbers(checker, step->token, right, takes_bits);
    right = step->operand->adapts && sp_is_signed(left->base) ? integer : right;
    left = left_adapts && sp_is_signed(right->base) &&
                   step->operand->kind != SP_EXPRESSION_NUMBER && !shifts
               ? integer
               : left;
    const sp_type *common = sp_check_meeting(checker, left, right, step->token->position);
    const sp_type *truths = sp_with_base(checker->types, common, SP_BASE_BOOL);
    common = shifts ? sp_with_base(checker->types, common, left->base) : common;
    bool is_logic = operation == SP_OPERATOR_AND || operation == SP_OPERATOR_OR;
    step->operand_type = is_logic ? truths : promoted(checker, common);
    return step->type = operation >= SP_OPERATOR_AND ? truths : step->operand_type;
}

const sp_type *sp_check_chain(sp_checker *checker, sp_expression *expression)
{
    const sp_type *type = sp_check_expression(checker, expression->operands.items[0]);
    for (uint32_t i = 0; i < expression->steps.count; i++) {
        type = check_step(checker, type, i == 0 && expression->operands.items[0]->adapts,
                          &expression->steps.items[i]);
    }
    return type;
}

const sp_type *sp_check_conditional(sp_checker *checker, sp_expression *expression)
{
    sp_position at = expression->token->position;
    const sp_type *condition = sp_check_expression(checker, expression->operands.items[0]);
    const sp_type *first = sp_check_expression(checker, expression->operands.items[1]);
    const sp_type *second = sp_check_expression(checker, expression->operands.items[2]);
    require_numbers(checker, expression->token, condition, false);
    if (sp_is_numeric(first) && sp_is_numeric(second)) {
        const sp_type *common = sp_check_meeting(checker, first, second, at);
        const sp_type *truths = sp_with_base(checker->types, condition, SP_BASE_BOOL);
        if (condition->scalars > 1 && common->scalars > 1 && condition->kind != common->kind) {
            SP_TOLERATE(checker->compilation, at, "%s as the condition for %s",
                        sp_type_name(checker->types, condition),
                        sp_type_name(checker->types, common));
        }
        return condition->scalars == 1 ? common : sp_check_meeting(checker, common, truths, at);
    }
    if (first->kind == SP_TYPE_OBJECT && second->kind == SP_TYPE_OBJECT &&
        condition->scalars == 1 && !sp_types_equal(first, second)) {
        SP_TOLERATE(checker->compilation, at, "a choice between objects of two types");
    } else if (!sp_types_equal(first, second) || condition->scalars > 1) {
        sp_refuse(checker->compilation, at, "%s cannot choose between %s and %s",
                  sp_type_name(checker->types, condition), sp_type_name(checker->types, first),
                  sp_type_name(checker->types, second));
    }
    return first;
}

const sp_type *sp_check_assignment(sp_checker *checker, sp_expression *expression)
{
    sp_position at = expression->token->position;
    sp_expression *source = expression->operands.items[1];
    const sp_type *type = sp_check_expression(checker, expression->operands.items[0]);
    sp_check_write(checker, expression->operands.items[0]);
    if (expression->steps.count) {
        sp_check_conversion(checker, check_step(checker, type, false, expression->steps.items),
                            type, at);
    } else if (source->kind == SP_EXPRESSION_LIST) {
        SP_TOLERATE(checker->compilation, at, "a list anywhere but in a declaration");
        sp_fill_type(checker, source, sp_check_items(checker, source), type);
    } else {
        sp_check_conversion(checker, sp_check_expression(checker, source), type, at);
    }
    return type;
}
