// What the scene's tests share.
#ifndef SP_TESTS_SCENE_STAGE_H
#define SP_TESTS_SCENE_STAGE_H

#include "conformance/harness.h"

#include <southpaw/controller.h>

#define STEP (1.0f / 255)
#define SCREEN ((sp_vec2){TEST_SCREEN_SIZE, TEST_SCREEN_SIZE})

// Looks along +Z from z = -10. A unit is 8 pixels, and the origin is the middle of the screen.
#define FRONT_CAMERA                                                                               \
    ((sp_camera){.position = {0, 0, -10}, .projection = SP_PROJECTION_ORTHOGRAPHIC, .height = 8})

// An entry of a test list. The test's `*state` is an empty sp_scene on a fresh device.
#define scene_test(function)                                                                       \
    cmocka_unit_test_prestate_setup_teardown(function, stage_begin, stage_finish, #function)
int stage_begin(void **state);
int stage_finish(void **state);

#define assert_vec3(actual, x_, y_, z_, tolerance)                                                 \
    assert_near(sp_vec3_distance(actual, (sp_vec3){x_, y_, z_}), 0, tolerance)

// These fail the test instead of returning zero.
sp_mesh stage_mesh(sp_scene *scene, sp_shape shape);
sp_material stage_material(sp_scene *scene, sp_material_desc desc);
sp_light stage_light(sp_scene *scene, sp_light_desc desc);
sp_object stage_object(sp_scene *scene, sp_object_desc desc);
sp_texture stage_texture(sp_scene *scene, int width, int height, const uint8_t *rgba, bool srgb);

// An unlit material of one colour.
sp_material stage_paint(sp_scene *scene, sp_color color);

// Adds a square that faces -Z, with its texture upright.
sp_object stage_card(sp_scene *scene, sp_material material, sp_vec3 center, float side);

// Draws to the screen, or to the view's target, and reads it. `view` may be NULL.
const sp_image *stage_shoot(sp_scene *scene, sp_camera camera, const sp_view_desc *view);

// The ray through the centre of a pixel of the screen.
sp_ray stage_ray(const sp_camera *camera, int x, int y);

// A point whose coordinates are each from `low` to `high`.
sp_vec3 stage_random_point(uint64_t *seed, float low, float high);

// A rotation, a move of up to `reach` on each axis, and a stretch that may mirror.
sp_mat4 stage_random_transform(uint64_t *seed, float reach);

#endif
