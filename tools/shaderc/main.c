// southpaw-shaderc: compiles HLSL into C that serves all three back ends.
#include "base/file.h"
#include "base/memory.h"
#include "base/text.h"
#include "shaderc/compile.h"

#include <getopt.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    EXIT_USAGE = 2
};

static const char usage[] =
    "Usage: southpaw-shaderc [OPTION]... FILE...\n"
    "Compiles the shaders in HLSL files, or .spv files, for every back end.\n"
    "\n"
    "For each FILE it writes FILE.h to include; FILE.main.c, FILE.avx2.c and FILE.avx512.c to\n"
    "compile; and FILE.d, which lists for make the files that were read.\n"
    "\n"
    "  -o, --output FOLDER        Where to write. Default: the current folder.\n"
    "  -I, --include FOLDER       Look for included files here too.\n"
    "  -D, --define NAME[=VALUE]  Define a macro.\n"
    "  -e, --entry NAME           Compile this entry point; may be repeated. Default: all.\n"
    "      --prefix TEXT          Begin the names in the header with this.\n"
    "      --keep                 Keep each entry point's SPIR-V to inspect, as FILE.NAME.spv.\n"
    "      --glslc PROGRAM        Ignored: no other program is run.\n"
    "      --spirv-opt PROGRAM    Ignored too.\n"
    "  -h, --help                 Show this.\n"
    "      --version              Show the version.\n";

static const struct option long_options[] = {
    {"output", required_argument, NULL, 'o'},
    {"include", required_argument, NULL, 'I'},
    {"define", required_argument, NULL, 'D'},
    {"entry", required_argument, NULL, 'e'},
    {"prefix", required_argument, NULL, 'p'},
    {"keep", no_argument, NULL, 'k'},
    {"glslc", required_argument, NULL, 'g'},
    {"spirv-opt", required_argument, NULL, 'g'},
    {"help", no_argument, NULL, 'h'},
    {"version", no_argument, NULL, 'v'},
    {0},
};

static void append(const char **list, const char *text)
{
    while (*list) {
        list++;
    }
    *list = text;
}

// Returns an exit status, or -1 to carry on.
static int read_option(int letter, sp_compile_options *options)
{
    switch (letter) {
    case 'o':
        options->output_folder = optarg;
        return -1;
    case 'I':
        append(options->include_folders, optarg);
        return -1;
    case 'D':
        append(options->defines, optarg);
        return -1;
    case 'e':
        append(options->entry_points, optarg);
        return -1;
    case 'p':
        options->prefix = optarg;
        return -1;
    case 'k':
        options->keep = true;
        return -1;
    case 'g':
        return -1;
    case 'h':
        fputs(usage, stdout);
        return EXIT_SUCCESS;
    case 'v':
        printf("southpaw-shaderc %d.%d.%d\n", SP_VERSION_MAJOR, SP_VERSION_MINOR, SP_VERSION_PATCH);
        return EXIT_SUCCESS;
    default:
        fputs("See southpaw-shaderc --help.\n", stderr);
        return EXIT_USAGE;
    }
}

// A warning already has its file, line and severity.
static void print_warning(void *user, sp_log_level level, const char *message)
{
    (void)user;
    (void)level;
    fprintf(stderr, "%s\n", message);
}

static int compile_files(char *const *paths, int count, const sp_compile_options *options)
{
    if (count == 0 || !options->output_folder[0]) {
        fputs(usage, stderr);
        return EXIT_USAGE;
    }
    bool ok = sp_file_make_folders(options->output_folder, strlen(options->output_folder));
    for (int i = 0; ok && i < count; i++) {
        ok = sp_compile_file(paths[i], options);
    }
    if (!ok) {
        fprintf(stderr, "%s\n", sp_error());
    }
    return ok ? EXIT_SUCCESS : EXIT_FAILURE;
}

int main(int argc, char **argv)
{
    // No list can be longer than the command line.
    size_t room = (size_t)argc + 1;
    const char **lists = sp_alloc(3 * room, sizeof *lists);
    if (!lists) {
        fprintf(stderr, "%s\n", sp_error());
        return EXIT_FAILURE;
    }
    sp_compile_options options = {.output_folder = ".",
                                  .include_folders = lists,
                                  .defines = lists + room,
                                  .entry_points = lists + 2 * room,
                                  .logger = {print_warning}};
    int status = -1;
    while (status < 0) {
        int letter = getopt_long(argc, argv, "o:I:D:e:h", long_options, NULL);
        status = letter < 0 ? compile_files(argv + optind, argc - optind, &options)
                            : read_option(letter, &options);
    }
    free(lists);
    return status;
}
