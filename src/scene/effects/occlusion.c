// Ambient occlusion, measured from the depth at half its size.
#include "scene/effects/job.h"

#include "occlusion.hlsl.h"
#include "scene/air.h"

#include <string.h>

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

static sp_step step_of(const sp_shader *shader, const sp_occlusion_Constants *constants,
                       sp_texture from)
{
    return (sp_step){
        "ambient_occlusion",
        {shader, constants, sizeof *constants, .textures[sp_occlusion_Shades_slot] = from}};
}

sp_texture sp_measure_occlusion(const sp_effect_job *job)
{
    sp_texture shades = sp_take_scratch(job, SP_FORMAT_R32_UINT, 1, 1);
    sp_texture between = sp_take_scratch(job, SP_FORMAT_R32_UINT, 1, 1);
    sp_occlusion_Constants constants = constants_of(job);
    sp_step measure = step_of(&sp_occlusion_MeasurePS, &constants, (sp_texture){0});
    sp_step across = step_of(&sp_occlusion_AcrossPS, &constants, shades);
    sp_step down = step_of(&sp_occlusion_DownPS, &constants, between);
    bool drawn = sp_run_step(job, &measure, shades) && sp_run_step(job, &across, between) &&
                 sp_run_step(job, &down, shades);
    return drawn ? shades : (sp_texture){0};
}

bool sp_apply_occlusion(const sp_effect_job *job, sp_texture occlusion)
{
    sp_occlusion_Constants constants = constants_of(job);
    sp_step step = step_of(&sp_occlusion_ApplyPS, &constants, occlusion);
    step.mode = SP_STEP_DARKEN;
    return sp_draw_step(job, &step);
}
