#include <southpaw/math.h>

// The squares of floats neither overflow nor vanish in a double.
sp_vec3 sp_vec3_normalize(sp_vec3 v)
{
    double length = sqrt((double)v.x * v.x + (double)v.y * v.y + (double)v.z * v.z);
    if (length == 0 || !isfinite(length)) {
        return (sp_vec3){0};
    }
    return (sp_vec3){(float)(v.x / length), (float)(v.y / length), (float)(v.z / length)};
}

sp_vec2 sp_vec2_normalize(sp_vec2 v)
{
    sp_vec3 unit = sp_vec3_normalize((sp_vec3){v.x, v.y, 0});
    return (sp_vec2){unit.x, unit.y};
}

sp_vec2 sp_vec2_rotate(sp_vec2 v, float angle)
{
    float sine = sp_sin(angle);
    float cosine = sp_cos(angle);
    return (sp_vec2){v.x * cosine - v.y * sine, v.x * sine + v.y * cosine};
}

sp_vec3 sp_vec3_rotate(sp_vec3 v, sp_quat rotation)
{
    sp_vec3 axis = {rotation.x, rotation.y, rotation.z};
    sp_vec3 sideways = sp_vec3_scale(sp_vec3_cross(axis, v), 2);
    sp_vec3 change =
        sp_vec3_add(sp_vec3_scale(sideways, rotation.w), sp_vec3_cross(axis, sideways));
    return sp_vec3_add(v, change);
}

sp_vec4 sp_vec4_transform(sp_vec4 v, sp_mat4 m)
{
    float out[4];
    for (int i = 0; i < 4; i++) {
        out[i] = v.x * m.m[0][i] + v.y * m.m[1][i] + v.z * m.m[2][i] + v.w * m.m[3][i];
    }
    return (sp_vec4){out[0], out[1], out[2], out[3]};
}

sp_vec3 sp_vec3_transform_point(sp_vec3 point, sp_mat4 m)
{
    sp_vec4 v = sp_vec4_transform((sp_vec4){point.x, point.y, point.z, 1}, m);
    return (sp_vec3){v.x / v.w, v.y / v.w, v.z / v.w};
}

sp_vec3 sp_vec3_transform_direction(sp_vec3 direction, sp_mat4 m)
{
    sp_vec4 v = sp_vec4_transform((sp_vec4){direction.x, direction.y, direction.z, 0}, m);
    return (sp_vec3){v.x, v.y, v.z};
}
