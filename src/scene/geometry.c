// Checking and reworking triangles in memory.
#include "scene/geometry.h"

#include "scene/values.h"

#include <stdlib.h>

static int corners_of_each(sp_topology topology)
{
    static const int CORNERS[] = {
        [SP_TOPOLOGY_TRIANGLES] = 3, [SP_TOPOLOGY_LINES] = 2, [SP_TOPOLOGY_POINTS] = 1};
    return (unsigned)topology <= SP_TOPOLOGY_POINTS ? CORNERS[topology] : 0;
}

static bool check_counts(const sp_geometry *geometry)
{
    if (!geometry || !geometry->vertices) {
        return sp_fail("%s is NULL", geometry ? "vertices" : "the geometry");
    }
    if (geometry->vertex_count < 1 || geometry->vertex_count > SP_MAX_GEOMETRY_VERTICES) {
        return sp_fail("vertex_count is %d, but must be from 1 to %d", geometry->vertex_count,
                       SP_MAX_GEOMETRY_VERTICES);
    }
    int each = corners_of_each(geometry->topology);
    if (!each) {
        return sp_fail("topology must be SP_TOPOLOGY_TRIANGLES, _LINES or _POINTS");
    }
    int corners = sp_geometry_corners(geometry);
    return (corners >= each && corners <= SP_MAX_GEOMETRY_INDICES && corners % each == 0) ||
           sp_fail("%s is %d, but must be a multiple of %d, from %d to %d",
                   geometry->indices ? "index_count" : "with no indices, vertex_count", corners,
                   each, each, SP_MAX_GEOMETRY_INDICES);
}

bool sp_check_vertices(const sp_vertex *vertices, int count)
{
    if (!vertices) {
        return sp_fail("vertices is NULL");
    }
    for (int i = 0; i < count; i++) {
        if (!sp_check_vec3("position", vertices[i].position)) {
            return sp_fail("vertex %d: %s", i, sp_error());
        }
    }
    return true;
}

bool sp_geometry_check(const sp_geometry *geometry)
{
    if (!check_counts(geometry) || !sp_check_vertices(geometry->vertices, geometry->vertex_count)) {
        return false;
    }
    for (int i = 0; geometry->indices && i < geometry->index_count; i++) {
        if (geometry->indices[i] >= (uint32_t)geometry->vertex_count) {
            return sp_fail("indices[%d] is %lu, but there are %d vertices", i,
                           (unsigned long)geometry->indices[i], geometry->vertex_count);
        }
    }
    return true;
}

void sp_geometry_destroy(sp_geometry *geometry)
{
    if (geometry) {
        free(geometry->vertices);
        free(geometry->indices);
        free(geometry);
    }
}

bool sp_geometry_compute_normals(sp_geometry *geometry)
{
    if (!sp_geometry_check(geometry)) {
        return sp_fail("geometry: %s", sp_error());
    }
    if (geometry->topology != SP_TOPOLOGY_TRIANGLES) {
        return sp_fail("geometry: only triangles give normals");
    }
    sp_vertex *vertices = geometry->vertices;
    for (int i = 0; i < geometry->vertex_count; i++) {
        vertices[i].normal = (sp_vec3){0};
    }
    for (int corner = 0; corner < sp_geometry_corners(geometry); corner += 3) {
        sp_vertex *a = &vertices[sp_geometry_index(geometry, corner)];
        sp_vertex *b = &vertices[sp_geometry_index(geometry, corner + 1)];
        sp_vertex *c = &vertices[sp_geometry_index(geometry, corner + 2)];
        sp_vec3 area = sp_vec3_cross(sp_vec3_subtract(b->position, a->position),
                                     sp_vec3_subtract(c->position, a->position));
        a->normal = sp_vec3_add(a->normal, area);
        b->normal = sp_vec3_add(b->normal, area);
        c->normal = sp_vec3_add(c->normal, area);
    }
    for (int i = 0; i < geometry->vertex_count; i++) {
        vertices[i].normal = sp_vec3_normalize(vertices[i].normal);
    }
    return true;
}

int sp_fan_to_list(const uint32_t *fan, int count, uint32_t *list)
{
    if (!list || count > INT32_MAX / 3) {
        sp_fail("fan: %s", list ? "it has too many indices" : "the list is NULL");
        return 0;
    }
    int written = 0;
    for (int i = 2; i < count; i++) {
        list[written++] = fan ? fan[0] : 0;
        list[written++] = fan ? fan[i - 1] : (uint32_t)i - 1;
        list[written++] = fan ? fan[i] : (uint32_t)i;
    }
    return written;
}
