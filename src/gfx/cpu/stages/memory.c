// Out of range, a read or an atomic gives 0 and a write does nothing (Direct3D 11.3 Functional
// Specification, 22.4.10 to 22.4.13). Rows may be longer than an sp_row: see sp_cpu_shader.
#include "gfx/cpu/stages/memory.h"

static const uint32_t *lanes_of(const sp_row *row)
{
    return (const uint32_t *)row;
}

static sp_vu vector_of(const sp_row *row, int vector)
{
    return ((const sp_vu *)row)[vector];
}

SP_INLINE sp_vu places_of(sp_vu index, const sp_row *bases, int vector)
{
    if (bases) {
        index += vector_of(bases, vector);
    }
    return index;
}

// Whether a vector's words follow one another, as they do when threads take an element each.
SP_INLINE bool are_consecutive(sp_vu places)
{
    return !sp_any(places - (sp_vu)sp_lane_numbers() != places[0]);
}

static void read_words(const sp_buffer_extent *buffer, const sp_row *bases, const sp_call *call,
                       int vectors)
{
    const uint32_t *words = buffer->words;
    const uint32_t count = buffer->word_count;
    const uint32_t offset = call->offset;
    const sp_row *indices = call->index;
    sp_vi *results = (sp_vi *)call->results;
    if (call->is_uniform && !bases) {
        uint32_t index = indices->u[0] + offset;
        sp_vi word = sp_splat_int(index < count ? (int32_t)words[index] : 0);
        for (int i = 0; i < vectors; i++) {
            results[i] = word;
        }
        return;
    }
    for (int i = 0; i < vectors; i++) {
        sp_vu index = vector_of(indices, i) + offset;
        sp_vi inside = index < count;
        sp_vu places = places_of(index, bases, i);
        if (sp_any(~inside)) {
            // Another thread may be writing the words that no lane asks for.
            for (int lane = 0; lane < SP_LANES; lane++) {
                results[i][lane] = inside[lane] ? (int32_t)words[places[lane]] : 0;
            }
        } else if (are_consecutive(places)) {
            memcpy(&results[i], words + places[0], sizeof results[i]);
        } else {
            results[i] = sp_gather(words, (sp_vi)places);
        }
    }
}

static void write_words(const sp_buffer_extent *buffer, const sp_row *bases, const sp_call *call,
                        int vectors)
{
    uint32_t *words = buffer->words;
    const uint32_t count = buffer->word_count;
    const sp_call own = *call;
    for (int i = 0; i < vectors; i++) {
        sp_vu index = vector_of(own.index, i) + own.offset;
        unsigned lanes = sp_sign_bits((index < count) & (sp_vi)vector_of(own.mask, i));
        sp_vu places = places_of(index, bases, i);
        const uint32_t *values = lanes_of(own.values[0]) + i * SP_LANES;
        if (lanes == SP_ALL_LANES && are_consecutive(places)) {
            memcpy(words + places[0], values, sizeof places);
            continue;
        }
        for (; lanes; lanes &= lanes - 1) {
            int lane = __builtin_ctz(lanes);
            words[places[lane]] = values[lane];
        }
    }
}

static void change_words(const sp_buffer_extent *buffer, const sp_row *bases, const sp_call *call,
                         int vectors)
{
    const uint32_t *values = lanes_of(call->values[0]);
    const uint32_t *expected = call->values[1] ? lanes_of(call->values[1]) : values;
    for (int i = 0; i < vectors; i++) {
        sp_vu index = vector_of(call->index, i) + call->offset;
        sp_vi acting = (index < buffer->word_count) & (sp_vi)vector_of(call->mask, i);
        sp_vu places = places_of(index, bases, i);
        sp_vu found = {0};
        for (unsigned lanes = sp_sign_bits(acting); lanes; lanes &= lanes - 1) {
            int lane = __builtin_ctz(lanes);
            uint32_t *word = &buffer->words[places[lane]];
            found[lane] = *word;
            *word = sp_apply_atomic((sp_atomic)call->detail, *word, values[i * SP_LANES + lane],
                                    expected[i * SP_LANES + lane]);
        }
        if (call->results) {
            ((sp_vu *)call->results)[i] = found;
        }
    }
}

static void step_counter(uint32_t *counter, const sp_call *call, int vectors)
{
    uint32_t count = *counter;
    for (int lane = 0; lane < vectors * SP_LANES; lane++) {
        uint32_t found = 0;
        if (lanes_of(call->mask)[lane]) {
            found = call->kind == SP_CALL_INCREMENT ? count++ : --count;
        }
        if (call->results) {
            ((uint32_t *)call->results)[lane] = found;
        }
    }
    *counter = count;
}

void sp_use_words(const sp_buffer_extent *buffer, const sp_row *bases, const sp_call *call,
                  int vectors)
{
    switch (call->kind) {
    case SP_CALL_READ:
        read_words(buffer, bases, call, vectors);
        break;
    case SP_CALL_WRITE:
        write_words(buffer, bases, call, vectors);
        break;
    case SP_CALL_ATOMIC:
        change_words(buffer, bases, call, vectors);
        break;
    default:
        step_counter(buffer->counter, call, vectors);
    }
}

void sp_run_memory_op(const sp_batch *batch, const sp_call *call)
{
    sp_use_words(batch->resources->views[call->target].buffer, NULL, call, batch->vectors);
}

#include <southpaw/runtime/lanes_end.h>
