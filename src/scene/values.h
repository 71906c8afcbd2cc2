// Defaults and checks for the numbers in descriptors.
#ifndef SP_SCENE_VALUES_H
#define SP_SCENE_VALUES_H

#include "base/error.h"

#include <southpaw/math.h>

#include <float.h>

static inline float sp_or(float value, float fallback)
{
    return value == 0 ? fallback : value;
}

static inline bool sp_vec3_is_zero(sp_vec3 v)
{
    return v.x == 0 && v.y == 0 && v.z == 0;
}

static inline bool sp_vec3_is_finite(sp_vec3 v)
{
    return isfinite(v.x) && isfinite(v.y) && isfinite(v.z);
}

// a + b * factor.
static inline sp_vec3 sp_vec3_step(sp_vec3 a, sp_vec3 b, float factor)
{
    return sp_vec3_add(a, sp_vec3_scale(b, factor));
}

static inline sp_color sp_color_or(sp_color color, sp_color fallback)
{
    return color.r == 0 && color.g == 0 && color.b == 0 && color.a == 0 ? fallback : color;
}

static inline sp_vec3 sp_color_rgb(sp_color color)
{
    return (sp_vec3){color.r, color.g, color.b};
}

// A colour as SP_VERTEX_UNORM8X4.
typedef struct sp_color8 {
    uint8_t r, g, b, a;
} sp_color8;

static inline uint8_t sp_unorm8(float value)
{
    return (uint8_t)lrintf(sp_clamp(value, 0, 1) * 255);
}

static inline sp_color8 sp_color_pack(sp_color color)
{
    return (sp_color8){sp_unorm8(color.r), sp_unorm8(color.g), sp_unorm8(color.b),
                       sp_unorm8(color.a)};
}

// Fails unless a field is finite and not negative.
static inline bool sp_check_amount(const char *field, float value)
{
    return (value >= 0 && value <= FLT_MAX) ||
           sp_fail("%s is %g, but must be finite and not negative", field, value);
}

static inline bool sp_check_vec3(const char *field, sp_vec3 v)
{
    return sp_vec3_is_finite(v) || sp_fail("%s is (%g, %g, %g)", field, v.x, v.y, v.z);
}

static inline bool sp_check_color(const char *field, sp_color c)
{
    return (sp_vec3_is_finite(sp_color_rgb(c)) && isfinite(c.a)) ||
           sp_fail("%s is (%g, %g, %g, %g)", field, c.r, c.g, c.b, c.a);
}

static inline bool sp_check_choice(const char *field, int value, int last)
{
    return (value >= 0 && value <= last) || sp_fail("%s %d does not exist", field, value);
}

#endif
