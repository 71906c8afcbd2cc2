#include "side.h"

#include "timer.h"

#include <stdlib.h>

int main(int argc, char **argv)
{
    bench_timer timer = bench_start_timer(argc, argv);
    bench_renderer *renderer = bench_start(&timer.options);
    bench_scene scene = bench_load_scene(renderer, &timer.options);
    do {
        scene.draw(scene.state, timer.frame);
        bench_finish_frame(renderer);
    } while (bench_note_frame(&timer));

    bench_print_report(&timer, bench_renderer_name(renderer));
    if (timer.options.pixels) {
        if (scene.show) {
            scene.show(scene.state);
        }
        bench_print_picture(bench_read_frame(renderer));
    }
    return EXIT_SUCCESS;
}
