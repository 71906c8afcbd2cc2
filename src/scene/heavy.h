// The parts of drawing that a descriptor's field turns on, and that are slow to compile.
//
// `southpaw` has them all. A program that links `southpaw_core` alone gets lean.c, in which each is
// NULL.
#ifndef SP_SCENE_HEAVY_H
#define SP_SCENE_HEAVY_H

#include "base/error.h"

extern const struct sp_full_shaders *const sp_heavy_shaders;
extern const struct sp_shadow_calls *const sp_heavy_shadows;
extern const struct sp_light_grid_calls *const sp_heavy_light_grid;
extern const struct sp_effect_calls *const sp_heavy_effects;
extern const struct sp_camera_collision *const sp_heavy_camera_collision;

// Fails, naming what was asked for, if one of those is NULL.
static inline bool sp_check_linked(const void *part, const char *what)
{
    return part || sp_fail("%s needs the whole library, and only its core is linked", what);
}

#endif
