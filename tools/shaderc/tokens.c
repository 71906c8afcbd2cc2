#include "shaderc/tokens.h"

#include "base/memory.h"

#include <ctype.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    MAX_BRACKET_DEPTH = 256
};

static bool is_word_character(char character)
{
    return isalnum((unsigned char)character) || character == '_';
}

static const char *skip_token(const char *at, sp_token_kind *kind)
{
    if (isdigit((unsigned char)at[at[0] == '.'])) {
        *kind = SP_TOKEN_NUMBER;
        do {
            at++;
        } while (is_word_character(*at) || *at == '.' ||
                 ((*at == '+' || *at == '-') && tolower((unsigned char)at[-1]) == 'e'));
    } else if (is_word_character(*at)) {
        *kind = SP_TOKEN_WORD;
        while (is_word_character(*at)) {
            at++;
        }
    } else if (*at == '"') {
        *kind = SP_TOKEN_STRING;
        at += 1 + strcspn(at + 1, "\"\n");
        at += *at == '"';
    } else {
        *kind = *at ? SP_TOKEN_SYMBOL : SP_TOKEN_END;
        at += *at != '\0';
    }
    return at;
}

// Passes over blanks and directives, and follows #line and #pragma pack_matrix.
static void skip_to_token(sp_token *token)
{
    for (;; token->text++) {
        if (*token->text == '#') {
            const char *end = token->text + strcspn(token->text, "\n");
            if (strncmp(token->text, "#line ", 6) == 0) {
                char *rest;
                token->line = (int)(strtoul(token->text + 6, &rest, 10) & 0xFFFFFFF) - 1;
                if (rest < end && strncmp(rest, " \"", 2) == 0) {
                    token->file = rest + 2;
                    token->file_length = (int)strcspn(token->file, "\"\n");
                }
            }
            if (strncmp(token->text, "#pragma pack_matrix", 19) == 0) {
                token->column_major = token->text[19 + strspn(token->text + 19, " (")] == 'c';
            }
            token->text = end;
        }
        if (!isspace((unsigned char)*token->text)) {
            return;
        }
        token->line += *token->text == '\n';
    }
}

static bool match_brackets(sp_token *token)
{
    sp_token *open[MAX_BRACKET_DEPTH];
    int depth = 0;
    for (; token->kind != SP_TOKEN_END; token++) {
        if (sp_token_is(token, "( [ {")) {
            if (depth == MAX_BRACKET_DEPTH) {
                return sp_token_fail(token, "brackets nest more than %d deep", MAX_BRACKET_DEPTH);
            }
            open[depth++] = token;
        } else if (sp_token_is(token, ") ] }")) {
            if (depth == 0) {
                return sp_token_fail(token, "'%c' closes nothing", *token->text);
            }
            if (strchr("()[]{}", *open[depth - 1]->text)[1] != *token->text) {
                break;
            }
            open[--depth]->partner = token;
        }
    }
    return depth == 0 ||
           sp_token_fail(open[depth - 1], "'%c' is not closed", *open[depth - 1]->text);
}

bool sp_tokenize(const char *text, sp_tokens *tokens)
{
    *tokens = (sp_tokens){.text = text};
    sp_token token = {.text = text, .file = "", .line = 1};
    for (int ends = 0; ends < 2; ends += token.kind == SP_TOKEN_END) {
        token.text += token.length;
        skip_to_token(&token);
        token.length = (int)(skip_token(token.text, &token.kind) - token.text);
        if (!SP_RESERVE(tokens->items, tokens->capacity, tokens->count + 1)) {
            return false;
        }
        tokens->items[tokens->count++] = token;
    }
    return match_brackets(tokens->items);
}

static void write_token(const sp_token *token, sp_text *out)
{
    if (token->before) {
        sp_text_print(out, "%s", token->before);
    }
    sp_text_append(out, token->removed ? " " : token->text, token->removed ? 1 : token->length);
    if (token->after && !token->removed) {
        sp_text_print(out, "%s", token->after);
    }
}

void sp_write_tokens(const sp_tokens *tokens, sp_text *out)
{
    const char *written = tokens->text;
    for (size_t i = 0; i < tokens->count; i++) {
        const sp_token *token = &tokens->items[i];
        sp_text_append(out, written, (size_t)(token->text - written));
        write_token(token, out);
        written = token->text + token->length;
    }
}

void sp_write_token_range(const sp_token *first, const sp_token *end, sp_text *out)
{
    for (const sp_token *token = first; token < end; token++) {
        bool touching = token[1].text == token->text + token->length && token + 1 < end;
        sp_text_print(out, "%.*s%s", token->length, token->text, touching ? "" : " ");
    }
}

bool sp_token_is(const sp_token *token, const char *choices)
{
    while (*choices) {
        size_t length = strcspn(choices, " ");
        if (length == (size_t)token->length && memcmp(choices, token->text, length) == 0) {
            return true;
        }
        choices += length + (choices[length] == ' ');
    }
    return false;
}

bool sp_token_begins(const sp_token *token, const char *prefix)
{
    for (int i = 0; prefix[i]; i++) {
        if (i == token->length ||
            tolower((unsigned char)token->text[i]) != tolower((unsigned char)prefix[i])) {
            return false;
        }
    }
    return true;
}

bool sp_tokens_equal(const sp_token *a, const sp_token *b)
{
    return a->length == b->length && memcmp(a->text, b->text, (size_t)a->length) == 0;
}

sp_token *sp_token_next(const sp_token *token)
{
    return token->partner ? token->partner + 1 : (sp_token *)token + (token->kind != SP_TOKEN_END);
}

sp_token *sp_token_seek(const sp_token *token, const char *choices)
{
    while (token->kind != SP_TOKEN_END && !sp_token_is(token, choices) &&
           !sp_token_is(token, ") ] }")) {
        token = sp_token_next(token);
    }
    return (sp_token *)token;
}

void sp_remove_tokens(sp_token *first, const sp_token *end)
{
    for (sp_token *token = first; token < end; token++) {
        token->removed = true;
    }
}

bool sp_token_name(const sp_token *token, char name[SP_NAME_SIZE])
{
    return snprintf(name, SP_NAME_SIZE, "%.*s", token->length, token->text) < SP_NAME_SIZE ||
           sp_token_fail(token, "a name is longer than %d characters", SP_NAME_SIZE - 1);
}

bool sp_token_fail(const sp_token *token, const char *format, ...)
{
    char message[SP_MESSAGE_SIZE];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    return sp_fail("%.*s:%d: %s", token->file_length, token->file, token->line, message);
}
