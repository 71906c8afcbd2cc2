// Turns branches and loops that lanes take separately into ones that a whole batch takes.
//
// Nothing in a shader has an effect until it ends, so a region may run for lanes that should not
// enter it. Their cells are put back as it closes. Within a region no value is masked, and one
// that is uniform stays so; a mask only decides whether any lane needs the region at all.
#ifndef SP_SHADERC_CPU_REGIONS_H
#define SP_SHADERC_CPU_REGIONS_H

#include "shaderc/cpu/reader.h"

enum {
    SP_MAX_REGION_DEPTH = 200 // Clang allows 256 nested braces.
};

// What is known of a cell from one turn of a loop to the next. Reading starts from the first, and
// is repeated until no loop learns more.
typedef enum sp_change {
    SP_UNCHANGED,
    SP_CHANGES_UNIFORMLY,
    SP_CHANGES_BY_LANE,
} sp_change;

typedef struct sp_region {
    uint32_t block;   // The region is this block's subtree.
    sp_ref condition; // Which of the enclosing region's lanes enter, or are still in the loop.
    sp_ref active;    // Lanes for which the values inside must be right.
    sp_ref branch;
    sp_ref *saved; // The cells on entry, or at the top of the loop.
    uint32_t first_segment;
    uint64_t cost_before;
    uint32_t then_end; // Once in an else: the segment where the first side ended, with `saved`.

    // For a loop.
    uint8_t *changes; // An sp_change for each cell; NULL if this is not a loop.
    sp_cell repeats;  // The cell that says whether a lane goes round again.
    sp_ref entered;   // Lanes that the loop must wait for.
    sp_ref *at_break; // The cells, if the loop has broken before its end.
    uint32_t break_segment;
} sp_region;

typedef struct sp_regions {
    sp_reader *reader;
    bool uses_quads; // Whether any of the shader's results depends on a neighbouring pixel.
    bool learned;    // Set when a loop's `changes` prove too hopeful.
    int depth;
    sp_region stack[SP_MAX_REGION_DEPTH];
} sp_regions;

// With `uses_quads`, the values inside are also right for the rest of each quad that enters.
void sp_open_branch(sp_regions *regions, uint32_t block, sp_ref condition, bool uses_quads);
void sp_open_loop(sp_regions *regions, uint32_t block, uint8_t *changes, sp_cell repeats,
                  bool uses_quads);

// Makes `block` the other side of the innermost region, if that is a uniform branch and the cell
// `reached` is its opposite. Values then pass through either side in the same rows.
bool sp_open_else(sp_regions *regions, uint32_t block, sp_cell reached);

// Gives the innermost region, a loop, its only exit here: taken unless the uniform `stays` is set,
// with the cells as they are now. They then go back to `cells`.
void sp_break_loop(sp_regions *regions, sp_ref stays, const sp_ref *cells);

// After a failure, this only releases the innermost region.
void sp_close_region(sp_regions *regions);

// A copy of the cells, released with free(). NULL on failure.
sp_ref *sp_copy_cells(sp_reader *reader);

#endif
