// southpaw view
#include "command.h"
#include "framing.h"

#include <southpaw/app.h>
#include <southpaw/controller.h>
#include <southpaw/text.h>

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

typedef struct viewer {
    sp_app *app;
    sp_sprite_batch *batch;
    model_stage stage; // Zero until a model is opened.
    sp_controller controller;
    sp_camera key_camera; // The shadows stay put while the user walks among them.
    model_look look;
    sp_environment *environment;
    bool paused;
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

// The distance from which all of the present clip is in sight. It also finds the stage's reach.
static float measure_clip(viewer *view, const sp_camera *camera)
{
    enum {
        STEPS = 16
    };
    model_stage *stage = &view->stage;
    sp_app_info info = sp_app_describe(view->app);
    float aspect = (float)info.width / info.height;
    float distance = stage_frame(stage, camera, aspect, &(sp_vec3){0}).distance;
    float time = stage->time;
    float duration = sp_model_clip_duration(stage->model, stage->clip);
    for (int i = 0; duration > 0 && i <= STEPS; i++) {
        sp_app_check(view->app, stage_pose(stage, stage->clip, duration * i / STEPS));
        sp_bounds bounds = sp_scene_bounds(stage->scene, stage->root);
        float reach =
            sp_vec3_length(sp_bounds_center(bounds)) + sp_vec3_length(sp_bounds_size(bounds));
        stage->reach = fmaxf(stage->reach, reach);
        distance = fmaxf(distance, stage_frame(stage, camera, aspect, &(sp_vec3){0}).distance);
    }
    sp_app_check(view->app, stage_pose(stage, stage->clip, time));
    return distance;
}

static void frame_model(viewer *view)
{
    const model_stage *stage = &view->stage;
    sp_vec3 direction = stage_best_direction(stage);
    sp_camera camera = {.fov = STAGE_FOV};
    sp_camera_look_to(&camera, direction, (sp_vec3){0});
    sp_vec3 eye = sp_vec3_scale(direction, -measure_clip(view, &camera));
    sp_vec3 target = {0};
    if (view->look.camera &&
        sp_app_check(view->app,
                     sp_model_find_camera(stage->model, stage->root, view->look.camera, &camera))) {
        eye = camera.position;
        float distance = fmaxf(sp_vec3_length(eye), 0.1f * stage->radius);
        target = sp_vec3_add(eye, sp_vec3_scale(sp_camera_axes(&camera).look, distance));
    }
    view->controller = (sp_controller){
        .camera = camera,
        .move_speed = 0.6f * stage->radius,
        .min_distance = 0.005f * stage->radius,
        .max_distance = 100 * stage->reach,
        .radius = 0.01f * stage->radius,
    };
    sp_controller_look_at(&view->controller, eye, target);
}

// A failure leaves the present model in view.
static bool open_model(viewer *view, const char *path, const model_look *look)
{
    sp_device *device = sp_app_device(view->app);
    int anisotropy = sp_device_describe(device).hardware ? 8 : 1;
    model_stage stage;
    if (!stage_open(&stage, device, path, look, view->environment, anisotropy)) {
        return false;
    }
    stage_close(&view->stage);
    view->stage = stage;
    view->look = *look;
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
    model_look look = view->look;
    if (view->stage.scene) {
        // These named parts of the last file.
        look.animation = look.variant = look.scene = look.camera = NULL;
        look.time = NAN;
    }
    if (!open_model(view, path, &look)) {
        snprintf(view->notice, sizeof view->notice, "%s", sp_error());
        report("%s", view->notice);
    }
}

// Returns whether a clip is playing.
static bool play(viewer *view, const sp_input *input)
{
    model_stage *stage = &view->stage;
    int count = stage->scene ? sp_model_count(stage->model, SP_MODEL_CLIPS) : 0;
    if (count == 0) {
        return false;
    }
    int step = sp_key_pressed(input, SP_KEY_N) - sp_key_pressed(input, SP_KEY_B);
    if (sp_key_pressed(input, SP_KEY_P)) {
        view->paused = !view->paused;
        step = stage->clip == NO_CLIP;
    }
    if (step) {
        // The file's own pose takes its turn after the last clip.
        sp_app_check(view->app,
                     stage_pose(stage, (stage->clip + count + 2 + step) % (count + 1) - 1, 0));
        measure_clip(view, &view->controller.camera);
        view->paused = false;
    }
    return stage->clip != NO_CLIP && !view->paused;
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
        controller->move_speed =
            sp_clamp(speed, 0.005f * view->stage.radius, 10 * view->stage.radius);
    }
    sp_motion motion = sp_controller_read(controller, input, sp_app_dt(view->app));
    sp_controller_move(controller, &motion);
    stage_fit_planes(&view->stage, &controller->camera);
    if (controller->mode == SP_CONTROLLER_ORBIT) {
        view->key_camera = controller->camera;
    }
    return sp_vec3_length(motion.move) > 0 || motion.yaw != 0 || motion.pitch != 0 ||
           motion.roll != 0;
}

static bool draw_model(const viewer *view)
{
    const sp_camera *camera = &view->controller.camera;
    sp_view_desc desc = look_view(&view->look);
    desc.wireframe = view->wireframe;
    if (!view->stage.scene) {
        sp_device *device = sp_app_device(view->app);
        return sp_pass_begin(device, &(sp_pass_desc){.colors[0].clear = desc.background}) &&
               sp_pass_end(device);
    }
    return stage_light(&view->stage, camera, &view->key_camera) &&
           sp_scene_draw(view->stage.scene, camera, &desc);
}

// One line, or none for a model with no clips.
static void describe_clip(const viewer *view, char *line, size_t size)
{
    const model_stage *stage = &view->stage;
    int count = stage->scene ? sp_model_count(stage->model, SP_MODEL_CLIPS) : 0;
    *line = '\0';
    if (count > 0 && stage->clip == NO_CLIP) {
        snprintf(line, size, "%d %s: P play, N next, B back\n", count,
                 count > 1 ? "clips" : "clip");
    } else if (count > 0) {
        snprintf(line, size, "Clip %d \"%.100s\", %.2f of %.2f s: P %s, N next, B back\n",
                 stage->clip, sp_model_name(stage->model, SP_MODEL_CLIPS, stage->clip), stage->time,
                 sp_model_clip_duration(stage->model, stage->clip),
                 view->paused ? "play" : "pause");
    }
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
    char clip[256];
    describe_clip(view, clip, sizeof clip);
    bool added =
        sp_sprite_batch_begin(view->batch, NULL) && add_statistics(view, &top) &&
        sp_draw_textf(view->batch, &bottom,
                      "%s%s: %s\n1 orbit, 2 walk, 3 fly, F frame, L wireframe, H hide this", clip,
                      MODE_NAMES[mode], MODE_HELP[mode]);
    return sp_sprite_batch_end(view->batch) && added;
}

static void run_frame(viewer *view)
{
    const sp_input *input = sp_app_input(view->app);
    open_dropped_file(view, input);
    view->wireframe ^= sp_key_pressed(input, SP_KEY_L);
    view->no_hud ^= sp_key_pressed(input, SP_KEY_H);
    bool is_playing = play(view, input);
    if (!steer(view, input) && !is_playing) {
        sp_app_wait(view->app, 0);
    }
    if (sp_app_check(view->app, draw_model(view)) && !view->no_hud && !draw_hud(view)) {
        report("warning: the statistics cannot be shown: %s", sp_error());
        view->no_hud = true;
    }
    if (is_playing) {
        model_stage *stage = &view->stage;
        sp_app_check(view->app, stage_pose(stage, stage->clip, stage->time + sp_app_dt(view->app)));
    }
}

// The app reads the look's options again, only so that its help lists them.
static sp_app *create_app(viewer *view, const sp_command_line *line, int argc, char **argv)
{
    sp_app_desc desc = {
        .argc = argc,
        .argv = argv,
        .name = "southpaw view",
        .title = "Southpaw",
        .summary =
            "Opens a model in a window. Drop a file on the window to open another.\n"
            "Keys: 1 orbit, 2 walk, 3 fly, F frame, L wireframe, H statistics, Escape quit;\n"
            "P play or pause, N next clip, B back a clip.",
        .width = 1024,
        .height = 768,
        .samples = 4,
        .quit_on_escape = true,
        .options =
            {
                {"wireframe", "Start in wireframe", .flag = &view->wireframe},
                {"no-hud", "Start with the statistics hidden", .flag = &view->no_hud},
            },
        .arguments_help = "[MODEL]",
        .max_arguments = 1,
    };
    const char *unused;
    sp_option *next = desc.options;
    while (next->name) {
        next++;
    }
    for (const sp_command_option *option = line->options; option->name; option++) {
        *next++ = option->kind ? (sp_option){option->name, option->help, option->kind->placeholder,
                                             .text = &unused}
                               : (sp_option){option->name, option->help, .flag = option->value};
    }
    return sp_app_create(&desc);
}

static bool start(viewer *view)
{
    sp_device *device = sp_app_device(view->app);
    const char *path = sp_app_argument(view->app, 0);
    const char *panorama = view->look.environment;
    sp_app_set_text_input(view->app, false, NULL);
    view->batch = sp_sprite_batch_create(device, NULL);
    view->environment = view->batch && panorama ? sp_environment_load(device, panorama) : NULL;
    return view->batch && (!panorama || view->environment) &&
           (!path || open_model(view, path, &view->look));
}

int run_view(int argc, char **argv)
{
    viewer view = {.stage.radius = 1, .stage.reach = 1};
    sp_command_line line = {.passes_on = true};
    look_add_options(&view.look, &line);
    // Mistakes are found here, before a window opens.
    bool is_read = read_command_line(&line, argc, argv);
    sp_command_line_free(&line);
    if (!is_read) {
        return line.status;
    }
    view.app = create_app(&view, &line, argc, argv);
    if (!view.app) {
        return sp_app_destroy(NULL);
    }
    sp_app_check(view.app, start(&view));
    while (sp_app_frame(view.app)) {
        run_frame(&view);
    }
    sp_sprite_batch_destroy(view.batch);
    stage_close(&view.stage);
    sp_environment_destroy(view.environment);
    return sp_app_destroy(view.app);
}
