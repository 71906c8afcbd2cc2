// The expressions of #if and #elif.
#include "shader/front/preprocess/macros.h"

typedef struct evaluator {
    sp_compilation *compilation;
    const sp_token *next;
    int depth;
    int unused; // Above 0 within an operand that && , || or ?: passes over.
} evaluator;

static int64_t conditional(evaluator *e);

static void expect(evaluator *e, const char *text)
{
    if (!sp_token_is(e->next, text)) {
        sp_refuse(e->compilation, e->next->position, "expected '%s' in this condition", text);
    }
    e->next++;
}

static void go_deeper(evaluator *e)
{
    if (++e->depth > SP_MAX_NESTING) {
        sp_refuse(e->compilation, e->next->position, "the condition is nested more than %d deep",
                  SP_MAX_NESTING);
    }
}

// unary = ("+" | "-" | "!" | "~") unary | "(" conditional ")" | number | word
static int64_t unary(evaluator *e)
{
    const sp_token *token = e->next++;
    if (token->kind == SP_TOKEN_WORD) {
        return sp_token_is(token, "true");
    }
    if (token->kind == SP_TOKEN_NUMBER && !sp_read_number(e->compilation, token).is_float) {
        return (int64_t)sp_read_number(e->compilation, token).integer;
    }
    if (token->kind != SP_TOKEN_SIGN || !sp_is_among(token->name->text, "( + - ! ~")) {
        sp_refuse(e->compilation, token->position, "expected a whole number in this condition");
    }
    go_deeper(e);
    char sign = token->name->text[0];
    uint64_t value = (uint64_t)(sign == '(' ? conditional(e) : unary(e));
    if (sign == '(') {
        expect(e, ")");
    }
    e->depth--;
    return (int64_t)(sign == '-' ? 0 - value : sign == '!' ? !value : sign == '~' ? ~value : value);
}

static int64_t apply(const evaluator *e, const sp_token *sign, int64_t a, int64_t b)
{
    const char *text = sign->name->text;
    uint64_t x = (uint64_t)a;
    uint64_t y = (uint64_t)b;
    if ((text[0] == '/' || text[0] == '%') && (b == 0 || b == -1)) {
        if (b == 0 && !e->unused) {
            sp_refuse(e->compilation, sign->position, "this condition divides by zero");
        }
        return text[0] == '/' ? (int64_t)(0 - x) : 0;
    }
    bool doubled = text[1] == text[0];
    bool or_equal = text[1] == '=' && a == b;
    switch (text[0]) {
    case '*':
        return (int64_t)(x * y);
    case '/':
        return a / b;
    case '%':
        return a % b;
    case '+':
        return (int64_t)(x + y);
    case '-':
        return (int64_t)(x - y);
    case '<':
        return doubled ? (int64_t)(x << (y & 63)) : a < b || or_equal;
    case '>':
        return doubled ? a >> (y & 63) : a > b || or_equal;
    case '=':
        return a == b;
    case '!':
        return a != b;
    case '&':
        return doubled ? a && b : a & b;
    case '|':
        return doubled ? a || b : a | b;
    default:
        return a ^ b;
    }
}

// binary = unary (operator binary)*
static int64_t binary(evaluator *e, int lowest)
{
    int64_t value = unary(e);
    while (sp_precedence_of(e->next) >= lowest) {
        const sp_token *sign = e->next++;
        bool skips = sp_token_is(sign, value ? "||" : "&&");
        e->unused += skips;
        int64_t right = binary(e, sp_precedence_of(sign) + 1);
        e->unused -= skips;
        value = apply(e, sign, value, right);
    }
    return value;
}

// conditional = binary ("?" conditional ":" conditional)?
static int64_t conditional(evaluator *e)
{
    int64_t value = binary(e, 1);
    if (!sp_token_is(e->next, "?")) {
        return value;
    }
    go_deeper(e);
    int64_t sides[2];
    for (int i = 0; i < 2; i++) {
        bool skips = i == (value != 0);
        expect(e, i ? ":" : "?");
        e->unused += skips;
        sides[i] = conditional(e);
        e->unused -= skips;
    }
    e->depth--;
    return sides[value == 0];
}

// Replaces each "defined NAME" and "defined(NAME)" with 1 or 0.
static sp_tokens answer_defined(sp_names *names, const sp_token *token)
{
    sp_tokens out = {0};
    for (; token->kind != SP_TOKEN_END; token++) {
        sp_token kept = *token;
        if (sp_token_is(token, "defined")) {
            bool bracketed = sp_token_is(token + 1, "(");
            const sp_token *name = token + 1 + bracketed;
            if (name->kind != SP_TOKEN_WORD || (bracketed && !sp_token_is(name + 1, ")"))) {
                sp_refuse(names->compilation, token->position, "defined needs a name");
            }
            kept.name = sp_intern(names, name->name->macro ? "1" : "0", 1);
            kept.kind = SP_TOKEN_NUMBER;
            token = name + bracketed;
        }
        SP_APPEND(names->compilation, out, kept);
    }
    SP_APPEND(names->compilation, out, *token);
    return out;
}

bool sp_condition_holds(sp_names *names, const sp_token *tokens)
{
    sp_tokens answered = answer_defined(names, tokens);
    sp_tokens expanded = {0};
    sp_expand_macros(names, answered.items, answered.count, &expanded);
    evaluator e = {names->compilation, answer_defined(names, expanded.items).items};
    int64_t value = conditional(&e);
    if (e.next->kind != SP_TOKEN_END) {
        sp_refuse(e.compilation, e.next->position, "expected the end of the condition");
    }
    return value != 0;
}
