// One thread's memory, and the stages that work in it. Each is compiled once for each instruction
// set, and a file that includes this one ends with lanes_end.h.
//
//   geometry.c -> fetch.c -> setup.c (-> clip.c, lines.c) -> bin.c
//   tiles.c -> raster.c -> shade.c -> interpolate.c -> the pixel shader -> merge.c
//
// "D3D11.3" in these files is the Direct3D 11.3 Functional Specification, followed by a section.
//
// Rarer kinds of pixel shader go through invoke.c. Queries and the trace use watch.c and survey.c.
#ifndef SP_GFX_CPU_STAGES_WORKER_H
#define SP_GFX_CPU_STAGES_WORKER_H

#include "gfx/cpu/work.h"

#include "gfx/cpu/stages/memory.h"
#include "gfx/cpu/stages/tests.h"
#include "gfx/cpu/stages/turns.h"

enum {
    SP_BATCH_QUADS = SP_BATCH_LANES / 4,

    SP_CHUNK_PRIMITIVES = 4096, // Neighbouring chunks shade their shared vertices twice.
    SP_CHUNK_VERTICES = 3 * SP_CHUNK_PRIMITIVES,
    SP_WAITING_ENTRIES = 8192,

    SP_MAX_FRAGMENTS = 8192, // 32 layers of a tile, so that hidden ones are seldom shaded.
    SP_GROUP_TRIANGLES = 32, // What a quad's slot can name.
    SP_GROUP_QUADS = 2048,   // Two tiles' worth, so that the last triangle always fits.

    // A plane holds one word for each pixel of a tile, as rows of quads. Quads that only pad a
    // vector write to the spare one at its end.
    SP_SPARE_QUAD = SP_TILE_PIXELS / 4,
    SP_PLANE_WORDS = SP_TILE_PIXELS + 16,
};

// The vectors of a row.
#define SP_FLOATS(row) ((sp_vf *)(row)->f)
#define SP_INTS(row) ((sp_vi *)(row)->i)

// --- Geometry ---

// A vertex on the screen. One that needs clipping has SP_OUTSIDE for x, and for y a bit for each
// plane of the view that it is beyond, and then for each of its distances that is negative.
typedef struct sp_screen_vertex {
    int32_t x;
    int32_t y;
    float depth;
    float w;
} sp_screen_vertex;

#define SP_OUTSIDE INT32_MIN

// Primitives of one draw, and the vertices that they use. The arrays have room for whole vectors
// past their ends.
typedef struct sp_chunk {
    _Alignas(64) sp_screen_vertex screen[SP_CHUNK_VERTICES + SP_LANES];
    _Alignas(64) float clip[4][SP_CHUNK_VERTICES + SP_LANES];
    _Alignas(64) uint32_t vertex_ids[SP_CHUNK_VERTICES + SP_LANES];
    _Alignas(64) uint32_t instance_ids[SP_CHUNK_VERTICES + SP_LANES];
    _Alignas(64) uint32_t corners[SP_CHUNK_VERTICES + 4 * SP_LANES]; // Byte offsets in `screen`.
    int vertex_count;
    int primitive_count;
    _Alignas(64) float distances[SP_MAX_CLIP_DISTANCES][SP_CHUNK_VERTICES + SP_LANES];
} sp_chunk;

// Remembers where the current strip began, so that no thread scans a draw's indices twice.
typedef struct sp_strip_scan {
    const sp_cpu_draw *draw;
    uint32_t position;
    uint32_t start;
} sp_strip_scan;

typedef struct sp_binner {
    sp_cpu_bin *bins;
    uint32_t job;
    bool full;
    uint32_t next_triangle; // The unused part of this thread's slab of bin memory.
    uint32_t slab_end;
    int waiting_count;
    int touched_count;
    sp_cpu_bin_entry waiting[SP_WAITING_ENTRIES];
    uint16_t waiting_tiles[SP_WAITING_ENTRIES];
    uint16_t touched_tiles[SP_WAITING_ENTRIES];
} sp_binner;

// A corner of a clipped triangle, a line or a point.
typedef struct sp_derived_vertex {
    sp_screen_vertex screen;
    float weights[2]; // Of the primitive's vertices 1 and 2.
} sp_derived_vertex;

// The primitive that derived vertices come from.
typedef struct sp_source {
    uint32_t vertices[3]; // Their places in the chunk.
    bool cull;            // Facing comes from each derived triangle, and may drop it.
    bool back;            // Otherwise, this is its facing.
    bool biased;
} sp_source;

// --- Tiles ---

// The samples of a block that one triangle covers: bit 16 * sample + 4 * quad + pixel.
typedef struct sp_fragment {
    uint64_t mask;
    union {
        struct {
            uint32_t triangle;
            uint16_t place; // Of the block's first quad, in a plane.
            int16_t hides;  // All ones or zero.
        };
        uint64_t tag; // The three at once.
    };
} sp_fragment;

// See farthest.h.
typedef struct sp_farthest {
    bool known;
    bool changed; // Depths were written since.
    int wasted;
    int32_t depths[(SP_TILE_BLOCKS + 4) * SP_TILE_BLOCKS]; // Patches may reach past the last row.
    // The greatest of the 4x4 of those that start at each block, as far as they lie in the tile.
    int32_t patches[SP_TILE_BLOCKS * SP_TILE_BLOCKS];
} sp_farthest;

typedef struct sp_tile {
    int x;
    int y;
    int width;
    int height;
    int layer;            // From the pass's first.
    uint64_t invocations; // Of elaborate draws' pixel shaders, in lanes.
    int fragment_count;
    bool some_hide;
    const uint8_t *unfetched; // Rows of the first target that are not yet in the cache.
    int unfetched_rows;
    int target_row_bytes;
    size_t target_pitch;
    sp_farthest farthest;
    // Depth and stencil are in blocks of 16 words, so that the rasterizer reads whole vectors.
    // Depth is in its format's units, or the bits of a float.
    _Alignas(64) int32_t depth[SP_MAX_SAMPLES][SP_PLANE_WORDS];
    _Alignas(64) int32_t stencil[SP_MAX_SAMPLES][SP_PLANE_WORDS];
    // A target of bytes is packed in its first plane; any other has a plane of floats a channel.
    _Alignas(64) int32_t colors[SP_MAX_COLOR_TARGETS][4][SP_MAX_SAMPLES][SP_PLANE_WORDS];
    int32_t split[SP_PLANE_WORDS / 4];           // A mask for each quad: see samples.c.
    sp_fragment fragments[SP_MAX_FRAGMENTS + 1]; // One with no triangle ends the list.
} sp_tile;

_Static_assert(SP_TILE_SIZE == 64, "places are taken apart by shifts");

// A quad to shade, as one word. Its coverage stays where it was in the block's 16 bits.
enum {
    SP_QUAD_PLACE_SHIFT = 16, // 11 bits: the quad's index in a plane.
    SP_QUAD_SLOT_SHIFT = 27,  // 5 bits: its triangle's slot in the group.
};

// A vector's quads, each in its four lanes.
SP_INLINE sp_vi sp_spread_quads(const uint32_t *quads)
{
    return sp_spread(quads, sp_lane_numbers() >> 2);
}

// Where in the tile the lanes of spread quads are.
SP_INLINE void sp_locate_pixels(sp_vi quads, sp_vi *x, sp_vi *y)
{
    const sp_vi right = SP_QUAD_PATTERN(0, 1, 0, 1);
    const sp_vi down = SP_QUAD_PATTERN(0, 0, 1, 1);
    // A place is five bits of row above five of column. Each lands one bit up, as a quad is 2x2.
    *x = (quads >> (SP_QUAD_PLACE_SHIFT - 1) & (SP_TILE_SIZE - 2)) | right;
    *y = (quads >> (SP_QUAD_PLACE_SHIFT + 4) & (SP_TILE_SIZE - 2)) | down;
}

// What interpolation needs of each triangle. With (x, y) measured from corner 0, each plane is
// its value there, plus x and y times the next two.
typedef enum sp_coefficient {
    SP_ORIGIN_X, // From corner 0 to the centre of the tile's first pixel.
    SP_ORIGIN_Y,
    SP_PLANE_Q,                             // Corner 0's w over the pixel's.
    SP_PLANE_DEPTH = SP_PLANE_Q + 3,        // From 0 to 1.
    SP_PLANE_CORNER_1 = SP_PLANE_DEPTH + 3, // The corner's weight on the screen.
    SP_PLANE_CORNER_2 = SP_PLANE_CORNER_1 + 3,
    SP_CORNER_W = SP_PLANE_CORNER_2 + 3,
    SP_FRONT_FACING,
    SP_COEFFICIENTS,
} sp_coefficient;

// A value for each triangle of a group, with room to read a quad from the last.
typedef struct sp_slot_values {
    _Alignas(64) float f[SP_GROUP_TRIANGLES + 16];
} sp_slot_values;

// Visible quads of consecutive triangles of one draw.
typedef struct sp_group {
    int triangle_count;
    int quad_count;
    bool affine;                  // Q is 1 throughout.
    int ends[SP_GROUP_TRIANGLES]; // Of each triangle's quads, in an ordered draw.
    _Alignas(64) uint32_t triangles[SP_GROUP_TRIANGLES + SP_LANES];
    _Alignas(64) uint32_t quads[SP_MAX_SAMPLES][SP_GROUP_QUADS + 2 * SP_BATCH_QUADS];
    sp_slot_values coefficients[SP_COEFFICIENTS];
    sp_slot_values varyings[SP_MAX_ROWS][3]; // A plane for each.
} sp_group;

// Where the pixels of a batch go.
typedef struct sp_pixels {
    const uint32_t *quads;
    int vectors;
    _Alignas(64) uint32_t offsets[SP_BATCH_QUADS + SP_LANES]; // Of each quad in a plane, in bytes.
    sp_row coverage[SP_MAX_SAMPLES];
    // For tinted.c, in place of the shader's outputs: red with blue, and green with alpha.
    bool tinted;
    sp_row fixed_colors[2];
    int32_t tints[2][SP_GROUP_TRIANGLES]; // In 65536ths, for each slot of the group.
} sp_pixels;

typedef struct sp_worker {
    sp_cpu_round *round;
    const sp_cpu_draw *draw;
    void *scratch;
    sp_turns turns;
    atomic_uint_least64_t *query; // What is still owed `samples_drawn`.
    uint64_t samples_drawn;
    sp_row inputs[SP_MAX_ROWS];
    sp_row outputs[SP_MAX_ROWS];
    sp_row system[SP_SYSTEM_ROWS];

    sp_strip_scan strip_scan;
    sp_chunk chunk;
    sp_binner binner;

    sp_tests tests; // Of the draw being rasterized.
    sp_pixels pixels;
    sp_group group;
    sp_tile tile;
    _Alignas(64) uint8_t log[SP_EFFECT_LOG_BYTES];
} sp_worker;

SP_INLINE const sp_cpu_triangle *sp_triangle_at(const sp_worker *worker, uint32_t offset)
{
    return (const sp_cpu_triangle *)(worker->round->bin_memory + offset);
}

// Each of these works on the worker's current draw.
#define sp_run_geometry SP_PER_SIMD(sp_cpu_run_geometry)
#define sp_assemble_chunk SP_PER_SIMD(sp_cpu_assemble_chunk)
#define sp_shade_vertices SP_PER_SIMD(sp_cpu_shade_vertices)
#define sp_set_up_triangles SP_PER_SIMD(sp_cpu_set_up_triangles)
#define sp_set_up_polygon SP_PER_SIMD(sp_cpu_set_up_polygon)
#define sp_clip_triangle SP_PER_SIMD(sp_cpu_clip_triangle)
#define sp_clip_line SP_PER_SIMD(sp_cpu_clip_line)
#define sp_set_up_outlines SP_PER_SIMD(sp_cpu_set_up_outlines)
#define sp_run_tiles SP_PER_SIMD(sp_cpu_run_tiles)
#define sp_load_tile SP_PER_SIMD(sp_cpu_load_tile)
#define sp_store_tile SP_PER_SIMD(sp_cpu_store_tile)
#define sp_prepare_tests SP_PER_SIMD(sp_cpu_prepare_tests)
#define sp_rasterize SP_PER_SIMD(sp_cpu_rasterize)
#define sp_make_room SP_PER_SIMD(sp_cpu_make_room)
#define sp_shade_fragments SP_PER_SIMD(sp_cpu_shade_fragments)
#define sp_prepare_group SP_PER_SIMD(sp_cpu_prepare_group)
#define sp_interpolate SP_PER_SIMD(sp_cpu_interpolate)
#define sp_move_to_sample SP_PER_SIMD(sp_cpu_move_to_sample)
#define sp_prepare_tints SP_PER_SIMD(sp_cpu_prepare_tints)
#define sp_sample_tinted SP_PER_SIMD(sp_cpu_sample_tinted)
#define sp_invoke SP_PER_SIMD(sp_cpu_invoke)
#define sp_survey_chunk SP_PER_SIMD(sp_cpu_survey_chunk)
#define sp_test_late SP_PER_SIMD(sp_cpu_test_late)
#define sp_split_tile SP_PER_SIMD(sp_cpu_split_tile)
#define sp_merge SP_PER_SIMD(sp_cpu_merge)
#define sp_shrink_rows SP_PER_SIMD(sp_cpu_shrink_rows)
#define sp_run_texture_op SP_PER_SIMD(sp_cpu_run_texture_op)

// Takes jobs until there are none, and bins their triangles.
void sp_run_geometry(sp_worker *worker, int thread);

// Fills the chunk with `count` primitives from `first`, for each of `instances`, or for as many of
// them as fit; returns how many that was.
uint32_t sp_assemble_chunk(sp_worker *worker, uint32_t first, uint32_t count,
                           uint32_t first_instance, uint32_t instances);

// Runs a part of the vertex shader on up to a batch of vertices. The IDs fill whole vectors.
// The input rows in `kept` still hold what the last call fetched, and it is right for this one.
void sp_shade_vertices(sp_worker *worker, const sp_cpu_function *function, uint64_t kept,
                       const uint32_t *vertex_ids, const uint32_t *instance_ids, int count);

// Culls, clips and bins the chunk's primitives: filled triangles, or everything else.
void sp_set_up_triangles(sp_worker *worker);
void sp_set_up_outlines(sp_worker *worker);

// In their place: describes them to the tracer.
void sp_survey_chunk(sp_worker *worker);

// Bins a convex polygon.
void sp_set_up_polygon(sp_worker *worker, const sp_source *source, const sp_derived_vertex *corners,
                       int count);

enum {
    SP_MAX_CLIPPED_CORNERS = 9 + SP_MAX_CLIP_DISTANCES,
};

// What is left of a triangle of the chunk; returns the count of corners.
int sp_clip_triangle(const sp_worker *worker, const sp_source *source,
                     sp_derived_vertex corners[SP_MAX_CLIPPED_CORNERS]);

// What is left of the line between two vertices (0 to 2) of a primitive, if anything.
bool sp_clip_line(const sp_worker *worker, const sp_source *source, int from, int to,
                  sp_derived_vertex ends[2]);

// Takes tiles until there are none, and draws them.
void sp_run_tiles(sp_worker *worker, int thread);
void sp_load_tile(sp_worker *worker);
void sp_store_tile(sp_worker *worker);

void sp_prepare_tests(sp_worker *worker);

// Tests depth and stencil, and lists the fragments that pass, for the entries at the start that
// belong to the current draw; returns how many those were.
uint32_t sp_rasterize(sp_worker *worker, const sp_cpu_bin_entry *entries, uint32_t count);

// Frees at least half of the fragment list, or all of it.
void sp_make_room(sp_worker *worker);
void sp_shade_fragments(sp_worker *worker);

// Finds the coefficients and varyings of the group's triangles.
void sp_prepare_group(sp_worker *worker);

// Fills the worker's pixels and the shader's inputs from the group's quads; returns the flat mask.
int sp_interpolate(sp_worker *worker, int first_quad, int vectors);

// Then, for a shader that runs for each sample: fills the inputs that differ among them. It leaves
// the coverage of sample 0 as sp_interpolate() did.
void sp_move_to_sample(sp_worker *worker, int sample);

// For a tinted draw, returns a bit for each of the group's triangles whose tint is from 0 to 1. For
// a batch of those, the second takes the place of the pixel shader.
uint32_t sp_prepare_tints(sp_worker *worker);
void sp_sample_tinted(sp_worker *worker, int flat_mask);

// For an elaborate draw: runs the pixel shader on those pixels, and does all that follows.
void sp_invoke(sp_worker *worker, int flat_mask);

// After the pixel shader: depth and stencil, which narrow the coverage, and then colour.
void sp_test_late(sp_worker *worker);
void sp_merge(sp_worker *worker);

// Gives every sample of a multisampled tile its colour.
void sp_split_tile(sp_worker *worker);

void sp_run_texture_op(const sp_batch *batch, const sp_texture_op *op);
void sp_shrink_rows(const sp_cpu_texture *texture, const float *srgb_table, int mip, int first,
                    int end);

SP_INLINE sp_batch sp_batch_for(sp_worker *worker, const sp_cpu_function *function, int stage,
                                int vectors, int flat_mask)
{
    return (sp_batch){
        .vectors = vectors,
        .flat_mask = flat_mask,
        .inputs = worker->inputs,
        .outputs = worker->outputs,
        .system = worker->system,
        .resources = worker->draw->resources[stage],
        .texture_op = sp_run_texture_op,
        .scratch = worker->scratch,
        .program = function->program,
        .vector_lanes = SP_LANES,
        .memory_op = sp_run_memory_op,
    };
}

SP_INLINE void sp_run_shader(sp_worker *worker, const sp_cpu_function *function, int stage,
                             int vectors, int flat_mask)
{
    sp_batch batch = sp_batch_for(worker, function, stage, vectors, flat_mask);
    function->run(&batch);
}

#endif
