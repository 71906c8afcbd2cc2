// What translated shaders call. Include it after batch.h and lanes.h.
#ifndef SOUTHPAW_RUNTIME_SHADER_SUPPORT_H
#define SOUTHPAW_RUNTIME_SHADER_SUPPORT_H

#include <southpaw/runtime/shader_arrays.h>
#include <southpaw/runtime/shader_integers.h>
#include <southpaw/runtime/shader_math.h>

#define SP_UNPACK_BATCH(batch)                                                                     \
    __attribute__((unused)) const size_t vectors = (size_t)(batch)->vectors,                       \
                                         flat_mask = (size_t)(batch)->flat_mask;                   \
    __attribute__((unused)) const sp_row *const inputs = (batch)->inputs;                          \
    __attribute__((unused))                                                                        \
    sp_row *const outputs = (batch)->outputs,                                                      \
                  *const system = (batch)->system, *const rows = (batch)->scratch;                 \
    if (vectors == 0) {                                                                            \
        __builtin_unreachable();                                                                   \
    }

// NOLINTNEXTLINE(bugprone-macro-parentheses): `i` is declared here.
#define SP_EACH_VECTOR(i, vectors) for (size_t i = 0; i < (vectors); i++)

// Clang 14 can loop forever over WebAssembly vectors of which it sees that only one lane is used.
SP_INLINE uint32_t sp_first_lane(sp_vu value)
{
#ifdef __wasm__
    __asm__("" : "+r"(value));
#endif
    return value[0];
}

SP_INLINE sp_vu sp_splat_bits(uint32_t bits)
{
    return (sp_vu)sp_splat_int((int32_t)bits);
}

SP_INLINE sp_vf sp_splat_word(const sp_word *word)
{
    typedef float __attribute__((may_alias)) number;
    return sp_splat(*(const number *)word);
}

// For an index that is the same in every lane.
SP_INLINE sp_vf sp_index_word(const sp_word *words, sp_vi index)
{
    return sp_splat_word(words + (int32_t)sp_first_lane((sp_vu)index));
}

SP_INLINE sp_vf sp_gather_word(const sp_word *words, sp_vi index)
{
    return (sp_vf)sp_gather(words, index);
}

// These two are the same for a buffer, which has zeros past its end.
SP_INLINE sp_vf sp_index_buffer(sp_buffer_extent buffer, sp_vu index)
{
    uint32_t first = sp_first_lane(index);
    return (sp_vf)sp_splat_bits(first < buffer.word_count ? buffer.words[first] : 0);
}

SP_INLINE sp_vf sp_gather_buffer(sp_buffer_extent buffer, sp_vu index)
{
    sp_vi inside = index < buffer.word_count;
    return (sp_vf)(sp_gather(buffer.words, (sp_vi)index & inside) & inside);
}

// For a mask that is the same in every lane.
SP_INLINE bool sp_is_set(sp_vi mask)
{
    return sp_first_lane((sp_vu)mask) != 0;
}

SP_INLINE sp_vi sp_any_in_quad(sp_vi mask)
{
    sp_vi pairs = mask | SP_QUAD_SHUFFLE(mask, 1, 0, 3, 2);
    return pairs | SP_QUAD_SHUFFLE(pairs, 2, 3, 0, 1);
}

SP_INLINE sp_vf sp_ddx_coarse(sp_vf value)
{
    return SP_QUAD_SHUFFLE(value, 1, 1, 1, 1) - SP_QUAD_SHUFFLE(value, 0, 0, 0, 0);
}

SP_INLINE sp_vf sp_ddy_coarse(sp_vf value)
{
    return SP_QUAD_SHUFFLE(value, 2, 2, 2, 2) - SP_QUAD_SHUFFLE(value, 0, 0, 0, 0);
}

SP_INLINE sp_vf sp_ddx_fine(sp_vf value)
{
    return SP_QUAD_SHUFFLE(value, 1, 1, 3, 3) - SP_QUAD_SHUFFLE(value, 0, 0, 2, 2);
}

SP_INLINE sp_vf sp_ddy_fine(sp_vf value)
{
    return SP_QUAD_SHUFFLE(value, 2, 3, 2, 3) - SP_QUAD_SHUFFLE(value, 0, 1, 0, 1);
}

#endif
