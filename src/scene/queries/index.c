#include "scene/queries/index.h"

#include "base/memory.h"

#include <stdlib.h>

enum {
    // Moving an object in the tree costs several times as much as building it in, so the lists are
    // given up once more than this many, and one in so many of all the objects, have changed.
    LEAST_CHANGES = 256,
    OBJECTS_PER_CHANGE = 4,
    // Building the tree costs about as much as trying every object this many times. So it waits for
    // that many queries, and a scene that all moves between picks never pays for it.
    SCANS_PER_BUILD = 16
};

// Bounds are cut off here, so that sums of them stay finite.
#define FARTHEST (FLT_MAX / 64)

typedef struct scene_index {
    sp_change_lists lists;
    size_t capacities[SP_LIST_KINDS];
    sp_box_tree tree;
    bool built;     // The tree lacks only what is listed.
    int scans_left; // Before it is built again.
} scene_index;

// The lists are its first member.
static scene_index *index_of(const sp_scene *scene)
{
    return (scene_index *)(void *)scene->lists;
}

static void destroy(sp_scene *scene)
{
    scene_index *index = index_of(scene);
    for (int kind = 0; kind < SP_LIST_KINDS; kind++) {
        free(index->lists.slots[kind]);
    }
    sp_box_tree_free(&index->tree);
    free(index);
}

static bool reserve(scene_index *index, size_t object_count)
{
    size_t limit = LEAST_CHANGES + object_count / OBJECTS_PER_CHANGE;
    for (int kind = 0; kind < SP_LIST_KINDS; kind++) {
        if (!SP_RESERVE(index->lists.slots[kind], index->capacities[kind], limit)) {
            return false;
        }
    }
    index->lists.limit = limit;
    return sp_box_tree_reserve(&index->tree, object_count);
}

static bool belongs(const sp_scene *scene, const sp_object_record *object)
{
    bool wanted = sp_object_takes_part(object, SP_OBJECT_NO_PICK) ||
                  sp_object_takes_part(object, SP_OBJECT_NO_COLLISION);
    return wanted && sp_mesh_at(scene, object->mesh)->triangle_count;
}

// It makes a NaN finite too.
static float cut_off(float value)
{
    return value > -FARTHEST ? (value < FARTHEST ? value : FARTHEST) : -FARTHEST;
}

static sp_bounds bounds_of(const sp_object_record *object)
{
    float rounding = sp_rounding_of(object);
    sp_box box = object->box;
    box.extent = sp_vec4_add(box.extent, (sp_vec4){rounding, rounding, rounding, 0});
    sp_bounds bounds = sp_box_to_bounds(box);
    return (sp_bounds){{cut_off(bounds.min.x), cut_off(bounds.min.y), cut_off(bounds.min.z)},
                       {cut_off(bounds.max.x), cut_off(bounds.max.y), cut_off(bounds.max.z)}};
}

static void build(sp_scene *scene, sp_box_tree *tree)
{
    sp_box_tree_empty(tree);
    for (uint32_t slot = 1; slot < scene->objects.slot_count; slot++) {
        const sp_object_record *object = sp_object_at(scene, slot);
        if (belongs(scene, object)) {
            sp_box_tree_offer(tree, slot, bounds_of(object));
        }
    }
    sp_box_tree_build(tree);
    scene->steps += scene->objects.slot_count;
}

static void move_listed(sp_scene *scene, sp_box_tree *tree)
{
    for (size_t i = 0; i < scene->lists->counts[SP_LIST_MOVED]; i++, scene->steps++) {
        uint32_t slot = scene->lists->slots[SP_LIST_MOVED][i];
        const sp_object_record *object = sp_object_at(scene, slot);
        if (belongs(scene, object)) {
            sp_box_tree_put(tree, slot, bounds_of(object));
        } else {
            sp_box_tree_remove(tree, slot);
        }
    }
}

const sp_box_tree *sp_scene_index(sp_scene *scene)
{
    sp_scene_place(scene);
    bool first = !scene->lists;
    scene_index *index = first ? sp_alloc(1, sizeof *index) : index_of(scene);
    if (!index) {
        return NULL;
    }
    scene->lists = &index->lists;
    index->lists.destroy = destroy;
    if (!reserve(index, scene->objects.slot_count)) {
        return NULL;
    }
    if (!scene->listing) {
        scene->listing = true;
        index->built = false;
        index->scans_left = first ? 0 : SCANS_PER_BUILD;
    }
    if (index->built) {
        move_listed(scene, &index->tree);
    } else if (index->scans_left-- == 0) {
        build(scene, &index->tree);
        index->built = true;
    }
    sp_scene_empty_list(scene, SP_LIST_MOVED);
    return index->built ? &index->tree : NULL;
}
