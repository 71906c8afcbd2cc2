// What a shader needs in order to run: its bindings and its scratch memory.
#include "gfx/cpu/bind.h"
#include "base/memory.h"

// Only the registers that the shader uses are written, and so brought into the cache. A flush
// number of 0 marks nothing.
static inline void bind(const sp_shader *shader, const sp_stage_bindings *bindings, uint64_t flush,
                        sp_batch_resources *resources)
{
    for (int i = 0; i < SP_MAX_CONSTANT_SLOTS; i++) {
        if (shader->constant_sizes[i]) {
            sp_cpu_buffer *buffer = (sp_cpu_buffer *)bindings->constants[i];
            buffer->last_flush = flush ? flush : buffer->last_flush;
            resources->constants[i] = buffer->data;
        }
    }
    for (int i = 0; i < shader->view_count; i++) {
        uint64_t *last_flush;
        if (shader->views[i].kind <= SP_VIEW_MULTISAMPLED) {
            sp_cpu_texture *texture = (sp_cpu_texture *)bindings->views[i].texture;
            last_flush = &texture->owner->last_flush;
            resources->views[i].texture = &texture->extent;
        } else {
            sp_cpu_buffer *buffer = (sp_cpu_buffer *)bindings->views[i].buffer;
            last_flush = &buffer->last_flush;
            resources->views[i].buffer = &buffer->extent;
        }
        *last_flush = flush ? flush : *last_flush;
    }
    for (uint32_t slots = shader->sampler_mask; slots; slots &= slots - 1) {
        sp_cpu_sampler *sampler = (sp_cpu_sampler *)bindings->samplers[__builtin_ctz(slots)];
        sampler->last_flush = flush ? flush : sampler->last_flush;
        resources->samplers[__builtin_ctz(slots)] = sampler;
    }
}

void sp_cpu_bind_now(const sp_shader *shader, const sp_stage_bindings *bindings,
                     sp_batch_resources *resources)
{
    bind(shader, bindings, 0, resources);
}

void sp_cpu_bind_waiting(const sp_cpu_device *device, const sp_shader *shader,
                         const sp_stage_bindings *bindings, sp_batch_resources *resources)
{
    bind(shader, bindings, device->flush_number, resources);
}

static bool is_written(const sp_shader_view *view)
{
    return view->uses & (SP_USE_WRITE | SP_USE_ATOMIC | SP_USE_COUNT);
}

bool sp_cpu_writes_views(const sp_shader *shader)
{
    bool writes = false;
    for (int i = 0; i < shader->view_count; i++) {
        writes |= is_written(&shader->views[i]);
    }
    return writes;
}

void sp_cpu_finish_writes(const sp_shader *shader, const sp_stage_bindings *bindings)
{
    for (int i = 0; i < shader->view_count; i++) {
        if (shader->views[i].kind == SP_VIEW_TEXTURE && is_written(&shader->views[i])) {
            sp_cpu_texture_written((const sp_cpu_texture *)bindings->views[i].texture);
        }
    }
}

bool sp_cpu_reserve_scratch(sp_cpu_device *device, const sp_cpu_function *function)
{
    size_t bytes = ((size_t)function->scratch_bytes / 64 + 1) * 64;
    if (bytes <= device->scratch_bytes) {
        return true;
    }
    uint8_t *scratch = sp_alloc_aligned(bytes * (size_t)device->base.threads);
    if (!scratch) {
        return false;
    }
    sp_free_aligned(device->scratch);
    device->scratch = scratch;
    device->scratch_bytes = bytes;
    return true;
}
