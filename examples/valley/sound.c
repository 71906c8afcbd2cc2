// Each sound is a formula of time, written down as samples. Most are heard from a place.
#include "valley.h"

#include <stdlib.h>

#define RATE 24000
#define LOOP 4.0f // The seconds of each loop of noise.
#define TUNE 16.0f
#define SHORES 10

// Noise with most of its power below `hertz`. It is read round a circle, so it repeats with no
// seam.
static float hiss(float time, float hertz)
{
    sp_vec2 at = sp_vec2_rotate((sp_vec2){hertz * LOOP / (2 * SP_PI), 0}, 2 * SP_PI * time / LOOP);
    return sp_noise((sp_vec3){at.x, at.y, 0.5f}, 1, 0);
}

// Rises from 0 at time 0, and is 0 again after `seconds`.
static float swell(float time, float rise, float seconds)
{
    float left = sp_clamp(1 - time / seconds, 0, 1);
    return sp_smoothstep(0, rise, time) * left * left * left;
}

static float bell(float time, float hertz, float seconds)
{
    float level = swell(time, 0.006f, seconds);
    float phase = 2 * SP_PI * hertz * time;
    return level > 0 ? level * (sp_sin(phase) + 0.3f * level * sp_sin(3 * phase)) : 0;
}

// A note each second, or a rest. The last ones ring on into the next time round.
static float music(float time)
{
    static const float NOTES[(int)TUNE] = {220, 330, 440, 523, 175, 0, 440, 392,
                                           131, 330, 392, 587, 196, 0, 494, 294};
    float sum = 0;
    for (int ago = 0; ago < 3; ago++) {
        int beat = (int)time - ago;
        sum += bell(time - (float)beat, NOTES[(beat + COUNT(NOTES)) % COUNT(NOTES)], 3);
    }
    return 0.11f * sum;
}

static float wind(float time)
{
    return (0.07f + 0.04f * hiss(time, 0.6f)) * (hiss(time, 260) + 0.3f * hiss(time, 900));
}

static float water(float time)
{
    float lap = sp_smoothstep(-0.4f, 0.7f, hiss(time, 1.2f));
    return lap * (0.3f * hiss(time, 700) * hiss(time, 14) + 0.07f * hiss(time, 3000));
}

static float flames(float time)
{
    float crackle = sp_smoothstep(0.42f, 0.7f, hiss(time, 70));
    return 0.2f * hiss(time, 130) + (0.015f + 0.25f * crackle) * hiss(time, 4200);
}

static float grass_step(float time)
{
    return swell(time, 0.012f, 0.2f) * (0.3f * hiss(time, 190) + 0.12f * hiss(time, 2800));
}

static float plank_step(float time)
{
    return 0.2f * bell(time, 150, 0.16f) + 0.2f * swell(time, 0.003f, 0.07f) * hiss(time, 900);
}

static float splash(float time)
{
    return swell(time, 0.04f, 0.45f) *
           (0.4f * hiss(time, 900) * hiss(time, 45) + 0.2f * hiss(time, 3600));
}

static float lantern(float time)
{
    return 0.2f * swell(time, 0.03f, 0.4f) * hiss(time, 600) + 0.12f * bell(time, 880, 1);
}

static float beacon(float time)
{
    return 0.4f * swell(time, 0.1f, 2) * (hiss(time, 170) + 0.4f * hiss(time, 1100)) +
           0.12f * (bell(time, 220, 2.5f) + bell(time - 0.15f, 330, 2.3f));
}

static float fanfare(float time)
{
    return 0.1f * (bell(time - 0.6f, 440, 2) + bell(time - 0.8f, 554, 2) + bell(time - 1, 659, 2) +
                   bell(time - 1.3f, 880, 2.7f));
}

static float tick(float time)
{
    return 0.15f * bell(time, 660, 0.1f);
}

// A group of voices has the number of the setting that holds its volume.
static const struct recipe {
    float (*formula)(float time);
    float seconds;
    int group;
} RECIPES[SOUND_COUNT] = {
    [SOUND_MUSIC] = {music, TUNE, SAVED_MUSIC},
    [SOUND_WIND] = {wind, LOOP, SAVED_NATURE},
    [SOUND_WATER] = {water, LOOP, SAVED_NATURE},
    [SOUND_FLAMES] = {flames, LOOP, SAVED_NATURE},
    [SOUND_GRASS] = {grass_step, 0.2f, SAVED_EFFECTS},
    [SOUND_PLANK] = {plank_step, 0.16f, SAVED_EFFECTS},
    [SOUND_SPLASH] = {splash, 0.45f, SAVED_EFFECTS},
    [SOUND_LANTERN] = {lantern, 1, SAVED_EFFECTS},
    [SOUND_BEACON] = {beacon, 2.5f, SAVED_EFFECTS},
    [SOUND_FANFARE] = {fanfare, 4, SAVED_EFFECTS},
    [SOUND_TICK] = {tick, 0.1f, SAVED_EFFECTS},
};

static sp_sound record(sp_audio *audio, const struct recipe *recipe)
{
    sp_sound_desc desc = {.frames = (int)(recipe->seconds * RATE), .rate = RATE};
    float *samples = malloc((size_t)desc.frames * sizeof *samples);
    for (int i = 0; samples && i < desc.frames; i++) {
        samples[i] = recipe->formula((float)i / RATE);
    }
    desc.samples = samples;
    sp_sound made = sp_sound_create(audio, &desc);
    free(samples);
    return made;
}

bool sound_create(game *state)
{
    state->audio = sp_app_audio(state->app);
    for (int i = 0; i < SOUND_COUNT; i++) {
        state->sounds[i] = record(state->audio, &RECIPES[i]);
        if (!state->sounds[i].id) {
            return false;
        }
    }
    return true;
}

// Each starts at a point and a pitch of its own, so that neighbours are not heard as one.
static sp_voice start_loop(game *state, sound which, const sp_vec3 *at, float volume)
{
    sp_voice_desc voice = {volume, .group = RECIPES[which].group, .fade_in = 1, .loop = true};
    if (at) {
        voice.start = sp_random_between(&state->dice, 0, 0.9f * LOOP);
        voice.pitch = sp_random_between(&state->dice, 0.85f, 1.15f);
        voice.positioned = true;
        voice.position = *at;
        voice.near_distance = 5;
        voice.far_distance = 45;
    }
    return sp_sound_play(state->audio, state->sounds[which], &voice);
}

// Where one who walks toward the middle of the lake, from this side of it, first meets water.
static sp_vec3 find_shore(float angle)
{
    sp_vec2 at = sp_vec2_rotate((sp_vec2){45, 0}, angle);
    while (land_height(at.x, at.y) > 0 && sp_vec2_length(at) > 10) {
        at = sp_vec2_scale(at, 0.97f);
    }
    return (sp_vec3){at.x, 0, at.y};
}

void sound_start(game *state)
{
    sound_set_volumes(state);
    start_loop(state, SOUND_MUSIC, NULL, 1);
    start_loop(state, SOUND_WIND, NULL, 1);
    for (int i = 0; i < SHORES; i++) {
        sp_vec3 shore = find_shore(2 * SP_PI * (float)i / SHORES);
        start_loop(state, SOUND_WATER, &shore, 1);
    }
    state->torch_voice = start_loop(state, SOUND_FLAMES, &state->hero.position, 0.2f);
}

void sound_update(game *state)
{
    sp_audio_set_listener(state->audio, state->orbit.camera.position, state->orbit.camera.rotation);
    sp_voice_set_position(state->audio, state->torch_voice, state->hero.position);
    for (fire *each = state->fires; each < state->fires + BEACONS; each++) {
        if (each->lit && !each->roar.id) {
            each->roar = start_loop(state, SOUND_FLAMES, &each->position, 1);
        } else if (!each->lit && each->roar.id) {
            sp_voice_stop(state->audio, each->roar, 0.3f);
            each->roar = (sp_voice){0};
        }
    }
}

void sound_set_volumes(game *state)
{
    for (int group = SAVED_MUSIC; group <= SAVED_EFFECTS; group++) {
        float level = (float)state->saved[group] / (float)FIELDS[group].most;
        sp_audio_set_group_volume(state->audio, group, level * level, 0); // Nearer to loudness.
    }
}

void sound_play(game *state, sound which, const sp_vec3 *at)
{
    bool step = which >= SOUND_GRASS && which <= SOUND_SPLASH;
    sp_voice_desc voice = {.pitch = step ? sp_random_between(&state->dice, 0.85f, 1.15f) : 1,
                           .group = RECIPES[which].group,
                           .positioned = at != NULL,
                           .position = at ? *at : (sp_vec3){0},
                           .near_distance = 7};
    sp_sound_play(state->audio, state->sounds[which], &voice);
}
