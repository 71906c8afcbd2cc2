#include "timer.h"

#include "measure.h"

#include <stdio.h>
#include <stdlib.h>

// Both kinds of llvmpipe read these as they start.
static void configure_mesa(const bench_options *options)
{
    char threads[16];
    snprintf(threads, sizeof threads, "%d", options->threads);
    setenv("LP_NUM_THREADS", threads, true);
    setenv("LIBGL_ALWAYS_SOFTWARE", "1", true);
    setenv("GALLIUM_DRIVER", "llvmpipe", true);
    setenv("VK_LOADER_DRIVERS_SELECT", "lvp*", true);
}

bench_timer bench_start_timer(int argc, char **argv)
{
    bench_timer timer = {.options = bench_read_options(argc, argv)};
    bench_options *options = &timer.options;
    bench_require(options->scenes[0] && !options->scenes[1], "name one scene (see --help)");
    options->frames = options->frames ? options->frames : 100;
    timer.times = bench_alloc((size_t)options->frames, sizeof *timer.times);
    configure_mesa(options);
    return timer;
}

bool bench_note_frame(bench_timer *timer)
{
    double now = bench_now();
    if (timer->frame == 0) {
        timer->first_frame_at = now;
    } else {
        timer->times[timer->frame - 1] = now - timer->last_frame_at;
    }
    timer->last_frame_at = now;
    return timer->frame++ < timer->options.frames;
}

void bench_print_report(bench_timer *timer, const char *renderer)
{
    printf("first_frame_at %.3f\nframe_ms %.4f\npeak_mb %.1f\nrenderer %s\n", timer->first_frame_at,
           bench_median(timer->times, timer->options.frames), bench_peak_memory(), renderer);
    free(timer->times);
}

void bench_print_picture(sp_image *picture)
{
    bench_check(picture);
    fwrite(picture->data, 1, sp_image_size(picture), stdout);
    sp_image_destroy(picture);
}
