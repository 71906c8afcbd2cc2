// Local arrays in scratch memory. In cells, an index that is not constant takes a selection for
// each element that it could reach; here it takes one call, but so does a constant one. Every array
// starts in cells, and the shader is written again as soon as one would have cost less here.
#include "shader/writers/lanes_writer.h"

// The time of a call for one vector, in selections.
enum {
    ROW_COST = 4, // The lanes share their index.
    GATHER_COST = 18,
    SCATTER_COST = 22,
    TURNS_SHIFT = 3, // A loop is taken to have 8 turns.
    MOST_COUNTED_LOOPS = 4,
};

enum {
    MOST_ELEMENTS = 4096 * 4, // All of Direct3D's temporary registers.
    SPARE_ROW = 0,            // Where the lanes go that have no part in a store.
    FIRST_ARRAY_ROW = 1,
};

static void move_home(sp_lanes_writer *writer, sp_array *array, sp_array_home home)
{
    writer->learned |= array->home != home;
    array->home = home;
}

static void add_saving(sp_lanes_writer *writer, sp_array *array, int64_t selections)
{
    int loops = writer->graph->segments[sp_current_segment(writer->graph)].loop_depth;
    loops = loops < MOST_COUNTED_LOOPS ? loops : MOST_COUNTED_LOOPS;
    array->saving += selections * (1 << TURNS_SHIFT * loops);
}

void sp_declare_array(sp_lanes_writer *writer, uint32_t variable)
{
    sp_array *array = &writer->arrays[variable];
    uint32_t length = writer->module->variables.items[variable].length;
    array->depth = writer->depth;
    array->saving = 0;
    add_saving(writer, array, -(int64_t)length);
    array->has_rows = array->home == SP_HOME_MEMORY;
    if (!array->has_rows) {
        return;
    }
    // Cells are given out like a stack, so an array whose cells are being used again has ended.
    array->first_cell = writer->survey.first_cells[variable];
    array->below = writer->top_array;
    while (array->below && array->below->first_cell >= array->first_cell) {
        array->below = array->below->below;
    }
    writer->top_array = array;
    array->first_row = array->below ? array->below->end_row : FIRST_ARRAY_ROW;
    array->end_row = array->first_row + length;
    sp_graph_add(writer->graph,
                 (sp_operation){SP_OP_ORDERED_CALL, .literal = SP_CALL_CLEAR_ELEMENTS,
                                .slot = array->first_row, .index_offset = length,
                                .part = writer->part});
}

bool sp_weigh_array_use(sp_lanes_writer *writer, const sp_ir_instruction *use, sp_ref index,
                        uint32_t reach)
{
    sp_graph *graph = writer->graph;
    sp_array *array = &writer->arrays[use->index];
    bool stores = use->op == SP_IR_STORE;
    sp_ref value = stores ? sp_lanes_value(writer, use->operands[1])
                          : writer->cells[writer->survey.first_cells[use->index] + use->literal];
    if (sp_is_varying(graph, index)) {
        // A store also compares the index with each element's number.
        add_saving(writer, array,
                   stores ? 2 * (int64_t)reach - SCATTER_COST : (int64_t)reach - GATHER_COST);
    } else {
        // Uniform selections are made once for the whole batch.
        bool selects = index && sp_is_varying(graph, value);
        add_saving(writer, array, (selects ? (int64_t)reach : 0) - ROW_COST);
    }
    if (array->home == SP_HOME_CELLS && array->saving > 0 &&
        writer->module->variables.items[use->index].length <= MOST_ELEMENTS) {
        move_home(writer, array, SP_HOME_MEMORY);
    }
    return array->home != SP_HOME_MEMORY;
}

static sp_operation call_for(const sp_lanes_writer *writer, const sp_ir_instruction *use,
                             sp_call_kind kind, sp_ref distance)
{
    sp_operation call = {SP_OP_ORDERED_CALL, .literal = kind,
                         .slot = writer->arrays[use->index].first_row, .index_offset = use->literal,
                         .part = writer->part};
    call.operands[SP_OPERAND_COORDINATES] = distance ? sp_as_row(writer->graph, distance) : 0;
    return call;
}

static uint32_t row_words(const sp_graph *graph)
{
    return sp_row_span(graph) * SP_BATCH_LANES;
}

static void write_element(sp_lanes_writer *writer, const sp_ir_instruction *store, sp_ref distance)
{
    sp_graph *graph = writer->graph;
    sp_array *array = &writer->arrays[store->index];
    // Lanes that should not have come to the declaration have no use for the array, and may write
    // it.
    sp_ref lanes = sp_lanes_since(writer, array->depth);
    if (lanes != SP_ALL_ONES && writer->survey.notes[writer->at].is_near_quads) {
        move_home(writer, array, SP_HOME_ONLY_CELLS);
    }
    if (sp_is_varying(graph, distance)) {
        uint32_t to_spare = (SPARE_ROW - (array->first_row + store->literal)) * row_words(graph);
        distance = sp_choose(graph, lanes, distance, sp_bits(graph, to_spare));
        lanes = SP_ALL_ONES;
    }
    sp_operation call = call_for(writer, store, SP_CALL_WRITE_ELEMENT, distance);
    call.operands[SP_OPERAND_MASK] = lanes == SP_ALL_ONES ? SP_UNDEFINED : sp_as_row(graph, lanes);
    call.operands[SP_OPERAND_VALUES] = sp_lanes_row(writer, store->operands[1]);
    sp_graph_add(graph, call);
}

sp_ref sp_use_array_rows(sp_lanes_writer *writer, const sp_ir_instruction *use, sp_ref index)
{
    sp_graph *graph = writer->graph;
    sp_ref distance =
        index ? sp_binary(graph, SP_OP_INT_MULTIPLY, index, sp_bits(graph, row_words(graph))) : 0;
    if (use->op == SP_IR_STORE) {
        write_element(writer, use, distance);
        return SP_UNDEFINED;
    }
    sp_operation call = call_for(writer, use, SP_CALL_READ_ELEMENT, distance);
    call.result_count = 1;
    return sp_graph_add(graph, (sp_operation){SP_OP_RESULT, {sp_graph_add(graph, call)}});
}
