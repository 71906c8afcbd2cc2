#include "gfx/vulkan/spirv_edit.h"

#include <string.h>

enum {
    WORD_BITS = 32,
    MAX_TYPE_OPERANDS = 7,
    // In OpEntryPoint, after the model, the function and "main".
    FIRST_INTERFACE_WORD = 5,
    ONE_WORD = 1 << 16, // In the length that starts an instruction.
};

// --- Searches ---

// Every module has the ops that are asked for.
static size_t first_of(const sp_vk_code *code, SpvOp op)
{
    size_t at = SP_VK_HEADER_WORDS;
    while (sp_vk_op_at(code, at) != op) {
        at = sp_vk_after(code, at);
    }
    return at;
}

size_t sp_vk_find(const sp_vk_code *code, SpvOp op, uint32_t index, uint32_t value)
{
    for (size_t at = SP_VK_HEADER_WORDS; at < code->count; at = sp_vk_after(code, at)) {
        if (sp_vk_op_at(code, at) == op && code->words[at + index] == value) {
            return at;
        }
    }
    return 0;
}

uint32_t sp_vk_find_variable(const sp_vk_code *code, SpvStorageClass storage,
                             SpvDecoration decoration, uint32_t value)
{
    for (size_t at = SP_VK_HEADER_WORDS; at < code->count; at = sp_vk_after(code, at)) {
        const uint32_t *word = &code->words[at];
        if (sp_vk_op_at(code, at) == SpvOpDecorate && word[2] == decoration && word[3] == value &&
            code->words[sp_vk_find(code, SpvOpVariable, 2, word[1]) + 3] == storage) {
            return word[1];
        }
    }
    return 0;
}

size_t sp_vk_code_start(const sp_vk_code *code)
{
    size_t at = sp_vk_after(code, first_of(code, SpvOpLabel));
    while (sp_vk_op_at(code, at) == SpvOpVariable) {
        at = sp_vk_after(code, at);
    }
    return at;
}

// --- Words ---

static bool open_gap(sp_vk_code *code, size_t at, size_t count)
{
    code->failed = code->failed || !SP_RESERVE(code->words, code->capacity, code->count + count);
    if (!code->failed) {
        memmove(&code->words[at + count], &code->words[at], (code->count - at) * sizeof(uint32_t));
        code->count += count;
    }
    return !code->failed;
}

static void close_gap(sp_vk_code *code, size_t at, size_t count)
{
    code->count -= count;
    memmove(&code->words[at], &code->words[at + count], (code->count - at) * sizeof(uint32_t));
}

void sp_vk_insert(sp_vk_code *code, size_t at, SpvOp op, sp_vk_words operands)
{
    if (open_gap(code, at, 1 + (size_t)operands.count)) {
        code->words[at] = (1 + operands.count) * ONE_WORD | op;
        memcpy(&code->words[at + 1], operands.items, operands.count * sizeof(uint32_t));
    }
}

void sp_vk_remove(sp_vk_code *code, size_t at)
{
    close_gap(code, at, sp_vk_after(code, at) - at);
}

// --- Sections ---

void sp_vk_add_capability(sp_vk_code *code, SpvCapability capability)
{
    if (!sp_vk_find(code, SpvOpCapability, 1, capability)) {
        sp_vk_insert(code, SP_VK_HEADER_WORDS, SpvOpCapability, SP_VK_WORDS(capability));
    }
}

void sp_vk_add_mode(sp_vk_code *code, SpvExecutionMode mode)
{
    size_t entry = first_of(code, SpvOpEntryPoint);
    sp_vk_insert(code, sp_vk_after(code, entry), SpvOpExecutionMode,
                 SP_VK_WORDS(code->words[entry + 2], mode));
}

void sp_vk_annotate(sp_vk_code *code, SpvOp op, sp_vk_words operands)
{
    size_t at = sp_vk_after(code, first_of(code, SpvOpEntryPoint));
    while (sp_vk_op_at(code, at) == SpvOpExecutionMode) {
        at = sp_vk_after(code, at);
    }
    sp_vk_insert(code, at, op, operands);
}

void sp_vk_add_global(sp_vk_code *code, SpvOp op, sp_vk_words operands)
{
    sp_vk_insert(code, first_of(code, SpvOpFunction), op, operands);
}

uint32_t sp_vk_type(sp_vk_code *code, SpvOp op, sp_vk_words operands)
{
    size_t size = operands.count * sizeof(uint32_t);
    for (size_t at = SP_VK_HEADER_WORDS; at < code->count; at = sp_vk_after(code, at)) {
        if (code->words[at] == ((2 + operands.count) * ONE_WORD | op) &&
            memcmp(&code->words[at + 2], operands.items, size) == 0) {
            return code->words[at + 1];
        }
    }
    uint32_t words[1 + MAX_TYPE_OPERANDS] = {sp_vk_new_id(code)};
    memcpy(&words[1], operands.items, size);
    sp_vk_add_global(code, op, (sp_vk_words){words, 1 + operands.count});
    return words[0];
}

uint32_t sp_vk_vector_type(sp_vk_code *code, sp_scalar_type type, uint32_t components)
{
    uint32_t scalar =
        type == SP_SCALAR_FLOAT
            ? sp_vk_type(code, SpvOpTypeFloat, SP_VK_WORDS(WORD_BITS))
            : sp_vk_type(code, SpvOpTypeInt, SP_VK_WORDS(WORD_BITS, type == SP_SCALAR_INT));
    return components == 1 ? scalar
                           : sp_vk_type(code, SpvOpTypeVector, SP_VK_WORDS(scalar, components));
}

uint32_t sp_vk_array_type(sp_vk_code *code, uint32_t element, uint32_t length)
{
    return sp_vk_type(code, SpvOpTypeArray, SP_VK_WORDS(element, sp_vk_constant(code, length)));
}

uint32_t sp_vk_constant(sp_vk_code *code, uint32_t value)
{
    uint32_t word = sp_vk_vector_type(code, SP_SCALAR_UINT, 1);
    uint32_t constant = sp_vk_new_id(code);
    sp_vk_add_global(code, SpvOpConstant, SP_VK_WORDS(word, constant, value));
    return constant;
}

// --- The interface ---

uint32_t sp_vk_add_varying(sp_vk_code *code, SpvStorageClass storage, uint32_t type,
                           SpvDecoration decoration, uint32_t value)
{
    uint32_t pointer = sp_vk_type(code, SpvOpTypePointer, SP_VK_WORDS(storage, type));
    uint32_t variable = sp_vk_new_id(code);
    sp_vk_add_global(code, SpvOpVariable, SP_VK_WORDS(pointer, variable, storage));
    sp_vk_decorate(code, SP_VK_WORDS(variable, decoration, value));
    size_t entry = first_of(code, SpvOpEntryPoint);
    size_t end = sp_vk_after(code, entry);
    if (open_gap(code, end, 1)) {
        code->words[end] = variable;
        code->words[entry] += ONE_WORD;
    }
    return variable;
}

static void unlist(sp_vk_code *code, uint32_t variable)
{
    size_t entry = first_of(code, SpvOpEntryPoint);
    for (size_t at = entry + FIRST_INTERFACE_WORD; at < sp_vk_after(code, entry); at++) {
        if (code->words[at] == variable) {
            close_gap(code, at, 1);
            code->words[entry] -= ONE_WORD;
        }
    }
}

// The writer stores to an element directly after it points to it.
void sp_vk_remove_varying(sp_vk_code *code, uint32_t variable)
{
    uint32_t element = 0;
    unlist(code, variable);
    for (size_t at = SP_VK_HEADER_WORDS; at < code->count;) {
        const uint32_t *word = &code->words[at];
        SpvOp op = sp_vk_op_at(code, at);
        element = op == SpvOpAccessChain && word[3] == variable ? word[2] : element;
        bool declares = op == SpvOpVariable || op == SpvOpAccessChain;
        bool concerns = op == SpvOpDecorate || op == SpvOpStore;
        uint32_t subject = declares ? word[2] : concerns ? word[1] : 0;
        if (subject && (subject == variable || subject == element)) {
            sp_vk_remove(code, at);
        } else {
            at = sp_vk_after(code, at);
        }
    }
}
