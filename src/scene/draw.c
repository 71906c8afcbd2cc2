// Drawing one camera's picture.
#include "base/memory.h"
#include "scene/air.h"
#include "scene/billboards.h"
#include "scene/camera.h"
#include "scene/effects.h"
#include "scene/light.h"
#include "scene/pbr.h"
#include "scene/surroundings.h"
#include "scene/view.h"

static sp_scene_stats count_work(const sp_scene *scene, bool shadowed)
{
    const sp_queue *queue = &scene->renderer->queue;
    sp_scene_stats stats = {
        .objects = queue->objects,
        .culled = queue->culled,
        .draws = (int)queue->run_count,
        .lights = scene->renderer->stats.lights,
    };
    if (shadowed) {
        sp_count_shadow_work(scene, &stats);
    }
    for (size_t i = 0; i < queue->run_count; i++) {
        const sp_run *run = &queue->runs[i];
        const sp_mesh_record *mesh = sp_mesh_at(scene, run->mesh);
        stats.triangles +=
            (int64_t)(mesh->triangle_count + mesh->faced_corners / 3) * run->instances;
    }
    return stats;
}

bool sp_draw_shot_backdrop(sp_scene *scene, const sp_shot *shot)
{
    if (shot->view.show_environment) {
        return scene->surroundings->draw(scene, &shot->camera);
    }
    if (!shot->view.sky.id && scene->air && scene->air->has_sky) {
        return scene->air->draw_sky(scene, shot);
    }
    return (!shot->view.sky.id && !shot->fills_background) ||
           sp_draw_backdrop(scene->renderer, &shot->camera, &shot->view);
}

// The backdrop follows the opaque objects, so that it is shaded only where it shows. With no depth
// target to tell it where that is, it goes first.
bool sp_draw_opaque_layers(sp_scene *scene, const sp_shot *shot, sp_surface_use use)
{
    const sp_queue *queue = &scene->renderer->queue;
    bool has_depth = sp_pass_describe(scene->device).has_depth;
    bool drawn = has_depth || sp_draw_shot_backdrop(scene, shot);
    drawn &= sp_draw_runs(scene, queue, 0, queue->opaque_run_count, use);
    drawn &= !has_depth || sp_draw_shot_backdrop(scene, shot);
    return drawn;
}

bool sp_draw_blended_layers(sp_scene *scene, const sp_shot *shot, sp_surface_use use)
{
    const sp_queue *queue = &scene->renderer->queue;
    bool drawn = sp_draw_runs(scene, queue, queue->opaque_run_count, queue->run_count, use);
    drawn &= !shot->view.lines || sp_draw_lines(shot->view.lines, &shot->camera, shot->view.hdr) ||
             sp_fail("lines: %s", sp_error());
    return drawn;
}

bool sp_prepare_shot(sp_scene *scene, const sp_shot *shot, sp_surface_use *use)
{
    sp_renderer *renderer = scene->renderer;
    sp_queue_view view = {
        .view_projection = sp_camera_view_projection(&shot->camera, shot->size),
        .no_culling = shot->view.no_culling,
        .layers = shot->view.layers,
        .camera = shot->camera.position,
    };
    sp_frustum frustum = sp_culling_frustum(view.view_projection);
    *use = (sp_surface_use){
        .wireframe = shot->view.wireframe,
        .shadowed = sp_shows_shadows(scene, shot),
    };
    use->full = use->shadowed || shot->view.hdr ||
                (scene->air && scene->air->has_fog && !shot->view.no_fog);
    return (!scene->billboards || scene->billboards->face(scene, shot)) &&
           sp_queue_update(&renderer->queue, scene, &view) &&
           sp_upload_lights(scene, shot, &frustum, use);
}

static bool prepare_and_count(sp_scene *scene, const sp_shot *shot, sp_surface_use *use)
{
    if (!sp_prepare_shot(scene, shot, use)) {
        return false;
    }
    scene->renderer->stats = count_work(scene, use->shadowed);
    return true;
}

static bool soft_in_sight(const sp_scene *scene)
{
    const sp_queue *queue = &scene->renderer->queue;
    for (size_t i = queue->opaque_run_count; i < queue->run_count; i++) {
        if (sp_material_at(scene, queue->runs[i].material)->desc.soft_distance > 0) {
            return true;
        }
    }
    return false;
}

bool sp_bind_shot(sp_scene *scene, const sp_shot *shot, sp_surface_use use)
{
    return sp_bind_view(scene, shot, use) &&
           (!scene->surroundings || scene->surroundings->bind(scene, &shot->view)) &&
           (!scene->renderer->pbr || scene->renderer->pbr->bind_behind(scene));
}

static bool draw_layers(sp_scene *scene, const sp_shot *shot, sp_surface_use use)
{
    if (!sp_bind_shot(scene, shot, use)) {
        return false;
    }
    bool drawn = sp_draw_opaque_layers(scene, shot, use);
    drawn &= sp_draw_blended_layers(scene, shot, use);
    return sp_set_viewport(scene->device, (sp_rect){0, 0, shot->size.x, shot->size.y}, 0, 1) &&
           drawn;
}

// The first field that takes more than one pass on a target of so many samples, or NULL.
static const char *first_effect(const sp_view_desc *view, int samples)
{
    bool post = false;
    for (int i = 0; i < SP_MAX_POST_PASSES; i++) {
        post |= view->post[i].shader != NULL;
    }
    const struct {
        const char *name;
        bool set;
    } fields[] = {
        {"bloom", view->bloom.strength > 0},
        {"post", post},
        {"hdr", view->hdr},
        {"samples", view->samples && view->samples != samples},
        {"depth", view->depth.id != 0},
        {"ambient_occlusion", view->ambient_occlusion.strength > 0},
        {"fxaa", view->fxaa},
    };
    for (size_t i = 0; i < SP_COUNT_OF(fields); i++) {
        if (fields[i].set) {
            return fields[i].name;
        }
    }
    return NULL;
}

bool sp_check_view_in_pass(const sp_view_desc *view, int samples)
{
    const char *field = first_effect(view, samples);
    return !field ||
           sp_fail("%s is set, but works only when sp_scene_draw() opens the pass", field);
}

static bool draw_in_pass(sp_scene *scene, const sp_shot *shot, int samples)
{
    if (shot->view.target.id) {
        return sp_fail("target is set, but a pass is already open");
    }
    sp_surface_use use;
    if (!sp_check_view_in_pass(&shot->view, samples) || !prepare_and_count(scene, shot, &use)) {
        return false;
    }
    if (!scene->renderer->warned_of_soft && soft_in_sight(scene)) {
        scene->renderer->warned_of_soft = true;
        sp_log(&scene->logger, SP_LOG_WARNING,
               "soft_distance has no effect in a pass of your own, whose depth cannot be read");
    }
    return draw_layers(scene, shot, use);
}

static bool describe_target(sp_device *device, sp_texture target, sp_texture_info *info)
{
    if (!target.id) {
        sp_device_info screen = sp_device_describe(device);
        *info = (sp_texture_info){
            .width = screen.width, .height = screen.height, .samples = screen.samples};
        return true;
    }
    *info = sp_texture_describe(device, target);
    if (!info->width) {
        return sp_fail("target is stale, or another device's");
    }
    const sp_format_info *format = sp_format_describe(info->format);
    return (info->render_target && info->kind == SP_TEXTURE_2D && !format->depth) ||
           sp_fail("target must be a 2D render_target of a colour format");
}

bool sp_shot_is_partial(const sp_shot *shot)
{
    sp_rect area = sp_camera_viewport(&shot->camera, shot->size);
    return area.x > 0 || area.y > 0 || area.x + area.width < shot->size.x ||
           area.y + area.height < shot->size.y;
}

static bool draw_directly(sp_scene *scene, sp_shot *shot, sp_surface_use use)
{
    sp_renderer *renderer = scene->renderer;
    sp_texture target = shot->view.target;
    shot->fills_background = sp_shot_is_partial(shot);
    sp_pass_desc pass = {
        .colors[0] = {target, .clear = shot->view.background, .keep = shot->fills_background},
        .depth.discard = true,
        .name = "scene",
    };
    if (target.id) {
        pass.depth.texture = sp_depth_for_target(renderer, target);
        if (!pass.depth.texture.id) {
            return false;
        }
    }
    bool drawn = !renderer->pbr || renderer->pbr->draw_behind(scene, shot, use);
    if (!sp_pass_begin(scene->device, &pass)) {
        return false;
    }
    drawn &= draw_layers(scene, shot, use);
    return sp_pass_end(scene->device) && drawn;
}

static bool draw_own_passes(sp_scene *scene, sp_shot *shot)
{
    sp_texture_info target;
    if (!describe_target(scene->device, shot->view.target, &target)) {
        return false;
    }
    shot->size = (sp_vec2){(float)target.width, (float)target.height};
    shot->plain_target = !sp_format_is_linear(target.format);
    const char *effect = first_effect(&shot->view, target.samples);
    if (effect && !(sp_check_linked(sp_heavy_effects, effect) &&
                    sp_heavy_effects->complete(scene->device, &shot->view, &target))) {
        return false;
    }
    bool drawn = sp_draw_shadows(scene, shot);
    sp_surface_use use;
    if (!prepare_and_count(scene, shot, &use)) {
        return false;
    }
    bool soft = soft_in_sight(scene);
    if (!effect && !soft) {
        return draw_directly(scene, shot, use) && drawn;
    }
    return sp_check_linked(sp_heavy_effects, "soft_distance") &&
           sp_heavy_effects->draw(scene, shot, use, &target, soft) && drawn;
}

static bool check_effect_numbers(const sp_view_desc *view)
{
    return (view->samples == 0 || view->samples == 1 || view->samples == 4 ||
            sp_fail("samples is %d, but must be 1 or 4", view->samples)) &&
           sp_check_amount("bloom.strength", view->bloom.strength) &&
           sp_check_amount("bloom.threshold", view->bloom.threshold) &&
           sp_check_amount("ambient_occlusion.strength", view->ambient_occlusion.strength) &&
           sp_check_amount("ambient_occlusion.radius", view->ambient_occlusion.radius);
}

static bool check_sky(const sp_device *device, sp_texture sky)
{
    if (!sky.id) {
        return true;
    }
    sp_texture_info info = sp_texture_describe(device, sky);
    return info.kind == SP_TEXTURE_CUBE ||
           sp_fail("sky is %s", info.width ? "not a cube map" : "stale, or another device's");
}

bool sp_check_shot(const sp_scene *scene, const sp_shot *shot)
{
    const sp_view_desc *view = &shot->view;
    return sp_camera_check(&shot->camera) && check_sky(scene->device, view->sky) &&
           sp_check_amount("exposure", view->exposure) &&
           sp_check_choice("tone_map", (int)view->tone_map, SP_TONE_MAP_NONE) &&
           sp_check_choice("shadows", (int)view->shadows, SP_SHADOWS_NONE) &&
           check_effect_numbers(view) &&
           (!view->show_environment || scene->surroundings ||
            sp_fail("show_environment is set, but the scene has no environment: call "
                    "sp_scene_set_environment()"));
}

static bool draw(sp_scene *scene, sp_shot *shot)
{
    scene->renderer->stats = (sp_scene_stats){0};
    sp_surface_pipelines_collect(scene);
    if (!sp_check_shot(scene, shot)) {
        return false;
    }
    sp_pass_info pass = sp_pass_describe(scene->device);
    if (!pass.width) {
        return draw_own_passes(scene, shot);
    }
    shot->size = (sp_vec2){(float)pass.width, (float)pass.height};
    return draw_in_pass(scene, shot, pass.samples);
}

bool sp_scene_draw(sp_scene *scene, const sp_camera *camera, const sp_view_desc *view)
{
    sp_shot shot = {.camera = sp_camera_complete(camera)};
    if (view) {
        shot.view = *view;
    }
    return (sp_scene_exists(scene) && draw(scene, &shot)) ||
           sp_fail("%s: %s", __func__, sp_error());
}

bool sp_scene_update_shadows(sp_scene *scene, const sp_camera *camera, sp_vec2 size)
{
    sp_camera complete = sp_camera_complete(camera);
    return (sp_scene_exists(scene) && sp_camera_check(&complete) &&
            sp_check_amount("size.x", size.x) && sp_check_amount("size.y", size.y) &&
            (!sp_pass_describe(scene->device).width || sp_fail("a pass is still open")) &&
            sp_draw_shadows(scene, &(sp_shot){.camera = complete, .size = size})) ||
           sp_fail("%s: %s", __func__, sp_error());
}

sp_scene_stats sp_scene_last_stats(const sp_scene *scene)
{
    return sp_scene_exists(scene) ? scene->renderer->stats : (sp_scene_stats){0};
}
