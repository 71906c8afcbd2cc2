#include "shader/writers/spirv_words.h"

#include "base/hash.h"

#include <string.h>

enum {
    HEADER_WORDS = 5,
    BUCKET_COUNT = 4096,
};

typedef struct sp_shared_global {
    struct sp_shared_global *next;
    sp_spirv_op op;
    uint32_t type;
    uint32_t id;
    uint32_t first_operand; // In its section.
    uint32_t operand_count;
} sp_shared_global;

uint32_t sp_spirv_id(sp_assembler *a)
{
    return ++a->last_id;
}

static void put_words(sp_assembler *a, sp_spirv_section section, sp_operands operands)
{
    for (uint32_t i = 0; i < operands.count; i++) {
        SP_APPEND(a->compilation, a->sections[section], operands.words[i]);
    }
}

static void put_opcode(sp_assembler *a, sp_spirv_section section, sp_spirv_op op, uint32_t operands)
{
    put_words(a, section, SP_OPERANDS((operands + 1) << 16 | op));
}

void sp_spirv_put(sp_assembler *a, sp_spirv_section section, sp_spirv_op op, sp_operands operands)
{
    put_opcode(a, section, op, operands.count);
    put_words(a, section, operands);
}

uint32_t sp_spirv_define(sp_assembler *a, sp_spirv_section section, sp_spirv_op op, uint32_t type,
                         sp_operands operands)
{
    uint32_t id = sp_spirv_id(a);
    put_opcode(a, section, op, operands.count + (type ? 2 : 1));
    put_words(a, section, type ? SP_OPERANDS(type, id) : SP_OPERANDS(id));
    put_words(a, section, operands);
    return id;
}

uint32_t sp_spirv_share(sp_assembler *a, sp_spirv_op op, uint32_t type, sp_operands operands)
{
    if (!a->buckets) {
        a->buckets = sp_take(a->compilation, BUCKET_COUNT, sizeof(sp_shared_global *));
    }
    const sp_spirv_words *globals = &a->sections[SP_SPIRV_GLOBALS];
    size_t size = operands.count * sizeof(uint32_t);
    sp_shared_global **bucket =
        &a->buckets[(sp_hash_bytes(operands.words, size) + op) % BUCKET_COUNT];
    for (const sp_shared_global *known = *bucket; known; known = known->next) {
        if (known->op == op && known->type == type && known->operand_count == operands.count &&
            (!size || memcmp(&globals->items[known->first_operand], operands.words, size) == 0)) {
            return known->id;
        }
    }
    uint32_t id = sp_spirv_define(a, SP_SPIRV_GLOBALS, op, type, operands);
    sp_shared_global *added = sp_take(a->compilation, 1, sizeof *added);
    *added =
        (sp_shared_global){*bucket, op, type, id, globals->count - operands.count, operands.count};
    *bucket = added;
    return id;
}

uint32_t sp_spirv_compute(sp_assembler *a, sp_spirv_op op, uint32_t type, sp_operands operands)
{
    return sp_spirv_define(a, SP_SPIRV_CODE, op, type, operands);
}

void sp_spirv_require(sp_assembler *a, uint32_t capability)
{
    const sp_spirv_words *known = &a->sections[SP_SPIRV_CAPABILITIES];
    for (uint32_t i = 1; i < known->count; i += 2) {
        if (known->items[i] == capability) {
            return;
        }
    }
    sp_spirv_put(a, SP_SPIRV_CAPABILITIES, SPV_OP_CAPABILITY, SP_OPERANDS(capability));
}

void sp_spirv_decorate(sp_assembler *a, sp_operands operands)
{
    sp_spirv_put(a, SP_SPIRV_DECORATIONS, SPV_OP_DECORATE, operands);
}

// --- Types, constants and variables ---

uint32_t sp_spirv_vector_type(sp_assembler *a, uint32_t scalar, uint32_t components)
{
    return components == 1
               ? scalar
               : sp_spirv_share(a, SPV_OP_TYPE_VECTOR, 0, SP_OPERANDS(scalar, components));
}

uint32_t sp_spirv_type(sp_assembler *a, sp_ir_type type, uint32_t components)
{
    static const struct {
        sp_spirv_op op;
        uint32_t operand_count;
    } scalars[] = {
        [SP_IR_VOID] = {SPV_OP_TYPE_VOID, 0},
        [SP_IR_BOOL] = {SPV_OP_TYPE_BOOL, 0},
        [SP_IR_WORD] = {SPV_OP_TYPE_INT, 2},
        [SP_IR_FLOAT] = {SPV_OP_TYPE_FLOAT, 1},
    };
    static const uint32_t width_and_sign[] = {32, 0};
    sp_operands operands = {width_and_sign, scalars[type].operand_count};
    return sp_spirv_vector_type(a, sp_spirv_share(a, scalars[type].op, 0, operands), components);
}

uint32_t sp_spirv_declared_type(sp_assembler *a, sp_scalar_type type, uint32_t components)
{
    if (type != SP_SCALAR_INT) {
        return sp_spirv_type(a, type == SP_SCALAR_FLOAT ? SP_IR_FLOAT : SP_IR_WORD, components);
    }
    uint32_t scalar = sp_spirv_share(a, SPV_OP_TYPE_INT, 0, SP_OPERANDS(32, 1));
    return sp_spirv_vector_type(a, scalar, components);
}

uint32_t sp_spirv_array_type(sp_assembler *a, uint32_t element, uint32_t length)
{
    return sp_spirv_share(a, SPV_OP_TYPE_ARRAY, 0, SP_OPERANDS(element, sp_spirv_word(a, length)));
}

uint32_t sp_spirv_pointer_type(sp_assembler *a, uint32_t storage, uint32_t pointee)
{
    return sp_spirv_share(a, SPV_OP_TYPE_POINTER, 0, SP_OPERANDS(storage, pointee));
}

uint32_t sp_spirv_constant(sp_assembler *a, sp_ir_type type, uint32_t bits)
{
    uint32_t scalar = sp_spirv_type(a, type, 1);
    if (type == SP_IR_BOOL) {
        sp_spirv_op op = bits ? SPV_OP_CONSTANT_TRUE : SPV_OP_CONSTANT_FALSE;
        return sp_spirv_share(a, op, scalar, SP_NO_OPERANDS);
    }
    return sp_spirv_share(a, SPV_OP_CONSTANT, scalar, SP_OPERANDS(bits));
}

uint32_t sp_spirv_specialized(sp_assembler *a, uint32_t number, uint32_t otherwise)
{
    uint32_t id = sp_spirv_define(a, SP_SPIRV_GLOBALS, SPV_OP_SPEC_CONSTANT,
                                  sp_spirv_type(a, SP_IR_WORD, 1), SP_OPERANDS(otherwise));
    sp_spirv_decorate(a, SP_OPERANDS(id, SPV_DECORATION_SPEC_ID, number));
    return id;
}

uint32_t sp_spirv_cast(sp_assembler *a, uint32_t value, uint32_t from, uint32_t to)
{
    return from == to ? value : sp_spirv_compute(a, SPV_OP_BITCAST, to, SP_OPERANDS(value));
}

uint32_t sp_spirv_variable(sp_assembler *a, uint32_t storage, uint32_t type, uint32_t initializer)
{
    return sp_spirv_define(a, storage == SPV_STORAGE_FUNCTION ? SP_SPIRV_LOCALS : SP_SPIRV_GLOBALS,
                           SPV_OP_VARIABLE, sp_spirv_pointer_type(a, storage, type),
                           initializer ? SP_OPERANDS(storage, initializer) : SP_OPERANDS(storage));
}

// --- The module ---

uint32_t sp_spirv_start_of(const sp_assembler *a, sp_spirv_section section)
{
    uint32_t start = HEADER_WORDS;
    for (sp_spirv_section before = 0; before < section; before++) {
        start += a->sections[before].count;
    }
    return start;
}

const uint32_t *sp_spirv_join(const sp_assembler *a)
{
    const uint32_t header[HEADER_WORDS] = {SPV_MAGIC_NUMBER, SPV_VERSION_1_3, 0, a->last_id + 1, 0};
    uint32_t *words =
        sp_take(a->compilation, sp_spirv_start_of(a, SP_SPIRV_SECTION_COUNT), sizeof *words);
    memcpy(words, header, sizeof header);
    for (sp_spirv_section section = 0; section < SP_SPIRV_SECTION_COUNT; section++) {
        const sp_spirv_words *part = &a->sections[section];
        if (part->count) {
            memcpy(&words[sp_spirv_start_of(a, section)], part->items, part->count * sizeof *words);
        }
    }
    return words;
}
