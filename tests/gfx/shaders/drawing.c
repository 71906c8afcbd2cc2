#include "gfx/shaders/drawing.h"

#include "base/error.h"
#include "base/file.h"
#include "built.hlsl.h"

#include <stdlib.h>
#include <string.h>

// What the watching device has logged since the last check.
static struct {
    int reloads;
    int warnings;
    char warning[SP_MESSAGE_SIZE];
} heard;

void write_source(const char *path, const char *text)
{
    assert_ok(sp_file_write(path, text, strlen(text)));
}

sp_shader *compile_text(const char *source)
{
    sp_shader *shader = sp_shader_create(&(sp_shader_desc){.source = source});
    assert_ok(shader);
    return shader;
}

sp_shader *compile_file(const char *path, const char *entry)
{
    sp_shader *shader = sp_shader_load(path, entry);
    assert_ok(shader);
    return shader;
}

sp_pipeline pipeline_of(sp_device *device, const sp_shader *vertex, const sp_shader *pixel)
{
    sp_pipeline pipeline =
        sp_pipeline_create(device, &(sp_pipeline_desc){vertex ? vertex : &built_Cover, pixel});
    assert_ok(pipeline.id);
    return pipeline;
}

sp_color color_drawn(sp_device *device, sp_pipeline pipeline, const void *constants, size_t size)
{
    sp_texture target = test_target(device, SP_FORMAT_RGBA32F, 2, 2);
    sp_buffer buffer = {0};
    if (constants) {
        buffer = sp_buffer_create(device, &(sp_buffer_desc){SP_BUFFER_CONSTANT, size, constants});
    }
    assert_ok(sp_pass_begin(device, &(sp_pass_desc){{{target}}}));
    for (int slot = 0; slot < SP_MAX_CONSTANT_SLOTS; slot++) {
        assert_ok(sp_set_constants(device, SP_STAGE_BOTH, slot, buffer));
    }
    assert_ok(sp_set_pipeline(device, pipeline) && sp_draw(device, &(sp_draw_desc){.count = 3}));
    assert_ok(sp_pass_end(device));
    sp_image *picture = sp_texture_read(device, target, 0, 0);
    assert_ok(picture);
    sp_color color = test_pixel(picture, 1, 1);
    sp_image_destroy(picture);
    sp_buffer_destroy(device, buffer);
    sp_texture_destroy(device, target);
    return color;
}

static void hear(void *user, sp_log_level level, const char *message)
{
    (void)user;
    if (level == SP_LOG_INFO) {
        heard.reloads += strstr(message, "reloaded") != NULL;
    } else {
        heard.warnings++;
        snprintf(heard.warning, sizeof heard.warning, "%s", message);
    }
}

int start_watching(void **state)
{
    memset(&heard, 0, sizeof heard);
    sp_device_desc desc = {.width = 8, .height = 8, .debug = true, .logger = {hear}};
    desc.backend = getenv("SOUTHPAW_BACKEND") ? SP_BACKEND_AUTO : SP_BACKEND_CPU;
    *state = sp_device_create(&desc);
    return !sp_device_watch_shaders(*state);
}

int stop_watching(void **state)
{
    sp_device_destroy(*state);
    if (heard.warnings) {
        print_error("logged: %s\n", heard.warning);
    }
    return heard.warnings;
}

void check_present(sp_device *device, int reloads, const char *warning, const char *file, int line)
{
    bool as_expected = sp_device_present(device) && heard.reloads == reloads &&
                       heard.warnings == (warning != NULL) &&
                       (!warning || strstr(heard.warning, warning));
    if (!as_expected) {
        print_error("%d reloads and %d warnings: %s\n", heard.reloads, heard.warnings,
                    heard.warning);
    }
    memset(&heard, 0, sizeof heard);
    if (!as_expected) {
        _fail(file, line);
    }
}
