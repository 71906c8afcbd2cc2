// The names that generated C uses. They are part of the API: programs are written against them.
#ifndef SP_SHADERC_NAMES_H
#define SP_SHADERC_NAMES_H

#include "shader/compilation.h"

// The names that one file declares. Every function here runs within an attempt of the compilation.
typedef struct sp_names {
    sp_compilation *compilation;
    const char *prefix; // "room"
    SP_LIST(const char *) taken;
} sp_names;

// The text, with an underscore for each run of characters that a C name cannot have.
char *sp_identifier(sp_compilation *compilation, const char *text);

// Starts with a prefix made of the one that the user gave, if any, and the file's name.
sp_names sp_begin_names(sp_compilation *compilation, const char *given, const char *file_name);

// Takes PREFIX_NAME and the suffix, with underscores after it for as long as that is taken already.
const char *sp_take_name(sp_names *names, const char *name, const char *suffix);

// Whether HLSL allows the word as a name, and C or C++ does not.
bool sp_is_c_keyword(const char *word);

// Whether a compiler, or a header of C or Windows, may define the word as a macro.
bool sp_is_system_macro(const char *word);

// Whether the word is in capitals, as a program's own macros are by custom.
bool sp_looks_like_macro(const char *word);

#endif
