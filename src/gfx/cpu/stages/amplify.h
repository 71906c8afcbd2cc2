// Moving finished vertices between memory and the rows of a batch.
#ifndef SP_GFX_CPU_STAGES_AMPLIFY_H
#define SP_GFX_CPU_STAGES_AMPLIFY_H

#include "gfx/cpu/amplifier.h"

#include "gfx/cpu/stages/worker.h"

// The lanes of one batch of a stage.
typedef struct sp_stage_lanes {
    const sp_cpu_step *step;
    sp_worker *worker;
    void *scratch;
    int stage;
    int count;
    uint32_t first;    // Among the step's invocations.
    sp_row primitives; // Of the step's input.
    sp_row numbers;    // A vertex ID, or which point, vertex or instance of the primitive.
} sp_stage_lanes;

SP_INLINE int sp_vectors_for(int lanes)
{
    return (lanes + SP_LANES - 1) / SP_LANES;
}

// Fills four rows for each of `quads`, from the words that lie `offsets` bytes into the memory.
SP_INLINE void sp_load_rows(const uint8_t *memory, const sp_row *offsets, int vectors, int quads,
                            sp_row *rows)
{
    for (int i = 0; i < vectors; i++) {
        for (int quad = 0; quad < quads; quad++) {
            sp_vi fields[4];
            sp_load_records((const sp_quad *)memory + quad, &offsets->u[i * SP_LANES], 1, fields);
            SP_UNROLL
            for (int c = 0; c < 4; c++) {
                SP_INTS(&rows[4 * quad + c])[i] = fields[c];
            }
        }
    }
}

#define sp_store_rows SP_PER_SIMD(sp_cpu_store_rows)
#define sp_store_vertices SP_PER_SIMD(sp_cpu_store_vertices)
#define sp_start_lanes SP_PER_SIMD(sp_cpu_start_lanes)
#define sp_fill_lanes SP_PER_SIMD(sp_cpu_fill_lanes)
#define sp_run_stage SP_PER_SIMD(sp_cpu_run_stage)
#define sp_read_point SP_PER_SIMD(sp_cpu_read_point)
#define sp_fetch_vertices SP_PER_SIMD(sp_cpu_fetch_vertices)
#define sp_shade_listed_vertices SP_PER_SIMD(sp_cpu_shade_listed_vertices)
#define sp_shade_patches SP_PER_SIMD(sp_cpu_shade_patches)
#define sp_shade_domain SP_PER_SIMD(sp_cpu_shade_domain)
#define sp_shade_geometry SP_PER_SIMD(sp_cpu_shade_geometry)

// The inverse of sp_load_rows(), for the lanes of `mask`.
void sp_store_rows(uint8_t *memory, const sp_row *offsets, const sp_row *mask, int vectors,
                   int quads, const sp_row *rows);

// Puts what the shader wrote into the step's mesh.
void sp_store_vertices(const sp_stage_lanes *lanes, const sp_row *offsets, const sp_row *mask);

void sp_start_lanes(sp_stage_lanes *lanes, const sp_cpu_job *job, int stage);

// Once the lanes' count and rows are set: pads those to whole vectors, and sets the system rows of
// coverage and primitive IDs.
void sp_fill_lanes(sp_stage_lanes *lanes);

// Runs one of the functions of the lanes' shader.
void sp_run_stage(sp_stage_lanes *lanes, const sp_cpu_function *function,
                  void (*primitive_op)(const sp_batch *batch, const sp_call *call));

// An sp_batch.primitive_op for the calls that read.
void sp_read_point(const sp_batch *batch, const sp_call *call);

// Fills these input rows from the buffers of the worker's draw. The IDs fill whole vectors.
void sp_fetch_vertices(sp_worker *worker, uint64_t rows, const uint32_t *vertex_ids,
                       const uint32_t *instance_ids, int count);

sp_cpu_job_function sp_shade_listed_vertices;
sp_cpu_job_function sp_shade_patches;
sp_cpu_job_function sp_shade_domain;
sp_cpu_job_function sp_shade_geometry;

SP_INLINE const sp_shader *sp_shader_of(const sp_stage_lanes *lanes)
{
    return lanes->step->amplifier->state->shaders[lanes->stage];
}

SP_INLINE const sp_cpu_shader *sp_code_of(const sp_stage_lanes *lanes)
{
    return sp_shader_of(lanes)->cpu[lanes->step->amplifier->device->simd];
}

// Sets the count to a batch of what is left, from `first` to `end`.
SP_INLINE void sp_take_lanes(sp_stage_lanes *lanes, uint32_t first, uint32_t end)
{
    lanes->first = first;
    lanes->count = end - first < SP_SHORT_BATCH_LANES ? (int)(end - first) : SP_SHORT_BATCH_LANES;
}

// The offsets of things that lie in a row from `start`, with lanes that only pad left on the first.
SP_INLINE void sp_space_lanes(int count, uint32_t start, uint32_t stride, sp_row *offsets)
{
    for (int i = 0; i < sp_vectors_for(count); i++) {
        sp_vi lane = sp_lane_numbers() + i * SP_LANES;
        SP_INTS(offsets)[i] = (sp_vi)((sp_vu)(lane & (lane < count)) * stride + start);
    }
}

#endif
