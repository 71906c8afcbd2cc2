// One view that is drawn into pictures of its viewport's size, and from those to its target.
#ifndef SP_SCENE_EFFECTS_JOB_H
#define SP_SCENE_EFFECTS_JOB_H

#include "scene/effects.h"

#include <southpaw/shader.h>

enum {
    SP_MAX_WORKSPACES = 8 // Four players, each with a map of another size.
};

// The textures of the views of one size.
typedef struct sp_workspace {
    int width;
    int height;
    sp_texture last_target;
    uint64_t last_job;
    struct sp_scratch *textures;
    size_t count;
    size_t capacity;
} sp_workspace;

// What is kept from one job to the next.
typedef struct sp_effects {
    uint64_t jobs;
    sp_workspace workspaces[SP_MAX_WORKSPACES];
    struct sp_step_pipeline *pipelines;
    size_t pipeline_count;
    size_t pipeline_capacity;
    sp_sampler sampler;
    sp_buffer view_constants;
    sp_buffer step_constants;
    size_t step_constants_size;
} sp_effects;

typedef struct sp_effect_job {
    sp_scene *scene;
    sp_device *device;
    sp_effects *effects;
    sp_workspace *workspace;
    const sp_shot *shot;
    sp_rect area;       // The viewport, on the target.
    int samples;        // With which the surfaces are drawn.
    sp_format finished; // Of pictures whose colours are as the target takes them.
    bool linear;        // The picture so far holds linear light.
    sp_texture picture;
    sp_texture depth; // Of one sample. Zero if nothing reads it.
} sp_effect_job;

// How a step's output reaches its target.
typedef enum sp_step_mode {
    SP_STEP_REPLACE,
    SP_STEP_ADD,
    SP_STEP_DARKEN, // By its alpha. It leaves the target's.
    SP_STEP_DEPTH,
} sp_step_mode;

// One pixel shader of hlsl/post.hlsli, over the whole viewport.
typedef struct sp_step {
    const char *name;
    sp_post_pass pass;
    sp_step_mode mode;
    sp_texture source; // As PostPicture.
} sp_step;

// --- check.c ---

bool sp_complete_effects(const sp_device *device, sp_view_desc *view,
                         const sp_texture_info *target);

bool sp_shader_uses(const sp_shader *shader, sp_register_kind kind, int slot);

// --- scratch.c ---

// Sets job->workspace, with none of its textures taken, and frees what has fallen out of use.
void sp_open_workspace(sp_effect_job *job);

// A texture for this job alone, of the viewport's size halved `level` times and rounded up; zero on
// failure.
sp_texture sp_take_scratch(const sp_effect_job *job, sp_format format, int level, int samples);

// Lets the job take a texture again.
void sp_return_scratch(const sp_effect_job *job, sp_texture texture);

void sp_free_workspaces(sp_device *device, sp_effects *effects);

// --- step.c ---

// Makes what all steps share, and drops the pipelines of destroyed shaders.
bool sp_ready_steps(const sp_effect_job *job);

// Draws a step in the open pass. It changes the bindings of hlsl/view.hlsli.
bool sp_draw_step(const sp_effect_job *job, const sp_step *step);

// Draws a step in a pass of its own, over all of a texture. If that is zero, it fails and keeps the
// error.
bool sp_run_step(const sp_effect_job *job, const sp_step *step, sp_texture to);

// The same over the viewport of the view's target or, for SP_STEP_DEPTH, of its depth.
bool sp_run_last_step(const sp_effect_job *job, const sp_step *step);

void sp_free_steps(sp_device *device, sp_effects *effects);

// --- occlusion.c ---

// Measures the shade of each part of job->depth, outside a pass; zero on failure.
sp_texture sp_measure_occlusion(const sp_effect_job *job);

// Darkens the target of the open pass by that.
bool sp_apply_occlusion(const sp_effect_job *job, sp_texture occlusion);

// --- bloom.c ---

// The glow of a picture, to be added to it once it is exposed.
typedef struct sp_glow {
    sp_texture texture; // As glow.hlsli packs it.
    sp_vec2 scale;      // From the picture's uv to the texture's.
} sp_glow;

bool sp_spread_glow(const sp_effect_job *job, sp_glow *glow);

// --- finish.c ---

// Takes job->picture through the view's passes, to its target.
bool sp_finish_picture(sp_effect_job *job);

#endif
