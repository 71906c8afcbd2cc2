#include "shader/front/parse/parser.h"

static sp_statement *statement(sp_parser *parser);

static bool starts_declaration(const sp_parser *parser)
{
    const sp_token *token = parser->next;
    const sp_token *after = sp_skip_path(token);
    return sp_starts_with_modifier(token) ||
           (after > token && after->kind == SP_TOKEN_WORD &&
            (!after->starts_line || sp_names_type(parser, after - 1))) ||
           (after > token && sp_token_is(after, "<") && sp_names_type(parser, after - 1));
}

// simple = declaration | expression? ";"
static sp_statement *simple(sp_parser *parser)
{
    if (sp_accept(parser, ";")) {
        return sp_new_statement(parser, SP_STATEMENT_BLOCK, parser->next - 1);
    }
    if (starts_declaration(parser)) {
        return sp_parse_declaration(parser, SP_IN_FUNCTION);
    }
    sp_statement *made = sp_new_statement(parser, SP_STATEMENT_EXPRESSION, parser->next);
    made->value = sp_parse_expression(parser);
    sp_expect(parser, ";");
    return made;
}

// condition = "(" expression ")"
static sp_expression *condition(sp_parser *parser)
{
    sp_expect(parser, "(");
    sp_expression *value = sp_parse_expression(parser);
    sp_expect(parser, ")");
    return value;
}

// block = "{" statement* "}"
sp_statement *sp_parse_block(sp_parser *parser)
{
    uint32_t earlier = parser->earlier.count;
    sp_statement *block = sp_new_statement(parser, SP_STATEMENT_BLOCK, sp_expect(parser, "{"));
    while (!sp_accept(parser, "}")) {
        if (parser->next->kind == SP_TOKEN_END) {
            sp_refuse(parser->compilation, block->token->position, "this '{' is not closed");
        }
        sp_statement *child = statement(parser);
        SP_APPEND(parser->compilation, block->children, child);
    }
    sp_forget_names(parser, earlier);
    return block;
}

// test = condition | "(" type word "=" assignment ")"
static void test(sp_parser *parser, sp_statement *made)
{
    sp_expect(parser, "(");
    if (starts_declaration(parser)) {
        sp_variable *variable = sp_parse_initialized(parser);
        made->declaration = sp_new_statement(parser, SP_STATEMENT_DECLARATION, made->token);
        made->declaration->type_syntax = variable->type_syntax;
        SP_APPEND(parser->compilation, made->declaration->variables, variable);
        made->value = sp_take(parser->compilation, 1, sizeof *made->value);
        *made->value =
            (sp_expression){SP_EXPRESSION_NAME, variable->path.first, .path = variable->path};
    } else {
        made->value = sp_parse_expression(parser);
    }
    sp_expect(parser, ")");
}

// if = "if" test statement ("else" statement)?
static void if_statement(sp_parser *parser, sp_statement *made)
{
    test(parser, made);
    made->body = statement(parser);
    made->other = sp_accept(parser, "else") ? statement(parser) : NULL;
}

// for = "for" "(" simple expression? ";" expression? ")" statement
static void for_statement(sp_parser *parser, sp_statement *made)
{
    sp_expect(parser, "(");
    made->other = simple(parser);
    made->value = sp_token_is(parser->next, ";") ? NULL : sp_parse_expression(parser);
    sp_expect(parser, ";");
    made->step = sp_token_is(parser->next, ")") ? NULL : sp_parse_expression(parser);
    sp_expect(parser, ")");
    made->body = statement(parser);
}

// while = "while" test statement
static void while_statement(sp_parser *parser, sp_statement *made)
{
    test(parser, made);
    made->body = statement(parser);
}

// do = "do" statement "while" condition ";"
static void do_statement(sp_parser *parser, sp_statement *made)
{
    made->body = statement(parser);
    sp_expect(parser, "while");
    made->value = condition(parser);
    sp_expect(parser, ";");
}

// switch = "switch" condition block
static void switch_statement(sp_parser *parser, sp_statement *made)
{
    made->value = condition(parser);
    made->children = sp_parse_block(parser)->children;
}

// label = ("case" expression | "default") ":"
static void label(sp_parser *parser, sp_statement *made)
{
    made->value = sp_token_is(made->token, "case") ? sp_parse_expression(parser) : NULL;
    sp_expect(parser, ":");
}

// jump = ("break" | "continue" | "discard" | "return" expression?) ";"
static void jump(sp_parser *parser, sp_statement *made)
{
    if (made->kind == SP_STATEMENT_RETURN && !sp_token_is(parser->next, ";")) {
        made->value = sp_parse_expression(parser);
    }
    sp_expect(parser, ";");
}

static sp_statement *unattributed(sp_parser *parser)
{
    static const struct {
        const char *keyword;
        sp_statement_kind kind;
        void (*parse_rest)(sp_parser *parser, sp_statement *made);
    } rules[] = {
        {"if", SP_STATEMENT_IF, if_statement},
        {"for", SP_STATEMENT_FOR, for_statement},
        {"while", SP_STATEMENT_FOR, while_statement},
        {"do", SP_STATEMENT_DO, do_statement},
        {"switch", SP_STATEMENT_SWITCH, switch_statement},
        {"case", SP_STATEMENT_CASE, label},
        {"default", SP_STATEMENT_CASE, label},
        {"break", SP_STATEMENT_BREAK, jump},
        {"continue", SP_STATEMENT_CONTINUE, jump},
        {"discard", SP_STATEMENT_DISCARD, jump},
        {"return", SP_STATEMENT_RETURN, jump},
    };
    for (size_t i = 0; i < sizeof rules / sizeof *rules; i++) {
        if (sp_accept(parser, rules[i].keyword)) {
            sp_statement *made = sp_new_statement(parser, rules[i].kind, parser->next - 1);
            rules[i].parse_rest(parser, made);
            return made;
        }
    }
    if (sp_token_is(parser->next, "else")) {
        sp_refuse(parser->compilation, parser->next->position, "this else has no if");
    }
    return sp_token_is(parser->next, "{") ? sp_parse_block(parser) : simple(parser);
}

// statement = attributes (if | for | while | do | switch | label | jump | block | simple)
static sp_statement *statement(sp_parser *parser)
{
    sp_go_deeper(parser);
    sp_attributes attributes = sp_parse_attributes(parser);
    sp_statement *made = unattributed(parser);
    made->attributes = attributes;
    parser->depth--;
    return made;
}
