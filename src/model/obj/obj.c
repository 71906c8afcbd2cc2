// An OBJ file as a model's description.
#include "model/obj/file.h"

#include "base/memory.h"

#include <stdlib.h>
#include <string.h>

// --- Materials ---

// Each of the library's materials, and none, may be needed once for faces and once for the rest.
static size_t slot_of(const sp_obj_style *style)
{
    return 2 * (size_t)(style->material + 1) + (style->topology != SP_TOPOLOGY_TRIANGLES);
}

// Blender writes these names for no material.
static const char *const NOTHING[] = {"", "(null)", "None", NULL};

// A missing file has its own warning.
static void warn_of_unknown_materials(const sp_mtl_library *library, const int *slots)
{
    const char *first = NULL;
    size_t count = 0;
    for (size_t i = 0; !library->lacks_a_file && i < library->count; i++) {
        const sp_mtl_material *material = &library->materials[i];
        if (!material->is_defined && (slots[2 * i + 2] || slots[2 * i + 3]) &&
            !sp_obj_word_is_among((sp_obj_word){material->name, strlen(material->name)}, NOTHING)) {
            first = count++ ? first : material->name;
        }
    }
    if (count == 1) {
        sp_model_warn(library->source, "material \"%s\" is not defined, so it is grey", first);
    } else if (count > 1) {
        sp_model_warn(library->source,
                      "material \"%s\" and %zu more are not defined, so they are grey", first,
                      count - 1);
    }
}

// Gives each slot that is used its material's number, plus one. Lines and points face no light.
static bool describe_materials(const sp_obj_file *file, int *slots, sp_model_description *model)
{
    for (size_t i = 0; i < file->parts.count; i++) {
        int *slot = &slots[slot_of(&file->parts.items[i].style)];
        *slot = *slot ? *slot : ++model->material_count;
    }
    model->materials =
        sp_arena_alloc(&model->arena, (size_t)model->material_count, sizeof *model->materials);
    for (size_t i = 0; model->materials && i < 2 * (file->library.count + 1); i++) {
        if (slots[i]) {
            sp_model_material *material = &model->materials[slots[i] - 1];
            *material = sp_mtl_convert(i < 2 ? NULL : &file->library.materials[i / 2 - 1]);
            material->phong.unlit = material->pbr.unlit = i % 2;
        }
    }
    warn_of_unknown_materials(&file->library, slots);
    return model->materials != NULL;
}

// --- Nodes and meshes ---

// Each node with parts gets a mesh that counts them.
static bool describe_nodes(const sp_obj_file *file, sp_model_description *model)
{
    model->nodes = sp_arena_alloc(&model->arena, file->nodes.count, sizeof *model->nodes);
    model->meshes = sp_arena_alloc(&model->arena, file->nodes.count, sizeof *model->meshes);
    if (!model->nodes || !model->meshes) {
        return false;
    }
    for (size_t i = 0; i < file->nodes.count; i++) {
        model->nodes[model->node_count++] = (sp_model_node){
            .name = file->nodes.items[i].name,
            .parent = file->nodes.items[i].parent,
            .transform = sp_mat4_identity(),
            .rotation = {.w = 1},
            .scale = {1, 1, 1},
            .mesh = SP_NONE,
            .skin = SP_NONE,
        };
    }
    for (size_t i = 0; i < file->parts.count; i++) {
        sp_model_node *node = &model->nodes[file->parts.items[i].style.node];
        node->mesh = node->mesh == SP_NONE ? model->mesh_count++ : node->mesh;
        model->meshes[node->mesh].name = node->name;
        model->meshes[node->mesh].surface_count++;
    }
    return true;
}

static bool describe_surfaces(const sp_obj_file *file, const int *slots,
                              sp_model_description *model)
{
    for (size_t i = 0; i < file->parts.count; i++) {
        const sp_obj_part *part = &file->parts.items[i];
        sp_model_mesh *mesh = &model->meshes[model->nodes[part->style.node].mesh];
        if (!mesh->surfaces) {
            mesh->surfaces =
                sp_arena_alloc(&model->arena, (size_t)mesh->surface_count, sizeof *mesh->surfaces);
            mesh->surface_count = 0;
        }
        if (!mesh->surfaces) {
            return false;
        }
        sp_model_surface *surface = &mesh->surfaces[mesh->surface_count++];
        surface->material = slots[slot_of(&part->style)] - 1;
        if (!sp_obj_make_geometry(file, part, &model->arena, &surface->geometry)) {
            return false;
        }
    }
    return true;
}

static bool describe(const sp_obj_file *file, sp_model_description *model)
{
    int *slots = sp_alloc(2 * (file->library.count + 1), sizeof *slots);
    bool described = slots && describe_materials(file, slots, model) &&
                     describe_nodes(file, model) && describe_surfaces(file, slots, model);
    free(slots);
    return described;
}

bool sp_read_obj(const sp_model_source *source, sp_model_description *model)
{
    sp_obj_file file = {.library = {source, &model->arena}};
    bool read = sp_obj_parse(&file) && sp_obj_smooth(&file) && describe(&file, model);
    free(file.positions.items);
    free(file.colors.items);
    free(file.uvs.items);
    free(file.normals.items);
    free(file.corners.items);
    free(file.elements.items);
    free(file.parts.items);
    free(file.nodes.items);
    sp_mtl_free(&file.library);
    return read;
}
