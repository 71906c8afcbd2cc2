// The rows and calls through which a shader meets the stages beside it, and the log.
#include "shader/writers/lanes_writer.h"

#include <string.h>

// The first row of each system value, as an input and as an output.
static const struct {
    sp_system_row input;
    sp_system_row output;
} system_rows[SP_SYSTEM_COUNT] = {
    [SP_SYSTEM_POSITION] = {SP_ROW_POSITION_X, SP_ROW_POSITION_X},
    [SP_SYSTEM_VERTEX_ID] = {SP_ROW_VERTEX_ID},
    [SP_SYSTEM_INSTANCE_ID] = {SP_ROW_INSTANCE_ID},
    [SP_SYSTEM_FRONT_FACING] = {SP_ROW_FRONT_FACING},
    [SP_SYSTEM_DEPTH] = {.output = SP_ROW_DEPTH},
    [SP_SYSTEM_CLIP_DISTANCE] = {.output = SP_ROW_DISTANCES},
    [SP_SYSTEM_CULL_DISTANCE] = {.output = SP_ROW_DISTANCES},
    [SP_SYSTEM_PRIMITIVE_ID] = {SP_ROW_PRIMITIVE_ID, SP_ROW_NEW_PRIMITIVE_ID},
    [SP_SYSTEM_LAYER] = {SP_ROW_LAYER, SP_ROW_NEW_LAYER},
    [SP_SYSTEM_COVERAGE] = {SP_ROW_COVERAGE, SP_ROW_NEW_COVERAGE},
    [SP_SYSTEM_SAMPLE_INDEX] = {SP_ROW_SAMPLE_INDEX},
    [SP_SYSTEM_GEOMETRY_INSTANCE] = {SP_ROW_GEOMETRY_INSTANCE},
    [SP_SYSTEM_POINT_ID] = {SP_ROW_POINT_ID},
    [SP_SYSTEM_EDGE_FACTOR] = {SP_ROW_EDGE_FACTORS, SP_ROW_EDGE_FACTORS},
    [SP_SYSTEM_INSIDE_FACTOR] = {SP_ROW_INSIDE_FACTORS, SP_ROW_INSIDE_FACTORS},
    [SP_SYSTEM_DOMAIN_LOCATION] = {SP_ROW_DOMAIN_LOCATION},
    [SP_SYSTEM_GROUP_ID] = {SP_ROW_GROUP_ID},
    [SP_SYSTEM_GROUP_THREAD_ID] = {SP_ROW_GROUP_THREAD_ID},
};

static bool is_system(const sp_ir_varying *varying)
{
    return varying->system != SP_SYSTEM_NONE && varying->system != SP_SYSTEM_TARGET;
}

static uint32_t system_row_of(const sp_ir_module *module, const sp_ir_varying *varying,
                              bool is_input)
{
    sp_system_value system = varying->system;
    uint32_t row = is_input ? system_rows[system].input : system_rows[system].output;
    if (system == SP_SYSTEM_CULL_DISTANCE) {
        row += (uint32_t)module->traits.clip_distances;
    }
    bool is_numbered = system == SP_SYSTEM_CLIP_DISTANCE || system == SP_SYSTEM_CULL_DISTANCE ||
                       system == SP_SYSTEM_EDGE_FACTOR || system == SP_SYSTEM_INSIDE_FACTOR;
    return row + (is_numbered ? (uint32_t)varying->variable.semantic_index : 0);
}

// The locations of a patch count from 0 in a batch.
static uint32_t first_row_of(const sp_ir_varyings *list, const sp_ir_varying *varying)
{
    int location = varying->location;
    for (uint32_t i = 0; i < list->count && varying->variable.per_patch; i++) {
        location -= !is_system(&list->items[i]) && !list->items[i].variable.per_patch;
    }
    return (uint32_t)location * 4;
}

static sp_ref read_point(sp_lanes_writer *writer, const sp_ir_instruction *at, sp_call_kind kind,
                         const sp_ir_varying *varying)
{
    int target = is_system(varying) ? SP_POINT_POSITION : varying->location;
    uint8_t components = is_system(varying) ? 4 : (uint8_t)varying->variable.components;
    sp_operation call = {SP_OP_CALL, .literal = kind, .slot = (uint32_t)target,
                         .component = components, .result_count = components};
    sp_ir_value point = at->operands[0];
    if (!point || sp_ir_is_constant(writer->module, point)) {
        call.index_offset = sp_ir_at(writer->module, point)->literal;
    } else {
        call.operands[SP_OPERAND_COORDINATES] = sp_lanes_row(writer, point);
    }
    sp_ref read = sp_graph_add(writer->graph, call);
    return sp_graph_add(writer->graph, (sp_operation){SP_OP_RESULT, {read}, at->literal});
}

static sp_ref read_input(sp_lanes_writer *writer, const sp_ir_instruction *at)
{
    const sp_ir_module *module = writer->module;
    const sp_ir_varying *input = &module->inputs.items[at->index];
    if (sp_ir_has_points(module, input)) {
        return read_point(writer, at, SP_CALL_INPUT_POINT, input);
    }
    sp_operation row = {SP_OP_SYSTEM, .literal = at->literal};
    if (is_system(input)) {
        row.literal += system_row_of(module, input, true);
    } else {
        bool is_flat =
            module->stage == SP_STAGE_PIXEL && input->variable.interpolation == SP_INTERPOLATE_FLAT;
        row.op = is_flat ? SP_OP_FLAT_INPUT : SP_OP_INPUT;
        row.literal += first_row_of(&module->inputs, input);
    }
    return sp_graph_add(writer->graph, row);
}

static void write_output(sp_lanes_writer *writer, const sp_ir_instruction *at)
{
    const sp_ir_module *module = writer->module;
    const sp_ir_varying *output = &module->outputs.items[at->index];
    sp_operation row = {
        SP_OP_OUTPUT, {sp_lanes_value(writer, at->operands[0])}, at->literal, .part = writer->part};
    if (is_system(output)) {
        row.op = SP_OP_SYSTEM_OUTPUT;
        row.literal += system_row_of(module, output, false);
        row.part = module->stage == SP_STAGE_VERTEX ? SP_PART_POSITION : row.part;
    } else {
        row.literal += first_row_of(&module->outputs, output);
    }
    sp_graph_add(writer->graph, row);
}

static void add_effect(sp_lanes_writer *writer, sp_call_kind kind, uint32_t target)
{
    sp_ref lanes = sp_acting_lanes(writer);
    sp_graph_add(writer->graph, (sp_operation){SP_OP_ORDERED_CALL,
                                               {[SP_OPERAND_MASK] = lanes},
                                               kind,
                                               target,
                                               .has_effect = true,
                                               .part = writer->part});
}

static void print(sp_lanes_writer *writer, const sp_ir_instruction *at)
{
    size_t count = strlen(writer->module->messages.items[at->index].types);
    if (count > SP_MAX_PRINT_ARGUMENTS) {
        sp_refuse(writer->module->compilation, at->position,
                  "printf takes at most %d scalars, but this has %zu", SP_MAX_PRINT_ARGUMENTS,
                  count);
    }
    if (count > 0) {
        sp_graph_add(writer->graph, (sp_operation){SP_OP_SYSTEM_OUTPUT,
                                                   {sp_lanes_value(writer, at->operands[0])},
                                                   SP_ROW_ARGUMENTS + at->literal,
                                                   .part = writer->part});
    }
    if (at->literal + 1 >= count) {
        add_effect(writer, SP_CALL_PRINT, at->index);
    }
}

sp_ref sp_write_interface_use(sp_lanes_writer *writer, const sp_ir_instruction *instruction)
{
    switch (instruction->op) {
    case SP_IR_INPUT:
        return read_input(writer, instruction);
    case SP_IR_OUTPUT_POINT:
        return read_point(writer, instruction, SP_CALL_OUTPUT_POINT,
                          &writer->module->outputs.items[instruction->index]);
    case SP_IR_OUTPUT:
        write_output(writer, instruction);
        break;
    case SP_IR_PRINT:
        print(writer, instruction);
        break;
    default:
        add_effect(writer, instruction->op == SP_IR_EMIT ? SP_CALL_EMIT : SP_CALL_CUT,
                   instruction->literal);
    }
    return SP_UNDEFINED;
}
