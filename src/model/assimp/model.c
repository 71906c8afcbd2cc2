// Loading a model into a scene, and placing it.
#include "base/error.h"
#include "base/memory.h"
#include "model/assimp/materials.h"
#include "model/assimp/nodes.h"

#include <stdlib.h>

typedef struct surface {
    sp_mesh mesh;
    sp_material material;
} surface;

struct sp_model {
    sp_scene *scene;
    sp_model_tree tree;
    sp_model_textures textures;
    surface *surfaces; // For each of assimp's meshes. Those that no node shows stay zero.
    size_t surface_count;
    sp_model_material *materials; // Likewise.
    size_t material_count;
    sp_object *placed; // The groups, some of which the caller may have destroyed.
    size_t placed_count;
    size_t placed_capacity;
};

// --- Loading ---

static bool make_surface(sp_model *model, const sp_import *import, int index)
{
    const struct aiMesh *mesh = import->scene->mMeshes[index];
    if (mesh->mMaterialIndex >= model->material_count) {
        return sp_fail("mesh \"%s\" names a material that does not exist", mesh->mName.data);
    }
    sp_model_material *material = &model->materials[mesh->mMaterialIndex];
    if (!material->material.id &&
        !sp_model_make_material(model->scene, import,
                                import->scene->mMaterials[mesh->mMaterialIndex], &model->textures,
                                material)) {
        return false;
    }
    model->surfaces[index] = (surface){
        sp_model_make_mesh(model->scene, import, mesh, &material->mapping), material->material};
    return model->surfaces[index].mesh.id != 0;
}

static bool fill_model(sp_model *model, const sp_import *import)
{
    model->surfaces = sp_alloc(import->scene->mNumMeshes, sizeof *model->surfaces);
    model->materials = sp_alloc(import->scene->mNumMaterials, sizeof *model->materials);
    if (!model->surfaces || !model->materials || !sp_model_tree_build(&model->tree, import)) {
        return false;
    }
    model->surface_count = import->scene->mNumMeshes;
    model->material_count = import->scene->mNumMaterials;
    for (size_t i = 0; i < model->tree.count; i++) {
        int mesh = model->tree.parts[i].mesh;
        if (mesh >= 0 && !model->surfaces[mesh].mesh.id && !make_surface(model, import, mesh)) {
            return false;
        }
    }
    return true;
}

static sp_model *make_model(sp_scene *scene, const sp_import *import)
{
    sp_model *model = sp_alloc(1, sizeof *model);
    if (model) {
        model->scene = scene;
        model->textures.device = sp_scene_device(scene);
        if (fill_model(model, import)) {
            return model;
        }
    }
    sp_fail("%s: %s", import->path, sp_error());
    sp_model_destroy(model);
    return NULL;
}

sp_model *sp_model_load(sp_scene *scene, const char *path, const sp_model_desc *desc)
{
    if (!scene) {
        sp_fail("%s: the scene is NULL", path ? path : "sp_model_load");
        return NULL;
    }
    sp_import import;
    sp_model *model = sp_import_open(&import, path, desc) ? make_model(scene, &import) : NULL;
    sp_import_close(&import);
    return model;
}

bool sp_model_inspect(const char *path, const sp_model_desc *desc, sp_model_info *info)
{
    if (!info) {
        return sp_fail("sp_model_inspect: info is NULL");
    }
    sp_import import;
    sp_model_tree tree = {0};
    bool read = sp_import_open(&import, path, desc) &&
                (sp_model_tree_build(&tree, &import) || sp_fail("%s: %s", path, sp_error()));
    *info = read ? tree.info : (sp_model_info){0};
    sp_model_tree_free(&tree);
    sp_import_close(&import);
    return read;
}

sp_model_info sp_model_describe(const sp_model *model)
{
    return model ? model->tree.info : (sp_model_info){0};
}

// --- Placing ---

static bool is_alive(const sp_model *model, sp_object object)
{
    return sp_object_describe(model->scene, object).name != NULL;
}

// Forgets destroyed groups before growing, so that placing and destroying forever takes no memory.
static bool make_room_to_place(sp_model *model)
{
    if (model->placed_count < model->placed_capacity) {
        return true;
    }
    size_t kept = 0;
    for (size_t i = 0; i < model->placed_count; i++) {
        if (is_alive(model, model->placed[i])) {
            model->placed[kept++] = model->placed[i];
        }
    }
    model->placed_count = kept;
    return SP_RESERVE(model->placed, model->placed_capacity, 2 * kept + 1);
}

static bool add_parts(const sp_model *model, sp_object group)
{
    sp_object *objects = sp_alloc(model->tree.count, sizeof *objects);
    bool added = objects != NULL;
    for (size_t i = 0; added && i < model->tree.count; i++) {
        const sp_tree_part *part = &model->tree.parts[i];
        surface shown = part->mesh >= 0 ? model->surfaces[part->mesh] : (surface){0};
        sp_object_desc desc = {
            .mesh = shown.mesh,
            .material = shown.material,
            .parent = part->parent >= 0 ? objects[part->parent] : group,
            .name = part->name,
        };
        objects[i] = sp_object_create(model->scene, &desc);
        added = objects[i].id && sp_object_set_transform(model->scene, objects[i], part->transform);
    }
    free(objects);
    return added;
}

sp_object sp_model_place(sp_model *model, const sp_object_desc *desc)
{
    if (!model || !make_room_to_place(model)) {
        return (sp_object){0};
    }
    sp_object group = sp_object_create(model->scene, desc ? desc : &(sp_object_desc){0});
    if (!group.id || !add_parts(model, group)) {
        sp_object_destroy(model->scene, group);
        return (sp_object){0};
    }
    model->placed[model->placed_count++] = group;
    return group;
}

void sp_model_destroy(sp_model *model)
{
    if (!model) {
        return;
    }
    for (size_t i = 0; i < model->placed_count; i++) {
        if (is_alive(model, model->placed[i])) {
            sp_object_destroy(model->scene, model->placed[i]);
        }
    }
    for (size_t i = 0; i < model->surface_count; i++) {
        sp_mesh_destroy(model->scene, model->surfaces[i].mesh);
    }
    for (size_t i = 0; i < model->material_count; i++) {
        sp_material_destroy(model->scene, model->materials[i].material);
    }
    sp_model_textures_free(&model->textures);
    sp_model_tree_free(&model->tree);
    free(model->surfaces);
    free(model->materials);
    free(model->placed);
    free(model);
}
