// The two steps on rows of four floats that compilers do not turn into SIMD well by themselves.
// Both forms of each give the same bits.
#ifndef SP_SCENE_ROWS_H
#define SP_SCENE_ROWS_H

#include <southpaw/math.h>

#include <string.h>

#ifdef __has_builtin
#if __has_builtin(__builtin_shufflevector)
#define SP_HAS_SHUFFLES
#endif
#endif

#ifdef SP_HAS_SHUFFLES

typedef float sp_row __attribute__((vector_size(16)));
typedef int32_t sp_row_bits __attribute__((vector_size(16)));

static inline sp_row sp_row_load(const float *from)
{
    sp_row row;
    memcpy(&row, from, sizeof row);
    return row;
}

static inline void sp_row_store(float *to, sp_row row)
{
    memcpy(to, &row, sizeof row);
}

// x * by[0] + y * by[1] + z * by[2]. SSE2 can spread an integer with no copy first.
static inline sp_row sp_row_mix(sp_row x, sp_row y, sp_row z, const float *by)
{
    sp_row_bits bits = (sp_row_bits)sp_row_load(by);
    return x * (sp_row)__builtin_shufflevector(bits, bits, 0, 0, 0, 0) +
           y * (sp_row)__builtin_shufflevector(bits, bits, 1, 1, 1, 1) +
           z * (sp_row)__builtin_shufflevector(bits, bits, 2, 2, 2, 2);
}

// `a`, then `b`.
static inline void sp_affine_multiply(sp_mat4 *restrict product, const sp_mat4 *a, const sp_mat4 *b)
{
    sp_row x = sp_row_load(b->m[0]);
    sp_row y = sp_row_load(b->m[1]);
    sp_row z = sp_row_load(b->m[2]);
    sp_row_store(product->m[0], sp_row_mix(x, y, z, a->m[0]));
    sp_row_store(product->m[1], sp_row_mix(x, y, z, a->m[1]));
    sp_row_store(product->m[2], sp_row_mix(x, y, z, a->m[2]));
    sp_row_store(product->m[3], sp_row_mix(x, y, z, a->m[3]) + sp_row_load(b->m[3]));
}

// Gives each of four matrices its own number from x, y and z, as one row whose last is z again.
static inline void sp_deal_row(sp_mat4 *const matrices[4], int row, const float *x, const float *y,
                               const float *z)
{
    sp_row low = __builtin_shufflevector(sp_row_load(x), sp_row_load(y), 0, 4, 1, 5);
    sp_row high = __builtin_shufflevector(sp_row_load(x), sp_row_load(y), 2, 6, 3, 7);
    sp_row last = sp_row_load(z);
    sp_row_store(matrices[0]->m[row], __builtin_shufflevector(low, last, 0, 1, 4, 4));
    sp_row_store(matrices[1]->m[row], __builtin_shufflevector(low, last, 2, 3, 5, 5));
    sp_row_store(matrices[2]->m[row], __builtin_shufflevector(high, last, 0, 1, 6, 6));
    sp_row_store(matrices[3]->m[row], __builtin_shufflevector(high, last, 2, 3, 7, 7));
}

#else

static inline void sp_affine_multiply(sp_mat4 *restrict product, const sp_mat4 *a, const sp_mat4 *b)
{
    for (int row = 0; row < 4; row++) {
        const float *by = a->m[row];
        for (int i = 0; i < 4; i++) {
            float sum = b->m[0][i] * by[0] + b->m[1][i] * by[1] + b->m[2][i] * by[2];
            product->m[row][i] = row == 3 ? sum + b->m[3][i] : sum;
        }
    }
}

static inline void sp_deal_row(sp_mat4 *const matrices[4], int row, const float *x, const float *y,
                               const float *z)
{
    for (int i = 0; i < 4; i++) {
        const float dealt[4] = {x[i], y[i], z[i], z[i]};
        memcpy(matrices[i]->m[row], dealt, sizeof dealt);
    }
}

#endif

#endif
