#include "audio/mixer.h"
#include "base/memory.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

enum {
    LOWEST_RATE = 1000,
    HIGHEST_RATE = 384000,
    // Far above any real sound, and low enough that no sum in the mixer overflows.
    LARGEST_SAMPLE = 65536,
};

bool sp_sound_check_format(int64_t frames, int channels, int64_t rate)
{
    if (channels != 1 && channels != 2) {
        return sp_fail("the sound has %d channels; only mono and stereo are supported", channels);
    }
    if (rate < LOWEST_RATE || rate > HIGHEST_RATE) {
        return sp_fail("the sound's rate is %" PRId64 "; it must be from %d to %d", rate,
                       LOWEST_RATE, HIGHEST_RATE);
    }
    return frames > 0 || sp_fail("the sound has no frames");
}

bool sp_sound_check_size(int64_t frames, int channels)
{
    return frames <= SP_MAX_SOUND_SAMPLES / channels ||
           sp_fail("the sound has %" PRId64 " frames, and the limit in memory is %d; "
                   "see sp_sound_stream()",
                   frames, SP_MAX_SOUND_SAMPLES / channels);
}

bool sp_sound_check_samples(const float *samples, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        if (!(fabsf(samples[i]) <= LARGEST_SAMPLE)) {
            return sp_fail("a sample is %g, and samples run from -1 to 1", samples[i]);
        }
    }
    return true;
}

void sp_sound_free(sp_sound_data *data)
{
    if (data) {
        free(data->samples);
        free(data->path);
        free(data);
    }
}

sp_sound sp_sound_add(sp_audio *audio, sp_sound_data data)
{
    sp_sound sound = {0};
    sp_sound_data *kept = sp_alloc(1, sizeof *kept);
    sp_sound_data **slot = kept ? sp_pool_add(&audio->sounds, &sound.id) : NULL;
    if (slot) {
        *kept = data;
        *slot = kept;
    } else {
        free(data.samples);
        free(data.path);
        free(kept);
    }
    return sound;
}

const sp_sound_data *sp_sound_get(const sp_audio *audio, sp_sound sound)
{
    sp_sound_data **slot = sp_pool_get(&audio->sounds, sound.id);
    if (!slot) {
        sp_fail("the sound is %s", sound.id ? "destroyed, or another mixer's" : "zero");
    }
    return slot ? *slot : NULL;
}

sp_sound sp_sound_create(sp_audio *audio, const sp_sound_desc *desc)
{
    if (!audio) {
        return (sp_sound){0};
    }
    if (!desc || !desc->samples) {
        sp_fail("a sound needs samples");
        return (sp_sound){0};
    }
    sp_sound_data data = {
        .frames = desc->frames,
        .channels = desc->channels ? desc->channels : 1,
        .rate = desc->rate ? desc->rate : SP_DEFAULT_AUDIO_RATE,
    };
    if (!sp_sound_check_format(data.frames, data.channels, data.rate) ||
        !sp_sound_check_size(data.frames, data.channels)) {
        return (sp_sound){0};
    }
    size_t count = (size_t)data.frames * (size_t)data.channels;
    if (sp_sound_check_samples(desc->samples, count)) {
        data.samples = sp_alloc(count, sizeof *data.samples);
    }
    if (!data.samples) {
        return (sp_sound){0};
    }
    memcpy(data.samples, desc->samples, count * sizeof *data.samples);
    return sp_sound_add(audio, data);
}

void sp_sound_destroy(sp_audio *audio, sp_sound sound)
{
    sp_sound_data **slot = audio ? sp_pool_get(&audio->sounds, sound.id) : NULL;
    if (!slot) {
        return;
    }
    sp_lock_acquire(audio->lock);
    uint32_t next = 0;
    for (sp_voice_data *voice; (voice = sp_next_voice(audio, &next));) {
        if (voice->cursor.sound == *slot) {
            sp_voice_remove(audio, voice);
        }
    }
    sp_lock_release(audio->lock);
    sp_sound_free(*slot);
    sp_pool_remove(&audio->sounds, sound.id);
}

sp_sound_info sp_sound_describe(sp_audio *audio, sp_sound sound)
{
    const sp_sound_data *data = audio ? sp_sound_get(audio, sound) : NULL;
    if (!data) {
        return (sp_sound_info){0};
    }
    return (sp_sound_info){data->frames, data->channels, data->rate,
                           (double)data->frames / data->rate};
}
