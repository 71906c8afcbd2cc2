// From the picture of a view's surfaces to its target: the program's passes, the tone map and FXAA.
#include "scene/effects/job.h"

#include "fxaa.hlsl.h"
#include "picture.hlsl.h"

static const char *const POST_NAMES[SP_MAX_POST_PASSES] = {"post[0]", "post[1]", "post[2]",
                                                           "post[3]"};

// Replaces job->picture with what a step makes of it or, if that is the last, draws the target.
static bool advance(sp_effect_job *job, sp_step step, sp_format format, bool last)
{
    step.source = job->picture;
    if (last) {
        return sp_run_last_step(job, &step);
    }
    job->picture = sp_take_scratch(job, format, 0, 1);
    sp_return_scratch(job, step.source);
    return sp_run_step(job, &step, job->picture);
}

static bool run_light_passes(sp_effect_job *job)
{
    bool drawn = true;
    for (int i = 0; drawn && i < SP_MAX_POST_PASSES; i++) {
        const sp_post_pass *pass = &job->shot->view.post[i];
        if (pass->shader && pass->before_tone_map) {
            drawn = advance(job, (sp_step){POST_NAMES[i], *pass}, SP_FORMAT_RGBA16F, false);
        }
    }
    return drawn;
}

static bool tone_map(sp_effect_job *job, bool last)
{
    const sp_shot *shot = job->shot;
    sp_glow glow = {0};
    if (shot->view.bloom.strength > 0 && !sp_spread_glow(job, &glow)) {
        return false;
    }
    sp_picture_Tone constants = {
        .GlowScale = glow.scale,
        .HasGlow = glow.texture.id != 0,
        .Exposure = sp_or(shot->view.exposure, 1),
        .Curve = (uint32_t)shot->view.tone_map,
        .Encode = shot->plain_target,
    };
    sp_step step = {"tone map",
                    {&sp_picture_TonePS, &constants, sizeof constants,
                     .textures[sp_picture_Glow_slot] = glow.texture}};
    job->linear = !shot->plain_target;
    return advance(job, step, job->finished, last);
}

// Lists the steps that follow the tone map, and returns how many they are.
static int list_late_steps(const sp_effect_job *job, sp_step steps[SP_MAX_POST_PASSES + 2])
{
    const sp_view_desc *view = &job->shot->view;
    int count = 0;
    if (view->fxaa) {
        steps[count++] = (sp_step){"fxaa", {&sp_fxaa_PS}};
    }
    bool needs_copy = !view->hdr && !view->fxaa;
    for (int i = 0; i < SP_MAX_POST_PASSES; i++) {
        if (view->post[i].shader && !view->post[i].before_tone_map) {
            steps[count++] = (sp_step){POST_NAMES[i], view->post[i]};
            // The program's shaders count SV_Position from the corner of the viewport.
            needs_copy = job->area.x != 0 || job->area.y != 0;
        }
    }
    if (needs_copy) {
        steps[count++] = (sp_step){"picture", {&sp_picture_CopyPS}};
    }
    return count;
}

bool sp_finish_picture(sp_effect_job *job)
{
    sp_step steps[SP_MAX_POST_PASSES + 2];
    int count = list_late_steps(job, steps);
    bool drawn = !job->shot->view.hdr || (run_light_passes(job) && tone_map(job, count == 0));
    for (int i = 0; drawn && i < count; i++) {
        drawn = advance(job, steps[i], job->finished, i == count - 1);
    }
    return drawn;
}
