// Sokoban on an island: the screens, the camera and the loop.
#include "controls.h"
#include "hud.h"
#include "island.h"

#include <stdio.h>

#define QUARTER_TURN (SP_PI / 2)
#define PLAY_YAW 0.2f // A little off north, so that crates show two sides.
#define PLAY_PITCH 0.98f
#define TITLE_PITCH 0.7f

typedef struct game {
    sp_app *app;
    controls controls;
    island island;
    hud hud;
    bool no_hud;
    puzzle puzzle;
    sounds sounds;
    menu menu;
    save save;

    bool playing; // Or on the title screen.
    float cheer;

    sp_controller orbit;
    sp_motion swing; // What the camera has yet to do by itself.
    float zoom;
} game;

static void load_level(game *state, int index)
{
    state->save.now.level = (index + LEVEL_COUNT) % LEVEL_COUNT;
    puzzle_start(&state->puzzle, &levels[state->save.now.level]);
    sp_app_check(state->app, island_build(&state->island, &state->puzzle));
}

static void set_playing(game *state, bool playing)
{
    state->playing = playing;
    state->swing.yaw = playing ? sp_wrap_angle(PLAY_YAW - (float)state->orbit.yaw) : 0;
    state->swing.pitch = (playing ? PLAY_PITCH : TITLE_PITCH) - (float)state->orbit.pitch;
}

static void update_title(game *state, float dt)
{
    const bool *fired = state->controls.fired;
    state->swing.yaw += 0.15f * dt;
    if (fired[ACTION_RIGHT] != fired[ACTION_LEFT]) {
        load_level(state, state->save.now.level + fired[ACTION_RIGHT] - fired[ACTION_LEFT]);
        sounds_play(&state->sounds, EFFECT_TICK);
    }
    if (fired[ACTION_CONFIRM]) {
        set_playing(state, true);
    } else if (fired[ACTION_BACK]) {
        sp_app_quit(state->app);
    }
}

// Up is whichever way the camera most nearly faces, once it has finished swinging.
static heading heading_of(const game *state, action direction)
{
    float yaw = sp_wrap_angle((float)state->orbit.yaw + state->swing.yaw);
    return (heading)(((int)direction + (int)roundf(yaw / QUARTER_TURN) + 4) % 4);
}

static void move(game *state, heading way)
{
    puzzle *board = &state->puzzle;
    position before = board->now;
    effect heard = puzzle_move(board, way) ? EFFECT_STEP : EFFECT_BUMP;
    for (int i = 0; i < board->crate_count; i++) {
        cell crate = board->now.crates[i];
        if (crate.column != before.crates[i].column || crate.row != before.crates[i].row) {
            heard = EFFECT_PUSH;
            if (puzzle_tile(board, crate) == '.') {
                sounds_play(&state->sounds, EFFECT_HOME);
            }
        }
    }
    sounds_play(&state->sounds, heard);
    if (puzzle_is_solved(board)) {
        int *best = &state->save.now.best[state->save.now.level];
        *best = *best && *best < board->moves ? *best : board->moves;
        state->cheer = 0;
        sounds_play(&state->sounds, EFFECT_SOLVED);
        printf("Solved level %d in %d moves\n", state->save.now.level + 1, board->moves);
    }
}

static void update_play(game *state, float dt)
{
    const bool *fired = state->controls.fired;
    state->cheer += dt;
    state->swing.yaw += QUARTER_TURN * (fired[ACTION_TURN_LEFT] - fired[ACTION_TURN_RIGHT]);
    for (action direction = ACTION_UP; direction <= ACTION_LEFT; direction++) {
        if (fired[direction] && !puzzle_is_solved(&state->puzzle)) {
            move(state, heading_of(state, direction));
        }
    }
    if (fired[ACTION_UNDO] && state->puzzle.undos_left > 0) {
        sounds_play(&state->sounds, EFFECT_UNDO);
        puzzle_undo(&state->puzzle);
    }
    if (fired[ACTION_RESTART] || fired[ACTION_BACK]) {
        load_level(state, state->save.now.level);
    }
    bool going_on = fired[ACTION_CONFIRM] && puzzle_is_solved(&state->puzzle);
    if (going_on) {
        load_level(state, state->save.now.level + 1);
    }
    if (fired[ACTION_BACK] || (going_on && state->save.now.level == 0)) {
        set_playing(state, false);
    }
}

static void update_menu(game *state)
{
    sp_vec2 pointer = sp_vec2_subtract(state->hud.pointer, sp_vec2_scale(state->hud.size, 0.5f));
    menu_result result =
        menu_update(&state->menu, &state->save, state->app, &state->controls, pointer);
    if (result != MENU_IDLE) {
        sounds_set_volumes(&state->sounds, state->save.now.volumes);
        sounds_play(&state->sounds, EFFECT_TICK);
    }
    if (result == MENU_ERASED) {
        state->menu = (menu){0};
        load_level(state, 0);
        set_playing(state, false);
    }
    if (!state->menu.open) {
        state->controls.until_repeat = INFINITY; // What closed it must not go on to undo moves.
    }
}

// The player turns and zooms the camera, which otherwise keeps the island in view.
static void update_camera(game *state, float dt)
{
    const sp_input *input = state->menu.open ? NULL : sp_app_input(state->app);
    sp_motion asked = sp_controller_read(&state->orbit, input, dt);
    float share = ease(7, dt);
    sp_motion motion = {.yaw = asked.yaw + share * state->swing.yaw,
                        .pitch = asked.pitch + share * state->swing.pitch};
    state->swing.yaw *= 1 - share;
    state->swing.pitch *= 1 - share;
    state->zoom = sp_clamp(state->zoom + 0.08f * asked.zoom, -0.3f, 0.4f);

    sp_app_info app = sp_app_describe(state->app);
    float span = fmaxf(state->puzzle.rows + (state->playing ? 3.2f : 7),
                       (state->puzzle.columns + 2.0f) * app.height / app.width);
    float distance = 1.6f * span * (1 - state->zoom);
    state->orbit.distance = sp_lerp(state->orbit.distance, distance, share);
    sp_controller_move(&state->orbit, &motion);
}

static void draw_overlays(game *state)
{
    if (state->menu.open) {
        hud_draw_menu(&state->hud, &state->menu, &state->save.now,
                      sp_app_describe(state->app).fullscreen);
    } else if (state->no_hud) {
        return;
    } else if (state->playing) {
        hud_draw_game(&state->hud, &state->puzzle, state->cheer);
    } else {
        hud_draw_title(&state->hud, state->save.now.level, state->save.now.best);
    }
    hud_draw_trouble(&state->hud, &state->save);
}

static void run_frame(game *state)
{
    const sp_input *input = sp_app_input(state->app);
    float dt = sp_app_dt(state->app);
    controls_update(&state->controls, input, dt);
    hud_update(&state->hud, input);
    bool clicked = !state->no_hud && sp_mouse_pressed(input, SP_MOUSE_LEFT) &&
                   sp_rect_contains(hud_menu_button(&state->hud), state->hud.pointer);
    if (state->menu.open) {
        update_menu(state);
    } else if (state->controls.fired[ACTION_MENU] || clicked) {
        state->menu.open = true;
    } else if (state->playing) {
        update_play(state, dt);
    } else {
        update_title(state, dt);
    }
    save_update(&state->save, state->app);
    update_camera(state, dt);
    island_animate(&state->island, &state->puzzle, (float)sp_app_describe(state->app).time, dt);

    sp_view_desc view = {.background = {0.09f, 0.47f, 0.62f, 1}};
    sp_app_check(state->app, sp_scene_draw(state->island.scene, &state->orbit.camera, &view));
    draw_overlays(state);
}

static bool start(game *state)
{
    sp_device *device = sp_app_device(state->app);
    save_load(&state->save, state->app);
    if (state->save.now.fullscreen) {
        sp_app_set_fullscreen(state->app, true);
    }
    return island_create(&state->island, device) && hud_create(&state->hud, device) &&
           sounds_create(&state->sounds, sp_app_audio(state->app), state->save.now.volumes);
}

int main(int argc, char **argv)
{
    bool no_hud = false;
    game state = {
        .app = sp_app_create(
            &(sp_app_desc){.argc = argc,
                           .argv = argv,
                           .title = "Sokoban",
                           .name = "sokoban",
                           .summary = "Push every crate onto a red ring.",
                           .width = 960,
                           .height = 640,
                           .samples = 4,
                           .survive_loss = true,
                           .options = {{"no-hud", "Hide every overlay", .flag = &no_hud}}}),
        .orbit = {.camera = {.fov = sp_radians(35), .near_z = 1, .far_z = 200},
                  .position = {0, -0.55f, 0},
                  .yaw = PLAY_YAW,
                  .pitch = TITLE_PITCH,
                  .distance = 22,
                  .min_pitch = 0.45f,
                  .max_pitch = 1.5f},
    };
    state.no_hud = no_hud;
    if (state.app && sp_app_check(state.app, start(&state))) {
        load_level(&state, state.save.now.level);
    }
    while (sp_app_frame(state.app)) {
        run_frame(&state);
    }
    hud_destroy(&state.hud);
    island_destroy(&state.island);
    return sp_app_destroy(state.app);
}
