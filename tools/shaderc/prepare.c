#include "shaderc/prepare.h"

#include "base/memory.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static bool is_integer(const sp_token *token)
{
    return token->kind == SP_TOKEN_NUMBER &&
           (sp_token_begins(token, "0x") ||
            strspn(token->text, "0123456789uUlL") >= (size_t)token->length);
}

static bool follows_type(const sp_token *name)
{
    return name[-1].kind == SP_TOKEN_WORD && !sp_token_is(name - 1, "return else do");
}

// Whether a square bracket indexes, rather than giving a size or an attribute.
static bool is_index(const sp_token *first, const sp_token *open)
{
    while (open > first + 1 && sp_token_is(open - 1, "]")) {
        const sp_token *close = --open;
        while (open->partner != close) {
            open--;
        }
    }
    return open > first + 1 && (sp_token_is(open - 1, ")") ||
                                (open[-1].kind == SP_TOKEN_WORD && !follows_type(open - 1)));
}

// Case labels, array sizes and integer constants have to stay constant expressions. glslc gets
// those right; it is its optimizer that does not.
static bool must_stay_constant(const sp_token *first, const sp_token *remainder)
{
    if (is_integer(remainder - 1) && is_integer(remainder + 1) &&
        !sp_token_is(remainder - 2, "* / %")) {
        return true;
    }
    bool is_static = false;
    bool is_int = false;
    for (const sp_token *token = remainder; token > first && !sp_token_is(token, "; {"); token--) {
        if ((sp_token_is(token, "[") && token->partner > remainder && !is_index(first, token)) ||
            (sp_token_is(token, "case") && sp_token_seek(token, ":") > remainder)) {
            return true;
        }
        is_static |= sp_token_is(token, "static");
        is_int |= sp_token_is(token, "int uint");
    }
    return is_static && is_int;
}

static void hide_remainders(sp_token *first, sp_token *token)
{
    if (sp_token_is(token, "fmod") && sp_token_is(token + 1, "(") && !follows_type(token)) {
        token[1].after = "sp_one * ";
    } else if (sp_token_is(token, "%") && sp_token_is(token + 1, "=")) {
        token[1].after = " sp_one * ";
    } else if (sp_token_is(token, "%") && !must_stay_constant(first, token)) {
        token->before = "* sp_one ";
    }
}

// glslc's preprocessor drops the # of 1.#INF, and takes the dot of 1.xxx as part of the number.
static void mend_number(sp_token *token)
{
    if (sp_token_is(token, "1.INF")) {
        token->removed = true;
        token->before = "1.#INF";
    } else if (token->text[token->length - 1] == '.' && token[1].kind == SP_TOKEN_WORD) {
        token->length--;
        token->before = "(";
        token->after = ")";
    }
}

void sp_write_prepared(sp_outline *outline, sp_text *out)
{
    sp_tokens *tokens = &outline->tokens;
    for (size_t i = 2; i < tokens->count; i++) {
        sp_token *token = &tokens->items[i];
        if (token->kind == SP_TOKEN_NUMBER && !token->removed) {
            mend_number(token);
        } else if (!token->removed) {
            hide_remainders(tokens->items, token);
        }
    }
    sp_text_print(out, "#pragma pack_matrix(row_major)\n"
                       "cbuffer " SP_OPAQUE_CBUFFER " { int sp_one; };\n");
    sp_write_tokens(tokens, out);
}

bool sp_write_probe(sp_outline *outline, sp_text *out)
{
    char(*members)[48] = sp_alloc(outline->item_count, sizeof *members);
    if (!members) {
        return false;
    }
    sp_text sum = {0};
    for (size_t i = 0; i < outline->item_count; i++) {
        if (outline->items[i].kind == SP_ITEM_CBUFFER) {
            snprintf(members[i], sizeof members[i], "float " SP_PROBE "%zu; ", i);
            outline->items[i].body->partner->before = members[i];
            sp_text_print(&sum, " + " SP_PROBE "%zu", i);
        }
    }
    sp_write_prepared(outline, out);
    if (outline->has_globals) {
        sp_text_print(out, "\nfloat " SP_PROBE "_globals;");
        sp_text_print(&sum, " + " SP_PROBE "_globals");
    }
    sp_text_print(out, "\nfloat4 " SP_PROBE "() : SV_Target { return 0.0%s; }\n",
                  sp_text_string(&sum));
    for (size_t i = 0; i < outline->item_count; i++) {
        if (outline->items[i].kind == SP_ITEM_CBUFFER) {
            outline->items[i].body->partner->before = NULL;
        }
    }
    bool ok = !sum.failed && !out->failed;
    sp_text_free(&sum);
    free(members);
    return ok;
}
