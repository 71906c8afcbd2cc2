// Declarations of variables and typedefs, and what a file is made of.
#include "shader/front/check/checker.h"

void sp_check_reservations(sp_checker *checker, sp_variable *variable)
{
    for (uint32_t i = 0; i < variable->reservations.count; i++) {
        sp_reservation *reservation = &variable->reservations.items[i];
        int64_t number = reservation->number;
        if (reservation->offset) {
            number += sp_check_integer(checker, reservation->offset, "a register's offset");
        }
        if (number < 0 || number > SP_MAX_REGISTER) {
            sp_refuse(checker->compilation, reservation->token->position,
                      "this is not a register from 0 to %d", SP_MAX_REGISTER);
        }
        reservation->number = (int)number;
    }
}

void sp_check_variable(sp_checker *checker, sp_variable *variable)
{
    sp_check_reservations(checker, variable);
    const sp_type *type = sp_check_type(checker, variable->type_syntax);
    sp_expression *initializer = variable->initializer;
    sp_expressions sizes = variable->sizes;
    bool is_list = initializer && initializer->kind == SP_EXPRESSION_LIST;
    uint32_t scalars = is_list       ? sp_check_items(checker, initializer)
                       : initializer ? sp_check_expression(checker, initializer)->scalars
                                     : 0;
    uint32_t implied = 0;
    sp_expression *no_size = NULL;
    if (type->lacks_size && !sizes.count) {
        type = type->element;
        sizes = (sp_expressions){&no_size, 1};
    }
    if (sizes.count && !sizes.items[0]) {
        sp_expressions inner = {sizes.items + 1, sizes.count - 1};
        type = sp_check_sizes(checker, type, inner, 0, variable->position);
        implied = type->scalars ? (scalars + type->scalars - 1) / type->scalars : 0;
        sizes.count = 1;
    }
    variable->type = sp_check_sizes(checker, type, sizes, implied, variable->position);
    variable->modifiers = variable->type_syntax->modifiers;
    if (type->kind == SP_TYPE_VOID && !(variable->modifiers & SP_MODIFIER_TYPEDEF)) {
        sp_refuse(checker->compilation, variable->position, "a variable cannot be void");
    }
    if (is_list) {
        sp_fill_type(checker, initializer, scalars, variable->type);
    } else if (initializer) {
        sp_check_conversion(checker, initializer->type, variable->type, variable->position);
    }
}

// A loop's counter lives on after the loop, so another of its name may follow it or come before.
void sp_declare_variable(sp_checker *checker, sp_variable *variable)
{
    sp_name *name = variable->name;
    sp_symbol *same = sp_symbol_in(checker, name->symbols, SP_SYMBOL_VARIABLE, checker->scope);
    sp_note_reserved_name(checker, name, variable->position);
    if (same && same->variable->storage == SP_STORAGE_UNIFORM &&
        variable->storage == SP_STORAGE_UNIFORM &&
        sp_types_equal(same->variable->type, variable->type)) {
        SP_TOLERATE(checker->compilation, variable->position, "a second %s; it is never used",
                    name->text);
        return;
    }
    if (same && !same->variable->counts_loop && !checker->scope->of_switch) {
        if (!variable->counts_loop) {
            sp_refuse(checker->compilation, variable->position, "%s is already declared",
                      name->text);
        }
        sp_warn(checker->compilation, variable->position,
                "this %s hides the earlier one after the loop too", name->text);
    }
    sp_add_symbol(checker, SP_SYMBOL_VARIABLE, name)->variable = variable;
}

static void declare_typedef(sp_checker *checker, const sp_variable *variable)
{
    sp_name *name = variable->name;
    sp_symbol *same = sp_symbol_in(checker, name->symbols, SP_SYMBOL_TYPE, checker->scope);
    if (same && !sp_types_equal(same->type, variable->type)) {
        sp_refuse(checker->compilation, variable->position, "there is already a type %s",
                  name->text);
    }
    sp_note_reserved_name(checker, name, variable->position);
    sp_add_symbol(checker, SP_SYMBOL_TYPE, name)->type = variable->type;
    if (variable->type->kind == SP_TYPE_STRUCT) {
        sp_add_symbol(checker, SP_SYMBOL_SCOPE, name)->inner = variable->type->structure->scope;
    }
}

// --- Storage ---

static sp_cbuffer *add_cbuffer(sp_checker *checker, sp_cbuffer_kind kind, sp_variable *name)
{
    name->cbuffer = sp_take(checker->compilation, 1, sizeof *name->cbuffer);
    *name->cbuffer = (sp_cbuffer){kind, name->name->text, name->position};
    SP_APPEND(checker->compilation, checker->program->bound, name);
    return name->cbuffer;
}

static sp_cbuffer *cbuffer_for(sp_checker *checker, const sp_variable *variable)
{
    const sp_type_syntax *syntax = variable->type_syntax;
    if (!syntax->element ||
        !sp_is_among(syntax->token->name->text, "ConstantBuffer TextureBuffer")) {
        return checker->cbuffer ? checker->cbuffer : &checker->program->globals;
    }
    if (variable->type->kind != SP_TYPE_STRUCT) {
        sp_refuse(checker->compilation, variable->position, "a %s holds one struct",
                  syntax->token->name->text);
    }
    sp_variable *name = sp_take(checker->compilation, 1, sizeof *name);
    *name = *variable;
    name->type = NULL;
    return add_cbuffer(checker,
                       sp_token_is(syntax->token, "TextureBuffer") ? SP_CBUFFER_TBUFFER
                                                                   : SP_CBUFFER_TEMPLATE,
                       name);
}

static void add_uniform(sp_checker *checker, sp_variable *variable)
{
    const sp_type *type = variable->type;
    bool is_left_out = type->object && type->object->class == SP_OBJECT_EFFECT;
    variable->storage = SP_STORAGE_UNIFORM;
    if (variable->initializer) {
        sp_warn(checker->compilation, variable->position,
                "Direct3D 11 ignores this initializer; set the value from C, or make %s static",
                variable->name->text);
    }
    if (variable->has_state && !(is_left_out && (strstr(type->object->name, "Shader") ||
                                                 strcmp(type->object->name, "string") == 0))) {
        sp_warn(checker->compilation, variable->position,
                "this state is ignored; set it from C instead");
    }
    if (variable->state_texture) {
        sp_path path = {variable->state_texture, 1};
        sp_symbol *texture = sp_find_symbol(checker, path, SP_SYMBOL_VARIABLE);
        variable->texture = texture ? texture->variable : NULL;
    }
    if (type->has_numbers) {
        variable->cbuffer = cbuffer_for(checker, variable);
        SP_APPEND(checker->compilation, variable->cbuffer->variables, variable);
    }
    if (type->has_objects) {
        SP_APPEND(checker->compilation, checker->program->bound, variable);
    }
}

static void choose_storage(sp_checker *checker, sp_variable *variable, bool uses_locals)
{
    unsigned modifiers = variable->modifiers;
    bool is_constant = (modifiers & SP_MODIFIER_CONST) && variable->initializer;
    bool is_static =
        checker->function
            ? (modifiers & SP_MODIFIER_STATIC) && !(is_constant && uses_locals)
            : (modifiers & SP_MODIFIER_STATIC) ||
                  (is_constant && !(modifiers & SP_MODIFIER_UNIFORM) && !checker->cbuffer);
    if (modifiers & SP_MODIFIER_GROUPSHARED) {
        variable->storage = SP_STORAGE_GROUPSHARED;
        if (variable->initializer) {
            sp_warn(checker->compilation, variable->position,
                    "Direct3D 11 ignores this initializer; have the group's threads set %s",
                    variable->name->text);
        }
    } else if (is_static) {
        variable->storage = SP_STORAGE_STATIC;
        variable->needs_call = uses_locals;
        SP_APPEND(checker->compilation, checker->program->statics, variable);
    } else if (!checker->function) {
        add_uniform(checker, variable);
    } else if (checker->scope->of_switch) {
        variable->is_in_switch = true;
        SP_APPEND(checker->compilation, checker->scope->of_switch->variables, variable);
    }
}

// It then takes its place among the statics where it is defined.
static void define_member(sp_checker *checker, const sp_variable *definition)
{
    const sp_symbol *symbol = sp_find_symbol(checker, definition->path, SP_SYMBOL_VARIABLE);
    sp_variable *member = symbol ? symbol->variable : NULL;
    if (checker->function || !member || member->storage != SP_STORAGE_STATIC ||
        member->initializer || !sp_types_equal(member->type, definition->type)) {
        sp_refuse(checker->compilation, definition->position,
                  "there is no static member %s of this type to define here",
                  definition->name->text);
    }
    sp_variables *statics = &checker->program->statics;
    uint32_t kept = 0;
    sp_charge(checker->compilation, definition->position, statics->count);
    for (uint32_t i = 0; i < statics->count; i++) {
        statics->items[kept] = statics->items[i];
        kept += statics->items[i] != member;
    }
    statics->items[kept] = member;
    member->initializer = definition->initializer;
}

void sp_check_declaration(sp_checker *checker, sp_statement *declaration)
{
    const sp_type_syntax *syntax = declaration->type_syntax;
    sp_check_type(checker, declaration->type_syntax);
    if (!declaration->variables.count && !(syntax->defines_struct && syntax->name.count)) {
        SP_TOLERATE(checker->compilation, syntax->token->position, "a declaration of nothing");
    }
    for (uint32_t i = 0; i < declaration->variables.count; i++) {
        sp_variable *variable = declaration->variables.items[i];
        uint32_t local_uses = checker->local_uses;
        sp_check_variable(checker, variable);
        if (variable->modifiers & SP_MODIFIER_TYPEDEF) {
            declare_typedef(checker, variable);
            continue;
        }
        if (variable->path.count > 1) {
            define_member(checker, variable);
            continue;
        }
        choose_storage(checker, variable, checker->function && checker->local_uses > local_uses);
        sp_note_variable(checker, variable);
        sp_declare_variable(checker, variable);
    }
}

// --- The file ---

static void check_items(sp_checker *checker, sp_statements items);

static void check_namespace(sp_checker *checker, const sp_statement *item)
{
    sp_name *name = item->token->name;
    sp_symbol *symbol = sp_symbol_in(checker, name->symbols, SP_SYMBOL_SCOPE, checker->scope);
    if (!symbol || symbol->inner->owner) {
        symbol = sp_add_symbol(checker, SP_SYMBOL_SCOPE, name);
        symbol->inner = sp_new_scope(checker);
    }
    checker->scope = symbol->inner;
    check_items(checker, item->children);
    checker->scope = symbol->scope;
}

static void check_cbuffer(sp_checker *checker, const sp_statement *item)
{
    sp_cbuffer *outer = checker->cbuffer;
    sp_cbuffer_kind kind =
        sp_token_is(item->token, "tbuffer") ? SP_CBUFFER_TBUFFER : SP_CBUFFER_DECLARED;
    sp_check_reservations(checker, item->variables.items[0]);
    checker->cbuffer = add_cbuffer(checker, kind, item->variables.items[0]);
    check_items(checker, item->children);
    checker->cbuffer = outer;
}

static void check_items(sp_checker *checker, sp_statements items)
{
    for (uint32_t i = 0; i < items.count; i++) {
        sp_statement *item = items.items[i];
        if (item->kind == SP_STATEMENT_NAMESPACE) {
            check_namespace(checker, item);
        } else if (item->kind == SP_STATEMENT_CBUFFER) {
            check_cbuffer(checker, item);
        } else if (item->kind == SP_STATEMENT_COMPILE) {
            item->value->function = sp_find_compiled_function(checker, item->value);
            SP_APPEND(checker->compilation, checker->program->compiles, item);
        } else if (item->kind == SP_STATEMENT_DECLARATION) {
            sp_check_declaration(checker, item);
        } else {
            sp_function *first = sp_declare_function(checker, item->function);
            if (item->function->body) {
                sp_check_body(checker, first);
            }
        }
    }
}

void sp_check(sp_program *program, sp_statements file)
{
    sp_checker checker = {program, program->compilation, &program->types};
    program->root = checker.scope = sp_new_scope(&checker);
    program->globals = (sp_cbuffer){SP_CBUFFER_IMPLIED, "Globals"};
    check_items(&checker, file);
    program->is_checked = true;
}
