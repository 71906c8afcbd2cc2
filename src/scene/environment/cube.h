// Directions and places on a cube map, as in Direct3D.
#ifndef SP_SCENE_ENVIRONMENT_CUBE_H
#define SP_SCENE_ENVIRONMENT_CUBE_H

#include <southpaw/math.h>

enum {
    SP_CUBE_FACES = 6
};

// A face, and a place on it from 0 to 1.
typedef struct sp_cube_place {
    int face;
    float u;
    float v;
} sp_cube_place;

// The middle of a texel.
static inline sp_cube_place sp_cube_texel(int face, int x, int y, int size)
{
    return (sp_cube_place){face, ((float)x + 0.5f) / (float)size, ((float)y + 0.5f) / (float)size};
}

// On the cube that reaches from -1 to 1.
static inline sp_vec3 sp_cube_point(sp_cube_place place)
{
    float s = 2 * place.u - 1;
    float t = 2 * place.v - 1;
    float side = place.face & 1 ? -1.0f : 1.0f;
    if (place.face < 2) {
        return (sp_vec3){side, -t, -side * s};
    }
    return place.face < 4 ? (sp_vec3){s, side, side * t} : (sp_vec3){side * s, -t, side};
}

static inline sp_vec3 sp_cube_direction(sp_cube_place place)
{
    sp_vec3 point = sp_cube_point(place);
    return sp_vec3_scale(point, 1 / sqrtf(sp_vec3_dot(point, point)));
}

static inline sp_cube_place sp_cube_find(sp_vec3 direction)
{
    float x = fabsf(direction.x);
    float y = fabsf(direction.y);
    float z = fabsf(direction.z);
    sp_cube_place place;
    if (x >= y && x >= z) {
        place = (sp_cube_place){direction.x < 0, -direction.z / direction.x, -direction.y / x};
    } else if (y >= z) {
        place = (sp_cube_place){2 + (direction.y < 0), direction.x / y, direction.z / direction.y};
    } else {
        place = (sp_cube_place){4 + (direction.z < 0), direction.x / direction.z, -direction.y / z};
    }
    return (sp_cube_place){place.face, place.u / 2 + 0.5f, place.v / 2 + 0.5f};
}

#endif
