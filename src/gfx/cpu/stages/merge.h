// The output merger (D3D11.3, 17.5): a batch's colours into the tile. merge.c replaces them, or
// chooses a blender.
#ifndef SP_GFX_CPU_STAGES_MERGE_H
#define SP_GFX_CPU_STAGES_MERGE_H

#include "gfx/cpu/stages/color.h"

// Some of a batch's vectors, in order.
typedef struct sp_vector_list {
    int count;
    uint8_t vectors[SP_BATCH_LANES / SP_LANES];
} sp_vector_list;

// One target's share of the work.
typedef struct sp_merge_target {
    const sp_pixels *pixels;
    const sp_row *source; // Four rows.
    int32_t (*planes)[SP_MAX_SAMPLES][SP_PLANE_WORDS];
    int samples;
    const sp_vector_list *lists; // What to merge into sample 0, and which of those into the others.
    unsigned channels;           // Those to write.
    bool has_alpha;              // The shader writes it. Otherwise it counts as 1.
    const sp_blend_state *blend;
    const float *blend_constant;
    const sp_cpu_texture *texture;
    const float *srgb_table;
} sp_merge_target;

SP_INLINE void sp_read_source(const sp_merge_target *to, size_t vector, sp_vf color[4])
{
    SP_UNROLL
    for (int c = 0; c < 3; c++) {
        color[c] = SP_FLOATS(&to->source[c])[vector];
    }
    color[3] = to->has_alpha ? SP_FLOATS(&to->source[3])[vector] : sp_splat(1);
}

// A copy, which no store to a plane makes the compiler read again.
typedef struct sp_quad_offsets {
    uint32_t bytes[SP_QUADS];
} sp_quad_offsets;

SP_INLINE sp_quad_offsets sp_offsets_of(const sp_pixels *pixels, size_t vector)
{
    sp_quad_offsets copy;
    SP_UNROLL
    for (size_t n = 0; n < SP_QUADS; n++) {
        copy.bytes[n] = pixels->offsets[vector * SP_QUADS + n];
    }
    return copy;
}

// All ones in the byte of each channel.
SP_INLINE int32_t sp_byte_mask(unsigned channels)
{
    // Copies of the four bits, seven apart, put bit n at the bottom of byte n.
    const uint32_t copies = 1 | 1 << 7 | 1 << 14 | 1 << 21;
    return (int32_t)((channels * copies & 0x01010101u) * UINT8_MAX);
}

// From an 8.8 number to 65536ths: a 256th more brings 255.0 to nearly 1.
SP_INLINE sp_vh sp_as_factor(sp_vh value)
{
    return value + (value >> 8);
}

#define sp_list_vectors SP_PER_SIMD(sp_cpu_list_vectors)
#define sp_blend_fixed SP_PER_SIMD(sp_cpu_blend_fixed)
#define sp_blend_bytes SP_PER_SIMD(sp_cpu_blend_bytes)
#define sp_blend_channels SP_PER_SIMD(sp_cpu_blend_channels)
#define sp_blend_anything SP_PER_SIMD(sp_cpu_blend_anything)

// Leaves out those that cover nothing, and the samples that need no colour of their own.
void sp_list_vectors(sp_worker *worker, sp_vector_list lists[2]);

// A quick and a general blender for targets of bytes, and then for the others. The quick ones
// return false for what they cannot do.
bool sp_blend_fixed(const sp_merge_target *to);
void sp_blend_bytes(const sp_merge_target *to);
bool sp_blend_channels(const sp_merge_target *to);
void sp_blend_anything(const sp_merge_target *to);

#endif
