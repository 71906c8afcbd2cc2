// The top level of an HLSL file: what it declares, and its functions.
//
// This is no parser. It reads what glslc gets wrong or leaves out of its SPIR-V, removes what glslc
// would refuse, and leaves everything that it does not understand for glslc to judge.
#ifndef SP_SHADERC_OUTLINE_H
#define SP_SHADERC_OUTLINE_H

#include "shaderc/declarations.h"

typedef enum sp_item_kind {
    SP_ITEM_STRUCT,
    SP_ITEM_CBUFFER,
    SP_ITEM_FUNCTION,
    SP_ITEM_EFFECT, // A technique, or a shader variable for one. Its tokens are removed.
} sp_item_kind;

typedef struct sp_item {
    sp_item_kind kind;
    sp_token *first; // With any attributes.
    sp_token *name;
    sp_token *body; // The opening brace, or for an effect variable the last token.
} sp_item;

typedef struct sp_outline {
    sp_tokens tokens;
    sp_item *items;
    size_t item_count;
    size_t item_capacity;
    sp_declarations declarations;
    bool has_globals;
    sp_text *warnings;
} sp_outline;

// Reads preprocessed text, which must outlive the outline. Free the outline even after a failure.
bool sp_read_outline(const char *text, sp_text *warnings, sp_outline *outline);
void sp_outline_free(sp_outline *outline);

bool sp_is_matrix_type(const sp_token *word);

// The name that a parameter, a member or the first variable of a statement declares. `type` gets
// the last word of its type.
sp_token *sp_declared_name(const sp_token *first, const sp_token **type);

#endif
