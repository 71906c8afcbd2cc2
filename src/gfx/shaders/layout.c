#include "gfx/shaders/layout.h"

#include "base/error.h"

#include <string.h>

static const char register_letters[] = {[SP_REGISTER_CONSTANTS] = 'b',
                                        [SP_REGISTER_TEXTURE] = 't',
                                        [SP_REGISTER_SAMPLER] = 's',
                                        [SP_REGISTER_WRITABLE] = 'u'};

// A node of a cbuffer's tree, with the shader that holds its children.
typedef struct node {
    const sp_shader *shader;
    const sp_shader_member *member;
} node;

static node child_of(node parent, int index)
{
    return (node){parent.shader, &parent.shader->members[parent.member->first_child + index]};
}

static node child_named(node parent, const char *name)
{
    for (int i = 0; i < parent.member->count; i++) {
        if (strcmp(child_of(parent, i).member->name, name) == 0) {
            return child_of(parent, i);
        }
    }
    return (node){0};
}

static node child_at(node parent, int offset)
{
    for (int i = 0; i < parent.member->count; i++) {
        if (child_of(parent, i).member->offset == offset) {
            return child_of(parent, i);
        }
    }
    return (node){0};
}

// --- Constants. Each failure is the end of a sentence, before which its callers put the path. ---

static bool check_member(node before, node after);

static bool same_shape(const sp_shader_member *a, const sp_shader_member *b)
{
    if (a->kind != b->kind) {
        return false;
    }
    if (a->kind == SP_MEMBER_ARRAY) {
        return a->count == b->count && a->stride == b->stride;
    }
    return a->kind == SP_MEMBER_STRUCT ||
           (a->type == b->type && a->rows == b->rows && a->columns == b->columns &&
            a->column_major == b->column_major);
}

static bool check_shape(node before, node after)
{
    if (!same_shape(before.member, after.member)) {
        return sp_fail("\" has another type than the program was written for");
    }
    if (after.member->kind == SP_MEMBER_ARRAY) {
        return check_shape(child_of(before, 0), child_of(after, 0)) || sp_fail("[]%s", sp_error());
    }
    for (int i = 0; after.member->kind == SP_MEMBER_STRUCT && i < after.member->count; i++) {
        if (!check_member(before, child_of(after, i))) {
            return sp_fail(".%s", sp_error());
        }
    }
    return true;
}

// `before` is the struct or cbuffer that should have held the member `after`.
static bool check_member(node before, node after)
{
    const sp_shader_member *member = after.member;
    node known = child_named(before, member->name);
    if (known.member && known.member->offset != member->offset) {
        return sp_fail("%s\" has moved from byte %d to byte %d", member->name, known.member->offset,
                       member->offset);
    }
    known = known.member ? known : child_at(before, member->offset);
    if (!known.member) {
        return sp_fail("%s\" is new, so the program does not set it", member->name);
    }
    return check_shape(known, after) || sp_fail("%s%s", member->name, sp_error());
}

// The original's cbuffer that a constant is compared with: one that has its name, preferably in its
// slot, or else any in its slot.
static const sp_shader_declaration *home_of(const sp_shader *original, const char *name, int slot)
{
    const sp_shader_declaration *best = NULL;
    int best_score = 0;
    for (int i = 0; i < original->declaration_count; i++) {
        const sp_shader_declaration *each = &original->declarations[i];
        if (each->resource.kind == SP_REGISTER_CONSTANTS) {
            bool has_name =
                child_named((node){original, &original->members[each->root]}, name).member;
            int score = 2 * has_name + (each->resource.slot == slot);
            best = score > best_score ? each : best;
            best_score = score > best_score ? score : best_score;
        }
    }
    return best;
}

static bool check_constant(const sp_shader *original, node constant, int slot)
{
    const char *name = constant.member->name;
    const sp_shader_declaration *home = home_of(original, name, slot);
    if (!home) {
        return sp_fail("%s\" is new, so the program does not set it", name);
    }
    if (home->resource.slot != slot) {
        return sp_fail("%s\" has moved from b%d to b%d", name, home->resource.slot, slot);
    }
    return check_member((node){original, &original->members[home->root]}, constant);
}

static bool check_cbuffer(const sp_shader *original, const sp_shader *edited,
                          const sp_shader_declaration *cbuffer)
{
    node root = {edited, &edited->members[cbuffer->root]};
    for (int i = 0; i < root.member->count; i++) {
        if (!check_constant(original, child_of(root, i), cbuffer->resource.slot)) {
            return sp_fail("in cbuffer %s, \"%s", cbuffer->resource.name, sp_error());
        }
    }
    return true;
}

// --- Textures, buffers and samplers ---

static sp_scalar_type texel_type(const sp_shader *shader, sp_shader_resource resource)
{
    for (int i = 0; i < shader->view_count; i++) {
        const sp_shader_view *view = &shader->views[i];
        if (view->writable == (resource.kind == SP_REGISTER_WRITABLE) &&
            view->slot >= resource.slot && view->slot < resource.slot + resource.count) {
            return view->type;
        }
    }
    return SP_SCALAR_FLOAT;
}

static bool same_type(const sp_shader *original, sp_shader_resource before, const sp_shader *edited,
                      sp_shader_resource after)
{
    if (after.kind == SP_REGISTER_SAMPLER) {
        return before.comparison == after.comparison;
    }
    return before.view_kind == after.view_kind && before.texture_kind == after.texture_kind &&
           texel_type(original, before) == texel_type(edited, after);
}

static bool check_element(const sp_shader *original, int before, const sp_shader *edited, int after)
{
    const sp_shader_declaration *old = &original->declarations[before];
    const sp_shader_declaration *next = &edited->declarations[after];
    const char *name = next->resource.name;
    if (old->resource.size != next->resource.size) {
        return sp_fail("the elements of \"%s\" had %d bytes, and now have %d", name,
                       old->resource.size, next->resource.size);
    }
    return check_shape((node){original, &original->members[old->root]},
                       (node){edited, &edited->members[next->root]}) ||
           sp_fail("\"%s[]%s", name, sp_error());
}

static bool check_resource(const sp_shader *original, const sp_shader *edited, int index)
{
    sp_shader_resource after = sp_shader_resource_at(edited, index);
    for (int i = 0; i < original->declaration_count; i++) {
        sp_shader_resource before = sp_shader_resource_at(original, i);
        if (before.kind == SP_REGISTER_CONSTANTS || strcmp(before.name, after.name) != 0) {
            continue;
        }
        if (before.kind != after.kind || before.slot != after.slot) {
            return sp_fail("\"%s\" has moved from %c%d to %c%d", after.name,
                           register_letters[before.kind], before.slot, register_letters[after.kind],
                           after.slot);
        }
        if (before.used && after.used && !same_type(original, before, edited, after)) {
            return sp_fail("\"%s\" has another type than the program was written for", after.name);
        }
        if (after.used && after.view_kind == SP_VIEW_STRUCTURED && before.size &&
            !check_element(original, i, edited, index)) {
            return false;
        }
    }
    return true;
}

bool sp_check_same_layout(const sp_shader *original, const sp_shader *edited)
{
    const int *threads = original->traits.group_size;
    if (memcmp(threads, edited->traits.group_size, sizeof original->traits.group_size) != 0) {
        return sp_fail(
            "numthreads has changed from (%d, %d, %d), by which the program counts groups",
            threads[0], threads[1], threads[2]);
    }
    for (int i = 0; i < edited->declaration_count; i++) {
        sp_shader_resource resource = sp_shader_resource_at(edited, i);
        bool same =
            resource.kind == SP_REGISTER_CONSTANTS
                ? !resource.used || check_cbuffer(original, edited, &edited->declarations[i])
                : check_resource(original, edited, i);
        if (!same) {
            return false;
        }
    }
    return true;
}
