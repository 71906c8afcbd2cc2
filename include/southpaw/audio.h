// Sound: a mixer that needs no device. sp_app_audio() gives one that is heard.
//
//     sp_audio *audio = sp_app_audio(app);
//     sp_sound jump = sp_sound_load(audio, "jump.wav");
//     sp_sound_play(audio, jump, &(sp_voice_desc){.pitch = 1.2f});
//
// A sound is samples, and a voice is one playing of a sound. Every call accepts a NULL mixer, and
// then does nothing and returns zero. Calls on a voice that has ended do the same, and set no
// error. Volumes multiply amplitudes, from 0 to 1000. Pauses, stops and changes of level are spread
// over at least 5 ms, so that they do not click.
#ifndef SOUTHPAW_AUDIO_H
#define SOUTHPAW_AUDIO_H

#include <southpaw/math.h>

#ifdef __cplusplus
extern "C" {
#endif

#define SP_MAX_VOICES 128
#define SP_MAX_VOICE_GROUPS 16

// A mixer, which owns its sounds and voices.
typedef struct sp_audio sp_audio;

// Samples in memory, or a file to stream. Any number of voices may play it at once.
typedef struct sp_sound {
    uint64_t id;
} sp_sound;

// One playing of a sound. It needs no destroying.
typedef struct sp_voice {
    uint64_t id;
} sp_voice;

// --- The mixer ---

// A mixer's output.
typedef struct sp_audio_desc {
    int rate; // Frames a second, from 8,000 to 192,000. Default 48,000.
} sp_audio_desc;

// Makes a mixer of your own, which advances only in sp_audio_mix().
SP_API sp_audio *sp_audio_create(const sp_audio_desc *desc);

// Destroys a mixer with its sounds and voices.
SP_API void sp_audio_destroy(sp_audio *audio);

// Advances by `frames`, and writes a left and a right sample for each, clipped to -1 to 1. The
// samples do not depend on how time is split among calls. With NULL `samples` it only advances.
// Returns false if a streamed file failed: that voice ends, and the rest are mixed. This one call
// may run on another thread, at the same time as any other but sp_audio_destroy().
SP_API bool sp_audio_mix(sp_audio *audio, float *samples, int frames);

// Sets the volume of everything. It starts at 1.
SP_API bool sp_audio_set_volume(sp_audio *audio, float volume);

// Places the ears, as a camera is placed: with no rotation (or zero), +X is to their right. They
// start at the origin.
SP_API bool sp_audio_set_listener(sp_audio *audio, sp_vec3 position, sp_quat rotation);

// --- Groups: numbers from 0, below SP_MAX_VOICE_GROUPS, which mean what you choose ---

// Takes a group's volume, which starts at 1, to `volume` over `seconds`, which may be 0.
SP_API bool sp_audio_set_group_volume(sp_audio *audio, int group, float volume, float seconds);

// Holds a group's voices where they are, later ones too, or lets them go on.
SP_API bool sp_audio_set_group_paused(sp_audio *audio, int group, bool paused);

// Calls sp_voice_stop() on each of a group's voices.
SP_API bool sp_audio_stop_group(sp_audio *audio, int group, float seconds);

// --- Sounds ---

// Samples that a program made.
typedef struct sp_sound_desc {
    const float *samples; // From -1 to 1; left then right, if there are two channels.
    int64_t frames;       // The samples in each channel.
    int channels;         // 1 (default) or 2.
    int rate;             // Frames a second, from 1,000 to 384,000. Default 48,000.
} sp_sound_desc;

// What a sound holds.
typedef struct sp_sound_info {
    int64_t frames;
    int channels;
    int rate;
    double seconds;
} sp_sound_info;

// Makes a sound from a copy of the samples.
SP_API sp_sound sp_sound_create(sp_audio *audio, const sp_sound_desc *desc);

// Decodes the whole of a WAV or Ogg Vorbis file, in mono or stereo.
SP_API sp_sound sp_sound_load(sp_audio *audio, const char *path);

// The same, from the bytes of such a file.
SP_API sp_sound sp_sound_load_memory(sp_audio *audio, const void *data, size_t size);

// Checks such a file, and leaves it to be read as it plays: for music. Each voice opens it anew.
SP_API sp_sound sp_sound_stream(sp_audio *audio, const char *path);

// Destroys a sound, and ends its voices at once.
SP_API void sp_sound_destroy(sp_audio *audio, sp_sound sound);

// Describes a sound, or returns zero.
SP_API sp_sound_info sp_sound_describe(sp_audio *audio, sp_sound sound);

// --- Voices ---

// How to play a sound.
typedef struct sp_voice_desc {
    float volume; // Default 1.
    bool silent;  // Starts at volume 0, which `volume` cannot say.
    float pitch;  // Multiplies speed and frequency, from 1/16 to 16. Default 1.
    float pan;    // From -1 (left) to 1. The nearer side keeps its level, and the other loses it.
    int group;
    float fade_in; // Seconds.
    double start;  // Seconds into the sound.
    bool loop;
    double loop_start; // Seconds into the sound at which repeats begin, after an introduction.
    bool paused;

    bool positioned; // Is heard from `position`, in mono. `pan` is then unused.
    sp_vec3 position;
    float near_distance; // Full volume within it, and half at twice as far. Default 1.
    float far_distance;  // Also fades evenly from `near_distance` to silence here. Default: never.
} sp_voice_desc;

// Starts a voice. If SP_MAX_VOICES are playing, it replaces the oldest that neither loops nor
// streams, and fails if there is none.
SP_API sp_voice sp_sound_play(sp_audio *audio, sp_sound sound, const sp_voice_desc *desc);

// Fades a voice out over `seconds`, which may be 0, and ends it. A paused one ends at once.
SP_API bool sp_voice_stop(sp_audio *audio, sp_voice voice, float seconds);

// True until a voice ends, even while it is paused.
SP_API bool sp_voice_is_playing(sp_audio *audio, sp_voice voice);

// How many seconds into its sound a voice is.
SP_API double sp_voice_time(sp_audio *audio, sp_voice voice);

// Takes a voice's volume evenly to `volume` over `seconds`, which may be 0.
SP_API bool sp_voice_set_volume(sp_audio *audio, sp_voice voice, float volume, float seconds);

// Changes a voice's pitch.
SP_API bool sp_voice_set_pitch(sp_audio *audio, sp_voice voice, float pitch);

// Changes a voice's pan.
SP_API bool sp_voice_set_pan(sp_audio *audio, sp_voice voice, float pan);

// Moves a voice that was started with `positioned`.
SP_API bool sp_voice_set_position(sp_audio *audio, sp_voice voice, sp_vec3 position);

// Holds a voice where it is, or lets it go on.
SP_API bool sp_voice_set_paused(sp_audio *audio, sp_voice voice, bool paused);

#ifdef __cplusplus
}
#endif

#endif
