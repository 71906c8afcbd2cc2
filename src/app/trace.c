// --trace-pixel. Any frame may turn out to be the last, so each is traced, unless --frames says
// which.
#include "app/app.h"

#include <southpaw/trace.h>

#include <inttypes.h>
#include <stdio.h>

bool sp_app_restart_trace(sp_app *app)
{
    const sp_settings *settings = &app->settings;
    if (app->tracing) {
        app->tracing = false;
        if (!sp_trace_end(app->device)) {
            return false;
        }
    }
    bool may_be_last = !settings->frames || !app->frames_started || app->quitting ||
                       app->frames_started == settings->frames;
    if (!settings->traces || !may_be_last) {
        return true;
    }
    app->tracing = sp_trace_begin(app->device, settings->traced_x, settings->traced_y);
    return app->tracing;
}

bool sp_app_print_trace(sp_app *app)
{
    if (!app->tracing) {
        return !app->settings.traces ||
               sp_fail("--trace-pixel: the program ended early; to trace its last frame, give "
                       "--frames %" PRId64,
                       app->frames_started);
    }
    const char *history = sp_trace_end(app->device);
    return history && ((fputs(history, stdout) >= 0 && fflush(stdout) == 0) ||
                       sp_fail("--trace-pixel: standard output could not be written"));
}
