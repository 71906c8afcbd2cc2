// southpaw shade's window.
//
// The device follows good edits. After a mistake the window tries the file itself, again and again,
// which also serves a file that has never compiled, and one whose entry point has a new name.
#include "shade.h"

#include "command.h"

#include <southpaw/app.h>
#include <southpaw/text.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static const float RETRY_SECONDS = 0.25f;
static const float IDLE_SECONDS = 0.1f;

typedef struct shade_window {
    sp_app *app;
    shade_effect effect;
    sp_sprite_batch *batch;
    sp_font *font; // NULL for the batch's own.
    bool cannot_write;
    bool in_doubt; // The file may have a mistake.
    double next_try;
    char mistake[MESSAGE_SIZE];
} shade_window;

static void hear_device(void *user, sp_log_level level, const char *message)
{
    shade_window *window = user;
    window->in_doubt |= level == SP_LOG_WARNING;
    SHADER_WARNINGS.write(NULL, level, message);
}

static void ignore_message(void *user, sp_log_level level, const char *message)
{
    (void)user;
    (void)level;
    (void)message;
}

// Once there is a shader, the device prints its mistakes and warnings.
static void try_file(shade_window *window)
{
    bool is_first = !window->effect.shader;
    bool compiled = effect_compile(&window->effect, (sp_logger){ignore_message}) &&
                    (!is_first || effect_compile(&window->effect, SHADER_WARNINGS));
    if (!compiled && is_first && strcmp(window->mistake, sp_error()) != 0) {
        report("%s", sp_error());
    }
    snprintf(window->mistake, sizeof window->mistake, "%s", compiled ? "" : sp_error());
    window->in_doubt = !compiled;
}

static bool draw_message(shade_window *window, const char *message)
{
    sp_app_info info = sp_app_describe(window->app);
    float margin = 10 * info.scale;
    sp_text_desc text = {
        .font = window->font,
        .size = 14 * info.scale,
        .position = {margin, margin},
        .width = fmaxf(info.width - 2 * margin, 1),
        .layer = 1,
    };
    if (!sp_sprite_batch_begin(window->batch, NULL)) {
        return false;
    }
    float height = sp_measure_text(window->batch, &text, message).height + 2 * margin;
    sp_draw_rect(window->batch, (sp_rect){0, 0, info.width, height}, (sp_color){0.4f, 0, 0, 0.9f},
                 NULL);
    if (!window->cannot_write && !sp_draw_text(window->batch, &text, message)) {
        report("warning: messages cannot be shown in the window: %s", sp_error());
        window->cannot_write = true;
    }
    return sp_sprite_batch_end(window->batch);
}

static shade_moment moment_of(const shade_window *window)
{
    sp_app_info info = sp_app_describe(window->app);
    const sp_input *input = sp_app_input(window->app);
    sp_vec2 mouse = sp_mouse_position(input);
    return (shade_moment){
        {window->effect.asked->time + info.time},
        {info.width, info.height, 1},
        {mouse.x, mouse.y, sp_mouse_held(input, SP_MOUSE_LEFT),
         sp_mouse_held(input, SP_MOUSE_RIGHT)},
    };
}

static bool run_frame(shade_window *window)
{
    shade_effect *effect = &window->effect;
    double now = sp_app_describe(window->app).time;
    if (window->in_doubt && now >= window->next_try) {
        try_file(window);
        window->next_try = now + RETRY_SECONDS;
    }
    if (effect_follow(effect) && *effect->complaint) {
        report("%s", effect->complaint);
    }
    if (!sp_shader_find_constant(effect->latest, "time").name) {
        sp_app_wait(window->app, IDLE_SECONDS);
    }
    shade_moment moment = moment_of(window);
    const char *message = *window->mistake ? window->mistake : effect->complaint;
    return effect_draw(effect, &moment, (sp_texture){0}, NULL) &&
           (!*message || draw_message(window, message));
}

// A mistake in the file can be mended while the window is open, but one in the arguments cannot.
static bool start(shade_window *window, shade_request *asked)
{
    sp_device *device = sp_app_device(window->app);
    asked->path = sp_app_argument(window->app, 0);
    window->effect = (shade_effect){device, asked};
    window->batch =
        sp_sprite_batch_create(device, &(sp_sprite_batch_desc){.logger = {ignore_message}});
    if (!sp_app_check(window->app, window->batch && sp_device_watch_shaders(device))) {
        return false;
    }
    window->font = sp_font_create(&(sp_font_desc){.family = "monospace"});
    char title[MESSAGE_SIZE];
    snprintf(title, sizeof title, "%s - Southpaw", asked->path);
    sp_app_set_title(window->app, title);
    sp_app_set_text_input(window->app, false, NULL);
    if (!effect_compile(&window->effect, SHADER_WARNINGS)) {
        snprintf(window->mistake, sizeof window->mistake, "%s", sp_error());
        window->in_doubt = true;
        if (access(asked->path, R_OK) != 0) {
            return sp_app_check(window->app, false);
        }
        report("%s", window->mistake);
    }
    effect_follow(&window->effect);
    return true;
}

int shade_in_window(shade_request *asked, int argc, char **argv)
{
    shade_window window = {0};
    window.app = sp_app_create(&(sp_app_desc){
        .argc = argc,
        .argv = argv,
        .name = "southpaw shade",
        .title = "Southpaw",
        .quit_on_escape = true,
        .arguments_help = "FILE.hlsl",
        .min_arguments = 1,
        .logger = {hear_device, &window},
    });
    if (!window.app) {
        return sp_app_destroy(NULL);
    }
    bool started = start(&window, asked);
    if (started && *window.effect.complaint) {
        started = !report("%s", window.effect.complaint);
    }
    while (started && sp_app_frame(window.app)) {
        sp_app_check(window.app, run_frame(&window));
    }
    bool has_run = started && window.effect.shader;
    effect_close(&window.effect);
    sp_font_destroy(window.font);
    sp_sprite_batch_destroy(window.batch);
    int status = sp_app_destroy(window.app);
    return has_run ? status : EXIT_FAILURE;
}
