// A photographer's studio: a grey room, darker below, with soft lamps on every side, so that a
// model has shape and highlights from wherever it is seen.
#include "base/memory.h"
#include "scene/environment/cube.h"
#include "scene/environment/source.h"

#define FLOOR 0.22f
#define WALL 0.42f
#define CEILING 0.6f

// The share of a lamp's half width over which its edge fades.
#define SOFTNESS 0.25f

// A rectangle that faces the middle of the room, from a distance of 1.
typedef struct lamp {
    sp_vec3 toward;
    float half_width;
    float half_height;
    float radiance;
} lamp;

// A camera is usually towards -Z, and has the first lamp above its left shoulder.
static const lamp lamps[] = {
    {{-0.55f, 0.6f, -0.65f}, 0.36f, 0.28f, 7.0f}, {{0.85f, 0.2f, -0.5f}, 0.2f, 0.42f, 3.0f},
    {{0.45f, 0.5f, 0.8f}, 0.34f, 0.22f, 5.5f},    {{-0.85f, 0.15f, 0.5f}, 0.1f, 0.5f, 4.0f},
    {{0.1f, 1.0f, 0.05f}, 0.3f, 0.3f, 1.6f},
};

typedef struct lamp_axes {
    sp_vec3 toward;
    sp_vec3 across; // These two give 1 at its edges.
    sp_vec3 up;
} lamp_axes;

static float smooth_step(float value)
{
    float t = sp_clamp(value, 0, 1);
    return t * t * (3 - 2 * t);
}

static lamp_axes axes_of(const lamp *light)
{
    sp_vec3 toward = sp_vec3_normalize(light->toward);
    sp_vec3 across = sp_vec3_normalize((sp_vec3){toward.z, 0, -toward.x});
    return (lamp_axes){toward, sp_vec3_scale(across, 1 / light->half_width),
                       sp_vec3_scale(sp_vec3_cross(toward, across), 1 / light->half_height)};
}

static float coverage(const lamp_axes *axes, sp_vec3 direction)
{
    float depth = sp_vec3_dot(direction, axes->toward);
    float x = fabsf(sp_vec3_dot(direction, axes->across));
    float y = fabsf(sp_vec3_dot(direction, axes->up));
    if (x >= depth || y >= depth) {
        return 0;
    }
    return smooth_step((1 - x / depth) / SOFTNESS) * smooth_step((1 - y / depth) / SOFTNESS);
}

static float room(float height)
{
    return FLOOR + (WALL - FLOOR) * smooth_step(height * 3 + 0.7f) +
           (CEILING - WALL) * smooth_step(height);
}

sp_image *sp_studio_image(int size)
{
    sp_image *image = sp_image_create(
        &(sp_image){.format = SP_FORMAT_RGBA32F, .width = size, .height = size, .cube = true});
    if (!image) {
        return NULL;
    }
    lamp_axes axes[SP_COUNT_OF(lamps)];
    for (size_t i = 0; i < SP_COUNT_OF(lamps); i++) {
        axes[i] = axes_of(&lamps[i]);
    }
    sp_color *texel = image->data;
    for (int row = 0; row < SP_CUBE_FACES * size; row++) {
        for (int x = 0; x < size; x++) {
            sp_vec3 direction = sp_cube_direction(sp_cube_texel(row / size, x, row % size, size));
            float light = room(direction.y);
            for (size_t i = 0; i < SP_COUNT_OF(lamps); i++) {
                light += lamps[i].radiance * coverage(&axes[i], direction);
            }
            *texel++ = sp_rgb(light, light, light);
        }
    }
    return image;
}
