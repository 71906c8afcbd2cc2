// Batches of hull and domain shaders.
#include "gfx/cpu/stages/amplify.h"

enum {
    FACTOR_BYTES = SP_FACTOR_QUADS * SP_QUAD_BYTES
};

static void shade_control_points(sp_stage_lanes *lanes)
{
    const sp_cpu_step *step = lanes->step;
    const sp_finished_layout *to = &step->to->layout;
    sp_row *system = lanes->worker->system;
    for (int lane = 0; lane < lanes->count; lane++) {
        uint32_t point = lanes->first + (uint32_t)lane;
        lanes->primitives.u[lane] = step->skipped + point / to->corner_count;
        lanes->numbers.u[lane] = point % to->corner_count;
    }
    sp_fill_lanes(lanes);
    system[SP_ROW_POINT_ID] = lanes->numbers;
    sp_run_stage(lanes, &sp_code_of(lanes)->main, sp_read_point);
    uint32_t stride = sp_finished_stride(to);
    sp_row offsets;
    sp_space_lanes(lanes->count, step->vertices + lanes->first * stride, stride, &offsets);
    sp_store_vertices(lanes, &offsets, &system[SP_ROW_COVERED]);
    memcpy(&to->corners[lanes->first], offsets.u, (size_t)lanes->count * sizeof *to->corners);
}

static void plan_patches(sp_stage_lanes *lanes)
{
    const sp_cpu_step *step = lanes->step;
    const sp_finished_layout *to = &step->to->layout;
    const sp_shader *hull = sp_shader_of(lanes);
    const sp_row *system = lanes->worker->system;
    for (int lane = 0; lane < lanes->count; lane++) {
        lanes->primitives.u[lane] = step->skipped + lanes->first + (uint32_t)lane;
        lanes->numbers.u[lane] = SP_WHO_PATCH_FUNCTION;
    }
    sp_fill_lanes(lanes);
    sp_run_stage(lanes, &sp_code_of(lanes)->patch, sp_read_point);

    int quads = hull->output_count - to->locations;
    int vectors = sp_vectors_for(lanes->count);
    uint32_t stride = FACTOR_BYTES + (uint32_t)quads * SP_QUAD_BYTES;
    sp_row offsets;
    sp_space_lanes(lanes->count, sp_cpu_take(step->to, (size_t)lanes->count * stride), stride,
                   &offsets);
    sp_store_rows(to->memory, &offsets, &system[SP_ROW_COVERED], vectors, SP_FACTOR_QUADS,
                  &system[SP_ROW_EDGE_FACTORS]);
    sp_store_rows(to->memory + FACTOR_BYTES, &offsets, &system[SP_ROW_COVERED], vectors, quads,
                  lanes->worker->outputs);
    for (int lane = 0; lane < lanes->count; lane++) {
        uint32_t patch = lanes->first + (uint32_t)lane;
        const float *factors = (const float *)(to->memory + offsets.u[lane]);
        step->patches[patch] =
            (sp_cpu_patch){sp_plan_patch(&hull->traits, factors), offsets.u[lane]};
        to->labels[patch] = step->from->labels[lanes->primitives.u[lane]];
    }
}

void sp_shade_patches(const sp_cpu_job *job)
{
    sp_stage_lanes lanes;
    sp_start_lanes(&lanes, job, SP_HULL_STAGE);
    uint32_t points = job->step->to->layout.corner_count;
    uint32_t end = job->first + job->count;
    for (uint32_t i = job->first * points; i < end * points; i += SP_SHORT_BATCH_LANES) {
        sp_take_lanes(&lanes, i, end * points);
        shade_control_points(&lanes);
    }
    for (uint32_t i = job->first; i < end; i += SP_SHORT_BATCH_LANES) {
        sp_take_lanes(&lanes, i, end);
        plan_patches(&lanes);
    }
}

// The three coordinates of a triangle add up to exactly 1.
static void locate_in_domain(sp_stage_lanes *lanes, const sp_row *offsets)
{
    const sp_finished_layout *to = &lanes->step->to->layout;
    sp_row *location = &lanes->worker->system[SP_ROW_DOMAIN_LOCATION];
    int32_t has_third = -(sp_shader_of(lanes)->traits.domain == SP_DOMAIN_TRIANGLE);
    for (int i = 0; i < sp_vectors_for(lanes->count); i++) {
        enum {
            U,
            V,
            PATCH,
            NUMBER
        }; // The words of an sp_domain_vertex.
        sp_vi words[4];
        sp_load_records(to->memory, &offsets->u[i * SP_LANES], 1, words);
        const sp_vi fixed[3] = {words[U], words[V],
                                ((int32_t)SP_DOMAIN_ONE - words[U] - words[V]) & has_third};
        for (int axis = 0; axis < 3; axis++) {
            SP_FLOATS(&location[axis])[i] = sp_to_float(fixed[axis]) * (1.0f / SP_DOMAIN_ONE);
        }
        SP_INTS(&lanes->primitives)[i] = words[PATCH];
        SP_INTS(&lanes->numbers)[i] = words[NUMBER];
    }
}

static void load_patch_constants(const sp_stage_lanes *lanes)
{
    const sp_cpu_step *step = lanes->step;
    const sp_shader *shader = sp_shader_of(lanes);
    const sp_cpu_function *function = &sp_code_of(lanes)->main;
    int vectors = sp_vectors_for(lanes->count);
    sp_row offsets;
    for (int lane = 0; lane < vectors * SP_LANES; lane++) {
        offsets.u[lane] = step->patches[lanes->primitives.u[lane]].constants;
    }
    if (function->system_read >> SP_ROW_EDGE_FACTORS) {
        sp_load_rows(step->from->memory, &offsets, vectors, SP_FACTOR_QUADS,
                     &lanes->worker->system[SP_ROW_EDGE_FACTORS]);
    }
    int first = sp_point_locations(shader->inputs, shader->input_count);
    for (int i = first; i < shader->input_count; i++) {
        int source =
            step->amplifier->state->varying_sources[SP_DOMAIN_STAGE][i] - step->from->locations;
        sp_load_rows(step->from->memory + FACTOR_BYTES + (size_t)source * SP_QUAD_BYTES, &offsets,
                     vectors, 1, &lanes->worker->inputs[4 * (i - first)]);
    }
}

void sp_shade_domain(const sp_cpu_job *job)
{
    sp_stage_lanes lanes;
    sp_start_lanes(&lanes, job, SP_DOMAIN_STAGE);
    uint32_t stride = sp_finished_stride(&job->step->to->layout);
    uint32_t end = job->first + job->count;
    for (uint32_t i = job->first; i < end; i += SP_SHORT_BATCH_LANES) {
        sp_take_lanes(&lanes, i, end);
        sp_row offsets;
        sp_space_lanes(lanes.count, job->step->vertices + i * stride, stride, &offsets);
        locate_in_domain(&lanes, &offsets);
        sp_fill_lanes(&lanes);
        load_patch_constants(&lanes);
        sp_run_stage(&lanes, &sp_code_of(&lanes)->main, sp_read_point);
        sp_store_vertices(&lanes, &offsets, &lanes.worker->system[SP_ROW_COVERED]);
    }
}

#include <southpaw/runtime/lanes_end.h>
