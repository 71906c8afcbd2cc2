// Preprocessed HLSL as tokens, which can be edited and written out with their lines unchanged.
#ifndef SP_SHADERC_TOKENS_H
#define SP_SHADERC_TOKENS_H

#include "base/text.h"

enum {
    SP_NAME_SIZE = 256
};

typedef enum sp_token_kind {
    SP_TOKEN_END,
    SP_TOKEN_WORD,
    SP_TOKEN_NUMBER,
    SP_TOKEN_STRING,
    SP_TOKEN_SYMBOL, // One character.
} sp_token_kind;

typedef struct sp_token {
    sp_token_kind kind;
    const char *text;
    int length;
    const char *file;
    int file_length;
    int line;
    bool column_major;        // Whether #pragma pack_matrix has made that the default.
    struct sp_token *partner; // For an opening bracket, the one that closes it.

    bool removed;
    const char *before; // Written in front of the token, even if that is removed.
    const char *after;
} sp_token;

// The last token, and the one after it, are SP_TOKEN_END, so looking ahead is safe.
typedef struct sp_tokens {
    const char *text; // Not owned.
    sp_token *items;
    size_t count;
    size_t capacity;
} sp_tokens;

// Fails if brackets do not match. Free `items` either way.
bool sp_tokenize(const char *text, sp_tokens *tokens);

// Appends the text as edited.
void sp_write_tokens(const sp_tokens *tokens, sp_text *out);

// Appends the tokens from `first` up to `end` on one line.
void sp_write_token_range(const sp_token *first, const sp_token *end, sp_text *out);

// Whether a token is one of some words or symbols, which are separated by spaces.
bool sp_token_is(const sp_token *token, const char *choices);

// Whether a token begins with `prefix`, in any letter case.
bool sp_token_begins(const sp_token *token, const char *prefix);

bool sp_tokens_equal(const sp_token *a, const sp_token *b);

// The token after this one, or after the brackets that it opens. The end is followed by itself.
sp_token *sp_token_next(const sp_token *token);

// Steps with sp_token_next() to the first of `choices`, a closing bracket, or the end.
sp_token *sp_token_seek(const sp_token *token, const char *choices);

void sp_remove_tokens(sp_token *first, const sp_token *end);

// Copies a word.
bool sp_token_name(const sp_token *token, char name[SP_NAME_SIZE]);

// sp_fail(), beginning with the token's "file:line: ".
SP_PRINTF(2) bool sp_token_fail(const sp_token *token, const char *format, ...);

#endif
