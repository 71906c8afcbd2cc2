#include "shaderc/header.h"

#include "base/memory.h"
#include "shaderc/layout.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

// Words that HLSL allows as names, and C or C++ does not.
#define KEYWORDS                                                                                   \
    "alignas alignof and asm auto bitand bitor catch char class compl concept default delete "     \
    "double enum explicit export friend goto long mutable new not operator or private protected "  \
    "public register requires restrict short signed sizeof template this throw try typeid "        \
    "typename typeof union unsigned using virtual xor"

typedef struct writer {
    const sp_spirv *module;
    const sp_declarations *declarations;
    const char *prefix;
    sp_text *out;
    const sp_instruction **structs; // Those that have a typedef.
    size_t struct_count;
    size_t struct_capacity;
} writer;

// A member of a C struct.
typedef struct field {
    const char *name;
    int depth;
    uint32_t room; // The bytes up to the next member.
} field;

void sp_write_identifier(sp_text *out, const char *text, size_t length)
{
    bool replacing = false;
    for (size_t i = 0; i < length; i++) {
        bool allowed = isalnum((unsigned char)text[i]) || text[i] == '_';
        if (allowed || !replacing) {
            sp_text_append(out, allowed ? &text[i] : "_", 1);
        }
        replacing = !allowed;
    }
}

static void write_member_name(sp_text *out, const sp_layout *member)
{
    size_t length = strlen(member->name);
    if (length == 0 || isdigit((unsigned char)member->name[0])) {
        sp_text_print(out, "at_%u", member->offset);
    }
    sp_write_identifier(out, member->name, length);
    if (sp_token_is(&(sp_token){.text = member->name, .length = (int)length}, KEYWORDS)) {
        sp_text_print(out, "_");
    }
}

// A struct may share its name with a cbuffer, or with itself if its matrices are packed both ways.
static void write_type_name(const writer *to, const sp_instruction *type)
{
    const char *name = sp_spirv_name(to->module, type->id, SP_SPIRV_WHOLE);
    int namesakes = 0;
    for (size_t i = 0; i < to->declarations->resource_count; i++) {
        const sp_resource *resource = &to->declarations->resources[i];
        namesakes += resource->kind == SP_RESOURCE_CBUFFER && strcmp(resource->name, name) == 0;
    }
    for (size_t i = 0; i < to->struct_count && to->structs[i] != type; i++) {
        namesakes += !strcmp(sp_spirv_name(to->module, to->structs[i]->id, SP_SPIRV_WHOLE), name);
    }
    sp_text_print(to->out, "%s_", to->prefix);
    sp_write_identifier(to->out, name, strlen(name));
    if (namesakes || !name[0]) {
        sp_text_print(to->out, "_%d", namesakes + 1);
    }
}

// A matrix is an array of its registers, whichever way it is packed.
static sp_layout as_stored(const sp_layout *layout, sp_layout *vector)
{
    sp_layout stored = *layout;
    if (layout->type->op == SpvOpTypeMatrix && layout->stride == 4) {
        *vector = *layout->children;
        vector->count = layout->count;
        vector->size = layout->count * 4;
        stored.count = layout->children->count;
        stored.stride = SP_REGISTER_BYTES;
        stored.children = vector;
    }
    return stored;
}

static uint32_t c_size(const sp_layout *layout)
{
    bool padded = layout->children && layout->type->op != SpvOpTypeVector;
    return padded ? sp_whole_registers(layout->size) : layout->size;
}

static void indent(const writer *to, int depth)
{
    sp_text_print(to->out, "%*s", depth * 4, "");
}

static void write_padding(const writer *to, int depth, uint32_t from, uint32_t end)
{
    if (from < end) {
        indent(to, depth);
        sp_text_print(to->out, "uint32_t sp_padding_%u[%u];\n", from, (end - from) / 4);
    }
}

static uint32_t write_field(const writer *to, const sp_layout *layout, field as);

static const sp_layout *member_from(const sp_layout *layout, uint32_t offset)
{
    const sp_layout *first = NULL;
    for (uint32_t i = 0; i < layout->count; i++) {
        const sp_layout *member = &layout->children[i];
        if (member->offset >= offset && (!first || member->offset < first->offset)) {
            first = member;
        }
    }
    return first;
}

static void write_members(const writer *to, const sp_layout *layout, int depth, uint32_t size)
{
    uint32_t end = 0;
    for (const sp_layout *member = member_from(layout, 0); member;) {
        const sp_layout *next = member_from(layout, member->offset + 1);
        sp_text name = {0};
        write_member_name(&name, member);
        write_padding(to, depth, end, member->offset);
        field as = {sp_text_string(&name), depth, (next ? next->offset : size) - member->offset};
        end = member->offset + write_field(to, member, as);
        to->out->failed |= name.failed;
        sp_text_free(&name);
        member = next;
    }
    write_padding(to, depth, end, size);
}

static void write_vector(const writer *to, const sp_layout *layout, field as)
{
    const sp_instruction *scalar = layout->children ? layout->children->type : layout->type;
    indent(to, as.depth);
    if (scalar->op == SpvOpTypeFloat && layout->count > 1) {
        sp_text_print(to->out, "sp_vec%u %s;\n", layout->count, as.name);
        return;
    }
    const char *type = scalar->op == SpvOpTypeFloat ? "float"
                       : sp_operand(scalar, 1)      ? "int32_t"
                                                    : "uint32_t";
    sp_text_print(to->out, "%s %s", type, as.name);
    if (layout->children) {
        sp_text_print(to->out, "[%u]", layout->count);
    }
    sp_text_print(to->out, ";\n");
}

// Declares `count` elements, each filling whole registers.
static void write_elements(const writer *to, const sp_layout *array, uint32_t count, field as)
{
    const sp_layout *element = array->children;
    sp_text name = {0};
    sp_text_print(&name, "%s[%u]", as.name, count);
    if (c_size(element) == array->stride) {
        write_field(to, element, (field){sp_text_string(&name), as.depth, array->stride});
    } else {
        indent(to, as.depth);
        sp_text_print(to->out, "struct {\n");
        write_field(to, element, (field){"value", as.depth + 1, array->stride});
        write_padding(to, as.depth + 1, element->size, array->stride);
        indent(to, as.depth);
        sp_text_print(to->out, "} %s;\n", sp_text_string(&name));
    }
    to->out->failed |= name.failed;
    sp_text_free(&name);
}

// A C array cannot share its last element's padding, so that element then stands alone.
static uint32_t write_array(const writer *to, const sp_layout *array, field as)
{
    if (c_size(array) <= as.room) {
        write_elements(to, array, array->count, as);
        return c_size(array);
    }
    uint32_t before_last = (array->count - 1) * array->stride;
    if (before_last) {
        write_elements(to, array, array->count - 1, as);
    }
    sp_text name = {0};
    sp_text_print(&name, "%s%s", as.name, before_last ? "_last" : "");
    uint32_t size = write_field(to, array->children,
                                (field){sp_text_string(&name), as.depth, as.room - before_last});
    to->out->failed |= name.failed;
    sp_text_free(&name);
    return before_last + size;
}

// Returns how many bytes it has declared.
static uint32_t write_field(const writer *to, const sp_layout *layout, field as)
{
    SpvOp op = layout->type->op;
    if (op == SpvOpTypeMatrix && layout->size == sizeof(float[4][4]) &&
        layout->children->children->type->op == SpvOpTypeFloat) {
        indent(to, as.depth);
        sp_text_print(to->out, "sp_mat4 %s;%s\n", as.name,
                      layout->stride == 4 ? " // column_major: store it transposed." : "");
    } else if (op == SpvOpTypeMatrix || op == SpvOpTypeArray) {
        sp_layout vector;
        sp_layout stored = as_stored(layout, &vector);
        return write_array(to, &stored, as);
    } else if (op != SpvOpTypeStruct) {
        write_vector(to, layout, as);
    } else if (c_size(layout) <= as.room) {
        indent(to, as.depth);
        write_type_name(to, layout->type);
        sp_text_print(to->out, " %s;\n", as.name);
    } else {
        indent(to, as.depth);
        sp_text_print(to->out, "struct {\n");
        write_members(to, layout, as.depth + 1, layout->size);
        indent(to, as.depth);
        sp_text_print(to->out, "} %s;\n", as.name);
        return layout->size;
    }
    return c_size(layout);
}

static void write_typedef(const writer *to, const sp_layout *layout, const char *name)
{
    sp_text_print(to->out, "typedef struct %s {\n", name);
    write_members(to, layout, 1, c_size(layout));
    sp_text_print(to->out, "} %s;\n", name);
    sp_text_print(to->out, "SP_CHECK_LAYOUT(sizeof(%s) == %u);\n", name, c_size(layout));
    for (uint32_t i = 0; i < layout->count; i++) {
        sp_text_print(to->out, "SP_CHECK_LAYOUT(offsetof(%s, ", name);
        write_member_name(to->out, &layout->children[i]);
        sp_text_print(to->out, ") == %u);\n", layout->children[i].offset);
    }
    sp_text_print(to->out, "\n");
}

// Writes the typedefs of the structs within a layout, innermost first.
static bool write_inner_structs(writer *to, const sp_layout *layout)
{
    uint32_t count = layout->type->op == SpvOpTypeStruct ? layout->count : layout->count > 0;
    for (uint32_t i = 0; i < count; i++) {
        const sp_layout *child = &layout->children[i];
        bool known = false;
        for (size_t j = 0; j < to->struct_count; j++) {
            known |= to->structs[j] == child->type;
        }
        if (!known && !write_inner_structs(to, child)) {
            return false;
        }
        if (known || child->type->op != SpvOpTypeStruct) {
            continue;
        }
        // NOLINTNEXTLINE(bugprone-sizeof-expression): the items are pointers.
        if (!SP_RESERVE(to->structs, to->struct_capacity, to->struct_count + 1)) {
            return false;
        }
        to->structs[to->struct_count++] = child->type;
        sp_text name = {0};
        writer naming = *to;
        naming.out = &name;
        write_type_name(&naming, child->type);
        write_typedef(to, child, sp_text_string(&name));
        to->out->failed |= name.failed;
        sp_text_free(&name);
    }
    return true;
}

static bool write_cbuffer(writer *to, const sp_instruction *variable)
{
    sp_resource resource;
    if (!sp_describe_resource(to->module, to->declarations, variable, &resource)) {
        return false;
    }
    sp_layout layout;
    sp_text name = {0};
    sp_text_print(&name, "%s_", to->prefix);
    sp_write_identifier(&name, resource.name, strlen(resource.name));
    bool ok = sp_lay_out_cbuffer(to->module, to->declarations, variable, &layout) &&
              write_inner_structs(to, &layout) && !name.failed;
    if (ok && layout.count > 0) {
        write_typedef(to, &layout, name.bytes);
    }
    sp_layout_free(&layout);
    sp_text_free(&name);
    return ok;
}

bool sp_write_declarations(const sp_spirv *module, const sp_declarations *declarations,
                           const char *prefix, sp_text *out)
{
    writer to = {module, declarations, prefix, out};
    bool ok = true;
    for (size_t i = 0; ok && i < module->first_function; i++) {
        const sp_instruction *variable = &module->instructions[i];
        if (variable->op == SpvOpVariable && sp_operand(variable, 0) == SpvStorageClassUniform) {
            ok = write_cbuffer(&to, variable);
        }
    }
    free(to.structs);
    for (size_t i = 0; i < declarations->resource_count; i++) {
        const sp_resource *resource = &declarations->resources[i];
        sp_text_print(out, "%s    %s_", i == 0 ? "enum {\n" : "", prefix);
        sp_write_identifier(out, resource->name, strlen(resource->name));
        sp_text_print(out, "_slot = %d, // %c%d\n%s", resource->slot,
                      sp_register_spaces[resource->kind].letter, resource->slot,
                      i + 1 == declarations->resource_count ? "};\n\n" : "");
    }
    return ok && !out->failed;
}
