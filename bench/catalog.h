// What southpaw-bench can time, and beside which peer.
#ifndef SP_BENCH_CATALOG_H
#define SP_BENCH_CATALOG_H

#include "run.h"

// With --interpreted or --growth, the peer is Southpaw as it usually is.
enum {
    BENCH_SOUTHPAW,
    BENCH_PEER,
    BENCH_SIDES
};

typedef struct bench_entry {
    const char *name;
    // It draws on either back end, so that its peer is itself on lavapipe. NULL for the scenes that
    // bench-southpaw and bench-llvmpipe draw.
    const char *program;
} bench_entry;

// The scenes of the options' mode, ended by one with no name.
const bench_entry *bench_catalog(const bench_options *options);

// NULL if that has none. A cell of the sweep is a scene too.
const bench_entry *bench_find_entry(const char *name, const bench_options *options);

// Both sides are Southpaw, and the ratio is how many times as long the first takes.
bool bench_is_own_peer(const bench_options *options);

bench_side bench_choose_side(const char *scene, const bench_options *options, int side);

// For keys and file names.
const char *bench_side_name(const bench_options *options, int side);

#endif
