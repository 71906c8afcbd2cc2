#include "shader/stages.h"

#define STAGE(name, profile, ...)                                                                  \
    {                                                                                              \
#name, profile, #name "_shader", offsetof(sp_pipeline_desc, name##_shader), __VA_ARGS__    \
    }

const sp_stage_info sp_stage_table[SP_STAGE_COUNT] = {
    [SP_VERTEX_STAGE] = STAGE(vertex, "vs_5_0", SP_NO_STAGE),
    [SP_HULL_STAGE] = STAGE(hull, "hs_5_0", SP_VERTEX_STAGE, SP_FEATURE_TESSELLATION),
    [SP_DOMAIN_STAGE] = STAGE(domain, "ds_5_0", SP_HULL_STAGE, SP_FEATURE_TESSELLATION),
    [SP_GEOMETRY_STAGE] = STAGE(geometry, "gs_5_0", SP_DOMAIN_STAGE, SP_FEATURE_GEOMETRY_SHADERS),
    [SP_PIXEL_STAGE] = STAGE(pixel, "ps_5_0", SP_GEOMETRY_STAGE),
    [SP_COMPUTE_STAGE] = STAGE(compute, "cs_5_0", SP_NO_STAGE),
};

int sp_stage_before(const sp_shader *const shaders[SP_STAGE_COUNT], int stage)
{
    do {
        stage = sp_stage_table[stage].previous;
    } while (stage != SP_NO_STAGE && !shaders[stage]);
    return stage;
}

int sp_stage_after(const sp_shader *const shaders[SP_STAGE_COUNT], int stage)
{
    for (int next = 0; next < SP_STAGE_COUNT; next++) {
        if (shaders[next] && sp_stage_before(shaders, next) == stage) {
            return next;
        }
    }
    return SP_NO_STAGE;
}
