#include "player.h"

// Radians that the barrel turns in the time that the player would walk one unit.
#define BARREL_STEERING 0.6f

static void enter_mode(player_state *player, player_mode mode)
{
    sp_controller controller = {
        .mode = SP_CONTROLLER_FIRST_PERSON,
        .camera = {.fov = sp_radians(60), .near_z = 0.5f, .far_z = 1000},
        .position = player->body,
        .always_turn = true,
        .turn_speed = 0.0025f,
        .move_speed = 3,
        .min_pitch = sp_radians(-50),
        .max_pitch = sp_radians(50),
        .limits = {{-8.9f, 0, -8.9f}, {8.9f, 8.9f, 8.9f}},
    };
    if (mode == MODE_FREE) {
        controller.mode = SP_CONTROLLER_FREE;
        controller.position.y += 3;
    } else if (mode != MODE_FIRST_PERSON) {
        controller.mode = SP_CONTROLLER_ORBIT;
        controller.pitch = SP_PI / 6;
        controller.min_pitch = 0;
        controller.max_pitch = SP_PI / 3;
        controller.distance = 8;
        controller.min_distance = 3;
        controller.max_distance = 20;
        controller.zoom_step = 1;
    }
    player->mode = mode;
    player->controller = controller;
}

player_state player_create(void)
{
    player_state player = {0};
    enter_mode(&player, MODE_FIRST_PERSON);
    return player;
}

// The barrel spins by as far as it really goes, so it does not slip against a wall.
static void roll_barrel(player_state *player, sp_vec3 move)
{
    player->barrel_yaw = sp_wrap_angle(player->barrel_yaw + move.x * BARREL_STEERING);
    sp_vec3 heading = {sp_sin(player->barrel_yaw), 0, sp_cos(player->barrel_yaw)};
    sp_vec3 goal = sp_vec3_add(player->body, sp_vec3_scale(heading, move.z));
    if (sp_bounds_contains(player->controller.limits, goal)) {
        player->controller.position = goal;
        player->barrel_spin = sp_wrap_angle(player->barrel_spin + move.z / BARREL_RADIUS);
    }
}

void player_update(player_state *player, const sp_input *input, float dt)
{
    for (player_mode mode = 0; mode < MODE_COUNT; mode++) {
        if (mode != player->mode && sp_key_pressed(input, (sp_key)(SP_KEY_1 + mode))) {
            enter_mode(player, mode);
        }
    }
    sp_motion motion = sp_controller_read(&player->controller, input, dt);
    motion.move.y = 0; // The free camera climbs only by flying where it looks.
    if (player->mode == MODE_BARREL) {
        roll_barrel(player, motion.move);
        motion.move = (sp_vec3){0};
    }
    sp_controller_move(&player->controller, &motion);
    if (player->mode != MODE_FREE) {
        player->body = player->controller.position;
    }
}

sp_mat4 player_barrel_transform(const player_state *player)
{
    sp_quat lying = sp_quat_from_euler(player->barrel_spin, player->barrel_yaw, SP_PI / 2);
    sp_vec3 center = {player->body.x, BARREL_RADIUS - 1, player->body.z};
    return sp_mat4_compose((sp_vec3){1, 1, 1}, lying, center);
}
