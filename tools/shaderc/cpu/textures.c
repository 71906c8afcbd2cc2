// Texture instructions, which become calls of the back end's sampler.
#include "shaderc/cpu/reader.h"

#include "base/memory.h"

#include <southpaw/runtime/batch.h>

// The members of sp_texture_extent.
enum {
    EXTENT_WIDTH,
    EXTENT_HEIGHT,
    EXTENT_LAYERS,
    EXTENT_MIPS,
};

static const struct texture_instruction {
    SpvOp op;
    sp_texture_op_kind kind;
    bool compares;
} instructions[] = {
    {SpvOpImageSampleImplicitLod, SP_TEXTURE_OP_SAMPLE},
    {SpvOpImageSampleExplicitLod, SP_TEXTURE_OP_LEVEL},
    {SpvOpImageSampleDrefImplicitLod, SP_TEXTURE_OP_SAMPLE, true},
    {SpvOpImageSampleDrefExplicitLod, SP_TEXTURE_OP_LEVEL, true},
    {SpvOpImageGather, SP_TEXTURE_OP_GATHER},
    {SpvOpImageDrefGather, SP_TEXTURE_OP_GATHER, true},
    {SpvOpImageFetch, SP_TEXTURE_OP_LOAD},
    {SpvOpImageQueryLod, SP_TEXTURE_OP_LOD},
};

static uint32_t slot_of(sp_reader *reader, const sp_instruction *variable, uint32_t base,
                        uint32_t count)
{
    uint32_t binding = 0;
    if (!variable ||
        !sp_spirv_decoration(reader->module, variable->id, SP_SPIRV_WHOLE, SpvDecorationBinding,
                             &binding) ||
        binding - base >= count) {
        sp_reader_refuse(reader, "a texture or sampler that is chosen at run time or has no slot");
        return 0;
    }
    return binding - base;
}

static const sp_id_record *image_operand(const sp_reader *reader)
{
    return sp_record(reader, sp_operand(reader->at, 0));
}

static uint32_t texture_slot(sp_reader *reader)
{
    return slot_of(reader, image_operand(reader)->image, SP_BINDING_TEXTURES, SP_MAX_TEXTURE_SLOTS);
}

static sp_ref extent(sp_graph *graph, uint32_t slot, uint32_t member)
{
    return sp_graph_add(graph, (sp_operation){SP_OP_EXTENT, .literal = member, .slot = slot});
}

static void copy_operands(sp_ref *operands, sp_value value, uint32_t count)
{
    for (uint32_t i = 0; i < count; i++) {
        operands[i] = sp_part(value, i);
    }
}

static void read_offset(sp_reader *reader, sp_value offset, sp_operation *call)
{
    for (uint32_t axis = 0; axis < 2; axis++) {
        const sp_operation *node = &reader->graph->nodes[sp_part(offset, axis)].is;
        int32_t texels = (int32_t)node->literal;
        if (node->op != SP_OP_LITERAL || texels < INT8_MIN || texels > INT8_MAX) {
            sp_reader_refuse(reader, "a texel offset that is not a small constant");
        }
        call->offset[axis] = (int8_t)texels;
    }
}

static void read_options(sp_reader *reader, uint32_t next, sp_operation *call)
{
    const uint32_t lod = SpvImageOperandsBiasMask | SpvImageOperandsLodMask;
    uint32_t given = sp_operand(reader->at, next++);
    if (given & ~(lod | SpvImageOperandsGradMask | SpvImageOperandsConstOffsetMask)) {
        sp_reader_refuse(reader, "texture options other than a level, gradients and one offset");
    }
    if (given & lod) {
        sp_ref level = sp_part(sp_argument(reader, next++), 0);
        call->operands[SP_TEXTURE_LOD] = level == SP_ZERO ? SP_UNDEFINED : level;
    }
    if (given & SpvImageOperandsGradMask) {
        const sp_instruction *type =
            sp_spirv_pointee(reader->module, image_operand(reader)->image->id);
        uint32_t axes = sp_operand(type, 1) == SpvDimCube ? 3 : 2;
        call->literal = SP_TEXTURE_OP_GRADIENT;
        copy_operands(&call->operands[SP_TEXTURE_DDX], sp_argument(reader, next++), axes);
        copy_operands(&call->operands[SP_TEXTURE_DDY], sp_argument(reader, next++), axes);
    }
    if (given & SpvImageOperandsConstOffsetMask) {
        read_offset(reader, sp_argument(reader, next), call);
    }
}

// Each operand must be a whole row.
static sp_ref add_call(sp_graph *graph, sp_operation call)
{
    for (int i = 0; i < SP_MAX_OPERANDS; i++) {
        const sp_node *operand = &graph->nodes[call.operands[i]];
        if (call.operands[i] && (!operand->varying || operand->is.op == SP_OP_FLAT_INPUT)) {
            call.operands[i] = sp_unary(graph, SP_OP_SPREAD, call.operands[i]);
        }
    }
    return sp_graph_add(graph, call);
}

static void read_call(sp_reader *reader, const struct texture_instruction *instruction,
                      sp_ref *result, uint32_t count)
{
    sp_graph *graph = reader->graph;
    sp_operation call = {SP_OP_TEXTURE, .literal = instruction->kind, .slot = texture_slot(reader)};
    if (instruction->kind != SP_TEXTURE_OP_LOAD) {
        call.sampler = slot_of(reader, image_operand(reader)->sampler, SP_BINDING_SAMPLERS,
                               SP_MAX_SAMPLER_SLOTS);
    }
    if (graph->failed) {
        return;
    }
    const sp_instruction *type = sp_spirv_pointee(reader->module, image_operand(reader)->image->id);
    bool has_third = sp_operand(type, 1) == SpvDimCube || sp_operand(type, 3);
    copy_operands(&call.operands[SP_TEXTURE_COORDINATES], sp_argument(reader, 1), 2 + has_third);
    uint32_t next = 2;
    if (instruction->compares) {
        call.operands[SP_TEXTURE_REFERENCE] = sp_part(sp_argument(reader, next++), 0);
    } else if (instruction->kind == SP_TEXTURE_OP_GATHER) {
        sp_ref component = sp_part(sp_argument(reader, next++), 0);
        call.component = graph->nodes[component].is.literal % 4;
    }
    read_options(reader, next, &call);
    sp_ref texture = add_call(graph, call);
    for (uint32_t i = 0; i < count && i < 4; i++) {
        result[i] = sp_graph_add(graph, (sp_operation){SP_OP_TEXEL, {texture}, i});
    }
}

// Past the last level, every size is 0 (22.4.14).
static void read_size(sp_reader *reader, sp_ref *result)
{
    sp_graph *graph = reader->graph;
    uint32_t slot = texture_slot(reader);
    sp_ref level = reader->at->operand_count > 1 ? sp_part(sp_argument(reader, 1), 0) : SP_ZERO;
    sp_ref exists = sp_binary(graph, SP_OP_UINT_LESS, level, extent(graph, slot, EXTENT_MIPS));
    for (uint32_t member = EXTENT_WIDTH; member <= EXTENT_LAYERS; member++) {
        sp_ref size = extent(graph, slot, member);
        if (member != EXTENT_LAYERS) {
            size = sp_binary(graph, SP_OP_UINT_SHIFT_RIGHT, size, level);
            size = sp_binary(graph, SP_OP_INT_MAX, size, sp_bits(graph, 1));
        }
        result[member] = sp_and(graph, exists, size);
    }
}

bool sp_read_texture(sp_reader *reader)
{
    SpvOp op = reader->at->op;
    if (op < SpvOpSampledImage || op > SpvOpImageQueryLevels || !reader->at->id) {
        return false;
    }
    uint32_t count;
    sp_ref *result = sp_define(reader, &count);
    if (!result) {
        return true;
    }
    for (size_t i = 0; i < SP_COUNT_OF(instructions); i++) {
        if (instructions[i].op == op) {
            read_call(reader, &instructions[i], result, count);
            return true;
        }
    }
    sp_id_record *record = sp_record(reader, reader->at->id);
    switch (op) {
    case SpvOpSampledImage:
        record->image = image_operand(reader)->image;
        record->sampler = sp_record(reader, sp_operand(reader->at, 1))->sampler;
        return true;
    case SpvOpImageQuerySize:
    case SpvOpImageQuerySizeLod:
        read_size(reader, result);
        return true;
    case SpvOpImageQueryLevels:
        result[0] = extent(reader->graph, texture_slot(reader), EXTENT_MIPS);
        return true;
    default:
        return false;
    }
}
