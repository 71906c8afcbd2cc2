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

// An offset that is not a small literal moves the coordinates instead. For an instruction that
// filters, only gathers may have one, and they read the top level.
static void apply_offset(sp_graph *graph, sp_operation *call, const sp_ref offset[2])
{
    for (uint32_t axis = 0; axis < 2; axis++) {
        sp_ref *coordinate = &call->operands[SP_TEXTURE_COORDINATES + axis];
        int32_t texels = (int32_t)graph->nodes[offset[axis]].is.literal;
        if (sp_is_literal(graph, offset[axis]) && texels >= INT8_MIN && texels <= INT8_MAX) {
            call->offset[axis] = (int8_t)texels;
        } else if (call->literal == SP_TEXTURE_OP_LOAD) {
            *coordinate = sp_binary(graph, SP_OP_INT_ADD, *coordinate, offset[axis]);
        } else {
            sp_ref size = sp_unary(graph, SP_OP_FROM_INT, extent(graph, call->slot, axis));
            sp_ref moved = sp_unary(graph, SP_OP_FROM_INT, offset[axis]);
            *coordinate = sp_add(graph, *coordinate, sp_binary(graph, SP_OP_DIVIDE, moved, size));
        }
    }
}

// Reads the optional operands into `call`, and returns the texel offsets: none, one or four pairs.
static sp_value read_options(sp_reader *reader, uint32_t next, sp_operation *call)
{
    const uint32_t lod = SpvImageOperandsBiasMask | SpvImageOperandsLodMask;
    const uint32_t offsets = SpvImageOperandsConstOffsetMask | SpvImageOperandsOffsetMask |
                             SpvImageOperandsConstOffsetsMask;
    uint32_t given = sp_operand(reader->at, next++);
    if (given & ~(lod | offsets | SpvImageOperandsGradMask)) {
        sp_reader_refuse(reader, "a clamp on the level of detail, or reading one sample of many");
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
    return given & offsets ? sp_argument(reader, next) : (sp_value){0};
}

// Gives one result of a call, whose operands must each be a whole row.
static sp_ref texel(sp_graph *graph, sp_operation call, uint32_t index)
{
    for (int i = 0; i < SP_MAX_OPERANDS; i++) {
        const sp_node *operand = &graph->nodes[call.operands[i]];
        if (call.operands[i] && (!operand->varying || operand->is.op == SP_OP_FLAT_INPUT)) {
            call.operands[i] = sp_unary(graph, SP_OP_SPREAD, call.operands[i]);
        }
    }
    return sp_graph_add(graph, (sp_operation){SP_OP_TEXEL, {sp_graph_add(graph, call)}, index});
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
    sp_value offsets = read_options(reader, next, &call);
    // With an offset each, every result is the top left texel of its own gather, which comes last.
    bool separate = offsets.count == 8;
    for (uint32_t i = 0; i < count && i < 4; i++) {
        sp_operation moved = call;
        if (offsets.count >= 2) {
            apply_offset(graph, &moved, offsets.nodes + (separate ? 2 * i : 0));
        }
        result[i] = texel(graph, moved, separate ? 3 : i);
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
