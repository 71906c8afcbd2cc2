// Primitive assembly: which vertices a chunk shades, and which of them are each primitive's.
#include "gfx/cpu/topology.h"

#include "gfx/cpu/stages/worker.h"

enum {
    VERTEX_BYTES = sizeof(sp_screen_vertex),
    INSTANCED_PRIMITIVES = 512, // Instances share no vertices, so their chunks stay small.
};

static void list_corners(const sp_cpu_draw *draw, uint32_t first, int count, uint32_t *corners)
{
    typedef uint16_t shorts __attribute__((vector_size(SP_LANES * 2), aligned(2)));
    int i = 0;
    int held_bytes = first + (uint32_t)count <= draw->indices_held ? draw->index_bytes : 0;
    if (held_bytes == 4) {
        memcpy(corners, (const uint32_t *)draw->indices + first, (size_t)count * sizeof *corners);
        return;
    }
    for (; held_bytes == 2 && i + SP_LANES <= count; i += SP_LANES) {
        shorts loaded = *(const shorts *)((const uint16_t *)draw->indices + first + i);
        sp_store(&corners[i], __builtin_convertvector(loaded, sp_vi));
    }
    for (; i < count; i++) {
        corners[i] = sp_index_at(draw, first + (uint32_t)i);
    }
}

static uint32_t start_of_strip(sp_worker *worker, uint32_t position)
{
    const sp_cpu_draw *draw = worker->draw;
    sp_strip_scan *scan = &worker->strip_scan;
    if (scan->draw != draw || scan->position > position) {
        *scan = (sp_strip_scan){.draw = draw};
    }
    for (; draw->indices && scan->position < position; scan->position++) {
        if (sp_is_cut(draw, sp_index_at(draw, scan->position))) {
            scan->start = scan->position + 1;
        }
    }
    return scan->start;
}

// Odd triangles are (i, i + 2, i + 1), which keeps both the winding and the leading vertex
// (D3D11.3, 8.10). Returns how many primitives no cut touches.
static int strip_corners(sp_worker *worker, uint32_t first, uint32_t count, uint32_t *corners)
{
    const sp_cpu_draw *draw = worker->draw;
    int size = draw->pipeline->corners;
    uint32_t start = start_of_strip(worker, first);
    int whole = 0;
    for (uint32_t i = first; i < first + count; i++) {
        uint32_t *primitive = &corners[whole * size];
        uint32_t odd = size == 3 ? (i - start) % 2 : 0;
        primitive[0] = sp_index_at(draw, i);
        primitive[1 + odd] = sp_index_at(draw, i + 1);
        primitive[2 - odd] = sp_index_at(draw, i + (uint32_t)size - 1);
        start = sp_is_cut(draw, primitive[0]) ? i + 1 : start;
        whole += !sp_is_cut(draw, primitive[0]) && !sp_is_cut(draw, primitive[1]) &&
                 !sp_is_cut(draw, primitive[2]);
    }
    return whole;
}

// Shades the whole range of indices if that is no more work than shading each corner, as it is for
// any mesh with some locality. Turns the corners from indices into offsets.
static int choose_vertices(sp_chunk *chunk, int corner_count)
{
    sp_vi *corners = (sp_vi *)chunk->corners;
    sp_vi *ids = (sp_vi *)chunk->vertex_ids;
    sp_vi low = sp_splat_int((int32_t)chunk->corners[0]);
    sp_vi high = low;
    sp_store(&chunk->corners[corner_count], low);
    int vectors = (corner_count + SP_LANES - 1) / SP_LANES;
    for (int i = 0; i < vectors; i++) {
        low = sp_min_int(low, corners[i]);
        high = sp_max_int(high, corners[i]);
    }
    uint32_t least = (uint32_t)sp_least(low);
    uint32_t span = (uint32_t)sp_greatest(high) - least;
    if (span >= (uint32_t)corner_count) {
        for (int i = 0; i < vectors; i++) {
            ids[i] = corners[i];
            corners[i] = (sp_lane_numbers() + i * SP_LANES) * VERTEX_BYTES;
        }
        return corner_count;
    }
    for (int i = 0; i < vectors; i++) {
        corners[i] = (sp_vi)((sp_vu)corners[i] - least) * VERTEX_BYTES;
    }
    for (uint32_t i = 0; i * SP_LANES <= span; i++) {
        ids[i] = (sp_vi)((sp_vu)sp_lane_numbers() + (least + i * SP_LANES));
    }
    return (int)span + 1;
}

// Makes `copies` of the first `count` words in all, adding `step` each time.
SP_INLINE void repeat(uint32_t *words, int count, int copies, uint32_t step)
{
    if (count <= SP_LANES) {
        sp_vu pattern = (sp_vu)sp_load(words);
        for (int copy = 1; copy < copies; copy++) {
            pattern += step;
            sp_store(&words[copy * count], (sp_vi)pattern);
        }
        return;
    }
    for (int copy = 1; copy < copies; copy++) {
        for (int i = 0; i < count; i += SP_LANES) {
            sp_store(&words[copy * count + i],
                     (sp_vi)((sp_vu)sp_load(&words[i]) + (uint32_t)copy * step));
        }
    }
}

uint32_t sp_assemble_chunk(sp_worker *worker, uint32_t first, uint32_t count,
                           uint32_t first_instance, uint32_t instances)
{
    const sp_cpu_pipeline *pipeline = worker->draw->pipeline;
    sp_chunk *chunk = &worker->chunk;
    int primitives = (int)count;
    if (pipeline->strip) {
        primitives = strip_corners(worker, first, count, chunk->corners);
    } else {
        list_corners(worker->draw, first * (uint32_t)pipeline->corners,
                     primitives * pipeline->corners, chunk->corners);
    }
    int corners = primitives * pipeline->corners;
    int vertices = primitives ? choose_vertices(chunk, corners) : 0;
    for (int i = 0; i < vertices; i += SP_LANES) {
        sp_store(&chunk->instance_ids[i], sp_splat_int((int32_t)first_instance));
    }

    uint32_t room = (INSTANCED_PRIMITIVES + count - 1) / count;
    int copies = (int)(instances < room ? instances : room);
    repeat(chunk->vertex_ids, vertices, copies, 0);
    repeat(chunk->instance_ids, vertices, copies, 1);
    repeat(chunk->corners, corners, copies, (uint32_t)vertices * VERTEX_BYTES);
    chunk->vertex_count = vertices * copies;
    chunk->primitive_count = primitives * copies;
    memset(&chunk->corners[corners * copies], 0, sizeof(sp_vi[3]));
    return (uint32_t)copies;
}

#include <southpaw/runtime/lanes_end.h>
