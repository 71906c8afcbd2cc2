#include "scene/queries/slide.h"

enum {
    MAX_PUSHES = 8,
    // A sweep may leave a body this many slops inside what is flush with a surface that it is on.
    HARMLESS_SLOPS = 3
};

// In radii: a body that has gone farther is no longer at the surfaces that it met before.
#define SAME_PLACE 0.01f

// A leg that is less than this share of the wish is head on, and its direction is mostly rounding.
#define LEAST_LEG 1e-3f

bool sp_slide_advance(sp_slide *slide)
{
    if (slide->legs++ == SP_MAX_SLIDES) {
        return false;
    }
    slide->hit = sp_body_sweep(slide->body, slide->position, slide->offset);
    sp_vec3 gone = sp_vec3_scale(slide->offset, slide->hit.fraction);
    slide->position = sp_vec3_add(slide->position, gone);
    slide->wish = sp_vec3_scale(slide->wish, 1 - slide->hit.fraction);
    slide->offset = sp_vec3_scale(slide->offset, 1 - slide->hit.fraction);
    if (sp_vec3_length(gone) > SAME_PLACE * slide->body->shape.radius) {
        slide->normal_count = 0;
    }
    return slide->hit.object.id != 0;
}

// The second time takes off the rounding of the first, which counts if little is left.
static sp_vec3 along_plane(sp_vec3 v, sp_vec3 normal)
{
    v = sp_vec3_step(v, normal, -sp_vec3_dot(v, normal));
    return sp_vec3_step(v, normal, -sp_vec3_dot(v, normal));
}

// Of the wish's projections that enter no surface, the longest is the nearest to it.
static void consider(sp_slide *slide, sp_vec3 leg)
{
    float length = sp_vec3_length(leg);
    for (int i = 0; i < slide->normal_count; i++) {
        if (sp_vec3_dot(leg, slide->normals[i]) < -SP_LEAST_APPROACH / 2 * length) {
            return;
        }
    }
    if (length > sp_vec3_length(slide->offset) &&
        length > LEAST_LEG * sp_vec3_length(slide->wish)) {
        slide->offset = leg;
    }
}

void sp_slide_deflect(sp_slide *slide, sp_vec3 normal)
{
    slide->normals[slide->normal_count++] = normal;
    slide->offset = (sp_vec3){0};
    consider(slide, slide->wish);
    for (int i = 0; i < slide->normal_count; i++) {
        consider(slide, along_plane(slide->wish, slide->normals[i]));
        for (int k = 0; k < i; k++) {
            sp_vec3 crease = sp_vec3_normalize(sp_vec3_cross(slide->normals[i], slide->normals[k]));
            consider(slide, sp_vec3_scale(crease, sp_vec3_dot(slide->wish, crease)));
        }
    }
}

sp_vec3 sp_body_push_out(const sp_body *body, sp_vec3 position, float level_y)
{
    for (int i = 0; i < MAX_PUSHES; i++) {
        sp_sweep_hit overlap = sp_body_deepest(body, position);
        float slop = sp_body_slop(body, position);
        if (overlap.depth <= HARMLESS_SLOPS * slop) {
            break;
        }
        sp_vec3 way_out =
            overlap.normal.y >= level_y ? (sp_vec3){0, 1 / overlap.normal.y, 0} : overlap.normal;
        sp_slide slide = sp_slide_start(body, position, sp_vec3_scale(way_out, overlap.depth));
        while (sp_slide_advance(&slide)) {
            sp_slide_deflect(&slide, slide.hit.normal);
        }
        if (sp_vec3_distance(slide.position, position) <= slop) {
            break;
        }
        position = slide.position;
    }
    return position;
}
