// The southpaw command: looks at models, textures and shaders.
#include "command.h"

#include <errno.h>
#include <signal.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

typedef struct command {
    const char *name;
    const char *arguments;
    const char *summary;
    int (*run)(int argc, char **argv);
} command;

static const command COMMANDS[] = {
#ifdef HAS_MODELS
    {"view", "[MODEL]", "Open a model in a window", run_view},
    {"render", "MODEL... -o OUT", "Draw models to PNG files, with no display", run_render},
    {"info", "FILE [--json]", "Describe a model or a texture", run_info},
#endif
    {"convert", "IN OUT", "Convert a texture to PNG or DDS", run_convert},
    {"shade", "FILE.hlsl", "Run a pixel shader, and follow edits to it", run_shade},
    {0},
};

int report(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    fputs("southpaw: ", stderr);
    vfprintf(stderr, format, arguments);
    fputc('\n', stderr);
    va_end(arguments);
    return EXIT_FAILURE;
}

static void report_warning(void *user, sp_log_level level, const char *message)
{
    (void)user;
    if (level != SP_LOG_INFO) {
        report("%s%s", level == SP_LOG_WARNING ? "warning: " : "", message);
    }
}

const sp_logger WARNINGS = {report_warning, NULL};

int finish_output(int status)
{
    return fflush(stdout) == 0 ? status : report("standard output: %s", strerror(errno));
}

bool has_extension(const char *path, const char *extension)
{
    const char *dot = strrchr(path, '.');
    return dot && strcasecmp(dot, extension) == 0;
}

static void print_help(FILE *stream)
{
    fputs("Usage: southpaw COMMAND [OPTIONS] ARGUMENTS\n\nCommands:\n", stream);
    for (const command *each = COMMANDS; each->name; each++) {
        fprintf(stream, "  %-8s%-18s%s\n", each->name, each->arguments, each->summary);
    }
    fputs("\nEach command has --help. southpaw --version prints the version.\n", stream);
}

static int dispatch(int argc, char **argv)
{
    if (argc < 2) {
        print_help(stderr);
        return EXIT_USAGE;
    }
    const char *name = argv[1];
    for (const command *each = COMMANDS; each->name; each++) {
        if (strcmp(name, each->name) == 0) {
            return each->run(argc - 1, argv + 1);
        }
    }
    if (strcmp(name, "--help") == 0 || strcmp(name, "-h") == 0 || strcmp(name, "help") == 0) {
        print_help(stdout);
    } else if (strcmp(name, "--version") == 0) {
        printf("southpaw %s\n", sp_version());
    } else {
        report("unknown command \"%s\" (see --help)", name);
        return EXIT_USAGE;
    }
    return EXIT_SUCCESS;
}

int main(int argc, char **argv)
{
#ifdef SIGXFSZ
    // A write beyond the limit on file size then fails, and is cleaned up, like any other.
    signal(SIGXFSZ, SIG_IGN);
#endif
    return finish_output(dispatch(argc, argv));
}
