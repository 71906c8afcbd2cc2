#include <southpaw/math.h>

sp_color sp_color_from_hex(uint32_t rgb)
{
    return sp_rgb((rgb >> 16 & 255) / 255.0f, (rgb >> 8 & 255) / 255.0f, (rgb & 255) / 255.0f);
}

sp_color sp_color_lerp(sp_color a, sp_color b, float t)
{
    return sp_rgba(sp_lerp(a.r, b.r, t), sp_lerp(a.g, b.g, t), sp_lerp(a.b, b.b, t),
                   sp_lerp(a.a, b.a, t));
}

// The two curves of IEC 61966-2-1.
static float decode(float value)
{
    return value <= 0.04045f ? value / 12.92f : sp_pow((float)((value + 0.055) / 1.055), 2.4f);
}

static float encode(float value)
{
    return value <= 0.0031308f ? value * 12.92f : (float)(1.055 * sp_pow(value, 1 / 2.4f) - 0.055);
}

sp_color sp_color_to_linear(sp_color srgb)
{
    return sp_rgba(decode(srgb.r), decode(srgb.g), decode(srgb.b), srgb.a);
}

sp_color sp_color_to_srgb(sp_color linear)
{
    return sp_rgba(encode(linear.r), encode(linear.g), encode(linear.b), linear.a);
}
