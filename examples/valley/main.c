// Valley: the rules, the evening sky, the views and the loop.
#include "valley.h"

#include "valley.hlsl.h"

#define TORCH_REACH 3.0f

static sp_vec3 head_of(const sp_mover *hero)
{
    return sp_vec3_add(hero->position, (sp_vec3){0, 1.7f, 0});
}

static void restart(game *state)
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
static bool set_weather(game *state, float time)
{
    float height = 0.105f * (1 - sp_pow(state->dusk / BEACONS, 3));
    sp_sky_desc sky = {.sun = {-0.42f, height, 1},
                       .clouds = 0.45f,
                       .ambient = 1.3f,
                       .cloud_drift = {0.01f * time, 0},
                       .light = {.diffuse = {1.7f, 1.5f, 1.3f, 1},
                                 .shadows = true,
                                 .cascades = 3,
                                 .shadow_distance = 130}};
    valley_Weather weather = {state->hero.position, time};
    sp_light_desc torch = sp_light_describe(state->scene, state->torchlight);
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
    return sp_scene_animate(state->scene, dt) && sp_scene_update_particles(state->scene, dt) &&
           set_weather(state, (float)sp_app_describe(state->app).time);
}

// The lake shows what a camera sees from below it. From there, the lake's bed faces away.
static bool draw_reflection(game *state)
{
    sp_camera below = state->orbit.camera;
    below.position.y = -below.position.y;
    below.rotation = sp_quat_from_euler((float)-state->orbit.pitch, (float)state->orbit.yaw, 0);
    sp_view_desc view = {state->reflection, .tone_map = SP_TONE_MAP_NONE,
                         .layers = ~(uint32_t)(LAYER_WATER | LAYER_GRASS),
                         .shadows = SP_SHADOWS_REUSE, .hdr = true};
    return sp_scene_draw(state->scene, &below, &view);
}

static bool create_world(game *state)
{
    state->device = sp_app_device(state->app);
    int shadow_size = (int)sp_clamp(2 * (float)sp_device_describe(state->device).height, 256, 2048);
    state->scene = sp_scene_create(state->device, &(sp_scene_desc){shadow_size});
    state->matte = sp_material_create(state->scene, &(sp_material_desc){.srgb = true});

    sp_fog_desc mist = {
        .density = 0.001f, .start = 25, .height_density = 0.004f, .height_falloff = 6};
    return state->matte.id && sp_scene_set_fog(state->scene, &mist) && land_create(state) &&
           woods_create(state) && fires_create(state) && hero_create(state) && hud_create(state);
}

int main(int argc, char **argv)
{
    bool no_hud = false;
    game state = {.app = sp_app_create(&(sp_app_desc){
                      argc, argv, "Valley", .summary = "Carry the flame to the three beacons.",
                      .width = 960, .height = 540, .capture_mouse = true, .quit_on_escape = true,
                      .options = {{"no-hud", "Hide every overlay", .flag = &no_hud}}})};
    if (state.app && sp_app_check(state.app, create_world(&state))) {
        restart(&state);
    }
    const sp_view_desc view = {.exposure = 0.9f,
                               .tone_map = SP_TONE_MAP_ACES,
                               .bloom.strength = 0.5f,
                               .fxaa = sp_device_describe(state.device).samples == 1};
    while (sp_app_frame(state.app)) {
        sp_app_check(state.app, update(&state, sp_app_dt(state.app)) && draw_reflection(&state) &&
                                    sp_scene_draw(state.scene, &state.orbit.camera, &view));
        if (!no_hud) {
            hud_draw(&state);
        }
    }
    sp_font_destroy(state.font);
    sp_sprite_batch_destroy(state.batch);
    sp_scene_destroy(state.scene);
    return sp_app_destroy(state.app);
}
