// A set of billboards: an object whose mesh is written again for each camera.
//
// The mesh has no handle, so it lives exactly as long as its object uses it, and a set whose mesh
// is gone is freed when it is next met. The mesh has no triangles, only `faced_corners`, which
// keeps it out of shadows and queries whatever the object's flags are.
#ifndef SP_SCENE_BILLBOARDS_SET_H
#define SP_SCENE_BILLBOARDS_SET_H

#include "scene/billboards.h"

#include <southpaw/billboard.h>

enum {
    SP_QUAD_VERTICES = 4,
    SP_QUAD_CORNERS = 6
};

// All that a set's quads depend on, besides its billboards.
typedef struct sp_facing {
    sp_mat4 world;
    sp_axes axes;
    sp_vec3 eye;
    bool from_eye; // They turn to `eye`, and not only to the plane of the screen.
    bool sorted;
} sp_facing;

// Where a set's billboards are.
typedef struct sp_spread {
    sp_bounds bounds; // Of their positions, and of the ends of their stretches.
    float reach;      // The farthest that a corner can be from those.
    bool streaks;
} sp_spread;

typedef struct sp_billboard_set {
    sp_object object;
    sp_mesh mesh;
    bool upright;
    sp_vec3 normal;
    // NULL unless they are particles, which are in the world and not within the object.
    struct sp_emitter *emitter;

    sp_billboard *items; // With their defaults filled in.
    size_t count;
    size_t capacity;
    sp_spread spread;

    sp_stream vertices; // The mesh owns these buffers.
    sp_stream colors;
    size_t indexed_quads;
    bool faced; // The buffers hold `items`, as `facing` sees them.
    sp_facing facing;
} sp_billboard_set;

typedef struct sp_billboard_sets {
    sp_billboard_hooks hooks;
    sp_billboard_set **by_mesh; // By its slot. NULL for other meshes.
    size_t slot_count;
    size_t slot_capacity;
    sp_texture spot; // Made when first needed.
    sp_sorter sorter;
    sp_sort_entry *entries;
    size_t entry_capacity;
} sp_billboard_sets;

// How an object carries its billboards.
typedef struct sp_carriage {
    sp_mat4 world;
    sp_mat4 inverse; // All zero if the object is flat.
    float scale;     // Multiplies their sizes.
} sp_carriage;

// NULL until the scene has had a set.
static inline sp_billboard_sets *sp_sets_of(const sp_scene *scene)
{
    return (sp_billboard_sets *)(void *)scene->billboards;
}

static inline sp_object_record *sp_set_object(const sp_scene *scene, const sp_billboard_set *set)
{
    return sp_object_at(scene, sp_slot_of(set->object.id));
}

static inline sp_mesh_record *sp_set_mesh(const sp_scene *scene, const sp_billboard_set *set)
{
    return sp_mesh_at(scene, sp_slot_of(set->mesh.id));
}

// --- set.c ---

// Adds an empty set and its object, or returns NULL. Destroying the object undoes it.
sp_billboard_set *sp_set_create(sp_scene *scene, const sp_billboards_desc *desc);

// The live set of the mesh in a slot, or NULL.
sp_billboard_set *sp_set_at(sp_scene *scene, size_t mesh);

// An object's set, or NULL and an error.
sp_billboard_set *sp_set_find(sp_scene *scene, sp_object object);

// --- face.c ---

// The world matrix of a set's object, brought up to date.
sp_mat4 sp_set_world(sp_scene *scene, const sp_billboard_set *set);

// The length of a matrix's longest axis.
float sp_greatest_scale(const sp_mat4 *world);

// Takes note that a set's items were replaced.
void sp_set_changed(sp_scene *scene, sp_billboard_set *set);

bool sp_face_sets(sp_scene *scene, const sp_shot *shot);

// --- quads.c ---

// Fills the mesh of a set that has items, for its `facing`.
bool sp_write_quads(sp_scene *scene, sp_billboard_set *set, const sp_carriage *carriage);

// --- emitter.c ---

// Makes a set an emitter like another, which has no particles yet and a seed of its own.
bool sp_emitter_copy(sp_billboard_set *set, struct sp_emitter *original);
void sp_emitter_free(struct sp_emitter *emitter);

#endif
