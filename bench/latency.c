#include "latency.h"

#include "measure.h"
#include "run.h"

#include <southpaw/shader.h>

#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#define LIT_SOURCE BENCH_SOURCE_FOLDER "/src/scene/full.hlsl"

enum {
    DEFAULT_ROUNDS = 21
};

// The milliseconds that one side takes for a turn.
typedef double turn(const void *context);

static bench_latency take_turns(const bench_options *options, turn *southpaw, turn *peer,
                                const void *context)
{
    int rounds = options->rounds ? options->rounds : DEFAULT_ROUNDS;
    double *ours = bench_alloc(3 * (size_t)rounds, sizeof *ours);
    double *theirs = ours + rounds;
    double *ratios = theirs + rounds;
    for (int i = 0; i < rounds; i++) {
        ours[i] = southpaw(context);
        theirs[i] = peer(context);
        ratios[i] = theirs[i] / ours[i];
    }
    bench_latency result = {.first_ms = ours[0]};
    result.southpaw_ms = bench_median(ours, rounds);
    result.peer_ms = bench_median(theirs, rounds);
    result.ratio = bench_median(ratios, rounds);
    free(ours);
    return result;
}

static double time_command(const char *const *arguments)
{
    double start = bench_now();
    pid_t process;
    int error = posix_spawnp(&process, arguments[0], NULL, NULL, (char *const *)arguments, environ);
    bench_require(error == 0, "%s: %s", arguments[0], strerror(error));
    int status;
    bench_require(waitpid(process, &status, 0) == process && status == 0, "%s failed",
                  arguments[0]);
    return bench_now() - start;
}

// --- Compiling ---

static double compile_with_southpaw(const void *context)
{
    sp_device *device = *(sp_device *const *)context;
    double start = bench_now();
    sp_shader *vertex = sp_shader_load(LIT_SOURCE, "FullVS");
    bench_check(vertex);
    sp_shader *pixel = sp_shader_load(LIT_SOURCE, "FullPS");
    bench_check(pixel);
    sp_pipeline_desc desc = {
        .vertex_shader = vertex,
        .pixel_shader = pixel,
        .layout.elements = {{"POSITION", SP_VERTEX_FLOAT3},
                            {"NORMAL", SP_VERTEX_FLOAT3},
                            {"TEXCOORD", SP_VERTEX_FLOAT2},
                            {"COLOR", SP_VERTEX_FLOAT4},
                            {"WORLD0", SP_VERTEX_FLOAT4},
                            {"WORLD1", SP_VERTEX_FLOAT4},
                            {"WORLD2", SP_VERTEX_FLOAT4},
                            {"TINT", SP_VERTEX_FLOAT4}},
    };
    sp_pipeline pipeline = sp_pipeline_create(device, &desc);
    bench_check(pipeline.id);
    double time = bench_now() - start;
    sp_pipeline_destroy(device, pipeline);
    sp_shader_destroy(vertex);
    sp_shader_destroy(pixel);
    return time;
}

// It only writes SPIR-V, and does not optimize that.
static double time_glslc(const char *stage, const char *entry)
{
    const char *source = LIT_SOURCE;
    const char *includes = BENCH_SOURCE_FOLDER "/include";
    const char *arguments[] = {"glslc",  "-x",   "hlsl", stage,       entry, "-I",
                               includes, source, "-o",   "/dev/null", NULL};
    return time_command(arguments);
}

static double compile_with_glslc(const void *context)
{
    (void)context;
    return time_glslc("-fshader-stage=vertex", "-fentry-point=FullVS") +
           time_glslc("-fshader-stage=fragment", "-fentry-point=FullPS");
}

bench_latency bench_time_compiling(const bench_options *options)
{
    sp_device *device = sp_device_create(&(sp_device_desc){
        .backend = options->backend, .width = options->width, .height = options->height});
    bench_check(device);
    bench_latency result = take_turns(options, compile_with_southpaw, compile_with_glslc, &device);
    sp_device_destroy(device);
    return result;
}

// --- Rendering ---

typedef struct rendering {
    const bench_options *options;
    char picture[PATH_MAX];
} rendering;

static double render_with_southpaw(const void *context)
{
    const rendering *job = context;
    char program[PATH_MAX];
    bench_find_program("southpaw", program);
    return time_command((const char *[]){program, "render", job->options->model, "--size=512x512",
                                         "--backend", sp_backend_name(job->options->backend), "-o",
                                         job->picture, NULL});
}

static double render_with_f3d(const void *context)
{
    const rendering *job = context;
    return time_command((const char *[]){"f3d", job->options->model, "--resolution=512,512",
                                         "--output", job->picture, NULL});
}

bench_latency bench_time_rendering(const bench_options *options)
{
    bench_require(getenv("DISPLAY"), "F3D needs a display: try xvfb-run");
    rendering job = {options, P_tmpdir "/southpaw-bench-XXXXXX.png"};
    int file = mkstemps(job.picture, (int)strlen(".png"));
    bench_require(file >= 0, "cannot make %s", job.picture);
    close(file);
    bench_latency result = take_turns(options, render_with_southpaw, render_with_f3d, &job);
    unlink(job.picture);
    return result;
}
