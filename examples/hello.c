// A lit, textured box. Drag to orbit it, and scroll to zoom.
#include <southpaw/southpaw.h>

int main(int argc, char **argv)
{
    sp_app *app = sp_app_create(&(sp_app_desc){.argc = argc, .argv = argv, .quit_on_escape = true});
    sp_device *device = sp_app_device(app);
    sp_scene *scene = sp_scene_create(device, NULL);

    sp_texture checks = sp_texture_checker(device, sp_rgb(0.9f, 0.5f, 0.1f), SP_WHITE);
    sp_object_desc box = {
        .mesh = sp_mesh_from_shape(scene, &(sp_shape){.kind = SP_SHAPE_BOX}),
        .material = sp_material_create(scene, &(sp_material_desc){.texture = checks}),
    };
    sp_object_create(scene, &box);

    sp_controller orbit = {.yaw = -0.6, .pitch = 0.45, .distance = 2.5f};
    sp_view_desc view = {.background = sp_rgb(0.1f, 0.12f, 0.16f)};
    while (sp_app_frame(app)) {
        sp_controller_update(&orbit, sp_app_input(app), sp_app_dt(app));
        sp_app_check(app, sp_scene_draw(scene, &orbit.camera, &view));
    }
    sp_scene_destroy(scene);
    return sp_app_destroy(app);
}
