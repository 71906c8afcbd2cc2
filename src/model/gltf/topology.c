// From a primitive of any mode to a list of triangles, lines or points (glTF 2.0, 3.7.2.1).
#include "model/gltf/primitive.h"

enum {
    POINTS,
    LINES,
    LINE_LOOP,
    LINE_STRIP,
    TRIANGLES,
    TRIANGLE_STRIP,
    TRIANGLE_FAN,
};

static const struct {
    sp_topology topology;
    size_t corners;
    size_t step; // From one shape's first index to the next one's.
} modes[] = {
    [POINTS] = {SP_TOPOLOGY_POINTS, 1, 1},
    [LINES] = {SP_TOPOLOGY_LINES, 2, 2},
    [LINE_LOOP] = {SP_TOPOLOGY_LINES, 2, 1},
    [LINE_STRIP] = {SP_TOPOLOGY_LINES, 2, 1},
    [TRIANGLES] = {SP_TOPOLOGY_TRIANGLES, 3, 3},
    [TRIANGLE_STRIP] = {SP_TOPOLOGY_TRIANGLES, 3, 1},
    [TRIANGLE_FAN] = {SP_TOPOLOGY_TRIANGLES, 3, 1},
};

static size_t count_shapes(size_t mode, size_t count)
{
    if (count < modes[mode].corners) {
        return 0;
    }
    return mode == LINE_LOOP ? count : (count - modes[mode].corners) / modes[mode].step + 1;
}

// Where a corner is among the primitive's `count` indices. Triangles come out clockwise.
static size_t find_corner(size_t mode, size_t shape, size_t corner, size_t count)
{
    bool is_reversed = mode >= TRIANGLES && !(mode == TRIANGLE_STRIP && shape % 2);
    size_t place = shape * modes[mode].step + (is_reversed && corner ? 3 - corner : corner);
    return (mode == TRIANGLE_FAN && corner == 0) || place == count ? 0 : place;
}

static size_t list_corners(const sp_gltf_primitive *primitive, const sp_gltf_accessor *indices,
                           size_t mode, uint32_t *list)
{
    size_t count = indices ? indices->count : primitive->source_count;
    size_t shape_count = count_shapes(mode, count);
    size_t listed = 0;
    for (size_t shape = 0; shape < shape_count; shape++) {
        bool is_sound = true;
        for (size_t corner = 0; corner < modes[mode].corners; corner++) {
            size_t place = find_corner(mode, shape, corner, count);
            list[listed + corner] = indices ? sp_gltf_read_index(indices, place) : (uint32_t)place;
            is_sound &= list[listed + corner] < primitive->source_count;
        }
        if (is_sound) {
            listed += modes[mode].corners;
        } else {
            sp_gltf_warn(primitive->json, SP_GLTF_WARN_INDEX,
                         "an index is beyond its %zu vertices, so what uses it is left out",
                         primitive->source_count);
        }
    }
    return listed;
}

static uint32_t *get_marks(const sp_gltf_primitive *primitive)
{
    sp_gltf *file = primitive->json.file;
    if (primitive->source_count > file->mark_count) {
        size_t doubled = 2 * file->mark_count;
        file->mark_count = primitive->source_count > doubled ? primitive->source_count : doubled;
        file->vertex_marks = sp_gltf_scratch(primitive->json, file->mark_count, sizeof(uint32_t));
    }
    return file->vertex_marks;
}

// Keeps only the vertices that are used, for primitives may share one array of them. If that is
// all of them, they keep their order.
static size_t pick_vertices(sp_gltf_primitive *primitive, uint32_t *list, size_t count)
{
    size_t most = count < primitive->source_count ? count : primitive->source_count;
    uint32_t *marks = get_marks(primitive);
    uint32_t *sources = sp_gltf_alloc(primitive->json, &primitive->scratch, most, sizeof *sources);
    if (!marks || !sources) {
        return 0;
    }
    uint32_t used = 0;
    for (size_t i = 0; i < count; i++) {
        if (!marks[list[i]]) {
            sources[used] = list[i];
            marks[list[i]] = ++used;
        }
    }
    bool uses_all = used == primitive->source_count;
    for (size_t i = 0; !uses_all && i < count; i++) {
        list[i] = marks[list[i]] - 1;
    }
    for (uint32_t i = 0; i < used; i++) {
        marks[sources[i]] = 0;
        sources[i] = uses_all ? i : sources[i];
    }
    primitive->sources = sources;
    return used;
}

bool sp_gltf_assemble(sp_gltf_primitive *primitive, const sp_gltf_accessor *indices,
                      bool has_normals)
{
    sp_gltf_value json = primitive->json;
    size_t mode = sp_gltf_size(json, "mode", TRIANGLES);
    if (mode >= SP_COUNT_OF(modes)) {
        return sp_gltf_fail(json, "%zu is not a primitive's \"mode\"", mode);
    }
    if (indices && indices->component == SP_GLTF_FLOAT) {
        return sp_gltf_fail(json, "its indices are not integers");
    }
    // Draco gives a list, whatever it was given.
    mode = primitive->draco && mode == TRIANGLE_STRIP ? TRIANGLES : mode;
    size_t given = indices ? indices->count : primitive->source_count;
    if (given % modes[mode].step) {
        sp_gltf_warn(json, SP_GLTF_WARN_LEFTOVER,
                     "%zu corners do not divide by %zu, so the last are left out", given,
                     modes[mode].step);
    }
    size_t shape_count = count_shapes(mode, given);
    if (shape_count > SP_MAX_GEOMETRY_INDICES / modes[mode].corners) {
        return sp_gltf_fail(json, "it passes the limit of %d indices", SP_MAX_GEOMETRY_INDICES);
    }
    // An accessor with no view can claim any count, so the work to come is charged at once.
    sp_gltf_spend(json, shape_count * modes[mode].corners, 3 * sizeof(uint32_t));
    primitive->arena =
        has_normals || mode < TRIANGLES ? &json.file->model->arena : &primitive->scratch;
    uint32_t *list =
        sp_gltf_alloc(json, primitive->arena, shape_count * modes[mode].corners, sizeof *list);
    size_t count = list ? list_corners(primitive, indices, mode, list) : 0;
    if (count == 0) {
        return false;
    }
    size_t vertex_count = pick_vertices(primitive, list, count);
    if (vertex_count > SP_MAX_GEOMETRY_VERTICES) {
        return sp_gltf_fail(json, "it passes the limit of %d vertices", SP_MAX_GEOMETRY_VERTICES);
    }
    *primitive->geometry = (sp_geometry){
        .vertex_count = (int)vertex_count,
        .indices = list,
        .index_count = (int)count,
        .topology = modes[mode].topology,
    };
    return vertex_count > 0;
}
