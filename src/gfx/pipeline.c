// Making pipelines: the checks and defaults of their fixed state.
#include "base/memory.h"
#include "gfx/device.h"
#include "gfx/link.h"
#include "gfx/shaders/life.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static bool check_raster(const sp_device *device, const sp_raster_state *raster)
{
    if (!isfinite(raster->slope_depth_bias) || !isfinite(raster->depth_bias_clamp)) {
        return sp_fail("raster.slope_depth_bias and depth_bias_clamp must be finite");
    }
    if (raster->wireframe && !device->native->wireframe) {
        return sp_fail("raster.wireframe is lacking on this device");
    }
    return sp_check_range("raster.cull", raster->cull, 0, SP_CULL_NONE);
}

static bool complete_compare(const char *field, sp_compare *compare, sp_compare fallback)
{
    *compare = *compare ? *compare : fallback;
    return sp_check_range(field, *compare, 0, SP_COMPARE_ALWAYS);
}

static bool complete_face(sp_stencil_face *face, bool *enabled)
{
    *enabled |= (face->compare && face->compare != SP_COMPARE_ALWAYS) || face->fail ||
                face->depth_fail || face->pass;
    return complete_compare("stencil compare", &face->compare, SP_COMPARE_ALWAYS) &&
           sp_check_range("stencil fail", face->fail, 0, SP_STENCIL_DECREMENT_WRAP) &&
           sp_check_range("stencil depth_fail", face->depth_fail, 0, SP_STENCIL_DECREMENT_WRAP) &&
           sp_check_range("stencil pass", face->pass, 0, SP_STENCIL_DECREMENT_WRAP);
}

static bool complete_stencil(sp_stencil_state *stencil, bool *enabled)
{
    stencil->read_mask = stencil->read_mask ? stencil->read_mask : UINT8_MAX;
    stencil->write_mask = stencil->write_mask ? stencil->write_mask : UINT8_MAX;
    return complete_face(&stencil->front, enabled) && complete_face(&stencil->back, enabled);
}

static bool complete_equation(sp_blend_equation *equation, bool *enabled)
{
    equation->src = equation->src ? equation->src : SP_FACTOR_ONE;
    equation->dst = equation->dst ? equation->dst : SP_FACTOR_ZERO;
    *enabled |= equation->src != SP_FACTOR_ONE || equation->dst != SP_FACTOR_ZERO ||
                equation->op != SP_BLEND_OP_ADD;
    return sp_check_range("src", equation->src, 0, SP_FACTOR_INV_CONSTANT) &&
           sp_check_range("dst", equation->dst, 0, SP_FACTOR_INV_CONSTANT) &&
           sp_check_range("op", equation->op, 0, SP_BLEND_OP_MAX);
}

// Direct3D 11 refuses colour factors in the alpha equation, where they mean the alpha ones.
static sp_blend_factor alpha_factor(sp_blend_factor factor)
{
    switch (factor) {
    case SP_FACTOR_SRC_COLOR:
        return SP_FACTOR_SRC_ALPHA;
    case SP_FACTOR_INV_SRC_COLOR:
        return SP_FACTOR_INV_SRC_ALPHA;
    case SP_FACTOR_DST_COLOR:
        return SP_FACTOR_DST_ALPHA;
    case SP_FACTOR_INV_DST_COLOR:
        return SP_FACTOR_INV_DST_ALPHA;
    default:
        return factor;
    }
}

static bool complete_blend(sp_blend_state *blend, int written_components, bool *enabled)
{
    if (!complete_equation(&blend->color, enabled) || !complete_equation(&blend->alpha, enabled) ||
        !sp_check_range("keep_channels", blend->keep_channels, 0, SP_CHANNEL_ALL)) {
        return false;
    }
    blend->alpha.src = alpha_factor(blend->alpha.src);
    blend->alpha.dst = alpha_factor(blend->alpha.dst);
    blend->keep_channels |= (SP_CHANNEL_ALL << written_components) & SP_CHANNEL_ALL;
    *enabled &= blend->keep_channels != SP_CHANNEL_ALL;
    return true;
}

static bool complete_state(const sp_device *device, const sp_pipeline_desc *desc,
                           sp_linked_pipeline *linked)
{
    linked->topology = desc->topology;
    linked->raster = desc->raster;
    linked->depth = desc->depth;
    linked->stencil = desc->stencil;
    for (int i = 0; i < SP_MAX_COLOR_TARGETS; i++) {
        linked->blend[i] = desc->blend[i];
        int components = desc->pixel_shader ? desc->pixel_shader->target_components[i] : 0;
        if (!complete_blend(&linked->blend[i], components, &linked->blend_enabled[i])) {
            return sp_fail("blend[%d]: %s", i, sp_error());
        }
    }
    return sp_check_range("topology", desc->topology, 0, SP_TOPOLOGY_POINTS) &&
           check_raster(device, &desc->raster) &&
           complete_compare("depth.compare", &linked->depth.compare, SP_COMPARE_LESS) &&
           complete_stencil(&linked->stencil, &linked->stencil_enabled);
}

const sp_shader **sp_pipeline_shader(sp_pipeline_desc *desc, int stage)
{
    return (const sp_shader **)((char *)desc + sp_stage_table[stage].field_offset);
}

bool sp_pipeline_build(sp_device *device, sp_pipeline_desc *desc,
                       const sp_shader *const shaders[SP_STAGE_COUNT], sp_pipeline_record *record)
{
    sp_pipeline_desc actual = *desc;
    for (int stage = 0; stage < SP_STAGE_COUNT; stage++) {
        *sp_pipeline_shader(&actual, stage) = shaders[stage];
    }
    sp_linked_pipeline linked = {0};
    if (!sp_link_shaders(&actual, &linked) || !complete_state(device, &actual, &linked)) {
        return false;
    }
    sp_pipeline_record built = {
        .desc = desc, .slot_mask = linked.slot_mask, .topology = linked.topology};
    for (int i = 0; i < SP_MAX_COLOR_TARGETS; i++) {
        built.blend_mask |= (uint32_t)linked.blend_enabled[i] << i;
    }
    sp_copy_name(built.name, desc->name ? desc->name : desc->vertex_shader->name);
    built.native = device->table->create_pipeline(device->native, &linked, built.name);
    if (!built.native) {
        return false;
    }
    for (int stage = 0; stage < SP_STAGE_COUNT; stage++) {
        built.shaders[stage] = shaders[stage];
        sp_shader_retain(shaders[stage]);
    }
    *record = built;
    return true;
}

void sp_pipeline_unbuild(sp_device *device, sp_pipeline_record *record)
{
    if (record->native) {
        device->table->destroy_pipeline(device->native, record->native);
    }
    for (int stage = 0; stage < SP_STAGE_COUNT; stage++) {
        sp_shader_release(record->shaders[stage]);
    }
    *record = (sp_pipeline_record){0};
}

// A copy with its texts behind it, since a reloaded shader is linked to the layout again.
static sp_pipeline_desc *copy_desc(const sp_pipeline_desc *desc)
{
    sp_pipeline_desc copy = *desc;
    const char **texts[1 + SP_MAX_VERTEX_ELEMENTS] = {&copy.name};
    size_t size = sizeof copy + (copy.name ? strlen(copy.name) + 1 : 0);
    int count = 1;
    for (int i = 0; i < SP_MAX_VERTEX_ELEMENTS && copy.layout.elements[i].semantic; i++) {
        texts[count++] = &copy.layout.elements[i].semantic;
        size += strlen(copy.layout.elements[i].semantic) + 1;
    }
    sp_pipeline_desc *kept = sp_alloc(1, size);
    if (!kept) {
        return NULL;
    }
    char *next = (char *)(kept + 1);
    for (int i = copy.name ? 0 : 1; i < count; i++) {
        size_t bytes = strlen(*texts[i]) + 1;
        *texts[i] = memcpy(next, *texts[i], bytes);
        next += bytes;
    }
    *kept = copy;
    return kept;
}

const sp_shader *sp_shader_latest(const sp_device *device, const sp_shader *shader)
{
    return device && device->watch ? device->watch->latest(device->watch, shader) : shader;
}

// A shader that no pipeline has used yet is not reloaded, so it may not suit a partner that is.
// Then the pipeline starts as the program wrote it, and catches up at the next present.
static bool build_latest(sp_device *device, sp_pipeline_desc *desc, sp_pipeline_record *record)
{
    const sp_shader *originals[SP_STAGE_COUNT];
    const sp_shader *latest[SP_STAGE_COUNT];
    for (int stage = 0; stage < SP_STAGE_COUNT; stage++) {
        originals[stage] = *sp_pipeline_shader(desc, stage);
        latest[stage] = sp_shader_latest(device, originals[stage]);
    }
    if (sp_pipeline_build(device, desc, latest, record)) {
        return true;
    }
    if (memcmp(latest, originals, sizeof latest) == 0 || device->native->lost ||
        !sp_pipeline_build(device, desc, originals, record)) {
        return false;
    }
    device->watch->pipeline_lags = true;
    return true;
}

static bool create(sp_device *device, const sp_pipeline_desc *desc, sp_pipeline_record *record)
{
    sp_pipeline_desc *kept = copy_desc(desc);
    if (!kept || !build_latest(device, kept, record)) {
        free(kept);
        return false;
    }
    for (int stage = 0; stage < SP_STAGE_COUNT; stage++) {
        sp_shader_retain(*sp_pipeline_shader(kept, stage));
    }
    if (device->watch) {
        device->watch->pipelines_changed = true;
    }
    return true;
}

sp_pipeline sp_pipeline_create(sp_device *device, const sp_pipeline_desc *desc)
{
    sp_pipeline pipeline = {0};
    if (sp_device_can_create(device, desc)) {
        sp_pipeline_record *record = sp_pool_add(&device->pipelines, &pipeline.id);
        if (record && create(device, desc, record)) {
            return pipeline;
        }
        sp_pool_remove(&device->pipelines, pipeline.id);
    }
    sp_fail_in("pipeline", desc ? desc->name : NULL);
    return (sp_pipeline){0};
}

void sp_pipeline_destroy(sp_device *device, sp_pipeline pipeline)
{
    if (!device || !pipeline.id) {
        return;
    }
    sp_pipeline_record *record = sp_device_find(&device->pipelines, pipeline.id, "pipeline");
    if (!record) {
        sp_device_refuse(device, __func__);
        return;
    }
    sp_pipeline_desc *desc = record->desc;
    sp_pipeline_unbuild(device, record);
    for (int stage = 0; stage < SP_STAGE_COUNT; stage++) {
        sp_shader_release(*sp_pipeline_shader(desc, stage));
    }
    free(desc);
    sp_pool_remove(&device->pipelines, pipeline.id);
    if (device->watch) {
        device->watch->pipelines_changed = true;
    }
}
