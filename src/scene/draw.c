// Drawing one camera's picture.
#include "scene/air.h"
#include "scene/billboards.h"
#include "scene/camera.h"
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
        stats.triangles += (int64_t)sp_mesh_at(scene, run->mesh)->triangle_count * run->instances;
    }
    return stats;
}

static bool draw_backdrop(sp_scene *scene, const sp_shot *shot)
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
static bool draw_layers(sp_scene *scene, const sp_shot *shot, sp_surface_use use)
{
    const sp_queue *queue = &scene->renderer->queue;
    size_t before_backdrop =
        sp_pass_describe(scene->device).has_depth ? queue->opaque_run_count : 0;
    bool drawn = sp_draw_runs(scene, queue, 0, before_backdrop, use);
    drawn &= draw_backdrop(scene, shot);
    drawn &= sp_draw_runs(scene, queue, before_backdrop, queue->run_count, use);
    drawn &= !shot->view.lines || sp_lines_draw(shot->view.lines, &shot->camera);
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

static bool draw_in_pass(sp_scene *scene, const sp_shot *shot)
{
    sp_renderer *renderer = scene->renderer;
    sp_surface_use use;
    if (!sp_prepare_shot(scene, shot, &use) || !sp_bind_view(scene, shot, use) ||
        (scene->surroundings && !scene->surroundings->bind(scene, &shot->view)) ||
        (renderer->pbr && !renderer->pbr->bind_behind(scene))) {
        return false;
    }
    renderer->stats = count_work(scene, use.shadowed);
    bool drawn = draw_layers(scene, shot, use);
    return sp_set_viewport(scene->device, (sp_rect){0, 0, shot->size.x, shot->size.y}, 0, 1) &&
           drawn;
}

static bool aim_pass(sp_scene *scene, sp_shot *shot, sp_pass_desc *pass)
{
    sp_texture target = shot->view.target;
    if (!target.id) {
        sp_device_info screen = sp_device_describe(scene->device);
        shot->size = (sp_vec2){(float)screen.width, (float)screen.height};
        shot->plain_target = true;
        return true;
    }
    sp_texture_info info = sp_texture_describe(scene->device, target);
    if (!info.width) {
        return sp_fail("target is stale, or another device's");
    }
    if (!info.render_target || info.samples > 1 || info.kind != SP_TEXTURE_2D) {
        return sp_fail("target must be a 2D render_target of one sample");
    }
    shot->size = (sp_vec2){(float)info.width, (float)info.height};
    shot->plain_target = !sp_format_is_linear(info.format);
    pass->colors[0].texture = target;
    pass->depth.texture = sp_depth_for_target(scene->renderer, target);
    return pass->depth.texture.id != 0;
}

static bool draw_own_pass(sp_scene *scene, sp_shot *shot)
{
    sp_pass_desc pass = {
        .colors[0].clear = shot->view.background, .depth.discard = true, .name = "scene"};
    if (!aim_pass(scene, shot, &pass)) {
        return false;
    }
    sp_rect area = sp_camera_viewport(&shot->camera, shot->size);
    shot->fills_background = area.x > 0 || area.y > 0 || area.x + area.width < shot->size.x ||
                             area.y + area.height < shot->size.y;
    pass.colors[0].keep = shot->fills_background;
    bool drawn = sp_draw_shadows(scene, shot);
    drawn &= !scene->renderer->pbr || scene->renderer->pbr->draw_behind(scene, shot);
    if (!sp_pass_begin(scene->device, &pass)) {
        return false;
    }
    drawn &= draw_in_pass(scene, shot);
    return sp_pass_end(scene->device) && drawn;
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
        return draw_own_pass(scene, shot);
    }
    shot->size = (sp_vec2){(float)pass.width, (float)pass.height};
    return (!shot->view.target.id || sp_fail("target is set, but a pass is already open")) &&
           draw_in_pass(scene, shot);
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
