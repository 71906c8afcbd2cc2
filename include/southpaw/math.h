// Vectors, matrices, quaternions and simple geometry, with Direct3D's conventions.
//
// Space is left-handed, with Y up and +Z into the screen. Vectors are rows, so transforms read
// left to right: v * world * view * projection. Angles are radians, and a positive angle turns
// clockwise as seen looking down its axis towards the origin. Clip depth runs from 0 to 1.
//
// Nothing here uses the C library's trigonometry, so results are the same bits on every platform.
// For the inline functions, that also needs -ffp-contract=off in your own build.
#ifndef SOUTHPAW_MATH_H
#define SOUTHPAW_MATH_H

#include <southpaw/base.h>

#include <math.h>

#ifdef __cplusplus
extern "C" {
#endif

#define SP_PI 3.14159265358979323846f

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

// A rotation, of unit length. All zeros also means no rotation, so it can be left out of a
// descriptor.
typedef struct sp_quat {
    float x, y, z, w;
} sp_quat;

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

// A box along the axes. It is empty if `min` exceeds `max` on any of them.
typedef struct sp_bounds {
    sp_vec3 min, max;
} sp_bounds;

// The points origin + direction * t, for t >= 0. Distances along a ray are values of t.
typedef struct sp_ray {
    sp_vec3 origin, direction;
} sp_ray;

// The points p where dot(normal, p) + d = 0. The normal points to the front.
typedef struct sp_plane {
    sp_vec3 normal;
    float d;
} sp_plane;

// What a camera sees: the left, right, bottom, top, near and far planes, all facing inwards.
typedef struct sp_frustum {
    sp_plane planes[6];
} sp_frustum;

// Scalars

// The sine of an angle. This and the next eight are their C namesakes, to within one unit in the
// last place (for angles, up to a million radians).
SP_API float sp_sin(float angle);

// The cosine of an angle.
SP_API float sp_cos(float angle);

// The tangent of an angle.
SP_API float sp_tan(float angle);

// The angle with this sine, which is first clamped to -1..1.
SP_API float sp_asin(float sine);

// The angle with this cosine, which is first clamped to -1..1.
SP_API float sp_acos(float cosine);

// The angle from +X to (x, y), from -pi to pi; 0 at the origin.
SP_API float sp_atan2(float y, float x);

// e to the power of x.
SP_API float sp_exp(float x);

// The natural logarithm.
SP_API float sp_ln(float x);

// `base` to the power of `exponent`.
SP_API float sp_pow(float base, float exponent);

// The same direction as an angle from -pi to pi.
SP_API float sp_wrap_angle(float angle);

// Degrees as radians.
static inline float sp_radians(float degrees)
{
    return degrees * (SP_PI / 180);
}

// Radians as degrees.
static inline float sp_degrees(float radians)
{
    return radians * (180 / SP_PI);
}

// The nearest value from `low` to `high`; `low` for NaN.
static inline float sp_clamp(float value, float low, float high)
{
    return value > low ? (value < high ? value : high) : low;
}

// `a` where t is 0, and `b` where t is 1.
static inline float sp_lerp(float a, float b, float t)
{
    return a + (b - a) * t;
}

// Vectors

// (x, y), for C++, which lacks compound literals.
static inline sp_vec2 sp_vec2_make(float x, float y)
{
    sp_vec2 v = {x, y};
    return v;
}

// a + b.
static inline sp_vec2 sp_vec2_add(sp_vec2 a, sp_vec2 b)
{
    return sp_vec2_make(a.x + b.x, a.y + b.y);
}

// a - b.
static inline sp_vec2 sp_vec2_subtract(sp_vec2 a, sp_vec2 b)
{
    return sp_vec2_make(a.x - b.x, a.y - b.y);
}

// v times a number.
static inline sp_vec2 sp_vec2_scale(sp_vec2 v, float factor)
{
    return sp_vec2_make(v.x * factor, v.y * factor);
}

// The dot product.
static inline float sp_vec2_dot(sp_vec2 a, sp_vec2 b)
{
    return a.x * b.x + a.y * b.y;
}

// The length.
static inline float sp_vec2_length(sp_vec2 v)
{
    return sqrtf(sp_vec2_dot(v, v));
}

// `a` where t is 0, and `b` where t is 1.
static inline sp_vec2 sp_vec2_lerp(sp_vec2 a, sp_vec2 b, float t)
{
    return sp_vec2_make(sp_lerp(a.x, b.x, t), sp_lerp(a.y, b.y, t));
}

// The unit vector along v, or zero if v has no direction.
SP_API sp_vec2 sp_vec2_normalize(sp_vec2 v);

// v turned from +X towards +Y, which is clockwise on the screen.
SP_API sp_vec2 sp_vec2_rotate(sp_vec2 v, float angle);

// (x, y, z), for C++, which lacks compound literals.
static inline sp_vec3 sp_vec3_make(float x, float y, float z)
{
    sp_vec3 v = {x, y, z};
    return v;
}

// a + b.
static inline sp_vec3 sp_vec3_add(sp_vec3 a, sp_vec3 b)
{
    return sp_vec3_make(a.x + b.x, a.y + b.y, a.z + b.z);
}

// a - b.
static inline sp_vec3 sp_vec3_subtract(sp_vec3 a, sp_vec3 b)
{
    return sp_vec3_make(a.x - b.x, a.y - b.y, a.z - b.z);
}

// The product of each pair of components.
static inline sp_vec3 sp_vec3_multiply(sp_vec3 a, sp_vec3 b)
{
    return sp_vec3_make(a.x * b.x, a.y * b.y, a.z * b.z);
}

// v times a number.
static inline sp_vec3 sp_vec3_scale(sp_vec3 v, float factor)
{
    return sp_vec3_make(v.x * factor, v.y * factor, v.z * factor);
}

// The lesser of each pair of components; a's where b's is NaN.
static inline sp_vec3 sp_vec3_min(sp_vec3 a, sp_vec3 b)
{
    return sp_vec3_make(b.x < a.x ? b.x : a.x, b.y < a.y ? b.y : a.y, b.z < a.z ? b.z : a.z);
}

// The greater of each pair of components; a's where b's is NaN.
static inline sp_vec3 sp_vec3_max(sp_vec3 a, sp_vec3 b)
{
    return sp_vec3_make(b.x > a.x ? b.x : a.x, b.y > a.y ? b.y : a.y, b.z > a.z ? b.z : a.z);
}

// The dot product.
static inline float sp_vec3_dot(sp_vec3 a, sp_vec3 b)
{
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

// The cross product: X cross Y is Z.
static inline sp_vec3 sp_vec3_cross(sp_vec3 a, sp_vec3 b)
{
    return sp_vec3_make(a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x);
}

// The length.
static inline float sp_vec3_length(sp_vec3 v)
{
    return sqrtf(sp_vec3_dot(v, v));
}

// The distance between two points.
static inline float sp_vec3_distance(sp_vec3 a, sp_vec3 b)
{
    return sp_vec3_length(sp_vec3_subtract(a, b));
}

// `a` where t is 0, and `b` where t is 1.
static inline sp_vec3 sp_vec3_lerp(sp_vec3 a, sp_vec3 b, float t)
{
    return sp_vec3_make(sp_lerp(a.x, b.x, t), sp_lerp(a.y, b.y, t), sp_lerp(a.z, b.z, t));
}

// The unit vector along v, however long or short, or zero if v has no direction.
SP_API sp_vec3 sp_vec3_normalize(sp_vec3 v);

// v turned by a rotation.
SP_API sp_vec3 sp_vec3_rotate(sp_vec3 v, sp_quat rotation);

// (point, 1) * m, divided by its w.
SP_API sp_vec3 sp_vec3_transform_point(sp_vec3 point, sp_mat4 m);

// (direction, 0) * m. For a surface normal, use sp_mat4_normal()'s matrix and then normalize.
SP_API sp_vec3 sp_vec3_transform_direction(sp_vec3 direction, sp_mat4 m);

// Where a point lands in a viewport: pixels from the top left, and depth from 0 to 1.
SP_API sp_vec3 sp_vec3_project(sp_vec3 point, sp_rect viewport, sp_mat4 view_projection);

// The inverse of sp_vec3_project().
SP_API sp_vec3 sp_vec3_unproject(sp_vec3 pixel, sp_rect viewport, sp_mat4 view_projection);

// (x, y, z, w), for C++, which lacks compound literals.
static inline sp_vec4 sp_vec4_make(float x, float y, float z, float w)
{
    sp_vec4 v = {x, y, z, w};
    return v;
}

// a + b.
static inline sp_vec4 sp_vec4_add(sp_vec4 a, sp_vec4 b)
{
    return sp_vec4_make(a.x + b.x, a.y + b.y, a.z + b.z, a.w + b.w);
}

// a - b.
static inline sp_vec4 sp_vec4_subtract(sp_vec4 a, sp_vec4 b)
{
    return sp_vec4_make(a.x - b.x, a.y - b.y, a.z - b.z, a.w - b.w);
}

// v times a number.
static inline sp_vec4 sp_vec4_scale(sp_vec4 v, float factor)
{
    return sp_vec4_make(v.x * factor, v.y * factor, v.z * factor, v.w * factor);
}

// The dot product.
static inline float sp_vec4_dot(sp_vec4 a, sp_vec4 b)
{
    return a.x * b.x + a.y * b.y + a.z * b.z + a.w * b.w;
}

// v * m.
SP_API sp_vec4 sp_vec4_transform(sp_vec4 v, sp_mat4 m);

// Quaternions

// No rotation.
SP_API sp_quat sp_quat_identity(void);

// A turn about an axis of any length; no rotation if the axis is zero.
SP_API sp_quat sp_quat_from_axis(sp_vec3 axis, float angle);

// Roll about Z, then pitch about X, then yaw about Y. Positive yaw turns +Z to the right, and
// positive pitch turns it down.
SP_API sp_quat sp_quat_from_euler(float pitch, float yaw, float roll);

// The rotation that takes +Z to `forward`, and +Y as near as it can to `up`.
SP_API sp_quat sp_quat_look(sp_vec3 forward, sp_vec3 up);

// Rotation `a`, then rotation `b`: the same order as matrices.
SP_API sp_quat sp_quat_multiply(sp_quat a, sp_quat b);

// The opposite rotation.
SP_API sp_quat sp_quat_inverse(sp_quat q);

// q at unit length, which many multiplications wear away.
SP_API sp_quat sp_quat_normalize(sp_quat q);

// `a` where t is 0, and `b` where t is 1, turning the shorter way at a steady rate.
SP_API sp_quat sp_quat_slerp(sp_quat a, sp_quat b, float t);

// Matrices

// The matrix that changes nothing.
SP_API sp_mat4 sp_mat4_identity(void);

// Moves by an offset.
SP_API sp_mat4 sp_mat4_translation(sp_vec3 offset);

// Scales along each axis.
SP_API sp_mat4 sp_mat4_scaling(sp_vec3 scale);

// Turns by a rotation.
SP_API sp_mat4 sp_mat4_rotation(sp_quat rotation);

// Turns +Y towards +Z.
SP_API sp_mat4 sp_mat4_rotation_x(float angle);

// Turns +Z towards +X.
SP_API sp_mat4 sp_mat4_rotation_y(float angle);

// Turns +X towards +Y.
SP_API sp_mat4 sp_mat4_rotation_z(float angle);

// Scales, then rotates, then translates.
SP_API sp_mat4 sp_mat4_compose(sp_vec3 scale, sp_quat rotation, sp_vec3 translation);

// Undoes sp_mat4_compose(). A mirror becomes a negative X scale; shear and perspective are lost.
SP_API void sp_mat4_decompose(sp_mat4 m, sp_vec3 *scale, sp_quat *rotation, sp_vec3 *translation);

// Transform `a`, then transform `b`.
SP_API sp_mat4 sp_mat4_multiply(sp_mat4 a, sp_mat4 b);

// Swaps rows and columns.
SP_API sp_mat4 sp_mat4_transpose(sp_mat4 m);

// The determinant, which is negative for a world matrix that mirrors.
SP_API float sp_mat4_determinant(sp_mat4 m);

// The inverse, or all zeros if there is none.
SP_API sp_mat4 sp_mat4_inverse(sp_mat4 m);

// The matrix for the normals of an object placed by `world`: its inverse transpose, times some
// positive factor. It also exists for an object that is scaled flat.
SP_API sp_mat4 sp_mat4_normal(sp_mat4 world);

// A view from `eye` towards `target`. It is always finite and orthonormal: it looks along +Z if
// the two are equal, and picks another `up` if that is zero or lies along the line of sight.
SP_API sp_mat4 sp_mat4_look_at(sp_vec3 eye, sp_vec3 target, sp_vec3 up);

// sp_mat4_look_at() for right-handed space, where the view looks along -Z.
SP_API sp_mat4 sp_mat4_look_at_rh(sp_vec3 eye, sp_vec3 target, sp_vec3 up);

// A perspective projection. `fov_y` is the whole vertical angle; `aspect` is width / height.
SP_API sp_mat4 sp_mat4_perspective(float fov_y, float aspect, float near_z, float far_z);

// sp_mat4_perspective() for right-handed space. The distances are still positive.
SP_API sp_mat4 sp_mat4_perspective_rh(float fov_y, float aspect, float near_z, float far_z);

// A parallel projection of a box. For y down, make `bottom` the greater.
SP_API sp_mat4 sp_mat4_orthographic(float left, float right, float bottom, float top, float near_z,
                                    float far_z);

// sp_mat4_orthographic() for right-handed space.
SP_API sp_mat4 sp_mat4_orthographic_rh(float left, float right, float bottom, float top,
                                       float near_z, float far_z);

// Geometry

// Whether a point is in a rectangle, counting its left and top edges but not the other two.
SP_API bool sp_rect_contains(sp_rect rect, sp_vec2 point);

// Whether two rectangles share any area.
SP_API bool sp_rect_overlaps(sp_rect a, sp_rect b);

// Bounds that hold nothing, to add points to.
SP_API sp_bounds sp_bounds_empty(void);

// Whether bounds hold nothing. A single point is not empty.
SP_API bool sp_bounds_is_empty(sp_bounds bounds);

// Bounds grown to hold a point.
static inline sp_bounds sp_bounds_add(sp_bounds bounds, sp_vec3 point)
{
    sp_bounds grown = {sp_vec3_min(bounds.min, point), sp_vec3_max(bounds.max, point)};
    return grown;
}

// The least bounds that hold both.
static inline sp_bounds sp_bounds_merge(sp_bounds a, sp_bounds b)
{
    sp_bounds both = {sp_vec3_min(a.min, b.min), sp_vec3_max(a.max, b.max)};
    return both;
}

// The middle of bounds that are not empty.
static inline sp_vec3 sp_bounds_center(sp_bounds bounds)
{
    return sp_vec3_scale(sp_vec3_add(bounds.min, bounds.max), 0.5f);
}

// The width, height and depth of bounds that are not empty.
static inline sp_vec3 sp_bounds_size(sp_bounds bounds)
{
    return sp_vec3_subtract(bounds.max, bounds.min);
}

// The least bounds around a box that has been through a matrix without perspective.
SP_API sp_bounds sp_bounds_transform(sp_bounds bounds, sp_mat4 m);

// Whether a point is in or on a box.
SP_API bool sp_bounds_contains(sp_bounds bounds, sp_vec3 point);

// Whether two boxes share any point.
SP_API bool sp_bounds_overlaps(sp_bounds a, sp_bounds b);

// The plane through a point, with a normal of any length.
SP_API sp_plane sp_plane_from_point(sp_vec3 point, sp_vec3 normal);

// How far a point is in front of a plane that has a unit normal; negative if behind.
static inline float sp_plane_distance(sp_plane plane, sp_vec3 point)
{
    return sp_vec3_dot(plane.normal, point) + plane.d;
}

// The ray from the near plane through a position in a viewport, with a unit direction.
// The centre of the top left pixel is (0.5, 0.5).
SP_API sp_ray sp_ray_from_pixel(sp_vec2 pixel, sp_rect viewport, sp_mat4 view_projection);

// The point at a distance along a ray.
static inline sp_vec3 sp_ray_at(sp_ray ray, float distance)
{
    return sp_vec3_add(ray.origin, sp_vec3_scale(ray.direction, distance));
}

// Whether a ray meets either side of a plane. In this and the next three, `distance` may be NULL,
// and is set only by a hit.
SP_API bool sp_ray_hits_plane(sp_ray ray, sp_plane plane, float *distance);

// Whether a ray meets a solid box. From inside, the distance is 0.
SP_API bool sp_ray_hits_bounds(sp_ray ray, sp_bounds bounds, float *distance);

// Whether a ray meets a solid sphere. From inside, the distance is 0.
SP_API bool sp_ray_hits_sphere(sp_ray ray, sp_vec3 center, float radius, float *distance);

// Whether a ray meets either side of a triangle.
SP_API bool sp_ray_hits_triangle(sp_ray ray, sp_vec3 a, sp_vec3 b, sp_vec3 c, float *distance);

// The frustum of a matrix, with unit normals, in the space that the matrix takes points from.
SP_API sp_frustum sp_frustum_from_matrix(sp_mat4 view_projection);

// False if a box is wholly behind one of the planes. A box just off a corner may give true.
SP_API bool sp_frustum_overlaps_bounds(sp_frustum frustum, sp_bounds bounds);

// As sp_frustum_overlaps_bounds(), for a sphere. A radius of 0 tests a point.
SP_API bool sp_frustum_overlaps_sphere(sp_frustum frustum, sp_vec3 center, float radius);

// Colours

// A colour with alpha.
static inline sp_color sp_rgba(float r, float g, float b, float a)
{
    sp_color color = {r, g, b, a};
    return color;
}

// An opaque colour.
static inline sp_color sp_rgb(float r, float g, float b)
{
    return sp_rgba(r, g, b, 1);
}

// Named colours. In C each is a compound literal, so &SP_RED is a pointer to red.
#ifdef __cplusplus
#define SP_COLOR(r, g, b, a) sp_rgba(r, g, b, a)
#else
#define SP_COLOR(r, g, b, a) ((sp_color){r, g, b, a})
#endif
#define SP_TRANSPARENT SP_COLOR(0, 0, 0, 0)
#define SP_BLACK SP_COLOR(0, 0, 0, 1)
#define SP_WHITE SP_COLOR(1, 1, 1, 1)
#define SP_RED SP_COLOR(1, 0, 0, 1)
#define SP_GREEN SP_COLOR(0, 1, 0, 1)
#define SP_BLUE SP_COLOR(0, 0, 1, 1)
#define SP_YELLOW SP_COLOR(1, 1, 0, 1)

// An opaque colour, written as 0xRRGGBB.
SP_API sp_color sp_color_from_hex(uint32_t rgb);

// `a` where t is 0, and `b` where t is 1.
SP_API sp_color sp_color_lerp(sp_color a, sp_color b, float t);

// An sRGB colour, as a colour picker shows it, in linear light. Alpha is kept.
SP_API sp_color sp_color_to_linear(sp_color srgb);

// The inverse of sp_color_to_linear().
SP_API sp_color sp_color_to_srgb(sp_color linear);

#ifdef __cplusplus
}
#endif

#endif
