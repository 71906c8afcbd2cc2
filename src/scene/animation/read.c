// Reading a mesh's vertices back, as they were given or as an object shows them.
#include "base/memory.h"
#include "scene/animation/state.h"

#include <southpaw/transfer.h>

#include <stdlib.h>

// sp_geometry_destroy() frees only the vertices, the indices and the geometry itself, so the other
// arrays follow that in its block. With no block, this only measures them.
typedef struct block {
    unsigned char *bytes;
    size_t size;
} block;

static void *take(block *from, bool wanted, size_t size)
{
    void *start = wanted && from->bytes ? from->bytes + from->size : NULL;
    from->size += wanted ? size : 0;
    return start;
}

static sp_geometry lay_out(block *room, const sp_mesh_record *mesh, const sp_deformer *deformer)
{
    size_t count = (size_t)mesh->vertex_count;
    sp_geometry geometry = {
        .vertex_count = mesh->vertex_count,
        .index_count = mesh->corner_count,
        .topology = sp_form_topology(mesh->form),
        .influence_sets = deformer ? deformer->influence_sets : 0,
        .target_count = deformer ? deformer->target_count : 0,
    };
    size_t targets = (size_t)geometry.target_count;
    size_t sets = (size_t)geometry.influence_sets;
    take(room, true, sizeof geometry);
    geometry.targets = take(room, targets, targets * sizeof(sp_morph_target));
    for (size_t i = 0; i < targets; i++) {
        sp_vec3 *arrays = take(room, true, 3 * count * sizeof(sp_vec3));
        if (arrays && geometry.targets) {
            geometry.targets[i] = (sp_morph_target){arrays, arrays + count, arrays + 2 * count};
        }
    }
    geometry.influences = take(room, sets, count * sets * sizeof(sp_influence));
    geometry.colors = take(room, mesh->given & SP_GIVEN_COLORS, count * sizeof(sp_color));
    geometry.tangents = take(room, mesh->given & SP_GIVEN_TANGENTS, count * sizeof(sp_vec4));
    for (int set = 0; set < SP_MAX_UV_SETS - 1; set++) {
        bool given = mesh->given & SP_GIVEN_MORE_UVS << set;
        geometry.more_uvs[set] = take(room, given, count * sizeof(sp_vec2));
    }
    return geometry;
}

static bool read_details(sp_device *device, const sp_mesh_record *mesh, const sp_geometry *geometry)
{
    size_t count = (size_t)mesh->vertex_count;
    sp_vertex_detail *details = sp_alloc(count, sizeof *details);
    bool read =
        details && sp_buffer_read(device, mesh->details, 0, details, count * sizeof *details);
    for (size_t i = 0; read && i < count; i++) {
        if (geometry->tangents) {
            geometry->tangents[i] = details[i].tangent;
        }
        for (int set = 0; set < SP_MAX_UV_SETS - 1; set++) {
            if (geometry->more_uvs[set]) {
                geometry->more_uvs[set][i] = details[i].uvs[set];
            }
        }
    }
    free(details);
    return read;
}

static void copy_deformer(const sp_deformer *deformer, const sp_geometry *geometry)
{
    size_t count = (size_t)geometry->vertex_count;
    if (geometry->influences) {
        memcpy(geometry->influences, deformer->influences,
               count * (size_t)geometry->influence_sets * sizeof(sp_influence));
    }
    const sp_vertex_change *change = deformer->changes;
    for (int target = 0; target < geometry->target_count; target++) {
        for (size_t i = 0; i < count; i++, change++) {
            geometry->targets[target].positions[i] = change->position;
            geometry->targets[target].normals[i] = change->normal;
            geometry->targets[target].tangents[i] = change->tangent;
        }
    }
}

// `deformer` is the mesh's, or NULL to leave that out.
static sp_geometry *read_mesh(sp_device *device, const sp_mesh_record *mesh,
                              const sp_deformer *deformer)
{
    if (!mesh->vertex_count) {
        sp_fail(mesh->positions ? "the mesh is empty"
                                : "it holds billboards, which have no fixed triangles");
        return NULL;
    }
    block measure = {0};
    lay_out(&measure, mesh, deformer);
    sp_geometry *geometry = sp_alloc(1, measure.size);
    if (!geometry) {
        return NULL;
    }
    *geometry = lay_out(&(block){(unsigned char *)geometry}, mesh, deformer);
    if (deformer) {
        copy_deformer(deformer, geometry);
    }
    size_t count = (size_t)mesh->vertex_count;
    geometry->vertices = sp_alloc(count, sizeof(sp_vertex));
    geometry->indices = sp_copy_items(mesh->corners, (size_t)mesh->corner_count, sizeof(uint32_t));
    if (geometry->vertices && geometry->indices &&
        sp_buffer_read(device, mesh->vertices, 0, geometry->vertices, count * sizeof(sp_vertex)) &&
        (!geometry->colors ||
         sp_buffer_read(device, mesh->colors, 0, geometry->colors, count * sizeof(sp_color))) &&
        (!mesh->details.id || read_details(device, mesh, geometry))) {
        return geometry;
    }
    sp_geometry_destroy(geometry);
    return NULL;
}

sp_geometry *sp_mesh_read(sp_scene *scene, sp_mesh mesh)
{
    const sp_mesh_record *record =
        sp_scene_exists(scene) ? sp_shared_find(&scene->meshes, mesh.id, "mesh") : NULL;
    sp_geometry *geometry = record ? read_mesh(scene->device, record, record->deformer) : NULL;
    if (!geometry) {
        sp_fail("%s: %s", __func__, sp_error());
    }
    return geometry;
}

// As SceneApplyPose() and SceneTransformRich() do.
static void pose_vertex(const sp_pose *pose, const sp_geometry *geometry, int index)
{
    sp_mat4 matrix = sp_pose_matrix(pose, index);
    sp_vertex_change change = sp_pose_change(pose, index);
    sp_vertex *vertex = &geometry->vertices[index];
    vertex->position = sp_affine_point(&matrix, sp_vec3_add(vertex->position, change.position));

    float sign = sp_affine_mirrors(&matrix) ? -1 : 1;
    sp_vec3 x = sp_narrow(sp_row_of(&matrix, 0));
    sp_vec3 y = sp_narrow(sp_row_of(&matrix, 1));
    sp_vec3 z = sp_narrow(sp_row_of(&matrix, 2));
    sp_vec3 normal = sp_vec3_scale(sp_vec3_add(vertex->normal, change.normal), sign);
    vertex->normal = sp_vec3_normalize(
        sp_narrow(sp_mix(sp_widen(sp_vec3_cross(y, z)), sp_widen(sp_vec3_cross(z, x)),
                         sp_widen(sp_vec3_cross(x, y)), sp_widen(normal))));
    if (geometry->tangents) {
        sp_vec4 *tangent = &geometry->tangents[index];
        sp_vec4 along =
            sp_affine_direction(&matrix, sp_vec4_add(*tangent, sp_widen(change.tangent)));
        sp_vec3 unit = sp_vec3_normalize(sp_narrow(along));
        *tangent = (sp_vec4){unit.x, unit.y, unit.z, tangent->w * sign};
    }
}

static sp_geometry *read_object(sp_scene *scene, uint32_t object)
{
    sp_scene_place(scene);
    sp_pose pose = sp_pose_of(scene, object);
    bool has_mesh = pose.object->mesh || sp_fail("it has no mesh");
    sp_geometry *geometry = has_mesh ? read_mesh(scene->device, pose.mesh, NULL) : NULL;
    if (!geometry) {
        sp_fail_in_object(pose.object->name);
        return NULL;
    }
    for (int i = 0; i < geometry->vertex_count; i++) {
        pose_vertex(&pose, geometry, i);
    }
    for (int i = 0; pose.object->mirrored && i < pose.mesh->triangle_count; i++) {
        uint32_t *corners = geometry->indices + 3 * (size_t)i;
        uint32_t second = corners[1];
        corners[1] = corners[2];
        corners[2] = second;
    }
    return geometry;
}

sp_geometry *sp_object_read(sp_scene *scene, sp_object object)
{
    return sp_object_find(scene, object) ? read_object(scene, sp_slot_of(object.id)) : NULL;
}
