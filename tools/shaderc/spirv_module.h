// Reads SPIR-V. Any bytes are safe to give it, and any id or index is safe to ask about.
//
// It does not validate: an id may name the wrong kind of thing. It does ensure that types and
// constants are built only from earlier ones, so recursion over them ends.
#ifndef SP_SHADERC_SPIRV_MODULE_H
#define SP_SHADERC_SPIRV_MODULE_H

#include "base/error.h"

#include <spirv/unified1/GLSL.std.450.h>
#include <spirv/unified1/spirv.h>

enum {
    SP_SPIRV_HEADER_WORDS = 5,
    SP_SPIRV_MAX_BYTES = 64 << 20,
    SP_SPIRV_MAX_IDS = 1 << 22,
    SP_SPIRV_MAX_NESTING = 32, // Of types, and of constants.
    // In place of a member's index: the id itself.
    SP_SPIRV_WHOLE = -1,
};

typedef struct sp_instruction {
    SpvOp op;
    uint32_t type;            // The result's type, or 0.
    uint32_t id;              // The result, or 0.
    const uint32_t *operands; // The words after the type and the result.
    uint32_t operand_count;
    uint32_t start; // The index of its first word in the module.
    uint32_t file;  // The OpString and line of the latest OpLine, or 0.
    uint32_t line;
    uint32_t next_annotation; // Private.
} sp_instruction;

typedef struct sp_spirv {
    uint32_t *words;
    size_t word_count;
    uint32_t id_bound;            // Every result is below this.
    sp_instruction *instructions; // All of them, in order.
    size_t instruction_count;
    size_t first_function; // The first OpFunction's index, or instruction_count.
    struct sp_spirv_id *ids;
} sp_spirv;

// Copies and indexes a module. After a failure there is nothing to free.
bool sp_spirv_parse(sp_spirv *module, const void *bytes, size_t size);
void sp_spirv_free(sp_spirv *module);

// An operand, or 0 past the last.
static inline uint32_t sp_operand(const sp_instruction *instruction, uint32_t index)
{
    return index < instruction->operand_count ? instruction->operands[index] : 0;
}

// The string that starts at an operand, or "" if it does not end within the instruction.
const char *sp_operand_text(const sp_instruction *instruction, uint32_t index);

// The instruction whose result is `id`, or else an OpNop that is all zeros. Never NULL.
const sp_instruction *sp_spirv_def(const sp_spirv *module, uint32_t id);

// The instruction that declares the type of a value. Never NULL.
const sp_instruction *sp_spirv_type_of(const sp_spirv *module, uint32_t id);

// The type that a variable or other pointer points to. Never NULL.
const sp_instruction *sp_spirv_pointee(const sp_spirv *module, uint32_t id);

// The first instruction with an opcode, such as SpvOpEntryPoint. Never NULL.
const sp_instruction *sp_spirv_find(const sp_spirv *module, SpvOp op);

// The first instruction in a function that seems to use an id, for its line. Never NULL.
const sp_instruction *sp_spirv_first_use(const sp_spirv *module, uint32_t id);

// How many components, columns, elements or members a type has; 0 for any other type.
uint32_t sp_spirv_child_count(const sp_spirv *module, const sp_instruction *type);

// The type of one of those. Never NULL.
const sp_instruction *sp_spirv_child(const sp_spirv *module, const sp_instruction *type,
                                     uint32_t index);

// Gives the bits of a scalar constant (true is 1), or returns false if `id` is not one.
bool sp_spirv_constant(const sp_spirv *module, uint32_t id, uint32_t *bits);

// Whether an id or its member has a decoration. If so `value`, unless NULL, gets the first literal.
bool sp_spirv_decoration(const sp_spirv *module, uint32_t id, int member, SpvDecoration decoration,
                         uint32_t *value);

// The instruction behind sp_spirv_decoration(), or NULL.
const sp_instruction *sp_spirv_find_decoration(const sp_spirv *module, uint32_t id, int member,
                                               SpvDecoration decoration);

// The debug name of an id or its member, or "".
const char *sp_spirv_name(const sp_spirv *module, uint32_t id, int member);

// sp_fail(), beginning with the instruction's "file:line: " where that is known.
SP_PRINTF(3)
bool sp_spirv_fail(const sp_spirv *module, const sp_instruction *at, const char *format, ...);

#endif
