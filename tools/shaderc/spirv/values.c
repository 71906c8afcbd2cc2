// Types, and values as lists of scalars.
#include "shaderc/spirv/reader.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

const char *sp_place_cause(const sp_spirv_reader *reader, const char *cause)
{
    const char *file = sp_operand_text(sp_spirv_def(&reader->spirv, reader->at->file), 0);
    return file[0] && reader->at->line ? sp_take_printed(reader->compilation, "%.300s:%u: %s", file,
                                                         reader->at->line, cause)
                                       : cause;
}

void sp_spirv_refuse(const sp_spirv_reader *reader, const char *format, ...)
{
    char cause[SP_MESSAGE_SIZE];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(cause, sizeof cause, format, arguments);
    va_end(arguments);
    sp_refuse(reader->compilation, 0, "%s", sp_place_cause(reader, cause));
}

void sp_spirv_malformed(const sp_spirv_reader *reader)
{
    sp_spirv_refuse(reader, "malformed SPIR-V at word %u (opcode %u)", reader->at->start,
                    (unsigned)reader->at->op);
}

// --- Types ---

static uint32_t width_of(const sp_spirv_reader *reader, const sp_instruction *type)
{
    return sp_record_of(reader, type->id)->parts.count;
}

static bool is_type(SpvOp op)
{
    return op >= SpvOpTypeVoid && op <= SpvOpTypeFunction;
}

static uint32_t count_children(const sp_spirv_reader *reader, const sp_instruction *type)
{
    SpvOp child = sp_spirv_def(&reader->spirv, sp_operand(type, 0))->op;
    uint32_t count = sp_operand(type, 1);
    switch (type->op) {
    case SpvOpTypeVector:
    case SpvOpTypeMatrix:
        sp_spirv_require(reader, count >= 2 && count <= 4);
        sp_spirv_require(reader, type->op == SpvOpTypeMatrix
                                     ? child == SpvOpTypeVector
                                     : child >= SpvOpTypeBool && child <= SpvOpTypeFloat);
        return count;
    case SpvOpTypeArray:
        count = sp_constant_of(reader, count);
        sp_spirv_require(reader, count > 0);
        return count;
    default:
        return type->op == SpvOpTypeStruct ? type->operand_count : 0;
    }
}

void sp_measure_type(sp_spirv_reader *reader)
{
    const sp_instruction *type = reader->at;
    sp_id_record *record = sp_record_of(reader, type->id);
    SpvOp op = type->op;
    if ((op == SpvOpTypeInt || op == SpvOpTypeFloat) && sp_operand(type, 0) != 32) {
        sp_spirv_refuse(reader, "the back ends do not support %u-bit numbers", sp_operand(type, 0));
    }
    record->child_count = count_children(reader, type);
    uint64_t width = 0;
    if (op == SpvOpTypeStruct) {
        for (uint32_t i = 0; i < record->child_count; i++) {
            width += width_of(reader, sp_child_type(reader, type, i));
        }
    } else if (record->child_count > 0) {
        width = (uint64_t)record->child_count * width_of(reader, sp_child_type(reader, type, 0));
    } else if (op == SpvOpTypePointer || op == SpvOpTypeSampledImage) {
        width = 2;
    } else {
        width = op >= SpvOpTypeBool && op <= SpvOpTypeSampler;
    }
    record->parts.count = width > SP_SPIRV_MAX_WIDTH ? SP_SPIRV_MAX_WIDTH + 1 : (uint32_t)width;
}

const sp_instruction *sp_child_type(const sp_spirv_reader *reader, const sp_instruction *type,
                                    uint32_t index)
{
    sp_spirv_require(reader, index < sp_record_of(reader, type->id)->child_count);
    sp_charge(reader->compilation, 0, 1);
    const sp_instruction *child =
        sp_spirv_def(&reader->spirv, sp_operand(type, type->op == SpvOpTypeStruct ? index : 0));
    sp_spirv_require(reader, is_type(child->op));
    return child;
}

uint32_t sp_child_offset(const sp_spirv_reader *reader, const sp_instruction *type, uint32_t index)
{
    uint32_t width = width_of(reader, sp_child_type(reader, type, index));
    if (type->op != SpvOpTypeStruct) {
        return index * width;
    }
    uint32_t offset = 0;
    for (uint32_t i = 0; i < index; i++) {
        offset += width_of(reader, sp_child_type(reader, type, i));
    }
    return offset;
}

static char kind_of_image(const sp_instruction *image)
{
    return (char)(sp_operand(image, 1) == SpvDimCube ? SP_PART_TEXTURE_CUBE
                  : sp_operand(image, 3)             ? SP_PART_TEXTURE_ARRAY
                                                     : SP_PART_TEXTURE_2D);
}

static void list_kinds(const sp_spirv_reader *reader, const sp_instruction *type, char *kinds)
{
    switch (type->op) {
    case SpvOpTypeBool:
        kinds[0] = SP_PART_BOOL;
        break;
    case SpvOpTypeInt:
        kinds[0] = SP_PART_WORD;
        break;
    case SpvOpTypeFloat:
        kinds[0] = SP_PART_FLOAT;
        break;
    case SpvOpTypeImage:
        kinds[0] = kind_of_image(type);
        break;
    case SpvOpTypeSampler:
        kinds[0] = SP_PART_SAMPLER;
        break;
    case SpvOpTypeSampledImage:
        kinds[0] = kind_of_image(sp_spirv_def(&reader->spirv, sp_operand(type, 0)));
        kinds[1] = SP_PART_SAMPLER;
        break;
    case SpvOpTypePointer:
        kinds[0] = kinds[1] = SP_PART_ADDRESS;
        break;
    default:
        for (uint32_t i = 0; i < sp_record_of(reader, type->id)->child_count; i++) {
            sp_parts child = sp_shape_of(reader, sp_child_type(reader, type, i)->id);
            memcpy(kinds, child.kinds, child.count);
            kinds += child.count;
        }
    }
}

sp_parts sp_shape_of(const sp_spirv_reader *reader, uint32_t type)
{
    const sp_instruction *declaration = sp_spirv_def(&reader->spirv, type);
    sp_parts *shape = &sp_record_of(reader, type)->parts;
    // Types are measured in order, before any function is read.
    const sp_instruction *functions = &reader->spirv.instructions[reader->spirv.first_function];
    sp_spirv_require(reader, is_type(declaration->op) && declaration < functions &&
                                 declaration->start < reader->at->start);
    if (shape->count > SP_SPIRV_MAX_WIDTH) {
        sp_spirv_refuse(reader, "a type has more than %d scalars", SP_SPIRV_MAX_WIDTH);
    }
    if (!shape->kinds) {
        char *kinds = sp_take(reader->compilation, shape->count + 1, 1);
        sp_charge(reader->compilation, 0, shape->count);
        list_kinds(reader, declaration, kinds);
        shape->kinds = kinds;
    }
    return *shape;
}

sp_ir_type sp_type_of_part(char kind)
{
    return kind == SP_PART_BOOL ? SP_IR_BOOL : kind == SP_PART_FLOAT ? SP_IR_FLOAT : SP_IR_WORD;
}

// --- Values ---

sp_parts sp_new_parts(const sp_spirv_reader *reader, uint32_t type)
{
    sp_parts parts = sp_shape_of(reader, type);
    parts.values = sp_take(reader->compilation, parts.count + 1, sizeof *parts.values);
    for (uint32_t i = 0; i < parts.count; i++) {
        parts.values[i] = sp_ir_constant(reader->module, sp_type_of_part(parts.kinds[i]), 0);
    }
    return parts;
}

sp_parts sp_value_of(const sp_spirv_reader *reader, uint32_t id)
{
    const sp_id_record *record = sp_record_of(reader, id);
    sp_parts parts = record->parts;
    sp_spirv_require(reader, parts.values != NULL);
    sp_charge(reader->compilation, 0, parts.count);
    for (uint32_t i = 0; i < parts.count; i++) {
        if (!sp_ir_is_visible(reader->module, parts.values[i])) {
            sp_spirv_require(reader, record->carrier.exists);
            parts.values = sp_take(reader->compilation, parts.count, sizeof *parts.values);
            sp_load_parts(reader, record->carrier, sp_ir_word(reader->module, 0), parts);
            break;
        }
    }
    return parts;
}

sp_ir_value sp_part(const sp_spirv_reader *reader, sp_parts value, uint32_t index, char kind)
{
    index = value.count == 1 ? 0 : index;
    sp_spirv_require(reader, index < value.count && value.kinds[index] == kind);
    return value.values[index];
}

uint32_t sp_constant_of(const sp_spirv_reader *reader, uint32_t id)
{
    sp_ir_value word = sp_part(reader, sp_value_of(reader, id), 0, SP_PART_WORD);
    sp_spirv_require(reader, sp_ir_is_constant(reader->module, word));
    return sp_ir_at(reader->module, word)->literal;
}

void sp_set_part(const sp_spirv_reader *reader, sp_parts value, uint32_t index, sp_ir_value number)
{
    static const char kinds[] = {
        [SP_IR_BOOL] = SP_PART_BOOL, [SP_IR_WORD] = SP_PART_WORD, [SP_IR_FLOAT] = SP_PART_FLOAT};
    sp_spirv_require(reader,
                     index < value.count &&
                         value.kinds[index] == kinds[sp_ir_at(reader->module, number)->type]);
    value.values[index] = number;
}

void sp_require_fit(const sp_spirv_reader *reader, sp_parts value, sp_parts whole, uint32_t offset)
{
    sp_spirv_require(reader, offset <= whole.count && value.count <= whole.count - offset &&
                                 memcmp(value.kinds, whole.kinds + offset, value.count) == 0);
}

// --- Storage ---

sp_storage sp_add_storage(const sp_spirv_reader *reader, uint32_t type)
{
    sp_parts shape = sp_shape_of(reader, type);
    sp_storage storage = {.exists = true};
    bool is_declared[SP_IR_FLOAT + 1] = {0};
    for (uint32_t i = 0; i < shape.count; i++) {
        sp_ir_type scalar = sp_type_of_part(shape.kinds[i]);
        if (!is_declared[scalar]) {
            is_declared[scalar] = true;
            storage.variables[scalar] = sp_ir_declare(reader->module, scalar, shape.count);
        }
    }
    return storage;
}

static sp_ir_value element_after(sp_ir_module *module, sp_ir_value first, uint32_t index)
{
    return sp_ir_binary(module, SP_IR_INT_ADD, first, sp_ir_word(module, index));
}

void sp_load_parts(const sp_spirv_reader *reader, sp_storage storage, sp_ir_value first,
                   sp_parts value)
{
    for (uint32_t i = 0; i < value.count; i++) {
        uint32_t variable = storage.variables[sp_type_of_part(value.kinds[i])];
        value.values[i] =
            sp_ir_load(reader->module, variable, element_after(reader->module, first, i));
    }
}

void sp_store_parts(const sp_spirv_reader *reader, sp_storage storage, sp_ir_value first,
                    sp_parts value)
{
    for (uint32_t i = 0; i < value.count; i++) {
        uint32_t variable = storage.variables[sp_type_of_part(value.kinds[i])];
        sp_ir_store(reader->module, variable, element_after(reader->module, first, i),
                    value.values[i]);
    }
}
