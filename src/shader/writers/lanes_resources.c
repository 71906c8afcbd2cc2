// Uses of textures, buffers and group memory, most of which become calls of the back end.
#include "shader/writers/lanes_writer.h"

enum {
    CUBE_FACES = 6,
    TEXTURE_RESULTS = 4,
};

_Static_assert((int)SP_ATOMIC_COMPARE_EXCHANGE == SP_IR_ATOMIC_COMPARE_EXCHANGE &&
                   (int)SP_ATOMIC_INT_MIN == SP_IR_ATOMIC_INT_MIN,
               "an sp_ir_atomic is passed on as an sp_atomic");

static const sp_texture_op_kind texture_op_kinds[] = {
    [SP_IR_SAMPLE] = SP_TEXTURE_OP_SAMPLE,
    [SP_IR_SAMPLE_LEVEL] = SP_TEXTURE_OP_LEVEL,
    [SP_IR_SAMPLE_GRADIENT] = SP_TEXTURE_OP_GRADIENT,
    [SP_IR_GATHER] = SP_TEXTURE_OP_GATHER,
    [SP_IR_FETCH] = SP_TEXTURE_OP_LOAD,
    [SP_IR_LEVEL_OF_DETAIL] = SP_TEXTURE_OP_LOD,
    [SP_IR_WRITE_TEXEL] = SP_TEXTURE_OP_STORE,
    [SP_IR_ATOMIC] = SP_TEXTURE_OP_ATOMIC,
};

static const sp_call_kind call_kinds[] = {
    [SP_IR_READ_WORD] = SP_CALL_READ,      [SP_IR_WRITE_WORD] = SP_CALL_WRITE,
    [SP_IR_ATOMIC] = SP_CALL_ATOMIC,       [SP_IR_INCREMENT] = SP_CALL_INCREMENT,
    [SP_IR_DECREMENT] = SP_CALL_DECREMENT,
};

static const struct {
    int axes;
    int coordinates; // With any layer.
} shapes[] = {
    [SP_TEXTURE_1D] = {1, 1},   [SP_TEXTURE_1D_ARRAY] = {1, 2},
    [SP_TEXTURE_2D] = {2, 2},   [SP_TEXTURE_2D_ARRAY] = {2, 3},
    [SP_TEXTURE_CUBE] = {3, 3}, [SP_TEXTURE_CUBE_ARRAY] = {3, 4},
    [SP_TEXTURE_3D] = {3, 3},
};

sp_ref sp_as_row(sp_graph *graph, sp_ref value)
{
    const sp_node *node = &graph->nodes[value];
    bool is_row = node->varying && node->is.op != SP_OP_FLAT_INPUT;
    return is_row ? value : sp_unary(graph, SP_OP_SPREAD, value);
}

sp_ref sp_lanes_row(sp_lanes_writer *writer, sp_ir_value value)
{
    return sp_as_row(writer->graph, value ? sp_lanes_value(writer, value) : SP_ZERO);
}

static void copy_rows(sp_lanes_writer *writer, sp_ref *rows, const sp_ir_value *values, int count)
{
    for (int i = 0; i < count; i++) {
        rows[i] = sp_lanes_row(writer, values[i]);
    }
}

static bool holds_words(const sp_ir_resource *resource)
{
    return resource->in_group || resource->view_kind >= SP_VIEW_STRUCTURED;
}

static bool is_changed(const sp_ir_resource *resource)
{
    return resource->in_group || (resource->uses & (SP_USE_WRITE | SP_USE_ATOMIC));
}

static void add_effect(sp_lanes_writer *writer, const sp_ir_access *access, sp_operation *call)
{
    for (int i = 0; i < 4; i++) {
        sp_ir_value value = access->operands[SP_IR_VALUES + i];
        call->operands[SP_OPERAND_VALUES + i] = value ? sp_lanes_row(writer, value) : SP_UNDEFINED;
    }
    call->operands[SP_OPERAND_MASK] = sp_acting_lanes(writer);
    call->has_effect = true;
    call->part = writer->part;
    if (!writer->survey.notes[writer->at].has_result) {
        call->result_count = 0;
    }
}

static sp_ref use_texels(sp_lanes_writer *writer, const sp_ir_access *access,
                         const sp_ir_resource *texture)
{
    const sp_ir_module *module = writer->module;
    const sp_ir_value *in = access->operands;
    sp_operation call = {
        is_changed(texture) ? SP_OP_ORDERED_TEXTURE : SP_OP_TEXTURE,
        .literal = texture_op_kinds[access->method],
        .slot = (uint32_t)texture->view,
        .component = (uint8_t)access->component,
        .is_buffer = texture->view_kind == SP_VIEW_TYPED,
        .result_count = TEXTURE_RESULTS,
    };
    if (in[SP_IR_SAMPLER]) {
        call.sampler = (uint8_t)sp_ir_resource_of(module, in[SP_IR_SAMPLER])->slot;
    }
    copy_rows(writer, &call.operands[SP_OPERAND_COORDINATES], &in[SP_IR_COORDINATES],
              call.is_buffer ? 1 : shapes[texture->texture_kind].coordinates);
    if (in[SP_IR_LEVEL] && sp_lanes_value(writer, in[SP_IR_LEVEL]) != SP_ZERO) {
        copy_rows(writer, &call.operands[SP_OPERAND_LOD], &in[SP_IR_LEVEL], 1);
    }
    if (in[SP_IR_REFERENCE]) {
        copy_rows(writer, &call.operands[SP_OPERAND_REFERENCE], &in[SP_IR_REFERENCE], 1);
    }
    if (access->method == SP_IR_SAMPLE_GRADIENT) {
        int axes = shapes[texture->texture_kind].axes;
        copy_rows(writer, &call.operands[SP_OPERAND_DDX], &in[SP_IR_DDX], axes);
        copy_rows(writer, &call.operands[SP_OPERAND_DDY], &in[SP_IR_DDY], axes);
    }
    for (int axis = 0; axis < 3; axis++) {
        call.offset[axis] = (int8_t)sp_ir_at(module, in[SP_IR_OFFSET + axis])->literal;
    }
    if (access->method >= SP_IR_WRITE_TEXEL) {
        add_effect(writer, access, &call);
    } else {
        call.operands[SP_OPERAND_MASK] = sp_reading_lanes(writer, !is_changed(texture));
    }
    return sp_graph_add(writer->graph, call);
}

// The words of one element then share a row.
static void set_index(sp_graph *graph, sp_operation *call, sp_ref index)
{
    sp_operation sum = graph->nodes[index].is;
    if (sum.op == SP_OP_LITERAL) {
        call->index_offset = sum.literal;
        index = SP_ZERO;
    } else if (sum.op == SP_OP_INT_ADD && sp_is_literal(graph, sum.operands[1])) {
        call->index_offset = graph->nodes[sum.operands[1]].is.literal;
        index = sum.operands[0];
    }
    call->operands[SP_OPERAND_COORDINATES] = sp_as_row(graph, index);
}

// A call for an ACCESS, or for the run that it starts.
static sp_operation call_for_words(sp_lanes_writer *writer, sp_ir_value at,
                                   const sp_ir_resource *memory)
{
    const sp_ir_access *access = sp_ir_at(writer->module, at)->access;
    const sp_lanes_note *notes = writer->survey.notes;
    uint8_t words = (uint8_t)(notes[notes[at].run_end].run_place + 1);
    sp_operation call = {SP_OP_ORDERED_CALL, .literal = call_kinds[access->method],
                         .slot = (uint32_t)(memory->in_group ? SP_GROUP_MEMORY : memory->view),
                         .component = notes[at].run_start ? words : (uint8_t)access->component,
                         .result_count = words};
    if (memory->in_group) {
        call.variable.first = (uint16_t)memory->view;
        call.variable.count = (uint16_t)((size_t)memory->size / sizeof(uint32_t));
    }
    if (access->method < SP_IR_INCREMENT) {
        set_index(writer->graph, &call,
                  sp_lanes_value(writer, access->operands[SP_IR_COORDINATES]));
    }
    return call;
}

// A run is read as it starts. Words that nothing changes need no call, but several take less time
// in one.
static sp_ref read_word(sp_lanes_writer *writer, const sp_ir_access *access,
                        const sp_ir_resource *memory)
{
    sp_graph *graph = writer->graph;
    const sp_lanes_note *note = &writer->survey.notes[writer->at];
    sp_ir_value start = note->run_start;
    sp_ref index = sp_lanes_value(writer, access->operands[SP_IR_COORDINATES]);
    bool gains = writer->module->stage == SP_STAGE_COMPUTE && sp_is_varying(graph, index) &&
                 writer->survey.notes[start].run_end != start;
    if (!is_changed(memory) && !gains) {
        return sp_graph_add(
            graph, (sp_operation){SP_OP_BUFFER_WORD, {index}, .slot = (uint32_t)memory->view});
    }
    sp_ref read = SP_UNDEFINED;
    if (start == writer->at) {
        sp_operation call = call_for_words(writer, start, memory);
        call.op = is_changed(memory) ? SP_OP_ORDERED_CALL : SP_OP_CALL;
        call.operands[SP_OPERAND_MASK] = sp_reading_lanes(writer, !is_changed(memory));
        read = sp_graph_add(graph, call);
    } else {
        read = graph->nodes[writer->values[start]].is.operands[0];
    }
    return sp_graph_add(graph, (sp_operation){SP_OP_RESULT, {read}, note->run_place});
}

// A run is written as it ends.
static void write_word(sp_lanes_writer *writer, const sp_ir_access *access,
                       const sp_ir_resource *memory)
{
    const sp_lanes_note *notes = writer->survey.notes;
    sp_ir_value start = notes[writer->at].run_start;
    if (notes[start].run_end != writer->at) {
        return;
    }
    sp_operation call = call_for_words(writer, start, memory);
    add_effect(writer, access, &call);
    for (sp_ir_value at = start; at <= writer->at; at++) {
        if (notes[at].run_start) {
            sp_ir_value value = sp_ir_at(writer->module, at)->access->operands[SP_IR_VALUES];
            call.operands[SP_OPERAND_VALUES + notes[at].run_place] = sp_lanes_row(writer, value);
        }
    }
    sp_graph_add(writer->graph, call);
}

static sp_ref use_words(sp_lanes_writer *writer, const sp_ir_access *access,
                        const sp_ir_resource *memory)
{
    if (access->method == SP_IR_READ_WORD) {
        return read_word(writer, access, memory);
    }
    if (access->method == SP_IR_WRITE_WORD) {
        write_word(writer, access, memory);
        return SP_UNDEFINED;
    }
    sp_operation call = call_for_words(writer, writer->at, memory);
    add_effect(writer, access, &call);
    return sp_graph_add(writer->graph, call);
}

sp_ref sp_write_access(sp_lanes_writer *writer, const sp_ir_access *access)
{
    if (access->method == SP_IR_SIZE) {
        return SP_UNDEFINED;
    }
    const sp_ir_resource *resource =
        sp_ir_resource_of(writer->module, access->operands[SP_IR_RESOURCE]);
    return (holds_words(resource) ? use_words : use_texels)(writer, access, resource);
}

static sp_ref extent(sp_graph *graph, const sp_ir_resource *resource, sp_extent_member member)
{
    return sp_graph_add(
        graph, (sp_operation){SP_OP_EXTENT, .literal = member, .slot = (uint32_t)resource->view});
}

// Past the last level, every size is 0 (Direct3D 11.3 Functional Specification, 22.4.14).
static sp_ref measure(sp_lanes_writer *writer, const sp_ir_value *in, sp_extent_member member)
{
    sp_graph *graph = writer->graph;
    const sp_ir_resource *its = sp_ir_resource_of(writer->module, in[SP_IR_RESOURCE]);
    if (its->view_kind >= SP_VIEW_TYPED) {
        return extent(graph, its, holds_words(its) ? SP_EXTENT_WORDS : SP_EXTENT_TEXELS);
    }
    if (member == SP_EXTENT_MIPS) {
        return extent(graph, its,
                      its->view_kind == SP_VIEW_MULTISAMPLED ? SP_EXTENT_SAMPLES : member);
    }
    sp_ref size = extent(graph, its, member);
    sp_ref level = in[SP_IR_LEVEL] ? sp_lanes_value(writer, in[SP_IR_LEVEL]) : SP_ZERO;
    if (member != SP_EXTENT_LAYERS || its->texture_kind == SP_TEXTURE_3D) {
        size = sp_binary(graph, SP_OP_UINT_SHIFT_RIGHT, size, level);
        size = sp_binary(graph, SP_OP_INT_MAX, size, sp_bits(graph, 1));
    } else if (its->texture_kind == SP_TEXTURE_CUBE_ARRAY) {
        size = sp_binary(graph, SP_OP_UINT_DIVIDE, size, sp_bits(graph, CUBE_FACES));
    }
    sp_ref exists = sp_binary(graph, SP_OP_UINT_LESS, level, extent(graph, its, SP_EXTENT_MIPS));
    return sp_and(graph, exists, size);
}

sp_ref sp_write_access_result(sp_lanes_writer *writer, const sp_ir_instruction *result)
{
    const sp_ir_access *access = sp_ir_at(writer->module, result->operands[0])->access;
    if (access->method == SP_IR_SIZE) {
        return measure(writer, access->operands, (sp_extent_member)result->literal);
    }
    sp_ref call = writer->values[result->operands[0]];
    if (!sp_is_call(writer->graph->nodes[call].is.op)) {
        return call;
    }
    return sp_graph_add(writer->graph, (sp_operation){SP_OP_RESULT, {call}, result->literal});
}
