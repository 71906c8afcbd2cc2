#include "shader/front/tokens.h"

#include "base/hash.h"

#include <math.h>
#include <stdlib.h>

enum {
    BUCKET_COUNT = 1 << 12,
    MAX_EXPONENT = 100000,
};

sp_name *sp_intern(sp_names *names, const char *text, size_t length)
{
    sp_compilation *compilation = names->compilation;
    if (!names->buckets) {
        names->buckets = sp_take(compilation, BUCKET_COUNT, sizeof(sp_name *));
    }
    sp_name **bucket = &names->buckets[sp_hash_bytes(text, length) % BUCKET_COUNT];
    sp_charge(compilation, 0, 1 + length / 16);
    for (sp_name *name = *bucket; name; name = name->next_alike, compilation->steps++) {
        if (strncmp(name->text, text, length) == 0 && !name->text[length]) {
            return name;
        }
    }
    sp_name *name = sp_take(compilation, 1, sizeof *name);
    *name = (sp_name){sp_take_text(compilation, text, length), *bucket};
    return *bucket = name;
}

static bool is_among(const char *word, const char *choices, bool in_any_case)
{
    while (*choices) {
        size_t i = 0;
        while (word[i] && (word[i] == choices[i] ||
                           (in_any_case && sp_lower_case(word[i]) == sp_lower_case(choices[i])))) {
            i++;
        }
        if (!word[i] && (choices[i] == ' ' || !choices[i])) {
            return true;
        }
        choices += strcspn(choices, " ");
        choices += *choices == ' ';
    }
    return false;
}

bool sp_is_among(const char *word, const char *choices)
{
    return is_among(word, choices, false);
}

bool sp_is_among_any_case(const char *word, const char *choices)
{
    return is_among(word, choices, true);
}

int sp_precedence_of(const sp_token *token)
{
    static const char *const levels[] = {"||",    "&&",        "|",     "^",   "&",
                                         "== !=", "< > <= >=", "<< >>", "+ -", "* / %"};
    bool may_be = token->kind == SP_TOKEN_SIGN && strchr("|&^=!<>+-*/%", token->name->text[0]);
    for (int i = (int)(sizeof levels / sizeof *levels); may_be && i > 0; i--) {
        if (sp_is_among(token->name->text, levels[i - 1])) {
            return i;
        }
    }
    return 0;
}

// --- The lexer ---

static bool is_in_word(char letter)
{
    int lower = sp_lower_case(letter);
    return (lower >= 'a' && lower <= 'z') || letter == '_' || sp_is_digit(letter);
}

static const char *end_of_word(const char *at)
{
    while (is_in_word(*at)) {
        at++;
    }
    return at;
}

// A backslash joins two lines, even with stray spaces after it.
static size_t splice_length(const char *at)
{
    size_t length = *at == '\\' ? 1 + strspn(at + 1, " \t") : 0;
    return length && at[length] == '\n' ? length + 1 : 0;
}

static const char *skip_space(sp_lexer *lexer, sp_token *token)
{
    const char *at = lexer->next;
    for (;;) {
        if (splice_length(at)) {
            at += splice_length(at);
            continue;
        }
        if (at[0] == '/' && at[1] == '/') {
            while (*at && *at != '\n') {
                at += at[0] == '\\' && at[1] == '\n' ? 2 : 1;
            }
        } else if (at[0] == '/' && at[1] == '*') {
            const char *end = strstr(at + 2, "*/");
            if (!end) {
                sp_refuse(lexer->names->compilation, lexer->start + (sp_position)(at - lexer->text),
                          "the file ends inside this /* comment");
            }
            at = end + 2;
        } else if (*at && strchr(" \t\n\v\f\x1A", *at)) {
            token->starts_line |= *at++ == '\n';
        } else {
            return at;
        }
        token->follows_space = true;
    }
}

// The dot of 1.xxx begins a swizzle, and that of 1.f or 1.e3 does not.
static const char *end_of_number(const char *at)
{
    if (at[0] == '0' && sp_lower_case(at[1]) == 'x') {
        return end_of_word(at);
    }
    at += strspn(at, "0123456789");
    if (*at == '.' && !(at[1] && strchr("xyzwrgba", at[1]))) {
        at += 1 + strspn(at + 1, "0123456789");
        at += strncmp(at, "#INF", 4) == 0;
    }
    if (sp_lower_case(*at) == 'e' && (at[1] == '+' || at[1] == '-') && sp_is_digit(at[2])) {
        at += 2;
    }
    return end_of_word(at);
}

// An unmatched quote is a sign, since skipped text may hold one.
static const char *end_of_string(const char *start)
{
    const char *at = start + 1;
    while (*at && *at != '\n' && *at != *start) {
        at += at[0] == '\\' && at[1] ? 2 : 1;
    }
    return *at == *start ? at + 1 : NULL;
}

static const char *end_of_sign(const char *at)
{
    static const char pairs[] = "<< >> <= >= == != && || ++ -- += -= *= /= %= &= |= ^= :: ## #@";
    if (strncmp(at, "<<=", 3) == 0 || strncmp(at, ">>=", 3) == 0 || strncmp(at, "...", 3) == 0) {
        return at + 3;
    }
    if (at[1] > ' ' && strchr("<>=&|+-:#@", at[1]) &&
        sp_is_among((char[]){at[0], at[1], 0}, pairs)) {
        return at + 2;
    }
    do {
        at++;
    } while (((unsigned char)*at & 0xC0) == 0x80);
    return at;
}

// Reads a word or number that a backslash has split over lines.
static const char *join_word(sp_lexer *lexer, sp_token *token, const char *at)
{
    while (splice_length(at) && is_in_word(at[splice_length(at)])) {
        const char *rest = at + splice_length(at);
        at = end_of_word(rest);
        const char *joined = sp_take_printed(lexer->names->compilation, "%s%.*s", token->name->text,
                                             (int)(at - rest), rest);
        token->name = sp_intern(lexer->names, joined, strlen(joined));
    }
    return at;
}

sp_token sp_lex(sp_lexer *lexer)
{
    sp_token token = {.starts_line = lexer->next == lexer->text};
    const char *at = skip_space(lexer, &token);
    const char *end = at;
    if (sp_is_digit(at[0]) || (at[0] == '.' && sp_is_digit(at[1]))) {
        token.kind = SP_TOKEN_NUMBER;
        end = end_of_number(at);
    } else if (is_in_word(*at)) {
        token.kind = SP_TOKEN_WORD;
        end = end_of_word(at);
    } else if ((*at == '"' || *at == '\'') && end_of_string(at)) {
        token.kind = SP_TOKEN_STRING;
        end = end_of_string(at);
    } else if (*at) {
        token.kind = SP_TOKEN_SIGN;
        end = end_of_sign(at);
    }
    token.starts_line |= token.kind == SP_TOKEN_END;
    token.position = lexer->start + (sp_position)(at - lexer->text);
    token.name = sp_intern(lexer->names, at, (size_t)(end - at));
    lexer->next = is_in_word(*at) ? join_word(lexer, &token, end) : end;
    return token;
}

// --- Numbers ---

// strtof() is given no decimal point, since the program's locale may spell that otherwise.
static const char *read_float(sp_compilation *compilation, const char *text, float *number)
{
    int whole = (int)strspn(text, "0123456789");
    const char *fraction = text + whole + (text[whole] == '.');
    int places = (int)strspn(fraction, "0123456789");
    const char *end = fraction + places;
    if (strncmp(end, "#INF", 4) == 0) {
        *number = INFINITY;
        return end + 4;
    }
    long exponent = 0;
    if (sp_lower_case(*end) == 'e' && sp_is_digit(end[1 + (end[1] == '+' || end[1] == '-')])) {
        char *after;
        exponent = strtol(end + 1, &after, 10);
        exponent = exponent > MAX_EXPONENT    ? MAX_EXPONENT
                   : exponent < -MAX_EXPONENT ? -MAX_EXPONENT
                                              : exponent;
        end = after;
    }
    *number = strtof(sp_take_printed(compilation, "%.*s%.*se%ld", whole, text, places, fraction,
                                     exponent - places),
                     NULL);
    return end;
}

sp_literal sp_read_number(sp_compilation *compilation, const sp_token *token)
{
    const char *text = token->name->text;
    const char *after_digits = text + strspn(text, "0123456789");
    sp_literal literal = {.is_float = *after_digits && strchr(".eEfFhH", *after_digits)};
    bool valid;
    if (literal.is_float) {
        const char *suffix = read_float(compilation, text, &literal.number);
        literal.is_half = sp_lower_case(*suffix) == 'h';
        valid = !*suffix || sp_is_among_any_case(suffix, "f h l lf");
    } else {
        char *suffix;
        literal.integer = strtoull(text, &suffix, 0);
        literal.is_unsigned = strpbrk(suffix, "uU") != NULL;
        valid = !*suffix || sp_is_among_any_case(suffix, "u l ul lu ll ull llu");
    }
    if (!valid) {
        sp_refuse(compilation, token->position, "%s is not a valid number", text);
    }
    return literal;
}

char sp_escaped_letter(char letter)
{
    static const char letters[] = "abfnrtv0";
    static const char meanings[] = "\a\b\f\n\r\t\v\0";
    const char *found = strchr(letters, letter);
    return (char)(found ? meanings[found - letters] : letter);
}
