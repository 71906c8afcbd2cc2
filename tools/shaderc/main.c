// southpaw-shaderc: compiles HLSL into C that serves all three back ends.
#include "base/file.h"
#include "base/options.h"
#include "shaderc/compile.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>

// A warning already has its file, line and severity.
static void print_warning(void *user, sp_log_level level, const char *message)
{
    (void)user;
    (void)level;
    fprintf(stderr, "%s\n", message);
}

static int compile_files(char *const *paths, int count, const sp_compile_options *options)
{
    bool ok = sp_file_make_folders(options->output_folder, strlen(options->output_folder));
    for (int i = 0; ok && i < count; i++) {
        ok = sp_compile_file(paths[i], options);
    }
    if (!ok) {
        fprintf(stderr, "%s\n", sp_error());
    }
    return ok ? EXIT_SUCCESS : EXIT_FAILURE;
}

typedef struct request {
    sp_compile_options options;
    sp_word_list folders;
    sp_word_list defines;
    sp_word_list entries;
    const char *ignored;
    bool version;
} request;

static sp_command_line describe_command(request *asked)
{
    sp_compile_options *options = &asked->options;
    const sp_value_kind *text = &sp_text_value;
    const sp_value_kind *words = &sp_words_value;
    return (sp_command_line){
        .program = "southpaw-shaderc",
        .arguments_help = "FILE...",
        .summary = "Compiles the shaders in HLSL files, or .spv files, for every back end.\n\n"
                   "For each FILE it writes FILE.h to include; FILE.main.c, FILE.avx2.c and "
                   "FILE.avx512.c to\n"
                   "compile; and FILE.d, which lists for make the files that were read.",
        .max_arguments = INT_MAX,
        .any_values = true,
        .options =
            {
                {"output", "Where to write. Default: the current folder", &options->output_folder,
                 text, "FOLDER", 'o'},
                {"include", "Look for included files here too", &asked->folders, words, "FOLDER",
                 'I'},
                {"define", "Define a macro", &asked->defines, words, "NAME[=VALUE]", 'D'},
                {"entry", "Compile this entry point; may be repeated. Default: all",
                 &asked->entries, words, "NAME", 'e'},
                {"prefix", "Begin the names in the header with this", &options->prefix, text,
                 "TEXT"},
                {"keep", "Keep each entry point's SPIR-V to inspect, as FILE.NAME.spv",
                 &options->keep},
                {"glslc", "Ignored: no other program is run", &asked->ignored, text, "PROGRAM"},
                {"spirv-opt", "Ignored too", &asked->ignored, text, "PROGRAM"},
                {"version", "Show the version", &asked->version},
            },
    };
}

static int run(request *asked, sp_command_line *line, int argc, char **argv)
{
    bool is_read = sp_read_command_line(line, argc, argv);
    if (asked->version) {
        printf("southpaw-shaderc %d.%d.%d\n", SP_VERSION_MAJOR, SP_VERSION_MINOR, SP_VERSION_PATCH);
        return EXIT_SUCCESS;
    }
    if (!is_read) {
        if (line->status != EXIT_SUCCESS) {
            fprintf(stderr, "southpaw-shaderc: %s (see --help)\n", line->error);
        }
        return line->status;
    }
    if (line->argument_count == 0 || !*asked->options.output_folder) {
        sp_print_help(line, stderr);
        return SP_EXIT_USAGE;
    }
    asked->options.include_folders = asked->folders.words;
    asked->options.defines = asked->defines.words;
    asked->options.entry_points = asked->entries.words;
    return compile_files(line->arguments, line->argument_count, &asked->options);
}

int main(int argc, char **argv)
{
    request asked = {{.output_folder = ".", .logger = {print_warning}}};
    sp_command_line line = describe_command(&asked);
    int status = run(&asked, &line, argc, argv);
    sp_command_line_free(&line);
    return status;
}
