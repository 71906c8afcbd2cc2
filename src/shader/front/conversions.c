// Which types convert to which, by the rules of Microsoft's compiler.
#include "shader/front/syntax.h"

bool sp_types_equal(const sp_type *a, const sp_type *b)
{
    if (a->kind != b->kind) {
        return false;
    }
    switch (a->kind) {
    case SP_TYPE_ARRAY:
        return a->length == b->length && sp_types_equal(a->element, b->element);
    case SP_TYPE_STRUCT:
        return a->structure->scope == b->structure->scope;
    case SP_TYPE_OBJECT:
        if (a->object->class == SP_OBJECT_SAMPLER && b->object->class == SP_OBJECT_SAMPLER) {
            return !((a->object->traits ^ b->object->traits) & SP_OBJECT_COMPARES);
        }
        return a->object == b->object &&
               (!a->element || (sp_types_equal(a->element, b->element) &&
                                (a->element->packing == SP_PACK_COLUMNS) ==
                                    (b->element->packing == SP_PACK_COLUMNS)));
    default:
        return a->base == b->base && a->rows == b->rows && a->columns == b->columns;
    }
}

static bool is_one_line(const sp_type *type)
{
    return type->rows == 1 || type->columns == 1;
}

static bool shape_converts(const sp_type *from, const sp_type *to)
{
    if (from->scalars == 1 || to->scalars == 1) {
        return true;
    }
    if (from->kind == to->kind) {
        return from->rows >= to->rows && from->columns >= to->columns;
    }
    return from->scalars == to->scalars ||
           (is_one_line(from) && is_one_line(to) && from->scalars > to->scalars);
}

const sp_type *sp_part_with_scalar(const sp_type *type, uint32_t scalar, uint32_t *first)
{
    if (type->kind == SP_TYPE_ARRAY) {
        *first = scalar - scalar % type->element->scalars;
        return type->element;
    }
    const sp_field *field = &type->structure->fields.items[type->structure->fields.count - 1];
    while (field->first_scalar > scalar) {
        field--;
    }
    *first = field->first_scalar;
    return field->variable->type;
}

const sp_type *sp_scalar_at(sp_types *types, const sp_type *type, uint32_t scalar)
{
    while (type->kind == SP_TYPE_ARRAY || type->kind == SP_TYPE_STRUCT) {
        uint32_t first;
        type = sp_part_with_scalar(type, scalar, &first);
        scalar -= first;
    }
    return sp_is_numeric(type) ? sp_vector_type(types, type->base, 1) : type;
}

sp_base sp_texel_base(sp_types *types, const sp_type *element)
{
    sp_base first = sp_scalar_at(types, element, 0)->base;
    return sp_is_float(first) ? SP_BASE_FLOAT : sp_is_signed(first) ? SP_BASE_INT : SP_BASE_UINT;
}

// Whether each scalar of `to` can come from the same one of `from`.
static bool scalars_match(sp_types *types, const sp_type *from, const sp_type *to, bool exactly)
{
    const uint8_t *sources = sp_bases_of(types, from);
    const uint8_t *targets = sp_bases_of(types, to);
    for (uint32_t i = 0; i < to->scalars; i++) {
        bool has_object = sources[i] == SP_BASE_HANDLE || targets[i] == SP_BASE_HANDLE;
        sp_charge(types->compilation, 0, has_object ? to->leaves : 0);
        if (has_object ? !sp_types_equal(sp_scalar_at(types, from, i), sp_scalar_at(types, to, i))
                       : exactly && sources[i] != targets[i]) {
            return false;
        }
    }
    return true;
}

static bool inherits(const sp_type *type, const sp_type *ancestor)
{
    while (type && !sp_types_equal(type, ancestor)) {
        type = type->kind == SP_TYPE_STRUCT ? type->structure->base : NULL;
    }
    return type != NULL;
}

bool sp_converts_implicitly(sp_types *types, const sp_type *from, const sp_type *to)
{
    if (sp_is_numeric(from) && sp_is_numeric(to)) {
        return shape_converts(from, to);
    }
    if (from->kind == SP_TYPE_VOID || to->kind == SP_TYPE_VOID) {
        return false;
    }
    return inherits(from, to) ||
           (from->scalars == to->scalars && scalars_match(types, from, to, true));
}

bool sp_converts_explicitly(sp_types *types, const sp_type *from, const sp_type *to)
{
    if (from->kind == SP_TYPE_MATRIX && to->kind == SP_TYPE_MATRIX) {
        return shape_converts(from, to);
    }
    if (from->kind == SP_TYPE_VOID || to->kind == SP_TYPE_VOID) {
        return to->kind == SP_TYPE_VOID;
    }
    if (sp_is_numeric(from) && from->scalars == 1) {
        return !to->has_objects;
    }
    return from->scalars >= to->scalars && scalars_match(types, from, to, false);
}

uint32_t sp_source_scalar(const sp_type *from, const sp_type *to, uint32_t index)
{
    if (from->scalars == 1) {
        return 0;
    }
    if (from->kind == SP_TYPE_MATRIX && to->kind == SP_TYPE_MATRIX) {
        return index / to->columns * from->columns + index % to->columns;
    }
    return index;
}

const sp_type *sp_common_type(sp_types *types, const sp_type *a, const sp_type *b)
{
    sp_base base = a->base > b->base ? a->base : b->base;
    if (a->scalars == 1 || b->scalars == 1) {
        return sp_with_base(types, a->scalars > 1 || b->kind == SP_TYPE_SCALAR ? a : b, base);
    }
    if (a->kind == SP_TYPE_MATRIX && b->kind == SP_TYPE_MATRIX) {
        return sp_numeric_type(types, base, SP_TYPE_MATRIX, a->rows < b->rows ? a->rows : b->rows,
                               a->columns < b->columns ? a->columns : b->columns);
    }
    if (!shape_converts(a, b) && !shape_converts(b, a)) {
        return NULL;
    }
    return sp_with_base(types, a->scalars <= b->scalars ? a : b, base);
}

// Each kind of mismatch outweighs any number of the lesser ones.
enum {
    COST_BITS = SP_SHAPE_COST_BITS,
    CHANGES_SHAPE = 0,
    SPREADS,
    CHANGES_BASE,
    NARROWS,
    CHANGES_CLASS, // Between bools, integers and floats.
    TRUNCATES,
};

static int precision_of(sp_base base)
{
    return base == SP_BASE_UINT        ? SP_BASE_INT
           : base == SP_BASE_MIN16UINT ? SP_BASE_MIN16INT
                                       : (int)base;
}

uint64_t sp_conversion_cost(const sp_type *from, const sp_type *to)
{
    if (!sp_is_numeric(from) || !sp_is_numeric(to)) {
        return sp_types_equal(from, to) ? 0 : UINT64_C(1) << COST_BITS * CHANGES_BASE;
    }
    bool mismatches[TRUNCATES + 1];
    mismatches[CHANGES_SHAPE] = from->kind != to->kind || from->rows != to->rows;
    mismatches[SPREADS] = from->scalars < to->scalars;
    mismatches[CHANGES_BASE] = from->base != to->base;
    mismatches[NARROWS] = precision_of(to->base) < precision_of(from->base);
    mismatches[CHANGES_CLASS] = sp_ir_type_of(from->base) != sp_ir_type_of(to->base);
    mismatches[TRUNCATES] = from->scalars > to->scalars;
    uint64_t cost = 0;
    for (int i = 0; i <= TRUNCATES; i++) {
        cost += (uint64_t)mismatches[i] << COST_BITS * i;
    }
    return cost;
}
