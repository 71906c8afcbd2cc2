// The blocks of a SPIR-V function, in the order in which they are translated.
//
// Blocks form a tree of dominators, except that the block where a loop merges is moved out of the
// loop header's subtree, which is then just the loop. They are listed in pre-order, and a block
// comes after every block that branches forward to it.
#ifndef SP_SHADERC_CPU_BLOCKS_H
#define SP_SHADERC_CPU_BLOCKS_H

#include "shaderc/spirv_module.h"

#define SP_NO_BLOCK UINT32_MAX

typedef struct sp_block {
    const sp_instruction *label;
    const sp_instruction *terminator;
    uint32_t parent;
    uint32_t end; // Just past the last block of its subtree.
    bool is_loop;
} sp_block;

typedef struct sp_blocks {
    sp_block *blocks; // Those that can be reached, starting with the entry.
    uint32_t count;
    uint32_t *home; // For each id, the block that defines it, or SP_NO_BLOCK.
    uint32_t id_bound;
} sp_blocks;

// Call sp_blocks_free() whether or not this succeeds.
bool sp_blocks_find(sp_blocks *found, const sp_spirv *module);
void sp_blocks_free(sp_blocks *found);

// How many labels a terminator names, and one of them. A switch's default comes first.
uint32_t sp_target_count(const sp_instruction *terminator);
uint32_t sp_target(const sp_instruction *terminator, uint32_t index);

static inline uint32_t sp_home_of(const sp_blocks *found, uint32_t id)
{
    return id < found->id_bound ? found->home[id] : SP_NO_BLOCK;
}

static inline bool sp_in_subtree(const sp_blocks *found, uint32_t root, uint32_t block)
{
    return block >= root && block < found->blocks[root].end;
}

#endif
