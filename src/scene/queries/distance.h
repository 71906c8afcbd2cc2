// How far a line segment is from a triangle.
//
// This is in doubles, so that a small shape on a vast triangle still knows which way is out.
#ifndef SP_SCENE_QUERIES_DISTANCE_H
#define SP_SCENE_QUERIES_DISTANCE_H

#include <southpaw/math.h>

typedef struct sp_fine {
    double x, y, z;
} sp_fine;

static inline sp_fine sp_fine_from(sp_vec3 v)
{
    return (sp_fine){v.x, v.y, v.z};
}

static inline sp_vec3 sp_fine_round(sp_fine v)
{
    return (sp_vec3){(float)v.x, (float)v.y, (float)v.z};
}

static inline sp_fine sp_fine_subtract(sp_fine a, sp_fine b)
{
    return (sp_fine){a.x - b.x, a.y - b.y, a.z - b.z};
}

// a + b * factor.
static inline sp_fine sp_fine_step(sp_fine a, sp_fine b, double factor)
{
    return (sp_fine){a.x + b.x * factor, a.y + b.y * factor, a.z + b.z * factor};
}

static inline double sp_fine_dot(sp_fine a, sp_fine b)
{
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

// From `start` to `start + axis`, which may be one point.
typedef struct sp_segment {
    sp_fine start;
    sp_fine axis;
} sp_segment;

typedef struct sp_facet {
    sp_fine corners[3];
    sp_fine normal; // To its front, of unit length.
} sp_facet;

typedef struct sp_separation {
    double distance; // If the segment pierces the triangle: minus how far it reaches behind.
    sp_fine point;   // On the triangle.
    sp_fine normal;  // From there toward the segment, of unit length.
} sp_separation;

// Fails, with no error, for a triangle that has no area.
bool sp_facet_from(sp_facet *facet, const sp_vec3 corners[3]);

void sp_facet_turn_over(sp_facet *facet);

// How far a point is in front of a facet's plane.
static inline double sp_facet_height(const sp_facet *facet, sp_fine point)
{
    return sp_fine_dot(facet->normal, sp_fine_subtract(point, facet->corners[0]));
}

sp_separation sp_separation_of(const sp_facet *facet, sp_segment segment);

#endif
