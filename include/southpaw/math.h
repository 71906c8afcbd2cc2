// Vectors, matrices and rectangles, with Direct3D's conventions.
#ifndef SOUTHPAW_MATH_H
#define SOUTHPAW_MATH_H

#include <southpaw/base.h>

#ifdef __cplusplus
extern "C" {
#endif

// A point or direction in the plane.
typedef struct sp_vec2 {
    float x, y;
} sp_vec2;

// A point or direction in space: left-handed, Y up, +Z into the screen.
typedef struct sp_vec3 {
    float x, y, z;
} sp_vec3;

// A homogeneous point, or any four numbers.
typedef struct sp_vec4 {
    float x, y, z, w;
} sp_vec4;

// A matrix for row vectors, as m[row][column]. The translation is in row 3.
typedef struct sp_mat4 {
    float m[4][4];
} sp_mat4;

// A colour from 0 to 1, with straight (not premultiplied) alpha.
typedef struct sp_color {
    float r, g, b, a;
} sp_color;

// A rectangle, from its corner of least x and y.
typedef struct sp_rect {
    float x, y, width, height;
} sp_rect;

// A rectangle of whole pixels, from its top left.
typedef struct sp_irect {
    int x, y, width, height;
} sp_irect;

#ifdef __cplusplus
}
#endif

#endif
