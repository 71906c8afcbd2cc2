// Starfall: catch the stars in the basket. Three that fall past it end the round.
#include "sky.hlsl.h"

#include <southpaw/southpaw.h>

#include <stdio.h>
#include <stdlib.h>

// The game's own units, which the view scales to any window.
enum {
    WIDTH = 640,
    HEIGHT = 480,
    BASKET_Y = 440,
    BASKET_REACH = 48,
    STAR_SPACING = 200,
    LIVES = 3,
};

static const sp_view2d VIEW = {.size = {WIDTH, HEIGHT}, .clear = &(const sp_color){0, 0, 0, 1}};
static const char SAVE[] = "best.txt";

typedef struct round_state {
    float basket;
    float fallen; // By the first star. The others follow it, evenly spaced.
    int caught;
    int missed;
} round_state;

typedef struct game {
    sp_app *app;
    sp_mount *assets;
    sp_sprite_batch *batch;
    sp_texture star;
    sp_sound chime;
    sp_buffer sky;
    round_state now;
    int best;
} game;

static const round_state NEW_ROUND = {.basket = WIDTH / 2.0f};

static bool load(game *state)
{
    char *saved = sp_app_load(state->app, SAVE, NULL);
    state->best = saved ? (int)strtol(saved, NULL, 10) : 0;
    sp_file_free(saved);

    sp_device *device = sp_app_device(state->app);
    state->assets = sp_mount_create(&(sp_mount_desc){.path = "assets", .beside_program = true});
    if (!state->assets) {
        return false;
    }
    state->batch = sp_sprite_batch_create(device, NULL);
    state->star = sp_texture_load(device, "star.png");
    state->chime = sp_sound_load(sp_app_audio(state->app), "chime.wav");
    state->sky = sp_buffer_create(
        device, &(sp_buffer_desc){SP_BUFFER_CONSTANT, sizeof(sky_Sky), .dynamic = true});
    return state->batch && state->star.id && state->chime.id && state->sky.id;
}

// --- The rules ---

// Steps of the golden ratio never repeat, and never bunch up.
static sp_vec2 star_position(const round_state *now, int star)
{
    float across = fmodf(0.5f + 0.618034f * (float)star, 1);
    return (sp_vec2){40 + across * (WIDTH - 80), now->fallen - (float)star * STAR_SPACING};
}

// A finger counts as the mouse.
static void steer(game *state)
{
    const sp_input *input = sp_app_input(state->app);
    float push = (float)(sp_key_held(input, SP_KEY_RIGHT) - sp_key_held(input, SP_KEY_LEFT)) +
                 sp_gamepad_value(input, 0, SP_GAMEPAD_LEFT_X);
    float x = state->now.basket + 600 * push * sp_app_dt(state->app);
    if (sp_mouse_held(input, SP_MOUSE_LEFT)) {
        x = sp_view2d_to_world(sp_app_device(state->app), &VIEW, sp_mouse_position(input)).x;
    }
    state->now.basket = sp_clamp(x, BASKET_REACH, WIDTH - BASKET_REACH);
}

// A save that fails is no reason to stop playing.
static void keep_best(game *state)
{
    char text[16];
    int length = snprintf(text, sizeof text, "%d", state->best);
    if (!sp_app_save(state->app, SAVE, text, (size_t)length)) {
        fprintf(stderr, "%s\n", sp_error());
    }
}

static void play(game *state)
{
    round_state *now = &state->now;
    steer(state);
    now->fallen += (150 + 6 * (float)now->caught) * sp_app_dt(state->app);
    sp_vec2 star = star_position(now, now->caught + now->missed);
    if (star.y < BASKET_Y) {
        return;
    }
    bool is_caught = fabsf(star.x - now->basket) <= BASKET_REACH;
    now->caught += is_caught;
    now->missed += !is_caught;
    sp_sound_play(sp_app_audio(state->app), state->chime,
                  &(sp_voice_desc){.pitch = is_caught ? 1 : 0.25f, .pan = star.x / WIDTH - 0.5f});
    if (now->caught > state->best) {
        state->best = now->caught;
        keep_best(state);
    }
    if (now->missed == LIVES) {
        printf("Caught %d, best %d\n", now->caught, state->best);
    }
}

static void update(game *state)
{
    const sp_input *input = sp_app_input(state->app);
    if (state->now.missed < LIVES) {
        play(state);
    } else if (sp_key_pressed(input, SP_KEY_SPACE) || sp_mouse_pressed(input, SP_MOUSE_LEFT) ||
               sp_gamepad_pressed(input, 0, SP_GAMEPAD_SOUTH)) {
        state->now = NEW_ROUND;
    }
}

// --- Drawing ---

// The sky is a sprite that fills the view, with a shader that ignores its texture.
static void draw_sky(const game *state)
{
    sky_Sky constants = {.Time = (float)sp_app_describe(state->app).time};
    sp_buffer_update(sp_app_device(state->app), state->sky, &constants, sizeof constants);
    sp_sprite_batch_set_style(state->batch,
                              &(sp_sprite_style){.pixel_shader = &sky_PS, .constants = state->sky});
    sp_draw_sprite(state->batch, &(sp_sprite){.texture = state->star, .size = &VIEW.size});
    sp_sprite_batch_set_style(state->batch, NULL);
}

static bool draw(const game *state)
{
    const round_state *now = &state->now;
    sp_sprite_batch *batch = state->batch;
    sp_sprite_batch_begin(batch, &VIEW);
    draw_sky(state);
    for (int i = 0; i <= HEIGHT / STAR_SPACING && now->missed < LIVES; i++) {
        sp_vec2 place = star_position(now, now->caught + now->missed + i);
        sp_draw_sprite(batch, &(sp_sprite){.texture = state->star,
                                           .position = place,
                                           .origin = {0.5f, 0.5f},
                                           .rotation = place.y / 60});
    }
    sp_draw_rect(batch, (sp_rect){now->basket - BASKET_REACH, BASKET_Y, 2 * BASKET_REACH, 18},
                 sp_rgb(0.9f, 0.5f, 0.2f), &(sp_pen){.corner_radius = 9});
    sp_draw_textf(batch, &(sp_text_desc){.position = {16, 12}, .size = 20},
                  "Stars %d    Best %d    Lives %d", now->caught, state->best, LIVES - now->missed);
    if (now->missed == LIVES) {
        sp_text_desc middle = {.position = {WIDTH / 2.0f, 240}, .origin = {0.5f, 0.5f}, .size = 26};
        sp_draw_text(batch, &middle, "Press Space, or tap, to play again");
    }
    return sp_sprite_batch_end(batch);
}

int main(int argc, char **argv)
{
    game state = {.now = NEW_ROUND};
    state.app = sp_app_create(&(sp_app_desc){
        .argc = argc,
        .argv = argv,
        .title = "Starfall",
        .name = "starfall", // Also names the folder of its saves.
        .summary = "Catch the stars. Steer with the arrow keys or a gamepad, or drag.",
        .survive_loss = true,
    });
    if (state.app && sp_app_check(state.app, load(&state))) {
        while (sp_app_frame(state.app)) {
            update(&state);
            sp_app_check(state.app, draw(&state));
        }
    }
    sp_sprite_batch_destroy(state.batch);
    sp_mount_destroy(state.assets);
    return sp_app_destroy(state.app);
}
