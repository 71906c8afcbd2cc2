// 2D in three scenes: two plain sprites, layers with animated actors, and a swarm in one draw call.
#include "art.h"

enum {
    WIDTH = 800,
    HEIGHT = 600,
    SLIMES = 7,
    FIRST_ROCKS = 1000,
    ROCKS_PER_SECOND = 3000,
    MAX_ROCKS = 100000,
};

enum {
    LAYER_BACKGROUND,
    LAYER_SHADOWS,
    LAYER_ACTORS
};

typedef enum scene {
    SCENE_PAIR,
    SCENE_LAYERS,
    SCENE_ROCKS
} scene;

typedef struct example {
    const sp_input *input;
    sp_sprite_batch *batch;
    art art;
    scene scene;
    float time;
    float dt;

    bool additive;
    float rotation;
    float scale;
    sp_vec2 fox;
    float health;
    float rocks;
} example;

static sp_vec2 arrow_keys(const sp_input *input)
{
    return (sp_vec2){sp_key_held(input, SP_KEY_RIGHT) - sp_key_held(input, SP_KEY_LEFT),
                     sp_key_held(input, SP_KEY_UP) - sp_key_held(input, SP_KEY_DOWN)};
}

static void play_pair(example *state)
{
    state->additive ^= sp_key_pressed(state->input, SP_KEY_B);
    state->rotation -= 2 * state->dt * arrow_keys(state->input).x;
    state->scale = sp_clamp(state->scale + 2 * state->dt * arrow_keys(state->input).y, 0, 8);

    sp_sprite_style style = {state->additive ? SP_SPRITE_BLEND_ADDITIVE : SP_SPRITE_BLEND_ALPHA};
    sp_sprite_batch_set_style(state->batch, &style);
    sp_sprite sprite = {
        .texture = state->art.badge,
        .position = {100, 300},
        .origin = {0.5f, 0.5f},
        .rotation = state->rotation,
        .scale = &(sp_vec2){state->scale, state->scale},
    };
    sp_draw_sprite(state->batch, &sprite);
    sprite.position = (sp_vec2){400, 100};
    sp_draw_sprite(state->batch, &sprite);
}

// Lays a tile end to end. The nearer it is, the faster it should scroll.
static void draw_strip(const example *state, sp_texture tile, sp_vec2 size, float y, float speed)
{
    float start = -fmodf(state->time * speed, size.x);
    for (int i = 0; start + i * size.x < WIDTH; i++) {
        sp_draw_sprite(state->batch, &(sp_sprite){tile, .position = {start + i * size.x, y},
                                                  .origin = {0, 1}, .size = &size});
    }
}

static void draw_background(const example *state)
{
    draw_strip(state, state->art.sky, (sp_vec2){WIDTH, 340}, 260, 0);
    for (int i = 0; i < 40; i++) {
        sp_vec2 star = {scatter(2 * i, 0, WIDTH), scatter(2 * i + 1, 470, HEIGHT)};
        float twinkle = 0.6f + 0.3f * sp_sin(2 * state->time + i);
        sp_draw_circle(state->batch, star, 1.2f, sp_rgba(1, 1, 1, twinkle), NULL);
    }
    for (int ring = 0; ring < 4; ring++) {
        sp_draw_circle(state->batch, (sp_vec2){560, 410}, 48 + 14 * ring,
                       sp_rgba(1, 0.93f, 0.75f, ring ? 0.1f : 1), NULL);
    }
    draw_strip(state, state->art.mountains, (sp_vec2){640, 220}, 220, 8);
    draw_strip(state, state->art.forest, (sp_vec2){400, 110}, 238, 40);
    draw_strip(state, state->art.meadow, (sp_vec2){400, 240}, 0, 110);
}

// Whoever stands lower on the screen is nearer, and so gets a larger z and a larger size.
static void draw_actor(const example *state, const char *name, sp_vec2 feet, float delay,
                       sp_color tint)
{
    const sp_sprite_animation *animation = sp_atlas_find_animation(state->art.actors, name);
    const sp_sprite_frame *frame = sp_sprite_animation_frame(animation, state->time + delay);
    float scale = 1.3f - feet.y / 400;
    sp_draw_sprite(state->batch, &(sp_sprite){.frame = frame,
                                              .position = feet,
                                              .origin = frame->pivot,
                                              .scale = &(sp_vec2){scale, scale},
                                              .tint = &tint,
                                              .layer = LAYER_ACTORS,
                                              .z = -feet.y});
    sp_draw_rect(state->batch, (sp_rect){feet.x - 30 * scale, feet.y - 4, 60 * scale, 10},
                 sp_rgba(0, 0, 0.1f, 0.3f), &(sp_pen){.corner_radius = 5, .layer = LAYER_SHADOWS});
}

static void play_layers(example *state)
{
    sp_vec2 step = sp_vec2_scale(arrow_keys(state->input), 200 * state->dt);
    state->fox.x = sp_clamp(state->fox.x + step.x, 60, WIDTH - 60);
    state->fox.y = sp_clamp(state->fox.y + step.y, 50, 220);

    draw_background(state);
    bool hurt = false;
    for (int i = 0; i < SLIMES; i++) {
        float travelled = fmodf(state->time * scatter(i, 130, 190) + 137 * i, WIDTH + 160);
        sp_vec2 slime = {WIDTH + 80 - travelled, 55 + 26 * (3 * i % SLIMES)};
        draw_actor(state, "slime", slime, 0.2f * i, sp_rgb(1, scatter(i + 20, 0.6f, 1), 1));
        hurt |= fabsf(slime.x - state->fox.x) < 55 && fabsf(slime.y - state->fox.y) < 12;
    }
    draw_actor(state, "fox", state->fox, 0, hurt ? sp_rgb(1, 0.5f, 0.5f) : SP_WHITE);
    state->health = sp_clamp(state->health + state->dt * (hurt ? -0.4f : 0.04f), 0, 1);
}

static void play_rocks(example *state)
{
    if (sp_mouse_held(state->input, SP_MOUSE_LEFT)) {
        state->rocks = fminf(state->rocks + ROCKS_PER_SECOND * state->dt, MAX_ROCKS);
    }
    for (int i = 0; i < (int)state->rocks; i++) {
        float nearness = scatter(4 * i, 0, 1);
        float size = 0.15f + 0.6f * nearness * nearness * nearness;
        float light = 0.35f + 0.65f * nearness;
        float x = scatter(4 * i + 1, 0, WIDTH + 80) + 90 * size * state->time;
        sp_sprite rock = {
            .texture = state->art.rock,
            .position = {fmodf(x, WIDTH + 80) - 40, scatter(4 * i + 2, 0, HEIGHT)},
            .origin = {0.5f, 0.5f},
            .rotation = i + scatter(4 * i + 3, -2, 2) * state->time,
            .scale = &(sp_vec2){size, size},
            .tint = &(sp_color){light, light * scatter(i, 0.8f, 1), 0.5f + light * 0.4f, 1},
            .z = nearness,
        };
        sp_draw_sprite(state->batch, &rock);
    }
}

static void draw_health(const example *state)
{
    sp_color color = sp_color_lerp(sp_rgb(1, 0.3f, 0.3f), sp_rgb(0.5f, 0.9f, 0.5f), state->health);
    sp_pen round = {.corner_radius = 10};
    sp_draw_rect(state->batch, (sp_rect){56, 22, 206, 20}, sp_rgba(0, 0, 0, 0.45f), &round);
    sp_draw_rect(state->batch, (sp_rect){59, 25, 200 * state->health, 14}, color, &round);
    sp_draw_sprite(state->batch,
                   &(sp_sprite){state->art.badge, .position = {8, 8}, .size = &(sp_vec2){48, 48}});
}

// The HUD has a view of its own: y down, and in the display's units whatever the window's size.
static void draw_hud(const example *state, sp_app *app, int draws)
{
    sp_view2d view = {.scale = sp_app_describe(app).scale};
    sp_rect screen = sp_view2d_bounds(sp_app_device(app), &view);
    sp_color shade = {0, 0, 0.1f, 0.7f};
    sp_text_desc text = {.size = 15, .position = {14, 12}, .shadow = &(sp_color){0, 0, 0, 1}};
    sp_sprite_batch_begin(state->batch, &view);
    if (state->scene == SCENE_PAIR) {
        sp_draw_textf(state->batch, &text, "%s blending: B switches\nArrows turn and scale",
                      state->additive ? "Additive" : "Alpha");
    } else if (state->scene == SCENE_LAYERS) {
        draw_health(state);
        text.position = (sp_vec2){276, 23};
        sp_draw_text(state->batch, &text, "Arrows dodge the slimes");
    } else {
        sp_draw_rect(state->batch, (sp_rect){0, 0, screen.width, 58}, shade, NULL);
        sp_draw_textf(state->batch, &text, "%d rocks in %d draw call\nHold the mouse for more",
                      (int)state->rocks, draws);
    }
    sp_draw_rect(state->batch, (sp_rect){0, screen.height - 36, screen.width, 36}, shade, NULL);
    text.position = (sp_vec2){screen.width / 2, screen.height - 10};
    text.origin = (sp_vec2){0.5f, 1};
    sp_draw_text(state->batch, &text, "1  Two sprites      2  Layers      3  Rocks");
    sp_sprite_batch_end(state->batch);
}

static void play(example *state)
{
    static void (*const scenes[])(example *) = {play_pair, play_layers, play_rocks};
    for (scene next = SCENE_PAIR; next <= SCENE_ROCKS; next++) {
        state->scene = sp_key_pressed(state->input, SP_KEY_1 + next) ? next : state->scene;
    }
    sp_mat4 projection = sp_mat4_orthographic(0, WIDTH, 0, HEIGHT, 0.1f, 100);
    sp_view2d view = {.clear = &(sp_color){0, 0, 0.25f, 1}, .projection = &projection};
    sp_sprite_batch_begin(state->batch, &view);
    scenes[state->scene](state);
    sp_sprite_batch_end(state->batch);
}

int main(int argc, char **argv)
{
    bool no_hud = false;
    const char *texture = NULL;
    sp_app *app = sp_app_create(&(sp_app_desc){
        .argc = argc,
        .argv = argv,
        .summary = "Shows sprites, layers, atlases and text. Keys 1 to 3 choose the scene.",
        .quit_on_escape = true,
        .options = {{"no-hud", "Hide the overlays", .flag = &no_hud},
                    {"texture", "The picture for the first scene", "FILE", .text = &texture}},
    });
    if (!app) {
        return sp_app_destroy(app);
    }
    sp_device *device = sp_app_device(app);
    example state = {
        .input = sp_app_input(app),
        .batch = sp_sprite_batch_create(device, NULL),
        .scale = 1,
        .fox = {280, 120},
        .health = 0.8f,
        .rocks = FIRST_ROCKS,
    };
    if (sp_app_check(app, state.batch && art_paint(&state.art, device, state.batch)) && texture) {
        state.art.badge = sp_texture_load(device, texture);
        sp_app_check(app, state.art.badge.id);
    }
    while (sp_app_frame(app)) {
        state.time = (float)sp_app_describe(app).time;
        state.dt = sp_app_dt(app);
        uint64_t earlier_draws = sp_device_stats(device).draws;
        play(&state);
        if (!no_hud) {
            draw_hud(&state, app, (int)(sp_device_stats(device).draws - earlier_draws));
        }
    }
    sp_atlas_destroy(state.art.actors);
    sp_sprite_batch_destroy(state.batch);
    return sp_app_destroy(app);
}
