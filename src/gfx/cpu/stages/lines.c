// Points, lines and wireframes, which become quadrilaterals one pixel wide.
#include <stdlib.h>

#include "gfx/cpu/stages/worker.h"

enum {
    HALF_PIXEL = SP_SUBPIXELS / 2
};

// Along a line's major axis, and across it.
typedef struct place {
    int32_t along;
    int32_t across;
} place;

static int32_t limit(int32_t coordinate)
{
    int32_t low = SP_GUARD_LOW * SP_SUBPIXELS;
    int32_t high = SP_GUARD_HIGH * SP_SUBPIXELS;
    return coordinate < low ? low : coordinate > high ? high : coordinate;
}

static sp_derived_vertex moved_to(sp_derived_vertex vertex, int32_t x, int32_t y)
{
    vertex.screen.x = limit(x);
    vertex.screen.y = limit(y);
    return vertex;
}

static void set_up_point(sp_worker *worker, const sp_source *source)
{
    sp_derived_vertex point = {.screen = worker->chunk.screen[source->vertices[0]]};
    if (point.screen.x == SP_OUTSIDE) {
        return;
    }
    sp_derived_vertex corners[4];
    for (int i = 0; i < 4; i++) {
        corners[i] = moved_to(point, point.screen.x + (i == 1 || i == 2 ? HALF_PIXEL : -HALF_PIXEL),
                              point.screen.y + (i < 2 ? -HALF_PIXEL : HALF_PIXEL));
    }
    sp_set_up_polygon(worker, source, corners, 4);
}

// A line draws the pixels whose diamonds it leaves (D3D11.3, 3.4.3). This is the border between
// those that it has left by the time it reaches `end`, and the rest.
static int32_t border_at(place end, int direction)
{
    int32_t along = (end.along & (SP_SUBPIXELS - 1)) - HALF_PIXEL;
    int32_t across = (end.across & (SP_SUBPIXELS - 1)) - HALF_PIXEL;
    bool has_left = along * direction > 0 && abs(along) + abs(across) >= HALF_PIXEL;
    return end.along - along + (has_left ? direction : -direction) * HALF_PIXEL;
}

// The vertex at a fraction of the line's length on the screen, which may be just past an end.
static sp_derived_vertex vertex_along(const sp_derived_vertex ends[2], double fraction)
{
    double first = (1 - fraction) / ends[0].screen.w;
    double second = fraction / ends[1].screen.w;
    if (!(first + second > 0)) {
        return ends[fraction > 0.5];
    }
    double share = second / (first + second);
    sp_derived_vertex vertex = ends[0];
    vertex.screen.depth += (float)(fraction * (ends[1].screen.depth - ends[0].screen.depth));
    vertex.screen.w += (float)(share * (ends[1].screen.w - ends[0].screen.w));
    for (int i = 0; i < 2; i++) {
        vertex.weights[i] += (float)(share * (ends[1].weights[i] - ends[0].weights[i]));
    }
    return vertex;
}

static void set_up_line(sp_worker *worker, const sp_source *source, int from, int to)
{
    sp_derived_vertex ends[2];
    if (!sp_clip_line(worker, source, from, to, ends)) {
        return;
    }
    bool steep =
        abs(ends[1].screen.y - ends[0].screen.y) > abs(ends[1].screen.x - ends[0].screen.x);
    place places[2];
    for (int i = 0; i < 2; i++) {
        sp_screen_vertex end = ends[i].screen;
        places[i] = steep ? (place){end.y, end.x} : (place){end.x, end.y};
    }
    int32_t length = places[1].along - places[0].along;
    if (!length) {
        return;
    }
    bool whole_pixels = worker->round->pass.info.samples == 1;
    sp_derived_vertex corners[4];
    for (int i = 0; i < 2; i++) {
        int32_t along = whole_pixels ? border_at(places[i], length > 0 ? 1 : -1) : places[i].along;
        double fraction = (double)(along - places[0].along) / length;
        double rise = fraction * (places[1].across - places[0].across);
        int32_t across = places[0].across + (int32_t)(rise + (rise < 0 ? -0.5 : 0.5));
        sp_derived_vertex vertex = vertex_along(ends, fraction);
        for (int side = 0; side < 2; side++) {
            int32_t edge = across + (side == i ? -HALF_PIXEL : HALF_PIXEL);
            corners[2 * i + side] =
                steep ? moved_to(vertex, edge, along) : moved_to(vertex, along, edge);
        }
    }
    sp_set_up_polygon(worker, source, corners, 4);
}

// The determinant of x, y and w gives the winding even of a triangle that passes the eye.
static bool is_clockwise(const sp_chunk *chunk, const uint32_t vertices[3])
{
    double determinant = 0;
    for (int i = 0; i < 3; i++) {
        uint32_t next = vertices[(i + 1) % 3];
        uint32_t last = vertices[(i + 2) % 3];
        determinant +=
            chunk->clip[3][vertices[i]] * ((double)chunk->clip[0][next] * chunk->clip[1][last] -
                                           (double)chunk->clip[0][last] * chunk->clip[1][next]);
    }
    return determinant < 0;
}

static void set_up_wireframe(sp_worker *worker, sp_source *source)
{
    const sp_raster_state *raster = &worker->draw->pipeline->state.raster;
    source->back =
        is_clockwise(&worker->chunk, source->vertices) == raster->front_counter_clockwise;
    source->biased = true;
    if (raster->cull != (source->back ? SP_CULL_BACK : SP_CULL_FRONT)) {
        for (int i = 0; i < 3; i++) {
            set_up_line(worker, source, i, (i + 1) % 3);
        }
    }
}

void sp_set_up_outlines(sp_worker *worker)
{
    const sp_chunk *chunk = &worker->chunk;
    int size = worker->draw->pipeline->corners;
    for (int primitive = 0; primitive < chunk->primitive_count; primitive++) {
        sp_source source = {0};
        for (int i = 0; i < 3; i++) {
            source.vertices[i] =
                chunk->corners[primitive * size + i % size] / sizeof(sp_screen_vertex);
        }
        if (size == 1) {
            set_up_point(worker, &source);
        } else if (size == 2) {
            set_up_line(worker, &source, 0, 1);
        } else {
            set_up_wireframe(worker, &source);
        }
    }
}

#include <southpaw/runtime/lanes_end.h>
