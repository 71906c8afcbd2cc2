// What the parts of the SPIR-V reader share. It trusts nothing: every use of an id checks it.
#ifndef SP_SHADERC_SPIRV_READER_H
#define SP_SHADERC_SPIRV_READER_H

#include "shader/compiler.h"
#include "shader/ir/build.h"
#include "shaderc/spirv/module.h"

enum {
    SP_SPIRV_MAX_WIDTH = 1 << 15, // The scalars in one type.
    SP_SPIRV_MATRIX_WIDTH = 16,
};

// What one scalar is. The numbers have the letters of sp_ir_types_of(); the others are words.
enum {
    SP_PART_BOOL = 'b',
    SP_PART_WORD = 'w',
    SP_PART_FLOAT = 'f',
    SP_PART_SAMPLER = 's',
    SP_PART_TEXTURE_2D = '2',
    SP_PART_TEXTURE_ARRAY = 'a',
    SP_PART_TEXTURE_CUBE = 'c',
    SP_PART_ADDRESS = 'p',
};

// A value of any type, as scalars. A matrix is a list of its columns.
typedef struct sp_parts {
    sp_ir_value *values;
    const char *kinds;
    uint32_t count;
} sp_parts;

// Holds a value, in one variable of the IR for each type that it has.
typedef struct sp_storage {
    uint32_t variables[SP_IR_FLOAT + 1];
    bool exists;
} sp_storage;

// What is fixed about a pointer. Its two parts are what an index adds at run time: scalars, or in a
// cbuffer registers and then components.
typedef struct sp_pointer {
    const sp_instruction *variable; // NULL if the value is no pointer.
    const sp_instruction *type;     // That it points to.
    uint32_t offset;                // In scalars, or in a cbuffer's words.
    // In a cbuffer.
    int member;               // The innermost, as an index into the unit's.
    uint32_t component_step;  // In words, between a vector's components.
    uint32_t component_reach; // The most that the second part can be.
} sp_pointer;

// The way to a block that follows a construct of the IR.
typedef struct sp_way_out {
    sp_ir_value construct;
    uint32_t taken_to; // The label of the latest branch that took it, or 0.
} sp_way_out;

// What is known about one id. Those within a function start afresh each time that it is inlined.
typedef struct sp_id_record {
    sp_parts
        parts; // A type has only `kinds` and `count`, and its `kinds` only once they are needed.
    sp_pointer pointer;
    sp_storage storage; // Of a variable, or of what comes into a phi.
    sp_storage carrier; // Takes a value out of the construct that it was computed in.
    // A type's.
    uint32_t child_count;
    int first_member; // Of a struct in a cbuffer, plus one.
    int byte_size;
    // A variable's.
    bool is_used;
    uint32_t first_resource;
    const char *refusal;
    // A label's or a function's.
    bool is_visited;
    uint32_t entry_count; // Branches to it, other than a switch's.
    sp_way_out *way_out;
    sp_ir_value is_chosen; // By the switch that is being read.
} sp_id_record;

typedef struct sp_spirv_reader {
    sp_unit *unit;
    sp_compilation *compilation;
    sp_spirv spirv;
    sp_ir_module *module;
    sp_id_record *records; // For each instruction.
    const sp_instruction *at;
    struct sp_function_call *call; // The function that is being inlined.
    bool compares;                 // Some texture instruction does.
} sp_spirv_reader;

// --- values.c ---

// These end the reading, with the instruction's place in the source if that is known.
SP_PRINTF(2) _Noreturn void sp_spirv_refuse(const sp_spirv_reader *reader, const char *format, ...);
_Noreturn void sp_spirv_malformed(const sp_spirv_reader *reader);

static inline void sp_spirv_require(const sp_spirv_reader *reader, bool is_well_formed)
{
    if (!is_well_formed) {
        sp_spirv_malformed(reader);
    }
}

// A cause, after any "file:line: " of the current instruction.
const char *sp_place_cause(const sp_spirv_reader *reader, const char *cause);

static inline sp_id_record *sp_record_of(const sp_spirv_reader *reader, uint32_t id)
{
    return &reader->records[sp_spirv_def(&reader->spirv, id) - reader->spirv.instructions];
}

// Notes the size of the type that the current instruction declares.
void sp_measure_type(sp_spirv_reader *reader);

// The type of a component, column, element or member, and how many scalars come before it.
const sp_instruction *sp_child_type(const sp_spirv_reader *reader, const sp_instruction *type,
                                    uint32_t index);
uint32_t sp_child_offset(const sp_spirv_reader *reader, const sp_instruction *type, uint32_t index);

// The kinds and the count of a type's scalars, with no values.
sp_parts sp_shape_of(const sp_spirv_reader *reader, uint32_t type);

sp_ir_type sp_type_of_part(char kind);

// A new value of a type, all zeros.
sp_parts sp_new_parts(const sp_spirv_reader *reader, uint32_t type);

// An id's value, as it can be used at the end of the module.
sp_parts sp_value_of(const sp_spirv_reader *reader, uint32_t id);

static inline sp_parts sp_argument(const sp_spirv_reader *reader, uint32_t operand)
{
    return sp_value_of(reader, sp_operand(reader->at, operand));
}

// One scalar, which must be of this kind. A value with only one gives it for every index.
sp_ir_value sp_part(const sp_spirv_reader *reader, sp_parts value, uint32_t index, char kind);

// The bits of a word that must be a constant.
uint32_t sp_constant_of(const sp_spirv_reader *reader, uint32_t id);

// Sets a scalar that must be a number of the same type.
void sp_set_part(const sp_spirv_reader *reader, sp_parts value, uint32_t index, sp_ir_value number);

// Fails unless a value has the kinds of the scalars of `whole` from `offset` on.
void sp_require_fit(const sp_spirv_reader *reader, sp_parts value, sp_parts whole, uint32_t offset);

sp_storage sp_add_storage(const sp_spirv_reader *reader, uint32_t type);

// These read or write the scalars from the word `first` on.
void sp_load_parts(const sp_spirv_reader *reader, sp_storage storage, sp_ir_value first,
                   sp_parts value);
void sp_store_parts(const sp_spirv_reader *reader, sp_storage storage, sp_ir_value first,
                    sp_parts value);

// --- Instructions. Each fills in `result`, or returns false if it does not know the opcode. ---

bool sp_read_composite(sp_spirv_reader *reader, sp_parts result);
bool sp_read_arithmetic(sp_spirv_reader *reader, sp_parts result);
bool sp_read_extended(sp_spirv_reader *reader, sp_parts result);
bool sp_read_texture(sp_spirv_reader *reader, sp_parts result);
bool sp_read_memory(sp_spirv_reader *reader, sp_parts result);

void sp_store_through(sp_spirv_reader *reader, uint32_t pointer, sp_parts value);

// Reads any instruction that neither begins nor ends a block. If it is not supported, this adds a
// REFUSE, which matters only if it can run, and returns false.
bool sp_read_instruction(sp_spirv_reader *reader, const sp_instruction *instruction);

// Inlines a function, with the ids of its arguments.
void sp_inline_function(sp_spirv_reader *reader, uint32_t function, const uint32_t *arguments,
                        uint32_t argument_count, sp_parts result);

// --- The variables of the interface, each as the current instruction ---

// Gives a cbuffer, texture or sampler its registers, or its record a refusal.
void sp_declare_resource(sp_spirv_reader *reader);

// Adds the inputs that a variable stands for, and stores them in it; or the reverse for outputs.
void sp_connect_variable(sp_spirv_reader *reader);

#endif
