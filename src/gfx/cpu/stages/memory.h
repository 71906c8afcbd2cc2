// The words of raw and structured buffers, and their counters, as shaders read and change them.
#ifndef SP_GFX_CPU_STAGES_MEMORY_H
#define SP_GFX_CPU_STAGES_MEMORY_H

#include <southpaw/runtime/batch.h>

#include "gfx/cpu/stages/lanes.h"

// What an atomic leaves in a word.
SP_INLINE uint32_t sp_apply_atomic(sp_atomic atomic, uint32_t word, uint32_t value,
                                   uint32_t expected)
{
    switch (atomic) {
    case SP_ATOMIC_ADD:
        return word + value;
    case SP_ATOMIC_AND:
        return word & value;
    case SP_ATOMIC_OR:
        return word | value;
    case SP_ATOMIC_XOR:
        return word ^ value;
    case SP_ATOMIC_INT_MIN:
        return (int32_t)value < (int32_t)word ? value : word;
    case SP_ATOMIC_INT_MAX:
        return (int32_t)value > (int32_t)word ? value : word;
    case SP_ATOMIC_UINT_MIN:
        return value < word ? value : word;
    case SP_ATOMIC_UINT_MAX:
        return value > word ? value : word;
    case SP_ATOMIC_EXCHANGE:
        return value;
    default:
        return word == expected ? value : word;
    }
}

#define sp_run_memory_op SP_PER_SIMD(sp_cpu_run_memory_op)
#define sp_use_words SP_PER_SIMD(sp_cpu_use_words)

// An sp_batch.memory_op, for all but group memory. It acts at once and takes no lock, so the caller
// must keep other threads from the words that it changes.
void sp_run_memory_op(const sp_batch *batch, const sp_call *call);

// The same, for a buffer that is given. With `bases`, each lane has `word_count` words of its own,
// which start that far into the buffer.
void sp_use_words(const sp_buffer_extent *buffer, const sp_row *bases, const sp_call *call,
                  int vectors);

#endif
