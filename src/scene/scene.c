// A scene's life, and its handles.
#include "base/memory.h"
#include "scene/air.h"
#include "scene/billboards.h"
#include "scene/surroundings.h"

#include <stdlib.h>

enum {
    DEFAULT_SHADOW_SIZE = 2048,
    LEAST_SHADOW_SIZE = 16
};

bool sp_fail_handle(const char *kind, uint64_t id)
{
    return sp_fail("the %s handle is %s", kind, id ? "stale, or another scene's" : "zero");
}

void *sp_shared_find(const sp_pool *pool, uint64_t id, const char *kind)
{
    sp_shared *shared = sp_pool_get(pool, id);
    if (!shared || shared->destroyed) {
        sp_fail_handle(kind, id);
        return NULL;
    }
    return shared;
}

static bool fill_first_slots(sp_scene *scene)
{
    uint64_t id;
    sp_object_record *top = sp_pool_add(&scene->objects, &id);
    if (top) {
        top->inherited_layers = 1;
    }
    return top && sp_pool_add(&scene->meshes, &id) && sp_material_create(scene, NULL).id;
}

static bool check_shadow_size(const sp_device *device, int size)
{
    int limit = sp_device_describe(device).max_texture_size;
    return (size >= LEAST_SHADOW_SIZE && size <= limit) ||
           sp_fail("shadow_size is %d, but must be from %d to %d", size, LEAST_SHADOW_SIZE, limit);
}

sp_scene *sp_scene_create(sp_device *device, const sp_scene_desc *desc)
{
    int shadow_size = desc && desc->shadow_size ? desc->shadow_size : DEFAULT_SHADOW_SIZE;
    bool valid =
        (device || sp_fail("the device is NULL")) && check_shadow_size(device, shadow_size);
    sp_scene *scene = valid ? sp_alloc(1, sizeof *scene) : NULL;
    if (scene) {
        *scene = (sp_scene){
            .device = device,
            .meshes.item_size = sizeof(sp_mesh_record),
            .materials.item_size = sizeof(sp_material_record),
            .objects.item_size = sizeof(sp_object_record),
            .lights.item_size = sizeof(sp_light_desc),
            .logger = desc ? desc->logger : (sp_logger){0},
            .version = 1,
            .branch_version = 1,
            .renderer = sp_renderer_create(device, shadow_size),
        };
        if (scene->renderer && fill_first_slots(scene)) {
            return scene;
        }
    }
    sp_scene_destroy(scene);
    sp_fail("scene: %s", sp_error());
    return NULL;
}

static void free_shared(sp_scene *scene, sp_pool *pool, void (*collect)(sp_scene *, uint32_t))
{
    for (uint32_t slot = 0; slot < pool->slot_count; slot++) {
        sp_shared *shared = sp_pool_at(pool, slot);
        if (shared) {
            *shared = (sp_shared){.destroyed = true};
            collect(scene, slot);
        }
    }
    sp_pool_free(pool);
}

void sp_scene_destroy(sp_scene *scene)
{
    if (!scene) {
        return;
    }
    if (scene->billboards) {
        scene->billboards->destroy(scene);
    }
    if (scene->air) {
        scene->air->destroy(scene);
    }
    if (scene->pose_hooks) {
        scene->pose_hooks->destroy(scene);
    }
    if (scene->lists) {
        scene->lists->destroy(scene);
    }
    for (uint32_t slot = 0; slot < scene->objects.slot_count; slot++) {
        free(sp_object_at(scene, slot)->name);
    }
    sp_pool_free(&scene->objects);
    sp_pool_free(&scene->lights);
    free_shared(scene, &scene->meshes, sp_mesh_collect);
    free_shared(scene, &scene->materials, sp_material_collect);
    if (scene->surroundings) {
        scene->surroundings->destroy(scene);
    }
    sp_renderer_destroy(scene->renderer);
    free(scene);
}

sp_device *sp_scene_device(const sp_scene *scene)
{
    return sp_scene_exists(scene) ? scene->device : NULL;
}
