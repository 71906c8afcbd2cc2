// Out of range, Vulkan and OpenGL read undefined values and may write anywhere in a buffer. So each
// address is tested: a read goes to address 0 and gives zeros, and an effect is skipped.
#include "shader/passes/gpu_accesses.h"

enum {
    DEPTH_RESULT = 2,
    MIPS_RESULT = 3,
};

static bool has_mips(const sp_ir_resource *view)
{
    return view->kind == SP_REGISTER_TEXTURE && view->view_kind == SP_VIEW_TEXTURE;
}

static sp_ir_value measure(sp_access_guard *guard, sp_ir_value handle, sp_ir_value level)
{
    sp_ir_module *to = guard->copier->to;
    sp_ir_access size = {SP_IR_SIZE,
                         .operands = {[SP_IR_RESOURCE] = handle, [SP_IR_LEVEL] = level}};
    if (level && level != sp_ir_word(to, 0)) {
        return sp_ir_use(to, &size);
    }
    sp_ir_value *known = &guard->sizes[sp_ir_at(to, handle)->literal - 1];
    if (!*known || !sp_ir_is_visible(to, *known)) {
        *known = sp_ir_use(to, &size);
    }
    return *known;
}

// Moves a number that is not below a limit to 0, and returns whether it was.
static sp_ir_value confine(sp_ir_module *to, sp_ir_value *number, sp_ir_value limit)
{
    sp_ir_value is_below = sp_ir_binary(to, SP_IR_UINT_LESS, *number, limit);
    *number = sp_ir_select(to, is_below, *number, sp_ir_word(to, 0));
    return is_below;
}

// Likewise for a mip or a sample.
static sp_ir_value confine_level(sp_access_guard *guard, const sp_ir_resource *view,
                                 sp_ir_value *operands)
{
    sp_ir_module *to = guard->copier->to;
    sp_ir_value zero = sp_ir_word(to, 0);
    sp_ir_value *level = &operands[SP_IR_LEVEL];
    *level = !*level && has_mips(view) ? zero : *level;
    if (!*level || *level == zero) {
        return sp_ir_bool(to, true);
    }
    sp_ir_value top = measure(guard, operands[SP_IR_RESOURCE], has_mips(view) ? zero : 0);
    return confine(to, level, sp_ir_result(to, top, SP_IR_WORD, MIPS_RESULT));
}

static sp_ir_value extent_of(sp_access_guard *guard, const sp_ir_resource *view, sp_ir_value size,
                             int axis)
{
    sp_ir_module *to = guard->copier->to;
    bool is_layer = axis == 1 && view->texture_kind == SP_TEXTURE_1D_ARRAY;
    return view->in_group ? sp_ir_word(to, (uint32_t)view->size / sizeof(uint32_t))
                          : sp_ir_result(to, size, SP_IR_WORD, is_layer ? DEPTH_RESULT : axis);
}

// Likewise for the whole address of a texel or a word.
static sp_ir_value confine_address(sp_access_guard *guard, const sp_ir_resource *view,
                                   sp_ir_value *operands)
{
    sp_ir_module *to = guard->copier->to;
    sp_ir_value exists = confine_level(guard, view, operands);
    sp_ir_value level = has_mips(view) ? operands[SP_IR_LEVEL] : 0;
    sp_ir_value size = view->in_group ? 0 : measure(guard, operands[SP_IR_RESOURCE], level);
    for (int i = 0; i < 3 && operands[SP_IR_COORDINATES + i]; i++) {
        sp_ir_value *coordinate = &operands[SP_IR_COORDINATES + i];
        if (operands[SP_IR_OFFSET + i]) {
            *coordinate = sp_ir_binary(to, SP_IR_INT_ADD, *coordinate, operands[SP_IR_OFFSET + i]);
            operands[SP_IR_OFFSET + i] = 0;
        }
        sp_ir_value is_inside = confine(to, coordinate, extent_of(guard, view, size, i));
        exists = sp_ir_binary(to, SP_IR_AND, exists, is_inside);
    }
    return exists;
}

sp_ir_value sp_use_only_if(sp_ir_module *to, sp_ir_value condition, const sp_ir_access *effect)
{
    bool gives_word = effect->method >= SP_IR_ATOMIC;
    uint32_t variable = gives_word ? sp_ir_declare(to, SP_IR_WORD, 1) : 0;
    sp_ir_statement(to, SP_IR_IF, condition);
    sp_ir_value used = sp_ir_use(to, effect);
    if (gives_word) {
        sp_ir_store(to, variable, 0, sp_ir_result(to, used, SP_IR_WORD, 0));
    }
    sp_ir_statement(to, SP_IR_END, 0);
    return gives_word ? sp_ir_load(to, variable, 0) : used;
}

sp_access_guard sp_begin_access_guard(const sp_ir_copier *copier)
{
    const sp_ir_module *from = copier->from;
    return (sp_access_guard){
        copier, sp_take(from->compilation, from->code.count, sizeof(sp_ir_value)),
        sp_take(from->compilation, from->resources.count, sizeof(sp_ir_value))};
}

sp_ir_value sp_guard_access(sp_access_guard *guard, sp_ir_value value, sp_ir_access access)
{
    sp_ir_module *to = guard->copier->to;
    const sp_ir_resource *view = sp_ir_resource_of(to, access.operands[SP_IR_RESOURCE]);
    switch (access.method) {
    case SP_IR_SIZE:
        guard->in_range[value] = confine_level(guard, view, access.operands);
        break;
    case SP_IR_FETCH:
    case SP_IR_READ_WORD:
        guard->in_range[value] = confine_address(guard, view, access.operands);
        break;
    case SP_IR_WRITE_TEXEL:
    case SP_IR_WRITE_WORD:
    case SP_IR_ATOMIC: {
        sp_ir_value exists = confine_address(guard, view, access.operands);
        if (exists != sp_ir_bool(to, true)) {
            return sp_use_only_if(to, exists, &access);
        }
        break;
    }
    default:
        break;
    }
    return sp_ir_use(to, &access);
}

sp_ir_value sp_guard_result(const sp_access_guard *guard, sp_ir_value access,
                            sp_ir_instruction result)
{
    sp_ir_module *to = guard->copier->to;
    sp_ir_value value = sp_copy_result(to, result);
    bool counts_mips = sp_ir_at(guard->copier->from, access)->access->method == SP_IR_SIZE &&
                       result.literal == MIPS_RESULT;
    return guard->in_range[access] && !counts_mips
               ? sp_ir_select(to, guard->in_range[access], value,
                              sp_ir_constant(to, result.type, 0))
               : value;
}
