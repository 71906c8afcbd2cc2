// Checking a draw against what its shaders need, and turning its handles into native objects.
#include "gfx/device.h"

static const char *const kind_names[SP_TEXTURE_KINDS] = {"Texture2D", "Texture2DArray",
                                                         "TextureCube"};

static const sp_buffer_record *bound_buffer(const sp_device *device, sp_buffer buffer)
{
    if (!buffer.id) {
        sp_fail("no buffer is bound");
        return NULL;
    }
    return sp_device_find(&device->buffers, buffer.id, "buffer");
}

static bool resolve_constants(const sp_device *device, sp_buffer buffer, size_t needed,
                              sp_native_buffer **native)
{
    const sp_buffer_record *record = bound_buffer(device, buffer);
    if (!record) {
        return false;
    }
    *native = record->native;
    return record->size >= needed ||
           sp_fail("the cbuffer has %zu bytes, but buffer \"%s\" has only %zu", needed,
                   record->name, record->size);
}

static sp_texture zero_texture(sp_device *device, sp_texture_kind kind)
{
    sp_texture *texture = &device->zero_textures[kind];
    if (!texture->id) {
        *texture = sp_texture_create(
            device, &(sp_texture_desc){.kind = kind, .width = 1, .height = 1, .name = "unbound"});
    }
    return *texture;
}

static bool check_sampled(const sp_texture_record *record, sp_texture_kind kind, bool compared)
{
    if (record->in_pass) {
        return sp_fail("it is a target of the pass");
    }
    if (record->info.samples > 1) {
        return sp_fail("it has several samples, so bind its resolve instead");
    }
    if (record->info.kind != kind) {
        return sp_fail("it is a %s, not a %s", kind_names[record->info.kind], kind_names[kind]);
    }
    return !compared || sp_format_describe(record->info.format)->depth ||
           sp_fail("SampleCmp needs a depth format");
}

static bool resolve_texture(sp_device *device, sp_texture texture, const sp_shader_view *view,
                            sp_native_texture **native)
{
    sp_texture_kind kind = view->texture_kind;
    bool compared = view->uses & SP_USE_COMPARE;
    if (!texture.id && compared) {
        return sp_fail("SampleCmp needs a depth texture, and none is bound");
    }
    texture = texture.id ? texture : zero_texture(device, kind);
    const sp_texture_record *record = texture.id ? sp_texture_find(device, texture) : NULL;
    if (!record) {
        return false;
    }
    *native = record->native;
    return check_sampled(record, kind, compared) || sp_fail_in("texture", record->name);
}

static bool resolve_sampler(sp_device *device, sp_sampler sampler, bool comparison,
                            sp_native_sampler **native)
{
    if (!sampler.id && !device->default_sampler.id) {
        device->default_sampler = sp_sampler_create(device, &(sp_sampler_desc){.name = "default"});
    }
    sampler = sampler.id ? sampler : device->default_sampler;
    const sp_sampler_record *record =
        sampler.id ? sp_device_find(&device->samplers, sampler.id, "sampler") : NULL;
    if (!record) {
        return false;
    }
    *native = record->native;
    return record->comparison == comparison ||
           sp_fail("the shader wants a %s, but sampler \"%s\" has %s compare function",
                   comparison ? "SamplerComparisonState" : "SamplerState", record->name,
                   comparison ? "no" : "a");
}

static bool resolve_stage(sp_device *device, const sp_shader *shader, int stage)
{
    const sp_stage_handles *handles = &device->pass.stages[stage];
    sp_stage_bindings *natives = &device->pass.draw.stages[stage];
    for (int i = 0; i < SP_MAX_CONSTANT_SLOTS; i++) {
        if (shader->constant_sizes[i] &&
            !resolve_constants(device, handles->constants[i], shader->constant_sizes[i],
                               &natives->constants[i])) {
            return sp_fail("%s, register b%d: %s", shader->name, i, sp_error());
        }
    }
    for (int i = 0; i < shader->view_count; i++) {
        const sp_shader_view *view = &shader->views[i];
        if (!resolve_texture(device, handles->textures[view->slot], view,
                             &natives->views[i].texture)) {
            return sp_fail("%s, register t%d: %s", shader->name, view->slot, sp_error());
        }
    }
    for (int i = 0; shader->sampler_mask >> i; i++) {
        bool comparison = shader->comparison_sampler_mask >> i & 1;
        if ((shader->sampler_mask >> i & 1) &&
            !resolve_sampler(device, handles->samplers[i], comparison, &natives->samplers[i])) {
            return sp_fail("%s, register s%d: %s", shader->name, i, sp_error());
        }
    }
    return true;
}

static bool resolve_pipeline(sp_device *device, const sp_pipeline_record *pipeline)
{
    sp_open_pass *pass = &device->pass;
    pass->draw.pipeline = pipeline->native;
    if (pipeline->blend_mask & pass->unblendable_mask) {
        return sp_fail("it blends a target whose format this device cannot blend");
    }
    for (int slot = 0; pipeline->slot_mask >> slot; slot++) {
        if (pipeline->slot_mask >> slot & 1) {
            const sp_buffer_record *record = bound_buffer(device, pass->vertices[slot]);
            if (!record) {
                return sp_fail("vertex slot %d: %s", slot, sp_error());
            }
            pass->draw.vertices[slot] = record->native;
        }
    }
    for (int stage = 0; stage < SP_STAGE_COUNT; stage++) {
        if (pipeline->shaders[stage] && !resolve_stage(device, pipeline->shaders[stage], stage)) {
            return false;
        }
    }
    return true;
}

static bool resolve_indices(sp_device *device, const sp_draw_desc *desc)
{
    device->pass.draw.indices = NULL;
    if (!desc->indices.id) {
        return desc->base_vertex == 0 || sp_fail("base_vertex is set, but there are no indices");
    }
    const sp_buffer_record *record =
        sp_device_find(&device->buffers, desc->indices.id, "index buffer");
    if (!record) {
        return false;
    }
    if (record->kind != SP_BUFFER_INDEX16 && record->kind != SP_BUFFER_INDEX32) {
        return sp_fail("buffer \"%s\" is not an index buffer", record->name);
    }
    device->pass.draw.indices = record->native;
    size_t held = record->size / (record->kind == SP_BUFFER_INDEX16 ? 2 : 4);
    return (size_t)desc->first + (size_t)desc->count <= held ||
           sp_fail("first is %d and count is %d, but buffer \"%s\" holds %zu indices", desc->first,
                   desc->count, record->name, held);
}

static bool check_counts(const sp_draw_desc *desc, int instances)
{
    return (desc || sp_fail("the descriptor is NULL")) &&
           sp_check_range("count", desc->count, 0, INT32_MAX) &&
           sp_check_range("first", desc->first, 0, INT32_MAX - desc->count) &&
           sp_check_range("instances", instances, 0, INT32_MAX) &&
           sp_check_range("first_instance", desc->first_instance, 0, INT32_MAX - instances);
}

static uint64_t triangles_in(sp_topology topology, int count)
{
    if (topology == SP_TOPOLOGY_TRIANGLES) {
        return (uint64_t)count / 3;
    }
    return topology == SP_TOPOLOGY_TRIANGLE_STRIP && count > 2 ? (uint64_t)count - 2 : 0;
}

static void note_unbound_constants(const sp_open_pass *pass, sp_pipeline_record *pipeline)
{
    for (int stage = 0; stage < SP_STAGE_COUNT; stage++) {
        for (int i = 0; i < SP_MAX_CONSTANT_SLOTS; i++) {
            pipeline->unbound_constants[stage] |= (uint32_t)!pass->stages[stage].constants[i].id
                                                  << i;
        }
    }
}

static bool draw(sp_device *device, const sp_draw_desc *desc, int instances)
{
    if (!sp_pass_usable(device) || !check_counts(desc, instances)) {
        return false;
    }
    if (!device->pass.pipeline.id) {
        return sp_fail("no pipeline is set");
    }
    sp_pipeline_record *pipeline =
        sp_device_find(&device->pipelines, device->pass.pipeline.id, "pipeline");
    if (!pipeline || !resolve_indices(device, desc)) {
        return false;
    }
    if (!resolve_pipeline(device, pipeline)) {
        return sp_fail_in("pipeline", pipeline->name);
    }
    if (device->watch) {
        note_unbound_constants(&device->pass, pipeline);
    }
    sp_native_draw *native = &device->pass.draw;
    if (!desc->count || !instances || !native->scissor.width || !native->scissor.height ||
        native->viewport.width == 0 || native->viewport.height == 0) {
        return true;
    }
    native->count = desc->count;
    native->first = desc->first;
    native->base_vertex = desc->base_vertex;
    native->instances = instances;
    native->first_instance = desc->first_instance;
    device->stats.draws++;
    device->stats.triangles += triangles_in(pipeline->topology, desc->count) * (uint64_t)instances;
    return device->table->draw(device->native, native);
}

bool sp_draw(sp_device *device, const sp_draw_desc *desc)
{
    return draw(device, desc, 1) || sp_device_refuse(device, __func__);
}

bool sp_draw_instanced(sp_device *device, const sp_draw_desc *desc, int instances)
{
    return draw(device, desc, instances) || sp_device_refuse(device, __func__);
}
