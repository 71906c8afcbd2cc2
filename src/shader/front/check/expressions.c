// Literals, conversions, constructors and lists, and the way to the other kinds of expression.
#include "shader/front/check/checker.h"

#include "shader/ir/simplify.h"

void sp_check_conversion(sp_checker *checker, const sp_type *from, const sp_type *to,
                         sp_position at)
{
    bool converts = sp_converts_implicitly(checker->types, from, to);
    bool needs_cast = sp_is_numeric(from) != sp_is_numeric(to);
    if (converts && !needs_cast && (!sp_is_numeric(to) || from->scalars <= to->scalars)) {
        return;
    }
    const char *source = sp_type_name(checker->types, from);
    const char *target = sp_type_name(checker->types, to);
    if (!converts) {
        sp_refuse(checker->compilation, at, "%s cannot be converted to %s", source, target);
    }
    if (needs_cast) {
        SP_TOLERATE(checker->compilation, at, "%s as %s without a cast", source, target);
    } else {
        sp_warn(checker->compilation, at, "%s is truncated to %s", source, target);
    }
}

void sp_check_scalar(sp_checker *checker, sp_expression *expression, const char *what)
{
    const sp_type *type = sp_check_expression(checker, expression);
    if (!sp_is_numeric(type) || type->scalars > 1) {
        sp_refuse(checker->compilation, expression->token->position,
                  "%s must be a scalar, but this is %s", what, sp_type_name(checker->types, type));
    }
}

int32_t sp_check_integer(sp_checker *checker, sp_expression *expression, const char *what)
{
    sp_check_scalar(checker, expression, what);
    return sp_evaluate_integer(checker->program, expression, what);
}

static const sp_type *check_number(sp_checker *checker, sp_expression *number)
{
    const char *text = number->token->name->text;
    sp_base base = SP_BASE_BOOL;
    if (number->token->kind == SP_TOKEN_WORD) {
        number->bits = sp_token_is(number->token, "true");
    } else if (number->token->kind == SP_TOKEN_STRING) {
        bool is_escaped = text[1] == '\\';
        if (strlen(text) != 3u + is_escaped) {
            sp_refuse(checker->compilation, number->token->position, "%s is not one letter", text);
        }
        base = SP_BASE_INT;
        number->bits = (unsigned char)(is_escaped ? sp_escaped_letter(text[2]) : text[1]);
    } else {
        sp_literal literal = sp_read_number(checker->compilation, number->token);
        // To Microsoft's compiler, 3000000000 is a negative int.
        number->adapts = !literal.is_unsigned && literal.integer > INT32_MAX && text[0] == '0';
        base = literal.is_half                         ? SP_BASE_HALF
               : literal.is_float                      ? SP_BASE_FLOAT
               : literal.is_unsigned || number->adapts ? SP_BASE_UINT
                                                       : SP_BASE_INT;
        number->bits =
            literal.is_float ? sp_bits_of_float(literal.number) : (uint32_t)literal.integer;
        if (literal.integer > UINT32_MAX) {
            sp_warn(checker->compilation, number->token->position, "%s is cut to 32 bits", text);
        }
    }
    return sp_vector_type(checker->types, base, 1);
}

// --- Lists and constructors ---

uint32_t sp_check_items(sp_checker *checker, sp_expression *list)
{
    uint32_t scalars = 0;
    for (uint32_t i = 0; i < list->operands.count; i++) {
        sp_expression *item = list->operands.items[i];
        bool is_list = item->kind == SP_EXPRESSION_LIST;
        scalars +=
            is_list ? sp_check_items(checker, item) : sp_check_expression(checker, item)->scalars;
        if (!is_list && item->type->kind == SP_TYPE_VOID) {
            sp_refuse(checker->compilation, item->token->position, "this has no value");
        }
        if (scalars > SP_MAX_TYPE_SCALARS) {
            sp_refuse(checker->compilation, item->token->position,
                      "this list passes the limit of %d scalars", SP_MAX_TYPE_SCALARS);
        }
    }
    return scalars;
}

// Returns the scalar of `type` that comes after the list's.
static uint32_t match_objects(sp_checker *checker, const sp_expression *list, const sp_type *type,
                              uint32_t next)
{
    for (uint32_t i = 0; i < list->operands.count; i++) {
        const sp_expression *item = list->operands.items[i];
        if (item->kind == SP_EXPRESSION_LIST) {
            next = match_objects(checker, item, type, next);
            continue;
        }
        if (!type->has_objects && !item->type->has_objects) {
            next += item->type->scalars;
            continue;
        }
        for (uint32_t j = 0; j < item->type->scalars && next < type->scalars; j++) {
            sp_charge(checker->compilation, item->token->position, type->leaves);
            sp_check_conversion(checker, sp_scalar_at(checker->types, item->type, j),
                                sp_scalar_at(checker->types, type, next++), item->token->position);
        }
    }
    return next;
}

void sp_fill_type(sp_checker *checker, sp_expression *list, uint32_t scalars, const sp_type *type)
{
    const char *name = scalars == type->scalars ? "" : sp_type_name(checker->types, type);
    bool is_list = list->kind == SP_EXPRESSION_LIST;
    if (is_list ? scalars > type->scalars : scalars < type->scalars) {
        sp_refuse(checker->compilation, list->token->position,
                  "%s needs %u components, but this gives %u", name, type->scalars, scalars);
    }
    if (scalars != type->scalars) {
        sp_warn(checker->compilation, list->token->position,
                "%s needs %u components, but this gives %u; the rest are %s", name, type->scalars,
                scalars, is_list ? "zero" : "dropped");
    }
    match_objects(checker, list, type, 0);
    list->kind = SP_EXPRESSION_LIST;
    list->type = type;
}

static const sp_type *check_constructor(sp_checker *checker, sp_expression *made)
{
    const sp_type *type = sp_check_type(checker, made->type_syntax);
    uint32_t scalars = sp_check_items(checker, made);
    const sp_type *only = made->operands.count == 1 ? made->operands.items[0]->type : NULL;
    if (!type->has_numbers) {
        sp_refuse(checker->compilation, made->token->position, "%s has no constructor",
                  sp_type_name(checker->types, type));
    }
    if (!sp_is_numeric(type)) {
        SP_TOLERATE(checker->compilation, made->token->position,
                    "a constructor of what is not a number");
    }
    if (only && scalars != type->scalars && sp_converts_explicitly(checker->types, only, type)) {
        SP_TOLERATE(checker->compilation, made->token->position,
                    "a constructor of %s from %u component%s; it is taken as a cast",
                    sp_type_name(checker->types, type), scalars, scalars == 1 ? "" : "s");
        made->kind = SP_EXPRESSION_CAST;
    } else {
        sp_fill_type(checker, made, scalars, type);
    }
    return type;
}

static const sp_type *check_cast(sp_checker *checker, sp_expression *cast)
{
    sp_position at = cast->token->position;
    const sp_type *to =
        sp_check_sizes(checker, sp_check_type(checker, cast->type_syntax), cast->sizes, 0, at);
    const sp_type *from = sp_check_expression(checker, cast->operands.items[0]);
    if (!sp_converts_explicitly(checker->types, from, to)) {
        sp_refuse(checker->compilation, at, "%s cannot be cast to %s",
                  sp_type_name(checker->types, from), sp_type_name(checker->types, to));
    }
    bool has_one_matrix = (from->kind == SP_TYPE_MATRIX) != (to->kind == SP_TYPE_MATRIX);
    const sp_type *matrix = from->kind == SP_TYPE_MATRIX ? from : to;
    if (has_one_matrix && from->scalars > to->scalars && to->scalars > 1 && matrix->rows > 1) {
        SP_TOLERATE(checker->compilation, at, "a cast of %s to %s",
                    sp_type_name(checker->types, from), sp_type_name(checker->types, to));
    }
    return to;
}

static const sp_type *check_sequence(sp_checker *checker, sp_expression *sequence)
{
    const sp_type *type = &sp_void_type;
    for (uint32_t i = 0; i < sequence->operands.count; i++) {
        type = sp_check_expression(checker, sequence->operands.items[i]);
    }
    return type;
}

static const sp_type *check_string(sp_checker *checker, sp_expression *string)
{
    (void)string;
    return sp_object_type(checker->types, sp_find_object_kind("string"), NULL);
}

const sp_type *sp_check_expression(sp_checker *checker, sp_expression *expression)
{
    // The parser puts a list only where its type is known, and whoever knows that checks it.
    static const sp_type *(*const checks[])(sp_checker *, sp_expression *) = {
        [SP_EXPRESSION_NUMBER] = check_number,
        [SP_EXPRESSION_STRING] = check_string,
        [SP_EXPRESSION_NAME] = sp_check_name,
        [SP_EXPRESSION_MEMBER] = sp_check_member,
        [SP_EXPRESSION_INDEX] = sp_check_index,
        [SP_EXPRESSION_CALL] = sp_check_call,
        [SP_EXPRESSION_CONSTRUCT] = check_constructor,
        [SP_EXPRESSION_CAST] = check_cast,
        [SP_EXPRESSION_UNARY] = sp_check_unary,
        [SP_EXPRESSION_INCREMENT] = sp_check_increment,
        [SP_EXPRESSION_CHAIN] = sp_check_chain,
        [SP_EXPRESSION_CONDITIONAL] = sp_check_conditional,
        [SP_EXPRESSION_ASSIGN] = sp_check_assignment,
        [SP_EXPRESSION_SEQUENCE] = check_sequence,
    };
    if (!expression->type) {
        expression->type = checks[expression->kind](checker, expression);
    }
    return expression->type;
}
