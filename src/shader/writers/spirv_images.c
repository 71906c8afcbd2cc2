// Textures and typed buffers in SPIR-V.
#include "shader/writers/spirv.h"

typedef struct image_kind {
    uint32_t dimensionality;
    bool is_array;
    uint32_t axes; // Of its size, without the layers.
    uint32_t sampled_capability;
    uint32_t storage_capability;
} image_kind;

typedef struct operand_list {
    uint32_t words[8];
    uint32_t count;
} operand_list;

static const image_kind *kind_of(const sp_ir_resource *view)
{
    static const image_kind buffer = {SPV_DIM_BUFFER, false, 1, SPV_CAPABILITY_SAMPLED_BUFFER,
                                      SPV_CAPABILITY_IMAGE_BUFFER};
    static const image_kind textures[] = {
        [SP_TEXTURE_2D] = {SPV_DIM_2D, false, 2},
        [SP_TEXTURE_2D_ARRAY] = {SPV_DIM_2D, true, 2},
        [SP_TEXTURE_CUBE] = {SPV_DIM_CUBE, false, 2},
        [SP_TEXTURE_CUBE_ARRAY] = {SPV_DIM_CUBE, true, 2, SPV_CAPABILITY_SAMPLED_CUBE_ARRAY},
        [SP_TEXTURE_1D] = {SPV_DIM_1D, false, 1, SPV_CAPABILITY_SAMPLED_1D,
                           SPV_CAPABILITY_IMAGE_1D},
        [SP_TEXTURE_1D_ARRAY] = {SPV_DIM_1D, true, 1, SPV_CAPABILITY_SAMPLED_1D,
                                 SPV_CAPABILITY_IMAGE_1D},
        [SP_TEXTURE_3D] = {SPV_DIM_3D, false, 3},
    };
    return view->view_kind == SP_VIEW_TYPED ? &buffer : &textures[view->texture_kind];
}

static bool has_mips(const sp_ir_resource *view)
{
    return view->kind == SP_REGISTER_TEXTURE && view->view_kind == SP_VIEW_TEXTURE;
}

// Atomics need a format. The back end gives the other storage images that of what is bound.
uint32_t sp_spirv_image_type(sp_assembler *a, const sp_ir_resource *view)
{
    static const uint32_t atomic_formats[] = {
        [SP_SCALAR_FLOAT] = SPV_FORMAT_R32F,
        [SP_SCALAR_INT] = SPV_FORMAT_R32I,
        [SP_SCALAR_UINT] = SPV_FORMAT_R32UI,
        [SP_SCALAR_BOOL] = SPV_FORMAT_R32UI,
    };
    const image_kind *kind = kind_of(view);
    bool is_storage = view->kind == SP_REGISTER_WRITABLE;
    uint32_t capability = is_storage ? kind->storage_capability : kind->sampled_capability;
    if (capability) {
        sp_spirv_require(a, capability);
    }
    const uint32_t depth = 0;
    uint32_t format = view->uses & SP_USE_ATOMIC ? atomic_formats[view->type] : SPV_FORMAT_UNKNOWN;
    uint32_t texel = sp_spirv_declared_type(a, view->type, 1);
    return sp_spirv_share(a, SPV_OP_TYPE_IMAGE, 0,
                          SP_OPERANDS(texel, kind->dimensionality, depth, kind->is_array,
                                      view->view_kind == SP_VIEW_MULTISAMPLED, is_storage ? 2 : 1,
                                      format));
}

// --- Operands ---

static uint32_t load_handle(sp_spirv_writer *w, sp_ir_value handle)
{
    const sp_spirv_resource *declared = sp_spirv_resource_of(w, handle);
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
    uint32_t type =
        sp_spirv_share(w->assembler, SPV_OP_TYPE_SAMPLED_IMAGE, 0,
                       SP_OPERANDS(sp_spirv_resource_of(w, operands[SP_IR_RESOURCE])->type));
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

static uint32_t level_of(sp_spirv_writer *w, const sp_ir_value *operands)
{
    return operands[SP_IR_LEVEL] ? sp_spirv_value(w, operands[SP_IR_LEVEL])
                                 : sp_spirv_word(w->assembler, 0);
}

static uint32_t texel_offset(sp_spirv_writer *w, const sp_ir_value *values)
{
    sp_assembler *a = w->assembler;
    uint32_t scalar = sp_spirv_declared_type(a, SP_SCALAR_INT, 1);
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

static void add_image_operands(sp_spirv_writer *w, const sp_ir_access *access,
                               const sp_ir_resource *view, operand_list *list)
{
    const sp_ir_value *operands = access->operands;
    uint32_t *mask = &list->words[list->count++];
    if (view->view_kind == SP_VIEW_MULTISAMPLED) {
        *mask |= SPV_IMAGE_SAMPLE;
        list->words[list->count++] = level_of(w, operands);
    } else if (has_mips(view) && (operands[SP_IR_LEVEL] || access->method == SP_IR_FETCH)) {
        *mask |= access->method == SP_IR_SAMPLE ? SPV_IMAGE_BIAS : SPV_IMAGE_LOD;
        list->words[list->count++] = level_of(w, operands);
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

// --- Methods ---

// The size of a mip, from that of the first. Asked for it, lavapipe gives every pixel the answer of
// one. A null descriptor's 0 stays.
static uint32_t shrink(sp_spirv_writer *w, uint32_t size, uint32_t level)
{
    sp_assembler *a = w->assembler;
    if (level == sp_spirv_word(a, 0)) {
        return size;
    }
    uint32_t word = sp_spirv_type(a, SP_IR_WORD, 1);
    uint32_t shifted =
        sp_spirv_compute(a, SPV_OP_SHIFT_RIGHT_LOGICAL, word, SP_OPERANDS(size, level));
    uint32_t least = sp_spirv_compute(
        a, SPV_OP_EXT_INST, word, SP_OPERANDS(w->glsl, SPV_GLSL_U_MIN, size, sp_spirv_word(a, 1)));
    return sp_spirv_compute(a, SPV_OP_EXT_INST, word,
                            SP_OPERANDS(w->glsl, SPV_GLSL_U_MAX, shifted, least));
}

static uint32_t query_size(sp_spirv_writer *w, const sp_ir_value *operands,
                           const sp_ir_resource *view)
{
    sp_assembler *a = w->assembler;
    sp_spirv_require(a, SPV_CAPABILITY_IMAGE_QUERY);
    const image_kind *kind = kind_of(view);
    uint32_t count = kind->axes + kind->is_array;
    uint32_t word = sp_spirv_type(a, SP_IR_WORD, 1);
    uint32_t type = sp_spirv_type(a, SP_IR_WORD, count);
    uint32_t image = load_image(w, operands);
    uint32_t size = has_mips(view)
                        ? sp_spirv_compute(a, SPV_OP_IMAGE_QUERY_SIZE_LOD, type,
                                           SP_OPERANDS(image, sp_spirv_word(a, 0)))
                        : sp_spirv_compute(a, SPV_OP_IMAGE_QUERY_SIZE, type, SP_OPERANDS(image));
    uint32_t one = sp_spirv_word(a, 1);
    uint32_t parts[4] = {size, one, one, one};
    for (uint32_t i = 0; count > 1 && i < count; i++) {
        parts[i < kind->axes ? i : 2] =
            sp_spirv_compute(a, SPV_OP_COMPOSITE_EXTRACT, word, SP_OPERANDS(size, i));
    }
    for (uint32_t i = 0; has_mips(view) && i < kind->axes; i++) {
        parts[i] = shrink(w, parts[i], level_of(w, operands));
    }
    if (has_mips(view) || view->view_kind == SP_VIEW_MULTISAMPLED) {
        sp_spirv_op op = has_mips(view) ? SPV_OP_IMAGE_QUERY_LEVELS : SPV_OP_IMAGE_QUERY_SAMPLES;
        parts[3] = sp_spirv_compute(a, op, word, SP_OPERANDS(image));
    }
    return sp_spirv_compute(a, SPV_OP_COMPOSITE_CONSTRUCT, sp_spirv_type(a, SP_IR_WORD, 4),
                            (sp_operands){parts, 4});
}

static uint32_t query_level(sp_spirv_writer *w, const sp_ir_value *operands)
{
    sp_assembler *a = w->assembler;
    sp_spirv_require(a, SPV_CAPABILITY_IMAGE_QUERY);
    uint32_t image = load_image(w, operands);
    uint32_t place = join(w, &operands[SP_IR_COORDINATES], 4);
    return sp_spirv_compute(a, SPV_OP_IMAGE_QUERY_LOD, sp_spirv_type(a, SP_IR_FLOAT, 2),
                            SP_OPERANDS(image, place));
}

static uint32_t read_texels(sp_spirv_writer *w, const sp_ir_access *access,
                            const sp_ir_resource *view)
{
    // Without a comparison, and with one.
    static const sp_spirv_op ops[][2] = {
        [SP_IR_SAMPLE] = {SPV_OP_IMAGE_SAMPLE_IMPLICIT_LOD, SPV_OP_IMAGE_SAMPLE_DREF_IMPLICIT_LOD},
        [SP_IR_SAMPLE_LEVEL] = {SPV_OP_IMAGE_SAMPLE_EXPLICIT_LOD,
                                SPV_OP_IMAGE_SAMPLE_DREF_EXPLICIT_LOD},
        [SP_IR_SAMPLE_GRADIENT] = {SPV_OP_IMAGE_SAMPLE_EXPLICIT_LOD,
                                   SPV_OP_IMAGE_SAMPLE_DREF_EXPLICIT_LOD},
        [SP_IR_GATHER] = {SPV_OP_IMAGE_GATHER, SPV_OP_IMAGE_DREF_GATHER},
        [SP_IR_FETCH] = {SPV_OP_IMAGE_FETCH},
    };
    sp_assembler *a = w->assembler;
    const sp_ir_value *operands = access->operands;
    bool compares = operands[SP_IR_REFERENCE] != 0;
    sp_spirv_op op = ops[access->method][compares];
    if (view->kind == SP_REGISTER_WRITABLE) {
        op = SPV_OP_IMAGE_READ;
        sp_spirv_require(a, SPV_CAPABILITY_READ_WITHOUT_FORMAT);
    }
    operand_list list = {0};
    list.words[list.count++] = load_image(w, operands);
    list.words[list.count++] = join(w, &operands[SP_IR_COORDINATES], 4);
    if (compares) {
        list.words[list.count++] = sp_spirv_value(w, operands[SP_IR_REFERENCE]);
    } else if (access->method == SP_IR_GATHER) {
        list.words[list.count++] = sp_spirv_word(a, (uint32_t)access->component);
    }
    add_image_operands(w, access, view, &list);
    uint32_t count = compares && access->method != SP_IR_GATHER ? 1 : 4;
    uint32_t type = sp_spirv_declared_type(a, view->type, count);
    uint32_t texel = sp_spirv_compute(a, op, type, (sp_operands){list.words, list.count});
    return sp_spirv_cast(a, texel, type, sp_spirv_type(a, sp_spirv_held_as(view->type), count));
}

static void write_texel(sp_spirv_writer *w, const sp_ir_value *operands, const sp_ir_resource *view)
{
    sp_assembler *a = w->assembler;
    sp_spirv_require(a, SPV_CAPABILITY_WRITE_WITHOUT_FORMAT);
    uint32_t image = load_image(w, operands);
    uint32_t place = join(w, &operands[SP_IR_COORDINATES], 4);
    uint32_t given = sp_spirv_type(a, sp_ir_at(w->module, operands[SP_IR_VALUES])->type, 4);
    uint32_t type = sp_spirv_declared_type(a, view->type, 4);
    uint32_t texel = sp_spirv_cast(a, join(w, &operands[SP_IR_VALUES], 4), given, type);
    sp_spirv_put(a, SP_SPIRV_CODE, SPV_OP_IMAGE_WRITE, SP_OPERANDS(image, place, texel));
}

static uint32_t change_texel(sp_spirv_writer *w, const sp_ir_access *access,
                             const sp_ir_resource *view)
{
    sp_assembler *a = w->assembler;
    uint32_t image = sp_spirv_resource_of(w, access->operands[SP_IR_RESOURCE])->variable;
    uint32_t place = join(w, &access->operands[SP_IR_COORDINATES], 4);
    uint32_t sample = sp_spirv_word(a, 0);
    uint32_t type = sp_spirv_declared_type(a, view->type, 1);
    uint32_t pointer = sp_spirv_compute(a, SPV_OP_IMAGE_TEXEL_POINTER,
                                        sp_spirv_pointer_type(a, SPV_STORAGE_IMAGE, type),
                                        SP_OPERANDS(image, place, sample));
    return sp_spirv_atomic(w, access, pointer, type);
}

uint32_t sp_spirv_use_image(sp_spirv_writer *w, const sp_ir_access *access)
{
    const sp_ir_resource *view = sp_ir_resource_of(w->module, access->operands[SP_IR_RESOURCE]);
    switch (access->method) {
    case SP_IR_SIZE:
        return query_size(w, access->operands, view);
    case SP_IR_LEVEL_OF_DETAIL:
        return query_level(w, access->operands);
    case SP_IR_WRITE_TEXEL:
        write_texel(w, access->operands, view);
        return 0;
    case SP_IR_ATOMIC:
        return change_texel(w, access, view);
    default:
        return read_texels(w, access, view);
    }
}
