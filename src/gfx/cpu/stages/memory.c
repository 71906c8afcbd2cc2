// Out of range, a read or an atomic gives 0 and a write does nothing (Direct3D 11.3 Functional
// Specification, 22.4.10 to 22.4.13). Rows may be longer than an sp_row: see sp_cpu_shader.
#include "gfx/cpu/stages/memory.h"

enum {
    MOST_WORDS = 4
};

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

// The words at which `width` of them start that all exist.
SP_INLINE uint32_t count_starts(const sp_buffer_extent *buffer, int width)
{
    return buffer->word_count < (uint32_t)width ? 0 : buffer->word_count - (uint32_t)width + 1;
}

// --- Reading. No word is touched that no lane asks for, since another thread may be writing it.
// ---

SP_INLINE void splat_words(const uint32_t *words, int width, sp_vi found[MOST_WORDS])
{
    SP_UNROLL
    for (int k = 0; k < width; k++) {
        found[k] = sp_splat_int((int32_t)words[k]);
    }
}

SP_INLINE void load_words(const uint32_t *words, sp_vu places, int width, sp_vi found[MOST_WORDS])
{
    _Alignas(64) uint32_t offsets[SP_LANES];
    *(sp_vu *)offsets = places * (uint32_t)sizeof(uint32_t);
    if (width == 1) {
        found[0] =
            are_consecutive(places) ? sp_load(words + places[0]) : sp_gather(words, (sp_vi)places);
    } else if (width == MOST_WORDS) {
        sp_load_records(words, offsets, 1, found);
    } else {
        sp_load_pairs(words, offsets, 1, found);
        if (width == 3) {
            sp_load_pairs(words + 1, offsets, 1, found + 1);
        }
    }
}

// For a vector in which some word is out of range.
static void load_with_care(const sp_buffer_extent *buffer, sp_vu index, sp_vu places, int width,
                           sp_vi found[MOST_WORDS])
{
    for (int k = 0; k < width; k++, index += 1, places += 1) {
        sp_vi inside = index < buffer->word_count;
        found[k] = inside;
        if (sp_any(inside)) {
            sp_vi known = sp_splat_int((int32_t)places[__builtin_ctz(sp_sign_bits(inside))]);
            found[k] &= sp_gather(buffer->words, sp_select_int(inside, (sp_vi)places, known));
        }
    }
}

SP_INLINE void store_results(const sp_call *call, int vector, int width, const sp_vi *found)
{
    SP_UNROLL
    for (int k = 0; k < width; k++) {
        ((sp_vi *)(call->results + k * call->row_span))[vector] = found[k];
    }
}

SP_INLINE void read_words(const sp_buffer_extent *buffer, const sp_row *bases, sp_call call,
                          int vectors, int width)
{
    const uint32_t *words = buffer->words;
    const uint32_t starts = count_starts(buffer, width);
    sp_vi found[MOST_WORDS];
    if (call.is_uniform && !bases && call.index->u[0] + call.offset < starts) {
        splat_words(words + (call.index->u[0] + call.offset), width, found);
        for (int i = 0; i < vectors; i++) {
            store_results(&call, i, width, found);
        }
        return;
    }
    for (int i = 0; i < vectors; i++) {
        if (call.mask && !sp_any((sp_vi)vector_of(call.mask, i))) {
            continue;
        }
        sp_vu index = vector_of(call.index, i) + call.offset;
        sp_vu places = places_of(index, bases, i);
        if (sp_any(index >= starts)) {
            sp_vi some[MOST_WORDS];
            load_with_care(buffer, index, places, width, some);
            store_results(&call, i, width, some);
            continue;
        }
        // Bases never fall from lane to lane.
        if (call.is_uniform && places[0] == places[SP_LANES - 1]) {
            splat_words(words + places[0], width, found);
        } else {
            load_words(words, places, width, found);
        }
        store_results(&call, i, width, found);
    }
}

// --- Writing: all the words of one lane, and then those of the next ---

static void store_with_care(const sp_buffer_extent *buffer, const sp_row *bases,
                            const sp_call *call, int vector)
{
    for (int lane = vector * SP_LANES; lane < (vector + 1) * SP_LANES; lane++) {
        for (int k = 0; k < call->detail && lanes_of(call->mask)[lane]; k++) {
            uint32_t index = lanes_of(call->index)[lane] + call->offset + (uint32_t)k;
            if (index < buffer->word_count) {
                buffer->words[index + (bases ? lanes_of(bases)[lane] : 0)] =
                    lanes_of(call->values[k])[lane];
            }
        }
    }
}

SP_INLINE void store_words(uint32_t *words, sp_vu places, unsigned lanes, int width,
                           const sp_vi values[MOST_WORDS])
{
    if (width == 1 && lanes == SP_ALL_LANES && are_consecutive(places)) {
        sp_store(words + places[0], values[0]);
        return;
    }
    _Alignas(64) uint32_t firsts[SP_LANES];
    _Alignas(64) uint32_t records[SP_LANES * MOST_WORDS];
    *(sp_vu *)firsts = places;
    if (width == 1) {
        *(sp_vi *)records = values[0];
    } else {
        sp_store_records(records, 1, values[0], values[1], values[2], values[3]);
    }
    for (; lanes; lanes &= lanes - 1) {
        int lane = __builtin_ctz(lanes);
        memcpy(words + firsts[lane], &records[width == 1 ? lane : lane * MOST_WORDS],
               (size_t)width * sizeof *words);
    }
}

SP_INLINE void write_words(const sp_buffer_extent *buffer, const sp_row *bases, const sp_call *call,
                           int vectors, int width)
{
    uint32_t *words = buffer->words;
    const uint32_t starts = count_starts(buffer, width);
    const sp_call own = *call;
    for (int i = 0; i < vectors; i++) {
        sp_vi acting = (sp_vi)vector_of(own.mask, i);
        sp_vu index = vector_of(own.index, i) + own.offset;
        if (sp_any(acting & (index >= starts))) {
            store_with_care(buffer, bases, call, i);
        } else if (sp_any(acting)) {
            sp_vi values[MOST_WORDS];
            SP_UNROLL
            for (int k = 0; k < MOST_WORDS; k++) {
                values[k] = (sp_vi)vector_of(own.values[k < width ? k : 0], i);
            }
            store_words(words, places_of(index, bases, i), sp_sign_bits(acting), width, values);
        }
    }
}

// --- Atomics and counters ---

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
    if (call->kind == SP_CALL_ATOMIC) {
        change_words(buffer, bases, call, vectors);
        return;
    }
    if (call->kind >= SP_CALL_INCREMENT) {
        step_counter(buffer->counter, call, vectors);
        return;
    }
    SP_UNROLL
    for (int width = 1; width <= MOST_WORDS; width++) {
        if (call->detail == width && call->kind == SP_CALL_READ) {
            read_words(buffer, bases, *call, vectors, width);
        } else if (call->detail == width) {
            write_words(buffer, bases, call, vectors, width);
        }
    }
}

void sp_run_memory_op(const sp_batch *batch, const sp_call *call)
{
    sp_use_words(batch->resources->views[call->target].buffer, NULL, call, batch->vectors);
}

#include <southpaw/runtime/lanes_end.h>
