// The open air: a sky that lights the scene, and fog.
//
// Colours here are sRGB, as on the screen, and their alpha is unused.
#ifndef SOUTHPAW_SKY_H
#define SOUTHPAW_SKY_H

#include <southpaw/scene.h>

#ifdef __cplusplus
extern "C" {
#endif

// A sky, with +Y up. Zero is a clear afternoon.
typedef struct sp_sky_desc {
    // The way to the sun, of any length. As it sinks below the horizon, dusk turns to night, with
    // stars, and with the moon opposite the sun. Default (-0.5, 0.7, -0.5).
    sp_vec3 sun;
    float clouds;        // From 0, which is clear, to 1, which is overcast.
    sp_vec2 cloud_drift; // Moves them along X and Z. 1 is about a cloud's width.
    sp_color zenith;     // These two replace the colours that the sun's height gives.
    sp_color horizon;
    sp_color ground; // What lies below the horizon, under white light. Default: dull earth.
    float ambient;   // Multiplies what matte surfaces get from all over the sky. Default 1.
    // The light of the sun, or of the moon: ask for its shadows here. The sky aims it, and
    // multiplies its colours by those of the hour.
    sp_light_desc light;
    bool no_light; // Leaves that light out.
} sp_sky_desc;

// Shows a sky behind a scene, and lights every kind of material with it and with its sun. It may be
// changed every frame. NULL takes the sky and its light away.
SP_API bool sp_scene_set_sky(sp_scene *scene, const sp_sky_desc *sky);

// The directional light that the sky keeps, or zero. sp_scene_set_sky() undoes any change to it.
SP_API sp_light sp_scene_sky_light(const sp_scene *scene);

// Fog. At height y, its density is
//     density + height_density * exp((height - y) / height_falloff).
// With D the integral of that along the line of sight, exp(-D) of a surface's light gets through,
// and the fog's colour makes up the rest.
typedef struct sp_fog_desc {
    float density;        // Everywhere. It hides 95% of what is 3 / density away.
    float start;          // The air is clear up to this distance from the camera.
    float height_density; // Of mist that lies low, at `height`.
    float height;
    float height_falloff; // The mist thins to 37% with each rise of this much. Default 1.
    // Default: the sky's in that direction; with no sky, the view's background; or else pale grey.
    sp_color color;
} sp_fog_desc;

// Fills a scene with fog, in every view but those with `no_fog`. NULL clears the air.
SP_API bool sp_scene_set_fog(sp_scene *scene, const sp_fog_desc *fog);

#ifdef __cplusplus
}
#endif

#endif
