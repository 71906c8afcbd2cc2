// Making sounds and their files, and measuring what a mixer gives.
#ifndef SP_TESTS_AUDIO_SIGNALS_H
#define SP_TESTS_AUDIO_SIGNALS_H

#include "support/support.h"

#include <southpaw/audio.h>

enum {
    RATE = 48000,
    LEFT = 0,
    RIGHT = 1,
    DECLICK_FRAMES = 240,
    WAV_PCM = 1,
    WAV_FLOAT = 3,
};

// A test whose `*state` is a new mixer.
#define mixer_test(name) cmocka_unit_test_setup_teardown(name, create_mixer, destroy_mixer)
int create_mixer(void **state);
int destroy_mixer(void **state);

// Starts a voice, or fails.
sp_voice play(sp_audio *audio, sp_sound sound, sp_voice_desc desc);

// Frame `index` of a sine of amplitude 0.5, which makes `cycles` in each frame.
double sine_at(double cycles, int64_t index);

// A mono sound of that sine.
sp_sound make_sine(sp_audio *audio, double hertz, int rate, int frames);

// A mono sound whose samples all have one value.
sp_sound make_constant(sp_audio *audio, float value, int frames);

// A mixer's next frames, at most a second of them, valid until the next call.
typedef const float (*stereo_frames)[2];
stereo_frames mix(sp_audio *audio, int frames);

// The largest difference of a channel's frames, from `first` to before `end`, from a sine.
double error_from_sine(stereo_frames frames, int channel, double hertz, int first, int end);

typedef struct test_bytes {
    uint8_t data[1 << 16];
    size_t size;
} test_bytes;

void append_bytes(test_bytes *bytes, const void *data, size_t size);

typedef struct wav_format {
    int tag;
    int bits;
    int channels;
    int rate;
    bool extensible;
} wav_format;

// A WAV file, with a chunk of odd size before its samples.
void make_wav(test_bytes *wav, wav_format format, const void *samples, size_t size);

// Appends an Ogg Vorbis stream: a sine of 440 Hz on the left, and of 1,000 Hz in other channels.
void append_ogg(test_bytes *ogg, int channels, int rate, int frames);

#endif
