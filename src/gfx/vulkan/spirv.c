#include "gfx/vulkan/spirv.h"

#include "gfx/vulkan/patches.h"

#include <string.h>

enum {

    IMAGE_OPERANDS = 7, // Of OpTypeImage, of which the last is the format.
};

// --- Outputs that nothing receives. Direct3D allows them, but validation warns of them. ---

static bool is_read_back(const sp_vk_code *code, uint32_t variable)
{
    for (size_t at = SP_VK_HEADER_WORDS; at < code->count; at = sp_vk_after(code, at)) {
        const uint32_t *word = &code->words[at];
        if (sp_vk_op_at(code, at) == SpvOpAccessChain && word[3] == variable &&
            sp_vk_find(code, SpvOpLoad, 3, word[2])) {
            return true;
        }
    }
    return false;
}

static uint32_t received_from(const sp_vk_linker *linker, int stage)
{
    const sp_linked_pipeline *linked = linker->linked;
    if (stage == SP_PIXEL_STAGE) {
        return ((1u << linker->target_count) - 1) | linked->alpha_to_coverage;
    }
    int next = sp_stage_after(linked->shaders, stage);
    uint32_t mask = 0;
    for (int i = 0; next != SP_NO_STAGE && i < linked->shaders[next]->input_count; i++) {
        mask |= 1u << linked->varying_sources[next][i];
    }
    return mask;
}

static void remove_unreceived(sp_vk_linker *linker, int stage, sp_vk_code *code)
{
    const sp_shader *shader = linker->linked->shaders[stage];
    uint32_t count =
        stage == SP_PIXEL_STAGE ? SP_MAX_COLOR_TARGETS : (uint32_t)shader->output_count;
    uint32_t received = received_from(linker, stage);
    for (uint32_t location = 0; location < count; location++) {
        uint32_t variable =
            received >> location & 1
                ? 0
                : sp_vk_find_variable(code, SpvStorageClassOutput, SpvDecorationLocation, location);
        if (variable && is_read_back(code, variable)) {
            linker->spares[linker->spare_count++] =
                (sp_vk_spare_output){location, shader->outputs[location].type, 4};
        } else if (variable) {
            sp_vk_remove_varying(code, variable);
        }
    }
}

// They are a hull shader's control points, or else the copies that are streamed.
static void receive_spares(sp_vk_linker *linker, int stage, sp_vk_code *code)
{
    for (int i = 0; i < linker->spare_count; i++) {
        const sp_vk_spare_output *spare = &linker->spares[i];
        uint32_t type = sp_vk_vector_type(code, spare->type, spare->components);
        if (stage == SP_DOMAIN_STAGE) {
            type = sp_vk_array_type(code, type, SP_MAX_PATCH_POINTS);
        }
        uint32_t input = sp_vk_add_varying(code, SpvStorageClassInput, type, SpvDecorationLocation,
                                           spare->location);
        if (stage == SP_PIXEL_STAGE) {
            sp_vk_decorate(code, SP_VK_WORDS(input, SpvDecorationFlat));
        }
    }
    linker->spare_count = 0;
}

// --- Stream output ---

static void copy_stores(sp_vk_code *code, uint32_t from, uint32_t to, uint32_t type,
                        uint32_t components)
{
    for (size_t at = SP_VK_HEADER_WORDS; at < code->count; at = sp_vk_after(code, at)) {
        if (sp_vk_op_at(code, at) != SpvOpStore || code->words[at + 1] != from) {
            continue;
        }
        uint32_t all = code->words[at + 2];
        uint32_t part = sp_vk_new_id(code);
        size_t next = sp_vk_after(code, at);
        sp_vk_insert(code, next, SpvOpStore, SP_VK_WORDS(to, part));
        if (components == 1) {
            sp_vk_insert(code, next, SpvOpCompositeExtract, SP_VK_WORDS(type, part, all, 0));
        } else {
            const uint32_t shuffle[] = {type, part, all, all, 0, 1, 2, 3};
            sp_vk_insert(code, next, SpvOpVectorShuffle, (sp_vk_words){shuffle, 4 + components});
        }
    }
}

// Vulkan streams whole variables, each to one place, so every element gets a copy of its own.
static void stream_element(sp_vk_linker *linker, const sp_shader *shader,
                           const sp_linked_stream_element *element, sp_vk_code *code)
{
    bool is_position = element->location < 0;
    uint32_t source = sp_vk_find_variable(
        code, SpvStorageClassOutput, is_position ? SpvDecorationBuiltIn : SpvDecorationLocation,
        is_position ? SpvBuiltInPosition : (uint32_t)element->location);
    sp_vk_spare_output spare = {
        (uint32_t)(shader->output_count + linker->spare_count),
        is_position ? SP_SCALAR_FLOAT : shader->outputs[element->location].type,
        (uint32_t)element->components,
    };
    linker->spares[linker->spare_count++] = spare;
    uint32_t type = sp_vk_vector_type(code, spare.type, spare.components);
    uint32_t copy =
        sp_vk_add_varying(code, SpvStorageClassOutput, type, SpvDecorationLocation, spare.location);
    uint32_t stride = (uint32_t)linker->linked->streams.strides[element->slot];
    sp_vk_decorate(code, SP_VK_WORDS(copy, SpvDecorationXfbBuffer, (uint32_t)element->slot));
    sp_vk_decorate(code, SP_VK_WORDS(copy, SpvDecorationXfbStride, stride));
    sp_vk_decorate(code, SP_VK_WORDS(copy, SpvDecorationOffset, (uint32_t)element->offset));
    if (element->stream) {
        sp_vk_decorate(code, SP_VK_WORDS(copy, SpvDecorationStream, (uint32_t)element->stream));
    }
    copy_stores(code, source, copy, type, spare.components);
}

static void stream_outputs(sp_vk_linker *linker, int stage, sp_vk_code *code)
{
    const sp_linked_pipeline *linked = linker->linked;
    if (!linked->streams.element_count ||
        stage != sp_stage_before(linked->shaders, SP_PIXEL_STAGE)) {
        return;
    }
    sp_vk_add_capability(code, SpvCapabilityTransformFeedback);
    sp_vk_add_mode(code, SpvExecutionModeXfb);
    for (int i = 0; i < linked->streams.element_count && !code->failed; i++) {
        stream_element(linker, linked->shaders[stage], &linked->streams.elements[i], code);
    }
}

// --- Storage images ---

// Other variables may share its type, so it is declared again, after a type of its own.
static void give_format(sp_vk_code *code, uint32_t variable, uint32_t format)
{
    size_t declaration = sp_vk_find(code, SpvOpVariable, 2, variable);
    size_t pointer = sp_vk_find(code, SpvOpTypePointer, 1, code->words[declaration + 1]);
    size_t image = sp_vk_find(code, SpvOpTypeImage, 1, code->words[pointer + 3]);
    uint32_t operands[IMAGE_OPERANDS];
    memcpy(operands, &code->words[image + 2], sizeof operands);
    operands[IMAGE_OPERANDS - 1] = format;
    sp_vk_remove(code, declaration);

    const uint32_t storage = SpvStorageClassUniformConstant;
    uint32_t type = sp_vk_type(code, SpvOpTypeImage, (sp_vk_words){operands, IMAGE_OPERANDS});
    uint32_t new_pointer = sp_vk_type(code, SpvOpTypePointer, SP_VK_WORDS(storage, type));
    sp_vk_add_global(code, SpvOpVariable, SP_VK_WORDS(new_pointer, variable, storage));
    for (size_t at = SP_VK_HEADER_WORDS; at < code->count; at = sp_vk_after(code, at)) {
        if (sp_vk_op_at(code, at) == SpvOpLoad && code->words[at + 3] == variable) {
            code->words[at + 1] = type;
        }
    }
}

static void remove_capability(sp_vk_code *code, SpvCapability capability)
{
    size_t at = sp_vk_find(code, SpvOpCapability, 1, capability);
    if (at) {
        sp_vk_remove(code, at);
    }
}

// Many drivers cannot read an image whose format the shader does not give.
static void give_formats(const uint32_t *formats, sp_vk_code *code)
{
    for (uint32_t slot = 0; slot < SP_MAX_WRITABLE_SLOTS && !code->failed; slot++) {
        uint32_t variable =
            formats[slot] ? sp_vk_find_variable(code, SpvStorageClassUniformConstant,
                                                SpvDecorationBinding, SP_BINDING_WRITABLES + slot)
                          : 0;
        if (variable) {
            give_format(code, variable, formats[slot]);
            remove_capability(code, SpvCapabilityStorageImageReadWithoutFormat);
            remove_capability(code, SpvCapabilityStorageImageWriteWithoutFormat);
            sp_vk_add_capability(code, SpvCapabilityStorageImageExtendedFormats);
        }
    }
}

// --- The module ---

bool sp_vk_link_code(sp_vk_linker *linker, int stage, sp_vk_code *code)
{
    const sp_shader *shader = linker->linked->shaders[stage];
    *code = (sp_vk_code){0};
    if (!SP_RESERVE(code->words, code->capacity, shader->spirv_words)) {
        return false;
    }
    code->count = shader->spirv_words;
    memcpy(code->words, shader->spirv, code->count * sizeof *code->words);
    for (int i = 0; stage != SP_VERTEX_STAGE && i < shader->input_count; i++) {
        code->words[shader->inputs[i].location_word] = linker->linked->varying_sources[stage][i];
    }
    receive_spares(linker, stage, code);
    stream_outputs(linker, stage, code);
    remove_unreceived(linker, stage, code);
    give_formats(linker->storage_formats, code);
    sp_vk_link_patch_number(linker->linked, stage, code);
    if (linker->in_pieces && (sp_vk_stage_bits[stage] & SP_VK_PIECE_STAGES)) {
        sp_vk_link_pieces(code);
    }
    return !code->failed;
}
