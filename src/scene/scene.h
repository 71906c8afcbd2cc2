// A scene's records. Slot 0 of the meshes, materials and objects has no handle: it is no mesh, the
// plain white material, and the parent of the objects that have none.
#ifndef SP_SCENE_SCENE_H
#define SP_SCENE_SCENE_H

#include "base/pool.h"
#include "scene/material.h"
#include "scene/mesh.h"

#define SP_NO_POSE UINT32_MAX

// Links are slots.
typedef struct sp_object_record {
    // These follow from the object and its ancestors, once sp_scene_place() has run.
    sp_mat4 world;
    sp_box box; // These two, only if it has a mesh.
    bool mirrored;
    uint8_t inherited_flags;
    uint32_t inherited_layers;

    bool changed;   // Those are out of date, here and in every descendant.
    uint8_t listed; // The sp_list_kinds that it is in, as bits.
    uint8_t flags;
    sp_color8 tint;
    uint32_t layers;
    uint32_t pose;  // As in sp_instance, once the poses are uploaded.
    uint32_t actor; // Its skin, morph weights and rig, or 0.
    uint32_t mesh;
    uint32_t material;
    uint32_t parent;
    uint32_t first_child;
    uint32_t previous_sibling; // For the first child, the last.
    uint32_t next_sibling;
    uint32_t previous_user; // Of its mesh.
    uint32_t next_user;
    uint32_t way_down; // While a descendant is being placed: the child that leads to it.
    // While this is the scene's branch_version, all its ancestors are up to date.
    uint64_t checked_version;
    uint64_t skins; // The sp_skin_bit() of each skin that it has had, or has been a joint of.
    sp_mat4 local;
    char *name;
    void *user;
} sp_object_record;

// How a scene reaches the code of src/scene/animation, which only some programs link.
typedef struct sp_pose_hooks {
    // Follows the placing of the objects, and gives the posed ones their boxes.
    void (*place)(sp_scene *scene);
    bool (*upload)(sp_scene *scene);
    bool (*bind)(sp_scene *scene, const sp_mesh_record *mesh);
    // A placed object's vertices in the world, until the next call; NULL if it has no pose.
    const sp_vec3 *(*positions)(sp_scene *scene, uint32_t object);
    // Fails if the object's skin does not fit the mesh.
    bool (*prepare_mesh_change)(sp_scene *scene, uint32_t object, uint32_t mesh);
    bool (*clone)(sp_scene *scene, uint32_t root, uint32_t copy);
    void (*remove_actor)(sp_scene *scene, uint32_t actor);
    void (*destroy)(sp_scene *scene);
    bool lost_objects; // Some were destroyed since skins and rigs last struck such ones out.
} sp_pose_hooks;

typedef enum sp_list_kind {
    SP_LIST_CHANGED, // The objects that sp_scene_place() has to start from.
    SP_LIST_MOVED,   // Those whose place in the tree of queries may be out of date.
    SP_LIST_KINDS
} sp_list_kind;

// What spares a scene that is queried from looking through all its objects for the few that
// changed. It is part of the state of src/scene/queries.
typedef struct sp_change_lists {
    uint32_t *slots[SP_LIST_KINDS];
    size_t counts[SP_LIST_KINDS];
    size_t limit; // With more changes than this, the lists are given up.
    void (*destroy)(sp_scene *scene);
} sp_change_lists;

struct sp_scene {
    sp_device *device;
    sp_pool meshes;
    sp_pool materials;
    sp_pool objects;
    sp_pool lights; // Of sp_light_desc.
    bool ever_lit;
    uint32_t meshes_with_levels;
    sp_logger logger;
    uint64_t version; // Grows with each change to an object or a material.
    uint64_t placed_version;
    uint64_t branch_version; // Grows with each change to an object that has children.
    uint64_t moved_skins;    // The `skins` of the objects placed since the poses were.
    uint64_t steps;          // Over objects and boxes, in placing and queries. Tests count them.
    bool inherits_anew;      // Some flags, layers or parents have changed since it was placed.
    sp_change_lists *lists;  // NULL until the first query.
    bool listing;            // They are being kept, and are complete.
    struct sp_renderer *renderer;
    sp_pose_hooks *pose_hooks;            // NULL until something is animated.
    struct sp_surroundings *surroundings; // NULL until something needs an environment.
    struct sp_air *air; // NULL until it has fog, a sky or the program's constants.
    struct sp_billboard_hooks *billboards; // NULL until it has some.
};

static inline sp_mesh_record *sp_mesh_at(const sp_scene *scene, uint32_t slot)
{
    return (sp_mesh_record *)(void *)scene->meshes.items + slot;
}

static inline sp_material_record *sp_material_at(const sp_scene *scene, uint32_t slot)
{
    return (sp_material_record *)(void *)scene->materials.items + slot;
}

static inline sp_object_record *sp_object_at(const sp_scene *scene, uint32_t slot)
{
    return (sp_object_record *)(void *)scene->objects.items + slot;
}

// Whether an object has triangles and none of `flags`. A destroyed one has no mesh.
static inline bool sp_object_takes_part(const sp_object_record *object, unsigned flags)
{
    return object->mesh && !(object->inherited_flags & (flags | SP_OBJECT_HIDDEN));
}

static inline uint32_t sp_slot_of(uint64_t id)
{
    return (uint32_t)id & SP_POOL_SLOT_MASK;
}

static inline uint64_t sp_id_at(const sp_pool *pool, uint32_t slot)
{
    return slot ? pool->slots[slot].id : 0;
}

// --- scene.c ---

static inline bool sp_scene_exists(const sp_scene *scene)
{
    return scene || sp_fail("the scene is NULL");
}

// Says why a handle names nothing, and returns false.
bool sp_fail_handle(const char *kind, uint64_t id);

// The mesh or material with this id, or NULL and an error.
void *sp_shared_find(const sp_pool *pool, uint64_t id, const char *kind);

// --- mesh.c and material.c ---

// Frees a record if its handle is destroyed and no object uses it.
void sp_mesh_collect(sp_scene *scene, uint32_t slot);
void sp_material_collect(sp_scene *scene, uint32_t slot);

// --- object.c ---

// The object with this handle, or NULL and an error.
sp_object_record *sp_object_find(const sp_scene *scene, sp_object object);

// A root or a parent may be zero.
bool sp_check_root(const sp_scene *scene, sp_object root);

// To be called once a mesh's positions, corners or box have changed.
void sp_mesh_moved(sp_scene *scene, uint32_t slot);

// Adds an object's name, which may be NULL, to the error. Returns false.
bool sp_fail_in_object(const char *name);

// --- hierarchy.c ---

// Only while the scene is `listing`, which this may end. Returns true.
bool sp_object_list(sp_scene *scene, sp_object_record *object, sp_list_kind kind);

void sp_scene_empty_list(sp_scene *scene, sp_list_kind kind);

// Has an object and its descendants placed again. Returns true, for a setter to end with.
static inline bool sp_object_mark_changed(sp_scene *scene, sp_object_record *object)
{
    object->changed = true;
    scene->version++;
    scene->branch_version += object->first_child;
    return scene->listing ? sp_object_list(scene, object, SP_LIST_CHANGED) : true;
}

// Tells queries that an object has a new box or mesh.
static inline void sp_object_mark_moved(sp_scene *scene, sp_object_record *object)
{
    if (scene->listing) {
        sp_object_list(scene, object, SP_LIST_MOVED);
    }
}

// Makes an unlinked object the last child of another.
void sp_object_link(sp_scene *scene, uint32_t slot, uint32_t parent);
void sp_object_unlink(sp_scene *scene, uint32_t slot);

// The object after `slot` among `root` and its descendants, parents first; 0 after the last.
uint32_t sp_object_next(const sp_scene *scene, uint32_t slot, uint32_t root);

// Brings one object and its ancestors, or all the objects, up to date.
void sp_object_place(sp_scene *scene, uint32_t slot);
void sp_scene_place(sp_scene *scene);

#endif
