// How the CPU back end calls a translated shader.
//
// A shader runs on a batch of vertices or pixels, one in each lane. Every value that crosses the
// boundary is a row: one 32-bit component for all the lanes. Working a batch at a time pays for
// uniform work and calls once, and keeps the vector loops short enough to overlap.
//
// Pixels come in 2x2 quads: lanes 4n to 4n+3 are top left, top right, bottom left, bottom right.
// Lanes that cover nothing still run, and may hold any bits, including NaN.
#ifndef SOUTHPAW_RUNTIME_BATCH_H
#define SOUTHPAW_RUNTIME_BATCH_H

#include <southpaw/runtime/shader.h>

// The most lanes in a batch. A row is an odd number of cache lines, so that the starts of rows,
// which are all that a shorter batch uses, spread over the whole cache.
#define SP_BATCH_LANES 272

typedef union sp_row {
    _Alignas(64) float f[SP_BATCH_LANES];
    int32_t i[SP_BATCH_LANES];
    uint32_t u[SP_BATCH_LANES];
} sp_row;

// The rows of system values, which hold what Direct3D 11 defines.
typedef enum sp_system_row {
    SP_ROW_POSITION_X, // SV_Position: a vertex shader writes it, and a pixel shader reads it.
    SP_ROW_POSITION_Y,
    SP_ROW_POSITION_Z,
    SP_ROW_POSITION_W, // In a pixel shader this is clip w, not its reciprocal.
    SP_ROW_VERTEX_ID,
    SP_ROW_INSTANCE_ID,
    SP_ROW_FRONT_FACING, // All ones or zero.
    SP_ROW_DEPTH,        // Written if sp_shader.writes_depth.
    SP_ROW_DISCARDED,    // All ones or zero; written for every lane if sp_shader.discards.
    SP_ROW_COVERED,      // All ones in the lanes whose result is wanted, else zero.
    SP_SYSTEM_ROWS,
} sp_system_row;

typedef enum sp_texture_op_kind {
    SP_TEXTURE_OP_SAMPLE,   // The level comes from the quad's derivatives, plus `lod` if set.
    SP_TEXTURE_OP_LEVEL,    // The level is `lod`, or 0 if that is NULL.
    SP_TEXTURE_OP_GRADIENT, // The level comes from `ddx` and `ddy`.
    SP_TEXTURE_OP_GATHER,   // One `component` of the four bilinear texels, in Direct3D's order.
    SP_TEXTURE_OP_LOAD,     // Integer coordinates and `lod` (or NULL), with no sampler.
    SP_TEXTURE_OP_LOD,      // Gives the clamped and the unclamped level, in results 0 and 1.
} sp_texture_op_kind;

// One texture instruction over a whole batch. It is safe for any bits in any lane.
typedef struct sp_texture_op {
    sp_texture_op_kind kind;
    int texture;                  // An index into the views.
    int sampler;                  // A register.
    const sp_row *coordinates[4]; // Up to three, or a cube's direction, and then any layer.
    const sp_row *lod;            // Or the sample to load.
    const sp_row *reference;      // Set to compare. Only a gather then has more than one result.
    const sp_row *ddx[3];
    const sp_row *ddy[3];
    int offset[3];
    int component;
    sp_row *results; // Four rows, which overlap none of the above.
} sp_texture_op;

// The start of the back end's record of a texture.
typedef struct sp_texture_extent {
    int width;
    int height;
    int layers; // Or a volume's depth.
    int mips;
    int samples;
} sp_texture_extent;

// The start of the back end's record of a storage buffer.
typedef struct sp_buffer_extent {
    uint32_t *words;
    uint32_t word_count;
    uint32_t texel_count; // If it is typed.
    sp_format format;
    uint32_t *counter;
} sp_buffer_extent;

typedef union sp_batch_view {
    const sp_texture_extent *texture;
    const sp_buffer_extent *buffer;
} sp_batch_view;

// What is bound to one stage. Every register that the shader uses is set.
typedef struct sp_batch_resources {
    const void *constants[SP_MAX_CONSTANT_SLOTS]; // At least sp_shader.constant_sizes bytes each.
    const struct sp_cpu_sampler *samplers[SP_MAX_SAMPLER_SLOTS];
    sp_batch_view views[]; // As sp_shader.views.
} sp_batch_resources;

typedef struct sp_batch {
    int vectors; // How many vectors of the instruction set's width are in use; at least 1.
    // A pixel shader reads vector `i & flat_mask` of its flat inputs. It is 0 when the whole batch
    // is one triangle, and otherwise all ones.
    int flat_mask;
    const sp_row *inputs; // [location * 4 + component]
    sp_row *outputs;      // [location * 4 + component], or [target * 4 + component]
    sp_row *system;       // [sp_system_row]
    const sp_batch_resources *resources;
    void (*texture_op)(const struct sp_batch *batch, const sp_texture_op *op);
    void *scratch; // sp_cpu_function.scratch_bytes, aligned to 64, with unspecified contents.
    const struct sp_lane_program *program; // The function's.
} sp_batch;

typedef struct sp_cpu_function {
    void (*run)(const sp_batch *batch);
    uint64_t inputs_read; // A bit for each input row. The back end fills only these.
    uint32_t system_read; // A bit for each system row.
    uint32_t scratch_bytes;
    const struct sp_lane_program *program; // What `run` interprets; NULL if it is compiled.
} sp_cpu_function;

// A shader for one instruction set.
typedef struct sp_cpu_shader {
    // A pixel shader, or the part of a vertex shader that writes its outputs. Each writes every
    // component that it declares.
    sp_cpu_function main;
    // The part of a vertex shader that writes SV_Position. The back end runs it on every vertex,
    // and `main` only on the corners of triangles that show.
    sp_cpu_function position;
} sp_cpu_shader;

#endif
