#include "shaderc/prepare.h"

#include "base/memory.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// Intrinsics that glslc gets wrong, or that need the opaque 1.
static const struct {
    const char *name;
    const char *definition;
} intrinsics[] = {
    {"mul", "#define mul(a, b) mul(sp_one * (a), b)"},
    {"fmod", "#define fmod(a, b) fmod(sp_one * (a), b)"},
    {"mad", "#define mad(a, b, c) ((a) * (b) + (c))"},
    {"ldexp", "#define ldexp(a, b) ((a) * exp2(b))"},
    {"lit", "float4 sp_lit(float l, float h, float m)\n"
            "{ return float4(1, max(l, 0.0), l < 0 || h < 0 ? 0.0 : pow(h, m), 1); }\n"
            "#define lit(l, h, m) sp_lit(l, h, m)"},
};

static bool is_integer(const sp_token *token)
{
    return token->kind == SP_TOKEN_NUMBER &&
           (sp_token_begins(token, "0x") ||
            strspn(token->text, "0123456789uUlL") >= (size_t)token->length);
}

static bool is_name(const sp_token *token)
{
    return token->kind == SP_TOKEN_WORD && !sp_token_is(token, "return else do if for while");
}

static sp_token *opening_bracket(const sp_token *close)
{
    const sp_token *open = close;
    while (open->partner != close) {
        open--;
    }
    return (sp_token *)open;
}

// Whether a square bracket indexes, rather than giving a size or an attribute.
static bool is_index(const sp_token *first, const sp_token *open)
{
    while (open > first + 1 && sp_token_is(open - 1, "]")) {
        open = opening_bracket(open - 1);
    }
    return open > first + 1 &&
           (sp_token_is(open - 1, ")") || (is_name(open - 1) && !is_name(open - 2)));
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
    if (sp_token_is(token, "%") && sp_token_is(token + 1, "=")) {
        token[1].after = " sp_one * ";
    } else if (sp_token_is(token, "%") && !must_stay_constant(first, token)) {
        token->before = "* sp_one ";
    }
}

// Makes the left side of a `*` that leads to this token no constant.
static void hide_product_before(const sp_token *first, sp_token *operand)
{
    sp_token *token = operand - 1;
    while (token > first && sp_token_is(token, "( -")) {
        token--;
    }
    if (sp_token_is(token, "*")) {
        token->before = "* sp_one ";
    }
}

// glslc would work out `*` on two constant matrices as a matrix product.
static void hide_constant_matrix(const sp_token *first, sp_token *type)
{
    hide_product_before(first, type);
    for (sp_token *use = type + 2; sp_token_is(type - 1, "const") && use->kind != SP_TOKEN_END;
         use++) {
        if (sp_tokens_equal(use, type + 1) && !use->removed) {
            hide_product_before(first, use);
        }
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

// Reads _m01_m23 or _12_34, and returns how many elements it names: 0 if it is anything else.
static int read_matrix_swizzle(const sp_token *token, int rows[4], int columns[4])
{
    char base = sp_token_begins(token, "_m") ? '0' : '1';
    int step = base == '0' ? 4 : 3;
    int count = token->length % step == 0 && token->length <= 4 * step ? token->length / step : 0;
    for (int i = 0; i < count; i++) {
        const char *element = token->text + i * step;
        rows[i] = element[step - 2] - base;
        columns[i] = element[step - 1] - base;
        if (element[0] != '_' || (unsigned)(rows[i] | columns[i]) > 3) {
            return 0;
        }
    }
    return count;
}

// The first token of an expression such as a.b[i] or f(x), given its last.
static sp_token *start_of_operand(const sp_token *first, sp_token *token)
{
    while (token > first + 1) {
        token = sp_token_is(token, ") ]") ? opening_bracket(token) : token;
        if (token > first + 1 && sp_token_is(token - 1, ".")) {
            token -= 2;
        } else if (token > first &&
                   (sp_token_is(token, "[") || (sp_token_is(token, "(") && is_name(token - 1)))) {
            token--;
        } else {
            break;
        }
    }
    return token;
}

// glslc can assign to several elements of a matrix, but not read them. Each such swizzle becomes a
// macro, whose definition is written to `out`.
static void mend_matrix_swizzle(const sp_token *first, sp_token *token, sp_text *out)
{
    int rows[4];
    int columns[4];
    int count = sp_token_is(token - 1, ".") ? read_matrix_swizzle(token, rows, columns) : 0;
    bool one_row = true;
    for (int i = 0; i < count; i++) {
        one_row &= rows[i] == rows[0];
    }
    bool assigned = sp_token_is(token + 1, "=") && !sp_token_is(token + 2, "=");
    if (count < 2 || (assigned && !one_row)) {
        return;
    }
    token[-1].removed = true;
    sp_text_print(out, "#define SP_ELEMENTS%.*s", token->length, token->text);
    if (one_row) {
        token->before = "SP_ELEMENTS";
        sp_text_print(out, " [%d].", rows[0]);
        for (int i = 0; i < count; i++) {
            sp_text_append(out, &"xyzw"[columns[i]], 1);
        }
    } else {
        start_of_operand(first, token - 2)->before = " SP_SWIZZLE(";
        token->before = ", SP_ELEMENTS";
        token->after = ")";
        sp_text_print(out, "(m) float%d(", count);
        for (int i = 0; i < count; i++) {
            sp_text_print(out, "m[%d][%d]%s", rows[i], columns[i], i + 1 < count ? ", " : ")");
        }
    }
    sp_text_print(out, "\n");
}

static bool defines_function(const sp_outline *outline, const char *name)
{
    for (size_t i = 0; i < outline->item_count; i++) {
        if (outline->items[i].kind == SP_ITEM_FUNCTION &&
            sp_token_is(outline->items[i].name, name)) {
            return true;
        }
    }
    return false;
}

void sp_write_prepared(sp_outline *outline, sp_text *out)
{
    sp_text_print(out, "#pragma pack_matrix(row_major)\n"
                       "#define SP_SWIZZLE(m, elements) elements(m)\n"
                       "cbuffer " SP_OPAQUE_CBUFFER " { int sp_one; };\n");
    for (size_t i = 0; i < SP_COUNT_OF(intrinsics); i++) {
        if (!defines_function(outline, intrinsics[i].name)) {
            sp_text_print(out, "%s\n", intrinsics[i].definition);
        }
    }
    sp_tokens *tokens = &outline->tokens;
    for (size_t i = 2; i < tokens->count; i++) {
        sp_token *token = &tokens->items[i];
        if (token->removed) {
            continue;
        }
        if (token->kind == SP_TOKEN_NUMBER) {
            mend_number(token);
        } else if (sp_is_matrix_type(token)) {
            hide_constant_matrix(tokens->items, token);
        } else if (token->kind == SP_TOKEN_WORD) {
            mend_matrix_swizzle(tokens->items, token, out);
        } else {
            hide_remainders(tokens->items, token);
        }
    }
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
