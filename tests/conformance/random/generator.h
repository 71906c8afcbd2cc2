// What the parts of the generator share.
//
// C leaves the order of a call's arguments open, so no call here has two that draw random numbers.
#ifndef SP_TESTS_CONFORMANCE_RANDOM_GENERATOR_H
#define SP_TESTS_CONFORMANCE_RANDOM_GENERATOR_H

#include "program.h"

enum {
    MAX_VISIBLE = 128,
    MAX_AGGREGATES = 8,
    MAX_FUNCTIONS = 8,
};

// How the expression in progress has used a variable. HLSL leaves the order of operands open, so
// what one part changes, no other part touches.
typedef enum use {
    USE_NONE,
    USE_READ,
    USE_WRITTEN,
} use;

typedef struct generator {
    program *program;
    uint64_t seed;
    int names;
    type numeric[BASE_COUNT][4][4]; // By rows and columns. One row is a vector.
    const type *aggregates[MAX_AGGREGATES];
    int aggregate_count;
    function *functions[MAX_FUNCTIONS];
    int function_count;
    variable *visible[MAX_VISIBLE];
    int visible_count;
    use uses[MAX_VISIBLE]; // All globals count as the first variable.
    bool uniform_only;     // The expression in progress must be the same for every pixel.
    function *function;    // In progress.
    int turns;             // How often the loops around may run the code in progress.
    int open_indices;      // How many the expression in progress lies within.
    bool in_loop;
    bool in_switch;
} generator;

// --- parts.c ---

int random_below(generator *g, int limit);
bool one_in(generator *g, int odds);
const char *new_name(generator *g, const char *stem);

void make_numeric_types(generator *g);
const type *numeric_type(const generator *g, base b, int rows, int columns);
const type *scalar_type(const generator *g, base b);
const type *with_base(const generator *g, const type *t, base b);
const type *array_type(generator *g, const type *element, int count);
const type *random_numeric_type(generator *g);
const type *random_type(generator *g);

// Adds a variable to those that are visible.
variable *new_variable(generator *g, const char *name, const type *t);

// A node that binds as tightly as a name, with a first child if that is not NULL.
node *new_node(generator *g, node_kind kind, const type *t, const char *text, node *child);
node *add_child(node *parent, node *child);
node *name_of(generator *g, const variable *v);
node *literal(generator *g, base b, double number);
node *random_literal(generator *g, base b);
node *cast(generator *g, const type *t, node *from);

// A member, element, row or component.
node *part_of(generator *g, node *whole, int index);

// --- places.c ---

// Starts an expression that is part of no other.
void begin_expression(generator *g);

// A random part of a variable, or NULL if none is found. Its type is `wanted`, except maybe for the
// base of a number. If that is NULL, it has any type.
node *random_read(generator *g, const type *wanted);

// The same, to be written. Nothing may write it after this, or use it after lock_place().
node *random_place(generator *g, const type *wanted);
void lock_place(generator *g, const node *place);

// Takes the globals that a function uses, or returns false if the expression cannot have them.
bool lock_globals(generator *g, const function *f);

// A scalar or vector of `size` components of a number, or NULL if there are too few that differ.
node *random_swizzle(generator *g, node *of, int size, bool distinct);

// --- expressions.c ---

// An expression of just this type; one that converts to it by itself; and a list in braces.
node *random_expression(generator *g, const type *t, int depth);
node *random_convertible(generator *g, const type *t, int depth);
node *random_initializer(generator *g, const type *t);

// An integer from 0 to `limit` - 1.
node *random_index(generator *g, int limit, int depth);

// These return NULL if the variables at hand do not allow it. `wanted` is as for random_place().
node *random_assignment(generator *g, const type *wanted, int depth);
node *random_call(generator *g, const function *f, int depth);

// --- statements.c ---

node *random_declaration(generator *g, bool global);

// The body of the function in progress, whose parameters are visible from `first_visible` on.
node *random_body(generator *g, int first_visible, int length);

#endif
