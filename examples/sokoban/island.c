#include "island.h"

#include "water.hlsl.h"

enum {
    SHORE_TEXELS = 128
};

#define SHORE_SIDE 16.0f // Of the square that the map of distances covers.
#define SHORE_REACH 2.5f // The distance that it stores as 1.
#define SEA_LEVEL (-0.45f)
#define CRATE_SIDE 0.8f

float ease(float rate, float dt)
{
    return 1 - sp_exp(-rate * dt);
}

static sp_vec3 place_of(const puzzle *game, cell at, float height)
{
    return (sp_vec3){at.column - (game->columns - 1) / 2.0f, height,
                     (game->rows - 1) / 2.0f - at.row};
}

static bool add_sea(island *world)
{
    sp_device *device = sp_scene_device(world->scene);
    world->water_constants = sp_buffer_create(
        device, &(sp_buffer_desc){SP_BUFFER_CONSTANT, sizeof(water_Water), .dynamic = true});
    world->shore = sp_texture_create(
        device,
        &(sp_texture_desc){.format = SP_FORMAT_R8, .width = SHORE_TEXELS, .height = SHORE_TEXELS});
    sp_sampler_desc clamped = {.address_u = SP_ADDRESS_CLAMP, .address_v = SP_ADDRESS_CLAMP};
    sp_material_desc water = {
        .sampler = sp_sampler_create(device, &clamped),
        .shaders = {.pixel = &water_PS,
                    .constants = world->water_constants,
                    .textures = {world->shore}},
    };
    sp_object_desc sea = {
        .mesh =
            sp_mesh_from_shape(world->scene, &(sp_shape){SP_SHAPE_PLANE, .size = {200, 0, 200}}),
        .material = sp_material_create(world->scene, &water),
        .position = {0, SEA_LEVEL, 0},
        .flags = SP_OBJECT_NO_SHADOW,
    };
    return sea.mesh.id && sea.material.id && sp_object_create(world->scene, &sea).id;
}

bool island_create(island *world, sp_device *device)
{
    *world = (island){.scene = sp_scene_create(device, &(sp_scene_desc){.shadow_size = 1024})};
    return world->scene && art_create(&world->kit, world->scene) && add_sea(world);
}

void island_destroy(island *world)
{
    sp_scene_destroy(world->scene);
}

static float distance_to_land(const puzzle *game, float x, float z)
{
    float nearest = SHORE_REACH;
    for (int i = 0; i < game->columns * game->rows; i++) {
        cell at = {i % game->columns, i / game->columns};
        sp_vec3 land = place_of(game, at, 0);
        sp_vec2 gap = {fmaxf(fabsf(x - land.x) - 0.5f, 0), fmaxf(fabsf(z - land.z) - 0.5f, 0)};
        if (sp_vec2_length(gap) < nearest && puzzle_tile(game, at) != ' ') {
            nearest = sp_vec2_length(gap);
        }
    }
    return nearest;
}

static bool map_shore(const island *world, const puzzle *game)
{
    uint8_t texels[SHORE_TEXELS][SHORE_TEXELS];
    for (int v = 0; v < SHORE_TEXELS; v++) {
        for (int u = 0; u < SHORE_TEXELS; u++) {
            float x = ((u + 0.5f) / SHORE_TEXELS - 0.5f) * SHORE_SIDE;
            float z = ((v + 0.5f) / SHORE_TEXELS - 0.5f) * SHORE_SIDE;
            texels[v][u] = (uint8_t)(distance_to_land(game, x, z) / SHORE_REACH * 255);
        }
    }
    sp_image image = {SP_FORMAT_R8, SHORE_TEXELS, SHORE_TEXELS, .data = texels};
    return sp_texture_update(sp_scene_device(world->scene), world->shore, &image, NULL);
}

static bool add_block(const island *world, sp_vec3 top, float depth, float side, uint32_t rgb)
{
    sp_object_desc block = {world->kit.block, .parent = world->land,
                            .position = {top.x, top.y - depth / 2, top.z},
                            .scale = {side, depth, side}, .tint = sp_color_from_hex(rgb)};
    return sp_object_create(world->scene, &block).id != 0;
}

// A bush, a few flowers, or nothing.
static void add_plants(const island *world, sp_vec3 ground, int kind)
{
    static const uint32_t colors[] = {0x4f9e4c, 0xffffff, 0xffd95a};
    bool bush = kind == 0;
    for (int i = 0; i < 3 && kind < 3; i++) {
        sp_vec2 offset =
            sp_vec2_rotate((sp_vec2){bush ? 0.14f : 0.15f + 0.07f * i, 0}, 2.3f * i + kind);
        float size = bush ? 0.42f - 0.07f * i : 0.1f;
        sp_object_desc plant = {
            world->kit.ball, .parent = world->land,
            .position = sp_vec3_add(ground, (sp_vec3){offset.x, size / 4, offset.y}),
            .scale = {size, size * 0.85f, size}, .tint = sp_color_from_hex(colors[kind])};
        sp_object_create(world->scene, &plant);
    }
}

static bool add_tile(const island *world, const puzzle *game, cell at)
{
    static const uint32_t stones[] = {0x8f9aa6, 0x9ca6b0, 0x848f9d};
    static const uint32_t grasses[] = {0x7fbf5a, 0x8cc962, 0x74b556};
    int variety = (at.column * at.column * 5 + at.row * 7 + at.column * at.row) % 3;
    char tile = puzzle_tile(game, at);
    if (tile == '#') {
        float height = 0.24f + 0.035f * variety;
        add_plants(world, place_of(game, at, height + 0.1f), (at.column * 3 + at.row * 5) % 8);
        return add_block(world, place_of(game, at, height), 1, 0.98f, stones[variety]) &&
               add_block(world, place_of(game, at, height + 0.1f), 0.22f, 1.02f, grasses[variety]);
    }
    sp_object_desc ring = {world->kit.ring,
                           world->kit.glow,
                           world->land,
                           place_of(game, at, 0),
                           .flags = SP_OBJECT_NO_SHADOW,
                           .tint = sp_color_from_hex(0xe8453c)};
    uint32_t sand = (at.column + at.row) % 2 ? 0xf0dfb8 : 0xe6d2a6;
    return add_block(world, place_of(game, at, 0), 0.6f, 1.02f, tile == '.' ? 0xf2a58c : sand) &&
           (tile != '.' || sp_object_create(world->scene, &ring).id);
}

bool island_build(island *world, const puzzle *game)
{
    sp_object_destroy(world->scene, world->land);
    world->land = sp_object_create(world->scene, &(sp_object_desc){.name = game->level->name});
    bool built = world->land.id && map_shore(world, game);
    for (int i = 0; built && i < game->columns * game->rows; i++) {
        cell at = {i % game->columns, i / game->columns};
        built = puzzle_tile(game, at) == ' ' || add_tile(world, game, at);
    }
    // The pieces start in the air, and drop into place.
    for (int i = 0; built && i < game->crate_count; i++) {
        sp_object_desc crate = {world->kit.box, world->kit.wood, world->land};
        world->crates[i] = (piece){sp_object_create(world->scene, &crate),
                                   place_of(game, game->now.crates[i], 3 + 2 * i)};
        built = world->crates[i].object.id != 0;
    }
    world->cat = (piece){art_add_cat(&world->kit, world->scene, world->land),
                         place_of(game, game->now.player, 2)};
    world->cat_yaw = SP_PI;
    return built && world->cat.object.id;
}

// Moves a piece towards a cell, and returns how far it has left to go.
static float glide(piece *moving, const puzzle *game, cell to, float dt)
{
    sp_vec3 target = place_of(game, to, 0);
    moving->position = sp_vec3_lerp(moving->position, target, ease(16, dt));
    return sp_vec3_distance(moving->position, target);
}

static void pose(const island *world, const piece *posed, float size, float yaw, float lift)
{
    sp_object_set_transform(world->scene, posed->object,
                            sp_mat4_compose((sp_vec3){size, size, size},
                                            sp_quat_from_euler(0, yaw, 0),
                                            sp_vec3_add(posed->position, (sp_vec3){0, lift, 0})));
}

void island_animate(island *world, const puzzle *game, float time, float dt)
{
    bool solved = puzzle_is_solved(game);
    for (int i = 0; i < game->crate_count; i++) {
        piece *crate = &world->crates[i];
        glide(crate, game, game->now.crates[i], dt);
        crate->glow =
            sp_lerp(crate->glow, puzzle_tile(game, game->now.crates[i]) == '.', ease(9, dt));
        float side = CRATE_SIDE + 0.4f * crate->glow * (1 - crate->glow);
        pose(world, crate, side, 0, side / 2);
        sp_object_set_tint(world->scene, crate->object,
                           sp_color_lerp(SP_WHITE, sp_rgb(1, 0.5f, 0.55f), crate->glow));
    }
    float left = fminf(glide(&world->cat, game, game->now.player, dt), 1);
    float yaw = solved ? 4 * time : game->now.facing * SP_PI / 2;
    world->cat_yaw += sp_wrap_angle(yaw - world->cat_yaw) * ease(20, dt);
    float hop = solved ? 0.4f * fabsf(sp_sin(6 * time)) : 0.7f * left * (1 - left);
    pose(world, &world->cat, 1 + 0.015f * sp_sin(3 * time), world->cat_yaw, hop);

    water_Water water = {{1 / SHORE_SIDE, 1 / SHORE_SIDE, 0.5f, 0.5f}, time};
    sp_buffer_update(sp_scene_device(world->scene), world->water_constants, &water, sizeof water);
}
