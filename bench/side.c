#include "side.h"

#include "measure.h"

#include <stdio.h>
#include <stdlib.h>

static void run_frame(bench_renderer *renderer, bench_scene scene, int frame)
{
    scene.draw(scene.state, frame);
    bench_finish_frame(renderer);
}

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

int main(int argc, char **argv)
{
    bench_options options = bench_read_options(argc, argv);
    bench_require(options.scenes[0] && !options.scenes[1], "name one scene (see --help)");
    int frames = options.frames ? options.frames : 100;
    double *times = bench_alloc((size_t)frames, sizeof *times);

    configure_mesa(&options);
    bench_renderer *renderer = bench_start(&options);
    bench_scene scene = bench_load_scene(renderer, &options);
    run_frame(renderer, scene, 0);
    double first_frame_at = bench_now();
    for (int i = 0; i < frames; i++) {
        double start = bench_now();
        run_frame(renderer, scene, i + 1);
        times[i] = bench_now() - start;
    }

    printf("first_frame_at %.3f\nframe_ms %.4f\npeak_mb %.1f\nrenderer %s\n", first_frame_at,
           bench_median(times, frames), bench_peak_memory(), bench_renderer_name(renderer));
    if (options.pixels) {
        sp_image *picture = bench_read_frame(renderer);
        fwrite(picture->data, 1, sp_image_size(picture), stdout);
        sp_image_destroy(picture);
    }
    free(times);
    return EXIT_SUCCESS;
}
