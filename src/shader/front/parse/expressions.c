#include "shader/front/parse/parser.h"

#include "base/memory.h"

static sp_expression *unary(sp_parser *parser);

static sp_expression *new_expression(sp_parser *parser, sp_expression_kind kind,
                                     const sp_token *token, sp_expression *first)
{
    sp_expression *expression = sp_take(parser->compilation, 1, sizeof *expression);
    expression->kind = kind;
    expression->token = token;
    if (first) {
        SP_APPEND(parser->compilation, expression->operands, first);
    }
    return expression;
}

static void add_operand(sp_parser *parser, sp_expression *expression, sp_expression *operand)
{
    SP_APPEND(parser->compilation, expression->operands, operand);
}

// The operator that the first `length` characters of a token spell, or -1.
static int operator_of(const sp_token *token, size_t length)
{
    static const char *const spellings[] = {"+", "-",  "*",  "/",  "%",  "<<", ">>", "&",  "|",
                                            "^", "&&", "||", "==", "!=", "<",  ">",  "<=", ">="};
    for (int i = 0; i < (int)SP_COUNT_OF(spellings); i++) {
        if (strlen(spellings[i]) == length && !strncmp(spellings[i], token->name->text, length)) {
            return i;
        }
    }
    return -1;
}

// arguments = "(" (assignment ("," assignment)*)? ")"
sp_expressions sp_parse_arguments(sp_parser *parser)
{
    sp_expressions list = {0};
    sp_expect(parser, "(");
    if (sp_accept(parser, ")")) {
        return list;
    }
    do {
        sp_expression *argument = sp_parse_assignment(parser);
        SP_APPEND(parser->compilation, list, argument);
    } while (sp_accept(parser, ","));
    sp_expect(parser, ")");
    return list;
}

// call = path arguments
sp_expression *sp_parse_call(sp_parser *parser)
{
    sp_path path = sp_parse_path(parser);
    sp_expression *call = new_expression(parser, SP_EXPRESSION_CALL, sp_path_end(path), NULL);
    call->path = path;
    call->operands = sp_parse_arguments(parser);
    return call;
}

// primary = number | string+ | "true" | "false" | "(" expression ")" | type arguments | call | path
static sp_expression *primary(sp_parser *parser)
{
    const sp_token *token = parser->next;
    if (token->kind == SP_TOKEN_NUMBER || sp_token_is(token, "true") ||
        sp_token_is(token, "false") ||
        (token->kind == SP_TOKEN_STRING && token->name->text[0] == '\'')) {
        return new_expression(parser, SP_EXPRESSION_NUMBER, parser->next++, NULL);
    }
    if (token->kind == SP_TOKEN_STRING) {
        while (parser->next->kind == SP_TOKEN_STRING) {
            parser->next++;
        }
        return new_expression(parser, SP_EXPRESSION_STRING, token, NULL);
    }
    if (sp_accept(parser, "(")) {
        sp_expression *inner = sp_parse_expression(parser);
        sp_expect(parser, ")");
        return inner;
    }
    const sp_token *after = sp_skip_path(token);
    if (after == token) {
        sp_refuse_next(parser, "a value");
    }
    bool is_called = sp_token_is(after, "(");
    if (sp_starts_with_modifier(token) ||
        ((is_called || sp_token_is(after, "<")) && sp_names_type(parser, after - 1))) {
        sp_expression *made = new_expression(parser, SP_EXPRESSION_CONSTRUCT, token, NULL);
        made->type_syntax = sp_parse_type(parser);
        made->operands = sp_parse_arguments(parser);
        return made;
    }
    if (is_called) {
        return sp_parse_call(parser);
    }
    sp_expression *name = new_expression(parser, SP_EXPRESSION_NAME, after - 1, NULL);
    name->path = sp_parse_path(parser);
    return name;
}

// member = word arguments?
static sp_expression *member(sp_parser *parser, sp_expression *owner)
{
    const sp_token *name = sp_expect_word(parser, "a member's name");
    if (!sp_token_is(parser->next, "(")) {
        return new_expression(parser, SP_EXPRESSION_MEMBER, name, owner);
    }
    sp_expression *call = new_expression(parser, SP_EXPRESSION_CALL, name, NULL);
    call->object = owner;
    call->operands = sp_parse_arguments(parser);
    return call;
}

// postfix = primary ("." member | "[" expression "]" | "++" | "--")*
static sp_expression *postfix(sp_parser *parser)
{
    int depth = parser->depth;
    sp_expression *value = primary(parser);
    for (;; sp_go_deeper(parser)) {
        const sp_token *token = parser->next;
        if (sp_accept(parser, ".")) {
            value = member(parser, value);
        } else if (sp_accept(parser, "[")) {
            value = new_expression(parser, SP_EXPRESSION_INDEX, token, value);
            add_operand(parser, value, sp_parse_expression(parser));
            sp_expect(parser, "]");
        } else if (sp_accept(parser, "++") || sp_accept(parser, "--")) {
            value = new_expression(parser, SP_EXPRESSION_INCREMENT, token, value);
            value->is_postfix = true;
        } else {
            parser->depth = depth;
            return value;
        }
    }
}

// Whether a bracket that has just opened holds a type, rather than a value such as float2(0, 1).
static bool holds_type(const sp_parser *parser, const sp_token *token)
{
    while (sp_starts_with_modifier(token) && !sp_token_is(token, "struct")) {
        token++;
    }
    const sp_token *after = sp_skip_path(token);
    if (after == token || !sp_names_type(parser, after - 1)) {
        return sp_token_is(token, "struct") || sp_token_is(token, "unsigned");
    }
    if (sp_token_is(after, "<")) {
        while (after->kind != SP_TOKEN_END && !sp_token_is(after - 1, ">")) {
            sp_charge(parser->compilation, after->position, 1);
            after++;
        }
    }
    return !sp_token_is(after, "(");
}

// cast = "(" type sizes ")" unary
static sp_expression *cast(sp_parser *parser)
{
    sp_expression *made = new_expression(parser, SP_EXPRESSION_CAST, parser->next++, NULL);
    made->type_syntax = sp_parse_type(parser);
    made->sizes = sp_parse_sizes(parser);
    sp_expect(parser, ")");
    add_operand(parser, made, unary(parser));
    return made;
}

// unary = ("+" | "-" | "!" | "~" | "++" | "--") unary | cast | postfix
static sp_expression *unary(sp_parser *parser)
{
    const sp_token *token = parser->next;
    sp_expression *value;
    sp_go_deeper(parser);
    if (token->kind == SP_TOKEN_SIGN && sp_is_among(token->name->text, "+ - ! ~ ++ --")) {
        sp_expression_kind kind =
            token->name->text[1] ? SP_EXPRESSION_INCREMENT : SP_EXPRESSION_UNARY;
        parser->next++;
        value = new_expression(parser, kind, token, unary(parser));
    } else if (sp_token_is(token, "(") && holds_type(parser, token + 1)) {
        value = cast(parser);
    } else {
        value = postfix(parser);
    }
    parser->depth--;
    return value;
}

// binary = unary (operator binary)*
// The operators of one call bind ever less tightly, so they apply in order, and a long sum is flat.
static sp_expression *binary(sp_parser *parser, int lowest)
{
    sp_expression *first = unary(parser);
    sp_expression *chain = NULL;
    for (int precedence; (precedence = sp_precedence_of(parser->next)) >= lowest;) {
        const sp_token *token = parser->next++;
        sp_step_syntax step = {token, (sp_operator)operator_of(token, strlen(token->name->text))};
        sp_go_deeper(parser);
        step.operand = binary(parser, precedence + 1);
        parser->depth--;
        chain = chain ? chain : new_expression(parser, SP_EXPRESSION_CHAIN, token, first);
        SP_APPEND(parser->compilation, chain->steps, step);
    }
    return chain ? chain : first;
}

// Stops before the > that closes it.
sp_expression *sp_parse_template_argument(sp_parser *parser)
{
    const int precedence_of_sums = 9;
    return binary(parser, precedence_of_sums);
}

// assignment = binary ("?" expression ":" assignment | assignment-operator assignment)?
sp_expression *sp_parse_assignment(sp_parser *parser)
{
    sp_expression *value = binary(parser, 1);
    const sp_token *token = parser->next;
    if (token->kind != SP_TOKEN_SIGN ||
        !sp_is_among(token->name->text, "= += -= *= /= %= <<= >>= &= |= ^= ?")) {
        return value;
    }
    sp_go_deeper(parser);
    parser->next++;
    if (sp_token_is(token, "?")) {
        value = new_expression(parser, SP_EXPRESSION_CONDITIONAL, token, value);
        add_operand(parser, value, sp_parse_expression(parser));
        sp_expect(parser, ":");
    } else {
        value = new_expression(parser, SP_EXPRESSION_ASSIGN, token, value);
    }
    add_operand(parser, value,
                sp_token_is(token, "=") ? sp_parse_initializer(parser)
                                        : sp_parse_assignment(parser));
    int operation = operator_of(token, strlen(token->name->text) - 1);
    if (operation >= 0) {
        SP_APPEND(parser->compilation, value->steps,
                  (sp_step_syntax){token, (sp_operator)operation, value->operands.items[1]});
    }
    parser->depth--;
    return value;
}

// expression = assignment ("," assignment)*
sp_expression *sp_parse_expression(sp_parser *parser)
{
    sp_expression *value = sp_parse_assignment(parser);
    if (sp_token_is(parser->next, ",")) {
        value = new_expression(parser, SP_EXPRESSION_SEQUENCE, parser->next, value);
        while (sp_accept(parser, ",")) {
            add_operand(parser, value, sp_parse_assignment(parser));
        }
    }
    return value;
}

// initializer = assignment | "{" (initializer ("," initializer)* ","?)? "}"
sp_expression *sp_parse_initializer(sp_parser *parser)
{
    if (!sp_token_is(parser->next, "{")) {
        return sp_parse_assignment(parser);
    }
    sp_go_deeper(parser);
    sp_expression *list = new_expression(parser, SP_EXPRESSION_LIST, parser->next++, NULL);
    while (!sp_accept(parser, "}")) {
        add_operand(parser, list, sp_parse_initializer(parser));
        if (!sp_accept(parser, ",") && !sp_token_is(parser->next, "}")) {
            sp_refuse_next(parser, "',' or '}'");
        }
    }
    parser->depth--;
    return list;
}
