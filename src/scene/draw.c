// Drawing one camera's picture.
#include "scene/camera.h"
#include "scene/renderer.h"

// One call of sp_scene_draw(), with its defaults filled in.
typedef struct shot {
    sp_camera camera;
    sp_view_desc view;
    sp_vec2 size;
    bool fills_background; // The pass kept what was in the viewport.
} shot;

static sp_scene_stats count_work(const sp_scene *scene, bool shadowed)
{
    const sp_queue *queue = &scene->renderer->queue;
    sp_scene_stats stats = {
        .objects = queue->objects,
        .culled = queue->culled,
        .draws = (int)queue->run_count,
        .shadow_draws = shadowed ? (int)scene->renderer->shadow.queue.run_count : 0,
    };
    for (size_t i = 0; i < queue->run_count; i++) {
        const sp_run *run = &queue->runs[i];
        stats.triangles += (int64_t)sp_mesh_at(scene, run->mesh)->triangle_count * run->instances;
    }
    return stats;
}

// The backdrop follows the opaque objects, so that it is shaded only where it shows. With no depth
// target to tell it where that is, it goes first.
static bool draw_layers(sp_scene *scene, const shot *taken, sp_surface_use use)
{
    sp_renderer *renderer = scene->renderer;
    const sp_queue *queue = &renderer->queue;
    bool backdrop = taken->view.sky.id || taken->fills_background;
    size_t before_backdrop =
        sp_pass_describe(scene->device).has_depth ? queue->opaque_run_count : 0;
    bool drawn = sp_draw_runs(scene, queue, 0, before_backdrop, use);
    drawn &= !backdrop || sp_draw_backdrop(renderer, &taken->camera, &taken->view);
    drawn &= sp_draw_runs(scene, queue, before_backdrop, queue->run_count, use);
    drawn &= !taken->view.lines || sp_lines_draw(taken->view.lines, &taken->camera);
    return drawn;
}

static bool draw_in_pass(sp_scene *scene, const shot *taken)
{
    sp_renderer *renderer = scene->renderer;
    sp_queue_view view = {
        .view_projection = sp_camera_view_projection(&taken->camera, taken->size),
        .no_culling = taken->view.no_culling,
    };
    sp_frustum frustum = sp_culling_frustum(view.view_projection);
    sp_surface_use use = {
        .wireframe = taken->view.wireframe,
        .shadowed = renderer->shadow.offset > 0 && sp_shadow_light(scene),
    };
    if (!sp_queue_update(&renderer->queue, scene, &view) ||
        !sp_upload_lights(scene, &taken->camera, &frustum) ||
        !sp_bind_view(scene, &taken->camera, use.shadowed)) {
        return false;
    }
    renderer->stats = count_work(scene, use.shadowed);
    bool drawn = draw_layers(scene, taken, use);
    return sp_set_viewport(scene->device, (sp_rect){0, 0, taken->size.x, taken->size.y}, 0, 1) &&
           drawn;
}

static bool aim_pass(sp_scene *scene, sp_texture target, sp_pass_desc *pass, sp_vec2 *size)
{
    if (!target.id) {
        sp_device_info screen = sp_device_describe(scene->device);
        *size = (sp_vec2){(float)screen.width, (float)screen.height};
        return true;
    }
    sp_texture_info info = sp_texture_describe(scene->device, target);
    if (!info.width) {
        return sp_fail("target is stale, or another device's");
    }
    if (!info.render_target || info.samples > 1 || info.kind != SP_TEXTURE_2D) {
        return sp_fail("target must be a 2D render_target of one sample");
    }
    *size = (sp_vec2){(float)info.width, (float)info.height};
    pass->colors[0].texture = target;
    pass->depth.texture = sp_depth_for_target(scene->renderer, target);
    return pass->depth.texture.id != 0;
}

static bool draw_own_pass(sp_scene *scene, shot *taken)
{
    sp_pass_desc pass = {
        .colors[0].clear = taken->view.background, .depth.discard = true, .name = "scene"};
    if (!aim_pass(scene, taken->view.target, &pass, &taken->size)) {
        return false;
    }
    sp_rect area = sp_camera_viewport(&taken->camera, taken->size);
    taken->fills_background = area.x > 0 || area.y > 0 || area.x + area.width < taken->size.x ||
                              area.y + area.height < taken->size.y;
    pass.colors[0].keep = taken->fills_background;
    bool drawn = sp_draw_shadows(scene, &taken->camera, taken->size);
    if (!sp_pass_begin(scene->device, &pass)) {
        return false;
    }
    drawn &= draw_in_pass(scene, taken);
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

static bool draw(sp_scene *scene, shot *taken)
{
    scene->renderer->stats = (sp_scene_stats){0};
    sp_surface_pipelines_collect(scene);
    if (!sp_camera_check(&taken->camera) || !check_sky(scene->device, taken->view.sky)) {
        return false;
    }
    sp_pass_info pass = sp_pass_describe(scene->device);
    if (!pass.width) {
        return draw_own_pass(scene, taken);
    }
    taken->size = (sp_vec2){(float)pass.width, (float)pass.height};
    return (!taken->view.target.id || sp_fail("target is set, but a pass is already open")) &&
           draw_in_pass(scene, taken);
}

bool sp_scene_draw(sp_scene *scene, const sp_camera *camera, const sp_view_desc *view)
{
    shot taken = {.camera = sp_camera_complete(camera)};
    if (view) {
        taken.view = *view;
    }
    return (sp_scene_exists(scene) && draw(scene, &taken)) ||
           sp_fail("%s: %s", __func__, sp_error());
}

bool sp_scene_update_shadows(sp_scene *scene, const sp_camera *camera, sp_vec2 size)
{
    sp_camera complete = sp_camera_complete(camera);
    return (sp_scene_exists(scene) && sp_camera_check(&complete) &&
            sp_check_amount("size.x", size.x) && sp_check_amount("size.y", size.y) &&
            (!sp_pass_describe(scene->device).width || sp_fail("a pass is still open")) &&
            sp_draw_shadows(scene, &complete, size)) ||
           sp_fail("%s: %s", __func__, sp_error());
}

sp_scene_stats sp_scene_last_stats(const sp_scene *scene)
{
    return sp_scene_exists(scene) ? scene->renderer->stats : (sp_scene_stats){0};
}
