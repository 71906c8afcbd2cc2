// Direct3D's layout of cbuffers, and the tree of members that describes one, or the element of a
// structured buffer.
#include "shader/front/program.h"

enum {
    WORD_BYTES = 4,
    MAX_CBUFFER_BYTES = 4096 * SP_REGISTER_BYTES,
};

static uint32_t round_to_register(uint32_t bytes)
{
    return (bytes + SP_REGISTER_BYTES - 1) / SP_REGISTER_BYTES * SP_REGISTER_BYTES;
}

// Without padding at the end, which the next member may use.
static uint32_t size_of(const sp_type *type)
{
    if (!type->has_numbers) {
        return 0;
    }
    if (type->kind == SP_TYPE_ARRAY) {
        uint32_t last = size_of(type->element);
        return (type->length - 1) * round_to_register(last) + last;
    }
    if (type->kind == SP_TYPE_STRUCT) {
        return type->structure->size;
    }
    bool by_columns = type->packing == SP_PACK_COLUMNS;
    uint32_t registers = (uint32_t)(by_columns ? type->columns : type->rows);
    return (registers - 1) * SP_REGISTER_BYTES + type->scalars / registers * WORD_BYTES;
}

uint32_t sp_packed_stride(const sp_type *element)
{
    return round_to_register(size_of(element));
}

// A number may not cross into the next register. Everything else starts one.
static bool can_start_at(const sp_type *type, uint32_t offset)
{
    uint32_t within = offset % SP_REGISTER_BYTES;
    return within == 0 || type->kind == SP_TYPE_OBJECT ||
           (sp_is_numeric(type) && within + size_of(type) <= SP_REGISTER_BYTES);
}

static uint32_t offset_after(const sp_type *type, uint32_t end)
{
    return can_start_at(type, end) ? end : round_to_register(end);
}

void sp_pack_structure(sp_structure *structure)
{
    for (uint32_t i = 0; i < structure->fields.count; i++) {
        sp_field *field = &structure->fields.items[i];
        field->offset = offset_after(field->variable->type, structure->size);
        structure->size = field->offset + size_of(field->variable->type);
    }
}

// --- Structs whose matrices take their packing from where the struct is used ---

static const sp_type *stored_type(sp_program *program, const sp_type *type, bool by_columns);

static const sp_type *stored_type_of(sp_program *program, const sp_variable *variable,
                                     bool by_columns)
{
    const sp_type_syntax *syntax = variable->type_syntax;
    if (syntax->modifiers & (SP_MODIFIER_ROW_MAJOR | SP_MODIFIER_COLUMN_MAJOR)) {
        by_columns = syntax->modifiers & SP_MODIFIER_COLUMN_MAJOR;
    } else if (syntax->token->packing) {
        by_columns = syntax->token->packing == SP_PACK_COLUMNS;
    }
    return stored_type(program, variable->type, by_columns);
}

static const sp_type *stored_struct(sp_program *program, const sp_type *type, bool by_columns)
{
    sp_type *copy = sp_struct_type(&program->types, type->structure->name);
    copy->structure->base = type->structure->base;
    copy->structure->scope = type->structure->scope;
    bool differs = false;
    for (uint32_t i = 0; i < type->structure->fields.count; i++) {
        const sp_variable *declared = type->structure->fields.items[i].variable;
        sp_variable *field = sp_take(program->compilation, 1, sizeof *field);
        *field = *declared;
        field->type = stored_type_of(program, declared, by_columns);
        differs |= field->type != declared->type;
        sp_add_field(&program->types, copy, field);
    }
    sp_pack_structure(copy->structure);
    return differs ? copy : type;
}

static const sp_type *stored_type(sp_program *program, const sp_type *type, bool by_columns)
{
    if (type->kind == SP_TYPE_ARRAY) {
        const sp_type *element = stored_type(program, type->element, by_columns);
        return element == type->element ? type
                                        : sp_array_type(&program->types, element, type->length, 0);
    }
    if (type->kind != SP_TYPE_STRUCT) {
        return by_columns ? sp_packed_type(&program->types, type, SP_PACK_COLUMNS, false) : type;
    }
    const sp_type **stored = &type->structure->stored[by_columns];
    *stored = *stored ? *stored : stored_struct(program, type, by_columns);
    return *stored;
}

// --- Offsets in a cbuffer ---

// The last packoffset() counts, or in Globals, the last register(c) too.
static const sp_reservation *placement_of(sp_program *program, const sp_variable *variable)
{
    for (uint32_t i = variable->reservations.count; i-- > 0;) {
        const sp_reservation *reservation = &variable->reservations.items[i];
        if (reservation->letter == 'c' &&
            (reservation->is_packoffset || variable->cbuffer == &program->globals)) {
            return reservation;
        }
        if (reservation->letter == 'c') {
            sp_warn(
                program->compilation, reservation->token->position,
                "Direct3D 11 ignores register(c) here; packoffset places a member of a cbuffer");
        }
    }
    return NULL;
}

// One that nothing uses may overlap another, and is then placed as if it had not asked.
static bool place_as_given(sp_compilation *compilation, sp_variable *variable,
                           const sp_reservation *given, sp_variables placed)
{
    const char *name = variable->name->text;
    variable->offset =
        (uint32_t)(given->number * SP_REGISTER_BYTES + given->component * WORD_BYTES);
    if (!can_start_at(variable->type, variable->offset)) {
        sp_refuse(compilation, variable->position, "%s cannot start at byte %u", name,
                  variable->offset);
    }
    sp_charge(compilation, variable->position, placed.count);
    for (uint32_t i = 0; i < placed.count; i++) {
        const sp_variable *other = placed.items[i];
        if (other->offset >= variable->offset + size_of(variable->type) ||
            variable->offset >= other->offset + size_of(other->type)) {
            continue;
        }
        bool has_matrix = other->type->rows > 1 && !other->type->packing;
        if (variable->is_used || other->is_used) {
            sp_refuse(compilation, variable->position, "%s overlaps %s%s", name, other->name->text,
                      has_matrix ? " (matrices are row_major by default)" : "");
        }
        sp_warn(compilation, variable->position,
                "%s overlaps %s, and is moved since neither is used", name, other->name->text);
        return false;
    }
    return true;
}

static uint32_t extend(sp_compilation *compilation, const sp_variable *variable, uint32_t size)
{
    uint32_t end = variable->offset + size_of(variable->type);
    if (end > MAX_CBUFFER_BYTES) {
        sp_refuse(compilation, variable->position,
                  "with %s, cbuffer %s is larger than the limit of %d bytes", variable->name->text,
                  variable->cbuffer->name, MAX_CBUFFER_BYTES);
    }
    return end > size ? end : size;
}

// Those that are given no place follow all that are.
static uint32_t place_variables(sp_program *program, const sp_cbuffer *cbuffer)
{
    sp_compilation *compilation = program->compilation;
    sp_variables placed = {0};
    sp_variables others = {0};
    uint32_t size = 0;
    for (uint32_t i = 0; i < cbuffer->variables.count; i++) {
        sp_variable *variable = cbuffer->variables.items[i];
        const sp_reservation *given = placement_of(program, variable);
        if (given && place_as_given(compilation, variable, given, placed)) {
            size = extend(compilation, variable, size);
            SP_APPEND(compilation, placed, variable);
        } else {
            SP_APPEND(compilation, others, variable);
        }
    }
    for (uint32_t i = 0; i < others.count; i++) {
        others.items[i]->offset = offset_after(others.items[i]->type, size);
        size = extend(compilation, others.items[i], size);
    }
    return size;
}

// --- The tree ---

static int reserve_members(sp_program *program, uint32_t count)
{
    int first = (int)program->unit->members.count;
    for (uint32_t i = 0; i < count; i++) {
        SP_APPEND(program->compilation, program->unit->members, (sp_shader_member){0});
    }
    return first;
}

// A variable, or a part of one.
typedef struct described {
    const sp_variable *variable;
    const sp_type *type;
    uint32_t offset;
    bool is_tight; // As in a structured buffer, with no padding.
} described;

static void describe(sp_program *program, int index, described part);

static void describe_fields(sp_program *program, sp_structure *structure, sp_shader_member *member,
                            bool is_tight)
{
    int *first = &structure->first_members[is_tight];
    for (uint32_t i = 0; i < structure->fields.count; i++) {
        member->count += structure->fields.items[i].variable->type->has_numbers;
    }
    if (!*first) {
        int next = *first = reserve_members(program, (uint32_t)member->count);
        for (uint32_t i = 0; i < structure->fields.count; i++) {
            const sp_field *field = &structure->fields.items[i];
            uint32_t offset = is_tight ? field->first_scalar * WORD_BYTES : field->offset;
            if (field->variable->type->has_numbers) {
                describe(program, next++,
                         (described){field->variable, field->variable->type, offset, is_tight});
            }
        }
    }
    member->first_child = *first;
}

static void describe(sp_program *program, int index, described part)
{
    const sp_variable *variable = part.variable;
    const sp_type *type = part.type;
    sp_shader_member member = {
        type == variable->type ? variable->name->text : "", "", .offset = (int)part.offset,
        .size = (int)(part.is_tight ? type->scalars * WORD_BYTES : size_of(type))};
    if (type->kind == SP_TYPE_ARRAY) {
        member.kind = SP_MEMBER_ARRAY;
        member.count = (int)type->length;
        member.stride =
            part.is_tight ? member.size / member.count : (int)sp_packed_stride(type->element);
        member.first_child = reserve_members(program, 1);
        describe(program, member.first_child,
                 (described){variable, type->element, 0, part.is_tight});
    } else if (type->kind == SP_TYPE_STRUCT) {
        member.kind = SP_MEMBER_STRUCT;
        member.type_name = type->structure->name;
        describe_fields(program, type->structure, &member, part.is_tight);
    } else if (type->base == SP_BASE_DOUBLE) {
        sp_refuse(program->compilation, variable->position, "double is not supported");
    } else {
        member.kind = type->kind == SP_TYPE_MATRIX ? SP_MEMBER_MATRIX : SP_MEMBER_VECTOR;
        member.type = sp_scalar_type_of(type->base);
        member.rows = type->rows;
        member.columns = type->columns;
        member.column_major = type->packing == SP_PACK_COLUMNS;
    }
    program->unit->members.items[index] = member;
}

int sp_pack_cbuffer(sp_program *program, sp_cbuffer *cbuffer)
{
    sp_variables variables = cbuffer->variables;
    for (uint32_t i = 0; i < variables.count; i++) {
        variables.items[i]->type = stored_type_of(program, variables.items[i], false);
    }
    int index = reserve_members(program, 1);
    sp_shader_member root = {cbuffer->name, cbuffer->name, SP_MEMBER_STRUCT,
                             .size = (int)place_variables(program, cbuffer)};
    if (cbuffer->kind == SP_CBUFFER_TEMPLATE) {
        describe_fields(program, variables.items[0]->type->structure, &root, false);
    } else {
        root.count = (int)variables.count;
        root.first_child = reserve_members(program, variables.count);
        for (int i = 0; i < root.count; i++) {
            const sp_variable *variable = variables.items[i];
            describe(program, root.first_child + i,
                     (described){variable, variable->type, variable->offset});
        }
    }
    program->unit->members.items[index] = root;
    return index;
}

int sp_describe_element(sp_program *program, const sp_variable *buffer, const sp_type *element)
{
    int index = reserve_members(program, 1);
    describe(program, index, (described){buffer, element, 0, true});
    return index;
}
