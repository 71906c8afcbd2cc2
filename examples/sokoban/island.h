// A puzzle in 3D. Its pieces glide after the puzzle's, which move at once.
#ifndef SOKOBAN_ISLAND_H
#define SOKOBAN_ISLAND_H

#include "art.h"
#include "puzzle.h"

typedef struct piece {
    sp_object object;
    sp_vec3 position;
    float glow; // From 0 to 1, as a crate settles on a goal.
} piece;

typedef struct island {
    sp_scene *scene;
    art kit;
    sp_buffer water_constants;
    sp_texture shore;
    sp_object land;
    piece cat;
    float cat_yaw;
    piece crates[MAX_CRATES];
} island;

bool island_create(island *world, sp_device *device);
void island_destroy(island *world);

// Replaces the land with a puzzle's, centred on the origin, with north along +Z.
bool island_build(island *world, const puzzle *game);

void island_animate(island *world, const puzzle *game, float time, float dt);

// The share of the way to a target that easing at `rate` covers in `dt`, at any frame rate.
float ease(float rate, float dt);

#endif
