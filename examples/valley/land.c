// The hills, the mountains round them, the lake, and the trail with its boardwalk.
#include "valley.h"

#include "valley.hlsl.h"

static const sp_vec2 TRAIL[] = {{12, -42}, {15, -31}, {24, -22}, {29, -9}, {20, 1},
                                {2, 8},    {-12, 6},  {-27, 1},  {-36, 8}, {-39, 22}};

static float noise(float x, float z, float width, int octaves, uint32_t seed)
{
    return sp_noise((sp_vec3){x / width, 0, z / width}, octaves, seed);
}

static float mound(float x, float z, sp_vec2 at, float radius)
{
    return sp_smoothstep(radius, 0, sp_vec2_length((sp_vec2){x - at.x, z - at.y}));
}

float land_height(float x, float z)
{
    // The lake runs away northward, and the sun sets over its far end.
    float middle = z > 10 ? -0.36f * (z - 10) : 0;
    float out = sp_vec2_length((sp_vec2){x - middle, z < 0 ? z : 0.22f * z});
    float shore = out - 25 + 6 * noise(x, z, 24, 2, 1);
    float bank = fmaxf(0.13f * shore, -0.95f);
    float hills = sp_smoothstep(3, 45, shore) * (4 + 7 * noise(x, z, 38, 3, 2));
    float ridges = 1 - fabsf(noise(x, z, 300, 4, 3)) * 1.6f;
    float peaks = sp_smoothstep(70, 720, out) * 200 * ridges;
    return bank + hills + peaks + 2.6f * mound(x, z, TRAIL[5], 10) +
           2.5f * mound(x, z, TRAIL[2], 11) + 3 * mound(x, z, TRAIL[0], 12) +
           6 * mound(x, z, TRAIL[9], 20);
}

float trail_distance(float x, float z)
{
    float least = INFINITY;
    for (int i = 1; i < COUNT(TRAIL); i++) {
        sp_vec2 leg = sp_vec2_subtract(TRAIL[i], TRAIL[i - 1]);
        sp_vec2 to = sp_vec2_subtract((sp_vec2){x, z}, TRAIL[i - 1]);
        float along = sp_clamp(sp_vec2_dot(to, leg) / sp_vec2_dot(leg, leg), 0, 1);
        least = fminf(least, sp_vec2_length(sp_vec2_subtract(to, sp_vec2_scale(leg, along))));
    }
    return least;
}

sp_vec3 trail_point(float along)
{
    float legs = along * (COUNT(TRAIL) - 1);
    int leg = (int)sp_clamp(legs, 0, COUNT(TRAIL) - 2);
    sp_vec2 at = sp_vec2_lerp(TRAIL[leg], TRAIL[leg + 1], legs - (float)leg);
    return (sp_vec3){at.x, land_height(at.x, at.y), at.y};
}

sp_color grass_color(sp_vec3 at)
{
    return sp_color_lerp(sp_rgb(0.04f, 0.12f, 0.05f), sp_rgb(0.2f, 0.23f, 0.06f),
                         0.5f + 0.8f * noise(at.x, at.z, 13, 3, 4));
}

static sp_color ground_color(void *user, sp_vec3 at, sp_vec3 normal)
{
    (void)user;
    float rough = noise(at.x, at.z, 2.5f, 2, 5);
    float rocky = sp_smoothstep(35, 90, at.y + 150 * (0.9f - normal.y));
    float snowy = sp_smoothstep(100, 125, at.y + 20 * rough);
    float bare = fmaxf(sp_smoothstep(0.45f, 0.15f, at.y + 0.2f * rough),
                       sp_smoothstep(1.5f, 0.6f, trail_distance(at.x, at.z) + 0.7f * rough));
    sp_color color = sp_color_lerp(grass_color(at), sp_rgb(0.09f, 0.1f, 0.12f), rocky);
    color = sp_color_lerp(color, sp_rgb(0.8f, 0.8f, 0.9f), snowy);
    return sp_color_lerp(color, sp_rgb(0.3f + 0.12f * rough, 0.21f + 0.08f * rough, 0.12f), bare);
}

static float near_height(void *user, float x, float z)
{
    (void)user;
    return land_height(x, z);
}

// The far land has a hollow, which the near land covers.
static float far_height(void *user, float x, float z)
{
    return near_height(user, x, z) - (fmaxf(fabsf(x), fabsf(z)) < 120 ? 8.0f : 0);
}

// Planks lie wherever the trail is wet.
static bool add_boardwalk(game *state)
{
    static const sp_mesh_part PLANK[] = {
        {{.size = {2.4f, 0.1f, 0.46f}}, {0, -0.05f, 0}, {0.3f, 0.19f, 0.11f, 1}},
        {{.size = {0.15f, 0.2f, 0.55f}}, {-0.9f, -0.2f, 0}, {0.1f, 0.06f, 0.04f, 1}},
        {{.size = {0.15f, 0.2f, 0.55f}}, {0.9f, -0.2f, 0}, {0.1f, 0.06f, 0.04f, 1}},
    };
    sp_object_desc plank = {sp_mesh_from_parts(state->scene, PLANK, COUNT(PLANK)), state->matte};
    sp_random dice = {1};
    bool made = plank.mesh.id;
    sp_vec3 last = trail_point(0);
    for (int i = 0; made && i < 4000; i++) {
        sp_vec3 at = trail_point((float)i / 4000);
        sp_vec3 step = {at.x - last.x, 0, at.z - last.z};
        if (sp_vec3_length(step) > 0.48f) {
            float wear = sp_random_between(&dice, 0.6f, 1);
            plank.position = (sp_vec3){at.x, DECK_HEIGHT + 0.03f * wear, at.z};
            plank.rotation = sp_quat_look(step, (sp_vec3){0, 1, 0});
            plank.scale = (sp_vec3){0.8f + 0.2f * wear, 1, 1};
            plank.tint = sp_rgb(wear, wear, wear);
            made = at.y > DECK_HEIGHT || sp_object_create(state->scene, &plank).id;
            last = at;
        }
    }
    return made;
}

static bool add_lake(game *state)
{
    sp_sampler_desc clamp = {.address_u = SP_ADDRESS_CLAMP, .address_v = SP_ADDRESS_CLAMP};
    // A soft distance is what lets the shader read the depth behind it.
    sp_material_desc water = {.alpha_mode = SP_ALPHA_BLEND,
                              .srgb = true,
                              .order = -1,
                              .soft_distance = 0.2f,
                              .sampler = sp_sampler_create(state->device, &clamp),
                              .shaders = {.pixel = &valley_WaterPS}};
    state->water = sp_material_create(state->scene, &water);
    sp_object_desc lake = {
        sp_mesh_from_shape(state->scene, &(sp_shape){SP_SHAPE_PLANE, .size = {300, 1, 700}}),
        state->water, .layers = LAYER_WATER};
    return lake.mesh.id && lake.material.id && sp_object_create(state->scene, &lake).id;
}

bool land_create(game *state)
{
    sp_terrain_desc hills = {.height = near_height,
                             .columns = 257,
                             .rows = 257,
                             .material = state->matte,
                             .color = ground_color};
    sp_terrain_desc mountains = {.height = far_height,
                                 .columns = 129,
                                 .rows = 129,
                                 .size = {2048, 1, 2048},
                                 .material = state->matte,
                                 .color = ground_color,
                                 .no_levels = true};
    state->hills = sp_terrain_create(state->scene, &hills);
    return state->hills.id && sp_terrain_create(state->scene, &mountains).id &&
           add_boardwalk(state) && add_lake(state);
}
