// Finding out why a pixel is wrong, on the CPU back end. See docs/debugging.md.
#ifndef SOUTHPAW_TRACE_H
#define SOUTHPAW_TRACE_H

#include <southpaw/gfx.h>

#ifdef __cplusplus
extern "C" {
#endif

// What printf writes in a shader reaches the device's logger as SP_LOG_INFO, after this prefix. The
// default logger shows it. Lines past the limit are dropped until the next sp_device_present().
#define SP_PRINTF_PREFIX "printf: "
#define SP_MAX_PRINTED_LINES 1024

// Starts to note what draws do to pixel (x, y) of their targets, in a pass or outside. Drawing is
// slower meanwhile, and gives the same picture. Other back ends than the CPU refuse it.
SP_API bool sp_trace_begin(sp_device *device, int x, int y);

// Stops, and returns the pixel's history as lines of text for people to read, or NULL on failure.
// It lists each primitive that covered the pixel, with what became of it, and says why each draw
// that showed nothing at all did not. The device keeps the text until the next trace ends.
SP_API const char *sp_trace_end(sp_device *device);

#ifdef __cplusplus
}
#endif

#endif
