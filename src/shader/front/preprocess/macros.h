// Defining and expanding macros, as C does.
#ifndef SP_SHADER_FRONT_PREPROCESS_MACROS_H
#define SP_SHADER_FRONT_PREPROCESS_MACROS_H

#include "shader/front/tokens.h"

// docs/limits.md states these.
enum {
    SP_MAX_TOKENS = 1 << 22,
    SP_MAX_NESTING = 200, // Of macros in arguments, and of anything in the grammar.
};

// Defines a macro from the tokens that follow #define, which end with SP_TOKEN_END.
void sp_define_macro(sp_names *names, const sp_token *tokens);

// Appends `count` tokens to `out`, with their macros expanded.
void sp_expand_macros(sp_names *names, const sp_token *tokens, uint32_t count, sp_tokens *out);

// Whether the expression of an #if holds. Its tokens end with SP_TOKEN_END.
bool sp_condition_holds(sp_names *names, const sp_token *tokens);

#endif
