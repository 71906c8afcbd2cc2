// Uses of textures, which become calls of the back end's sampler.
#include "shader/writers/lanes_writer.h"

#include <southpaw/runtime/batch.h>

// The members of sp_texture_extent, which are also the results of SP_IR_SIZE.
enum {
    EXTENT_WIDTH,
    EXTENT_HEIGHT,
    EXTENT_LAYERS,
    EXTENT_MIPS,
};

static const sp_texture_op_kind kinds[] = {
    [SP_IR_SAMPLE] = SP_TEXTURE_OP_SAMPLE,
    [SP_IR_SAMPLE_LEVEL] = SP_TEXTURE_OP_LEVEL,
    [SP_IR_SAMPLE_GRADIENT] = SP_TEXTURE_OP_GRADIENT,
    [SP_IR_GATHER] = SP_TEXTURE_OP_GATHER,
    [SP_IR_FETCH] = SP_TEXTURE_OP_LOAD,
    [SP_IR_LEVEL_OF_DETAIL] = SP_TEXTURE_OP_LOD,
};

// The sampler reads whole rows.
static sp_ref as_row(sp_graph *graph, sp_ref value)
{
    const sp_node *node = &graph->nodes[value];
    bool is_row = node->varying && node->is.op != SP_OP_FLAT_INPUT;
    return !value || is_row ? value : sp_unary(graph, SP_OP_SPREAD, value);
}

static void copy_rows(sp_lanes_writer *writer, sp_ref *rows, const sp_ir_value *values, int count)
{
    for (int i = 0; i < count; i++) {
        rows[i] = as_row(writer->graph, values[i] ? sp_lanes_value(writer, values[i]) : SP_ZERO);
    }
}

sp_ref sp_write_texture_call(sp_lanes_writer *writer, const sp_ir_access *access)
{
    if (access->method == SP_IR_SIZE) {
        return SP_UNDEFINED;
    }
    const sp_ir_module *module = writer->module;
    const sp_ir_value *in = access->operands;
    const sp_ir_resource *texture = sp_ir_resource_of(module, in[SP_IR_RESOURCE]);
    sp_operation call = {SP_OP_TEXTURE, .literal = kinds[access->method],
                         .slot = (uint32_t)texture->view, .component = (uint8_t)access->component};
    if (in[SP_IR_SAMPLER]) {
        call.sampler = (uint8_t)sp_ir_resource_of(module, in[SP_IR_SAMPLER])->slot;
    }
    copy_rows(writer, &call.operands[SP_TEXTURE_COORDINATES], &in[SP_IR_COORDINATES],
              texture->texture_kind == SP_TEXTURE_2D ? 2 : 3);
    if (in[SP_IR_LEVEL] && sp_lanes_value(writer, in[SP_IR_LEVEL]) != SP_ZERO) {
        copy_rows(writer, &call.operands[SP_TEXTURE_LOD], &in[SP_IR_LEVEL], 1);
    }
    if (in[SP_IR_REFERENCE]) {
        copy_rows(writer, &call.operands[SP_TEXTURE_REFERENCE], &in[SP_IR_REFERENCE], 1);
    }
    if (access->method == SP_IR_SAMPLE_GRADIENT) {
        int axes = texture->texture_kind == SP_TEXTURE_CUBE ? 3 : 2;
        copy_rows(writer, &call.operands[SP_TEXTURE_DDX], &in[SP_IR_DDX], axes);
        copy_rows(writer, &call.operands[SP_TEXTURE_DDY], &in[SP_IR_DDY], axes);
    }
    for (int axis = 0; axis < 2; axis++) {
        call.offset[axis] = (int8_t)sp_ir_at(module, in[SP_IR_OFFSET + axis])->literal;
    }
    return sp_graph_add(writer->graph, call);
}

static sp_ref extent(sp_graph *graph, uint32_t slot, uint32_t member)
{
    return sp_graph_add(graph, (sp_operation){SP_OP_EXTENT, .literal = member, .slot = slot});
}

// Past the last level, every size is 0 (Direct3D 11.3 Functional Specification, 22.4.14).
static sp_ref measure(sp_lanes_writer *writer, const sp_ir_value *in, uint32_t member)
{
    sp_graph *graph = writer->graph;
    uint32_t slot = (uint32_t)sp_ir_resource_of(writer->module, in[SP_IR_RESOURCE])->view;
    sp_ref size = extent(graph, slot, member);
    sp_ref level = in[SP_IR_LEVEL] ? sp_lanes_value(writer, in[SP_IR_LEVEL]) : SP_ZERO;
    if (member == EXTENT_MIPS) {
        return size;
    }
    if (member != EXTENT_LAYERS) {
        size = sp_binary(graph, SP_OP_UINT_SHIFT_RIGHT, size, level);
        size = sp_binary(graph, SP_OP_INT_MAX, size, sp_bits(graph, 1));
    }
    sp_ref exists = sp_binary(graph, SP_OP_UINT_LESS, level, extent(graph, slot, EXTENT_MIPS));
    return sp_and(graph, exists, size);
}

sp_ref sp_write_texture_result(sp_lanes_writer *writer, const sp_ir_instruction *result)
{
    const sp_ir_access *access = sp_ir_at(writer->module, result->operands[0])->access;
    if (access->method == SP_IR_SIZE) {
        return measure(writer, access->operands, result->literal);
    }
    sp_ref call = writer->values[result->operands[0]];
    return sp_graph_add(writer->graph, (sp_operation){SP_OP_TEXEL, {call}, result->literal});
}
