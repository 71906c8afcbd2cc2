#include "app/app.h"

#include "base/memory.h"

#include <southpaw/trace.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    EXIT_USAGE = 2,
    MAX_ERRORS_SHOWN = 20,
};

// Like sp_error(), this outlives a failed call, which leaves no object to hold it.
static _Thread_local int failed_creation_status = EXIT_FAILURE;

// --- Messages ---

static void deliver(const sp_app *app, sp_log_level level, const char *message)
{
    const char *name = *app->settings.name ? app->settings.name : "southpaw";
    if (app->logger.write) {
        app->logger.write(app->logger.user, level, message);
    } else if (level != SP_LOG_INFO || strstr(message, SP_PRINTF_PREFIX) == message) {
        fprintf(stderr, "%s: %s%s\n", name, level == SP_LOG_WARNING ? "warning: " : "", message);
    }
}

// A draw that is refused once is refused every frame, and would bury the first message.
static void log_message(void *user, sp_log_level level, const char *message)
{
    sp_app *app = user;
    if (level != SP_LOG_ERROR) {
        deliver(app, level, message);
    } else if (app->error_count <= MAX_ERRORS_SHOWN && strcmp(message, app->last_error) != 0) {
        snprintf(app->last_error, sizeof app->last_error, "%s", message);
        app->error_count++;
        deliver(app, level,
                app->error_count <= MAX_ERRORS_SHOWN ? message : "further errors are not shown");
    }
}

bool sp_app_check(sp_app *app, bool ok)
{
    if (app && !ok && !app->failed) {
        if (!*sp_error() || strcmp(sp_error(), app->last_error) != 0) {
            deliver(app, SP_LOG_ERROR, *sp_error() ? sp_error() : "a check failed");
        }
        app->failed = true;
        app->quitting = true;
    }
    return app && ok;
}

// --- Starting ---

static bool open_window(sp_app *app, const sp_app_desc *desc)
{
    sp_device_desc *device = &app->settings.device;
    app->window = sp_window_open(&(sp_desktop_window_desc){
        .title = desc->title ? desc->title : app->settings.name,
        .width = device->width,
        .height = device->height,
        .size_in_pixels = app->settings.size_given || app->script,
        .backend = device->backend,
    });
    if (!app->window) {
        return false;
    }
    device->window = sp_window_for_device(app->window);
    if (!app->script) {
        sp_window_state state = sp_window_describe(app->window);
        device->width = state.width;
        device->height = state.height;
        app->info.scale = state.scale;
    }
    return true;
}

// A program can run without either, so their failure is only a warning.
static void apply_window_modes(sp_app *app, const sp_app_desc *desc)
{
    if (app->settings.fullscreen && !sp_app_set_fullscreen(app, true)) {
        deliver(app, SP_LOG_WARNING, sp_error());
    }
    if (desc->capture_mouse && !sp_app_set_mouse_captured(app, true)) {
        deliver(app, SP_LOG_WARNING, sp_error());
    }
}

static bool start(sp_app *app, const sp_app_desc *desc)
{
    sp_settings *settings = &app->settings;
    settings->device.logger = (sp_logger){log_message, app};
    app->quit_on_escape = desc->quit_on_escape;
    app->dt = 1.0f / 60;
    app->info = (sp_app_info){.scale = 1, .headless = settings->headless};
    app->info.repeatable = settings->headless || settings->record || settings->replay;
    app->info.text_input = true;
    app->clipboard.shared = !settings->headless && !settings->replay;
    app->input = sp_input_create();
    app->ignored_input = sp_input_create();
    if (!app->input || !app->ignored_input) {
        return false;
    }
    if (settings->replay) {
        app->script = sp_script_load(settings->replay, &settings->device.logger);
        if (!app->script) {
            return false;
        }
    }
    if (!settings->headless && !open_window(app, desc)) {
        return false;
    }
    app->device = sp_device_create(&settings->device);
    if (!app->device) {
        return false;
    }
    app->info.width = settings->device.width;
    app->info.height = settings->device.height;
    if (app->window) {
        sp_window_show(app->window);
    }
    apply_window_modes(app, desc);
    return sp_app_restart_trace(app);
}

static void free_parts(sp_app *app)
{
    sp_device_destroy(app->device);
    sp_window_close(app->window);
    sp_script_destroy(app->script);
    sp_input_destroy(app->ignored_input);
    sp_input_destroy(app->input);
    free(app->clipboard.text);
    sp_settings_free(&app->settings);
    while (app->saves) {
        sp_kept_save *save = app->saves;
        app->saves = save->next;
        free(save);
    }
}

sp_app *sp_app_create(const sp_app_desc *desc)
{
    static const sp_app_desc defaults = {0};
    desc = desc ? desc : &defaults;
    failed_creation_status = EXIT_FAILURE;
    sp_app *app = sp_alloc(1, sizeof *app);
    if (!app) {
        sp_log(&desc->logger, SP_LOG_ERROR, "%s", sp_error());
        return NULL;
    }
    app->logger = desc->logger;
    sp_settings_result result = sp_settings_read(&app->settings, desc);
    if (result == SP_SETTINGS_READY && start(app, desc)) {
        return app;
    }
    if (result == SP_SETTINGS_HELP_SHOWN) {
        sp_fail("--help or --list-adapters was given");
        failed_creation_status = EXIT_SUCCESS;
    } else {
        if (result == SP_SETTINGS_BAD_USAGE) {
            sp_fail("%s (see --help)", sp_error());
            failed_creation_status = EXIT_USAGE;
        }
        sp_app_check(app, false);
    }
    free_parts(app);
    free(app);
    return NULL;
}

// --- Ending ---

// A window ignores the screen's alpha, so its picture does too.
static bool save_screenshot(const sp_app *app)
{
    sp_image *image = sp_texture_read(app->device, sp_device_screen(app->device), 0, 0);
    if (!image) {
        return sp_fail("%s: %s", app->settings.screenshot, sp_error());
    }
    uint8_t *bytes = image->data;
    size_t size = sp_image_size(image);
    for (size_t alpha = 3; alpha < size; alpha += 4) {
        bytes[alpha] = UINT8_MAX;
    }
    bool saved = sp_image_save(image, app->settings.screenshot);
    sp_image_destroy(image);
    return saved;
}

int sp_app_destroy(sp_app *app)
{
    if (!app) {
        return failed_creation_status;
    }
    sp_app_check(app, sp_recorder_close(app->recorder, app->frames_started - 1));
    sp_app_check(app, sp_app_print_trace(app));
    if (app->presentable && !app->failed) {
        sp_app_check(app, sp_app_advance_sound(app));
    }
    if (app->settings.screenshot && !app->failed) {
        sp_app_check(app, save_screenshot(app));
    }
    sp_app_check(app, sp_app_close_sound(app));
    // Debug layers report leaks as the device is destroyed.
    free_parts(app);
    int status = app->failed || app->error_count > 0 ? EXIT_FAILURE : EXIT_SUCCESS;
    free(app);
    return status;
}

// --- State ---

sp_device *sp_app_device(const sp_app *app)
{
    return app ? app->device : NULL;
}

const sp_input *sp_app_input(const sp_app *app)
{
    return app ? app->input : NULL;
}

float sp_app_dt(const sp_app *app)
{
    return app ? app->dt : 0;
}

sp_app_info sp_app_describe(const sp_app *app)
{
    return app ? app->info : (sp_app_info){0};
}

const char *sp_app_argument(const sp_app *app, int index)
{
    bool exists = app && index >= 0 && index < app->settings.positional_count;
    return exists ? app->settings.positional[index] : NULL;
}

void sp_app_set_title(sp_app *app, const char *title)
{
    if (app && app->window) {
        sp_window_set_title(app->window, title ? title : app->settings.name);
    }
}

bool sp_app_set_fullscreen(sp_app *app, bool fullscreen)
{
    if (!app || (app->window && !sp_window_set_fullscreen(app->window, fullscreen))) {
        return false;
    }
    app->info.fullscreen = fullscreen;
    return true;
}

bool sp_app_set_mouse_captured(sp_app *app, bool captured)
{
    if (!app || (app->window && !sp_window_set_mouse_captured(app->window, captured))) {
        return false;
    }
    app->info.mouse_captured = captured;
    return true;
}

void sp_app_set_text_input(sp_app *app, bool enabled, const sp_irect *caret)
{
    if (!app) {
        return;
    }
    app->info.text_input = enabled;
    app->info.caret = caret ? *caret : app->info.caret;
    if (app->window) {
        sp_window_set_text_input(app->window, enabled, caret);
    }
}

// The window gets it once a frame, so that it does not flicker when several parts set it.
bool sp_app_set_cursor(sp_app *app, sp_cursor_shape cursor)
{
    if (!app) {
        return false;
    }
    if ((unsigned)cursor >= SP_CURSOR_COUNT) {
        return sp_fail("sp_app_set_cursor: there is no cursor %d", (int)cursor);
    }
    app->info.cursor = cursor;
    return true;
}
