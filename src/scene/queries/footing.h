// Lowering a character until it stands.
#ifndef SP_SCENE_QUERIES_FOOTING_H
#define SP_SCENE_QUERIES_FOOTING_H

#include "scene/queries/slide.h"

// A mover's settings, with the defaults filled in.
typedef struct sp_walker {
    sp_body body;      // Its position is that of the feet.
    float step_height; // With a little to spare, so that a ledge of just that height is climbed.
    float slope_cosine;
    float slope_sine;
    float gravity;
} sp_walker;

typedef struct sp_footing {
    sp_vec3 position;
    sp_object ground; // Zero if it does not stand.
    sp_vec3 normal;
    float height; // Of what it stands on. On a slope or an edge, that is above its feet.
} sp_footing;

// Lets a character down by up to `distance`. It slides off what is too steep to stand on.
sp_footing sp_walker_descend(const sp_walker *walker, sp_vec3 position, float distance);

#endif
