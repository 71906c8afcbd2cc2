// Transforms without perspective, and the boxes that they carry.
#ifndef SP_SCENE_AFFINE_H
#define SP_SCENE_AFFINE_H

#include "scene/values.h"

// One column of a matrix: it gives one coordinate of a transformed point.
typedef struct sp_affine_column {
    sp_vec3 weights;
    float offset;
} sp_affine_column;

// The first three columns of a matrix, as the vertex shader takes them.
typedef struct sp_affine {
    sp_affine_column x, y, z;
} sp_affine;

// A box along the axes, from center - extent to center + extent.
typedef struct sp_box {
    sp_vec3 center;
    sp_vec3 extent;
} sp_box;

static inline sp_affine_column sp_affine_column_of(const sp_mat4 *m, int i)
{
    return (sp_affine_column){{m->m[0][i], m->m[1][i], m->m[2][i]}, m->m[3][i]};
}

static inline sp_affine sp_affine_from_matrix(const sp_mat4 *m)
{
    return (sp_affine){sp_affine_column_of(m, 0), sp_affine_column_of(m, 1),
                       sp_affine_column_of(m, 2)};
}

static inline sp_mat4 sp_affine_to_matrix(const sp_affine *a)
{
    return (sp_mat4){{
        {a->x.weights.x, a->y.weights.x, a->z.weights.x, 0},
        {a->x.weights.y, a->y.weights.y, a->z.weights.y, 0},
        {a->x.weights.z, a->y.weights.z, a->z.weights.z, 0},
        {a->x.offset, a->y.offset, a->z.offset, 1},
    }};
}

static inline sp_affine_column sp_affine_mix(const sp_affine *a, sp_affine_column column)
{
    sp_vec3 by = column.weights;
    sp_vec3 weights = sp_vec3_scale(a->x.weights, by.x);
    weights = sp_vec3_step(sp_vec3_step(weights, a->y.weights, by.y), a->z.weights, by.z);
    float offset = a->x.offset * by.x + a->y.offset * by.y + a->z.offset * by.z;
    return (sp_affine_column){weights, offset + column.offset};
}

// `a`, then `b`.
static inline sp_affine sp_affine_multiply(const sp_affine *a, const sp_affine *b)
{
    return (sp_affine){sp_affine_mix(a, b->x), sp_affine_mix(a, b->y), sp_affine_mix(a, b->z)};
}

// The same arithmetic as in SceneTransform(), so that the two agree.
static inline bool sp_affine_mirrors(const sp_affine *a)
{
    return sp_vec3_dot(a->x.weights, sp_vec3_cross(a->y.weights, a->z.weights)) < 0;
}

static inline sp_vec3 sp_affine_point(const sp_affine *a, sp_vec3 point)
{
    return (sp_vec3){sp_vec3_dot(a->x.weights, point) + a->x.offset,
                     sp_vec3_dot(a->y.weights, point) + a->y.offset,
                     sp_vec3_dot(a->z.weights, point) + a->z.offset};
}

// How far a box reaches from its centre along a direction, in lengths of it.
static inline float sp_box_reach(const sp_box *box, sp_vec3 direction)
{
    return sp_vec3_dot(sp_vec3_abs(direction), box->extent);
}

// The least box around a transformed one.
static inline sp_box sp_affine_box(const sp_affine *a, const sp_box *box)
{
    return (sp_box){sp_affine_point(a, box->center),
                    {sp_box_reach(box, a->x.weights), sp_box_reach(box, a->y.weights),
                     sp_box_reach(box, a->z.weights)}};
}

static inline sp_box sp_box_from_bounds(sp_bounds bounds)
{
    sp_vec3 low = sp_vec3_scale(bounds.min, 0.5f);
    sp_vec3 high = sp_vec3_scale(bounds.max, 0.5f);
    return (sp_box){sp_vec3_add(low, high), sp_vec3_subtract(high, low)};
}

static inline sp_bounds sp_box_to_bounds(sp_box box)
{
    return (sp_bounds){sp_vec3_subtract(box.center, box.extent),
                       sp_vec3_add(box.center, box.extent)};
}

#endif
