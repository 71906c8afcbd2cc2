// Guards for derivatives, cbuffers and textures. Those for arithmetic are in gpu_arithmetic.c.
#include "shader/passes/gpu_arithmetic.h"

typedef struct guarder {
    sp_ir_copier copier;
    sp_ir_value *in_range; // For an ACCESS of the old module, a bool of the new one, or 0.
} guarder;

enum {
    MIPS_RESULT = 3
};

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

// --- Resources ---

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

static sp_ir_value measure(sp_ir_module *to, sp_ir_value resource, sp_ir_value level)
{
    sp_ir_access size = {SP_IR_SIZE,
                         .operands = {[SP_IR_RESOURCE] = resource, [SP_IR_LEVEL] = level}};
    return sp_ir_use(to, &size);
}

// Moves a level that the texture lacks to 0, and returns whether the texture has it.
static sp_ir_value guard_level(sp_ir_module *to, sp_ir_value *operands)
{
    sp_ir_value zero = sp_ir_word(to, 0);
    sp_ir_value *level = &operands[SP_IR_LEVEL];
    if (!*level || *level == zero) {
        *level = zero;
        return sp_ir_bool(to, true);
    }
    sp_ir_value top = measure(to, operands[SP_IR_RESOURCE], zero);
    sp_ir_value mips = sp_ir_result(to, top, SP_IR_WORD, MIPS_RESULT);
    sp_ir_value exists = sp_ir_binary(to, SP_IR_UINT_LESS, *level, mips);
    *level = sp_ir_select(to, exists, *level, zero);
    return exists;
}

// Likewise for the coordinates of a FETCH.
static sp_ir_value guard_texel(sp_ir_module *to, sp_ir_value *operands, sp_ir_value exists)
{
    sp_ir_value size = measure(to, operands[SP_IR_RESOURCE], operands[SP_IR_LEVEL]);
    for (int i = 0; i < 3 && operands[SP_IR_COORDINATES + i]; i++) {
        sp_ir_value *coordinate = &operands[SP_IR_COORDINATES + i];
        if (operands[SP_IR_OFFSET + i]) {
            *coordinate = sp_ir_binary(to, SP_IR_INT_ADD, *coordinate, operands[SP_IR_OFFSET + i]);
            operands[SP_IR_OFFSET + i] = 0;
        }
        sp_ir_value extent = sp_ir_result(to, size, SP_IR_WORD, i);
        sp_ir_value is_inside = sp_ir_binary(to, SP_IR_UINT_LESS, *coordinate, extent);
        *coordinate = sp_ir_select(to, is_inside, *coordinate, sp_ir_word(to, 0));
        exists = sp_ir_binary(to, SP_IR_AND, exists, is_inside);
    }
    return exists;
}

// Outside a texture, Vulkan and OpenGL give undefined values.
static sp_ir_value guard_access(guarder *g, sp_ir_value value, sp_ir_access access)
{
    sp_ir_module *to = g->copier.to;
    if (access.method == SP_IR_FETCH || access.method == SP_IR_SIZE) {
        g->in_range[value] = guard_level(to, access.operands);
    }
    if (access.method == SP_IR_FETCH) {
        g->in_range[value] = guard_texel(to, access.operands, g->in_range[value]);
    }
    return sp_ir_use(to, &access);
}

static sp_ir_value guard_result(const guarder *g, sp_ir_value access, sp_ir_instruction result)
{
    sp_ir_module *to = g->copier.to;
    sp_ir_value value = sp_ir_add(to, result);
    bool counts_mips = sp_ir_at(g->copier.from, access)->access->method == SP_IR_SIZE &&
                       result.literal == MIPS_RESULT;
    return g->in_range[access] && !counts_mips
               ? sp_ir_select(to, g->in_range[access], value, sp_ir_constant(to, result.type, 0))
               : value;
}

// Returns 0 for an instruction that needs no guard.
static sp_ir_value guard_instruction(guarder *g, sp_ir_value value, sp_gpu_language language)
{
    sp_ir_module *to = g->copier.to;
    sp_ir_instruction at = sp_ir_translate(&g->copier, value);
    switch (at.op) {
    case SP_IR_DDX_COARSE:
    case SP_IR_DDY_COARSE:
        return coarse_derivative(to, at.op, at.operands[0]);
    case SP_IR_UNIFORM:
        return read_as_word(to, at);
    case SP_IR_ACCESS:
        return guard_access(g, value, *at.access);
    case SP_IR_RESULT:
        return guard_result(g, sp_ir_at(g->copier.from, value)->operands[0], at);
    default:
        return sp_guard_arithmetic(to, &at, language);
    }
}

const sp_ir_module *sp_guard_for_gpu(const sp_ir_module *module, sp_gpu_language language)
{
    guarder g = {sp_ir_begin_copy(module)};
    g.in_range = sp_take(module->compilation, module->code.count, sizeof *g.in_range);
    for (sp_ir_value value = 1; value < module->code.count; value++) {
        g.copier.values[value] = guard_instruction(&g, value, language);
        if (!g.copier.values[value]) {
            sp_ir_copy(&g.copier, value);
        }
    }
    return g.copier.to;
}
