// The public sweeps and overlaps, and their checks.
#include "scene/queries/sweep.h"
#include "scene/scene.h"

static bool check_shape(const sp_scene *scene, sp_capsule capsule)
{
    return sp_scene_exists(scene) && sp_check_vec3("the shape's position", capsule.start) &&
           sp_check_vec3("the capsule's end", capsule.end) &&
           ((capsule.radius > 0 && capsule.radius <= FLT_MAX) ||
            sp_fail("radius is %g, but must be finite and above 0", capsule.radius));
}

static sp_body body_of(sp_scene *scene, sp_capsule capsule, const sp_object_filter *filter)
{
    return (sp_body){scene, filter ? *filter : (sp_object_filter){0}, capsule};
}

sp_sweep_hit sp_scene_sweep_capsule(sp_scene *scene, sp_capsule capsule, sp_vec3 offset,
                                    const sp_object_filter *filter)
{
    if (!check_shape(scene, capsule) || !sp_check_vec3("offset", offset)) {
        return (sp_sweep_hit){.fraction = 1};
    }
    sp_body body = body_of(scene, capsule, filter);
    return sp_body_sweep(&body, (sp_vec3){0}, offset);
}

sp_sweep_hit sp_scene_sweep_sphere(sp_scene *scene, sp_vec3 center, float radius, sp_vec3 offset,
                                   const sp_object_filter *filter)
{
    return sp_scene_sweep_capsule(scene, (sp_capsule){center, center, radius}, offset, filter);
}

int sp_scene_overlap_capsule(sp_scene *scene, sp_capsule capsule, const sp_object_filter *filter,
                             sp_object *objects, int capacity)
{
    if (!check_shape(scene, capsule)) {
        return 0;
    }
    if (capacity < 0 || (capacity && !objects)) {
        return sp_fail("capacity is %d%s", capacity, capacity < 0 ? "" : ", but objects is NULL");
    }
    sp_body body = body_of(scene, capsule, filter);
    return sp_body_overlaps(&body, (sp_vec3){0}, objects, capacity);
}

int sp_scene_overlap_sphere(sp_scene *scene, sp_vec3 center, float radius,
                            const sp_object_filter *filter, sp_object *objects, int capacity)
{
    return sp_scene_overlap_capsule(scene, (sp_capsule){center, center, radius}, filter, objects,
                                    capacity);
}
