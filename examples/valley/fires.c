// The beacons, the lanterns along the trail, and the lighting of them.
#include "valley.h"

#include <stdio.h>

#define LANTERNS (FIRES - BEACONS)

// clang-format off
#define STONE {0.27f, 0.25f, 0.25f, 1}
#define TIMBER {0.14f, 0.08f, 0.05f, 1}
// clang-format on

static const sp_mesh_part BEACON[] = {
    {DRUM(1.3f, 1.4f, 8), {0, -0.45f, 0}, STONE, ROUGH(0.1f)},
    {DRUM(0.8f, 0.6f, 7), {0, 0.5f, 0}, STONE, ROUGH(0.1f)},
    {DRUM(0.45f, 1.4f, 6), {0, 1.3f, 0}, STONE, ROUGH(0.08f)},
    {CONE(0.95f, 0.9f, 8), {0, 1.9f, 0}, TIMBER, .scale = {1, -1, 1}, ROUGH(0)},
    {DRUM(1, 0.14f, 8), {0, 2.35f, 0}, {0.5f, 0.3f, 0.1f, 1}, ROUGH(0)},
};

static const sp_mesh_part POST[] = {
    {{.size = {0.11f, 3.2f, 0.11f}}, {0, 0.6f, 0}, TIMBER},
    {{.size = {0.65f, 0.07f, 0.07f}}, {0.2f, 2.08f, 0}, TIMBER},
    {CONE(0.22f, 0.2f, 6), {0.42f, 1.98f, 0}, TIMBER},
    {DRUM(0.11f, 0.3f, 6), {0.42f, 1.74f, 0}, {0.6f, 0.45f, 0.3f, 1}},
};

sp_object add_flame(game *state, sp_object parent, float size)
{
    return sp_emitter_create(
        state->scene,
        &(sp_emitter_desc){parent, .additive = true, .rate = 90, .prewarm = true,
                           .life = 0.2f + 0.75f * size, .variation = 0.5f, .radius = 0.4f * size,
                           .velocity = {0, 0.7f + size, 0}, .spread = 0.25f, .inherit = 0.8f,
                           .gravity = {0.4f, 1.5f, 0},
                           .sizes = {size, 1.1f * size, 0.6f * size, 0.1f * size},
                           .colors = {{2, 1.3f, 0.2f, 0.2f},
                                      {2, 0.85f, 0, 0.6f},
                                      {1.6f, 0.5f, 0, 0.5f},
                                      {1, 0.2f, 0, 0}}});
}

// `body` is what the torch must reach, and `glow` is what it then shows.
static bool add_fire(game *state, sp_object_desc body, sp_object_desc glow, float strength)
{
    fire *added = &state->fires[state->fire_count++];
    body.material = state->matte;
    body.layers = LAYER_FIRES;
    body.user = added;
    glow.parent = sp_object_create(state->scene, &body);
    glow.layers = LAYER_GLOW;
    *added = (fire){body.position, sp_object_create(state->scene, &glow)};
    added->sparks = sp_emitter_create(
        state->scene,
        &(sp_emitter_desc){added->glow, .additive = true, .rate = strength > 1 ? 14 : 0,
                           .life = 2.5f, .variation = 0.7f, .radius = 0.1f * strength,
                           .velocity = {0, 0.6f * strength, 0}, .spread = 0.9f,
                           .gravity = {0.5f, 0.8f, 0}, .drag = 0.8f, .stretch = 0.04f,
                           .sizes = {0.07f}, .colors = {{5, 2.6f, 0.5f, 1}, {4, 1, 0.1f, 0}}});
    sp_light_desc light = {SP_LIGHT_POINT,
                           .position.y = 0.2f * strength,
                           .parent = added->glow,
                           .diffuse = {4 * strength, 1.7f * strength, 0.45f * strength, 1},
                           .range = 5 + 2 * strength,
                           .attenuation = {1, 0, 0.5f},
                           .soft_range = true};
    return body.mesh.id && glow.parent.id && added->glow.id && added->sparks.id &&
           sp_light_create(state->scene, &light).id;
}

// Stands a mesh to the right of the trail, with its +X toward it.
static sp_object_desc beside_trail(sp_mesh mesh, float along, float right)
{
    sp_vec3 at = trail_point(along);
    sp_vec3 ahead = sp_vec3_subtract(trail_point(along + 0.01f), trail_point(along - 0.01f));
    sp_quat turn = sp_quat_from_euler(0, sp_atan2(ahead.x, ahead.z) + (right > 0 ? SP_PI : 0), 0);
    at = sp_vec3_add(at, sp_vec3_rotate((sp_vec3){-fabsf(right), 0, 0}, turn));
    at.y = fmaxf(land_height(at.x, at.z), 0.1f);
    return (sp_object_desc){mesh, .position = at, .rotation = turn};
}

bool fires_create(game *state)
{
    static const float BEACONS_ALONG[BEACONS] = {2 / 9.0f, 5 / 9.0f, 1};
    sp_scene *scene = state->scene;
    sp_mesh beacon = sp_mesh_from_parts(scene, BEACON, COUNT(BEACON));
    bool made = true;
    for (int i = 0; made && i < BEACONS; i++) {
        made = add_fire(state, beside_trail(beacon, BEACONS_ALONG[i], i ? 2.6f : -2.6f),
                        (sp_object_desc){.position = {0, 2.5f, 0}}, 6) &&
               add_flame(state, state->fires[i].glow, 1.1f).id;
    }
    sp_mesh post = sp_mesh_from_parts(scene, POST, COUNT(POST));
    sp_material_desc paper = {.color = {4.5f, 1.7f, 0.25f, 1}, .unlit = true, .srgb = true};
    sp_object_desc shade = {sp_mesh_from_shape(scene, &(sp_shape)DRUM(0.12f, 0.27f, 6)),
                            sp_material_create(scene, &paper), .position = POST[3].position};
    for (int i = 1; made && i <= LANTERNS; i++) {
        float along = ((float)i + 0.5f) / (LANTERNS + 1);
        made = add_fire(state, beside_trail(post, along, i % 2 ? 1.5f : -1.5f), shade, 1);
    }
    sp_emitter_desc rising = {.position = {-12, 0, 45},
                              .additive = true,
                              .life = 30,
                              .variation = 0.4f,
                              .box = {45, 0, 100},
                              .velocity = {0, 2, 0},
                              .spread = 0.3f,
                              .sizes = {0.7f},
                              .colors = {{4, 2, 0.4f, 1}, {4, 2, 0.4f, 1}, {3, 1.2f, 0.2f, 0}}};
    state->sky_lanterns = sp_emitter_create(scene, &rising);
    return made && state->sky_lanterns.id;
}

void fires_put_out(game *state)
{
    for (int i = 0; i < state->fire_count; i++) {
        state->fires[i].lit = false;
        sp_object_set_flags(state->scene, state->fires[i].glow, SP_OBJECT_HIDDEN);
    }
    sp_object_set_flags(state->scene, state->sky_lanterns, SP_OBJECT_HIDDEN);
    sp_emitter_set_rate(state->scene, state->sky_lanterns, 0);
    state->beacons_lit = 0;
}

static void light(game *state, fire *which)
{
    bool beacon = which < state->fires + BEACONS;
    which->lit = true;
    sp_object_set_flags(state->scene, which->glow, SP_OBJECT_NO_SHADOW);
    state->beacons_lit += beacon;
    state->since_fire = beacon ? 0 : state->since_fire;
    if (beacon && state->beacons_lit == BEACONS) {
        sp_object_set_flags(state->scene, state->sky_lanterns, 0);
        sp_emitter_set_rate(state->scene, state->sky_lanterns, 8);
    }
}

void fires_restore(game *state, int lit)
{
    for (int i = 0; i < FIRES; i++) {
        if (lit >> i & 1) {
            light(state, &state->fires[i]);
        }
    }
}

void fires_light(game *state, sp_capsule reach)
{
    sp_object reached[FIRES];
    sp_object_filter filter = {LAYER_FIRES};
    int count = sp_scene_overlap_capsule(state->scene, reach, &filter, reached, FIRES);
    int before = state->beacons_lit;
    for (int i = 0; i < count; i++) {
        fire *found = sp_object_describe(state->scene, reached[i]).user;
        if (!found->lit) {
            bool beacon = found < state->fires + BEACONS;
            light(state, found);
            sp_emitter_burst(state->scene, found->sparks, beacon ? 150 : 12);
            sound_play(state, beacon ? SOUND_BEACON : SOUND_LANTERN, &found->position);
        }
    }
    if (before < BEACONS && state->beacons_lit == BEACONS) {
        printf("Lit every beacon in %.0f seconds\n", state->clock);
        for (int i = BEACONS; i < state->fire_count; i++) {
            light(state, &state->fires[i]);
            sp_emitter_burst(state->scene, state->fires[i].sparks, 12);
        }
        sound_play(state, SOUND_FANFARE, NULL);
    }
    if (state->beacons_lit > before) {
        save_store(state);
    }
}
