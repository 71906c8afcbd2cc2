#include "sounds.h"

#include <stdlib.h>

#define RATE 24000
#define BEAT 0.4f // Seconds.

enum {
    MAX_NOTES = 4,
    BEATS = 32
};

typedef struct note {
    float start; // In seconds, as is the length.
    float length;
    float key; // In semitones, with middle C at 60.
    float level;
    float slide; // The share by which its frequency has changed at its end.
    float rasp;  // From a pure mallet at 0 to noise at 1.
} note;

static const note effects[EFFECT_COUNT][MAX_NOTES] = {
    [EFFECT_STEP] = {{0, 0.09f, 62, 0.2f, -0.4f, 0.4f}},
    [EFFECT_PUSH] = {{0, 0.16f, 48, 0.3f, -0.2f, 0.2f}, {0.01f, 0.3f, 78, 0.3f, -0.3f, 1}},
    [EFFECT_BUMP] = {{0, 0.16f, 45, 0.35f, -0.5f, 0.1f}},
    [EFFECT_HOME] = {{0.06f, 0.4f, 79, 0.14f}, {0.14f, 0.7f, 84, 0.14f}},
    [EFFECT_UNDO] = {{0, 0.16f, 64, 0.18f, 1}},
    [EFFECT_SOLVED] = {{0.3f, 0.7f, 72, 0.18f},
                       {0.42f, 0.7f, 76, 0.18f},
                       {0.54f, 0.7f, 79, 0.18f},
                       {0.7f, 1.6f, 84, 0.2f}},
    [EFFECT_TICK] = {{0, 0.07f, 84, 0.18f}},
};

// What rings past the end comes in at the start, so a loop has no seam.
static void add_note(float *samples, int frames, note played)
{
    float hertz = 440 * sp_pow(2, (played.key - 69) / 12);
    int first = (int)(played.start * RATE);
    for (int i = 0; i < (int)(played.length * RATE); i++) {
        float time = (float)i / RATE;
        float left = 1 - time / played.length;
        float cycles = hertz * time * (1 + played.slide * (1 - left) / 2);
        float decay = left * left * left;
        float wave = sp_sin(2 * SP_PI * cycles + 0.7f * decay * sp_sin(6 * SP_PI * cycles));
        if (played.rasp > 0) {
            wave = sp_lerp(wave, sp_noise((sp_vec3){cycles, 0.3f, 0.6f}, 3, 0), played.rasp);
        }
        samples[(first + i) % frames] += played.level * fminf(time / 0.004f, 1) * decay * wave;
    }
}

static sp_sound render(sp_audio *audio, const note *notes, int count, float seconds)
{
    int frames = (int)(seconds * RATE);
    float *samples = calloc((size_t)frames, sizeof *samples);
    for (int i = 0; samples && i < count; i++) {
        add_note(samples, frames, notes[i]);
    }
    sp_sound made = sp_sound_create(audio, &(sp_sound_desc){samples, frames, .rate = RATE});
    free(samples);
    return made;
}

// A tune, with 0 for a rest, over a bass that rocks between each bar's root and its fifth.
static sp_sound make_music(sp_audio *audio)
{
    static const float tune[BEATS] = {76, 0, 79, 76, 74, 72, 0,  67, 69, 0, 72, 76, 0, 74, 72, 0,
                                      69, 0, 72, 77, 76, 0,  72, 69, 67, 0, 71, 74, 0, 79, 74, 0};
    static const float roots[BEATS / 8] = {48, 45, 41, 43};
    note notes[2 * BEATS];
    int count = 0;
    for (int beat = 0; beat < BEATS; beat++) {
        int bar = beat / 8;
        if (tune[beat] > 0) {
            notes[count++] = (note){beat * BEAT, 1, tune[beat], 0.11f};
        }
        if (beat % 2 == 0) {
            notes[count++] = (note){beat * BEAT, 1.2f, roots[bar] + (beat % 4 ? 7 : 0), 0.14f};
        }
    }
    return render(audio, notes, count, BEATS * BEAT);
}

bool sounds_create(sounds *kit, sp_audio *audio, const int volumes[GROUP_COUNT])
{
    *kit = (sounds){audio};
    for (effect i = 0; i < EFFECT_COUNT; i++) {
        float seconds = 0;
        for (const note *part = effects[i]; part < effects[i] + MAX_NOTES; part++) {
            seconds = fmaxf(seconds, part->start + part->length);
        }
        kit->effects[i] = render(audio, effects[i], MAX_NOTES, seconds);
        if (!kit->effects[i].id) {
            return false;
        }
    }
    sounds_set_volumes(kit, volumes);
    sp_sound music = make_music(audio);
    sp_voice_desc endless = {.group = GROUP_MUSIC, .fade_in = 1, .loop = true};
    return music.id && sp_sound_play(audio, music, &endless).id;
}

// Squared, the steps sound about even.
void sounds_set_volumes(const sounds *kit, const int volumes[GROUP_COUNT])
{
    for (group i = 0; i < GROUP_COUNT; i++) {
        float share = (float)volumes[i] / FULL_VOLUME;
        sp_audio_set_group_volume(kit->audio, (int)i, share * share, 0);
    }
}

// No two knocks are quite alike, but the chimes keep in tune.
void sounds_play(sounds *kit, effect which)
{
    float pitch = which <= EFFECT_BUMP ? sp_random_between(&kit->dice, 0.92f, 1.08f) : 1;
    sp_sound_play(kit->audio, kit->effects[which],
                  &(sp_voice_desc){.pitch = pitch, .group = GROUP_EFFECTS});
}
