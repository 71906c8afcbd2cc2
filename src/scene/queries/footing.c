// A character stands on a gentle surface, in a gentle crease between steep ones, or on the brink of
// a step. The last is for its round foot, which meets a step's edge at a steep angle.
#include "scene/queries/footing.h"

#include "base/memory.h"

enum {
    // Sliding off a brink goes in short falls, which follow its curve.
    FALLS_PER_STEP = 4,
    MAX_FALLS = 16
};

// Where to look for the top of a step, in radii beyond the point that the foot touches.
static const float TOP_DISTANCES[] = {0.02f, 0.5f, 1};

// Deflects a fall from what it met, unless it stands there.
static sp_footing land(const sp_walker *walker, sp_slide *fall)
{
    sp_vec3 normal = fall->hit.normal;
    if (normal.y < walker->slope_cosine) {
        sp_slide_deflect(fall, normal);
        if (!sp_slide_is_turned(fall, walker->slope_sine)) {
            return (sp_footing){fall->position};
        }
        normal = sp_vec3_normalize(sp_vec3_subtract(fall->offset, fall->wish));
    }
    float height = fall->position.y + walker->body.shape.radius * (1 - normal.y);
    return (sp_footing){fall->position, fall->hit.object, normal, height};
}

// Where a character would come to stand if it slid off a brink, unless that is below `lowest`.
static sp_footing find_floor(const sp_walker *walker, sp_vec3 position, float lowest)
{
    float radius = walker->body.shape.radius;
    float drop = fmaxf(radius, walker->step_height) / (FALLS_PER_STEP * walker->slope_sine);
    for (int i = 0; i < MAX_FALLS && position.y + radius >= lowest; i++) {
        sp_slide fall = sp_slide_start(&walker->body, position, (sp_vec3){0, -drop, 0});
        while (sp_slide_advance(&fall)) {
            sp_footing floor = land(walker, &fall);
            if (floor.ground.id) {
                return floor.height >= lowest ? floor : (sp_footing){0};
            }
        }
        position = fall.position;
    }
    return (sp_footing){0};
}

static sp_hit cast(const sp_walker *walker, sp_vec3 origin, sp_vec3 direction, float distance)
{
    return sp_scene_cast_ray(walker->body.scene, (sp_ray){origin, direction}, distance,
                             &walker->body.filter);
}

// The gentle surface just beyond a steep contact, if there is one within a step of its height.
static sp_footing find_top(const sp_walker *walker, const sp_slide *fall)
{
    const sp_sweep_hit *hit = &fall->hit;
    float radius = walker->body.shape.radius;
    sp_vec3 above = {fall->position.x, hit->point.y + walker->step_height, fall->position.z};
    sp_vec3 ahead = sp_vec3_normalize((sp_vec3){-hit->normal.x, 0, -hit->normal.z});
    float to_contact = sp_vec3_length(sp_level(sp_vec3_subtract(hit->point, above)));
    sp_hit wall = cast(walker, above, ahead, to_contact + radius);
    float height = hit->point.y;
    for (size_t i = 0; i < SP_COUNT_OF(TOP_DISTANCES); i++) {
        float distance = to_contact + TOP_DISTANCES[i] * radius;
        if (wall.object.id && distance >= wall.distance) {
            break;
        }
        sp_hit top = cast(walker, sp_vec3_step(above, ahead, distance), (sp_vec3){0, -1, 0},
                          2 * walker->step_height);
        height = top.object.id ? fmaxf(height, top.point.y) : height;
        if (top.normal.y >= walker->slope_cosine) {
            return (sp_footing){fall->position, hit->object, top.normal, height};
        }
    }
    return (sp_footing){0};
}

// A steep contact holds a character if it is the side of a step: it has a top, and a floor that is
// not far below that.
static sp_footing perch(const sp_walker *walker, const sp_slide *fall)
{
    sp_footing top = fall->hit.normal.y > 0 ? find_top(walker, fall) : (sp_footing){0};
    if (!top.ground.id) {
        return top;
    }
    sp_footing floor = find_floor(walker, top.position, top.height - walker->step_height);
    float slop = sp_body_slop(&walker->body, top.position);
    return floor.ground.id && floor.position.y < top.position.y - slop ? top : floor;
}

sp_footing sp_walker_descend(const sp_walker *walker, sp_vec3 position, float distance)
{
    sp_slide fall = sp_slide_start(&walker->body, position, (sp_vec3){0, -distance, 0});
    while (sp_slide_advance(&fall)) {
        sp_footing footing = land(walker, &fall);
        footing = footing.ground.id ? footing : perch(walker, &fall);
        if (footing.ground.id) {
            return footing;
        }
    }
    return (sp_footing){fall.position};
}
