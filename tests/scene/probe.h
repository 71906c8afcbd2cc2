// Reading what shaders see of a scene's environment, and skies to try it with.
#ifndef SP_TESTS_SCENE_PROBE_H
#define SP_TESTS_SCENE_PROBE_H

#include "stage.h"

#include <southpaw/environment.h>

enum {
    PROBE_SIZE = 16,
    PROBE_PIXELS = PROBE_SIZE * PROBE_SIZE
};

typedef enum probe_function {
    PROBE_DIFFUSE,
    PROBE_SPECULAR,
    PROBE_SHEEN,
    PROBE_SKY,
    PROBE_ALBEDO, // The cosine is (x + 1) / 16, and the roughness y / 15.
    PROBE_EXPOSE,
} probe_function;

typedef struct probe_query {
    probe_function function;
    float roughness;
    sp_vec3 light;
    sp_view_desc view;
} probe_query;

// The results at each pixel, which are freed when the test ends.
const sp_color *probe(sp_scene *scene, probe_query query);

// The unit direction that a pixel asks about.
sp_vec3 probe_direction(int pixel);

// The middle of a panorama's texel, as environment.h defines it.
sp_vec3 probe_panorama_direction(int x, int y, int width, int height);

// An RGBA32F panorama of the light from each direction, or a black one for NULL.
sp_image *probe_panorama(int width, int height, sp_color (*light)(sp_vec3 direction));

// Lights the scene with an image, which is then destroyed, as is our hold on its environment.
void probe_light_with(sp_scene *scene, sp_image *image, sp_environment_light light);

#endif
