#include "shaderc/names.h"

#include <ctype.h>
#include <string.h>

static const char keywords[] =
    "alignas alignof and asm auto bitand bitor catch char class compl concept default delete "
    "double enum explicit export friend goto long mutable new not operator or private protected "
    "public register requires restrict short signed sizeof template this throw try typeid "
    "typename typeof union unsigned using virtual xor";

// Those that take arguments, such as min, do a member no harm.
static const char system_macros[] =
    "I INFINITY NAN NULL EOF complex errno imaginary noreturn stderr stdin stdout i386 linux unix "
    "ABSOLUTE DELETE DIFFERENCE ERROR FAR IN NEAR OPAQUE OPTIONAL OUT RELATIVE TRANSPARENT "
    "cdecl far hyper interface near pascal small";

static bool is_listed(const char *list, const char *word)
{
    while (*list) {
        size_t length = strcspn(list, " ");
        if (strncmp(list, word, length) == 0 && !word[length]) {
            return true;
        }
        list += length + (list[length] == ' ');
    }
    return false;
}

bool sp_is_c_keyword(const char *word)
{
    return is_listed(keywords, word);
}

bool sp_is_system_macro(const char *word)
{
    return is_listed(system_macros, word);
}

bool sp_looks_like_macro(const char *word)
{
    return isupper((unsigned char)word[0]) &&
           !word[strspn(word, "ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_")];
}

char *sp_identifier(sp_compilation *compilation, const char *text)
{
    char *identifier = sp_take(compilation, strlen(text) + 1, 1);
    char *end = identifier;
    for (bool replacing = false; *text; text++) {
        bool allowed = isalnum((unsigned char)*text) || *text == '_';
        if (allowed) {
            *end++ = *text;
        } else if (!replacing) {
            *end++ = '_';
        }
        replacing = !allowed;
    }
    return identifier;
}

sp_names sp_begin_names(sp_compilation *compilation, const char *given, const char *file_name)
{
    const char *dot = strrchr(file_name, '.');
    size_t stem_length = dot ? (size_t)(dot - file_name) : strlen(file_name);
    const char *stem = sp_take_text(compilation, file_name, stem_length);
    size_t length = given ? strlen(given) : 0;
    const char *prefix = sp_take_printed(
        compilation, "%s%s%s%s",
        isdigit((unsigned char)(length ? given : stem)[0]) ? "shader_" : "",
        sp_identifier(compilation, length ? given : ""),
        length && given[length - 1] != '_' ? "_" : "", sp_identifier(compilation, stem));
    return (sp_names){compilation, prefix};
}

static bool is_taken(const sp_names *names, const char *name)
{
    sp_charge(names->compilation, 0, names->taken.count);
    for (uint32_t i = 0; i < names->taken.count; i++) {
        if (strcmp(names->taken.items[i], name) == 0) {
            return true;
        }
    }
    return false;
}

const char *sp_take_name(sp_names *names, const char *name, const char *suffix)
{
    sp_compilation *compilation = names->compilation;
    const char *whole = sp_take_printed(compilation, "%s_%s%s", names->prefix,
                                        sp_identifier(compilation, name), suffix);
    while (is_taken(names, whole)) {
        whole = sp_take_printed(compilation, "%s_", whole);
    }
    SP_APPEND(compilation, names->taken, whole);
    return whole;
}
