// Variables and their parts: fields, elements and swizzles, and which of them can be written.
#include "shader/front/check/checker.h"

sp_expression *sp_new_this(sp_checker *checker, const sp_token *token, const sp_type *owner)
{
    const sp_type *own = checker->function ? checker->function->owner : NULL;
    const sp_type *ancestor = own;
    while (ancestor && owner && !sp_types_equal(ancestor, owner)) {
        ancestor = ancestor->structure->base;
    }
    if (!ancestor) {
        sp_refuse(checker->compilation, token->position, "%s needs an object of its struct",
                  token->name->text);
    }
    sp_expression *made = sp_take(checker->compilation, 1, sizeof *made);
    *made = (sp_expression){SP_EXPRESSION_THIS, token, .type = own};
    checker->local_uses++;
    return made;
}

static const sp_type *use_variable(sp_checker *checker, sp_expression *use, const sp_symbol *symbol)
{
    sp_variable *variable = symbol->variable;
    if (symbol->scope->function && symbol->scope->function != checker->function &&
        (variable->storage == SP_STORAGE_LOCAL || variable->needs_call)) {
        sp_refuse(checker->compilation, use->token->position, "%s belongs to another function",
                  variable->name->text);
    }
    if (!symbol->scope->owner || variable->storage != SP_STORAGE_LOCAL) {
        use->kind = SP_EXPRESSION_VARIABLE;
        use->variable = variable;
        variable->is_used = true;
        checker->local_uses += variable->storage == SP_STORAGE_LOCAL || variable->needs_call;
        return variable->type;
    }
    if (!use->operands.count) {
        sp_expression *object = sp_new_this(checker, use->token, symbol->scope->owner);
        SP_APPEND(checker->compilation, use->operands, object);
    }
    const sp_structure *structure = symbol->scope->owner->structure;
    sp_charge(checker->compilation, use->token->position, structure->fields.count / 8);
    use->kind = SP_EXPRESSION_FIELD;
    use->field = structure->fields.items;
    while (use->field->variable != variable) {
        use->field++;
    }
    return variable->type;
}

const sp_type *sp_check_name(sp_checker *checker, sp_expression *expression)
{
    const sp_token *name = expression->token;
    const sp_symbol *symbol = sp_find_symbol(checker, expression->path, SP_SYMBOL_VARIABLE);
    if (symbol) {
        return use_variable(checker, expression, symbol);
    }
    if (!sp_token_is(name, "this")) {
        sp_refuse(checker->compilation, name->position,
                  sp_find_symbol(checker, expression->path, SP_SYMBOL_FUNCTION)
                      ? "%s is a function, and needs its arguments"
                      : "%s is not declared",
                  name->name->text);
    }
    *expression = *sp_new_this(checker, name, NULL);
    return expression->type;
}

// --- Members ---

// Each of these returns how many components the text names, or 0 if it is no swizzle of the type.

static int read_vector_swizzle(const char *text, const sp_type *type, uint8_t *components)
{
    const char *letters = strchr("xyzw", text[0]) ? "xyzw" : "rgba";
    int count = 0;
    for (; text[count]; count++) {
        const char *letter = strchr(letters, text[count]);
        if (count == 4 || !letter || letter - letters >= type->columns) {
            return 0;
        }
        components[count] = (uint8_t)(letter - letters);
    }
    return count;
}

// _m00 counts from zero, and _11 from one.
static int read_matrix_swizzle(const char *text, const sp_type *type, uint8_t *components)
{
    const char *prefix = text[1] == 'm' ? "_m" : "_";
    char first = text[1] == 'm' ? '0' : '1';
    size_t length = strlen(prefix);
    int count = 0;
    for (; *text; text += length + 2) {
        if (count == 4 || strncmp(text, prefix, length) != 0 || !text[length]) {
            return 0;
        }
        int row = text[length] - first;
        int column = text[length + 1] - first;
        if (row < 0 || row >= type->rows || column < 0 || column >= type->columns) {
            return 0;
        }
        components[count++] = (uint8_t)(row * type->columns + column);
    }
    return count;
}

const sp_type *sp_check_member(sp_checker *checker, sp_expression *expression)
{
    const sp_type *type = sp_check_expression(checker, expression->operands.items[0]);
    const sp_name *name = expression->token->name;
    const sp_symbol *symbol =
        type->kind == SP_TYPE_STRUCT
            ? sp_find_member(checker, type->structure->scope, SP_SYMBOL_VARIABLE, name)
            : NULL;
    if (symbol) {
        return use_variable(checker, expression, symbol);
    }
    if (type->kind == SP_TYPE_ARRAY && sp_token_is(expression->token, "Length")) {
        expression->kind = SP_EXPRESSION_NUMBER;
        expression->bits = type->length;
        return sp_vector_type(checker->types, SP_BASE_UINT, 1);
    }
    if (type->kind == SP_TYPE_OBJECT && sp_token_is(expression->token, "Length")) {
        expression->object = expression->operands.items[--expression->operands.count];
        return sp_check_method(checker, expression, ".Length");
    }
    int count =
        type->kind == SP_TYPE_MATRIX ? read_matrix_swizzle(name->text, type, expression->components)
        : sp_is_numeric(type)        ? read_vector_swizzle(name->text, type, expression->components)
                                     : 0;
    if (!count) {
        sp_refuse(checker->compilation, expression->token->position, "%s has no member %s",
                  sp_type_name(checker->types, type), name->text);
    }
    expression->kind = SP_EXPRESSION_SWIZZLE;
    return sp_vector_type(checker->types, type->base, count);
}

// --- Elements ---

// object[position] and object.mips[level][position] are methods.
static const sp_type *index_object(sp_checker *checker, sp_expression *expression,
                                   sp_expression *object, sp_expression *level)
{
    expression->object = object;
    expression->operands.items[0] = expression->operands.items[1];
    expression->operands.items[1] = level;
    expression->operands.count = level ? 2 : 1;
    for (uint32_t i = 0; i < expression->operands.count; i++) {
        sp_check_expression(checker, expression->operands.items[i]);
    }
    return sp_check_method(checker, expression, "[]");
}

static const sp_type *index_plainly(sp_checker *checker, sp_expression *expression)
{
    sp_expression *whole = expression->operands.items[0];
    sp_expression *index = expression->operands.items[1];
    const sp_type *type = sp_check_expression(checker, whole);
    if (type->kind == SP_TYPE_OBJECT) {
        return index_object(checker, expression, whole, NULL);
    }
    if (type->kind == SP_TYPE_SCALAR || type->kind > SP_TYPE_ARRAY) {
        sp_refuse(checker->compilation, expression->token->position, "%s cannot be indexed",
                  sp_type_name(checker->types, type));
    }
    sp_check_scalar(checker, index, "an index");
    if (index->type->kind != SP_TYPE_SCALAR) {
        SP_TOLERATE(checker->compilation, index->token->position, "%s as an index",
                    sp_type_name(checker->types, index->type));
    }
    return sp_element_type(checker->types, type);
}

const sp_type *sp_check_index(sp_checker *checker, sp_expression *expression)
{
    sp_expression *whole = expression->operands.items[0];
    sp_expression *member = whole->kind == SP_EXPRESSION_INDEX ? whole->operands.items[0] : whole;
    if (member != whole && member->kind == SP_EXPRESSION_MEMBER &&
        sp_is_among(member->token->name->text, "mips sample") &&
        sp_check_expression(checker, member->operands.items[0])->kind == SP_TYPE_OBJECT) {
        return index_object(checker, expression, member->operands.items[0],
                            whole->operands.items[1]);
    }
    return index_plainly(checker, expression);
}

// --- Writing ---

static bool repeats_component(const sp_expression *swizzle)
{
    unsigned seen = 0;
    for (uint32_t i = 0; i < swizzle->type->scalars; i++) {
        if (seen >> swizzle->components[i] & 1) {
            return true;
        }
        seen |= 1u << swizzle->components[i];
    }
    return false;
}

const char *sp_note_write(sp_checker *checker, const sp_expression *target)
{
    switch (target->kind) {
    case SP_EXPRESSION_VARIABLE:
        if (target->variable->storage == SP_STORAGE_UNIFORM) {
            return "a global is constant unless it is static";
        }
        if ((target->variable->modifiers & (SP_MODIFIER_CONST | SP_MODIFIER_OUT)) ==
            SP_MODIFIER_CONST) {
            return "it is const";
        }
        target->variable->is_written = true;
        return NULL;
    case SP_EXPRESSION_THIS:
        checker->function->writes_this = true;
        return NULL;
    case SP_EXPRESSION_SWIZZLE:
        if (repeats_component(target)) {
            SP_TOLERATE(checker->compilation, target->token->position,
                        "a write to one component twice");
        }
        return sp_note_write(checker, target->operands.items[0]);
    case SP_EXPRESSION_CAST:
        if (sp_is_numeric(target->type) &&
            sp_ir_type_of(target->type->base) !=
                sp_ir_type_of(target->operands.items[0]->type->base)) {
            SP_TOLERATE(checker->compilation, target->token->position, "a write through this cast");
        }
        return target->type->scalars > target->operands.items[0]->type->scalars
                   ? "the cast repeats a component"
                   : sp_note_write(checker, target->operands.items[0]);
    case SP_EXPRESSION_FIELD:
    case SP_EXPRESSION_INDEX:
        return sp_note_write(checker, target->operands.items[0]);
    case SP_EXPRESSION_METHOD:
        return sp_token_is(target->token, "[") &&
                       (target->object->type->object->traits & SP_OBJECT_WRITABLE)
                   ? NULL
                   : "it is read-only";
    default:
        return "it is not a variable";
    }
}

void sp_check_write(sp_checker *checker, const sp_expression *target)
{
    const char *obstacle = sp_note_write(checker, target);
    if (obstacle) {
        sp_refuse(checker->compilation, target->token->position, "this cannot be written to: %s",
                  obstacle);
    }
}
