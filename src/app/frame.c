// Everything that changes from frame to frame, time and size included, passes through the input's
// events. That is why a recording of them is complete.
#include "app/app.h"

#include <math.h>

// A longer frame is a stall (a breakpoint, a dragged window), and would make objects leap.
static const double longest_dt = 0.25;

static bool add_event(sp_app *app, sp_event event)
{
    return sp_input_add_event(app->input, &event);
}

// In a window, the user takes over from a script that runs out, unless --frames fixes the run.
static bool is_replaying(const sp_app *app)
{
    return app->script && (!app->window || app->settings.frames ||
                           app->frames_started <= sp_script_last_frame(app->script));
}

static bool has_run_out(const sp_app *app)
{
    if (app->settings.frames) {
        return app->frames_started >= app->settings.frames;
    }
    int last_frame = app->script ? sp_script_last_frame(app->script) : 0;
    return !app->window && app->frames_started > 0 && app->frames_started > last_frame;
}

// --- Waiting ---

// A hardware swap chain waits for the display; nothing else does.
static void pace(sp_app *app)
{
    bool vsync = !app->settings.device.no_vsync;
    double seconds = 0;
    if (vsync && is_replaying(app)) {
        seconds = sp_clock_pace(&app->clock, fmin(app->dt, longest_dt));
    } else if (vsync && !sp_device_describe(app->device).hardware) {
        seconds = sp_clock_pace(&app->clock, sp_window_describe(app->window).refresh_period);
    }
    sp_window_rest(seconds, vsync);
}

// Returns whether the sleep ran to its limit.
static bool sleep_until_input(sp_app *app, double limit)
{
    double start = sp_clock_now();
    bool woken = sp_window_wait(app->window, limit);
    if (woken) {
        sp_clock_skip_since(&app->clock, start);
    }
    return !woken;
}

static bool poll_until_visible(sp_app *app)
{
    while (sp_window_poll(app->window, app->input)) {
        sp_window_state state = sp_window_describe(app->window);
        if (!state.minimized || state.closed) {
            return true;
        }
        sleep_until_input(app, 0);
    }
    return false;
}

// --- Gathering events ---

static bool add_screen_changes(sp_app *app, sp_app_info from, int width, int height, float scale)
{
    return ((width == from.width && height == from.height) ||
            add_event(app, (sp_event){SP_EVENT_RESIZE, .width = width, .height = height})) &&
           (scale == from.scale || add_event(app, (sp_event){SP_EVENT_SCALE, .value = scale}));
}

// A replay starts from the program's own size at scale 1, so a recording says how its start
// differed.
static bool add_starting_state(sp_app *app)
{
    sp_app_info assumed = {app->settings.default_width, app->settings.default_height, .scale = 1};
    return add_screen_changes(app, assumed, app->info.width, app->info.height, app->info.scale);
}

static bool gather_live(sp_app *app)
{
    // A run of so many frames must end by itself.
    bool waits = app->waits && !app->settings.frames;
    bool timed_out = waits && sleep_until_input(app, app->wait_limit);
    if (!poll_until_visible(app)) {
        return false;
    }
    sp_window_state state = sp_window_describe(app->window);
    app->quitting |= state.closed;
    app->info.fullscreen = state.fullscreen;
    double longest = timed_out ? fmin(app->wait_limit + longest_dt, 3600) : longest_dt;
    double elapsed = fmin(sp_clock_tick(&app->clock, app->dt), longest);
    // Whole microseconds keep a recording short and readable.
    float dt = (float)(fmax(round(elapsed * 1e6), 1) / 1e6);
    return add_screen_changes(app, app->info, state.width, state.height, state.scale) &&
           add_event(app, (sp_event){SP_EVENT_DT, .value = dt});
}

// All that the user can do during a replay is stop it.
static bool watch_for_stop(sp_app *app)
{
    sp_input_next_frame(app->ignored_input);
    bool polled = sp_window_poll(app->window, app->ignored_input);
    app->quitting |=
        sp_window_describe(app->window).closed || sp_key_pressed(app->ignored_input, SP_KEY_ESCAPE);
    return polled;
}

static bool gather(sp_app *app)
{
    sp_input_next_frame(app->input);
    if ((app->frames_started == 0 && !add_starting_state(app)) ||
        !sp_app_await_device(app, is_replaying(app) ? app->ignored_input : app->input)) {
        return false;
    }
    if (app->window) {
        sp_window_set_cursor(app->window, app->info.cursor);
        pace(app);
    }
    if (is_replaying(app)) {
        return (!app->window || watch_for_stop(app)) &&
               sp_script_play(app->script, app->frames_started, app->input);
    }
    return !app->window || gather_live(app);
}

// --- Applying them ---

static bool resize_screen(sp_app *app, int width, int height)
{
    if (width == app->info.width && height == app->info.height) {
        return true;
    }
    if (!sp_device_resize(app->device, width, height)) {
        return false;
    }
    if (app->window && is_replaying(app)) {
        sp_window_set_size(app->window, width, height);
    }
    app->info.width = width;
    app->info.height = height;
    app->info.resized = true;
    return true;
}

static bool apply_events(sp_app *app)
{
    int width = app->info.width;
    int height = app->info.height;
    for (int i = 0; sp_input_event(app->input, i); i++) {
        const sp_event *event = sp_input_event(app->input, i);
        // A window with no area keeps its last screen, so that no program divides by 0.
        if (event->kind == SP_EVENT_RESIZE && event->width > 0 && event->height > 0) {
            width = event->width;
            height = event->height;
        } else if (event->kind == SP_EVENT_SCALE) {
            app->info.resized |= event->value != app->info.scale;
            app->info.scale = event->value;
        } else if (event->kind == SP_EVENT_DT) {
            app->dt = event->value;
        } else if (event->kind == SP_EVENT_END && !app->settings.frames) {
            app->quitting = true;
        }
    }
    app->quitting |= app->quit_on_escape && sp_key_pressed(app->input, SP_KEY_ESCAPE);
    return resize_screen(app, width, height);
}

// The file is opened this late so that a program that fails to start keeps an older recording.
static bool record(sp_app *app)
{
    if (!app->settings.record) {
        return true;
    }
    if (!app->recorder) {
        app->recorder = sp_recorder_open(app->settings.record);
    }
    return app->recorder && sp_recorder_write(app->recorder, app->frames_started, app->input);
}

static bool start_frame(sp_app *app)
{
    app->info.time += app->frames_started > 0 ? app->dt : 0;
    app->info.frame = app->frames_started;
    app->info.resized = app->frames_started == 0;
    if (!record(app) || !apply_events(app) ||
        !sp_app_start_clipboard(app, app->window && !is_replaying(app))) {
        return false;
    }
    app->frames_started++;
    app->presentable = true;
    app->waits = false;
    return sp_app_restart_trace(app);
}

bool sp_app_frame(sp_app *app)
{
    if (!app) {
        return false;
    }
    if (app->presentable && !app->failed) {
        sp_app_check(app, sp_app_advance_sound(app) && sp_device_present(app->device));
    }
    app->presentable = false;
    if (app->quitting || has_run_out(app)) {
        return false;
    }
    return sp_app_check(app, gather(app)) && !app->quitting && sp_app_check(app, start_frame(app));
}

void sp_app_quit(sp_app *app)
{
    if (app) {
        app->quitting = true;
    }
}

void sp_app_wait(sp_app *app, float seconds)
{
    if (app) {
        app->waits = true;
        app->wait_limit = seconds;
    }
}
