// southpaw-bench: chooses what to time, and reports it.
#include "compare.h"
#include "latency.h"
#include "sweep.h"

#include <cjson/cJSON.h>

#include <err.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum {
    SCENE_NAME_WIDTH = 17,
    CELL_NAME_WIDTH = 64,
};

// --- Reporting ---

static void add_number(cJSON *object, const char *side, const char *name, double value)
{
    char key[64];
    snprintf(key, sizeof key, "%s%s%s", side, *side ? "_" : "", name);
    bench_require(cJSON_AddNumberToObject(object, key, round(value * 100) / 100), "out of memory");
}

static void add_json(cJSON *root, const char *scene, const bench_comparison *result,
                     const bench_options *options)
{
    cJSON *object = cJSON_AddObjectToObject(root, scene);
    add_number(object, "", "ratio", result->ratio);
    add_number(object, "", "psnr", result->psnr);
    for (int side = 0; side < BENCH_SIDES; side++) {
        const bench_side_result *own = &result->sides[side];
        add_number(object, bench_side_name(options, side), "ms", own->frame_ms);
        add_number(object, bench_side_name(options, side), "first_frame_ms", own->first_frame_ms);
        add_number(object, bench_side_name(options, side), "peak_mb", own->peak_mb);
        cJSON_AddStringToObject(object, bench_side_name(options, side), own->last.renderer);
    }
    add_number(object, "", "threads", options->threads);
    add_number(object, "", "width", options->width);
    add_number(object, "", "height", options->height);
    add_number(object, "", "scale", options->scale);
}

static void print_heading(const bench_options *options, int name_width)
{
    printf("%dx%d, %d threads, scale %d. Pairs are %s, then %s.\n\n", options->width,
           options->height, options->threads, options->scale,
           bench_side_name(options, BENCH_SOUTHPAW), bench_side_name(options, BENCH_PEER));
    printf("%-*s %17s %7s %8s %17s %13s\n", name_width, "scene", "frame, ms", "ratio", "PSNR, dB",
           "first frame, ms", "peak, MiB");
}

static void print_row(const char *scene, int name_width, const bench_comparison *result)
{
    const bench_side_result *ours = &result->sides[BENCH_SOUTHPAW];
    const bench_side_result *theirs = &result->sides[BENCH_PEER];
    printf("%-*s %8.2f %8.2f %7.2f %8.1f %8.0f %8.0f %6.0f %6.0f\n", name_width, scene,
           ours->frame_ms, theirs->frame_ms, result->ratio, result->psnr, ours->first_frame_ms,
           theirs->first_frame_ms, ours->peak_mb, theirs->peak_mb);
    fflush(stdout);
}

static void report_latency(cJSON *root, const bench_options *options)
{
    bool compiles = options->mode == BENCH_COMPILE_TIME;
    bench_latency time = (compiles ? bench_time_compiling : bench_time_rendering)(options);
    const char *peer = bench_side_name(options, BENCH_PEER);
    cJSON *object = cJSON_AddObjectToObject(root, compiles ? "compile" : "render");
    add_number(object, "", "ratio", time.ratio);
    add_number(object, "southpaw", "ms", time.southpaw_ms);
    add_number(object, "southpaw", "first_ms", time.first_ms);
    add_number(object, peer, "ms", time.peer_ms);
    if (!options->json) {
        printf("Southpaw takes %.1f ms (%.1f the first time).\n"
               "%s takes %.0f ms, which is %.1f times as long.\n",
               time.southpaw_ms, time.first_ms, peer, time.peer_ms, time.ratio);
    }
}

// --- Scenes ---

// Returns whether the pictures agree.
static bool report_scene(cJSON *root, const char *scene, const bench_options *options)
{
    bench_comparison result = bench_compare(scene, options);
    add_json(root, scene, &result, options);
    if (!options->json) {
        print_row(scene, SCENE_NAME_WIDTH, &result);
    }
    return result.agree;
}

static bool can_run(const bench_entry *entry, const bench_options *options)
{
    if (entry->program && !bench_has_program(entry->program)) {
        warnx("%s is left out: this build lacks what %s needs", entry->name, entry->program);
        return false;
    }
    if (strcmp(entry->name, "model") == 0 && access(options->model, R_OK) != 0) {
        warnx("model is left out: it needs %s", options->model);
        return false;
    }
    return true;
}

static bool report_scenes(cJSON *root, const bench_options *options)
{
    if (!options->json) {
        print_heading(options, SCENE_NAME_WIDTH);
    }
    bool agree = true;
    for (char **scene = options->scenes; *scene; scene++) {
        agree &= report_scene(root, *scene, options);
    }
    for (const bench_entry *entry = bench_catalog(options); entry->name && !options->scenes[0];
         entry++) {
        if (can_run(entry, options)) {
            agree &= report_scene(root, entry->name, options);
        }
    }
    return agree;
}

// A table has the worst cells and the best. JSON has them all.
static bool report_sweep(cJSON *root, const bench_options *options)
{
    const int worst_shown = 20;
    bench_sweep sweep = bench_run_sweep(options);
    if (!options->json) {
        printf("%d of %d cells, the worst first. ", sweep.count, bench_cell_count());
        print_heading(options, CELL_NAME_WIDTH);
    }
    bool agree = true;
    for (int i = 0; i < sweep.count; i++) {
        const bench_timed_cell *timed = &sweep.cells[i];
        add_json(root, timed->name, &timed->result, options);
        if (!options->json && (i < worst_shown || i == sweep.count - 1)) {
            print_row(timed->name, CELL_NAME_WIDTH, &timed->result);
        }
        agree &= timed->result.agree;
    }
    free(sweep.cells);
    return agree;
}

static void check_usage(const bench_options *options)
{
    if (options->scenes[0] && options->mode >= BENCH_SWEEP) {
        errx(2, "--sweep, --compile-time and --render-time take no scene");
    }
    for (char **scene = options->scenes; *scene; scene++) {
        if (!bench_find_entry(*scene, options)) {
            errx(2, "there is no scene \"%s\"%s (see --help)", *scene,
                 bench_is_own_peer(options) ? " for that option" : "");
        }
    }
    if (options->cells && options->mode != BENCH_SWEEP) {
        errx(2, "--cells is for --sweep");
    }
    bench_require(options->mode != BENCH_INTERPRETED || bench_has_program("bench-interpreted"),
                  "--interpreted needs a build with a static library");
}

int main(int argc, char **argv)
{
    bench_options options = bench_read_options(argc, argv);
    check_usage(&options);
    int status = EXIT_SUCCESS;
    cJSON *root = cJSON_CreateObject();
    if (options.mode >= BENCH_COMPILE_TIME) {
        report_latency(root, &options);
    } else if (!(options.mode == BENCH_SWEEP ? report_sweep : report_scenes)(root, &options)) {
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
