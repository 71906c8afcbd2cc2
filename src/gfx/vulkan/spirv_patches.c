// The edits that give shaders the numbers of their patches.
#include "gfx/vulkan/patches.h"

// Adds an instruction at `at`, and returns the place after it.
static size_t put(sp_vk_code *code, size_t at, SpvOp op, sp_vk_words operands)
{
    sp_vk_insert(code, at, op, operands);
    return code->failed ? at : sp_vk_after(code, at);
}

static uint32_t find_built_in(const sp_vk_code *code, SpvBuiltIn built_in)
{
    return sp_vk_find_variable(code, SpvStorageClassInput, SpvDecorationBuiltIn, built_in);
}

// --- Pieces ---

static uint32_t declare_piece(sp_vk_code *code)
{
    const uint32_t storage = SpvStorageClassPushConstant;
    uint32_t members =
        sp_vk_vector_type(code, SP_SCALAR_UINT, sizeof(sp_vk_piece) / sizeof(uint32_t));
    uint32_t block = sp_vk_new_id(code);
    sp_vk_add_global(code, SpvOpTypeStruct, SP_VK_WORDS(block, members));
    sp_vk_decorate(code, SP_VK_WORDS(block, SpvDecorationBlock));
    sp_vk_annotate(code, SpvOpMemberDecorate, SP_VK_WORDS(block, 0, SpvDecorationOffset, 0));
    uint32_t pointer = sp_vk_type(code, SpvOpTypePointer, SP_VK_WORDS(storage, block));
    uint32_t variable = sp_vk_new_id(code);
    sp_vk_add_global(code, SpvOpVariable, SP_VK_WORDS(pointer, variable, storage));
    return variable;
}

static void add_to_loads(sp_vk_code *code, uint32_t input, uint32_t piece, uint32_t member)
{
    uint32_t word = sp_vk_vector_type(code, SP_SCALAR_UINT, 1);
    uint32_t type =
        sp_vk_type(code, SpvOpTypePointer, SP_VK_WORDS(SpvStorageClassPushConstant, word));
    uint32_t zero = sp_vk_constant(code, 0);
    uint32_t index = sp_vk_constant(code, member);
    for (size_t at = SP_VK_HEADER_WORDS; at < code->count; at = sp_vk_after(code, at)) {
        if (sp_vk_op_at(code, at) != SpvOpLoad || code->words[at + 3] != input) {
            continue;
        }
        uint32_t sum = code->words[at + 2];
        uint32_t given = code->words[at + 2] = sp_vk_new_id(code);
        uint32_t pointer = sp_vk_new_id(code);
        uint32_t extra = sp_vk_new_id(code);
        size_t next = put(code, sp_vk_after(code, at), SpvOpAccessChain,
                          SP_VK_WORDS(type, pointer, piece, zero, index));
        next = put(code, next, SpvOpLoad, SP_VK_WORDS(word, extra, pointer));
        put(code, next, SpvOpIAdd, SP_VK_WORDS(word, sum, given, extra));
    }
}

void sp_vk_link_pieces(sp_vk_code *code)
{
    static const SpvBuiltIn members[] = {SpvBuiltInPrimitiveId, SpvBuiltInBaseVertex,
                                         SpvBuiltInBaseInstance};
    uint32_t piece = 0;
    for (uint32_t i = 0; i < SP_COUNT_OF(members) && !code->failed; i++) {
        uint32_t input = find_built_in(code, members[i]);
        if (input) {
            piece = piece ? piece : declare_piece(code);
            add_to_loads(code, input, piece, i);
        }
    }
}

// --- The patch's number ---

static void send_number(sp_vk_code *code, uint32_t location)
{
    uint32_t word = sp_vk_vector_type(code, SP_SCALAR_UINT, 1);
    uint32_t input = find_built_in(code, SpvBuiltInPrimitiveId);
    if (!input) {
        input = sp_vk_add_varying(code, SpvStorageClassInput, word, SpvDecorationBuiltIn,
                                  SpvBuiltInPrimitiveId);
    }
    uint32_t output =
        sp_vk_add_varying(code, SpvStorageClassOutput, word, SpvDecorationLocation, location);
    uint32_t number = sp_vk_new_id(code);
    size_t next = put(code, sp_vk_code_start(code), SpvOpLoad, SP_VK_WORDS(word, number, input));
    put(code, next, SpvOpStore, SP_VK_WORDS(output, number));
}

// `points` is 0 in a pixel shader.
static void receive_number(sp_vk_code *code, uint32_t location, uint32_t points)
{
    uint32_t built_in = find_built_in(code, SpvBuiltInPrimitiveId);
    uint32_t word = sp_vk_vector_type(code, SP_SCALAR_UINT, 1);
    uint32_t type = points ? sp_vk_array_type(code, word, points) : word;
    uint32_t input =
        sp_vk_add_varying(code, SpvStorageClassInput, type, SpvDecorationLocation, location);
    uint32_t number = input;
    if (points) {
        uint32_t pointer =
            sp_vk_type(code, SpvOpTypePointer, SP_VK_WORDS(SpvStorageClassInput, word));
        uint32_t first = sp_vk_constant(code, 0);
        number = sp_vk_new_id(code);
        put(code, sp_vk_code_start(code), SpvOpAccessChain,
            SP_VK_WORDS(pointer, number, input, first));
    } else {
        sp_vk_decorate(code, SP_VK_WORDS(input, SpvDecorationFlat));
    }
    for (size_t at = SP_VK_HEADER_WORDS; at < code->count; at = sp_vk_after(code, at)) {
        if (sp_vk_op_at(code, at) == SpvOpLoad && code->words[at + 3] == built_in) {
            code->words[at + 3] = number;
        }
    }
    sp_vk_remove_varying(code, built_in);
}

void sp_vk_link_patch_number(const sp_linked_pipeline *linked, int stage, sp_vk_code *code)
{
    const sp_shader *domain = linked->shaders[SP_DOMAIN_STAGE];
    int next = domain ? sp_stage_after(linked->shaders, SP_DOMAIN_STAGE) : SP_NO_STAGE;
    if (next == SP_NO_STAGE || code->failed ||
        !(linked->shaders[next]->system_inputs >> SP_SYSTEM_PRIMITIVE_ID & 1)) {
        return;
    }
    // After the domain shader's own outputs, and any copies of them that are streamed.
    int copies = next == SP_PIXEL_STAGE ? linked->streams.element_count : 0;
    uint32_t location = (uint32_t)(domain->output_count + copies);
    if (stage == SP_DOMAIN_STAGE) {
        send_number(code, location);
    } else if (stage == next) {
        receive_number(code, location, (uint32_t)linked->shaders[next]->traits.input_points);
    }
}
