// Clipping to the near and far planes, the guard band and a shader's clip distances (D3D11.3,
// 15.4). It works in doubles, since vertices may be as far out as floats reach.
#include <float.h>
#include <math.h>

#include "gfx/cpu/stages/project.h"

enum {
    VIEW_PLANES = 6,
    VALUES = 6,
};

// x, y, z and w, then the weights of vertices 1 and 2.
typedef struct vertex {
    double values[VALUES];
} vertex;

// The view's planes, and then those of the primitive's clip distances.
typedef struct planes {
    const sp_cpu_draw *draw;
    int count;
    double distances[SP_MAX_CLIP_DISTANCES][3]; // At each vertex.
} planes;

// False if the primitive is discarded: by a clip distance of NaN (D3D11.3, 15.4.1), or by a cull
// distance that none of its vertices is inside (D3D11.3, 15.4.2).
static bool load_planes(const sp_worker *worker, const sp_source *source, planes *loaded)
{
    const sp_cpu_pipeline *pipeline = worker->draw->pipeline;
    loaded->draw = worker->draw;
    loaded->count = VIEW_PLANES + pipeline->clip_distances;
    for (int plane = 0; plane < pipeline->clip_distances + pipeline->cull_distances; plane++) {
        bool inside = false;
        for (int i = 0; i < 3; i++) {
            float distance = worker->chunk.distances[plane][source->vertices[i]];
            if (plane < pipeline->clip_distances && isnan(distance)) {
                return false;
            }
            inside |= distance >= 0;
            loaded->distances[plane][i] = isinf(distance) ? copysignf(FLT_MAX, distance) : distance;
        }
        if (!inside) {
            return false;
        }
    }
    return true;
}

static bool load_vertex(const sp_worker *worker, const sp_source *source, int which, vertex *loaded)
{
    bool finite = true;
    for (int axis = 0; axis < 4; axis++) {
        loaded->values[axis] = worker->chunk.clip[axis][source->vertices[which]];
        finite &= isfinite(loaded->values[axis]) != 0;
    }
    loaded->values[4] = which == 1;
    loaded->values[5] = which == 2;
    return finite;
}

// Negative outside.
static double distance_to(const planes *bounds, int plane, const vertex *point)
{
    if (plane >= VIEW_PLANES) {
        const double *at = bounds->distances[plane - VIEW_PLANES];
        const double *weights = &point->values[4];
        return at[0] * (1 - weights[0] - weights[1]) + at[1] * weights[0] + at[2] * weights[1];
    }
    const sp_cpu_draw *draw = bounds->draw;
    double w = point->values[3];
    if (plane < 2) {
        return plane ? w - point->values[2] : point->values[2];
    }
    int axis = plane / 2 - 1;
    double screen = point->values[axis] * draw->scale[axis] + w * draw->offset[axis];
    return plane % 2 ? w * SP_GUARD_HIGH_SUBPIXEL - screen : screen - w * SP_GUARD_LOW_SUBPIXEL;
}

// Always from the inside out, so that both triangles on an edge find the same point.
static vertex crossing(const vertex *inside, double inside_distance, const vertex *outside,
                       double outside_distance)
{
    double span = inside_distance - outside_distance;
    vertex point;
    for (int i = 0; i < VALUES; i++) {
        point.values[i] = inside->values[i] * (-outside_distance / span) +
                          outside->values[i] * (inside_distance / span);
    }
    return point;
}

static int32_t snap(sp_vf coordinate)
{
    return sp_round_to_int(
        sp_clamp_lanes(coordinate, SP_GUARD_LOW_SUBPIXEL, SP_GUARD_HIGH_SUBPIXEL))[0];
}

static bool project(const sp_cpu_draw *draw, const vertex *point, sp_derived_vertex *projected)
{
    sp_vf clip[4];
    for (int axis = 0; axis < 4; axis++) {
        clip[axis] = sp_splat((float)point->values[axis]);
    }
    sp_vf screen[3];
    sp_project(draw, clip, screen);
    *projected = (sp_derived_vertex){
        .screen = {snap(screen[0]), snap(screen[1]), screen[2][0], clip[3][0]},
        .weights = {(float)point->values[4], (float)point->values[5]},
    };
    return clip[3][0] > 0;
}

static int clip_to_plane(const planes *bounds, int plane, const vertex *polygon, int count,
                         vertex *result)
{
    int kept = 0;
    const vertex *previous = &polygon[count - 1];
    double before = distance_to(bounds, plane, previous);
    // Rounding can leave a polygon slightly concave, which would add more than one corner.
    for (int i = 0; i < count && kept < SP_MAX_CLIPPED_CORNERS; i++) {
        double now = distance_to(bounds, plane, &polygon[i]);
        if ((before < 0) != (now < 0)) {
            result[kept++] = now < 0 ? crossing(previous, before, &polygon[i], now)
                                     : crossing(&polygon[i], now, previous, before);
        }
        if (now >= 0 && kept < SP_MAX_CLIPPED_CORNERS) {
            result[kept++] = polygon[i];
        }
        previous = &polygon[i];
        before = now;
    }
    return kept;
}

int sp_clip_triangle(const sp_worker *worker, const sp_source *source,
                     sp_derived_vertex corners[SP_MAX_CLIPPED_CORNERS])
{
    vertex polygons[2][SP_MAX_CLIPPED_CORNERS];
    planes bounds;
    int count = load_planes(worker, source, &bounds) ? 3 : 0;
    for (int i = 0; i < count; i++) {
        if (!load_vertex(worker, source, i, &polygons[0][i])) {
            return 0;
        }
    }
    for (int plane = 0; plane < bounds.count && count; plane++) {
        count =
            clip_to_plane(&bounds, plane, polygons[plane % 2], count, polygons[(plane + 1) % 2]);
    }
    for (int i = 0; i < count; i++) {
        if (!project(worker->draw, &polygons[bounds.count % 2][i], &corners[i])) {
            return 0;
        }
    }
    return count;
}

bool sp_clip_line(const sp_worker *worker, const sp_source *source, int from, int to,
                  sp_derived_vertex ends[2])
{
    vertex line[2];
    planes bounds;
    if (!load_planes(worker, source, &bounds) || !load_vertex(worker, source, from, &line[0]) ||
        !load_vertex(worker, source, to, &line[1])) {
        return false;
    }
    for (int plane = 0; plane < bounds.count; plane++) {
        double distances[2] = {distance_to(&bounds, plane, &line[0]),
                               distance_to(&bounds, plane, &line[1])};
        int out = distances[1] < 0;
        if (distances[!out] < 0 && distances[out] < 0) {
            return false;
        }
        if (distances[out] < 0) {
            line[out] = crossing(&line[!out], distances[!out], &line[out], distances[out]);
        }
    }
    return project(worker->draw, &line[0], &ends[0]) && project(worker->draw, &line[1], &ends[1]);
}

#include <southpaw/runtime/lanes_end.h>
