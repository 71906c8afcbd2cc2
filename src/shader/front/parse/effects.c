// The parts of an effect file that are not shaders. Only two things in them matter: which functions
// are compiled with which arguments, and which texture a Direct3D 9 sampler has.
#include "shader/front/parse/parser.h"

static int nesting_of(const sp_token *token)
{
    char sign = token->kind == SP_TOKEN_SIGN ? token->name->text[0] : '\0';
    return (sign == '{' || sign == '(' || sign == '[') -
           (sign == '}' || sign == ')' || sign == ']');
}

// annotations = "<" anything ">", where the > follows a ; or the <
void sp_parse_annotations(sp_parser *parser)
{
    const sp_token *open = parser->next;
    if (!sp_accept(parser, "<")) {
        return;
    }
    while (!sp_token_is(parser->next, ">") ||
           (parser->next - 1 != open && !sp_token_is(parser->next - 1, ";"))) {
        if (parser->next++->kind == SP_TOKEN_END) {
            sp_refuse(parser->compilation, open->position,
                      "these annotations are not closed by ;>");
        }
    }
    parser->next++;
}

static bool starts_compile(const sp_token *token)
{
    return (sp_token_is(token, "CompileShader") && sp_token_is(token + 1, "(")) ||
           (sp_token_is(token, "compile") && token[1].kind == SP_TOKEN_WORD);
}

// compile = "compile" profile call | "CompileShader" "(" profile "," call ")"
static bool compile(sp_parser *parser, const sp_token *const owners[2])
{
    if (!starts_compile(parser->next)) {
        return false;
    }
    bool is_bracketed = sp_token_is(parser->next, "CompileShader");
    parser->next += is_bracketed ? 2 : 1;
    sp_statement *made =
        sp_new_statement(parser, SP_STATEMENT_COMPILE, sp_expect_word(parser, "a profile"));
    if (is_bracketed) {
        sp_expect(parser, ",");
    }
    made->value = sp_parse_call(parser);
    if (is_bracketed) {
        sp_expect(parser, ")");
    }
    made->owners[0] = owners[0];
    made->owners[1] = owners[1];
    SP_APPEND(parser->compilation, *parser->compiles, made);
    return true;
}

static bool is_technique(const sp_token *token)
{
    return sp_is_among_any_case(token->name->text, "technique technique10 technique11");
}

// Reads on until a bracket closes all that were opened, or else until a , or ; outside any.
// Returns the last name that is given as a Texture.
static const sp_token *scan(sp_parser *parser, const sp_token *owner, bool ends_with_brace)
{
    const sp_token *start = parser->next;
    const sp_token *owners[2] = {owner};
    const sp_token *texture = NULL;
    int passes = 0;
    for (int depth = 0;;) {
        const sp_token *token = parser->next;
        if (token->kind == SP_TOKEN_END || depth + nesting_of(token) < 0) {
            if (depth == 0 && !ends_with_brace) {
                return texture;
            }
            sp_refuse(parser->compilation, start->position, "this is not closed");
        }
        if (depth == 0 && !ends_with_brace && sp_is_among(token->name->text, ", ;")) {
            return texture;
        }
        if (compile(parser, owners)) {
            continue;
        }
        const sp_token *name = token[1].kind == SP_TOKEN_WORD ? token + 1 : NULL;
        parser->next++;
        if (is_technique(token) || sp_token_is(token, "fxgroup") ||
            sp_is_among_any_case(token->name->text, "pass")) {
            bool is_pass = sp_lower_case(token->name->text[0]) == 'p';
            owners[0] = is_pass || !name ? owners[0] : name;
            owners[1] = is_pass && passes > 0 ? name : NULL;
            passes = is_pass ? passes + 1 : 0;
            parser->next += name != NULL;
            sp_parse_annotations(parser);
        } else if (sp_is_among_any_case(token->name->text, "texture") &&
                   sp_token_is(token + 1, "=")) {
            texture = token + 2 + (token[2].kind == SP_TOKEN_SIGN);
        }
        depth += nesting_of(token);
        if (depth == 0 && ends_with_brace && sp_token_is(token, "}")) {
            return texture;
        }
    }
}

// technique = ("technique" | "fxgroup") word? annotations "{" anything "}"
bool sp_parse_technique(sp_parser *parser)
{
    const sp_token *token = parser->next;
    if (token->name->use == SP_NAME_OF_TYPE ||
        (!is_technique(token) && !sp_token_is(token, "fxgroup"))) {
        return false;
    }
    scan(parser, NULL, true);
    return true;
}

// Whether an initializer has, anywhere in it, what only an effect can hold.
static bool holds_effect_object(const sp_token *token)
{
    for (int depth = 0; token->kind != SP_TOKEN_END && depth >= 0; depth += nesting_of(token++)) {
        if (token->kind == SP_TOKEN_SIGN &&
            (sp_token_is(token, ";") || (depth == 0 && sp_token_is(token, ",")))) {
            break;
        }
        if (starts_compile(token) ||
            ((sp_token_is(token, "sampler_state") || sp_token_is(token, "NULL")) &&
             token->name->use == SP_NAME_UNSEEN)) {
            return true;
        }
    }
    return false;
}

// state = "{" anything "}" | "=" anything, if that is or holds a state or a shader
bool sp_parse_state(sp_parser *parser, sp_variable *variable)
{
    const sp_type_syntax *type = variable->type_syntax;
    const sp_object_kind *kind =
        type->name.count == 1 && type->name.first->name->use != SP_NAME_OF_TYPE
            ? sp_find_object_kind(type->name.first->name->text)
            : NULL;
    const sp_token *value = parser->next + 1;
    bool is_assigned = sp_token_is(parser->next, "=");
    bool is_state = is_assigned
                        ? (kind && kind->class == SP_OBJECT_EFFECT) || holds_effect_object(value)
                        : sp_token_is(parser->next, "{") && variable->name;
    if (is_state) {
        const sp_token *name = parser->next;
        while (name->name != variable->name && name > type->token) {
            name--;
        }
        sp_charge(parser->compilation, name->position, (uint64_t)(parser->next - name));
        variable->has_state = true;
        variable->state_texture = scan(parser, name, !is_assigned);
    }
    return is_state;
}
