// --trace-pixel, for the runs that have no sp_app. Each call does nothing if it was not given.
#ifndef SOUTHPAW_TOOL_TRACE_H
#define SOUTHPAW_TOOL_TRACE_H

#include <southpaw/gfx.h>

#define TRACE_HELP "Print what drew that pixel, on the cpu back end"

// A pixel's x until the option is given.
enum {
    NOT_TRACED = -1
};

// Chooses the CPU back end, or reports a mistake on the command line and returns false.
bool trace_prepare(const int pixel[2], const int size[2], sp_backend *backend);

// The picture is drawn at `scale` times its size. Both set sp_error() if they fail.
bool trace_begin(sp_device *device, const int pixel[2], int scale);
bool trace_print(sp_device *device, const int pixel[2]);

#endif
