// A shader's local arrays that are kept in its scratch memory, with a row for each element.
#ifndef SOUTHPAW_RUNTIME_SHADER_ARRAYS_H
#define SOUTHPAW_RUNTIME_SHADER_ARRAYS_H

typedef uint32_t __attribute__((may_alias)) sp_word;

static __attribute__((unused)) void sp_gather_elements(size_t vectors, const sp_word *row,
                                                       const sp_vi *distances, sp_vi *results)
{
    for (size_t i = 0; i < vectors; i++) {
        results[i] = sp_gather(row + i * SP_LANES, distances[i] + sp_lane_numbers());
    }
}

static __attribute__((unused)) void
sp_scatter_elements(size_t vectors, sp_word *row, const sp_word *distances, const sp_word *values)
{
    for (size_t first = 0; first < vectors * SP_LANES; first += SP_LANES) {
#pragma GCC unroll 16
        for (size_t lane = 0; lane < SP_LANES; lane++) {
            (row + first + lane)[(int32_t)distances[first + lane]] = values[first + lane];
        }
    }
}

SP_INLINE void sp_copy_lanes(size_t vectors, sp_vf *to, const sp_vf *from, const sp_vi *mask)
{
    for (size_t i = 0; i < vectors; i++) {
        to[i] = mask ? sp_select(mask[i], from[i], to[i]) : from[i];
    }
}

// Makes any call from SP_CALL_CLEAR_ELEMENTS on.
SP_INLINE void sp_use_array(const sp_batch *batch, const sp_call *call)
{
    size_t vectors = (size_t)batch->vectors;
    size_t row_words = (size_t)call->row_span * SP_BATCH_LANES;
    sp_word *first = (sp_word *)batch->scratch + (size_t)call->target * row_words;
    sp_word *row = first + call->offset * row_words;
    const sp_word *distances = (const sp_word *)call->index;
    bool varies = distances && !call->is_uniform;
    row += distances && !varies ? (int32_t)distances[0] : 0;
    if (call->kind == SP_CALL_CLEAR_ELEMENTS) {
        for (; first < row; first += row_words) {
            __builtin_memset(first, 0, vectors * sizeof(sp_vf));
        }
    } else if (call->kind == SP_CALL_READ_ELEMENT && varies) {
        sp_gather_elements(vectors, row, (const sp_vi *)distances, (sp_vi *)call->results);
    } else if (call->kind == SP_CALL_READ_ELEMENT) {
        sp_copy_lanes(vectors, (sp_vf *)call->results, (const sp_vf *)row, NULL);
    } else if (varies) {
        sp_scatter_elements(vectors, row, distances, (const sp_word *)call->values[0]);
    } else {
        sp_copy_lanes(vectors, (sp_vf *)row, (const sp_vf *)call->values[0],
                      (const sp_vi *)call->mask);
    }
}

#endif
