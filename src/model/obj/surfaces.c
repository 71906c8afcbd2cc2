// An OBJ file's elements as geometry.
#include "model/obj/file.h"

#include "base/memory.h"
#include "model/geometry.h"
#include "model/obj/polygon.h"

#include <stdlib.h>

// The positions of one polygon at a time.
typedef SP_OBJ_LIST(sp_vec3) outline;

static bool trace(const sp_obj_file *file, const sp_obj_element *face, outline *points)
{
    if (!SP_RESERVE(points->items, points->capacity, face->corner_count)) {
        return false;
    }
    const sp_obj_corner *corners = file->corners.items + face->first_corner;
    for (int i = 0; i < face->corner_count; i++) {
        points->items[i] = file->positions.items[corners[i].position];
    }
    return true;
}

// --- Smoothing groups ---

// The corners that share a normal. Files repeat a vertex along seams, so it goes by its position.
typedef struct meeting {
    sp_vec3 position;
    int group;
    int node;
} meeting;

typedef struct smoother {
    sp_obj_file *file;
    int first_made; // Of the file's normals. Those that follow are numbered as the meetings are.
    sp_welder meetings;
    outline points;
} smoother;

// Weighting by angle gives the same normal however a surface was cut into faces.
static float angle_at(const sp_vec3 *points, int count, int corner)
{
    sp_vec3 back = sp_vec3_subtract(points[(corner + count - 1) % count], points[corner]);
    sp_vec3 ahead = sp_vec3_subtract(points[(corner + 1) % count], points[corner]);
    float angle = sp_acos(sp_vec3_dot(sp_vec3_normalize(back), sp_vec3_normalize(ahead)));
    return isfinite(angle) ? angle : 0;
}

static bool add_to_meeting(smoother *work, const meeting *place, sp_vec3 share, int *normal)
{
    sp_obj_file *file = work->file;
    uint32_t number;
    if (!sp_weld(&work->meetings, place, &number)) {
        return false;
    }
    *normal = work->first_made + (int)number;
    if ((size_t)*normal == file->normals.count) {
        return SP_OBJ_APPEND(file->normals, share);
    }
    file->normals.items[*normal] = sp_vec3_add(file->normals.items[*normal], share);
    return true;
}

static bool lacks_normals(const sp_obj_file *file, const sp_obj_element *face)
{
    bool lacks = false;
    for (int i = 0; i < face->corner_count; i++) {
        lacks |= file->corners.items[face->first_corner + i].normal == SP_NONE;
    }
    return lacks;
}

static bool smooth_face(smoother *work, int index)
{
    sp_obj_file *file = work->file;
    const sp_obj_element *face = &file->elements.items[index];
    const sp_obj_style *style = &file->parts.items[face->part].style;
    if (style->topology != SP_TOPOLOGY_TRIANGLES || face->smoothing == SP_OBJ_CREASED ||
        !lacks_normals(file, face)) {
        return true;
    }
    if (!trace(file, face, &work->points)) {
        return false;
    }
    const sp_vec3 *points = work->points.items;
    sp_vec3 normal = sp_polygon_normal(points, face->corner_count);
    bool added = true;
    for (int i = 0; added && i < face->corner_count; i++) {
        int *own = &file->corners.items[face->first_corner + i].normal;
        if (*own == SP_NONE && face->smoothing == SP_OBJ_FLAT) {
            // A flat face meets only itself.
            added = add_to_meeting(work, &(meeting){.group = index, .node = SP_NONE}, normal, own);
        } else if (*own == SP_NONE) {
            // Adding zero makes -0 and +0 the same bytes.
            meeting place = {sp_vec3_add(points[i], (sp_vec3){0}), face->smoothing, style->node};
            float weight = angle_at(points, face->corner_count, i);
            added = add_to_meeting(work, &place, sp_vec3_scale(normal, weight), own);
        }
    }
    return added;
}

bool sp_obj_smooth(sp_obj_file *file)
{
    smoother work = {file, (int)file->normals.count, {.item_size = sizeof(meeting)}};
    bool smoothed = true;
    for (int i = 0; smoothed && i < (int)file->elements.count; i++) {
        smoothed = smooth_face(&work, i);
    }
    sp_welder_free(&work.meetings);
    free(work.points.items);
    return smoothed;
}

// --- Geometry ---

static int64_t count_indices(sp_topology topology, int64_t corners)
{
    return topology == SP_TOPOLOGY_TRIANGLES ? 3 * (corners - 2)
           : topology == SP_TOPOLOGY_LINES   ? 2 * (corners - 1)
                                             : corners;
}

// An arena's first block would be too much to clear for each of many small parts.
static void *allocate_items(sp_arena *arena, size_t count, size_t size)
{
    return arena ? sp_arena_alloc(arena, count, size) : sp_alloc(count, size);
}

// Makes room for a vertex at every corner: in the arena or, if that is NULL, to be freed.
static bool allocate(const sp_obj_file *file, const sp_obj_part *part, sp_arena *arena,
                     sp_geometry *geometry)
{
    size_t vertices = 0;
    int64_t indices = 0;
    for (int i = part->first_element; i != SP_NONE; i = file->elements.items[i].next) {
        vertices += (size_t)file->elements.items[i].corner_count;
        indices += count_indices(part->style.topology, file->elements.items[i].corner_count);
    }
    if (indices > SP_MAX_GEOMETRY_INDICES) {
        return sp_fail("a mesh is beyond the limit of %d indices", SP_MAX_GEOMETRY_INDICES);
    }
    *geometry = (sp_geometry){
        .topology = part->style.topology,
        .vertices = allocate_items(arena, vertices, sizeof(sp_vertex)),
        .indices = allocate_items(arena, (size_t)indices, sizeof(uint32_t)),
        .colors = file->colors.count ? allocate_items(arena, vertices, sizeof(sp_color)) : NULL,
    };
    return geometry->vertices && geometry->indices && (geometry->colors || !file->colors.count);
}

static void add_vertex(const sp_obj_file *file, sp_obj_corner corner, sp_geometry *geometry)
{
    if (geometry->colors) {
        bool has_color = (size_t)corner.position < file->colors.count;
        geometry->colors[geometry->vertex_count] =
            has_color ? file->colors.items[corner.position] : SP_WHITE;
    }
    geometry->vertices[geometry->vertex_count++] = (sp_vertex){
        file->positions.items[corner.position],
        corner.normal == SP_NONE ? (sp_vec3){0} : file->normals.items[corner.normal],
        corner.uv == SP_NONE ? (sp_vec2){0} : file->uvs.items[corner.uv],
    };
}

// Negating Z leaves a face anticlockwise from its front, so each triangle is turned.
static bool cut_face(const sp_obj_file *file, const sp_obj_element *face, outline *points,
                     uint32_t *indices)
{
    if (!trace(file, face, points) || !sp_triangulate(points->items, face->corner_count, indices)) {
        return false;
    }
    for (int i = 2; i < face->corner_count; i++, indices += 3) {
        uint32_t second = indices[1];
        indices[1] = indices[2];
        indices[2] = second;
    }
    return true;
}

static bool add_element(const sp_obj_file *file, const sp_obj_element *element, outline *points,
                        sp_geometry *geometry)
{
    uint32_t *indices = geometry->indices + geometry->index_count;
    uint32_t count = (uint32_t)count_indices(geometry->topology, element->corner_count);
    bool is_face = geometry->topology == SP_TOPOLOGY_TRIANGLES;
    if (is_face && !cut_face(file, element, points, indices)) {
        return false;
    }
    for (uint32_t i = 0; i < count; i++) {
        uint32_t corner = is_face                                   ? indices[i]
                          : geometry->topology == SP_TOPOLOGY_LINES ? (i + 1) / 2
                                                                    : i;
        indices[i] = (uint32_t)geometry->vertex_count + corner;
    }
    geometry->index_count += (int)count;
    for (int i = 0; i < element->corner_count; i++) {
        add_vertex(file, file->corners.items[element->first_corner + i], geometry);
    }
    return true;
}

bool sp_obj_make_geometry(const sp_obj_file *file, const sp_obj_part *part, sp_arena *arena,
                          sp_geometry *geometry)
{
    bool has_faces = part->style.topology == SP_TOPOLOGY_TRIANGLES;
    sp_geometry corners = {0};
    outline points = {0};
    bool made = allocate(file, part, has_faces ? NULL : arena, &corners);
    for (int i = part->first_element; made && i != SP_NONE; i = file->elements.items[i].next) {
        made = add_element(file, &file->elements.items[i], &points, &corners);
    }
    *geometry = corners;
    if (has_faces) {
        made = made && sp_model_finish_triangles(geometry, SP_NORMALS_CREASED, arena);
        free(corners.vertices);
        free(corners.indices);
        free(corners.colors);
    }
    free(points.items);
    return made;
}
