// Where rays meet things.
#include <southpaw/math.h>

static bool hit_at(float t, float *distance)
{
    if (!isfinite(t) || t < 0) {
        return false;
    }
    if (distance) {
        *distance = t;
    }
    return true;
}

bool sp_ray_hits_plane(sp_ray ray, sp_plane plane, float *distance)
{
    float approach = -sp_vec3_dot(plane.normal, ray.direction);
    return approach != 0 && hit_at(sp_plane_distance(plane, ray.origin) / approach, distance);
}

// Narrows the span to where the ray lies between two parallel faces.
static bool clip_to_slab(float origin, float direction, float low, float high, float span[2])
{
    if (direction == 0) {
        return origin >= low && origin <= high;
    }
    float enter = ((direction > 0 ? low : high) - origin) / direction;
    float leave = ((direction > 0 ? high : low) - origin) / direction;
    span[0] = span[0] > enter ? span[0] : enter;
    span[1] = span[1] < leave ? span[1] : leave;
    return span[0] <= span[1];
}

bool sp_ray_hits_bounds(sp_ray ray, sp_bounds bounds, float *distance)
{
    float span[2] = {0, INFINITY};
    return clip_to_slab(ray.origin.x, ray.direction.x, bounds.min.x, bounds.max.x, span) &&
           clip_to_slab(ray.origin.y, ray.direction.y, bounds.min.y, bounds.max.y, span) &&
           clip_to_slab(ray.origin.z, ray.direction.z, bounds.min.z, bounds.max.z, span) &&
           hit_at(span[0], distance);
}

// Works from the point of closest approach, which stays accurate for a small, far sphere.
bool sp_ray_hits_sphere(sp_ray ray, sp_vec3 center, float radius, float *distance)
{
    if (sp_vec3_distance(ray.origin, center) <= radius) {
        return hit_at(0, distance);
    }
    float speed_squared = sp_vec3_dot(ray.direction, ray.direction);
    float closest =
        sp_vec3_dot(sp_vec3_subtract(center, ray.origin), ray.direction) / speed_squared;
    float miss = sp_vec3_distance(sp_ray_at(ray, closest), center);
    return miss <= radius &&
           hit_at(closest - sqrtf((radius * radius - miss * miss) / speed_squared), distance);
}

// Which side of an edge a ray from the origin passes. Swapping the ends negates it exactly, so no
// ray slips between two triangles that share the edge. The products of floats are exact in double.
static double side_of(sp_vec3 direction, sp_vec3 a, sp_vec3 b)
{
    return direction.x * ((double)a.y * b.z - (double)a.z * b.y) +
           direction.y * ((double)a.z * b.x - (double)a.x * b.z) +
           direction.z * ((double)a.x * b.y - (double)a.y * b.x);
}

bool sp_ray_hits_triangle(sp_ray ray, sp_vec3 a, sp_vec3 b, sp_vec3 c, float *distance)
{
    a = sp_vec3_subtract(a, ray.origin);
    b = sp_vec3_subtract(b, ray.origin);
    c = sp_vec3_subtract(c, ray.origin);
    double u = side_of(ray.direction, b, c);
    double v = side_of(ray.direction, c, a);
    double w = side_of(ray.direction, a, b);
    bool inside = (u >= 0 && v >= 0 && w >= 0) || (u <= 0 && v <= 0 && w <= 0);
    return inside && u + v + w != 0 && hit_at((float)(side_of(a, b, c) / (u + v + w)), distance);
}
