// Draws with a shader of its own, and calls each part that has a dependency to link.
#include <southpaw/southpaw.h>

#include "fill.hlsl.h"

#include <stdio.h>
#include <string.h>

static bool draws_the_right_color(sp_device *device)
{
    fill_Fill fill = {.Light = {0, 0.2f, 1}};
    sp_buffer constants =
        sp_buffer_create(device, &(sp_buffer_desc){SP_BUFFER_CONSTANT, sizeof fill, &fill});
    sp_pipeline pipeline = sp_pipeline_create(
        device, &(sp_pipeline_desc){.vertex_shader = &fill_VS, .pixel_shader = &fill_PS});
    sp_pass_begin(device, NULL);
    sp_set_pipeline(device, pipeline);
    sp_set_constants(device, SP_STAGE_PIXEL, fill_Fill_slot, constants);
    sp_draw(device, &(sp_draw_desc){.count = 3});
    sp_pass_end(device);

    // 255 * (1.055 * 0.2^(1 / 2.4) - 0.055) is 123.6.
    sp_image *picture = sp_texture_read(device, sp_device_screen(device), 0, 0);
    bool right = picture && memcmp(picture->data, (uint8_t[]){0, 124, 255, 255}, 4) == 0;
    sp_image_destroy(picture);
    return right;
}

static bool refuses_absent_files(sp_device *device)
{
    sp_scene *scene = sp_scene_create(device, NULL);
    bool refused = scene && !sp_atlas_load(device, "absent.json") && !sp_font_load("absent.ttf") &&
                   !sp_model_load(scene, "absent.obj", NULL);
    sp_scene_destroy(scene);
    return refused;
}

int main(int argc, char **argv)
{
    sp_app *app = sp_app_create(&(sp_app_desc){.argc = argc, .argv = argv, .headless = true});
    while (sp_app_frame(app)) {
        sp_app_check(app, draws_the_right_color(sp_app_device(app)));
        sp_app_check(app, refuses_absent_files(sp_app_device(app)));
    }
    return sp_app_destroy(app);
}
