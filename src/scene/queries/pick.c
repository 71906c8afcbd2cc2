// The nearest triangle along a ray.
#include "scene/queries/probe.h"

// Twice a triangle's area, pointing to its front.
static sp_vec3 area_of(sp_vec3 a, sp_vec3 b, sp_vec3 c)
{
    return sp_vec3_cross(sp_vec3_subtract(b, a), sp_vec3_subtract(c, a));
}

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
    bool earlier = sp_candidate_precedes(candidate, best);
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

static sp_hit cast(sp_scene *scene, sp_probe probe)
{
    if (!sp_scene_exists(scene) || !sp_check_vec3("the ray's origin", probe.ray.origin) ||
        !sp_check_vec3("the ray's direction", probe.ray.direction)) {
        return (sp_hit){0};
    }
    sp_candidate best = {0};
    probe.visit = try_triangle;
    probe.user = &best;
    sp_probe_scene(scene, &probe);
    return best.object ? describe_hit(scene, &probe, &best) : (sp_hit){0};
}

sp_hit sp_scene_pick(sp_scene *scene, sp_ray ray)
{
    return cast(scene, (sp_probe){ray, .limit = FLT_MAX, .left_out = SP_OBJECT_NO_PICK});
}

sp_hit sp_scene_cast_ray(sp_scene *scene, sp_ray ray, float max_distance,
                         const sp_object_filter *filter)
{
    float limit = max_distance == INFINITY ? FLT_MAX : max_distance;
    if (!sp_check_amount("max_distance", limit)) {
        return (sp_hit){0};
    }
    return cast(scene, (sp_probe){ray, .limit = limit, .left_out = SP_OBJECT_NO_COLLISION,
                                  .filter = filter ? *filter : (sp_object_filter){0}});
}
