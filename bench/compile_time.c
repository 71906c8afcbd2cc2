#include "compile_time.h"

#include "measure.h"

#include <southpaw/shader.h>

#include <spawn.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#define LIT_SOURCE BENCH_SOURCE_FOLDER "/src/scene/full.hlsl"

enum {
    DEFAULT_ROUNDS = 21
};

static double time_southpaw(sp_device *device)
{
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
    double start = bench_now();
    pid_t process;
    int error = posix_spawnp(&process, arguments[0], NULL, NULL, (char *const *)arguments, environ);
    bench_require(error == 0, "glslc: %s", strerror(error));
    int status;
    bench_require(waitpid(process, &status, 0) == process && status == 0, "glslc failed");
    return bench_now() - start;
}

bench_compile_time bench_time_compiling(const bench_options *options)
{
    int rounds = options->rounds ? options->rounds : DEFAULT_ROUNDS;
    double *ours = bench_alloc(3 * (size_t)rounds, sizeof *ours);
    double *theirs = ours + rounds;
    double *ratios = theirs + rounds;
    sp_device *device = sp_device_create(&(sp_device_desc){
        .backend = options->backend, .width = options->width, .height = options->height});
    bench_check(device);
    for (int i = 0; i < rounds; i++) {
        ours[i] = time_southpaw(device);
        theirs[i] = time_glslc("-fshader-stage=vertex", "-fentry-point=FullVS") +
                    time_glslc("-fshader-stage=fragment", "-fentry-point=FullPS");
        ratios[i] = theirs[i] / ours[i];
    }
    bench_compile_time result = {.first_ms = ours[0]};
    result.southpaw_ms = bench_median(ours, rounds);
    result.glslc_ms = bench_median(theirs, rounds);
    result.ratio = bench_median(ratios, rounds);
    sp_device_destroy(device);
    free(ours);
    return result;
}
