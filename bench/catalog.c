#include "catalog.h"

#include "cell.h"

#include <string.h>

// A program has only the libraries that its scenes need, since loading them counts against it.
static const bench_entry scenes[] = {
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
    {"gathers", "bench-jobs"},
    {"loads", "bench-jobs"},
    {"noise", "bench-jobs"},
    {"local-array", "bench-jobs"},
    {"local-stack", "bench-jobs"},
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

static const bench_entry interpreted[] = {{"room"},  {"crates"},  {"overdraw"},
                                          {"dense"}, {"sprites"}, {NULL}};

static const bench_entry growing[] = {
    {"objects", "bench-growth"},         {"materials", "bench-growth"},
    {"lights", "bench-growth"},          {"glyphs", "bench-growth"},
    {"joints", "bench-growth"},          {"compute-sort", "bench-jobs"},
    {"compute-particles", "bench-jobs"}, {NULL},
};

const bench_entry *bench_catalog(const bench_options *options)
{
    return options->mode == BENCH_INTERPRETED      ? interpreted
           : options->mode == BENCH_GROWTH_OF_COST ? growing
                                                   : scenes;
}

const bench_entry *bench_find_entry(const char *name, const bench_options *options)
{
    static const bench_entry any_cell = {"cell", "bench-jobs"};
    for (const bench_entry *entry = bench_catalog(options); entry->name; entry++) {
        if (strcmp(entry->name, name) == 0) {
            return entry;
        }
    }
    return !bench_is_own_peer(options) && bench_parse_cell(name, &(bench_cell){0}) ? &any_cell
                                                                                   : NULL;
}

bool bench_is_own_peer(const bench_options *options)
{
    return options->mode == BENCH_INTERPRETED || options->mode == BENCH_GROWTH_OF_COST;
}

bench_side bench_choose_side(const char *scene, const bench_options *options, int side)
{
    bool ours = side == BENCH_SOUTHPAW;
    const char *program = bench_find_entry(scene, options)->program;
    if (options->mode == BENCH_INTERPRETED) {
        return (bench_side){ours ? "bench-interpreted" : "bench-southpaw", SP_BACKEND_CPU};
    }
    if (options->mode == BENCH_GROWTH_OF_COST) {
        return (bench_side){program, options->backend, .grown = ours};
    }
    if (program) {
        return (bench_side){program, ours ? SP_BACKEND_CPU : SP_BACKEND_VULKAN};
    }
    return (bench_side){ours ? "bench-southpaw" : "bench-llvmpipe", SP_BACKEND_CPU};
}

const char *bench_side_name(const bench_options *options, int side)
{
    static const char *const names[BENCH_MODES][BENCH_SIDES] = {
        [BENCH_SCENES] = {"southpaw", "llvmpipe"},
        [BENCH_INTERPRETED] = {"interpreted", "compiled"},
        [BENCH_GROWTH_OF_COST] = {"tenfold", "plain"},
        [BENCH_SWEEP] = {"southpaw", "llvmpipe"},
        [BENCH_COMPILE_TIME] = {"southpaw", "glslc"},
        [BENCH_RENDER_TIME] = {"southpaw", "f3d"},
    };
    return names[options->mode][side];
}
