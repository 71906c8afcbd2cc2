// The keyboard and the first gamepad, as the game's own actions.
#ifndef SOKOBAN_CONTROLS_H
#define SOKOBAN_CONTROLS_H

#include <southpaw/southpaw.h>

// The first four are the screen's directions, clockwise, and repeat while held, as does undo.
typedef enum action {
    ACTION_UP,
    ACTION_RIGHT,
    ACTION_DOWN,
    ACTION_LEFT,
    ACTION_UNDO,
    ACTION_RESTART,
    ACTION_CONFIRM,
    ACTION_BACK,
    ACTION_TURN_LEFT,
    ACTION_TURN_RIGHT,
    ACTION_MENU,
    ACTION_COUNT,
} action;

typedef struct controls {
    bool fired[ACTION_COUNT]; // In this frame.
    bool held[ACTION_COUNT];
    action latest; // Only this repeats, so that two held keys do not zigzag.
    float until_repeat;
} controls;

void controls_update(controls *state, const sp_input *input, float dt);

#endif
