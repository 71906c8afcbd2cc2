// Cutting polygons into triangles.
#ifndef SP_MODEL_OBJ_POLYGON_H
#define SP_MODEL_OBJ_POLYGON_H

#include <southpaw/math.h>

enum {
    // The work grows as the square of the corners.
    SP_MAX_CONCAVE_CORNERS = 16384
};

// The unit normal of the side from which the points run anticlockwise; zero if there is no area.
sp_vec3 sp_polygon_normal(const sp_vec3 *points, int count);

// Writes `count` - 2 triangles, wound as the polygon is, as indices of its points. It need not be
// convex or quite flat, and may reach a hole along a seam.
bool sp_triangulate(const sp_vec3 *points, int count, uint32_t *triangles);

#endif
