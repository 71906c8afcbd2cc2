// Normals for meshes that have none.
#ifndef SP_MODEL_NORMALS_H
#define SP_MODEL_NORMALS_H

#include <southpaw/geometry.h>

// The unit normal of a clockwise triangle; zero if it has no area.
sp_vec3 sp_triangle_normal(sp_vec3 a, sp_vec3 b, sp_vec3 c);

// The same, for three corners among some vertices.
sp_vec3 sp_flat_normal(const sp_vertex *vertices, const uint32_t corners[3]);

// A normal for each corner of a list of triangles: smooth over gentle bends, and split at creases.
// Released with free().
sp_vec3 *sp_creased_normals(const sp_vertex *vertices, const uint32_t *corners, size_t count);

#endif
