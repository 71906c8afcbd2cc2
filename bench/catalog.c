#include "catalog.h"

#include "cell.h"

#include <string.h>

// A program has only the libraries that its scenes need, since loading them counts against it.
const bench_entry bench_catalog[] = {
    {"room"},
    {"crates"},
    {"overdraw"},
    {"dense"},
    {"sprites"},
    {"model", "bench-model"},
    {"blur-32f", "bench-jobs"},
    {"blur-16f", "bench-jobs"},
    {"shadow-border", "bench-jobs"},
    {"march", "bench-jobs"},
    {"stencil", "bench-jobs"},
    {"mixed-filter", "bench-jobs"},
    {"border", "bench-jobs"},
    {"local-array", "bench-jobs"},
    {"insertion-sort", "bench-jobs"},
    {"particles-srgb", "bench-jobs"},
    {"particles-16f", "bench-jobs"},
    {"updates", "bench-jobs"},
    {"alpha-test", "bench-jobs"},
    {"pbr", "bench-jobs"},
    {"valley", "bench-valley"},
    {"compute-blur", "bench-jobs"},
    {"compute-sort", "bench-jobs"},
    {"compute-particles", "bench-jobs"},
    {"terrain", "bench-terrain"},
    {NULL},
};

const bench_entry *bench_find_entry(const char *name)
{
    static const bench_entry any_cell = {"cell", "bench-jobs"};
    for (const bench_entry *entry = bench_catalog; entry->name; entry++) {
        if (strcmp(entry->name, name) == 0) {
            return entry;
        }
    }
    return bench_parse_cell(name, &(bench_cell){0}) ? &any_cell : NULL;
}

bench_side bench_choose_side(const char *scene, const bench_options *options, int side)
{
    bool ours = side == BENCH_SOUTHPAW;
    if (options->interpreted) {
        return (bench_side){ours ? "bench-interpreted" : "bench-southpaw", SP_BACKEND_CPU};
    }
    const char *program = bench_find_entry(scene)->program;
    if (program) {
        return (bench_side){program, ours ? SP_BACKEND_CPU : SP_BACKEND_VULKAN};
    }
    return (bench_side){ours ? "bench-southpaw" : "bench-llvmpipe", SP_BACKEND_CPU};
}

const char *bench_side_name(const bench_options *options, int side)
{
    static const char *const names[2][BENCH_SIDES] = {{"southpaw", "llvmpipe"},
                                                      {"interpreted", "compiled"}};
    return names[options->interpreted][side];
}
