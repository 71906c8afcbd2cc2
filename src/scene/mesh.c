#include "base/memory.h"
#include "scene/deformer.h"
#include "scene/geometry.h"
#include "scene/scene.h"
#include "scene/tree.h"

#include <stdlib.h>

static void note_form(sp_mesh_record *mesh, const sp_geometry *geometry)
{
    unsigned details = geometry->tangents ? SP_GIVEN_TANGENTS : 0;
    for (int set = 0; set < SP_MAX_UV_SETS - 1; set++) {
        details |= geometry->more_uvs[set] ? (unsigned)SP_GIVEN_MORE_UVS << set : 0;
    }
    mesh->given = (uint8_t)(details | (geometry->colors ? SP_GIVEN_COLORS : 0));
    mesh->form =
        (uint8_t)((geometry->colors ? SP_FORM_COLORS : 0) | (details ? SP_FORM_DETAILS : 0) |
                  (geometry->topology == SP_TOPOLOGY_LINES ? SP_FORM_LINES : 0) |
                  (geometry->topology == SP_TOPOLOGY_POINTS ? SP_FORM_POINTS : 0));
}

void sp_mesh_copy_geometry(sp_mesh_record *mesh, const sp_geometry *geometry)
{
    int corners = sp_geometry_corners(geometry);
    mesh->corner_count = corners;
    mesh->triangle_count = geometry->topology == SP_TOPOLOGY_TRIANGLES ? corners / 3 : 0;
    mesh->vertex_count = geometry->vertex_count;
    note_form(mesh, geometry);
    for (int i = 0; i < geometry->vertex_count; i++) {
        mesh->positions[i] = geometry->vertices[i].position;
    }
    for (int i = 0; i < corners; i++) {
        mesh->corners[i] = sp_geometry_index(geometry, i);
    }
}

void sp_mesh_measure(sp_mesh_record *mesh)
{
    sp_bounds bounds = mesh->corner_count ? sp_bounds_empty() : (sp_bounds){0};
    for (int i = 0; i < mesh->corner_count; i++) {
        bounds = sp_bounds_add(bounds, mesh->positions[mesh->corners[i]]);
    }
    mesh->box = sp_box_from_bounds(bounds);
    sp_vec4 extent = mesh->box.extent;
    mesh->convex = !mesh->deformer && (extent.x == 0 || extent.y == 0 || extent.z == 0);
}

void sp_write_vertex_details(const sp_geometry *geometry, sp_vertex_detail *details)
{
    for (int i = 0; i < geometry->vertex_count; i++) {
        const sp_vertex *vertex = &geometry->vertices[i];
        details[i].tangent = geometry->tangents ? geometry->tangents[i] : sp_widen(vertex->normal);
        for (int set = 0; set < SP_MAX_UV_SETS - 1; set++) {
            details[i].uvs[set] = geometry->more_uvs[set] ? geometry->more_uvs[set][i] : vertex->uv;
        }
    }
}

static bool upload(sp_device *device, sp_buffer *buffer, sp_buffer_kind kind, const void *data,
                   size_t size)
{
    *buffer = sp_buffer_create(
        device, &(sp_buffer_desc){.kind = kind, .size = size, .data = data, .name = "mesh"});
    return buffer->id != 0;
}

// The all-ones index cuts, so 16 bits serve at most 65,535 vertices.
static bool upload_indices(sp_device *device, sp_mesh_record *mesh)
{
    size_t count = (size_t)mesh->corner_count;
    if (mesh->vertex_count > UINT16_MAX) {
        return upload(device, &mesh->indices, SP_BUFFER_INDEX32, mesh->corners,
                      count * sizeof *mesh->corners);
    }
    uint16_t *narrow = sp_alloc(count, sizeof *narrow);
    if (!narrow) {
        return false;
    }
    for (size_t i = 0; i < count; i++) {
        narrow[i] = (uint16_t)mesh->corners[i];
    }
    bool uploaded =
        upload(device, &mesh->indices, SP_BUFFER_INDEX16, narrow, count * sizeof *narrow);
    free(narrow);
    return uploaded;
}

static bool upload_details(sp_device *device, sp_mesh_record *mesh, const sp_geometry *geometry)
{
    size_t count = (size_t)geometry->vertex_count;
    sp_vertex_detail *details = sp_alloc(count, sizeof *details);
    if (details) {
        sp_write_vertex_details(geometry, details);
    }
    bool uploaded = details && upload(device, &mesh->details, SP_BUFFER_VERTEX, details,
                                      count * sizeof *details);
    free(details);
    return uploaded;
}

static bool fill_mesh(sp_device *device, sp_mesh_record *mesh, const sp_geometry *geometry)
{
    if (geometry->influences || geometry->target_count) {
        mesh->deformer = sp_deformer_create(geometry);
        if (!mesh->deformer) {
            return false;
        }
    }
    size_t count = (size_t)geometry->vertex_count;
    mesh->positions = sp_alloc(count, sizeof *mesh->positions);
    mesh->corners = sp_alloc((size_t)sp_geometry_corners(geometry), sizeof *mesh->corners);
    if (!mesh->positions || !mesh->corners) {
        return false;
    }
    sp_mesh_copy_geometry(mesh, geometry);
    sp_mesh_measure(mesh);
    return upload_indices(device, mesh) &&
           upload(device, &mesh->vertices, SP_BUFFER_VERTEX, geometry->vertices,
                  count * sizeof *geometry->vertices) &&
           (!geometry->colors || upload(device, &mesh->colors, SP_BUFFER_VERTEX, geometry->colors,
                                        count * sizeof *geometry->colors)) &&
           (!(mesh->form & SP_FORM_DETAILS) || upload_details(device, mesh, geometry));
}

sp_mesh sp_mesh_create(sp_scene *scene, const sp_geometry *geometry)
{
    sp_mesh mesh = {0};
    if (sp_scene_exists(scene) && sp_geometry_check(geometry)) {
        sp_mesh_record *record = sp_pool_add(&scene->meshes, &mesh.id);
        if (record && fill_mesh(scene->device, record, geometry)) {
            record->revision = scene->version;
            return mesh;
        }
        sp_mesh_destroy(scene, mesh);
    }
    sp_fail("mesh: %s", sp_error());
    return (sp_mesh){0};
}

sp_mesh sp_mesh_from_shape(sp_scene *scene, const sp_shape *shape)
{
    sp_geometry *geometry = sp_geometry_create(shape);
    sp_mesh mesh = geometry ? sp_mesh_create(scene, geometry) : (sp_mesh){0};
    sp_geometry_destroy(geometry);
    if (mesh.id) {
        sp_mesh_at(scene, sp_slot_of(mesh.id))->convex = !shape || shape->kind != SP_SHAPE_TORUS;
    }
    return mesh;
}

void sp_mesh_destroy(sp_scene *scene, sp_mesh mesh)
{
    sp_shared *shared = scene && mesh.id ? sp_shared_find(&scene->meshes, mesh.id, "mesh") : NULL;
    if (shared) {
        shared->destroyed = true;
        sp_mesh_collect(scene, sp_slot_of(mesh.id));
    }
}

void sp_mesh_levels_destroy(sp_scene *scene, sp_mesh_levels *levels)
{
    for (int i = 0; levels && i < levels->count; i++) {
        if (levels->meshes[i]) {
            sp_mesh_at(scene, levels->meshes[i])->level_users--;
            sp_mesh_collect(scene, levels->meshes[i]);
        }
    }
    scene->meshes_with_levels -= levels != NULL;
    free(levels);
}

void sp_field_release(sp_height_field *field)
{
    if (field && --field->users == 0) {
        free(field);
    }
}

void sp_mesh_collect(sp_scene *scene, uint32_t slot)
{
    sp_mesh_record *mesh = sp_mesh_at(scene, slot);
    if (mesh->shared.destroyed && !mesh->shared.users && !mesh->level_users) {
        sp_mesh_levels_destroy(scene, mesh->levels);
        sp_field_release(mesh->field);
        sp_buffer_destroy(scene->device, mesh->vertices);
        sp_buffer_destroy(scene->device, mesh->indices);
        sp_buffer_destroy(scene->device, mesh->colors);
        sp_buffer_destroy(scene->device, mesh->details);
        sp_deformer_destroy(mesh->deformer, scene->device);
        free(mesh->positions);
        free(mesh->corners);
        sp_tree_destroy(mesh->tree);
        sp_pool_remove(&scene->meshes, scene->meshes.slots[slot].id);
    }
}
