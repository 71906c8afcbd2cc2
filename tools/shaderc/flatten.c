#include "shaderc/flatten.h"

#include "base/memory.h"
#include "shaderc/prepare.h"

#include <stdlib.h>
#include <string.h>

bool sp_is_opaque_cbuffer(const sp_spirv *module, const sp_instruction *variable)
{
    uint32_t type = sp_spirv_pointee(module, variable->id)->id;
    return strcmp(sp_spirv_name(module, type, SP_SPIRV_WHOLE), SP_OPAQUE_CBUFFER) == 0;
}

static uint32_t register_type(sp_rewriter *rewriter)
{
    return sp_vector_type(rewriter, sp_uint_type(rewriter), 4);
}

bool sp_flatten_variable(sp_rewriter *rewriter, sp_cbuffer_place *places,
                         const sp_declarations *declarations, const sp_instruction *variable)
{
    sp_layout *layout = sp_alloc(1, sizeof *layout);
    places[variable->id] = (sp_cbuffer_place){layout, layout};
    if (!layout || !sp_lay_out_cbuffer(rewriter->source, declarations, variable, layout)) {
        return false;
    }
    if (sp_is_opaque_cbuffer(rewriter->source, variable)) {
        return true;
    }
    places[variable->id].variable = variable->id;
    uint32_t element = register_type(rewriter);
    uint32_t length =
        sp_uint_constant(rewriter, sp_whole_registers(layout->size) / SP_REGISTER_BYTES);
    uint32_t array = rewriter->next_id++;
    uint32_t block = rewriter->next_id++;
    sp_emit(rewriter, SP_SECTION_NEW_GLOBALS, SpvOpTypeArray, SP_WORDS(array, element, length));
    sp_emit(rewriter, SP_SECTION_NEW_GLOBALS, SpvOpTypeStruct, SP_WORDS(block, array));
    sp_decorate(rewriter, SP_WORDS(array, SpvDecorationArrayStride, SP_REGISTER_BYTES));
    sp_decorate(rewriter, SP_WORDS(block, SpvDecorationBlock));
    sp_emit(rewriter, SP_SECTION_DECORATIONS, SpvOpMemberDecorate,
            SP_WORDS(block, 0, SpvDecorationOffset, 0));
    sp_emit_variable(rewriter, variable->id, SpvStorageClassUniform, block);
    return true;
}

static sp_cbuffer_place child_place(sp_cbuffer_place place, uint32_t index)
{
    const sp_layout *parent = place.layout;
    bool is_struct = parent->type->op == SpvOpTypeStruct;
    place.layout = &parent->children[is_struct ? index : 0];
    place.offset += is_struct ? place.layout->offset : index * parent->stride;
    return place;
}

static uint32_t add(sp_rewriter *rewriter, uint32_t id_or_zero, uint32_t id)
{
    return id_or_zero ? sp_emit_value(rewriter, SpvOpIAdd, sp_uint_type(rewriter),
                                      SP_WORDS(id_or_zero, id))
                      : id;
}

// Every index is kept inside its own array, so no back end reads outside the buffer.
static void apply_index(sp_rewriter *rewriter, sp_cbuffer_place *place, uint32_t index)
{
    uint32_t last = place->layout->count - 1;
    uint32_t stride = place->layout->stride;
    uint32_t constant = 0;
    if (!sp_spirv_constant(rewriter->source, index, &constant)) {
        uint32_t type = sp_uint_type(rewriter);
        if (sp_spirv_def(rewriter->source, index)->type != type) {
            index = sp_emit_value(rewriter, SpvOpBitcast, type, SP_WORDS(index));
        }
        uint32_t limit = sp_uint_constant(rewriter, last);
        index = sp_emit_glsl(rewriter, GLSLstd450UMin, type, SP_WORDS(index, limit));
        if (stride < SP_REGISTER_BYTES) {
            place->extra_components = index;
        } else {
            uint32_t registers = sp_uint_constant(rewriter, stride / SP_REGISTER_BYTES);
            index = sp_emit_value(rewriter, SpvOpIMul, type, SP_WORDS(index, registers));
            place->extra_registers = add(rewriter, place->extra_registers, index);
        }
    }
    *place = child_place(*place, constant < last ? constant : last);
}

static uint32_t load_numbers(sp_rewriter *rewriter, sp_cbuffer_place place, uint32_t count)
{
    uint32_t result_type = place.layout->type->id;
    if (!place.variable) {
        return sp_global(rewriter, SpvOpConstant, result_type, SP_WORDS(1));
    }
    uint32_t whole_type = register_type(rewriter);
    uint32_t index = add(rewriter, place.extra_registers,
                         sp_uint_constant(rewriter, place.offset / SP_REGISTER_BYTES));
    uint32_t member = sp_uint_constant(rewriter, 0);
    uint32_t pointer = sp_emit_value(rewriter, SpvOpAccessChain,
                                     sp_pointer_type(rewriter, SpvStorageClassUniform, whole_type),
                                     SP_WORDS(place.variable, member, index));
    uint32_t value = sp_emit_value(rewriter, SpvOpLoad, whole_type, SP_WORDS(pointer));
    uint32_t first = place.offset % SP_REGISTER_BYTES / 4;
    uint32_t type = sp_vector_type(rewriter, sp_uint_type(rewriter), count);
    if (place.extra_components) {
        uint32_t component =
            add(rewriter, place.extra_components, sp_uint_constant(rewriter, first));
        value =
            sp_emit_value(rewriter, SpvOpVectorExtractDynamic, type, SP_WORDS(value, component));
    } else if (count == 1) {
        value = sp_emit_value(rewriter, SpvOpCompositeExtract, type, SP_WORDS(value, first));
    } else if (count < 4) {
        const uint32_t operands[] = {value, value, first, first + 1, first + 2};
        value = sp_emit_value(rewriter, SpvOpVectorShuffle, type, operands, 2 + count);
    }
    return type == result_type
               ? value
               : sp_emit_value(rewriter, SpvOpBitcast, result_type, SP_WORDS(value));
}

static uint32_t load(sp_rewriter *rewriter, sp_cbuffer_place place)
{
    const sp_layout *layout = place.layout;
    if (!layout->children) {
        return load_numbers(rewriter, place, 1);
    }
    if (layout->type->op == SpvOpTypeVector && layout->stride == 4) {
        return load_numbers(rewriter, place, layout->count);
    }
    sp_words parts = {0};
    for (uint32_t i = 0; i < layout->count && !rewriter->failed; i++) {
        sp_add_word(rewriter, &parts, load(rewriter, child_place(place, i)));
    }
    uint32_t value = sp_emit_value(rewriter, SpvOpCompositeConstruct, layout->type->id, parts.items,
                                   parts.count);
    free(parts.items);
    return value;
}

bool sp_flatten_use(sp_rewriter *rewriter, sp_cbuffer_place *places, const sp_instruction *use)
{
    sp_cbuffer_place place = places[sp_operand(use, 0)];
    if (use->op == SpvOpLoad) {
        sp_replace_result(rewriter, use, load(rewriter, place));
        return true;
    }
    if (use->op != SpvOpAccessChain && use->op != SpvOpInBoundsAccessChain &&
        use->op != SpvOpCopyObject) {
        return sp_spirv_fail(
            rewriter->source, use,
            "a cbuffer's member, or a global that is not static, can only be read");
    }
    for (uint32_t i = 1; i < use->operand_count; i++) {
        if (place.layout->count == 0) {
            return sp_spirv_fail(rewriter->source, use, "a scalar has no parts to index");
        }
        apply_index(rewriter, &place, use->operands[i]);
    }
    place.owned = NULL;
    places[use->id] = place;
    return true;
}

void sp_cbuffer_places_free(sp_cbuffer_place *places, size_t count)
{
    for (size_t i = 0; places && i < count; i++) {
        if (places[i].owned) {
            sp_layout_free(places[i].owned);
            free(places[i].owned);
        }
    }
    free(places);
}
