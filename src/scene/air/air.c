// Giving a scene fog and a sky.
#include "base/memory.h"
#include "scene/air/record.h"

#include <stdlib.h>

// Its square, and its inverse, are still far from the ends of a float.
#define LEAST_FALLOFF 1e-6f

// A target of halves holds this, when it is decoded from sRGB.
#define BRIGHTEST_COLOR 100.0f

// Times the brightest sky, it is still far from overflow.
#define MOST_AMBIENT 1e6f

static sp_vec3 fog_color(const sp_scene *scene, const sp_shot *shot)
{
    const sp_color pale_grey = {0.75f, 0.78f, 0.82f, 1};
    sp_color given = sp_air_of(scene)->fog.color;
    if (sp_color_is_given(given) || !sp_color_is_given(shot->view.background)) {
        return sp_color_rgb(sp_color_to_linear(sp_color_or(given, pale_grey)));
    }
    sp_pass_info pass = sp_pass_describe(scene->device);
    bool encoded = shot->plain_target || shot->view.hdr ||
                   (pass.color_count && !sp_format_is_linear(pass.color_formats[0]));
    return sp_color_rgb(encoded ? sp_color_to_linear(shot->view.background)
                                : shot->view.background);
}

static sp_surface_SceneFog fog_constants(const sp_scene *scene, const sp_shot *shot)
{
    const sp_air *air = scene->air;
    const sp_fog_desc *fog = &sp_air_of(scene)->fog;
    return (sp_surface_SceneFog){
        .color = fog_color(scene, shot),
        .density = fog->density,
        .start = fog->start,
        .heightDensity = fog->height_density,
        .height = fog->height,
        .thinning = 1 / fmaxf(sp_or(fog->height_falloff, 1), LEAST_FALLOFF),
        .present = true,
        .followsSky = air->has_sky && !sp_color_is_given(fog->color),
        .sky = air->sky_colors,
    };
}

static void destroy(sp_scene *scene)
{
    sp_air_record *air = sp_air_of(scene);
    sp_pipeline_destroy(scene->device, air->pipeline);
    sp_buffer_destroy(scene->device, air->dome_constants);
    sp_texture_destroy(scene->device, air->cloud_map);
    free(air);
    scene->air = NULL;
}

bool sp_have_air(sp_scene *scene)
{
    if (!scene->air) {
        sp_air_record *air = sp_alloc(1, sizeof *air);
        if (!air) {
            return false;
        }
        air->calls =
            (sp_air){.fog_constants = fog_constants, .draw_sky = sp_draw_dome, .destroy = destroy};
        scene->air = &air->calls;
    }
    return true;
}

static bool check_shade(const char *field, sp_color color, float most)
{
    return sp_check_color(field, color) &&
           ((fminf(color.r, fminf(color.g, color.b)) >= 0 &&
             fmaxf(color.r, fmaxf(color.g, color.b)) <= most) ||
            sp_fail("%s is (%g, %g, %g), but each must be from 0 to %g", field, color.r, color.g,
                    color.b, most));
}

static bool check_fog(const sp_fog_desc *fog)
{
    return sp_check_amount("density", fog->density) && sp_check_amount("start", fog->start) &&
           sp_check_amount("height_density", fog->height_density) &&
           (isfinite(fog->height) || sp_fail("height is %g", fog->height)) &&
           sp_check_amount("height_falloff", fog->height_falloff) &&
           check_shade("color", fog->color, BRIGHTEST_COLOR);
}

bool sp_scene_set_fog(sp_scene *scene, const sp_fog_desc *fog)
{
    sp_fog_desc given = fog ? *fog : (sp_fog_desc){0};
    if (!sp_scene_exists(scene) || !check_fog(&given) || !sp_have_air(scene)) {
        return sp_fail("%s: %s", __func__, sp_error());
    }
    sp_air_of(scene)->fog = given;
    scene->air->has_fog = given.density > 0 || given.height_density > 0;
    return true;
}

static bool check_sky(const sp_sky_desc *sky)
{
    sp_vec2 drift = sky->cloud_drift;
    return sp_check_vec3("sun", sky->sun) &&
           ((sky->clouds >= 0 && sky->clouds <= 1) ||
            sp_fail("clouds is %g, but must be from 0 to 1", sky->clouds)) &&
           ((isfinite(drift.x) && isfinite(drift.y)) ||
            sp_fail("cloud_drift is (%g, %g)", drift.x, drift.y)) &&
           check_shade("zenith", sky->zenith, BRIGHTEST_COLOR) &&
           check_shade("horizon", sky->horizon, BRIGHTEST_COLOR) &&
           check_shade("ground", sky->ground, 1) &&
           ((sky->ambient >= 0 && sky->ambient <= MOST_AMBIENT) ||
            sp_fail("ambient is %g, but must be from 0 to %g", sky->ambient, MOST_AMBIENT)) &&
           (sky->light.kind == SP_LIGHT_DIRECTIONAL || sp_fail("light must be directional")) &&
           (sp_vec3_is_zero(sky->light.direction) ||
            sp_fail("light.direction is set, but `sun` aims the light")) &&
           (!sky->light.parent.id || sp_fail("light cannot have a parent"));
}

static sp_color filtered(sp_color color, sp_vec3 filter)
{
    return (sp_color){color.r * filter.x, color.g * filter.y, color.b * filter.z, 1};
}

static void remove_light(sp_scene *scene)
{
    sp_light_destroy(scene, sp_scene_sky_light(scene));
    sp_air_of(scene)->light = (sp_light){0};
}

static bool shine(sp_scene *scene, sp_light_desc desc, const sp_daylight *daylight)
{
    sp_color diffuse = sp_color_or(desc.diffuse, SP_WHITE);
    desc.direction = sp_vec3_scale(daylight->to_disc, -1);
    desc.ambient = filtered(desc.ambient, daylight->beam);
    desc.diffuse = filtered(diffuse, daylight->beam);
    desc.specular = filtered(sp_color_or(desc.specular, diffuse), daylight->beam);
    sp_light light = sp_scene_sky_light(scene);
    if (light.id) {
        return sp_light_set(scene, light, &desc);
    }
    sp_air_of(scene)->light = sp_light_create(scene, &desc);
    return sp_air_of(scene)->light.id != 0;
}

static bool set_sky(sp_scene *scene, const sp_sky_desc *sky)
{
    sp_air_record *air = sp_air_of(scene);
    sp_daylight daylight = sp_daylight_of(sky);
    if (sky->no_light) {
        remove_light(scene);
    } else if (!shine(scene, sky->light, &daylight)) {
        return false;
    }
    air->sky = *sky;
    air->daylight = daylight;
    air->calls.has_sky = true;
    air->calls.sky_colors = daylight.colors;
    air->calls.sky_light = daylight.matte;
    return true;
}

bool sp_scene_set_sky(sp_scene *scene, const sp_sky_desc *sky)
{
    if (!sp_scene_exists(scene) || (sky && !check_sky(sky)) || !sp_have_air(scene) ||
        (sky && !set_sky(scene, sky))) {
        return sp_fail("%s: %s", __func__, sp_error());
    }
    if (!sky) {
        remove_light(scene);
        scene->air->has_sky = false;
        scene->air->sky_light = (sp_sky_light){0};
    }
    return true;
}

sp_light sp_scene_sky_light(const sp_scene *scene)
{
    // The program may have destroyed it.
    bool kept = sp_scene_exists(scene) && scene->air &&
                sp_pool_get(&scene->lights, sp_air_of(scene)->light.id);
    return kept ? sp_air_of(scene)->light : (sp_light){0};
}
