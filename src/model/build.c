// Making a scene's materials, meshes and clips from a description.
#include "base/memory.h"
#include "model/materials.h"
#include "model/record.h"

#include <stdlib.h>

// --- Materials ---

static void mark_materials(const sp_model *model, bool *used)
{
    for (int i = 0; i < model->part_count; i++) {
        const sp_model_surface *surface = model->parts[i].surface;
        if (surface->material != SP_NONE) {
            used[surface->material] = true;
        }
        for (int j = 0; surface->variant_materials && j < model->file.variant_count; j++) {
            if (surface->variant_materials[j] != SP_NONE) {
                used[surface->variant_materials[j]] = true;
            }
        }
    }
}

static bool make_used_materials(sp_model *model, const sp_model_source *source, const bool *used)
{
    const sp_model_description *file = &model->file;
    for (int i = 0; i < file->material_count; i++) {
        if (used[i] && !sp_model_request_maps(&model->textures, source, &file->materials[i])) {
            return false;
        }
    }
    if (!sp_model_make_textures(&model->textures, source)) {
        return false;
    }
    for (int i = 0; i < file->material_count; i++) {
        if (!used[i]) {
            continue;
        }
        model->materials[i] =
            sp_model_make_material(model->scene, &model->textures, source, &file->materials[i]);
        if (!model->materials[i].id) {
            return sp_fail("material \"%s\": %s", file->materials[i].name, sp_error());
        }
    }
    return true;
}

static bool make_materials(sp_model *model, const sp_model_source *source)
{
    int count = model->file.material_count;
    model->materials = sp_model_alloc(model, count, sizeof *model->materials);
    bool *used = model->materials ? sp_alloc((size_t)count, sizeof *used) : NULL;
    if (!used) {
        return false;
    }
    mark_materials(model, used);
    bool made = make_used_materials(model, source, used);
    free(used);
    return made;
}

// --- Meshes ---

// A Phong material reads the first set as it is, so its mesh is given the coordinates it needs.
static sp_mesh make_remapped_mesh(sp_scene *scene, sp_geometry geometry, const sp_pbr_map *map)
{
    const sp_vec2 *set =
        map->uv_set > 0 && map->uv_set < SP_MAX_UV_SETS ? geometry.more_uvs[map->uv_set - 1] : NULL;
    sp_vec2 scale = map->scale.x == 0 && map->scale.y == 0 ? (sp_vec2){1, 1} : map->scale;
    sp_vec2 u_axis = sp_vec2_rotate((sp_vec2){scale.x, 0}, -map->rotation);
    sp_vec2 v_axis = sp_vec2_rotate((sp_vec2){0, scale.y}, -map->rotation);
    sp_vertex *vertices = sp_alloc((size_t)geometry.vertex_count, sizeof *vertices);
    if (!vertices) {
        return (sp_mesh){0};
    }
    for (int i = 0; i < geometry.vertex_count; i++) {
        sp_vec2 uv = set ? set[i] : geometry.vertices[i].uv;
        vertices[i] = geometry.vertices[i];
        vertices[i].uv = sp_vec2_add(
            map->offset, sp_vec2_add(sp_vec2_scale(u_axis, uv.x), sp_vec2_scale(v_axis, uv.y)));
    }
    geometry.vertices = vertices;
    sp_mesh mesh = sp_mesh_create(scene, &geometry);
    free(vertices);
    return mesh;
}

static bool make_meshes(sp_model *model, const sp_model_source *source)
{
    const sp_model_description *file = &model->file;
    model->meshes = sp_model_alloc(model, model->surface_count, sizeof *model->meshes);
    for (int i = 0; model->meshes && i < model->part_count; i++) {
        const sp_shown_surface *part = &model->parts[i];
        sp_mesh *mesh = &model->meshes[part->number];
        if (mesh->id) {
            continue;
        }
        int material = part->surface->material;
        const sp_pbr_map *map =
            material == SP_NONE ? NULL : sp_model_phong_mapping(source, &file->materials[material]);
        *mesh = map ? make_remapped_mesh(model->scene, part->surface->geometry, map)
                    : sp_mesh_create(model->scene, &part->surface->geometry);
        if (!mesh->id) {
            return sp_fail("\"%s\": %s", file->meshes[file->nodes[part->node].mesh].name,
                           sp_error());
        }
    }
    return model->meshes != NULL;
}

// --- Clips ---

static bool make_clips(sp_model *model)
{
    const sp_model_description *file = &model->file;
    if (file->clip_count == 0) {
        return true;
    }
    model->clips = sp_model_alloc(model, file->clip_count, sizeof *model->clips);
    model->rests = sp_model_alloc(model, file->node_count, sizeof *model->rests);
    if (!model->clips || !model->rests) {
        return false;
    }
    for (int i = 0; i < file->node_count; i++) {
        sp_rest *rest = &model->rests[i];
        sp_mat4_decompose(file->nodes[i].transform, &rest->scale, &rest->rotation, &rest->position);
    }
    for (int i = 0; i < file->clip_count; i++) {
        const sp_model_clip *clip = &file->clips[i];
        for (int j = 0; j < clip->track_count; j++) {
            const sp_model_node *node = &file->nodes[clip->tracks[j].target];
            if (clip->tracks[j].kind != SP_TRACK_WEIGHTS) {
                model->rests[clip->tracks[j].target] =
                    (sp_rest){node->position, node->rotation, node->scale};
            }
        }
        model->clips[i] = sp_clip_create(
            model->scene, &(sp_clip_desc){clip->name, clip->tracks, clip->track_count});
        if (!model->clips[i].id) {
            return false;
        }
    }
    return true;
}

bool sp_model_build(sp_model *model, const sp_model_source *source)
{
    model->textures = sp_model_textures_start(sp_scene_device(model->scene));
    return make_meshes(model, source) && make_materials(model, source) && make_clips(model);
}

void sp_model_unbuild(sp_model *model)
{
    for (int i = 0; model->clips && i < model->file.clip_count; i++) {
        sp_clip_destroy(model->scene, model->clips[i]);
    }
    for (int i = 0; model->meshes && i < model->surface_count; i++) {
        sp_mesh_destroy(model->scene, model->meshes[i]);
    }
    for (int i = 0; model->materials && i < model->file.material_count; i++) {
        sp_material_destroy(model->scene, model->materials[i]);
    }
    sp_model_textures_free(&model->textures);
}
