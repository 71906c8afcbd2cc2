// What the parts of amplification share.
//
//   amplify.c (-> amplify_patches.c) (-> amplify_strips.c) (-> stream_output.c) -> pass.c
//
// Each stage takes as much of its input as is sure to fit in one mesh, works on that with all
// threads, and hands the mesh on before it takes more. So memory is fixed, and primitives keep
// their order. Only where a vertex lies in its mesh depends on the threads.
#ifndef SP_GFX_CPU_AMPLIFIER_H
#define SP_GFX_CPU_AMPLIFIER_H

#include "gfx/cpu/device.h"
#include "gfx/cpu/finished.h"
#include "gfx/cpu/tessellator.h"

enum {
    SP_MESH_BYTES = 4 << 20, // The largest patch takes 1.5 MB.
    SP_MESH_SLACK = 256,     // For rounding each of its arrays up to whole quads.
    SP_VERTEX_JOB_CORNERS = 768,
    SP_FACTOR_QUADS = 2,
    SP_MAX_STREAMS = 4,
};

typedef struct sp_cpu_mesh {
    sp_finished_layout layout;
    atomic_uint used; // Bytes of its memory.
} sp_cpu_mesh;

// The offset of room in a mesh, which was opened with enough. Any thread may take some.
static inline uint32_t sp_cpu_take(sp_cpu_mesh *mesh, size_t bytes)
{
    uint32_t rounded = (uint32_t)(bytes + SP_QUAD_BYTES - 1) & ~(uint32_t)(SP_QUAD_BYTES - 1);
    return atomic_fetch_add_explicit(&mesh->used, rounded, memory_order_relaxed);
}

// --- Tessellation ---

typedef struct sp_cpu_patch {
    sp_patch_plan plan;
    uint32_t constants; // An offset in the hull shader's mesh: the factors, and then its outputs.
    uint32_t first_vertex; // These two are places in the domain shader's mesh.
    uint32_t first_primitive;
} sp_cpu_patch;

// What a vertex has in place of its position, until the domain shader has run.
typedef struct sp_domain_vertex {
    sp_domain_point point;
    uint32_t patch;
    uint32_t number; // Within the patch.
} sp_domain_vertex;

// A thread's last pattern, which the next patch often shares.
typedef struct sp_kept_pattern {
    uint64_t draw;
    sp_patch_plan plan;
    sp_pattern pattern;
} sp_kept_pattern;

// --- Geometry shaders ---

typedef struct sp_emitted_vertex {
    uint32_t offset;
    uint32_t number;
    uint32_t layer;
    uint16_t stream;
    uint16_t strip_length; // With this vertex.
} sp_emitted_vertex;

// One instance of the shader, for one primitive.
typedef struct sp_geometry_run {
    uint32_t emitted;
    uint32_t strip_length;
    uint32_t primitives[SP_MAX_STREAMS]; // How many it made; later, the place of its first.
} sp_geometry_run;

// --- Steps ---

typedef struct sp_cpu_amplifier {
    sp_cpu_device *device;
    sp_batch_resources *resources[SP_STAGE_COUNT];
    uint8_t *memory[SP_STAGE_COUNT]; // SP_MESH_BYTES each. The last mesh is in the command memory.
    sp_kept_pattern *patterns;       // One for each thread.

    // The draw in progress.
    uint64_t draw_number;
    const sp_native_draw *native;
    const sp_linked_pipeline *state;
    sp_cpu_draw input;
    int last_stage;
    uint64_t bound_flush;                 // A flush moves the contents of updated buffers.
    uint64_t invocations[SP_STAGE_COUNT]; // So far, which orders what they print.
} sp_cpu_amplifier;

// Work that is cut into jobs, for all threads. Its units are primitives, vertices or runs.
typedef struct sp_cpu_step {
    sp_cpu_amplifier *amplifier;
    const sp_finished_layout *from;
    sp_cpu_mesh *to;
    uint32_t skipped; // Units that earlier steps took from the same input.
    uint32_t count;
    uint32_t vertices; // The offset of the output's, where they lie in order.
    int stream;
    sp_cpu_patch *patches;
    sp_geometry_run *runs;
    sp_emitted_vertex *emitted; // The shader's most, for each run.
} sp_cpu_step;

typedef struct sp_cpu_job {
    const sp_cpu_step *step;
    int thread;
    uint32_t first; // From the step's first unit.
    uint32_t count;
} sp_cpu_job;

typedef void sp_cpu_job_function(const sp_cpu_job *job);

// The parts that are compiled for each instruction set.
typedef struct sp_cpu_amplify_stages {
    // In place of a vertex shader's two parts. Their first constant buffer is the layout.
    sp_cpu_function pass_position;
    sp_cpu_function pass_outputs;

    sp_cpu_job_function *shade_vertices; // Turns the corners from indices into offsets.
    sp_cpu_job_function *shade_patches;
    sp_cpu_job_function *shade_domain;
    sp_cpu_job_function *shade_geometry; // A job has at most a short batch of runs.
} sp_cpu_amplify_stages;

// How many of a shader's inputs or outputs each vertex has. Those of the patch follow them.
static inline int sp_point_locations(const sp_shader_variable *variables, int count)
{
    while (count && variables[count - 1].per_patch) {
        count--;
    }
    return count;
}

static inline uint32_t sp_primitive_bytes(const sp_finished_layout *layout)
{
    return layout->corner_count * (uint32_t)sizeof(uint32_t) + (uint32_t)sizeof(sp_primitive_label);
}

// How many of `count` things of this size a mesh can take.
static inline uint32_t sp_fit_in_mesh(uint64_t count, uint32_t bytes)
{
    uint32_t most = (SP_MESH_BYTES - SP_MESH_SLACK) / bytes;
    return count < most ? (uint32_t)count : most;
}

// amplify.c
// The layout of a stage's output, with no memory yet.
sp_finished_layout sp_cpu_shape_mesh(const sp_cpu_amplifier *amplifier, int stage, int corners);
// Empties a mesh, and gives it at least `bytes`. This may flush.
void sp_cpu_open_mesh(sp_cpu_amplifier *amplifier, int stage, sp_cpu_mesh *mesh, size_t bytes);
void sp_cpu_take_primitives(sp_cpu_mesh *mesh, uint32_t count);
void sp_cpu_run_step(const sp_cpu_step *step, sp_cpu_job_function *function, uint32_t job_size);
// Gives the output of a stage to whatever follows it.
bool sp_cpu_hand_on(sp_cpu_amplifier *amplifier, int stage, sp_cpu_mesh *mesh);

// amplify_patches.c and amplify_strips.c
bool sp_cpu_run_tessellation(sp_cpu_amplifier *amplifier, const sp_finished_layout *from);
bool sp_cpu_run_geometry_shader(sp_cpu_amplifier *amplifier, const sp_finished_layout *from);

// stream_output.c
void sp_cpu_begin_streams(const sp_cpu_amplifier *amplifier);
void sp_cpu_stream_out(sp_cpu_amplifier *amplifier, const sp_finished_layout *from, int stream);

#endif
