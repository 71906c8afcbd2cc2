// Declarations of functions and methods.
#include "shader/front/check/checker.h"

static void check_parameters(sp_checker *checker, const sp_function *function)
{
    for (uint32_t i = 0; i < function->parameters.count; i++) {
        sp_variable *parameter = function->parameters.items[i];
        sp_check_variable(checker, parameter);
        if (!(parameter->modifiers & SP_MODIFIER_OUT)) {
            parameter->modifiers |= SP_MODIFIER_IN;
        }
    }
}

static bool have_same_parameters(const sp_function *a, const sp_function *b)
{
    bool same = a->parameters.count == b->parameters.count;
    for (uint32_t i = 0; same && i < a->parameters.count; i++) {
        same = sp_types_equal(a->parameters.items[i]->type, b->parameters.items[i]->type);
    }
    return same;
}

static sp_function *find_earlier(sp_checker *checker, const sp_function *function)
{
    sp_symbol *next = function->result.name->symbols;
    for (; (next = sp_symbol_in(checker, next, SP_SYMBOL_FUNCTION, checker->scope));
         next = next->next_alike) {
        if (have_same_parameters(next->function, function)) {
            return next->function;
        }
    }
    return NULL;
}

static void redeclare(sp_checker *checker, sp_function *first, const sp_function *again)
{
    const char *name = first->result.name->text;
    if (first->body && again->body) {
        sp_refuse(checker->compilation, again->result.position, "%s is already defined", name);
    }
    if (!sp_types_equal(first->result.type, again->result.type)) {
        sp_refuse(checker->compilation, again->result.position, "%s was declared to return %s",
                  name, sp_type_name(checker->types, first->result.type));
    }
    for (uint32_t i = 0; i < first->parameters.count; i++) {
        sp_variable *earlier = first->parameters.items[i];
        sp_variable *later = again->parameters.items[i];
        if ((earlier->modifiers ^ later->modifiers) & (SP_MODIFIER_IN | SP_MODIFIER_OUT)) {
            sp_refuse(checker->compilation, later->position,
                      "this parameter of %s was declared with another in or out", name);
        }
        earlier->initializer = earlier->initializer ? earlier->initializer : later->initializer;
        later->initializer = earlier->initializer;
    }
    if (again->body) {
        first->result = again->result;
        first->parameters = again->parameters;
        first->attributes = first->attributes.count ? first->attributes : again->attributes;
        first->body = again->body;
    }
}

sp_function *sp_declare_function(sp_checker *checker, sp_function *function)
{
    sp_variable *result = &function->result;
    sp_scope *outer = checker->scope;
    sp_scope *named = sp_scope_of_path(checker, function->path);
    result->type = sp_check_type(checker, result->type_syntax);
    result->modifiers = result->type_syntax->modifiers;
    function->scope = checker->scope = named ? named : outer;
    check_parameters(checker, function);
    sp_note_function(checker, function);
    sp_function *first = find_earlier(checker, function);
    if (first) {
        redeclare(checker, first, function);
    } else if (named) {
        sp_refuse(checker->compilation, result->position,
                  "%s was not declared there with these parameters", result->name->text);
    } else {
        first = sp_add_symbol(checker, SP_SYMBOL_FUNCTION, result->name)->function = function;
        first->owner = result->modifiers & SP_MODIFIER_STATIC ? NULL : outer->owner;
        if (!outer->owner) {
            SP_APPEND(checker->compilation, checker->program->functions, first);
        }
    }
    checker->scope = outer;
    return first;
}

void sp_check_body(sp_checker *checker, sp_function *function)
{
    sp_checker inner = *checker;
    inner.scope = function->scope;
    inner.function = function;
    inner.loop = inner.breakable = NULL;
    sp_open_block(&inner);
    for (uint32_t i = 0; i < function->parameters.count; i++) {
        if (function->parameters.items[i]->name) {
            sp_declare_variable(&inner, function->parameters.items[i]);
        }
    }
    sp_check_statement(&inner, function->body);
    sp_close_block(&inner);
    function->is_checked = true;
    if (function->result.type->kind != SP_TYPE_VOID && sp_can_end(function->body)) {
        sp_warn(checker->compilation, function->result.position,
                "%s can end without a return, and then gives zero", function->result.name->text);
    }
}
