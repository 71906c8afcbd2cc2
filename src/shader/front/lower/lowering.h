// What the files share that turn a checked entry point into the IR.
#ifndef SP_SHADER_FRONT_LOWER_LOWERING_H
#define SP_SHADER_FRONT_LOWER_LOWERING_H

#include "shader/front/builtins.h"
#include "shader/front/program.h"

enum {
    SP_MAX_LOWERING_DEPTH = 800, // docs/limits.md states it.
};

typedef struct sp_value {
    const sp_type *type;
    sp_ir_value *scalars;
} sp_value;

typedef enum sp_place_kind {
    SP_PLACE_POINTS,   // The vertices of a primitive, or a patch, that `parameter` takes.
    SP_PLACE_VALUE,    // `scalars`
    SP_PLACE_VARIABLE, // Element `index` + `offset` of `variables`, which has one for each leaf.
    SP_PLACE_UNIFORM,  // `index` registers and `offset` bytes into `resource`, with `handles`.
    SP_PLACE_WORDS,    // From word `index` + `offset` of the memory `handle`.
    SP_PLACE_TEXEL,    // What `texel` fetches, in a `u` register.
    SP_PLACE_PICK,     // Any `components` of `whole`, or else its scalars from `offset` on.
    SP_PLACE_CHOICE,   // Element `index` of `whole`.
    SP_PLACE_CAST,     // `whole`, converted.
    SP_PLACE_REFUSED,  // For a `cause`.
} sp_place_kind;

// What an expression names, before it is read or written. An `index` of 0 is none.
typedef struct sp_place {
    sp_place_kind kind;
    const sp_type *type;
    sp_ir_value index;
    uint32_t offset;
    uint32_t resource;
    sp_ir_value handle;
    uint32_t gap;  // The words between the components of a row, if its matrix is by columns.
    bool is_fixed; // Nothing will write to it.
    const struct sp_place *whole;
    union {
        const sp_variable *parameter;
        sp_ir_value *scalars;
        const uint32_t *variables;
        const uint32_t *handles;
        const uint8_t *components;
        const sp_ir_access *texel;
        const char *cause;
    };
} sp_place;

// A call that is being inlined.
typedef struct sp_frame {
    const sp_function *function;
    struct sp_frame *caller;
    const sp_place *object;
    const sp_place *result;
    sp_ir_value body; // These three are what return, break and continue leave.
    sp_ir_value breakable;
    sp_ir_value turn;
} sp_frame;

typedef struct sp_lowering {
    sp_program *program;
    sp_compilation *compilation;
    sp_types *types;
    sp_ir_module *module;
    const sp_entry_source *entry;
    sp_frame *frame;
    const char *constant; // What must be a constant, if that is all that is being lowered.
    int depth;
} sp_lowering;

// values.c

sp_value sp_new_value(sp_lowering *lowering, const sp_type *type);
sp_value sp_zero_value(sp_lowering *lowering, const sp_type *type);
sp_ir_value sp_convert_scalar(sp_lowering *lowering, sp_ir_value scalar, sp_base from, sp_base to);
sp_value sp_convert(sp_lowering *lowering, sp_value value, const sp_type *type);

// A value that fails the compilation if an output depends on it. For void, if this can run.
sp_value sp_refused_value(sp_lowering *lowering, const sp_type *type, const char *cause);

// A binary operator on scalars of one base.
sp_ir_value sp_operate(sp_ir_module *module, sp_operator operation, sp_base base, sp_ir_value a,
                       sp_ir_value b);

// places.c

sp_place *sp_keep_place(sp_lowering *lowering, sp_place place);
sp_place *sp_place_of_value(sp_lowering *lowering, sp_value value);
sp_place *sp_new_variable(sp_lowering *lowering, const sp_type *type);

const sp_place *sp_field_of(sp_lowering *lowering, const sp_place *whole, const sp_field *field);
const sp_place *sp_element_of(sp_lowering *lowering, const sp_place *whole, sp_ir_value index);

sp_value sp_read(sp_lowering *lowering, const sp_place *place);

// Converts the value first. A scalar that is 0 is left as it was.
void sp_write(sp_lowering *lowering, const sp_place *place, sp_value value);

// Which scalar of the whole a scalar of a PICK or CAST is.
uint32_t sp_scalar_of_whole(const sp_place *part, uint32_t scalar);

// memory.c: places of WORDS and TEXEL.

sp_place *sp_place_in_buffer(sp_lowering *lowering, const sp_type *buffer, sp_ir_value handle,
                             sp_ir_value element);
sp_place *sp_place_in_group(sp_lowering *lowering, const sp_variable *variable);
const sp_place *sp_element_in_words(sp_lowering *lowering, const sp_place *whole,
                                    sp_ir_value index);

void sp_read_shared(sp_lowering *lowering, const sp_place *place, sp_ir_value *scalars);
void sp_write_shared(sp_lowering *lowering, const sp_place *place, const sp_ir_value *scalars);

// Fills in the resource and coordinates of a scalar that is a whole word of writable memory.
bool sp_reach_scalar(sp_lowering *lowering, const sp_place *place, sp_ir_access *access);

// A scalar, and the bits that stand for it in memory.
sp_ir_value sp_scalar_of_word(sp_lowering *lowering, sp_ir_value word, sp_base base);
sp_ir_value sp_word_of_scalar(sp_lowering *lowering, sp_ir_value scalar, sp_base base);

// The results of an ACCESS, as the scalars of a texture's element type.
void sp_take_texel(sp_lowering *lowering, sp_ir_value access, const sp_type *type,
                   sp_ir_value *scalars);

// variables.c

void sp_bind(sp_lowering *lowering, sp_variable *variable, const sp_place *place);

// A place for a variable that starts with a value.
const sp_place *sp_hold(sp_lowering *lowering, const sp_variable *variable, sp_value value);

const sp_place *sp_place_of_variable(sp_lowering *lowering, sp_variable *variable);
const sp_place *sp_place_of_uniform(sp_lowering *lowering, const sp_variable *variable);
void sp_lower_statics(sp_lowering *lowering);
void sp_lower_declaration(sp_lowering *lowering, sp_variable *variable);

// expressions.c

// Counts one more level of nesting, which the caller takes off again.
void sp_descend(sp_lowering *lowering, const sp_token *token);

const sp_place *sp_lower_place(sp_lowering *lowering, const sp_expression *expression);
sp_value sp_lower_value(sp_lowering *lowering, const sp_expression *expression);
sp_value sp_lower_as(sp_lowering *lowering, const sp_expression *expression, const sp_type *type);
sp_ir_value sp_lower_scalar(sp_lowering *lowering, const sp_expression *expression, sp_base base);

// statements.c

void sp_lower_statement(sp_lowering *lowering, const sp_statement *statement);
void sp_lower_discard(sp_lowering *lowering);

// calls.c

// Lowers the body of a function whose parameters are bound, and gives its result.
sp_value sp_inline(sp_lowering *lowering, const sp_function *function, const sp_place *object);

sp_value sp_lower_call(sp_lowering *lowering, const sp_expression *call);
sp_value sp_lower_builtin(sp_lowering *lowering, const sp_expression *call);
const sp_place *sp_lower_method(sp_lowering *lowering, const sp_expression *call);

// A call of an intrinsic or a method, whose arguments have been converted.
typedef struct sp_builtin_call {
    sp_lowering *lowering;
    sp_ir_module *module;
    const sp_expression *expression;
    sp_ir_value object;
    sp_ir_value *in[SP_MAX_BUILTIN_ARGUMENTS]; // Those that are outputs are to be filled.
    sp_base base;                              // These two describe the first argument.
    int count;
    sp_ir_value *out;
    const sp_place **place;      // A method that names memory sets this, in place of `out`.
    const sp_place *destination; // Of an atomic.
} sp_builtin_call;

// intrinsics.c

void sp_lower_intrinsic(const sp_builtin_call *call);

// textures.c

void sp_lower_sample(const sp_builtin_call *call);
void sp_lower_gather(const sp_builtin_call *call);
void sp_lower_level(const sp_builtin_call *call);
void sp_lower_fetch(const sp_builtin_call *call);
void sp_lower_size(const sp_builtin_call *call);
void sp_lower_sample_position(const sp_builtin_call *call);
void sp_lower_direct3d9_sample(const sp_builtin_call *call);

// Makes the result of a call that needs its neighbours refused, unless this is a pixel shader.
void sp_require_quad(const sp_builtin_call *call);

// buffers.c

void sp_lower_element(const sp_builtin_call *call);
void sp_lower_counter(const sp_builtin_call *call);
void sp_lower_append(const sp_builtin_call *call);
void sp_lower_consume(const sp_builtin_call *call);
void sp_lower_raw_load(const sp_builtin_call *call);
void sp_lower_raw_store(const sp_builtin_call *call);
void sp_lower_buffer_size(const sp_builtin_call *call);

// The method's access to a word of a raw buffer, at or after the address that is its first
// argument.
sp_ir_access sp_reach_bytes(const sp_builtin_call *call, uint32_t words_further);

// atomics.c

void sp_lower_atomic(const sp_builtin_call *call);
void sp_lower_raw_atomic(const sp_builtin_call *call);
void sp_lower_barrier(const sp_builtin_call *call);

// print.c

void sp_lower_print(const sp_builtin_call *call);

// factors.c

void sp_lower_patch_factors(const sp_builtin_call *call);
void sp_lower_isoline_factors(const sp_builtin_call *call);

// streams.c

sp_value sp_lower_emit(sp_lowering *lowering, const sp_expression *call);

// patches.c: these read a place of POINTS.

sp_value sp_read_point(sp_lowering *lowering, const sp_place *points, sp_ir_value index);
sp_value sp_read_points(sp_lowering *lowering, const sp_place *points);

#endif
