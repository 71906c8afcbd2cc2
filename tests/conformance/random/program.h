// Random pixel shaders, each with the picture that it must draw.
//
// A program is a tree that can be printed as HLSL and evaluated here, by the rules of Microsoft's
// HLSL reference. Nothing is shared with src/shader, so a fault there cannot hide.
#ifndef SP_TESTS_CONFORMANCE_RANDOM_PROGRAM_H
#define SP_TESTS_CONFORMANCE_RANDOM_PROGRAM_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum {
    PICTURE_WIDTH = 16,
    PICTURE_HEIGHT = 10,
    PICTURE_CLEAR = -12345, // In every channel of a discarded pixel.
    MAX_COMPONENTS = 32,
    MAX_MEMBERS = 3,
    MAX_PARAMETERS = 4,
    // The first cells of memory are the cbuffer's words, then SV_Position's x and y, then those as
    // integers.
    UNIFORM_CELLS = 40,
    PLACE_CELL = UNIFORM_CELLS,
    PIXEL_CELL = PLACE_CELL + 2,
};

// In order of rank: an operator converts its operands to the later one.
typedef enum base {
    BASE_BOOL,
    BASE_INT,
    BASE_UINT,
    BASE_FLOAT,
    BASE_COUNT,
} base;

typedef enum form {
    FORM_SCALAR,
    FORM_VECTOR,
    FORM_MATRIX,
    FORM_ARRAY,
    FORM_STRUCT,
} form;

// A value is its components, flattened in the order of an initializer.
typedef struct type {
    form form;
    const char *name;
    const char *suffix; // What follows a declared name: "[3]", or nothing.
    int size;           // In components.
    base bases[MAX_COMPONENTS];
    int count; // Of a vector's components, a matrix's rows, an array's elements, or members.
    const struct type *element;
    const struct type *members[MAX_MEMBERS];
} type;

// Nothing recurses, so each variable has cells of its own.
typedef struct variable {
    const char *name;
    const type *type;
    int cell;
    bool read_only;
    bool uniform;
    bool global;
    bool copied_in; // Of a parameter.
    bool copied_out;
} variable;

typedef struct function {
    const char *name;
    const type *result; // NULL for void.
    variable *parameters[MAX_PARAMETERS];
    int parameter_count;
    bool method; // Its first parameter is the object.
    bool overloaded;
    bool reads_globals;
    bool writes_globals;
    int cost;
    struct node *body;
} function;

typedef enum node_kind {
    NODE_LITERAL,
    NODE_VARIABLE,
    NODE_PICK,      // Some components of its child: a member, a swizzle, a transpose.
    NODE_INDEX,     // An array, vector or matrix, and the index.
    NODE_CAST,      // To its type.
    NODE_LIST,      // A constructor or an initializer.
    NODE_OPERATION, // On each component.
    NODE_SELECT,    // ?:
    NODE_PRODUCT,   // mul() or dot(), whose sums have `number` terms.
    NODE_AT_LEAST,  // Whether `number` components are not zero: any() or all().
    NODE_ASSIGN,    // With an operation, it is compound. If `number` is 1 it gives the old value.
    NODE_CALL,
    // Statements:
    NODE_TEXT, // Does nothing where it stands.
    NODE_BLOCK,
    NODE_DECLARE,
    NODE_EFFECT, // An expression.
    NODE_NOTE,   // Adds its child, times `number`, to the sum that the pixel shows.
    NODE_IF,
    NODE_LOOP,   // A limit for its counter, a condition and a body. If `number` is 1 it is a `do`.
    NODE_SWITCH, // A selector, and cases.
    NODE_CASE,   // `number` has a bit for each label, and is 0 for the default.
    NODE_BREAK,
    NODE_CONTINUE,
    NODE_RETURN,
    NODE_DISCARD, // With a child, it is clip().
} node_kind;

typedef enum precedence {
    PRECEDENCE_ASSIGN,
    PRECEDENCE_SELECT,
    PRECEDENCE_OR,
    PRECEDENCE_AND,
    PRECEDENCE_BIT_OR,
    PRECEDENCE_BIT_XOR,
    PRECEDENCE_BIT_AND,
    PRECEDENCE_EQUAL,
    PRECEDENCE_COMPARE,
    PRECEDENCE_SHIFT,
    PRECEDENCE_ADD,
    PRECEDENCE_MULTIPLY,
    PRECEDENCE_UNARY,
    PRECEDENCE_POSTFIX,
} precedence;

typedef struct node {
    node_kind kind;
    const type *type;
    // Its HLSL. @ stands for the next child, *@ for all the rest, and ` for the last. # is the next
    // child, in brackets if it binds less tightly than this node, and $ also if just as tightly.
    const char *text;
    precedence precedence;
    struct node *first; // Child.
    struct node *next;  // Sibling.
    struct node *older; // In the list of all nodes.
    double number;
    int picks[MAX_COMPONENTS];
    const variable *variable;
    const function *function;
    const struct operation *operation;
    const type *operand; // What the operation's operands are converted to.
    bool needed;         // It may not be removed.
    bool removed;        // A statement is then left out, and an expression is 1.
} node;

typedef struct program {
    node *root; // The file's declarations.
    node *main;
    node *newest;
    int cell_count;
    double uniforms[UNIFORM_CELLS];
    uint32_t constants[UNIFORM_CELLS]; // The same, as the cbuffer at b0.
    float picture[PICTURE_HEIGHT][PICTURE_WIDTH][4];
    struct allocation *allocations;
} program;

// Makes the same program everywhere for one seed, with its picture. Its entry point is PS.
program *program_generate(unsigned seed);
void program_destroy(program *p);

// Zeroed memory, and formatted text, that last as long as the program.
void *program_allocate(program *p, size_t size);
char *program_format(program *p, const char *format, ...) __attribute__((format(printf, 2, 3)));

// Returns its HLSL, which the caller frees.
char *program_print(const program *p);

// Fills in the picture and returns NULL, or returns a node whose result Direct3D leaves open:
// one that rounds, divides by zero or makes a negative float unsigned.
node *program_evaluate(program *p);

#endif
