// Trees, rocks, grass and fireflies.
#include "valley.h"

#include "valley.hlsl.h"

#define BLADES 48
#define FLOWERS 2000
#define GOLDEN_ANGLE 2.4f // Branches that are this far apart never line up.

// Level 0 is the finest.
static sp_mesh make_fir(sp_scene *scene, int level)
{
    sp_mesh_part parts[8] = {{CONE(0.27f, 9, 6 - level), {0, 3.5f, 0}, {0.12f, 0.07f, 0.05f, 1}}};
    int tiers = 7 - 2 * level;
    for (int i = 0; i < tiers; i++) {
        float up = (float)i / (float)tiers;
        float height = 1.2f + 8.0f / (float)tiers - 0.6f * up;
        sp_vec3 middle = {0, 2.9f + 6.8f * up + height / 2, 0};
        sp_color green = {0.04f + 0.05f * up, 0.13f + 0.08f * up, 0.08f, 1};
        parts[1 + i] = (sp_mesh_part){
            CONE(2.1f - 1.8f * up, height, 9 - 2 * level), middle,          green,
            .angles.y = GOLDEN_ANGLE * (float)i,           .jitter = 0.25f, .faceted = !level};
    }
    return sp_mesh_from_parts(scene, parts, 1 + tiers);
}

static sp_mesh make_birch(sp_scene *scene, int level)
{
    sp_mesh_part parts[13] = {{CONE(0.2f, 7, 6 - level), {0, 2.5f, 0}, {0.55f, 0.5f, 0.42f, 1}}};
    int clumps = 12 - 4 * level;
    for (int i = 0; i < clumps; i++) {
        float up = (float)i / (float)(clumps - 1);
        sp_vec2 out = sp_vec2_rotate((sp_vec2){1.4f - 1.2f * up * up - 0.3f * (float)level, 0},
                                     GOLDEN_ANGLE * (float)i);
        float radius = 1 - 0.2f * up + 0.3f * (float)level;
        sp_shape ball = {SP_SHAPE_SPHERE, .radius = radius, .columns = 7 - level,
                         .rows = level ? 3 : 4};
        sp_vec3 middle = {out.x, 3.9f + 2.7f * up, out.y};
        sp_color gold = {0.6f + 0.15f * up, 0.22f + 0.2f * up, 0.04f, 1};
        parts[1 + i] = (sp_mesh_part){
            ball, middle, gold, .angles = middle, .jitter = 0.3f, .faceted = level < 2};
    }
    return sp_mesh_from_parts(scene, parts, 1 + clumps);
}

static sp_mesh make_rock(sp_scene *scene, int level)
{
    sp_shape ball = {SP_SHAPE_SPHERE, .radius = 0.7f, .columns = 7 - level, .rows = 5 - level};
    sp_mesh_part rock = {ball, .color = {0.27f, 0.25f, 0.22f, 1}, .scale = {1.3f, 0.9f, 1},
                         ROUGH(0.25f)};
    return sp_mesh_from_parts(scene, &rock, 1);
}

static sp_mesh with_levels(sp_scene *scene, sp_mesh (*make)(sp_scene *, int))
{
    sp_mesh finest = make(scene, 0);
    const sp_mesh_level coarser[] = {{make(scene, 1), 35}, {make(scene, 2), 70}};
    return sp_mesh_set_levels(scene, finest, coarser, COUNT(coarser)) ? finest : (sp_mesh){0};
}

// How far a place is from the trail, or from the glades that keep the view open at its ends.
static float clearing_distance(sp_vec3 at)
{
    float start = sp_vec3_distance(at, (sp_vec3){3, 0, -38});
    float end = sp_vec3_distance(at, (sp_vec3){-37, 0, 19});
    return fminf(trail_distance(at.x, at.z), fminf(start, end) - 11);
}

static bool add_trees(game *state)
{
    sp_mesh fir = with_levels(state->scene, make_fir);
    sp_mesh birch = with_levels(state->scene, make_birch);
    sp_mesh rock = with_levels(state->scene, make_rock);
    sp_random dice = {3};
    bool made = fir.id && birch.id && rock.id;
    for (int i = 0; made && i < 4200; i++) {
        sp_vec3 at = sp_random_point(&dice, (sp_bounds){{-125, 0, -95}, {110, 0, 125}});
        sp_vec3 luck = sp_random_point(&dice, (sp_bounds){.max = {1, 1, 1}});
        float thicket = sp_noise(sp_vec3_scale(at, 1 / 26.0f), 2, 7);
        float clearing = clearing_distance(at);
        at.y = land_height(at.x, at.z);
        bool wooded =
            at.y > 0.7f && clearing > 6 && thicket + 0.012f * clearing > 0.9f * luck.x - 0.1f;
        if (wooded || (at.y > -0.6f && clearing > 3 && clearing < 45 && luck.x < 0.6f)) {
            float size = wooded ? 0.85f + 0.45f * luck.y : 0.4f + 1.5f * luck.y * luck.y;
            sp_mesh tree = luck.z * 16 > at.y + 5 ? birch : fir; // Birches keep to low ground.
            sp_object_desc prop = {wooded ? tree : rock,
                                   state->matte,
                                   .position = at,
                                   .rotation = sp_quat_from_euler(0.08f * luck.x, 40 * luck.z, 0),
                                   .scale = {size, size, size},
                                   .tint = {0.7f + 0.3f * luck.y, 0.7f + 0.3f * luck.x, 0.9f, 1},
                                   .layers = LAYER_PROPS};
            made = sp_object_create(state->scene, &prop).id;
        }
    }
    return made;
}

// A blade is one triangle, which the vertex shader opens toward the camera, by its u.
static sp_mesh make_tuft(sp_scene *scene, int level)
{
    sp_vertex corners[3 * BLADES];
    sp_random dice = {9};
    for (int i = 0; i < 3 * BLADES; i += 3) {
        sp_vec3 foot =
            sp_random_point(&dice, (sp_bounds){{-0.6f, -0.15f, -0.6f}, {0.6f, -0.15f, 0.6f}});
        sp_vec3 rise =
            sp_random_point(&dice, (sp_bounds){{-0.2f, 0.35f, -0.2f}, {0.2f, 0.75f, 0.2f}});
        corners[i] = (sp_vertex){foot, {0, 1, 0}, {-1, 0}};
        corners[i + 1] = (sp_vertex){sp_vec3_add(foot, rise), {3 * rise.x, 1, 3 * rise.z}, {0, 1}};
        corners[i + 2] = (sp_vertex){foot, {0, 1, 0}, {1, 0}};
    }
    return sp_mesh_create(scene, &(sp_geometry){corners, 3 * (BLADES >> level)});
}

static sp_texture make_flower(sp_device *device)
{
    sp_color texels[32][32];
    for (int y = 0; y < 32; y++) {
        for (int x = 0; x < 32; x++) {
            sp_vec2 at = {(float)x - 15.5f, (float)y - 15.5f};
            float rim = 7 + 8 * fabsf(sp_cos(2.5f * sp_atan2(at.y, at.x)));
            texels[y][x] = sp_vec2_length(at) < 4 ? sp_rgb(1, 0.5f, 0) : SP_WHITE;
            texels[y][x].a = sp_clamp(rim - sp_vec2_length(at), 0, 1);
        }
    }
    sp_image image = {SP_FORMAT_RGBA32F, 32, 32, .data = texels};
    return sp_texture_create(device, &(sp_texture_desc){&image, .generate_mips = true});
}

static bool add_grass(game *state)
{
    sp_scene *scene = state->scene;
    sp_material_desc blades = {.srgb = true, .shaders.vertex = &valley_GrassVS};
    sp_object_desc tuft = {make_tuft(scene, 0), sp_material_create(scene, &blades),
                           .flags = SP_OBJECT_NO_SHADOW | SP_OBJECT_NO_COLLISION,
                           .layers = LAYER_GRASS};
    const sp_mesh_level thinner[] = {
        {make_tuft(scene, 1), 11}, {make_tuft(scene, 3), 20}, {.distance = 36}};
    bool made = tuft.material.id && sp_mesh_set_levels(scene, tuft.mesh, thinner, COUNT(thinner));
    sp_billboard flowers[FLOWERS];
    int flower_count = 0;
    sp_random dice = {5};
    for (int i = 0; made && i < 30000; i++) {
        sp_vec3 at = sp_random_point(&dice, (sp_bounds){{-70, 0, -70}, {70, 1, 70}});
        float luck = at.y;
        float clearing = trail_distance(at.x, at.z);
        float lush = sp_noise((sp_vec3){at.x / 6, 0, at.z / 6}, 1, 8);
        at.y = clearing > 1.2f + luck && clearing * luck < 8 ? land_height(at.x, at.z) : -1;
        if (at.y > 0.3f || (at.y > -0.3f && lush > 0.2f)) { // Those in the water are reeds.
            tuft.position = at;
            sp_vec3 up = sp_terrain_normal(scene, state->hills, at.x, at.z);
            tuft.rotation = sp_quat_look(sp_vec3_cross(up, (sp_vec3){lush, 0, luck - 0.5f}), up);
            tuft.scale = (sp_vec3){1, at.y < 0.3f ? 2 : 0.9f + 0.7f * lush, 1};
            tuft.tint = grass_color(at);
            made = sp_object_create(scene, &tuft).id;
        }
        if (at.y > 0.3f && lush < -0.1f && flower_count < FLOWERS) {
            at.y += 0.25f + 0.1f * luck;
            sp_color color = i % 3 ? SP_WHITE : sp_rgb(0.5f, 0.3f, 1);
            flowers[flower_count++] = (sp_billboard){at, .size = {0.13f, 0.1f}, .color = color};
        }
    }
    sp_material_desc petals = {
        .texture = make_flower(state->device), .alpha_mode = SP_ALPHA_MASK, .srgb = true};
    sp_object meadow = sp_billboards_create(
        scene, &(sp_billboards_desc){flowers, flower_count, sp_material_create(scene, &petals),
                                     .normal = {0, 1, 0}});
    return made && meadow.id && sp_object_set_layers(scene, meadow, LAYER_GRASS);
}

static bool add_fireflies(game *state)
{
    sp_emitter_desc flies = {.additive = true,
                             .rate = 4,
                             .prewarm = true,
                             .life = 5,
                             .box = {22, 1.5f, 22},
                             .velocity = {0, 0.3f, 0},
                             .spread = SP_PI,
                             .sizes = {0.07f},
                             .colors = {{4, 4, 0.6f, 0}, {4, 4, 0.6f, 1}, {4, 4, 0.6f, 0}}};
    bool made = true;
    for (; made && flies.seed < 10; flies.seed++) {
        flies.position = sp_vec3_add(trail_point((float)flies.seed / 9), (sp_vec3){0, 1.6f, 0});
        sp_object swarm = sp_emitter_create(state->scene, &flies);
        made = swarm.id && sp_object_set_layers(state->scene, swarm, LAYER_GRASS);
    }
    return made;
}

bool woods_create(game *state)
{
    return add_trees(state) && add_grass(state) && add_fireflies(state);
}
