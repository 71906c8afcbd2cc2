#include "stage.h"

enum {
    SHADOW_SIZE = 256
};

int stage_begin(void **state)
{
    if (test_begin(state) != 0) {
        return -1;
    }
    *state = sp_scene_create(*state, &(sp_scene_desc){.shadow_size = SHADOW_SIZE});
    return *state ? 0 : -1;
}

int stage_finish(void **state)
{
    sp_scene *scene = *state;
    *state = sp_scene_device(scene);
    sp_scene_destroy(scene);
    return test_finish(state);
}

sp_mesh stage_mesh(sp_scene *scene, sp_shape shape)
{
    sp_mesh mesh = sp_mesh_from_shape(scene, &shape);
    assert_ok(mesh.id);
    return mesh;
}

sp_material stage_material(sp_scene *scene, sp_material_desc desc)
{
    sp_material material = sp_material_create(scene, &desc);
    assert_ok(material.id);
    return material;
}

sp_light stage_light(sp_scene *scene, sp_light_desc desc)
{
    sp_light light = sp_light_create(scene, &desc);
    assert_ok(light.id);
    return light;
}

sp_object stage_object(sp_scene *scene, sp_object_desc desc)
{
    sp_object object = sp_object_create(scene, &desc);
    assert_ok(object.id);
    return object;
}

sp_texture stage_texture(sp_scene *scene, int width, int height, const uint8_t *rgba, bool srgb)
{
    sp_image image = {.width = width, .height = height, .data = (void *)rgba};
    sp_texture texture = sp_texture_create(sp_scene_device(scene),
                                           &(sp_texture_desc){.image = &image, .srgb = srgb});
    assert_ok(texture.id);
    return texture;
}

sp_material stage_paint(sp_scene *scene, sp_color color)
{
    return stage_material(scene, (sp_material_desc){.color = color, .unlit = true});
}

sp_object stage_card(sp_scene *scene, sp_material material, sp_vec3 center, float side)
{
    sp_mesh mesh = stage_mesh(scene, (sp_shape){SP_SHAPE_PLANE, {side, 0, side}});
    return stage_object(
        scene, (sp_object_desc){mesh, material, .position = center, .rotation = {-1, 0, 0, 1}});
}

const sp_image *stage_shoot(sp_scene *scene, sp_camera camera, const sp_view_desc *view)
{
    sp_device *device = sp_scene_device(scene);
    assert_ok(sp_scene_draw(scene, &camera, view));
    return test_read(device, view && view->target.id ? view->target : sp_device_screen(device));
}

sp_ray stage_ray(const sp_camera *camera, int x, int y)
{
    return sp_camera_ray(camera, SCREEN, (sp_vec2){(float)x + 0.5f, (float)y + 0.5f});
}

sp_vec3 stage_random_point(uint64_t *seed, float low, float high)
{
    float x = test_random_between(seed, low, high);
    float y = test_random_between(seed, low, high);
    return (sp_vec3){x, y, test_random_between(seed, low, high)};
}

sp_mat4 stage_random_transform(uint64_t *seed, float reach)
{
    sp_vec3 scale = stage_random_point(seed, 0.4f, 2);
    scale.x *= test_random(seed) % 4 ? 1 : -1;
    sp_vec3 angles = stage_random_point(seed, -SP_PI, SP_PI);
    return sp_mat4_compose(scale, sp_quat_from_euler(angles.x, angles.y, angles.z),
                           stage_random_point(seed, -reach, reach));
}
