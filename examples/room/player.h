// The room's four ways of moving about.
#ifndef ROOM_PLAYER_H
#define ROOM_PLAYER_H

#include <southpaw/southpaw.h>

#define BARREL_RADIUS 0.8f
#define BARREL_LENGTH 1.5f

// In the order of their keys, 1 to 4.
typedef enum player_mode {
    MODE_FIRST_PERSON,
    MODE_THIRD_PERSON,
    MODE_FREE,
    MODE_BARREL,
    MODE_COUNT,
} player_mode;

typedef struct player_state {
    player_mode mode;
    sp_controller controller;
    sp_vec3 body;      // Where the crate or the barrel is.
    float barrel_yaw;  // Which way it rolls.
    float barrel_spin; // How far it has turned about its own axis.
} player_state;

// Starts in first person, at the origin.
player_state player_create(void);

// Handles the mode keys, then turning, then moving.
void player_update(player_state *player, const sp_input *input, float dt);

// Places a cylinder that stands along Y as the barrel, lying on the floor.
sp_mat4 player_barrel_transform(const player_state *player);

#endif
