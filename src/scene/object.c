#include "base/memory.h"
#include "scene/billboards.h"
#include "scene/tree.h"

#include <stdlib.h>
#include <string.h>

enum {
    ALL_FLAGS = SP_OBJECT_HIDDEN | SP_OBJECT_NO_SHADOW | SP_OBJECT_NO_PICK | SP_OBJECT_NO_COLLISION
};

// Slot 0 is never free, so the zero handle matches nothing.
static inline bool is_live(const sp_scene *scene, sp_object object)
{
    uint32_t slot = sp_slot_of(object.id);
    return scene && slot < scene->objects.slot_count && scene->objects.slots[slot].id == object.id;
}

static inline sp_object_record *find_object(const sp_scene *scene, sp_object object)
{
    if (is_live(scene, object)) {
        return sp_object_at(scene, sp_slot_of(object.id));
    }
    if (sp_scene_exists(scene)) {
        sp_fail_handle("object", object.id);
    }
    return NULL;
}

sp_object_record *sp_object_find(const sp_scene *scene, sp_object object)
{
    return find_object(scene, object);
}

bool sp_check_root(const sp_scene *scene, sp_object root)
{
    return root.id ? find_object(scene, root) != NULL : sp_scene_exists(scene);
}

bool sp_fail_in_object(const char *name)
{
    return name ? sp_fail("object \"%s\": %s", name, sp_error())
                : sp_fail("object: %s", sp_error());
}

static bool check_mesh(const sp_scene *scene, sp_mesh mesh)
{
    return !mesh.id || sp_shared_find(&scene->meshes, mesh.id, "mesh");
}

static bool check_material(const sp_scene *scene, sp_material material)
{
    return !material.id || sp_shared_find(&scene->materials, material.id, "material");
}

static bool check_flags(unsigned flags)
{
    return flags <= ALL_FLAGS || sp_fail("flags is 0x%x, which has unknown bits", flags);
}

// A sum is finite only if all its terms are, and only then is it times zero all zero bits.
static inline bool check_transform(const sp_mat4 *m)
{
    float zeros[4];
    for (int i = 0; i < 4; i++) {
        zeros[i] = fabsf((m->m[0][i] + m->m[1][i] + m->m[2][i] + m->m[3][i]) * 0.0f);
    }
    uint64_t bits[2];
    memcpy(bits, zeros, sizeof bits);
    return !(bits[0] | bits[1]) || sp_fail("the transform is not finite");
}

// Moves an object from among its mesh's users to among another's. Links to 0 write to slot 0, where
// they mean nothing.
static void change_mesh(sp_scene *scene, sp_object_record *object, uint32_t mesh)
{
    sp_object_record *objects = sp_object_at(scene, 0);
    if (object->mesh) {
        uint32_t *first = &sp_mesh_at(scene, object->mesh)->shared.first_user;
        *(object->previous_user ? &objects[object->previous_user].next_user : first) =
            object->next_user;
        objects[object->next_user].previous_user = object->previous_user;
    }
    if (mesh) {
        uint32_t *first = &sp_mesh_at(scene, mesh)->shared.first_user;
        object->previous_user = 0;
        object->next_user = *first;
        *first = (uint32_t)(object - objects);
        objects[object->next_user].previous_user = *first;
    }
    sp_object_mark_moved(scene, object);
}

void sp_mesh_moved(sp_scene *scene, uint32_t slot)
{
    const sp_mesh_record *mesh = sp_mesh_at(scene, slot);
    if (mesh->tree) {
        mesh->tree->stale = true;
    }
    for (uint32_t user = mesh->shared.first_user; user;) {
        sp_object_record *object = sp_object_at(scene, user);
        sp_object_mark_changed(scene, object);
        user = object->next_user;
    }
    scene->version++;
}

// Changes which mesh and material an object uses. Slot 0 is never freed, so it is not counted.
static void use(sp_scene *scene, sp_object_record *object, uint32_t mesh, uint32_t material)
{
    if (mesh != object->mesh) {
        change_mesh(scene, object, mesh);
    }
    sp_mesh_at(scene, mesh)->shared.users += mesh != 0;
    sp_material_at(scene, material)->shared.users += material != 0;
    sp_mesh_at(scene, object->mesh)->shared.users -= object->mesh != 0;
    sp_material_at(scene, object->material)->shared.users -= object->material != 0;
    sp_mesh_collect(scene, object->mesh);
    sp_material_collect(scene, object->material);
    object->mesh = mesh;
    object->material = material;
}

// Adds an object with the settings of `like`, which may be in the pool. Returns its slot, or 0.
static uint32_t add_object(sp_scene *scene, sp_object_record like, const char *name,
                           uint32_t parent)
{
    char *copy = name ? sp_copy_text(name) : NULL;
    uint64_t id;
    sp_object_record *object = copy || !name ? sp_pool_add(&scene->objects, &id) : NULL;
    if (!object) {
        free(copy);
        return 0;
    }
    *object = (sp_object_record){
        .tint = like.tint,
        .flags = like.flags,
        .layers = like.layers,
        .local = like.local,
        .name = copy,
        .user = like.user,
    };
    use(scene, object, like.mesh, like.material);
    sp_object_link(scene, sp_slot_of(id), parent);
    return sp_slot_of(id);
}

static uint32_t create(sp_scene *scene, const sp_object_desc *desc)
{
    sp_vec3 scale = sp_vec3_is_zero(desc->scale) ? (sp_vec3){1, 1, 1} : desc->scale;
    sp_mat4 transform = sp_mat4_compose(scale, sp_quat_normalize(desc->rotation), desc->position);
    if (!sp_scene_exists(scene) || !check_mesh(scene, desc->mesh) ||
        !check_material(scene, desc->material) || !check_flags(desc->flags) ||
        !check_transform(&transform)) {
        return 0;
    }
    if (!sp_check_root(scene, desc->parent)) {
        return sp_fail("parent: %s", sp_error());
    }
    sp_object_record like = {
        .tint = sp_color_pack(sp_color_or(desc->tint, SP_WHITE)),
        .flags = (uint8_t)desc->flags,
        .layers = desc->layers,
        .mesh = sp_slot_of(desc->mesh.id),
        .material = sp_slot_of(desc->material.id),
        .local = transform,
        .user = desc->user,
    };
    return add_object(scene, like, desc->name, sp_slot_of(desc->parent.id));
}

sp_object sp_object_create(sp_scene *scene, const sp_object_desc *desc)
{
    uint32_t slot = create(scene, desc ? desc : &(sp_object_desc){0});
    if (!slot) {
        sp_fail_in_object(desc ? desc->name : NULL);
        return (sp_object){0};
    }
    return (sp_object){sp_id_at(&scene->objects, slot)};
}

// Removes leaves until the root is one.
static void destroy_tree(sp_scene *scene, uint32_t root)
{
    if (scene->pose_hooks) {
        scene->pose_hooks->lost_objects = true;
    }
    for (uint32_t slot = root;;) {
        sp_object_record *object = sp_object_at(scene, slot);
        if (object->first_child) {
            slot = object->first_child;
            continue;
        }
        sp_object_unlink(scene, slot);
        if (object->actor) {
            scene->pose_hooks->remove_actor(scene, object->actor);
        }
        use(scene, object, 0, 0);
        free(object->name);
        object->name = NULL;
        object->changed = false;
        sp_pool_remove(&scene->objects, sp_id_at(&scene->objects, slot));
        if (slot == root) {
            return;
        }
        slot = object->parent;
    }
}

void sp_object_destroy(sp_scene *scene, sp_object object)
{
    if (scene && object.id && find_object(scene, object)) {
        destroy_tree(scene, sp_slot_of(object.id));
    }
}

// Walks the original and the copy in step. Returns the copy's root, or 0.
static uint32_t clone_tree(sp_scene *scene, uint32_t root)
{
    const sp_object_record *first = sp_object_at(scene, root);
    uint32_t clone = add_object(scene, *first, first->name, first->parent);
    uint32_t original = root;
    uint32_t copy = clone;
    for (uint32_t next; copy && (next = sp_object_next(scene, original, root)) != 0;) {
        const sp_object_record *source = sp_object_at(scene, next);
        for (; original != source->parent; original = sp_object_at(scene, original)->parent) {
            copy = sp_object_at(scene, copy)->parent;
        }
        copy = add_object(scene, *source, source->name, copy);
        original = next;
    }
    if (copy && scene->pose_hooks && !scene->pose_hooks->clone(scene, root, clone)) {
        copy = 0;
    }
    if (copy && scene->billboards && !scene->billboards->clone(scene, root, clone)) {
        copy = 0;
    }
    if (clone && !copy) {
        destroy_tree(scene, clone);
    }
    return copy ? clone : 0;
}

sp_object sp_object_clone(sp_scene *scene, sp_object object)
{
    uint32_t slot = find_object(scene, object) ? clone_tree(scene, sp_slot_of(object.id)) : 0;
    return (sp_object){slot ? sp_id_at(&scene->objects, slot) : 0};
}

static sp_mat4 to_matrix(sp_mat4 affine)
{
    for (int row = 0; row < 4; row++) {
        affine.m[row][3] = row == 3 ? 1 : 0;
    }
    return affine;
}

sp_object_info sp_object_describe(sp_scene *scene, sp_object object)
{
    const sp_object_record *record = find_object(scene, object);
    if (!record) {
        return (sp_object_info){0};
    }
    sp_object_place(scene, sp_slot_of(object.id));
    sp_color8 tint = record->tint;
    return (sp_object_info){
        .mesh = {sp_id_at(&scene->meshes, record->mesh)},
        .material = {sp_id_at(&scene->materials, record->material)},
        .parent = {sp_id_at(&scene->objects, record->parent)},
        .first_child = {sp_id_at(&scene->objects, record->first_child)},
        .next_sibling = {sp_id_at(&scene->objects, record->next_sibling)},
        .transform = to_matrix(record->local),
        .world = to_matrix(record->world),
        .tint = {tint.r / 255.0f, tint.g / 255.0f, tint.b / 255.0f, tint.a / 255.0f},
        .flags = record->flags,
        .triangles = sp_mesh_at(scene, record->mesh)->triangle_count,
        .name = record->name ? record->name : "",
        .user = record->user,
        .layers = record->inherited_layers,
    };
}

bool sp_object_set_transform(sp_scene *scene, sp_object object, sp_mat4 transform)
{
    sp_object_record *record = find_object(scene, object);
    if (!record || !check_transform(&transform)) {
        return record && sp_fail_in_object(record->name);
    }
    record->local = transform;
    return sp_object_mark_changed(scene, record);
}

bool sp_object_set_position(sp_scene *scene, sp_object object, sp_vec3 position)
{
    sp_object_record *record = find_object(scene, object);
    if (!record || !sp_check_vec3("position", position)) {
        return record && sp_fail_in_object(record->name);
    }
    memcpy(record->local.m[3], &position, sizeof position);
    return sp_object_mark_changed(scene, record);
}

static bool check_no_cycle(const sp_scene *scene, uint32_t slot, uint32_t parent)
{
    bool childless = !sp_object_at(scene, slot)->first_child;
    while (parent && parent != slot && !childless) {
        parent = sp_object_at(scene, parent)->parent;
    }
    return parent != slot || sp_fail("it would be its own ancestor");
}

bool sp_object_set_parent(sp_scene *scene, sp_object object, sp_object parent)
{
    const sp_object_record *record = find_object(scene, object);
    uint32_t slot = sp_slot_of(object.id);
    if (!record || !(sp_check_root(scene, parent) || sp_fail("parent: %s", sp_error())) ||
        !check_no_cycle(scene, slot, sp_slot_of(parent.id))) {
        return record && sp_fail_in_object(record->name);
    }
    sp_object_unlink(scene, slot);
    sp_object_link(scene, slot, sp_slot_of(parent.id));
    return true;
}

bool sp_object_set_flags(sp_scene *scene, sp_object object, unsigned flags)
{
    sp_object_record *record = find_object(scene, object);
    if (!record || !check_flags(flags)) {
        return record && sp_fail_in_object(record->name);
    }
    bool same = record->flags == flags;
    record->flags = (uint8_t)flags;
    scene->inherits_anew |= !same;
    return same || sp_object_mark_changed(scene, record);
}

bool sp_object_set_layers(sp_scene *scene, sp_object object, uint32_t layers)
{
    sp_object_record *record = find_object(scene, object);
    if (!record) {
        return false;
    }
    bool same = record->layers == layers;
    record->layers = layers;
    scene->inherits_anew |= !same;
    return same || sp_object_mark_changed(scene, record);
}

bool sp_object_set_mesh(sp_scene *scene, sp_object object, sp_mesh mesh)
{
    sp_object_record *record = find_object(scene, object);
    if (!record || !check_mesh(scene, mesh) ||
        (scene->pose_hooks && !scene->pose_hooks->prepare_mesh_change(scene, sp_slot_of(object.id),
                                                                      sp_slot_of(mesh.id)))) {
        return record && sp_fail_in_object(record->name);
    }
    use(scene, record, sp_slot_of(mesh.id), record->material);
    return sp_object_mark_changed(scene, record);
}

bool sp_object_set_material(sp_scene *scene, sp_object object, sp_material material)
{
    sp_object_record *record = find_object(scene, object);
    if (!record || !check_material(scene, material)) {
        return record && sp_fail_in_object(record->name);
    }
    use(scene, record, record->mesh, sp_slot_of(material.id));
    scene->version++;
    return true;
}

bool sp_object_set_tint(sp_scene *scene, sp_object object, sp_color tint)
{
    sp_object_record *record = find_object(scene, object);
    if (record) {
        record->tint = sp_color_pack(tint);
        scene->version++;
    }
    return record != NULL;
}
