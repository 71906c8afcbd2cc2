// The inputs of a batch of pixels (D3D11.3, 16.4).
//
// With x and y measured from corner 0, a varying is start + (x dx + y dy) / Q, where Q is corner
// 0's w over the pixel's. Dividing x and y first leaves two products for each varying.
#include "gfx/cpu/stages/worker.h"

// Which triangle each lane of a batch belongs to.
typedef struct slots {
    bool single; // The same one throughout, so `picks` is not set.
    int vectors;
    const uint32_t *quads;
    const sp_vi *picks; // Each lane's slot, less that of its vector's first.
} slots;

typedef struct positions {
    sp_row x;
    sp_row y;
} positions;

SP_INLINE sp_vf value_of(slots in, const sp_slot_values *values, int vector)
{
    if (in.single) {
        return (sp_vf)sp_splat_int(((const int32_t *)values->f)[in.quads[0] >> SP_QUAD_SLOT_SHIFT]);
    }
    uint32_t slot = in.quads[vector * SP_QUADS] >> SP_QUAD_SLOT_SHIFT;
    return (sp_vf)sp_spread(&values->f[slot], in.picks[vector]);
}

// Three slot values: a start, and steps along x and y.
typedef struct plane {
    sp_vf terms[3];
} plane;

SP_INLINE plane plane_of(slots in, const sp_slot_values values[3], int vector)
{
    return (plane){{value_of(in, &values[0], vector), value_of(in, &values[1], vector),
                    value_of(in, &values[2], vector)}};
}

SP_INLINE sp_vf evaluate(plane of, sp_vf x, sp_vf y)
{
    return of.terms[0] + (x * of.terms[1] + y * of.terms[2]);
}

SP_INLINE void evaluate_rows(slots in, const sp_slot_values values[3], const positions *at,
                             sp_row *result)
{
    plane of = plane_of(in, values, 0);
#pragma GCC unroll 4
    for (int i = 0; i < in.vectors; i++) {
        if (!in.single) {
            of = plane_of(in, values, i);
        }
        SP_FLOATS(result)[i] = evaluate(of, SP_FLOATS(&at->x)[i], SP_FLOATS(&at->y)[i]);
    }
}

// Within one triangle, two planes fit in registers, and so share a loop.
SP_INLINE void evaluate_pair(sp_worker *worker, slots in, int first, const positions *at)
{
    const sp_cpu_varying *varyings = &worker->draw->pipeline->varyings[first];
    const plane of[2] = {plane_of(in, worker->group.varyings[first], 0),
                         plane_of(in, worker->group.varyings[first + 1], 0)};
    sp_vf *results[2] = {SP_FLOATS(&worker->inputs[varyings[0].input_row]),
                         SP_FLOATS(&worker->inputs[varyings[1].input_row])};
    for (int i = 0; i < in.vectors; i++) {
        sp_vf x = SP_FLOATS(&at->x)[i];
        sp_vf y = SP_FLOATS(&at->y)[i];
        results[0][i] = evaluate(of[0], x, y);
        results[1][i] = evaluate(of[1], x, y);
    }
}

SP_INLINE void fill_varyings(sp_worker *worker, slots in, sp_varying_kind kind, const positions *at)
{
    const sp_cpu_pipeline *pipeline = worker->draw->pipeline;
    int i = pipeline->first_varying[kind];
    int end = pipeline->first_varying[kind + 1];
    for (; in.single && i + 1 < end; i += 2) {
        evaluate_pair(worker, in, i, at);
    }
    for (; i < end; i++) {
        evaluate_rows(in, worker->group.varyings[i], at,
                      &worker->inputs[pipeline->varyings[i].input_row]);
    }
}

SP_INLINE void fill_flat_varyings(sp_worker *worker, slots in)
{
    const sp_cpu_pipeline *pipeline = worker->draw->pipeline;
    for (int v = pipeline->first_varying[SP_VARYING_FLAT],
             end = pipeline->first_varying[SP_VARYING_KINDS];
         v < end; v++) {
        sp_vf *input = SP_FLOATS(&worker->inputs[pipeline->varyings[v].input_row]);
        for (int i = 0; i < (in.single ? 1 : in.vectors); i++) {
            input[i] = value_of(in, &worker->group.varyings[v][0], i);
        }
    }
}

SP_INLINE void divide_by_q(const sp_group *group, slots in, const positions *at, positions *divided)
{
    plane q = plane_of(in, &group->coefficients[SP_PLANE_Q], 0);
    for (int i = 0; i < in.vectors; i++) {
        if (!in.single) {
            q = plane_of(in, &group->coefficients[SP_PLANE_Q], i);
        }
        sp_vf x = SP_FLOATS(&at->x)[i];
        sp_vf y = SP_FLOATS(&at->y)[i];
        sp_vf w = 1 / evaluate(q, x, y);
        SP_FLOATS(&divided->x)[i] = x * w;
        SP_FLOATS(&divided->y)[i] = y * w;
    }
}

SP_INLINE sp_vi coverage_of(sp_vi quads)
{
    // A word keeps only its own quad's four bits, wherever in the block's 16 they lie.
    const sp_vi own_bits = SP_QUAD_PATTERN(0x1111, 0x2222, 0x4444, 0x8888);
    return (quads & own_bits) > 0;
}

// Finds the pixels' centres and the coverage of their first sample, and fills the picks.
SP_INLINE void locate(sp_worker *worker, slots in, sp_row *picks, positions *centres)
{
    const sp_slot_values *coefficients = worker->group.coefficients;
    sp_vf origin_x = {0};
    sp_vf origin_y = {0};
    if (in.single) {
        origin_x = value_of(in, &coefficients[SP_ORIGIN_X], 0);
        origin_y = value_of(in, &coefficients[SP_ORIGIN_Y], 0);
    }
    for (int i = 0; i < in.vectors; i++) {
        sp_vi quads = sp_spread_quads(&in.quads[i * SP_QUADS]);
        if (!in.single) {
            SP_INTS(picks)
            [i] = (sp_vi)(((sp_vu)quads >> SP_QUAD_SLOT_SHIFT) -
                          (in.quads[i * SP_QUADS] >> SP_QUAD_SLOT_SHIFT));
            origin_x = value_of(in, &coefficients[SP_ORIGIN_X], i);
            origin_y = value_of(in, &coefficients[SP_ORIGIN_Y], i);
        }
        sp_vi column;
        sp_vi row;
        sp_locate_pixels(quads, &column, &row);
        SP_FLOATS(&centres->x)[i] = sp_to_float(column) + origin_x;
        SP_FLOATS(&centres->y)[i] = sp_to_float(row) + origin_y;
        SP_INTS(&worker->pixels.coverage[0])[i] = coverage_of(quads);
    }
}

// The centre if every sample is covered, and otherwise the first that is (D3D11.3, 3.5.5). Coverage
// here is the triangle's alone, whatever hides it.
static void move_to_centroids(const sp_group *group, slots in, positions *at)
{
    // A sample on an edge must count as covered, though its weight is a few bits off.
    const float rounding = 0x1p-20f;
    for (int i = 0; i < in.vectors; i++) {
        plane second = plane_of(in, &group->coefficients[SP_PLANE_CORNER_1], i);
        plane third = plane_of(in, &group->coefficients[SP_PLANE_CORNER_2], i);
        sp_vf *x = &SP_FLOATS(&at->x)[i];
        sp_vf *y = &SP_FLOATS(&at->y)[i];
        sp_vf first[2] = {*x, *y};
        sp_vi all = sp_splat_int(-1);
        for (int sample = SP_MAX_SAMPLES - 1; sample >= 0; sample--) {
            sp_vf sample_x = *x + (float)sp_sample_positions[sample][0] / 16;
            sp_vf sample_y = *y + (float)sp_sample_positions[sample][1] / 16;
            sp_vf u = evaluate(second, sample_x, sample_y);
            sp_vf v = evaluate(third, sample_x, sample_y);
            sp_vi covered = (u >= -rounding) & (v >= -rounding) & (u + v <= 1 + rounding);
            first[0] = sp_select(covered, sample_x, first[0]);
            first[1] = sp_select(covered, sample_y, first[1]);
            all &= covered;
        }
        *x = sp_select(all, *x, first[0]);
        *y = sp_select(all, *y, first[1]);
    }
}

SP_INLINE void fill_places(sp_worker *worker, slots in, const positions *centres,
                           const positions *at)
{
    sp_row *rows = &worker->system[SP_ROW_POSITION_X];
    const float left = (float)worker->tile.x + 0.5f;
    const float top = (float)worker->tile.y + 0.5f;
    for (int i = 0; i < in.vectors; i++) {
        sp_vi column;
        sp_vi row;
        sp_locate_pixels(sp_spread_quads(&in.quads[i * SP_QUADS]), &column, &row);
        sp_vf place[2] = {sp_to_float(column) + left, sp_to_float(row) + top};
        if (at != centres) {
            // Samples lie on sixteenths, and so this is exact.
            place[0] += sp_round((SP_FLOATS(&at->x)[i] - SP_FLOATS(&centres->x)[i]) * 16) / 16;
            place[1] += sp_round((SP_FLOATS(&at->y)[i] - SP_FLOATS(&centres->y)[i]) * 16) / 16;
        }
        SP_FLOATS(&rows[0])[i] = place[0];
        SP_FLOATS(&rows[1])[i] = place[1];
    }
}

// What the shader reads of SV_Position, where `at` is some place in the pixels that have these
// centres.
static void fill_position(sp_worker *worker, slots in, const positions *centres,
                          const positions *at)
{
    const sp_cpu_draw *draw = worker->draw;
    const sp_slot_values *coefficients = worker->group.coefficients;
    uint32_t read = draw->pipeline->pixel->system_read;
    if (read & (1 << SP_ROW_POSITION_X | 1 << SP_ROW_POSITION_Y)) {
        fill_places(worker, in, centres, at);
    }
    if (read >> SP_ROW_POSITION_Z & 1) {
        sp_row *depths = &worker->system[SP_ROW_POSITION_Z];
        float low = draw->min_depth / worker->round->pass.depth_scale;
        float high = draw->max_depth / worker->round->pass.depth_scale;
        evaluate_rows(in, &coefficients[SP_PLANE_DEPTH], at, depths);
        for (int i = 0; i < in.vectors; i++) {
            SP_FLOATS(depths)[i] = sp_clamp_lanes(SP_FLOATS(depths)[i], low, high);
        }
    }
    if (read >> SP_ROW_POSITION_W & 1) {
        sp_row *w = &worker->system[SP_ROW_POSITION_W];
        evaluate_rows(in, &coefficients[SP_PLANE_Q], at, w);
        for (int i = 0; i < in.vectors; i++) {
            SP_FLOATS(w)[i] = value_of(in, &coefficients[SP_CORNER_W], i) / SP_FLOATS(w)[i];
        }
    }
}

static void fill_centroid_position(sp_worker *worker, slots in, const positions *centres)
{
    positions centroids = *centres;
    move_to_centroids(&worker->group, in, &centroids);
    fill_position(worker, in, centres, &centroids);
}

// Leaves the positions changed.
static void fill_rare_inputs(sp_worker *worker, slots in, positions *at)
{
    const sp_cpu_pipeline *pipeline = worker->draw->pipeline;
    if (pipeline->pixel->system_read & (15 << SP_ROW_POSITION_X)) {
        if (worker->round->pass.info.samples > 1 &&
            pipeline->state.shaders[SP_PIXEL_STAGE]->traits.centroid_position) {
            fill_centroid_position(worker, in, at);
        } else {
            fill_position(worker, in, at, at);
        }
    }
    if (pipeline->first_varying[SP_VARYING_PERSPECTIVE_CENTROID] ==
        pipeline->first_varying[SP_VARYING_FLAT]) {
        return;
    }
    fill_varyings(worker, in, SP_VARYING_LINEAR, at);
    if (worker->round->pass.info.samples > 1) {
        move_to_centroids(&worker->group, in, at);
    }
    fill_varyings(worker, in, SP_VARYING_LINEAR_CENTROID, at);
    divide_by_q(&worker->group, in, at, at);
    fill_varyings(worker, in, SP_VARYING_PERSPECTIVE_CENTROID, at);
}

SP_INLINE void fill_masks(sp_worker *worker, slots in)
{
    for (int i = 0; i < in.vectors; i++) {
        sp_vi covered = {0};
        for (int sample = 0; sample < worker->round->pass.info.samples; sample++) {
            covered |= SP_INTS(&worker->pixels.coverage[sample])[i];
        }
        SP_INTS(&worker->system[SP_ROW_COVERED])[i] = covered;
        SP_FLOATS(&worker->system[SP_ROW_FRONT_FACING])
        [i] = value_of(in, &worker->group.coefficients[SP_FRONT_FACING], i);
    }
}

SP_INLINE void fill_inputs(sp_worker *worker, const uint32_t *quads, int vectors, bool single)
{
    const sp_cpu_pipeline *pipeline = worker->draw->pipeline;
    sp_row picks;
    positions centres;
    positions divided;
    slots in = {single, vectors, quads, single ? NULL : SP_INTS(&picks)};
    locate(worker, in, &picks, &centres);
    if (!worker->group.affine) {
        divide_by_q(&worker->group, in, &centres, &divided);
    }
    fill_flat_varyings(worker, in);
    fill_varyings(worker, in, SP_VARYING_PERSPECTIVE, worker->group.affine ? &centres : &divided);
    if (pipeline->pixel->system_read & (1 << SP_ROW_COVERED | 1 << SP_ROW_FRONT_FACING)) {
        fill_masks(worker, in);
    }
    if (pipeline->has_rare_inputs) {
        fill_rare_inputs(worker, in, &centres);
    }
}

int sp_interpolate(sp_worker *worker, int first_quad, int vectors)
{
    sp_pixels *pixels = &worker->pixels;
    const uint32_t *quads = &worker->group.quads[0][first_quad];
    pixels->quads = quads;
    pixels->vectors = vectors;
    for (int i = 0; i < vectors * SP_QUADS; i += SP_LANES) {
        sp_vi place = sp_load(&quads[i]) >> SP_QUAD_PLACE_SHIFT & (2 * SP_SPARE_QUAD - 1);
        *(sp_vi *)&pixels->offsets[i] = place * (int32_t)sizeof(sp_quad);
    }
    for (int sample = 1, samples = worker->round->pass.info.samples; sample < samples; sample++) {
        const uint32_t *own = &worker->group.quads[sample][first_quad];
        for (int i = 0; i < vectors; i++) {
            SP_INTS(&pixels->coverage[sample])
            [i] = coverage_of(sp_spread_quads(&own[i * SP_QUADS]));
        }
    }
    if ((quads[0] ^ quads[vectors * SP_QUADS - 1]) >> SP_QUAD_SLOT_SHIFT) {
        fill_inputs(worker, quads, vectors, false);
        return -1;
    }
    fill_inputs(worker, quads, vectors, true);
    return 0;
}

void sp_move_to_sample(sp_worker *worker, int sample)
{
    bool several = worker->round->pass.info.samples > 1;
    float across = several ? (float)sp_sample_positions[sample][0] / 16 : 0;
    float down = several ? (float)sp_sample_positions[sample][1] / 16 : 0;
    sp_row picks;
    positions centres;
    positions at;
    slots in = {false, worker->pixels.vectors, worker->pixels.quads, SP_INTS(&picks)};
    locate(worker, in, &picks, &centres);
    for (int i = 0; i < in.vectors; i++) {
        SP_FLOATS(&at.x)[i] = SP_FLOATS(&centres.x)[i] + across;
        SP_FLOATS(&at.y)[i] = SP_FLOATS(&centres.y)[i] + down;
        SP_INTS(&worker->system[SP_ROW_SAMPLE_INDEX])[i] = sp_splat_int(sample);
    }
    if (worker->draw->pipeline->state.shaders[SP_PIXEL_STAGE]->traits.sample_position) {
        fill_position(worker, in, &centres, &at);
    }
    fill_varyings(worker, in, SP_VARYING_LINEAR_SAMPLE, &at);
    divide_by_q(&worker->group, in, &at, &at);
    fill_varyings(worker, in, SP_VARYING_PERSPECTIVE_SAMPLE, &at);
}

#include <southpaw/runtime/lanes_end.h>
