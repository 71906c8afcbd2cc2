// What stands in register() and packoffset().
#include "shader/front/parse/parser.h"

#include <stdlib.h>

// Whether a word is one letter with any number, as t3 is and ps is not.
static bool is_register(const sp_token *token)
{
    return token->kind == SP_TOKEN_WORD &&
           (!token->name->text[1] || sp_is_digit(token->name->text[1]));
}

// profile = word anything, up to a "," or ")"
static void profile(sp_parser *parser)
{
    const sp_token *first = sp_expect_word(parser, "a profile");
    const char *text = first->name->text;
    bool has_version = strlen(text) == strlen("ps_5_0") && text[2] == '_';
    if (strncmp(text, "space", strlen("space")) == 0 && !sp_token_is(first, "space0")) {
        sp_refuse(parser->compilation, first->position, "register spaces belong to Direct3D 12");
    }
    while (parser->next->kind != SP_TOKEN_END && !sp_is_among(parser->next->name->text, ", )")) {
        parser->next++;
    }
    if (!sp_token_is(first, "space0") &&
        (parser->next != first + 1 || sp_token_is(parser->next, ")") ||
         !(strchr("vpghdc", text[0]) && text[1] == 's' && (!text[2] || has_version)))) {
        SP_TOLERATE(parser->compilation, first->position, "this profile");
    }
}

// component = "." ("x" | "y" | "z" | "w")
static int component(sp_parser *parser)
{
    static const char letters[] = "xyzwrgba";
    const char *text = parser->next->name->text;
    if (!text[0] || !strchr(letters, text[0])) {
        sp_refuse_next(parser, "x, y, z or w");
    }
    if (text[1]) {
        SP_TOLERATE(parser->compilation, parser->next->position, "more than one component here");
    }
    parser->next++;
    return (int)(strchr(letters, text[0]) - letters) % 4;
}

// reservation = "(" (profile ",")? word ("[" expression "]")? component? ("," profile)? ")"
void sp_parse_reservation(sp_parser *parser, sp_variable *variable)
{
    sp_reservation made = {.is_packoffset = sp_token_is(parser->next - 1, "packoffset")};
    sp_expect(parser, "(");
    made.has_profile = parser->next->kind == SP_TOKEN_WORD && !is_register(parser->next) &&
                       !sp_token_is(parser->next + 1, ")");
    if (made.has_profile) {
        profile(parser);
        sp_expect(parser, ",");
    }
    made.token = sp_expect_word(parser, "a register, such as t0 or c1.y");
    made.letter = (char)sp_lower_case(made.token->name->text[0]);
    long number = strtol(made.token->name->text + 1, NULL, 10);
    made.number = number <= SP_MAX_REGISTER ? (int)number : SP_MAX_REGISTER + 1;
    if (!is_register(made.token)) {
        sp_warn(parser->compilation, made.token->position, "%s is no register, so it is ignored",
                made.token->name->text);
    }
    if (sp_accept(parser, "[")) {
        made.offset = sp_parse_expression(parser);
        sp_expect(parser, "]");
    }
    made.component = sp_accept(parser, ".") ? component(parser) : 0;
    if (sp_accept(parser, ",")) {
        profile(parser);
    }
    sp_expect(parser, ")");
    if (is_register(made.token)) {
        SP_APPEND(parser->compilation, variable->reservations, made);
    }
}
