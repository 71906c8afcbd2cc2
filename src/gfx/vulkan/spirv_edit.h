// Small edits to a module from the SPIR-V writer. A place is the index of an instruction's first
// word, and an edit moves all that follows it.
#ifndef SP_GFX_VULKAN_SPIRV_EDIT_H
#define SP_GFX_VULKAN_SPIRV_EDIT_H

#include "base/memory.h"

#include <southpaw/shader.h>
#include <spirv/unified1/spirv.h>

enum {
    SP_VK_BOUND_WORD = 3,
    SP_VK_HEADER_WORDS = 5
};

typedef struct sp_vk_code {
    uint32_t *words; // Released with free().
    size_t count;
    size_t capacity;
    bool failed; // Memory ran out, and since then nothing has been added.
} sp_vk_code;

typedef struct sp_vk_words {
    const uint32_t *items;
    uint32_t count;
} sp_vk_words;

#define SP_VK_WORDS(...)                                                                           \
    ((sp_vk_words){(const uint32_t[]){__VA_ARGS__},                                                \
                   sizeof((const uint32_t[]){__VA_ARGS__}) / sizeof(uint32_t)})

static inline SpvOp sp_vk_op_at(const sp_vk_code *code, size_t at)
{
    return (SpvOp)(code->words[at] & SpvOpCodeMask);
}

static inline size_t sp_vk_after(const sp_vk_code *code, size_t at)
{
    return at + (code->words[at] >> SpvWordCountShift);
}

static inline uint32_t sp_vk_new_id(sp_vk_code *code)
{
    return code->words[SP_VK_BOUND_WORD]++;
}

// The place of the first instruction with this op, in which word `index` is `value`; or 0.
size_t sp_vk_find(const sp_vk_code *code, SpvOp op, uint32_t index, uint32_t value);

// The id of the variable of this storage class that has such a decoration, or 0.
uint32_t sp_vk_find_variable(const sp_vk_code *code, SpvStorageClass storage,
                             SpvDecoration decoration, uint32_t value);

// The place of the function's first instruction after its variables.
size_t sp_vk_code_start(const sp_vk_code *code);

void sp_vk_insert(sp_vk_code *code, size_t at, SpvOp op, sp_vk_words operands);
void sp_vk_remove(sp_vk_code *code, size_t at);

void sp_vk_add_capability(sp_vk_code *code, SpvCapability capability);
void sp_vk_add_mode(sp_vk_code *code, SpvExecutionMode mode);
void sp_vk_annotate(sp_vk_code *code, SpvOp op, sp_vk_words operands);

static inline void sp_vk_decorate(sp_vk_code *code, sp_vk_words operands)
{
    sp_vk_annotate(code, SpvOpDecorate, operands);
}

// Each returns the id of a type, which is added unless it is there. One component is a scalar.
uint32_t sp_vk_type(sp_vk_code *code, SpvOp op, sp_vk_words operands);
uint32_t sp_vk_vector_type(sp_vk_code *code, sp_scalar_type type, uint32_t components);
uint32_t sp_vk_array_type(sp_vk_code *code, uint32_t element, uint32_t length);

// Adds a uint, and returns its id.
uint32_t sp_vk_constant(sp_vk_code *code, uint32_t value);

// Adds a constant, type or variable after the others.
void sp_vk_add_global(sp_vk_code *code, SpvOp op, sp_vk_words operands);

// Adds an input or output variable with one decoration, and returns its id.
uint32_t sp_vk_add_varying(sp_vk_code *code, SpvStorageClass storage, uint32_t type,
                           SpvDecoration decoration, uint32_t value);

// Removes one that is never loaded, and the stores to it.
void sp_vk_remove_varying(sp_vk_code *code, uint32_t variable);

#endif
