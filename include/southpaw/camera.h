// Cameras, as plain values. controller.h moves them with the mouse and keys.
#ifndef SOUTHPAW_CAMERA_H
#define SOUTHPAW_CAMERA_H

#include <southpaw/math.h>

#ifdef __cplusplus
extern "C" {
#endif

// How a camera flattens what it sees. The other dimension follows the viewport's shape.
typedef enum sp_projection {
    SP_PROJECTION_PERSPECTIVE,            // `fov` is the vertical angle.
    SP_PROJECTION_PERSPECTIVE_HORIZONTAL, // `fov` is the horizontal angle.
    SP_PROJECTION_ORTHOGRAPHIC,           // `height` units fill the viewport from top to bottom.
} sp_projection;

// A point of view. Zero stands at the origin and looks along +Z.
//
// A camera knows no size, so it follows a window by itself. The calls that need one take the
// `size` of the whole target in pixels, and their pixels count from the target's top left.
typedef struct sp_camera {
    sp_vec3 position;
    sp_quat rotation; // Of any length; zero is no rotation.
    sp_projection projection;
    float fov;        // In radians, below pi. Default 60 degrees.
    float height;     // Default 10.
    float near_z;     // Default 0.1, or 0 if orthographic.
    float far_z;      // Default 1000. It may be INFINITY, unless orthographic.
    sp_rect viewport; // The part of the target to fill, in fractions of it. Default: all.
} sp_camera;

// A camera's unit axes in the world.
typedef struct sp_axes {
    sp_vec3 right;
    sp_vec3 up;
    sp_vec3 look;
} sp_axes;

// Turns a camera toward a point. A zero `up` means +Y. The result is always a proper rotation: a
// target at the camera's position keeps its direction, and a useless `up` keeps its heading.
SP_API void sp_camera_look_at(sp_camera *camera, sp_vec3 target, sp_vec3 up);

// Turns a camera along a direction, in the same way.
SP_API void sp_camera_look_to(sp_camera *camera, sp_vec3 direction, sp_vec3 up);

// Rolls a camera about its look axis; a positive angle leans it to the left. After a look-at or
// look-to with a zero `up`, this aims a camera by a roll angle.
SP_API void sp_camera_roll(sp_camera *camera, float angle);

// The right, up and look axes.
SP_API sp_axes sp_camera_axes(const sp_camera *camera);

// The viewport in whole pixels. Cameras that share an edge neither overlap nor leave a gap.
SP_API sp_rect sp_camera_viewport(const sp_camera *camera, sp_vec2 size);

// The frustum's width and height at a distance along the look axis, such as the near or far plane.
SP_API sp_vec2 sp_camera_extent(const sp_camera *camera, sp_vec2 size, float distance);

// From the world to view space.
SP_API sp_mat4 sp_camera_view(const sp_camera *camera);

// From view space to clip space.
SP_API sp_mat4 sp_camera_projection(const sp_camera *camera, sp_vec2 size);

// From the world to clip space.
SP_API sp_mat4 sp_camera_view_projection(const sp_camera *camera, sp_vec2 size);

// The pixel (x, y) at which a point shows, and its depth (z). The depth is within 0 to 1 only for
// a point between the near and far planes.
SP_API sp_vec3 sp_camera_project(const sp_camera *camera, sp_vec2 size, sp_vec3 point);

// The point that shows at a pixel (x, y) with a depth (z): the reverse of sp_camera_project().
SP_API sp_vec3 sp_camera_unproject(const sp_camera *camera, sp_vec2 size, sp_vec3 pixel);

// The ray through a pixel position, from the near plane, with a unit direction.
SP_API sp_ray sp_camera_ray(const sp_camera *camera, sp_vec2 size, sp_vec2 pixel);

#ifdef __cplusplus
}
#endif

#endif
