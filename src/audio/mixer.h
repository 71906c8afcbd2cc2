// The state of a mixer and its voices.
#ifndef SP_AUDIO_MIXER_H
#define SP_AUDIO_MIXER_H

#include "audio/cursor.h"
#include "base/error.h"
#include "base/lock.h"
#include "base/pool.h"

enum {
    SP_DEFAULT_AUDIO_RATE = 48000
};

// A gain that runs in a straight line to its target. It is a function of the time in frames, so it
// does not depend on where calls to the mixer fall.
typedef struct sp_ramp {
    float target;
    float slope;
    int64_t end;
} sp_ramp;

static inline float sp_ramp_at(const sp_ramp *ramp, int64_t time)
{
    return time >= ramp->end ? ramp->target
                             : ramp->target - ramp->slope * (float)(ramp->end - time);
}

static inline void sp_ramp_aim(sp_ramp *ramp, int64_t time, float target, int64_t frames)
{
    // A program that asks for the same in every frame must not put it off.
    if (target == ramp->target && time + frames >= ramp->end) {
        return;
    }
    float slope = frames > 0 ? (target - sp_ramp_at(ramp, time)) / (float)frames : 0;
    *ramp = (sp_ramp){target, slope, time + frames};
}

typedef struct sp_voice_data {
    uint64_t id;
    sp_voice_desc desc;
    sp_sound_cursor cursor;
    int64_t time; // The frames that it has played: the clock of its ramps.
    sp_ramp volume;
    sp_ramp fade; // In at the start, and out at a stop.
    sp_ramp gate; // To 0 for a pause.
    sp_ramp sides[2];
    bool stopping; // It ends with `fade`.
    bool released; // It has ended for the program, and is only dying away.
} sp_voice_data;

struct sp_audio {
    int rate;
    sp_sinc sinc;
    sp_pool sounds; // Of pointers, which voices copy. The mixing thread never looks here.

    sp_lock *lock; // Guards all that follows.
    // In the order of starting. A pool's order would depend on when voices were removed, and with
    // it the rounding of their sum.
    sp_voice_data *voices;
    size_t voice_count;
    size_t voice_capacity;
    uint64_t last_voice_id;
    int64_t time; // The frames mixed: the clock of the ramps below.
    sp_ramp volume;
    sp_ramp group_volumes[SP_MAX_VOICE_GROUPS];
    bool paused_groups[SP_MAX_VOICE_GROUPS];
    sp_vec3 listener;
    sp_vec3 listener_right;
    char failure[SP_MESSAGE_SIZE]; // Of a stream, until it is reported.
};

// --- The halves of sp_audio_mix(), for a device whose thread has nobody to tell of a failure ---

void sp_audio_render(sp_audio *audio, float *samples, int frames);
bool sp_audio_report_failure(sp_audio *audio);

// --- Checks of arguments ---

bool sp_audio_check_range(const char *name, double value, double lowest, double highest);
bool sp_audio_check_volume(float volume);
bool sp_audio_check_fade(float seconds);
bool sp_audio_check_group(int group);
bool sp_audio_check_position(sp_vec3 position);

// --- For holders of the lock ---

// The frames that a change takes. One that nobody could hear yet may take none.
int64_t sp_audio_change_frames(const sp_audio *audio, float seconds, bool heard);

// Walks the voices, newest first, from a `next` of 0. The one returned may be removed on the way.
sp_voice_data *sp_next_voice(const sp_audio *audio, uint32_t *next);

static inline bool sp_voice_is_held(const sp_voice_data *voice)
{
    return voice->gate.target == 0 && voice->time >= voice->gate.end;
}

void sp_voice_remove(sp_audio *audio, sp_voice_data *voice);
void sp_voice_fade_out(sp_audio *audio, sp_voice_data *voice, float seconds);

// Each follows a change: to the voice's or its group's pause; to its pan, position or listener.
void sp_voice_update_gate(const sp_audio *audio, sp_voice_data *voice);
void sp_voice_update_sides(const sp_audio *audio, sp_voice_data *voice);

#endif
