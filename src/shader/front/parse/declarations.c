#include "shader/front/parse/parser.h"

#include "base/memory.h"

static const struct {
    const char *words;
    unsigned bits;
} modifiers[] = {
    {"static", SP_MODIFIER_STATIC},
    {"const", SP_MODIFIER_CONST},
    {"uniform", SP_MODIFIER_UNIFORM},
    {"inline", SP_MODIFIER_INLINE},
    {"groupshared", SP_MODIFIER_GROUPSHARED},
    {"in", SP_MODIFIER_IN},
    {"out", SP_MODIFIER_OUT},
    {"inout", SP_MODIFIER_IN | SP_MODIFIER_OUT},
    {"row_major", SP_MODIFIER_ROW_MAJOR},
    {"column_major", SP_MODIFIER_COLUMN_MAJOR},
    {"nointerpolation", SP_MODIFIER_NOINTERPOLATION},
    {"noperspective", SP_MODIFIER_NOPERSPECTIVE},
    {"centroid", SP_MODIFIER_CENTROID},
    {"sample", SP_MODIFIER_SAMPLE},
    {"unsigned", SP_MODIFIER_UNSIGNED},
    {"typedef", SP_MODIFIER_TYPEDEF},
    {"globallycoherent", SP_MODIFIER_COHERENT},
    {"extern shared volatile precise export linear snorm unorm point line "
     "triangle lineadj triangleadj",
     SP_MODIFIER_OTHER},
};

// By how many vertices each has.
static const char *const primitives[] = {
    [1] = "point", [2] = "line", [3] = "triangle", [4] = "lineadj", [6] = "triangleadj"};

// Words such as `sample` and `point` are ordinary names unless another word follows.
static unsigned modifier_at(const sp_token *token)
{
    if (token->kind != SP_TOKEN_WORD || token[1].kind != SP_TOKEN_WORD ||
        token->name->use == SP_NAME_OF_TYPE) {
        return 0;
    }
    for (size_t i = 0; i < sizeof modifiers / sizeof *modifiers; i++) {
        if (sp_is_among(token->name->text, modifiers[i].words)) {
            return modifiers[i].bits;
        }
    }
    return 0;
}

static bool starts_struct(const sp_token *token)
{
    return sp_token_is(token, "struct") ||
           (sp_token_is(token, "class") &&
            (token[1].kind == SP_TOKEN_WORD || sp_token_is(token + 1, "{")));
}

bool sp_starts_with_modifier(const sp_token *token)
{
    return modifier_at(token) || starts_struct(token);
}

// --- Types ---

// struct = ("struct" | "class") word? ((":" path)? "{" declaration* "}")?
static void struct_type(sp_parser *parser, sp_type_syntax *type)
{
    parser->next++;
    if (parser->next->kind == SP_TOKEN_WORD) {
        type->name = sp_parse_path(parser);
    }
    if (sp_token_is(parser->next, ":") && parser->next[1].kind == SP_TOKEN_WORD &&
        type->name.count) {
        parser->next++;
        type->base = sp_parse_path(parser);
    }
    if (type->name.count && !type->base.count && !sp_token_is(parser->next, "{")) {
        return;
    }
    if (type->name.count) {
        sp_note_name(parser, sp_path_end(type->name)->name, SP_NAME_OF_TYPE);
    }
    type->defines_struct = true;
    sp_expect(parser, "{");
    while (!sp_accept(parser, "}")) {
        if (!sp_accept(parser, ";")) {
            sp_statement *member = sp_parse_declaration(parser, SP_IN_STRUCT);
            SP_APPEND(parser->compilation, type->members, member);
        }
    }
}

// template = "<" type ("," expression)* ">"
static void template_arguments(sp_parser *parser, sp_type_syntax *type)
{
    type->element = sp_parse_type(parser);
    while (sp_accept(parser, ",")) {
        sp_expression *argument = sp_parse_template_argument(parser);
        SP_APPEND(parser->compilation, type->arguments, argument);
    }
    // One >> closes two lists.
    if (sp_token_is(parser->next, ">>")) {
        parser->next += parser->is_within_shift;
        parser->is_within_shift = !parser->is_within_shift;
    } else {
        sp_expect(parser, ">");
    }
}

static void add_modifiers(sp_parser *parser, sp_type_syntax *type)
{
    for (unsigned bits; (bits = modifier_at(parser->next)); parser->next++) {
        if ((type->modifiers & bits) && bits != SP_MODIFIER_OTHER) {
            SP_TOLERATE(parser->compilation, parser->next->position, "a modifier that is repeated");
        }
        type->modifiers |= bits;
        for (int points = 1; points < (int)SP_COUNT_OF(primitives); points++) {
            if (primitives[points] && sp_token_is(parser->next, primitives[points])) {
                type->primitive_points = points;
            }
        }
    }
}

// type = modifier* (struct | path template?) modifier*
sp_type_syntax *sp_parse_type(sp_parser *parser)
{
    sp_type_syntax *type = sp_take(parser->compilation, 1, sizeof *type);
    sp_go_deeper(parser);
    add_modifiers(parser, type);
    type->token = parser->next;
    if (starts_struct(parser->next)) {
        struct_type(parser, type);
    } else if (sp_token_is(parser->next, "interface") && parser->next[1].kind == SP_TOKEN_WORD) {
        sp_refuse(parser->compilation, parser->next->position, "interfaces are not supported");
    } else if ((type->modifiers & SP_MODIFIER_UNSIGNED) && !sp_names_type(parser, parser->next)) {
        type->name = (sp_path){type->token = parser->next - 1, 1};
    } else if (sp_skip_path(parser->next) == parser->next) {
        sp_refuse_next(parser, "a type");
    } else {
        type->name = sp_parse_path(parser);
        if (sp_accept(parser, "<")) {
            template_arguments(parser, type);
        }
    }
    add_modifiers(parser, type);
    parser->depth--;
    return type;
}

// sizes = ("[" expression? "]")*
sp_expressions sp_parse_sizes(sp_parser *parser)
{
    sp_expressions sizes = {0};
    while (sp_accept(parser, "[")) {
        sp_expression *size = sp_token_is(parser->next, "]") ? NULL : sp_parse_expression(parser);
        SP_APPEND(parser->compilation, sizes, size);
        sp_expect(parser, "]");
    }
    return sizes;
}

// attributes = ("[" word arguments? "]" | "[[" path arguments? "]]")*
sp_attributes sp_parse_attributes(sp_parser *parser)
{
    sp_attributes list = {0};
    while (sp_accept(parser, "[")) {
        bool is_doubled = sp_accept(parser, "[");
        for (bool more = !sp_token_is(parser->next, "]"); more; more = sp_accept(parser, ",")) {
            sp_attribute attribute = {sp_path_end(sp_parse_path(parser))};
            if (sp_token_is(parser->next, "(")) {
                attribute.arguments = sp_parse_arguments(parser);
            }
            SP_APPEND(parser->compilation, list, attribute);
        }
        sp_expect(parser, "]");
        if (is_doubled) {
            sp_expect(parser, "]");
        }
    }
    return list;
}

// --- What follows a name ---

// qualifiers = (":" (("register" | "packoffset") reservation | word))* annotations
static void qualifiers(sp_parser *parser, sp_variable *variable)
{
    while (sp_accept(parser, ":")) {
        if (sp_accept(parser, "register") || sp_accept(parser, "packoffset")) {
            sp_parse_reservation(parser, variable);
        } else {
            variable->semantic = sp_expect_word(parser, "a semantic");
        }
    }
    sp_parse_annotations(parser);
}

static sp_variable *new_variable(sp_parser *parser, sp_type_syntax *type, const sp_token *name)
{
    sp_variable *variable = sp_take(parser->compilation, 1, sizeof *variable);
    variable->name = name ? name->name : NULL;
    variable->position = (name ? name : type->token)->position;
    variable->type_syntax = type;
    return variable;
}

// declarator = word sizes qualifiers (state qualifiers)* ("=" initializer state?)?
static sp_variable *declarator(sp_parser *parser, sp_type_syntax *type, const sp_token *name)
{
    sp_variable *variable = new_variable(parser, type, name);
    variable->sizes = sp_parse_sizes(parser);
    qualifiers(parser, variable);
    while (sp_parse_state(parser, variable)) {
        qualifiers(parser, variable);
    }
    if (sp_accept(parser, "=")) {
        variable->initializer = sp_parse_initializer(parser);
        sp_parse_state(parser, variable);
    }
    return variable;
}

// --- Declarations ---

// initialized = type word "=" assignment
sp_variable *sp_parse_initialized(sp_parser *parser)
{
    sp_type_syntax *type = sp_parse_type(parser);
    sp_path path = {sp_expect_word(parser, "a name"), 1};
    sp_variable *variable = new_variable(parser, type, path.first);
    variable->path = path;
    sp_expect(parser, "=");
    variable->initializer = sp_parse_assignment(parser);
    return variable;
}

// parameter = attributes type declarator, whose word may be left out
static void parameter(sp_parser *parser, sp_function *function)
{
    sp_parse_attributes(parser);
    sp_type_syntax *type = sp_parse_type(parser);
    const sp_token *name =
        parser->next->kind == SP_TOKEN_WORD ? sp_expect_word(parser, "a name") : NULL;
    sp_variable *variable = declarator(parser, type, name);
    SP_APPEND(parser->compilation, function->parameters, variable);
    if (name) {
        sp_note_name(parser, name->name, SP_NAME_OF_VALUE);
    }
}

// function = path "(" ("void" | parameter ("," parameter)*)? ")" qualifiers (block | ";")
static sp_function *function_rest(sp_parser *parser, sp_type_syntax *type)
{
    uint32_t earlier = parser->earlier.count;
    sp_function *function = sp_take(parser->compilation, 1, sizeof *function);
    function->path = sp_parse_path(parser);
    function->result = *new_variable(parser, type, sp_path_end(function->path));
    sp_expect(parser, "(");
    parser->next += sp_token_is(parser->next, "void") && sp_token_is(parser->next + 1, ")");
    while (!sp_token_is(parser->next, ")") &&
           (!function->parameters.count || sp_accept(parser, ","))) {
        parameter(parser, function);
    }
    sp_expect(parser, ")");
    sp_accept(parser, "const");
    qualifiers(parser, &function->result);
    function->body = sp_accept(parser, ";") ? NULL : sp_parse_block(parser);
    sp_forget_names(parser, earlier);
    return function;
}

// declaration = attributes type (function | (declarator ("," declarator)*)? ";")
sp_statement *sp_parse_declaration(sp_parser *parser, sp_declaration_place place)
{
    sp_attributes attributes = sp_parse_attributes(parser);
    sp_statement *made = sp_new_statement(parser, SP_STATEMENT_DECLARATION, parser->next);
    sp_type_syntax *type = made->type_syntax = sp_parse_type(parser);
    const sp_token *after = sp_skip_path(parser->next);
    if (type->defines_struct && parser->next->starts_line && after->kind == SP_TOKEN_WORD) {
        sp_expect(parser, ";");
    }
    if (after > parser->next && sp_token_is(after, "(")) {
        if (place == SP_IN_FUNCTION) {
            sp_refuse(parser->compilation, parser->next->position,
                      "a function cannot be declared within another; is a '}' missing?");
        }
        made->kind = SP_STATEMENT_FUNCTION;
        made->function = function_rest(parser, type);
        made->function->attributes = attributes;
        return made;
    }
    if (attributes.count && place == SP_IN_FILE) {
        SP_TOLERATE(parser->compilation, attributes.items[0].name->position,
                    "an attribute on a variable");
    }
    while (made->variables.count ? sp_accept(parser, ",") : !sp_token_is(parser->next, ";")) {
        sp_path path = sp_parse_path(parser);
        const sp_token *name = sp_path_end(path);
        sp_variable *variable = declarator(parser, type, name);
        variable->path = path;
        SP_APPEND(parser->compilation, made->variables, variable);
        if (type->modifiers & SP_MODIFIER_TYPEDEF) {
            sp_note_name(parser, name->name, SP_NAME_OF_TYPE);
        } else if (place != SP_IN_STRUCT) {
            sp_note_name(parser, name->name, SP_NAME_OF_VALUE);
        }
    }
    sp_expect(parser, ";");
    return made;
}

static void file_items(sp_parser *parser, sp_statements *list, const sp_token *open);

// group = ("namespace" word | ("cbuffer" | "tbuffer") word? qualifiers) "{" item* "}"
static sp_statement *group(sp_parser *parser)
{
    const sp_token *keyword = parser->next++;
    bool is_namespace = sp_token_is(keyword, "namespace");
    bool has_name = is_namespace || parser->next->kind == SP_TOKEN_WORD;
    const sp_token *name = has_name ? sp_expect_word(parser, "a name") : keyword;
    sp_statement *made = is_namespace ? sp_new_statement(parser, SP_STATEMENT_NAMESPACE, name)
                                      : sp_new_statement(parser, SP_STATEMENT_CBUFFER, keyword);
    if (!is_namespace) {
        sp_variable *buffer = new_variable(parser, NULL, name);
        qualifiers(parser, buffer);
        SP_APPEND(parser->compilation, made->variables, buffer);
    }
    sp_go_deeper(parser);
    file_items(parser, &made->children, sp_expect(parser, "{"));
    parser->depth--;
    return made;
}

// layout = "layout" "(" anything ")", which is GLSL's
static void skip_layout(sp_parser *parser)
{
    if (sp_token_is(parser->next, "layout") && sp_token_is(parser->next + 1, "(")) {
        SP_TOLERATE(parser->compilation, parser->next->position, "layout(); it is ignored");
        while (parser->next->kind != SP_TOKEN_END && !sp_accept(parser, ")")) {
            parser->next++;
        }
    }
}

// item = ";" | technique | layout? (attributes group | declaration)
static void file_items(sp_parser *parser, sp_statements *list, const sp_token *open)
{
    while (open ? !sp_accept(parser, "}") : parser->next->kind != SP_TOKEN_END) {
        const sp_token *first = parser->next;
        if (first->kind == SP_TOKEN_END || sp_token_is(first, "}")) {
            sp_refuse(parser->compilation, (open ? open : first)->position,
                      open ? "this '{' is not closed" : "this '}' closes nothing");
        }
        if (sp_accept(parser, ";") || sp_parse_technique(parser)) {
            continue;
        }
        skip_layout(parser);
        first = parser->next;
        sp_parse_attributes(parser);
        parser->next +=
            sp_token_is(parser->next, "single") && sp_token_is(parser->next + 1, "cbuffer");
        sp_statement *item;
        if (sp_is_among(parser->next->name->text, "namespace cbuffer tbuffer")) {
            item = group(parser);
        } else {
            parser->next = first;
            item = sp_parse_declaration(parser, SP_IN_FILE);
        }
        SP_APPEND(parser->compilation, *list, item);
    }
}

sp_statements sp_parse(sp_types *types, const sp_token *tokens)
{
    sp_statements file = {0};
    sp_statements compiles = {0};
    sp_parser parser = {types->compilation, types, tokens, .compiles = &compiles};
    file_items(&parser, &file, NULL);
    for (uint32_t i = 0; i < compiles.count; i++) {
        SP_APPEND(types->compilation, file, compiles.items[i]);
    }
    return file;
}
