// Making pipelines, and keeping what their draws need to know.
#include "base/memory.h"
#include "gfx/device.h"
#include "gfx/link.h"
#include "gfx/shaders/life.h"

#include <stdlib.h>
#include <string.h>

static bool changes_stencil(const sp_stencil_face *face)
{
    return face->fail || face->depth_fail || face->pass;
}

static void summarize_output(const sp_linked_pipeline *linked, sp_pipeline_record *record)
{
    const sp_shader *pixel = linked->shaders[SP_PIXEL_STAGE];
    for (int i = 0; pixel && i < SP_MAX_COLOR_TARGETS; i++) {
        record->blend_mask |= (uint32_t)linked->blend_enabled[i] << i;
        record->target_mask |= (uint32_t)(linked->blend[i].keep_channels != SP_CHANNEL_ALL) << i;
        record->integers.any |= (uint32_t)(pixel->target_types[i] != SP_SCALAR_FLOAT) << i;
        record->integers.with_sign |= (uint32_t)(pixel->target_types[i] == SP_SCALAR_INT) << i;
    }
    for (int i = 0; i < SP_MAX_STREAM_BUFFERS; i++) {
        record->stream_mask |= (uint32_t)(linked->streams.strides[i] != 0) << i;
    }
    for (int i = 0; i < linked->streams.element_count; i++) {
        record->streamed_components[i] = (uint8_t)linked->streams.elements[i].components;
    }
    record->writes_depth = !linked->depth.read_only;
    record->writes_stencil =
        changes_stencil(&linked->stencil.front) || changes_stencil(&linked->stencil.back);
}

static void summarize(const sp_linked_pipeline *linked, sp_pipeline_record *record)
{
    summarize_output(linked, record);
    record->topology = linked->topology;
    record->patch_points = linked->patch_points;
    record->slot_mask = linked->slot_mask;
    record->steps_slot_zero = (linked->slot_mask & 1) && !linked->slots[0].per_instance;
    record->writes_resources = record->stream_mask != 0;
    for (int stage = 0; stage < SP_STAGE_COUNT; stage++) {
        if (linked->shaders[stage]) {
            record->stage_mask |= 1u << stage;
            record->writes_resources |= sp_has_writable_views(linked->shaders[stage]);
        }
    }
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
    if (!sp_link_pipeline(device, &actual, &linked)) {
        return false;
    }
    sp_pipeline_record built = {.desc = desc};
    summarize(&linked, &built);
    const sp_shader *first = desc->compute_shader ? desc->compute_shader : desc->vertex_shader;
    sp_copy_name(built.name, desc->name ? desc->name : first->name);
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
    const char **texts[1 + SP_MAX_VERTEX_ELEMENTS + SP_MAX_STREAM_ELEMENTS] = {&copy.name};
    size_t size = sizeof copy + (copy.name ? strlen(copy.name) + 1 : 0);
    int count = 1;
    for (int i = 0; i < SP_MAX_VERTEX_ELEMENTS && copy.layout.elements[i].semantic; i++) {
        texts[count++] = &copy.layout.elements[i].semantic;
        size += strlen(copy.layout.elements[i].semantic) + 1;
    }
    sp_stream_element *streamed = copy.stream_output.elements;
    for (int i = 0; i < SP_MAX_STREAM_ELEMENTS && streamed[i].semantic; i++) {
        texts[count++] = &streamed[i].semantic;
        size += strlen(streamed[i].semantic) + 1;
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
