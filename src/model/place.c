// The copies of a model that stand in its scene.
#include "base/memory.h"
#include "model/record.h"

#include <stdlib.h>

static bool is_alive(const sp_model *model, sp_object object)
{
    return sp_object_describe(model->scene, object).name != NULL;
}

static sp_material material_at(const sp_model *model, int index)
{
    return index == SP_NONE ? (sp_material){0} : model->materials[index];
}

// --- Placing ---

// Forgets destroyed groups before growing, so that placing and destroying forever takes no memory.
static bool make_room_to_place(sp_model *model)
{
    if (model->copy_count < model->copy_capacity) {
        return true;
    }
    size_t kept = 0;
    for (size_t i = 0; i < model->copy_count; i++) {
        if (is_alive(model, model->copies[i].group)) {
            model->copies[kept++] = model->copies[i];
        } else {
            free(model->copies[i].objects);
        }
    }
    model->copy_count = kept;
    return SP_RESERVE(model->copies, model->copy_capacity, 2 * kept + 1);
}

static sp_object add_object(const sp_model *model, sp_object_desc desc, sp_mat4 transform)
{
    sp_object object = sp_object_create(model->scene, &desc);
    return object.id && sp_object_set_transform(model->scene, object, transform) ? object
                                                                                 : (sp_object){0};
}

static sp_object_desc describe_part(const sp_model *model, int index)
{
    const sp_shown_surface *part = &model->parts[index];
    return (sp_object_desc){model->meshes[part->number],
                            material_at(model, part->surface->material)};
}

// A node with one surface shows it itself. One with several has a child for each.
static bool add_nodes(const sp_model *model, sp_object root, sp_object *objects)
{
    const sp_model_description *file = &model->file;
    sp_object *part_objects = objects + file->node_count;
    int part = 0;
    for (int i = 0; i < file->node_count; i++) {
        const sp_model_node *node = &file->nodes[i];
        int surfaces = node->mesh == SP_NONE ? 0 : file->meshes[node->mesh].surface_count;
        sp_object_desc desc = surfaces == 1 ? describe_part(model, part) : (sp_object_desc){0};
        desc.parent = node->parent == SP_NONE ? root : objects[node->parent];
        desc.name = node->name;
        objects[i] = add_object(model, desc, node->transform);
        if (!objects[i].id) {
            return false;
        }
        for (int j = 0; j < surfaces; j++, part++) {
            desc = describe_part(model, part);
            desc.parent = objects[i];
            part_objects[part] = surfaces == 1 ? objects[i] : sp_object_create(model->scene, &desc);
            if (!part_objects[part].id) {
                return false;
            }
        }
    }
    return true;
}

static bool set_weights(const sp_model *model, const sp_object *objects)
{
    for (int i = 0; i < model->part_count; i++) {
        const sp_shown_surface *part = &model->parts[i];
        int count = part->surface->geometry.target_count;
        bool is_first = i == 0 || part[-1].node != part->node;
        if (count && is_first &&
            !sp_object_set_weights(model->scene, objects[part->node],
                                   model->file.nodes[part->node].weights, count)) {
            return false;
        }
    }
    return true;
}

static sp_skin make_skin(const sp_model *model, const sp_model_skin *skin, const sp_object *objects)
{
    sp_object *joints = sp_alloc((size_t)skin->joint_count, sizeof *joints);
    if (!joints) {
        return (sp_skin){0};
    }
    for (int i = 0; i < skin->joint_count; i++) {
        joints[i] = objects[skin->joints[i]];
    }
    sp_skin made = sp_skin_create(model->scene,
                                  &(sp_skin_desc){joints, skin->joint_count, skin->inverse_binds});
    free(joints);
    return made;
}

// The objects keep their skins, which so go with them.
static bool set_skins(const sp_model *model, const sp_object *objects)
{
    const sp_model_description *file = &model->file;
    if (file->skin_count == 0) {
        return true;
    }
    sp_skin *skins = sp_alloc((size_t)file->skin_count, sizeof *skins);
    bool set = skins != NULL;
    for (int i = 0; set && i < model->part_count; i++) {
        if (sp_part_is_skinned(model, &model->parts[i])) {
            int index = file->nodes[model->parts[i].node].skin;
            if (!skins[index].id) {
                skins[index] = make_skin(model, &file->skins[index], objects);
            }
            set = skins[index].id &&
                  sp_object_set_skin(model->scene, objects[file->node_count + i], skins[index]);
        }
    }
    for (int i = 0; skins && i < file->skin_count; i++) {
        sp_skin_destroy(model->scene, skins[i]);
    }
    free(skins);
    return set;
}

static bool add_lights(const sp_model *model, const sp_object *objects)
{
    for (int i = 0; model->places_lights && i < model->light_count && i < SP_MAX_LIGHTS; i++) {
        sp_light_desc desc = *model->file.nodes[model->lights[i]].light;
        desc.parent = objects[model->lights[i]];
        desc.position = (sp_vec3){0};
        desc.direction = (sp_vec3){0, 0, 1};
        if (!sp_light_create(model->scene, &desc).id) {
            return false;
        }
    }
    return true;
}

static bool fill_copy(const sp_model *model, const sp_model_copy *copy)
{
    // Clips may move the top nodes, so the turn that stands them up needs an object of its own.
    sp_object root =
        model->z_up ? add_object(model, (sp_object_desc){.parent = copy->group}, sp_model_z_to_y())
                    : copy->group;
    sp_rig_desc rig = {copy->objects, model->file.node_count, model->rests, model->clips,
                       model->file.clip_count};
    return root.id && add_nodes(model, root, copy->objects) && set_weights(model, copy->objects) &&
           set_skins(model, copy->objects) && add_lights(model, copy->objects) &&
           (!rig.clip_count || sp_object_set_rig(model->scene, copy->group, &rig));
}

static bool add_copy(sp_model *model, const sp_object_desc *desc)
{
    if (!model->scene) {
        return sp_fail("it was read with no scene, and so cannot be placed");
    }
    sp_model_copy copy = {0};
    if (make_room_to_place(model)) {
        copy.objects =
            sp_alloc((size_t)model->file.node_count + model->part_count, sizeof *copy.objects);
    }
    if (copy.objects) {
        copy.group = sp_object_create(model->scene, desc);
    }
    bool filled = copy.group.id && fill_copy(model, &copy);
    if (!filled || (!model->camera_count && !model->file.variant_count)) {
        free(copy.objects);
        copy.objects = NULL;
    }
    if (filled) {
        model->copies[model->copy_count++] = copy;
    } else {
        sp_object_destroy(model->scene, copy.group);
    }
    return filled;
}

sp_object sp_model_place(sp_model *model, const sp_object_desc *desc)
{
    if (!model) {
        return (sp_object){0};
    }
    if (!add_copy(model, desc ? desc : &(sp_object_desc){0})) {
        sp_fail("%s: %s", model->path, sp_error());
        return (sp_object){0};
    }
    return model->copies[model->copy_count - 1].group;
}

void sp_model_remove_copies(sp_model *model)
{
    for (size_t i = 0; i < model->copy_count; i++) {
        if (is_alive(model, model->copies[i].group)) {
            sp_object_destroy(model->scene, model->copies[i].group);
        }
        free(model->copies[i].objects);
    }
    free(model->copies);
}

// --- Variants and cameras ---

// The newest is the likeliest.
static const sp_model_copy *find_copy(const sp_model *model, sp_object group)
{
    for (size_t i = model->copy_count; i-- > 0;) {
        if (model->copies[i].group.id == group.id && is_alive(model, group)) {
            return &model->copies[i];
        }
    }
    sp_fail("%s: the object is not a live one that sp_model_place() gave for this model",
            model->path);
    return NULL;
}

bool sp_model_set_variant(sp_model *model, sp_object copy, const char *variant)
{
    const sp_model_copy *found = model ? find_copy(model, copy) : NULL;
    int index = found && variant ? sp_model_find(model, SP_MODEL_VARIANTS, variant) : 0;
    if (!found || index < 0) {
        return false;
    }
    for (int i = 0; found->objects && i < model->part_count; i++) {
        const sp_model_surface *surface = model->parts[i].surface;
        sp_object object = found->objects[model->file.node_count + i];
        if (surface->variant_materials && is_alive(model, object)) {
            int material = variant ? surface->variant_materials[index] : surface->material;
            if (!sp_object_set_material(model->scene, object, material_at(model, material))) {
                return false;
            }
        }
    }
    return true;
}

bool sp_model_find_camera(const sp_model *model, sp_object copy, const char *name,
                          sp_camera *camera)
{
    const sp_model_copy *found = model ? find_copy(model, copy) : NULL;
    if (!found) {
        return false;
    }
    if (!camera || (!name && model->camera_count == 0)) {
        return sp_fail("%s: %s", model->path, camera ? "it has no cameras" : "`camera` is NULL");
    }
    int index = name ? sp_model_find(model, SP_MODEL_CAMERAS, name) : 0;
    if (index < 0) {
        return false;
    }
    int node = model->cameras[index];
    sp_object_info object = sp_object_describe(model->scene, found->objects[node]);
    if (!object.name) {
        return sp_fail("%s: the object of camera %d was destroyed", model->path, index);
    }
    *camera = *model->file.nodes[node].camera;
    camera->position = sp_vec3_transform_point((sp_vec3){0}, object.world);
    sp_camera_look_to(camera, sp_vec3_transform_direction((sp_vec3){0, 0, 1}, object.world),
                      sp_vec3_transform_direction((sp_vec3){0, 1, 0}, object.world));
    return true;
}
