#include "audio/cursor.h"

#include "base/memory.h"

#include <stdlib.h>
#include <string.h>

enum {
    WINDOW_FRAMES = 4 * SP_MAX_REACH,
    PIECE_FRAMES = 512,
};

static int64_t frame_in_sound(const sp_sound_cursor *cursor, int64_t position)
{
    int64_t frames = cursor->sound->frames;
    if (!cursor->loops || position < frames) {
        return position;
    }
    return cursor->loop_start + (position - frames) % (frames - cursor->loop_start);
}

static int at_most(int count, int64_t limit)
{
    return limit < count ? (int)limit : count;
}

static bool copy_piece(sp_sound_cursor *cursor, int64_t first, int count, int index)
{
    const sp_sound_data *sound = cursor->sound;
    float decoded[PIECE_FRAMES * 2];
    if (sound->stream && !sound->stream->read(sound, cursor->stream, first, count, decoded)) {
        return false;
    }
    const float *samples = sound->stream ? decoded : sound->samples + first * sound->channels;
    for (int channel = 0; channel < sound->channels; channel++) {
        for (int i = 0; i < count; i++) {
            cursor->window[channel][index + i] = samples[i * sound->channels + channel];
        }
    }
    return true;
}

// Fills the window from `index` to its end.
static bool fill(sp_sound_cursor *cursor, int index)
{
    while (index < WINDOW_FRAMES) {
        int64_t first = frame_in_sound(cursor, cursor->window_start + index);
        int count = at_most(PIECE_FRAMES, WINDOW_FRAMES - index);
        if (first >= 0 && first < cursor->sound->frames) {
            count = at_most(count, cursor->sound->frames - first);
            if (!copy_piece(cursor, first, count, index)) {
                return false;
            }
        } else {
            count = first < 0 ? at_most(count, -first) : count;
            memset(cursor->window[0] + index, 0, (size_t)count * sizeof(float));
            memset(cursor->window[1] + index, 0, (size_t)count * sizeof(float));
        }
        index += count;
    }
    return true;
}

// The past is kept for the longest reach, as the pitch may rise at any moment.
static bool slide(sp_sound_cursor *cursor)
{
    int dropped = (int)(cursor->position - SP_MAX_REACH - cursor->window_start);
    int kept = WINDOW_FRAMES - dropped;
    for (int channel = 0; channel < cursor->sound->channels; channel++) {
        float *window = cursor->window[channel];
        memmove(window, window + dropped, (size_t)kept * sizeof *window);
    }
    cursor->window_start += dropped;
    return fill(cursor, kept);
}

bool sp_sound_cursor_open(sp_sound_cursor *cursor)
{
    const sp_sound_data *sound = cursor->sound;
    cursor->window[0] = sp_alloc((size_t)sound->channels * WINDOW_FRAMES, sizeof(float));
    if (!cursor->window[0]) {
        return false;
    }
    cursor->window[1] = cursor->window[0] + (sound->channels == 2 ? WINDOW_FRAMES : 0);
    cursor->window_start = cursor->position - SP_MAX_REACH;
    cursor->stream = sound->stream ? sound->stream->open(sound) : NULL;
    return (!sound->stream || cursor->stream) && fill(cursor, 0);
}

void sp_sound_cursor_close(sp_sound_cursor *cursor)
{
    if (cursor->stream) {
        cursor->sound->stream->close(cursor->stream);
    }
    free(cursor->window[0]);
}

bool sp_sound_cursor_next(sp_sound_cursor *cursor, const sp_sinc *sinc, float frame[2])
{
    int64_t last_needed = cursor->position + sp_resample_reach(cursor->step);
    if (last_needed >= cursor->window_start + WINDOW_FRAMES && !slide(cursor)) {
        return false;
    }
    if (frame) {
        int64_t index = cursor->position - cursor->window_start;
        const float *const channels[2] = {cursor->window[0] + index, cursor->window[1] + index};
        sp_resample(sinc, channels, cursor->fraction, cursor->step, frame);
    }
    uint64_t moved = cursor->fraction + cursor->step;
    cursor->position += (int64_t)(moved >> 32);
    cursor->fraction = (uint32_t)moved;
    return true;
}

double sp_sound_cursor_seconds(const sp_sound_cursor *cursor)
{
    double frame = (double)frame_in_sound(cursor, cursor->position);
    return (frame + cursor->fraction / (double)SP_WHOLE_STEP) / cursor->sound->rate;
}
