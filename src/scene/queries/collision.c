#include "scene/collision.h"

#include "scene/heavy.h"
#include "scene/queries/slide.h"

enum {
    MAX_SLIDES = 4
};

#define DEFAULT_RADIUS 0.3f

// In radii: how far a camera that slides keeps off a surface.
#define SKIN 2e-3f

// The cosine above which two directions count as one.
#define PARALLEL 0.9999f

// In radii: a target with less room around it than this is cramped, and the thinnest that the way
// from it then gets.
#define ROOM_NEEDED 2
#define THINNEST (1.0f / 16)

static sp_body body_of(const sp_controller *controller)
{
    return (sp_body){controller->collide_with, controller->filter,
                     .shape.radius = controller->radius > 0 ? controller->radius : DEFAULT_RADIUS};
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

static sp_vec3 slide(const sp_controller *controller, sp_vec3 offset, bool level)
{
    sp_body body = body_of(controller);
    sp_vec3 position = controller->position;
    sp_vec3 previous = {0};
    for (int i = 0; i < MAX_SLIDES; i++) {
        sp_sweep_hit hit = sp_body_sweep(&body, position, offset);
        position = sp_vec3_step(position, offset, hit.fraction);
        if (hit.fraction == 1) {
            break;
        }
        sp_vec3 normal = level ? sp_vec3_normalize(sp_level(hit.normal)) : hit.normal;
        position = sp_vec3_step(position, normal, SKIN * body.shape.radius);
        offset = deflect(sp_vec3_scale(offset, 1 - hit.fraction), normal, previous);
        previous = normal;
    }
    return position;
}

// The whole sphere could not leave a target that stands by a wall at even a slight angle toward
// that wall. So a thinner one finds the way, which grows smoothly with the room around the target.
static sp_reach reach(const sp_controller *controller, sp_vec3 target, sp_vec3 offset)
{
    sp_body body = body_of(controller);
    sp_body around = body;
    around.shape.radius *= ROOM_NEEDED;
    float room = fmaxf(1 - sp_body_deepest(&around, target).depth / around.shape.radius, 0);
    body.shape.radius *= fmaxf(room * room, THINNEST);
    return (sp_reach){sp_body_sweep(&body, target, offset).fraction, room < 1};
}

static sp_vec3 keep_clear(const sp_controller *controller, sp_vec3 eye)
{
    sp_body body = body_of(controller);
    return sp_body_push_out(&body, eye, 1);
}

const sp_camera_collision *const sp_heavy_camera_collision =
    &(const sp_camera_collision){slide, reach, keep_clear};
