// Pointers, loads and stores. Every index is kept inside its own array.
#include "shaderc/spirv/reader.h"

enum {
    REGISTER_WORDS = 4,
    WORD_BYTES = 4,
};

// A pointer, with its two parts.
typedef struct address {
    sp_pointer fixed;
    sp_ir_value added;
    sp_ir_value added_components;
} address;

static uint32_t storage_class_of(const address *at)
{
    return sp_operand(at->fixed.variable, 0);
}

static address address_of(const sp_spirv_reader *reader, uint32_t id)
{
    sp_parts parts = sp_value_of(reader, id);
    sp_pointer pointer = sp_record_of(reader, id)->pointer;
    sp_spirv_require(reader, pointer.variable && parts.count == 2);
    return (address){pointer, parts.values[0], parts.values[1]};
}

// --- Stepping into a child ---

// Returns the words between the children, and moves `pointer` to the first or to a struct's member.
static uint32_t enter_cbuffer_child(const sp_spirv_reader *reader, sp_pointer *pointer,
                                    uint32_t member_index)
{
    const sp_shader_member *members = reader->unit->members.items;
    const sp_shader_member *parent = &members[pointer->member];
    switch (pointer->type->op) {
    case SpvOpTypeStruct:
        pointer->member = parent->first_child + (int)member_index;
        pointer->offset += (uint32_t)members[pointer->member].offset / WORD_BYTES;
        return 0;
    case SpvOpTypeArray:
        pointer->member = parent->first_child;
        return (uint32_t)parent->stride / WORD_BYTES;
    case SpvOpTypeMatrix:
        pointer->component_step = parent->column_major ? REGISTER_WORDS : 1;
        return parent->column_major ? 1 : REGISTER_WORDS;
    default:
        return pointer->component_step;
    }
}

static address child_of(const sp_spirv_reader *reader, address at, sp_ir_value index)
{
    sp_ir_module *module = reader->module;
    const sp_instruction *type = at.fixed.type;
    bool is_struct = type->op == SpvOpTypeStruct;
    bool in_cbuffer = storage_class_of(&at) == SpvStorageClassUniform;
    uint32_t last = sp_record_of(reader, type->id)->child_count - 1;
    if (!is_struct) {
        index = sp_ir_binary(module, SP_IR_UINT_MIN, index, sp_ir_word(module, last));
    }
    bool is_fixed = sp_ir_is_constant(module, index);
    sp_spirv_require(reader, is_fixed || !is_struct);
    uint32_t number = is_fixed ? sp_ir_at(module, index)->literal : 0;
    const sp_instruction *child = sp_child_type(reader, type, number);
    uint32_t step = sp_shape_of(reader, child->id).count;
    if (in_cbuffer) {
        step = enter_cbuffer_child(reader, &at.fixed, number);
    }
    at.fixed.offset += in_cbuffer ? number * step : sp_child_offset(reader, type, number);
    at.fixed.type = child;
    if (!is_fixed && in_cbuffer && step < REGISTER_WORDS) {
        at.added_components = index;
        at.fixed.component_reach = last;
    } else if (!is_fixed) {
        sp_ir_value stride = sp_ir_word(module, in_cbuffer ? step / REGISTER_WORDS : step);
        sp_ir_value scaled = sp_ir_binary(module, SP_IR_INT_MULTIPLY, index, stride);
        at.added = sp_ir_binary(module, SP_IR_INT_ADD, at.added, scaled);
    }
    return at;
}

static void read_access_chain(sp_spirv_reader *reader, sp_parts result)
{
    address at = address_of(reader, sp_operand(reader->at, 0));
    for (uint32_t i = 1; i < reader->at->operand_count; i++) {
        at = child_of(reader, at, sp_part(reader, sp_argument(reader, i), 0, SP_PART_WORD));
    }
    sp_spirv_require(reader,
                     sp_spirv_def(&reader->spirv, reader->at->type)->op == SpvOpTypePointer);
    result.values[0] = at.added;
    result.values[1] = at.added_components;
    sp_record_of(reader, reader->at->id)->pointer = at.fixed;
}

// --- Loads and stores ---

static sp_ir_value load_uniform(const sp_spirv_reader *reader, const address *at)
{
    sp_ir_module *module = reader->module;
    sp_ir_instruction load = {
        .op = SP_IR_UNIFORM,
        .type = at->fixed.type->op == SpvOpTypeFloat ? SP_IR_FLOAT : SP_IR_WORD,
        .operands = {at->added},
        .index = sp_record_of(reader, at->fixed.variable->id)->first_resource,
        .literal = at->fixed.offset,
    };
    sp_ir_value value = sp_ir_add(module, load);
    for (uint32_t i = 1; i <= at->fixed.component_reach; i++) {
        sp_ir_value is_chosen =
            sp_ir_binary(module, SP_IR_INT_EQUAL, at->added_components, sp_ir_word(module, i));
        load.literal++;
        value = sp_ir_select(module, is_chosen, sp_ir_add(module, load), value);
    }
    return value;
}

// Returns the end of what it has written.
static sp_ir_value *load_uniforms(const sp_spirv_reader *reader, address at, sp_ir_value *out)
{
    uint32_t count = sp_record_of(reader, at.fixed.type->id)->child_count;
    if (count == 0 && at.fixed.type->op != SpvOpTypeStruct) {
        *out++ = load_uniform(reader, &at);
    }
    for (uint32_t i = 0; i < count; i++) {
        out = load_uniforms(reader, child_of(reader, at, sp_ir_word(reader->module, i)), out);
    }
    return out;
}

static sp_ir_value first_element(sp_ir_module *module, const address *at, uint32_t extra)
{
    return sp_ir_binary(module, SP_IR_INT_ADD, at->added,
                        sp_ir_word(module, at->fixed.offset + extra));
}

static void require_pointee(const sp_spirv_reader *reader, const address *at, sp_parts value)
{
    sp_parts shape = sp_shape_of(reader, at->fixed.type->id);
    sp_spirv_require(reader, value.count == shape.count);
    sp_require_fit(reader, value, shape, 0);
}

static void load_through(sp_spirv_reader *reader, uint32_t pointer, sp_parts result)
{
    address at = address_of(reader, pointer);
    const sp_id_record *variable = sp_record_of(reader, at.fixed.variable->id);
    require_pointee(reader, &at, result);
    if (variable->storage.exists) {
        sp_load_parts(reader, variable->storage, first_element(reader->module, &at, 0), result);
    } else if (storage_class_of(&at) == SpvStorageClassUniform) {
        load_uniforms(reader, at, result.values);
    } else {
        for (uint32_t i = 0; i < result.count; i++) {
            result.values[i] = first_element(reader->module, &at, variable->first_resource + i + 1);
        }
    }
}

void sp_store_through(sp_spirv_reader *reader, uint32_t pointer, sp_parts value)
{
    address at = address_of(reader, pointer);
    sp_storage storage = sp_record_of(reader, at.fixed.variable->id)->storage;
    if (!storage.exists) {
        sp_spirv_refuse(reader, "a cbuffer, texture or sampler can only be read");
    }
    require_pointee(reader, &at, value);
    sp_store_parts(reader, storage, first_element(reader->module, &at, 0), value);
}

// Its storage or its registers have been seen to.
static void read_variable(sp_spirv_reader *reader, sp_parts result)
{
    const sp_instruction *variable = reader->at;
    sp_id_record *record = sp_record_of(reader, variable->id);
    record->parts = result;
    record->pointer.variable = variable;
    record->pointer.type = sp_spirv_pointee(&reader->spirv, variable->id);
    record->pointer.component_step = 1;
    if (variable->operand_count > 1 && record->storage.exists) {
        sp_store_through(reader, variable->id, sp_argument(reader, 1));
    }
}

static void copy_memory(sp_spirv_reader *reader)
{
    uint32_t source = sp_operand(reader->at, 1);
    sp_parts value = sp_new_parts(reader, sp_spirv_pointee(&reader->spirv, source)->id);
    load_through(reader, source, value);
    sp_store_through(reader, sp_operand(reader->at, 0), value);
}

bool sp_read_memory(sp_spirv_reader *reader, sp_parts result)
{
    switch (reader->at->op) {
    case SpvOpVariable:
        read_variable(reader, result);
        return true;
    case SpvOpAccessChain:
    case SpvOpInBoundsAccessChain:
        read_access_chain(reader, result);
        return true;
    case SpvOpLoad:
        load_through(reader, sp_operand(reader->at, 0), result);
        return true;
    case SpvOpStore:
        sp_store_through(reader, sp_operand(reader->at, 0), sp_argument(reader, 1));
        return true;
    case SpvOpCopyMemory:
        copy_memory(reader);
        return true;
    default:
        return false;
    }
}
