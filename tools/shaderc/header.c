#include "shaderc/header.h"

#include "shader/passes/interface.h"

#include <ctype.h>
#include <string.h>

enum {
    SCALAR_BYTES = 4,
    REGISTER_BYTES = 16,
};

typedef struct named_struct {
    const sp_shader_member *type;
    const char *name;
} named_struct;

typedef struct writer {
    const sp_unit *unit;
    sp_compilation *compilation;
    sp_names *names;
    sp_text *out;
    SP_LIST(named_struct) structs; // Those that have a typedef.
    bool is_tight; // It is writing the element of a structured buffer, which has no padding.
} writer;

// A member of a C struct.
typedef struct field {
    const char *name;
    const char *dimensions; // "[2][3]"
    int depth;
    int room;                       // The bytes up to the next member.
    const sp_shader_member *parent; // The struct whose other members' names must be avoided.
} field;

// An array's elements, or a matrix's registers, whichever way it is packed.
typedef struct sequence {
    sp_shader_member element;
    int count;
    int stride;
} sequence;

static const sp_shader_member *child_of(const writer *to, const sp_shader_member *parent, int index)
{
    return &to->unit->members.items[parent->first_child + index];
}

static int c_size(const writer *to, const sp_shader_member *member)
{
    int unit = member->kind == SP_MEMBER_VECTOR || to->is_tight ? SCALAR_BYTES : REGISTER_BYTES;
    return (member->size + unit - 1) / unit * unit;
}

// --- Names ---

static bool has_member(const writer *to, const sp_shader_member *parent, const char *name)
{
    sp_charge(to->compilation, 0, (uint64_t)parent->count);
    for (int i = 0; i < parent->count; i++) {
        if (strcmp(child_of(to, parent, i)->name, name) == 0) {
            return true;
        }
    }
    return false;
}

// The name with a suffix, and then underscores until no member of the shader's has it.
static const char *derive_name(const writer *to, const sp_shader_member *parent, const char *name,
                               const char *suffix)
{
    name = sp_take_printed(to->compilation, "%s%s", name, suffix);
    while (has_member(to, parent, name)) {
        name = sp_take_printed(to->compilation, "%s_", name);
    }
    return name;
}

static const char *member_name(const writer *to, const sp_shader_member *parent,
                               const sp_shader_member *member)
{
    const char *name = sp_identifier(to->compilation, member->name);
    if (!name[0] || isdigit((unsigned char)name[0])) {
        return sp_take_printed(to->compilation, "at_%d%s", member->offset, name);
    }
    return sp_is_c_keyword(name) ? derive_name(to, parent, name, "_") : name;
}

static const char *find_typedef(const writer *to, const sp_shader_member *type)
{
    sp_charge(to->compilation, 0, to->structs.count);
    for (uint32_t i = 0; i < to->structs.count; i++) {
        if (to->structs.items[i].type->first_child == type->first_child) {
            return to->structs.items[i].name;
        }
    }
    return NULL;
}

// A struct may share its name with a cbuffer, or with itself if it is packed in two ways.
static const char *name_struct(writer *to, const sp_shader_member *type)
{
    int namesakes = 0;
    for (uint32_t i = 0; i < to->unit->declarations.count; i++) {
        const sp_shader_resource *resource = &to->unit->declarations.items[i].resource;
        namesakes +=
            resource->kind == SP_REGISTER_CONSTANTS && strcmp(resource->name, type->type_name) == 0;
    }
    for (uint32_t i = 0; i < to->structs.count; i++) {
        namesakes += strcmp(to->structs.items[i].type->type_name, type->type_name) == 0;
    }
    bool numbered = namesakes || !type->type_name[0];
    const char *suffix = numbered ? sp_take_printed(to->compilation, "_%d", namesakes + 1) : "";
    named_struct named = {type, sp_take_name(to->names, type->type_name, suffix)};
    SP_APPEND(to->compilation, to->structs, named);
    return named.name;
}

// --- Fields ---

SP_PRINTF(3) static void write_line(const writer *to, int depth, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    sp_text_print(to->out, "%*s", depth * 4, "");
    sp_text_print_list(to->out, format, arguments);
    sp_text_print(to->out, "\n");
    va_end(arguments);
}

static void write_padding(const writer *to, int depth, int from, int end)
{
    if (from < end) {
        write_line(to, depth, "uint32_t sp_padding_%d[%d];", from, (end - from) / SCALAR_BYTES);
    }
}

static int write_field(const writer *to, const sp_shader_member *member, field as);

// The member that lies first at or after an offset. One of no size has no place in C.
static const sp_shader_member *member_from(const writer *to, const sp_shader_member *parent,
                                           int offset)
{
    const sp_shader_member *first = NULL;
    for (int i = 0; i < parent->count; i++) {
        const sp_shader_member *member = child_of(to, parent, i);
        if (member->size && member->offset >= offset &&
            (!first || member->offset < first->offset)) {
            first = member;
        }
    }
    return first;
}

static void write_members(const writer *to, const sp_shader_member *parent, int depth, int size)
{
    int end = 0;
    for (const sp_shader_member *member = member_from(to, parent, 0); member;) {
        const sp_shader_member *next = member_from(to, parent, member->offset + 1);
        int room = (next ? next->offset : size) - member->offset;
        write_padding(to, depth, end, member->offset);
        end = member->offset +
              write_field(to, member,
                          (field){member_name(to, parent, member), "", depth, room, parent});
        member = next;
    }
    write_padding(to, depth, end, size);
}

// A member that a macro may hide gets a second name, in a union that this opens.
static void begin_declaration(const writer *to, field as)
{
    sp_text_print(to->out, "%*s%s", as.depth * 4, "",
                  sp_is_system_macro(as.name) ? "union { " : "");
}

static void end_declaration(const writer *to, field as, const char *comment)
{
    sp_text_print(to->out, " %s%s", as.name, as.dimensions);
    if (sp_is_system_macro(as.name)) {
        sp_text_print(to->out, ", %s%s; }", derive_name(to, as.parent, as.name, "_"),
                      as.dimensions);
    }
    sp_text_print(to->out, ";%s\n", comment);
}

static void write_declaration(const writer *to, const char *type, field as, const char *comment)
{
    begin_declaration(to, as);
    sp_text_print(to->out, "%s", type);
    end_declaration(to, as, comment);
}

static void begin_struct(const writer *to, field as)
{
    // Standard C++ declares no types within an anonymous union, which only Clang warns of.
    if (sp_is_system_macro(as.name)) {
        sp_text_print(to->out, "#ifdef __clang__\n%*s__extension__\n#endif\n", as.depth * 4, "");
    }
    begin_declaration(to, as);
    sp_text_print(to->out, "struct {\n");
}

static void end_struct(const writer *to, field as)
{
    sp_text_print(to->out, "%*s}", as.depth * 4, "");
    end_declaration(to, as, "");
}

static field add_dimension(const writer *to, field as, int count)
{
    as.dimensions = sp_take_printed(to->compilation, "%s[%d]", as.dimensions, count);
    return as;
}

static void write_vector(const writer *to, const sp_shader_member *vector, field as)
{
    static const char *const floats[] = {"float", "sp_vec2", "sp_vec3", "sp_vec4"};
    if (vector->type == SP_SCALAR_FLOAT) {
        write_declaration(to, floats[vector->columns - 1], as, "");
    } else {
        write_declaration(to, vector->type == SP_SCALAR_INT ? "int32_t" : "uint32_t",
                          vector->columns > 1 ? add_dimension(to, as, vector->columns) : as, "");
    }
}

static sequence as_sequence(const writer *to, const sp_shader_member *member)
{
    if (member->kind == SP_MEMBER_ARRAY) {
        return (sequence){*child_of(to, member, 0), member->count, member->stride};
    }
    int components = member->column_major ? member->rows : member->columns;
    sp_shader_member vector = {.kind = SP_MEMBER_VECTOR,
                               .type = member->type,
                               .columns = components,
                               .size = components * SCALAR_BYTES};
    return (sequence){vector, member->column_major ? member->columns : member->rows,
                      to->is_tight ? vector.size : REGISTER_BYTES};
}

// Declares `count` elements, each with its padding.
static void write_elements(const writer *to, const sequence *array, int count, field as)
{
    as = add_dimension(to, as, count);
    as.room = array->stride;
    if (c_size(to, &array->element) == array->stride) {
        write_field(to, &array->element, as);
        return;
    }
    begin_struct(to, as);
    write_field(to, &array->element, (field){"value", "", as.depth + 1, array->stride, as.parent});
    write_padding(to, as.depth + 1, array->element.size, array->stride);
    end_struct(to, as);
}

// A C array cannot share its last element's padding, so that element then stands alone.
static int write_sequence(const writer *to, const sp_shader_member *member, field as)
{
    sequence array = as_sequence(to, member);
    if (c_size(to, member) <= as.room) {
        write_elements(to, &array, array.count, as);
        return c_size(to, member);
    }
    int before_last = (array.count - 1) * array.stride;
    if (before_last) {
        write_elements(to, &array, array.count - 1, as);
        as.name = derive_name(to, as.parent, as.name, "_last");
        as.room -= before_last;
    }
    return before_last + write_field(to, &array.element, as);
}

// Returns how many bytes it has declared.
static int write_field(const writer *to, const sp_shader_member *member, field as)
{
    if (member->kind == SP_MEMBER_VECTOR) {
        write_vector(to, member, as);
    } else if (member->kind == SP_MEMBER_MATRIX && member->type == SP_SCALAR_FLOAT &&
               member->rows == 4 && member->columns == 4) {
        write_declaration(to, "sp_mat4", as,
                          member->column_major ? " // column_major: store it transposed." : "");
    } else if (member->kind != SP_MEMBER_STRUCT) {
        return write_sequence(to, member, as);
    } else if (c_size(to, member) <= as.room) {
        write_declaration(to, find_typedef(to, member), as, "");
    } else {
        begin_struct(to, as);
        write_members(to, member, as.depth + 1, member->size);
        end_struct(to, as);
        return member->size;
    }
    return c_size(to, member);
}

// --- Declarations ---

static void write_typedef(const writer *to, const sp_shader_member *type, const char *name)
{
    write_line(to, 0, "typedef struct %s {", name);
    write_members(to, type, 1, c_size(to, type));
    write_line(to, 0, "} %s;", name);
    write_line(to, 0, "SP_CHECK_LAYOUT(sizeof(%s) == %d);", name, c_size(to, type));
    for (int i = 0; i < type->count; i++) {
        const sp_shader_member *member = child_of(to, type, i);
        if (member->size) {
            write_line(to, 0, "SP_CHECK_LAYOUT(offsetof(%s, %s) == %d);", name,
                       member_name(to, type, member), member->offset);
        }
    }
    sp_text_print(to->out, "\n");
}

static void write_structs(writer *to, const sp_shader_member *member);

// Writes the typedefs of the structs within a member, innermost first.
static void write_inner_structs(writer *to, const sp_shader_member *parent)
{
    int count = parent->kind == SP_MEMBER_STRUCT ? parent->count : parent->kind == SP_MEMBER_ARRAY;
    for (int i = 0; i < count; i++) {
        write_structs(to, child_of(to, parent, i));
    }
}

// Likewise, and then the member's own.
static void write_structs(writer *to, const sp_shader_member *member)
{
    if (member->kind == SP_MEMBER_ARRAY) {
        write_inner_structs(to, member);
    } else if (member->kind == SP_MEMBER_STRUCT && member->size && !find_typedef(to, member)) {
        write_inner_structs(to, member);
        write_typedef(to, member, name_struct(to, member));
    }
}

// A tbuffer is laid out as a cbuffer is.
static bool has_constants(const sp_shader_resource *resource)
{
    return resource->size && resource->view_kind != SP_VIEW_STRUCTURED;
}

static void write_cbuffers(writer *to)
{
    for (uint32_t i = 0; i < to->unit->declarations.count; i++) {
        const sp_shader_declaration *declaration = &to->unit->declarations.items[i];
        if (has_constants(&declaration->resource)) {
            const sp_shader_member *root = &to->unit->members.items[declaration->root];
            write_inner_structs(to, root);
            write_typedef(to, root, sp_take_name(to->names, declaration->resource.name, ""));
        }
    }
}

static void write_buffer_elements(writer *to)
{
    to->is_tight = true;
    for (uint32_t i = 0; i < to->unit->declarations.count; i++) {
        const sp_shader_declaration *declaration = &to->unit->declarations.items[i];
        if (declaration->resource.size && !has_constants(&declaration->resource)) {
            write_structs(to, &to->unit->members.items[declaration->root]);
        }
    }
}

static void write_slots(const writer *to)
{
    if (!to->unit->declarations.count) {
        return;
    }
    write_line(to, 0, "enum {");
    for (uint32_t i = 0; i < to->unit->declarations.count; i++) {
        const sp_shader_resource *resource = &to->unit->declarations.items[i].resource;
        write_line(to, 1, "%s = %d, // %c%d", sp_take_name(to->names, resource->name, "_slot"),
                   resource->slot, sp_register_files[resource->kind].letter, resource->slot);
    }
    write_line(to, 0, "};\n");
}

static bool is_cbuffer(const writer *to, uint32_t member)
{
    sp_charge(to->compilation, 0, to->unit->declarations.count);
    for (uint32_t i = 0; i < to->unit->declarations.count; i++) {
        const sp_shader_declaration *declaration = &to->unit->declarations.items[i];
        if (declaration->resource.kind == SP_REGISTER_CONSTANTS &&
            declaration->root == (int)member) {
            return true;
        }
    }
    return false;
}

// Sets aside, or restores, the macros that would replace a member's name.
static void write_macro_guards(const writer *to, bool restore)
{
    bool any = false;
    for (uint32_t i = 0; i < to->unit->members.count; i++) {
        const char *name = to->unit->members.items[i].name;
        if ((sp_is_system_macro(name) || sp_looks_like_macro(name)) && !is_cbuffer(to, i)) {
            write_line(to, 0, "#pragma %s_macro(\"%s\")", restore ? "pop" : "push", name);
            if (!restore) {
                write_line(to, 0, "#undef %s", name);
            }
            any = true;
        }
    }
    sp_text_print(to->out, "%s", any ? "\n" : "");
}

void sp_write_declarations(const sp_unit *unit, sp_names *names, sp_text *out)
{
    writer to = {unit, names->compilation, names, out};
    write_macro_guards(&to, false);
    write_cbuffers(&to);
    write_buffer_elements(&to);
    write_macro_guards(&to, true);
    write_slots(&to);
}
