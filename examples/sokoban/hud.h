// The title screen, the menu, and what is shown over a game.
#ifndef SOKOBAN_HUD_H
#define SOKOBAN_HUD_H

#include "menu.h"

typedef struct hud {
    sp_device *device;
    sp_sprite_batch *batch;
    sp_font *bold; // NULL if the system has no font.
    sp_vec2 size;  // Of the screen, in the HUD's units.
    float scale;   // Pixels to a unit.
    sp_vec2 pointer;
    bool gamepad; // Names its buttons instead of keys.
} hud;

bool hud_create(hud *overlay, sp_device *device);
void hud_destroy(hud *overlay);

// Takes in this frame's screen, pointer and gamepad.
void hud_update(hud *overlay, const sp_input *input);

// Where the mouse opens the menu.
sp_rect hud_menu_button(const hud *overlay);

// `best` has the fewest moves in which each level was solved, or 0.
void hud_draw_title(hud *overlay, int chosen, const int best[LEVEL_COUNT]);

// `cheer` is the seconds since the puzzle was solved.
void hud_draw_game(hud *overlay, const puzzle *game, float cheer);

void hud_draw_menu(hud *overlay, const menu *shown, const profile *settings, bool fullscreen);

// Says why progress is not being saved, if it is not.
void hud_draw_trouble(hud *overlay, const save *file);

#endif
