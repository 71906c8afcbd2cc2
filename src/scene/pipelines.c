// The pipelines of surfaces, each made when first needed.
#include "scene/pbr.h"

#include "base/memory.h"
#include "scene/full.h"
#include "surface.hlsl.h"

#include <southpaw/shader.h>

#include <stdlib.h>

// The parts of a pipeline's state that vary, as bits.
enum {
    MIRRORED = 2,
    DOUBLE_SIDED = 4,
    WIREFRAME = 8,
    BLEND = 16,
    ADD = 32,
    CASTING = 64,
    FORM_SHIFT = 8, // The mesh's form lies above them.
};

// The pipeline keeps both shaders alive, so no other can take their addresses.
typedef struct sp_cached_pipeline {
    const sp_shader *vertex;
    const sp_shader *pixel;
    unsigned state;
    sp_pipeline pipeline;
} sp_cached_pipeline;

static sp_pipeline create_pipeline(sp_device *device, const sp_cached_pipeline *key)
{
    sp_pipeline_desc desc = {
        .vertex_shader = key->vertex,
        .pixel_shader = key->pixel,
        .raster.cull = key->state & DOUBLE_SIDED ? SP_CULL_NONE : SP_CULL_BACK,
        .raster.front_counter_clockwise = key->state & MIRRORED,
        .raster.wireframe = key->state & WIREFRAME,
        .depth.read_only = key->state & (BLEND | ADD),
        .name = key->state & CASTING ? "shadow caster" : "surface",
    };
    sp_describe_mesh_input(key->state >> FORM_SHIFT, &desc);
    if (key->state & BLEND) {
        desc.blend[0] = (sp_blend_state){.color = {SP_FACTOR_SRC_ALPHA, SP_FACTOR_INV_SRC_ALPHA},
                                         .alpha = {SP_FACTOR_ONE, SP_FACTOR_INV_SRC_ALPHA}};
    } else if (key->state & ADD) {
        desc.blend[0] = (sp_blend_state){.color = {SP_FACTOR_SRC_ALPHA, SP_FACTOR_ONE},
                                         .alpha = {SP_FACTOR_ZERO, SP_FACTOR_ONE}};
    }
    if (key->state & CASTING) {
        // With the offset along the normal, this covers the reach of the filter on a slope.
        desc.raster.slope_depth_bias = 1.5f;
        desc.raster.depth_bias = 8;
    }
    return sp_pipeline_create(device, &desc);
}

static const sp_shader *vertex_shader_of(const sp_renderer *renderer,
                                         const sp_material_record *material, sp_surface_use use)
{
    if (material->desc.shaders.vertex) {
        return material->desc.shaders.vertex;
    }
    if (use.posed_shader) {
        return use.posed_shader;
    }
    return material->pbr ? renderer->pbr->vertex : sp_heavy_shaders->vertex;
}

static sp_cached_pipeline caster_key(const sp_renderer *renderer,
                                     const sp_material_record *material, sp_surface_use use)
{
    bool masked = material->shading == SP_SHADING_MASKED;
    if (!masked && !material->desc.shaders.vertex && !use.posed_shader) {
        return (sp_cached_pipeline){&sp_surface_PlainVS, NULL, CASTING | DOUBLE_SIDED};
    }
    const sp_shader *mask =
        material->pbr ? renderer->pbr->masked_caster : sp_heavy_shaders->masked_caster;
    return (sp_cached_pipeline){vertex_shader_of(renderer, material, use), masked ? mask : NULL,
                                CASTING | DOUBLE_SIDED | ((unsigned)use.form << FORM_SHIFT)};
}

static bool is_plain(const sp_material_record *material, sp_surface_use use)
{
    return material->shading == SP_SHADING_PLAIN && !(use.form & SP_FORM_COLORS) && !use.full;
}

static sp_cached_pipeline surface_key(const sp_renderer *renderer,
                                      const sp_material_record *material, sp_surface_use use)
{
    const sp_material_desc *desc = &material->desc;
    unsigned state = ((unsigned)use.form << FORM_SHIFT) | (use.mirrored ? MIRRORED : 0) |
                     (use.wireframe ? WIREFRAME : 0) | (desc->double_sided ? DOUBLE_SIDED : 0) |
                     (desc->alpha_mode == SP_ALPHA_BLEND ? BLEND : 0) |
                     (desc->alpha_mode == SP_ALPHA_ADD ? ADD : 0);
    if (is_plain(material, use)) {
        return (sp_cached_pipeline){&sp_surface_PlainVS, &sp_surface_PlainPS, state};
    }
    const sp_shader *pixel =
        material->shading == SP_SHADING_MASKED ? sp_heavy_shaders->masked : sp_heavy_shaders->pixel;
    pixel = material->pbr ? material->pbr->pixel : pixel;
    return (sp_cached_pipeline){vertex_shader_of(renderer, material, use),
                                desc->shaders.pixel ? desc->shaders.pixel : pixel, state};
}

sp_pipeline sp_surface_pipeline(sp_renderer *renderer, const sp_material_record *material,
                                sp_surface_use use)
{
    if (!is_plain(material, use) &&
        !sp_check_linked(sp_heavy_shaders, "a surface that is not plain")) {
        return (sp_pipeline){0};
    }
    sp_cached_pipeline key =
        use.casting ? caster_key(renderer, material, use) : surface_key(renderer, material, use);
    for (size_t i = 0; i < renderer->pipeline_count; i++) {
        const sp_cached_pipeline *cached = &renderer->pipelines[i];
        if (cached->state == key.state && cached->pixel == key.pixel &&
            cached->vertex == key.vertex) {
            return cached->pipeline;
        }
    }
    if (SP_RESERVE(renderer->pipelines, renderer->pipeline_capacity,
                   renderer->pipeline_count + 1)) {
        key.pipeline = create_pipeline(renderer->device, &key);
    }
    if (key.pipeline.id) {
        renderer->pipelines[renderer->pipeline_count++] = key;
    }
    return key.pipeline;
}

static bool is_abandoned(const sp_scene *scene, const sp_shader *shader)
{
    if (!shader || !sp_shader_describe(shader).destroyed) {
        return false;
    }
    for (uint32_t slot = 0; slot < scene->materials.slot_count; slot++) {
        const sp_material_record *material = sp_pool_at(&scene->materials, slot);
        if (material &&
            (material->desc.shaders.vertex == shader || material->desc.shaders.pixel == shader)) {
            return false;
        }
    }
    return true;
}

void sp_surface_pipelines_collect(sp_scene *scene)
{
    sp_renderer *renderer = scene->renderer;
    size_t kept = 0;
    for (size_t i = 0; i < renderer->pipeline_count; i++) {
        sp_cached_pipeline cached = renderer->pipelines[i];
        if (is_abandoned(scene, cached.vertex) || is_abandoned(scene, cached.pixel)) {
            sp_pipeline_destroy(renderer->device, cached.pipeline);
        } else {
            renderer->pipelines[kept++] = cached;
        }
    }
    renderer->pipeline_count = kept;
}

void sp_surface_pipelines_free(sp_renderer *renderer)
{
    for (size_t i = 0; i < renderer->pipeline_count; i++) {
        sp_pipeline_destroy(renderer->device, renderer->pipelines[i].pipeline);
    }
    free(renderer->pipelines);
}
