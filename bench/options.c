#include "options.h"

#include "base/options.h"

#include <err.h>
#include <limits.h>
#include <stdarg.h>
#include <stdlib.h>
#include <unistd.h>

static const char summary[] =
    "Times Southpaw's CPU back end beside Mesa's llvmpipe, and checks that their pictures agree.\n"
    "\n"
    "Scenes (default: all), which docs/performance.md describes:\n"
    "  room crates overdraw dense sprites model pbr valley terrain\n"
    "  blur-32f blur-16f shadow-border march stencil mixed-filter border gathers loads noise\n"
    "  local-array local-stack insertion-sort particles-srgb particles-16f updates alpha-test\n"
    "  compute-blur compute-sort compute-particles, or a cell as --sweep prints it.\n"
    "To profile one side, run its program with a scene and the same options:\n"
    "  bench-southpaw, bench-interpreted, bench-llvmpipe; or, with --backend cpu|vulkan,\n"
    "  bench-model, bench-valley, bench-terrain, bench-growth, or bench-jobs for the rest.";

void bench_require(bool ok, const char *format, ...)
{
    if (!ok) {
        va_list arguments;
        va_start(arguments, format);
        verrx(EXIT_FAILURE, format, arguments);
    }
}

void bench_check(bool ok)
{
    bench_require(ok, "%s", sp_error());
}

void *bench_alloc(size_t count, size_t size)
{
    void *memory = calloc(count, size);
    bench_require(memory, "out of memory");
    return memory;
}

static bench_mode choose_mode(const bool given[BENCH_MODES])
{
    bench_mode chosen = BENCH_SCENES;
    for (int mode = 0; mode < BENCH_MODES; mode++) {
        if (given[mode] && chosen != BENCH_SCENES) {
            errx(SP_EXIT_USAGE, "give one of --interpreted, --growth, --sweep, --compile-time and "
                                "--render-time");
        }
        chosen = given[mode] ? (bench_mode)mode : chosen;
    }
    return chosen;
}

static void read_options(bench_options *options, int argc, char **argv)
{
    int size[2] = {1280, 720};
    const char *backend = "cpu";
    bool modes[BENCH_MODES] = {0};
    sp_command_line line = {
        .program = "southpaw-bench",
        .arguments_help = "[SCENE...]",
        .summary = summary,
        .max_arguments = INT_MAX,
        .any_values = true,
        .options =
            {
                {"json", "Print one object, keyed by scene", &options->json},
                {"interpreted",
                 "Instead of llvmpipe, time interpreted shaders beside compiled ones",
                 &modes[BENCH_INTERPRETED]},
                {"compile-time",
                 "Instead of scenes, time the lit shader from HLSL to a pipeline, beside glslc",
                 &modes[BENCH_COMPILE_TIME]},
                {"render-time", "Instead of scenes, time `southpaw render` on --model, beside F3D",
                 &modes[BENCH_RENDER_TIME]},
                {"growth", "Time ten times the objects, lights and so on, beside one time",
                 &modes[BENCH_GROWTH_OF_COST]},
                {"sweep", "Instead of scenes, time combinations of states, and print the worst",
                 &modes[BENCH_SWEEP]},
                {"cells", "How many to try before it closes in on the worst. Default 200",
                 &options->cells, SP_INTEGER_VALUE(1, 1000000)},
                {"threads", "For both sides. Default: one for each processor", &options->threads,
                 &sp_threads_value},
                {"size", "Default 1280x720", size, &sp_size_value},
                {"scale",
                 "N times the triangles, objects, quads or threads, where a scene has many",
                 &options->scale, SP_INTEGER_VALUE(1, 500)},
                {"rounds", "Runs of each side, in turns. Default: 9, or fewer to stay near 20 s",
                 &options->rounds, SP_INTEGER_VALUE(1, 1000)},
                {"frames", "Timed frames a run. Default: about a second for both sides",
                 &options->frames, SP_INTEGER_VALUE(1, 1000000)},
                {"model",
                 "For the model scene and --render-time. Default: an engine from assimp-testmodels",
                 &options->model, &sp_text_value, "FILE"},
                {"pictures", "Save each side's last frame there", &options->pictures,
                 &sp_text_value, "DIR"},
                {"backend", "For one side alone, and for --render-time. Default cpu", &backend,
                 &sp_text_value, "NAME"},
                {"pixels", NULL, &options->pixels},
            },
    };
    if (!sp_read_command_line(&line, argc, argv)) {
        if (line.status == EXIT_SUCCESS) {
            exit(EXIT_SUCCESS);
        }
        errx(line.status, "%s (see --help)", line.error);
    }
    if (!sp_backend_parse(backend, &options->backend)) {
        errx(SP_EXIT_USAGE, "--backend: %s", sp_error());
    }
    options->mode = choose_mode(modes);
    options->width = size[0];
    options->height = size[1];
    options->scenes = line.arguments;
    options->scenes[line.argument_count] = NULL;
}

bench_options bench_read_options(int argc, char **argv)
{
    long processors = sysconf(_SC_NPROCESSORS_ONLN);
    bench_options options = {
        .threads = processors < sp_threads_value.most ? (int)processors : sp_threads_value.most,
        .scale = 1,
        .model = "/usr/share/assimp/models/glTF2/2CylinderEngine-glTF-Binary/2CylinderEngine.glb",
    };
    read_options(&options, argc, argv);
    return options;
}
