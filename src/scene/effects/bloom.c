// Bloom: what is bright is halved again and again, and the halves are summed on the way back up.
#include "scene/effects/job.h"

#include "bloom.hlsl.h"

enum {
    // The sum stops at a quarter of the picture's size. A finer level would only blur what glows.
    FINEST_LEVEL = 2,
    // The coarsest has no more texels a side than this, so a glow takes the same share of a
    // picture of any size.
    COARSEST_SIDE = 12,
    MAX_LEVELS = 16,
};

// At strength 1, this share of the light beyond the threshold is added around it.
static const float SPREAD_SHARE = 0.5f;

static sp_vec2 texel_size(const sp_device *device, sp_texture texture)
{
    sp_texture_info info = sp_texture_describe(device, texture);
    return (sp_vec2){1 / (float)info.width, 1 / (float)info.height};
}

static bool filter(const sp_effect_job *job, const sp_shader *shader, sp_step_mode mode,
                   sp_texture from, sp_texture to)
{
    const sp_view_desc *view = &job->shot->view;
    sp_bloom_Constants constants = {
        .Texel = texel_size(job->device, from),
        .Exposure = sp_or(view->exposure, 1),
        .Threshold = sp_or(view->bloom.threshold, 1),
    };
    sp_step step = {"bloom", {shader, &constants, sizeof constants}, mode, from};
    return sp_run_step(job, &step, to);
}

bool sp_spread_glow(const sp_effect_job *job, sp_glow *glow)
{
    int side = (int)fminf(job->area.width, job->area.height);
    int coarsest = FINEST_LEVEL;
    while (side >> coarsest > COARSEST_SIDE) {
        coarsest++;
    }
    sp_texture levels[MAX_LEVELS] = {job->picture};
    bool drawn = true;
    for (int i = 1; drawn && i <= coarsest; i++) {
        levels[i] = sp_take_scratch(job, SP_FORMAT_RGBA16F, i, 1);
        drawn = filter(job, i == 1 ? &sp_bloom_BrightPS : &sp_bloom_HalvePS, SP_STEP_REPLACE,
                       levels[i - 1], levels[i]);
    }
    for (int i = coarsest; drawn && i > FINEST_LEVEL; i--) {
        drawn = filter(job, &sp_bloom_DoublePS, SP_STEP_ADD, levels[i], levels[i - 1]);
    }
    if (drawn) {
        sp_vec2 texel = texel_size(job->device, levels[FINEST_LEVEL]);
        sp_vec2 scale = {job->area.width * texel.x, job->area.height * texel.y};
        *glow = (sp_glow){
            .texture = levels[FINEST_LEVEL],
            .scale = sp_vec2_scale(scale, 1.0f / (1 << FINEST_LEVEL)),
            .gain = job->shot->view.bloom.strength * SPREAD_SHARE /
                    (float)(coarsest - FINEST_LEVEL + 1),
        };
    }
    return drawn;
}
