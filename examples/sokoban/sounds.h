// The effects and the music, all generated. The mixer owns them.
#ifndef SOKOBAN_SOUNDS_H
#define SOKOBAN_SOUNDS_H

#include <southpaw/southpaw.h>

enum {
    FULL_VOLUME = 10
};

typedef enum group {
    GROUP_MUSIC,
    GROUP_EFFECTS,
    GROUP_COUNT,
} group;

typedef enum effect {
    EFFECT_STEP,
    EFFECT_PUSH,
    EFFECT_BUMP,
    EFFECT_HOME,
    EFFECT_UNDO,
    EFFECT_SOLVED,
    EFFECT_TICK,
    EFFECT_COUNT,
} effect;

typedef struct sounds {
    sp_audio *audio;
    sp_sound effects[EFFECT_COUNT];
    sp_random dice;
} sounds;

// Makes them, and starts the music.
bool sounds_create(sounds *kit, sp_audio *audio, const int volumes[GROUP_COUNT]);

void sounds_set_volumes(const sounds *kit, const int volumes[GROUP_COUNT]);
void sounds_play(sounds *kit, effect which);

#endif
