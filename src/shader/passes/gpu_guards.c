// Guards for derivatives and cbuffers. The others are in gpu_accesses.c and gpu_arithmetic.c.
#include "shader/passes/gpu_accesses.h"
#include "shader/passes/gpu_arithmetic.h"

// --- Derivatives ---

static sp_ir_value pixel_coordinate(sp_ir_module *to, uint32_t axis)
{
    uint32_t index = 0;
    while (index < to->inputs.count && to->inputs.items[index].system != SP_SYSTEM_POSITION) {
        index++;
    }
    if (index == to->inputs.count) {
        sp_ir_varying position = {SP_SYSTEM_POSITION, {"SV_POSITION", .components = 4}};
        SP_APPEND(to->compilation, to->inputs, position);
    }
    return sp_ir_add(to, (sp_ir_instruction){SP_IR_INPUT, SP_IR_FLOAT, {0}, index, axis});
}

// A driver may give a fine derivative for a coarse one, or take it from either side of the quad.
// This takes ddx from the top row and ddy from the left column, as the CPU does. With the fine
// derivative set to zero on the far side, the difference across the quad is exactly the near
// side's, whatever the far side held, and its sign is that of the same difference of 1 and 0.
static sp_ir_value coarse_derivative(sp_ir_module *to, sp_ir_op op, sp_ir_value a)
{
    bool is_x = op == SP_IR_DDX_COARSE;
    sp_ir_op across = is_x ? SP_IR_DDY_FINE : SP_IR_DDX_FINE;
    sp_ir_value zero = sp_ir_float(to, 0);
    sp_ir_value line = sp_ir_unary(to, SP_IR_TO_UINT, pixel_coordinate(to, is_x));
    sp_ir_value parity = sp_ir_binary(to, SP_IR_AND, line, sp_ir_word(to, 1));
    sp_ir_value is_near = sp_ir_binary(to, SP_IR_INT_EQUAL, parity, sp_ir_word(to, 0));
    sp_ir_value sign = sp_ir_unary(to, across, sp_ir_select(to, is_near, sp_ir_float(to, 1), zero));
    sp_ir_value fine = sp_ir_unary(to, is_x ? SP_IR_DDX_FINE : SP_IR_DDY_FINE, a);
    sp_ir_value spread = sp_ir_unary(to, across, sp_ir_select(to, is_near, fine, zero));
    return sp_ir_binary(to, SP_IR_MULTIPLY, spread, sign);
}

// --- The rest ---

static sp_ir_value read_as_word(sp_ir_module *to, sp_ir_instruction uniform)
{
    sp_ir_type type = uniform.type;
    uniform.type = SP_IR_WORD;
    sp_ir_value word = sp_ir_add(to, uniform);
    if (type == SP_IR_BOOL) {
        return sp_ir_binary(to, SP_IR_UINT_LESS, sp_ir_word(to, 0), word);
    }
    return type == SP_IR_FLOAT ? sp_ir_unary(to, SP_IR_AS_FLOAT, word) : word;
}

// Out of range, Direct3D itself reads a zero word and drops a write. But group memory has no such
// rule, and a buffer with a counter is bound with its tail.
static bool is_bounded_by_direct3d(const sp_ir_module *module, const sp_ir_access *access)
{
    const sp_ir_resource *view = sp_ir_resource_of(module, access->operands[SP_IR_RESOURCE]);
    return !view->in_group && !(view->uses & SP_USE_COUNT) &&
           (access->method == SP_IR_READ_WORD || access->method == SP_IR_WRITE_WORD ||
            access->method == SP_IR_WRITE_TEXEL);
}

// Returns 0 for an instruction that needs no guard.
static sp_ir_value guard_instruction(sp_access_guard *guard, sp_ir_value value,
                                     sp_gpu_language language)
{
    const sp_ir_copier *copier = guard->copier;
    sp_ir_instruction at = sp_ir_translate(copier, value);
    switch (at.op) {
    case SP_IR_DDX_COARSE:
    case SP_IR_DDY_COARSE:
        return coarse_derivative(copier->to, at.op, at.operands[0]);
    case SP_IR_UNIFORM:
        return read_as_word(copier->to, at);
    case SP_IR_ACCESS:
        return language == SP_GPU_HLSL && is_bounded_by_direct3d(copier->to, at.access)
                   ? sp_ir_use(copier->to, at.access)
                   : sp_guard_access(guard, value, *at.access);
    case SP_IR_RESULT:
        return sp_guard_result(guard, sp_ir_at(copier->from, value)->operands[0], at);
    default:
        return sp_guard_arithmetic(copier->to, &at, language);
    }
}

const sp_ir_module *sp_guard_for_gpu(const sp_ir_module *module, sp_gpu_language language)
{
    sp_ir_copier copier = sp_ir_begin_copy(module);
    sp_access_guard guard = sp_begin_access_guard(&copier);
    for (sp_ir_value value = 1; value < module->code.count; value++) {
        copier.values[value] = guard_instruction(&guard, value, language);
        if (!copier.values[value]) {
            sp_ir_copy(&copier, value);
        }
    }
    return copier.to;
}
