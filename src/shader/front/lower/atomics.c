// What threads agree by: the Interlocked functions and methods, and barriers.
#include "shader/front/lower/lowering.h"

static sp_ir_atomic atomic_named(const char *name, bool is_signed)
{
    static const struct {
        const char *names;
        sp_ir_atomic of_uint;
        sp_ir_atomic of_int;
    } atomics[] = {
        {"Add", SP_IR_ATOMIC_ADD, SP_IR_ATOMIC_ADD},
        {"And", SP_IR_ATOMIC_AND, SP_IR_ATOMIC_AND},
        {"Or", SP_IR_ATOMIC_OR, SP_IR_ATOMIC_OR},
        {"Xor", SP_IR_ATOMIC_XOR, SP_IR_ATOMIC_XOR},
        {"Min", SP_IR_ATOMIC_UINT_MIN, SP_IR_ATOMIC_INT_MIN},
        {"Max", SP_IR_ATOMIC_UINT_MAX, SP_IR_ATOMIC_INT_MAX},
        {"Exchange", SP_IR_ATOMIC_EXCHANGE, SP_IR_ATOMIC_EXCHANGE},
        {"CompareExchange CompareStore", SP_IR_ATOMIC_COMPARE_EXCHANGE,
         SP_IR_ATOMIC_COMPARE_EXCHANGE},
    };
    size_t row = 0;
    while (!sp_is_among(name + strlen("Interlocked"), atomics[row].names)) {
        row++;
    }
    return is_signed ? atomics[row].of_int : atomics[row].of_uint;
}

// An argument as a word of a destination. A float that Min or Max takes goes through int, and any
// other through uint, as with Microsoft's compiler.
static sp_ir_value word_of_argument(const sp_builtin_call *call, uint32_t index, sp_base held,
                                    sp_ir_atomic atomic)
{
    bool compares = atomic >= SP_IR_ATOMIC_INT_MIN && atomic <= SP_IR_ATOMIC_UINT_MAX;
    sp_base base = sp_is_float(held) ? held : compares ? SP_BASE_INT : SP_BASE_UINT;
    sp_ir_value scalar = sp_convert_scalar(call->lowering, *call->in[index],
                                           call->expression->parameters[index]->base, base);
    return sp_word_of_scalar(call->lowering, scalar, base);
}

// The arguments are the destination, any value to compare with, the value, and any output.
static void change(const sp_builtin_call *call, sp_ir_access access, sp_base held)
{
    const sp_expression *expression = call->expression;
    sp_ir_atomic atomic = atomic_named(expression->token->name->text, sp_is_signed(held));
    uint32_t value = atomic == SP_IR_ATOMIC_COMPARE_EXCHANGE ? 2 : 1;
    access.method = SP_IR_ATOMIC;
    access.component = (int)atomic;
    access.operands[SP_IR_VALUES] = word_of_argument(call, value, held, atomic);
    if (value == 2) {
        access.operands[SP_IR_VALUES + 1] = word_of_argument(call, 1, held, atomic);
    }
    sp_ir_value used = sp_ir_use(call->module, &access);
    if (expression->operands.count > value + 1) {
        sp_ir_value old = sp_ir_result(call->module, used, SP_IR_WORD, 0);
        *call->in[value + 1] = sp_scalar_of_word(call->lowering, old, held);
    }
}

void sp_lower_atomic(const sp_builtin_call *call)
{
    sp_ir_access access;
    if (!sp_reach_scalar(call->lowering, call->destination, &access)) {
        sp_refuse(call->lowering->compilation, call->module->position,
                  "%s needs a groupshared variable, or an element of an RW buffer or texture of "
                  "single 32-bit values",
                  call->expression->token->name->text);
    }
    change(call, access, call->base);
}

// Bytes have no type, so the value's says whether they have a sign.
void sp_lower_raw_atomic(const sp_builtin_call *call)
{
    sp_base given = call->expression->parameters[1]->base;
    change(call, sp_reach_bytes(call, 0),
           sp_is_signed(given) || sp_is_float(given) ? SP_BASE_INT : SP_BASE_UINT);
}

void sp_lower_barrier(const sp_builtin_call *call)
{
    const char *name = call->expression->intrinsic->name;
    sp_stages stage = call->module->stage;
    uint32_t barriers = (strstr(name, "Sync") ? SP_IR_SYNC_THREADS : 0) |
                        (name[0] != 'D' ? SP_IR_SYNC_GROUP_MEMORY : 0) |
                        (name[0] != 'G' ? SP_IR_SYNC_DEVICE_MEMORY : 0);
    if (stage != SP_STAGE_COMPUTE && barriers != SP_IR_SYNC_DEVICE_MEMORY) {
        sp_refused_value(call->lowering, &sp_void_type,
                         sp_take_printed(call->lowering->compilation,
                                         "%s needs a group, which only a compute shader has",
                                         name));
    } else if (stage & (SP_STAGE_COMPUTE | SP_STAGE_PIXEL)) {
        sp_ir_add(call->module, (sp_ir_instruction){SP_IR_BARRIER, .literal = barriers});
    }
}
