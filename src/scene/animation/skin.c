// Skins, and fitting them to meshes.
#include "base/memory.h"
#include "scene/animation/state.h"

#include <stdlib.h>

void sp_skin_free(sp_skin_record *skin)
{
    free(skin->joints);
    free(skin->inverse_binds);
    free(skin->matrices);
    *skin = (sp_skin_record){0};
}

static void collect(sp_scene *scene, uint32_t slot)
{
    sp_pool *skins = &sp_animation_of(scene)->skins;
    sp_skin_record *skin = sp_skin_at(scene, slot);
    if (skin->shared.destroyed && !skin->shared.users) {
        sp_skin_free(skin);
        sp_pool_remove(skins, skins->slots[slot].id);
    }
}

void sp_actor_use_skin(sp_scene *scene, sp_actor *actor, uint32_t skin)
{
    sp_skin_at(scene, skin)->shared.users += skin != 0;
    sp_skin_at(scene, actor->skin)->shared.users -= actor->skin != 0;
    collect(scene, actor->skin);
    actor->skin = skin;
    const sp_skin_record *record = sp_skin_at(scene, skin);
    for (int i = 0; i < record->joint_count; i++) {
        sp_object_at(scene, sp_slot_of(record->joints[i].id))->skins |= sp_skin_bit(skin);
    }
    sp_object_at(scene, actor->object)->skins |= sp_skin_bit(skin);
}

// Returns the slot of a skin whose matrices are zero, or 0.
static uint32_t add_skin(sp_scene *scene, const sp_object *joints, int joint_count)
{
    size_t count = (size_t)joint_count;
    sp_skin_record skin = {
        .joint_count = joint_count,
        .joints = sp_copy_items(joints, count, sizeof *joints),
        .inverse_binds = sp_alloc(count, sizeof(sp_mat4)),
        .matrices = sp_alloc(count, sizeof(sp_mat4)),
    };
    uint64_t id;
    bool complete = skin.joints && skin.inverse_binds && skin.matrices;
    sp_skin_record *record = complete ? sp_pool_add(&sp_animation_of(scene)->skins, &id) : NULL;
    if (!record) {
        sp_skin_free(&skin);
        return 0;
    }
    *record = skin;
    return sp_slot_of(id);
}

uint32_t sp_skin_clone(sp_scene *scene, uint32_t slot)
{
    sp_skin_record original = *sp_skin_at(scene, slot);
    uint32_t made = add_skin(scene, original.joints, original.joint_count);
    sp_skin_record *skin = sp_skin_at(scene, made);
    skin->shared.destroyed = made != 0;
    for (int i = 0; i < skin->joint_count; i++) {
        sp_object copy = sp_copy_of(scene, original.joints[i]);
        skin->joints[i] = copy.id ? copy : original.joints[i];
        skin->inverse_binds[i] = original.inverse_binds[i];
        skin->matrices[i] = original.matrices[i];
    }
    return made;
}

static bool bind_joint(sp_scene *scene, sp_skin_record *skin, const sp_skin_desc *desc, int i)
{
    if (!sp_object_find(scene, desc->joints[i])) {
        return false;
    }
    sp_mat4 world = sp_object_describe(scene, desc->joints[i]).world;
    sp_mat4 *inverse = &skin->inverse_binds[i];
    *inverse = desc->inverse_binds ? desc->inverse_binds[i] : sp_mat4_inverse(world);
    for (int row = 0; row < 4; row++) {
        if (!sp_vec3_is_finite(sp_narrow(sp_row_of(inverse, row)))) {
            return sp_fail("its inverse bind matrix is not finite");
        }
    }
    sp_affine_multiply(&skin->matrices[i], inverse, &world);
    return desc->inverse_binds || inverse->m[3][3] != 0 ||
           sp_fail("it is scaled to nothing, so inverse_binds must be given");
}

static bool check_desc(const sp_skin_desc *desc)
{
    if (!desc || !desc->joints) {
        return sp_fail("%s is NULL", desc ? "joints" : "the descriptor");
    }
    return (desc->joint_count >= 1 && desc->joint_count <= SP_MAX_JOINTS) ||
           sp_fail("joint_count is %d, but must be from 1 to %d", desc->joint_count, SP_MAX_JOINTS);
}

static uint32_t create(sp_scene *scene, const sp_skin_desc *desc)
{
    bool ready = sp_animation_start(scene) && check_desc(desc);
    uint32_t slot = ready ? add_skin(scene, desc->joints, desc->joint_count) : 0;
    for (int i = 0; slot && i < desc->joint_count; i++) {
        if (!bind_joint(scene, sp_skin_at(scene, slot), desc, i)) {
            sp_skin_at(scene, slot)->shared.destroyed = true;
            collect(scene, slot);
            return sp_fail("joint %d: %s", i, sp_error());
        }
    }
    return slot;
}

sp_skin sp_skin_create(sp_scene *scene, const sp_skin_desc *desc)
{
    uint32_t slot = create(scene, desc);
    if (!slot) {
        sp_fail("skin: %s", sp_error());
        return (sp_skin){0};
    }
    return (sp_skin){sp_id_at(&sp_animation_of(scene)->skins, slot)};
}

static sp_skin_record *find_skin(const sp_scene *scene, sp_skin skin)
{
    if (!scene->pose_hooks) {
        sp_fail_handle("skin", skin.id);
        return NULL;
    }
    return sp_shared_find(&sp_animation_of(scene)->skins, skin.id, "skin");
}

void sp_skin_destroy(sp_scene *scene, sp_skin skin)
{
    sp_skin_record *record = scene && skin.id ? find_skin(scene, skin) : NULL;
    if (record) {
        record->shared.destroyed = true;
        collect(scene, sp_slot_of(skin.id));
    }
}

static void list_joint_boxes(sp_deformer *deformer, const sp_bounds *bounds)
{
    for (int joint = 0; joint < deformer->joints_needed; joint++) {
        if (bounds[joint].min.x > bounds[joint].max.x) {
            continue;
        }
        sp_box box = sp_box_from_bounds(bounds[joint]);
        const float center[3] = {box.center.x, box.center.y, box.center.z};
        const float extent[3] = {box.extent.x, box.extent.y, box.extent.z};
        sp_joint_box *listed = &deformer->joint_boxes[deformer->joint_box_count++];
        listed->joint = (uint32_t)joint;
        for (int i = 0; i < 3 * 4; i++) {
            listed->center[i / 4][i % 4] = center[i / 4];
            listed->extent[i / 4][i % 4] = extent[i / 4];
        }
    }
}

static bool measure_joints(const sp_mesh_record *mesh)
{
    sp_deformer *deformer = mesh->deformer;
    size_t joints = (size_t)deformer->joints_needed;
    sp_bounds *bounds = sp_alloc(joints, sizeof *bounds);
    deformer->joint_boxes = bounds ? sp_alloc_aligned(joints * sizeof(sp_joint_box)) : NULL;
    if (!deformer->joint_boxes) {
        free(bounds);
        return false;
    }
    for (size_t joint = 0; joint < joints; joint++) {
        bounds[joint] = sp_bounds_empty();
    }
    size_t sets = (size_t)deformer->influence_sets;
    for (size_t i = 0; i < (size_t)mesh->vertex_count * sets; i++) {
        const sp_influence *influence = &deformer->influences[i];
        for (int k = 0; k < 4 && influence->weights[k] > 0; k++) {
            sp_bounds *moved = &bounds[influence->joints[k]];
            *moved = sp_bounds_add(*moved, mesh->positions[i / sets]);
        }
    }
    list_joint_boxes(deformer, bounds);
    free(bounds);
    return true;
}

static bool fit(const sp_skin_record *skin, const sp_mesh_record *mesh)
{
    const sp_deformer *deformer = mesh->deformer;
    if (!deformer || !deformer->influences) {
        return sp_fail("a skin needs a mesh that has influences");
    }
    if (deformer->joints_needed > skin->joint_count) {
        return sp_fail("the mesh names joint %d, but the skin has %d", deformer->joints_needed - 1,
                       skin->joint_count);
    }
    return deformer->joint_boxes || measure_joints(mesh);
}

bool sp_prepare_mesh_change(sp_scene *scene, uint32_t object, uint32_t mesh)
{
    uint32_t skin = sp_actor_at(scene, sp_object_at(scene, object)->actor)->skin;
    sp_unpose(scene, object);
    return !skin || !mesh || fit(sp_skin_at(scene, skin), sp_mesh_at(scene, mesh));
}

static bool set_skin(sp_scene *scene, uint32_t object, sp_skin skin)
{
    if (skin.id) {
        const sp_skin_record *record = find_skin(scene, skin);
        if (!record || !fit(record, sp_mesh_at(scene, sp_object_at(scene, object)->mesh))) {
            return false;
        }
    }
    sp_actor *actor = sp_actor_start(scene, object);
    if (actor) {
        sp_actor_use_skin(scene, actor, sp_slot_of(skin.id));
        sp_unpose(scene, object);
    }
    return actor != NULL;
}

bool sp_object_set_skin(sp_scene *scene, sp_object object, sp_skin skin)
{
    const sp_object_record *record = sp_object_find(scene, object);
    return record &&
           (set_skin(scene, sp_slot_of(object.id), skin) || sp_fail_in_object(record->name));
}
