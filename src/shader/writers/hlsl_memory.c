// Words in HLSL: raw and structured buffers, which are both ByteAddressBuffers, and groupshared
// variables, which are arrays. Also atomics and barriers.
#include "shader/writers/hlsl.h"

// Of a buffer that is bound with its sp_buffer_tail: how far from the end these two lie, in bytes.
enum {
    COUNTER_FROM_END = 16,
    SIZE_FROM_END = 12,
};

// No buffer reaches this word, and the address of a later one would wrap around.
#define LAST_WORD 0x3fffffffu

typedef enum sign {
    EITHER,
    SIGNED,
    UNSIGNED,
} sign;

static const struct atomic {
    const char *function;
    sign sign;
    const char *choice; // The function that gives what is stored, where the sign matters.
} atomics[] = {
    [SP_IR_ATOMIC_ADD] = {"InterlockedAdd"},
    [SP_IR_ATOMIC_AND] = {"InterlockedAnd"},
    [SP_IR_ATOMIC_OR] = {"InterlockedOr"},
    [SP_IR_ATOMIC_XOR] = {"InterlockedXor"},
    [SP_IR_ATOMIC_INT_MIN] = {"InterlockedMin", SIGNED, "min"},
    [SP_IR_ATOMIC_INT_MAX] = {"InterlockedMax", SIGNED, "max"},
    [SP_IR_ATOMIC_UINT_MIN] = {"InterlockedMin", UNSIGNED, "min"},
    [SP_IR_ATOMIC_UINT_MAX] = {"InterlockedMax", UNSIGNED, "max"},
    [SP_IR_ATOMIC_EXCHANGE] = {"InterlockedExchange"},
    [SP_IR_ATOMIC_COMPARE_EXCHANGE] = {"InterlockedCompareExchange"},
};

// --- Atomics ---

void sp_hlsl_choose_signs(sp_hlsl_writer *w)
{
    const sp_ir_module *module = w->module;
    w->is_signed = sp_take(w->compilation, module->resources.count, sizeof *w->is_signed);
    for (sp_ir_value value = 1; value < module->code.count; value++) {
        const sp_ir_instruction *at = sp_ir_at(module, value);
        if (at->op == SP_IR_ACCESS && at->access->method == SP_IR_ATOMIC &&
            atomics[at->access->component].sign == SIGNED) {
            const sp_ir_resource *resource =
                sp_ir_resource_of(module, at->access->operands[SP_IR_RESOURCE]);
            w->is_signed[resource - module->resources.items] = true;
        }
    }
}

// `owner` is empty, or a buffer and a dot.
static void call_atomic(sp_hlsl_writer *w, const sp_ir_access *access, const char *owner,
                        const char *place, const char *type, const char *name)
{
    const sp_ir_value *values = &access->operands[SP_IR_VALUES];
    const char *list = place;
    for (int i = access->component == SP_IR_ATOMIC_COMPARE_EXCHANGE; i >= 0; i--) {
        list =
            sp_take_printed(w->compilation, "%s, (%s)%s", list, type, sp_hlsl_value(w, values[i]));
    }
    sp_hlsl_line(w, "%s old_%s;", type, name);
    sp_hlsl_line(w, "%s%s(%s, old_%s);", owner, atomics[access->component].function, list, name);
    sp_hlsl_line(w, "uint1 %s = old_%s;", name, name);
}

// An element's type decides the sign of its minimum and maximum, so the other sign takes a loop.
static void retry_atomic(sp_hlsl_writer *w, const sp_ir_access *access, const char *place,
                         bool is_signed, const char *name)
{
    const char *own = is_signed ? "int" : "uint";
    const char *other = is_signed ? "uint" : "int";
    sp_hlsl_line(w, "%s old_%s = 0;", own, name);
    sp_hlsl_line(w, "[allow_uav_condition] [loop] for (;;) {");
    sp_hlsl_line(w, "    %s guess = old_%s;", own, name);
    sp_hlsl_line(w, "    InterlockedCompareExchange(%s, guess, (%s)%s((%s)guess, (%s)%s), old_%s);",
                 place, own, atomics[access->component].choice, other, other,
                 sp_hlsl_value(w, access->operands[SP_IR_VALUES]), name);
    sp_hlsl_line(w, "    if (old_%s == guess) break;", name);
    sp_hlsl_line(w, "}");
    sp_hlsl_line(w, "uint1 %s = old_%s;", name, name);
}

void sp_hlsl_atomic(sp_hlsl_writer *w, const sp_ir_access *access, const char *place,
                    bool is_signed, const char *name)
{
    if (atomics[access->component].sign == (is_signed ? UNSIGNED : SIGNED)) {
        retry_atomic(w, access, place, is_signed, name);
    } else {
        call_atomic(w, access, "", place, is_signed ? "int" : "uint", name);
    }
}

// --- Words ---

static void access_group(sp_hlsl_writer *w, const sp_ir_resource *variable,
                         const sp_ir_access *access, const char *name)
{
    if (access->method == SP_IR_SIZE) {
        sp_hlsl_line(w, "uint4 %s = %d;", name, variable->size / 4);
        return;
    }
    const char *place =
        sp_take_printed(w->compilation, "%s[%s]", sp_hlsl_resource_name(w, variable),
                        sp_hlsl_value(w, access->operands[SP_IR_COORDINATES]));
    if (access->method == SP_IR_READ_WORD) {
        sp_hlsl_line(w, "uint1 %s = %s;", name, place);
    } else if (access->method == SP_IR_WRITE_WORD) {
        sp_hlsl_line(w, "%s = %s;", place, sp_hlsl_value(w, access->operands[SP_IR_VALUES]));
    } else {
        sp_hlsl_atomic(w, access, place, w->is_signed[variable - w->module->resources.items], name);
    }
}

static const char *address_of(const sp_hlsl_writer *w, const sp_ir_access *access)
{
    sp_ir_value word = access->operands[SP_IR_COORDINATES];
    if (sp_ir_is_constant(w->module, word)) {
        uint32_t number = sp_ir_at(w->module, word)->literal;
        return sp_hlsl_literal(w, SP_IR_WORD, (number < LAST_WORD ? number : LAST_WORD) * 4);
    }
    return sp_take_printed(w->compilation, "min(%s, 0x%xu) * 4u", sp_hlsl_value(w, word),
                           LAST_WORD);
}

static void use_extent(sp_hlsl_writer *w, const sp_ir_resource *resource, sp_ir_method method,
                       const char *name)
{
    const char *buffer = sp_hlsl_resource_name(w, resource);
    sp_hlsl_line(w, "uint end_%s;", name);
    sp_hlsl_line(w, "%s.GetDimensions(end_%s);", buffer, name);
    if (method != SP_IR_SIZE) {
        bool adds = method == SP_IR_INCREMENT;
        sp_hlsl_line(w, "uint old_%s;", name);
        sp_hlsl_line(w, "%s.InterlockedAdd(end_%s - %du, %s, old_%s);", buffer, name,
                     COUNTER_FROM_END, adds ? "1u" : "0xffffffffu", name);
        sp_hlsl_line(w, "uint1 %s = old_%s%s;", name, name, adds ? "" : " - 1u");
    } else if (resource->uses & SP_USE_COUNT) {
        sp_hlsl_line(w, "uint4 %s = %s.Load(end_%s - %du) >> 2u;", name, buffer, name,
                     SIZE_FROM_END);
    } else {
        sp_hlsl_line(w, "uint4 %s = end_%s >> 2u;", name, name);
    }
}

void sp_hlsl_access_words(sp_hlsl_writer *w, const sp_ir_access *access, const char *name)
{
    const sp_ir_resource *resource = sp_ir_resource_of(w->module, access->operands[SP_IR_RESOURCE]);
    if (resource->in_group) {
        access_group(w, resource, access, name);
        return;
    }
    const char *buffer = sp_hlsl_resource_name(w, resource);
    switch (access->method) {
    case SP_IR_READ_WORD:
        sp_hlsl_line(w, "uint1 %s = %s.Load(%s);", name, buffer, address_of(w, access));
        break;
    case SP_IR_WRITE_WORD:
        sp_hlsl_line(w, "%s.Store(%s, %s);", buffer, address_of(w, access),
                     sp_hlsl_value(w, access->operands[SP_IR_VALUES]));
        break;
    case SP_IR_ATOMIC:
        // In a buffer's methods, the operand's type decides the sign.
        call_atomic(w, access, sp_take_printed(w->compilation, "%s.", buffer),
                    address_of(w, access),
                    atomics[access->component].sign == SIGNED ? "int" : "uint", name);
        break;
    default:
        use_extent(w, resource, access->method, name);
    }
}

void sp_hlsl_barrier(sp_hlsl_writer *w, sp_ir_barriers barriers)
{
    bool group = barriers & SP_IR_SYNC_GROUP_MEMORY;
    bool device = barriers & SP_IR_SYNC_DEVICE_MEMORY;
    sp_hlsl_line(w, "%sMemoryBarrier%s();",
                 !device ? "Group"
                 : group ? "All"
                         : "Device",
                 barriers & SP_IR_SYNC_THREADS ? "WithGroupSync" : "");
}
