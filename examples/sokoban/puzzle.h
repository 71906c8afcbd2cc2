// The rules: push every crate onto a goal. A crate cannot be pulled, nor two pushed at once.
#ifndef SOKOBAN_PUZZLE_H
#define SOKOBAN_PUZZLE_H

#include <stdbool.h>

enum {
    LEVEL_COUNT = 7,
    MAX_SIDE = 12,
    MAX_CRATES = 4,
    UNDO_DEPTH = 1024
};

typedef struct level {
    const char *name;
    int par; // The fewest moves that solve it.
    // From north to south: # wall, _ floor, . goal, $ crate, @ player, and a space for water.
    const char *rows[MAX_SIDE];
} level;

extern const level levels[LEVEL_COUNT];

typedef enum heading {
    NORTH,
    EAST,
    SOUTH,
    WEST
} heading;

typedef struct cell {
    int column;
    int row;
} cell;

// All that a move changes.
typedef struct position {
    cell player;
    heading facing;
    cell crates[MAX_CRATES];
} position;

typedef struct puzzle {
    const level *level;
    int columns;
    int rows;
    int crate_count;
    position now;
    int moves;
    int undos_left;
    position history[UNDO_DEPTH]; // A ring, by the count of moves.
} puzzle;

void puzzle_start(puzzle *game, const level *layout);

// The level's character at a cell; a space outside it.
char puzzle_tile(const puzzle *game, cell at);

// Turns the player, and returns whether it could also step.
bool puzzle_move(puzzle *game, heading way);

void puzzle_undo(puzzle *game);

int puzzle_crates_home(const puzzle *game);
bool puzzle_is_solved(const puzzle *game);

#endif
