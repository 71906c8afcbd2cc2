#include "gfx/vulkan/spirv.h"

#include "base/memory.h"

#include <spirv/unified1/spirv.h>
#include <stdlib.h>
#include <string.h>

enum {
    BOUND_WORD = 3,
    HEADER_WORDS = 5
};

static SpvOp op_of(const uint32_t *instruction)
{
    return (SpvOp)(instruction[0] & SpvOpCodeMask);
}

static uint32_t length_of(const uint32_t *instruction)
{
    return instruction[0] >> SpvWordCountShift;
}

static void keep_operands(const uint32_t *instruction, uint32_t first, bool *unwanted)
{
    for (uint32_t i = first; i < length_of(instruction); i++) {
        unwanted[instruction[i]] = false;
    }
}

// Marks the output variables whose locations are not received, and that are only ever stored to.
static void find_unwanted(sp_vk_code code, uint32_t received_mask, bool *unwanted)
{
    for (size_t at = HEADER_WORDS; at < code.count; at += length_of(&code.words[at])) {
        const uint32_t *word = &code.words[at];
        switch (op_of(word)) {
        case SpvOpDecorate:
            if (word[2] == SpvDecorationLocation) {
                unwanted[word[1]] = !(received_mask >> word[3] & 1);
            }
            break;
        case SpvOpVariable:
            unwanted[word[2]] &= word[3] == SpvStorageClassOutput;
            break;
        case SpvOpLoad:
        case SpvOpCopyObject:
        case SpvOpAccessChain:
        case SpvOpInBoundsAccessChain:
            unwanted[word[3]] = false;
            break;
        case SpvOpCopyMemory:
            unwanted[word[1]] = unwanted[word[2]] = false;
            break;
        case SpvOpFunctionCall:
            keep_operands(word, 4, unwanted);
            break;
        case SpvOpExtInst:
            keep_operands(word, 5, unwanted);
            break;
        default:
            break;
        }
    }
}

static bool concerns_unwanted(const uint32_t *word, const bool *unwanted)
{
    switch (op_of(word)) {
    case SpvOpName:
    case SpvOpDecorate:
    case SpvOpDecorateString:
    case SpvOpStore:
        return unwanted[word[1]];
    case SpvOpVariable:
        return unwanted[word[2]];
    default:
        return false;
    }
}

// Returns the instruction's new length.
static uint32_t shorten_interface(uint32_t *entry_point, const bool *unwanted)
{
    const uint32_t name_word = 3;
    uint32_t kept = name_word + (uint32_t)strlen((const char *)&entry_point[name_word]) / 4 + 1;
    for (uint32_t i = kept, length = length_of(entry_point); i < length; i++) {
        if (!unwanted[entry_point[i]]) {
            entry_point[kept++] = entry_point[i];
        }
    }
    entry_point[0] = kept << SpvWordCountShift | SpvOpEntryPoint;
    return kept;
}

static void remove_unwanted(sp_vk_code *code, const bool *unwanted)
{
    size_t kept = HEADER_WORDS;
    for (size_t at = HEADER_WORDS; at < code->count;) {
        const uint32_t *word = &code->words[at];
        uint32_t length = length_of(word);
        at += length;
        if (!concerns_unwanted(word, unwanted)) {
            uint32_t *moved = memmove(&code->words[kept], word, length * sizeof *word);
            kept += op_of(moved) == SpvOpEntryPoint ? shorten_interface(moved, unwanted) : length;
        }
    }
    code->count = kept;
}

bool sp_vk_link_code(const sp_linked_pipeline *linked, int stage, uint32_t target_count,
                     sp_vk_code *code)
{
    const sp_shader *shader = linked->shaders[stage];
    const sp_shader *pixel = linked->shaders[SP_PIXEL_STAGE];
    uint32_t *words = sp_alloc(shader->spirv_words, sizeof *words);
    bool *unwanted = words ? sp_alloc(shader->spirv[BOUND_WORD], sizeof *unwanted) : NULL;
    if (!unwanted) {
        free(words);
        return false;
    }
    memcpy(words, shader->spirv, shader->spirv_words * sizeof *words);
    *code = (sp_vk_code){words, shader->spirv_words};
    uint32_t received_mask = stage == SP_PIXEL_STAGE ? (1u << target_count) - 1 : 0;
    for (int i = 0; pixel && i < pixel->input_count; i++) {
        if (stage == SP_PIXEL_STAGE) {
            words[pixel->inputs[i].location_word] =
                (uint32_t)linked->varying_sources[SP_PIXEL_STAGE][i];
        } else {
            received_mask |= 1u << linked->varying_sources[SP_PIXEL_STAGE][i];
        }
    }
    find_unwanted(*code, received_mask, unwanted);
    remove_unwanted(code, unwanted);
    free(unwanted);
    return true;
}
