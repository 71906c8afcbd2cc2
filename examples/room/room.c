// Three cameras in a lit room. Keys 1 to 4 choose first person, third person, free or the barrel.
#include "player.h"
#include "textures.h"

static const char *const HELP[MODE_COUNT] = {
    "First person: WASD walks, the mouse looks, Q and E roll",
    "Third person: WASD moves the crate, the mouse circles it, the wheel zooms",
    "Free: WASD flies, the mouse looks, Q and E roll",
    "Barrel: W and S roll it, A and D turn it, the mouse circles it, the wheel zooms",
};

typedef struct room_objects {
    sp_object crate;
    sp_object barrel;
} room_objects;

static sp_color grey(float level)
{
    return sp_rgb(level, level, level);
}

static bool add_lights(sp_scene *scene)
{
    sp_light_desc sun = {.direction = {0, -1, 0},
                         .ambient = grey(0.5f),
                         .diffuse = grey(0.8f),
                         .specular = grey(0.5f)};
    sp_light_desc lamp = sun;
    lamp.kind = SP_LIGHT_POINT;
    lamp.position = (sp_vec3){0, 10, 0};
    lamp.range = 25;
    lamp.attenuation = (sp_vec3){0, 0.1f, 0};
    return sp_light_create(scene, &sun).id && sp_light_create(scene, &lamp).id;
}

// Makes the mesh and the material for an object.
static bool prepare(sp_scene *scene, sp_shape shape, sp_texture texture, sp_object_desc *object)
{
    sp_material_desc material = {
        .texture = texture,
        .ambient = grey(0.5f),
        .diffuse = grey(0.6f),
        .specular = grey(0.1f),
        .power = 50,
        .alpha_mode = SP_ALPHA_COPY,
    };
    object->mesh = sp_mesh_from_shape(scene, &shape);
    object->material = sp_material_create(scene, &material);
    return object->mesh.id && object->material.id;
}

static bool add_floor_and_walls(sp_scene *scene, const room_textures *textures)
{
    static const sp_vec3 WALL_POSITIONS[4] = {{0, 3, 10}, {10, 3, 0}, {0, 3, -10}, {-10, 3, 0}};
    sp_shape floor_shape = {.kind = SP_SHAPE_PLANE, .size = {20, 0, 20}, .repeat = {5, 5}};
    sp_shape wall_shape = {.kind = SP_SHAPE_PLANE, .size = {20, 0, 8}, .repeat = {5, 1.5f}};
    sp_object_desc ground = {.name = "floor", .position = {0, -1, 0}};
    sp_object_desc wall = {.name = "wall"};
    bool ok = prepare(scene, floor_shape, textures->floor, &ground) &&
              prepare(scene, wall_shape, textures->wall, &wall) &&
              sp_object_create(scene, &ground).id;
    for (int i = 0; ok && i < 4; i++) {
        wall.rotation = sp_quat_from_euler(-SP_PI / 2, (float)i * SP_PI / 2, 0);
        wall.position = WALL_POSITIONS[i];
        ok = sp_object_create(scene, &wall).id;
    }
    return ok;
}

static bool furnish(sp_scene *scene, const char *texture_folder, room_objects *objects)
{
    sp_shape box = {.kind = SP_SHAPE_BOX, .size = {2, 2, 2}};
    sp_shape cylinder = {
        .kind = SP_SHAPE_CYLINDER, .radius = BARREL_RADIUS, .height = BARREL_LENGTH};
    sp_object_desc crate = {.name = "crate"};
    sp_object_desc barrel = {.name = "barrel"};
    room_textures textures;
    if (!room_textures_create(sp_scene_device(scene), texture_folder, &textures) ||
        !add_lights(scene) || !add_floor_and_walls(scene, &textures) ||
        !prepare(scene, box, textures.crate, &crate) ||
        !prepare(scene, cylinder, textures.barrel, &barrel)) {
        return false;
    }
    *objects = (room_objects){sp_object_create(scene, &crate), sp_object_create(scene, &barrel)};
    return objects->crate.id && objects->barrel.id;
}

static void place_objects(sp_scene *scene, const room_objects *objects, const player_state *player)
{
    bool rolling = player->mode == MODE_BARREL;
    sp_object_set_position(scene, objects->crate, player->body);
    sp_object_set_flags(scene, objects->crate, rolling ? SP_OBJECT_HIDDEN : 0);
    sp_object_set_transform(scene, objects->barrel, player_barrel_transform(player));
    sp_object_set_flags(scene, objects->barrel, rolling ? 0 : SP_OBJECT_HIDDEN);
}

// Returns false if the system has no font.
static bool draw_hud(sp_app *app, sp_sprite_batch *batch, player_mode mode, float frame_time)
{
    sp_color shadow = SP_BLACK;
    sp_text_desc text = {.position = {12, 10}, .shadow = &shadow};
    sp_backend backend = sp_device_describe(sp_app_device(app)).backend;
    sp_sprite_batch_begin(batch, &(sp_view2d){.scale = sp_app_describe(app).scale});
    bool drawn =
        sp_draw_textf(batch, &text,
                      "%s\n1 first person, 2 third person, 3 free, 4 barrel, Escape quits\n"
                      "%s, %.1f ms a frame",
                      HELP[mode], sp_backend_name(backend), frame_time * 1000);
    return sp_sprite_batch_end(batch) && drawn;
}

int main(int argc, char **argv)
{
    bool no_hud = false;
    const char *texture_folder = NULL;
    sp_app *app = sp_app_create(&(sp_app_desc){
        .argc = argc,
        .argv = argv,
        .title = "Southpaw room",
        .summary = "Three cameras in a lit room.",
        .capture_mouse = true,
        .quit_on_escape = true,
        .options = {{"no-hud", "Hide the text", .flag = &no_hud},
                    {"textures", "Read WoodCrate.dds, floor.dds and brick.dds from a folder", "DIR",
                     .text = &texture_folder}},
    });
    sp_scene *scene = sp_scene_create(sp_app_device(app), NULL);
    sp_sprite_batch *hud = sp_sprite_batch_create(sp_app_device(app), NULL);
    room_objects objects = {0};
    sp_app_check(app, scene && hud && furnish(scene, texture_folder, &objects));

    player_state player = player_create();
    float frame_time = 1.0f / 60;
    while (sp_app_frame(app)) {
        player_update(&player, sp_app_input(app), sp_app_dt(app));
        place_objects(scene, &objects, &player);
        sp_view_desc view = {.background = SP_BLACK};
        sp_app_check(app, sp_scene_draw(scene, &player.controller.camera, &view));

        frame_time = sp_lerp(frame_time, sp_app_dt(app), 0.05f);
        no_hud = no_hud || !draw_hud(app, hud, player.mode, frame_time);
    }
    sp_sprite_batch_destroy(hud);
    sp_scene_destroy(scene);
    return sp_app_destroy(app);
}
