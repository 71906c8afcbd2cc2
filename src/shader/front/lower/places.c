// The parts of variables, constants and values, and how they are read and written.
#include "shader/front/lower/lowering.h"

enum {
    MAX_CHOSEN_ELEMENTS = 4, // An array of values that has more goes into a variable to be indexed.
    WORD_BYTES = 4,
};

sp_place *sp_keep_place(sp_lowering *lowering, sp_place place)
{
    sp_place *kept = sp_take(lowering->compilation, 1, sizeof *kept);
    *kept = place;
    return kept;
}

sp_place *sp_place_of_value(sp_lowering *lowering, sp_value value)
{
    return sp_keep_place(lowering, (sp_place){SP_PLACE_VALUE, value.type, .is_fixed = true,
                                              .scalars = value.scalars});
}

static void declare_leaves(sp_ir_module *module, const sp_type *type, uint32_t copies,
                           uint32_t *variables)
{
    if (type->kind == SP_TYPE_ARRAY) {
        declare_leaves(module, type->element, copies * type->length, variables);
    } else if (type->kind == SP_TYPE_STRUCT) {
        for (uint32_t i = 0; type->scalars && i < type->structure->fields.count; i++) {
            const sp_field *field = &type->structure->fields.items[i];
            declare_leaves(module, field->variable->type, copies, variables + field->first_leaf);
        }
    } else if (type->scalars) {
        *variables = sp_ir_declare(module, sp_ir_type_of(type->base), copies * type->scalars);
    }
}

sp_place *sp_new_variable(sp_lowering *lowering, const sp_type *type)
{
    uint32_t *variables = sp_take(lowering->compilation, type->leaves, sizeof *variables);
    declare_leaves(lowering->module, type, 1, variables);
    return sp_keep_place(lowering, (sp_place){SP_PLACE_VARIABLE, type, .variables = variables});
}

// --- Parts ---

static sp_ir_value scaled(sp_ir_module *module, sp_ir_value index, uint32_t factor)
{
    return index ? sp_ir_binary(module, SP_IR_INT_MULTIPLY, index, sp_ir_word(module, factor)) : 0;
}

static sp_ir_value sum_of(sp_ir_module *module, sp_ir_value a, sp_ir_value b)
{
    return a && b ? sp_ir_binary(module, SP_IR_INT_ADD, a, b) : a | b;
}

static sp_place scalars_from(const sp_place *whole, const sp_type *type, uint32_t first)
{
    if (whole->kind == SP_PLACE_VALUE) {
        return (sp_place){SP_PLACE_VALUE, type, .is_fixed = true,
                          .scalars = whole->scalars + first};
    }
    return (sp_place){SP_PLACE_PICK, type, .offset = first, .is_fixed = whole->is_fixed,
                      .whole = whole};
}

static bool has_addresses(const sp_place *place)
{
    return place->kind == SP_PLACE_VARIABLE || place->kind == SP_PLACE_UNIFORM;
}

static bool is_in_memory(const sp_place *place)
{
    return place->kind == SP_PLACE_WORDS || place->kind == SP_PLACE_TEXEL;
}

static sp_place field_of(const sp_place *whole, const sp_field *field)
{
    if (whole->kind == SP_PLACE_WORDS) {
        sp_place words = *whole;
        words.type = field->variable->type;
        words.offset += field->first_scalar;
        return words;
    }
    if (!has_addresses(whole)) {
        return scalars_from(whole, field->variable->type, field->first_scalar);
    }
    sp_place part = *whole;
    part.type = field->variable->type;
    if (whole->kind == SP_PLACE_VARIABLE) {
        part.variables += field->first_leaf;
    } else {
        part.offset += field->offset;
        part.handles = whole->handles ? whole->handles + field->first_scalar : NULL;
    }
    return part;
}

// Element `number` plus any `index`, of an array that has addresses.
static sp_place array_element(sp_ir_module *module, const sp_place *whole, uint32_t number,
                              sp_ir_value index)
{
    sp_place part = *whole;
    part.type = whole->type->element;
    if (whole->kind == SP_PLACE_VARIABLE) {
        part.index = sum_of(module, scaled(module, whole->index, whole->type->length), index);
        part.offset = whole->offset * whole->type->length + number;
    } else {
        uint32_t stride = sp_packed_stride(part.type);
        part.index =
            sum_of(module, whole->index, scaled(module, index, stride / SP_REGISTER_BYTES));
        part.offset += number * stride;
        part.handles = whole->handles ? whole->handles + (size_t)number * part.type->scalars : NULL;
    }
    return part;
}

const sp_place *sp_field_of(sp_lowering *lowering, const sp_place *whole, const sp_field *field)
{
    // A cbuffer may hold a copy of the struct that was checked, with its matrices packed otherwise.
    return sp_keep_place(lowering,
                         field_of(whole, &whole->type->structure->fields.items[field->index]));
}

const sp_place *sp_element_of(sp_lowering *lowering, const sp_place *whole, sp_ir_value index)
{
    if (whole->kind == SP_PLACE_WORDS) {
        return sp_element_in_words(lowering, whole, index);
    }
    sp_ir_module *module = lowering->module;
    const sp_type *type = whole->type;
    const sp_type *element = sp_element_type(lowering->types, type);
    uint32_t count = sp_element_count(type);
    bool is_array = type->kind == SP_TYPE_ARRAY;
    index = sp_ir_binary(module, SP_IR_UINT_MIN, index, sp_ir_word(module, count - 1));
    if (whole->kind == SP_PLACE_POINTS) {
        return sp_place_of_value(lowering, sp_read_point(lowering, whole, index));
    }
    if (sp_ir_is_constant(module, index)) {
        uint32_t number = sp_ir_at(module, index)->literal;
        return sp_keep_place(lowering,
                             is_array && has_addresses(whole)
                                 ? array_element(module, whole, number, 0)
                                 : scalars_from(whole, element, number * element->scalars));
    }
    if (is_array && !has_addresses(whole) && whole->is_fixed && count > MAX_CHOSEN_ELEMENTS) {
        sp_place *copy = sp_new_variable(lowering, type);
        sp_write(lowering, copy, sp_read(lowering, whole));
        copy->is_fixed = true;
        whole = copy;
    }
    if (is_array && has_addresses(whole) &&
        !(whole->kind == SP_PLACE_UNIFORM && type->has_objects)) {
        return sp_keep_place(lowering, array_element(module, whole, 0, index));
    }
    return sp_keep_place(lowering, (sp_place){SP_PLACE_CHOICE, element, index,
                                              .is_fixed = whole->is_fixed, .whole = whole});
}

// --- Reading and writing ---

// A tbuffer is packed as a cbuffer is, but is a raw buffer.
static sp_ir_value read_tbuffer(sp_lowering *lowering, const sp_place *leaf, uint32_t word)
{
    sp_ir_module *module = lowering->module;
    sp_ir_access read = {SP_IR_READ_WORD, .operands = {sp_ir_word(module, leaf->resource + 1)}};
    read.operands[SP_IR_COORDINATES] =
        sum_of(module, scaled(module, leaf->index, SP_REGISTER_BYTES / WORD_BYTES),
               sp_ir_word(module, word));
    sp_ir_value bits = sp_ir_result(module, sp_ir_use(module, &read), SP_IR_WORD, 0);
    return sp_scalar_of_word(lowering, bits, leaf->type->base);
}

static sp_ir_value read_uniform(sp_lowering *lowering, const sp_place *leaf, uint32_t scalar)
{
    const sp_type *type = leaf->type;
    if (type->kind == SP_TYPE_OBJECT) {
        return sp_ir_word(lowering->module, *leaf->handles);
    }
    uint32_t row = scalar / (uint32_t)type->columns;
    uint32_t column = scalar % (uint32_t)type->columns;
    uint32_t word = leaf->offset / WORD_BYTES +
                    (type->packing == SP_PACK_COLUMNS ? 4 * column + row : 4 * row + column);
    if (lowering->module->resources.items[leaf->resource].kind == SP_REGISTER_TEXTURE) {
        return read_tbuffer(lowering, leaf, word);
    }
    sp_base stored = type->base == SP_BASE_BOOL ? SP_BASE_UINT : type->base;
    sp_ir_instruction read = {
        SP_IR_UNIFORM, sp_ir_type_of(stored), {leaf->index}, leaf->resource, word};
    return sp_convert_scalar(lowering, sp_ir_add(lowering->module, read), stored, type->base);
}

static void move_leaf(sp_lowering *lowering, const sp_place *leaf, sp_ir_value *scalars,
                      bool writes)
{
    sp_ir_module *module = lowering->module;
    uint32_t count = leaf->type->scalars;
    if (leaf->kind == SP_PLACE_UNIFORM) {
        for (uint32_t i = 0; i < count; i++) {
            scalars[i] = read_uniform(lowering, leaf, i);
        }
        return;
    }
    sp_ir_instruction move = {writes ? SP_IR_STORE : SP_IR_LOAD,
                              writes ? SP_IR_VOID : sp_ir_type_of(leaf->type->base),
                              {scaled(module, leaf->index, count)},
                              *leaf->variables};
    for (uint32_t i = 0; i < count; i++) {
        move.literal = leaf->offset * count + i;
        move.operands[1] = writes ? scalars[i] : 0;
        if (!writes) {
            scalars[i] = sp_ir_add(module, move);
        } else if (scalars[i]) {
            sp_ir_add(module, move);
        }
    }
}

// Reads or writes a place that has addresses.
static void move(sp_lowering *lowering, const sp_place *place, sp_ir_value *scalars, bool writes)
{
    const sp_type *type = place->type;
    if (type->scalars == 0) {
        return;
    }
    if (type->kind == SP_TYPE_ARRAY) {
        for (uint32_t i = 0; i < type->length; i++) {
            sp_place element = array_element(lowering->module, place, i, 0);
            move(lowering, &element, scalars + (size_t)i * type->element->scalars, writes);
        }
    } else if (type->kind == SP_TYPE_STRUCT) {
        for (uint32_t i = 0; i < type->structure->fields.count; i++) {
            const sp_field *field = &type->structure->fields.items[i];
            sp_place part = field_of(place, field);
            move(lowering, &part, scalars + field->first_scalar, writes);
        }
    } else {
        move_leaf(lowering, place, scalars, writes);
    }
}

uint32_t sp_scalar_of_whole(const sp_place *part, uint32_t scalar)
{
    return part->kind == SP_PLACE_CAST ? sp_source_scalar(part->whole->type, part->type, scalar)
           : part->components          ? part->components[scalar]
                                       : part->offset + scalar;
}

static sp_ir_value is_chosen(sp_ir_module *module, const sp_place *choice, uint32_t element)
{
    return sp_ir_binary(module, SP_IR_INT_EQUAL, choice->index, sp_ir_word(module, element));
}

sp_value sp_read(sp_lowering *lowering, const sp_place *place)
{
    if (place->kind == SP_PLACE_VALUE) {
        return (sp_value){place->type, place->scalars};
    }
    if (place->kind == SP_PLACE_POINTS) {
        return sp_read_points(lowering, place);
    }
    if (place->kind == SP_PLACE_REFUSED) {
        return sp_refused_value(lowering, place->type, place->cause);
    }
    if (place->kind == SP_PLACE_CAST) {
        return sp_convert(lowering, sp_read(lowering, place->whole), place->type);
    }
    sp_value value = sp_new_value(lowering, place->type);
    if (has_addresses(place)) {
        move(lowering, place, value.scalars, false);
        return value;
    }
    if (is_in_memory(place)) {
        sp_read_shared(lowering, place, value.scalars);
        return value;
    }
    sp_value whole = sp_read(lowering, place->whole);
    uint32_t count = place->type->scalars;
    for (uint32_t i = 0; i < count; i++) {
        value.scalars[i] = whole.scalars[sp_scalar_of_whole(place, i)];
    }
    for (uint32_t i = count; place->kind == SP_PLACE_CHOICE && i < whole.type->scalars; i++) {
        sp_ir_value *chosen = &value.scalars[i % count];
        *chosen = sp_ir_select(lowering->module, is_chosen(lowering->module, place, i / count),
                               whole.scalars[i], *chosen);
    }
    return value;
}

static void write_choice(sp_lowering *lowering, const sp_place *choice, const sp_ir_value *scalars,
                         sp_value whole)
{
    sp_value old = sp_read(lowering, choice->whole);
    uint32_t count = choice->type->scalars;
    for (uint32_t i = 0; i < whole.type->scalars; i++) {
        if (scalars[i % count]) {
            sp_ir_value chosen = is_chosen(lowering->module, choice, i / count);
            whole.scalars[i] =
                sp_ir_select(lowering->module, chosen, scalars[i % count], old.scalars[i]);
        }
    }
}

static void write_part(sp_lowering *lowering, const sp_place *part, const sp_ir_value *scalars,
                       sp_value whole)
{
    bool converts = part->kind == SP_PLACE_CAST;
    const uint8_t *sources = converts ? sp_bases_of(lowering->types, part->type) : NULL;
    const uint8_t *targets = converts ? sp_bases_of(lowering->types, whole.type) : NULL;
    for (uint32_t i = 0; i < part->type->scalars; i++) {
        uint32_t target = sp_scalar_of_whole(part, i);
        whole.scalars[target] = converts && scalars[i]
                                    ? sp_convert_scalar(lowering, scalars[i], (sp_base)sources[i],
                                                        (sp_base)targets[target])
                                    : scalars[i];
    }
}

void sp_write(sp_lowering *lowering, const sp_place *place, sp_value value)
{
    value = sp_convert(lowering, value, place->type);
    if (place->kind == SP_PLACE_VARIABLE) {
        move(lowering, place, value.scalars, true);
    } else if (is_in_memory(place) && !place->is_fixed) {
        sp_write_shared(lowering, place, value.scalars);
    } else if (!place->whole) {
        sp_refused_value(lowering, &sp_void_type,
                         place->kind == SP_PLACE_REFUSED ? place->cause : "this is read-only");
    } else {
        sp_value whole = sp_new_value(lowering, place->whole->type);
        (place->kind == SP_PLACE_CHOICE ? write_choice : write_part)(lowering, place, value.scalars,
                                                                     whole);
        sp_write(lowering, place->whole, whole);
    }
}
