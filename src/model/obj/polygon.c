// Ear clipping: a convex corner whose triangle holds no other corner can be cut off.
#include "model/obj/polygon.h"

#include "base/error.h"
#include "base/memory.h"

#include <southpaw/geometry.h>

#include <stdlib.h>

// A point as it is seen along an axis, from the side where the polygon runs anticlockwise.
typedef struct flat_point {
    double x;
    double y;
} flat_point;

typedef struct projection {
    int axis;
    bool mirrored;
} projection;

typedef struct corner {
    flat_point point;
    int previous;
    int next;
    bool is_ear;
} corner;

typedef struct ring {
    corner *corners;
    int *blockers; // Only a corner that is not convex can lie within an ear.
    int blocker_count;
} ring;

// Twice the area, as a vector. Doubles neither overflow nor vanish for any floats.
static void find_area(const sp_vec3 *points, int count, double area[3])
{
    area[0] = area[1] = area[2] = 0;
    sp_vec3 origin = points[0];
    for (int i = 1; i + 1 < count; i++) {
        sp_vec3 p = points[i];
        sp_vec3 q = points[i + 1];
        double a[] = {(double)p.x - origin.x, (double)p.y - origin.y, (double)p.z - origin.z};
        double b[] = {(double)q.x - origin.x, (double)q.y - origin.y, (double)q.z - origin.z};
        for (int axis = 0; axis < 3; axis++) {
            area[axis] +=
                b[(axis + 1) % 3] * a[(axis + 2) % 3] - b[(axis + 2) % 3] * a[(axis + 1) % 3];
        }
    }
}

sp_vec3 sp_polygon_normal(const sp_vec3 *points, int count)
{
    double area[3];
    find_area(points, count, area);
    double length = sqrt(area[0] * area[0] + area[1] * area[1] + area[2] * area[2]);
    if (length == 0) {
        return (sp_vec3){0};
    }
    return (sp_vec3){(float)(area[0] / length), (float)(area[1] / length),
                     (float)(area[2] / length)};
}

static projection choose_projection(const sp_vec3 *points, int count)
{
    double area[3];
    find_area(points, count, area);
    int axis = fabs(area[1]) > fabs(area[0]);
    axis = fabs(area[2]) > fabs(area[axis]) ? 2 : axis;
    return (projection){axis, area[axis] > 0};
}

static flat_point project(projection view, sp_vec3 point)
{
    const float parts[] = {point.x, point.y, point.z};
    double x = parts[(view.axis + 1) % 3];
    return (flat_point){view.mirrored ? -x : x, parts[(view.axis + 2) % 3]};
}

// Positive if the path turns left at `b`.
static double turn(flat_point a, flat_point b, flat_point c)
{
    return (b.x - a.x) * (c.y - b.y) - (b.y - a.y) * (c.x - b.x);
}

static bool is_same(flat_point a, flat_point b)
{
    return a.x == b.x && a.y == b.y;
}

// A point that repeats the one before it would hide the turn there.
static bool is_convex(projection view, const sp_vec3 *points, int count)
{
    for (int i = 0; i < count; i++) {
        flat_point a = project(view, points[i]);
        flat_point b = project(view, points[(i + 1) % count]);
        flat_point c = project(view, points[(i + 2) % count]);
        double along = (b.x - a.x) * (c.x - b.x) + (b.y - a.y) * (c.y - b.y);
        if (turn(a, b, c) < 0 || (turn(a, b, c) == 0 && along <= 0)) {
            return false;
        }
    }
    return true;
}

static double turn_at(const ring *outline, int index)
{
    const corner *at = &outline->corners[index];
    return turn(outline->corners[at->previous].point, at->point, outline->corners[at->next].point);
}

// The two sides of a seam have corners in the same places, which do not block each other.
static bool is_ear(const ring *outline, int index)
{
    const corner *tip = &outline->corners[index];
    flat_point a = outline->corners[tip->previous].point;
    flat_point b = tip->point;
    flat_point c = outline->corners[tip->next].point;
    if (turn(a, b, c) <= 0) {
        return is_same(a, b) || is_same(b, c) || is_same(a, c);
    }
    for (int i = 0; i < outline->blocker_count; i++) {
        const corner *blocker = &outline->corners[outline->blockers[i]];
        flat_point p = blocker->point;
        if (blocker->next >= 0 && turn(c, a, p) >= 0 && turn(a, b, p) >= 0 && turn(b, c, p) >= 0 &&
            !is_same(p, a) && !is_same(p, b) && !is_same(p, c)) {
            return false;
        }
    }
    return true;
}

// An outline that crosses itself may have no ear, and then any convex corner must do.
static int find_ear(const ring *outline, int start)
{
    int fallback = start;
    int index = start;
    do {
        if (outline->corners[index].is_ear) {
            return index;
        }
        fallback = turn_at(outline, index) > 0 ? index : fallback;
        index = outline->corners[index].next;
    } while (index != start);
    return fallback;
}

static void clip_ears(ring *outline, int count, uint32_t *triangles)
{
    corner *corners = outline->corners;
    for (int i = 0; i < count; i++) {
        if (turn_at(outline, i) <= 0) {
            outline->blockers[outline->blocker_count++] = i;
        }
    }
    for (int i = 0; i < count; i++) {
        corners[i].is_ear = is_ear(outline, i);
    }
    for (int left = count, start = 0; left >= 3; left--) {
        int tip = find_ear(outline, start);
        int previous = corners[tip].previous;
        int next = corners[tip].next;
        *triangles++ = (uint32_t)previous;
        *triangles++ = (uint32_t)tip;
        *triangles++ = (uint32_t)next;
        corners[previous].next = next;
        corners[next].previous = previous;
        corners[tip].next = -1;
        corners[previous].is_ear = is_ear(outline, previous);
        corners[next].is_ear = is_ear(outline, next);
        start = corners[next].next;
    }
}

bool sp_triangulate(const sp_vec3 *points, int count, uint32_t *triangles)
{
    projection view = count > 3 ? choose_projection(points, count) : (projection){0};
    if (count == 3 || is_convex(view, points, count)) {
        sp_fan_to_list(NULL, count, triangles);
        return true;
    }
    if (count > SP_MAX_CONCAVE_CORNERS) {
        return sp_fail("a concave face of %d corners is beyond the limit of %d", count,
                       SP_MAX_CONCAVE_CORNERS);
    }
    ring outline = {sp_alloc((size_t)count, sizeof(corner)), sp_alloc((size_t)count, sizeof(int))};
    bool has_room = outline.corners && outline.blockers;
    if (has_room) {
        for (int i = 0; i < count; i++) {
            outline.corners[i] =
                (corner){project(view, points[i]), (i + count - 1) % count, (i + 1) % count};
        }
        clip_ears(&outline, count, triangles);
    }
    free(outline.corners);
    free(outline.blockers);
    return has_room;
}
