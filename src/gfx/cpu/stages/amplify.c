// Running a batch of any stage before the rasterizer, and that of the vertex shader.
#include "gfx/cpu/stages/amplify.h"

enum {
    REMEMBERED_INDICES = 512
};

void sp_store_rows(uint8_t *memory, const sp_row *offsets, const sp_row *mask, int vectors,
                   int quads, const sp_row *rows)
{
    for (int i = 0; i < vectors; i++) {
        uint32_t wanted = sp_sign_bits(SP_INTS(mask)[i]);
        for (int quad = 0; wanted && quad < quads; quad++) {
            const sp_row *four = &rows[4 * quad];
            sp_quad records[SP_LANES];
            sp_store_records(records, 1, SP_INTS(&four[0])[i], SP_INTS(&four[1])[i],
                             SP_INTS(&four[2])[i], SP_INTS(&four[3])[i]);
            for (uint32_t rest = wanted; rest; rest &= rest - 1) {
                int lane = __builtin_ctz(rest);
                ((sp_quad *)(memory + offsets->u[i * SP_LANES + lane]))[quad] = records[lane];
            }
        }
    }
}

void sp_store_vertices(const sp_stage_lanes *lanes, const sp_row *offsets, const sp_row *mask)
{
    const sp_finished_layout *to = &lanes->step->to->layout;
    const sp_worker *worker = lanes->worker;
    int vectors = sp_vectors_for(lanes->count);
    sp_store_rows(to->memory, offsets, mask, vectors, 1, &worker->system[SP_ROW_POSITION_X]);
    sp_store_rows(to->memory + sp_finished_offset(0), offsets, mask, vectors, to->locations,
                  worker->outputs);
    sp_store_rows(to->memory + sp_finished_offset(to->locations), offsets, mask, vectors,
                  to->distance_quads, &worker->system[SP_ROW_DISTANCES]);
}

void sp_start_lanes(sp_stage_lanes *lanes, const sp_cpu_job *job, int stage)
{
    const sp_cpu_device *device = job->step->amplifier->device;
    lanes->step = job->step;
    lanes->worker = device->workers[job->thread];
    lanes->scratch = device->scratch + (size_t)job->thread * device->scratch_bytes;
    lanes->stage = stage;
}

void sp_fill_lanes(sp_stage_lanes *lanes)
{
    sp_row *system = lanes->worker->system;
    int vectors = sp_vectors_for(lanes->count);
    sp_store(&lanes->primitives.u[lanes->count], sp_splat_int(lanes->primitives.i[0]));
    sp_store(&lanes->numbers.u[lanes->count], sp_splat_int(lanes->numbers.i[0]));
    for (int i = 0; i < vectors; i++) {
        SP_INTS(&system[SP_ROW_COVERED])[i] = sp_lane_numbers() < lanes->count - i * SP_LANES;
    }
    for (int lane = 0; lane < vectors * SP_LANES; lane++) {
        const sp_primitive_label *label = &lanes->step->from->labels[lanes->primitives.u[lane]];
        system[SP_ROW_PRIMITIVE_ID].u[lane] = label->number;
        system[SP_ROW_INSTANCE_ID].u[lane] = label->instance;
    }
}

static void identify(const void *context, int lane, uint32_t who[SP_WHO_WORDS])
{
    const sp_stage_lanes *lanes = context;
    const sp_primitive_label *label = &lanes->step->from->labels[lanes->primitives.u[lane]];
    who[0] = label->instance;
    who[1] = label->number;
    who[lanes->stage == SP_VERTEX_STAGE ? 1 : 2] = lanes->numbers.u[lane];
}

void sp_run_stage(sp_stage_lanes *lanes, const sp_cpu_function *function,
                  void (*primitive_op)(const sp_batch *batch, const sp_call *call))
{
    const sp_cpu_amplifier *amplifier = lanes->step->amplifier;
    sp_cpu_print_source source = {
        .printer = &amplifier->device->printer,
        .shader = sp_shader_of(lanes),
        .lanes = lanes->count,
        .identify = identify,
        .context = lanes,
        .first_invocation = amplifier->invocations[lanes->stage] + lanes->first,
    };
    function->run(&(sp_batch){
        .vectors = sp_vectors_for(lanes->count),
        .flat_mask = -1,
        .inputs = lanes->worker->inputs,
        .outputs = lanes->worker->outputs,
        .system = lanes->worker->system,
        .resources = amplifier->resources[lanes->stage],
        .texture_op = sp_run_texture_op,
        .scratch = lanes->scratch,
        .program = function->program,
        .vector_lanes = SP_LANES,
        .primitive_op = primitive_op,
        .context = lanes,
        .print = sp_cpu_print,
        .print_context = &source,
    });
}

// Direct3D leaves a point out of range undefined. Here it is the last.
void sp_read_point(const sp_batch *batch, const sp_call *call)
{
    const sp_stage_lanes *lanes = batch->context;
    const sp_cpu_step *step = lanes->step;
    bool own = call->kind == SP_CALL_OUTPUT_POINT;
    const sp_finished_layout *from = own ? &step->to->layout : step->from;
    int location = own || call->target == SP_POINT_POSITION
                       ? call->target
                       : step->amplifier->state->varying_sources[lanes->stage][call->target];
    uint32_t skipped = own ? step->skipped : 0;
    uint32_t size = from->corner_count;
    for (int i = 0; i < batch->vectors; i++) {
        uint32_t offsets[SP_LANES];
        for (int n = 0, lane = i * SP_LANES; n < SP_LANES; n++, lane++) {
            uint32_t point = call->index ? call->index->u[lane] : call->offset;
            offsets[n] = from->corners[(lanes->primitives.u[lane] - skipped) * size +
                                       (point < size ? point : size - 1)];
        }
        sp_vi fields[4];
        sp_load_records(from->memory + sp_finished_offset(location), offsets, 1, fields);
        for (int c = 0; c < call->detail; c++) {
            SP_INTS(&call->results[c])[i] = fields[c];
        }
    }
}

// --- The vertex shader ---

// The vertices of a job, each with the first primitive that has it.
typedef struct vertex_list {
    uint32_t count;
    uint32_t indices[SP_VERTEX_JOB_CORNERS];
    uint32_t primitives[SP_VERTEX_JOB_CORNERS];
} vertex_list;

// Turns the job's corners from indices into places in the list. Those that repeat a recent index of
// the same instance share its vertex.
static void list_vertices(const sp_cpu_job *job, vertex_list *list)
{
    const sp_finished_layout *layout = job->step->from;
    uint16_t recent[REMEMBERED_INDICES] = {0}; // One more than a place.
    uint32_t first_of_instance = 0;
    list->count = 0;
    for (uint32_t primitive = job->first; primitive < job->first + job->count; primitive++) {
        first_of_instance = layout->labels[primitive].number ? first_of_instance : list->count;
        uint32_t *corners = &layout->corners[primitive * layout->corner_count];
        for (uint32_t i = 0; i < layout->corner_count; i++) {
            uint16_t *known = &recent[corners[i] % REMEMBERED_INDICES];
            if (*known <= first_of_instance || list->indices[*known - 1] != corners[i]) {
                list->indices[list->count] = corners[i];
                list->primitives[list->count++] = primitive;
                *known = (uint16_t)list->count;
            }
            corners[i] = *known - 1u;
        }
    }
}

static void shade_vertex_batch(sp_stage_lanes *lanes, uint32_t start)
{
    sp_worker *worker = lanes->worker;
    const sp_cpu_shader *code = sp_code_of(lanes);
    sp_fill_lanes(lanes);
    worker->system[SP_ROW_VERTEX_ID] = lanes->numbers;
    worker->draw = &lanes->step->amplifier->input;
    sp_fetch_vertices(worker, code->position.inputs_read | code->main.inputs_read, lanes->numbers.u,
                      worker->system[SP_ROW_INSTANCE_ID].u, lanes->count);
    sp_run_stage(lanes, &code->position, NULL);
    sp_run_stage(lanes, &code->main, NULL);
    sp_row offsets;
    sp_space_lanes(lanes->count, start, sp_finished_stride(lanes->step->from), &offsets);
    sp_store_vertices(lanes, &offsets, &worker->system[SP_ROW_COVERED]);
}

void sp_shade_listed_vertices(const sp_cpu_job *job)
{
    const sp_finished_layout *layout = job->step->from;
    vertex_list list;
    list_vertices(job, &list);
    uint32_t stride = sp_finished_stride(layout);
    uint32_t start = sp_cpu_take(job->step->to, (size_t)list.count * stride);
    uint32_t first_corner = job->first * layout->corner_count;
    for (uint32_t i = first_corner; i < first_corner + job->count * layout->corner_count; i++) {
        layout->corners[i] = start + layout->corners[i] * stride;
    }
    sp_stage_lanes lanes;
    sp_start_lanes(&lanes, job, SP_VERTEX_STAGE);
    for (uint32_t i = 0; i < list.count; i += SP_SHORT_BATCH_LANES) {
        sp_take_lanes(&lanes, first_corner + i, first_corner + list.count);
        memcpy(lanes.numbers.u, &list.indices[i], (size_t)lanes.count * sizeof(uint32_t));
        memcpy(lanes.primitives.u, &list.primitives[i], (size_t)lanes.count * sizeof(uint32_t));
        shade_vertex_batch(&lanes, start + i * stride);
    }
}

#include <southpaw/runtime/lanes_end.h>
