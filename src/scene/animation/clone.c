// Giving the copies of objects their own skins, weights and rigs.
#include "base/memory.h"
#include "scene/animation/rig.h"

sp_object sp_copy_of(const sp_scene *scene, sp_object object)
{
    bool live = sp_pool_get(&scene->objects, object.id) != NULL;
    uint32_t copy = live ? sp_animation_of(scene)->copies[sp_slot_of(object.id)] : 0;
    return (sp_object){sp_id_at(&scene->objects, copy)};
}

static bool has_copied_joint(const sp_scene *scene, const sp_skin_record *skin)
{
    for (int i = 0; i < skin->joint_count; i++) {
        if (sp_copy_of(scene, skin->joints[i]).id) {
            return true;
        }
    }
    return false;
}

// Objects that shared a skin share its copy. With no joint copied, they share the skin itself.
static bool clone_skin(sp_scene *scene, sp_actor *copy, uint32_t skin)
{
    if (!sp_skin_at(scene, skin)->copy) {
        bool own = has_copied_joint(scene, sp_skin_at(scene, skin));
        uint32_t slot = own ? sp_skin_clone(scene, skin) : skin;
        sp_skin_at(scene, skin)->copy = slot;
    }
    sp_actor_use_skin(scene, copy, sp_skin_at(scene, skin)->copy);
    return copy->skin != 0;
}

static bool clone_actor(sp_scene *scene, uint32_t slot, uint32_t object)
{
    sp_actor *copy = sp_actor_start(scene, object);
    const sp_actor *original = sp_actor_at(scene, slot);
    if (!copy || !sp_actor_reserve_weights(copy, (int)original->weight_capacity)) {
        return false;
    }
    copy->weight_count = original->weight_count;
    for (int i = 0; i < copy->weight_count; i++) {
        copy->weights[i] = original->weights[i];
    }
    copy->rig = original->rig ? sp_rig_clone(scene, original->rig) : NULL;
    return (copy->rig || !original->rig) &&
           (!original->skin || clone_skin(scene, copy, original->skin));
}

static bool reserve_copies(sp_animation *animation, size_t count)
{
    size_t had = animation->copy_capacity;
    if (!SP_RESERVE(animation->copies, animation->copy_capacity, count)) {
        return false;
    }
    memset(animation->copies + had, 0, (animation->copy_capacity - had) * sizeof(uint32_t));
    return true;
}

bool sp_clone_actors(sp_scene *scene, uint32_t root, uint32_t copy)
{
    sp_animation *animation = sp_animation_of(scene);
    if (!reserve_copies(animation, scene->objects.slot_count)) {
        return false;
    }
    for (uint32_t from = root, to = copy; from; from = sp_object_next(scene, from, root)) {
        animation->copies[from] = to;
        to = sp_object_next(scene, to, copy);
    }
    bool cloned = true;
    for (uint32_t from = root; from && cloned; from = sp_object_next(scene, from, root)) {
        uint32_t actor = sp_object_at(scene, from)->actor;
        cloned = !actor || clone_actor(scene, actor, animation->copies[from]);
    }
    for (uint32_t from = root; from; from = sp_object_next(scene, from, root)) {
        animation->copies[from] = 0;
        sp_skin_at(scene, sp_actor_at(scene, sp_object_at(scene, from)->actor)->skin)->copy = 0;
    }
    return cloned;
}
