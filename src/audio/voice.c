#include "audio/mixer.h"

#include "base/memory.h"

#include <float.h>
#include <string.h>

// About a frame, so that a voice that moves in every frame glides.
static const float moving_seconds = 0.015f;

// --- Gains ---

static void aim(const sp_audio *audio, const sp_voice_data *voice, sp_ramp *ramp, float target,
                float seconds)
{
    sp_ramp_aim(ramp, voice->time, target, sp_audio_change_frames(audio, seconds, voice->time > 0));
}

void sp_voice_update_gate(const sp_audio *audio, sp_voice_data *voice)
{
    float target = voice->desc.paused || audio->paused_groups[voice->desc.group] ? 0 : 1;
    aim(audio, voice, &voice->gate, target, 0);
}

static float level_at(const sp_voice_desc *desc, float distance)
{
    if (distance <= desc->near_distance) {
        return 1;
    }
    float level = desc->near_distance / distance;
    if (desc->far_distance > 0) {
        float left = (desc->far_distance - distance) / (desc->far_distance - desc->near_distance);
        level *= fmaxf(left, 0);
    }
    return level;
}

void sp_voice_update_sides(const sp_audio *audio, sp_voice_data *voice)
{
    const sp_voice_desc *desc = &voice->desc;
    float pan = desc->pan;
    float level = 1;
    if (desc->positioned) {
        sp_vec3 offset = sp_vec3_subtract(desc->position, audio->listener);
        float distance = sp_vec3_length(offset);
        // What passes through the listener's head must not jump from ear to ear.
        pan = sp_vec3_dot(offset, audio->listener_right) / fmaxf(distance, desc->near_distance);
        level = level_at(desc, distance);
    }
    float seconds = voice->time > 0 ? moving_seconds : 0;
    aim(audio, voice, &voice->sides[0], level * sp_clamp(1 - pan, 0, 1), seconds);
    aim(audio, voice, &voice->sides[1], level * sp_clamp(1 + pan, 0, 1), seconds);
}

// --- Ending ---

void sp_voice_remove(sp_audio *audio, sp_voice_data *voice)
{
    sp_sound_cursor_close(&voice->cursor);
    audio->voice_count--;
    size_t later = audio->voice_count - (size_t)(voice - audio->voices);
    memmove(voice, voice + 1, later * sizeof *voice);
}

void sp_voice_fade_out(sp_audio *audio, sp_voice_data *voice, float seconds)
{
    int64_t frames = sp_audio_change_frames(audio, seconds, voice->time > 0);
    if (frames == 0 || sp_voice_is_held(voice)) {
        sp_voice_remove(audio, voice);
        return;
    }
    sp_ramp_aim(&voice->fade, voice->time, 0, frames);
    voice->stopping = true;
    voice->released |= seconds == 0 || voice->gate.target == 0;
}

// --- Starting ---

static bool find_step(const sp_audio *audio, const sp_sound_data *sound, float pitch,
                      uint64_t *step)
{
    if (!sp_audio_check_range("the pitch", pitch, 1.0 / 16, 16)) {
        return false;
    }
    double frames = (double)pitch * sound->rate / audio->rate;
    if (frames > SP_MAX_STEP) {
        return sp_fail("a pitch of %g plays this sound at over %d times the mixer's rate", pitch,
                       SP_MAX_STEP);
    }
    // Rounded up, so that a sound of a whole number of the mixer's frames lasts no longer.
    *step = (uint64_t)ceil(frames * (double)SP_WHOLE_STEP);
    return true;
}

static bool find_frame(const sp_sound_data *sound, const char *name, double seconds, int64_t *frame)
{
    double length = (double)sound->frames / sound->rate;
    if (!(seconds >= 0 && seconds < length)) {
        return sp_fail("%s is %g, and the sound lasts %g seconds", name, seconds, length);
    }
    int64_t nearest = llround(seconds * sound->rate);
    *frame = nearest < sound->frames ? nearest : sound->frames - 1;
    return true;
}

static bool check_pan(float pan)
{
    return sp_audio_check_range("the pan", pan, -1, 1);
}

static bool check_place(const sp_voice_desc *desc)
{
    if (!desc->positioned) {
        bool placed = desc->position.x != 0 || desc->position.y != 0 || desc->position.z != 0;
        return !placed || sp_fail("a voice with a position needs `positioned`");
    }
    return sp_audio_check_position(desc->position) &&
           sp_audio_check_range("near_distance", desc->near_distance, FLT_MIN, FLT_MAX) &&
           (desc->far_distance == 0 ||
            (desc->far_distance > desc->near_distance && isfinite(desc->far_distance)) ||
            sp_fail("far_distance is %g; it must be finite, and above near_distance (%g)",
                    desc->far_distance, desc->near_distance));
}

// All that needs no lock, which includes opening a stream.
static bool prepare(const sp_audio *audio, sp_voice_data *voice)
{
    sp_voice_desc *desc = &voice->desc;
    sp_sound_cursor *cursor = &voice->cursor;
    desc->volume = desc->volume == 0 ? 1 : desc->volume;
    desc->pitch = desc->pitch == 0 ? 1 : desc->pitch;
    desc->near_distance = desc->near_distance == 0 ? 1 : desc->near_distance;
    cursor->loops = desc->loop;
    if (!sp_audio_check_volume(desc->volume) || !check_pan(desc->pan) ||
        !sp_audio_check_group(desc->group) || !sp_audio_check_fade(desc->fade_in) ||
        !check_place(desc) || !find_step(audio, cursor->sound, desc->pitch, &cursor->step) ||
        !find_frame(cursor->sound, "start", desc->start, &cursor->position) ||
        !find_frame(cursor->sound, "loop_start", desc->loop_start, &cursor->loop_start)) {
        return false;
    }
    voice->volume.target = desc->silent ? 0 : desc->volume;
    // The middle of a sound would begin with a click.
    bool in_the_middle = cursor->position > 0;
    sp_ramp_aim(&voice->fade, 0, 1, sp_audio_change_frames(audio, desc->fade_in, in_the_middle));
    return sp_sound_cursor_open(cursor);
}

static bool make_room(sp_audio *audio)
{
    int playing = 0;
    sp_voice_data *oldest = NULL;
    uint32_t next = 0;
    for (sp_voice_data *voice; (voice = sp_next_voice(audio, &next));) {
        playing += !voice->released;
        if (!voice->released && !voice->cursor.loops && !voice->cursor.stream) {
            oldest = voice;
        }
    }
    if (playing < SP_MAX_VOICES) {
        return true;
    }
    if (!oldest) {
        return sp_fail("all %d voices are taken by loops and streams", SP_MAX_VOICES);
    }
    sp_voice_fade_out(audio, oldest, 0);
    return true;
}

static bool add(sp_audio *audio, sp_voice_data *voice)
{
    sp_lock_acquire(audio->lock);
    bool fits = SP_RESERVE(audio->voices, audio->voice_capacity, audio->voice_count + 1) &&
                make_room(audio);
    if (fits) {
        voice->id = ++audio->last_voice_id;
        sp_voice_update_gate(audio, voice);
        sp_voice_update_sides(audio, voice);
        audio->voices[audio->voice_count++] = *voice;
    }
    sp_lock_release(audio->lock);
    return fits;
}

sp_voice sp_sound_play(sp_audio *audio, sp_sound sound, const sp_voice_desc *desc)
{
    sp_voice_data voice = {
        .desc = desc ? *desc : (sp_voice_desc){0},
        .cursor.sound = audio ? sp_sound_get(audio, sound) : NULL,
    };
    if (!voice.cursor.sound || !prepare(audio, &voice) || !add(audio, &voice)) {
        sp_sound_cursor_close(&voice.cursor);
    }
    return (sp_voice){voice.id};
}

// --- Changes ---

// Takes the lock, unless the voice has ended.
static sp_voice_data *lock_voice(sp_audio *audio, sp_voice handle)
{
    if (!audio) {
        return NULL;
    }
    sp_lock_acquire(audio->lock);
    uint32_t next = 0;
    for (sp_voice_data *voice; (voice = sp_next_voice(audio, &next));) {
        if (voice->id == handle.id && !voice->released) {
            return voice;
        }
    }
    sp_lock_release(audio->lock);
    return NULL;
}

// Follows lock_voice(), whatever that returned, and passes `result` on.
static bool unlock_voice(sp_audio *audio, const sp_voice_data *voice, bool result)
{
    if (voice) {
        sp_lock_release(audio->lock);
    }
    return result;
}

bool sp_voice_stop(sp_audio *audio, sp_voice voice, float seconds)
{
    sp_voice_data *data = lock_voice(audio, voice);
    bool valid = data && sp_audio_check_fade(seconds);
    if (valid) {
        sp_voice_fade_out(audio, data, seconds);
    }
    return unlock_voice(audio, data, valid);
}

bool sp_voice_is_playing(sp_audio *audio, sp_voice voice)
{
    const sp_voice_data *data = lock_voice(audio, voice);
    return unlock_voice(audio, data, data != NULL);
}

double sp_voice_time(sp_audio *audio, sp_voice voice)
{
    const sp_voice_data *data = lock_voice(audio, voice);
    double seconds = data ? sp_sound_cursor_seconds(&data->cursor) : 0;
    unlock_voice(audio, data, true);
    return seconds;
}

bool sp_voice_set_volume(sp_audio *audio, sp_voice voice, float volume, float seconds)
{
    sp_voice_data *data = lock_voice(audio, voice);
    bool valid = data && sp_audio_check_volume(volume) && sp_audio_check_fade(seconds);
    if (valid) {
        aim(audio, data, &data->volume, volume, seconds);
    }
    return unlock_voice(audio, data, valid);
}

bool sp_voice_set_pitch(sp_audio *audio, sp_voice voice, float pitch)
{
    sp_voice_data *data = lock_voice(audio, voice);
    bool valid = data && find_step(audio, data->cursor.sound, pitch, &data->cursor.step);
    return unlock_voice(audio, data, valid);
}

bool sp_voice_set_pan(sp_audio *audio, sp_voice voice, float pan)
{
    sp_voice_data *data = lock_voice(audio, voice);
    bool valid = data && check_pan(pan) &&
                 (!data->desc.positioned || sp_fail("a `positioned` voice has no pan to set"));
    if (valid) {
        data->desc.pan = pan;
        sp_voice_update_sides(audio, data);
    }
    return unlock_voice(audio, data, valid);
}

bool sp_voice_set_position(sp_audio *audio, sp_voice voice, sp_vec3 position)
{
    sp_voice_data *data = lock_voice(audio, voice);
    bool valid = data && sp_audio_check_position(position) &&
                 (data->desc.positioned || sp_fail("the voice was started without `positioned`"));
    if (valid) {
        data->desc.position = position;
        sp_voice_update_sides(audio, data);
    }
    return unlock_voice(audio, data, valid);
}

bool sp_voice_set_paused(sp_audio *audio, sp_voice voice, bool paused)
{
    sp_voice_data *data = lock_voice(audio, voice);
    if (data) {
        data->desc.paused = paused;
        sp_voice_update_gate(audio, data);
    }
    return unlock_voice(audio, data, data != NULL);
}
