// assimp's meshes as a scene's.
#ifndef SP_MODEL_GEOMETRY_H
#define SP_MODEL_GEOMETRY_H

#include "model/assimp/import.h"

// Which of a mesh's texture coordinates its material reads, and how it moves them. Both sides
// start top left: result = origin + u * u_axis + v * v_axis.
typedef struct sp_uv_mapping {
    unsigned channel;
    sp_vec2 u_axis;
    sp_vec2 v_axis;
    sp_vec2 origin;
} sp_uv_mapping;

// Makes a mesh of the triangles, with equal vertices joined and missing normals supplied.
sp_mesh sp_model_make_mesh(sp_scene *scene, const sp_import *import, const struct aiMesh *mesh,
                           const sp_uv_mapping *mapping);

#endif
