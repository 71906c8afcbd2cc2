#include "southpaw/scenes.h"

#include <southpaw/animation.h>

#include <stdlib.h>
#include <string.h>

enum {
    CHARACTERS = 500,
    ROW = 25,
    LIMBS = 5,
    LIMB_JOINTS = 6,
    JOINTS = LIMBS * LIMB_JOINTS,
    KEYS = 31
};

static void draw(void *scene, int frame)
{
    (void)frame;
    sp_camera camera = {.position = {0, 0, -90}};
    bench_check(sp_scene_animate(scene, 1.0f / 60) && sp_scene_draw(scene, &camera, NULL));
}

// Every joint's position, rotation and scale change at every key.
static sp_clip make_clip(sp_scene *scene, const char *name, float swing)
{
    float times[KEYS];
    sp_vec3 positions[KEYS];
    sp_quat rotations[KEYS];
    sp_vec3 scales[KEYS];
    for (int key = 0; key < KEYS; key++) {
        float wave = swing * sp_sin(2 * SP_PI * (float)key / (KEYS - 1));
        times[key] = (float)key / (KEYS - 1);
        positions[key] = (sp_vec3){0, 0.1f + 0.1f * wave, 0};
        rotations[key] = sp_quat_from_euler(wave, wave, wave);
        scales[key] = (sp_vec3){1 + 0.1f * wave, 1, 1};
    }
    const float *values[3] = {&positions[0].x, &rotations[0].x, &scales[0].x};
    sp_track tracks[3 * JOINTS];
    for (int i = 0; i < 3 * JOINTS; i++) {
        tracks[i] =
            (sp_track){i / 3, (sp_track_kind)(i % 3), SP_CURVE_LINEAR, KEYS, times, values[i % 3]};
    }
    return sp_clip_create(scene, &(sp_clip_desc){name, tracks, 3 * JOINTS});
}

// Every joint moves some of its vertices.
static sp_mesh make_mesh(sp_scene *scene)
{
    sp_geometry *shape = sp_geometry_create(&(sp_shape){SP_SHAPE_SPHERE, .columns = 8, .rows = 6});
    bench_check(shape);
    sp_geometry geometry = *shape;
    geometry.influences = bench_alloc((size_t)shape->vertex_count, sizeof(sp_influence));
    for (int i = 0; i < shape->vertex_count; i++) {
        geometry.influences[i] =
            (sp_influence){{(uint16_t)(i % JOINTS), (uint16_t)((i + 1) % JOINTS)}, {0.7f, 0.3f}};
    }
    sp_mesh mesh = sp_mesh_create(scene, &geometry);
    free(geometry.influences);
    sp_geometry_destroy(shape);
    return mesh;
}

static sp_object make_character(sp_scene *scene)
{
    sp_object root = sp_object_create(scene, NULL);
    sp_object joints[JOINTS];
    for (int i = 0; i < JOINTS; i++) {
        sp_object parent = i % LIMB_JOINTS ? joints[i - 1] : i ? joints[0] : root;
        joints[i] = sp_object_create(scene, &(sp_object_desc){.parent = parent});
    }
    sp_object body = sp_object_create(scene, &(sp_object_desc){make_mesh(scene), .parent = root});
    sp_skin skin = sp_skin_create(scene, &(sp_skin_desc){joints, JOINTS});
    sp_clip clips[2] = {make_clip(scene, "Walk", 0.2f), make_clip(scene, "Run", 0.4f)};
    sp_rig_desc rig = {joints, JOINTS, .clips = clips, .clip_count = 2};
    bench_check(skin.id && sp_object_set_skin(scene, body, skin) &&
                sp_object_set_rig(scene, root, &rig));
    return root;
}

bench_scene bench_load_crowd(sp_device *device, const bench_options *options)
{
    sp_scene *scene = sp_scene_create(device, NULL);
    sp_object first = make_character(scene);
    bool blended = strcmp(options->scenes[0], "crowd-blended") == 0;
    for (int i = 0; i < CHARACTERS; i++) {
        sp_object character = i ? sp_object_clone(scene, first) : first;
        int row = i / ROW;
        sp_vec3 position = {2 * (float)(i % ROW) - ROW, 2 * (float)row - ROW, 0};
        bench_check(sp_object_set_position(scene, character, position) &&
                    sp_clip_play(scene, character, "Walk", NULL) &&
                    sp_clip_seek(scene, character, "Walk", (float)i / CHARACTERS));
        bench_check(!blended ||
                    sp_clip_play(scene, character, "Run", &(sp_play_desc){.blend = true}));
    }
    return (bench_scene){draw, scene};
}
