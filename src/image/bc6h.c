// BC6H: three channels of half floats (Direct3D 11.3 Functional Specification, 19.5.13).
#include "image/bptc.h"
#include "image/texel.h"

// clang-format off

// A channel of one of the four endpoints, which the specification calls w, x, y and z.
enum { END, RW, GW, BW, RX, GX, BX, RY, GY, BY, RZ, GZ, BZ };

// A run of a component's bits. {RW, 9, 0} is the specification's rw[9:0]: bit 0 comes first.
typedef struct field {
    uint8_t component;
    uint8_t last;
    uint8_t first;
} field;

typedef struct block_mode {
    uint8_t subsets; // 0 for a reserved mode.
    uint8_t endpoint_bits;
    uint8_t delta_bits[3]; // 0 if x, y and z are stored whole, not as differences from w.
    field fields[24];
} block_mode;

static const block_mode MODES[32] = {
    [0] = {2, 10, {5, 5, 5}, {
        {GY, 4, 4}, {BY, 4, 4}, {BZ, 4, 4}, {RW, 9, 0}, {GW, 9, 0}, {BW, 9, 0}, {RX, 4, 0},
        {GZ, 4, 4}, {GY, 3, 0}, {GX, 4, 0}, {BZ, 0, 0}, {GZ, 3, 0}, {BX, 4, 0}, {BZ, 1, 1},
        {BY, 3, 0}, {RY, 4, 0}, {BZ, 2, 2}, {RZ, 4, 0}, {BZ, 3, 3}}},
    [1] = {2, 7, {6, 6, 6}, {
        {GY, 5, 5}, {GZ, 4, 4}, {GZ, 5, 5}, {RW, 6, 0}, {BZ, 0, 0}, {BZ, 1, 1}, {BY, 4, 4},
        {GW, 6, 0}, {BY, 5, 5}, {BZ, 2, 2}, {GY, 4, 4}, {BW, 6, 0}, {BZ, 3, 3}, {BZ, 5, 5},
        {BZ, 4, 4}, {RX, 5, 0}, {GY, 3, 0}, {GX, 5, 0}, {GZ, 3, 0}, {BX, 5, 0}, {BY, 3, 0},
        {RY, 5, 0}, {RZ, 5, 0}}},
    [2] = {2, 11, {5, 4, 4}, {
        {RW, 9, 0}, {GW, 9, 0}, {BW, 9, 0}, {RX, 4, 0}, {RW, 10, 10}, {GY, 3, 0}, {GX, 3, 0},
        {GW, 10, 10}, {BZ, 0, 0}, {GZ, 3, 0}, {BX, 3, 0}, {BW, 10, 10}, {BZ, 1, 1}, {BY, 3, 0},
        {RY, 4, 0}, {BZ, 2, 2}, {RZ, 4, 0}, {BZ, 3, 3}}},
    [6] = {2, 11, {4, 5, 4}, {
        {RW, 9, 0}, {GW, 9, 0}, {BW, 9, 0}, {RX, 3, 0}, {RW, 10, 10}, {GZ, 4, 4}, {GY, 3, 0},
        {GX, 4, 0}, {GW, 10, 10}, {GZ, 3, 0}, {BX, 3, 0}, {BW, 10, 10}, {BZ, 1, 1}, {BY, 3, 0},
        {RY, 3, 0}, {BZ, 0, 0}, {BZ, 2, 2}, {RZ, 3, 0}, {GY, 4, 4}, {BZ, 3, 3}}},
    [10] = {2, 11, {4, 4, 5}, {
        {RW, 9, 0}, {GW, 9, 0}, {BW, 9, 0}, {RX, 3, 0}, {RW, 10, 10}, {BY, 4, 4}, {GY, 3, 0},
        {GX, 3, 0}, {GW, 10, 10}, {BZ, 0, 0}, {GZ, 3, 0}, {BX, 4, 0}, {BW, 10, 10}, {BY, 3, 0},
        {RY, 3, 0}, {BZ, 1, 1}, {BZ, 2, 2}, {RZ, 3, 0}, {BZ, 4, 4}, {BZ, 3, 3}}},
    [14] = {2, 9, {5, 5, 5}, {
        {RW, 8, 0}, {BY, 4, 4}, {GW, 8, 0}, {GY, 4, 4}, {BW, 8, 0}, {BZ, 4, 4}, {RX, 4, 0},
        {GZ, 4, 4}, {GY, 3, 0}, {GX, 4, 0}, {BZ, 0, 0}, {GZ, 3, 0}, {BX, 4, 0}, {BZ, 1, 1},
        {BY, 3, 0}, {RY, 4, 0}, {BZ, 2, 2}, {RZ, 4, 0}, {BZ, 3, 3}}},
    [18] = {2, 8, {6, 5, 5}, {
        {RW, 7, 0}, {GZ, 4, 4}, {BY, 4, 4}, {GW, 7, 0}, {BZ, 2, 2}, {GY, 4, 4}, {BW, 7, 0},
        {BZ, 3, 3}, {BZ, 4, 4}, {RX, 5, 0}, {GY, 3, 0}, {GX, 4, 0}, {BZ, 0, 0}, {GZ, 3, 0},
        {BX, 4, 0}, {BZ, 1, 1}, {BY, 3, 0}, {RY, 5, 0}, {RZ, 5, 0}}},
    [22] = {2, 8, {5, 6, 5}, {
        {RW, 7, 0}, {BZ, 0, 0}, {BY, 4, 4}, {GW, 7, 0}, {GY, 5, 5}, {GY, 4, 4}, {BW, 7, 0},
        {GZ, 5, 5}, {BZ, 4, 4}, {RX, 4, 0}, {GZ, 4, 4}, {GY, 3, 0}, {GX, 5, 0}, {GZ, 3, 0},
        {BX, 4, 0}, {BZ, 1, 1}, {BY, 3, 0}, {RY, 4, 0}, {BZ, 2, 2}, {RZ, 4, 0}, {BZ, 3, 3}}},
    [26] = {2, 8, {5, 5, 6}, {
        {RW, 7, 0}, {BZ, 1, 1}, {BY, 4, 4}, {GW, 7, 0}, {BY, 5, 5}, {GY, 4, 4}, {BW, 7, 0},
        {BZ, 5, 5}, {BZ, 4, 4}, {RX, 4, 0}, {GZ, 4, 4}, {GY, 3, 0}, {GX, 4, 0}, {BZ, 0, 0},
        {GZ, 3, 0}, {BX, 5, 0}, {BY, 3, 0}, {RY, 4, 0}, {BZ, 2, 2}, {RZ, 4, 0}, {BZ, 3, 3}}},
    [30] = {2, 6, {0}, {
        {RW, 5, 0}, {GZ, 4, 4}, {BZ, 0, 0}, {BZ, 1, 1}, {BY, 4, 4}, {GW, 5, 0}, {GY, 5, 5},
        {BY, 5, 5}, {BZ, 2, 2}, {GY, 4, 4}, {BW, 5, 0}, {GZ, 5, 5}, {BZ, 3, 3}, {BZ, 5, 5},
        {BZ, 4, 4}, {RX, 5, 0}, {GY, 3, 0}, {GX, 5, 0}, {GZ, 3, 0}, {BX, 5, 0}, {BY, 3, 0},
        {RY, 5, 0}, {RZ, 5, 0}}},
    [3] = {1, 10, {0}, {
        {RW, 9, 0}, {GW, 9, 0}, {BW, 9, 0}, {RX, 9, 0}, {GX, 9, 0}, {BX, 9, 0}}},
    [7] = {1, 11, {9, 9, 9}, {
        {RW, 9, 0}, {GW, 9, 0}, {BW, 9, 0}, {RX, 8, 0}, {RW, 10, 10}, {GX, 8, 0}, {GW, 10, 10},
        {BX, 8, 0}, {BW, 10, 10}}},
    [11] = {1, 12, {8, 8, 8}, {
        {RW, 9, 0}, {GW, 9, 0}, {BW, 9, 0}, {RX, 7, 0}, {RW, 10, 11}, {GX, 7, 0}, {GW, 10, 11},
        {BX, 7, 0}, {BW, 10, 11}}},
    [15] = {1, 16, {4, 4, 4}, {
        {RW, 9, 0}, {GW, 9, 0}, {BW, 9, 0}, {RX, 3, 0}, {RW, 10, 15}, {GX, 3, 0}, {GW, 10, 15},
        {BX, 3, 0}, {BW, 10, 15}}},
};

// clang-format on

static void read_fields(sp_block_bits *bits, const block_mode *mode, int components[12])
{
    for (const field *run = mode->fields; run->component != END; run++) {
        int *component = &components[run->component - RW];
        if (run->last >= run->first) {
            *component |= sp_take_bits(bits, run->last - run->first + 1) << run->first;
            continue;
        }
        for (int bit = run->first; bit >= run->last; bit--) {
            *component |= sp_take_bits(bits, 1) << bit;
        }
    }
}

// Stretches a number of `bits` bits over 16.
static int unquantize_unsigned(int value, int bits)
{
    if (bits == 16 || value == 0) {
        return value;
    }
    return value == (1 << bits) - 1 ? 0xffff : ((value << 16) + 0x8000) >> bits;
}

static int unquantize_signed(int value, int bits)
{
    if (bits == 16 || value == 0) {
        return value;
    }
    int magnitude = value < 0 ? -value : value;
    bool is_largest = magnitude >= (1 << (bits - 1)) - 1;
    magnitude = is_largest ? 0x7fff : ((magnitude << 15) + 0x4000) >> (bits - 1);
    return value < 0 ? -magnitude : magnitude;
}

static void read_endpoints(sp_block_bits *bits, const block_mode *mode, bool is_signed,
                           int endpoints[4][3])
{
    int components[12] = {0};
    read_fields(bits, mode, components);
    int width = mode->endpoint_bits;
    for (int endpoint = 0; endpoint < 2 * mode->subsets; endpoint++) {
        for (int channel = 0; channel < 3; channel++) {
            int value = components[3 * endpoint + channel];
            if (endpoint > 0 && mode->delta_bits[channel]) {
                value = components[channel] + sp_sign_extend(value, mode->delta_bits[channel]);
            }
            endpoints[endpoint][channel] =
                is_signed ? unquantize_signed(sp_sign_extend(value, width), width)
                          : unquantize_unsigned(value & ((1 << width) - 1), width);
        }
    }
}

// Scaling by 31/32 of the range stops short of infinity.
static uint16_t to_half(int value, bool is_signed)
{
    if (!is_signed) {
        return (uint16_t)(value * 31 >> 6);
    }
    return (uint16_t)(value < 0 ? 0x8000 | -value * 31 >> 5 : value * 31 >> 5);
}

void sp_decode_bc6h(const uint8_t *block, bool is_signed, sp_block_texels *texels)
{
    sp_block_bits bits = sp_block_bits_from(block);
    const block_mode *mode = &MODES[sp_take_bits(&bits, block[0] & 2 ? 5 : 2)];
    // A reserved mode reads no endpoints, and so is black.
    int endpoints[4][3] = {{0}};
    read_endpoints(&bits, mode, is_signed, endpoints);
    bool is_split = mode->subsets == 2;
    sp_partition partition =
        sp_find_partition(mode->subsets, is_split ? sp_take_bits(&bits, 5) : 0);
    uint8_t weights[16];
    sp_take_weights(&bits, is_split ? 3 : 4, partition.anchors, weights);

    uint16_t opaque = sp_float_to_half(1);
    for (int i = 0; i < 16; i++) {
        const int *first = endpoints[2 * partition.subsets[i]];
        const int *second = endpoints[2 * partition.subsets[i] + 1];
        for (int channel = 0; channel < 3; channel++) {
            int value = sp_mix_endpoints(first[channel], second[channel], weights[i]);
            texels->halves[i][channel] = to_half(value, is_signed);
        }
        texels->halves[i][3] = opaque;
    }
}
