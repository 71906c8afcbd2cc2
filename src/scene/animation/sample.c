// The values of a clip's tracks at one time, as in appendix C of the glTF 2.0 specification.
#include "scene/animation/clip.h"

// The last key that is not after a time which lies within the timeline.
static size_t find_key(const sp_timeline *timeline, float time)
{
    const float *times = timeline->times;
    size_t low = 0;
    size_t high = (size_t)timeline->count - 1;
    float place = (time - times[0]) * timeline->keys_a_second;
    size_t guess = place < (float)(timeline->count - 1) ? (size_t)(int)place : 0;
    if (guess < high && times[guess] <= time && time < times[guess + 1]) {
        return guess;
    }
    while (high - low > 1) {
        size_t middle = low + (high - low) / 2;
        low = times[middle] <= time ? middle : low;
        high = times[middle] <= time ? high : middle;
    }
    return low;
}

void sp_find_keys(const sp_clip_record *clip, float time, sp_cursor *cursors)
{
    for (uint32_t i = 0; i < clip->timeline_count; i++) {
        const sp_timeline *timeline = &clip->timelines[i];
        const float *times = timeline->times;
        size_t last = (size_t)timeline->count - 1;
        if (time >= times[last]) {
            cursors[i] = (sp_cursor){last, last};
        } else if (time < times[0]) {
            cursors[i] = (sp_cursor){0};
        } else {
            size_t key = find_key(timeline, time);
            float span = times[key + 1] - times[key];
            cursors[i] = (sp_cursor){key, key + 1, (time - times[key]) / span, span};
        }
    }
}

// What a value, the slope after it, the slope before the next, and the next each count for.
static sp_vec4 hermite_factors(const sp_cursor *at)
{
    float t = at->share;
    float rest = 1 - t;
    float next = t * t * (3 - 2 * t);
    return (sp_vec4){1 - next, t * rest * rest * at->span, -t * t * rest * at->span, next};
}

// Gives `width` numbers.
static inline void sample(const float *restrict values, size_t width, int curve,
                          const sp_cursor *at, float *restrict out)
{
    if (curve == SP_CURVE_CUBIC) {
        const float *from = values + 3 * width * at->key;
        const float *to = values + 3 * width * at->next;
        sp_vec4 by = hermite_factors(at);
        for (size_t i = 0; i < width; i++) {
            out[i] = from[width + i] * by.x + from[2 * width + i] * by.y + to[i] * by.z +
                     to[width + i] * by.w;
        }
        return;
    }
    const float *from = values + width * at->key;
    const float *to = values + width * at->next;
    float share = curve == SP_CURVE_STEP ? 0 : at->share;
    for (size_t i = 0; i < width; i++) {
        out[i] = from[i] + (to[i] - from[i]) * share;
    }
}

// A point on the arc is from * cos(x) + across * sin(x). Its length does not matter, so the two
// parts of Pade's [5/4] approximant of tan(x) serve. The turn that they give is off by 3e-5 radians
// between keys that are half a turn apart, and by less than rounding up to a quarter.
static inline void sample_arcs(const float *restrict values, const sp_cursor *at,
                               float *restrict out)
{
    const float *key = values + at->key * SP_ARC_ROWS * SP_BLOCK;
    float share = at->share;
    SP_SIDE_BY_SIDE
    for (int i = 0; i < SP_BLOCK; i++) {
        float x = key[8 * SP_BLOCK + i] * share;
        float square = x * x;
        float sine = x * (1 + square * (square * (1.0f / 945) - 1.0f / 9));
        float cosine = 1 + square * (square * (1.0f / 63) - 4.0f / 9);
        for (int row = 0; row < 4; row++) {
            out[row * SP_BLOCK + i] =
                key[row * SP_BLOCK + i] * cosine + key[(row + 4) * SP_BLOCK + i] * sine;
        }
    }
}

static inline void merge(float (*restrict rows)[SP_BLOCK], int count, const float *restrict keep,
                         const float *restrict values)
{
    for (int row = 0; row < count; row++) {
        SP_SIDE_BY_SIDE
        for (int i = 0; i < SP_BLOCK; i++) {
            rows[row][i] = rows[row][i] * keep[i] + values[row * SP_BLOCK + i];
        }
    }
}

static void merge_band(const sp_band *band, const sp_cursor *at, sp_block *block)
{
    float values[4 * SP_BLOCK];
    if (band->kind != SP_TRACK_ROTATION) {
        sample(band->values, (size_t)3 * SP_BLOCK, band->curve, at, values);
        merge(block->rows + sp_first_row(band->kind), 3, band->keep, values);
    } else if (band->curve == SP_CURVE_LINEAR) {
        sample_arcs(band->values, at, values);
        merge(block->rows + SP_ROW_ROTATION, 4, band->keep, values);
    } else {
        sample(band->values, (size_t)4 * SP_BLOCK, band->curve, at, values);
        merge(block->rows + SP_ROW_ROTATION, 4, band->keep, values);
    }
}

void sp_sample_block(const sp_clip_block *from, const sp_cursor *cursors, const sp_block *rest,
                     sp_block *block)
{
    if (from->keeps) {
        *block = *rest;
    }
    float *numbers = (float *)(void *)block;
    const sp_band *end = from->bands + from->band_count;
    for (const sp_band *band = from->bands; band < end; band++) {
        const sp_cursor *at = &cursors[band->timeline];
        if (band->shortcut == SP_SHORTCUT_ROTATIONS) {
            sample_arcs(band->values, at, numbers + (size_t)SP_ROW_ROTATION * SP_BLOCK);
        } else if (band->shortcut == SP_SHORTCUT_POSITIONS) {
            sample(band->values, (size_t)3 * SP_BLOCK, SP_CURVE_LINEAR, at, numbers);
        } else if (band->shortcut == SP_SHORTCUT_SCALES) {
            sample(band->values, (size_t)3 * SP_BLOCK, SP_CURVE_LINEAR, at,
                   numbers + (size_t)SP_ROW_SCALE * SP_BLOCK);
        } else {
            merge_band(band, at, block);
        }
    }
}

void sp_sample_weights(const sp_weight_track *track, const sp_cursor *cursors, float *weights)
{
    sample(track->values, (size_t)track->count, (int)track->curve, &cursors[track->timeline],
           weights);
}
