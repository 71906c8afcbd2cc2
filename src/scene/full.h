// The shaders of full.hlsl.
#ifndef SP_SCENE_FULL_H
#define SP_SCENE_FULL_H

#include "scene/heavy.h"

#include <southpaw/pipeline.h>

typedef struct sp_full_shaders {
    const sp_shader *vertex;
    const sp_shader *pixel;
    const sp_shader *masked;
    const sp_shader *masked_caster;
} sp_full_shaders;

#endif
