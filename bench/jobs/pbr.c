// A physically based, skinned model that writhes under a panorama.
#include "jobs/jobs.h"

#include <southpaw/animation.h>
#include <southpaw/environment.h>
#include <southpaw/pbr.h>
#include <southpaw/random.h>

#include <stdlib.h>
#include <string.h>

enum {
    JOINTS = 24,
    KEYS = 31,
    MAP_SIZE = 1024,
};

static void draw(void *scene, int frame)
{
    sp_camera camera = bench_camera((sp_vec3){0.3f, 2.2f, -1.9f}, frame);
    bench_check(sp_scene_animate(scene, 1.0f / 60) &&
                sp_scene_draw(scene, &camera, &(sp_view_desc){.show_environment = true}));
}

static sp_image *paint(sp_format format, int width, int height, sp_color (*color_at)(sp_vec2))
{
    sp_image *floats = sp_image_create(&(sp_image){SP_FORMAT_RGBA32F, width, height});
    bench_check(floats);
    sp_color *texel = floats->data;
    for (int y = 0; y < height; y++) {
        for (int x = 0; x < width; x++) {
            *texel++ = color_at((sp_vec2){(float)x / (float)width, (float)y / (float)height});
        }
    }
    sp_image *image = sp_image_convert(floats, format);
    bench_check(image);
    sp_image_destroy(floats);
    return image;
}

static sp_color sky_at(sp_vec2 at)
{
    float cloud = 0.3f * sp_noise((sp_vec3){12 * at.x, 12 * at.y, 0}, 3, 1);
    float sun = sp_vec2_length((sp_vec2){2 * at.x - 1.4f, at.y - 0.25f}) < 0.05f ? 40 : 0;
    return at.y < 0.5f ? sp_rgb(0.5f + cloud + sun, 0.7f + cloud + sun, 1.1f + sun)
                       : sp_rgb(0.35f + 0.5f * cloud, 0.3f + 0.5f * cloud, 0.2f);
}

static sp_color dents_at(sp_vec2 at)
{
    return sp_rgb(0.5f + 0.15f * sp_sin(32 * SP_PI * at.x),
                  0.5f + 0.15f * sp_sin(32 * SP_PI * at.y), 0.95f);
}

// Occlusion, roughness and metalness.
static sp_color finish_at(sp_vec2 at)
{
    return sp_rgb(0.9f + 0.1f * sp_sin(16 * SP_PI * at.y), 0.45f + 0.3f * sp_sin(4 * SP_PI * at.x),
                  at.y < 0.5f ? 1 : 0);
}

static sp_texture make_map(sp_device *device, sp_color (*color_at)(sp_vec2))
{
    sp_image *image = paint(SP_FORMAT_RGBA8, MAP_SIZE, MAP_SIZE, color_at);
    sp_texture map =
        bench_create_texture(device, &(sp_texture_desc){.image = image, .generate_mips = true});
    sp_image_destroy(image);
    return map;
}

static sp_material make_material(sp_device *device, sp_scene *scene)
{
    sp_pbr_desc desc = {.metallic = 1, .roughness = 1};
    desc.maps[SP_PBR_MAP_COLOR].texture =
        bench_upload_pattern(device, MAP_SIZE, SP_FORMAT_RGBA8_SRGB);
    desc.maps[SP_PBR_MAP_NORMAL].texture = make_map(device, dents_at);
    desc.maps[SP_PBR_MAP_METALLIC_ROUGHNESS].texture = make_map(device, finish_at);
    desc.maps[SP_PBR_MAP_OCCLUSION] = desc.maps[SP_PBR_MAP_METALLIC_ROUGHNESS];
    return sp_pbr_create(scene, &desc);
}

// A ring of 32,768 triangles, each part of which follows two neighbouring joints.
static sp_mesh make_mesh(sp_scene *scene)
{
    sp_geometry *shape = sp_geometry_create(&(sp_shape){
        SP_SHAPE_TORUS, .radius = 1.1f, .tube_radius = 0.55f, .columns = 256, .rows = 64});
    bench_check(shape);
    sp_geometry geometry = *shape;
    geometry.influences = bench_alloc((size_t)shape->vertex_count, sizeof(sp_influence));
    for (int i = 0; i < shape->vertex_count; i++) {
        float along = shape->vertices[i].uv.x * JOINTS;
        int joint = (int)along;
        float share = along - (float)joint;
        geometry.influences[i] = (sp_influence){
            {(uint16_t)(joint % JOINTS), (uint16_t)((joint + 1) % JOINTS)}, {1 - share, share}};
    }
    sp_mesh mesh = sp_mesh_create(scene, &geometry);
    free(geometry.influences);
    sp_geometry_destroy(shape);
    return mesh;
}

// A wave runs about the ring.
static sp_clip make_clip(sp_scene *scene)
{
    float times[KEYS];
    sp_vec3 positions[JOINTS][KEYS];
    sp_track tracks[JOINTS];
    for (int joint = 0; joint < JOINTS; joint++) {
        for (int key = 0; key < KEYS; key++) {
            times[key] = (float)key / (KEYS - 1);
            float phase = 2 * SP_PI * (times[key] + 3.0f * (float)joint / JOINTS);
            positions[joint][key] = (sp_vec3){0, 0.12f * sp_sin(phase), 0};
        }
        tracks[joint] = (sp_track){joint, SP_TRACK_POSITION,   SP_CURVE_LINEAR, KEYS,
                                   times, &positions[joint]->x};
    }
    return sp_clip_create(scene, &(sp_clip_desc){"Wave", tracks, JOINTS});
}

static void add_model(sp_device *device, sp_scene *scene)
{
    sp_object root = sp_object_create(scene, NULL);
    sp_object joints[JOINTS];
    for (int i = 0; i < JOINTS; i++) {
        joints[i] = sp_object_create(scene, &(sp_object_desc){.parent = root});
    }
    sp_object body = sp_object_create(
        scene, &(sp_object_desc){make_mesh(scene), make_material(device, scene), root});
    sp_skin skin = sp_skin_create(scene, &(sp_skin_desc){joints, JOINTS});
    sp_clip clip = make_clip(scene);
    sp_rig_desc rig = {joints, JOINTS, .clips = &clip, .clip_count = 1};
    bench_check(skin.id && sp_object_set_skin(scene, body, skin) &&
                sp_object_set_rig(scene, root, &rig) && sp_clip_play(scene, root, "Wave", NULL));
}

bench_scene bench_load_pbr_job(sp_device *device, const bench_options *options)
{
    if (strcmp(options->scenes[0], "pbr") != 0) {
        return (bench_scene){0};
    }
    sp_scene *scene = sp_scene_create(device, NULL);
    sp_image *panorama = paint(SP_FORMAT_RGBA32F, 1024, 512, sky_at);
    sp_environment_light light = {sp_environment_create(device, panorama)};
    sp_image_destroy(panorama);
    bench_check(light.environment && sp_scene_set_environment(scene, &light));
    bench_check(sp_light_create(scene, &(sp_light_desc){.direction = {0.5f, -0.8f, 0.3f}}).id);
    add_model(device, scene);
    return (bench_scene){draw, scene};
}
