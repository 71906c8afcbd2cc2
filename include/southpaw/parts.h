// Modelling in code: shapes that are placed, coloured and joined into one mesh.
#ifndef SOUTHPAW_PARTS_H
#define SOUTHPAW_PARTS_H

#include <southpaw/scene.h>

#ifdef __cplusplus
extern "C" {
#endif

// One piece of a model. It is scaled, then turned, then moved. Zero is a white unit cube.
typedef struct sp_mesh_part {
    sp_shape shape;
    sp_vec3 position;
    sp_color color; // Of its vertices. Default white.
    sp_vec3 scale;  // All zero is (1, 1, 1). It may mirror.
    sp_vec3 angles; // Pitch, yaw and roll, as for sp_quat_from_euler().
    // Moves each vertex by up to this much along each axis, by noise: for rocks and foliage.
    // Vertices that met still meet. Normals are left as they were, unless it is faceted.
    float jitter;
    bool faceted; // Each triangle is lit as flat.
    // Triangles in place of `shape`. Their colours multiply `color`. They must have no tangents,
    // further uvs, influences or targets.
    const sp_geometry *geometry;
} sp_mesh_part;

// Joins at least one part into a geometry with indices and colours. Free it with
// sp_geometry_destroy().
SP_API sp_geometry *sp_geometry_from_parts(const sp_mesh_part *parts, int count);

// Makes a mesh of the same.
SP_API sp_mesh sp_mesh_from_parts(sp_scene *scene, const sp_mesh_part *parts, int count);

#ifdef __cplusplus
}
#endif

#endif
