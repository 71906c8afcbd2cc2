// Turning the handles in a pipeline's registers into native objects.
#include "gfx/registers.h"

sp_buffer_record *sp_bound_buffer(const sp_device *device, sp_buffer buffer)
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
    const sp_buffer_record *record = sp_bound_buffer(device, buffer);
    if (!record) {
        return false;
    }
    *native = record->native;
    return record->size >= needed ||
           sp_fail("the cbuffer has %zu bytes, but buffer \"%s\" has only %zu", needed,
                   record->name, record->size);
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
    const sp_stage_handles *handles = &device->stages[stage];
    sp_stage_bindings *natives = &device->draw.stages[stage];
    for (int i = 0; i < SP_MAX_CONSTANT_SLOTS; i++) {
        if (shader->constant_sizes[i] &&
            !resolve_constants(device, handles->constants[i], shader->constant_sizes[i],
                               &natives->constants[i])) {
            return sp_fail("%s, register b%d: %s", shader->name, i, sp_error());
        }
    }
    for (int i = 0; i < shader->view_count; i++) {
        const sp_shader_view *view = &shader->views[i];
        if (!sp_resolve_view(device, sp_bound_view(device, stage, view), view,
                             &natives->views[i])) {
            return sp_fail("%s, register %c%d: %s", shader->name, view->writable ? 'u' : 't',
                           view->slot, sp_error());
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

static void note_unbound_constants(const sp_device *device, sp_pipeline_record *pipeline)
{
    for (uint32_t rest = pipeline->stage_mask; rest; rest &= rest - 1) {
        int stage = __builtin_ctz(rest);
        for (int i = 0; i < SP_MAX_CONSTANT_SLOTS; i++) {
            pipeline->unbound_constants[stage] |= (uint32_t)!device->stages[stage].constants[i].id
                                                  << i;
        }
    }
}

bool sp_resolve_registers(sp_device *device, sp_pipeline_record *pipeline, sp_buffer indices,
                          sp_buffer arguments)
{
    for (uint32_t rest = pipeline->stage_mask; rest; rest &= rest - 1) {
        int stage = __builtin_ctz(rest);
        if (!resolve_stage(device, pipeline->shaders[stage], stage)) {
            return false;
        }
    }
    if (pipeline->writes_resources && !sp_check_hazards(device, pipeline, indices, arguments)) {
        return false;
    }
    if (device->watch) {
        note_unbound_constants(device, pipeline);
    }
    return true;
}

sp_pipeline_record *sp_current_pipeline(const sp_device *device)
{
    if (!device->pass.pipeline.id) {
        sp_fail("no pipeline is set");
        return NULL;
    }
    sp_pipeline_record *pipeline =
        sp_device_find(&device->pipelines, device->pass.pipeline.id, "pipeline");
    bool computes = device->pass.info.compute;
    if (pipeline && (pipeline->stage_mask == SP_STAGE_COMPUTE) != computes) {
        sp_fail("pipeline \"%s\" has %s compute shader, but the pass %s", pipeline->name,
                computes ? "no" : "a", computes ? "dispatches" : "draws");
        return NULL;
    }
    return pipeline;
}

sp_native_buffer *sp_resolve_arguments(const sp_device *device, sp_buffer buffer, size_t offset,
                                       size_t size)
{
    const sp_buffer_record *record = sp_storage_find(device, buffer);
    if (!record || !sp_check_words(record, offset, size)) {
        sp_fail_in("arguments", NULL);
        return NULL;
    }
    return record->native;
}
