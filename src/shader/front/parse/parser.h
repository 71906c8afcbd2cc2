// What the parts of the parser share. Each function is named after the rule above it.
#ifndef SP_SHADER_FRONT_PARSE_PARSER_H
#define SP_SHADER_FRONT_PARSE_PARSER_H

#include "shader/front/preprocess/macros.h"
#include "shader/front/syntax.h"

// What a name was before a declaration in an open scope.
typedef struct sp_earlier_meaning {
    sp_name *name;
    sp_name_use use;
} sp_earlier_meaning;

typedef struct sp_parser {
    sp_compilation *compilation;
    sp_types *types;
    const sp_token *next;
    int depth;
    SP_LIST(sp_earlier_meaning) earlier;
    sp_statements *compiles; // An effect's, which come after all else.
    bool is_within_shift;    // Half of a >> has closed a template.
} sp_parser;

// parser.c

bool sp_accept(sp_parser *parser, const char *text);
const sp_token *sp_expect(sp_parser *parser, const char *text);
const sp_token *sp_expect_word(sp_parser *parser, const char *what);
_Noreturn void sp_refuse_next(sp_parser *parser, const char *expected);

// Call before a rule that may hold itself, and lower `depth` after it.
void sp_go_deeper(sp_parser *parser);

// A cast can be told from a sum in brackets only by knowing which names are types.
bool sp_names_type(const sp_parser *parser, const sp_token *token);
void sp_note_name(sp_parser *parser, sp_name *name, sp_name_use use);
void sp_forget_names(sp_parser *parser, uint32_t earlier_count);

sp_path sp_parse_path(sp_parser *parser);

// The token after the path that starts at `token`, which is `token` if none does.
const sp_token *sp_skip_path(const sp_token *token);

sp_statement *sp_new_statement(sp_parser *parser, sp_statement_kind kind, const sp_token *token);

// expressions.c

sp_expression *sp_parse_expression(sp_parser *parser);
sp_expression *sp_parse_assignment(sp_parser *parser);
sp_expression *sp_parse_initializer(sp_parser *parser);
sp_expression *sp_parse_template_argument(sp_parser *parser);
sp_expression *sp_parse_call(sp_parser *parser);
sp_expressions sp_parse_arguments(sp_parser *parser);

// declarations.c

// Whether a modifier or a struct starts here.
bool sp_starts_with_modifier(const sp_token *token);
sp_type_syntax *sp_parse_type(sp_parser *parser);
sp_variable *sp_parse_initialized(sp_parser *parser);
sp_expressions sp_parse_sizes(sp_parser *parser);
sp_attributes sp_parse_attributes(sp_parser *parser);

typedef enum sp_declaration_place {
    SP_IN_FILE,
    SP_IN_STRUCT,
    SP_IN_FUNCTION,
} sp_declaration_place;

sp_statement *sp_parse_declaration(sp_parser *parser, sp_declaration_place place);

// reservations.c

void sp_parse_reservation(sp_parser *parser, sp_variable *variable);

// statements.c

sp_statement *sp_parse_block(sp_parser *parser);

// effects.c

// Passes over any annotations.
void sp_parse_annotations(sp_parser *parser);

// These return false, having read nothing, if something else comes next.
bool sp_parse_technique(sp_parser *parser);
bool sp_parse_state(sp_parser *parser, sp_variable *variable);

#endif
