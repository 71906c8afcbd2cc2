// The playground's engine: southpaw shade's effect on a CPU device, for worker.js to call.
//
// The worker writes the text to the file shader.hlsl, and the picture that was chosen for a
// texture to textures/NAME.
#include "engine.h"

#include "command.h"
#include "shade.h"

#include <southpaw/files.h>
#include <southpaw/trace.h>

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    CHECKS_SIZE = 256,
    CHECK_SIZE = 32,
};

static const char CHECKS_PATH[] = "checks.dds";

struct playground {
    shade_request asked;
    shade_effect effect;
    shade_moment moment;
    sp_image *picture;
    char settings[SP_MAX_TEXTURE_SLOTS][MESSAGE_SIZE];
    const char *setting_list[SP_MAX_TEXTURE_SLOTS];
};

int report(const char *format, ...)
{
    char message[MESSAGE_SIZE];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    tell_page("messages", message);
    return EXIT_FAILURE;
}

static bool report_failure(void)
{
    report("%s", sp_error());
    return false;
}

// What every pixel prints is dropped, since a pixel's history has its own lines. A call that the
// device refuses is reported by its caller.
static void ignore_message(void *user, sp_log_level level, const char *message)
{
    (void)user;
    (void)level;
    (void)message;
}

// What a texture shows until a picture is chosen for it.
static bool save_checks(void)
{
    static const uint8_t colors[2][4] = {{240, 236, 228, 255}, {230, 128, 26, 255}};
    sp_image *image = sp_image_create(&(sp_image){SP_FORMAT_RGBA8, CHECKS_SIZE, CHECKS_SIZE});
    for (size_t i = 0; image && i < (size_t)CHECKS_SIZE * CHECKS_SIZE; i++) {
        size_t check = i % CHECKS_SIZE / CHECK_SIZE + i / CHECKS_SIZE / CHECK_SIZE;
        memcpy((uint8_t *)image->data + 4 * i, colors[check % 2], 4);
    }
    bool saved = image && sp_image_save(image, CHECKS_PATH);
    sp_image_destroy(image);
    return saved;
}

playground *playground_create(void)
{
    playground *engine = calloc(1, sizeof *engine);
    sp_device_desc desc = {SP_BACKEND_CPU, 1, 1, .threads = 1, .logger = {ignore_message}};
    sp_device *device = engine && save_checks() ? sp_device_create(&desc) : NULL;
    if (!device) {
        report("%s", engine ? sp_error() : "out of memory");
        free(engine);
        return NULL;
    }
    engine->asked = (shade_request){"shader.hlsl", .textures = {engine->setting_list}};
    engine->effect = (shade_effect){device, &engine->asked};
    return engine;
}

// --- Compiling ---

static void add_texture(playground *engine, const char *name)
{
    sp_word_list *list = &engine->asked.textures;
    if (!sp_shader_find_resource(engine->effect.shader, name).used ||
        list->count == SP_MAX_TEXTURE_SLOTS) {
        return;
    }
    char chosen[MESSAGE_SIZE / 2];
    snprintf(chosen, sizeof chosen, "textures/%s", name);
    char *setting = engine->settings[list->count];
    snprintf(setting, MESSAGE_SIZE, "%s=%s", name, sp_file_exists(chosen) ? chosen : CHECKS_PATH);
    list->words[list->count++] = setting;
    tell_page("textures", name);
}

static void list_textures(playground *engine)
{
    const sp_shader *shader = engine->effect.shader;
    engine->asked.textures.count = 0;
    for (int i = 0; i < sp_shader_describe(shader).resource_count; i++) {
        sp_shader_resource resource = sp_shader_resource_at(shader, i);
        bool is_texture =
            resource.kind == SP_REGISTER_TEXTURE && resource.view_kind == SP_VIEW_TEXTURE;
        for (int element = 0; is_texture && element < resource.count; element++) {
            char name[MESSAGE_SIZE / 4];
            snprintf(name, sizeof name, resource.count > 1 ? "%s[%d]" : "%s", resource.name,
                     element);
            add_texture(engine, name);
        }
    }
}

bool playground_compile(playground *engine)
{
    shade_effect *effect = &engine->effect;
    if (!effect_compile(effect, SHADER_WARNINGS)) {
        return report_failure();
    }
    list_textures(engine);
    effect_follow(effect);
    if (*effect->complaint) {
        report("%s", effect->complaint);
    }
    for (int i = 0; i < sp_shader_describe(effect->shader).constant_count; i++) {
        tell_page("constants", sp_shader_constant_at(effect->shader, i).name);
    }
    return true;
}

// --- Drawing ---

void playground_set_moment(playground *engine, double time, int width, int height, double mouse_x,
                           double mouse_y, bool left, bool right)
{
    engine->moment = (shade_moment){{time}, {width, height, 1}, {mouse_x, mouse_y, left, right}};
}

// Nothing is presented, so the device's log soon has its fill of printed lines, and spends no more
// time on them.
static bool capture(playground *engine, sp_format format, const sp_irect *only)
{
    sp_image_destroy(engine->picture);
    engine->picture = effect_capture(&engine->effect, &engine->moment, format, only);
    return engine->picture || report_failure();
}

const uint8_t *playground_draw(playground *engine)
{
    if (!capture(engine, SP_FORMAT_RGBA8, NULL)) {
        return NULL;
    }
    // A window ignores alpha, but a canvas does not.
    uint8_t *bytes = engine->picture->data;
    size_t size = sp_image_size(engine->picture);
    for (size_t i = 3; i < size; i += 4) {
        bytes[i] = UINT8_MAX;
    }
    return bytes;
}

bool playground_inspect(playground *engine, int x, int y)
{
    sp_device *device = engine->effect.device;
    if (!sp_trace_begin(device, x, y)) {
        return report_failure();
    }
    bool captured = capture(engine, SP_FORMAT_RGBA32F, &(sp_irect){x, y, 1, 1});
    const char *history = sp_trace_end(device);
    if (!captured || !history) {
        return captured && report_failure();
    }
    char values[PIXEL_TEXT_SIZE];
    format_pixel(engine->picture, x, y, values);
    tell_page("values", values);
    tell_page("history", history);
    return true;
}
