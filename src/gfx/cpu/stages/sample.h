// Texture sampling (D3D11.3, 7.18). sample.c works out where to read, and a filter then reads
// there.
#ifndef SP_GFX_CPU_STAGES_SAMPLE_H
#define SP_GFX_CPU_STAGES_SAMPLE_H

#include "gfx/cpu/stages/worker.h"

enum {
    SP_FRACTION_BITS = 8, // Of positions and levels (D3D11.3, 7.18.16.1).
    SP_FRACTION_ONE = 1 << SP_FRACTION_BITS,
};

// A batch of reads from a 2D level or two.
typedef struct sp_lookup {
    const sp_cpu_texture *texture;
    const sp_sampler_desc *sampler;
    const sp_texture_op *op;
    int vectors;
    const sp_row *u;
    const sp_row *v;
    const sp_row *layers; // The index of each lane's layer's first texel; NULL for layer 0.
    const sp_row *levels; // In fixed point. NULL if all are `least_level`.
    int least_level;
    int greatest_level;
    const sp_row *magnified; // Set only if the sampler has two filters.
    sp_row *fixed_results;   // See sp_sample().
} sp_lookup;

// One mip for each lane.
typedef struct sp_level {
    sp_vi width;
    sp_vi height;
    sp_vi pitch;
    sp_vi corner;
} sp_level;

SP_INLINE sp_level sp_level_of_lanes(const sp_cpu_texture *texture, sp_vi mips)
{
    return (sp_level){sp_look_up(texture->widths, mips), sp_look_up(texture->heights, mips),
                      sp_look_up(texture->pitches, mips), sp_look_up(texture->corners, mips)};
}

SP_INLINE sp_level sp_level_of(const sp_cpu_texture *texture, int mip)
{
    return (sp_level){sp_splat_int(texture->widths[mip]), sp_splat_int(texture->heights[mip]),
                      sp_splat_int(texture->pitches[mip]), sp_splat_int(texture->corners[mip])};
}

SP_INLINE sp_vi sp_layer_start(const sp_row *layers, int vector)
{
    return layers ? SP_INTS(layers)[vector] : sp_splat_int(0);
}

#define sp_filter_layers SP_PER_SIMD(sp_cpu_filter_layers)
#define sp_filter_anything SP_PER_SIMD(sp_cpu_filter_anything)
#define sp_filter_vector SP_PER_SIMD(sp_cpu_filter_vector)
#define sp_gather_texels SP_PER_SIMD(sp_cpu_gather_texels)
#define sp_filter_volume SP_PER_SIMD(sp_cpu_filter_volume)
#define sp_sample SP_PER_SIMD(sp_cpu_sample)
#define sp_use_texels SP_PER_SIMD(sp_cpu_use_texels)
#define sp_use_typed_buffer SP_PER_SIMD(sp_cpu_use_typed_buffer)

// These take a quick way if there is one.
void sp_filter_layers(const sp_lookup *lookup, sp_row results[4]);
void sp_gather_texels(const sp_lookup *lookup, sp_row results[4]);

// The slow way, which also gathers: for the batch, or for one vector of it.
void sp_filter_anything(const sp_lookup *lookup, sp_row results[4]);
void sp_filter_vector(const sp_lookup *lookup, int vector, sp_row results[4]);

// The op's third coordinate chooses the slices.
void sp_filter_volume(const sp_lookup *lookup, sp_row results[4]);

// Any op that has a sampler. A 1D texture comes with the coordinates of a 2D one. With
// `fixed_results`, which only tinted.c gives, those two rows of halves are filled in place of the
// op's.
void sp_sample(const sp_cpu_texture *texture, const sp_sampler_desc *sampler,
               const sp_texture_op *op, int vectors, sp_row *fixed_results);

// Loads, stores and atomics.
void sp_use_texels(const sp_cpu_texture *texture, const sp_texture_op *op, int vectors);
void sp_use_typed_buffer(const sp_buffer_extent *buffer, const sp_texture_op *op, int vectors);

#endif
