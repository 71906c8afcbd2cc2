// Finding a shader's resources and constants in its tables.
#include "base/error.h"
#include "gfx/shaders/life.h"

#include <stdlib.h>
#include <string.h>

static const sp_shader_resource no_resource = {.slot = -1};
static const sp_shader_constant no_constant = {.slot = -1};

static bool check_shader(const sp_shader *shader)
{
    if (!shader) {
        return sp_fail("the shader is NULL");
    }
    return shader->abi == SP_SHADER_ABI ||
           sp_fail("the shader was not made by this release's southpaw-shaderc");
}

static bool check_search(const sp_shader *shader, const char *name)
{
    return check_shader(shader) && (name || sp_fail("the name is NULL"));
}

static bool is_named(const char *name, const char *text, size_t length)
{
    return strncmp(name, text, length) == 0 && name[length] == 0;
}

// Reads "[n]" for an n below `count`, and moves past it.
static bool read_index(const char **text, int count, int *index)
{
    const char *digits = *text + 1;
    size_t length = strspn(digits, "0123456789");
    long value = strtol(digits, NULL, 10);
    if (length == 0 || digits[length] != ']' || value >= count) {
        return false;
    }
    *index = (int)value;
    *text = digits + length + 1;
    return true;
}

static int constants_in(const sp_shader *shader, const sp_shader_declaration *declaration)
{
    bool is_cbuffer = declaration->resource.kind == SP_REGISTER_CONSTANTS;
    return is_cbuffer ? shader->members[declaration->root].count : 0;
}

sp_shader_info sp_shader_describe(const sp_shader *shader)
{
    if (!check_shader(shader)) {
        return (sp_shader_info){0};
    }
    sp_shader_info info = {
        .name = shader->name,
        .stage = shader->stage,
        .resource_count = shader->declaration_count,
        .run_time = shader->life != NULL,
        .destroyed = sp_shader_is_destroyed(shader),
    };
    memcpy(info.group_size, shader->traits.group_size, sizeof info.group_size);
    for (int i = 0; i < shader->declaration_count; i++) {
        info.constant_count += constants_in(shader, &shader->declarations[i]);
    }
    return info;
}

// --- Resources ---

static bool has_bit(uint32_t mask, int slot)
{
    return slot >= 0 && slot < 32 && (mask >> slot & 1);
}

static const sp_shader_view *find_view(const sp_shader *shader, sp_register_kind kind, int slot)
{
    for (int i = 0; i < shader->view_count; i++) {
        const sp_shader_view *view = &shader->views[i];
        if (view->slot == slot && view->writable == (kind == SP_REGISTER_WRITABLE)) {
            return view;
        }
    }
    return NULL;
}

static sp_shader_resource with_use(const sp_shader *shader, sp_shader_resource resource)
{
    for (int slot = resource.slot; slot < resource.slot + resource.count; slot++) {
        if (resource.kind == SP_REGISTER_CONSTANTS) {
            resource.used |=
                slot >= 0 && slot < SP_MAX_CONSTANT_SLOTS && shader->constant_sizes[slot];
        } else if (resource.kind == SP_REGISTER_SAMPLER) {
            resource.used |= has_bit(shader->sampler_mask, slot);
            resource.comparison |= has_bit(shader->comparison_sampler_mask, slot);
        } else if (find_view(shader, resource.kind, slot)) {
            const sp_shader_view *view = find_view(shader, resource.kind, slot);
            resource.used = true;
            resource.texture_kind = view->texture_kind;
            resource.view_kind = view->kind;
            resource.comparison |= (view->uses & SP_USE_COMPARE) != 0;
        }
    }
    return resource;
}

sp_shader_resource sp_shader_resource_at(const sp_shader *shader, int index)
{
    if (!check_shader(shader)) {
        return no_resource;
    }
    if (index < 0 || index >= shader->declaration_count) {
        sp_fail("%s has no resource %d", shader->name, index);
        return no_resource;
    }
    return with_use(shader, shader->declarations[index].resource);
}

sp_shader_resource sp_shader_find_resource(const sp_shader *shader, const char *name)
{
    if (!check_search(shader, name)) {
        return no_resource;
    }
    size_t length = strcspn(name, "[");
    for (int i = 0; i < shader->declaration_count; i++) {
        sp_shader_resource resource = shader->declarations[i].resource;
        if (!is_named(resource.name, name, length)) {
            continue;
        }
        const char *rest = name + length;
        int element;
        if (*rest && read_index(&rest, resource.count, &element)) {
            resource.slot += element;
            resource.count = 1;
        }
        if (!*rest) {
            return with_use(shader, resource);
        }
    }
    sp_fail("%s has no cbuffer, texture, buffer or sampler \"%s\"", shader->name, name);
    return no_resource;
}

// --- Constants ---

// A node of a cbuffer's tree, and where the path to it has led.
typedef struct place {
    const sp_shader_member *member;
    const char *name;
    int offset;
} place;

static place root_of(const sp_shader *shader, const sp_shader_declaration *cbuffer)
{
    return (place){.member = &shader->members[cbuffer->root]};
}

static place child_of(const sp_shader *shader, place parent, int index)
{
    const sp_shader_member *child = &shader->members[parent.member->first_child + index];
    return (place){child, child->name, parent.offset + child->offset};
}

static bool enter_member(const sp_shader *shader, const char **path, place *at)
{
    size_t length = strcspn(*path, ".[");
    for (int i = 0; at->member->kind == SP_MEMBER_STRUCT && i < at->member->count; i++) {
        place child = child_of(shader, *at, i);
        if (is_named(child.name, *path, length)) {
            *at = child;
            *path += length;
            return true;
        }
    }
    return false;
}

static bool enter_element(const sp_shader *shader, const char **path, place *at)
{
    const sp_shader_member *array = at->member;
    int index;
    if (array->kind != SP_MEMBER_ARRAY || !read_index(path, array->count, &index)) {
        return false;
    }
    at->member = &shader->members[array->first_child];
    at->offset += index * array->stride;
    return true;
}

static bool follow_path(const sp_shader *shader, const char *path, place *at)
{
    bool found = enter_member(shader, &path, at);
    while (found && *path) {
        if (*path == '.') {
            path++;
            found = enter_member(shader, &path, at);
        } else {
            found = *path == '[' && enter_element(shader, &path, at);
        }
    }
    return found;
}

static sp_shader_constant constant_of(const sp_shader *shader, int slot, place at)
{
    const sp_shader_member *member = at.member;
    sp_shader_constant constant = {at.name, slot, at.offset, member->size};
    if (member->kind == SP_MEMBER_ARRAY) {
        constant.count = member->count;
        constant.stride = member->stride;
    }
    while (member->kind == SP_MEMBER_ARRAY) {
        member = &shader->members[member->first_child];
    }
    if (member->kind != SP_MEMBER_STRUCT) {
        constant.type = member->type;
        constant.rows = member->rows;
        constant.columns = member->columns;
        constant.column_major = member->column_major;
    }
    return constant;
}

sp_shader_constant sp_shader_constant_at(const sp_shader *shader, int index)
{
    if (!check_shader(shader)) {
        return no_constant;
    }
    int rest = index;
    for (int i = 0; rest >= 0 && i < shader->declaration_count; i++) {
        const sp_shader_declaration *cbuffer = &shader->declarations[i];
        int count = constants_in(shader, cbuffer);
        if (rest < count) {
            place at = child_of(shader, root_of(shader, cbuffer), rest);
            return constant_of(shader, cbuffer->resource.slot, at);
        }
        rest -= count;
    }
    sp_fail("%s has no constant %d", shader->name, index);
    return no_constant;
}

sp_shader_constant sp_shader_find_constant(const sp_shader *shader, const char *path)
{
    if (!check_search(shader, path)) {
        return no_constant;
    }
    for (int i = 0; i < shader->declaration_count; i++) {
        const sp_shader_declaration *cbuffer = &shader->declarations[i];
        if (constants_in(shader, cbuffer) == 0) {
            continue;
        }
        place at = root_of(shader, cbuffer);
        if (follow_path(shader, path, &at)) {
            return constant_of(shader, cbuffer->resource.slot, at);
        }
    }
    sp_fail("%s has no constant \"%s\"", shader->name, path);
    return no_constant;
}
