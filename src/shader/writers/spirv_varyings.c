// The variables of a stage's interface.
#include "shader/writers/spirv.h"

typedef struct built_in {
    uint32_t number;
    sp_ir_type type;
    uint32_t components;
    uint32_t length; // Of the array of which it is one element, or 0.
    uint32_t capability;
} built_in;

// Those with no components have a location instead, or no variable at all.
static const built_in built_ins[SP_SYSTEM_COUNT] = {
    [SP_SYSTEM_POSITION] = {SPV_BUILT_IN_POSITION, SP_IR_FLOAT, 4},
    [SP_SYSTEM_VERTEX_ID] = {SPV_BUILT_IN_VERTEX_INDEX, SP_IR_WORD, 1},
    [SP_SYSTEM_INSTANCE_ID] = {SPV_BUILT_IN_INSTANCE_INDEX, SP_IR_WORD, 1},
    [SP_SYSTEM_FRONT_FACING] = {SPV_BUILT_IN_FRONT_FACING, SP_IR_BOOL, 1},
    [SP_SYSTEM_DEPTH] = {SPV_BUILT_IN_FRAG_DEPTH, SP_IR_FLOAT, 1},
    [SP_SYSTEM_CLIP_DISTANCE] = {SPV_BUILT_IN_CLIP_DISTANCE, SP_IR_FLOAT, 1,
                                 .capability = SPV_CAPABILITY_CLIP_DISTANCE},
    [SP_SYSTEM_CULL_DISTANCE] = {SPV_BUILT_IN_CULL_DISTANCE, SP_IR_FLOAT, 1,
                                 .capability = SPV_CAPABILITY_CULL_DISTANCE},
    [SP_SYSTEM_PRIMITIVE_ID] = {SPV_BUILT_IN_PRIMITIVE_ID, SP_IR_WORD, 1},
    [SP_SYSTEM_LAYER] = {SPV_BUILT_IN_LAYER, SP_IR_WORD, 1, .capability = SPV_CAPABILITY_GEOMETRY},
    [SP_SYSTEM_COVERAGE] = {SPV_BUILT_IN_SAMPLE_MASK, SP_IR_WORD, 1, 1},
    [SP_SYSTEM_SAMPLE_INDEX] = {SPV_BUILT_IN_SAMPLE_ID, SP_IR_WORD, 1,
                                .capability = SPV_CAPABILITY_SAMPLE_RATE_SHADING},
    [SP_SYSTEM_GEOMETRY_INSTANCE] = {SPV_BUILT_IN_INVOCATION_ID, SP_IR_WORD, 1},
    [SP_SYSTEM_POINT_ID] = {SPV_BUILT_IN_INVOCATION_ID, SP_IR_WORD, 1},
    [SP_SYSTEM_EDGE_FACTOR] = {SPV_BUILT_IN_TESS_LEVEL_OUTER, SP_IR_FLOAT, 1, 4},
    [SP_SYSTEM_INSIDE_FACTOR] = {SPV_BUILT_IN_TESS_LEVEL_INNER, SP_IR_FLOAT, 1, 2},
    [SP_SYSTEM_DOMAIN_LOCATION] = {SPV_BUILT_IN_TESS_COORD, SP_IR_FLOAT, 3},
    [SP_SYSTEM_GROUP_ID] = {SPV_BUILT_IN_WORKGROUP_ID, SP_IR_WORD, 3},
    [SP_SYSTEM_GROUP_THREAD_ID] = {SPV_BUILT_IN_LOCAL_INVOCATION_ID, SP_IR_WORD, 3},
};

// How many vertices or control points have their own value of it, or 0 if there is only one.
static uint32_t points_of(const sp_ir_module *module, uint32_t storage,
                          const sp_ir_varying *varying)
{
    int points = 0;
    if (storage == SPV_STORAGE_INPUT && sp_ir_has_points(module, varying)) {
        points =
            module->stage == SP_STAGE_GEOMETRY ? module->traits.input_points : SP_MAX_PATCH_POINTS;
    } else if (storage == SPV_STORAGE_OUTPUT && module->stage == SP_STAGE_HULL &&
               !varying->variable.per_patch) {
        points = module->traits.output_points;
    }
    return (uint32_t)points;
}

static uint32_t add_variable(sp_spirv_writer *w, const sp_spirv_port *port, uint32_t length)
{
    sp_assembler *a = w->assembler;
    uint32_t type = length ? sp_spirv_array_type(a, port->type, length) : port->type;
    uint32_t variable = sp_spirv_variable(a, port->storage, type, 0);
    SP_APPEND(a->compilation, w->interface_variables, variable);
    return variable;
}

static void decorate_interpolation(sp_assembler *a, const sp_spirv_port *input,
                                   const sp_shader_variable *variable)
{
    if (variable->interpolation == SP_INTERPOLATE_FLAT || input->value_type != SP_IR_FLOAT) {
        sp_spirv_decorate(a, SP_OPERANDS(input->variable, SPV_DECORATION_FLAT));
        return;
    }
    if (variable->interpolation == SP_INTERPOLATE_LINEAR) {
        sp_spirv_decorate(a, SP_OPERANDS(input->variable, SPV_DECORATION_NO_PERSPECTIVE));
    }
    if (variable->per_sample) {
        sp_spirv_require(a, SPV_CAPABILITY_SAMPLE_RATE_SHADING);
        sp_spirv_decorate(a, SP_OPERANDS(input->variable, SPV_DECORATION_SAMPLE));
    } else if (variable->centroid) {
        sp_spirv_decorate(a, SP_OPERANDS(input->variable, SPV_DECORATION_CENTROID));
    }
}

static sp_spirv_port declare_located(sp_spirv_writer *w, uint32_t storage,
                                     const sp_ir_varying *varying)
{
    sp_assembler *a = w->assembler;
    const sp_shader_variable *variable = &varying->variable;
    bool is_input = storage == SPV_STORAGE_INPUT;
    // Direct3D lets a stage read fewer components than were written, and Vulkan 1.1 does not. So
    // what passes between stages always has four.
    bool is_between_stages = w->module->stage != (is_input ? SP_STAGE_VERTEX : SP_STAGE_PIXEL);
    sp_spirv_port port = {.storage = storage, .value_type = sp_spirv_held_as(variable->type)};
    port.components = is_between_stages ? 4 : (uint32_t)variable->components;
    port.type = sp_spirv_declared_type(a, variable->type, port.components);
    port.variable = add_variable(w, &port, points_of(w->module, storage, varying));
    sp_spirv_decorate(
        a, SP_OPERANDS(port.variable, SPV_DECORATION_LOCATION, (uint32_t)varying->location));
    if (is_input) {
        w->location_words[varying->location] = a->sections[SP_SPIRV_DECORATIONS].count - 1;
    }
    if (is_input && w->module->stage == SP_STAGE_PIXEL) {
        decorate_interpolation(a, &port, variable);
    }
    if (variable->per_patch) {
        sp_spirv_decorate(a, SP_OPERANDS(port.variable, SPV_DECORATION_PATCH));
    }
    if (!is_input && variable->stream) {
        sp_spirv_decorate(
            a, SP_OPERANDS(port.variable, SPV_DECORATION_STREAM, (uint32_t)variable->stream));
    }
    return port;
}

static void decorate_built_in(sp_spirv_writer *w, const sp_spirv_port *port,
                              const sp_ir_varying *varying)
{
    sp_assembler *a = w->assembler;
    const built_in *row = &built_ins[varying->system];
    bool is_pixel_input = port->storage == SPV_STORAGE_INPUT && w->module->stage == SP_STAGE_PIXEL;
    bool is_position = varying->system == SP_SYSTEM_POSITION;
    uint32_t number = is_pixel_input && is_position ? SPV_BUILT_IN_FRAG_COORD : row->number;
    sp_spirv_decorate(a, SP_OPERANDS(port->variable, SPV_DECORATION_BUILT_IN, number));
    if (row->capability) {
        sp_spirv_require(a, row->capability);
    }
    if (is_pixel_input && varying->system == SP_SYSTEM_PRIMITIVE_ID) {
        sp_spirv_require(a, SPV_CAPABILITY_GEOMETRY);
    }
    if (is_pixel_input && row->type == SP_IR_WORD) {
        sp_spirv_decorate(a, SP_OPERANDS(port->variable, SPV_DECORATION_FLAT));
    }
    if (varying->variable.per_patch) {
        sp_spirv_decorate(a, SP_OPERANDS(port->variable, SPV_DECORATION_PATCH));
    }
    // A second pass over the same geometry must meet the same depths.
    if (is_position && port->storage == SPV_STORAGE_OUTPUT) {
        sp_spirv_decorate(a, SP_OPERANDS(port->variable, SPV_DECORATION_INVARIANT));
    }
}

static sp_spirv_port declare_built_in(sp_spirv_writer *w, uint32_t storage,
                                      const sp_ir_varying *varying)
{
    sp_assembler *a = w->assembler;
    const sp_shader_traits *traits = &w->module->traits;
    const built_in *row = &built_ins[varying->system];
    sp_spirv_port port = {.storage = storage, .value_type = row->type};
    port.components = row->components;
    port.type = sp_spirv_type(a, row->type, row->components);
    uint32_t length = varying->system == SP_SYSTEM_CLIP_DISTANCE ? (uint32_t)traits->clip_distances
                      : varying->system == SP_SYSTEM_CULL_DISTANCE
                          ? (uint32_t)traits->cull_distances
                          : row->length;
    if (length) {
        port.element = sp_spirv_word(a, (uint32_t)varying->variable.semantic_index);
    }
    uint32_t *known = &w->built_ins[storage == SPV_STORAGE_OUTPUT][varying->system];
    port.variable = *known;
    if (!*known) {
        length = length ? length : points_of(w->module, storage, varying);
        port.variable = *known = add_variable(w, &port, length);
        decorate_built_in(w, &port, varying);
    }
    return port;
}

sp_spirv_port sp_spirv_declare_port(sp_spirv_writer *w, uint32_t storage,
                                    const sp_ir_varying *varying)
{
    if (varying->system == SP_SYSTEM_PATCH_PHASE) {
        return (sp_spirv_port){0};
    }
    return built_ins[varying->system].components ? declare_built_in(w, storage, varying)
                                                 : declare_located(w, storage, varying);
}

sp_spirv_port sp_spirv_declare_extra(sp_spirv_writer *w, uint32_t storage, uint32_t number,
                                     sp_ir_type type)
{
    sp_spirv_port port = {.storage = storage, .value_type = type, .components = 1};
    port.type = sp_spirv_type(w->assembler, type, 1);
    port.variable = add_variable(w, &port, 0);
    sp_spirv_decorate(w->assembler, SP_OPERANDS(port.variable, SPV_DECORATION_BUILT_IN, number));
    return port;
}

uint32_t sp_spirv_point_to(sp_assembler *a, const sp_spirv_port *port)
{
    if (!port->element) {
        return port->variable;
    }
    return sp_spirv_compute(a, SPV_OP_ACCESS_CHAIN,
                            sp_spirv_pointer_type(a, port->storage, port->type),
                            SP_OPERANDS(port->variable, port->element));
}
