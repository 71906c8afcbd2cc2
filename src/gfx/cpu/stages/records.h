// The records that pass between stages, a vector of them at a time, with one in each lane.
//
// A record moves a quad of four words at a time, which is far quicker than gathering its fields.
// Only this file knows which word is which, and the assertions hold it to the structs.
#ifndef SP_GFX_CPU_STAGES_RECORDS_H
#define SP_GFX_CPU_STAGES_RECORDS_H

#include "gfx/cpu/stages/worker.h"

// `field` starts `bytes` after `first`.
#define SP_FOLLOWS(type, first, bytes, field)                                                      \
    _Static_assert(offsetof(type, field) == offsetof(type, first) + (bytes),                       \
                   #field " is read together with " #first)

_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "a word's first field is its lowest");

// --- Vertices on the screen ---

SP_FOLLOWS(sp_screen_vertex, x, 4, y);
SP_FOLLOWS(sp_screen_vertex, x, 8, depth);
SP_FOLLOWS(sp_screen_vertex, x, 12, w);
_Static_assert(sizeof(sp_screen_vertex) == sizeof(sp_quad), "a vertex is one quad");

typedef struct sp_screen_lanes {
    sp_vi x;
    sp_vi y;
    sp_vf depth;
    sp_vf w;
} sp_screen_lanes;

// Lane n is `offsets[n * stride]` bytes into `vertices`.
SP_INLINE sp_screen_lanes sp_load_screen_vertices(const sp_screen_vertex *vertices,
                                                  const uint32_t *offsets, int stride)
{
    sp_vi words[4];
    sp_load_records(vertices, offsets, stride, words);
    return (sp_screen_lanes){words[0], words[1], (sp_vf)words[2], (sp_vf)words[3]};
}

SP_INLINE void sp_store_screen_vertices(sp_screen_vertex *vertices, sp_screen_lanes lanes)
{
    sp_store_records(vertices, 1, lanes.x, lanes.y, (sp_vi)lanes.depth, (sp_vi)lanes.w);
}

// --- Triangles. Each lane's lies at its offset in the bin memory. ---

SP_FOLLOWS(sp_cpu_triangle, x, 12, depth);
SP_FOLLOWS(sp_cpu_triangle, y, 12, draw);
SP_FOLLOWS(sp_cpu_triangle, y, 14, flags);
SP_FOLLOWS(sp_cpu_triangle, depth_dx, 4, depth_dy);
SP_FOLLOWS(sp_cpu_triangle, depth_dx, 8, perspective);
SP_FOLLOWS(sp_cpu_triangle, vertices, 12, instance);
_Static_assert(sizeof(sp_cpu_triangle) == 64, "a triangle is one cache line");

typedef struct sp_corner_lanes {
    sp_vi x[3];
    sp_vi y[3];
    sp_vf depth;
    sp_vi draw;
    sp_vi flags;
} sp_corner_lanes;

typedef struct sp_slope_lanes {
    sp_vf depth_dx;
    sp_vf depth_dy;
    sp_vf perspective[2];
} sp_slope_lanes;

typedef struct sp_id_lanes {
    sp_vi vertices[3];
    sp_vi instance;
} sp_id_lanes;

SP_INLINE sp_corner_lanes sp_load_corners(const uint8_t *memory, const uint32_t *offsets)
{
    sp_vi x[4];
    sp_vi y[4];
    sp_load_records(memory + offsetof(sp_cpu_triangle, x), offsets, 1, x);
    sp_load_records(memory + offsetof(sp_cpu_triangle, y), offsets, 1, y);
    return (sp_corner_lanes){
        .x = {x[0], x[1], x[2]},
        .y = {y[0], y[1], y[2]},
        .depth = (sp_vf)x[3],
        .draw = y[3] & UINT16_MAX,
        .flags = (sp_vi)((sp_vu)y[3] >> 16),
    };
}

SP_INLINE sp_slope_lanes sp_load_slopes(const uint8_t *memory, const uint32_t *offsets)
{
    sp_vi words[4];
    sp_load_records(memory + offsetof(sp_cpu_triangle, depth_dx), offsets, 1, words);
    return (sp_slope_lanes){(sp_vf)words[0], (sp_vf)words[1], {(sp_vf)words[2], (sp_vf)words[3]}};
}

// The same in half the shuffles, with `perspective` left 0.
SP_INLINE sp_slope_lanes sp_load_depth_slopes(const uint8_t *memory, const uint32_t *offsets)
{
    sp_vi words[2];
    sp_load_pairs(memory + offsetof(sp_cpu_triangle, depth_dx), offsets, 1, words);
    return (sp_slope_lanes){.depth_dx = (sp_vf)words[0], .depth_dy = (sp_vf)words[1]};
}

SP_INLINE sp_id_lanes sp_load_ids(const uint8_t *memory, const uint32_t *offsets)
{
    sp_vi words[4];
    sp_load_records(memory + offsetof(sp_cpu_triangle, vertices), offsets, 1, words);
    return (sp_id_lanes){{words[0], words[1], words[2]}, words[3]};
}

// Fills a vector of records, all but their IDs.
SP_INLINE void sp_store_triangles(sp_cpu_triangle records[SP_LANES], const sp_corner_lanes *corners,
                                  const sp_slope_lanes *slopes)
{
    const int stride = sizeof *records / sizeof(sp_quad);
    const sp_vi *x = corners->x;
    const sp_vi *y = corners->y;
    uint8_t *first = (uint8_t *)records;
    sp_store_records(first + offsetof(sp_cpu_triangle, x), stride, x[0], x[1], x[2],
                     (sp_vi)corners->depth);
    sp_store_records(first + offsetof(sp_cpu_triangle, y), stride, y[0], y[1], y[2],
                     corners->draw | corners->flags << 16);
    sp_store_records(first + offsetof(sp_cpu_triangle, depth_dx), stride, (sp_vi)slopes->depth_dx,
                     (sp_vi)slopes->depth_dy, (sp_vi)slopes->perspective[0],
                     (sp_vi)slopes->perspective[1]);
}

// --- Derivations ---

SP_FOLLOWS(sp_cpu_derivation, weights, 24, vertex_w);
SP_FOLLOWS(sp_cpu_derivation, weights, 32, corner_w);
_Static_assert(sizeof(sp_cpu_derivation) == sizeof(sp_cpu_triangle), "it takes a triangle's room");

typedef struct sp_derivation_lanes {
    sp_vf weights[2][3];
    sp_vf vertex_w[2];
    sp_vf corner_w;
} sp_derivation_lanes;

SP_INLINE sp_derivation_lanes sp_load_derivations(const uint8_t *memory, const uint32_t *offsets)
{
    const uint8_t *first = memory + offsetof(sp_cpu_derivation, weights);
    sp_vi words[12];
    for (int quad = 0; quad < 3; quad++) {
        sp_load_records((const sp_quad *)first + quad, offsets, 1, &words[4 * quad]);
    }
    const sp_vf *floats = (const sp_vf *)words;
    return (sp_derivation_lanes){
        .weights = {{floats[0], floats[1], floats[2]}, {floats[3], floats[4], floats[5]}},
        .vertex_w = {floats[6], floats[7]},
        .corner_w = floats[8],
    };
}

// --- Fragments ---

SP_FOLLOWS(sp_fragment, tag, 0, triangle);
SP_FOLLOWS(sp_fragment, tag, 4, place);
SP_FOLLOWS(sp_fragment, tag, 6, hides);

// One store for three fields. Adding tags adds their places.
SP_INLINE uint64_t sp_fragment_tag(uint32_t triangle, size_t place, int16_t hides)
{
    return triangle | (uint64_t)place << 32 | (uint64_t)(uint16_t)hides << 48;
}

// --- Bin entries ---

SP_FOLLOWS(sp_cpu_bin_entry, triangle, 4, left);
SP_FOLLOWS(sp_cpu_bin_entry, left, 1, top);
SP_FOLLOWS(sp_cpu_bin_entry, left, 2, right);
SP_FOLLOWS(sp_cpu_bin_entry, left, 3, bottom);
_Static_assert(sizeof(sp_cpu_bin_entry) == 8, "an entry is two words");

typedef struct sp_entry_lanes {
    sp_vi triangle;
    sp_vi left;
    sp_vi top;
    sp_vi right;
    sp_vi bottom;
} sp_entry_lanes;

// Reads a whole vector of them, for which SP_BIN_PADDING leaves room. Whatever lies past a
// segment's end still gives a left and a top within the tile.
SP_INLINE sp_entry_lanes sp_load_entries(const sp_cpu_bin_entry *entries)
{
    sp_vi words[2];
    sp_deinterleave(sp_load(entries), sp_load(entries + SP_LANES / 2), words);
    return (sp_entry_lanes){
        .triangle = words[0],
        .left = words[1] & (SP_TILE_BLOCKS - 1),
        .top = words[1] >> 8 & (SP_TILE_BLOCKS - 1),
        .right = words[1] >> 16 & UINT8_MAX,
        .bottom = words[1] >> 24,
    };
}

// The four bounds as one word, for sp_make_entry().
SP_INLINE sp_vi sp_pack_bounds(sp_vi left, sp_vi top, sp_vi right, sp_vi bottom)
{
    return left | top << 8 | right << 16 | bottom << 24;
}

SP_INLINE sp_cpu_bin_entry sp_make_entry(uint32_t triangle, uint32_t bounds)
{
    uint64_t bits = triangle | (uint64_t)bounds << 32;
    sp_cpu_bin_entry entry;
    memcpy(&entry, &bits, sizeof entry);
    return entry;
}

#endif
