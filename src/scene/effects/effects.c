// Drawing a view's surfaces into a picture of its own, with a pause after the opaque ones for what
// reads their depth.
#include "scene/effects/job.h"

#include "base/memory.h"
#include "picture.hlsl.h"
#include "scene/pbr.h"

#include <stdlib.h>

// What the surfaces are drawn to, and how.
typedef struct canvas {
    sp_shot shot;
    sp_surface_use use;
    sp_pass_desc pass;
} canvas;

static sp_shot inner_shot(const sp_effect_job *job)
{
    sp_shot shot = *job->shot;
    shot.camera.viewport = (sp_rect){0, 0, 1, 1};
    shot.size = (sp_vec2){job->area.width, job->area.height};
    shot.plain_target = !job->linear;
    if (shot.view.hdr) {
        shot.view.exposure = 1;
        shot.view.tone_map = SP_TONE_MAP_NONE;
    }
    return shot;
}

static bool take_targets(sp_effect_job *job, canvas *to)
{
    sp_format format = to->shot.view.hdr ? SP_FORMAT_RGBA16F : job->finished;
    sp_color_target *color = &to->pass.colors[0];
    job->picture = sp_take_scratch(job, format, 0, 1);
    color->texture =
        job->samples > 1 ? sp_take_scratch(job, format, 0, job->samples) : job->picture;
    color->clear = sp_clear_color(&to->shot.view);
    to->pass.depth.texture = sp_take_scratch(job, SP_FORMAT_D32F, 0, job->samples);
    return job->picture.id && color->texture.id && to->pass.depth.texture.id;
}

static bool resolve_depth(sp_effect_job *job, sp_texture depth)
{
    if (job->samples > 1) {
        sp_step step = {"depth of samples",
                        {&sp_picture_FarthestPS, .textures[sp_picture_DepthSamples_slot] = depth}};
        depth = sp_take_scratch(job, SP_FORMAT_R32F, 0, 1);
        if (!sp_run_step(job, &step, depth)) {
            return false;
        }
    }
    job->depth = depth;
    return true;
}

// It asks what the device draws with, since a reload may begin to read the depth.
static bool post_reads_depth(const sp_device *device, const sp_view_desc *view)
{
    for (int i = 0; i < SP_MAX_POST_PASSES; i++) {
        const sp_shader *shader = view->post[i].shader;
        if (shader && sp_shader_uses(sp_shader_latest(device, shader), SP_REGISTER_TEXTURE,
                                     sp_picture_PostDepthMap_slot)) {
            return true;
        }
    }
    return false;
}

// Each of these clears `*drawn` if a surface fails, which does not stop the others.
static bool draw_in_one_pass(sp_effect_job *job, canvas *to, bool *drawn)
{
    const sp_view_desc *view = &to->shot.view;
    bool keeps_depth = view->depth.id || post_reads_depth(job->device, view);
    to->pass.depth.discard = !keeps_depth;
    to->pass.colors[0].resolve = job->samples > 1 ? job->picture : (sp_texture){0};
    if (!sp_pass_begin(job->device, &to->pass)) {
        return false;
    }
    bool bound = sp_bind_shot(job->scene, &to->shot, to->use);
    *drawn &= bound && sp_draw_opaque_layers(job->scene, &to->shot, to->use);
    *drawn &= bound && sp_draw_blended_layers(job->scene, &to->shot, to->use);
    return sp_pass_end(job->device) && (!keeps_depth || resolve_depth(job, to->pass.depth.texture));
}

static bool draw_opaque_pass(sp_effect_job *job, const canvas *to, bool *drawn)
{
    if (!sp_pass_begin(job->device, &to->pass)) {
        return false;
    }
    *drawn &= sp_bind_shot(job->scene, &to->shot, to->use) &&
              sp_draw_opaque_layers(job->scene, &to->shot, to->use);
    return sp_pass_end(job->device) && resolve_depth(job, to->pass.depth.texture);
}

static bool draw_blended_pass(const sp_effect_job *job, canvas *to, bool *drawn)
{
    bool occludes = to->shot.view.ambient_occlusion.strength > 0;
    sp_texture occlusion = occludes ? sp_measure_occlusion(job) : (sp_texture){0};
    to->shot.opaque_depth = job->depth;
    to->pass.colors[0].keep = true;
    to->pass.colors[0].resolve = job->samples > 1 ? job->picture : (sp_texture){0};
    to->pass.depth.read_only = true;
    to->pass.name = "blended surfaces";
    if ((occludes && !occlusion.id) || !sp_pass_begin(job->device, &to->pass)) {
        return false;
    }
    *drawn &= !occludes || sp_apply_occlusion(job, occlusion);
    *drawn &= sp_bind_shot(job->scene, &to->shot, to->use) &&
              sp_draw_blended_layers(job->scene, &to->shot, to->use);
    return sp_pass_end(job->device);
}

static bool run_job(sp_effect_job *job, sp_surface_use use, bool soft)
{
    const sp_view_desc *view = &job->shot->view;
    const sp_pbr_calls *pbr = job->scene->renderer->pbr;
    canvas to = {inner_shot(job), use, .pass.name = "scene"};
    sp_open_workspace(job);
    if (!sp_ready_steps(job) || !take_targets(job, &to)) {
        return false;
    }
    bool drawn = !pbr || pbr->draw_behind(job->scene, &to.shot, use);
    bool passed = soft || view->ambient_occlusion.strength > 0
                      ? draw_opaque_pass(job, &to, &drawn) && draw_blended_pass(job, &to, &drawn)
                      : draw_in_one_pass(job, &to, &drawn);
    sp_step keep_depth = {"depth", {&sp_picture_DepthPS}, SP_STEP_DEPTH};
    return passed && sp_finish_picture(job) &&
           (!view->depth.id || sp_run_last_step(job, &keep_depth)) && drawn;
}

static sp_format finished_format(const sp_device *device, sp_format target)
{
    sp_format_support support = sp_device_format_support(device, target);
    if (support.filter && support.blend && support.multisample) {
        return target;
    }
    return sp_format_is_linear(target) ? SP_FORMAT_RGBA16F : SP_FORMAT_RGBA8;
}

static bool draw(sp_scene *scene, const sp_shot *shot, sp_surface_use use,
                 const sp_texture_info *target, bool soft)
{
    sp_renderer *renderer = scene->renderer;
    if (!renderer->effects) {
        renderer->effects = sp_alloc(1, sizeof *renderer->effects);
    }
    sp_effect_job job = {
        .scene = scene,
        .device = scene->device,
        .effects = renderer->effects,
        .shot = shot,
        .area = sp_camera_viewport(&shot->camera, shot->size),
        .samples = shot->view.samples ? shot->view.samples : target->samples,
        .finished = finished_format(scene->device, target->format),
        .linear = shot->view.hdr || !shot->plain_target,
    };
    return job.effects && (job.area.width < 1 || job.area.height < 1 || run_job(&job, use, soft));
}

static void destroy(sp_renderer *renderer)
{
    sp_free_workspaces(renderer->device, renderer->effects);
    sp_free_steps(renderer->device, renderer->effects);
    free(renderer->effects);
}

const sp_effect_calls *const sp_heavy_effects =
    &(const sp_effect_calls){sp_complete_effects, draw, destroy};
