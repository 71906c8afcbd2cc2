// A file that has been checked, and the steps of the front end. All run inside sp_attempt().
//
//     preprocess/ -> parse/ -> check/ -> packing.c, registers.c -> entries.c -> lower/ -> the IR
#ifndef SP_SHADER_FRONT_PROGRAM_H
#define SP_SHADER_FRONT_PROGRAM_H

#include "shader/compiler.h"
#include "shader/front/syntax.h"

typedef enum sp_cbuffer_kind {
    SP_CBUFFER_DECLARED,
    SP_CBUFFER_IMPLIED,  // Globals, or an entry point's uniform parameters.
    SP_CBUFFER_TEMPLATE, // ConstantBuffer<T>, whose one variable is the T.
    SP_CBUFFER_TBUFFER,
} sp_cbuffer_kind;

typedef struct sp_cbuffer {
    sp_cbuffer_kind kind;
    const char *name;
    sp_position position;
    sp_variables variables;
    uint32_t resource; // Laid out.
} sp_cbuffer;

typedef enum sp_companion_kind {
    SP_COMPANION_FLAT,
    SP_COMPANION_CUBE,
    SP_COMPANION_VOLUME,
    SP_COMPANION_KINDS,
} sp_companion_kind;

// The handles of the texture that goes with a Direct3D 9 sampler, read as each kind.
typedef struct sp_companion {
    uint32_t sampler;
    uint32_t textures[SP_COMPANION_KINDS];
} sp_companion;

typedef struct sp_register_run {
    int kind;
    int first;
    int count;
} sp_register_run;

typedef struct sp_program {
    sp_unit *unit;
    sp_compilation *compilation;
    sp_types types;
    sp_position main_start; // These two span the file that includes the others.
    sp_position main_end;

    // Checked. Each list is in order of declaration.
    struct sp_scope *root;
    sp_cbuffer globals;
    sp_variables bound; // What takes registers: objects, and with no type, the names of cbuffers.
    sp_variables statics;
    SP_LIST(sp_function *) functions;
    sp_statements compiles;
    bool samples_as_direct3d9;
    bool is_checked; // To its end, so that a static that nothing has written is a constant.

    // Laid out.
    SP_LIST(sp_register_run) taken;
    int first_writable; // The lowest `u` register that no colour target of the file takes.
    sp_ir_resources resources;
    SP_LIST(sp_companion) companions;

    sp_ir_module *scratch; // For evaluating constants.
} sp_program;

typedef struct sp_entry_source {
    sp_function *function;
    const sp_expression *call; // A technique's, which gives the uniform parameters; or NULL.
    bool is_direct3d9;         // POSITION, COLOR and the like are system values.
    bool lacks_position;
} sp_entry_source;

// check/: fills in the tree's types, and the program's lists.
void sp_check(sp_program *program, sp_statements file);

// Checks the call of one of the `compiles`. That waits until it is wanted as an entry point.
void sp_check_compile(sp_program *program, sp_expression *call);

// packing.c: Direct3D's layout of cbuffers.

enum {
    SP_REGISTER_BYTES = 16
};

// Gives the fields of a complete struct their offsets.
void sp_pack_structure(sp_structure *structure);

// The bytes from one element of an array to the next.
uint32_t sp_packed_stride(const sp_type *element);

// Gives the variables their offsets, and returns the root of their tree among the unit's members.
int sp_pack_cbuffer(sp_program *program, sp_cbuffer *cbuffer);

// The root of the tree of a structured buffer's element, which has no padding.
int sp_describe_element(sp_program *program, const sp_variable *buffer, const sp_type *element);

// registers.c: fills in the resources, and the unit's declarations.
void sp_assign_registers(sp_program *program);

// Adds what an entry point's parameters hold that is uniform, if no technique gives it.
void sp_assign_parameters(sp_program *program, const sp_function *function);

// entries.c

// `names` ends with NULL. With none, this finds all that look like entry points.
sp_entry_points sp_find_entries(sp_program *program, const char *const *names, sp_stages stage);

static inline bool sp_is_stream(const sp_type *type)
{
    return type->kind == SP_TYPE_OBJECT && type->object->class == SP_OBJECT_STREAM;
}

// The stream that a parameter is, or is all that it holds; or else NULL.
const sp_type *sp_stream_of(const sp_variable *parameter);

// Whether a parameter of an entry point comes from the program, and not from the stage before.
bool sp_is_uniform_parameter(const sp_variable *parameter);

// A semantic, such as TEXCOORD2, in upper case and without its index.
const char *sp_split_semantic(sp_compilation *compilation, const sp_token *token, int *index);

// attributes.c

// The stage that a function's attributes belong to, or 0.
sp_stages sp_stage_by_attributes(const sp_function *function);

// The traits that an entry point's attributes give.
sp_shader_traits sp_read_attributes(sp_program *program, const sp_function *function,
                                    sp_stages stage);

// What a hull shader's [patchconstantfunc] names.
const sp_function *sp_find_patch_function(sp_program *program, const sp_function *hull);

// lower/

sp_ir_module *sp_lower_entry(sp_program *program, const sp_entry_point *entry);

// The value of a checked expression as an int. `what` names it if it is no constant.
int32_t sp_evaluate_integer(sp_program *program, const sp_expression *expression, const char *what);
float sp_evaluate_float(sp_program *program, const sp_expression *expression, const char *what);

#endif
