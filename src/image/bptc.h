// BC6H and BC7, and the bit stream, partitions and weights that they share.
#ifndef SP_IMAGE_BPTC_H
#define SP_IMAGE_BPTC_H

#include "base/bytes.h"
#include "image/bc.h"

void sp_decode_bc6h(const uint8_t *block, bool is_signed, sp_block_texels *texels);
void sp_decode_bc7(const uint8_t *block, sp_block_texels *texels);

// The unread bits of a block, least significant first.
typedef struct sp_block_bits {
    uint64_t low;
    uint64_t high;
} sp_block_bits;

static inline sp_block_bits sp_block_bits_from(const uint8_t *block)
{
    return (sp_block_bits){sp_read_number(block, 8), sp_read_number(block + 8, 8)};
}

// Reads from 0 to 16 bits.
static inline int sp_take_bits(sp_block_bits *bits, int count)
{
    int value = (int)(bits->low & ((1u << count) - 1));
    bits->low = bits->low >> count | bits->high << 1 << (63 - count);
    bits->high >>= count;
    return value;
}

// How a block's texels are divided among pairs of endpoints.
typedef struct sp_partition {
    uint8_t subsets[16];
    uint16_t anchors; // A bit for each texel whose index is stored without its top bit.
} sp_partition;

// One of the 64 ways to form 1, 2 or 3 subsets.
sp_partition sp_find_partition(int subset_count, int number);

// Reads 16 indices of 2, 3 or 4 bits, as the share of the second endpoint in 64ths.
void sp_take_weights(sp_block_bits *bits, int index_bits, uint16_t anchors, uint8_t weights[16]);

static inline int sp_mix_endpoints(int first, int second, int weight)
{
    return (first * (64 - weight) + second * weight + 32) >> 6;
}

#endif
