// Cbuffers, textures and samplers in SPIR-V.
#include "shader/writers/spirv.h"

enum {
    REGISTER_BYTES = 16,
    MIPS_RESULT = 3,
    CBUFFERS_SAFE_ON_LAVAPIPE = 3,
};

static const struct texture_kind {
    uint32_t dimensionality;
    bool is_array;
    uint32_t size_components;
} texture_kinds[] = {
    [SP_TEXTURE_2D] = {SPV_DIM_2D, false, 2},
    [SP_TEXTURE_2D_ARRAY] = {SPV_DIM_2D, true, 3},
    [SP_TEXTURE_CUBE] = {SPV_DIM_CUBE, false, 2},
};

// --- Declarations ---

// An array of uint4, so that the layout is Direct3D's whatever the members are.
static uint32_t cbuffer_type(sp_assembler *a, const sp_ir_resource *cbuffer)
{
    uint32_t element = sp_spirv_type(a, SP_IR_WORD, 4);
    uint32_t length = sp_spirv_constant(a, SP_IR_WORD, (uint32_t)cbuffer->size / REGISTER_BYTES);
    uint32_t array =
        sp_spirv_define(a, SP_SPIRV_GLOBALS, SPV_OP_TYPE_ARRAY, 0, SP_OPERANDS(element, length));
    uint32_t block =
        sp_spirv_define(a, SP_SPIRV_GLOBALS, SPV_OP_TYPE_STRUCT, 0, SP_OPERANDS(array));
    sp_spirv_decorate(a, SP_OPERANDS(array, SPV_DECORATION_ARRAY_STRIDE, REGISTER_BYTES));
    sp_spirv_decorate(a, SP_OPERANDS(block, SPV_DECORATION_BLOCK));
    sp_spirv_put(a, SP_SPIRV_DECORATIONS, SPV_OP_MEMBER_DECORATE,
                 SP_OPERANDS(block, 0, SPV_DECORATION_OFFSET, 0));
    return block;
}

static uint32_t texture_type(sp_assembler *a, const sp_ir_resource *texture)
{
    const struct texture_kind *kind = &texture_kinds[texture->texture_kind];
    const uint32_t depth = 0, multisampled = 0, sampled = 1, format = 0;
    uint32_t texel = sp_spirv_type(a, SP_IR_FLOAT, 1);
    return sp_spirv_share(a, SPV_OP_TYPE_IMAGE, 0,
                          SP_OPERANDS(texel, kind->dimensionality, depth, kind->is_array,
                                      multisampled, sampled, format));
}

static uint32_t sampler_type(sp_assembler *a, const sp_ir_resource *sampler)
{
    (void)sampler;
    return sp_spirv_share(a, SPV_OP_TYPE_SAMPLER, 0, SP_NO_OPERANDS);
}

static uint32_t load_word(sp_assembler *a, uint32_t cbuffer, uint32_t row, uint32_t component)
{
    uint32_t word = sp_spirv_type(a, SP_IR_WORD, 1);
    uint32_t type = sp_spirv_pointer_type(a, SPV_STORAGE_UNIFORM, word);
    uint32_t member = sp_spirv_constant(a, SP_IR_WORD, 0);
    uint32_t column = sp_spirv_constant(a, SP_IR_WORD, component);
    uint32_t pointer =
        sp_spirv_compute(a, SPV_OP_ACCESS_CHAIN, type, SP_OPERANDS(cbuffer, member, row, column));
    return sp_spirv_compute(a, SPV_OP_LOAD, word, SP_OPERANDS(pointer));
}

// Lavapipe 22.3 notes the uniforms that branches depend on, to inline them. It indexes its table of
// them with the wrong stride (lvp_inline_uniforms.c), so that one from a stage's fourth cbuffer or
// later overwrites other memory. It passes over uniforms whose address is not constant, so their
// addresses get a zero that it cannot see through: bit 1 of a square. On other drivers the mask
// stays 0, and all this folds away.
static uint32_t hidden_zero(sp_assembler *a, uint32_t cbuffer)
{
    uint32_t word = sp_spirv_type(a, SP_IR_WORD, 1);
    uint32_t mask =
        sp_spirv_define(a, SP_SPIRV_GLOBALS, SPV_OP_SPEC_CONSTANT, word, SP_OPERANDS(0));
    sp_spirv_decorate(a, SP_OPERANDS(mask, SPV_DECORATION_SPEC_ID, SP_LAVAPIPE_CONSTANT_ID));
    uint32_t any = load_word(a, cbuffer, sp_spirv_constant(a, SP_IR_WORD, 0), 0);
    uint32_t square = sp_spirv_compute(a, SPV_OP_I_MUL, word, SP_OPERANDS(any, any));
    return sp_spirv_compute(a, SPV_OP_BITWISE_AND, word, SP_OPERANDS(square, mask));
}

static void hide_later_cbuffers(sp_spirv_writer *w)
{
    sp_spirv_resource *by_slot[SP_MAX_CONSTANT_SLOTS] = {0};
    for (uint32_t i = 0; i < w->module->resources.count; i++) {
        const sp_ir_resource *resource = &w->module->resources.items[i];
        if (resource->used && resource->kind == SP_REGISTER_CONSTANTS) {
            by_slot[resource->slot] = &w->resources[i];
        }
    }
    uint32_t zero = 0;
    for (int slot = 0, count = 0; slot < SP_MAX_CONSTANT_SLOTS; slot++) {
        if (by_slot[slot] && ++count > CBUFFERS_SAFE_ON_LAVAPIPE) {
            zero = zero ? zero : hidden_zero(w->assembler, by_slot[slot]->variable);
            by_slot[slot]->hidden_zero = zero;
        }
    }
}

void sp_spirv_declare_resources(sp_spirv_writer *w, uint32_t set)
{
    static const struct register_kind {
        uint32_t (*type_of)(sp_assembler *a, const sp_ir_resource *resource);
        uint32_t storage;
        uint32_t first_binding;
    } kinds[] = {
        [SP_REGISTER_CONSTANTS] = {cbuffer_type, SPV_STORAGE_UNIFORM, SP_BINDING_CONSTANTS},
        [SP_REGISTER_TEXTURE] = {texture_type, SPV_STORAGE_UNIFORM_CONSTANT, SP_BINDING_TEXTURES},
        [SP_REGISTER_SAMPLER] = {sampler_type, SPV_STORAGE_UNIFORM_CONSTANT, SP_BINDING_SAMPLERS},
    };
    sp_assembler *a = w->assembler;
    for (uint32_t i = 0; i < w->module->resources.count; i++) {
        const sp_ir_resource *resource = &w->module->resources.items[i];
        if (!resource->used) {
            continue;
        }
        const struct register_kind *kind = &kinds[resource->kind];
        uint32_t type = kind->type_of(a, resource);
        uint32_t variable = sp_spirv_variable(a, kind->storage, type, 0);
        uint32_t binding = kind->first_binding + (uint32_t)resource->slot;
        sp_spirv_decorate(a, SP_OPERANDS(variable, SPV_DECORATION_DESCRIPTOR_SET, set));
        sp_spirv_decorate(a, SP_OPERANDS(variable, SPV_DECORATION_BINDING, binding));
        w->resources[i] = (sp_spirv_resource){variable, type};
    }
    hide_later_cbuffers(w);
}

uint32_t sp_spirv_uniform(sp_spirv_writer *w, const sp_ir_instruction *uniform)
{
    sp_assembler *a = w->assembler;
    const sp_spirv_resource *cbuffer = &w->resources[uniform->index];
    uint32_t word = sp_spirv_type(a, SP_IR_WORD, 1);
    uint32_t row = sp_spirv_constant(a, SP_IR_WORD, uniform->literal / 4);
    const uint32_t terms[] = {sp_spirv_value(w, uniform->operands[0]), cbuffer->hidden_zero};
    for (int i = 0; i < 2; i++) {
        row = terms[i] ? sp_spirv_compute(a, SPV_OP_I_ADD, word, SP_OPERANDS(terms[i], row)) : row;
    }
    return load_word(a, cbuffer->variable, row, uniform->literal % 4);
}

// --- Textures ---

typedef struct operand_list {
    uint32_t words[8];
    uint32_t count;
} operand_list;

static const sp_spirv_resource *declaration_of(const sp_spirv_writer *w, sp_ir_value handle)
{
    return &w->resources[sp_ir_resource_of(w->module, handle) - w->module->resources.items];
}

static uint32_t load_handle(sp_spirv_writer *w, sp_ir_value handle)
{
    const sp_spirv_resource *declared = declaration_of(w, handle);
    return sp_spirv_compute(w->assembler, SPV_OP_LOAD, declared->type,
                            SP_OPERANDS(declared->variable));
}

// The texture, joined with any sampler.
static uint32_t load_image(sp_spirv_writer *w, const sp_ir_value *operands)
{
    uint32_t image = load_handle(w, operands[SP_IR_RESOURCE]);
    if (!operands[SP_IR_SAMPLER]) {
        return image;
    }
    uint32_t sampler = load_handle(w, operands[SP_IR_SAMPLER]);
    uint32_t type = sp_spirv_share(w->assembler, SPV_OP_TYPE_SAMPLED_IMAGE, 0,
                                   SP_OPERANDS(declaration_of(w, operands[SP_IR_RESOURCE])->type));
    return sp_spirv_compute(w->assembler, SPV_OP_SAMPLED_IMAGE, type, SP_OPERANDS(image, sampler));
}

// Joins as many of the values as there are, up to `most`.
static uint32_t join(sp_spirv_writer *w, const sp_ir_value *values, uint32_t most)
{
    operand_list parts = {0};
    for (; parts.count < most && values[parts.count]; parts.count++) {
        parts.words[parts.count] = sp_spirv_value(w, values[parts.count]);
    }
    if (parts.count == 1) {
        return parts.words[0];
    }
    uint32_t type = sp_spirv_type(w->assembler, sp_ir_at(w->module, values[0])->type, parts.count);
    return sp_spirv_compute(w->assembler, SPV_OP_COMPOSITE_CONSTRUCT, type,
                            (sp_operands){parts.words, parts.count});
}

static uint32_t texel_offset(sp_spirv_writer *w, const sp_ir_value *values)
{
    sp_assembler *a = w->assembler;
    uint32_t scalar = sp_spirv_share(a, SPV_OP_TYPE_INT, 0, SP_OPERANDS(32, 1));
    operand_list parts = {0};
    for (; parts.count < 3 && values[parts.count]; parts.count++) {
        uint32_t bits = sp_ir_at(w->module, values[parts.count])->literal;
        parts.words[parts.count] = sp_spirv_share(a, SPV_OP_CONSTANT, scalar, SP_OPERANDS(bits));
    }
    return parts.count == 1 ? parts.words[0]
                            : sp_spirv_share(a, SPV_OP_CONSTANT_COMPOSITE,
                                             sp_spirv_vector_type(a, scalar, parts.count),
                                             (sp_operands){parts.words, parts.count});
}

static void add_image_operands(sp_spirv_writer *w, const sp_ir_access *access, operand_list *list)
{
    const sp_ir_value *operands = access->operands;
    uint32_t *mask = &list->words[list->count++];
    if (operands[SP_IR_LEVEL]) {
        *mask |= access->method == SP_IR_SAMPLE ? SPV_IMAGE_BIAS : SPV_IMAGE_LOD;
        list->words[list->count++] = sp_spirv_value(w, operands[SP_IR_LEVEL]);
    }
    if (operands[SP_IR_DDX]) {
        *mask |= SPV_IMAGE_GRAD;
        list->words[list->count++] = join(w, &operands[SP_IR_DDX], 3);
        list->words[list->count++] = join(w, &operands[SP_IR_DDY], 3);
    }
    if (operands[SP_IR_OFFSET]) {
        *mask |= SPV_IMAGE_CONST_OFFSET;
        list->words[list->count++] = texel_offset(w, &operands[SP_IR_OFFSET]);
    }
    list->count -= *mask == 0;
}

static uint32_t query_size(sp_spirv_writer *w, const sp_ir_value *operands)
{
    sp_assembler *a = w->assembler;
    sp_texture_kind kind = sp_ir_resource_of(w->module, operands[SP_IR_RESOURCE])->texture_kind;
    uint32_t components = texture_kinds[kind].size_components;
    uint32_t image = load_image(w, operands);
    uint32_t level = sp_spirv_value(w, operands[SP_IR_LEVEL]);
    operand_list parts = {.count = 1};
    parts.words[0] =
        sp_spirv_compute(a, SPV_OP_IMAGE_QUERY_SIZE_LOD, sp_spirv_type(a, SP_IR_WORD, components),
                         SP_OPERANDS(image, level));
    for (; components < MIPS_RESULT; components++) {
        parts.words[parts.count++] = sp_spirv_constant(a, SP_IR_WORD, 0);
    }
    parts.words[parts.count++] = sp_spirv_compute(
        a, SPV_OP_IMAGE_QUERY_LEVELS, sp_spirv_type(a, SP_IR_WORD, 1), SP_OPERANDS(image));
    return sp_spirv_compute(a, SPV_OP_COMPOSITE_CONSTRUCT, sp_spirv_type(a, SP_IR_WORD, 4),
                            (sp_operands){parts.words, parts.count});
}

uint32_t sp_spirv_access(sp_spirv_writer *w, const sp_ir_access *access)
{
    static const struct method {
        sp_spirv_op op;
        sp_spirv_op comparing_op;
        uint32_t results;
        uint32_t capability;
    } methods[] = {
        [SP_IR_SAMPLE] = {SPV_OP_IMAGE_SAMPLE_IMPLICIT_LOD, SPV_OP_IMAGE_SAMPLE_DREF_IMPLICIT_LOD,
                          4},
        [SP_IR_SAMPLE_LEVEL] = {SPV_OP_IMAGE_SAMPLE_EXPLICIT_LOD,
                                SPV_OP_IMAGE_SAMPLE_DREF_EXPLICIT_LOD, 4},
        [SP_IR_SAMPLE_GRADIENT] = {SPV_OP_IMAGE_SAMPLE_EXPLICIT_LOD,
                                   SPV_OP_IMAGE_SAMPLE_DREF_EXPLICIT_LOD, 4},
        [SP_IR_GATHER] = {SPV_OP_IMAGE_GATHER, 0, 4},
        [SP_IR_FETCH] = {SPV_OP_IMAGE_FETCH, 0, 4},
        [SP_IR_LEVEL_OF_DETAIL] = {SPV_OP_IMAGE_QUERY_LOD, 0, 2, SPV_CAPABILITY_IMAGE_QUERY},
        [SP_IR_SIZE] = {.capability = SPV_CAPABILITY_IMAGE_QUERY},
    };
    sp_assembler *a = w->assembler;
    const struct method *method = &methods[access->method];
    const sp_ir_value *operands = access->operands;
    if (method->capability) {
        sp_spirv_require(a, method->capability);
    }
    if (access->method == SP_IR_SIZE) {
        return query_size(w, operands);
    }
    operand_list list = {0};
    list.words[list.count++] = load_image(w, operands);
    list.words[list.count++] = join(w, &operands[SP_IR_COORDINATES], 4);
    bool compares = operands[SP_IR_REFERENCE] != 0;
    if (compares) {
        list.words[list.count++] = sp_spirv_value(w, operands[SP_IR_REFERENCE]);
    } else if (access->method == SP_IR_GATHER) {
        list.words[list.count++] = sp_spirv_constant(a, SP_IR_WORD, (uint32_t)access->component);
    }
    add_image_operands(w, access, &list);
    return sp_spirv_compute(a, compares ? method->comparing_op : method->op,
                            sp_spirv_type(a, SP_IR_FLOAT, compares ? 1 : method->results),
                            (sp_operands){list.words, list.count});
}

uint32_t sp_spirv_result(sp_spirv_writer *w, const sp_ir_instruction *result)
{
    uint32_t all = w->ids[result->operands[0]];
    if (sp_ir_at(w->module, result->operands[0])->access->operands[SP_IR_REFERENCE]) {
        return all;
    }
    uint32_t type = sp_spirv_type(w->assembler, result->type, 1);
    return sp_spirv_compute(w->assembler, SPV_OP_COMPOSITE_EXTRACT, type,
                            SP_OPERANDS(all, result->literal));
}
