// Views, projections, and moving between the world and a viewport.
#include "math/basis.h"

static sp_mat4 view_along(sp_vec3 eye, sp_vec3 forward, sp_vec3 up)
{
    sp_basis basis = sp_basis_look(forward, up);
    sp_vec3 x = basis.right;
    sp_vec3 y = basis.up;
    sp_vec3 z = basis.forward;
    return (sp_mat4){{
        {x.x, y.x, z.x, 0},
        {x.y, y.y, z.y, 0},
        {x.z, y.z, z.z, 0},
        {-sp_vec3_dot(x, eye), -sp_vec3_dot(y, eye), -sp_vec3_dot(z, eye), 1},
    }};
}

sp_mat4 sp_mat4_look_at(sp_vec3 eye, sp_vec3 target, sp_vec3 up)
{
    return view_along(eye, sp_vec3_subtract(target, eye), up);
}

sp_mat4 sp_mat4_look_at_rh(sp_vec3 eye, sp_vec3 target, sp_vec3 up)
{
    return view_along(eye, sp_vec3_subtract(eye, target), up);
}

static sp_mat4 right_handed(sp_mat4 projection)
{
    projection.m[2][2] = -projection.m[2][2];
    projection.m[2][3] = -projection.m[2][3];
    return projection;
}

sp_mat4 sp_mat4_perspective(float fov_y, float aspect, float near_z, float far_z)
{
    float zoom = 1 / sp_tan(fov_y / 2);
    float depth = isinf(far_z) ? 1 : far_z / (far_z - near_z);
    return (sp_mat4){{
        {zoom / aspect, 0, 0, 0},
        {0, zoom, 0, 0},
        {0, 0, depth, 1},
        {0, 0, -near_z * depth, 0},
    }};
}

sp_mat4 sp_mat4_perspective_rh(float fov_y, float aspect, float near_z, float far_z)
{
    return right_handed(sp_mat4_perspective(fov_y, aspect, near_z, far_z));
}

sp_mat4 sp_mat4_orthographic(float left, float right, float bottom, float top, float near_z,
                             float far_z)
{
    sp_vec3 size = {right - left, top - bottom, far_z - near_z};
    return (sp_mat4){{
        {2 / size.x, 0, 0, 0},
        {0, 2 / size.y, 0, 0},
        {0, 0, 1 / size.z, 0},
        {-(left + right) / size.x, -(bottom + top) / size.y, -near_z / size.z, 1},
    }};
}

sp_mat4 sp_mat4_orthographic_rh(float left, float right, float bottom, float top, float near_z,
                                float far_z)
{
    return right_handed(sp_mat4_orthographic(left, right, bottom, top, near_z, far_z));
}

sp_vec3 sp_vec3_project(sp_vec3 point, sp_rect viewport, sp_mat4 view_projection)
{
    sp_vec3 clip = sp_vec3_transform_point(point, view_projection);
    return (sp_vec3){viewport.x + (1 + clip.x) / 2 * viewport.width,
                     viewport.y + (1 - clip.y) / 2 * viewport.height, clip.z};
}

static sp_vec3 pixel_to_clip(sp_vec3 pixel, sp_rect viewport)
{
    return (sp_vec3){(pixel.x - viewport.x) / viewport.width * 2 - 1,
                     1 - (pixel.y - viewport.y) / viewport.height * 2, pixel.z};
}

sp_vec3 sp_vec3_unproject(sp_vec3 pixel, sp_rect viewport, sp_mat4 view_projection)
{
    return sp_vec3_transform_point(pixel_to_clip(pixel, viewport),
                                   sp_mat4_inverse(view_projection));
}

static sp_vec3 column_of(const sp_mat4 *m, int column)
{
    return (sp_vec3){m->m[0][column], m->m[1][column], m->m[2][column]};
}

// The direction is where two planes meet: those of the pixel's column and of its row. Subtracting
// two unprojected points instead loses most of its precision far from the origin.
sp_ray sp_ray_from_pixel(sp_vec2 pixel, sp_rect viewport, sp_mat4 view_projection)
{
    const sp_mat4 *m = &view_projection;
    sp_vec3 near_pixel = {pixel.x, pixel.y, 0};
    sp_vec3 clip = pixel_to_clip(near_pixel, viewport);
    sp_vec3 w = column_of(m, 3);
    sp_vec3 direction = sp_vec3_cross(sp_vec3_subtract(column_of(m, 0), sp_vec3_scale(w, clip.x)),
                                      sp_vec3_subtract(column_of(m, 1), sp_vec3_scale(w, clip.y)));
    direction = sp_vec3_normalize(direction);
    if (sp_vec3_dot(direction, column_of(m, 2)) < 0) {
        direction = sp_vec3_scale(direction, -1);
    }
    return (sp_ray){sp_vec3_unproject(near_pixel, viewport, view_projection), direction};
}
