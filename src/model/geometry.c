#include "model/geometry.h"

#include "base/error.h"
#include "base/memory.h"
#include "model/normals.h"
#include "model/weld.h"

#include <stdlib.h>
#include <string.h>

// One of a geometry's arrays. A record is a vertex's items from all of them, end to end.
typedef struct stream {
    void *field; // The pointer to replace.
    const unsigned char *items;
    size_t item_size;
    const sp_vec3 *flattened; // For a target's normals: its positions, if they give flat ones.
} stream;

typedef struct finisher {
    sp_geometry *geometry;
    stream *streams;
    size_t stream_count;
    unsigned char *record;
    uint32_t *corners;
    size_t corner_count;
    sp_vec3 *creased; // For each corner, or NULL.
    sp_welder welder;
} finisher;

static bool is_zero(sp_vec3 v)
{
    return !(sp_vec3_dot(v, v) > 0);
}

static int count_missing_normals(const sp_geometry *geometry)
{
    int count = 0;
    for (int i = 0; i < geometry->vertex_count; i++) {
        count += is_zero(geometry->vertices[i].normal);
    }
    return count;
}

static void add_stream(finisher *work, void *field, size_t item_size, const sp_vec3 *flattened)
{
    stream added = {field, NULL, item_size, flattened};
    memcpy((void *)&added.items, field, sizeof added.items);
    if (added.items || flattened) {
        work->streams[work->stream_count++] = added;
        work->welder.item_size += item_size;
    }
}

static bool list_streams(finisher *work, bool all_flat)
{
    sp_geometry *geometry = work->geometry;
    work->streams =
        sp_alloc(3 + SP_MAX_UV_SETS + 3 * (size_t)geometry->target_count, sizeof(stream));
    if (!work->streams) {
        return false;
    }
    size_t sets = geometry->influence_sets ? (size_t)geometry->influence_sets : 1;
    add_stream(work, (void *)&geometry->vertices, sizeof(sp_vertex), NULL);
    add_stream(work, (void *)&geometry->colors, sizeof(sp_color), NULL);
    add_stream(work, (void *)&geometry->tangents, sizeof(sp_vec4), NULL);
    add_stream(work, (void *)&geometry->influences, sets * sizeof(sp_influence), NULL);
    for (int i = 0; i < SP_MAX_UV_SETS - 1; i++) {
        add_stream(work, (void *)&geometry->more_uvs[i], sizeof(sp_vec2), NULL);
    }
    for (int i = 0; i < geometry->target_count; i++) {
        sp_morph_target *target = &geometry->targets[i];
        add_stream(work, (void *)&target->positions, sizeof(sp_vec3), NULL);
        add_stream(work, (void *)&target->normals, sizeof(sp_vec3),
                   all_flat ? target->positions : NULL);
        add_stream(work, (void *)&target->tangents, sizeof(sp_vec3), NULL);
    }
    work->record = sp_alloc(1, work->welder.item_size);
    return work->record != NULL;
}

static bool copy_corners(finisher *work, sp_arena *arena)
{
    const sp_geometry *geometry = work->geometry;
    work->corner_count =
        (size_t)(geometry->indices ? geometry->index_count : geometry->vertex_count) / 3 * 3;
    work->corners = sp_arena_alloc(arena, work->corner_count, sizeof *work->corners);
    for (size_t i = 0; work->corners && i < work->corner_count; i++) {
        work->corners[i] = geometry->indices ? geometry->indices[i] : (uint32_t)i;
    }
    return work->corners != NULL;
}

static sp_vec3 find_normal(const finisher *work, const uint32_t *triangle, size_t corner)
{
    const sp_vertex *vertices = work->geometry->vertices;
    sp_vec3 normal = sp_vec3_normalize(vertices[work->corners[corner]].normal);
    if (is_zero(normal) && work->creased) {
        normal = work->creased[corner];
    }
    return is_zero(normal) ? sp_flat_normal(vertices, triangle) : normal;
}

static sp_vec3 change_of_normal(const sp_vertex *vertices, const sp_vec3 *moves,
                                const uint32_t *triangle)
{
    sp_vec3 moved[3];
    for (int i = 0; i < 3; i++) {
        moved[i] = sp_vec3_add(vertices[triangle[i]].position, moves[triangle[i]]);
    }
    return sp_vec3_subtract(sp_triangle_normal(moved[0], moved[1], moved[2]),
                            sp_flat_normal(vertices, triangle));
}

static void fill_record(const finisher *work, size_t corner)
{
    const uint32_t *triangle = work->corners + corner / 3 * 3;
    unsigned char *next = work->record;
    for (size_t i = 0; i < work->stream_count; i++) {
        const stream *from = &work->streams[i];
        if (from->flattened) {
            sp_vec3 change = change_of_normal(work->geometry->vertices, from->flattened, triangle);
            memcpy(next, &change, sizeof change);
        } else {
            memcpy(next, from->items + work->corners[corner] * from->item_size, from->item_size);
        }
        next += from->item_size;
    }
    sp_vec3 normal = find_normal(work, triangle, corner);
    memcpy(work->record + offsetof(sp_vertex, normal), &normal, sizeof normal);
}

static bool weld_triangles(finisher *work)
{
    for (size_t first = 0; first < work->corner_count; first += 3) {
        uint32_t welded[3];
        for (size_t i = 0; i < 3; i++) {
            fill_record(work, first + i);
            if (!sp_weld(&work->welder, work->record, &welded[i])) {
                return false;
            }
        }
        memcpy(work->corners + first, welded, sizeof welded);
        if (work->welder.count > SP_MAX_GEOMETRY_VERTICES) {
            return sp_fail("a mesh is beyond the limit of %d vertices", SP_MAX_GEOMETRY_VERTICES);
        }
    }
    return true;
}

static bool split_records(const finisher *work, sp_arena *arena)
{
    const sp_welder *welder = &work->welder;
    size_t offset = 0;
    for (size_t i = 0; i < work->stream_count; i++) {
        size_t size = work->streams[i].item_size;
        unsigned char *items = sp_arena_alloc(arena, welder->count, size);
        if (!items) {
            return false;
        }
        for (size_t vertex = 0; vertex < welder->count; vertex++) {
            memcpy(items + vertex * size, welder->items + vertex * welder->item_size + offset,
                   size);
        }
        memcpy(work->streams[i].field, (const void *)&items, sizeof items);
        offset += size;
    }
    work->geometry->vertex_count = (int)welder->count;
    work->geometry->indices = work->corners;
    work->geometry->index_count = (int)work->corner_count;
    return true;
}

bool sp_model_finish_triangles(sp_geometry *geometry, sp_missing_normals missing, sp_arena *arena)
{
    if (geometry->target_count) {
        geometry->targets = sp_arena_copy(arena, geometry->targets,
                                          geometry->target_count * sizeof *geometry->targets);
        if (!geometry->targets) {
            return false;
        }
    }
    finisher work = {.geometry = geometry};
    int lacking = count_missing_normals(geometry);
    bool done =
        copy_corners(&work, arena) &&
        list_streams(&work, missing == SP_NORMALS_FLAT && lacking == geometry->vertex_count);
    if (done && lacking && missing == SP_NORMALS_CREASED) {
        work.creased = sp_creased_normals(geometry->vertices, work.corners, work.corner_count);
        done = work.creased != NULL;
    }
    done = done && weld_triangles(&work) && split_records(&work, arena);
    free(work.streams);
    free(work.record);
    free(work.creased);
    sp_welder_free(&work.welder);
    return done;
}
