// Stores a stage's outputs, within the bounds that Direct3D puts on the system values.
#include "shader/ir/simplify.h"
#include "shader/writers/spirv.h"

void sp_spirv_declare_outputs(sp_spirv_writer *w)
{
    sp_assembler *a = w->assembler;
    const sp_ir_module *module = w->module;
    w->outputs = sp_take(module->compilation, module->outputs.count, sizeof *w->outputs);
    for (uint32_t i = 0; i < module->outputs.count; i++) {
        const sp_ir_varying *varying = &module->outputs.items[i];
        w->outputs[i] = sp_spirv_declare_port(w, SPV_STORAGE_OUTPUT, varying);
        if (module->stage == SP_STAGE_HULL && !varying->variable.per_patch) {
            w->outputs[i].element = w->point;
        }
    }
    if (module->stage == SP_STAGE_GEOMETRY) {
        uint32_t zero = sp_spirv_word(a, 0);
        w->emitted = sp_spirv_variable(a, SPV_STORAGE_FUNCTION, sp_spirv_type(a, SP_IR_WORD, 1), 0);
        sp_spirv_put(a, SP_SPIRV_CODE, SPV_OP_STORE, SP_OPERANDS(w->emitted, zero));
    }
}

// --- Bounds ---

static uint32_t is_less(sp_assembler *a, sp_ir_type type, uint32_t left, uint32_t right)
{
    return sp_spirv_compute(a, type == SP_IR_FLOAT ? SPV_OP_F_ORD_LESS_THAN : SPV_OP_U_LESS_THAN,
                            sp_spirv_type(a, SP_IR_BOOL, 1), SP_OPERANDS(left, right));
}

// One that the pass lacks is its first.
static uint32_t bound_layer(sp_spirv_writer *w, uint32_t layer)
{
    sp_assembler *a = w->assembler;
    w->layers = w->layers ? w->layers : sp_spirv_specialized(a, SP_SPIRV_LAYERS_CONSTANT_ID, 1);
    uint32_t exists = is_less(a, SP_IR_WORD, layer, w->layers);
    uint32_t first = sp_spirv_word(a, 0);
    return sp_spirv_compute(a, SPV_OP_SELECT, sp_spirv_type(a, SP_IR_WORD, 1),
                            SP_OPERANDS(exists, layer, first));
}

// A NaN stays, as it culls the patch.
static uint32_t bound_factor(sp_spirv_writer *w, uint32_t factor)
{
    sp_assembler *a = w->assembler;
    uint32_t most =
        sp_spirv_constant(a, SP_IR_FLOAT, sp_bits_of_float(w->module->traits.max_factor));
    uint32_t is_over = is_less(a, SP_IR_FLOAT, most, factor);
    return sp_spirv_compute(a, SPV_OP_SELECT, sp_spirv_type(a, SP_IR_FLOAT, 1),
                            SP_OPERANDS(is_over, most, factor));
}

static uint32_t bound(sp_spirv_writer *w, sp_system_value system, uint32_t value)
{
    switch (system) {
    case SP_SYSTEM_LAYER:
        return bound_layer(w, value);
    case SP_SYSTEM_EDGE_FACTOR:
    case SP_SYSTEM_INSIDE_FACTOR:
        return bound_factor(w, value);
    default:
        return value;
    }
}

// --- Stores ---

// The back end removes and copies outputs, and needs each store to be of a whole one.
static void store(sp_spirv_writer *w, sp_spirv_port *output, sp_system_value system)
{
    sp_assembler *a = w->assembler;
    uint32_t parts[4] = {0};
    for (uint32_t i = 0; i < output->components; i++) {
        parts[i] =
            output->values[i] ? output->values[i] : sp_spirv_constant(a, output->value_type, 0);
        output->values[i] = 0;
    }
    uint32_t type = sp_spirv_type(a, output->value_type, output->components);
    uint32_t value = output->components == 1
                         ? bound(w, system, parts[0])
                         : sp_spirv_compute(a, SPV_OP_COMPOSITE_CONSTRUCT, type,
                                            (sp_operands){parts, output->components});
    value = sp_spirv_cast(a, value, type, output->type);
    uint32_t pointer = sp_spirv_point_to(a, output);
    sp_spirv_put(a, SP_SPIRV_CODE, SPV_OP_STORE, SP_OPERANDS(pointer, value));
}

static void store_some(sp_spirv_writer *w, bool of_patch, uint32_t stream)
{
    for (uint32_t i = 0; i < w->module->outputs.count; i++) {
        const sp_ir_varying *varying = &w->module->outputs.items[i];
        if (varying->variable.per_patch == of_patch &&
            (uint32_t)varying->variable.stream == stream) {
            store(w, &w->outputs[i], varying->system);
        }
    }
}

// Points from the later stages have a size of 1 as long as the device is opened without
// shaderTessellationAndGeometryPointSize.
void sp_spirv_store_outputs(sp_spirv_writer *w, bool of_patch)
{
    store_some(w, of_patch, 0);
    if (w->module->stage == SP_STAGE_VERTEX) {
        sp_spirv_port size =
            sp_spirv_declare_extra(w, SPV_STORAGE_OUTPUT, SPV_BUILT_IN_POINT_SIZE, SP_IR_FLOAT);
        size.values[0] = sp_spirv_constant(w->assembler, SP_IR_FLOAT, sp_bits_of_float(1));
        store(w, &size, SP_SYSTEM_NONE);
    }
}

// --- Geometry shaders ---

static void put_for_stream(sp_spirv_writer *w, sp_spirv_op for_one, sp_spirv_op for_several,
                           uint32_t stream)
{
    sp_assembler *a = w->assembler;
    if (w->module->traits.streams > 1) {
        sp_spirv_put(a, SP_SPIRV_CODE, for_several, SP_OPERANDS(sp_spirv_word(a, stream)));
    } else {
        sp_spirv_put(a, SP_SPIRV_CODE, for_one, SP_NO_OPERANDS);
    }
}

// Vulkan leaves undefined what happens past the declared number of vertices.
void sp_spirv_emit(sp_spirv_writer *w, uint32_t stream)
{
    sp_assembler *a = w->assembler;
    uint32_t word = sp_spirv_type(a, SP_IR_WORD, 1);
    uint32_t count = sp_spirv_compute(a, SPV_OP_LOAD, word, SP_OPERANDS(w->emitted));
    uint32_t most = sp_spirv_word(a, (uint32_t)w->module->traits.output_points);
    uint32_t merge = sp_spirv_begin_if(a, is_less(a, SP_IR_WORD, count, most));
    count = sp_spirv_compute(a, SPV_OP_I_ADD, word, SP_OPERANDS(count, sp_spirv_word(a, 1)));
    sp_spirv_put(a, SP_SPIRV_CODE, SPV_OP_STORE, SP_OPERANDS(w->emitted, count));
    store_some(w, false, stream);
    put_for_stream(w, SPV_OP_EMIT_VERTEX, SPV_OP_EMIT_STREAM_VERTEX, stream);
    sp_spirv_end_if(a, merge);
}

void sp_spirv_cut(sp_spirv_writer *w, uint32_t stream)
{
    put_for_stream(w, SPV_OP_END_PRIMITIVE, SPV_OP_END_STREAM_PRIMITIVE, stream);
}
