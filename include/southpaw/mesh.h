// Meshes that change, and levels of detail.
//
// These take any mesh but one with influences or morph targets, which animation.h moves instead.
#ifndef SOUTHPAW_MESH_H
#define SOUTHPAW_MESH_H

#include <southpaw/scene.h>

#ifdef __cplusplus
extern "C" {
#endif

#define SP_MAX_MESH_LEVELS 7

// --- Changing a mesh, in a pass or outside. Culling, shadows, picking and collision follow. ---
//
// What is refused leaves the mesh as it was, but running out of memory leaves it empty.

// Replaces all of a mesh's vertices with as many others, and keeps its indices and colours. A mesh
// with tangents or further uvs needs sp_mesh_set_geometry().
SP_API bool sp_mesh_set_vertices(sp_scene *scene, sp_mesh mesh, const sp_vertex *vertices,
                                 int count);

// Replaces a mesh's geometry with a copy of one of any size. NULL, or one that lists nothing, makes
// it empty. It keeps the room that it has had, to use again.
SP_API bool sp_mesh_set_geometry(sp_scene *scene, sp_mesh mesh, const sp_geometry *geometry);

// --- Levels of detail ---

// What is drawn in place of a mesh, from some distance on.
typedef struct sp_mesh_level {
    sp_mesh mesh; // Zero draws nothing.
    // From the camera's position, in any projection, to the nearest point of the box around the
    // object. It is in the world's units, whatever the object's scale.
    float distance;
} sp_mesh_level;

// Gives a mesh up to SP_MAX_MESH_LEVELS levels, from near to far, in place of any that it had.
// Shadows are cast by the level that the camera sees; picking and collision use the mesh itself.
// It keeps its levels as an object keeps a mesh. A level cannot have levels of its own.
SP_API bool sp_mesh_set_levels(sp_scene *scene, sp_mesh mesh, const sp_mesh_level *levels,
                               int count);

#ifdef __cplusplus
}
#endif

#endif
