// One side of a comparison: a program that draws one scene, and reports how long that took.
//
// side.c holds its main(). A failure anywhere ends the program, and its exit releases everything.
#ifndef SP_BENCH_SIDE_H
#define SP_BENCH_SIDE_H

#include "options.h"

typedef struct bench_report {
    double first_frame_at; // By bench_now().
    double frame_ms;       // The median of the later frames.
    double peak_mb;
    char renderer[256];
} bench_report;

// A scene that is ready to draw. `draw` may return before the frame is finished.
typedef struct bench_scene {
    void (*draw)(void *state, int frame);
    void *state;
    void (*show)(void *state); // If it draws elsewhere: puts that on the screen, untimed.
} bench_scene;

// Each side defines the rest.
typedef struct bench_renderer bench_renderer;

bench_renderer *bench_start(const bench_options *options);

const char *bench_renderer_name(const bench_renderer *renderer);

bench_scene bench_load_scene(bench_renderer *renderer, const bench_options *options);

// Waits until the frame is in memory.
void bench_finish_frame(bench_renderer *renderer);

sp_image *bench_read_frame(bench_renderer *renderer);

#endif
