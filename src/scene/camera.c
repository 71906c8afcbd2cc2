#include "scene/camera.h"

#include "scene/values.h"

sp_camera sp_camera_complete(const sp_camera *camera)
{
    sp_camera complete = camera ? *camera : (sp_camera){0};
    complete.rotation = sp_quat_normalize(complete.rotation);
    complete.fov = sp_or(complete.fov, SP_PI / 3);
    complete.height = sp_or(complete.height, 10);
    if (complete.projection != SP_PROJECTION_ORTHOGRAPHIC) {
        complete.near_z = sp_or(complete.near_z, 0.1f);
    }
    complete.far_z = sp_or(complete.far_z, 1000);
    sp_rect *area = &complete.viewport;
    if (area->x == 0 && area->y == 0 && area->width == 0 && area->height == 0) {
        *area = (sp_rect){0, 0, 1, 1};
    }
    return complete;
}

static bool check_lens(const sp_camera *camera)
{
    bool flat = camera->projection == SP_PROJECTION_ORTHOGRAPHIC;
    bool ordered = isfinite(camera->near_z) && camera->near_z < camera->far_z;
    if (!ordered || (flat ? !isfinite(camera->far_z) : camera->near_z < 0)) {
        return sp_fail("near_z is %g and far_z is %g, but they must be %s and in order",
                       camera->near_z, camera->far_z, flat ? "finite" : "positive");
    }
    if (flat) {
        return sp_check_amount("height", camera->height);
    }
    return (camera->fov > 0 && camera->fov < SP_PI) ||
           sp_fail("fov is %g, but must be in radians, between 0 and pi", camera->fov);
}

static bool check_viewport(sp_rect area)
{
    bool sane = fabsf(area.x) <= 1 && fabsf(area.y) <= 1 && area.width >= 0 && area.height >= 0;
    return (sane && area.x + area.width <= 2 && area.y + area.height <= 2) ||
           sp_fail("viewport is %gx%g at (%g, %g), but must be in fractions of the target",
                   area.width, area.height, area.x, area.y);
}

bool sp_camera_check(const sp_camera *camera)
{
    sp_quat q = camera->rotation;
    return (sp_check_choice("projection", (int)camera->projection, SP_PROJECTION_ORTHOGRAPHIC) &&
            sp_check_vec3("position", camera->position) &&
            (isfinite(q.x + q.y + q.z + q.w) || sp_fail("rotation is not finite")) &&
            check_lens(camera) && check_viewport(camera->viewport)) ||
           sp_fail("camera: %s", sp_error());
}

void sp_camera_look_at(sp_camera *camera, sp_vec3 target, sp_vec3 up)
{
    sp_camera_look_to(camera, sp_vec3_subtract(target, camera->position), up);
}

void sp_camera_look_to(sp_camera *camera, sp_vec3 direction, sp_vec3 up)
{
    sp_axes axes = sp_camera_axes(camera);
    sp_vec3 look = sp_vec3_normalize(direction);
    look = sp_vec3_is_zero(look) ? axes.look : look;
    up = sp_vec3_normalize(up);
    up = sp_vec3_is_zero(up) ? (sp_vec3){0, 1, 0} : up;
    if (sp_vec3_length(sp_vec3_cross(up, look)) < 1e-6f) {
        up = sp_vec3_cross(look, axes.right);
    }
    camera->rotation = sp_quat_look(look, up);
}

void sp_camera_roll(sp_camera *camera, float angle)
{
    sp_quat roll = sp_quat_from_axis((sp_vec3){0, 0, 1}, angle);
    camera->rotation = sp_quat_normalize(sp_quat_multiply(roll, camera->rotation));
}

sp_axes sp_camera_axes(const sp_camera *camera)
{
    sp_mat4 m = sp_mat4_rotation(sp_camera_complete(camera).rotation);
    return (sp_axes){{m.m[0][0], m.m[0][1], m.m[0][2]},
                     {m.m[1][0], m.m[1][1], m.m[1][2]},
                     {m.m[2][0], m.m[2][1], m.m[2][2]}};
}

// Fractions that are meant to be equal, such as 1/6 + 2/3 and 5/6, may differ in their last bit.
// So the edge between two pixels is a little off the half, where such fractions often land.
static float pixel_edge(float fraction, float pixels)
{
    return floorf(fraction * pixels + 0.5078125f);
}

sp_rect sp_camera_viewport(const sp_camera *camera, sp_vec2 size)
{
    sp_rect area = sp_camera_complete(camera).viewport;
    float left = pixel_edge(area.x, size.x);
    float top = pixel_edge(area.y, size.y);
    return (sp_rect){left, top, pixel_edge(area.x + area.width, size.x) - left,
                     pixel_edge(area.y + area.height, size.y) - top};
}

// The viewport, at least a pixel across, so that nothing divides by zero.
static sp_rect usable_viewport(const sp_camera *camera, sp_vec2 size)
{
    sp_rect area = sp_camera_viewport(camera, size);
    return (sp_rect){area.x, area.y, fmaxf(area.width, 1), fmaxf(area.height, 1)};
}

sp_vec2 sp_camera_extent(const sp_camera *camera, sp_vec2 size, float distance)
{
    sp_camera lens = sp_camera_complete(camera);
    sp_rect area = usable_viewport(camera, size);
    float span = lens.projection == SP_PROJECTION_ORTHOGRAPHIC
                     ? lens.height
                     : 2 * sp_tan(lens.fov / 2) * distance;
    return lens.projection == SP_PROJECTION_PERSPECTIVE_HORIZONTAL
               ? (sp_vec2){span, span * area.height / area.width}
               : (sp_vec2){span * area.width / area.height, span};
}

void sp_camera_section(const sp_camera *camera, sp_vec2 size, float distance, sp_vec3 corners[4])
{
    static const sp_vec2 SIDES[4] = {{-0.5f, 0.5f}, {0.5f, 0.5f}, {0.5f, -0.5f}, {-0.5f, -0.5f}};
    sp_axes axes = sp_camera_axes(camera);
    sp_vec2 extent = sp_camera_extent(camera, size, distance);
    sp_vec3 middle = sp_vec3_step(sp_camera_complete(camera).position, axes.look, distance);
    for (int i = 0; i < 4; i++) {
        corners[i] = sp_vec3_step(sp_vec3_step(middle, axes.right, SIDES[i].x * extent.x), axes.up,
                                  SIDES[i].y * extent.y);
    }
}

sp_mat4 sp_camera_view(const sp_camera *camera)
{
    sp_camera pose = sp_camera_complete(camera);
    return sp_mat4_multiply(sp_mat4_translation(sp_vec3_scale(pose.position, -1)),
                            sp_mat4_transpose(sp_mat4_rotation(pose.rotation)));
}

sp_mat4 sp_camera_projection(const sp_camera *camera, sp_vec2 size)
{
    sp_camera lens = sp_camera_complete(camera);
    sp_vec2 half = sp_vec2_scale(sp_camera_extent(camera, size, 1), 0.5f);
    if (lens.projection == SP_PROJECTION_ORTHOGRAPHIC) {
        return sp_mat4_orthographic(-half.x, half.x, -half.y, half.y, lens.near_z, lens.far_z);
    }
    sp_mat4 projection = sp_mat4_perspective(lens.fov, 1, lens.near_z, lens.far_z);
    projection.m[0][0] = 1 / half.x;
    projection.m[1][1] = 1 / half.y;
    return projection;
}

sp_mat4 sp_camera_view_projection(const sp_camera *camera, sp_vec2 size)
{
    return sp_mat4_multiply(sp_camera_view(camera), sp_camera_projection(camera, size));
}

sp_vec3 sp_camera_project(const sp_camera *camera, sp_vec2 size, sp_vec3 point)
{
    return sp_vec3_project(sp_vec3_transform_point(point, sp_camera_view(camera)),
                           usable_viewport(camera, size), sp_camera_projection(camera, size));
}

// Undoing the projection and the view one at a time keeps their precision far from the origin.
static sp_vec3 to_world(const sp_camera *camera, sp_vec3 point)
{
    sp_camera pose = sp_camera_complete(camera);
    return sp_vec3_add(sp_vec3_rotate(point, pose.rotation), pose.position);
}

sp_vec3 sp_camera_unproject(const sp_camera *camera, sp_vec2 size, sp_vec3 pixel)
{
    return to_world(camera, sp_vec3_unproject(pixel, usable_viewport(camera, size),
                                              sp_camera_projection(camera, size)));
}

sp_ray sp_camera_ray(const sp_camera *camera, sp_vec2 size, sp_vec2 pixel)
{
    sp_ray ray =
        sp_ray_from_pixel(pixel, usable_viewport(camera, size), sp_camera_projection(camera, size));
    return (sp_ray){to_world(camera, ray.origin),
                    sp_vec3_rotate(ray.direction, sp_camera_complete(camera).rotation)};
}
