// Moving a body along what it meets.
#ifndef SP_SCENE_QUERIES_SLIDE_H
#define SP_SCENE_QUERIES_SLIDE_H

#include "scene/queries/sweep.h"

enum {
    SP_MAX_SLIDES = 8
};

// Each leg is the nearest thing to the wish that the surfaces in touch allow. So every leg gains
// ground, and a body that is pressed into a corner comes to rest.
typedef struct sp_slide {
    const sp_body *body;
    sp_vec3 position;
    sp_vec3 wish;     // What is left of the move that was asked for.
    sp_vec3 offset;   // The next leg.
    sp_sweep_hit hit; // What ended the last.
    int legs;
    sp_vec3 normals[SP_MAX_SLIDES];
    int normal_count;
} sp_slide;

static inline sp_vec3 sp_level(sp_vec3 v)
{
    return (sp_vec3){v.x, 0, v.z};
}

static inline sp_slide sp_slide_start(const sp_body *body, sp_vec3 position, sp_vec3 wish)
{
    return (sp_slide){body, position, wish, wish};
}

// Goes one leg. Returns whether it met something, which the caller may then deflect it from.
bool sp_slide_advance(sp_slide *slide);

// Keeps the next legs out of a surface. Call it at most once for each leg.
void sp_slide_deflect(sp_slide *slide, sp_vec3 normal);

// Whether what is left of the wish has been turned by more than the angle with this cosine.
static inline bool sp_slide_is_turned(const sp_slide *slide, float cosine)
{
    return sp_vec3_length(slide->offset) < cosine * sp_vec3_length(slide->wish);
}

// Frees a body from what it overlaps, as far as it can without passing through anything else. From
// surfaces whose normal has at least `level_y`, it rises straight up.
sp_vec3 sp_body_push_out(const sp_body *body, sp_vec3 position, float level_y);

#endif
