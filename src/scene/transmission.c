// The picture that glass refracts: the scene without it, in linear light, with mips for roughness.
//
// Phong materials and the sky write finished colours, and physically based ones write light. So the
// former are drawn first, into a target like the view's own, and converted.
#include "scene/pbr.h"

#include "base/memory.h"
#include "pbr.hlsl.h"
#include "scene/camera.h"
#include "scene/surroundings.h"
#include "transmission.hlsl.h"

#include <southpaw/transfer.h>

#include <stdlib.h>

enum {
    LEAST_SIDE = 2, // So that the shader can tell it from no texture, which some drivers size as 1.
};

typedef struct sp_behind {
    sp_texture finished;
    sp_texture light;
    sp_pipeline conversion;
    sp_buffer constants;
    uint64_t drawn_build; // Of the queue.
    bool warned;
} sp_behind;

static bool transmits(const sp_scene *scene, const sp_run *run)
{
    const sp_pbr_record *pbr = sp_material_at(scene, run->material)->pbr;
    return pbr && pbr->transmits;
}

static bool glass_in_sight(const sp_scene *scene)
{
    const sp_queue *queue = &scene->renderer->queue;
    for (size_t i = 0; i < queue->run_count; i++) {
        if (transmits(scene, &queue->runs[i])) {
            return true;
        }
    }
    return false;
}

static sp_behind *behind_of(sp_renderer *renderer)
{
    if (!renderer->behind) {
        renderer->behind = sp_alloc(1, sizeof *renderer->behind);
    }
    return renderer->behind;
}

static bool fit_texture(sp_device *device, sp_texture *texture, const sp_texture_desc *desc)
{
    sp_texture_info info = sp_texture_describe(device, *texture);
    if (info.width != desc->width || info.height != desc->height || info.format != desc->format) {
        sp_texture_destroy(device, *texture);
        *texture = sp_texture_create(device, desc);
    }
    return texture->id != 0;
}

static bool create_parts(sp_device *device, sp_behind *behind, const sp_shot *shot)
{
    if (!behind->conversion.id) {
        sp_pipeline_desc desc = {
            .vertex_shader = &sp_transmission_VS,
            .pixel_shader = &sp_transmission_PS,
            .depth = {.compare = SP_COMPARE_ALWAYS, .read_only = true},
            .name = "behind glass",
        };
        behind->conversion = sp_pipeline_create(device, &desc);
    }
    sp_rect area = sp_camera_viewport(&shot->camera, shot->size);
    sp_texture_desc finished = {
        .format = shot->plain_target ? SP_FORMAT_RGBA8 : SP_FORMAT_RGBA16F,
        .width = (int)sp_clamp(area.width, LEAST_SIDE, SP_MAX_TEXTURE_SIZE),
        .height = (int)sp_clamp(area.height, LEAST_SIDE, SP_MAX_TEXTURE_SIZE),
        .render_target = true,
        .name = "behind glass",
    };
    sp_texture_desc light = finished;
    light.format = SP_FORMAT_RGBA16F;
    light.mips = sp_bit_length((uint32_t)(light.width | light.height));
    return behind->conversion.id &&
           (behind->constants.id ||
            sp_create_constants(device, &behind->constants, sizeof(sp_transmission_Constants),
                                "behind glass")) &&
           fit_texture(device, &behind->finished, &finished) &&
           fit_texture(device, &behind->light, &light);
}

static bool draw_opaque(sp_scene *scene, bool pbr, sp_surface_use use)
{
    const sp_queue *queue = &scene->renderer->queue;
    bool drawn = true;
    for (size_t i = 0; i < queue->opaque_run_count; i++) {
        const sp_run *run = &queue->runs[i];
        if ((sp_material_at(scene, run->material)->pbr != NULL) == pbr && !transmits(scene, run)) {
            drawn &= sp_draw_runs(scene, queue, i, i + 1, use);
        }
    }
    return drawn;
}

static bool draw_finished(sp_scene *scene, const sp_shot *shot, sp_surface_use use)
{
    return sp_bind_view(scene, shot, use) && scene->surroundings->bind(scene, &shot->view) &&
           draw_opaque(scene, false, use) &&
           (shot->view.show_environment || sp_draw_shot_backdrop(scene, shot));
}

static bool convert(sp_device *device, const sp_behind *behind, const sp_shot *shot)
{
    // The glass will expose this again.
    sp_transmission_Constants constants = {.Gain = 1 / sp_or(shot->view.exposure, 1),
                                           .Decode = shot->plain_target};
    return sp_buffer_update(device, behind->constants, &constants, sizeof constants) &&
           sp_set_pipeline(device, behind->conversion) &&
           sp_set_constants(device, SP_STAGE_PIXEL, sp_transmission_Constants_slot,
                            behind->constants) &&
           sp_set_texture(device, SP_STAGE_PIXEL, sp_transmission_Source_slot, behind->finished) &&
           sp_draw(device, &(sp_draw_desc){.count = 3});
}

static bool draw_light(sp_scene *scene, const sp_shot *shot, sp_surface_use use)
{
    const sp_queue *queue = &scene->renderer->queue;
    bool drawn = convert(scene->device, scene->renderer->behind, shot) &&
                 sp_bind_view(scene, shot, use) &&
                 scene->surroundings->bind(scene, &(sp_view_desc){.tone_map = SP_TONE_MAP_NONE}) &&
                 draw_opaque(scene, true, use) &&
                 (!shot->view.show_environment || scene->surroundings->draw(scene, &shot->camera));
    for (size_t i = queue->opaque_run_count; drawn && i < queue->run_count; i++) {
        drawn = transmits(scene, &queue->runs[i]) || sp_draw_runs(scene, queue, i, i + 1, use);
    }
    return drawn;
}

static bool draw_passes(sp_scene *scene, const sp_behind *behind, sp_shot shot, sp_surface_use use)
{
    sp_device *device = scene->device;
    shot.camera.viewport = (sp_rect){0, 0, 1, 1};
    shot.fills_background = false;
    sp_texture depth = sp_depth_for_target(scene->renderer, behind->light);
    sp_pass_desc first = {.colors[0] = {behind->finished, .clear = sp_clear_color(&shot.view)},
                          .depth.texture = depth,
                          .name = "behind glass"};
    if (!depth.id || !sp_pass_begin(device, &first)) {
        return false;
    }
    bool drawn = draw_finished(scene, &shot, use);
    sp_pass_desc second = {.colors[0].texture = behind->light,
                           .depth = {depth, .keep = true, .discard = true},
                           .name = "light behind glass"};
    if (!sp_pass_end(device) || !drawn || !sp_pass_begin(device, &second)) {
        return false;
    }
    drawn = draw_light(scene, &shot, use);
    return sp_pass_end(device) && drawn && sp_texture_generate_mips(device, behind->light);
}

bool sp_draw_behind(sp_scene *scene, const sp_shot *shot, sp_surface_use use)
{
    if (!glass_in_sight(scene)) {
        return true;
    }
    sp_behind *behind = behind_of(scene->renderer);
    if (!behind) {
        return false;
    }
    bool drawn =
        create_parts(scene->device, behind, shot) && draw_passes(scene, behind, *shot, use);
    behind->drawn_build = drawn ? scene->renderer->queue.builds : 0;
    return drawn;
}

bool sp_bind_behind(sp_scene *scene)
{
    sp_texture picture = {0};
    if (glass_in_sight(scene)) {
        sp_behind *behind = behind_of(scene->renderer);
        if (!behind) {
            return false;
        }
        if (behind->drawn_build == scene->renderer->queue.builds) {
            picture = behind->light;
        } else if (!behind->warned) {
            behind->warned = true;
            sp_log(&scene->logger, SP_LOG_WARNING,
                   "a material with transmission shows only the environment through it: call "
                   "sp_scene_update_transmission() before the pass, with the same camera");
        }
    }
    return sp_set_texture(scene->device, SP_STAGE_PIXEL, sp_pbr_PbrBehind_slot, picture);
}

void sp_destroy_behind(sp_renderer *renderer)
{
    sp_behind *behind = renderer->behind;
    if (behind) {
        sp_texture_destroy(renderer->device, behind->finished);
        sp_texture_destroy(renderer->device, behind->light);
        sp_pipeline_destroy(renderer->device, behind->conversion);
        sp_buffer_destroy(renderer->device, behind->constants);
        free(behind);
    }
}

bool sp_scene_update_transmission(sp_scene *scene, const sp_camera *camera,
                                  const sp_view_desc *view, sp_vec2 size)
{
    sp_shot shot = {.camera = sp_camera_complete(camera), .size = size};
    if (view) {
        shot.view = *view;
    }
    bool valid = sp_scene_exists(scene) && sp_check_shot(scene, &shot) &&
                 sp_check_view_in_pass(&shot.view, shot.view.samples) &&
                 sp_check_amount("size.x", size.x) && sp_check_amount("size.y", size.y) &&
                 (!sp_pass_describe(scene->device).width || sp_fail("a pass is still open"));
    if (valid) {
        sp_texture target = shot.view.target;
        sp_texture_info info = sp_texture_describe(scene->device, target);
        valid = !target.id || info.width || sp_fail("target is stale, or another device's");
        shot.plain_target = !target.id || !sp_format_is_linear(info.format);
    }
    sp_surface_use use;
    return (valid && (!scene->renderer->pbr || (sp_prepare_shot(scene, &shot, &use) &&
                                                sp_draw_behind(scene, &shot, use)))) ||
           sp_fail("%s: %s", __func__, sp_error());
}
