// Gives types to the calls of intrinsics and methods, by the letters of builtins.h.
#include "shader/front/check/checker.h"

#include "shader/front/builtins.h"

static const sp_type *vector_of(sp_checker *checker, sp_base base, int count)
{
    return sp_vector_type(checker->types, base, count);
}

_Noreturn static void refuse_arguments(sp_checker *checker, const sp_expression *call)
{
    sp_refuse(checker->compilation, call->token->position, "%s cannot take (%s)",
              call->token->name->text, sp_describe_arguments(checker, call));
}

static void set_parameter(sp_checker *checker, sp_expression *call, uint32_t index,
                          const sp_type *type, bool is_written)
{
    const sp_expression *argument = call->operands.items[index];
    if (!call->parameters) {
        call->parameters = sp_take(checker->compilation, call->operands.count, sizeof(sp_type *));
    }
    call->parameters[index] = type;
    if (is_written) {
        call->written_operands |= 1u << index;
        sp_check_write(checker, argument);
    }
    sp_check_conversion(checker, is_written ? type : argument->type,
                        is_written ? argument->type : type, argument->token->position);
}

static const sp_type *sampler_type(sp_checker *checker, bool compares)
{
    const char *name = compares ? "SamplerComparisonState" : "SamplerState";
    return sp_object_type(checker->types, sp_find_object_kind(name), NULL);
}

// --- Intrinsics ---

static sp_base base_in_family(char family, sp_base base)
{
    if (family == 'f' || family == 'u') {
        return family == 'u' ? SP_BASE_UINT : sp_is_float(base) ? base : SP_BASE_FLOAT;
    }
    return family != 'a' && base == SP_BASE_BOOL ? SP_BASE_INT : base;
}

// Whether an argument is invalid beside the earlier ones, although it has a plain meaning.
static bool is_tolerated(const sp_intrinsic *intrinsic, char letter, const sp_type *type,
                         const sp_type *earlier)
{
    bool is_vector = type->kind == SP_TYPE_VECTOR;
    bool is_matrix = type->kind == SP_TYPE_MATRIX;
    bool takes_bits = strncmp(intrinsic->name, "as", 2) == 0 && intrinsic->family == 'n';
    return (letter == 'V' && is_matrix) ||
           ((letter == 'D' || intrinsic->types[0] == 't') && is_vector) ||
           (is_vector && earlier->kind == SP_TYPE_MATRIX) ||
           (is_matrix && earlier->kind == SP_TYPE_VECTOR) ||
           (takes_bits && (type->base == SP_BASE_BOOL || type->base == SP_BASE_DOUBLE));
}

static const sp_type *generic_type(sp_checker *checker, const sp_expression *call)
{
    const sp_intrinsic *intrinsic = call->intrinsic;
    const sp_type *common = vector_of(checker, SP_BASE_BOOL, 1);
    for (uint32_t i = 0; i < call->operands.count; i++) {
        const sp_type *type = call->operands.items[i]->type;
        char letter = intrinsic->types[i + 1];
        if (!strchr("TVDm", letter)) {
            continue;
        }
        if (!sp_is_numeric(type) || (intrinsic->family == 'i' && sp_is_float(type->base)) ||
            (letter == 'V' && type->rows > 1 && type->columns > 1)) {
            refuse_arguments(checker, call);
        }
        if (is_tolerated(intrinsic, letter, type, common)) {
            SP_TOLERATE(checker->compilation, call->token->position, "%s(%s)", intrinsic->name,
                        sp_describe_arguments(checker, call));
        }
        if (letter == 'D') {
            int side = type->rows < type->columns ? type->rows : type->columns;
            type = sp_numeric_type(checker->types, type->base, SP_TYPE_MATRIX, side, side);
        }
        type = letter == 'm' ? vector_of(checker, type->base, 1) : type;
        common = sp_common_type(checker->types, common, type);
        if (!common) {
            refuse_arguments(checker, call);
        }
    }
    return sp_with_base(checker->types, common, base_in_family(intrinsic->family, common->base));
}

// A vector is a row on the left and a column on the right. The longer inner side is truncated.
static const sp_type *check_product(sp_checker *checker, sp_expression *call, sp_base base)
{
    sp_types *types = checker->types;
    const sp_type *a = sp_with_base(types, call->operands.items[0]->type, base);
    const sp_type *b = sp_with_base(types, call->operands.items[1]->type, base);
    const sp_type *result = a->kind == SP_TYPE_SCALAR ? b : a;
    if (a->kind != SP_TYPE_SCALAR && b->kind != SP_TYPE_SCALAR) {
        bool is_matrix = b->kind == SP_TYPE_MATRIX;
        int height = is_matrix ? b->rows : b->columns;
        int inner = a->columns < height ? a->columns : height;
        int columns = is_matrix ? b->columns : 1;
        result = a->kind == SP_TYPE_MATRIX && is_matrix
                     ? sp_numeric_type(types, base, SP_TYPE_MATRIX, a->rows, columns)
                     : vector_of(checker, base, a->rows * columns);
        a = sp_numeric_type(types, base, a->kind, a->rows, inner);
        b = sp_numeric_type(types, base, b->kind, is_matrix ? inner : 1,
                            is_matrix ? columns : inner);
    }
    set_parameter(checker, call, 0, a, false);
    set_parameter(checker, call, 1, b, false);
    return result;
}

static const char float_outputs[] = "xyzw";

static const sp_type *intrinsic_type(sp_checker *checker, char letter, const sp_type *generic)
{
    static const char shapes[] = "bIUF";
    static const sp_base bases[] = {SP_BASE_BOOL, SP_BASE_INT, SP_BASE_UINT, SP_BASE_FLOAT};
    if (strchr(shapes, letter)) {
        return sp_with_base(checker->types, generic, bases[strchr(shapes, letter) - shapes]);
    }
    if (strchr(float_outputs, letter)) {
        return vector_of(checker, SP_BASE_FLOAT,
                         (int)(strchr(float_outputs, letter) - float_outputs) + 1);
    }
    if (sp_is_digit(letter)) {
        return letter <= '4' ? vector_of(checker, SP_BASE_FLOAT, letter - '0')
                             : vector_of(checker, SP_BASE_UINT, letter - '4');
    }
    switch (letter) {
    case 's':
        return vector_of(checker, generic->base, 1);
    case 'B':
        return vector_of(checker, SP_BASE_BOOL, 1);
    case 'N':
        return vector_of(checker, SP_BASE_INT, 4);
    case 'S':
        return sampler_type(checker, false);
    case 'v':
        return &sp_void_type;
    case 't':
        return generic->kind == SP_TYPE_SCALAR
                   ? generic
                   : sp_numeric_type(checker->types, generic->base, SP_TYPE_MATRIX,
                                     generic->columns, generic->rows);
    default:
        return generic;
    }
}

static void note_direct3d9_sampler(sp_checker *checker, const sp_expression *sampler)
{
    while (sampler->kind == SP_EXPRESSION_INDEX || sampler->kind == SP_EXPRESSION_FIELD) {
        sampler = sampler->operands.items[0];
    }
    if (sampler->kind == SP_EXPRESSION_VARIABLE) {
        sampler->variable->reads_own_texture = true;
    }
    checker->program->samples_as_direct3d9 = true;
}

// One number of an argument's own base, so that it is converted only once.
static const sp_type *number_like(sp_checker *checker, const sp_expression *call, uint32_t index)
{
    const sp_type *type = call->operands.items[index]->type;
    if (!sp_is_numeric(type)) {
        refuse_arguments(checker, call);
    }
    return vector_of(checker, type->base, 1);
}

static const sp_type *check_destination(sp_checker *checker, const sp_expression *call)
{
    const sp_expression *destination = call->operands.items[0];
    const sp_type *type = destination->type;
    bool takes_floats = sp_token_is(call->token, "InterlockedExchange");
    if (!sp_is_numeric(type) || type->scalars > 1 || type->base == SP_BASE_BOOL ||
        (sp_is_float(type->base) && !takes_floats)) {
        sp_refuse(checker->compilation, destination->token->position,
                  "%s changes one int or uint, but this is %s", call->token->name->text,
                  sp_type_name(checker->types, type));
    }
    sp_check_write(checker, destination);
    return vector_of(checker, type->base, 1);
}

const sp_type *sp_check_intrinsic(sp_checker *checker, sp_expression *call,
                                  const sp_intrinsic *intrinsic)
{
    const char *letters = intrinsic->types + 1;
    call->kind = SP_EXPRESSION_INTRINSIC;
    call->intrinsic = intrinsic;
    if (letters[0] == '*') {
        return intrinsic_type(checker, intrinsic->types[0], &sp_void_type);
    }
    if (strlen(letters) != call->operands.count) {
        sp_refuse(checker->compilation, call->token->position, "%s takes %d argument%s, not %u",
                  intrinsic->name, (int)strlen(letters), strlen(letters) == 1 ? "" : "s",
                  call->operands.count);
    }
    const sp_type *generic =
        letters[0] == 'A' ? check_destination(checker, call) : generic_type(checker, call);
    if (letters[0] == 'm') {
        return check_product(checker, call, generic->base);
    }
    for (uint32_t i = 0; letters[i]; i++) {
        const sp_type *type = letters[i] == 'n' ? number_like(checker, call, i)
                                                : intrinsic_type(checker, letters[i], generic);
        set_parameter(checker, call, i, type,
                      letters[i] == 'O' || strchr(float_outputs, letters[i]));
    }
    if (letters[0] == 'S') {
        note_direct3d9_sampler(checker, call->operands.items[0]);
    }
    return intrinsic_type(checker, intrinsic->types[0], generic);
}

// --- Methods ---

static const sp_type *method_type(sp_checker *checker, char letter, const sp_type *object)
{
    int axes = object->object->axes;
    int with_layer = axes + ((object->object->traits & SP_OBJECT_LAYERED) != 0);
    const sp_type *element = object->element;
    switch (letter) {
    case 'e':
        return element;
    case 'g':
        return vector_of(checker, sp_scalar_at(checker->types, element, 0)->base, 4);
    case 'v':
        return &sp_void_type;
    case 'S':
    case 'C':
        return sampler_type(checker, letter == 'C');
    case 'c':
        return vector_of(checker, SP_BASE_FLOAT, with_layer);
    case 'l':
    case 'x':
    case 'y':
        return vector_of(checker, SP_BASE_FLOAT, axes);
    case 'p':
    case 'q':
        return vector_of(checker, SP_BASE_INT, with_layer + (letter == 'p'));
    case 'o':
        return vector_of(checker, SP_BASE_INT, axes);
    case 'F':
        return vector_of(checker, SP_BASE_FLOAT, 2);
    case 'L':
        return vector_of(checker, SP_BASE_UINT,
                         with_layer - (object->object->form == SP_FORM_CUBE));
    default:
        return vector_of(checker, strchr("fbrm", letter) ? SP_BASE_FLOAT : SP_BASE_UINT,
                         sp_is_digit(letter) ? letter - '0' : 1);
    }
}

static bool takes_count(const sp_method *method, const sp_object_kind *kind, uint32_t count)
{
    uint32_t least = 0;
    uint32_t most = 0;
    bool is_optional = false;
    for (const char *letter = method->types + 1; *letter; letter++) {
        is_optional |= *letter == '|';
        most += sp_method_takes(kind, *letter);
        least = is_optional ? least : most;
    }
    return least <= count && count <= most;
}

static const sp_method *choose_method(sp_checker *checker, const sp_expression *call,
                                      const char *name)
{
    const sp_object_kind *kind = call->object->type->object;
    const sp_method *method = sp_next_method(kind, name, NULL);
    if (!method) {
        sp_refuse(checker->compilation, call->token->position, "%s has no method %s", kind->name,
                  name);
    }
    while (method && !takes_count(method, kind, call->operands.count)) {
        method = sp_next_method(kind, name, method);
    }
    if (!method) {
        refuse_arguments(checker, call);
    }
    return method;
}

const sp_type *sp_check_method(sp_checker *checker, sp_expression *call, const char *name)
{
    const sp_type *object = call->object->type;
    const sp_method *method = choose_method(checker, call, name);
    call->kind = SP_EXPRESSION_METHOD;
    call->method = method;
    uint32_t next = 0;
    for (const char *letter = method->types + 1; next < call->operands.count; letter++) {
        if (sp_method_takes(object->object, *letter)) {
            const sp_type *type = *letter == 'n' ? number_like(checker, call, next)
                                                 : method_type(checker, *letter, object);
            set_parameter(checker, call, next++, type, strchr("WHDMut", *letter) != NULL);
        }
    }
    return method_type(checker, method->types[0], object);
}
