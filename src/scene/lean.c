// What `southpaw_core` has of heavy.h and keeper.h, when it is linked alone.
#include "gfx/keeper/keeper.h"
#include "scene/heavy.h"

#include <stddef.h>

const struct sp_full_shaders *const sp_heavy_shaders = NULL;
const struct sp_shadow_calls *const sp_heavy_shadows = NULL;
const struct sp_light_grid_calls *const sp_heavy_light_grid = NULL;
const struct sp_effect_calls *const sp_heavy_effects = NULL;
const struct sp_camera_collision *const sp_heavy_camera_collision = NULL;
const sp_keeper_calls *const sp_heavy_keeper = NULL;
