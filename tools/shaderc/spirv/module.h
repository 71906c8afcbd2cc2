// Splits SPIR-V into instructions. Any bytes are safe to give it, and any id or index is safe to
// ask about.
//
// It does not validate: an id may name the wrong kind of thing. It does ensure that types are built
// only from earlier ones, so recursion over them ends.
#ifndef SP_SHADERC_SPIRV_MODULE_H
#define SP_SHADERC_SPIRV_MODULE_H

#include "shader/compilation.h"

#include <spirv/unified1/GLSL.std.450.h>
#include <spirv/unified1/spirv.h>

enum {
    SP_SPIRV_HEADER_WORDS = 5,
    SP_SPIRV_MAX_IDS = 1 << 22,
    SP_SPIRV_MAX_NESTING = 32, // Of types.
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
    uint32_t block; // The latest OpLabel, or 0.
    uint32_t file;  // The OpString and line of the latest OpLine, or 0.
    uint32_t line;
    uint32_t next_annotation; // Private.
} sp_instruction;

typedef struct sp_spirv {
    sp_compilation *compilation;
    uint32_t version;
    uint32_t id_bound;             // Every result is below this.
    sp_instruction *instructions;  // All of them, in order, and then `nothing`.
    const sp_instruction *nothing; // An OpNop that is all zeros.
    size_t instruction_count;
    size_t first_function; // The first OpFunction's index, or instruction_count.
    struct sp_spirv_id *ids;
} sp_spirv;

// Copies and indexes a module, in the compilation's memory, or refuses it.
sp_spirv sp_spirv_parse(sp_compilation *compilation, const void *bytes, size_t size);

// An operand, or 0 past the last.
static inline uint32_t sp_operand(const sp_instruction *instruction, uint32_t index)
{
    return index < instruction->operand_count ? instruction->operands[index] : 0;
}

// The string that starts at an operand, or "" if it does not end within the instruction.
const char *sp_operand_text(const sp_instruction *instruction, uint32_t index);

// The instruction whose result is `id`, or else `nothing`.
const sp_instruction *sp_spirv_def(const sp_spirv *module, uint32_t id);

// The instruction that declares the type of a value. Never NULL.
const sp_instruction *sp_spirv_type_of(const sp_spirv *module, uint32_t id);

// The type that a variable or other pointer points to. Never NULL.
const sp_instruction *sp_spirv_pointee(const sp_spirv *module, uint32_t id);

// Whether an id or its member has a decoration. If so `value`, unless NULL, gets the first literal.
bool sp_spirv_decoration(const sp_spirv *module, uint32_t id, int member, SpvDecoration decoration,
                         uint32_t *value);

// The instruction behind sp_spirv_decoration(), or NULL.
const sp_instruction *sp_spirv_find_decoration(const sp_spirv *module, uint32_t id, int member,
                                               SpvDecoration decoration);

// The debug name of an id or its member, or "".
const char *sp_spirv_name(const sp_spirv *module, uint32_t id, int member);

#endif
