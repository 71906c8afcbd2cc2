// Bringing a scene's shadow maps up to date.
#include "base/memory.h"
#include "scene/heavy.h"
#include "scene/light.h"
#include "scene/shadows/shadows.h"
#include "wipe.hlsl.h"

#include <stdlib.h>

static bool wipe(sp_device *device, sp_shadows *shadows)
{
    if (!shadows->wipe.id) {
        sp_pipeline_desc desc = {.vertex_shader = &sp_wipe_VS,
                                 .raster.cull = SP_CULL_NONE,
                                 .depth.compare = SP_COMPARE_ALWAYS,
                                 .name = "shadow wipe"};
        shadows->wipe = sp_pipeline_create(device, &desc);
    }
    return shadows->wipe.id && sp_set_pipeline(device, shadows->wipe) &&
           sp_draw(device, &(sp_draw_desc){.count = 3});
}

static bool draw_casters(sp_scene *scene, const sp_shadow_map *map, sp_irect patch)
{
    sp_view_parts *parts = scene->renderer->view;
    sp_casters *casters = &parts->shadows->casters;
    sp_queue *queue = &parts->shadows->queue;
    sp_queue_view view = {
        .view_projection = map->matrix, .shadows = true, .camera = casters->camera};
    // The queue finds those of a whole fitted map itself, so the casters may be outdated.
    if (!map->fitted || !sp_map_is_all_stale(map)) {
        view.no_culling = true;
        view.only = casters->found;
        view.only_count = sp_casters_find(casters, map, patch);
        if (!view.only_count) {
            return true;
        }
    }
    if (!sp_queue_update(queue, scene, &view)) {
        return false;
    }
    parts->draws += (int)queue->run_count;
    return sp_draw_runs(scene, queue, 0, queue->run_count, (sp_surface_use){.casting = true});
}

// Draws what is out of date of a map, in the open pass.
static bool draw_map(sp_scene *scene, sp_shadow_map *map, bool cleared)
{
    sp_device *device = scene->device;
    sp_view_parts *parts = scene->renderer->view;
    sp_pass_info pass = sp_pass_describe(device);
    sp_irect tile = map->tile;
    sp_shot shot = {.camera = map->camera, .size = {(float)pass.width, (float)pass.height}};
    shot.camera.viewport =
        (sp_rect){(float)tile.x / shot.size.x, (float)tile.y / shot.size.y,
                  (float)tile.width / shot.size.x, (float)tile.height / shot.size.y};
    parts->casting = map->matrix;
    parts->draws = parts->shown.maps_drawn ? parts->draws : 0;
    parts->shown.maps_drawn++;
    bool drawn = sp_bind_view(scene, &shot, (sp_surface_use){.casting = true});
    for (int i = 0; drawn && i < map->patch_count; i++) {
        sp_irect patch = map->patches[i];
        sp_irect scissor = {tile.x + patch.x, tile.y + patch.y, patch.width, patch.height};
        drawn = sp_set_scissor(device, scissor) && (cleared || wipe(device, parts->shadows)) &&
                draw_casters(scene, map, patch);
    }
    map->patch_count = 0;
    return drawn;
}

// Draws maps that share a layer of a texture, in one pass if they need any.
static bool draw_layer(sp_scene *scene, sp_shadow_map *const *maps, int count, bool alone)
{
    int first = 0;
    while (first < count && !maps[first]->patch_count) {
        first++;
    }
    if (first == count) {
        return true;
    }
    bool cleared = alone && sp_map_is_all_stale(maps[0]);
    sp_pass_desc pass = {.depth = {maps[0]->texture, maps[0]->layer, .keep = !cleared},
                         .name = "shadows"};
    if (!sp_pass_begin(scene->device, &pass)) {
        return false;
    }
    bool drawn = true;
    for (int i = first; drawn && i < count; i++) {
        drawn = !maps[i]->patch_count || draw_map(scene, maps[i], cleared);
    }
    drawn &= sp_pass_end(scene->device);
    // No matrix is zero, so each will be drawn whole the next time.
    for (int i = 0; !drawn && i < count; i++) {
        maps[i]->matrix = (sp_mat4){0};
    }
    return drawn;
}

// The maps that hold anything, in sight or not.
static sp_map_list kept_maps(sp_shadows *shadows)
{
    sp_map_list kept = {0};
    for (int i = 0; i < (int)SP_COUNT_OF(kept.maps); i++) {
        int face = i - SP_MAX_CASCADES;
        sp_shadow_map *map = face < 0
                                 ? &shadows->sun.maps[i]
                                 : &shadows->lamps[face / SP_CUBE_MAPS].maps[face % SP_CUBE_MAPS];
        if (map->texture.id) {
            kept.maps[kept.count++] = map;
        }
    }
    return kept;
}

static void notice_recovery(const sp_device *device, sp_shadows *shadows, const sp_map_list *kept)
{
    int recoveries = sp_device_describe(device).recoveries;
    for (int i = 0; recoveries != shadows->recoveries && i < kept->count; i++) {
        sp_map_touch_all(kept->maps[i]);
    }
    shadows->recoveries = recoveries;
}

static bool update(sp_scene *scene, const sp_shot *shot)
{
    sp_view_parts *parts = scene->renderer->view;
    sp_lamp_choice lamps;
    sp_choose_lamps(scene, shot, &lamps);
    const sp_light_desc *sun = sp_shadow_light(scene);
    if (!sun && !lamps.count) {
        return true;
    }
    if (!parts->shadows) {
        parts->shadows = sp_alloc(1, sizeof *parts->shadows);
    }
    if (!parts->shadows) {
        return false;
    }
    sp_map_list kept = kept_maps(parts->shadows);
    notice_recovery(scene->device, parts->shadows, &kept);
    sp_map_list of_sun = {0};
    sp_map_list of_lamps = {0};
    bool only_fitted = !lamps.count && sp_sun_is_fitted(shot, sun);
    bool drawn = sp_casters_update(&parts->shadows->casters, scene, shot->camera.position, &kept,
                                   only_fitted) &&
                 (!sun || sp_aim_sun(scene, shot, sun, &of_sun)) &&
                 (!lamps.count || sp_aim_lamps(scene, &lamps, &of_lamps));
    for (int i = 0; drawn && i < of_sun.count; i++) {
        drawn = draw_layer(scene, &of_sun.maps[i], 1, true);
    }
    return drawn && draw_layer(scene, of_lamps.maps, of_lamps.count, false);
}

static void destroy(sp_shadows *shadows, sp_device *device)
{
    sp_pipeline_destroy(device, shadows->wipe);
    sp_queue_free(&shadows->queue, device);
    sp_texture_destroy(device, shadows->atlas);
    sp_texture_destroy(device, shadows->sun.widest);
    sp_texture_destroy(device, shadows->sun.layers);
    sp_buffer_destroy(device, shadows->sun.cascades);
    sp_buffer_destroy(device, shadows->local_maps);
    free(shadows->casters.items);
    free(shadows->casters.found);
    free(shadows);
}

const sp_shadow_calls *const sp_heavy_shadows = &(const sp_shadow_calls){update, destroy};
