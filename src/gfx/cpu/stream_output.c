// Stream output (chapter 14 of the Direct3D 11.3 functional specification). A buffer's tail holds
// how many of its bytes were written.
#include "gfx/cpu/amplifier.h"
#include "gfx/cpu/buffer.h"

enum {
    JOB_PRIMITIVES = 2048
};

static sp_cpu_buffer *buffer_at(const sp_cpu_amplifier *amplifier, int slot)
{
    return (sp_cpu_buffer *)amplifier->native->streams[slot];
}

void sp_cpu_begin_streams(const sp_cpu_amplifier *amplifier)
{
    for (int slot = 0; slot < SP_MAX_STREAM_BUFFERS; slot++) {
        if (!amplifier->state->streams.strides[slot]) {
            continue;
        }
        sp_cpu_release(amplifier->device, buffer_at(amplifier, slot)->last_flush);
        if (amplifier->native->restarted_streams >> slot & 1) {
            sp_cpu_tail_of(buffer_at(amplifier, slot))->streamed = 0;
        }
    }
}

static void write_element(const sp_cpu_job *job, const sp_linked_stream_element *element)
{
    const sp_cpu_amplifier *amplifier = job->step->amplifier;
    const sp_finished_layout *from = job->step->from;
    const sp_cpu_buffer *buffer = buffer_at(amplifier, element->slot);
    size_t stride = (size_t)amplifier->state->streams.strides[element->slot];
    uint8_t *start = buffer->home + sp_cpu_tail_of(buffer)->streamed + element->offset;
    const uint8_t *values = from->memory + sp_finished_offset(element->location);
    int components = element->components;
    size_t end = (size_t)(job->first + job->count) * from->corner_count;
    for (size_t corner = (size_t)job->first * from->corner_count; corner < end; corner++) {
        const uint32_t *source = (const uint32_t *)(values + from->corners[corner]);
        uint32_t *target = (uint32_t *)(start + corner * stride);
        for (int i = 0; i < components; i++) {
            target[i] = source[i];
        }
    }
}

static void write_primitives(const sp_cpu_job *job)
{
    const sp_linked_streams *streams = &job->step->amplifier->state->streams;
    for (int i = 0; i < streams->element_count; i++) {
        if (streams->elements[i].stream == job->step->stream) {
            write_element(job, &streams->elements[i]);
        }
    }
}

void sp_cpu_stream_out(sp_cpu_amplifier *amplifier, const sp_finished_layout *from, int stream)
{
    const sp_linked_streams *streams = &amplifier->state->streams;
    sp_cpu_step step = {amplifier, from, .count = from->primitive_count, .stream = stream};
    uint32_t bytes[SP_MAX_STREAM_BUFFERS] = {0}; // Of a primitive, in this stream's buffers.
    bool wanted = false;
    for (int i = 0; i < streams->element_count; i++) {
        int slot = streams->elements[i].slot;
        if (streams->elements[i].stream == stream) {
            const sp_cpu_buffer *buffer = buffer_at(amplifier, slot);
            bytes[slot] = (uint32_t)streams->strides[slot] * from->corner_count;
            uint32_t room =
                ((uint32_t)buffer->size - sp_cpu_tail_of(buffer)->streamed) / bytes[slot];
            step.count = room < step.count ? room : step.count;
            wanted = true;
        }
    }
    if (!wanted) {
        return;
    }
    sp_cpu_run_step(&step, write_primitives, JOB_PRIMITIVES);
    for (int slot = 0; slot < SP_MAX_STREAM_BUFFERS; slot++) {
        if (bytes[slot]) {
            sp_cpu_tail_of(buffer_at(amplifier, slot))->streamed += step.count * bytes[slot];
        }
    }
}
