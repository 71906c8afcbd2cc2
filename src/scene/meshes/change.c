// Replacing a mesh's vertices, or its whole geometry.
//
// A mesh is made with immutable buffers, and each gives way to a storage buffer when it first
// changes. Unlike a dynamic buffer, that can still be read back by sp_mesh_read().
#include "base/memory.h"
#include "scene/geometry.h"
#include "scene/meshes/levels.h"

// Gives a buffer room for `size` bytes, and keeps the old one if that fails.
static bool reserve(sp_device *device, sp_buffer *buffer, size_t *room, size_t size)
{
    // Most meshes that change keep their size, so only one that has outgrown its room gets spare.
    static const size_t MOST_SPARE_BYTES = (size_t)16 << 20;
    if (size <= *room) {
        return true;
    }
    size_t spare = *room ? size / 8 * 4 : 0;
    size_t wanted = size + (spare < MOST_SPARE_BYTES ? spare : MOST_SPARE_BYTES);
    sp_buffer larger = sp_buffer_create(
        device, &(sp_buffer_desc){.kind = SP_BUFFER_STORAGE, .size = wanted, .name = "mesh"});
    if (!larger.id) {
        return false;
    }
    sp_buffer_destroy(device, *buffer);
    *buffer = larger;
    *room = wanted;
    return true;
}

static bool store(sp_device *device, sp_buffer *buffer, size_t *room, const void *data, size_t size)
{
    return reserve(device, buffer, room, size) && sp_buffer_update(device, *buffer, data, size);
}

static void drop(sp_device *device, sp_buffer *buffer, size_t *room)
{
    sp_buffer_destroy(device, *buffer);
    *buffer = (sp_buffer){0};
    *room = 0;
}

static void make_empty(sp_mesh_record *mesh)
{
    mesh->vertex_count = 0;
    mesh->corner_count = 0;
    mesh->triangle_count = 0;
}

// --- Vertices ---

static bool check_vertices(const sp_mesh_record *mesh, const sp_vertex *vertices, int count)
{
    if (count != mesh->vertex_count) {
        return sp_fail("count is %d, but the mesh has %d vertices", count, mesh->vertex_count);
    }
    if (count && mesh->form & SP_FORM_DETAILS) {
        return sp_fail("the mesh has tangents or further uvs: use sp_mesh_set_geometry()");
    }
    return !count || sp_check_vertices(vertices, count);
}

static bool set_vertices(sp_scene *scene, uint32_t slot, const sp_vertex *vertices)
{
    sp_mesh_record *mesh = sp_mesh_at(scene, slot);
    size_t count = (size_t)mesh->vertex_count;
    bool stored = !count || store(scene->device, &mesh->vertices, &mesh->room.vertices, vertices,
                                  count * sizeof *vertices);
    if (!stored) {
        make_empty(mesh);
    }
    for (int i = 0; i < mesh->vertex_count; i++) {
        mesh->positions[i] = vertices[i].position;
    }
    sp_mesh_changed(scene, slot);
    return stored;
}

bool sp_mesh_set_vertices(sp_scene *scene, sp_mesh mesh, const sp_vertex *vertices, int count)
{
    const sp_mesh_record *record = sp_plain_mesh_find(scene, mesh);
    return (record && check_vertices(record, vertices, count) &&
            set_vertices(scene, sp_slot_of(mesh.id), vertices)) ||
           sp_fail("%s: %s", __func__, sp_error());
}

// --- Geometry ---

static void write_details(void *user, void *bytes)
{
    sp_write_vertex_details(user, bytes);
}

static bool store_optional(sp_device *device, sp_mesh_record *mesh, sp_geometry geometry)
{
    size_t count = (size_t)geometry.vertex_count;
    sp_mesh_room *room = &mesh->room;
    if (!geometry.colors) {
        drop(device, &mesh->colors, &room->colors);
    } else if (!store(device, &mesh->colors, &room->colors, geometry.colors,
                      count * sizeof *geometry.colors)) {
        return false;
    }
    if (!(mesh->form & SP_FORM_DETAILS)) {
        drop(device, &mesh->details, &room->details);
        return true;
    }
    size_t size = count * sizeof(sp_vertex_detail);
    return reserve(device, &mesh->details, &room->details, size) &&
           sp_buffer_fill(device, mesh->details, size, write_details, &geometry);
}

static bool store_geometry(sp_device *device, sp_mesh_record *mesh, const sp_geometry *geometry)
{
    size_t count = (size_t)geometry->vertex_count;
    size_t corners = (size_t)sp_geometry_corners(geometry);
    sp_mesh_room *room = &mesh->room;
    if (!SP_RESERVE(mesh->positions, room->positions, count) ||
        !SP_RESERVE(mesh->corners, room->corners, corners)) {
        return false;
    }
    sp_mesh_copy_geometry(mesh, geometry);
    return store(device, &mesh->vertices, &room->vertices, geometry->vertices,
                 count * sizeof *geometry->vertices) &&
           store(device, &mesh->indices, &room->indices, mesh->corners,
                 corners * sizeof *mesh->corners) &&
           store_optional(device, mesh, *geometry);
}

static bool set_geometry(sp_scene *scene, uint32_t slot, const sp_geometry *geometry)
{
    bool empty = !geometry || sp_geometry_corners(geometry) == 0;
    if (!empty && !sp_geometry_check(geometry)) {
        return false;
    }
    if (!empty && (geometry->influences || geometry->target_count)) {
        return sp_fail("only sp_mesh_create() takes influences or morph targets");
    }
    sp_mesh_record *mesh = sp_mesh_at(scene, slot);
    bool stored = empty || store_geometry(scene->device, mesh, geometry);
    if (empty || !stored) {
        make_empty(mesh);
    }
    sp_mesh_changed(scene, slot);
    return stored;
}

bool sp_mesh_set_geometry(sp_scene *scene, sp_mesh mesh, const sp_geometry *geometry)
{
    return (sp_plain_mesh_find(scene, mesh) &&
            set_geometry(scene, sp_slot_of(mesh.id), geometry)) ||
           sp_fail("%s: %s", __func__, sp_error());
}
