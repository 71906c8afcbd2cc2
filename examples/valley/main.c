// Valley: the rules, the evening sky, the views and the loop.
#include "valley.h"

#include "valley.hlsl.h"

#define TORCH_REACH 3.0f

const quality QUALITIES[] = {{"Low", 6, 1, 2, false, LAYER_GRASS, 0},
                             {"Medium", 3, 2, 3, true, 0, 0.5f},
                             {"High", 1, 3, 4, true, 0, 0.5f}};

static sp_vec3 head_of(const sp_mover *hero)
{
    return sp_vec3_add(hero->position, (sp_vec3){0, 1.7f, 0});
}

void restart(game *state)
{
    fires_put_out(state);
    state->dusk = state->clock = 0;
    state->walk = state->hero.velocity = (sp_vec3){0};
    state->hero.position = trail_point(0);
    state->hero.yaw = 0;
    state->orbit = (sp_controller){.camera = {.fov = sp_radians(50), .near_z = 0.2f, .far_z = 2000},
                                   .yaw = -0.15,
                                   .pitch = 0.1,
                                   .distance = 6,
                                   .always_turn = true,
                                   .min_pitch = -0.3f,
                                   .max_pitch = 1.2f,
                                   .min_distance = 3,
                                   .max_distance = 14,
                                   .collide_with = state->scene,
                                   .filter.layers = LAYER_LAND | LAYER_PROPS | LAYER_WATER,
                                   .follow_time = 0.12f,
                                   .return_time = 0.5f};
}

// The sun sinks with each beacon.
static bool set_weather(game *state, const quality *level)
{
    sp_app_info app = sp_app_describe(state->app);
    float time = (float)app.time;
    int shadow_size = (int)sp_clamp(level->shadow_scale * (float)app.height, 256, 2048);
    float height = 0.105f * (1 - sp_pow(state->dusk / BEACONS, 3));
    sp_sky_desc sky = {.sun = {-0.42f, height, 1},
                       .clouds = 0.45f,
                       .ambient = 1.3f,
                       .cloud_drift = {0.01f * time, 0},
                       .light = {.diffuse = {1.7f, 1.5f, 1.3f, 1},
                                 .shadows = true,
                                 .cascades = level->cascades,
                                 .shadow_size = shadow_size,
                                 .shadow_distance = 130}};
    valley_Weather weather = {state->hero.position, time};
    sp_light_desc torch = sp_light_describe(state->scene, state->torchlight);
    torch.shadows = level->torch_shadows;
    torch.attenuation.y = 0.3f + 0.3f * sp_noise((sp_vec3){6 * time, 0, 0}, 2, 0);
    return sp_scene_set_sky(state->scene, &sky) &&
           sp_light_set(state->scene, state->torchlight, &torch) &&
           sp_scene_set_constants(state->scene, &weather, sizeof weather);
}

static bool update(game *state, float dt)
{
    const sp_input *input = sp_app_input(state->app);
    if (sp_key_pressed(input, SP_KEY_R) || sp_gamepad_pressed(input, 0, SP_GAMEPAD_NORTH)) {
        restart(state);
    }
    sp_vec3 before = head_of(&state->hero);
    hero_update(state, dt);
    bool started = state->clock > 0 || sp_vec3_length(state->walk) > 0;
    state->clock += started && state->beacons_lit < BEACONS ? dt : 0;
    state->since_fire += dt;
    state->dusk = fminf(state->dusk + dt / 4, (float)state->beacons_lit);
    fires_light(state, (sp_capsule){before, head_of(&state->hero), TORCH_REACH});
    // At the end, the camera draws back and turns to the lake.
    if (state->beacons_lit == BEACONS && state->since_fire - dt < 5) {
        float share = sp_ease(1.25f, dt);
        state->orbit.yaw += share * sp_wrap_angle(0.4f - (float)state->orbit.yaw);
        state->orbit.pitch += share * (0.08 - state->orbit.pitch);
        state->orbit.distance = sp_lerp(state->orbit.distance, 10, share);
    }
    sp_controller_follow(&state->orbit, input, head_of(&state->hero), dt);
    return sp_scene_animate(state->scene, dt) && sp_scene_update_particles(state->scene, dt);
}

// Makes a render target anew, if it does not have this size.
bool fit_target(game *state, sp_texture *target, sp_format format, int width, int height)
{
    sp_texture_info now = sp_texture_describe(state->device, *target);
    if (now.width != width || now.height != height) {
        sp_texture_destroy(state->device, *target);
        sp_texture_desc desc = {
            .format = format, .width = width, .height = height, .render_target = true};
        *target = sp_texture_create(state->device, &desc);
    }
    return target->id != 0;
}

// The lake shows what a camera sees from below it. From there, the lake's bed faces away.
static bool draw_reflection(game *state, int divisor)
{
    sp_app_info app = sp_app_describe(state->app);
    if (!fit_target(state, &state->reflection, SP_FORMAT_RGBA16F, 1 + app.width / divisor,
                    1 + app.height / divisor)) {
        return false;
    }
    sp_material_desc water = sp_material_describe(state->scene, state->water);
    water.shaders.textures[0] = state->reflection;
    sp_camera below = state->orbit.camera;
    below.position.y = -below.position.y;
    below.rotation = sp_quat_from_euler((float)-state->orbit.pitch, (float)state->orbit.yaw, 0);
    sp_view_desc view = {state->reflection, .tone_map = SP_TONE_MAP_NONE,
                         .layers = ~(uint32_t)(LAYER_WATER | LAYER_GRASS | LAYER_WADER),
                         .shadows = SP_SHADOWS_REUSE, .hdr = true};
    return sp_material_set(state->scene, state->water, &water) &&
           sp_scene_draw(state->scene, &below, &view);
}

static bool draw(game *state)
{
    const quality *level = &QUALITIES[state->saved[SAVED_QUALITY]];
    sp_view_desc view = {.exposure = 0.9f,
                         .tone_map = SP_TONE_MAP_ACES,
                         .layers = ~level->hidden_layers,
                         .hdr = true,
                         .bloom.strength = level->bloom,
                         .fxaa = sp_device_describe(state->device).samples == 1};
    return set_weather(state, level) && draw_reflection(state, level->reflection_divisor) &&
           sp_scene_draw(state->scene, &state->orbit.camera, &view);
}

static bool create_world(game *state)
{
    state->device = sp_app_device(state->app);
    state->scene = sp_scene_create(state->device, NULL);
    state->matte = sp_material_create(state->scene, &(sp_material_desc){.srgb = true});

    sp_fog_desc mist = {
        .density = 0.001f, .start = 25, .height_density = 0.004f, .height_falloff = 6};
    return state->matte.id && sp_scene_set_fog(state->scene, &mist) && land_create(state) &&
           woods_create(state) && fires_create(state) && hero_create(state) && hud_create(state) &&
           sound_create(state);
}

static void play(game *state, bool no_hud)
{
    restart(state);
    save_load(state);
    if (state->saved[SAVED_FULLSCREEN]) {
        sp_app_set_fullscreen(state->app, true);
    }
    sound_start(state);
    while (sp_app_frame(state->app)) {
        if (!menu_update(state)) {
            sp_app_check(state->app, update(state, sp_app_dt(state->app)));
        } else { // A new start moves the camera, even in a pause.
            sp_controller_follow(&state->orbit, NULL, head_of(&state->hero), 0);
        }
        sound_update(state);
        sp_app_check(state->app, draw(state));
        if (state->menu.open) {
            menu_draw(state);
        } else if (!no_hud) {
            hud_draw(state);
        }
    }
    save_store(state);
}

int main(int argc, char **argv)
{
    bool no_hud = false;
    game state = {
        .app = sp_app_create(&(sp_app_desc){
            argc, argv, "Valley", "valley", .summary = "Carry the flame to the three beacons.",
            .width = 960, .height = 540, .capture_mouse = true,
            .options = {{"no-hud", "Hide every overlay", .flag = &no_hud}}})};
    if (state.app && sp_app_check(state.app, create_world(&state))) {
        play(&state, no_hud);
    }
    sp_font_destroy(state.font);
    sp_sprite_batch_destroy(state.batch);
    sp_scene_destroy(state.scene);
    return sp_app_destroy(state.app);
}
