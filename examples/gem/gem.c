// A model from a file, a shader that is compiled at run time, and one that is built in.
#include <southpaw/southpaw.h>

#include "vignette.hlsl.h"

int main(int argc, char **argv)
{
    sp_app *app = sp_app_create(&(sp_app_desc){.argc = argc, .argv = argv, .samples = 4});
    sp_scene *scene = sp_scene_create(sp_app_device(app), NULL);

    char path[SP_MAX_PATH_SIZE];
    sp_model *model = sp_program_path("gem.obj", path) ? sp_model_load(scene, path, NULL) : NULL;
    sp_object gem = sp_model_place(model, NULL);
    sp_app_check(app, gem.id != 0);
    sp_shader *rays = sp_program_path("rays.hlsl", path) ? sp_shader_load(path, NULL) : NULL;
    sp_app_check(app, rays && sp_device_watch_shaders(sp_app_device(app)));

    sp_camera camera = {.position = {0, 1, -2.6f}};
    sp_camera_look_to(&camera, (sp_vec3){0, -1.1f, 2.6f}, (sp_vec3){0});
    vignette_Settings corners = {.Strength = 1.5f};
    while (sp_app_frame(app)) {
        float time = (float)sp_app_describe(app).time;
        sp_object_set_transform(scene, gem, sp_mat4_rotation_y(time));
        sp_view_desc view = {.post = {
                                 {rays, &(sp_vec4){time}, sizeof(sp_vec4)},
                                 {&vignette_PS, &corners, sizeof corners},
                             }};
        sp_app_check(app, sp_scene_draw(scene, &camera, &view));
    }
    sp_shader_destroy(rays);
    sp_model_destroy(model);
    sp_scene_destroy(scene);
    return sp_app_destroy(app);
}
