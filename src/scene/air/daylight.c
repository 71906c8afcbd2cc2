// The colours of the sky at each height of the sun. They are painted, and not simulated.
#include "base/memory.h"
#include "scene/air/record.h"

// Sines of the sun's height. At the first its light has gone, and the moon's starts from nothing.
#define SUN_GONE (-0.06f)
#define STARS_OUT (-0.25f)

// Eyes adapt to the colour and the dimness of the sky's light, and a picture cannot. So matte
// surfaces get only this share of its colour, and this much more of it as the sun sets.
#define SATURATION 0.5f
#define NIGHT_GAIN 3.0f
#define DUSK_BEGINS 0.15f
#define DUSK_ENDS (-0.15f)

#define GROUND 0x6b665c

// The sun is far brighter than white, so that it blooms.
#define SUN_BRIGHTNESS 12.0f
#define MOON_COLOR ((sp_vec3){1.1f, 1.15f, 1.25f})

enum {
    ZENITH,
    MIDDLE,
    HORIZON,
    SUNWARD_MIDDLE,
    SUNWARD_HORIZON,
    GLOW,
    BEAM,
    CLOUD_LIT,
    CLOUD_SHADE,
    SHADE_COUNT
};

// The sky's light is summed over this many heights, and this many bearings on one side of the sun.
enum {
    HEIGHTS = 24,
    BEARINGS = 8
};

typedef struct hour {
    float sun_height;
    uint32_t shades[SHADE_COUNT]; // In sRGB.
} hour;

// clang-format off
static const hour HOURS[] = {
    //          zenith    middle    horizon   sunward:  horizon   glow      beam      cloud:    shade
    {-0.32f,   {0x121a36, 0x1c2a4c, 0x2e4066, 0x1c2a4c, 0x2e4066, 0x000000, 0x7686ac, 0x46536f, 0x1a2238}},
    {-0.15f,   {0x17214a, 0x2a3668, 0x454a78, 0x41447a, 0x9c5a58, 0x301410, 0x525c7c, 0x5a4c6e, 0x222646}},
    {SUN_GONE, {0x22346a, 0x47508c, 0x80688f, 0x84608a, 0xf07840, 0x803418, 0x000000, 0xd0707a, 0x3e3a62}},
    {0.02f,    {0x32508e, 0x6c76aa, 0xc092a0, 0xcc8f8c, 0xff9440, 0xc86828, 0xffb87c, 0xffa878, 0x665878}},
    {0.14f,    {0x4068ac, 0x869fca, 0xdfc0b4, 0xcdb2a8, 0xffc684, 0xc88e50, 0xffdeb4, 0xffdcb8, 0x8c8aa4}},
    {0.42f,    {0x4478c4, 0x80b0e4, 0xcfe0ee, 0x8cb6e4, 0xdde6ec, 0x8c9084, 0xfcf2de, 0xffffff, 0xa6b4cc}},
};
// clang-format on

static sp_vec3 decode(sp_color color)
{
    return sp_color_rgb(sp_color_to_linear(color));
}

static float ramp(float value, float from, float to)
{
    return sp_clamp((value - from) / (to - from), 0, 1);
}

static void shades_at(float sun_height, sp_vec3 shades[SHADE_COUNT])
{
    const hour *before = HOURS;
    while (before + 2 < HOURS + SP_COUNT_OF(HOURS) && before[1].sun_height < sun_height) {
        before++;
    }
    float share = ramp(sun_height, before->sun_height, before[1].sun_height);
    for (int i = 0; i < SHADE_COUNT; i++) {
        shades[i] = decode(sp_color_lerp(sp_color_from_hex(before->shades[i]),
                                         sp_color_from_hex(before[1].shades[i]), share));
    }
}

static void repaint(const sp_sky_desc *sky, sp_vec3 shades[SHADE_COUNT])
{
    if (sp_color_is_given(sky->zenith)) {
        shades[ZENITH] = decode(sky->zenith);
    }
    if (sp_color_is_given(sky->horizon)) {
        shades[HORIZON] = shades[SUNWARD_HORIZON] = decode(sky->horizon);
    }
    if (sp_color_is_given(sky->zenith) || sp_color_is_given(sky->horizon)) {
        shades[MIDDLE] = sp_vec3_lerp(shades[ZENITH], shades[HORIZON], 0.5f);
        shades[SUNWARD_MIDDLE] = sp_vec3_lerp(shades[ZENITH], shades[SUNWARD_HORIZON], 0.5f);
    }
}

// Thick cloud evens the sky out to its own colour, and lets little of the sun through.
static void cloud_over(float overcast, sp_vec3 shades[SHADE_COUNT])
{
    sp_vec3 grey = sp_vec3_lerp(shades[CLOUD_SHADE], shades[CLOUD_LIT], 0.25f);
    for (int i = ZENITH; i < GLOW; i++) {
        shades[i] = sp_vec3_lerp(shades[i], grey, 0.85f * overcast);
    }
    shades[GLOW] = sp_vec3_scale(shades[GLOW], 1 - 0.8f * overcast);
    shades[BEAM] = sp_vec3_scale(shades[BEAM], 1 - 0.8f * overcast);
}

// As SceneSkyHaze(), at a height from 0 to 1 and a cosine with the way to the glow.
static sp_vec3 haze(const sp_surface_SceneSky *sky, float height, float cosine)
{
    const float tightness = 120;
    float low = 1 - height;
    float wide = low * low * low;
    float narrow = (wide * wide) * (wide * wide);
    float toward = sp_clamp(cosine * 0.5f + 0.5f, 0, 1);
    float side = (toward * toward) * (toward * toward);
    sp_vec3 light =
        sp_vec3_lerp(sky->zenith, sp_vec3_lerp(sky->middle, sky->sunwardMiddle, side), wide);
    light = sp_vec3_lerp(light, sp_vec3_lerp(sky->horizon, sky->sunwardHorizon, side), narrow);
    return sp_vec3_step(light, sky->glow, side / (1 + tightness * (1 - toward)));
}

// Means over the upper half of the sky: of its light, and of that times each of two cosines.
typedef struct moments {
    sp_vec3 plain;
    sp_vec3 upward;
    sp_vec3 sunward;
} moments;

// The samples turn with the sun, so that the sum does not flicker as it moves.
static moments sum_sky(const sp_surface_SceneSky *sky)
{
    const float weight = 1.0f / (HEIGHTS * BEARINGS);
    float glow_out = sqrtf(fmaxf(1 - sky->toGlow.y * sky->toGlow.y, 0));
    moments sum = {0};
    for (int bearing = 0; bearing < BEARINGS; bearing++) {
        float turn = sp_cos(SP_PI * ((float)bearing + 0.5f) / BEARINGS);
        for (int step = 0; step < HEIGHTS; step++) {
            float height = ((float)step + 0.5f) / HEIGHTS;
            float out = sqrtf(1 - height * height) * turn;
            sp_vec3 light = haze(sky, height, height * sky->toGlow.y + out * glow_out);
            sum.plain = sp_vec3_step(sum.plain, light, weight);
            sum.upward = sp_vec3_step(sum.upward, light, weight * height);
            sum.sunward = sp_vec3_step(sum.sunward, light, weight * out);
        }
    }
    return sum;
}

static sp_vec3 adapted(sp_vec3 light, float gain)
{
    // The luminances of sRGB's primaries.
    float grey = sp_vec3_dot(light, (sp_vec3){0.2126f, 0.7152f, 0.0722f});
    return sp_vec3_scale(sp_vec3_lerp((sp_vec3){grey, grey, grey}, light, SATURATION), gain);
}

static sp_vec3 bearing_of(sp_vec3 sun)
{
    return sp_vec3_normalize((sp_vec3){sun.x, 0, sun.z});
}

// The ground shows the light that falls on it. Then the whole sphere's light is reduced to its
// first two spherical harmonics: a matte surface shows mean(L) + 2 mean(L d).n.
static void gather_light(const sp_sky_desc *sky, sp_vec3 sun, sp_daylight *day)
{
    moments above = sum_sky(&day->colors);
    sp_vec3 falling =
        sp_vec3_step(sp_vec3_scale(above.upward, 2), day->beam, fmaxf(day->to_disc.y, 0));
    sp_vec3 albedo = decode(sp_color_or(sky->ground, sp_color_from_hex(GROUND)));
    sp_vec3 ground = {albedo.x * falling.x, albedo.y * falling.y, albedo.z * falling.z};
    float gain =
        sp_or(sky->ambient, 1) * sp_lerp(1, NIGHT_GAIN, ramp(sun.y, DUSK_BEGINS, DUSK_ENDS));
    sp_vec3 bearing = bearing_of(sun);
    day->colors.ground = ground;
    day->matte = (sp_sky_light){
        .even = adapted(sp_vec3_add(above.plain, ground), gain / 2),
        .x = adapted(above.sunward, gain * bearing.x),
        .y = adapted(sp_vec3_step(above.upward, ground, -0.5f), gain),
        .z = adapted(above.sunward, gain * bearing.z),
    };
}

static void place_disc(sp_vec3 sun, float overcast, sp_daylight *day)
{
    bool moon = sun.y < SUN_GONE;
    float night = ramp(sun.y, SUN_GONE, STARS_OUT);
    float clear = 1 - overcast;
    day->to_disc = moon ? sp_vec3_scale(sun, -1) : sun;
    day->disc = moon ? sp_vec3_scale(MOON_COLOR, night * clear)
                     : sp_vec3_scale(day->beam, SUN_BRIGHTNESS * clear);
    day->halo = sp_vec3_scale(day->beam, moon ? 0.7f * night : 0.8f);
    day->stars = night * night * clear;
}

sp_daylight sp_daylight_of(const sp_sky_desc *sky)
{
    // High, and over the left shoulder of a camera that looks along +Z.
    const sp_vec3 afternoon = {-0.5f, 0.7f, -0.5f};
    sp_vec3 sun = sp_vec3_normalize(sp_vec3_is_zero(sky->sun) ? afternoon : sky->sun);
    float overcast = ramp(sky->clouds, 0.5f, 1);
    sp_vec3 shades[SHADE_COUNT];
    shades_at(sun.y, shades);
    repaint(sky, shades);
    cloud_over(overcast, shades);
    sp_daylight day = {
        .colors =
            {
                .toGlow = sun.y < 0 ? bearing_of(sun) : sun,
                .zenith = shades[ZENITH],
                .middle = shades[MIDDLE],
                .horizon = shades[HORIZON],
                .sunwardMiddle = shades[SUNWARD_MIDDLE],
                .sunwardHorizon = shades[SUNWARD_HORIZON],
                .glow = shades[GLOW],
            },
        .beam = shades[BEAM],
        .cloud_lit = shades[CLOUD_LIT],
        .cloud_shade = shades[CLOUD_SHADE],
    };
    place_disc(sun, overcast, &day);
    gather_light(sky, sun, &day);
    return day;
}
