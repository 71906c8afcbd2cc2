// southpaw-bench: runs Southpaw and llvmpipe in turns, since a machine's speed drifts by more than
// the differences that matter, and reports the median of the rounds' ratios.
#include "compile_time.h"
#include "measure.h"
#include "run.h"

#include <cjson/cJSON.h>

#include <err.h>
#include <limits.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

// With --interpreted, Southpaw's peer is itself with compiled shaders.
enum {
    SOUTHPAW,
    PEER,
    SIDE_COUNT
};

static const char *const scene_names[] = {"room",    "crates", "overdraw", "dense",
                                          "sprites", "model",  NULL};
static const double least_psnr = 35;
static const double round_ms = 1000;
static const double scene_ms = 18000;

// Medians over the rounds.
typedef struct side_result {
    double frame_ms;
    double first_frame_ms;
    double peak_mb;
    bench_report last;
} side_result;

typedef struct comparison {
    side_result sides[SIDE_COUNT];
    double ratio;
    double psnr;
    bool identical;
} comparison;

static const char *side_name(const bench_options *options, int side)
{
    static const char *const names[2][SIDE_COUNT] = {{"southpaw", "llvmpipe"},
                                                     {"interpreted", "compiled"}};
    return names[options->interpreted][side];
}

// --- Measuring ---

// Models need assimp, whose loading should not count against the other scenes. Their peer is the
// same program on lavapipe, which is llvmpipe behind Vulkan.
static bench_side choose_side(const char *scene, const bench_options *options, int side)
{
    if (options->interpreted) {
        return (bench_side){side == PEER ? "bench-southpaw" : "bench-interpreted", SP_BACKEND_CPU};
    }
    if (strcmp(scene, "model") == 0) {
        return (bench_side){"bench-model", side == SOUTHPAW ? SP_BACKEND_CPU : SP_BACKEND_VULKAN};
    }
    return (bench_side){side == SOUTHPAW ? "bench-southpaw" : "bench-llvmpipe", SP_BACKEND_CPU};
}

// Fills in the counts that were not given, from a trial that also warms the file cache and
// llvmpipe's shader cache.
static bench_options plan(const char *scene, bench_options options)
{
    double start_ms = 0;
    double frame_ms = 0;
    for (int side = 0; side < SIDE_COUNT; side++) {
        bench_run trial =
            bench_run_side(choose_side(scene, &options, side), scene, &options, 3, NULL);
        start_ms += trial.first_frame_ms;
        frame_ms += trial.report.frame_ms;
    }
    if (!options.frames) {
        options.frames = (int)sp_clamp(round_ms / frame_ms, 3, 100);
    }
    if (!options.rounds) {
        options.rounds = (int)sp_clamp(scene_ms / (start_ms + options.frames * frame_ms), 3, 9);
    }
    return options;
}

static side_result summarize(const bench_run *runs, int rounds)
{
    double *frame = bench_alloc(3 * (size_t)rounds, sizeof *frame);
    double *first_frame = frame + rounds;
    double *peak = first_frame + rounds;
    for (int i = 0; i < rounds; i++) {
        frame[i] = runs[i].report.frame_ms;
        first_frame[i] = runs[i].first_frame_ms;
        peak[i] = runs[i].report.peak_mb;
    }
    side_result result = {bench_median(frame, rounds), bench_median(first_frame, rounds),
                          bench_median(peak, rounds), runs[rounds - 1].report};
    free(frame);
    return result;
}

static void save_picture(const sp_image *picture, const bench_options *options, const char *scene,
                         int side)
{
    char path[PATH_MAX];
    snprintf(path, sizeof path, "%s/%s-%s.png", options->pictures, scene, side_name(options, side));
    bench_check(sp_image_save(picture, path));
}

static comparison compare(const char *scene, const bench_options *options)
{
    int rounds = options->rounds;
    double *ratios = bench_alloc((size_t)rounds, sizeof *ratios);
    bench_run *runs[SIDE_COUNT];
    sp_image *pictures[SIDE_COUNT];
    for (int side = 0; side < SIDE_COUNT; side++) {
        runs[side] = bench_alloc((size_t)rounds, sizeof **runs);
        pictures[side] =
            sp_image_create(&(sp_image){.width = options->width, .height = options->height});
        bench_check(pictures[side]);
    }
    for (int i = 0; i < rounds; i++) {
        for (int turn = 0; turn < SIDE_COUNT; turn++) {
            int side = (i + turn) % SIDE_COUNT;
            runs[side][i] =
                bench_run_side(choose_side(scene, options, side), scene, options, options->frames,
                               i == rounds - 1 ? pictures[side] : NULL);
        }
        ratios[i] = runs[PEER][i].report.frame_ms / runs[SOUTHPAW][i].report.frame_ms;
        ratios[i] = options->interpreted ? 1 / ratios[i] : ratios[i];
    }

    comparison result = {.ratio = bench_median(ratios, rounds),
                         .psnr = bench_psnr(pictures[SOUTHPAW], pictures[PEER])};
    result.identical =
        memcmp(pictures[SOUTHPAW]->data, pictures[PEER]->data, sp_image_size(pictures[PEER])) == 0;
    for (int side = 0; side < SIDE_COUNT; side++) {
        result.sides[side] = summarize(runs[side], rounds);
        if (options->pictures) {
            save_picture(pictures[side], options, scene, side);
        }
        sp_image_destroy(pictures[side]);
        free(runs[side]);
    }
    free(ratios);
    return result;
}

// --- Reporting ---

static void add_number(cJSON *object, const char *side, const char *name, double value)
{
    char key[64];
    snprintf(key, sizeof key, "%s%s%s", side, *side ? "_" : "", name);
    bench_require(cJSON_AddNumberToObject(object, key, round(value * 100) / 100), "out of memory");
}

static void add_json(cJSON *root, const char *scene, const comparison *result,
                     const bench_options *options)
{
    cJSON *object = cJSON_AddObjectToObject(root, scene);
    add_number(object, "", "ratio", result->ratio);
    add_number(object, "", "psnr", result->psnr);
    for (int side = 0; side < SIDE_COUNT; side++) {
        const side_result *own = &result->sides[side];
        add_number(object, side_name(options, side), "ms", own->frame_ms);
        add_number(object, side_name(options, side), "first_frame_ms", own->first_frame_ms);
        add_number(object, side_name(options, side), "peak_mb", own->peak_mb);
        cJSON_AddStringToObject(object, side_name(options, side), own->last.renderer);
    }
    add_number(object, "", "threads", options->threads);
    add_number(object, "", "width", options->width);
    add_number(object, "", "height", options->height);
    add_number(object, "", "scale", options->scale);
}

static void print_heading(const bench_options *options)
{
    printf("%dx%d, %d threads, scale %d. Pairs are %s.\n\n", options->width, options->height,
           options->threads, options->scale,
           options->interpreted ? "interpreted, then compiled"
                                : "Southpaw's figure, then llvmpipe's");
    printf("%-9s %17s %7s %8s %17s %13s\n", "scene", "frame, ms", "ratio", "PSNR, dB",
           "first frame, ms", "peak, MiB");
}

static void print_row(const char *scene, const comparison *result)
{
    const side_result *ours = &result->sides[SOUTHPAW];
    const side_result *theirs = &result->sides[PEER];
    printf("%-9s %8.2f %8.2f %7.2f %8.1f %8.0f %8.0f %6.0f %6.0f\n", scene, ours->frame_ms,
           theirs->frame_ms, result->ratio, result->psnr, ours->first_frame_ms,
           theirs->first_frame_ms, ours->peak_mb, theirs->peak_mb);
    fflush(stdout);
}

static void report_compile_time(cJSON *root, const bench_options *options)
{
    bench_compile_time time = bench_time_compiling(options);
    cJSON *object = cJSON_AddObjectToObject(root, "compile");
    add_number(object, "", "ratio", time.ratio);
    add_number(object, "southpaw", "ms", time.southpaw_ms);
    add_number(object, "southpaw", "first_ms", time.first_ms);
    add_number(object, "glslc", "ms", time.glslc_ms);
    if (!options->json) {
        printf("The lit shader takes %.1f ms from HLSL to a pipeline (%.1f the first time).\n"
               "glslc takes %.0f ms, which is %.1f times as long.\n",
               time.southpaw_ms, time.first_ms, time.glslc_ms, time.ratio);
    }
}

// --- Choosing scenes ---

static bool contains(const char *const *names, const char *name)
{
    while (*names && strcmp(*names, name) != 0) {
        names++;
    }
    return *names;
}

static bool is_chosen(const char *scene, const bench_options *options)
{
    if (options->scenes[0]) {
        return contains((const char *const *)options->scenes, scene);
    }
    if (strcmp(scene, "model") == 0 && options->interpreted) {
        return false;
    }
    if (strcmp(scene, "model") == 0 && (!BENCH_HAS_MODEL || access(options->model, R_OK) != 0)) {
        warnx("model is left out: it needs a build with assimp, and %s", options->model);
        return false;
    }
    return true;
}

static void check_usage(const bench_options *options)
{
    for (char **scene = options->scenes; *scene; scene++) {
        if (!contains(scene_names, *scene)) {
            errx(2, "there is no scene \"%s\" (see --help)", *scene);
        }
    }
    if (options->compile_time && (options->scenes[0] || options->interpreted)) {
        errx(2, "--compile-time takes no scene, and no --interpreted");
    }
    if (options->interpreted && contains((const char *const *)options->scenes, "model")) {
        errx(2, "--interpreted does not take the model scene");
    }
    bench_require(BENCH_HAS_INTERPRETED || !options->interpreted,
                  "--interpreted needs a build with a static library");
}

// Returns whether all the pictures agree.
static bool report_scenes(cJSON *root, const bench_options *options)
{
    if (!options->json) {
        print_heading(options);
    }
    bool agree = true;
    for (const char *const *scene = scene_names; *scene; scene++) {
        if (!is_chosen(*scene, options)) {
            continue;
        }
        bench_options planned = plan(*scene, *options);
        comparison result = compare(*scene, &planned);
        add_json(root, *scene, &result, options);
        if (!options->json) {
            print_row(*scene, &result);
        }
        if (options->interpreted && !result.identical) {
            warnx("%s: the pictures are not the same", *scene);
            agree = false;
        } else if (result.psnr < least_psnr) {
            warnx("%s: the pictures agree to %.1f dB, not %.0f", *scene, result.psnr, least_psnr);
            agree = false;
        }
    }
    return agree;
}

int main(int argc, char **argv)
{
    bench_options options = bench_read_options(argc, argv);
    check_usage(&options);
    int status = EXIT_SUCCESS;
    cJSON *root = cJSON_CreateObject();
    if (options.compile_time) {
        report_compile_time(root, &options);
    } else if (!report_scenes(root, &options)) {
        status = EXIT_FAILURE;
    }
    if (options.json) {
        char *text = cJSON_Print(root);
        bench_require(text, "out of memory");
        puts(text);
        cJSON_free(text);
    }
    cJSON_Delete(root);
    return status;
}
