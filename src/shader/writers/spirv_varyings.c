#include "shader/writers/spirv.h"

#include "shader/ir/simplify.h"

typedef struct built_in {
    uint32_t as_input;
    uint32_t as_output;
    sp_ir_type type;
    uint32_t components;
    uint32_t base; // Another input, which Vulkan has added to this one and Direct3D has not.
} built_in;

// Those with no components have a location instead.
static const built_in built_ins[] = {
    [SP_SYSTEM_POSITION] = {SPV_BUILT_IN_FRAG_COORD, SPV_BUILT_IN_POSITION, SP_IR_FLOAT, 4},
    [SP_SYSTEM_VERTEX_ID] = {SPV_BUILT_IN_VERTEX_INDEX, 0, SP_IR_WORD, 1, SPV_BUILT_IN_BASE_VERTEX},
    [SP_SYSTEM_INSTANCE_ID] = {SPV_BUILT_IN_INSTANCE_INDEX, 0, SP_IR_WORD, 1,
                               SPV_BUILT_IN_BASE_INSTANCE},
    [SP_SYSTEM_FRONT_FACING] = {SPV_BUILT_IN_FRONT_FACING, 0, SP_IR_BOOL, 1},
    [SP_SYSTEM_DEPTH] = {0, SPV_BUILT_IN_FRAG_DEPTH, SP_IR_FLOAT, 1},
};

// A variable of the interface.
typedef struct port {
    sp_ir_type value_type;
    uint32_t components;
    uint32_t value_vector; // The type of the IR's values, side by side.
    uint32_t type;         // The variable's, which differs for signed integers.
    uint32_t id;
} port;

static port declare(sp_spirv_writer *w, uint32_t storage, sp_ir_type type, uint32_t components,
                    bool is_signed)
{
    sp_assembler *a = w->assembler;
    port made = {type, components, sp_spirv_type(a, type, components)};
    made.type = made.value_vector;
    if (is_signed) {
        uint32_t scalar = sp_spirv_share(a, SPV_OP_TYPE_INT, 0, SP_OPERANDS(32, 1));
        made.type = sp_spirv_vector_type(a, scalar, components);
    }
    made.id = sp_spirv_variable(a, storage, made.type, 0);
    SP_APPEND(a->compilation, w->interface_variables, made.id);
    return made;
}

static port declare_built_in(sp_spirv_writer *w, uint32_t storage, uint32_t which, sp_ir_type type,
                             uint32_t components)
{
    port made = declare(w, storage, type, components, false);
    sp_spirv_decorate(w->assembler, SP_OPERANDS(made.id, SPV_DECORATION_BUILT_IN, which));
    return made;
}

static void decorate_interpolation(sp_assembler *a, port input, const sp_shader_variable *variable)
{
    if (variable->interpolation == SP_INTERPOLATE_FLAT || input.value_type != SP_IR_FLOAT) {
        sp_spirv_decorate(a, SP_OPERANDS(input.id, SPV_DECORATION_FLAT));
        return;
    }
    if (variable->interpolation == SP_INTERPOLATE_LINEAR) {
        sp_spirv_decorate(a, SP_OPERANDS(input.id, SPV_DECORATION_NO_PERSPECTIVE));
    }
    if (variable->centroid) {
        sp_spirv_decorate(a, SP_OPERANDS(input.id, SPV_DECORATION_CENTROID));
    }
}

static port declare_varying(sp_spirv_writer *w, uint32_t storage, const sp_ir_varying *varying)
{
    sp_assembler *a = w->assembler;
    bool is_input = storage == SPV_STORAGE_INPUT;
    const built_in *row = &built_ins[varying->system];
    if (row->components) {
        uint32_t which = is_input ? row->as_input : row->as_output;
        return declare_built_in(w, storage, which, row->type, row->components);
    }
    // Direct3D lets a stage read fewer components than were written, and Vulkan 1.1 does not. So
    // what passes between stages always has four.
    const sp_shader_variable *variable = &varying->variable;
    bool is_between_stages = w->module->stage != (is_input ? SP_STAGE_VERTEX : SP_STAGE_PIXEL);
    port made = declare(w, storage, variable->type == SP_SCALAR_FLOAT ? SP_IR_FLOAT : SP_IR_WORD,
                        is_between_stages ? 4 : (uint32_t)variable->components,
                        variable->type == SP_SCALAR_INT);
    sp_spirv_decorate(a,
                      SP_OPERANDS(made.id, SPV_DECORATION_LOCATION, (uint32_t)varying->location));
    if (is_input) {
        w->location_words[varying->location] = a->sections[SP_SPIRV_DECORATIONS].count - 1;
    }
    if (is_input && w->module->stage == SP_STAGE_PIXEL) {
        decorate_interpolation(a, made, variable);
    }
    return made;
}

static uint32_t load(sp_assembler *a, port input)
{
    uint32_t value = sp_spirv_compute(a, SPV_OP_LOAD, input.type, SP_OPERANDS(input.id));
    return input.type == input.value_vector
               ? value
               : sp_spirv_compute(a, SPV_OP_BITCAST, input.value_vector, SP_OPERANDS(value));
}

static void load_input(sp_spirv_writer *w, const sp_ir_varying *varying, sp_spirv_components ids)
{
    sp_assembler *a = w->assembler;
    port input = declare_varying(w, SPV_STORAGE_INPUT, varying);
    uint32_t scalar = sp_spirv_type(a, input.value_type, 1);
    uint32_t value = ids[0] = load(a, input);
    for (uint32_t i = 0; input.components > 1 && i < input.components; i++) {
        ids[i] = sp_spirv_compute(a, SPV_OP_COMPOSITE_EXTRACT, scalar, SP_OPERANDS(value, i));
    }
    uint32_t base = built_ins[varying->system].base;
    if (base) {
        sp_spirv_require(a, SPV_CAPABILITY_DRAW_PARAMETERS);
        uint32_t first = load(a, declare_built_in(w, SPV_STORAGE_INPUT, base, SP_IR_WORD, 1));
        ids[0] = sp_spirv_compute(a, SPV_OP_I_SUB, scalar, SP_OPERANDS(value, first));
    }
    // FragCoord holds 1 / w.
    if (varying->system == SP_SYSTEM_POSITION) {
        uint32_t one = sp_spirv_constant(a, SP_IR_FLOAT, sp_bits_of_float(1));
        ids[3] = sp_spirv_compute(a, SPV_OP_F_DIV, scalar, SP_OPERANDS(one, ids[3]));
    }
}

void sp_spirv_load_inputs(sp_spirv_writer *w)
{
    for (uint32_t i = 0; i < w->module->inputs.count; i++) {
        load_input(w, &w->module->inputs.items[i], w->inputs[i]);
    }
}

// The back end removes outputs that nothing receives, and needs each to have one whole store.
static void store(sp_assembler *a, port output, sp_spirv_components ids)
{
    for (uint32_t i = 0; i < output.components; i++) {
        ids[i] = ids[i] ? ids[i] : sp_spirv_constant(a, output.value_type, 0);
    }
    uint32_t value = ids[0];
    if (output.components > 1) {
        value = sp_spirv_compute(a, SPV_OP_COMPOSITE_CONSTRUCT, output.value_vector,
                                 (sp_operands){ids, output.components});
    }
    if (output.type != output.value_vector) {
        value = sp_spirv_compute(a, SPV_OP_BITCAST, output.type, SP_OPERANDS(value));
    }
    sp_spirv_put(a, SP_SPIRV_CODE, SPV_OP_STORE, SP_OPERANDS(output.id, value));
}

void sp_spirv_store_outputs(sp_spirv_writer *w, bool is_reached)
{
    sp_assembler *a = w->assembler;
    for (uint32_t i = 0; i < w->module->outputs.count; i++) {
        const sp_ir_varying *varying = &w->module->outputs.items[i];
        port output = declare_varying(w, SPV_STORAGE_OUTPUT, varying);
        if (is_reached) {
            store(a, output, w->outputs[i]);
        }
        if (varying->system == SP_SYSTEM_DEPTH) {
            sp_spirv_put(a, SP_SPIRV_MODES, SPV_OP_EXECUTION_MODE,
                         SP_OPERANDS(w->main, SPV_MODE_DEPTH_REPLACING));
        } else if (varying->system == SP_SYSTEM_POSITION) {
            // A second pass over the same geometry must meet the same depths.
            sp_spirv_decorate(a, SP_OPERANDS(output.id, SPV_DECORATION_INVARIANT));
        }
    }
    if (w->module->stage == SP_STAGE_VERTEX && is_reached) {
        sp_spirv_components size = {sp_spirv_constant(a, SP_IR_FLOAT, sp_bits_of_float(1))};
        store(a, declare_built_in(w, SPV_STORAGE_OUTPUT, SPV_BUILT_IN_POINT_SIZE, SP_IR_FLOAT, 1),
              size);
    }
}
