#include "shader/front/preprocess/macros.h"

enum {
    MAX_MADE_TOKEN = 1024 // In bytes, by # or ##.
};

typedef struct sp_macro {
    bool takes_arguments;
    bool is_variadic;
    bool is_expanding;
    SP_LIST(sp_name *) parameters;
    sp_tokens body;
} sp_macro;

// Tokens that are still to be read: the input, or what a macro has been replaced with.
typedef struct replacement {
    const sp_token *next;
    const sp_token *end;
    sp_macro *macro;
} replacement;

typedef struct expander {
    sp_names *names;
    sp_compilation *compilation;
    SP_LIST(replacement) stack;
    int depth;
} expander;

typedef SP_LIST(sp_tokens) argument_list;

// --- Defining ---

static const sp_token *read_parameters(sp_names *names, const sp_token *token, sp_macro *macro)
{
    sp_compilation *compilation = names->compilation;
    macro->takes_arguments = true;
    while (!sp_token_is(token, ")")) {
        bool follows_comma = macro->parameters.count > 0 && sp_token_is(token++, ",");
        token -= macro->parameters.count > 0 && !follows_comma;
        if (macro->is_variadic || follows_comma != (macro->parameters.count > 0) ||
            (token->kind != SP_TOKEN_WORD && !sp_token_is(token, "..."))) {
            sp_refuse(compilation, token->position, "expected a macro's parameter, or ')'");
        }
        macro->is_variadic = token->kind != SP_TOKEN_WORD;
        sp_name *name = macro->is_variadic ? sp_intern(names, "__VA_ARGS__", 11) : token->name;
        SP_APPEND(compilation, macro->parameters, name);
        token++;
    }
    return token + 1;
}

static bool have_same_body(const sp_macro *a, const sp_macro *b)
{
    uint32_t same = 0;
    while (same < a->body.count && same < b->body.count &&
           a->body.items[same].name == b->body.items[same].name) {
        same++;
    }
    return same == a->body.count && same == b->body.count;
}

void sp_define_macro(sp_names *names, const sp_token *tokens)
{
    sp_compilation *compilation = names->compilation;
    if (tokens->kind != SP_TOKEN_WORD) {
        sp_refuse(compilation, tokens->position, "#define needs a name");
    }
    sp_macro *macro = sp_take(compilation, 1, sizeof *macro);
    const sp_token *token = tokens + 1;
    if (sp_token_is(token, "(") && !token->follows_space) {
        token = read_parameters(names, token + 1, macro);
    }
    for (; token->kind != SP_TOKEN_END; token++) {
        if (sp_token_is(token, "##") && (!macro->body.count || token[1].kind == SP_TOKEN_END)) {
            sp_refuse(compilation, token->position, "## needs a token on each side");
        }
        SP_APPEND(compilation, macro->body, *token);
    }
    if (tokens->name->macro && !have_same_body(tokens->name->macro, macro)) {
        sp_warn(compilation, tokens->position, "the macro %s is defined again", tokens->name->text);
    }
    tokens->name->macro = macro;
}

// --- Reading ---

static void append(expander *e, sp_tokens *list, sp_token token)
{
    if (list->count == SP_MAX_TOKENS) {
        sp_refuse(e->compilation, token.position,
                  "with its macros expanded, the source passes the limit of %d tokens",
                  SP_MAX_TOKENS);
    }
    sp_charge(e->compilation, token.position, 4);
    SP_APPEND(e->compilation, *list, token);
}

// NULL at the end. A macro may be expanded again once all its replacement has been read.
static const sp_token *peek(expander *e)
{
    for (; e->stack.count > 0; e->stack.count--) {
        const replacement *top = &e->stack.items[e->stack.count - 1];
        if (top->next < top->end) {
            return top->next;
        }
        if (top->macro) {
            top->macro->is_expanding = false;
        }
    }
    return NULL;
}

static sp_token take(expander *e)
{
    sp_token token = *e->stack.items[e->stack.count - 1].next++;
    token.never_expands |= token.name->macro && token.name->macro->is_expanding;
    return token;
}

static argument_list read_arguments(expander *e, const sp_token *call)
{
    const sp_macro *macro = call->name->macro;
    argument_list arguments = {0};
    SP_APPEND(e->compilation, arguments, (sp_tokens){0});
    take(e);
    for (int depth = 1;;) {
        if (!peek(e)) {
            sp_refuse(e->compilation, call->position, "the arguments of %s are not closed",
                      call->name->text);
        }
        sp_token token = take(e);
        depth += sp_token_is(&token, "(") - sp_token_is(&token, ")");
        bool takes_rest = macro->is_variadic && arguments.count == macro->parameters.count;
        if (depth == 0) {
            break;
        }
        if (depth == 1 && !takes_rest && sp_token_is(&token, ",")) {
            SP_APPEND(e->compilation, arguments, (sp_tokens){0});
        } else {
            append(e, &arguments.items[arguments.count - 1], token);
        }
    }
    if (macro->is_variadic && arguments.count + 1 == macro->parameters.count) {
        SP_APPEND(e->compilation, arguments, (sp_tokens){0});
    }
    arguments.count -= macro->parameters.count == 0 && arguments.items[0].count == 0;
    if (arguments.count != macro->parameters.count) {
        sp_refuse(e->compilation, call->position, "the macro %s takes %u arguments, not %u",
                  call->name->text, macro->parameters.count, arguments.count);
    }
    return arguments;
}

// --- Replacing ---

static void expand(sp_names *names, const sp_token *tokens, uint32_t count, int depth,
                   sp_tokens *out);

// Appends the tokens of some text, which all take the place of `like`.
static void append_text(expander *e, sp_tokens *out, const char *text, sp_token like)
{
    sp_lexer lexer = {e->names, text, text, like.position};
    if (strstr(text, "/*") && text[0] != '"') {
        sp_refuse(e->compilation, like.position, "## cannot make a comment");
    }
    for (sp_token token; (token = sp_lex(&lexer)).kind != SP_TOKEN_END;) {
        like.name = token.name;
        like.kind = token.kind;
        like.never_expands = false;
        append(e, out, like);
    }
}

// Only #include has a use for a string's text, so a long one is cut short.
static void append_as_string(expander *e, sp_tokens *out, const sp_tokens *argument, sp_token like)
{
    const char *text = "";
    for (uint32_t i = 0; i < argument->count && strlen(text) < MAX_MADE_TOKEN; i++) {
        const sp_token *token = &argument->items[i];
        text = sp_take_printed(e->compilation, "%s%s%s", text, i && token->follows_space ? " " : "",
                               token->name->text);
    }
    text = sp_take_printed(e->compilation, "\"%s\"", text);
    like.name = sp_intern(e->names, text, strlen(text));
    like.kind = SP_TOKEN_STRING;
    append(e, out, like);
}

static const sp_tokens *argument_for(const sp_macro *macro, const argument_list *arguments,
                                     uint32_t at)
{
    for (uint32_t i = 0; at < macro->body.count && i < arguments->count; i++) {
        if (macro->parameters.items[i] == macro->body.items[at].name) {
            return &arguments->items[i];
        }
    }
    return NULL;
}

// Joins the token before index `seam` to the one there.
static void paste(expander *e, sp_tokens *out, uint32_t seam)
{
    sp_tokens rest = {0};
    for (uint32_t i = seam; i < out->count; i++) {
        append(e, &rest, out->items[i]);
    }
    sp_token left = out->items[seam - 1];
    if (strlen(left.name->text) + strlen(rest.items->name->text) > MAX_MADE_TOKEN) {
        sp_refuse(e->compilation, left.position, "## makes a token of more than %d bytes",
                  MAX_MADE_TOKEN);
    }
    out->count = seam - 1;
    append_text(e, out,
                sp_take_printed(e->compilation, "%s%s", left.name->text, rest.items->name->text),
                left);
    for (uint32_t i = 1; i < rest.count; i++) {
        append(e, out, rest.items[i]);
    }
}

// Unlike C's, Microsoft's preprocessor expands an argument even beside ##.
// The body's own tokens take the position of the call, so that a message points at the user's line.
static sp_tokens substitute(expander *e, const sp_token *call, const argument_list *arguments)
{
    const sp_macro *macro = call->name->macro;
    const sp_token *body = macro->body.items;
    sp_tokens out = {0};
    uint32_t operand = 0; // Where the left side of a ## begins.
    for (uint32_t i = 0; i < macro->body.count; i++) {
        bool pastes = sp_token_is(&body[i], "##");
        i += pastes;
        uint32_t first = out.count;
        sp_token token = body[i];
        token.position = call->position;
        const sp_tokens *argument = argument_for(macro, arguments, i);
        sp_charge(e->compilation, call->position, arguments->count);
        if (sp_token_is(&token, "#") && argument_for(macro, arguments, i + 1)) {
            append_as_string(e, &out, argument_for(macro, arguments, ++i), token);
        } else if (!argument) {
            append(e, &out, token);
        } else if (argument->count > 0) {
            expand(e->names, argument->items, argument->count, e->depth + 1, &out);
        }
        if (pastes && operand < first && first < out.count) {
            paste(e, &out, first);
        }
        operand = pastes ? operand : first;
    }
    return out;
}

static bool append_built_in(expander *e, sp_tokens *out, sp_token token)
{
    if (!sp_token_is(&token, "__LINE__") && !sp_token_is(&token, "__FILE__")) {
        return false;
    }
    int line;
    const sp_source *source = sp_source_at(e->compilation, token.position, &line);
    sp_charge(e->compilation, token.position, (token.position - source->start) / 8);
    append_text(e, out,
                token.name->text[2] == 'L' ? sp_take_printed(e->compilation, "%d", line) : "\"\"",
                token);
    return true;
}

// A macro can bring "defined NAME" or "defined(NAME)" into a condition.
static bool follows_defined(const sp_tokens *out)
{
    uint32_t count = out->count - (out->count && sp_token_is(&out->items[out->count - 1], "("));
    return count && sp_token_is(&out->items[count - 1], "defined");
}

static void expand(sp_names *names, const sp_token *tokens, uint32_t count, int depth,
                   sp_tokens *out)
{
    expander e = {names, names->compilation, .depth = depth};
    if (depth > SP_MAX_NESTING) {
        sp_refuse(e.compilation, tokens->position, "macros are nested more than %d deep",
                  SP_MAX_NESTING);
    }
    SP_APPEND(e.compilation, e.stack, (replacement){tokens, tokens + count});
    while (peek(&e)) {
        sp_token token = take(&e);
        sp_macro *macro = token.never_expands ? NULL : token.name->macro;
        macro = macro && follows_defined(out) ? NULL : macro;
        if (!macro || (macro->takes_arguments && !(peek(&e) && sp_token_is(peek(&e), "(")))) {
            if (!append_built_in(&e, out, token)) {
                append(&e, out, token);
            }
            continue;
        }
        argument_list arguments =
            macro->takes_arguments ? read_arguments(&e, &token) : (argument_list){0};
        sp_tokens body = substitute(&e, &token, &arguments);
        sp_charge(e.compilation, token.position, 16);
        if (body.count > 0) {
            macro->is_expanding = true;
            SP_APPEND(e.compilation, e.stack,
                      (replacement){body.items, body.items + body.count, macro});
        }
    }
}

void sp_expand_macros(sp_names *names, const sp_token *tokens, uint32_t count, sp_tokens *out)
{
    if (count > 0) {
        expand(names, tokens, count, 0, out);
    }
}
