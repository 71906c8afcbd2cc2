// Raw and structured buffers, group memory, atomics and barriers in SPIR-V.
#include "shader/writers/spirv.h"

// A buffer whose counter is used ends with an sp_buffer_tail. These count words back from its end.
enum {
    COUNTER_FROM_END = 4,
    SIZE_FROM_END = 3,
};

static uint32_t on_words(sp_assembler *a, sp_spirv_op op, sp_operands operands)
{
    return sp_spirv_compute(a, op, sp_spirv_type(a, SP_IR_WORD, 1), operands);
}

static uint32_t point_to_word(sp_assembler *a, const sp_spirv_resource *memory, uint32_t index)
{
    uint32_t type = sp_spirv_pointer_type(a, memory->storage, sp_spirv_type(a, SP_IR_WORD, 1));
    uint32_t member = sp_spirv_word(a, 0);
    return sp_spirv_compute(a, SPV_OP_ACCESS_CHAIN, type,
                            memory->storage == SPV_STORAGE_WORKGROUP
                                ? SP_OPERANDS(memory->variable, index)
                                : SP_OPERANDS(memory->variable, member, index));
}

static uint32_t length_of(sp_assembler *a, const sp_spirv_resource *buffer)
{
    return on_words(a, SPV_OP_ARRAY_LENGTH, SP_OPERANDS(buffer->variable, 0));
}

static uint32_t point_into_tail(sp_assembler *a, const sp_spirv_resource *buffer, uint32_t from_end)
{
    uint32_t length = length_of(a, buffer);
    uint32_t distance = sp_spirv_word(a, from_end);
    return point_to_word(a, buffer, on_words(a, SPV_OP_I_SUB, SP_OPERANDS(length, distance)));
}

static uint32_t count_words(sp_assembler *a, const sp_ir_resource *view,
                            const sp_spirv_resource *memory)
{
    if (view->in_group) {
        return sp_spirv_word(a, (uint32_t)view->size / sizeof(uint32_t));
    }
    if (!(view->uses & SP_USE_COUNT)) {
        return length_of(a, memory);
    }
    uint32_t pointer = point_into_tail(a, memory, SIZE_FROM_END);
    uint32_t bytes = on_words(a, SPV_OP_LOAD, SP_OPERANDS(pointer));
    return on_words(a, SPV_OP_SHIFT_RIGHT_LOGICAL, SP_OPERANDS(bytes, sp_spirv_word(a, 2)));
}

static uint32_t query_size(sp_assembler *a, const sp_ir_resource *view,
                           const sp_spirv_resource *memory)
{
    uint32_t words = count_words(a, view, memory);
    uint32_t one = sp_spirv_word(a, 1);
    return sp_spirv_compute(a, SPV_OP_COMPOSITE_CONSTRUCT, sp_spirv_type(a, SP_IR_WORD, 4),
                            SP_OPERANDS(words, one, one, one));
}

static uint32_t step_counter(sp_assembler *a, const sp_spirv_resource *buffer, bool is_up)
{
    uint32_t pointer = point_into_tail(a, buffer, COUNTER_FROM_END);
    uint32_t scope = sp_spirv_word(a, SPV_SCOPE_DEVICE);
    uint32_t relaxed = sp_spirv_word(a, SPV_SEMANTICS_RELAXED);
    uint32_t step = sp_spirv_word(a, is_up ? 1 : UINT32_MAX);
    uint32_t old = on_words(a, SPV_OP_ATOMIC_I_ADD, SP_OPERANDS(pointer, scope, relaxed, step));
    return is_up ? old : on_words(a, SPV_OP_I_ADD, SP_OPERANDS(old, step));
}

static uint32_t value_as(sp_spirv_writer *w, sp_ir_value value, uint32_t type)
{
    uint32_t given = sp_spirv_type(w->assembler, sp_ir_at(w->module, value)->type, 1);
    return sp_spirv_cast(w->assembler, sp_spirv_value(w, value), given, type);
}

uint32_t sp_spirv_atomic(sp_spirv_writer *w, const sp_ir_access *access, uint32_t pointer,
                         uint32_t type)
{
    static const sp_spirv_op ops[] = {
        [SP_IR_ATOMIC_ADD] = SPV_OP_ATOMIC_I_ADD,
        [SP_IR_ATOMIC_AND] = SPV_OP_ATOMIC_AND,
        [SP_IR_ATOMIC_OR] = SPV_OP_ATOMIC_OR,
        [SP_IR_ATOMIC_XOR] = SPV_OP_ATOMIC_XOR,
        [SP_IR_ATOMIC_INT_MIN] = SPV_OP_ATOMIC_S_MIN,
        [SP_IR_ATOMIC_INT_MAX] = SPV_OP_ATOMIC_S_MAX,
        [SP_IR_ATOMIC_UINT_MIN] = SPV_OP_ATOMIC_U_MIN,
        [SP_IR_ATOMIC_UINT_MAX] = SPV_OP_ATOMIC_U_MAX,
        [SP_IR_ATOMIC_EXCHANGE] = SPV_OP_ATOMIC_EXCHANGE,
        [SP_IR_ATOMIC_COMPARE_EXCHANGE] = SPV_OP_ATOMIC_COMPARE_EXCHANGE,
    };
    sp_assembler *a = w->assembler;
    const sp_ir_value *values = &access->operands[SP_IR_VALUES];
    bool in_group = sp_ir_resource_of(w->module, access->operands[SP_IR_RESOURCE])->in_group;
    uint32_t scope = sp_spirv_word(a, in_group ? SPV_SCOPE_WORKGROUP : SPV_SCOPE_DEVICE);
    uint32_t relaxed = sp_spirv_word(a, SPV_SEMANTICS_RELAXED);
    uint32_t value = value_as(w, values[0], type);
    uint32_t old = sp_spirv_compute(
        a, ops[access->component], type,
        access->component == SP_IR_ATOMIC_COMPARE_EXCHANGE
            ? SP_OPERANDS(pointer, scope, relaxed, relaxed, value, value_as(w, values[1], type))
            : SP_OPERANDS(pointer, scope, relaxed, value));
    return sp_spirv_cast(a, old, type, sp_spirv_type(a, SP_IR_WORD, 1));
}

uint32_t sp_spirv_use_words(sp_spirv_writer *w, const sp_ir_access *access)
{
    sp_assembler *a = w->assembler;
    const sp_ir_value *operands = access->operands;
    const sp_spirv_resource *memory = sp_spirv_resource_of(w, operands[SP_IR_RESOURCE]);
    if (access->method == SP_IR_SIZE) {
        return query_size(a, sp_ir_resource_of(w->module, operands[SP_IR_RESOURCE]), memory);
    }
    if (access->method == SP_IR_INCREMENT || access->method == SP_IR_DECREMENT) {
        return step_counter(a, memory, access->method == SP_IR_INCREMENT);
    }
    uint32_t word = sp_spirv_type(a, SP_IR_WORD, 1);
    uint32_t pointer = point_to_word(a, memory, sp_spirv_value(w, operands[SP_IR_COORDINATES]));
    if (access->method == SP_IR_WRITE_WORD) {
        uint32_t value = value_as(w, operands[SP_IR_VALUES], word);
        sp_spirv_put(a, SP_SPIRV_CODE, SPV_OP_STORE, SP_OPERANDS(pointer, value));
        return 0;
    }
    return access->method == SP_IR_ATOMIC ? sp_spirv_atomic(w, access, pointer, word)
                                          : on_words(a, SPV_OP_LOAD, SP_OPERANDS(pointer));
}

void sp_spirv_barrier(sp_assembler *a, uint32_t barriers)
{
    bool of_device = barriers & SP_IR_SYNC_DEVICE_MEMORY;
    uint32_t memories =
        (of_device ? SPV_SEMANTICS_UNIFORM_MEMORY | SPV_SEMANTICS_IMAGE_MEMORY : 0) |
        (barriers & SP_IR_SYNC_GROUP_MEMORY ? SPV_SEMANTICS_WORKGROUP_MEMORY : 0);
    uint32_t scope = sp_spirv_word(a, of_device ? SPV_SCOPE_DEVICE : SPV_SCOPE_WORKGROUP);
    uint32_t semantics = sp_spirv_word(a, memories ? memories | SPV_SEMANTICS_ACQUIRE_RELEASE : 0);
    if (barriers & SP_IR_SYNC_THREADS) {
        uint32_t group = sp_spirv_word(a, SPV_SCOPE_WORKGROUP);
        sp_spirv_put(a, SP_SPIRV_CODE, SPV_OP_CONTROL_BARRIER,
                     SP_OPERANDS(group, scope, semantics));
    } else if (memories) {
        sp_spirv_put(a, SP_SPIRV_CODE, SPV_OP_MEMORY_BARRIER, SP_OPERANDS(scope, semantics));
    }
}
