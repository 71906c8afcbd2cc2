// The command line that southpaw-bench and the programs that it starts have in common.
#ifndef SP_BENCH_OPTIONS_H
#define SP_BENCH_OPTIONS_H

#include <southpaw/gfx.h>

// What is timed beside what.
typedef enum bench_mode {
    BENCH_SCENES,
    BENCH_INTERPRETED,
    BENCH_GROWTH_OF_COST,
    BENCH_SWEEP,
    BENCH_COMPILE_TIME,
    BENCH_RENDER_TIME,
    BENCH_MODES
} bench_mode;

typedef struct bench_options {
    char **scenes; // Ended by NULL.
    int width;
    int height;
    int threads;
    int scale;  // Multiplies the triangles, objects or sprites.
    int frames; // Timed in each run, after the first; 0 if not given.
    int rounds; // 0 if not given.
    int cells;  // Of the sweep; 0 if not given.
    sp_backend backend;
    const char *model;
    const char *pictures;
    bool json;
    bench_mode mode;
    bool pixels; // The last frame follows the report on standard output.
} bench_options;

// Exits after --help, and with status 2 on bad usage.
bench_options bench_read_options(int argc, char **argv);

// Exits with status 1 and the message, unless `ok`.
__attribute__((format(printf, 2, 3))) void bench_require(bool ok, const char *format, ...);

// The same, for a call to Southpaw.
void bench_check(bool ok);

// Zeroed memory that lasts until the program exits.
void *bench_alloc(size_t count, size_t size);

#endif
