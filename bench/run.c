#include "run.h"

#include "measure.h"

#include <errno.h>
#include <fcntl.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

void bench_find_program(const char *name, char path[PATH_MAX])
{
    bench_require(realpath("/proc/self/exe", path), "cannot find this program's folder");
    char *file = strrchr(path, '/') + 1;
    snprintf(file, (size_t)(path + PATH_MAX - file), "%s", name);
}

bool bench_has_program(const char *name)
{
    char path[PATH_MAX];
    bench_find_program(name, path);
    return access(path, X_OK) == 0;
}

// Returns the process's standard output.
static FILE *spawn(const char *const *arguments, pid_t *process)
{
    int ends[2];
    bench_require(pipe2(ends, O_CLOEXEC) == 0, "cannot make a pipe");
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, ends[1], STDOUT_FILENO);
    int error =
        posix_spawn(process, arguments[0], &actions, NULL, (char *const *)arguments, environ);
    posix_spawn_file_actions_destroy(&actions);
    close(ends[1]);
    bench_require(error == 0, "%s: %s", arguments[0], strerror(error));
    FILE *output = fdopen(ends[0], "r");
    bench_require(output, "%s", strerror(errno));
    return output;
}

static bool read_output(FILE *output, bench_report *report, sp_image *picture)
{
    int fields =
        fscanf(output, "first_frame_at %lf frame_ms %lf peak_mb %lf renderer %255[^\n]",
               &report->first_frame_at, &report->frame_ms, &report->peak_mb, report->renderer);
    return fields == 4 && fgetc(output) == '\n' &&
           (!picture || fread(picture->data, sp_image_size(picture), 1, output) == 1);
}

bench_run bench_run_side(bench_side side, const char *scene, const bench_options *options,
                         int frames, sp_image *picture)
{
    char program[PATH_MAX];
    bench_find_program(side.program, program);
    char numbers[4][32];
    snprintf(numbers[0], sizeof numbers[0], "--size=%dx%d", options->width, options->height);
    snprintf(numbers[1], sizeof numbers[1], "--threads=%d", options->threads);
    snprintf(numbers[2], sizeof numbers[2], "--scale=%d",
             options->scale * (side.grown ? BENCH_GROWTH : 1));
    snprintf(numbers[3], sizeof numbers[3], "--frames=%d", frames);
    const char *backend = sp_backend_name(side.backend);
    const char *pixels = picture ? "--pixels" : NULL;
    const char *arguments[] = {program,     scene,      numbers[0], numbers[1],
                               numbers[2],  numbers[3], "--model",  options->model,
                               "--backend", backend,    pixels,     NULL};

    bench_run run = {0};
    pid_t process;
    double start = bench_now();
    FILE *output = spawn(arguments, &process);
    bool complete = read_output(output, &run.report, picture);
    fclose(output);
    int status;
    bool succeeded = waitpid(process, &status, 0) == process && status == 0;
    bench_require(succeeded && complete, "%s failed on %s", side.program, scene);
    run.first_frame_ms = run.report.first_frame_at - start;
    return run;
}
