// Places in memory that threads share: the words of structured buffers and of groupshared
// variables, and the texels of a `u` register. Only the scalars that are named are written, since
// other threads may be writing their neighbours.
#include "shader/front/lower/lowering.h"

enum {
    OUTSIDE = 1 << 30, // A word past the end of any buffer, to which any offset can be added.
};

// --- Words. A value takes one for each scalar, with no padding. ---

sp_place *sp_place_in_buffer(sp_lowering *lowering, const sp_type *buffer, sp_ir_value handle,
                             sp_ir_value element)
{
    sp_ir_module *module = lowering->module;
    uint32_t stride = buffer->element->scalars;
    if (stride > 1) {
        element =
            sp_ir_binary(module, SP_IR_UINT_MIN, element, sp_ir_word(module, OUTSIDE / stride));
    }
    sp_ir_value first =
        sp_ir_binary(module, SP_IR_INT_MULTIPLY, element, sp_ir_word(module, stride));
    return sp_keep_place(lowering,
                         (sp_place){SP_PLACE_WORDS, buffer->element, first, .handle = handle,
                                    .is_fixed = !(buffer->object->traits & SP_OBJECT_WRITABLE)});
}

sp_place *sp_place_in_group(sp_lowering *lowering, const sp_variable *variable)
{
    sp_ir_module *module = lowering->module;
    sp_ir_resource memory = {variable->name->text,
                             SP_REGISTER_WRITABLE,
                             .size = (int)(variable->type->scalars * sizeof(uint32_t)),
                             .position = variable->position,
                             .view_kind = SP_VIEW_RAW,
                             .type = SP_SCALAR_UINT,
                             .in_group = true};
    SP_APPEND(lowering->compilation, module->resources, memory);
    return sp_keep_place(lowering,
                         (sp_place){SP_PLACE_WORDS, variable->type, sp_ir_word(module, 0),
                                    .handle = sp_ir_word(module, module->resources.count)});
}

static bool is_by_columns(const sp_type *type)
{
    return type->kind == SP_TYPE_MATRIX && type->packing == SP_PACK_COLUMNS;
}

const sp_place *sp_element_in_words(sp_lowering *lowering, const sp_place *whole, sp_ir_value index)
{
    sp_ir_module *module = lowering->module;
    const sp_type *type = whole->type;
    sp_place part = *whole;
    part.type = sp_element_type(lowering->types, type);
    part.gap = is_by_columns(type) ? (uint32_t)type->rows - 1 : 0;
    uint32_t stride = is_by_columns(type) ? 1 : part.type->scalars + whole->gap;
    sp_ir_value distance =
        sp_ir_binary(module, SP_IR_INT_MULTIPLY, index, sp_ir_word(module, stride));
    part.index = sp_ir_binary(module, SP_IR_INT_ADD, whole->index, distance);
    uint32_t count = sp_element_count(type);
    if (sp_ir_range_of(module, index).most >= count) {
        sp_ir_value exists =
            sp_ir_binary(module, SP_IR_UINT_LESS, index, sp_ir_word(module, count));
        part.index = sp_ir_select(module, exists, part.index, sp_ir_word(module, OUTSIDE));
    }
    return sp_keep_place(lowering, part);
}

// How many words into a value one of its scalars lies.
static uint32_t word_of_scalar(const sp_type *type, uint32_t scalar)
{
    uint32_t start = 0;
    while (!sp_is_numeric(type)) {
        uint32_t first;
        type = sp_part_with_scalar(type, scalar - start, &first);
        start += first;
    }
    uint32_t row = (scalar - start) / (uint32_t)type->columns;
    uint32_t column = (scalar - start) % (uint32_t)type->columns;
    return is_by_columns(type) ? start + column * (uint32_t)type->rows + row : scalar;
}

static sp_ir_access reach_word(sp_lowering *lowering, const sp_place *place, uint32_t scalar)
{
    sp_ir_module *module = lowering->module;
    sp_charge(lowering->compilation, module->position, place->type->leaves / 8);
    uint32_t word = place->offset + word_of_scalar(place->type, scalar) * (1 + place->gap);
    sp_ir_access access = {SP_IR_READ_WORD, .operands = {place->handle}};
    access.operands[SP_IR_COORDINATES] =
        sp_ir_binary(module, SP_IR_INT_ADD, place->index, sp_ir_word(module, word));
    return access;
}

sp_ir_value sp_scalar_of_word(sp_lowering *lowering, sp_ir_value word, sp_base base)
{
    return sp_is_float(base) ? sp_ir_unary(lowering->module, SP_IR_AS_FLOAT, word)
                             : sp_convert_scalar(lowering, word, SP_BASE_UINT, base);
}

sp_ir_value sp_word_of_scalar(sp_lowering *lowering, sp_ir_value scalar, sp_base base)
{
    return sp_is_float(base) ? sp_ir_unary(lowering->module, SP_IR_AS_WORD, scalar)
                             : sp_convert_scalar(lowering, scalar, base, SP_BASE_UINT);
}

static void read_words(sp_lowering *lowering, const sp_place *place, sp_ir_value *scalars)
{
    sp_ir_module *module = lowering->module;
    const uint8_t *bases = sp_bases_of(lowering->types, place->type);
    for (uint32_t i = 0; i < place->type->scalars; i++) {
        sp_ir_access read = reach_word(lowering, place, i);
        sp_ir_value word = sp_ir_result(module, sp_ir_use(module, &read), SP_IR_WORD, 0);
        scalars[i] = sp_scalar_of_word(lowering, word, (sp_base)bases[i]);
    }
}

static void write_words(sp_lowering *lowering, const sp_place *place, const sp_ir_value *scalars)
{
    const uint8_t *bases = sp_bases_of(lowering->types, place->type);
    for (uint32_t i = 0; i < place->type->scalars; i++) {
        if (scalars[i]) {
            sp_ir_access write = reach_word(lowering, place, i);
            write.method = SP_IR_WRITE_WORD;
            write.operands[SP_IR_VALUES] =
                sp_word_of_scalar(lowering, scalars[i], (sp_base)bases[i]);
            sp_ir_use(lowering->module, &write);
        }
    }
}

// --- Texels ---

void sp_take_texel(sp_lowering *lowering, sp_ir_value access, const sp_type *type,
                   sp_ir_value *scalars)
{
    sp_base held = sp_texel_base(lowering->types, type);
    const uint8_t *bases = sp_bases_of(lowering->types, type);
    for (uint32_t i = 0; i < type->scalars; i++) {
        sp_ir_value part = sp_ir_result(lowering->module, access, sp_ir_type_of(held), (int)i);
        scalars[i] = sp_convert_scalar(lowering, part, held, (sp_base)bases[i]);
    }
}

static void read_texel(sp_lowering *lowering, const sp_place *place, sp_ir_value *scalars)
{
    sp_take_texel(lowering, sp_ir_use(lowering->module, place->texel), place->type, scalars);
}

// Microsoft's compiler fills the components that the type lacks with its first.
static void write_texel(sp_lowering *lowering, const sp_place *place, const sp_ir_value *scalars)
{
    uint32_t count = place->type->scalars;
    sp_base held = sp_texel_base(lowering->types, place->type);
    const uint8_t *bases = sp_bases_of(lowering->types, place->type);
    sp_ir_value old[4] = {0};
    sp_ir_access write = *place->texel;
    write.method = SP_IR_WRITE_TEXEL;
    for (uint32_t i = 0; i < 4; i++) {
        uint32_t source = i < count ? i : 0;
        if (!scalars[source] && !old[source]) {
            SP_TOLERATE(lowering->compilation, lowering->module->position,
                        "a write to part of a texel; the rest is read and written back");
            read_texel(lowering, place, old);
        }
        write.operands[SP_IR_VALUES + i] =
            sp_convert_scalar(lowering, scalars[source] ? scalars[source] : old[source],
                              (sp_base)bases[source], held);
    }
    sp_ir_use(lowering->module, &write);
}

// --- Either ---

void sp_read_shared(sp_lowering *lowering, const sp_place *place, sp_ir_value *scalars)
{
    (place->kind == SP_PLACE_WORDS ? read_words : read_texel)(lowering, place, scalars);
}

void sp_write_shared(sp_lowering *lowering, const sp_place *place, const sp_ir_value *scalars)
{
    (place->kind == SP_PLACE_WORDS ? write_words : write_texel)(lowering, place, scalars);
}

bool sp_reach_scalar(sp_lowering *lowering, const sp_place *place, sp_ir_access *access)
{
    uint32_t scalar = 0;
    for (; place->kind == SP_PLACE_PICK; place = place->whole) {
        scalar = sp_scalar_of_whole(place, scalar);
    }
    if (place->kind == SP_PLACE_TEXEL && place->type->scalars == 1) {
        *access = *place->texel;
        return true;
    }
    if (place->kind == SP_PLACE_WORDS && !place->is_fixed) {
        *access = reach_word(lowering, place, scalar);
        return true;
    }
    return false;
}
