// The syntax tree. The parser builds it, and the checker fills in the fields that are marked so.
#ifndef SP_SHADER_FRONT_SYNTAX_H
#define SP_SHADER_FRONT_SYNTAX_H

#include "shader/front/types.h"

typedef struct sp_expression sp_expression;
typedef struct sp_statement sp_statement;
typedef SP_LIST(sp_expression *) sp_expressions;
typedef SP_LIST(sp_statement *) sp_statements;
typedef SP_LIST(struct sp_variable *) sp_variables;

// A name with any namespaces or struct before it: `count` tokens, with :: between them.
typedef struct sp_path {
    const sp_token *first;
    int count;
    bool from_root;
} sp_path;

static inline const sp_token *sp_path_end(sp_path path)
{
    return path.first + 2 * (path.count - 1);
}

typedef enum sp_modifier {
    SP_MODIFIER_STATIC = 1 << 0,
    SP_MODIFIER_CONST = 1 << 1,
    SP_MODIFIER_UNIFORM = 1 << 2,
    SP_MODIFIER_INLINE = 1 << 3,
    SP_MODIFIER_GROUPSHARED = 1 << 4,
    SP_MODIFIER_IN = 1 << 5,
    SP_MODIFIER_OUT = 1 << 6,
    SP_MODIFIER_ROW_MAJOR = 1 << 7,
    SP_MODIFIER_COLUMN_MAJOR = 1 << 8,
    SP_MODIFIER_NOINTERPOLATION = 1 << 9,
    SP_MODIFIER_NOPERSPECTIVE = 1 << 10,
    SP_MODIFIER_CENTROID = 1 << 11,
    SP_MODIFIER_SAMPLE = 1 << 12,
    SP_MODIFIER_UNSIGNED = 1 << 13,
    SP_MODIFIER_TYPEDEF = 1 << 14,
    SP_MODIFIER_COHERENT = 1 << 15,
    SP_MODIFIER_OTHER = 1 << 16, // One that changes nothing here, such as precise.
} sp_modifier;

typedef struct sp_type_syntax {
    const sp_token *token;
    unsigned modifiers;
    sp_path name;                   // Empty for a struct that has none.
    struct sp_type_syntax *element; // In angle brackets, as are the numbers that follow it.
    sp_expressions arguments;
    int primitive_points; // Of `triangle` or the like, before a geometry shader's input.
    bool defines_struct;
    sp_path base;
    sp_statements members;
    const sp_type *type; // Checked.
} sp_type_syntax;

// --- Expressions ---

typedef enum sp_expression_kind {
    SP_EXPRESSION_NUMBER, // Or true or false.
    SP_EXPRESSION_STRING,
    SP_EXPRESSION_NAME,        // `path`
    SP_EXPRESSION_MEMBER,      // operands[0] . token
    SP_EXPRESSION_INDEX,       // operands[0] [ operands[1] ]
    SP_EXPRESSION_CALL,        // `path`, or `object` . token, and then ( operands )
    SP_EXPRESSION_CONSTRUCT,   // `type_syntax` ( operands )
    SP_EXPRESSION_CAST,        // ( `type_syntax` `sizes` ) operands[0]
    SP_EXPRESSION_UNARY,       // token operands[0]
    SP_EXPRESSION_INCREMENT,   // ++ or --, before or after operands[0]
    SP_EXPRESSION_CHAIN,       // operands[0], and then `steps` from left to right
    SP_EXPRESSION_CONDITIONAL, // operands[0] ? operands[1] : operands[2]
    SP_EXPRESSION_ASSIGN,      // operands[0] = operands[1], or with the one step's operator
    SP_EXPRESSION_SEQUENCE,    // operands, with commas
    SP_EXPRESSION_LIST,        // { operands }

    // The checker turns some of the above into these.
    SP_EXPRESSION_VARIABLE, // `variable`
    SP_EXPRESSION_THIS,
    SP_EXPRESSION_FIELD,     // `field` of operands[0]
    SP_EXPRESSION_SWIZZLE,   // `components` of operands[0]
    SP_EXPRESSION_EMIT,      // Appends any operand to the stream `object`, or restarts its strip.
    SP_EXPRESSION_FUNCTION,  // `function` of operands, on any `object`
    SP_EXPRESSION_INTRINSIC, // `intrinsic` of operands, converted to `parameters`
    SP_EXPRESSION_METHOD,    // `method` of `object`, likewise
} sp_expression_kind;

typedef enum sp_operator {
    SP_OPERATOR_ADD,
    SP_OPERATOR_SUBTRACT,
    SP_OPERATOR_MULTIPLY,
    SP_OPERATOR_DIVIDE,
    SP_OPERATOR_REMAINDER,
    SP_OPERATOR_SHIFT_LEFT,
    SP_OPERATOR_SHIFT_RIGHT,
    SP_OPERATOR_BIT_AND,
    SP_OPERATOR_BIT_OR,
    SP_OPERATOR_BIT_XOR,
    SP_OPERATOR_AND,
    SP_OPERATOR_OR,
    SP_OPERATOR_EQUAL,
    SP_OPERATOR_NOT_EQUAL,
    SP_OPERATOR_LESS,
    SP_OPERATOR_GREATER,
    SP_OPERATOR_LESS_EQUAL,
    SP_OPERATOR_GREATER_EQUAL,
} sp_operator;

// A binary operator and its right side.
typedef struct sp_step_syntax {
    const sp_token *token;
    sp_operator operation;
    sp_expression *operand;
    const sp_type *operand_type; // Checked: what both sides convert to.
    const sp_type *type;         // Checked.
} sp_step_syntax;

struct sp_expression {
    sp_expression_kind kind;
    const sp_token *token;
    sp_expressions operands;
    sp_expression *object;
    sp_path path;
    sp_type_syntax *type_syntax;
    sp_expressions sizes;
    SP_LIST(sp_step_syntax) steps;
    bool is_postfix;

    // Checked.
    const sp_type *type;
    uint32_t bits; // Of a number.
    bool adapts;   // One such as 0xFFFF0000, which is a uint unless it meets an int.
    uint8_t components[4];
    const sp_type **parameters;
    unsigned written_operands; // Of an intrinsic or a method: a bit for each that is an output.
    union {
        struct sp_variable *variable;
        const sp_field *field;
        struct sp_function *function;
        const struct sp_intrinsic *intrinsic;
        const struct sp_method *method;
    };
};

// --- Declarations ---

typedef enum sp_storage {
    SP_STORAGE_LOCAL, // Parameters and fields too.
    SP_STORAGE_STATIC,
    SP_STORAGE_UNIFORM,
    SP_STORAGE_GROUPSHARED,
} sp_storage;

enum {
    SP_MAX_REGISTER = 4095
};

// What register() or packoffset() says.
typedef struct sp_reservation {
    const sp_token *token;
    char letter; // In lower case; 'c' for a place in a cbuffer.
    int number;
    int component;
    sp_expression *offset; // Any in brackets, which the checker adds to the number.
    bool has_profile;
    bool is_packoffset;
} sp_reservation;

// A variable, parameter, field, typedef or cbuffer, or a function's result.
typedef struct sp_variable {
    sp_name *name; // NULL for a parameter that has none.
    sp_position position;
    sp_type_syntax *type_syntax; // Those of one declaration share it.
    sp_path path;         // Longer than its name if it defines a static member outside the struct.
    sp_expressions sizes; // NULL for [].
    const sp_token *semantic;
    SP_LIST(sp_reservation) reservations;
    sp_expression *initializer;
    bool has_state;                // An effect's block of state.
    const sp_token *state_texture; // What that gives as its Texture.

    // Checked.
    const sp_type *type;
    unsigned modifiers;
    sp_storage storage;
    struct sp_cbuffer *cbuffer; // Of a uniform that has numbers.
    bool is_used;
    bool is_written;                   // After its declaration.
    bool counts_loop;                  // A `for` declares it.
    bool is_in_switch;                 // Directly, so that a later case sees it.
    bool needs_call;                   // A static local whose initializer uses what is local too.
    bool reads_own_texture;            // A sampler that is given to tex2D() or the like.
    const struct sp_variable *texture; // What `state_texture` names.

    // Laid out.
    uint32_t offset;   // In bytes, within its cbuffer.
    uint32_t *handles; // For each scalar that is an object.

    // While lowering.
    const struct sp_lowering *lowering; // The one that the next two belong to.
    const struct sp_place *place;
    uint32_t has_run; // If it `needs_call`: a variable of the IR.
} sp_variable;

typedef struct sp_attribute {
    const sp_token *name;
    sp_expressions arguments;
} sp_attribute;

typedef SP_LIST(sp_attribute) sp_attributes;

typedef struct sp_function {
    sp_path path;
    sp_variable result;
    sp_variables parameters;
    sp_attributes attributes;
    sp_statement *body; // NULL for a prototype. The checker completes the first declaration.

    // Checked.
    const sp_type *owner; // The struct of a method that is not static.
    struct sp_scope *scope;
    bool is_called;
    bool returns_early; // Anywhere but in its last statement.
    bool writes_this;
    bool is_checked; // Its body too.
} sp_function;

// --- Statements ---

typedef enum sp_statement_kind {
    SP_STATEMENT_BLOCK,       // `children`
    SP_STATEMENT_DECLARATION, // `type_syntax` `variables`
    SP_STATEMENT_EXPRESSION,  // `value`
    SP_STATEMENT_IF,          // `value`, `body` and any `other`
    SP_STATEMENT_FOR,         // Any `other` first, any `value` and `step`, and `body`; also while.
    SP_STATEMENT_DO,
    SP_STATEMENT_SWITCH, // `value` `children`
    SP_STATEMENT_CASE,   // `value`, which default lacks
    SP_STATEMENT_BREAK,
    SP_STATEMENT_CONTINUE,
    SP_STATEMENT_DISCARD,
    SP_STATEMENT_RETURN,
    SP_STATEMENT_FUNCTION,
    SP_STATEMENT_CBUFFER,   // variables[0] names it; `children`. Also tbuffer.
    SP_STATEMENT_NAMESPACE, // `token` `children`
    SP_STATEMENT_COMPILE,   // An effect's: the profile `token`, and the call `value`.
} sp_statement_kind;

struct sp_statement {
    sp_statement_kind kind;
    const sp_token *token;
    sp_attributes attributes;
    sp_statements children;
    sp_type_syntax *type_syntax;
    sp_variables variables;
    sp_expression *value;
    sp_expression *step;
    sp_statement *body;
    sp_statement *other;
    sp_statement *declaration; // Within the condition of an if or a while.
    sp_function *function;
    // Of a COMPILE: its technique, and its pass unless that is the first.
    const sp_token *owners[2];

    // Checked. A switch also lists its `variables`.
    uint32_t number; // A case's value, or a loop's sp_ir_unrolling.
    bool is_continued;
};

// Parses a whole file. The tokens must outlive the tree.
sp_statements sp_parse(sp_types *types, const sp_token *tokens);

#endif
