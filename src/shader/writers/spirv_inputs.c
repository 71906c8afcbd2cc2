// Loads a stage's inputs, and gives the system values Direct3D's meaning.
#include "shader/ir/simplify.h"
#include "shader/writers/spirv.h"

// Returns its components side by side.
static uint32_t load(sp_assembler *a, const sp_spirv_port *port)
{
    uint32_t pointer = sp_spirv_point_to(a, port);
    uint32_t value = sp_spirv_compute(a, SPV_OP_LOAD, port->type, SP_OPERANDS(pointer));
    return sp_spirv_cast(a, value, port->type,
                         sp_spirv_type(a, port->value_type, port->components));
}

static uint32_t pick(sp_assembler *a, const sp_spirv_port *port, uint32_t all, uint32_t component)
{
    return port->components == 1 ? all
                                 : sp_spirv_compute(a, SPV_OP_COMPOSITE_EXTRACT,
                                                    sp_spirv_type(a, port->value_type, 1),
                                                    SP_OPERANDS(all, component));
}

// Vulkan counts vertices and instances from the draw's first, and Direct3D from 0.
static void subtract_base(sp_spirv_writer *w, sp_spirv_port *input, uint32_t base)
{
    sp_assembler *a = w->assembler;
    sp_spirv_require(a, SPV_CAPABILITY_DRAW_PARAMETERS);
    sp_spirv_port port = sp_spirv_declare_extra(w, SPV_STORAGE_INPUT, base, SP_IR_WORD);
    uint32_t first = load(a, &port);
    input->values[0] =
        sp_spirv_compute(a, SPV_OP_I_SUB, input->type, SP_OPERANDS(input->values[0], first));
}

static bool runs_for_each_sample(const sp_ir_module *module)
{
    for (uint32_t i = 0; i < module->inputs.count; i++) {
        const sp_ir_varying *input = &module->inputs.items[i];
        if (input->system == SP_SYSTEM_SAMPLE_INDEX || input->variable.per_sample) {
            return true;
        }
    }
    return false;
}

static uint32_t place_in_pixel(sp_spirv_writer *w, uint32_t coordinate, uint32_t offset)
{
    sp_assembler *a = w->assembler;
    uint32_t type = sp_spirv_type(a, SP_IR_FLOAT, 1);
    uint32_t corner = sp_spirv_compute(a, SPV_OP_EXT_INST, type,
                                       SP_OPERANDS(w->glsl, SPV_GLSL_FLOOR, coordinate));
    return sp_spirv_compute(a, SPV_OP_F_ADD, type, SP_OPERANDS(corner, offset));
}

// FragCoord takes no Centroid. Where some of 4 samples are not covered, Direct3D's centroid is the
// first that is [3.5.5].
static void move_to_centroid(sp_spirv_writer *w, uint32_t values[2])
{
    // In sixteenths of a pixel, a digit for each sample from the lowest [19.2.4].
    static const uint32_t places[2] = {0xa2e6, 0xea62};
    sp_assembler *a = w->assembler;
    uint32_t word = sp_spirv_type(a, SP_IR_WORD, 1);
    uint32_t number = sp_spirv_type(a, SP_IR_FLOAT, 1);
    uint32_t one = sp_spirv_word(a, 1);
    uint32_t sixteenth = sp_spirv_constant(a, SP_IR_FLOAT, sp_bits_of_float(1.0f / 16));
    sp_spirv_port port =
        sp_spirv_declare_port(w, SPV_STORAGE_INPUT, &(sp_ir_varying){SP_SYSTEM_COVERAGE});
    uint32_t covered = load(a, &port);
    uint32_t samples = sp_spirv_specialized(a, SP_SPIRV_SAMPLES_CONSTANT_ID, 1);
    uint32_t all = sp_spirv_compute(a, SPV_OP_SHIFT_LEFT_LOGICAL, word, SP_OPERANDS(one, samples));
    all = sp_spirv_compute(a, SPV_OP_I_SUB, word, SP_OPERANDS(all, one));
    // A pixel that only helps with derivatives has none, and stays at the centre too.
    uint32_t some = sp_spirv_compute(a, SPV_OP_U_MOD, word, SP_OPERANDS(covered, all));
    uint32_t stays = sp_spirv_compute(a, SPV_OP_U_LESS_THAN, sp_spirv_type(a, SP_IR_BOOL, 1),
                                      SP_OPERANDS(some, one));
    uint32_t first =
        sp_spirv_compute(a, SPV_OP_EXT_INST, word, SP_OPERANDS(w->glsl, SPV_GLSL_FIND_I_LSB, some));
    uint32_t shift =
        sp_spirv_compute(a, SPV_OP_I_MUL, word, SP_OPERANDS(first, sp_spirv_word(a, 4)));
    for (int axis = 0; axis < 2; axis++) {
        uint32_t digit = sp_spirv_compute(a, SPV_OP_SHIFT_RIGHT_LOGICAL, word,
                                          SP_OPERANDS(sp_spirv_word(a, places[axis]), shift));
        digit = sp_spirv_compute(a, SPV_OP_BITWISE_AND, word,
                                 SP_OPERANDS(digit, sp_spirv_word(a, 0xf)));
        digit = sp_spirv_compute(a, SPV_OP_SELECT, word,
                                 SP_OPERANDS(stays, sp_spirv_word(a, 8), digit));
        uint32_t offset = sp_spirv_compute(a, SPV_OP_CONVERT_U_TO_F, number, SP_OPERANDS(digit));
        offset = sp_spirv_compute(a, SPV_OP_F_MUL, number, SP_OPERANDS(offset, sixteenth));
        values[axis] = place_in_pixel(w, values[axis], offset);
    }
}

// FragCoord holds 1 / w. It also moves to the sample in any shader that runs for each, where
// SV_Position does so only if it is declared `sample`.
static void mend_position(sp_spirv_writer *w, uint32_t values[4])
{
    sp_assembler *a = w->assembler;
    uint32_t type = sp_spirv_type(a, SP_IR_FLOAT, 1);
    uint32_t one = sp_spirv_constant(a, SP_IR_FLOAT, sp_bits_of_float(1));
    values[3] = sp_spirv_compute(a, SPV_OP_F_DIV, type, SP_OPERANDS(one, values[3]));
    if (!runs_for_each_sample(w->module)) {
        if (w->module->traits.centroid_position) {
            move_to_centroid(w, values);
        }
    } else if (!w->module->traits.sample_position) {
        uint32_t half = sp_spirv_constant(a, SP_IR_FLOAT, sp_bits_of_float(0.5f));
        values[0] = place_in_pixel(w, values[0], half);
        values[1] = place_in_pixel(w, values[1], half);
    }
}

static void load_input(sp_spirv_writer *w, const sp_ir_varying *varying, sp_spirv_port *input)
{
    uint32_t all = load(w->assembler, input);
    for (uint32_t i = 0; i < input->components; i++) {
        input->values[i] = pick(w->assembler, input, all, i);
    }
    if (varying->system == SP_SYSTEM_VERTEX_ID) {
        subtract_base(w, input, SPV_BUILT_IN_BASE_VERTEX);
    } else if (varying->system == SP_SYSTEM_INSTANCE_ID) {
        subtract_base(w, input, SPV_BUILT_IN_BASE_INSTANCE);
    } else if (varying->system == SP_SYSTEM_POSITION && w->module->stage == SP_STAGE_PIXEL) {
        mend_position(w, input->values);
    }
}

void sp_spirv_declare_inputs(sp_spirv_writer *w)
{
    const sp_ir_module *module = w->module;
    w->inputs = sp_take(module->compilation, module->inputs.count, sizeof *w->inputs);
    for (uint32_t i = 0; i < module->inputs.count; i++) {
        const sp_ir_varying *varying = &module->inputs.items[i];
        w->inputs[i] = sp_spirv_declare_port(w, SPV_STORAGE_INPUT, varying);
        if (w->inputs[i].variable && !sp_ir_has_points(module, varying)) {
            load_input(w, varying, &w->inputs[i]);
        }
    }
    if (module->stage == SP_STAGE_HULL) {
        sp_spirv_port point =
            sp_spirv_declare_port(w, SPV_STORAGE_INPUT, &(sp_ir_varying){SP_SYSTEM_POINT_ID});
        w->point = load(w->assembler, &point);
    }
}

uint32_t sp_spirv_input(sp_spirv_writer *w, const sp_ir_instruction *input)
{
    sp_assembler *a = w->assembler;
    bool is_output = input->op == SP_IR_OUTPUT_POINT;
    sp_spirv_port port = is_output ? w->outputs[input->index] : w->inputs[input->index];
    if (!input->operands[0]) {
        return port.values[input->literal];
    }
    port.element = sp_spirv_value(w, input->operands[0]);
    return pick(a, &port, load(a, &port), input->literal);
}
