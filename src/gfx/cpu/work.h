// What a pass records, and what its geometry stage hands to its tile stage.
//
// Draws wait until the pass ends or something needs their result. A flush then runs in rounds: all
// threads turn primitives into binned triangles, until the bins are full, and then draw the tiles.
// Where flushes and rounds fall never changes the picture.
#ifndef SP_GFX_CPU_WORK_H
#define SP_GFX_CPU_WORK_H

#include "gfx/cpu/jobs.h"
#include "gfx/cpu/texture.h"

#include <stdatomic.h>

enum {
    SP_SUBPIXEL_SHIFT = 8, // Direct3D snaps to 16.8 fixed point (D3D11.3, 3.4.1).
    SP_SUBPIXELS = 1 << SP_SUBPIXEL_SHIFT,
    SP_BLOCK_SHIFT = 2, // 16 pixels are the widest vector.
    SP_BLOCK_SIZE = 1 << SP_BLOCK_SHIFT,
    SP_TILE_SHIFT = 6, // A plane of words is then 16 KiB, and two fit in a first cache.
    SP_TILE_SIZE = 1 << SP_TILE_SHIFT,
    SP_TILE_BLOCKS = SP_TILE_SIZE / SP_BLOCK_SIZE, // Along a side.
    SP_TILE_PIXELS = SP_TILE_SIZE * SP_TILE_SIZE,
    SP_MAX_SAMPLES = 4,
    SP_MAX_ROWS = SP_MAX_VARYINGS * 4,
    SP_MAX_THREADS = 64,
    SP_BUFFER_PADDING = 16, // Vertex elements are read 16 bytes at a time.

    // Triangles within these pixels are not clipped. The span keeps an edge function within 31
    // bits across a tile, and snapped coordinates exact as floats.
    SP_GUARD_LOW = -8192,
    SP_GUARD_HIGH = 24575,

    // Several times what one primitive can take, on the largest target.
    SP_BIN_BYTES = 32 << 20,
    SP_BIN_PADDING = 128, // Entries are read a vector at a time.
};

// Direct3D's pattern of four samples, in sixteenths of a pixel from its centre.
static const int sp_sample_positions[SP_MAX_SAMPLES][2] = {{-2, -6}, {6, -2}, {-6, 2}, {2, 6}};

enum {
    SP_FARTHEST_SAMPLE = 6 // Of those, along either axis.
};

// --- State ---

typedef enum sp_varying_kind {
    SP_VARYING_PERSPECTIVE,
    SP_VARYING_PERSPECTIVE_CENTROID,
    SP_VARYING_PERSPECTIVE_SAMPLE,
    SP_VARYING_LINEAR,
    SP_VARYING_LINEAR_CENTROID,
    SP_VARYING_LINEAR_SAMPLE,
    SP_VARYING_FLAT,
    SP_VARYING_KINDS,
} sp_varying_kind;

// One component that the pixel shader reads.
typedef struct sp_cpu_varying {
    uint8_t output_row;
    uint8_t input_row;
} sp_cpu_varying;

// Long batches spread the cost of starting one, but only a shader with few rows still fits in the
// first cache. Others, and all vertex shaders, run in short ones.
enum {
    SP_SHORT_BATCH_LANES = 128,
    SP_LONG_BATCH_ROWS = 12,
};

typedef struct sp_cpu_pipeline {
    sp_linked_pipeline state;
    const sp_cpu_function *position;
    const sp_cpu_function *vertex;
    const sp_cpu_function *pixel; // May be NULL.
    int corners;                  // Of a primitive.
    bool strip;
    int clip_distances;
    int cull_distances;
    bool amplifies;            // Its draws go through amplify.c.
    bool writes_views;         // Its pixel shader writes to `u` registers.
    size_t resource_bytes;     // Of the bindings that a waiting draw keeps.
    uint64_t instance_rows;    // The vertex shader's inputs that come from per-instance data.
    uint32_t vertex_constants; // A bit for each of its `b` registers.
    sp_cpu_varying varyings[SP_MAX_ROWS]; // Sorted by kind.
    int first_varying[SP_VARYING_KINDS + 1];
    int pixel_lanes;      // In a full batch.
    bool has_rare_inputs; // SV_Position, or varyings that are neither plain perspective nor flat.
    bool prints;          // In any stage.
    bool alpha_covers;    // Alpha-to-coverage applies.
    bool drops_samples;   // By that, by SV_Coverage or by discarding.
    bool has_effects;     // Its pixel shader prints, or writes to `u` registers.
    bool elaborate;       // Its pixels need invoke.c.
    sp_tinting tinting;
    uint8_t tint_varyings[4]; // The one that multiplies each channel, or SP_NO_TINT.
    uint64_t last_flush;
    char name[SP_NAME_SIZE];
} sp_cpu_pipeline;

typedef struct sp_cpu_stream {
    const uint8_t *data;
    uint32_t size;
} sp_cpu_stream;

// Right and bottom are inclusive.
typedef struct sp_cpu_box {
    int left;
    int top;
    int right;
    int bottom;
} sp_cpu_box;

typedef struct sp_cpu_draw {
    const sp_cpu_pipeline *pipeline;
    const sp_batch_resources *resources[SP_STAGE_COUNT];
    sp_cpu_stream streams[SP_MAX_VERTEX_BUFFERS];
    const void *indices;   // From the draw's first; NULL if it has none.
    uint32_t indices_held; // From there to the end of the buffer.
    int index_bytes;
    uint32_t base_vertex;
    uint32_t first_instance;
    uint32_t primitives; // In each instance.
    uint32_t instances;
    const struct sp_finished_layout *finished; // NULL unless amplify.c made its vertices.
    uint64_t first_work; // The work before it: one unit a primitive, and some for each draw.

    // From normalized device coordinates to subpixels, and to the depth format's units.
    float scale[3];
    float offset[3];
    float min_depth;
    float max_depth;
    sp_cpu_box scissor;

    float blend_constant[4];
    int stencil_reference;
    bool tests_depth;
    bool writes_depth;
    bool keeps_nearer; // It tests LESS or LESS_EQUAL, and writes.
    bool tests_stencil;
    bool late;        // Depth and stencil wait for the pixel shader.
    bool shades;      // The pixel shader has to run.
    bool hides;       // It replaces every channel of every target.
    bool ordered;     // It reads what it writes after shading, so no vector may mix its triangles.
    bool tests_early; // For a late draw: a sample that fails before shading would fail after too.
    bool tinted;      // See stages/tinted.c.
    bool watched;     // A query or the trace counts its samples.
    bool elaborate;   // As its pipeline, or because it is traced.
    atomic_uint_least64_t *samples_drawn; // An occlusion query's, or NULL.
} sp_cpu_draw;

// --- Triangles ---

enum {
    SP_TRIANGLE_BACK = 1,
    SP_TRIANGLE_DERIVED = 2, // Part of a clipped triangle, line or point; a derivation follows it.
};

// One cache line. The corners run clockwise, and the first is the leading vertex.
typedef struct sp_cpu_triangle {
    int32_t x[3]; // In subpixels.
    float depth;  // At corner 0, in the depth format's units, with bias.
    int32_t y[3];
    uint16_t draw;
    uint16_t flags;
    float depth_dx;
    float depth_dy;
    float perspective[2]; // Corner 0's w over that of corners 1 and 2.
    uint32_t vertices[3]; // Vertex IDs.
    uint32_t instance;
} sp_cpu_triangle;

// Where a derived triangle's corners lie in the primitive that its vertices make.
typedef struct sp_cpu_derivation {
    float weights[2][3]; // Of vertices 1 and 2, at each corner.
    float vertex_w[2];   // Of vertices 1 and 2, over corner 0's w.
    float corner_w;      // Of corner 0.
    float unused[7];
} sp_cpu_derivation;

// --- Bins ---

// A triangle's offset in the bin memory, and its inclusive bounds in the tile's blocks.
typedef struct sp_cpu_bin_entry {
    uint32_t triangle;
    uint8_t left;
    uint8_t top;
    uint8_t right;
    uint8_t bottom;
} sp_cpu_bin_entry;

// Entries that one job made for one tile.
typedef struct sp_cpu_segment {
    uint32_t next; // Its offset in the bin memory, or 0.
    uint32_t job;
    uint32_t count;
    sp_cpu_bin_entry entries[];
} sp_cpu_segment;

// One thread's segments for one tile, in the order of their jobs.
typedef struct sp_cpu_bin {
    uint32_t first;
    uint32_t last;
    uint32_t waiting; // Entries that have no segment yet.
} sp_cpu_bin;

// --- Rounds ---

typedef struct sp_cpu_color_target {
    sp_cpu_texture *texture;
    sp_cpu_texture *resolve;
    int mip;
    int layer;
    unsigned channels; // The sp_channels that its format has.
    bool keep;
    bool resolved; // The resolve, if any, is up to date, so tiles with no triangles need no work.
    uint32_t clear[4]; // Floats, or integers.
} sp_cpu_color_target;

typedef struct sp_cpu_pass {
    sp_pass_info info;
    int columns; // Of tiles.
    int rows;
    sp_cpu_color_target colors[SP_MAX_COLOR_TARGETS];
    sp_cpu_texture *depth;
    int depth_layer;
    bool keep_depth;
    bool discard_depth;
    bool read_only_depth;
    bool float_depth;
    float depth_scale; // Units for a depth of 1.
    float clear_depth;
    uint8_t clear_stencil;
    bool open;
    char name[SP_NAME_SIZE];
} sp_cpu_pass;

typedef struct sp_cpu_round {
    sp_cpu_pass pass;
    sp_cpu_draw *draws;
    size_t draw_count;
    bool uses_depth;
    bool uses_stencil;
    bool ends_pass;
    bool writes_views; // Its draws' pixel shader does.
    bool surveys;      // The geometry stage tells the tracer of primitives, and bins none.
    uint64_t number;   // Of rounds so far.
    const float *srgb_table;
    struct sp_team *team;
    struct sp_cpu_printer *printer;
    struct sp_cpu_tracer *tracer; // NULL unless a pixel is being traced.

    // Job n is the `job_work` units from first_work + n * job_work.
    uint64_t first_work;
    uint64_t end_work;
    uint32_t job_work;

    uint8_t *bin_memory;
    int threads;
    sp_cpu_bin *bins[SP_MAX_THREADS]; // Each thread's, by tile.

    _Alignas(64) atomic_uint jobs; // Falls to the first job that does not fit in the bins.
    atomic_uint next_job;
    atomic_uint bin_bytes_used;
    sp_cpu_jobs tiles; // They count on through the layers.
} sp_cpu_round;

static inline bool sp_stores_depth(const sp_cpu_round *round)
{
    return !(round->ends_pass && round->pass.discard_depth) && !round->pass.read_only_depth;
}

struct sp_cpu_device;

// The stages, for one instruction set.
typedef struct sp_cpu_stages {
    size_t worker_bytes; // Each thread's memory, which starts as zeros and is aligned to 64.
    void (*run_geometry)(sp_cpu_round *round, int thread, void *worker, void *scratch);
    void (*run_tiles)(sp_cpu_round *round, int thread, void *worker, void *scratch);
    const struct sp_cpu_amplify_stages *amplify;
    void (*run_compute)(struct sp_cpu_device *device, int thread);
    // Makes some rows of a mip from the mip above. They count on through the layers.
    void (*shrink_rows)(const sp_cpu_texture *texture, const float *srgb_table, int mip, int first,
                        int end);
} sp_cpu_stages;

#endif
