// A sound, which never changes once it is made.
#ifndef SP_AUDIO_SOUND_H
#define SP_AUDIO_SOUND_H

#include <southpaw/audio.h>

enum {
    SP_MAX_SOUND_SAMPLES = 1 << 28
};

typedef struct sp_sound_data sp_sound_data;

// How a voice reads a streamed sound. Through these pointers, only a program that streams links
// the decoders. Errors name the file.
typedef struct sp_stream_calls {
    void *(*open)(const sp_sound_data *sound);
    bool (*read)(const sp_sound_data *sound, void *stream, int64_t first, int count,
                 float *samples);
    void (*close)(void *stream);
} sp_stream_calls;

struct sp_sound_data {
    int64_t frames;
    int channels;
    int rate;
    float *samples; // Interleaved; NULL if streamed.
    char *path;     // This and the next are set if streamed.
    const sp_stream_calls *stream;
};

bool sp_sound_check_format(int64_t frames, int channels, int64_t rate);

// Whether so many frames may be kept in memory.
bool sp_sound_check_size(int64_t frames, int channels);

bool sp_sound_check_samples(const float *samples, size_t count);

// Takes over what `data` points to, even on failure.
sp_sound sp_sound_add(sp_audio *audio, sp_sound_data data);

// Returns NULL, with an error, for a handle that names no sound.
const sp_sound_data *sp_sound_get(const sp_audio *audio, sp_sound sound);

void sp_sound_free(sp_sound_data *data);

#endif
