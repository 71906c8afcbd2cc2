// The inputs of a batch of pixels (16.4).
#include "gfx/cpu/stages/worker.h"

// One vector of the batch, and the triangles of its quads.
typedef struct lanes {
    const sp_group *group;
    int vector;
    bool single;  // The whole batch is one triangle.
    int slot;     // Of the first quad.
    sp_vi pick;   // Each lane's slot, less that.
    sp_vf column; // In the tile.
    sp_vf row;
    sp_vf x; // From corner 0.
    sp_vf y;
} lanes;

SP_INLINE sp_vf value_of(const lanes *at, const sp_slot_values *values)
{
    const float *first = &values->f[at->slot];
    return at->single ? (sp_vf)sp_splat_int(*(const int32_t *)first)
                      : (sp_vf)sp_spread(first, at->pick);
}

SP_INLINE sp_vf coefficient(const lanes *at, int which)
{
    return value_of(at, &at->group->coefficients[which]);
}

SP_INLINE sp_vf plane_at(const lanes *at, int plane, sp_vf x, sp_vf y)
{
    return coefficient(at, plane) + x * coefficient(at, plane + 1) + y * coefficient(at, plane + 2);
}

SP_INLINE lanes locate(const sp_worker *worker, const uint32_t *quads, int vector, bool single)
{
    sp_vi words = sp_spread_quads(&quads[vector * SP_QUADS]);
    lanes at = {.group = &worker->group, .vector = vector, .single = single};
    at.slot = (int)(quads[single ? 0 : vector * SP_QUADS] >> SP_QUAD_SLOT_SHIFT);
    at.pick = (sp_vi)((sp_vu)words >> SP_QUAD_SLOT_SHIFT) - at.slot;
    sp_vi column;
    sp_vi row;
    sp_locate_pixels(words, &column, &row);
    at.column = sp_to_float(column);
    at.row = sp_to_float(row);
    at.x = at.column + coefficient(&at, SP_ORIGIN_X);
    at.y = at.row + coefficient(&at, SP_ORIGIN_Y);
    return at;
}

SP_INLINE void blend_varyings(sp_worker *worker, const lanes *at, const sp_cpu_pipeline *pipeline,
                              sp_varying_kind kind, sp_vf u, sp_vf v)
{
    for (int i = pipeline->first_varying[kind], end = pipeline->first_varying[kind + 1]; i < end;
         i++) {
        const sp_slot_values *values = at->group->varyings[i];
        sp_row *input = &worker->inputs[pipeline->varyings[i].input_row];
        SP_FLOATS(input)
        [at->vector] =
            value_of(at, &values[0]) + u * value_of(at, &values[1]) + v * value_of(at, &values[2]);
    }
}

SP_INLINE void copy_flat_varyings(sp_worker *worker, const lanes *at,
                                  const sp_cpu_pipeline *pipeline)
{
    for (int i = pipeline->first_varying[SP_VARYING_FLAT],
             end = pipeline->first_varying[SP_VARYING_KINDS];
         i < end; i++) {
        sp_row *input = &worker->inputs[pipeline->varyings[i].input_row];
        SP_FLOATS(input)[at->vector] = value_of(at, &at->group->varyings[i][0]);
    }
}

SP_INLINE void interpolate_common(sp_worker *worker, const uint32_t *quads, int vectors,
                                  bool single)
{
    const sp_cpu_pipeline *pipeline = worker->draw->pipeline;
    bool affine = worker->group.affine;
    for (int i = 0; i < vectors; i++) {
        lanes at = locate(worker, quads, i, single);
        sp_vf u = plane_at(&at, SP_PLANE_U, at.x, at.y);
        sp_vf v = plane_at(&at, SP_PLANE_V, at.x, at.y);
        if (!affine) {
            sp_vf w = 1 / plane_at(&at, SP_PLANE_Q, at.x, at.y);
            u *= w;
            v *= w;
        }
        blend_varyings(worker, &at, pipeline, SP_VARYING_PERSPECTIVE, u, v);
        if (!single || i == 0) {
            copy_flat_varyings(worker, &at, pipeline);
        }
    }
}

// The centre if every sample is covered, and otherwise the first that is (3.5.5). Coverage here is
// the triangle's alone, whatever hides it.
static void move_to_centroid(lanes *at)
{
    sp_vf x = at->x;
    sp_vf y = at->y;
    sp_vi all = sp_splat_int(-1);
    for (int sample = SP_MAX_SAMPLES - 1; sample >= 0; sample--) {
        sp_vf sample_x = at->x + (float)sp_sample_positions[sample][0] / 16;
        sp_vf sample_y = at->y + (float)sp_sample_positions[sample][1] / 16;
        sp_vf second = plane_at(at, SP_PLANE_CORNER_1, sample_x, sample_y);
        sp_vf third = plane_at(at, SP_PLANE_CORNER_2, sample_x, sample_y);
        const float rounding = 0x1p-20f;
        sp_vi covered =
            (second >= -rounding) & (third >= -rounding) & (second + third <= 1 + rounding);
        x = sp_select(covered, sample_x, x);
        y = sp_select(covered, sample_y, y);
        all &= covered;
    }
    at->x = sp_select(all, at->x, x);
    at->y = sp_select(all, at->y, y);
}

static void fill_system_values(sp_worker *worker, const lanes *at)
{
    const sp_cpu_draw *draw = worker->draw;
    float scale = worker->round->pass.depth_scale;
    sp_vf depth = plane_at(at, SP_PLANE_DEPTH, at->x, at->y);
    const sp_vf position[4] = {
        at->column + ((float)worker->tile.x + 0.5f),
        at->row + ((float)worker->tile.y + 0.5f),
        sp_clamp_lanes(depth, draw->min_depth / scale, draw->max_depth / scale),
        coefficient(at, SP_CORNER_W) / plane_at(at, SP_PLANE_Q, at->x, at->y),
    };
    for (int axis = 0; axis < 4; axis++) {
        SP_FLOATS(&worker->system[SP_ROW_POSITION_X + axis])[at->vector] = position[axis];
    }
}

static void interpolate_rare(sp_worker *worker, lanes at)
{
    const sp_cpu_pipeline *pipeline = worker->draw->pipeline;
    const int *first = pipeline->first_varying;
    if (pipeline->pixel->system_read & (15 << SP_ROW_POSITION_X)) {
        fill_system_values(worker, &at);
    }
    if (first[SP_VARYING_LINEAR] == first[SP_VARYING_FLAT]) {
        return;
    }
    sp_vf linear_u = coefficient(&at, SP_LINEAR_U);
    sp_vf linear_v = coefficient(&at, SP_LINEAR_V);
    blend_varyings(worker, &at, pipeline, SP_VARYING_LINEAR,
                   plane_at(&at, SP_PLANE_U, at.x, at.y) * linear_u,
                   plane_at(&at, SP_PLANE_V, at.x, at.y) * linear_v);
    if (worker->round->pass.info.samples > 1) {
        move_to_centroid(&at);
    }
    sp_vf u = plane_at(&at, SP_PLANE_U, at.x, at.y);
    sp_vf v = plane_at(&at, SP_PLANE_V, at.x, at.y);
    sp_vf w = 1 / plane_at(&at, SP_PLANE_Q, at.x, at.y);
    blend_varyings(worker, &at, pipeline, SP_VARYING_PERSPECTIVE_CENTROID, u * w, v * w);
    blend_varyings(worker, &at, pipeline, SP_VARYING_LINEAR_CENTROID, u * linear_u, v * linear_v);
}

static void find_pixels(sp_worker *worker, int first_quad, int vectors)
{
    sp_pixels *pixels = &worker->pixels;
    pixels->quads = &worker->group.quads[0][first_quad];
    pixels->vectors = vectors;
    SP_UNROLL
    for (int i = 0; i < SP_BATCH_QUADS; i += SP_LANES) {
        sp_vi place = sp_load(&pixels->quads[i]) >> SP_QUAD_PLACE_SHIFT & (2 * SP_SPARE_QUAD - 1);
        *(sp_vi *)&pixels->offsets[i] = place * (int32_t)sizeof(sp_quad);
    }
    const sp_vi own_bits = SP_QUAD_PATTERN(0x1111, 0x2222, 0x4444, 0x8888);
    for (int sample = 0, samples = worker->round->pass.info.samples; sample < samples; sample++) {
        const uint32_t *quads = &worker->group.quads[sample][first_quad];
        for (int i = 0; i < vectors; i++) {
            sp_vi words = sp_spread_quads(&quads[i * SP_QUADS]);
            SP_INTS(&pixels->coverage[sample])[i] = (words & own_bits) > 0;
        }
    }
}

static void fill_masks(sp_worker *worker, const lanes *at)
{
    sp_vi covered = {0};
    for (int sample = 0; sample < worker->round->pass.info.samples; sample++) {
        covered |= SP_INTS(&worker->pixels.coverage[sample])[at->vector];
    }
    SP_INTS(&worker->system[SP_ROW_COVERED])[at->vector] = covered;
    SP_FLOATS(&worker->system[SP_ROW_FRONT_FACING])[at->vector] = coefficient(at, SP_FRONT_FACING);
}

int sp_interpolate(sp_worker *worker, int first_quad, int vectors)
{
    const sp_cpu_pipeline *pipeline = worker->draw->pipeline;
    find_pixels(worker, first_quad, vectors);
    const uint32_t *quads = worker->pixels.quads;
    bool single = (quads[0] ^ quads[vectors * SP_QUADS - 1]) >> SP_QUAD_SLOT_SHIFT == 0;
    if (single) {
        interpolate_common(worker, quads, vectors, true);
    } else {
        interpolate_common(worker, quads, vectors, false);
    }
    if (pipeline->pixel->system_read & (1 << SP_ROW_COVERED | 1 << SP_ROW_FRONT_FACING)) {
        for (int i = 0; i < vectors; i++) {
            lanes at = locate(worker, quads, i, false);
            fill_masks(worker, &at);
        }
    }
    for (int i = 0; pipeline->has_rare_inputs && i < vectors; i++) {
        interpolate_rare(worker, locate(worker, quads, i, false));
    }
    return single ? 0 : -1;
}

#include <southpaw/runtime/lanes_end.h>
