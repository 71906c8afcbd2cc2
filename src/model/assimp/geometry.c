#include "model/assimp/geometry.h"

#include "base/error.h"
#include "base/memory.h"

#include "model/weld.h"

#include <stdlib.h>
#include <string.h>

// A mesh with no colours welds only the first part.
typedef struct full_vertex {
    sp_vertex vertex;
    sp_color color;
} full_vertex;

typedef struct conversion {
    const struct aiMesh *mesh;
    const sp_uv_mapping *mapping;
    bool is_gltf;
    uint32_t *corners; // assimp's vertices at first, and then the welded ones.
    size_t corner_count;
    sp_vec3 *made_normals; // For each corner, or NULL.
    sp_welder welder;
} conversion;

// Negating Z keeps the picture as it was, and so leaves fronts anticlockwise. They are turned here.
static bool list_corners(conversion *work)
{
    const struct aiMesh *mesh = work->mesh;
    if (mesh->mNumFaces > SP_MAX_GEOMETRY_INDICES / 3) {
        return sp_fail("mesh \"%s\" is beyond the limit of %d triangles", mesh->mName.data,
                       SP_MAX_GEOMETRY_INDICES / 3);
    }
    work->corners = sp_alloc(mesh->mNumFaces, 3 * sizeof *work->corners);
    for (unsigned i = 0; work->corners && i < mesh->mNumFaces; i++) {
        const struct aiFace *face = &mesh->mFaces[i];
        if (face->mNumIndices == 3) {
            work->corners[work->corner_count++] = face->mIndices[0];
            work->corners[work->corner_count++] = face->mIndices[2];
            work->corners[work->corner_count++] = face->mIndices[1];
        }
    }
    return work->corners != NULL;
}

// Zero if the corner has no usable normal, as in many STL files.
static sp_vec3 find_normal(const conversion *work, size_t corner)
{
    if (work->mesh->mNormals) {
        return sp_vec3_normalize(sp_import_vector(work->mesh->mNormals[work->corners[corner]]));
    }
    return work->made_normals ? work->made_normals[corner] : (sp_vec3){0};
}

// assimp's v runs upward, whatever the format.
static sp_vec2 find_uv(const conversion *work, uint32_t vertex)
{
    const sp_uv_mapping *mapping = work->mapping;
    struct aiVector3D *const *channels = work->mesh->mTextureCoords;
    bool exists = mapping->channel < AI_MAX_NUMBER_OF_TEXTURECOORDS && channels[mapping->channel];
    const struct aiVector3D *coordinates = channels[exists ? mapping->channel : 0];
    if (!coordinates) {
        return (sp_vec2){0};
    }
    sp_vec2 along_u = sp_vec2_scale(mapping->u_axis, coordinates[vertex].x);
    sp_vec2 along_v = sp_vec2_scale(mapping->v_axis, 1 - coordinates[vertex].y);
    return sp_vec2_add(mapping->origin, sp_vec2_add(along_u, along_v));
}

static bool weld_triangle(conversion *work, size_t first)
{
    const struct aiMesh *mesh = work->mesh;
    uint32_t welded[3];
    for (size_t i = 0; i < 3; i++) {
        uint32_t index = work->corners[first + i];
        sp_vec3 normal = find_normal(work, first + i);
        if (sp_vec3_dot(normal, normal) == 0) {
            normal.y = 1;
        }
        full_vertex full = {
            {sp_import_vector(mesh->mVertices[index]), normal, find_uv(work, index)}};
        if (mesh->mColors[0]) {
            struct aiColor4D color = mesh->mColors[0][index];
            full.color = sp_rgba(color.r, color.g, color.b, color.a);
        }
        if (!sp_weld(&work->welder, &full, &welded[i])) {
            return false;
        }
    }
    memcpy(work->corners + first, welded, sizeof welded);
    return true;
}

// Only glTF stores vertex colours in linear light.
static sp_mesh make_colored_mesh(sp_scene *scene, const conversion *work, sp_geometry geometry)
{
    const full_vertex *welded = (const full_vertex *)work->welder.items;
    geometry.vertices = sp_alloc(geometry.vertex_count, sizeof *geometry.vertices);
    geometry.colors = sp_alloc(geometry.vertex_count, sizeof *geometry.colors);
    sp_mesh mesh = {0};
    if (geometry.vertices && geometry.colors) {
        for (int i = 0; i < geometry.vertex_count; i++) {
            geometry.vertices[i] = welded[i].vertex;
            geometry.colors[i] =
                work->is_gltf ? welded[i].color : sp_color_to_linear(welded[i].color);
        }
        mesh = sp_mesh_create(scene, &geometry);
    }
    free(geometry.vertices);
    free(geometry.colors);
    return mesh;
}

sp_mesh sp_model_make_mesh(sp_scene *scene, const sp_import *import, const struct aiMesh *mesh,
                           const sp_uv_mapping *mapping)
{
    conversion work = {
        .mesh = mesh,
        .mapping = mapping,
        .is_gltf = import->is_gltf,
        .welder.item_size = mesh->mColors[0] ? sizeof(full_vertex) : sizeof(sp_vertex),
    };
    bool ready = list_corners(&work);
    for (size_t first = 0; ready && first < work.corner_count; first += 3) {
        ready = weld_triangle(&work, first);
    }
    free(work.made_normals);
    sp_geometry geometry = {
        .vertices = (sp_vertex *)work.welder.items,
        .vertex_count = (int)work.welder.count,
        .indices = work.corners,
        .index_count = (int)work.corner_count,
    };
    sp_mesh made = {0};
    if (ready) {
        made = mesh->mColors[0] ? make_colored_mesh(scene, &work, geometry)
                                : sp_mesh_create(scene, &geometry);
    }
    free(work.corners);
    sp_welder_free(&work.welder);
    return made;
}
