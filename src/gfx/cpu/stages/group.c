// Attribute set-up, for triangles that are known to show. Only here do their vertices get more than
// a position.
#include "gfx/cpu/stages/edges.h"

// Every slot's first corner, in whole vectors, then their second, then their third.
typedef struct corner_ids {
    sp_row vertices;
    sp_row instances;
} corner_ids;

// Turns values at corners 1 and 2, less that at corner 0, into steps along x and y.
typedef struct gradients {
    sp_vf x[2];
    sp_vf y[2];
} gradients;

SP_INLINE sp_vf *coefficient(sp_group *group, int which, int vector)
{
    return (sp_vf *)group->coefficients[which].f + vector;
}

SP_INLINE gradients gradients_of(const sp_vi x[3], const sp_vi y[3])
{
    sp_vf scale = (float)SP_SUBPIXELS / sp_triangle_area(x, y);
    return (gradients){
        .x = {sp_to_float(y[2] - y[0]) * scale, sp_to_float(y[0] - y[1]) * scale},
        .y = {sp_to_float(x[0] - x[2]) * scale, sp_to_float(x[1] - x[0]) * scale},
    };
}

SP_INLINE void set_plane(sp_group *group, int plane, int vector, const gradients *g, sp_vf first,
                         sp_vf second, sp_vf third)
{
    *coefficient(group, plane, vector) = first;
    *coefficient(group, plane + 1, vector) = (second - first) * g->x[0] + (third - first) * g->x[1];
    *coefficient(group, plane + 2, vector) = (second - first) * g->y[0] + (third - first) * g->y[1];
}

// `k` is corner 0's w over that of corners 1 and 2.
static void set_derived_planes(sp_worker *worker, int vector, const gradients *g, const sp_vf k[2],
                               sp_vi derived)
{
    sp_group *group = &worker->group;
    _Alignas(64) uint32_t offsets[SP_LANES];
    sp_vi triangles = ((const sp_vi *)group->triangles)[vector];
    *(sp_vi *)offsets = triangles + (derived & (int32_t)sizeof(sp_cpu_triangle));
    sp_vi fields[12];
    for (int i = 0; i < 3; i++) {
        sp_load_records((const sp_quad *)worker->round->bin_memory + i, offsets, 1, &fields[4 * i]);
    }
    for (int vertex = 0; vertex < 2; vertex++) {
        sp_vf weights[3];
        for (int corner = 0; corner < 3; corner++) {
            weights[corner] = sp_select(derived, (sp_vf)fields[3 * vertex + corner],
                                        sp_splat(corner == vertex + 1));
        }
        set_plane(group, vertex ? SP_PLANE_V : SP_PLANE_U, vector, g, weights[0], weights[1] * k[0],
                  weights[2] * k[1]);
        sp_vf *linear = coefficient(group, SP_LINEAR_U + vertex, vector);
        *linear = sp_select(derived, (sp_vf)fields[6 + vertex], *linear);
    }
    sp_vf *w = coefficient(group, SP_CORNER_W, vector);
    *w = sp_select(derived, (sp_vf)fields[8], *w);
}

// What few shaders need.
static void set_rare_coefficients(sp_worker *worker, int vector, const gradients *g,
                                  const sp_vf depth[3], const sp_vf k[2])
{
    sp_group *group = &worker->group;
    for (int i = 0; i < 3; i++) {
        *coefficient(group, SP_PLANE_DEPTH + i, vector) =
            depth[i] / worker->round->pass.depth_scale;
    }
    set_plane(group, SP_PLANE_CORNER_1, vector, g, sp_splat(0), sp_splat(1), sp_splat(0));
    set_plane(group, SP_PLANE_CORNER_2, vector, g, sp_splat(0), sp_splat(0), sp_splat(1));
    *coefficient(group, SP_LINEAR_U, vector) = 1 / k[0];
    *coefficient(group, SP_LINEAR_V, vector) = 1 / k[1];
}

static void set_coefficients(sp_worker *worker, int vector)
{
    sp_group *group = &worker->group;
    const sp_quad *records = (const sp_quad *)worker->round->bin_memory;
    const uint32_t *offsets = &group->triangles[vector * SP_LANES];
    sp_vi x[4];
    sp_vi y[4];
    sp_vi rest[4];
    sp_load_records(records, offsets, 1, x);
    sp_load_records(records + 1, offsets, 1, y);
    sp_load_records(records + 2, offsets, 1, rest);
    sp_vi flags = y[3] >> 16;
    sp_vf k[2] = {(sp_vf)rest[2], (sp_vf)rest[3]};
    gradients g = gradients_of(x, y);

    int32_t left = worker->tile.x * SP_SUBPIXELS + SP_SUBPIXELS / 2;
    int32_t top = worker->tile.y * SP_SUBPIXELS + SP_SUBPIXELS / 2;
    *coefficient(group, SP_ORIGIN_X, vector) = sp_to_float(left - x[0]) / SP_SUBPIXELS;
    *coefficient(group, SP_ORIGIN_Y, vector) = sp_to_float(top - y[0]) / SP_SUBPIXELS;
    *coefficient(group, SP_FRONT_FACING, vector) = (sp_vf)((flags & SP_TRIANGLE_BACK) == 0);
    sp_vf zero = sp_splat(0);
    set_plane(group, SP_PLANE_U, vector, &g, zero, k[0], zero);
    set_plane(group, SP_PLANE_V, vector, &g, zero, zero, k[1]);
    set_plane(group, SP_PLANE_Q, vector, &g, sp_splat(1), k[0], k[1]);
    group->affine &= !sp_any((k[0] != 1) | (k[1] != 1));
    if (worker->draw->pipeline->has_rare_inputs) {
        const sp_vf depth[3] = {(sp_vf)x[3], (sp_vf)rest[0], (sp_vf)rest[1]};
        set_rare_coefficients(worker, vector, &g, depth, k);
    }
    sp_vi derived = (flags & SP_TRIANGLE_DERIVED) != 0;
    if (sp_any(derived)) {
        set_derived_planes(worker, vector, &g, k, derived);
    }
}

static void list_corner_ids(const sp_worker *worker, int vectors, corner_ids *ids)
{
    const sp_quad *records = (const sp_quad *)worker->round->bin_memory;
    for (int i = 0; i < vectors; i++) {
        sp_vi fields[4];
        sp_load_records(records + 3, &worker->group.triangles[i * SP_LANES], 1, fields);
        SP_UNROLL
        for (int corner = 0; corner < 3; corner++) {
            SP_INTS(&ids->vertices)[corner * vectors + i] = fields[corner];
            SP_INTS(&ids->instances)[corner * vectors + i] = fields[3];
        }
    }
}

static void set_varyings(sp_worker *worker, int vectors)
{
    const sp_cpu_pipeline *pipeline = worker->draw->pipeline;
    int first_flat = pipeline->first_varying[SP_VARYING_FLAT];
    int count = pipeline->first_varying[SP_VARYING_KINDS];
    for (int v = 0; v < count; v++) {
        const sp_vf *values = SP_FLOATS(&worker->outputs[pipeline->varyings[v].output_row]);
        sp_slot_values *result = worker->group.varyings[v];
        for (int i = 0; i < vectors; i++) {
            ((sp_vf *)result[0].f)[i] = values[i];
            if (v < first_flat) {
                ((sp_vf *)result[1].f)[i] = values[vectors + i] - values[i];
                ((sp_vf *)result[2].f)[i] = values[2 * vectors + i] - values[i];
            }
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
        sp_shade_vertices(worker, pipeline->position, ids.vertices.u, ids.instances.u, lanes);
        memcpy(group->coefficients[SP_CORNER_W].f, worker->system[SP_ROW_POSITION_W].f,
               (size_t)lanes * sizeof(float));
    }
    if (pipeline->first_varying[SP_VARYING_KINDS]) {
        int corners = pipeline->first_varying[SP_VARYING_FLAT] ? 3 : 1;
        sp_shade_vertices(worker, pipeline->vertex, ids.vertices.u, ids.instances.u,
                          corners * lanes);
        set_varyings(worker, vectors);
    }
    group->affine = true;
    for (int i = 0; i < vectors; i++) {
        set_coefficients(worker, i);
    }
}

#include <southpaw/runtime/lanes_end.h>
