// Ambient occlusion, measured from the depth at half its size.
#include "scene/effects/job.h"

#include "occlusion.hlsl.h"
#include "scene/air.h"

#include <string.h>

static const char NAME[] = "ambient_occlusion";

// The nearest power law to sRGB's curve. It makes the shade alike whether colours are linear or
// not.
static const float GAMMA = 2.2f;

static sp_occlusion_Constants constants_of(const sp_effect_job *job)
{
    const sp_view_desc *view = &job->shot->view;
    const sp_air *air = job->scene->air;
    sp_occlusion_Constants constants = {
        .Radius = sp_or(view->ambient_occlusion.radius, 0.5f),
        .Strength = view->ambient_occlusion.strength * (job->linear ? GAMMA : 1),
    };
    if (air && air->has_fog && !view->no_fog) {
        sp_surface_SceneFog fog = air->fog_constants(job->scene, job->shot);
        _Static_assert(sizeof fog == sizeof constants.Fog, "both are HLSL's SceneFog");
        memcpy(&constants.Fog, &fog, sizeof fog);
    }
    return constants;
}

sp_texture sp_measure_occlusion(const sp_effect_job *job)
{
    sp_texture shade = sp_take_scratch(job, SP_FORMAT_RG32F, 1, 1);
    sp_texture between = sp_take_scratch(job, SP_FORMAT_RG32F, 1, 1);
    sp_occlusion_Constants constants = constants_of(job);
    sp_step measure = {NAME, {&sp_occlusion_MeasurePS, &constants, sizeof constants}};
    sp_step across = {
        NAME, {&sp_occlusion_AcrossPS, &constants, sizeof constants}, .source = shade};
    sp_step down = {NAME, {&sp_occlusion_DownPS, &constants, sizeof constants}, .source = between};
    bool drawn = sp_run_step(job, &measure, shade) && sp_run_step(job, &across, between) &&
                 sp_run_step(job, &down, shade);
    return drawn ? shade : (sp_texture){0};
}

bool sp_apply_occlusion(const sp_effect_job *job, sp_texture occlusion)
{
    sp_occlusion_Constants constants = constants_of(job);
    sp_step step = {
        NAME, {&sp_occlusion_ApplyPS, &constants, sizeof constants}, SP_STEP_MULTIPLY, occlusion};
    return sp_draw_step(job, &step);
}
