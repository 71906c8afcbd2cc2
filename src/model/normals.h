// Normals for meshes that have none.
#ifndef SP_MODEL_NORMALS_H
#define SP_MODEL_NORMALS_H

#include "model/import.h"

// The unit normal of a triangle, given as three clockwise corners; zero if it has no area.
sp_vec3 sp_flat_normal(const struct aiMesh *mesh, const uint32_t corners[3]);

// A normal for each corner of a list of triangles: smooth over gentle bends, and split at creases.
// Released with free().
sp_vec3 *sp_creased_normals(const struct aiMesh *mesh, const uint32_t *corners, size_t count);

#endif
