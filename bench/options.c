#include "options.h"

#include <err.h>
#include <getopt.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

enum {
    EXIT_USAGE = 2,
    MAX_THREADS = 64,
};

static const char help[] =
    "Usage: southpaw-bench [OPTIONS] [SCENE...]\n"
    "Times Southpaw's CPU back end beside Mesa's llvmpipe, and checks that their pictures agree.\n"
    "\n"
    "Scenes: room, crates, overdraw, dense, sprites and model. Default: all.\n"
    "\n"
    "  --json            Print one object, keyed by scene\n"
    "  --interpreted     Instead of llvmpipe, time interpreted shaders beside compiled ones\n"
    "  --compile-time    Instead of scenes, time the lit shader from HLSL to a pipeline, beside "
    "glslc\n"
    "  --threads N       For both sides. Default: one for each processor\n"
    "  --size WxH        Default 1280x720\n"
    "  --scale N         N times the triangles, objects or sprites (not for model)\n"
    "  --rounds N        Runs of each side, in turns. Default: 9, or fewer to stay near 20 s\n"
    "  --frames N        Timed frames a run. Default: about a second for both sides\n"
    "  --model FILE      For the model scene. Default: an engine from assimp-testmodels\n"
    "  --pictures DIR    Save each side's last frame there\n"
    "\n"
    "To profile one side, run its program with a scene and the same options:\n"
    "  bench-southpaw, bench-interpreted, bench-llvmpipe, or bench-model [--backend cpu|vulkan].\n";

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

// Reads a number that runs up to `terminator`, and moves `text` past both.
static int read_count(const char *name, char **text, char terminator, int most)
{
    long value = strtol(*text, text, 10);
    if (**text != terminator || value < 1 || value > most) {
        errx(EXIT_USAGE, "--%s: expected %s from 1 to %d, found \"%s\"", name,
             terminator ? "WxH, each" : "a whole number", most, optarg);
    }
    ++*text;
    return (int)value;
}

static void apply(bench_options *options, int code)
{
    char *text = optarg;
    switch (code) {
    case 'j':
        options->json = true;
        break;
    case 'i':
        options->interpreted = true;
        break;
    case 'c':
        options->compile_time = true;
        break;
    case 't':
        options->threads = read_count("threads", &text, 0, MAX_THREADS);
        break;
    case 's':
        options->width = read_count("size", &text, 'x', SP_MAX_TEXTURE_SIZE);
        options->height = read_count("size", &text, 0, SP_MAX_TEXTURE_SIZE);
        break;
    case 'x':
        options->scale = read_count("scale", &text, 0, 50);
        break;
    case 'r':
        options->rounds = read_count("rounds", &text, 0, 1000);
        break;
    case 'f':
        options->frames = read_count("frames", &text, 0, 1000000);
        break;
    case 'm':
        options->model = text;
        break;
    case 'o':
        options->pictures = text;
        break;
    case 'b':
        if (!sp_backend_parse(text, &options->backend)) {
            errx(EXIT_USAGE, "--backend: %s", sp_error());
        }
        break;
    case 'p':
        options->pixels = true;
        break;
    case 'h':
        fputs(help, stdout);
        exit(EXIT_SUCCESS);
    default:
        errx(EXIT_USAGE, "see --help");
    }
}

bench_options bench_read_options(int argc, char **argv)
{
    static const struct option known[] = {
        {"json", no_argument, NULL, 'j'},          {"threads", required_argument, NULL, 't'},
        {"size", required_argument, NULL, 's'},    {"scale", required_argument, NULL, 'x'},
        {"rounds", required_argument, NULL, 'r'},  {"frames", required_argument, NULL, 'f'},
        {"model", required_argument, NULL, 'm'},   {"pictures", required_argument, NULL, 'o'},
        {"backend", required_argument, NULL, 'b'}, {"pixels", no_argument, NULL, 'p'},
        {"interpreted", no_argument, NULL, 'i'},   {"compile-time", no_argument, NULL, 'c'},
        {"help", no_argument, NULL, 'h'},          {0},
    };
    long processors = sysconf(_SC_NPROCESSORS_ONLN);
    bench_options options = {
        .width = 1280,
        .height = 720,
        .threads = processors < MAX_THREADS ? (int)processors : MAX_THREADS,
        .scale = 1,
        .backend = SP_BACKEND_CPU,
        .model = "/usr/share/assimp/models/glTF2/2CylinderEngine-glTF-Binary/2CylinderEngine.glb",
    };
    for (int code; (code = getopt_long(argc, argv, "h", known, NULL)) != -1;) {
        apply(&options, code);
    }
    options.scenes = argv + optind;
    return options;
}
