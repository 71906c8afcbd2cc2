// Describes a chunk's primitives to the pixel trace, with the corners that set-up would give them.
#include "gfx/cpu/tracer.h"

#include "gfx/cpu/stages/worker.h"

_Static_assert((int)SP_MAX_SURVEYED_CORNERS == (int)SP_MAX_CLIPPED_CORNERS,
               "the trace has room for a clipped triangle");

static int find_corners(const sp_worker *worker, const sp_source *source,
                        sp_derived_vertex corners[SP_MAX_CLIPPED_CORNERS])
{
    int count = worker->draw->pipeline->corners;
    bool inside = true;
    for (int i = 0; i < count; i++) {
        corners[i].screen = worker->chunk.screen[source->vertices[i]];
        inside &= corners[i].screen.x != SP_OUTSIDE;
    }
    if (inside) {
        return count;
    }
    if (count == 3) {
        return sp_clip_triangle(worker, source, corners);
    }
    return count == 2 && sp_clip_line(worker, source, 0, 1, corners) ? 2 : 0;
}

static void survey(const sp_worker *worker, const sp_source *source)
{
    const sp_chunk *chunk = &worker->chunk;
    const sp_cpu_pipeline *pipeline = worker->draw->pipeline;
    sp_surveyed_primitive primitive = {.instance = chunk->instance_ids[source->vertices[0]]};
    for (int i = 0; i < 3; i++) {
        uint32_t place = source->vertices[i];
        primitive.vertices[i] = chunk->vertex_ids[place];
        for (int axis = 0; axis < 4; axis++) {
            primitive.positions[i][axis] = chunk->clip[axis][place];
        }
        for (int k = 0; k < pipeline->clip_distances + pipeline->cull_distances; k++) {
            primitive.distances[i][k] = chunk->distances[k][place];
        }
    }
    sp_derived_vertex corners[SP_MAX_CLIPPED_CORNERS];
    primitive.corner_count = find_corners(worker, source, corners);
    for (int i = 0; i < primitive.corner_count; i++) {
        primitive.corners[i][0] = corners[i].screen.x;
        primitive.corners[i][1] = corners[i].screen.y;
    }
    sp_cpu_trace_primitive(worker->round, worker->draw, &primitive);
}

void sp_survey_chunk(sp_worker *worker)
{
    const sp_chunk *chunk = &worker->chunk;
    int size = worker->draw->pipeline->corners;
    for (int primitive = 0; primitive < chunk->primitive_count; primitive++) {
        sp_source source = {0};
        for (int i = 0; i < 3; i++) {
            source.vertices[i] =
                chunk->corners[primitive * size + i % size] / sizeof(sp_screen_vertex);
        }
        survey(worker, &source);
    }
}

#include <southpaw/runtime/lanes_end.h>
