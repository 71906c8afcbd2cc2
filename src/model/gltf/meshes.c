// Meshes, whose primitives become surfaces with materials.
#include "model/geometry.h"
#include "model/gltf/primitive.h"

static const int *read_variants(sp_gltf_value primitive, int usual, bool unlit)
{
    sp_gltf_value mappings =
        sp_gltf_array(sp_gltf_extension(primitive, "KHR_materials_variants"), "mappings");
    int count = primitive.file->counts[SP_GLTF_VARIANTS];
    int *materials =
        mappings.json && count ? sp_gltf_keep(primitive, count, sizeof *materials) : NULL;
    if (!materials) {
        return NULL;
    }
    for (int i = 0; i < count; i++) {
        materials[i] = usual;
    }
    SP_GLTF_EACH (mapping, mappings) {
        int material =
            sp_gltf_material(sp_gltf_follow(mapping, "material", SP_GLTF_MATERIALS), unlit);
        SP_GLTF_EACH (reference, sp_gltf_array(mapping, "variants")) {
            sp_gltf_value variant = sp_gltf_resolve(reference, SP_GLTF_VARIANTS);
            if (variant.json) {
                materials[variant.index] = material;
            }
        }
    }
    return materials;
}

// Besides those that are left out, exporters write zeros and NaNs for some vertices.
static bool lacks_normals(const sp_geometry *geometry)
{
    for (int i = 0; i < geometry->vertex_count; i++) {
        if (sp_vec3_dot(geometry->vertices[i].normal, geometry->vertices[i].normal) == 0) {
            return true;
        }
    }
    return false;
}

// At worst, each corner becomes a vertex.
static void make_flat(const sp_gltf_primitive *primitive)
{
    sp_geometry *geometry = primitive->geometry;
    sp_gltf *file = primitive->json.file;
    size_t size = sizeof(sp_vertex) + geometry->influence_sets * sizeof(sp_influence) +
                  geometry->target_count * (2 * sizeof(sp_vec3));
    if (sp_gltf_spend(primitive->json, (uint64_t)geometry->index_count, size) &&
        !sp_model_finish_triangles(geometry, SP_NORMALS_FLAT, &file->model->arena)) {
        sp_gltf_fail(primitive->json, "%s", sp_error());
    }
}

// False if it shows nothing, or on failure.
static bool read_surface(sp_gltf_primitive *primitive, sp_gltf_mesh *mesh,
                         sp_model_surface *surface)
{
    sp_gltf_value json = primitive->json;
    const sp_gltf_accessor *indices = NULL;
#if SP_HAS_DRACO
    indices = sp_gltf_open_draco(primitive);
#endif
    indices = primitive->draco ? indices : sp_gltf_get_accessor(json, "indices", 1, 1);
    const sp_gltf_accessor *positions = sp_gltf_attribute(primitive, "POSITION", 3, 3);
    if (!positions) {
        sp_gltf_warn(json, SP_GLTF_WARN_POSITIONS, "a primitive with no POSITION is left out");
        return false;
    }
    primitive->source_count = positions->count;
    const sp_gltf_accessor *normals = sp_gltf_attribute(primitive, "NORMAL", 3, 4);
    if (!sp_gltf_assemble(primitive, indices, normals != NULL)) {
        return false;
    }
    sp_gltf_read_vertices(primitive, positions, normals);
    sp_gltf_read_targets(primitive, mesh->target_count, normals != NULL);
    int joints = sp_gltf_read_influences(primitive);
    mesh->joints_needed = joints > mesh->joints_needed ? joints : mesh->joints_needed;
    bool has_faces = surface->geometry.topology == SP_TOPOLOGY_TRIANGLES;
    if (has_faces && !json.file->failed && lacks_normals(&surface->geometry)) {
        make_flat(primitive);
    }
    bool unlit = !normals && !has_faces;
    surface->material =
        sp_gltf_material(sp_gltf_follow(json, "material", SP_GLTF_MATERIALS), unlit);
    surface->variant_materials = read_variants(json, surface->material, unlit);
    return !json.file->failed;
}

const float *sp_gltf_weights(sp_gltf_value object, int count)
{
    int given = sp_gltf_length(sp_gltf_array(object, "weights"));
    float *weights = given && count ? sp_gltf_keep(object, count, sizeof *weights) : NULL;
    if (weights) {
        sp_gltf_numbers(object, "weights", weights, given < count ? given : count);
    }
    return weights;
}

static void read_mesh(sp_gltf_value item, void *made)
{
    sp_gltf_mesh *mesh = made;
    sp_gltf_value primitives = sp_gltf_array(item, "primitives");
    // All should have as many, but some exporters give none to a primitive that never moves.
    SP_GLTF_EACH (json, primitives) {
        int count = sp_gltf_length(sp_gltf_array(json, "targets"));
        mesh->target_count = count > mesh->target_count ? count : mesh->target_count;
    }
    mesh->weights = sp_gltf_weights(item, mesh->target_count);
    sp_model_mesh result = {.name = sp_gltf_name(item)};
    result.surfaces = sp_gltf_keep(item, sp_gltf_length(primitives), sizeof *result.surfaces);
    SP_GLTF_EACH (json, primitives) {
        sp_model_surface *surface = &result.surfaces[result.surface_count];
        sp_gltf_primitive primitive = {
            .json = json,
            .attributes = sp_gltf_object(json, "attributes"),
            .geometry = &surface->geometry,
        };
        result.surface_count += read_surface(&primitive, mesh, surface);
#if SP_HAS_DRACO
        sp_gltf_close_draco(&primitive);
#endif
        sp_arena_free(&primitive.scratch);
    }
    sp_model_description *model = item.file->model;
    mesh->index = result.surface_count ? model->mesh_count : SP_NONE;
    if (result.surface_count) {
        model->meshes[model->mesh_count++] = result;
    }
}

const sp_gltf_mesh *sp_gltf_get_mesh(sp_gltf_value mesh)
{
    return sp_gltf_once(mesh, SP_GLTF_MESHES, &mesh.file->scratch, sizeof(sp_gltf_mesh), read_mesh);
}
