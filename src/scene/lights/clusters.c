// The buffers that hlsl/lights.hlsli reads.
#include "base/memory.h"
#include "scene/lights/grouping.h"

#include <southpaw/compute.h>
#include <southpaw/shader.h>

#include <stdlib.h>
#include <string.h>

_Static_assert(sizeof(sp_shot_light) == sizeof(sp_surface_SceneClusteredLight),
               "a light is uploaded as it is");

typedef struct sp_light_clusters {
    size_t capacity; // In lights, of all the arrays and buffers.
    sp_light_grouping grouping;
    sp_shot_light *lights; // Those that the buffers hold, as they were given.
    int count;
    sp_buffer cluster_buffer;
    sp_buffer light_buffer;
} sp_light_clusters;

// --- A material's own shaders ---

static bool reads(const sp_shader *shader, sp_register_kind kind, int slot)
{
    for (int i = 0, count = shader ? sp_shader_describe(shader).resource_count : 0; i < count;
         i++) {
        sp_shader_resource resource = sp_shader_resource_at(shader, i);
        if (resource.kind == kind && resource.slot == slot) {
            return resource.used;
        }
    }
    return false;
}

static bool reads_clusters(const sp_shader *shader)
{
    return reads(shader, SP_REGISTER_TEXTURE, sp_surface_SceneClusters_slot);
}

static bool lights_vertices(const sp_scene *scene)
{
    for (uint32_t slot = 0; slot < scene->materials.slot_count; slot++) {
        const sp_material_record *material = sp_pool_at(&scene->materials, slot);
        if (material && reads_clusters(material->desc.shaders.vertex)) {
            return true;
        }
    }
    return false;
}

static bool warn_if_blind(const sp_scene *scene, const sp_shader *shader)
{
    if (!reads(shader, SP_REGISTER_CONSTANTS, sp_surface_SceneLights_slot) ||
        reads_clusters(shader)) {
        return false;
    }
    sp_log(&scene->logger, SP_LOG_WARNING,
           "%s reads only SceneLightList, which holds at most 32 lights, and no spot or point "
           "light with shadows: use "
           "SceneComputeLighting() or SCENE_FOR_LIGHTS, from southpaw/hlsl/scene.hlsli",
           sp_shader_describe(shader).name);
    return true;
}

static void warn_of_blind_shaders(const sp_scene *scene)
{
    bool *warned = &scene->renderer->lights->warned;
    for (uint32_t slot = 0; !*warned && slot < scene->materials.slot_count; slot++) {
        const sp_material_record *material = sp_pool_at(&scene->materials, slot);
        *warned = material && (warn_if_blind(scene, material->desc.shaders.vertex) ||
                               warn_if_blind(scene, material->desc.shaders.pixel));
    }
}

// --- Buffers ---

static void destroy(sp_renderer *renderer)
{
    sp_light_clusters *clusters = renderer->lights->clusters;
    sp_buffer_destroy(renderer->device, clusters->cluster_buffer);
    sp_buffer_destroy(renderer->device, clusters->light_buffer);
    free(clusters->grouping.reaches);
    free(clusters->grouping.clusters);
    free(clusters->lights);
    free(clusters);
    renderer->lights->clusters = NULL;
}

static bool create_buffer(sp_device *device, sp_buffer *buffer, size_t count, size_t stride,
                          const char *name)
{
    sp_buffer_desc desc = {SP_BUFFER_STORAGE, count * stride, .stride = (int)stride, .name = name};
    *buffer = sp_buffer_create(device, &desc);
    return buffer->id != 0;
}

static bool create_parts(sp_device *device, sp_light_clusters *clusters, size_t capacity)
{
    sp_light_grouping *grouping = &clusters->grouping;
    clusters->capacity = capacity;
    clusters->lights = sp_alloc(capacity, sizeof *clusters->lights);
    grouping->reaches = sp_alloc(capacity, sizeof *grouping->reaches);
    grouping->clusters = sp_alloc(capacity * SP_CLUSTER_DEPTHS, sizeof *grouping->clusters);
    return clusters->lights && grouping->reaches && grouping->clusters &&
           create_buffer(device, &clusters->light_buffer, capacity, sizeof *clusters->lights,
                         "clustered lights") &&
           create_buffer(device, &clusters->cluster_buffer, capacity * SP_CLUSTER_DEPTHS,
                         sizeof *grouping->clusters, "light clusters");
}

// There is room for all the scene's lights, so that the buffers last as the camera turns.
static bool reserve(sp_renderer *renderer)
{
    sp_light_parts *parts = renderer->lights;
    if (parts->clusters) {
        if (parts->clusters->capacity >= parts->chosen_capacity) {
            return true;
        }
        destroy(renderer);
    }
    parts->clusters = sp_alloc(1, sizeof *parts->clusters);
    if (parts->clusters &&
        !create_parts(renderer->device, parts->clusters, parts->chosen_capacity)) {
        destroy(renderer);
    }
    return parts->clusters != NULL;
}

static void fill_lights(void *user, void *bytes)
{
    const sp_light_clusters *clusters = user;
    sp_shot_light *lights = bytes;
    for (int i = 0; i < clusters->count; i++) {
        lights[i] = clusters->lights[clusters->grouping.reaches[i].light];
    }
}

static int upload(sp_scene *scene, const sp_shot_light *lights, int count)
{
    if (!reserve(scene->renderer)) {
        return 0;
    }
    warn_of_blind_shaders(scene);
    sp_light_clusters *clusters = scene->renderer->lights->clusters;
    sp_light_grouping *grouping = &clusters->grouping;
    size_t size = (size_t)count * sizeof *lights;
    if (count == clusters->count && !memcmp((const void *)lights, clusters->lights, size)) {
        return grouping->outermost_count;
    }
    memcpy(clusters->lights, lights, size);
    clusters->count = count;
    sp_group_lights(grouping, lights, count);
    if (!sp_buffer_fill(scene->device, clusters->light_buffer, size, fill_lights, clusters) ||
        !sp_buffer_update(scene->device, clusters->cluster_buffer, grouping->clusters,
                          (size_t)grouping->cluster_count * sizeof *grouping->clusters)) {
        clusters->count = 0;
        return 0;
    }
    return grouping->outermost_count;
}

static bool bind(sp_renderer *renderer)
{
    const sp_light_clusters *clusters = renderer->lights->clusters;
    return sp_set_buffer(renderer->device, SP_STAGE_BOTH, sp_surface_SceneClusters_slot,
                         clusters->cluster_buffer) &&
           sp_set_buffer(renderer->device, SP_STAGE_BOTH, sp_surface_SceneClusteredLights_slot,
                         clusters->light_buffer);
}

const sp_light_grid_calls *const sp_heavy_light_grid =
    &(const sp_light_grid_calls){lights_vertices, upload, bind, destroy};
