// southpaw-shaderc: compiles HLSL into C that serves all three back ends.
#include "shaderc/compile.h"

#include <errno.h>
#include <getopt.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#ifdef _WIN32
#include <direct.h>
#include <windows.h>
#define mkdir(path, mode) _mkdir(path)
#else
#include <unistd.h>
#endif

enum {
    EXIT_USAGE = 2,
    PATH_SIZE = 4096,
};

static const char usage[] =
    "Usage: southpaw-shaderc [OPTION]... FILE...\n"
    "Compiles the vertex and pixel shaders in HLSL files, or .spv files, for every back end.\n"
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
    "      --glslc PROGRAM        Default: glslc, on the PATH.\n"
    "      --spirv-opt PROGRAM    Default: spirv-opt, on the PATH.\n"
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
    {"spirv-opt", required_argument, NULL, 's'},
    {"help", no_argument, NULL, 'h'},
    {"version", no_argument, NULL, 'v'},
    {0},
};

// Returns an exit status, or -1 to carry on.
static int read_option(int letter, sp_compile_options *options)
{
    switch (letter) {
    case 'o':
        options->output_folder = optarg;
        return -1;
    case 'I':
        return sp_text_list_add(&options->include_folders, optarg) ? -1 : EXIT_FAILURE;
    case 'D':
        return sp_text_list_add(&options->defines, optarg) ? -1 : EXIT_FAILURE;
    case 'e':
        return sp_text_list_add(&options->entry_points, optarg) ? -1 : EXIT_FAILURE;
    case 'p':
        options->prefix = optarg;
        return -1;
    case 'k':
        options->keep = true;
        return -1;
    case 'g':
        options->glslc = optarg;
        return -1;
    case 's':
        options->spirv_opt = optarg;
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

// The built-in HLSL is installed in ../include, as seen from this program.
static bool add_built_in_includes(sp_text_list *folders)
{
    char program[PATH_SIZE] = {0};
#ifdef _WIN32
    bool found = GetModuleFileNameA(NULL, program, sizeof program - 1) > 0;
    const char *slash = strrchr(program, '\\');
#else
    bool found = readlink("/proc/self/exe", program, sizeof program - 1) > 0;
    const char *slash = strrchr(program, '/');
#endif
    static const char *const places[] = {"include", "include/southpaw/hlsl"};
    bool ok = true;
    for (int i = 0; ok && found && slash && i < 2; i++) {
        sp_text folder = {0};
        sp_text_print(&folder, "%.*s/../%s", (int)(slash - program), program, places[i]);
        ok = !folder.failed && sp_text_list_add(folders, folder.bytes);
        sp_text_free(&folder);
    }
    return ok;
}

static bool make_folders(const char *path)
{
    sp_text part = {0};
    bool ok = true;
    for (const char *at = path; ok && *at; at++) {
        sp_text_append(&part, at, 1);
        struct stat status;
        if ((at[1] == '/' || at[1] == '\0') && stat(sp_text_string(&part), &status) != 0) {
            ok = mkdir(sp_text_string(&part), 0777) == 0 || errno == EEXIST ||
                 sp_fail("%s: %s", path, strerror(errno));
        }
    }
    sp_text_free(&part);
    return ok;
}

static int compile_files(char *const *paths, int count, sp_compile_options *options)
{
    if (count == 0 || !options->output_folder[0]) {
        fputs(usage, stderr);
        return EXIT_USAGE;
    }
    sp_text warnings = {0};
    bool ok =
        add_built_in_includes(&options->include_folders) && make_folders(options->output_folder);
    for (int i = 0; ok && i < count; i++) {
        ok = sp_compile_file(paths[i], options, &warnings);
    }
    fprintf(stderr, "%s%s%s", sp_text_string(&warnings), ok ? "" : sp_error(), ok ? "" : "\n");
    sp_text_free(&warnings);
    return ok ? EXIT_SUCCESS : EXIT_FAILURE;
}

int main(int argc, char **argv)
{
    sp_compile_options options = {.output_folder = ".", .glslc = "glslc", .spirv_opt = "spirv-opt"};
    int status = -1;
    while (status < 0) {
        int letter = getopt_long(argc, argv, "o:I:D:e:h", long_options, NULL);
        status = letter < 0 ? compile_files(argv + optind, argc - optind, &options)
                            : read_option(letter, &options);
    }
    sp_text_list_free(&options.include_folders);
    sp_text_list_free(&options.defines);
    sp_text_list_free(&options.entry_points);
    return status;
}
