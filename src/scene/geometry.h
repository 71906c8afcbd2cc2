// What the scene's files share about geometry.
#ifndef SP_SCENE_GEOMETRY_H
#define SP_SCENE_GEOMETRY_H

#include <southpaw/geometry.h>

// Fails unless there are vertices, and their positions are finite.
bool sp_check_vertices(const sp_vertex *vertices, int count);

// Fails unless the counts are in range, the indices name vertices and the positions are finite.
bool sp_geometry_check(const sp_geometry *geometry);

// How many corners the triangles have: the indices, or else the vertices.
static inline int sp_geometry_corners(const sp_geometry *geometry)
{
    return geometry->indices ? geometry->index_count : geometry->vertex_count;
}

static inline uint32_t sp_geometry_index(const sp_geometry *geometry, int corner)
{
    return geometry->indices ? geometry->indices[corner] : (uint32_t)corner;
}

#endif
