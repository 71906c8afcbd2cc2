// The lane operations that only the back end needs, on top of those that shaders use.
// A quad is a group of four lanes.
#ifndef SP_GFX_CPU_STAGES_LANES_H
#define SP_GFX_CPU_STAGES_LANES_H

#include <southpaw/runtime/lanes.h>

#define SP_QUADS (SP_LANES / 4)
#define SP_ALL_LANES ((1u << SP_LANES) - 1)

// For loops of a few fixed turns over vectors that must stay in registers.
#define SP_UNROLL _Pragma("GCC unroll 16")

typedef uint16_t sp_vh __attribute__((vector_size(SP_LANES * 4), may_alias));
typedef int32_t sp_quad __attribute__((vector_size(16), may_alias, aligned(4)));
typedef int32_t sp_unaligned __attribute__((vector_size(SP_LANES * 4), may_alias, aligned(4)));

SP_INLINE sp_vi sp_load(const void *words)
{
    return *(const sp_unaligned *)words;
}

SP_INLINE void sp_store(void *words, sp_vi value)
{
    *(sp_unaligned *)words = value;
}

// The instruction set's own header defines these:
//
//   sp_join_quads(quads)               a vector of SP_QUADS quads
//   sp_quad_of(v, n)                   quad n, for a constant n
//   sp_spread(values, pick)            values[pick], where a quad's picks are equal and below
//                                      SP_QUADS; it may read four values
//   sp_look_up(table, index)           table[index], in a table of 16
//   sp_select_by_sign(v, a, b)         v < 0 ? a : b
//   sp_multiply_high(a, b)             the top halves of 16-bit products
//   sp_dot_halves(a, b)                low times low plus high times high, in signed halves
//   sp_low_byte_in_halves(v)           each lane's lowest byte, in both of its halves
//   sp_add_saturated(a, b)             16-bit sums that stop at 65535
//   sp_pack_masks(a, b)                a quad of each, narrowed to halves, in each quad
#if SP_LANES == 4
#include "gfx/cpu/stages/lanes_narrow.h"
#else
#include "gfx/cpu/stages/lanes_wide.h"
#endif

// Quad n comes from `offsets[n * stride]` bytes into `base`.
SP_INLINE sp_vi sp_load_quads(const void *base, const uint32_t *offsets, int stride)
{
    sp_quad quads[SP_QUADS];
    SP_UNROLL
    for (int n = 0; n < SP_QUADS; n++) {
        quads[n] = *(const sp_quad *)((const char *)base + offsets[n * stride]);
    }
    return sp_join_quads(quads);
}

// Quad n comes from `indices[4 * n] * size` bytes into `base`.
SP_INLINE sp_vi sp_load_indexed_quads(const void *base, const uint32_t *indices, size_t size)
{
    sp_quad quads[SP_QUADS];
    SP_UNROLL
    for (int n = 0; n < SP_QUADS; n++) {
        quads[n] = *(const sp_quad *)((const char *)base + indices[4 * n] * size);
    }
    return sp_join_quads(quads);
}

SP_INLINE void sp_store_quads(void *base, const uint32_t *offsets, sp_vi value)
{
    SP_UNROLL
    for (int n = 0; n < SP_QUADS; n++) {
        *(sp_quad *)((char *)base + offsets[n]) = sp_quad_of(value, n);
    }
}

// Patterns within a quad, for two vectors: as shufps, and as unpcklps or unpckhps.
#define SP_TWO_AND_TWO(first, a, b, c, d)                                                          \
    (first) + (a), (first) + (b), SP_LANES + (first) + (c), SP_LANES + (first) + (d)
#define SP_ALTERNATE(first, a, b)                                                                  \
    (first) + (a), SP_LANES + (first) + (a), (first) + (b), SP_LANES + (first) + (b)

// Transposes the 4x4 matrix that each quad of the four vectors makes.
SP_INLINE void sp_transpose_quads(sp_vi v[4])
{
    sp_vi low01 = __builtin_shufflevector(v[0], v[1], SP_EACH_QUAD(SP_ALTERNATE, 0, 1));
    sp_vi high01 = __builtin_shufflevector(v[0], v[1], SP_EACH_QUAD(SP_ALTERNATE, 2, 3));
    sp_vi low23 = __builtin_shufflevector(v[2], v[3], SP_EACH_QUAD(SP_ALTERNATE, 0, 1));
    sp_vi high23 = __builtin_shufflevector(v[2], v[3], SP_EACH_QUAD(SP_ALTERNATE, 2, 3));
    v[0] = __builtin_shufflevector(low01, low23, SP_EACH_QUAD(SP_TWO_AND_TWO, 0, 1, 0, 1));
    v[1] = __builtin_shufflevector(low01, low23, SP_EACH_QUAD(SP_TWO_AND_TWO, 2, 3, 2, 3));
    v[2] = __builtin_shufflevector(high01, high23, SP_EACH_QUAD(SP_TWO_AND_TWO, 0, 1, 0, 1));
    v[3] = __builtin_shufflevector(high01, high23, SP_EACH_QUAD(SP_TWO_AND_TWO, 2, 3, 2, 3));
}

// Lane n of the four fields comes from the four words `offsets[n * stride]` bytes into `base`.
// This is about twice as fast as four gathers.
SP_INLINE void sp_load_records(const void *base, const uint32_t *offsets, int stride,
                               sp_vi fields[4])
{
    SP_UNROLL
    for (int i = 0; i < 4; i++) {
        fields[i] = sp_load_quads(base, offsets + i * stride, 4 * stride);
    }
    sp_transpose_quads(fields);
}

// The same, from the four words `indices[n] * size` bytes into `base`.
SP_INLINE void sp_load_indexed_records(const void *base, const uint32_t *indices, size_t size,
                                       sp_vi fields[4])
{
    SP_UNROLL
    for (int i = 0; i < 4; i++) {
        fields[i] = sp_load_indexed_quads(base, indices + i, size);
    }
    sp_transpose_quads(fields);
}

// The 8 bytes at each of two addresses.
SP_INLINE sp_quad sp_join_pairs(const void *first, const void *second)
{
#ifdef __aarch64__
    return (sp_quad)vcombine_u8(vld1_u8(first), vld1_u8(second));
#elif defined(__wasm__)
    return (sp_quad)wasm_v128_load64_lane(second, wasm_v128_load64_zero(first), 1);
#else
    return (sp_quad)_mm_loadh_pi((__m128)_mm_loadl_epi64(first), second);
#endif
}

// The two words at each `indices[n] * size` bytes into `base`, side by side: of each quad's first
// two lanes, and of its last two. On Intel processors with the microcode against Downfall, these
// plain loads take a third of the time of gathers.
SP_INLINE void sp_load_paired(const void *base, const uint32_t *indices, size_t size,
                              sp_vf halves[2])
{
    SP_UNROLL
    for (int half = 0; half < 2; half++) {
        sp_quad quads[SP_QUADS];
        SP_UNROLL
        for (int n = 0; n < SP_QUADS; n++) {
            const uint32_t *two = &indices[4 * n + 2 * half];
            quads[n] = sp_join_pairs((const char *)base + two[0] * size,
                                     (const char *)base + two[1] * size);
        }
        halves[half] = (sp_vf)sp_join_quads(quads);
    }
}

// The same, with lane n of each vector for `indices[n]`.
SP_INLINE void sp_load_pairs(const void *base, const uint32_t *indices, size_t size, sp_vi pair[2])
{
    sp_vf halves[2];
    sp_load_paired(base, indices, size, halves);
    pair[0] = (sp_vi)__builtin_shufflevector(halves[0], halves[1],
                                             SP_EACH_QUAD(SP_TWO_AND_TWO, 0, 2, 0, 2));
    pair[1] = (sp_vi)__builtin_shufflevector(halves[0], halves[1],
                                             SP_EACH_QUAD(SP_TWO_AND_TWO, 1, 3, 1, 3));
}

// The inverse of sp_load_records(), for records that are `stride` quads apart.
SP_INLINE void sp_store_records(void *base, int stride, sp_vi a, sp_vi b, sp_vi c, sp_vi d)
{
    sp_vi fields[4] = {a, b, c, d};
    sp_transpose_quads(fields);
    SP_UNROLL
    for (int n = 0; n < SP_LANES; n++) {
        ((sp_quad *)base)[n * stride] = sp_quad_of(fields[n % 4], n / 4);
    }
}

#define SP_ROW_OF_QUADS(first, row)                                                                \
    2 * (first) + (row), 2 * (first) + (row) + 1, 2 * (first) + (row) + 4, 2 * (first) + (row) + 5
#define SP_QUAD_OF_ROWS(first, start)                                                              \
    (start) + (first) / 2, (start) + (first) / 2 + 1, SP_LANES + (start) + (first) / 2,            \
        SP_LANES + (start) + (first) / 2 + 1

// From two vectors of 2x2 pixel quads, side by side, to their two rows.
SP_INLINE void sp_quads_to_rows(sp_vi left, sp_vi right, sp_vi rows[2])
{
    rows[0] = __builtin_shufflevector(left, right, SP_EACH_QUAD(SP_ROW_OF_QUADS, 0));
    rows[1] = __builtin_shufflevector(left, right, SP_EACH_QUAD(SP_ROW_OF_QUADS, 2));
}

SP_INLINE void sp_rows_to_quads(sp_vi top, sp_vi bottom, sp_vi quads[2])
{
    quads[0] = __builtin_shufflevector(top, bottom, SP_EACH_QUAD(SP_QUAD_OF_ROWS, 0));
    quads[1] = __builtin_shufflevector(top, bottom, SP_EACH_QUAD(SP_QUAD_OF_ROWS, SP_LANES / 2));
}

#define SP_LANE_PAIRS(first, start)                                                                \
    (start) + (first) / 2, SP_LANES + (start) + (first) / 2, (start) + (first) / 2 + 1,            \
        SP_LANES + (start) + (first) / 2 + 1

// a0, b0, a1, b1 and so on, over two vectors.
SP_INLINE void sp_interleave(sp_vi a, sp_vi b, sp_vi result[2])
{
    result[0] = __builtin_shufflevector(a, b, SP_EACH_QUAD(SP_LANE_PAIRS, 0));
    result[1] = __builtin_shufflevector(a, b, SP_EACH_QUAD(SP_LANE_PAIRS, SP_LANES / 2));
}

#define SP_EVERY_OTHER(first, start)                                                               \
    2 * (first) + (start), 2 * (first) + (start) + 2, 2 * (first) + (start) + 4,                   \
        2 * (first) + (start) + 6

SP_INLINE void sp_deinterleave(sp_vi first, sp_vi second, sp_vi result[2])
{
    result[0] = __builtin_shufflevector(first, second, SP_EACH_QUAD(SP_EVERY_OTHER, 0));
    result[1] = __builtin_shufflevector(first, second, SP_EACH_QUAD(SP_EVERY_OTHER, 1));
}

// Each quad's value in one of its lanes, in all four.
SP_INLINE sp_vf sp_lane_of_quads(sp_vf values, int lane)
{
    return lane == 0   ? SP_QUAD_SHUFFLE(values, 0, 0, 0, 0)
           : lane == 1 ? SP_QUAD_SHUFFLE(values, 1, 1, 1, 1)
           : lane == 2 ? SP_QUAD_SHUFFLE(values, 2, 2, 2, 2)
                       : SP_QUAD_SHUFFLE(values, 3, 3, 3, 3);
}

// Each lane's value, below 65536, in both of its halves.
SP_INLINE sp_vh sp_both_halves(sp_vi value)
{
    return (sp_vh)((sp_vu)value | (sp_vu)value << 16);
}

#define SP_ODD_HALVES(first, odd)                                                                  \
    2 * (first) + (odd), 2 * (first) + (odd), 2 * (first) + 2 + (odd), 2 * (first) + 2 + (odd),    \
        2 * (first) + 4 + (odd), 2 * (first) + 4 + (odd), 2 * (first) + 6 + (odd),                 \
        2 * (first) + 6 + (odd)

// Each lane's high half, in both.
SP_INLINE sp_vh sp_high_halves(sp_vh value)
{
    return __builtin_shufflevector(value, value, SP_EACH_QUAD(SP_ODD_HALVES, 1));
}

SP_INLINE bool sp_all(sp_vi mask)
{
    return sp_sign_bits(mask) == SP_ALL_LANES;
}

// The power of two at or below a value's magnitude: its exponent, with no sign or mantissa.
SP_INLINE sp_vf sp_leading_bit(sp_vf value)
{
    return (sp_vf)((sp_vi)value & UINT8_MAX << 23);
}

// All but NaN.
SP_INLINE sp_vi sp_is_number(sp_vf value)
{
    return value == value; // NOLINT(misc-redundant-expression)
}

SP_INLINE sp_vi sp_clamp_int(sp_vi value, sp_vi low, sp_vi high)
{
    return sp_min_int(sp_max_int(value, low), high);
}

SP_INLINE int32_t sp_least(sp_vi value)
{
    sp_quad least = sp_quad_of(value, 0);
    SP_UNROLL
    for (int n = 1; n < SP_QUADS; n++) {
        least = sp_quad_min(least, sp_quad_of(value, n));
    }
    least = sp_quad_min(least, __builtin_shufflevector(least, least, 2, 3, 0, 1));
    return sp_quad_min(least, __builtin_shufflevector(least, least, 1, 0, 3, 2))[0];
}

SP_INLINE int32_t sp_greatest(sp_vi value)
{
    return ~sp_least(~value);
}

#endif
