// Texture instructions.
#include "base/memory.h"
#include "shaderc/spirv/reader.h"

enum {
    MIP_COUNT_RESULT = 3 // Of SP_IR_SIZE.
};

static const struct texture_instruction {
    SpvOp op;
    sp_ir_method method;
    uint32_t most_results;
    bool compares;
} instructions[] = {
    {SpvOpImageSampleImplicitLod, SP_IR_SAMPLE, 4},
    {SpvOpImageSampleExplicitLod, SP_IR_SAMPLE_LEVEL, 4},
    {SpvOpImageSampleDrefImplicitLod, SP_IR_SAMPLE, 1, true},
    {SpvOpImageSampleDrefExplicitLod, SP_IR_SAMPLE_LEVEL, 1, true},
    {SpvOpImageGather, SP_IR_GATHER, 4},
    {SpvOpImageFetch, SP_IR_FETCH, 4},
    {SpvOpImageQueryLod, SP_IR_LEVEL_OF_DETAIL, 2},
    {SpvOpImageQuerySize, SP_IR_SIZE, 3},
    {SpvOpImageQuerySizeLod, SP_IR_SIZE, 3},
    {SpvOpImageQueryLevels, SP_IR_SIZE, 1},
};

// An access in the making, and the next operand to read for it.
typedef struct request {
    sp_spirv_reader *reader;
    sp_ir_access access;
    char texture_kind;
    char number_kind; // Of its coordinates and level.
    uint32_t next;
} request;

static void take_operand(request *r, sp_ir_access_operand first, uint32_t count, char kind)
{
    sp_parts value = sp_argument(r->reader, r->next++);
    for (uint32_t i = 0; i < count; i++) {
        r->access.operands[first + i] = sp_part(r->reader, value, i, kind);
    }
}

static void read_options(request *r)
{
    const uint32_t levels = SpvImageOperandsBiasMask | SpvImageOperandsLodMask;
    const uint32_t offsets = SpvImageOperandsConstOffsetMask | SpvImageOperandsOffsetMask;
    sp_ir_method method = r->access.method;
    bool is_cube = r->texture_kind == SP_PART_TEXTURE_CUBE;
    uint32_t given = sp_operand(r->reader->at, r->next++);
    if (given & ~(levels | offsets | SpvImageOperandsGradMask)) {
        sp_spirv_refuse(r->reader, "the back ends do not support texture options other than a "
                                   "level, gradients and one offset");
    }
    if (given & levels) {
        sp_spirv_require(r->reader, method != SP_IR_GATHER);
        take_operand(r, SP_IR_LEVEL, 1, r->number_kind);
    }
    if (given & SpvImageOperandsGradMask) {
        sp_spirv_require(r->reader, method == SP_IR_SAMPLE_LEVEL && !(given & levels));
        r->access.method = SP_IR_SAMPLE_GRADIENT;
        take_operand(r, SP_IR_DDX, 2 + is_cube, SP_PART_FLOAT);
        take_operand(r, SP_IR_DDY, 2 + is_cube, SP_PART_FLOAT);
    }
    if (given & offsets) {
        sp_spirv_require(r->reader, !is_cube);
        take_operand(r, SP_IR_OFFSET, 2, SP_PART_WORD);
    }
}

// Shader model 5 compares at an explicit level only if that is 0, which zero gradients also give.
static void require_top_level(request *r)
{
    sp_ir_value *operands = r->access.operands;
    sp_ir_value zero = sp_ir_float(r->reader->module, 0);
    for (int i = SP_IR_LEVEL; i < SP_IR_OFFSET; i++) {
        if (i != SP_IR_REFERENCE) {
            if (operands[i] && operands[i] != zero) {
                sp_spirv_refuse(r->reader, "the back ends support a comparison at an explicit "
                                           "level only if that is the constant 0");
            }
            operands[i] = 0;
        }
    }
    r->access.method = SP_IR_SAMPLE_LEVEL;
}

static void read_lookup(request *r, bool compares)
{
    sp_spirv_reader *reader = r->reader;
    sp_ir_method method = r->access.method;
    bool is_cube = r->texture_kind == SP_PART_TEXTURE_CUBE;
    bool has_layer = r->texture_kind == SP_PART_TEXTURE_ARRAY && method != SP_IR_LEVEL_OF_DETAIL;
    bool uses_quad = method == SP_IR_SAMPLE || method == SP_IR_LEVEL_OF_DETAIL;
    sp_spirv_require(reader, !(uses_quad && reader->module->stage != SP_STAGE_PIXEL) &&
                                 !(is_cube && method == SP_IR_FETCH));
    take_operand(r, SP_IR_COORDINATES, 2 + (is_cube || has_layer), r->number_kind);
    if (compares) {
        reader->compares = true;
        take_operand(r, SP_IR_REFERENCE, 1, SP_PART_FLOAT);
    } else if (method == SP_IR_GATHER) {
        r->access.component = (int)(sp_constant_of(reader, sp_operand(reader->at, r->next++)) % 4);
    }
    if (method != SP_IR_LEVEL_OF_DETAIL) {
        read_options(r);
    }
    if (compares && !uses_quad) {
        require_top_level(r);
    }
}

static void read_access(sp_spirv_reader *reader, const struct texture_instruction *instruction,
                        sp_parts result)
{
    sp_ir_module *module = reader->module;
    sp_parts image = sp_argument(reader, 0);
    sp_ir_method method = instruction->method;
    bool samples = method != SP_IR_FETCH && method != SP_IR_SIZE;
    request r = {reader, {method}, image.kinds[0], samples ? SP_PART_FLOAT : SP_PART_WORD, 1};
    sp_spirv_require(reader, result.count <= instruction->most_results &&
                                 (r.texture_kind == SP_PART_TEXTURE_2D ||
                                  r.texture_kind == SP_PART_TEXTURE_ARRAY ||
                                  r.texture_kind == SP_PART_TEXTURE_CUBE));
    sp_ir_value *operands = r.access.operands;
    operands[SP_IR_RESOURCE] = image.values[0];
    operands[SP_IR_SAMPLER] = samples ? sp_part(reader, image, 1, SP_PART_SAMPLER) : 0;
    if (method != SP_IR_SIZE) {
        read_lookup(&r, instruction->compares);
    } else if (instruction->op == SpvOpImageQuerySizeLod) {
        take_operand(&r, SP_IR_LEVEL, 1, SP_PART_WORD);
    }
    if (!operands[SP_IR_LEVEL] && (!samples || r.access.method == SP_IR_SAMPLE_LEVEL)) {
        operands[SP_IR_LEVEL] = sp_ir_constant(module, sp_type_of_part(r.number_kind), 0);
    }
    sp_ir_value access = sp_ir_use(module, &r.access);
    sp_ir_type type = method == SP_IR_SIZE ? SP_IR_WORD : SP_IR_FLOAT;
    for (uint32_t i = 0; i < result.count; i++) {
        int component = instruction->op == SpvOpImageQueryLevels ? MIP_COUNT_RESULT : (int)i;
        sp_set_part(reader, result, i, sp_ir_result(module, access, type, component));
    }
}

bool sp_read_texture(sp_spirv_reader *reader, sp_parts result)
{
    for (size_t i = 0; i < SP_COUNT_OF(instructions); i++) {
        if (instructions[i].op == reader->at->op) {
            read_access(reader, &instructions[i], result);
            return true;
        }
    }
    return false;
}
