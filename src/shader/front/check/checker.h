// What the files of the checker share.
#ifndef SP_SHADER_FRONT_CHECK_CHECKER_H
#define SP_SHADER_FRONT_CHECK_CHECKER_H

#include "shader/front/program.h"

// The file, a namespace, a struct or a block.
typedef struct sp_scope {
    struct sp_scope *parent;
    const struct sp_scope *inherited;
    const sp_type *owner;        // The struct whose members it has.
    const sp_function *function; // The function whose locals it has.
    sp_statement *of_switch;     // The switch whose cases it has.
    struct sp_symbol *last_symbol;
} sp_scope;

// Each kind has names of its own, so a variable hides no function.
typedef enum sp_symbol_kind {
    SP_SYMBOL_VARIABLE,
    SP_SYMBOL_FUNCTION,
    SP_SYMBOL_TYPE,
    SP_SYMBOL_SCOPE, // What may come before a ::.
} sp_symbol_kind;

typedef struct sp_symbol {
    sp_symbol_kind kind;
    sp_name *name;
    sp_scope *scope;
    struct sp_symbol *next_alike; // With this name.
    struct sp_symbol *previous;   // In this scope.
    union {
        sp_variable *variable;
        sp_function *function;
        const sp_type *type;
        sp_scope *inner;
    };
} sp_symbol;

typedef struct sp_checker {
    sp_program *program;
    sp_compilation *compilation;
    sp_types *types;

    // Where it is.
    sp_scope *scope;
    sp_cbuffer *cbuffer;
    sp_function *function;
    sp_statement *loop;
    sp_statement *breakable;

    uint32_t local_uses; // Counts the names of local variables.
} sp_checker;

// scopes.c

sp_scope *sp_new_scope(sp_checker *checker);
void sp_open_block(sp_checker *checker);
void sp_close_block(sp_checker *checker);

// Adds a symbol to the current scope. It hides any other of its name.
sp_symbol *sp_add_symbol(sp_checker *checker, sp_symbol_kind kind, sp_name *name);

// The first symbol of a kind and a scope, from `first` on, or NULL.
sp_symbol *sp_symbol_in(sp_checker *checker, sp_symbol *first, sp_symbol_kind kind,
                        const sp_scope *scope);

// These also look in the scopes that a struct inherits, and return NULL if there is none.
sp_symbol *sp_find_member(sp_checker *checker, const sp_scope *scope, sp_symbol_kind kind,
                          const sp_name *name);
sp_symbol *sp_find_symbol(sp_checker *checker, sp_path path, sp_symbol_kind kind);

// The scope that all but the last name of a path lead to; NULL if it is a plain name.
sp_scope *sp_scope_of_path(sp_checker *checker, sp_path path);

// type_names.c

const sp_type *sp_check_type(sp_checker *checker, sp_type_syntax *syntax);

// Makes arrays of a type. A first size that is left out counts as `implied`, if that is not 0.
const sp_type *sp_check_sizes(sp_checker *checker, const sp_type *type, sp_expressions sizes,
                              uint32_t implied, sp_position at);

// variables.c

// Sets a variable's type and modifiers, and checks its initializer.
void sp_check_variable(sp_checker *checker, sp_variable *variable);
void sp_declare_variable(sp_checker *checker, sp_variable *variable);
void sp_check_declaration(sp_checker *checker, sp_statement *declaration);

// Evaluates the n of each register(t0[n]).
void sp_check_reservations(sp_checker *checker, sp_variable *variable);

// functions.c

// Returns the first declaration of the function, which takes any body.
sp_function *sp_declare_function(sp_checker *checker, sp_function *function);
void sp_check_body(sp_checker *checker, sp_function *function);

// tolerated.c

void sp_note_reserved_name(sp_checker *checker, const sp_name *name, sp_position at);
void sp_note_attributes(sp_checker *checker, sp_attributes attributes);
void sp_note_type(sp_checker *checker, const sp_type_syntax *syntax, const sp_type *type);
void sp_note_packoffset(sp_checker *checker, const sp_variable *variable);
void sp_note_variable(sp_checker *checker, const sp_variable *variable);
void sp_note_function(sp_checker *checker, const sp_function *function);

// statements.c

void sp_check_statement(sp_checker *checker, sp_statement *statement);

// Whether the statement that follows this one can be reached from it, whatever its conditions.
bool sp_can_end(const sp_statement *statement);

// expressions.c

// Does nothing to one that is already checked.
const sp_type *sp_check_expression(sp_checker *checker, sp_expression *expression);

// Refuses a checked expression that does not convert by itself, and warns if it is truncated.
void sp_check_conversion(sp_checker *checker, const sp_type *from, const sp_type *to,
                         sp_position at);

// Checks an expression that must be one number.
void sp_check_scalar(sp_checker *checker, sp_expression *expression, const char *what);
int32_t sp_check_integer(sp_checker *checker, sp_expression *expression, const char *what);

// Checks the items of a list or a constructor, and counts their scalars.
uint32_t sp_check_items(sp_checker *checker, sp_expression *list);

// Makes the checked items of a list, which have `scalars` scalars, fill a type.
void sp_fill_type(sp_checker *checker, sp_expression *list, uint32_t scalars, const sp_type *type);

// operators.c

const sp_type *sp_check_unary(sp_checker *checker, sp_expression *expression);
const sp_type *sp_check_increment(sp_checker *checker, sp_expression *expression);
const sp_type *sp_check_chain(sp_checker *checker, sp_expression *expression);
const sp_type *sp_check_conditional(sp_checker *checker, sp_expression *expression);
const sp_type *sp_check_assignment(sp_checker *checker, sp_expression *expression);

// The type in which two numbers meet. Warns if either is truncated.
const sp_type *sp_check_meeting(sp_checker *checker, const sp_type *a, const sp_type *b,
                                sp_position at);

// parts.c

const sp_type *sp_check_name(sp_checker *checker, sp_expression *expression);
const sp_type *sp_check_member(sp_checker *checker, sp_expression *expression);
const sp_type *sp_check_index(sp_checker *checker, sp_expression *expression);
sp_expression *sp_new_this(sp_checker *checker, const sp_token *token, const sp_type *owner);

// Notes that a checked expression is written to. If it cannot be, returns why.
const char *sp_note_write(sp_checker *checker, const sp_expression *target);
void sp_check_write(sp_checker *checker, const sp_expression *target);

// calls.c

const sp_type *sp_check_call(sp_checker *checker, sp_expression *call);

// What a technique compiles, or NULL.
sp_function *sp_find_compiled_function(sp_checker *checker, const sp_expression *call);

// The types of a call's arguments, such as "float2, int".
const char *sp_describe_arguments(sp_checker *checker, const sp_expression *call);

// signatures.c: these take calls with checked arguments.

const sp_type *sp_check_intrinsic(sp_checker *checker, sp_expression *call,
                                  const struct sp_intrinsic *intrinsic);
const sp_type *sp_check_method(sp_checker *checker, sp_expression *call, const char *name);

#endif
