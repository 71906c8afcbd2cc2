// The nearest triangle along a ray.
#include "scene/tree.h"

// Twice a triangle's area, pointing to its front.
static sp_vec3 area_of(sp_vec3 a, sp_vec3 b, sp_vec3 c)
{
    return sp_vec3_cross(sp_vec3_subtract(b, a), sp_vec3_subtract(c, a));
}

// Of two at one distance, the first in the scene and then in the mesh wins, whatever the tree.
static void try_triangle(sp_probe *probe, const sp_candidate *candidate)
{
    sp_candidate *best = probe->user;
    const sp_vec3 *corners = candidate->corners;
    float distance;
    if (!sp_ray_hits_triangle(probe->ray, corners[0], corners[1], corners[2], &distance)) {
        return;
    }
    bool shows = candidate->double_sided ||
                 sp_vec3_dot(area_of(corners[0], corners[1], corners[2]), probe->ray.direction) < 0;
    bool earlier = candidate->object == best->object && candidate->triangle < best->triangle;
    if (shows && (distance < probe->limit || (distance == probe->limit && earlier))) {
        probe->limit = distance;
        *best = *candidate;
    }
}

static sp_hit describe_hit(const sp_scene *scene, const sp_probe *probe, const sp_candidate *best)
{
    const sp_vec3 *corners = best->corners;
    sp_vec3 point = sp_ray_at(probe->ray, probe->limit);
    sp_vec3 area = area_of(corners[0], corners[1], corners[2]);
    sp_vec3 normal = sp_vec3_normalize(area);
    float whole = sp_vec3_dot(area, normal);
    float second = sp_vec3_dot(area_of(corners[0], point, corners[2]), normal) / whole;
    float third = sp_vec3_dot(area_of(corners[0], corners[1], point), normal) / whole;
    second = sp_clamp(second, 0, 1);
    third = sp_clamp(third, 0, 1 - second);
    return (sp_hit){
        .object = {sp_id_at(&scene->objects, best->object)},
        .triangle = best->triangle,
        .distance = probe->limit,
        .point = point,
        .normal = sp_vec3_scale(normal, sp_vec3_dot(normal, probe->ray.direction) > 0 ? -1 : 1),
        .weights = best->swapped ? (sp_vec2){third, second} : (sp_vec2){second, third},
    };
}

sp_hit sp_scene_pick(sp_scene *scene, sp_ray ray)
{
    if (!sp_scene_exists(scene) || !sp_check_vec3("the ray's origin", ray.origin) ||
        !sp_check_vec3("the ray's direction", ray.direction)) {
        return (sp_hit){0};
    }
    sp_candidate best = {0};
    sp_probe probe = {ray, 0, FLT_MAX, SP_OBJECT_NO_PICK, try_triangle, &best};
    sp_probe_scene(scene, &probe);
    return best.object ? describe_hit(scene, &probe, &best) : (sp_hit){0};
}
