#include "audio/mixer.h"

#include "base/memory.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    ALL_GROUPS = -1
};

// --- Checks ---

bool sp_audio_check_range(const char *name, double value, double lowest, double highest)
{
    return (value >= lowest && value <= highest) ||
           sp_fail("%s is %g; it must be from %g to %g", name, value, lowest, highest);
}

bool sp_audio_check_volume(float volume)
{
    return sp_audio_check_range("the volume", volume, 0, 1000);
}

bool sp_audio_check_fade(float seconds)
{
    return sp_audio_check_range("the fade's length", seconds, 0, 24 * 60 * 60);
}

bool sp_audio_check_group(int group)
{
    return sp_audio_check_range("the group", group, 0, SP_MAX_VOICE_GROUPS - 1);
}

// The square of any distance must fit a float.
bool sp_audio_check_position(sp_vec3 position)
{
    const double farthest = 1e18;
    return sp_audio_check_range("the position's x", position.x, -farthest, farthest) &&
           sp_audio_check_range("the position's y", position.y, -farthest, farthest) &&
           sp_audio_check_range("the position's z", position.z, -farthest, farthest);
}

// --- Lifetime ---

sp_audio *sp_audio_create(const sp_audio_desc *desc)
{
    int rate = desc && desc->rate ? desc->rate : SP_DEFAULT_AUDIO_RATE;
    if (!sp_audio_check_range("the mixer's rate", rate, 8000, 192000)) {
        return NULL;
    }
    sp_audio *audio = sp_alloc(1, sizeof *audio);
    sp_lock *lock = audio ? sp_lock_create() : NULL;
    if (!lock) {
        free(audio);
        return NULL;
    }
    audio->rate = rate;
    audio->lock = lock;
    audio->sounds.item_size = sizeof(sp_sound_data *);
    // A hash of the address keeps one mixer's ids away from another's.
    audio->last_voice_id = (uint64_t)(uintptr_t)audio * 0x9e3779b97f4a7c15u >> 1;
    audio->listener_right = (sp_vec3){1, 0, 0};
    audio->volume.target = 1;
    for (int group = 0; group < SP_MAX_VOICE_GROUPS; group++) {
        audio->group_volumes[group].target = 1;
    }
    sp_sinc_fill(&audio->sinc);
    return audio;
}

void sp_audio_destroy(sp_audio *audio)
{
    if (!audio) {
        return;
    }
    uint32_t next = 0;
    for (sp_voice_data *voice; (voice = sp_next_voice(audio, &next));) {
        sp_voice_remove(audio, voice);
    }
    for (uint32_t slot = 0; slot < audio->sounds.slot_count; slot++) {
        sp_sound_data **sound = sp_pool_at(&audio->sounds, slot);
        sp_sound_free(sound ? *sound : NULL);
    }
    free(audio->voices);
    sp_pool_free(&audio->sounds);
    sp_lock_destroy(audio->lock);
    free(audio);
}

sp_voice_data *sp_next_voice(const sp_audio *audio, uint32_t *next)
{
    uint32_t left = *next ? *next - 1 : (uint32_t)audio->voice_count;
    *next = left;
    return left > 0 ? &audio->voices[left - 1] : NULL;
}

// --- Mixing ---

static bool has_ended(const sp_voice_data *voice)
{
    return sp_sound_cursor_has_ended(&voice->cursor) ||
           (voice->stopping && voice->time >= voice->fade.end) ||
           (voice->released && sp_voice_is_held(voice));
}

static float gain_at(const sp_audio *audio, const sp_voice_data *voice, int64_t mixer_time)
{
    return sp_ramp_at(&voice->volume, voice->time) * sp_ramp_at(&voice->fade, voice->time) *
           sp_ramp_at(&voice->gate, voice->time) *
           sp_ramp_at(&audio->group_volumes[voice->desc.group], mixer_time) *
           sp_ramp_at(&audio->volume, mixer_time);
}

// A voice that is not heard still reads its stream, so that it fails or ends at the same frame.
static bool add_voice(const sp_audio *audio, sp_voice_data *voice, float *samples, int frames)
{
    for (int64_t i = 0; i < frames && !has_ended(voice) && !sp_voice_is_held(voice); i++) {
        float gain = samples ? gain_at(audio, voice, audio->time + i) : 0;
        float left = gain * sp_ramp_at(&voice->sides[0], voice->time);
        float right = gain * sp_ramp_at(&voice->sides[1], voice->time);
        bool heard = samples && (left != 0 || right != 0);
        float frame[2] = {0};
        if (!sp_sound_cursor_next(&voice->cursor, &audio->sinc, heard ? frame : NULL)) {
            return false;
        }
        if (voice->desc.positioned) {
            frame[0] = frame[1] = (frame[0] + frame[1]) / 2;
        }
        if (heard) {
            samples[2 * i] += frame[0] * left;
            samples[2 * i + 1] += frame[1] * right;
        }
        voice->time++;
    }
    return true;
}

void sp_audio_render(sp_audio *audio, float *samples, int frames)
{
    size_t count = samples ? 2 * (size_t)frames : 0;
    if (samples) {
        memset(samples, 0, count * sizeof *samples);
    }
    sp_lock_acquire(audio->lock);
    uint32_t next = 0;
    for (sp_voice_data *voice; (voice = sp_next_voice(audio, &next));) {
        bool mixed = add_voice(audio, voice, samples, frames);
        if (!mixed && !*audio->failure) {
            snprintf(audio->failure, sizeof audio->failure, "%s", sp_error());
        }
        if (!mixed || has_ended(voice)) {
            sp_voice_remove(audio, voice);
        }
    }
    audio->time += frames;
    sp_lock_release(audio->lock);
    for (size_t i = 0; i < count; i++) {
        samples[i] = sp_clamp(samples[i], -1, 1);
    }
}

bool sp_audio_report_failure(sp_audio *audio)
{
    sp_lock_acquire(audio->lock);
    bool ok = !*audio->failure || sp_fail("%s", audio->failure);
    *audio->failure = 0;
    sp_lock_release(audio->lock);
    return ok;
}

bool sp_audio_mix(sp_audio *audio, float *samples, int frames)
{
    if (!audio) {
        return false;
    }
    if (frames < 0) {
        return sp_fail("cannot mix %d frames", frames);
    }
    sp_audio_render(audio, samples, frames);
    return sp_audio_report_failure(audio);
}

// --- Changes to many voices ---

int64_t sp_audio_change_frames(const sp_audio *audio, float seconds, bool heard)
{
    const double without_a_click = 0.005;
    return llround(fmax(seconds, heard ? without_a_click : 0) * audio->rate);
}

static void change_volume(sp_audio *audio, int group, float volume, float seconds)
{
    sp_lock_acquire(audio->lock);
    bool heard = false;
    uint32_t next = 0;
    for (const sp_voice_data *voice; (voice = sp_next_voice(audio, &next));) {
        heard |= voice->time > 0 && (group == ALL_GROUPS || voice->desc.group == group);
    }
    sp_ramp_aim(group == ALL_GROUPS ? &audio->volume : &audio->group_volumes[group], audio->time,
                volume, sp_audio_change_frames(audio, seconds, heard));
    sp_lock_release(audio->lock);
}

bool sp_audio_set_volume(sp_audio *audio, float volume)
{
    if (!audio || !sp_audio_check_volume(volume)) {
        return false;
    }
    change_volume(audio, ALL_GROUPS, volume, 0);
    return true;
}

bool sp_audio_set_group_volume(sp_audio *audio, int group, float volume, float seconds)
{
    if (!audio || !sp_audio_check_group(group) || !sp_audio_check_volume(volume) ||
        !sp_audio_check_fade(seconds)) {
        return false;
    }
    change_volume(audio, group, volume, seconds);
    return true;
}

bool sp_audio_set_group_paused(sp_audio *audio, int group, bool paused)
{
    if (!audio || !sp_audio_check_group(group)) {
        return false;
    }
    sp_lock_acquire(audio->lock);
    audio->paused_groups[group] = paused;
    uint32_t next = 0;
    for (sp_voice_data *voice; (voice = sp_next_voice(audio, &next));) {
        sp_voice_update_gate(audio, voice);
    }
    sp_lock_release(audio->lock);
    return true;
}

bool sp_audio_stop_group(sp_audio *audio, int group, float seconds)
{
    if (!audio || !sp_audio_check_group(group) || !sp_audio_check_fade(seconds)) {
        return false;
    }
    sp_lock_acquire(audio->lock);
    uint32_t next = 0;
    for (sp_voice_data *voice; (voice = sp_next_voice(audio, &next));) {
        if (voice->desc.group == group) {
            sp_voice_fade_out(audio, voice, seconds);
        }
    }
    sp_lock_release(audio->lock);
    return true;
}

bool sp_audio_set_listener(sp_audio *audio, sp_vec3 position, sp_quat rotation)
{
    if (!audio || !sp_audio_check_position(position)) {
        return false;
    }
    if (!isfinite(rotation.x + rotation.y + rotation.z + rotation.w)) {
        return sp_fail("the listener's rotation is not finite");
    }
    sp_lock_acquire(audio->lock);
    audio->listener = position;
    audio->listener_right = sp_vec3_rotate((sp_vec3){1, 0, 0}, sp_quat_normalize(rotation));
    uint32_t next = 0;
    for (sp_voice_data *voice; (voice = sp_next_voice(audio, &next));) {
        if (voice->desc.positioned) {
            sp_voice_update_sides(audio, voice);
        }
    }
    sp_lock_release(audio->lock);
    return true;
}
