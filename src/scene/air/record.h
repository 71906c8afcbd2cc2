// What a scene keeps of its fog and its sky.
#ifndef SP_SCENE_AIR_RECORD_H
#define SP_SCENE_AIR_RECORD_H

#include "scene/air.h"

#include <southpaw/sky.h>

// All that follows from a sky's descriptor. Its colours are linear.
typedef struct sp_daylight {
    sp_surface_SceneSky colors;
    sp_sky_light matte;
    sp_vec3 to_disc; // Of the sun, or of the moon.
    sp_vec3 disc;
    sp_vec3 halo;
    sp_vec3 beam; // The colour of the disc's light.
    sp_vec3 cloud_lit;
    sp_vec3 cloud_shade;
    float stars;
} sp_daylight;

typedef struct sp_air_record {
    sp_air calls;
    sp_fog_desc fog;
    sp_sky_desc sky;
    sp_daylight daylight;
    sp_light light;
    size_t constants_size; // Of the renderer's program_constants.

    sp_pipeline pipeline; // These are made when first needed.
    sp_buffer dome_constants;
    sp_texture cloud_map;
} sp_air_record;

static inline sp_air_record *sp_air_of(const sp_scene *scene)
{
    return (sp_air_record *)(void *)scene->air;
}

// Whether a descriptor's colour is other than zero, which asks for the default.
static inline bool sp_color_is_given(sp_color color)
{
    return color.a != 0 || !sp_vec3_is_zero(sp_color_rgb(color));
}

// --- air.c ---

// Sets scene->air, unless it is set.
bool sp_have_air(sp_scene *scene);

// --- daylight.c ---

// For a checked descriptor.
sp_daylight sp_daylight_of(const sp_sky_desc *sky);

// --- dome.c ---

bool sp_draw_dome(sp_scene *scene, const sp_shot *shot);

#endif
