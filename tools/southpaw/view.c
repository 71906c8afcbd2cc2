// southpaw view
#include "command.h"
#include "stage.h"

#include <southpaw/app.h>
#include <southpaw/controller.h>
#include <southpaw/text.h>

#include <inttypes.h>
#include <stdio.h>

typedef struct viewer {
    sp_app *app;
    sp_sprite_batch *batch;
    model_stage stage; // Zero until a model is opened.
    sp_controller controller;
    sp_camera key_camera; // The shadows stay put while the user walks among them.
    bool z_up;
    bool wireframe;
    bool no_hud;
    char title[1024];
    char notice[2048]; // Why the last dropped file did not open.
} viewer;

static const char *const MODE_NAMES[] = {
    [SP_CONTROLLER_ORBIT] = "Orbit",
    [SP_CONTROLLER_FIRST_PERSON] = "Walk",
    [SP_CONTROLLER_FREE] = "Fly",
};

static const char *const MODE_HELP[] = {
    [SP_CONTROLLER_ORBIT] = "Drag to turn, right-drag to pan, wheel to zoom",
    [SP_CONTROLLER_FIRST_PERSON] = "Drag to look, W A S D to walk, wheel for speed",
    [SP_CONTROLLER_FREE] = "Drag to look, W A S D, Space and C to fly, wheel for speed",
};

static void frame_model(viewer *view)
{
    sp_app_info info = sp_app_describe(view->app);
    sp_vec3 direction = stage_best_direction(&view->stage);
    sp_camera camera = {.fov = STAGE_FOV};
    sp_camera_look_to(&camera, direction, (sp_vec3){0});
    stage_framing framing =
        stage_frame(&view->stage, &camera, (float)info.width / info.height, &(sp_vec3){0});
    view->controller = (sp_controller){
        .camera = camera,
        .move_speed = 0.6f,
        .min_distance = 0.005f,
        .max_distance = 100,
        .radius = 0.01f,
    };
    sp_controller_look_at(&view->controller, sp_vec3_scale(direction, -framing.distance),
                          framing.target);
}

// A failure leaves the present model in view.
static bool open_model(viewer *view, const char *path)
{
    sp_device *device = sp_app_device(view->app);
    int anisotropy = sp_device_describe(device).hardware ? 8 : 1;
    model_stage stage;
    if (!stage_open(&stage, device, path, &(sp_model_desc){view->z_up, anisotropy, WARNINGS})) {
        return false;
    }
    stage_close(&view->stage);
    view->stage = stage;
    frame_model(view);
    snprintf(view->title, sizeof view->title, "%s - Southpaw", path);
    sp_app_set_title(view->app, view->title);
    return true;
}

static void open_dropped_file(viewer *view, const sp_input *input)
{
    const char *path = sp_input_dropped_file(input, 0);
    if (!path) {
        return;
    }
    *view->notice = '\0';
    if (!open_model(view, path)) {
        snprintf(view->notice, sizeof view->notice, "%s", sp_error());
        report("%s", view->notice);
    }
}

// Returns whether the camera is being moved.
static bool steer(viewer *view, const sp_input *input)
{
    static const sp_key MODE_KEYS[] = {SP_KEY_1, SP_KEY_2, SP_KEY_3};
    sp_controller *controller = &view->controller;
    for (int mode = 0; mode < 3; mode++) {
        if (sp_key_pressed(input, MODE_KEYS[mode])) {
            sp_controller_set_mode(controller, mode);
        }
    }
    if (sp_key_pressed(input, SP_KEY_F) && view->stage.scene) {
        frame_model(view);
    }
    controller->collide_with =
        controller->mode == SP_CONTROLLER_FIRST_PERSON ? view->stage.scene : NULL;
    if (controller->mode != SP_CONTROLLER_ORBIT) {
        float speed = controller->move_speed * sp_pow(1.25f, sp_mouse_wheel(input).y);
        controller->move_speed = sp_clamp(speed, 0.005f, 10);
    }
    sp_motion motion = sp_controller_read(controller, input, sp_app_dt(view->app));
    sp_controller_move(controller, &motion);
    stage_fit_planes(&controller->camera);
    if (controller->mode == SP_CONTROLLER_ORBIT) {
        view->key_camera = controller->camera;
    }
    return sp_vec3_length(motion.move) > 0 || motion.yaw != 0 || motion.pitch != 0 ||
           motion.roll != 0;
}

static bool draw_model(const viewer *view)
{
    const sp_camera *camera = &view->controller.camera;
    if (!view->stage.scene) {
        sp_device *device = sp_app_device(view->app);
        return sp_pass_begin(device, &(sp_pass_desc){.colors[0].clear = STAGE_BACKGROUND}) &&
               sp_pass_end(device);
    }
    return stage_light(&view->stage, camera, &view->key_camera) &&
           sp_scene_draw(
               view->stage.scene, camera,
               &(sp_view_desc){.background = STAGE_BACKGROUND, .wireframe = view->wireframe});
}

static bool add_statistics(const viewer *view, const sp_text_desc *text)
{
    if (!view->stage.scene) {
        return sp_draw_textf(view->batch, text, "Drop a model here\n%s", view->notice);
    }
    sp_model_info model = sp_model_describe(view->stage.model);
    sp_scene_stats stats = sp_scene_last_stats(view->stage.scene);
    sp_vec3 size = sp_bounds_size(model.bounds);
    return sp_draw_textf(view->batch, text,
                         "Triangles %" PRId64 ", meshes %d, materials %d\n"
                         "Size %.4g x %.4g x %.4g\n"
                         "Draws %d, objects %d, culled %d (%s)\n%s",
                         model.triangles, model.meshes, model.materials, size.x, size.y, size.z,
                         stats.draws, stats.objects, stats.culled,
                         sp_backend_name(sp_device_describe(sp_app_device(view->app)).backend),
                         view->notice);
}

static bool draw_hud(const viewer *view)
{
    sp_app_info info = sp_app_describe(view->app);
    float margin = 10 * info.scale;
    sp_text_desc top = {
        .size = 14 * info.scale,
        .shadow = &SP_BLACK,
        .position = {margin, margin},
        .width = fmaxf(info.width - 2 * margin, 1),
    };
    sp_text_desc bottom = top;
    bottom.position.y = info.height - margin;
    bottom.origin.y = 1;
    sp_controller_mode mode = view->controller.mode;
    bool added = sp_sprite_batch_begin(view->batch, NULL) && add_statistics(view, &top) &&
                 sp_draw_textf(view->batch, &bottom,
                               "%s: %s\n1 orbit, 2 walk, 3 fly, F frame, L wireframe, H hide this",
                               MODE_NAMES[mode], MODE_HELP[mode]);
    return sp_sprite_batch_end(view->batch) && added;
}

static void run_frame(viewer *view)
{
    const sp_input *input = sp_app_input(view->app);
    open_dropped_file(view, input);
    view->wireframe ^= sp_key_pressed(input, SP_KEY_L);
    view->no_hud ^= sp_key_pressed(input, SP_KEY_H);
    if (!steer(view, input)) {
        sp_app_wait(view->app, 0);
    }
    if (sp_app_check(view->app, draw_model(view)) && !view->no_hud && !draw_hud(view)) {
        report("warning: the statistics cannot be shown: %s", sp_error());
        view->no_hud = true;
    }
}

int run_view(int argc, char **argv)
{
    viewer view = {0};
    view.app = sp_app_create(&(sp_app_desc){
        .argc = argc,
        .argv = argv,
        .name = "southpaw view",
        .title = "Southpaw",
        .summary = "Opens a model in a window. Drop a file on the window to open another.\n"
                   "Keys: 1 orbit, 2 walk, 3 fly, F frame, L wireframe, H statistics, Escape quit.",
        .width = 1024,
        .height = 768,
        .samples = 4,
        .quit_on_escape = true,
        .options =
            {
                {"wireframe", "Start in wireframe", .flag = &view.wireframe},
                {"no-hud", "Start with the statistics hidden", .flag = &view.no_hud},
                {"z-up", "Stand up a model whose top is +Z", .flag = &view.z_up},
            },
        .arguments_help = "[MODEL]",
        .max_arguments = 1,
    });
    if (!view.app) {
        return sp_app_destroy(NULL);
    }
    const char *path = sp_app_argument(view.app, 0);
    view.batch = sp_sprite_batch_create(sp_app_device(view.app), NULL);
    sp_app_set_text_input(view.app, false, NULL);
    sp_app_check(view.app, view.batch && (!path || open_model(&view, path)));
    while (sp_app_frame(view.app)) {
        run_frame(&view);
    }
    sp_sprite_batch_destroy(view.batch);
    stage_close(&view.stage);
    return sp_app_destroy(view.app);
}
