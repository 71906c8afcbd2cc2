#include "art.h"

enum {
    WOOD_SIZE = 128
};

#define BEVEL 0.07f

static void draw_board(sp_sprite_batch *batch, sp_vec2 from, sp_vec2 to, float width, uint32_t rgb)
{
    sp_draw_line(batch, from, to, sp_color_from_hex(0x6b4022), &(sp_pen){width + 4});
    sp_draw_line(batch, from, to, sp_color_from_hex(rgb), &(sp_pen){width});
    sp_vec2 across = sp_vec2_rotate(sp_vec2_normalize(sp_vec2_subtract(to, from)), SP_PI / 2);
    for (int i = 0; i < 4; i++) {
        sp_vec2 offset = sp_vec2_scale(across, width * (i - 1.5f) / 4.5f);
        float start = fmodf(0.37f * i + from.y / 90, 0.6f);
        sp_draw_line(batch, sp_vec2_add(sp_vec2_lerp(from, to, start), offset),
                     sp_vec2_add(sp_vec2_lerp(from, to, start + 0.4f), offset),
                     sp_rgba(0.4f, 0.2f, 0.1f, 0.2f), NULL);
    }
}

// Planks, a brace and a nailed frame.
static void draw_crate(sp_sprite_batch *batch)
{
    for (int i = 0; i < 4; i++) {
        float y = 28 + 24 * i;
        draw_board(batch, (sp_vec2){0, y}, (sp_vec2){128, y}, 22, i % 2 ? 0xc98a4b : 0xbf7f42);
    }
    draw_board(batch, (sp_vec2){8, 120}, (sp_vec2){120, 8}, 17, 0xdda25e);
    for (int i = 0; i < 4; i++) {
        float at = i % 2 ? 118 : 10;
        draw_board(batch, i < 2 ? (sp_vec2){at, 0} : (sp_vec2){0, at},
                   i < 2 ? (sp_vec2){at, 128} : (sp_vec2){128, at}, 18, 0xe8b26c);
    }
    for (int i = 0; i < 4; i++) {
        sp_draw_circle(batch, (sp_vec2){i & 1 ? 118 : 10, i & 2 ? 118 : 10}, 3,
                       sp_color_from_hex(0x5a4a44), NULL);
    }
}

static sp_texture paint_wood(sp_device *device)
{
    sp_texture canvas = sp_texture_create(
        device, &(sp_texture_desc){.width = WOOD_SIZE, .height = WOOD_SIZE, .render_target = true});
    sp_sprite_batch *batch = sp_sprite_batch_create(device, NULL);
    sp_sprite_batch_begin(batch, &(sp_view2d){.target = canvas});
    draw_crate(batch);
    sp_image *image = sp_sprite_batch_end(batch) ? sp_texture_read(device, canvas, 0, 0) : NULL;
    sp_texture_desc desc = {.image = image, .generate_mips = true, .name = "wood"};
    sp_texture wood = image ? sp_texture_create(device, &desc) : (sp_texture){0};
    sp_image_destroy(image);
    sp_sprite_batch_destroy(batch);
    sp_texture_destroy(device, canvas);
    return wood;
}

// The inner lines of a box of 3 by 3 cells move out, and the edges beyond them are rounded off.
static sp_mesh make_block(sp_scene *scene)
{
    sp_geometry *box = sp_geometry_create(&(sp_shape){.columns = 3, .rows = 3});
    for (int i = 0; box && i < box->vertex_count; i++) {
        sp_vec3 at = box->vertices[i].position;
        sp_vec3 core = {copysignf(0.5f - BEVEL, at.x), copysignf(0.5f - BEVEL, at.y),
                        copysignf(0.5f - BEVEL, at.z)};
        sp_vec3 normal =
            sp_vec3_normalize((sp_vec3){truncf(at.x * 3), truncf(at.y * 3), truncf(at.z * 3)});
        box->vertices[i].normal = normal;
        box->vertices[i].position = sp_vec3_add(core, sp_vec3_scale(normal, BEVEL));
    }
    sp_mesh mesh = box ? sp_mesh_create(scene, box) : (sp_mesh){0};
    sp_geometry_destroy(box);
    return mesh;
}

bool art_create(art *kit, sp_scene *scene)
{
    sp_texture wood = paint_wood(sp_scene_device(scene));
    *kit = (art){
        .block = make_block(scene),
        .box = sp_mesh_from_shape(scene, &(sp_shape){SP_SHAPE_BOX}),
        .ball = sp_mesh_from_shape(scene, &(sp_shape){SP_SHAPE_SPHERE, .columns = 16, .rows = 10}),
        .cone = sp_mesh_from_shape(scene, &(sp_shape){SP_SHAPE_CONE, .columns = 10}),
        .ring = sp_mesh_from_shape(
            scene, &(sp_shape){SP_SHAPE_TORUS, .radius = 0.27f, .tube_radius = 0.05f, .rows = 6}),
        .wood = sp_material_create(
            scene, &(sp_material_desc){.texture = wood, .ambient = {1.35f, 1.3f, 1.1f, 1}}),
        .glow = sp_material_create(scene, &(sp_material_desc){.unlit = true}),
    };
    sp_light_desc sun = {.direction = {0.55f, -1, 0.4f},
                         .ambient = {0.46f, 0.5f, 0.6f},
                         .diffuse = {0.66f, 0.6f, 0.48f},
                         .shadows = true,
                         .shadow_distance = 30};
    return sp_light_create(scene, &sun).id && wood.id && kit->block.id && kit->box.id &&
           kit->ball.id && kit->cone.id && kit->ring.id && kit->wood.id && kit->glow.id;
}

sp_object art_add_cat(const art *kit, sp_scene *scene, sp_object parent)
{
    enum {
        FUR = 0xff8438,
        CREAM = 0xfff2dc,
        DARK = 0x30222c
    };
    // Those off the centre line come in pairs.
    const struct {
        sp_mesh mesh;
        sp_vec3 position;
        sp_vec3 size;
        uint32_t rgb;
    } parts[] = {
        {kit->ball, {0, 0.3f, -0.02f}, {0.54f, 0.58f, 0.52f}, FUR},
        {kit->ball, {0, 0.29f, 0.1f}, {0.38f, 0.42f, 0.36f}, CREAM},
        {kit->ball, {0, 0.74f, 0.02f}, {0.64f, 0.52f, 0.54f}, FUR},
        {kit->cone, {0.2f, 1.05f, -0.04f}, {0.28f, 0.36f, 0.22f}, 0xe0642a},
        {kit->ball, {0.13f, 0.84f, 0.22f}, {0.09f, 0.12f, 0.08f}, DARK},
        {kit->ball, {0.055f, 0.72f, 0.25f}, {0.17f, 0.13f, 0.13f}, CREAM},
        {kit->ball, {0, 0.775f, 0.3f}, {0.07f, 0.05f, 0.06f}, 0xe05a70},
        {kit->ball, {0.22f, 0.42f, 0.23f}, {0.15f, 0.15f, 0.24f}, CREAM},
        {kit->ball, {0.14f, 0.05f, 0.14f}, {0.17f, 0.13f, 0.25f}, CREAM},
        {kit->ball, {0, 0.2f, -0.3f}, {0.14f, 0.14f, 0.3f}, FUR},
        {kit->ball, {0, 0.36f, -0.41f}, {0.14f, 0.38f, 0.14f}, FUR},
        {kit->ball, {0, 0.53f, -0.41f}, {0.13f, 0.17f, 0.13f}, CREAM},
    };
    sp_object cat = sp_object_create(scene, &(sp_object_desc){.parent = parent, .name = "cat"});
    for (size_t i = 0; i < sizeof parts / sizeof parts[0]; i++) {
        sp_object_desc part = {parts[i].mesh, .parent = cat, .position = parts[i].position,
                               .scale = parts[i].size, .tint = sp_color_from_hex(parts[i].rgb)};
        sp_object_create(scene, &part);
        if (part.position.x != 0) {
            part.position.x = -part.position.x;
            sp_object_create(scene, &part);
        }
    }
    return cat;
}
