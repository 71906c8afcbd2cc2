// BC7: four channels of bytes (Direct3D 11.3 Functional Specification, 19.5.14).
#include "image/bptc.h"

// Which endpoints get one more bit, below those of all their channels.
typedef enum low_bits {
    NONE,
    EACH_ENDPOINT,
    EACH_SUBSET,
} low_bits;

typedef struct block_mode {
    uint8_t subsets;
    uint8_t partition_bits;
    uint8_t rotation_bits;
    uint8_t selector_bits;
    uint8_t color_bits;
    uint8_t alpha_bits;
    uint8_t index_bits;
    uint8_t second_index_bits;
    low_bits low_bits;
} block_mode;

// clang-format off
static const block_mode MODES[8] = {
    {3, 4, 0, 0, 4, 0, 3, 0, EACH_ENDPOINT},
    {2, 6, 0, 0, 6, 0, 3, 0, EACH_SUBSET},
    {3, 6, 0, 0, 5, 0, 2, 0, NONE},
    {2, 6, 0, 0, 7, 0, 2, 0, EACH_ENDPOINT},
    {1, 0, 2, 1, 5, 6, 2, 3, NONE},
    {1, 0, 2, 0, 7, 8, 2, 2, NONE},
    {1, 0, 0, 0, 7, 7, 4, 0, EACH_ENDPOINT},
    {2, 6, 0, 0, 5, 5, 2, 0, EACH_ENDPOINT},
};
// clang-format on

// Repeats a number's top bits below it, to make 8.
static uint8_t widen(int value, int bits)
{
    return (uint8_t)(value << (8 - bits) | value >> (2 * bits - 8));
}

static void read_endpoints(sp_block_bits *bits, const block_mode *mode, uint8_t endpoints[6][4])
{
    int widths[4] = {mode->color_bits, mode->color_bits, mode->color_bits, mode->alpha_bits};
    int count = 2 * mode->subsets;
    for (int channel = 0; channel < 4; channel++) {
        for (int i = 0; i < count; i++) {
            endpoints[i][channel] = (uint8_t)sp_take_bits(bits, widths[channel]);
        }
    }
    int extra = mode->low_bits != NONE;
    int low_bit = 0;
    for (int i = 0; i < count; i++) {
        if (mode->low_bits == EACH_ENDPOINT || i % 2 == 0) {
            low_bit = sp_take_bits(bits, extra);
        }
        for (int channel = 0; channel < 4; channel++) {
            int value = endpoints[i][channel] << extra | low_bit;
            endpoints[i][channel] = widths[channel] ? widen(value, widths[channel] + extra) : 255;
        }
    }
}

void sp_decode_bc7(const uint8_t *block, sp_block_texels *texels)
{
    if (block[0] == 0) {
        // The reserved ninth mode.
        *texels = (sp_block_texels){0};
        return;
    }
    sp_block_bits bits = sp_block_bits_from(block);
    const block_mode *mode = MODES;
    while (!sp_take_bits(&bits, 1)) {
        mode++;
    }
    sp_partition partition =
        sp_find_partition(mode->subsets, sp_take_bits(&bits, mode->partition_bits));
    int rotation = sp_take_bits(&bits, mode->rotation_bits);
    int color_set = sp_take_bits(&bits, mode->selector_bits);
    int alpha_set = mode->second_index_bits ? !color_set : 0;
    uint8_t endpoints[6][4];
    read_endpoints(&bits, mode, endpoints);
    uint8_t weights[2][16];
    sp_take_weights(&bits, mode->index_bits, partition.anchors, weights[0]);
    if (mode->second_index_bits) {
        sp_take_weights(&bits, mode->second_index_bits, partition.anchors, weights[1]);
    }

    // A rotation swaps alpha with one of the colours.
    static const uint8_t PLACES[4][4] = {{0, 1, 2, 3}, {3, 1, 2, 0}, {0, 3, 2, 1}, {0, 1, 3, 2}};
    for (int i = 0; i < 16; i++) {
        const uint8_t *first = endpoints[2 * partition.subsets[i]];
        const uint8_t *second = endpoints[2 * partition.subsets[i] + 1];
        for (int channel = 0; channel < 4; channel++) {
            int weight = weights[channel < 3 ? color_set : alpha_set][i];
            texels->bytes[i][PLACES[rotation][channel]] =
                (uint8_t)sp_mix_endpoints(first[channel], second[channel], weight);
        }
    }
}
