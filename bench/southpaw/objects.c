#include "southpaw/scenes.h"

#include <southpaw/scene.h>

#include <string.h>

typedef struct object_scene {
    bench_world world;
    sp_scene *scene;
    sp_object *objects[BENCH_MAX_PARTS];
} object_scene;

static sp_color grey(float level)
{
    return sp_rgb(level, level, level);
}

static void add_lights(sp_scene *scene, const bench_world *world, bool shadows)
{
    sp_light_desc light = {
        .shadows = shadows,
        .direction = world->sun_direction,
        .ambient = grey(world->light.ambient),
        .diffuse = grey(world->light.diffuse),
        .specular = grey(world->light.specular),
    };
    bench_check(sp_light_create(scene, &light).id);
    light.kind = SP_LIGHT_POINT;
    light.shadows = false;
    light.position = world->lamp_position;
    light.range = world->lamp_range;
    light.attenuation = world->lamp_attenuation;
    bench_check(sp_light_create(scene, &light).id);
}

static sp_material make_material(sp_scene *scene, const bench_world *world, int texture)
{
    sp_material_desc desc = {
        .texture = bench_upload_texture(sp_scene_device(scene), texture),
        .ambient = grey(world->material.ambient),
        .diffuse = grey(world->material.diffuse),
        .specular = grey(world->material.specular),
        .power = world->power,
    };
    sp_material material = sp_material_create(scene, &desc);
    bench_check(material.id);
    return material;
}

static sp_object *add_part(sp_scene *scene, const bench_part *part, sp_material material,
                           sp_object parent)
{
    sp_object_desc desc = {.parent = parent,
                           .mesh = sp_mesh_from_shape(scene, &part->shape),
                           .material = material,
                           .rotation = part->rotation};
    bench_check(desc.mesh.id);
    sp_object *objects = bench_alloc((size_t)part->count, sizeof *objects);
    for (int i = 0; i < part->count; i++) {
        desc.position = part->positions[i];
        objects[i] = sp_object_create(scene, &desc);
        bench_check(objects[i].id);
    }
    return objects;
}

static void draw(void *state, int frame)
{
    const object_scene *self = state;
    sp_camera camera = bench_camera(self->world.eye, frame);
    bench_check(sp_scene_draw(self->scene, &camera, NULL));
}

static void move_and_draw(void *state, int frame)
{
    const object_scene *self = state;
    const bench_part *part = &self->world.parts[0];
    sp_mat4 transform = sp_mat4_rotation_y(0.02f * (float)frame);
    for (int i = 0; i < part->count; i++) {
        memcpy(transform.m[3], &part->positions[i], sizeof(sp_vec3));
        sp_object_set_transform(self->scene, self->objects[0][i], transform);
    }
    draw(state, frame);
}

bench_scene bench_load_objects(sp_device *device, const bench_options *options)
{
    object_scene *self = bench_alloc(1, sizeof *self);
    self->world = bench_make_world(options);
    self->scene = sp_scene_create(device, NULL);
    bench_check(self->scene);
    const bench_world *world = &self->world;
    const char *name = options->scenes[0];
    add_lights(self->scene, world, strcmp(name, "moving-shadows") == 0);
    sp_object parent = {0};
    if (strcmp(name, "moving-children") == 0) {
        parent = sp_object_create(self->scene, &(sp_object_desc){0});
        bench_check(parent.id);
    }
    sp_material materials[BENCH_MAX_TEXTURES];
    for (int i = 0; i < world->texture_count; i++) {
        materials[i] = make_material(self->scene, world, i);
    }
    for (int i = 0; i < world->part_count; i++) {
        const bench_part *part = &world->parts[i];
        self->objects[i] = add_part(self->scene, part, materials[part->texture], parent);
    }
    return (bench_scene){bench_is_moving(name) ? move_and_draw : draw, self};
}
