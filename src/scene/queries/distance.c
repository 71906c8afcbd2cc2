#include "scene/queries/distance.h"

// The squared sine below which an edge counts as parallel to the segment.
#define PARALLEL 1e-20

static sp_fine cross(sp_fine a, sp_fine b)
{
    return (sp_fine){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

static sp_fine scaled(sp_fine v, double factor)
{
    return (sp_fine){v.x * factor, v.y * factor, v.z * factor};
}

bool sp_facet_from(sp_facet *facet, const sp_vec3 corners[3])
{
    for (int i = 0; i < 3; i++) {
        facet->corners[i] = sp_fine_from(corners[i]);
    }
    sp_fine area = cross(sp_fine_subtract(facet->corners[1], facet->corners[0]),
                         sp_fine_subtract(facet->corners[2], facet->corners[0]));
    double size = sqrt(sp_fine_dot(area, area));
    facet->normal = scaled(area, size > 0 ? 1 / size : 0);
    return size > 0;
}

void sp_facet_turn_over(sp_facet *facet)
{
    sp_fine second = facet->corners[1];
    facet->corners[1] = facet->corners[2];
    facet->corners[2] = second;
    facet->normal = scaled(facet->normal, -1);
}

static sp_segment edge_of(const sp_facet *facet, int index)
{
    sp_fine start = facet->corners[index];
    return (sp_segment){start, sp_fine_subtract(facet->corners[(index + 1) % 3], start)};
}

// Whether a point is straight in front of the facet, or behind it.
static bool is_over(const sp_facet *facet, sp_fine point)
{
    for (int i = 0; i < 3; i++) {
        sp_segment edge = edge_of(facet, i);
        if (sp_fine_dot(cross(edge.axis, sp_fine_subtract(point, edge.start)), facet->normal) < 0) {
            return false;
        }
    }
    return true;
}

// The point of a segment at `part / whole` of the way, or its nearer end.
static sp_fine point_along(sp_segment segment, double part, double whole)
{
    return sp_fine_step(segment.start, segment.axis,
                        part <= 0       ? 0
                        : part >= whole ? 1
                                        : part / whole);
}

static sp_fine nearest_to(sp_segment segment, sp_fine point)
{
    return point_along(segment, sp_fine_dot(sp_fine_subtract(point, segment.start), segment.axis),
                       sp_fine_dot(segment.axis, segment.axis));
}

// From the segment's point that is nearest to the edge's whole line, one step to the edge and one
// back settle which ends, if any, are in the way.
static void try_edge(const sp_facet *facet, sp_segment edge, sp_segment segment,
                     sp_separation *least)
{
    sp_fine across = cross(segment.axis, edge.axis);
    double whole = sp_fine_dot(across, across);
    sp_fine near = segment.start;
    if (whole >
        PARALLEL * sp_fine_dot(segment.axis, segment.axis) * sp_fine_dot(edge.axis, edge.axis)) {
        sp_fine apart = sp_fine_subtract(edge.start, segment.start);
        near = point_along(segment, sp_fine_dot(cross(apart, edge.axis), across), whole);
    }
    sp_fine point = nearest_to(edge, near);
    sp_fine away = sp_fine_subtract(nearest_to(segment, point), point);
    double distance = sqrt(sp_fine_dot(away, away));
    if (distance < least->distance) {
        *least = (sp_separation){distance, point,
                                 distance > 0 ? scaled(away, 1 / distance) : facet->normal};
    }
}

sp_separation sp_separation_of(const sp_facet *facet, sp_segment segment)
{
    const sp_fine ends[2] = {segment.start, sp_fine_step(segment.start, segment.axis, 1)};
    const double heights[2] = {sp_facet_height(facet, ends[0]), sp_facet_height(facet, ends[1])};
    bool straddles = heights[0] * heights[1] < 0;
    if (straddles) {
        sp_fine crossing = point_along(segment, fabs(heights[0]), fabs(heights[0] - heights[1]));
        if (is_over(facet, crossing)) {
            return (sp_separation){fmin(heights[0], heights[1]), crossing, facet->normal};
        }
    }
    sp_separation least = {.distance = INFINITY};
    int nearer = fabs(heights[1]) < fabs(heights[0]);
    for (int i = 0; i < 2; i++) {
        int end = i ? !nearer : nearer;
        double height = heights[end];
        if (fabs(height) < least.distance && is_over(facet, ends[end])) {
            least = (sp_separation){fabs(height), sp_fine_step(ends[end], facet->normal, -height),
                                    scaled(facet->normal, height < 0 ? -1 : 1)};
            if (end == nearer && !straddles) {
                return least;
            }
        }
    }
    for (int i = 0; i < 3; i++) {
        try_edge(facet, edge_of(facet, i), segment, &least);
    }
    return least;
}
