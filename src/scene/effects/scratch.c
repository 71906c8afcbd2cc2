// The textures between a view's passes, which views of one size share from frame to frame.
#include "scene/effects/job.h"

#include "base/memory.h"

#include <stdlib.h>

enum {
    // Jobs after which an unused texture is freed. That is some seconds, so an effect that comes
    // and goes does not allocate each time.
    PATIENCE = 256
};

typedef struct sp_scratch {
    sp_texture texture;
    sp_format format;
    int level;
    int samples;
    bool taken;
    uint64_t last_job;
} sp_scratch;

static void empty_workspace(sp_device *device, sp_workspace *workspace)
{
    for (size_t i = 0; i < workspace->count; i++) {
        sp_texture_destroy(device, workspace->textures[i].texture);
    }
    free(workspace->textures);
    *workspace = (sp_workspace){0};
}

static void drop_idle_textures(sp_device *device, sp_workspace *workspace, uint64_t job)
{
    size_t kept = 0;
    for (size_t i = 0; i < workspace->count; i++) {
        sp_scratch scratch = workspace->textures[i];
        scratch.taken = false;
        if (job - scratch.last_job > PATIENCE) {
            sp_texture_destroy(device, scratch.texture);
        } else {
            workspace->textures[kept++] = scratch;
        }
    }
    workspace->count = kept;
}

// A new size most often means that a target was replaced, as the screen is when it is resized.
static sp_workspace *make_room(sp_device *device, sp_effects *effects)
{
    sp_workspace *oldest = effects->workspaces;
    for (int i = 0; i < SP_MAX_WORKSPACES; i++) {
        sp_workspace *workspace = &effects->workspaces[i];
        if (!sp_texture_describe(device, workspace->last_target).width) {
            empty_workspace(device, workspace);
        }
        oldest = workspace->last_job < oldest->last_job ? workspace : oldest;
    }
    empty_workspace(device, oldest);
    return oldest;
}

void sp_open_workspace(sp_effect_job *job)
{
    sp_effects *effects = job->effects;
    int width = (int)job->area.width;
    int height = (int)job->area.height;
    sp_workspace *found = NULL;
    effects->jobs++;
    for (int i = 0; i < SP_MAX_WORKSPACES; i++) {
        sp_workspace *workspace = &effects->workspaces[i];
        drop_idle_textures(job->device, workspace, effects->jobs);
        found = workspace->width == width && workspace->height == height ? workspace : found;
    }
    found = found ? found : make_room(job->device, effects);
    sp_texture target = job->shot->view.target;
    found->width = width;
    found->height = height;
    found->last_target = target.id ? target : sp_device_screen(job->device);
    found->last_job = effects->jobs;
    job->workspace = found;
}

static sp_scratch *add_scratch(const sp_effect_job *job, sp_format format, int level, int samples)
{
    sp_workspace *workspace = job->workspace;
    if (!SP_RESERVE(workspace->textures, workspace->capacity, workspace->count + 1)) {
        return NULL;
    }
    sp_texture_desc desc = {
        .format = format,
        .width = ((workspace->width - 1) >> level) + 1,
        .height = ((workspace->height - 1) >> level) + 1,
        .samples = samples,
        .render_target = true,
        .name = "view's picture",
    };
    sp_texture texture = sp_texture_create(job->device, &desc);
    if (!texture.id) {
        return NULL;
    }
    sp_scratch *added = &workspace->textures[workspace->count++];
    *added = (sp_scratch){texture, format, level, samples};
    return added;
}

sp_texture sp_take_scratch(const sp_effect_job *job, sp_format format, int level, int samples)
{
    sp_scratch *found = NULL;
    for (size_t i = 0; !found && i < job->workspace->count; i++) {
        sp_scratch *scratch = &job->workspace->textures[i];
        bool fits =
            scratch->format == format && scratch->level == level && scratch->samples == samples;
        found = fits && !scratch->taken ? scratch : NULL;
    }
    found = found ? found : add_scratch(job, format, level, samples);
    if (!found) {
        return (sp_texture){0};
    }
    found->taken = true;
    found->last_job = job->effects->jobs;
    return found->texture;
}

void sp_return_scratch(const sp_effect_job *job, sp_texture texture)
{
    for (size_t i = 0; i < job->workspace->count; i++) {
        sp_scratch *scratch = &job->workspace->textures[i];
        scratch->taken &= scratch->texture.id != texture.id;
    }
}

void sp_free_workspaces(sp_device *device, sp_effects *effects)
{
    for (int i = 0; i < SP_MAX_WORKSPACES; i++) {
        empty_workspace(device, &effects->workspaces[i]);
    }
}
