// The pipelines of surfaces, each made when first needed.
#include "scene/renderer.h"

#include "base/memory.h"
#include "surface.hlsl.h"

#include <southpaw/shader.h>

#include <stdlib.h>

// The parts of a pipeline's state that vary, as bits.
enum {
    VERTEX_COLORS = 1,
    MIRRORED = 2,
    DOUBLE_SIDED = 4,
    WIREFRAME = 8,
    BLEND = 16,
    ADD = 32,
    CASTING = 64,
};

// The pipeline keeps both shaders alive, so no other can take their addresses.
typedef struct sp_cached_pipeline {
    const sp_shader *vertex;
    const sp_shader *pixel;
    unsigned state;
    sp_pipeline pipeline;
} sp_cached_pipeline;

// The slots are the mesh's vertices, the instances, and the mesh's colours.
static sp_vertex_layout layout_of(bool vertex_colors)
{
    sp_vertex_element own_color = {"COLOR", SP_VERTEX_FLOAT4, 0, 2};
    sp_vertex_element white = {"COLOR", SP_VERTEX_UNORM8X4, offsetof(sp_instance, white), 1};
    return (sp_vertex_layout){
        .elements =
            {
                {"POSITION", SP_VERTEX_FLOAT3},
                {"NORMAL", SP_VERTEX_FLOAT3},
                {"TEXCOORD", SP_VERTEX_FLOAT2},
                {"WORLD0", SP_VERTEX_FLOAT4, offsetof(sp_instance, columns[0]), 1},
                {"WORLD1", SP_VERTEX_FLOAT4, offsetof(sp_instance, columns[1]), 1},
                {"WORLD2", SP_VERTEX_FLOAT4, offsetof(sp_instance, columns[2]), 1},
                {"TINT", SP_VERTEX_UNORM8X4, offsetof(sp_instance, tint), 1},
                vertex_colors ? own_color : white,
            },
        .slots[1] = {.stride = sizeof(sp_instance), .per_instance = true},
    };
}

static sp_pipeline create_pipeline(sp_device *device, const sp_cached_pipeline *key)
{
    sp_pipeline_desc desc = {
        .vertex_shader = key->vertex,
        .pixel_shader = key->pixel,
        .layout = layout_of(key->state & VERTEX_COLORS),
        .raster.cull = key->state & DOUBLE_SIDED ? SP_CULL_NONE : SP_CULL_BACK,
        .raster.front_counter_clockwise = key->state & MIRRORED,
        .raster.wireframe = key->state & WIREFRAME,
        .depth.read_only = key->state & (BLEND | ADD),
        .name = key->state & CASTING ? "shadow caster" : "surface",
    };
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

static sp_cached_pipeline caster_key(const sp_material_record *material, sp_surface_use use)
{
    const sp_shader *custom = material->desc.shaders.vertex;
    if (material->shading != SP_SHADING_MASKED && !custom) {
        return (sp_cached_pipeline){&sp_surface_PlainVS, NULL, CASTING | DOUBLE_SIDED};
    }
    return (sp_cached_pipeline){
        custom ? custom : &sp_surface_FullVS,
        material->shading == SP_SHADING_MASKED ? &sp_surface_MaskedShadowPS : NULL,
        CASTING | DOUBLE_SIDED | (use.vertex_colors ? VERTEX_COLORS : 0),
    };
}

static sp_cached_pipeline surface_key(const sp_material_record *material, sp_surface_use use)
{
    const sp_material_desc *desc = &material->desc;
    unsigned state = (use.vertex_colors ? VERTEX_COLORS : 0) | (use.mirrored ? MIRRORED : 0) |
                     (use.wireframe ? WIREFRAME : 0) | (desc->double_sided ? DOUBLE_SIDED : 0) |
                     (desc->alpha_mode == SP_ALPHA_BLEND ? BLEND : 0) |
                     (desc->alpha_mode == SP_ALPHA_ADD ? ADD : 0);
    if (material->shading == SP_SHADING_PLAIN && !use.vertex_colors && !use.shadowed) {
        return (sp_cached_pipeline){&sp_surface_PlainVS, &sp_surface_PlainPS, state};
    }
    const sp_shader *pixel =
        material->shading == SP_SHADING_MASKED ? &sp_surface_MaskedPS : &sp_surface_FullPS;
    return (sp_cached_pipeline){desc->shaders.vertex ? desc->shaders.vertex : &sp_surface_FullVS,
                                desc->shaders.pixel ? desc->shaders.pixel : pixel, state};
}

sp_pipeline sp_surface_pipeline(sp_renderer *renderer, const sp_material_record *material,
                                sp_surface_use use)
{
    sp_cached_pipeline key = use.casting ? caster_key(material, use) : surface_key(material, use);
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
