// The IR: one entry point, with its calls inlined and all its values split into scalars.
//
// A module is a list of instructions, each named by its index. An expression is pure, so equal ones
// are shared and unused ones can go. Statements hold all side effects, and their order matters.
//
// Control flow is structured. IF, LOOP and BLOCK each open a construct that an END closes, and
// EXIT jumps to the END of a LOOP or BLOCK around it. A value can be used from its instruction to
// the end of its construct, or of its side of an IF; only a CONSTANT can be used anywhere. To leave
// a construct, a value passes through a variable, which is an array of one scalar type.
//
// A hull shader is one IF on SP_SYSTEM_PATCH_PHASE: first the patch constant function, then the
// control point function. Each side ends with its own OUTPUTs.
#ifndef SP_SHADER_IR_IR_H
#define SP_SHADER_IR_IR_H

#include "shader/compilation.h"
#include "shader/stages.h"

// docs/limits.md states these.
enum {
    SP_IR_MAX_INSTRUCTIONS = 1 << 20,
    SP_IR_MAX_DEPTH = 200, // Of BLOCKs, and apart from them, of the other constructs.
};

// An instruction's index. Zero is none.
typedef uint32_t sp_ir_value;

// A WORD is an int or a uint; each operation says which it takes.
typedef enum sp_ir_type {
    SP_IR_VOID,
    SP_IR_BOOL,
    SP_IR_WORD,
    SP_IR_FLOAT,
} sp_ir_type;

// The expressions that only compute, as X(name, types). The types are those of the result and of
// each operand: b, w or f, or * for the instruction's own. All have Direct3D's results: a shift
// uses 5 bits of its count, dividing by the integer 0 gives all ones, a conversion to an integer
// saturates and turns NaN into 0, and MIN and MAX pass over NaN.
#define SP_IR_ARITHMETIC(X)                                                                        \
    X(SELECT, "*b**")                                                                              \
    X(AND, "***") /* These four take bools or words. */                                            \
    X(OR, "***")                                                                                   \
    X(XOR, "***")                                                                                  \
    X(NOT, "**")                                                                                   \
    X(INT_ADD, "www")                                                                              \
    X(INT_SUBTRACT, "www")                                                                         \
    X(INT_MULTIPLY, "www")                                                                         \
    X(SHIFT_LEFT, "www")                                                                           \
    X(INT_SHIFT_RIGHT, "www")                                                                      \
    X(UINT_SHIFT_RIGHT, "www")                                                                     \
    X(INT_DIVIDE, "www")                                                                           \
    X(INT_REMAINDER, "www")                                                                        \
    X(UINT_DIVIDE, "www")                                                                          \
    X(UINT_REMAINDER, "www")                                                                       \
    X(INT_MIN, "www")                                                                              \
    X(INT_MAX, "www")                                                                              \
    X(UINT_MIN, "www")                                                                             \
    X(UINT_MAX, "www")                                                                             \
    X(INT_EQUAL, "bww")                                                                            \
    X(INT_LESS, "bww")                                                                             \
    X(UINT_LESS, "bww")                                                                            \
    X(COUNT_BITS, "ww")                                                                            \
    X(REVERSE_BITS, "ww")                                                                          \
    X(HIGHEST_BIT, "ww") /* Its number, from the lowest; all ones for 0. */                        \
    X(AS_FLOAT, "fw")                                                                              \
    X(AS_WORD, "wf")                                                                               \
    X(FROM_INT, "fw")                                                                              \
    X(FROM_UINT, "fw")                                                                             \
    X(FROM_HALF, "fw") /* From the low 16 bits. */                                                 \
    X(TO_INT, "wf")                                                                                \
    X(TO_UINT, "wf")                                                                               \
    X(TO_HALF, "wf") /* Rounds toward zero. */                                                     \
    X(ADD, "fff")                                                                                  \
    X(SUBTRACT, "fff")                                                                             \
    X(MULTIPLY, "fff")                                                                             \
    X(DIVIDE, "fff")                                                                               \
    X(DIVIDE_SHARED, "fff") /* Others have this divisor, so its reciprocal may serve. */           \
    X(NEGATE, "ff")                                                                                \
    X(ABS, "ff")                                                                                   \
    X(MIN, "fff")                                                                                  \
    X(MAX, "fff")                                                                                  \
    X(EQUAL, "bff") /* These three are false if either is NaN. */                                  \
    X(LESS, "bff")                                                                                 \
    X(LESS_EQUAL, "bff")                                                                           \
    X(ROUND, "ff") /* Ties go to even. */                                                          \
    X(FLOOR, "ff")                                                                                 \
    X(TRUNCATE, "ff")                                                                              \
    X(SQRT, "ff")                                                                                  \
    X(RSQRT, "ff")                                                                                 \
    X(EXP2, "ff")                                                                                  \
    X(LOG2, "ff")                                                                                  \
    X(POWER, "fff") /* Folding spells it out, so writers never meet it. */                         \
    X(SIN, "ff")                                                                                   \
    X(COS, "ff")                                                                                   \
    X(ATAN2, "fff")                                                                                \
    X(DDX_COARSE, "ff")                                                                            \
    X(DDY_COARSE, "ff")                                                                            \
    X(DDX_FINE, "ff")                                                                              \
    X(DDY_FINE, "ff")

#define SP_IR_NAME(name, types) SP_IR_##name,

// a, b and c are the operands. Every index is in range: whoever computes one clamps it.
typedef enum sp_ir_op {
    SP_IR_NOTHING,

    // Expressions.
    SP_IR_CONSTANT,     // The bits `literal`. True is 1.
    SP_IR_INPUT,        // Component `literal` of input `index`; of vertex a, if sp_ir_has_points().
    SP_IR_OUTPUT_POINT, // In a patch phase: component `literal` of output `index` of point a.
    SP_IR_UNIFORM, // Word `literal` of the cbuffer that is resource `index`, plus any a registers.
    SP_IR_TABLE,   // Element `literal` + a of table `index`.
    SP_IR_RESULT,  // Component `literal` of what the ACCESS a gives.
    SP_IR_IF_CONSTANT, // a, which must fold to a constant if it is used; `cause` says why.
    SP_IR_ARITHMETIC(SP_IR_NAME)

    // Statements.
    SP_IR_DECLARE, // Sets variable `index` to zeros. It comes before, and around, every use.
    SP_IR_LOAD,    // Gives element `literal`, plus any a, of variable `index`.
    SP_IR_STORE,   // Sets that element to b.
    SP_IR_ACCESS,  // Uses a resource, as `access` says.
    // Sets component `literal` of output `index` to a: once each, in no construct. But a geometry
    // shader sets all the outputs of a stream before each EMIT, in the same construct.
    SP_IR_OUTPUT,
    // Drops the pixel, which runs on for its neighbours' derivatives, writing nothing.
    SP_IR_DISCARD,
    SP_IR_EMIT, // Adds a vertex to stream `literal`. Those past `output_points` are dropped.
    SP_IR_CUT,  // Ends the strip of stream `literal`.
    // `literal` has sp_ir_barriers. With THREADS, the whole group reaches it or none.
    SP_IR_BARRIER,
    // Argument `literal` of message `index` is a. A message has one for each argument, in order and
    // in one construct, or else one with no a. Only the CPU prints.
    SP_IR_PRINT,
    SP_IR_REFUSE, // Something that is not supported, by `cause`. Folding fails if it can run.
    SP_IR_IF,     // On a. `index` is its END, and `literal` its ELSE or 0.
    SP_IR_ELSE,   // `index` is its IF.
    SP_IR_LOOP,   // Repeats until an EXIT. `index` is its END, and `literal` an sp_ir_unrolling.
    SP_IR_BLOCK,  // Runs once. `index` is its END.
    SP_IR_EXIT,   // Leaves the LOOP or BLOCK `index`. It is the last in its construct or side.
    SP_IR_END,    // `index` opened it.
    SP_IR_OP_COUNT,
} sp_ir_op;

// What the source asks of a loop. Any other number is the n of [unroll(n)], which also limits the
// turns; the loop's own instructions already see to that.
typedef enum sp_ir_unrolling {
    SP_IR_MAY_UNROLL = 0,
    SP_IR_UNROLL = INT32_MAX - 1,
    SP_IR_KEEP_LOOP = INT32_MAX,
} sp_ir_unrolling;

typedef enum sp_ir_barriers {
    SP_IR_SYNC_THREADS = 1,
    SP_IR_SYNC_GROUP_MEMORY = 2,
    SP_IR_SYNC_DEVICE_MEMORY = 4,
} sp_ir_barriers;

typedef enum sp_ir_atomic {
    SP_IR_ATOMIC_ADD,
    SP_IR_ATOMIC_AND,
    SP_IR_ATOMIC_OR,
    SP_IR_ATOMIC_XOR,
    SP_IR_ATOMIC_INT_MIN,
    SP_IR_ATOMIC_INT_MAX,
    SP_IR_ATOMIC_UINT_MIN,
    SP_IR_ATOMIC_UINT_MAX,
    SP_IR_ATOMIC_EXCHANGE,
    SP_IR_ATOMIC_COMPARE_EXCHANGE, // Stores the first value where the word equals the second.
} sp_ir_atomic;

// What an ACCESS does. Out of range, a read gives zeros and a write does nothing.
//
// Textures and typed buffers hold texels, of the resource's type. Raw and structured buffers, and
// group memory, hold words, and their one coordinate counts words.
//
// Each method has four results, unless it says otherwise.
typedef enum sp_ir_method {
    SP_IR_SAMPLE,          // With any bias in LEVEL. With a REFERENCE it compares, to one result.
    SP_IR_SAMPLE_LEVEL,    // Likewise. With a REFERENCE, LEVEL is the constant 0.
    SP_IR_SAMPLE_GRADIENT, // Takes DDX and DDY.
    SP_IR_GATHER, // One `component` of four texels, in Direct3D's order, compared to any REFERENCE.
    // A texel, by words. LEVEL is a mip or a sample; a buffer or a `u` register has none.
    SP_IR_FETCH,
    SP_IR_LEVEL_OF_DETAIL, // Two results: the clamped and the unclamped level.
    // Words: the width, the height, and the layers, cubes or depth, at any word LEVEL, or 0 past
    // the last; then the mips or samples. A buffer has only a width, in texels or words.
    SP_IR_SIZE,
    SP_IR_READ_WORD, // One result.

    // The rest have an effect.
    SP_IR_WRITE_TEXEL, // From four VALUES. No result.
    SP_IR_WRITE_WORD,  // From one. No result.
    SP_IR_ATOMIC,      // The sp_ir_atomic `component`, on a word or a texel. Gives the old value.
    SP_IR_INCREMENT,   // The buffer's counter. Gives its old value.
    SP_IR_DECREMENT,   // Gives its new value.
} sp_ir_method;

// The operands of an ACCESS, of which those that do not apply are 0. After folding, RESOURCE and
// SAMPLER are constants, each one more than an index into the resources, and any OFFSET is a
// constant from -8 to 7.
typedef enum sp_ir_access_operand {
    SP_IR_RESOURCE,
    SP_IR_SAMPLER,
    SP_IR_COORDINATES, // Ending with any layer, except for LEVEL_OF_DETAIL.
    SP_IR_LEVEL = SP_IR_COORDINATES + 4,
    SP_IR_REFERENCE,
    SP_IR_DDX,
    SP_IR_DDY = SP_IR_DDX + 3,
    SP_IR_VALUES = SP_IR_DDY + 3,
    SP_IR_OFFSET = SP_IR_VALUES + 4,
    SP_IR_ACCESS_OPERANDS = SP_IR_OFFSET + 3,
} sp_ir_access_operand;

typedef struct sp_ir_access {
    sp_ir_method method;
    int component;
    sp_ir_value operands[SP_IR_ACCESS_OPERANDS];
} sp_ir_access;

typedef struct sp_ir_instruction {
    sp_ir_op op;
    sp_ir_type type; // Of its value.
    sp_ir_value operands[3];
    uint32_t index;
    uint32_t literal;
    union {
        const sp_ir_access *access;
        const char *cause;
    };
    // sp_ir_add() fills in the rest.
    sp_position position;
    sp_ir_value scope; // The IF, ELSE, LOOP or BLOCK that it is directly in, or 0.
    sp_ir_value next_alike;
    bool is_open;
} sp_ir_instruction;

typedef struct sp_ir_variable {
    sp_ir_type type;
    uint32_t length;
} sp_ir_variable;

// A constant array.
typedef struct sp_ir_table {
    sp_ir_type type;
    uint32_t length;
    const uint32_t *bits;
} sp_ir_table;

// One input or output of up to four components. No two of a list have the same semantic,
// unless they are of different streams, or only one is of the patch.
typedef struct sp_ir_varying {
    sp_system_value system;
    sp_shader_variable variable; // Of type float, int or uint, but for the system's bools.
    int location; // Among those that are no system value, or a target's number. Set by pruning.
    sp_position position;
} sp_ir_varying;

// What one register holds, or a groupshared variable.
typedef struct sp_ir_resource {
    const char *name;
    sp_register_kind kind;
    int slot;
    int size; // In bytes: of a cbuffer (a multiple of 16), a structure or a groupshared variable.
    sp_texture_kind texture_kind;
    bool compares; // A SamplerComparisonState.
    bool used;     // Set by pruning.
    sp_position position;
    sp_view_kind view_kind;
    sp_scalar_type type; // Of a texel: float, int or uint.
    int components;      // Of a texel, as declared.
    bool coherent;       // globallycoherent
    bool in_group;       // A groupshared variable: writable and raw, but with no slot.
    // Set by pruning.
    unsigned uses; // The sp_view_uses.
    int view;      // Its index among the shader's views, or its first word in the group's memory.
} sp_ir_resource;

typedef SP_LIST(sp_ir_varying) sp_ir_varyings;
typedef SP_LIST(sp_ir_resource) sp_ir_resources;

typedef struct sp_ir_module {
    sp_compilation *compilation;
    sp_stages stage;
    sp_shader_traits traits;
    sp_ir_varyings inputs;
    sp_ir_varyings outputs;
    sp_ir_resources resources;
    SP_LIST(sp_ir_variable) variables;
    SP_LIST(sp_ir_table) tables;
    SP_LIST(sp_shader_message) messages;
    SP_LIST(sp_ir_instruction) code; // The first is SP_IR_NOTHING.

    // For building.
    sp_position position; // Given to the instructions that are added.
    sp_ir_value scope;
    int depths[2];
    sp_ir_value *buckets;
    int bucket_bits;
} sp_ir_module;

// The types that SP_IR_ARITHMETIC gives, or NULL for any other operation.
const char *sp_ir_types_of(sp_ir_op op);

static inline const sp_ir_instruction *sp_ir_at(const sp_ir_module *module, sp_ir_value value)
{
    return &module->code.items[value];
}

static inline bool sp_ir_is_statement(sp_ir_op op)
{
    return op >= SP_IR_DECLARE;
}

static inline bool sp_ir_is_constant(const sp_ir_module *module, sp_ir_value value)
{
    return sp_ir_at(module, value)->op == SP_IR_CONSTANT;
}

// All that an instruction takes, of which some may be 0.
static inline const sp_ir_value *sp_ir_operands(const sp_ir_instruction *instruction, int *count)
{
    *count = instruction->op == SP_IR_ACCESS ? SP_IR_ACCESS_OPERANDS : 3;
    return instruction->op == SP_IR_ACCESS ? instruction->access->operands : instruction->operands;
}

// Whether a statement matters even if nothing uses its value or reads a variable.
static inline bool sp_ir_has_effect(const sp_ir_instruction *instruction)
{
    return instruction->op == SP_IR_ACCESS
               ? instruction->access->method >= SP_IR_WRITE_TEXEL
               : instruction->op >= SP_IR_OUTPUT && instruction->op <= SP_IR_PRINT;
}

// Whether an input has a value at each vertex of a primitive, or each control point of a patch.
static inline bool sp_ir_has_points(const sp_ir_module *module, const sp_ir_varying *input)
{
    return (module->stage & (SP_STAGE_GEOMETRY | SP_STAGE_HULL | SP_STAGE_DOMAIN)) &&
           input->system <= SP_SYSTEM_POSITION && !input->variable.per_patch;
}

// Whether an instruction's result depends on the other pixels of its 2x2 quad.
bool sp_ir_uses_quad(const sp_ir_instruction *instruction);

// The resource that a constant RESOURCE or SAMPLER operand names.
const sp_ir_resource *sp_ir_resource_of(const sp_ir_module *module, sp_ir_value handle);

// Refuses, as a fault of the compiler, a module that breaks the rules of this file.
void sp_ir_validate(const sp_ir_module *module);

#endif
