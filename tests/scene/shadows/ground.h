// What the tests of shadow maps share: a floor at y = 0, and a way to look at it closely.
#ifndef SP_TESTS_SCENE_SHADOWS_GROUND_H
#define SP_TESTS_SCENE_SHADOWS_GROUND_H

#include "../stage.h"

enum {
    SIDE = TEST_SCREEN_SIZE,
    PIXELS = SIDE * SIDE
};

extern const struct CMUnitTest cascade_tests[];
extern const struct CMUnitTest lamp_tests[];
extern const struct CMUnitTest redrawing_tests[];

sp_object ground_floor(sp_scene *scene, float side);
sp_object ground_box(sp_scene *scene, sp_vec3 center, sp_vec3 size);
sp_object ground_ball(sp_scene *scene, sp_vec3 center, float radius);

// Looks straight down on a square of the floor, with +Z up the screen, from below all else.
sp_camera ground_camera(float x, float z, float side);

// That camera's picture, with the shadows as they stand.
const sp_image *ground_inspect(sp_scene *scene, float x, float z, float side);

// Whether the floor at a point is black, with the shadows as they stand.
bool ground_is_dark(sp_scene *scene, float x, float z);

// Draws a camera's picture, and counts the shadow maps that that took.
int ground_maps_drawn(sp_scene *scene, sp_camera camera);

#endif
