#include "math/basis.h"

static float dot(sp_quat a, sp_quat b)
{
    return a.x * b.x + a.y * b.y + a.z * b.z + a.w * b.w;
}

static sp_quat or_identity(sp_quat q)
{
    return dot(q, q) == 0 ? sp_quat_identity() : q;
}

sp_quat sp_quat_identity(void)
{
    return (sp_quat){0, 0, 0, 1};
}

sp_quat sp_quat_from_axis(sp_vec3 axis, float angle)
{
    sp_vec3 unit = sp_vec3_normalize(axis);
    if (sp_vec3_dot(unit, unit) == 0) {
        return sp_quat_identity();
    }
    sp_vec3 v = sp_vec3_scale(unit, sp_sin(angle / 2));
    return (sp_quat){v.x, v.y, v.z, sp_cos(angle / 2)};
}

sp_quat sp_quat_from_euler(float pitch, float yaw, float roll)
{
    sp_quat about_x = {sp_sin(pitch / 2), 0, 0, sp_cos(pitch / 2)};
    sp_quat about_y = {0, sp_sin(yaw / 2), 0, sp_cos(yaw / 2)};
    sp_quat about_z = {0, 0, sp_sin(roll / 2), sp_cos(roll / 2)};
    return sp_quat_multiply(sp_quat_multiply(about_z, about_x), about_y);
}

sp_basis sp_basis_look(sp_vec3 forward, sp_vec3 up)
{
    forward = sp_vec3_normalize(forward);
    if (sp_vec3_dot(forward, forward) == 0) {
        forward = (sp_vec3){0, 0, 1};
    }
    sp_vec3 right = sp_vec3_cross(sp_vec3_normalize(up), forward);
    if (sp_vec3_dot(right, right) < 1e-12f) {
        // Straight down, +Z is up on the screen: where a camera that faced +Z and pitched ends up.
        up = fabsf(forward.y) > 0.999f ? (sp_vec3){0, 0, -forward.y} : (sp_vec3){0, 1, 0};
        right = sp_vec3_cross(up, forward);
    }
    // A short cross product is mostly rounding error, so it is squared up again.
    up = sp_vec3_normalize(sp_vec3_cross(forward, sp_vec3_normalize(right)));
    return (sp_basis){sp_vec3_cross(up, forward), up, forward};
}

// Each row of `products` is the quaternion times four times one of its components. The row of the
// largest component is the one that rounding harms least.
sp_quat sp_quat_look(sp_vec3 forward, sp_vec3 up)
{
    sp_basis basis = sp_basis_look(forward, up);
    sp_vec3 x = basis.right;
    sp_vec3 y = basis.up;
    sp_vec3 z = basis.forward;
    const float products[4][4] = {
        {1 + x.x - y.y - z.z, x.y + y.x, x.z + z.x, y.z - z.y},
        {x.y + y.x, 1 - x.x + y.y - z.z, y.z + z.y, z.x - x.z},
        {x.z + z.x, y.z + z.y, 1 - x.x - y.y + z.z, x.y - y.x},
        {y.z - z.y, z.x - x.z, x.y - y.x, 1 + x.x + y.y + z.z},
    };
    int largest = 3;
    for (int i = 0; i < 3; i++) {
        if (products[i][i] > products[largest][largest]) {
            largest = i;
        }
    }
    const float *row = products[largest];
    return sp_quat_normalize((sp_quat){row[0], row[1], row[2], row[3]});
}

sp_quat sp_quat_multiply(sp_quat a, sp_quat b)
{
    a = or_identity(a);
    b = or_identity(b);
    return (sp_quat){
        b.w * a.x + b.x * a.w + b.y * a.z - b.z * a.y,
        b.w * a.y - b.x * a.z + b.y * a.w + b.z * a.x,
        b.w * a.z + b.x * a.y - b.y * a.x + b.z * a.w,
        b.w * a.w - b.x * a.x - b.y * a.y - b.z * a.z,
    };
}

sp_quat sp_quat_inverse(sp_quat q)
{
    return or_identity((sp_quat){-q.x, -q.y, -q.z, q.w});
}

sp_quat sp_quat_normalize(sp_quat q)
{
    q = or_identity(q);
    float length = sqrtf(dot(q, q));
    return (sp_quat){q.x / length, q.y / length, q.z / length, q.w / length};
}

sp_quat sp_quat_slerp(sp_quat a, sp_quat b, float t)
{
    a = or_identity(a);
    b = or_identity(b);
    float cosine = dot(a, b);
    float from = 1 - t;
    float to = t;
    // Between nearly equal rotations the sines vanish, and a straight line is as good.
    if (fabsf(cosine) < 0.9999f) {
        float angle = sp_acos(fabsf(cosine));
        from = sp_sin(from * angle);
        to = sp_sin(to * angle);
    }
    if (cosine < 0) {
        to = -to;
    }
    return sp_quat_normalize((sp_quat){a.x * from + b.x * to, a.y * from + b.y * to,
                                       a.z * from + b.z * to, a.w * from + b.w * to});
}
