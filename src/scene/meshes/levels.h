// What changing a mesh and giving it levels have in common.
#ifndef SP_SCENE_MESHES_LEVELS_H
#define SP_SCENE_MESHES_LEVELS_H

#include "scene/scene.h"

// The mesh with this handle, or NULL and an error if it is stale or something else moves it.
sp_mesh_record *sp_plain_mesh_find(const sp_scene *scene, sp_mesh mesh);

// Measures a mesh whose positions or corners have changed, and tells all that depend on it.
void sp_mesh_changed(sp_scene *scene, uint32_t slot);

#endif
