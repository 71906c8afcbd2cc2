// Waiting for a lost device to come back, and --lose-device.
#include "app/app.h"

// Tries are counted in place of seconds, since a clock runs on while a laptop sleeps.
static const double seconds_between_tries = 0.25;

static bool is_away(const sp_app *app)
{
    return app->settings.device.survive_loss && sp_device_describe(app->device).lost;
}

// No frame runs meanwhile, so a game does not play on unseen.
static bool try_until_back(sp_app *app, sp_input *input)
{
    double start = sp_clock_now();
    for (int tries = 0; is_away(app) && !app->quitting; tries++) {
        if (tries == app->settings.recovery_tries) {
            return sp_fail("the device is lost, and did not come back in %g seconds",
                           tries * seconds_between_tries);
        }
        sp_window_rest(seconds_between_tries, false);
        if ((app->window && !sp_window_poll(app->window, input)) ||
            !sp_device_present(app->device)) {
            return false;
        }
        app->quitting |= app->window && sp_window_describe(app->window).closed;
    }
    sp_clock_skip_since(&app->clock, start);
    return true;
}

bool sp_app_await_device(sp_app *app, sp_input *input)
{
    if (is_away(app) && !try_until_back(app, input)) {
        return false;
    }
    int recoveries = sp_device_describe(app->device).recoveries;
    app->info.recovered = recoveries != app->recoveries;
    app->recoveries = recoveries;
    // The window has no picture until a frame is drawn, and none can be if it is closed.
    app->waits &= !app->info.recovered && !app->quitting;
    if (app->frames_started == app->settings.lost_frame) {
        sp_device_lose(app->device);
    }
    return true;
}
