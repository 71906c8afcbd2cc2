// How the CPU back end calls a translated shader.
//
// A shader runs on a batch of vertices, pixels or the like, one in each lane. Every value that
// crosses the boundary is a row: one 32-bit component for all the lanes. Working a batch at a time
// pays for uniform work and calls once, and keeps the vector loops short enough to overlap.
//
// Pixels come in 2x2 quads: lanes 4n to 4n+3 are top left, top right, bottom left, bottom right.
// Lanes that cover nothing still run, and may hold any bits, including NaN.
//
// A lane of a geometry shader is one instance for one primitive. A hull shader's is an output
// control point, or in its patch function a patch. A domain shader's is a vertex.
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

// The most scalars that one printf takes.
#define SP_MAX_PRINT_ARGUMENTS 32

// What sp_cpu_shader.private_axes holds for: the words of an element, or a raw buffer's bytes.
#define SP_MAX_PRIVATE_STRIDE 512

// The rows of system values, which hold what Direct3D 11 defines.
typedef enum sp_system_row {
    SP_ROW_POSITION_X, // SV_Position: a pixel shader reads it, and other stages write it.
    SP_ROW_POSITION_Y,
    SP_ROW_POSITION_Z,
    SP_ROW_POSITION_W, // In a pixel shader this is clip w, not its reciprocal.
    SP_ROW_VERTEX_ID,
    SP_ROW_INSTANCE_ID,
    SP_ROW_FRONT_FACING, // All ones or zero.
    SP_ROW_DEPTH,        // Written if sp_shader.writes_depth.
    SP_ROW_DISCARDED,    // All ones or zero; written for every lane if sp_shader.discards.
    // All ones in the lanes whose result is wanted, else zero. Only they have effects.
    SP_ROW_COVERED,

    // These are only read.
    SP_ROW_PRIMITIVE_ID,
    SP_ROW_LAYER,
    SP_ROW_COVERAGE,
    SP_ROW_SAMPLE_INDEX,
    SP_ROW_GEOMETRY_INSTANCE,
    SP_ROW_POINT_ID,
    SP_ROW_DOMAIN_LOCATION,                       // Three rows.
    SP_ROW_GROUP_ID = SP_ROW_DOMAIN_LOCATION + 3, // Three.
    SP_ROW_GROUP_THREAD_ID = SP_ROW_GROUP_ID + 3, // Three.

    // A hull shader's patch function writes these, and a domain shader reads them.
    SP_ROW_EDGE_FACTORS = SP_ROW_GROUP_THREAD_ID + 3, // Four.
    SP_ROW_INSIDE_FACTORS = SP_ROW_EDGE_FACTORS + 4,  // Two.

    // These are only written.
    SP_ROW_NEW_PRIMITIVE_ID = SP_ROW_INSIDE_FACTORS + 2,
    SP_ROW_NEW_LAYER,
    SP_ROW_NEW_COVERAGE,
    SP_ROW_DISTANCES, // The traits' clip distances, and then their cull distances.
    SP_ROW_ARGUMENTS = SP_ROW_DISTANCES + SP_MAX_CLIP_DISTANCES, // Of an SP_CALL_PRINT.
    SP_SYSTEM_ROWS = SP_ROW_ARGUMENTS + SP_MAX_PRINT_ARGUMENTS,
} sp_system_row;

// Each gives what was there before. COMPARE_EXCHANGE stores its first value where the word equals
// its second.
typedef enum sp_atomic {
    SP_ATOMIC_ADD,
    SP_ATOMIC_AND,
    SP_ATOMIC_OR,
    SP_ATOMIC_XOR,
    SP_ATOMIC_INT_MIN,
    SP_ATOMIC_INT_MAX,
    SP_ATOMIC_UINT_MIN,
    SP_ATOMIC_UINT_MAX,
    SP_ATOMIC_EXCHANGE,
    SP_ATOMIC_COMPARE_EXCHANGE,
} sp_atomic;

typedef enum sp_texture_op_kind {
    SP_TEXTURE_OP_SAMPLE,   // The level comes from the quad's derivatives, plus `lod` if set.
    SP_TEXTURE_OP_LEVEL,    // The level is `lod`, or 0 if that is NULL.
    SP_TEXTURE_OP_GRADIENT, // The level comes from `ddx` and `ddy`.
    SP_TEXTURE_OP_GATHER,   // One `component` of the four bilinear texels, in Direct3D's order.
    SP_TEXTURE_OP_LOAD,     // Integer coordinates and `lod` (or NULL), with no sampler.
    SP_TEXTURE_OP_LOD,      // Gives the clamped and the unclamped level, in results 0 and 1.
    // These two take integer coordinates, and act for the lanes of `mask`, from first to last.
    SP_TEXTURE_OP_STORE,  // Of four `values`.
    SP_TEXTURE_OP_ATOMIC, // The sp_atomic `component`, with one or two `values` and one result.
} sp_texture_op_kind;

// One texture instruction over a whole batch. It is safe for any bits in any lane.
typedef struct sp_texture_op {
    sp_texture_op_kind kind;
    int texture;                  // An index into the views.
    bool is_buffer;               // The view is a typed buffer, with one coordinate.
    int sampler;                  // A register.
    const sp_row *coordinates[4]; // Up to three, or a cube's direction, and then any layer.
    const sp_row *lod;            // Or the sample to load.
    const sp_row *reference;      // Set to compare. Only a gather then has more than one result.
    const sp_row *ddx[3];
    const sp_row *ddy[3];
    int offset[3];
    int component;
    const sp_row *mask;      // A compute shader may give one for a read too, as in an sp_call.
    const sp_row *values[4]; // Floats or integers, as the view's texels are.
    // Four rows, which overlap none of the above. NULL for a store, and for an atomic whose result
    // is not wanted.
    sp_row *results;
} sp_texture_op;

// In place of a view: the memory of each lane's group.
#define SP_GROUP_MEMORY (-1)

// The words of it that a call's index counts in.
typedef struct sp_group_variable {
    uint16_t first;
    uint16_t count;
} sp_group_variable;

// In place of a location: a point's SV_Position.
#define SP_POINT_POSITION (-1)

typedef enum sp_call_kind {
    // For sp_batch.memory_op, from word `index` plus `offset` of view `target`.
    SP_CALL_READ,      // Of `detail` words in a row, up to four.
    SP_CALL_WRITE,     // Likewise.
    SP_CALL_ATOMIC,    // The sp_atomic `detail`.
    SP_CALL_INCREMENT, // These two step the view's counter, and have no `index`.
    SP_CALL_DECREMENT,

    // For sp_batch.primitive_op. The first two give, for every lane, the `detail` components of
    // location `target` at point `index`; or at point `offset`, if that is NULL. Where a lane has
    // no use for the result, its `index` may be out of range.
    SP_CALL_INPUT_POINT,
    SP_CALL_OUTPUT_POINT, // What a hull shader's `main` wrote, for its patch function.
    SP_CALL_EMIT,         // The output and system rows hold a vertex for stream `target`.
    SP_CALL_CUT,          // Ends the strip of stream `target`.

    // For sp_batch.print: message `target`, with its arguments from SP_ROW_ARGUMENTS on.
    SP_CALL_PRINT,

    // For sp_use_array(), on the array that starts at scratch row `target`.
    SP_CALL_CLEAR_ELEMENTS, // Sets the first `offset` to zero.
    // Element `offset`, or the one that is `index` words after it. No lane's is out of range.
    SP_CALL_READ_ELEMENT,
    SP_CALL_WRITE_ELEMENT, // Likewise. Unless its `index` varies, it may have a `mask`.
} sp_call_kind;

// Any other request of a shader's. An effect is for the lanes of `mask`, from first to last, and
// there may be none. If a read has a mask, the results of other lanes may be anything.
typedef struct sp_call {
    sp_call_kind kind;
    int target;
    int detail;
    uint32_t offset;
    bool is_uniform;            // All lanes have the same `index`.
    int row_span;               // From one result to the next: see sp_cpu_shader. At least 1.
    sp_group_variable variable; // For SP_GROUP_MEMORY.
    const sp_row *index;
    const sp_row *mask;
    const sp_row *values[4];
    sp_row *results; // As an sp_texture_op's: NULL if none is wanted.
} sp_call;

// The start of the back end's record of a texture.
typedef struct sp_texture_extent {
    int width;
    int height;
    int layers; // Six for each cube, or a volume's depth. Samples do not count.
    int mips;
    int samples;
} sp_texture_extent;

// The start of the back end's record of a storage buffer.
typedef struct sp_buffer_extent {
    uint32_t *words; // The first can be read even if there are none.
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
    // A domain shader's inputs are those of its patch, and a geometry or hull shader has none. The
    // locations of a patch's own inputs and outputs count from 0 here.
    const sp_row *inputs; // [location * 4 + component]
    sp_row *outputs;      // [location * 4 + component], or [target * 4 + component]
    sp_row *system;       // [sp_system_row]
    const sp_batch_resources *resources;
    void (*texture_op)(const struct sp_batch *batch, const sp_texture_op *op);
    void *scratch; // sp_cpu_function.scratch_bytes, aligned to 64, with unspecified contents.
    const struct sp_lane_program *program; // The function's.

    // Each is needed only by shaders that make its calls. Reading a raw or structured buffer in a
    // `t` register takes none, but in a compute shader.
    void (*memory_op)(const struct sp_batch *batch, const sp_call *call);
    void (*primitive_op)(const struct sp_batch *batch, const sp_call *call);
    void *context;                                                    // The back end's, for those.
    void (*print)(const struct sp_batch *batch, const sp_call *call); // NULL to print nothing.
    const void *print_context;
    int vector_lanes;    // The width of the instruction set, for sp_interpret_batch().
    bool ends_at_sample; // A shader with a tinting may return once it has asked for its sample.
} sp_batch;

typedef struct sp_cpu_function {
    void (*run)(const sp_batch *batch);
    uint64_t inputs_read; // A bit for each input row. The back end fills only these.
    uint32_t system_read; // A bit for each system row that can be read.
    uint32_t scratch_bytes;
    const struct sp_lane_program *program; // What `run` interprets; NULL if it is compiled.
} sp_cpu_function;

#define SP_NO_TINT UINT8_MAX

// A pixel shader may do nothing but take one sample, anywhere, and multiply each channel by a flat
// input, or by nothing. The back end can then make the colour itself, in fewer bits.
typedef struct sp_tinting {
    bool applies;
    uint8_t view;
    uint8_t sampler;
    uint8_t rows[4]; // Of the inputs, or SP_NO_TINT.
} sp_tinting;

// A shader for one instruction set.
typedef struct sp_cpu_shader {
    // The whole shader, but for what the next two do. Each writes every component that it declares.
    sp_cpu_function main;
    // The part of a vertex shader that writes system rows. The back end runs it on every vertex,
    // and `main` only on the corners of triangles that show.
    sp_cpu_function position;
    sp_cpu_function patch; // A hull shader's patch constant function.

    // For a compute shader. If the threads of a group meet, a batch must hold whole groups, and
    // runs them in step. Every row that it uses is then this many sp_rows long; otherwise it is 0.
    int row_span;
    // For each `u` register: n, if a thread uses only the element that the first n components of
    // its SV_DispatchThreadID name; otherwise 0.
    uint8_t private_axes[SP_MAX_WRITABLE_SLOTS];
    uint32_t private_stride; // The greatest of theirs, by which an index could wrap around.

    sp_tinting tinting;
} sp_cpu_shader;

#endif
