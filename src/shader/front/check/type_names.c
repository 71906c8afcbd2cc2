// From the syntax of a type to the type.
#include "shader/front/check/checker.h"

static const sp_type *find_declared(sp_checker *checker, sp_path path)
{
    sp_symbol *symbol = sp_find_symbol(checker, path, SP_SYMBOL_TYPE);
    return symbol ? symbol->type : NULL;
}

// --- Structs ---

static void inherit(sp_checker *checker, sp_type *type, sp_path path)
{
    const sp_type *base = find_declared(checker, path);
    if (!base || base->kind != SP_TYPE_STRUCT || !base->structure->is_complete) {
        sp_refuse(checker->compilation, path.first->position, "there is no struct %s to inherit",
                  sp_path_end(path)->name->text);
    }
    sp_charge(checker->compilation, path.first->position, base->structure->fields.count);
    type->structure->base = base;
    type->structure->scope->inherited = base->structure->scope;
    for (uint32_t i = 0; i < base->structure->fields.count; i++) {
        sp_add_field(checker->types, type, base->structure->fields.items[i].variable);
    }
}

static void add_fields(sp_checker *checker, sp_type *type, sp_statement *declaration)
{
    if (declaration->type_syntax->modifiers & (SP_MODIFIER_STATIC | SP_MODIFIER_TYPEDEF)) {
        sp_check_declaration(checker, declaration);
        return;
    }
    sp_check_type(checker, declaration->type_syntax);
    for (uint32_t i = 0; i < declaration->variables.count; i++) {
        sp_variable *field = declaration->variables.items[i];
        if (field->initializer) {
            sp_warn(checker->compilation, field->position,
                    "a struct's member cannot have an initializer, so this one is ignored");
            field->initializer = NULL;
        }
        sp_check_variable(checker, field);
        sp_declare_variable(checker, field);
        sp_note_packoffset(checker, field);
        sp_add_field(checker->types, type, field);
    }
}

// A method sees all the members, wherever they stand.
static void add_members(sp_checker *checker, sp_type *type, sp_statements members)
{
    for (uint32_t i = 0; i < members.count; i++) {
        if (!members.items[i]->function) {
            add_fields(checker, type, members.items[i]);
        }
    }
    type->structure->is_complete = true;
    sp_pack_structure(type->structure);
    SP_LIST(sp_function *) defined = {0};
    for (uint32_t i = 0; i < members.count; i++) {
        sp_function *method = members.items[i]->function;
        sp_function *first = method ? sp_declare_function(checker, method) : NULL;
        if (method && method->body) {
            SP_APPEND(checker->compilation, defined, first);
        }
    }
    for (uint32_t i = 0; i < defined.count; i++) {
        sp_check_body(checker, defined.items[i]);
    }
}

static const sp_type *define_struct(sp_checker *checker, const sp_type_syntax *syntax)
{
    const sp_token *name = syntax->name.count ? sp_path_end(syntax->name) : NULL;
    sp_type *type = sp_struct_type(checker->types, name ? name->name->text : "");
    sp_scope *scope = type->structure->scope = sp_new_scope(checker);
    scope->owner = type;
    if (syntax->base.count) {
        inherit(checker, type, syntax->base);
    }
    if (name) {
        if (sp_symbol_in(checker, name->name->symbols, SP_SYMBOL_TYPE, checker->scope)) {
            sp_refuse(checker->compilation, name->position, "there is already a type %s",
                      name->name->text);
        }
        sp_add_symbol(checker, SP_SYMBOL_TYPE, name->name)->type = type;
        sp_add_symbol(checker, SP_SYMBOL_SCOPE, name->name)->inner = scope;
    }
    checker->scope = scope;
    add_members(checker, type, syntax->members);
    checker->scope = scope->parent;
    return type;
}

// --- Built-in types ---

static int check_dimension(sp_checker *checker, sp_expression *size)
{
    int32_t count = sp_check_integer(checker, size, "a number of rows or columns");
    if (count < 1 || count > 4) {
        sp_refuse(checker->compilation, size->token->position, "%d is not from 1 to 4", count);
    }
    return count;
}

// vector<T, columns> or matrix<T, rows, columns>.
static const sp_type *numeric_template(sp_checker *checker, const sp_type_syntax *syntax,
                                       const sp_type *plain)
{
    const sp_type *element = sp_check_type(checker, syntax->element);
    uint32_t sizes = plain->kind == SP_TYPE_MATRIX ? 2 : 1;
    if (!sp_is_among_any_case(syntax->token->name->text, "vector matrix") ||
        element->kind != SP_TYPE_SCALAR || syntax->arguments.count != sizes) {
        sp_refuse(checker->compilation, syntax->token->position,
                  "expected a type such as vector<float, 3> or matrix<float, 3, 4>");
    }
    int rows = sizes == 2 ? check_dimension(checker, syntax->arguments.items[0]) : 1;
    int columns = check_dimension(checker, syntax->arguments.items[sizes - 1]);
    return sp_numeric_type(checker->types, element->base, plain->kind, rows, columns);
}

// InputPatch<T, count> or OutputPatch<T, count>.
static const sp_type *patch_type(sp_checker *checker, const sp_type_syntax *syntax,
                                 const sp_object_kind *kind, const sp_type *element)
{
    sp_position at = syntax->token->position;
    int32_t count = syntax->arguments.count
                        ? sp_check_integer(checker, syntax->arguments.items[0], "a patch's size")
                        : 0;
    if (count < 1 || checker->function) {
        SP_TOLERATE(checker->compilation, at, "a patch that is %s", count < 1 ? "empty" : "local");
    }
    sp_type *patch = sp_array_type(checker->types, element, count < 1 ? 1 : (uint32_t)count, at);
    patch->patch = kind;
    return patch;
}

static const sp_type *object_type(sp_checker *checker, const sp_type_syntax *syntax,
                                  const sp_object_kind *kind)
{
    const sp_type *element = syntax->element ? sp_check_type(checker, syntax->element) : NULL;
    bool is_texture = kind->class == SP_OBJECT_TEXTURE;
    bool holds_elements = is_texture || kind->class == SP_OBJECT_STRUCTURED_BUFFER ||
                          kind->class == SP_OBJECT_STREAM || kind->class == SP_OBJECT_PATCH;
    element = is_texture && !element ? sp_vector_type(checker->types, SP_BASE_FLOAT, 4) : element;
    if (holds_elements != (element != NULL)) {
        sp_refuse(checker->compilation, syntax->token->position, "%s %s type in angle brackets",
                  kind->name, element ? "takes no" : "needs a");
    }
    if (is_texture && (!element->has_numbers || element->has_objects || element->scalars > 4)) {
        sp_refuse(checker->compilation, syntax->element->token->position, "a %s cannot hold %s",
                  kind->name, sp_type_name(checker->types, element));
    }
    if (element && (element->has_objects || element->kind == SP_TYPE_VOID)) {
        SP_TOLERATE(checker->compilation, syntax->token->position, "a %s of %s", kind->name,
                    sp_type_name(checker->types, element));
    }
    if (kind->class == SP_OBJECT_PATCH && element->kind != SP_TYPE_VOID) {
        return patch_type(checker, syntax, kind, element);
    }
    sp_type *object = sp_object_type(checker->types, kind, element);
    for (uint32_t i = 0; i < syntax->arguments.count; i++) {
        object->has_one_sample =
            sp_check_integer(checker, syntax->arguments.items[i], "a count of samples") == 1;
    }
    return object;
}

static const sp_type *named_type(sp_checker *checker, const sp_type_syntax *syntax)
{
    const sp_token *name = sp_path_end(syntax->name);
    const sp_type *type = find_declared(checker, syntax->name);
    if (type && !syntax->element) {
        return type;
    }
    if (sp_is_among(name->name->text, "void unsigned")) {
        return sp_token_is(name, "void") ? &sp_void_type
                                         : sp_vector_type(checker->types, SP_BASE_UINT, 1);
    }
    if (sp_is_among(name->name->text, "ConstantBuffer TextureBuffer") && syntax->element) {
        return sp_check_type(checker, syntax->element);
    }
    type = sp_find_numeric_type(checker->types, name->name->text);
    if (type) {
        return syntax->element ? numeric_template(checker, syntax, type) : type;
    }
    const sp_object_kind *kind = sp_find_object_kind(name->name->text);
    if (!kind) {
        sp_refuse(checker->compilation, name->position, "there is no type %s", name->name->text);
    }
    return object_type(checker, syntax, kind);
}

static const sp_type *with_modifiers(sp_checker *checker, const sp_type_syntax *syntax,
                                     const sp_type *type)
{
    unsigned modifiers = syntax->modifiers;
    if (modifiers & SP_MODIFIER_UNSIGNED) {
        if (!sp_is_numeric(type) || sp_ir_type_of(type->base) != SP_IR_WORD) {
            sp_refuse(checker->compilation, syntax->token->position, "%s cannot be unsigned",
                      sp_type_name(checker->types, type));
        }
        type = sp_with_base(checker->types, type, SP_BASE_UINT);
    }
    if (modifiers & (SP_MODIFIER_ROW_MAJOR | SP_MODIFIER_COLUMN_MAJOR)) {
        sp_packing packing = modifiers & SP_MODIFIER_ROW_MAJOR ? SP_PACK_ROWS : SP_PACK_COLUMNS;
        return sp_packed_type(checker->types, type, packing, true);
    }
    return sp_packed_type(checker->types, type, (sp_packing)syntax->token->packing, false);
}

const sp_type *sp_check_type(sp_checker *checker, sp_type_syntax *syntax)
{
    if (!syntax->type) {
        const sp_type *type =
            syntax->defines_struct ? define_struct(checker, syntax) : named_type(checker, syntax);
        if (type->kind == SP_TYPE_STRUCT && !type->structure->is_complete) {
            sp_refuse(checker->compilation, syntax->token->position, "%s cannot hold itself",
                      type->structure->name);
        }
        sp_note_type(checker, syntax, type);
        syntax->type = with_modifiers(checker, syntax, type);
    }
    return syntax->type;
}

const sp_type *sp_check_sizes(sp_checker *checker, const sp_type *type, sp_expressions sizes,
                              uint32_t implied, sp_position at)
{
    for (uint32_t i = sizes.count; i-- > 0;) {
        sp_expression *size = sizes.items[i];
        if (type->kind == SP_TYPE_VOID) {
            sp_refuse(checker->compilation, at, "there are no arrays of void");
        }
        bool lacks_size = !size && (i > 0 || !implied);
        if (lacks_size) {
            SP_TOLERATE(checker->compilation, at, "an array with no size; it has one element");
            implied = 1;
        }
        int32_t length =
            size ? sp_check_integer(checker, size, "an array's size") : (int32_t)implied;
        if (length < 1) {
            sp_refuse(checker->compilation, at, "an array cannot have %d elements", length);
        }
        sp_type *array = sp_array_type(checker->types, type, (uint32_t)length, at);
        array->lacks_size = lacks_size;
        type = array;
    }
    return type;
}
