// southpaw render
#include "backend.h"
#include "command.h"
#include "framing.h"
#include "isolate.h"
#include "options.h"
#include "outputs.h"
#include "trace.h"

#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

enum {
    // What a model's process exits with if no other model could fare better.
    EXIT_HOPELESS = 3,
    // Up to this many pixels, a picture is drawn at twice its size and then halved, which also
    // smooths what multisampling leaves: cut-outs, highlights and the edges of shadows.
    MOST_SUPERSAMPLED_PIXELS = 2048 * 2048,
};

typedef struct request {
    int size[2];
    sp_vec3 eye; // This and the next are NaN unless given.
    sp_vec3 target;
    float fov; // In degrees; zero unless given.
    int turntable;
    model_look look;
    sp_backend backend;
    const char *adapter;
    int threads;
    int traced[2];
    outputs outputs;
    char **models;
    int current;
} request;

// --- Cameras ---

// A camera looks from `target` + `offset`, which a turntable turns about the upright through it.
typedef struct shot {
    sp_vec3 target;
    sp_vec3 offset;
} shot;

static int frame_count(const request *asked)
{
    return asked->turntable ? asked->turntable : 1;
}

static sp_camera place_camera(const request *asked, const model_stage *stage, shot view, int frame)
{
    sp_quat turn = sp_quat_from_euler(0, -2 * SP_PI * frame / frame_count(asked), 0);
    sp_vec3 offset = sp_vec3_rotate(view.offset, turn);
    sp_camera camera = {
        .position = sp_vec3_add(view.target, offset),
        .rotation = turn,
        .fov = asked->fov ? sp_radians(asked->fov) : STAGE_FOV,
    };
    sp_camera_look_to(&camera, sp_vec3_scale(offset, -1), (sp_vec3){0});
    stage_fit_planes(stage, &camera);
    return camera;
}

static shot choose_shot(const request *asked, const model_stage *stage)
{
    shot view = {.offset = sp_vec3_scale(stage_best_direction(stage), -1)};
    if (!isnan(asked->target.x)) {
        view.target = sp_vec3_transform_point(asked->target, stage->from_model);
    }
    if (!isnan(asked->eye.x)) {
        view.offset =
            sp_vec3_subtract(sp_vec3_transform_point(asked->eye, stage->from_model), view.target);
        return view;
    }
    bool keeps_target = asked->turntable || !isnan(asked->target.x);
    float aspect = (float)asked->size[0] / asked->size[1];
    float distance = 0;
    for (int frame = 0; frame < frame_count(asked); frame++) {
        sp_camera camera = place_camera(asked, stage, view, frame);
        stage_framing framing =
            stage_frame(stage, &camera, aspect, keeps_target ? &view.target : NULL);
        view.target = framing.target;
        distance = fmaxf(distance, framing.distance);
    }
    view.offset = sp_vec3_scale(view.offset, distance);
    return view;
}

// --- Pictures ---

// Drawing leaves colours multiplied by alpha, and a PNG file's are not.
static void divide_by_alpha(const sp_image *picture)
{
    uint8_t *pixel = picture->data;
    for (size_t i = 0; i < (size_t)picture->width * picture->height; i++, pixel += 4) {
        for (int channel = 0; channel < 3 && pixel[3] > 0 && pixel[3] < 255; channel++) {
            int value = (pixel[channel] * 255 + pixel[3] / 2) / pixel[3];
            pixel[channel] = (uint8_t)(value < 255 ? value : 255);
        }
    }
}

// The picture is the result's first level, or its second if it was drawn at twice the size.
static sp_image *draw(const request *asked, const model_stage *stage, const sp_camera *camera)
{
    sp_device *device = sp_scene_device(stage->scene);
    sp_view_desc view = look_view(&asked->look);
    if (!stage_light(stage, camera, camera) || !sp_scene_draw(stage->scene, camera, &view) ||
        !sp_device_present(device)) {
        return NULL;
    }
    sp_image *screen = sp_texture_read(device, sp_device_screen(device), 0, 0);
    if (!screen || screen->width == asked->size[0]) {
        return screen;
    }
    sp_image *chain = sp_image_generate_mips(screen);
    sp_image_destroy(screen);
    return chain;
}

static sp_image *draw_traced(const request *asked, const model_stage *stage,
                             const sp_camera *camera)
{
    sp_device *device = sp_scene_device(stage->scene);
    int scale = sp_device_describe(device).width / asked->size[0];
    sp_image *drawn = trace_begin(device, asked->traced, scale) ? draw(asked, stage, camera) : NULL;
    if (drawn && !trace_print(device, asked->traced)) {
        sp_image_destroy(drawn);
        return NULL;
    }
    return drawn;
}

static int render_frames(const request *asked, const model_stage *stage)
{
    shot view = choose_shot(asked, stage);
    int status = EXIT_SUCCESS;
    for (int frame = 0; status == EXIT_SUCCESS && frame < frame_count(asked); frame++) {
        sp_camera camera = place_camera(asked, stage, view, frame);
        const char *own = asked->look.camera;
        if (own && !sp_model_find_camera(stage->model, stage->root, own, &camera)) {
            return report("%s", sp_error());
        }
        sp_image *drawn = frame + 1 < frame_count(asked) ? draw(asked, stage, &camera)
                                                         : draw_traced(asked, stage, &camera);
        if (!drawn) {
            return report("%s: %s", asked->models[asked->current], sp_error());
        }
        sp_image picture = sp_image_level(drawn, drawn->mips > 1, 0);
        divide_by_alpha(&picture);
        status =
            outputs_save(&asked->outputs, asked->current, asked->turntable ? frame : -1, &picture);
        sp_image_destroy(drawn);
    }
    return status;
}

static int render_on(const request *asked, sp_device *device)
{
    const char *panorama = asked->look.environment;
    sp_environment *environment = panorama ? sp_environment_load(device, panorama) : NULL;
    if (panorama && !environment) {
        report("%s", sp_error());
        return EXIT_HOPELESS;
    }
    model_stage stage;
    const char *path = asked->models[asked->current];
    // Each driver filters anisotropically in its own way, and pictures under a panorama are for
    // comparing. Drawing at twice the size keeps them sharp enough.
    int anisotropy = environment ? 1 : 4;
    int status = stage_open(&stage, device, path, &asked->look, environment, anisotropy)
                     ? render_frames(asked, &stage)
                     : report("%s", sp_error());
    stage_close(&stage);
    sp_environment_destroy(environment);
    return status;
}

static int render_model(const void *user)
{
    const request *asked = user;
    int width = asked->size[0];
    int height = asked->size[1];
    int scale =
        width * height <= MOST_SUPERSAMPLED_PIXELS && width <= 4096 && height <= 4096 ? 2 : 1;
    sp_device *device = sp_device_create(&(sp_device_desc){
        .backend = backend_for_still(asked->backend, asked->adapter),
        .adapter = asked->adapter,
        .width = width * scale,
        .height = height * scale,
        .samples = 4,
        .threads = asked->threads,
        .logger = WARNINGS,
    });
    if (!device) {
        report("%s", sp_error());
        return EXIT_HOPELESS;
    }
    int status = render_on(asked, device);
    sp_device_destroy(device);
    return status;
}

static int render_all(request *asked)
{
    int count = asked->outputs.count;
    bool show_progress = count > 1 && isatty(STDERR_FILENO);
    int failures = 0;
    for (asked->current = 0; asked->current < count; asked->current++) {
        const char *path = asked->models[asked->current];
        if (show_progress) {
            fprintf(stderr, "[%d/%d] %s\n", asked->current + 1, count, path);
        }
        int status = run_isolated(path, render_model, asked);
        if (status == EXIT_HOPELESS) {
            return EXIT_FAILURE;
        }
        failures += status != EXIT_SUCCESS;
    }
    if (failures > 0 && count > 1) {
        report("%d of %d models failed", failures, count);
    }
    return failures > 0 ? EXIT_FAILURE : EXIT_SUCCESS;
}

static const sp_value_kind POINT_VALUE = {sp_read_numbers, "X,Y,Z", "three numbers, such as 0,2,-5",
                                          .count = 3, .separators = ", "};
static const sp_value_kind ANGLE_VALUE = {sp_read_numbers, "DEGREES", "degrees", 1, 170};

int run_render(int argc, char **argv)
{
    const char *output = NULL;
    request asked = {.size = {800, 600}, .traced = {NOT_TRACED}, .eye = {NAN}, .target = {NAN}};
    sp_command_line line = {
        .program = "southpaw render",
        .arguments_help = "MODEL... -o OUT",
        .summary = "Draws models, framed and lit, with no display. OUT is a PNG file, or a folder "
                   "that gets\n"
                   "one for each model. Points are in the coordinates that southpaw info prints.",
        .min_arguments = 1,
        .max_arguments = INT_MAX,
        .options =
            {
                {"output", "FILE.png, or a folder", &output, &PATH_VALUE, .letter = 'o'},
                {"size", "In pixels (default 800x600)", asked.size, &sp_size_value},
                {"eye", "Where the camera stands (default: in front, seeing it all)", &asked.eye,
                 &POINT_VALUE},
                {"target", "What it looks at (default: the model's middle)", &asked.target,
                 &POINT_VALUE},
                {"fov", "Its vertical angle (default 35)", &asked.fov, &ANGLE_VALUE},
                {"turntable", "Draw N pictures around it, as NAME-000.png and on", &asked.turntable,
                 SP_INTEGER_VALUE(1, 1000)},
                {"backend", "auto, d3d11, vulkan or cpu (also SOUTHPAW_BACKEND)", &asked.backend,
                 &BACKEND_VALUE},
                {"adapter", ADAPTER_HELP, &asked.adapter, &sp_text_value, "NAME"},
                {"threads", "Threads for the cpu back end", &asked.threads, &sp_threads_value},
                {"trace-pixel", TRACE_HELP, asked.traced, &sp_pixel_value},
            },
    };
    look_add_options(&asked.look, &line);
    if (!read_command_line(&line, argc, argv)) {
        return line.status;
    }
    if (!output) {
        report("-o is missing; usage: %s [OPTIONS] %s", line.program, line.arguments_help);
        return EXIT_USAGE;
    }
    if (asked.look.camera &&
        (!isnan(asked.eye.x) || !isnan(asked.target.x) || asked.fov || asked.turntable)) {
        report("--camera cannot go with --eye, --target, --fov or --turntable");
        return EXIT_USAGE;
    }
    if (!trace_prepare(asked.traced, asked.size, &asked.backend)) {
        return EXIT_USAGE;
    }
    asked.models = line.arguments;
    int status = outputs_plan(&asked.outputs, output, line.arguments, line.argument_count);
    if (status == EXIT_SUCCESS) {
        status = render_all(&asked);
    }
    outputs_free(&asked.outputs);
    return status;
}
