#include "scene/pbr.h"

#include "base/memory.h"
#include "scene/effects.h"
#include "scene/light.h"
#include "scene/view.h"
#include "surface.hlsl.h"

#include <stdlib.h>

// Targets of one size share a depth texture. It goes some time after the last of them does.
typedef struct sp_cached_depth {
    sp_texture texture;
    sp_texture last_target;
} cached_depth;

bool sp_create_constants(sp_device *device, sp_buffer *buffer, size_t size, const char *name)
{
    sp_buffer_desc desc = {.kind = SP_BUFFER_CONSTANT, .size = size, .dynamic = true, .name = name};
    *buffer = sp_buffer_create(device, &desc);
    return buffer->id != 0;
}

sp_renderer *sp_renderer_create(sp_device *device, int shadow_size)
{
    sp_renderer *renderer = sp_alloc(1, sizeof *renderer);
    if (!renderer) {
        return NULL;
    }
    renderer->device = device;
    if (sp_view_parts_create(renderer, shadow_size) && sp_light_parts_create(renderer) &&
        sp_create_constants(device, &renderer->target_constants, sizeof(sp_surface_SceneTarget),
                            "target")) {
        return renderer;
    }
    sp_renderer_destroy(renderer);
    return NULL;
}

void sp_renderer_destroy(sp_renderer *renderer)
{
    if (!renderer) {
        return;
    }
    sp_device *device = renderer->device;
    sp_view_parts_destroy(renderer);
    sp_light_parts_destroy(renderer);
    sp_buffer_destroy(device, renderer->target_constants);
    sp_buffer_destroy(device, renderer->program_constants);
    sp_queue_free(&renderer->queue, device);
    sp_surface_pipelines_free(renderer);
    if (renderer->pbr) {
        renderer->pbr->destroy_behind(renderer);
    }
    if (renderer->effects) {
        sp_heavy_effects->destroy(renderer);
    }
    sp_pipeline_destroy(device, renderer->backdrop_pipeline);
    sp_buffer_destroy(device, renderer->backdrop_constants);
    sp_sampler_destroy(device, renderer->sky_sampler);
    for (size_t i = 0; i < renderer->depth_count; i++) {
        sp_texture_destroy(device, renderer->depths[i].texture);
    }
    free(renderer->depths);
    free(renderer);
}

static void drop_orphaned_depths(sp_renderer *renderer)
{
    size_t kept = 0;
    for (size_t i = 0; i < renderer->depth_count; i++) {
        cached_depth depth = renderer->depths[i];
        if (sp_texture_describe(renderer->device, depth.last_target).width) {
            renderer->depths[kept++] = depth;
        } else {
            sp_texture_destroy(renderer->device, depth.texture);
        }
    }
    renderer->depth_count = kept;
}

sp_texture sp_depth_for_target(sp_renderer *renderer, sp_texture target)
{
    sp_texture_info wanted = sp_texture_describe(renderer->device, target);
    for (size_t i = 0; i < renderer->depth_count; i++) {
        cached_depth *depth = &renderer->depths[i];
        sp_texture_info info = sp_texture_describe(renderer->device, depth->texture);
        if (info.width == wanted.width && info.height == wanted.height &&
            info.samples == wanted.samples) {
            depth->last_target = target;
            return depth->texture;
        }
    }
    drop_orphaned_depths(renderer);
    if (!SP_RESERVE(renderer->depths, renderer->depth_capacity, renderer->depth_count + 1)) {
        return (sp_texture){0};
    }
    sp_texture_desc desc = {.format = SP_FORMAT_D24S8,
                            .width = wanted.width,
                            .height = wanted.height,
                            .samples = wanted.samples,
                            .name = "scene depth"};
    sp_texture texture = sp_texture_create(renderer->device, &desc);
    if (texture.id) {
        renderer->depths[renderer->depth_count++] = (cached_depth){texture, target};
    }
    return texture;
}
