// Calls, and the choice among overloads.
#include "shader/front/check/checker.h"

#include "shader/front/builtins.h"

#define NO_MATCH UINT64_MAX

const char *sp_describe_arguments(sp_checker *checker, const sp_expression *call)
{
    const uint32_t most_shown = 16;
    const char *text = "";
    for (uint32_t i = 0; i < call->operands.count && i < most_shown; i++) {
        text = sp_take_printed(checker->compilation, "%s%s%s", text, i ? ", " : "",
                               sp_type_name(checker->types, call->operands.items[i]->type));
    }
    return text;
}

static uint64_t cost_of_call(sp_checker *checker, const sp_expression *call,
                             const sp_function *function)
{
    uint64_t cost = 0;
    if (call->operands.count > function->parameters.count) {
        return NO_MATCH;
    }
    sp_charge(checker->compilation, call->token->position, function->parameters.count);
    for (uint32_t i = 0; i < function->parameters.count; i++) {
        const sp_variable *parameter = function->parameters.items[i];
        if (i >= call->operands.count) {
            if (!parameter->initializer) {
                return NO_MATCH;
            }
            continue;
        }
        const sp_type *given = call->operands.items[i]->type;
        bool reads = parameter->modifiers & SP_MODIFIER_IN;
        bool writes = parameter->modifiers & SP_MODIFIER_OUT;
        if ((reads && !sp_converts_implicitly(checker->types, given, parameter->type)) ||
            (writes && !sp_converts_implicitly(checker->types, parameter->type, given))) {
            return NO_MATCH;
        }
        cost += reads ? sp_conversion_cost(given, parameter->type)
                      : sp_conversion_cost(parameter->type, given);
    }
    return cost;
}

// Takes the overloads of the scope that has `first`, but for `passed_over`.
static sp_function *choose_overload(sp_checker *checker, const sp_expression *call,
                                    sp_symbol *first, const sp_function *passed_over)
{
    sp_function *best = NULL;
    uint64_t least = NO_MATCH;
    bool is_tied = false;
    for (sp_symbol *next = first; next;
         next = sp_symbol_in(checker, next->next_alike, SP_SYMBOL_FUNCTION, first->scope)) {
        uint64_t cost = cost_of_call(checker, call, next->function);
        if (cost == NO_MATCH || next->function == passed_over) {
            continue;
        }
        // A difference of shape alone, as of float and float1, is none to Microsoft's compiler.
        bool is_as_good = best && cost >> SP_SHAPE_COST_BITS == least >> SP_SHAPE_COST_BITS;
        is_tied = is_as_good || (is_tied && cost > least);
        if (cost <= least) {
            best = next->function;
            least = cost;
        }
    }
    if (is_tied) {
        SP_TOLERATE(checker->compilation, call->token->position,
                    "a call that suits several overloads, as %s(%s) does", call->token->name->text,
                    sp_describe_arguments(checker, call));
    }
    return best;
}

static void check_arguments(sp_checker *checker, const sp_expression *call,
                            const sp_function *function)
{
    for (uint32_t i = 0; i < call->operands.count; i++) {
        const sp_expression *argument = call->operands.items[i];
        const sp_variable *parameter = function->parameters.items[i];
        sp_position at = argument->token->position;
        if (parameter->modifiers & SP_MODIFIER_IN) {
            sp_check_conversion(checker, argument->type, parameter->type, at);
        }
        if (parameter->modifiers & SP_MODIFIER_OUT) {
            sp_check_conversion(checker, parameter->type, argument->type, at);
            sp_check_write(checker, argument);
            if (argument->type->scalars > parameter->type->scalars) {
                SP_TOLERATE(checker->compilation, at, "an output that is spread over a vector");
            }
        }
    }
}

static const sp_type *call_function(sp_checker *checker, sp_expression *call, sp_function *function)
{
    check_arguments(checker, call, function);
    if (function->owner) {
        if (!call->object) {
            call->object = sp_new_this(checker, call->token, function->owner);
        }
        // The method's body may come later, so any call may change its object.
        sp_note_write(checker, call->object);
    }
    function->is_called = true;
    call->kind = SP_EXPRESSION_FUNCTION;
    call->function = function;
    return function->result.type;
}

_Noreturn static void refuse_call(sp_checker *checker, const sp_expression *call, sp_symbol *first)
{
    const char *name = call->token->name->text;
    sp_position at = call->token->position;
    if (!first && call->object) {
        sp_refuse(checker->compilation, at, "%s has no method %s",
                  sp_type_name(checker->types, call->object->type), name);
    }
    if (!first) {
        sp_refuse(checker->compilation, at, "no function %s is declared before this", name);
    }
    if (!sp_symbol_in(checker, first->next_alike, SP_SYMBOL_FUNCTION, first->scope)) {
        uint32_t count = first->function->parameters.count;
        if (count == call->operands.count) {
            check_arguments(checker, call, first->function);
        }
        sp_refuse(checker->compilation, at, "%s takes %u argument%s, not %u", name, count,
                  count == 1 ? "" : "s", call->operands.count);
    }
    sp_refuse(checker->compilation, at, "no overload of %s takes (%s)", name,
              sp_describe_arguments(checker, call));
}

static const sp_type *call_stream(sp_checker *checker, sp_expression *call, const sp_type *stream)
{
    bool appends = sp_token_is(call->token, "Append");
    if (!appends && !sp_token_is(call->token, "RestartStrip")) {
        refuse_call(checker, call, NULL);
    }
    if (call->operands.count != appends) {
        sp_refuse(checker->compilation, call->token->position, "%s cannot take (%s)",
                  call->token->name->text, sp_describe_arguments(checker, call));
    }
    if (appends) {
        const sp_expression *vertex = call->operands.items[0];
        sp_check_conversion(checker, vertex->type, stream->element, vertex->token->position);
    }
    sp_note_write(checker, call->object);
    call->kind = SP_EXPRESSION_EMIT;
    return &sp_void_type;
}

const sp_type *sp_check_call(sp_checker *checker, sp_expression *call)
{
    const sp_name *name = call->token->name;
    const sp_type *owner = call->object ? sp_check_expression(checker, call->object) : NULL;
    for (uint32_t i = 0; i < call->operands.count; i++) {
        sp_check_expression(checker, call->operands.items[i]);
    }
    if (owner && sp_is_stream(owner)) {
        return call_stream(checker, call, owner);
    }
    if (owner && owner->kind == SP_TYPE_OBJECT) {
        return sp_check_method(checker, call, name->text);
    }
    sp_symbol *first =
        !owner ? sp_find_symbol(checker, call->path, SP_SYMBOL_FUNCTION)
        : owner->kind == SP_TYPE_STRUCT
            ? sp_find_member(checker, owner->structure->scope, SP_SYMBOL_FUNCTION, name)
            : NULL;
    const sp_intrinsic *intrinsic = !owner && call->path.count == 1
                                        ? sp_find_intrinsic(name->text, call->operands.count)
                                        : NULL;
    // Nothing can call itself, so an overload of an intrinsic that seems to means the intrinsic.
    sp_function *function =
        choose_overload(checker, call, first, intrinsic ? checker->function : NULL);
    if (function) {
        return call_function(checker, call, function);
    }
    if (!intrinsic) {
        refuse_call(checker, call, first);
    }
    return sp_check_intrinsic(checker, call, intrinsic);
}

// Overloads are told apart by how many uniform parameters they have.
sp_function *sp_find_compiled_function(sp_checker *checker, const sp_expression *call)
{
    sp_symbol *first = sp_find_symbol(checker, call->path, SP_SYMBOL_FUNCTION);
    sp_function *found = first ? first->function : NULL;
    for (sp_symbol *next = first; next;
         next = sp_symbol_in(checker, next->next_alike, SP_SYMBOL_FUNCTION, first->scope)) {
        uint32_t uniforms = 0;
        for (uint32_t i = 0; i < next->function->parameters.count; i++) {
            uniforms += sp_is_uniform_parameter(next->function->parameters.items[i]);
        }
        found = uniforms == call->operands.count ? next->function : found;
    }
    return found;
}

// The arguments are those of the uniform parameters alone.
void sp_check_compile(sp_program *program, sp_expression *call)
{
    sp_checker checker = {program, program->compilation, &program->types, program->root};
    sp_position at = call->token->position;
    if (!call->function || !call->function->body) {
        sp_refuse(program->compilation, at, "there is no function %s", call->token->name->text);
    }
    sp_function uniforms = {0};
    for (uint32_t i = 0; i < call->function->parameters.count; i++) {
        sp_variable *parameter = call->function->parameters.items[i];
        if (sp_is_uniform_parameter(parameter)) {
            SP_APPEND(program->compilation, uniforms.parameters, parameter);
        }
    }
    if (call->operands.count > uniforms.parameters.count) {
        SP_TOLERATE(program->compilation, at, "more arguments than uniform parameters");
        call->operands.count = uniforms.parameters.count;
    }
    for (uint32_t i = 0; i < call->operands.count; i++) {
        sp_check_expression(&checker, call->operands.items[i]);
    }
    if (cost_of_call(&checker, call, &uniforms) == NO_MATCH) {
        sp_refuse(program->compilation, at, "the %u uniform parameters of %s cannot take (%s)",
                  uniforms.parameters.count, call->token->name->text,
                  sp_describe_arguments(&checker, call));
    }
}
