// The map, the title, the score and the ending.
#include "valley.h"

#include "map.hlsl.h"

#include <stdio.h>

#define MAP_RADIUS 62.0f
#define MAP_METRES 110.0f

const sp_color CREAM = {1, 0.95f, 0.85f, 1};
const sp_color EMBER = {1, 0.68f, 0.25f, 1};
const sp_color INK = {0.08f, 0.05f, 0.12f, 0.6f};

bool hud_create(game *state)
{
    state->batch = sp_sprite_batch_create(state->device, NULL);
    state->font = sp_font_create(&(sp_font_desc){.family = "serif"});
    return state->batch != NULL;
}

// The map is the scene from above, turned as the camera is. Beacons beyond it keep to its rim.
static void draw_map(game *state, sp_vec2 middle, float scale)
{
    int side = (int)ceilf(2 * MAP_RADIUS * scale);
    if (!sp_app_check(state->app, fit_target(state, &state->map, SP_FORMAT_RGBA8, side, side))) {
        return;
    }
    float yaw = (float)state->orbit.yaw;
    sp_vec3 hero = state->hero.position;
    sp_camera above = {{hero.x, 200, hero.z},
                       sp_quat_from_euler(SP_PI / 2, yaw, 0),
                       SP_PROJECTION_ORTHOGRAPHIC,
                       .height = MAP_METRES};
    sp_view_desc view = {state->map,
                         .exposure = 2.2f,
                         .layers = ~(uint32_t)(LAYER_GRASS | LAYER_GLOW | LAYER_WADER),
                         .shadows = SP_SHADOWS_NONE,
                         .no_fog = true,
                         .hdr = true,
                         .post[0].shader = &map_PS};
    sp_app_check(state->app, sp_scene_draw(state->scene, &above, &view));

    sp_draw_sprite(state->batch,
                   &(sp_sprite){state->map, .position = middle, .origin = {0.5f, 0.5f},
                                .size = &(sp_vec2){2 * MAP_RADIUS, 2 * MAP_RADIUS}});
    sp_draw_circle(state->batch, middle, MAP_RADIUS + 1, CREAM, &(sp_pen){2});
    for (int i = 0; i < BEACONS; i++) {
        sp_vec3 to = sp_vec3_subtract(state->fires[i].position, hero);
        sp_vec2 at = sp_vec2_rotate((sp_vec2){to.x, -to.z}, -yaw);
        at = sp_vec2_add(middle,
                         sp_vec2_scale(at, MAP_RADIUS / fmaxf(MAP_METRES / 2, sp_vec2_length(at))));
        sp_draw_circle(state->batch, at, 6.5f, INK, NULL);
        sp_draw_circle(state->batch, at, 5, EMBER, &(sp_pen){state->fires[i].lit ? 0 : 1.5f});
    }
    sp_vec2 ahead = sp_vec2_rotate((sp_vec2){0, -8}, state->hero.yaw - yaw);
    sp_draw_line(state->batch, middle, sp_vec2_add(middle, ahead), CREAM, &(sp_pen){2});
    sp_draw_circle(state->batch, middle, 3.5f, CREAM, NULL);
}

void hud_draw_words(game *state, float y, float size, float alpha, const char *words)
{
    sp_device_info screen = sp_device_describe(state->device);
    sp_vec2 at = {HUD_HEIGHT / 2 * (float)screen.width / (float)screen.height, y};
    sp_color color = {CREAM.r, CREAM.g, CREAM.b, alpha};
    sp_color shadow = {INK.r, INK.g, INK.b, INK.a * alpha};
    if (alpha > 0) {
        sp_draw_text(
            state->batch,
            &(sp_text_desc){state->font, size, &color, &shadow, at, .origin = {0.5f, 0.5f}}, words);
    }
}

void hud_draw_trouble(game *state)
{
    hud_draw_words(state, HUD_HEIGHT - 72, 14, state->trouble[0] != 0, state->trouble);
    hud_draw_words(state, HUD_HEIGHT - 54, 14, state->save_locked,
                   "Nothing is saved until Erase progress replaces it");
}

void hud_draw(game *state)
{
    static const char *const NEWS[] = {"", "Two beacons are still dark", "One beacon is still dark",
                                       "The valley is lit"};
    sp_device_info screen = sp_device_describe(state->device);
    float scale = (float)screen.height / HUD_HEIGHT;

    sp_sprite_batch_begin(state->batch, &(sp_view2d){.scale = scale});
    draw_map(state, (sp_vec2){(float)screen.width / scale - MAP_RADIUS - 20, MAP_RADIUS + 20},
             scale);
    for (int i = 0; i < BEACONS; i++) {
        bool lit = i < state->beacons_lit;
        sp_draw_circle(state->batch, (sp_vec2){32 + 26 * (float)i, 32}, 9, lit ? EMBER : CREAM,
                       &(sp_pen){lit ? 0 : 1.5f});
    }

    bool won = state->beacons_lit == BEACONS;
    bool pad = sp_gamepad_connected(sp_app_input(state->app), 0);
    float title = state->beacons_lit ? 0 : sp_smoothstep(2, 0.5f, state->clock);
    float arrival = won ? 0 : sp_smoothstep(6, 4, (float)sp_app_describe(state->app).time);
    hud_draw_words(state, 52, 52, title, "V A L L E Y");
    hud_draw_words(state, 96, 17, title, "Carry the flame to the three beacons");
    hud_draw_words(
        state, HUD_HEIGHT - 26, 14, fmaxf(title, arrival),
        pad ? "Left stick  run      Right stick  look      A  jump      Start  menu"
            : "W A S D  run      Shift  walk      Mouse  look      Space  jump      Esc  menu");
    float news =
        sp_smoothstep(0, 1, state->since_fire) * (won ? 1 : sp_smoothstep(4, 3, state->since_fire));
    hud_draw_words(state, 52, won ? 44 : 22, news, NEWS[state->beacons_lit]);
    char ending[64];
    snprintf(ending, sizeof ending, "%.0f seconds      %s  play again", state->clock,
             pad ? "Y" : "R");
    hud_draw_words(state, HUD_HEIGHT - 30, 18, won ? news : 0, ending);
    hud_draw_trouble(state);
    sp_sprite_batch_end(state->batch);
}
