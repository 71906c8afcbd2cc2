// The quick filters. Addresses come first, for the whole batch, and texels second, so that many
// reads are in flight: footprints.c finds them, and filter_fixed.c or filter_floats.c reads there.
//
// They choose among loops by what a whole batch needs. Batches differ with the instruction set, so
// every loop must give a lane the same bits.
#ifndef SP_GFX_CPU_STAGES_FOOTPRINTS_H
#define SP_GFX_CPU_STAGES_FOOTPRINTS_H

#include "gfx/cpu/stages/sample.h"

enum {
    SP_SHARE_ONE = 1 << 16
};

// Where each lane reads in one level: the left texels of its two rows, and its place between.
typedef struct sp_footprints {
    sp_row top;
    sp_row bottom; // Set only if lanes differ in their levels.
    sp_row across; // The fractions, in 256ths, and in both halves of a lane.
    sp_row down;
    size_t pitch; // Otherwise, this leads from `top` to the second row.
} sp_footprints;

typedef struct sp_reads {
    sp_footprints levels[2]; // The finer first.
    sp_row shares;           // The coarser's, below SP_SHARE_ONE, and in both halves of a lane.
    bool two_levels;
    bool mixed; // Lanes differ in their levels.
    bool point; // Only `top` counts.
} sp_reads;

#define sp_filter_fixed SP_PER_SIMD(sp_cpu_filter_fixed)
#define sp_filter_floats SP_PER_SIMD(sp_cpu_filter_floats)
#define sp_filter_one_float SP_PER_SIMD(sp_cpu_filter_one_float)

// For SP_STORE_BYTES and SP_STORE_WORDS; SP_STORE_FLOATS; and SP_STORE_FLOAT, which may compare.
void sp_filter_fixed(const sp_lookup *lookup, const sp_reads *reads, sp_row results[4]);
void sp_filter_floats(const sp_lookup *lookup, const sp_reads *reads, sp_row results[4]);
void sp_filter_one_float(const sp_lookup *lookup, const sp_reads *reads, sp_row results[4]);

#endif
