// The settings menu: where its rows lie, and what the player does with them. The HUD draws it.
#ifndef SOKOBAN_MENU_H
#define SOKOBAN_MENU_H

#include "controls.h"
#include "save.h"

typedef enum menu_row {
    ROW_MUSIC = GROUP_MUSIC,
    ROW_EFFECTS = GROUP_EFFECTS,
    ROW_FULLSCREEN,
    ROW_ERASE,
    ROW_CLOSE,
    ROW_COUNT,
} menu_row;

typedef struct menu {
    bool open;
    menu_row row;
    bool asking;   // Erasing takes a second press.
    bool dragging; // The row's slider.
} menu;

typedef enum menu_result {
    MENU_IDLE,
    MENU_CHANGED,
    MENU_ERASED,
} menu_result;

// These and `pointer` are in the HUD's units, from the middle of the screen.
sp_rect menu_row_rect(menu_row row);
sp_rect menu_slider_rect(menu_row row);

menu_result menu_update(menu *state, save *file, sp_app *app, const controls *keys,
                        sp_vec2 pointer);

#endif
