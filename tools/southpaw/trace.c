#include "trace.h"

#include "command.h"

#include <southpaw/trace.h>

#include <stdio.h>

bool trace_prepare(const int pixel[2], const int size[2], sp_backend *backend)
{
    if (pixel[0] == NOT_TRACED) {
        return true;
    }
    if (pixel[0] >= size[0] || pixel[1] >= size[1]) {
        report("--trace-pixel: %d,%d is outside a picture of %dx%d", pixel[0], pixel[1], size[0],
               size[1]);
        return false;
    }
    if (*backend != SP_BACKEND_AUTO && *backend != SP_BACKEND_CPU) {
        report("--trace-pixel needs the cpu back end, not %s", sp_backend_name(*backend));
        return false;
    }
    *backend = SP_BACKEND_CPU;
    return true;
}

bool trace_begin(sp_device *device, const int pixel[2], int scale)
{
    if (pixel[0] == NOT_TRACED) {
        return true;
    }
    if (scale > 1) {
        printf("the picture is drawn at %d times its size, and then shrunk\n", scale);
    }
    return sp_trace_begin(device, pixel[0] * scale, pixel[1] * scale);
}

bool trace_print(sp_device *device, const int pixel[2])
{
    const char *history = pixel[0] == NOT_TRACED ? "" : sp_trace_end(device);
    if (history) {
        fputs(history, stdout);
    }
    return history != NULL;
}
