// Attribute set-up, for triangles that are known to show. Only here do their vertices get more than
// a position.
#include "gfx/cpu/stages/edges.h"
#include "gfx/cpu/stages/records.h"

// Every slot's first corner, in whole vectors, then their second, then their third.
typedef struct corner_ids {
    sp_row vertices;
    sp_row instances;
} corner_ids;

// A value at corner 0, and its steps along x and y.
typedef struct plane {
    sp_vf start;
    sp_vf dx;
    sp_vf dy;
} plane;

// A vector of the group's triangles.
typedef struct triangles {
    plane corners[2];     // The weights of corners 1 and 2, on the screen.
    sp_vf k[2];           // Corner 0's w over theirs.
    plane perspective[2]; // The weights of vertices 1 and 2, whose steps are to be divided by Q.
    plane linear[2];      // Their weights on the screen.
    sp_vi derived;
} triangles;

SP_INLINE sp_vf *coefficient(sp_group *group, int which, int vector)
{
    return (sp_vf *)group->coefficients[which].f + vector;
}

SP_INLINE void set_plane(sp_group *group, int which, int vector, plane value)
{
    *coefficient(group, which, vector) = value.start;
    *coefficient(group, which + 1, vector) = value.dx;
    *coefficient(group, which + 2, vector) = value.dy;
}

// The plane that rises by `first` and `second` as the two weights go from 0 to 1.
SP_INLINE plane combine(const plane weights[2], sp_vf start, sp_vf first, sp_vf second)
{
    return (plane){start, first * weights[0].dx + second * weights[1].dx,
                   first * weights[0].dy + second * weights[1].dy};
}

SP_INLINE plane select_plane(sp_vi mask, plane if_set, plane if_clear)
{
    return (plane){sp_select(mask, if_set.start, if_clear.start),
                   sp_select(mask, if_set.dx, if_clear.dx),
                   sp_select(mask, if_set.dy, if_clear.dy)};
}

static void apply_derivations(sp_worker *worker, int vector, triangles *t)
{
    sp_group *group = &worker->group;
    _Alignas(64) uint32_t offsets[SP_LANES];
    *(sp_vi *)offsets =
        ((const sp_vi *)group->triangles)[vector] + (t->derived & (int32_t)sizeof(sp_cpu_triangle));
    sp_derivation_lanes derivation = sp_load_derivations(worker->round->bin_memory, offsets);
    for (int vertex = 0; vertex < 2; vertex++) {
        const sp_vf *weights = derivation.weights[vertex];
        plane perspective = combine(t->corners, weights[0], (weights[1] - weights[0]) * t->k[0],
                                    (weights[2] - weights[0]) * t->k[1]);
        sp_vf w = derivation.vertex_w[vertex];
        plane linear = combine(t->corners, weights[0] * w, (weights[1] * t->k[0] - weights[0]) * w,
                               (weights[2] * t->k[1] - weights[0]) * w);
        t->perspective[vertex] = select_plane(t->derived, perspective, t->perspective[vertex]);
        t->linear[vertex] = select_plane(t->derived, linear, t->linear[vertex]);
    }
    sp_vf *w = coefficient(group, SP_CORNER_W, vector);
    *w = sp_select(t->derived, derivation.corner_w, *w);
}

static void set_coefficients(sp_worker *worker, int vector, triangles *t)
{
    sp_group *group = &worker->group;
    const uint32_t *offsets = &group->triangles[vector * SP_LANES];
    sp_corner_lanes corners = sp_load_corners(worker->round->bin_memory, offsets);
    sp_slope_lanes slopes = sp_load_slopes(worker->round->bin_memory, offsets);
    const sp_vi *x = corners.x;
    const sp_vi *y = corners.y;
    sp_vf scale = (float)SP_SUBPIXELS / sp_triangle_area(x, y);
    t->corners[0] =
        (plane){.dx = sp_to_float(y[2] - y[0]) * scale, .dy = sp_to_float(x[0] - x[2]) * scale};
    t->corners[1] =
        (plane){.dx = sp_to_float(y[0] - y[1]) * scale, .dy = sp_to_float(x[1] - x[0]) * scale};
    SP_UNROLL
    for (int i = 0; i < 2; i++) {
        t->k[i] = slopes.perspective[i];
        t->linear[i] = t->corners[i];
        t->perspective[i] =
            (plane){.dx = t->corners[i].dx * t->k[i], .dy = t->corners[i].dy * t->k[i]};
    }
    t->derived = (corners.flags & SP_TRIANGLE_DERIVED) != 0;
    group->affine &= !sp_any((t->k[0] != 1) | (t->k[1] != 1));

    int32_t left = worker->tile.x * SP_SUBPIXELS + SP_SUBPIXELS / 2;
    int32_t top = worker->tile.y * SP_SUBPIXELS + SP_SUBPIXELS / 2;
    *coefficient(group, SP_ORIGIN_X, vector) = sp_to_float(left - x[0]) / SP_SUBPIXELS;
    *coefficient(group, SP_ORIGIN_Y, vector) = sp_to_float(top - y[0]) / SP_SUBPIXELS;
    *coefficient(group, SP_FRONT_FACING, vector) = (sp_vf)((corners.flags & SP_TRIANGLE_BACK) == 0);
    set_plane(group, SP_PLANE_Q, vector,
              combine(t->corners, sp_splat(1), t->k[0] - 1, t->k[1] - 1));
    if (worker->draw->pipeline->has_rare_inputs) {
        float units = worker->round->pass.depth_scale;
        set_plane(group, SP_PLANE_DEPTH, vector,
                  (plane){corners.depth / units, slopes.depth_dx / units, slopes.depth_dy / units});
        set_plane(group, SP_PLANE_CORNER_1, vector, t->corners[0]);
        set_plane(group, SP_PLANE_CORNER_2, vector, t->corners[1]);
    }
}

// The vertex shader's outputs hold `vectors` for each corner.
SP_INLINE void set_varyings(sp_worker *worker, int vector, int vectors, const triangles *t,
                            bool derived)
{
    const sp_cpu_pipeline *pipeline = worker->draw->pipeline;
    const int *first = pipeline->first_varying;
    for (int v = 0; v < first[SP_VARYING_KINDS]; v++) {
        const sp_vf *values =
            SP_FLOATS(&worker->outputs[pipeline->varyings[v].output_row]) + vector;
        sp_slot_values *result = worker->group.varyings[v];
        sp_vf start = values[0];
        if (v < first[SP_VARYING_FLAT]) {
            const plane *weights = v < first[SP_VARYING_LINEAR] ? t->perspective : t->linear;
            sp_vf rises[2] = {values[vectors] - start, values[2 * vectors] - start};
            plane steps = combine(weights, start, rises[0], rises[1]);
            ((sp_vf *)result[1].f)[vector] = steps.dx;
            ((sp_vf *)result[2].f)[vector] = steps.dy;
            if (derived) {
                sp_vf moved = start + rises[0] * weights[0].start + rises[1] * weights[1].start;
                start = sp_select(t->derived, moved, start);
            }
        }
        ((sp_vf *)result[0].f)[vector] = start;
    }
}

static void list_corner_ids(const sp_worker *worker, int vectors, corner_ids *ids)
{
    for (int i = 0; i < vectors; i++) {
        sp_id_lanes loaded =
            sp_load_ids(worker->round->bin_memory, &worker->group.triangles[i * SP_LANES]);
        SP_UNROLL
        for (int corner = 0; corner < 3; corner++) {
            SP_INTS(&ids->vertices)[corner * vectors + i] = loaded.vertices[corner];
            SP_INTS(&ids->instances)[corner * vectors + i] = loaded.instance;
        }
    }
}

void sp_prepare_group(sp_worker *worker)
{
    const sp_cpu_pipeline *pipeline = worker->draw->pipeline;
    sp_group *group = &worker->group;
    int vectors = (group->triangle_count + SP_LANES - 1) / SP_LANES;
    int lanes = vectors * SP_LANES;
    sp_store(&group->triangles[group->triangle_count], sp_splat_int((int32_t)group->triangles[0]));
    corner_ids ids;
    list_corner_ids(worker, vectors, &ids);
    if (pipeline->pixel->system_read >> SP_ROW_POSITION_W & 1) {
        sp_shade_vertices(worker, pipeline->position, 0, ids.vertices.u, ids.instances.u, lanes);
        memcpy(group->coefficients[SP_CORNER_W].f, worker->system[SP_ROW_POSITION_W].f,
               (size_t)lanes * sizeof(float));
    }
    if (pipeline->first_varying[SP_VARYING_KINDS]) {
        int corners = pipeline->first_varying[SP_VARYING_FLAT] ? 3 : 1;
        sp_shade_vertices(worker, pipeline->vertex, 0, ids.vertices.u, ids.instances.u,
                          corners * lanes);
    }
    group->affine = true;
    for (int i = 0; i < vectors; i++) {
        triangles t;
        set_coefficients(worker, i, &t);
        if (sp_any(t.derived)) {
            apply_derivations(worker, i, &t);
            set_varyings(worker, i, vectors, &t, true);
        } else {
            set_varyings(worker, i, vectors, &t, false);
        }
    }
}

#include <southpaw/runtime/lanes_end.h>
