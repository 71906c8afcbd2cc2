// Running one pixel shader over a picture.
#include "scene/effects/job.h"

#include "base/memory.h"
#include "picture.hlsl.h"

#include <stdlib.h>

enum {
    LEAST_CONSTANTS_SIZE = 256, // Enough for the built-in steps, so that the buffer is made once.
    REGISTER_SIZE = 16,
    PROGRAM_CONSTANTS_SLOT = 1,
};

// The pipeline keeps its shader alive, so no other can take its address.
typedef struct sp_step_pipeline {
    const sp_shader *shader;
    sp_step_mode mode;
    sp_pipeline pipeline;
} sp_step_pipeline;

static sp_pipeline create_pipeline(sp_device *device, const sp_step *step)
{
    static const sp_blend_state BLENDS[SP_STEP_DEPTH + 1] = {
        [SP_STEP_ADD] = {.color = {SP_FACTOR_ONE, SP_FACTOR_ONE}},
        [SP_STEP_DARKEN] = {{SP_FACTOR_ZERO, SP_FACTOR_INV_SRC_ALPHA},
                            {SP_FACTOR_ZERO, SP_FACTOR_ONE}},
    };
    sp_pipeline_desc desc = {
        .vertex_shader = &sp_picture_VS,
        .pixel_shader = step->pass.shader,
        .depth = {.compare = SP_COMPARE_ALWAYS, .read_only = step->mode != SP_STEP_DEPTH},
        .blend[0] = BLENDS[step->mode],
        .name = step->name,
    };
    return sp_pipeline_create(device, &desc);
}

static sp_pipeline pipeline_of(const sp_effect_job *job, const sp_step *step)
{
    sp_effects *effects = job->effects;
    for (size_t i = 0; i < effects->pipeline_count; i++) {
        const sp_step_pipeline *cached = &effects->pipelines[i];
        if (cached->shader == step->pass.shader && cached->mode == step->mode) {
            return cached->pipeline;
        }
    }
    if (!SP_RESERVE(effects->pipelines, effects->pipeline_capacity, effects->pipeline_count + 1)) {
        return (sp_pipeline){0};
    }
    sp_pipeline pipeline = create_pipeline(job->device, step);
    if (pipeline.id) {
        effects->pipelines[effects->pipeline_count++] =
            (sp_step_pipeline){step->pass.shader, step->mode, pipeline};
    }
    return pipeline;
}

static bool is_abandoned(const sp_view_desc *view, const sp_shader *shader)
{
    bool abandoned = sp_shader_describe(shader).destroyed;
    for (int i = 0; i < SP_MAX_POST_PASSES; i++) {
        abandoned &= view->post[i].shader != shader;
    }
    return abandoned;
}

bool sp_ready_steps(const sp_effect_job *job)
{
    sp_effects *effects = job->effects;
    size_t kept = 0;
    for (size_t i = 0; i < effects->pipeline_count; i++) {
        sp_step_pipeline cached = effects->pipelines[i];
        if (is_abandoned(&job->shot->view, cached.shader)) {
            sp_pipeline_destroy(job->device, cached.pipeline);
        } else {
            effects->pipelines[kept++] = cached;
        }
    }
    effects->pipeline_count = kept;
    if (!effects->sampler.id) {
        sp_sampler_desc desc = {.mip_filter = SP_FILTER_POINT,
                                .address_u = SP_ADDRESS_CLAMP,
                                .address_v = SP_ADDRESS_CLAMP,
                                .name = "view's picture"};
        effects->sampler = sp_sampler_create(job->device, &desc);
    }
    return effects->sampler.id && (effects->view_constants.id ||
                                   sp_create_constants(job->device, &effects->view_constants,
                                                       sizeof(sp_picture_PostView), "post view"));
}

static bool bind_view(const sp_effect_job *job)
{
    const sp_camera *camera = &job->shot->camera;
    sp_picture_PostView view = {
        .PostProjection = sp_camera_projection(camera, job->shot->size),
        .PostViewToWorld = sp_mat4_compose((sp_vec3){1, 1, 1}, camera->rotation, camera->position),
        .PostSize = {job->area.width, job->area.height},
        .PostPixelSize = {1 / job->area.width, 1 / job->area.height},
        .PostLinear = job->linear,
    };
    sp_buffer buffer = job->effects->view_constants;
    return sp_buffer_update(job->device, buffer, &view, sizeof view) &&
           sp_set_constants(job->device, SP_STAGE_PIXEL, sp_picture_PostView_slot, buffer);
}

static bool bind_constants(const sp_effect_job *job, const sp_post_pass *pass)
{
    sp_effects *effects = job->effects;
    size_t size = pass->constants_size;
    if (size > effects->step_constants_size) {
        size_t room = (size + REGISTER_SIZE - 1) / REGISTER_SIZE * REGISTER_SIZE;
        room = room > LEAST_CONSTANTS_SIZE ? room : LEAST_CONSTANTS_SIZE;
        sp_buffer larger;
        if (!sp_create_constants(job->device, &larger, room, "post pass")) {
            return false;
        }
        sp_buffer_destroy(job->device, effects->step_constants);
        effects->step_constants = larger;
        effects->step_constants_size = room;
    }
    return !size ||
           (sp_buffer_update(job->device, effects->step_constants, pass->constants, size) &&
            sp_set_constants(job->device, SP_STAGE_PIXEL, 0, effects->step_constants));
}

bool sp_draw_step(const sp_effect_job *job, const sp_step *step)
{
    sp_device *device = job->device;
    sp_pipeline pipeline = pipeline_of(job, step);
    bool bound =
        pipeline.id && sp_set_pipeline(device, pipeline) && bind_view(job) &&
        bind_constants(job, &step->pass) &&
        sp_set_constants(device, SP_STAGE_PIXEL, PROGRAM_CONSTANTS_SLOT,
                         job->scene->renderer->program_constants) &&
        sp_set_texture(device, SP_STAGE_PIXEL, sp_picture_PostPicture_slot, step->source) &&
        sp_set_texture(device, SP_STAGE_PIXEL, sp_picture_PostDepthMap_slot, job->depth) &&
        sp_set_sampler(device, SP_STAGE_PIXEL, sp_picture_PostSampler_slot, job->effects->sampler);
    for (int i = 0; bound && i < SP_MAX_MATERIAL_TEXTURES; i++) {
        bound = sp_set_texture(device, SP_STAGE_PIXEL, i, step->pass.textures[i]);
    }
    return (bound && sp_draw(device, &(sp_draw_desc){.count = 3})) ||
           sp_fail("%s: %s", step->name, sp_error());
}

bool sp_run_step(const sp_effect_job *job, const sp_step *step, sp_texture to)
{
    sp_pass_desc pass = {.colors[0] = {to, .keep = step->mode != SP_STEP_REPLACE},
                         .name = step->name};
    if (!to.id || !sp_pass_begin(job->device, &pass)) {
        return false;
    }
    bool drawn = sp_draw_step(job, step);
    return sp_pass_end(job->device) && drawn;
}

bool sp_run_last_step(const sp_effect_job *job, const sp_step *step)
{
    const sp_view_desc *view = &job->shot->view;
    bool keep = sp_shot_is_partial(job->shot);
    sp_pass_desc pass = {.name = step->name};
    if (step->mode == SP_STEP_DEPTH) {
        pass.depth = (sp_depth_target){view->depth, .keep = keep};
    } else {
        pass.colors[0] = (sp_color_target){view->target, .keep = keep};
        pass.depth.discard = true;
    }
    if (!sp_pass_begin(job->device, &pass)) {
        return false;
    }
    bool drawn = sp_set_viewport(job->device, job->area, 0, 1) && sp_draw_step(job, step);
    return sp_pass_end(job->device) && drawn;
}

void sp_free_steps(sp_device *device, sp_effects *effects)
{
    for (size_t i = 0; i < effects->pipeline_count; i++) {
        sp_pipeline_destroy(device, effects->pipelines[i].pipeline);
    }
    free(effects->pipelines);
    sp_sampler_destroy(device, effects->sampler);
    sp_buffer_destroy(device, effects->view_constants);
    sp_buffer_destroy(device, effects->step_constants);
}
