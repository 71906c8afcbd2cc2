// Rectangles, bounds, planes and frusta.
#include <southpaw/math.h>

#include <float.h>

bool sp_rect_contains(sp_rect rect, sp_vec2 point)
{
    return point.x >= rect.x && point.x < rect.x + rect.width && point.y >= rect.y &&
           point.y < rect.y + rect.height;
}

bool sp_rect_overlaps(sp_rect a, sp_rect b)
{
    return fmaxf(a.x, b.x) < fminf(a.x + a.width, b.x + b.width) &&
           fmaxf(a.y, b.y) < fminf(a.y + a.height, b.y + b.height);
}

sp_bounds sp_bounds_empty(void)
{
    return (sp_bounds){{FLT_MAX, FLT_MAX, FLT_MAX}, {-FLT_MAX, -FLT_MAX, -FLT_MAX}};
}

static bool in_order(sp_vec3 low, sp_vec3 high)
{
    return low.x <= high.x && low.y <= high.y && low.z <= high.z;
}

bool sp_bounds_is_empty(sp_bounds bounds)
{
    return !in_order(bounds.min, bounds.max);
}

sp_bounds sp_bounds_transform(sp_bounds bounds, sp_mat4 m)
{
    if (sp_bounds_is_empty(bounds)) {
        return sp_bounds_empty();
    }
    const float low[3] = {bounds.min.x, bounds.min.y, bounds.min.z};
    const float high[3] = {bounds.max.x, bounds.max.y, bounds.max.z};
    sp_vec3 origin = {m.m[3][0], m.m[3][1], m.m[3][2]};
    sp_bounds moved = {origin, origin};
    for (int i = 0; i < 3; i++) {
        sp_vec3 axis = {m.m[i][0], m.m[i][1], m.m[i][2]};
        sp_vec3 a = sp_vec3_scale(axis, low[i]);
        sp_vec3 b = sp_vec3_scale(axis, high[i]);
        moved.min = sp_vec3_add(moved.min, sp_vec3_min(a, b));
        moved.max = sp_vec3_add(moved.max, sp_vec3_max(a, b));
    }
    return moved;
}

bool sp_bounds_contains(sp_bounds bounds, sp_vec3 point)
{
    return in_order(bounds.min, point) && in_order(point, bounds.max);
}

bool sp_bounds_overlaps(sp_bounds a, sp_bounds b)
{
    return in_order(sp_vec3_max(a.min, b.min), sp_vec3_min(a.max, b.max));
}

sp_plane sp_plane_from_point(sp_vec3 point, sp_vec3 normal)
{
    normal = sp_vec3_normalize(normal);
    return (sp_plane){normal, -sp_vec3_dot(normal, point)};
}

// A projection with no far plane gives a zero normal there, and everything is in front of it.
static sp_plane unit_plane(sp_vec4 plane)
{
    sp_vec3 normal = {plane.x, plane.y, plane.z};
    sp_vec3 unit = sp_vec3_normalize(normal);
    float length = sp_vec3_dot(unit, normal);
    return (sp_plane){unit, length > 0 ? plane.w / length : FLT_MAX};
}

// Each of -w <= x <= w, -w <= y <= w and 0 <= z <= w is linear in the point.
sp_frustum sp_frustum_from_matrix(sp_mat4 view_projection)
{
    static const sp_vec4 CLIP_PLANES[6] = {{1, 0, 0, 1},  {-1, 0, 0, 1}, {0, 1, 0, 1},
                                           {0, -1, 0, 1}, {0, 0, 1, 0},  {0, 0, -1, 1}};
    sp_mat4 transposed = sp_mat4_transpose(view_projection);
    sp_frustum frustum;
    for (int i = 0; i < 6; i++) {
        frustum.planes[i] = unit_plane(sp_vec4_transform(CLIP_PLANES[i], transposed));
    }
    return frustum;
}

bool sp_frustum_overlaps_bounds(sp_frustum frustum, sp_bounds bounds)
{
    for (int i = 0; i < 6; i++) {
        sp_vec3 normal = frustum.planes[i].normal;
        sp_vec3 foremost = {normal.x < 0 ? bounds.min.x : bounds.max.x,
                            normal.y < 0 ? bounds.min.y : bounds.max.y,
                            normal.z < 0 ? bounds.min.z : bounds.max.z};
        if (sp_plane_distance(frustum.planes[i], foremost) < 0) {
            return false;
        }
    }
    return !sp_bounds_is_empty(bounds);
}

bool sp_frustum_overlaps_sphere(sp_frustum frustum, sp_vec3 center, float radius)
{
    for (int i = 0; i < 6; i++) {
        if (sp_plane_distance(frustum.planes[i], center) < -radius) {
            return false;
        }
    }
    return true;
}
