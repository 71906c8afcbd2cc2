// A voice's place in its sound, with the samples around it. Positions count frames as if each
// repeat of a loop followed the last in one long sound, so the resampler never sees a seam.
#ifndef SP_AUDIO_CURSOR_H
#define SP_AUDIO_CURSOR_H

#include "audio/resample.h"
#include "audio/sound.h"

typedef struct sp_sound_cursor {
    const sp_sound_data *sound;
    bool loops;
    int64_t loop_start;
    int64_t position;
    uint32_t fraction;
    uint64_t step;

    void *stream;
    float *window[2]; // For each channel; the same twice for mono.
    int64_t window_start;
} sp_sound_cursor;

// Finishes a cursor whose first fields are set. It is closed whatever the result.
bool sp_sound_cursor_open(sp_sound_cursor *cursor);

void sp_sound_cursor_close(sp_sound_cursor *cursor);

// Gives the frame at the cursor, unless `frame` is NULL, and steps on. Only a stream can fail.
bool sp_sound_cursor_next(sp_sound_cursor *cursor, const sp_sinc *sinc, float frame[2]);

static inline bool sp_sound_cursor_has_ended(const sp_sound_cursor *cursor)
{
    return !cursor->loops && cursor->position >= cursor->sound->frames;
}

// How far into the sound itself the cursor is.
double sp_sound_cursor_seconds(const sp_sound_cursor *cursor);

#endif
