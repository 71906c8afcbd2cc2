#include "shader/front/parse/parser.h"

bool sp_accept(sp_parser *parser, const char *text)
{
    bool found = sp_token_is(parser->next, text);
    parser->next += found;
    return found;
}

void sp_refuse_next(sp_parser *parser, const char *expected)
{
    const sp_token *found = parser->next;
    if (found->kind == SP_TOKEN_END) {
        sp_refuse(parser->compilation, found->position, "expected %s, but the file ends", expected);
    }
    // Text that is pasted from a page has spaces and dashes that look just like ASCII's.
    bool is_ascii = (unsigned char)found->name->text[0] < 0x80;
    sp_refuse(parser->compilation, found->position, "expected %s, but found '%.60s'%s", expected,
              found->name->text, is_ascii ? "" : ", which is not an ASCII character");
}

const sp_token *sp_expect(sp_parser *parser, const char *text)
{
    if (sp_accept(parser, text)) {
        return parser->next - 1;
    }
    // What a line lacks at its end is reported there, not where the next one starts.
    if (parser->next->starts_line && strchr(";)]", text[0])) {
        const sp_token *last = parser->next - 1;
        sp_refuse(parser->compilation, last->position, "expected '%s' after '%.60s'", text,
                  last->name->text);
    }
    sp_refuse_next(parser, sp_take_printed(parser->compilation, "'%s'", text));
}

const sp_token *sp_expect_word(sp_parser *parser, const char *what)
{
    static const char reserved[] =
        "break case continue default discard do else false for if return "
        "struct switch true typedef while cbuffer namespace";
    if (parser->next->kind != SP_TOKEN_WORD || sp_is_among(parser->next->name->text, reserved)) {
        sp_refuse_next(parser, what);
    }
    return parser->next++;
}

void sp_go_deeper(sp_parser *parser)
{
    if (++parser->depth > SP_MAX_NESTING) {
        sp_refuse(parser->compilation, parser->next->position,
                  "brackets, operators and statements are nested more than %d deep",
                  SP_MAX_NESTING);
    }
}

bool sp_names_type(const sp_parser *parser, const sp_token *token)
{
    const sp_name *name = token->name;
    if (token->kind != SP_TOKEN_WORD || name->use != SP_NAME_UNSEEN) {
        return name->use == SP_NAME_OF_TYPE;
    }
    return sp_token_is(token, "void") || sp_find_numeric_type(parser->types, name->text) ||
           sp_find_object_kind(name->text);
}

void sp_note_name(sp_parser *parser, sp_name *name, sp_name_use use)
{
    SP_APPEND(parser->compilation, parser->earlier, (sp_earlier_meaning){name, name->use});
    name->use = use;
}

void sp_forget_names(sp_parser *parser, uint32_t earlier_count)
{
    while (parser->earlier.count > earlier_count) {
        sp_earlier_meaning earlier = parser->earlier.items[--parser->earlier.count];
        earlier.name->use = earlier.use;
    }
}

const sp_token *sp_skip_path(const sp_token *token)
{
    const sp_token *word = token + sp_token_is(token, "::");
    if (word->kind != SP_TOKEN_WORD) {
        return token;
    }
    while (sp_token_is(word + 1, "::") && word[2].kind == SP_TOKEN_WORD) {
        word += 2;
    }
    return word + 1;
}

// path = "::"? word ("::" word)*
sp_path sp_parse_path(sp_parser *parser)
{
    bool from_root = sp_accept(parser, "::");
    sp_path path = {parser->next, 0, from_root};
    do {
        sp_expect_word(parser, "a name");
        path.count++;
    } while (sp_accept(parser, "::"));
    return path;
}

sp_statement *sp_new_statement(sp_parser *parser, sp_statement_kind kind, const sp_token *token)
{
    sp_statement *statement = sp_take(parser->compilation, 1, sizeof *statement);
    statement->kind = kind;
    statement->token = token;
    return statement;
}
