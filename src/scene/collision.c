#include "scene/collision.h"

#include "scene/tree.h"

enum {
    MAX_ADVANCES = 32,
    MAX_SLIDES = 4
};

// In radii: how near counts as touching, and how far a slide then keeps off, so that the edges
// between the triangles of a flat wall never catch it.
#define TOUCH 1e-4f
#define SKIN 2e-3f

// The sine of the shallowest approach that counts. Less is rounding, on a slide along the surface.
#define LEAST_APPROACH 1e-5f

// The cosine above which two directions count as one.
#define PARALLEL 0.9999f

// From the nearest point of a segment to the origin.
static sp_vec3 away_from_segment(sp_vec3 a, sp_vec3 b)
{
    sp_vec3 along = sp_vec3_subtract(b, a);
    float share = sp_clamp(-sp_vec3_dot(a, along) / sp_vec3_dot(along, along), 0, 1);
    return sp_vec3_scale(sp_vec3_step(a, along, share), -1);
}

// From the nearest point of a triangle, which has this unit normal, to a point.
static sp_vec3 away_from_triangle(const sp_vec3 corners[3], sp_vec3 normal, sp_vec3 point)
{
    sp_vec3 away = sp_vec3_scale(normal, sp_vec3_dot(normal, sp_vec3_subtract(point, corners[0])));
    float least = INFINITY;
    for (int i = 0; i < 3; i++) {
        sp_vec3 a = sp_vec3_subtract(corners[i], point);
        sp_vec3 b = sp_vec3_subtract(corners[(i + 1) % 3], point);
        bool beyond_edge = sp_vec3_dot(sp_vec3_cross(a, sp_vec3_subtract(b, a)), normal) < 0;
        sp_vec3 from_edge = away_from_segment(a, b);
        if (beyond_edge && sp_vec3_dot(from_edge, from_edge) < least) {
            least = sp_vec3_dot(from_edge, from_edge);
            away = from_edge;
        }
    }
    return away;
}

// The distance to a triangle is convex along a line, so Newton's method from the start closes in
// on the first touch without passing it, and a distance that has stopped falling never falls again.
static void try_triangle(sp_probe *probe, const sp_candidate *candidate)
{
    sp_vec3 corners[3];
    for (int i = 0; i < 3; i++) {
        corners[i] = sp_vec3_subtract(candidate->corners[i], probe->ray.origin);
    }
    sp_vec3 normal = sp_vec3_normalize(sp_vec3_cross(sp_vec3_subtract(corners[1], corners[0]),
                                                     sp_vec3_subtract(corners[2], corners[0])));
    bool behind = sp_vec3_dot(normal, corners[0]) > 0;
    if (sp_vec3_is_zero(normal) || (behind && !candidate->double_sided)) {
        return;
    }
    sp_vec3 offset = probe->ray.direction;
    float share = 0;
    for (int i = 0; i < MAX_ADVANCES && share < probe->limit; i++) {
        sp_vec3 away = away_from_triangle(corners, normal, sp_vec3_scale(offset, share));
        float gap = sp_vec3_length(away) - probe->radius;
        away = sp_vec3_is_zero(away) ? normal : sp_vec3_normalize(away);
        float approach = -sp_vec3_dot(away, offset);
        if (approach <= LEAST_APPROACH * sp_vec3_length(offset)) {
            return;
        }
        float next = fmaxf(share + gap / approach, 0);
        bool touches = gap <= TOUCH * probe->radius || next == share || i == MAX_ADVANCES - 1;
        if (touches && next < probe->limit) {
            probe->limit = next;
            // Next to a joint in a flat wall, an edge ties with the face beside it.
            float facing = sp_vec3_dot(away, normal);
            *(sp_vec3 *)probe->user =
                fabsf(facing) > PARALLEL ? sp_vec3_scale(normal, copysignf(1, facing)) : away;
        }
        share = next;
    }
}

sp_contact sp_sweep_scene(sp_scene *scene, sp_sweep sweep)
{
    sp_vec3 normal = {0};
    sp_probe probe = {{sweep.origin, sweep.offset}, sweep.radius, 1,
                      SP_OBJECT_NO_COLLISION,       try_triangle, &normal};
    if (!sp_vec3_is_zero(sweep.offset)) {
        sp_probe_scene(scene, &probe);
    }
    return (sp_contact){probe.limit, normal};
}

// What is left of an offset along a surface or, where that would push into the surface met before,
// along the crease between the two.
static sp_vec3 deflect(sp_vec3 offset, sp_vec3 normal, sp_vec3 previous)
{
    sp_vec3 along = sp_vec3_step(offset, normal, -sp_vec3_dot(offset, normal));
    if (sp_vec3_dot(along, previous) >= 0 || sp_vec3_dot(normal, previous) > PARALLEL) {
        return along;
    }
    sp_vec3 crease = sp_vec3_normalize(sp_vec3_cross(normal, previous));
    return sp_vec3_scale(crease, sp_vec3_dot(offset, crease));
}

sp_vec3 sp_slide(sp_scene *scene, sp_sweep sweep, bool level)
{
    sp_vec3 previous = {0};
    for (int i = 0; i < MAX_SLIDES; i++) {
        sp_contact contact = sp_sweep_scene(scene, sweep);
        sweep.origin = sp_vec3_step(sweep.origin, sweep.offset, contact.share);
        if (contact.share == 1) {
            break;
        }
        sp_vec3 normal = contact.normal;
        normal = level ? sp_vec3_normalize((sp_vec3){normal.x, 0, normal.z}) : normal;
        sweep.origin = sp_vec3_step(sweep.origin, normal, SKIN * sweep.radius);
        sweep.offset = deflect(sp_vec3_scale(sweep.offset, 1 - contact.share), normal, previous);
        previous = normal;
    }
    return sweep.origin;
}
