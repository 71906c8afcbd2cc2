// Transforms without perspective, and the boxes that they carry.
//
// Vectors here have a fourth number that means nothing, so that a compiler can work on each as one
// SIMD register. The last column of a matrix is such a number too.
#ifndef SP_SCENE_AFFINE_H
#define SP_SCENE_AFFINE_H

#include "scene/rows.h"
#include "scene/values.h"

#include <string.h>

// A box along the axes, from center - extent to center + extent.
typedef struct sp_box {
    sp_vec4 center;
    sp_vec4 extent;
} sp_box;

static inline sp_vec3 sp_narrow(sp_vec4 v)
{
    return (sp_vec3){v.x, v.y, v.z};
}

static inline sp_vec4 sp_widen(sp_vec3 v)
{
    return (sp_vec4){v.x, v.y, v.z, 0};
}

static inline sp_vec4 sp_vec4_abs(sp_vec4 v)
{
    return (sp_vec4){fabsf(v.x), fabsf(v.y), fabsf(v.z), fabsf(v.w)};
}

static inline sp_vec4 sp_row_of(const sp_mat4 *m, int row)
{
    return (sp_vec4){m->m[row][0], m->m[row][1], m->m[row][2], m->m[row][3]};
}

// x * by.x + y * by.y + z * by.z.
static inline sp_vec4 sp_mix(sp_vec4 x, sp_vec4 y, sp_vec4 z, sp_vec4 by)
{
    return sp_vec4_add(sp_vec4_add(sp_vec4_scale(x, by.x), sp_vec4_scale(y, by.y)),
                       sp_vec4_scale(z, by.z));
}

static inline sp_vec4 sp_affine_direction(const sp_mat4 *m, sp_vec4 direction)
{
    return sp_mix(sp_row_of(m, 0), sp_row_of(m, 1), sp_row_of(m, 2), direction);
}

static inline sp_vec3 sp_affine_point(const sp_mat4 *m, sp_vec3 point)
{
    return sp_narrow(sp_vec4_add(sp_affine_direction(m, sp_widen(point)), sp_row_of(m, 3)));
}

// The same arithmetic as in SceneTransform(), so that the two agree.
static inline bool sp_affine_mirrors(const sp_mat4 *m)
{
    sp_vec3 x = {m->m[0][0], m->m[1][0], m->m[2][0]};
    sp_vec3 y = {m->m[0][1], m->m[1][1], m->m[2][1]};
    sp_vec3 z = {m->m[0][2], m->m[1][2], m->m[2][2]};
    return sp_vec3_dot(x, sp_vec3_cross(y, z)) < 0;
}

// The least box around a transformed one.
static inline sp_box sp_affine_box(const sp_mat4 *m, const sp_box *box)
{
    return (sp_box){
        sp_vec4_add(sp_affine_direction(m, box->center), sp_row_of(m, 3)),
        sp_mix(sp_vec4_abs(sp_row_of(m, 0)), sp_vec4_abs(sp_row_of(m, 1)),
               sp_vec4_abs(sp_row_of(m, 2)), box->extent),
    };
}

static inline sp_box sp_box_from_bounds(sp_bounds bounds)
{
    sp_vec4 low = sp_vec4_scale(sp_widen(bounds.min), 0.5f);
    sp_vec4 high = sp_vec4_scale(sp_widen(bounds.max), 0.5f);
    return (sp_box){sp_vec4_add(low, high), sp_vec4_subtract(high, low)};
}

static inline sp_bounds sp_box_to_bounds(sp_box box)
{
    return (sp_bounds){sp_narrow(sp_vec4_subtract(box.center, box.extent)),
                       sp_narrow(sp_vec4_add(box.center, box.extent))};
}

#endif
