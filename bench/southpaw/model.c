// The model scene: a loaded file that turns on a floor, with shadows and 4x MSAA.
#include "southpaw/scenes.h"

#include <southpaw/model.h>

#include <string.h>

typedef struct model_scene {
    sp_scene *scene;
    sp_object turntable;
} model_scene;

// The shadow map is drawn again only if something has moved.
static void draw(void *state, int frame)
{
    const model_scene *self = state;
    sp_object_set_transform(self->scene, self->turntable, sp_mat4_rotation_y(0.01f * (float)frame));
    sp_camera camera = bench_camera((sp_vec3){0.6f, 0.7f, -1.1f}, frame);
    bench_check(sp_scene_draw(self->scene, &camera, NULL));
}

// Centres the model, with a diagonal of 2. Returns the height of its base.
static float place_model(const model_scene *self, const char *path)
{
    sp_model *model = sp_model_load(self->scene, path, NULL);
    bench_check(model);
    sp_bounds bounds = sp_model_describe(model).bounds;
    float scale = 2 / sp_vec3_length(sp_bounds_size(bounds));
    sp_object_desc desc = {.parent = self->turntable,
                           .position = sp_vec3_scale(sp_bounds_center(bounds), -scale),
                           .scale = {scale, scale, scale}};
    bench_check(sp_model_place(model, &desc).id);
    return -sp_bounds_size(bounds).y * scale / 2;
}

bench_scene bench_load_scene(bench_renderer *renderer, const bench_options *options)
{
    bench_require(strcmp(options->scenes[0], "model") == 0, "the only scene here is model");
    model_scene *self = bench_alloc(1, sizeof *self);
    sp_scene *scene = sp_scene_create(renderer->device, NULL);
    self->scene = scene;
    self->turntable = sp_object_create(scene, &(sp_object_desc){0});
    sp_object_desc ground = {
        .mesh = sp_mesh_from_shape(scene, &(sp_shape){SP_SHAPE_PLANE, {4, 0, 4}}),
        .position.y = place_model(self, options->model),
    };
    sp_light_desc sun = {.direction = {0.5f, -0.8f, 0.3f},
                         .ambient = sp_rgb(0.25f, 0.25f, 0.3f),
                         .diffuse = sp_rgb(0.8f, 0.8f, 0.75f),
                         .shadows = true,
                         .shadow_distance = 5};
    bench_check(sp_object_create(scene, &ground).id && sp_light_create(scene, &sun).id);
    return (bench_scene){draw, self};
}
