// The settings and the progress, which last from one run to the next.
#ifndef SOKOBAN_SAVE_H
#define SOKOBAN_SAVE_H

#include "puzzle.h"
#include "sounds.h"

typedef struct profile {
    int volumes[GROUP_COUNT]; // Up to FULL_VOLUME.
    int fullscreen;
    int level;
    int best[LEVEL_COUNT]; // The fewest moves in which each level was solved, or 0.
} profile;

typedef struct save {
    profile now;
    profile stored;
    bool locked;       // The file could not be used, and is left alone until save_erase().
    char trouble[256]; // For the player. Empty if there is none.
} save;

// Without a save that it can use, it gives a new player's profile.
void save_load(save *file, sp_app *app);

// Stores the profile, if it has changed.
void save_update(save *file, sp_app *app);

// Forgets the progress, keeps the settings, and replaces even a locked file.
void save_erase(save *file, sp_app *app);

#endif
