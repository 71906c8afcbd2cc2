#include "shaderc/guards.h"

#include <stdlib.h>

// The bits of floats.
#define INFINITY_BITS 0x7F800000u
#define TWO_TO_31 0x4F000000u
#define TWO_TO_32 0x4F800000u
#define SIGN_BIT 0x80000000u

// Types with as many components as an instruction's result.
typedef struct guard {
    sp_rewriter *rewriter;
    const sp_instruction *instruction;
    sp_gpu_api api;
    sp_shape shape;
    uint32_t bools;
} guard;

static uint32_t binary(const guard *at, SpvOp op, uint32_t type, uint32_t a, uint32_t b)
{
    return sp_emit_value(at->rewriter, op, type, SP_WORDS(a, b));
}

static uint32_t choose(const guard *at, uint32_t condition, uint32_t if_true, uint32_t if_false)
{
    return sp_emit_value(at->rewriter, SpvOpSelect, at->instruction->type,
                         SP_WORDS(condition, if_true, if_false));
}

static uint32_t splat(const guard *at, uint32_t scalar, uint32_t bits)
{
    return sp_splat_constant(at->rewriter, scalar, at->shape.components, bits);
}

static bool is_nonzero_constant(const sp_spirv *module, uint32_t id)
{
    const sp_instruction *constant = sp_spirv_def(module, id);
    bool composite = constant->op == SpvOpConstantComposite;
    for (uint32_t i = 0; i < (composite ? constant->operand_count : 1); i++) {
        uint32_t bits = 0;
        if (!sp_spirv_constant(module, composite ? constant->operands[i] : id, &bits) || !bits) {
            return false;
        }
    }
    return true;
}

// Vulkan leaves the remainders of negative numbers undefined, so they come from the quotient.
static uint32_t divide(const guard *at, uint32_t dividend, uint32_t divisor)
{
    SpvOp op = at->instruction->op;
    uint32_t type = at->instruction->type;
    if (op != SpvOpSRem) {
        return binary(at, op, type, dividend, divisor);
    }
    uint32_t quotient = binary(at, SpvOpSDiv, type, dividend, divisor);
    return binary(at, SpvOpISub, type, dividend, binary(at, SpvOpIMul, type, quotient, divisor));
}

static uint32_t guard_division(const guard *at)
{
    uint32_t dividend = sp_operand(at->instruction, 0);
    uint32_t divisor = sp_operand(at->instruction, 1);
    if (is_nonzero_constant(at->rewriter->source, divisor)) {
        return divide(at, dividend, divisor);
    }
    uint32_t scalar = at->shape.scalar->id;
    uint32_t by_zero = binary(at, SpvOpIEqual, at->bools, divisor, splat(at, scalar, 0));
    uint32_t result = divide(at, dividend, choose(at, by_zero, splat(at, scalar, 1), divisor));
    return choose(at, by_zero, splat(at, scalar, UINT32_MAX), result);
}

static uint32_t guard_shift(const guard *at)
{
    const sp_spirv *module = at->rewriter->source;
    uint32_t count = sp_operand(at->instruction, 1);
    uint32_t type = sp_spirv_def(module, count)->type;
    uint32_t mask = splat(at, sp_shape_of(module, type).scalar->id, 31);
    return binary(at, at->instruction->op, at->instruction->type, sp_operand(at->instruction, 0),
                  binary(at, SpvOpBitwiseAnd, type, count, mask));
}

// Compares bits, since shader compilers assume that no float is NaN or infinite.
static uint32_t compare_with_infinity(const guard *at, SpvOp comparison)
{
    uint32_t scalar = sp_uint_type(at->rewriter);
    uint32_t type = sp_vector_type(at->rewriter, scalar, at->shape.components);
    uint32_t bits =
        sp_emit_value(at->rewriter, SpvOpBitcast, type, SP_WORDS(sp_operand(at->instruction, 0)));
    uint32_t magnitude = binary(at, SpvOpBitwiseAnd, type, bits, splat(at, scalar, ~SIGN_BIT));
    return binary(at, comparison, at->bools, magnitude, splat(at, scalar, INFINITY_BITS));
}

static uint32_t guard_conversion(const guard *at)
{
    SpvOp op = at->instruction->op;
    bool is_signed = op == SpvOpConvertFToS;
    uint32_t value = sp_operand(at->instruction, 0);
    uint32_t floats = sp_float_type(at->rewriter);
    uint32_t integers = at->shape.scalar->id;
    uint32_t high = binary(at, SpvOpFOrdGreaterThanEqual, at->bools, value,
                           splat(at, floats, is_signed ? TWO_TO_31 : TWO_TO_32));
    uint32_t low = binary(at, SpvOpFOrdLessThan, at->bools, value,
                          splat(at, floats, is_signed ? TWO_TO_31 | SIGN_BIT : 0));
    uint32_t not_a_number = compare_with_infinity(at, SpvOpUGreaterThan);
    uint32_t result = sp_emit_value(at->rewriter, op, at->instruction->type, SP_WORDS(value));
    result = choose(at, high, splat(at, integers, is_signed ? INT32_MAX : UINT32_MAX), result);
    result = choose(at, low, splat(at, integers, is_signed ? SIGN_BIT : 0), result);
    return choose(at, not_a_number, splat(at, integers, 0), result);
}

// HLSL's own min and max pass over NaN. SPIRV-Cross would spell that out with isnan().
static uint32_t guard_function(const guard *at)
{
    const sp_instruction *call = at->instruction;
    bool hlsl = at->api == SP_GPU_DIRECT3D;
    enum GLSLstd450 function;
    switch (sp_operand(call, 1)) {
    case GLSLstd450FMin:
    case GLSLstd450NMin:
        function = hlsl ? GLSLstd450FMin : GLSLstd450NMin;
        break;
    case GLSLstd450FMax:
    case GLSLstd450NMax:
        function = hlsl ? GLSLstd450FMax : GLSLstd450NMax;
        break;
    case GLSLstd450FClamp:
    case GLSLstd450NClamp:
        function = hlsl ? GLSLstd450FClamp : GLSLstd450NClamp;
        break;
    case GLSLstd450Round:
        function = GLSLstd450RoundEven;
        break;
    default:
        return 0;
    }
    return sp_emit_glsl(at->rewriter, function, call->type, call->operands + 2,
                        call->operand_count - 2);
}

static uint32_t clamp_index(sp_rewriter *rewriter, uint32_t index, uint32_t count)
{
    uint32_t constant;
    if (sp_spirv_constant(rewriter->source, index, &constant)) {
        return constant < count ? index : sp_uint_constant(rewriter, count - 1);
    }
    uint32_t type = sp_uint_type(rewriter);
    uint32_t last = sp_uint_constant(rewriter, count - 1);
    if (sp_spirv_def(rewriter->source, index)->type != type) {
        index = sp_emit_value(rewriter, SpvOpBitcast, type, SP_WORDS(index));
    }
    return sp_emit_glsl(rewriter, GLSLstd450UMin, type, SP_WORDS(index, last));
}

static void emit_clamped_access(sp_rewriter *rewriter, const sp_instruction *chain)
{
    const sp_spirv *module = rewriter->source;
    const sp_instruction *type = sp_spirv_pointee(module, sp_operand(chain, 0));
    sp_words words = {0};
    sp_add_word(rewriter, &words, chain->type);
    sp_add_word(rewriter, &words, chain->id);
    sp_add_word(rewriter, &words, sp_operand(chain, 0));
    for (uint32_t i = 1; i < chain->operand_count; i++) {
        uint32_t member = 0;
        if (type->op == SpvOpTypeStruct) {
            sp_spirv_constant(module, chain->operands[i], &member);
        }
        sp_add_word(rewriter, &words,
                    clamp_index(rewriter, chain->operands[i], sp_spirv_child_count(module, type)));
        type = sp_spirv_child(module, type, member);
    }
    sp_emit(rewriter, SP_SECTION_CODE, SpvOpAccessChain, words.items, words.count);
    free(words.items);
}

// Returns the instruction's new value, or 0 if it needs no guard.
static uint32_t guard_value(const guard *at)
{
    const sp_instruction *instruction = at->instruction;
    switch (instruction->op) {
    case SpvOpSDiv:
    case SpvOpUDiv:
    case SpvOpSRem:
    case SpvOpUMod:
        return guard_division(at);
    case SpvOpShiftLeftLogical:
    case SpvOpShiftRightLogical:
    case SpvOpShiftRightArithmetic:
        return guard_shift(at);
    case SpvOpConvertFToS:
    case SpvOpConvertFToU:
        return guard_conversion(at);
    case SpvOpIsNan:
        return compare_with_infinity(at, SpvOpUGreaterThan);
    case SpvOpIsInf:
        return compare_with_infinity(at, SpvOpIEqual);
    case SpvOpExtInst:
        return guard_function(at);
    case SpvOpVectorExtractDynamic: {
        const sp_spirv *module = at->rewriter->source;
        uint32_t vector = sp_operand(instruction, 0);
        uint32_t count = sp_spirv_child_count(module, sp_spirv_type_of(module, vector));
        return binary(at, instruction->op, instruction->type, vector,
                      clamp_index(at->rewriter, sp_operand(instruction, 1), count));
    }
    default:
        return 0;
    }
}

void sp_emit_guarded(sp_rewriter *rewriter, const sp_instruction *instruction, sp_gpu_api api)
{
    const sp_spirv *module = rewriter->source;
    if ((instruction->op == SpvOpAccessChain || instruction->op == SpvOpInBoundsAccessChain) &&
        sp_operand(sp_spirv_def(module, instruction->type), 0) != SpvStorageClassUniform) {
        emit_clamped_access(rewriter, instruction);
        return;
    }
    guard at = {rewriter, instruction, api, sp_shape_of(module, instruction->type)};
    uint32_t value = 0;
    if (at.shape.components) {
        uint32_t boolean = sp_global(rewriter, SpvOpTypeBool, 0, NULL, 0);
        at.bools = sp_vector_type(rewriter, boolean, at.shape.components);
        value = guard_value(&at);
    }
    if (value) {
        sp_replace_result(rewriter, instruction, value);
    } else {
        sp_emit_copy(rewriter, SP_SECTION_CODE, instruction);
    }
}
