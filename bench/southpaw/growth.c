// Scenes with many of one thing, whose number follows --scale.
#include "southpaw/scenes.h"

#include <southpaw/animation.h>
#include <southpaw/random.h>
#include <southpaw/text.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct growing_scene {
    sp_scene *scene;
    sp_sprite_batch *batch;
    sp_object *moving;
    int count;
    sp_bounds room; // For those that move.
} growing_scene;

static const sp_bounds field = {{-10, 0, -6}, {10, 1, 8}};

static void draw_objects(void *state, int frame)
{
    const growing_scene *self = state;
    sp_mat4 turn = sp_mat4_rotation_y(0.01f * (float)frame);
    sp_random dice = {1};
    for (int i = 0; i < self->count; i++) {
        sp_mat4 place =
            sp_mat4_multiply(turn, sp_mat4_translation(sp_random_point(&dice, self->room)));
        bench_check(sp_object_set_transform(self->scene, self->moving[i], place));
    }
    sp_camera camera = bench_camera((sp_vec3){0, 12, -12}, frame);
    bench_check(sp_scene_draw(self->scene, &camera, NULL));
}

// Small boxes, which all turn.
static void add_boxes(growing_scene *self, int count, bool own_materials)
{
    sp_mesh box = sp_mesh_from_shape(self->scene, &(sp_shape){SP_SHAPE_BOX, {0.05f, 0.05f, 0.05f}});
    self->moving = bench_alloc((size_t)count, sizeof *self->moving);
    self->room = field;
    sp_random dice = {1};
    for (; self->count < count; self->count++) {
        sp_object_desc desc = {box};
        if (own_materials) {
            sp_material_desc paint = {.color = sp_rgb(sp_random_between(&dice, 0, 1), 0.5f, 0.5f)};
            desc.material = sp_material_create(self->scene, &paint);
        }
        self->moving[self->count] = sp_object_create(self->scene, &desc);
    }
}

static void add_lights(const growing_scene *self, int count)
{
    sp_mesh floor = sp_mesh_from_shape(self->scene, &(sp_shape){SP_SHAPE_PLANE, {30, 0, 30}});
    sp_object_create(self->scene, &(sp_object_desc){floor});
    sp_random dice = {1};
    for (int i = 0; i < count; i++) {
        sp_light_desc lamp = {SP_LIGHT_POINT, sp_random_point(&dice, field),
                              .diffuse = sp_rgb(0.1f, 0.1f, 0.1f), .range = 1.5f};
        bench_check(sp_light_create(self->scene, &lamp).id);
    }
}

// One skin, with two vertices for each joint. Its joints hang in chains of ten, and all turn.
static void add_skeleton(growing_scene *self, int count)
{
    sp_scene *scene = self->scene;
    self->moving = bench_alloc((size_t)count, sizeof *self->moving);
    for (int i = 0; i < count; i++) {
        sp_object_desc joint = {.parent = i % 10 ? self->moving[i - 1] : (sp_object){0}};
        self->moving[self->count++] = sp_object_create(scene, &joint);
    }
    sp_geometry *shape = sp_geometry_create(
        &(sp_shape){SP_SHAPE_SPHERE, .radius = 2, .columns = count / 50, .rows = 100});
    bench_check(shape);
    sp_geometry geometry = *shape;
    geometry.influences = bench_alloc((size_t)shape->vertex_count, sizeof(sp_influence));
    for (int i = 0; i < shape->vertex_count; i++) {
        geometry.influences[i] = (sp_influence){{(uint16_t)(i % count / 10 * 10)}, {1}};
    }
    sp_object body = sp_object_create(scene, &(sp_object_desc){sp_mesh_create(scene, &geometry)});
    sp_skin skin = sp_skin_create(scene, &(sp_skin_desc){self->moving, count});
    bench_check(sp_object_set_skin(scene, body, skin));
    free(geometry.influences);
    sp_geometry_destroy(shape);
}

// Lines of 50 glyphs, which all change with every frame.
static void draw_lines(void *state, int frame)
{
    const growing_scene *self = state;
    bench_check(sp_sprite_batch_begin(self->batch, &(sp_view2d){.clear = &SP_BLACK}));
    for (int i = 0; i < self->count; i++) {
        char line[64];
        snprintf(line, sizeof line, "Pack-my-box-with-five-dozen-liquor-jugs-%05d%05d", i, frame);
        sp_text_desc desc = {.position = sp_vec2_make(i % 3 * 400, i * 7 % 700)};
        bench_check(sp_draw_text(self->batch, &desc, line));
    }
    bench_check(sp_sprite_batch_end(self->batch));
}

bench_scene bench_load_scene(bench_renderer *renderer, const bench_options *options)
{
    const char *name = options->scenes[0];
    growing_scene *self = bench_alloc(1, sizeof *self);
    if (strcmp(name, "glyphs") == 0) {
        self->batch = sp_sprite_batch_create(renderer->device, NULL);
        self->count = 200 * options->scale;
        return (bench_scene){draw_lines, self};
    }
    self->scene = sp_scene_create(renderer->device, NULL);
    if (strcmp(name, "objects") == 0) {
        add_boxes(self, 10000 * options->scale, false);
    } else if (strcmp(name, "materials") == 0) {
        add_boxes(self, 2000 * options->scale, true);
    } else if (strcmp(name, "lights") == 0) {
        add_lights(self, 400 * options->scale);
    } else {
        bench_require(strcmp(name, "joints") == 0, "there is no scene \"%s\" here", name);
        add_skeleton(self, 5000 * options->scale);
    }
    return (bench_scene){draw_objects, self};
}
