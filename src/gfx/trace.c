// Starting and stopping the pixel trace, which the back end takes.
#include "gfx/device.h"

#include <southpaw/trace.h>

static bool begin(sp_device *device, int x, int y)
{
    if (!device->table->begin_trace) {
        return sp_fail("only the cpu back end can trace a pixel, and this is %s",
                       sp_backend_name(device->backend));
    }
    if (device->tracing) {
        return sp_fail("a trace has already begun");
    }
    int last = device->native->max_texture_size - 1;
    device->tracing = sp_check_range("x", x, 0, last) && sp_check_range("y", y, 0, last) &&
                      device->table->begin_trace(device->native, x, y);
    return device->tracing;
}

bool sp_trace_begin(sp_device *device, int x, int y)
{
    return (sp_device_usable(device) && begin(device, x, y)) || sp_device_refuse(device, __func__);
}

const char *sp_trace_end(sp_device *device)
{
    const char *history = NULL;
    if (sp_device_usable(device) && (device->tracing || sp_fail("no trace has begun"))) {
        device->tracing = false;
        history = device->table->end_trace(device->native);
    }
    if (!history) {
        sp_device_refuse(device, __func__);
    }
    return history;
}
