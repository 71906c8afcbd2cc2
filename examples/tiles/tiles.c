// A bird flies through a tile map, with parallax and animated tiles, drawn as pixel art.
#include "art.h"

#include <string.h>

#define SPEED 90.0f

typedef struct game {
    sp_tilemap *map;
    sp_map_layer *ground;
    sp_map_object *bird;
    sp_vec2 heading;
    int coins;
} game;

static bool holds(const game *state, sp_map_cell cell, const char *type)
{
    const sp_map_tile *tile = sp_tilemap_tile(state->map, sp_map_get_cell(state->ground, cell));
    return tile && strcmp(tile->type, type) == 0;
}

// Takes a step, unless it leads out of the map or into the ground.
static bool try_step(game *state, sp_vec2 step)
{
    sp_rect body = sp_map_object_bounds(state->bird);
    sp_vec2 middle = {body.x + body.width / 2 + step.x, body.y + body.height / 2 + step.y};
    sp_map_cell cell = sp_map_cell_at(state->ground, middle);
    sp_rect world = {0, 0, sp_tilemap_describe(state->map).bounds.width, VIEW_HEIGHT};
    if (!sp_rect_contains(world, middle) || holds(state, cell, "solid")) {
        return false;
    }
    if (holds(state, cell, "coin")) {
        state->coins += sp_map_set_cell(state->ground, cell, 0);
    }
    state->bird->position = sp_vec2_add(state->bird->position, step);
    return true;
}

// The bird flies on by itself, and turns at what it meets.
static void fly(game *state, const sp_input *input, float dt)
{
    float across = (float)(sp_key_held(input, SP_KEY_RIGHT) - sp_key_held(input, SP_KEY_LEFT));
    state->heading.x = across != 0 ? across : state->heading.x;
    state->heading.y = (float)(sp_key_held(input, SP_KEY_DOWN) - sp_key_held(input, SP_KEY_UP));
    float distance = fminf(SPEED * dt, TILE);
    try_step(state, (sp_vec2){0, state->heading.y * distance});
    if (!try_step(state, (sp_vec2){state->heading.x * distance, 0}) && across == 0) {
        state->heading.x = -state->heading.x;
    }
    state->bird->gid = (1 + TILE_BIRD) | (state->heading.x < 0 ? SP_TILE_FLIP_X : 0);
}

static void draw(const game *state, sp_sprite_batch *batch, double time)
{
    float end = sp_tilemap_describe(state->map).bounds.width;
    float x = sp_clamp(state->bird->position.x, VIEW_WIDTH / 2.0f, end - VIEW_WIDTH / 2.0f);
    sp_sprite_batch_begin(batch, &(sp_view2d){.clear = &(sp_color){0, 0, 0, 1},
                                              .size = {VIEW_WIDTH, VIEW_HEIGHT},
                                              .pixel_art = true,
                                              .camera = &(sp_camera2d){{x, VIEW_HEIGHT / 2.0f}}});
    sp_draw_tilemap(batch, state->map, &(sp_tilemap_draw_desc){.time = time});

    // The coins that have been taken, in a corner of the view.
    const sp_map_tile *coin = sp_tilemap_tile(state->map, 1 + TILE_COIN);
    for (int i = 0; i < state->coins; i++) {
        sp_vec2 position = {x - VIEW_WIDTH / 2.0f + 2 + 7 * (float)i, 2};
        sp_draw_sprite(batch, &(sp_sprite){.frame = &coin->frame, .position = position});
    }
    sp_sprite_batch_end(batch);
}

int main(int argc, char **argv)
{
    sp_app *app = sp_app_create(&(sp_app_desc){
        .argc = argc,
        .argv = argv,
        .summary = "Scrolls a tile map. The arrows steer the bird to the coins.",
        .width = 3 * VIEW_WIDTH,
        .height = 3 * VIEW_HEIGHT,
        .quit_on_escape = true,
        .survive_loss = true,
    });
    if (!app) {
        return sp_app_destroy(app);
    }
    sp_sprite_batch *batch = sp_sprite_batch_create(sp_app_device(app), NULL);
    game state = {.map = level_create(sp_app_device(app)), .heading = {1, 0}};
    if (sp_app_check(app, batch && state.map)) {
        state.ground = sp_tilemap_find_layer(state.map, "ground");
        state.bird = sp_tilemap_find_object(state.map, "bird");
        while (sp_app_frame(app)) {
            fly(&state, sp_app_input(app), sp_app_dt(app));
            draw(&state, batch, sp_app_describe(app).time);
        }
    }
    sp_tilemap_destroy(state.map);
    sp_sprite_batch_destroy(batch);
    return sp_app_destroy(app);
}
