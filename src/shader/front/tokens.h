// HLSL's tokens, and the lexer that finds them.
#ifndef SP_SHADER_FRONT_TOKENS_H
#define SP_SHADER_FRONT_TOKENS_H

#include "shader/compilation.h"

#include <string.h>

// What the parser has last seen a name declared as.
typedef enum sp_name_use {
    SP_NAME_UNSEEN,
    SP_NAME_OF_TYPE,
    SP_NAME_OF_VALUE,
} sp_name_use;

// A token's text. Equal texts are one name, on which each phase notes what it knows.
typedef struct sp_name {
    const char *text;
    struct sp_name *next_alike;
    struct sp_macro *macro;
    sp_name_use use;
    struct sp_symbol *symbols; // Those that the checker can see, the latest first.
} sp_name;

typedef struct sp_names {
    sp_compilation *compilation;
    sp_name **buckets;
} sp_names;

typedef enum sp_token_kind {
    SP_TOKEN_END,
    SP_TOKEN_WORD,
    SP_TOKEN_NUMBER,
    SP_TOKEN_STRING, // With its quotes, which may be single.
    SP_TOKEN_SIGN,   // An operator, a bracket, or any other character.
} sp_token_kind;

// How a matrix is stored. The default is by rows.
typedef enum sp_packing {
    SP_PACK_DEFAULT,
    SP_PACK_ROWS,
    SP_PACK_COLUMNS,
} sp_packing;

typedef struct sp_token {
    sp_name *name;
    sp_position position;
    uint8_t kind;    // An sp_token_kind.
    uint8_t packing; // The sp_packing of the latest #pragma pack_matrix.
    bool starts_line : 1;
    bool follows_space : 1;
    bool never_expands : 1;
} sp_token;

typedef SP_LIST(sp_token) sp_tokens;

typedef struct sp_lexer {
    sp_names *names;
    const char *text;
    const char *next;
    sp_position start;
} sp_lexer;

sp_name *sp_intern(sp_names *names, const char *text, size_t length);

// Reads the next token, passing over comments. At the end, it gives SP_TOKEN_END each time.
sp_token sp_lex(sp_lexer *lexer);

static inline bool sp_token_is(const sp_token *token, const char *text)
{
    return token->name->text[0] == text[0] && strcmp(token->name->text, text) == 0;
}

// For ASCII alone, whatever the program's locale.
static inline int sp_lower_case(int letter)
{
    return letter >= 'A' && letter <= 'Z' ? letter - 'A' + 'a' : letter;
}

static inline bool sp_is_digit(int letter)
{
    return letter >= '0' && letter <= '9';
}

// Whether a word is among some that are parted by spaces: exactly, or in any letter case.
bool sp_is_among(const char *word, const char *choices);
bool sp_is_among_any_case(const char *word, const char *choices);

// The value of a number's token.
typedef struct sp_literal {
    bool is_float;
    bool is_unsigned;
    bool is_half;
    uint64_t integer;
    float number;
} sp_literal;

sp_literal sp_read_number(sp_compilation *compilation, const sp_token *token);

// How tightly a binary operator binds, from 1 for || to 10 for *; 0 for any other token.
int sp_precedence_of(const sp_token *token);

// What a letter stands for after a backslash.
char sp_escaped_letter(char letter);

#endif
