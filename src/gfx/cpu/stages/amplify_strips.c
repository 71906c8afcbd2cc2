// A batch of a geometry shader, and the vertices that it emits.
#include "gfx/cpu/stages/amplify.h"

// Where the shader writes no ID, its primitives keep their source's, for a pixel trace to show.
static void note_vertex(const sp_stage_lanes *lanes, int lane, int stream, uint32_t offset)
{
    const sp_cpu_step *step = lanes->step;
    const sp_shader *shader = sp_shader_of(lanes);
    const sp_row *system = lanes->worker->system;
    bool numbers = shader->system_outputs >> SP_SYSTEM_PRIMITIVE_ID & 1;
    bool layers = shader->system_outputs >> SP_SYSTEM_LAYER & 1;
    uint32_t index = lanes->first + (uint32_t)lane;
    sp_geometry_run *run = &step->runs[index];
    run->strip_length++;
    run->primitives[stream] += run->strip_length >= step->to->layout.corner_count;
    step->emitted[index * (uint32_t)shader->traits.output_points + run->emitted++] =
        (sp_emitted_vertex){
            .offset = offset,
            .number = system[numbers ? SP_ROW_NEW_PRIMITIVE_ID : SP_ROW_PRIMITIVE_ID].u[lane],
            .layer = layers ? system[SP_ROW_NEW_LAYER].u[lane] : 0,
            .stream = (uint16_t)stream,
            .strip_length = (uint16_t)run->strip_length,
        };
}

// Vertices past [maxvertexcount] are dropped (D3D11.3, 13.6).
static void emit(const sp_stage_lanes *lanes, const sp_call *call)
{
    const sp_cpu_step *step = lanes->step;
    const sp_geometry_run *runs = &step->runs[lanes->first];
    uint32_t most = (uint32_t)sp_shader_of(lanes)->traits.output_points;
    sp_row taken;
    size_t count = 0;
    for (int lane = 0; lane < lanes->count; lane++) {
        bool takes = call->mask->u[lane] && runs[lane].emitted < most;
        taken.i[lane] = -takes;
        count += takes;
    }
    if (!count) {
        return;
    }
    sp_store(&taken.u[lanes->count], (sp_vi){0});
    uint32_t stride = sp_finished_stride(&step->to->layout);
    uint32_t offset = sp_cpu_take(step->to, count * stride);
    sp_row offsets;
    for (int lane = 0; lane < lanes->count; lane++) {
        if (taken.u[lane]) {
            note_vertex(lanes, lane, call->target, offset);
            offsets.u[lane] = offset;
            offset += stride;
        }
    }
    sp_store_vertices(lanes, &offsets, &taken);
}

// Several streams hold only points, so one strip at a time is enough.
static void cut(const sp_stage_lanes *lanes, const sp_call *call)
{
    sp_geometry_run *runs = &lanes->step->runs[lanes->first];
    for (int lane = 0; lane < lanes->count; lane++) {
        runs[lane].strip_length &= ~call->mask->u[lane];
    }
}

static void primitive_op(const sp_batch *batch, const sp_call *call)
{
    if (call->kind == SP_CALL_EMIT) {
        emit(batch->context, call);
    } else if (call->kind == SP_CALL_CUT) {
        cut(batch->context, call);
    } else {
        sp_read_point(batch, call);
    }
}

void sp_shade_geometry(const sp_cpu_job *job)
{
    const sp_cpu_step *step = job->step;
    sp_stage_lanes lanes;
    sp_start_lanes(&lanes, job, SP_GEOMETRY_STAGE);
    sp_take_lanes(&lanes, job->first, job->first + job->count);
    uint32_t instances = (uint32_t)sp_shader_of(&lanes)->traits.instances;
    for (uint32_t lane = 0; lane < job->count; lane++) {
        uint32_t run = step->skipped + job->first + lane;
        lanes.primitives.u[lane] = run / instances;
        lanes.numbers.u[lane] = run % instances;
    }
    memset(&step->runs[job->first], 0, job->count * sizeof *step->runs);
    sp_fill_lanes(&lanes);
    lanes.worker->system[SP_ROW_GEOMETRY_INSTANCE] = lanes.numbers;
    sp_run_stage(&lanes, &sp_code_of(&lanes)->main, primitive_op);
}

#include <southpaw/runtime/lanes_end.h>
