#include "compare.h"

#include "measure.h"

#include <err.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const double least_psnr = 35;
static const double round_ms = 1000;
static const double scene_ms = 18000;

// Fills in the counts that were not given, from a trial that also warms the file cache and
// llvmpipe's shader cache.
static bench_options plan(const char *scene, bench_options options)
{
    double start_ms = 0;
    double frame_ms = 0;
    for (int side = 0; side < BENCH_SIDES; side++) {
        bench_run trial =
            bench_run_side(bench_choose_side(scene, &options, side), scene, &options, 3, NULL);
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

static bench_side_result summarize(const bench_run *runs, int rounds)
{
    double *frame = bench_alloc(3 * (size_t)rounds, sizeof *frame);
    double *first_frame = frame + rounds;
    double *peak = first_frame + rounds;
    for (int i = 0; i < rounds; i++) {
        frame[i] = runs[i].report.frame_ms;
        first_frame[i] = runs[i].first_frame_ms;
        peak[i] = runs[i].report.peak_mb;
    }
    bench_side_result result = {bench_median(frame, rounds), bench_median(first_frame, rounds),
                                bench_median(peak, rounds), runs[rounds - 1].report};
    free(frame);
    return result;
}

static void save_picture(const sp_image *picture, const bench_options *options, const char *scene,
                         int side)
{
    char path[PATH_MAX];
    snprintf(path, sizeof path, "%s/%s-%s.png", options->pictures, scene,
             bench_side_name(options, side));
    bench_check(sp_image_save(picture, path));
}

static bool check_pictures(const char *scene, const bench_options *options,
                           sp_image *const pictures[BENCH_SIDES], double psnr)
{
    if (options->mode == BENCH_GROWTH_OF_COST) {
        return true;
    }
    if (options->mode == BENCH_INTERPRETED &&
        memcmp(pictures[0]->data, pictures[1]->data, sp_image_size(pictures[0])) != 0) {
        warnx("%s: the pictures are not the same", scene);
        return false;
    }
    if (psnr < least_psnr) {
        warnx("%s: the pictures agree to %.1f dB, not %.0f", scene, psnr, least_psnr);
    }
    return psnr >= least_psnr;
}

static bench_comparison compare(const char *scene, const bench_options *options)
{
    int rounds = options->rounds;
    double *ratios = bench_alloc((size_t)rounds, sizeof *ratios);
    bench_run *runs[BENCH_SIDES];
    sp_image *pictures[BENCH_SIDES];
    for (int side = 0; side < BENCH_SIDES; side++) {
        runs[side] = bench_alloc((size_t)rounds, sizeof **runs);
        pictures[side] =
            sp_image_create(&(sp_image){.width = options->width, .height = options->height});
        bench_check(pictures[side]);
    }
    for (int i = 0; i < rounds; i++) {
        for (int turn = 0; turn < BENCH_SIDES; turn++) {
            int side = (i + turn) % BENCH_SIDES;
            runs[side][i] =
                bench_run_side(bench_choose_side(scene, options, side), scene, options,
                               options->frames, i == rounds - 1 ? pictures[side] : NULL);
        }
        ratios[i] = runs[BENCH_PEER][i].report.frame_ms / runs[BENCH_SOUTHPAW][i].report.frame_ms;
        ratios[i] = bench_is_own_peer(options) ? 1 / ratios[i] : ratios[i];
    }

    bench_comparison result = {.ratio = bench_median(ratios, rounds),
                               .psnr = bench_psnr(pictures[BENCH_SOUTHPAW], pictures[BENCH_PEER])};
    result.agree = check_pictures(scene, options, pictures, result.psnr);
    for (int side = 0; side < BENCH_SIDES; side++) {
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

bench_comparison bench_compare(const char *scene, const bench_options *options)
{
    bench_options planned = options->frames && options->rounds ? *options : plan(scene, *options);
    return compare(scene, &planned);
}
