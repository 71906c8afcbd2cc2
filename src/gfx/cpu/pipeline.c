// Pipelines: the shaders' code for this processor, and the rows that pass between them.
#include "base/error.h"
#include "base/memory.h"
#include "gfx/cpu/device.h"

#include <stdlib.h>

static sp_varying_kind kind_of(const sp_shader_variable *input)
{
    if (input->interpolation == SP_INTERPOLATE_FLAT) {
        return SP_VARYING_FLAT;
    }
    if (input->interpolation == SP_INTERPOLATE_LINEAR) {
        return input->centroid ? SP_VARYING_LINEAR_CENTROID : SP_VARYING_LINEAR;
    }
    return input->centroid ? SP_VARYING_PERSPECTIVE_CENTROID : SP_VARYING_PERSPECTIVE;
}

static void list_varyings(sp_cpu_pipeline *pipeline)
{
    const sp_shader *shader = pipeline->state.shaders[SP_PIXEL_STAGE];
    int count = 0;
    for (int kind = 0; kind < SP_VARYING_KINDS; kind++) {
        for (int row = 0; row < shader->input_count * 4; row++) {
            if ((pipeline->pixel->inputs_read >> row & 1) &&
                (int)kind_of(&shader->inputs[row / 4]) == kind) {
                int source = pipeline->state.varying_sources[SP_PIXEL_STAGE][row / 4] * 4 + row % 4;
                pipeline->varyings[count++] = (sp_cpu_varying){(uint8_t)source, (uint8_t)row};
            }
        }
        pipeline->first_varying[kind + 1] = count;
    }
    pipeline->has_rare_inputs = (pipeline->pixel->system_read & 15 << SP_ROW_POSITION_X) ||
                                pipeline->first_varying[SP_VARYING_PERSPECTIVE_CENTROID] <
                                    pipeline->first_varying[SP_VARYING_FLAT];
}

static bool reserve_scratch(sp_cpu_device *device, const sp_cpu_function *function)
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

static bool prepare_shader(sp_cpu_device *device, const sp_shader *shader)
{
    const sp_cpu_shader *code = shader->cpu[device->simd];
    if (!code) {
        return sp_fail("%s was built without %s code, which needs GCC or Clang", shader->name,
                       device->base.name);
    }
    return reserve_scratch(device, &code->main) && reserve_scratch(device, &code->position);
}

sp_native_pipeline *sp_cpu_create_pipeline(sp_native_device *native,
                                           const sp_linked_pipeline *linked, const char *name)
{
    static const struct {
        int corners;
        bool strip;
    } topologies[] = {
        [SP_TOPOLOGY_TRIANGLES] = {3, false}, [SP_TOPOLOGY_TRIANGLE_STRIP] = {3, true},
        [SP_TOPOLOGY_LINES] = {2, false},     [SP_TOPOLOGY_LINE_STRIP] = {2, true},
        [SP_TOPOLOGY_POINTS] = {1, false},
    };
    (void)name;
    sp_cpu_device *device = sp_cpu_device_of(native);
    const sp_shader *vertex = linked->shaders[SP_VERTEX_STAGE];
    const sp_shader *pixel = linked->shaders[SP_PIXEL_STAGE];
    if (!prepare_shader(device, vertex) || (pixel && !prepare_shader(device, pixel))) {
        return NULL;
    }
    sp_cpu_pipeline *pipeline = sp_alloc(1, sizeof *pipeline);
    if (!pipeline) {
        return NULL;
    }
    pipeline->state = *linked;
    pipeline->position = &vertex->cpu[device->simd]->position;
    pipeline->vertex = &vertex->cpu[device->simd]->main;
    pipeline->corners = topologies[linked->topology].corners;
    pipeline->strip = topologies[linked->topology].strip;
    for (int i = 0; i < vertex->input_count; i++) {
        if (linked->slots[linked->elements[i].slot].per_instance) {
            pipeline->instance_rows |= UINT64_C(15) << (4 * i);
        }
    }
    if (pixel) {
        pipeline->pixel = &pixel->cpu[device->simd]->main;
        list_varyings(pipeline);
        size_t rows = (size_t)pipeline->first_varying[SP_VARYING_FLAT] +
                      pipeline->pixel->scratch_bytes / sizeof(sp_row);
        pipeline->pixel_lanes = rows <= SP_LONG_BATCH_ROWS ? SP_BATCH_LANES : SP_SHORT_BATCH_LANES;
    }
    return (sp_native_pipeline *)pipeline;
}

void sp_cpu_destroy_pipeline(sp_native_device *device, sp_native_pipeline *pipeline)
{
    sp_cpu_release(sp_cpu_device_of(device), ((sp_cpu_pipeline *)pipeline)->last_flush);
    free(pipeline);
}
