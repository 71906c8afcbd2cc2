// Light from all around: a panorama or a cube map, filtered for physically based materials.
#ifndef SOUTHPAW_ENVIRONMENT_H
#define SOUTHPAW_ENVIRONMENT_H

#include <southpaw/scene.h>

#ifdef __cplusplus
extern "C" {
#endif

// Filtered light, on one device. Any number of that device's scenes can share it.
typedef struct sp_environment sp_environment;

// Filters an image: a cube, or else a panorama of all longitudes and latitudes, whose middle is +X,
// and whose three quarters across is -Z. Colours of 8 bits are decoded from sRGB. The image is not
// needed afterwards.
SP_API sp_environment *sp_environment_create(sp_device *device, const sp_image *image);

// The same for an image file, such as a Radiance .hdr panorama or a DDS cube.
SP_API sp_environment *sp_environment_load(sp_device *device, const char *path);

// Destroys an environment, before its device. A scene that has it keeps it until it has another.
SP_API void sp_environment_destroy(sp_environment *environment);

// How a scene's physically based materials are lit from all around. Zero, which a scene starts
// with, is its sky (see sky.h) or, if it has none, the built-in studio: a neutral room with soft
// lamps.
typedef struct sp_environment_light {
    sp_environment *environment; // Default: the sky, or the studio.
    float intensity;             // Default 1.
    float yaw;                   // Turns it about Y, in radians, unless it is the sky.
    bool off;                    // Only the scene's lights shine.
} sp_environment_light;

// Lights a scene from all around. NULL is zero. Phong materials do not see it.
SP_API bool sp_scene_set_environment(sp_scene *scene, const sp_environment_light *light);

#ifdef __cplusplus
}
#endif

#endif
