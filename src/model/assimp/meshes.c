// Triangles, with their colours and morph targets.
#include "model/assimp/converter.h"
#include "model/geometry.h"

// Negating Z keeps the picture as it was, and so leaves fronts anticlockwise. They are turned here.
static bool list_corners(sp_converter *work, const struct aiMesh *mesh, sp_geometry *geometry,
                         sp_arena *arena)
{
    if (mesh->mNumFaces > SP_MAX_GEOMETRY_INDICES / 3) {
        return sp_fail("mesh \"%s\" is beyond the limit of %d triangles", mesh->mName.data,
                       SP_MAX_GEOMETRY_INDICES / 3);
    }
    geometry->indices = sp_arena_alloc(arena, mesh->mNumFaces, 3 * sizeof *geometry->indices);
    for (unsigned i = 0; geometry->indices && i < mesh->mNumFaces; i++) {
        const struct aiFace *face = &mesh->mFaces[i];
        if (face->mNumIndices == 3) {
            geometry->indices[geometry->index_count++] = face->mIndices[0];
            geometry->indices[geometry->index_count++] = face->mIndices[2];
            geometry->indices[geometry->index_count++] = face->mIndices[1];
        } else {
            work->has_points_or_lines = true;
        }
    }
    return geometry->indices != NULL;
}

// assimp's v runs upward, whatever the format.
static sp_vec2 find_uv(const struct aiMesh *mesh, const sp_uv_mapping *mapping, unsigned vertex)
{
    struct aiVector3D *const *channels = mesh->mTextureCoords;
    bool exists = mapping->channel < AI_MAX_NUMBER_OF_TEXTURECOORDS && channels[mapping->channel];
    const struct aiVector3D *coordinates = channels[exists ? mapping->channel : 0];
    if (!coordinates) {
        return (sp_vec2){0};
    }
    sp_vec2 along_u = sp_vec2_scale(mapping->u_axis, coordinates[vertex].x);
    sp_vec2 along_v = sp_vec2_scale(mapping->v_axis, 1 - coordinates[vertex].y);
    return sp_vec2_add(mapping->origin, sp_vec2_add(along_u, along_v));
}

static sp_vec3 find_normal(const struct aiVector3D *normals, unsigned vertex)
{
    return normals ? sp_vec3_normalize(sp_convert_vector(normals[vertex])) : (sp_vec3){0};
}

static bool convert_vertices(const struct aiMesh *mesh, const sp_uv_mapping *mapping,
                             sp_geometry *geometry, sp_arena *arena)
{
    geometry->vertex_count = (int)mesh->mNumVertices;
    geometry->vertices = sp_arena_alloc(arena, mesh->mNumVertices, sizeof *geometry->vertices);
    for (unsigned i = 0; geometry->vertices && i < mesh->mNumVertices; i++) {
        geometry->vertices[i] =
            (sp_vertex){sp_convert_vector(mesh->mVertices[i]), find_normal(mesh->mNormals, i),
                        find_uv(mesh, mapping, i)};
    }
    return geometry->vertices != NULL;
}

static bool convert_colors(const struct aiMesh *mesh, sp_geometry *geometry, sp_arena *arena)
{
    if (!mesh->mColors[0]) {
        return true;
    }
    geometry->colors = sp_arena_alloc(arena, mesh->mNumVertices, sizeof *geometry->colors);
    for (unsigned i = 0; geometry->colors && i < mesh->mNumVertices; i++) {
        struct aiColor4D color = mesh->mColors[0][i];
        geometry->colors[i] = sp_color_to_linear(sp_rgba(color.r, color.g, color.b, color.a));
    }
    return geometry->colors != NULL;
}

// assimp gives the whole shape, but for Collada's relative targets.
static bool convert_target(const struct aiMesh *mesh, const struct aiAnimMesh *shape,
                           const sp_vertex *base, sp_morph_target *target, sp_arena *arena)
{
    if (!shape || !shape->mVertices || shape->mNumVertices != mesh->mNumVertices) {
        return true;
    }
    bool is_relative = mesh->mMethod == aiMorphingMethod_MORPH_RELATIVE;
    bool has_normals = shape->mNormals && mesh->mNormals && !is_relative;
    target->positions = sp_arena_alloc(arena, mesh->mNumVertices, sizeof(sp_vec3));
    target->normals =
        has_normals ? sp_arena_alloc(arena, mesh->mNumVertices, sizeof(sp_vec3)) : NULL;
    if (!target->positions || (has_normals && !target->normals)) {
        return false;
    }
    for (unsigned i = 0; i < mesh->mNumVertices; i++) {
        sp_vec3 position = sp_convert_vector(shape->mVertices[i]);
        target->positions[i] =
            is_relative ? position : sp_vec3_subtract(position, base[i].position);
        if (has_normals) {
            target->normals[i] = sp_vec3_subtract(find_normal(shape->mNormals, i), base[i].normal);
        }
    }
    return true;
}

static bool convert_targets(const struct aiMesh *mesh, sp_geometry *geometry, sp_arena *arena)
{
    if (mesh->mNumAnimMeshes == 0) {
        return true;
    }
    geometry->target_count = (int)mesh->mNumAnimMeshes;
    geometry->targets = sp_arena_alloc(arena, mesh->mNumAnimMeshes, sizeof *geometry->targets);
    bool converted = geometry->targets != NULL;
    for (unsigned i = 0; converted && i < mesh->mNumAnimMeshes; i++) {
        converted = convert_target(mesh, mesh->mAnimMeshes[i], geometry->vertices,
                                   &geometry->targets[i], arena);
    }
    return converted;
}

// A normal of zero, as in many STL files, is a flat face's.
static bool convert_surface(sp_converter *work, const struct aiMesh *mesh, sp_model_mesh *result,
                            sp_arena *scratch)
{
    sp_geometry geometry = {0};
    if (!list_corners(work, mesh, &geometry, scratch)) {
        return false;
    }
    if (geometry.index_count == 0) {
        return true;
    }
    if (mesh->mMaterialIndex >= work->scene->mNumMaterials) {
        return sp_fail("mesh \"%s\" names a material that does not exist", mesh->mName.data);
    }
    result->surfaces = sp_converter_alloc(work, 1, sizeof *result->surfaces);
    if (!result->surfaces ||
        !convert_vertices(mesh, &work->mappings[mesh->mMaterialIndex], &geometry, scratch) ||
        !convert_colors(mesh, &geometry, scratch) || !convert_targets(mesh, &geometry, scratch) ||
        (!work->is_rigid && !sp_convert_influences(mesh, &geometry, scratch)) ||
        !sp_model_finish_triangles(&geometry, mesh->mNormals ? SP_NORMALS_FLAT : SP_NORMALS_CREASED,
                                   &work->model->arena)) {
        return false;
    }
    result->surfaces[0] = (sp_model_surface){geometry, (int)mesh->mMaterialIndex};
    result->surface_count = 1;
    return true;
}

bool sp_convert_mesh(sp_converter *work, unsigned index)
{
    const struct aiMesh *mesh = work->scene->mMeshes[index];
    sp_model_mesh *result = &work->model->meshes[index];
    if (result->name) {
        return true;
    }
    sp_arena scratch = {0};
    result->name = sp_convert_name(work, &mesh->mName);
    bool converted = result->name && convert_surface(work, mesh, result, &scratch);
    sp_arena_free(&scratch);
    return converted;
}
