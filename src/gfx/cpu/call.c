// A draw that prints or is traced runs at once and alone, so that what it says is its own.
#include "gfx/cpu/tracer.h"

bool sp_cpu_take_draw(sp_native_device *native_device, const sp_native_draw *native)
{
    sp_cpu_device *device = sp_cpu_device_of(native_device);
    const sp_cpu_pipeline *pipeline = (const sp_cpu_pipeline *)native->pipeline;
    sp_cpu_tracer *tracer = device->round.tracer;
    if (!pipeline->prints && !tracer) {
        return sp_cpu_record_draw(native_device, native);
    }
    sp_cpu_finish_draws(device);
    bool recorded = sp_cpu_record_draw(native_device, native);
    sp_cpu_finish_draws(device);
    sp_cpu_log_prints(&device->printer);
    if (tracer) {
        sp_cpu_trace_draw(tracer, &device->round.pass, pipeline, recorded);
    }
    return recorded;
}
