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

static int coarsest_level(const sp_effect_job *job)
{
    int side = (int)fminf(job->area.width, job->area.height);
    int level = FINEST_LEVEL + 1;
    while (side >> level > COARSEST_SIDE) {
        level++;
    }
    return level;
}

static bool filter(const sp_effect_job *job, sp_step step, sp_texture from, sp_texture to)
{
    const sp_view_desc *view = &job->shot->view;
    int summed_levels = coarsest_level(job) - FINEST_LEVEL + 1;
    sp_bloom_Constants constants = {
        .Texel = texel_size(job->device, from),
        .Exposure = sp_or(view->exposure, 1),
        .Threshold = sp_or(view->bloom.threshold, 1),
        .Gain = view->bloom.strength * SPREAD_SHARE / (float)summed_levels,
    };
    step.name = "bloom";
    step.source = from;
    step.pass.constants = &constants;
    step.pass.constants_size = sizeof constants;
    return sp_run_step(job, &step, to);
}

bool sp_spread_glow(const sp_effect_job *job, sp_glow *glow)
{
    int coarsest = coarsest_level(job);
    sp_texture levels[MAX_LEVELS] = {job->picture};
    for (int i = 1; i <= coarsest; i++) {
        sp_step halve = {.pass.shader = i == 1 ? &sp_bloom_BrightPS : &sp_bloom_HalvePS};
        levels[i] = sp_take_scratch(job, SP_FORMAT_RGBA16F, i, 1);
        if (!filter(job, halve, levels[i - 1], levels[i])) {
            return false;
        }
    }
    for (int i = coarsest; i > FINEST_LEVEL + 1; i--) {
        sp_step add = {.pass.shader = &sp_bloom_DoublePS, .mode = SP_STEP_ADD};
        if (!filter(job, add, levels[i], levels[i - 1])) {
            return false;
        }
    }
    sp_step sum = {
        .pass = {&sp_bloom_SumPS, .textures[sp_bloom_Finest_slot] = levels[FINEST_LEVEL]}};
    sp_vec2 texel = texel_size(job->device, levels[FINEST_LEVEL]);
    sp_vec2 scale = {job->area.width * texel.x, job->area.height * texel.y};
    glow->scale = sp_vec2_scale(scale, 1.0f / (1 << FINEST_LEVEL));
    glow->texture = sp_take_scratch(job, SP_FORMAT_RGBA8, FINEST_LEVEL, 1);
    return filter(job, sum, levels[FINEST_LEVEL + 1], glow->texture);
}
