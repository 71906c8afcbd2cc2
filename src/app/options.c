#include "app/options.h"

#include "app/arguments.h"
#include "base/error.h"
#include "base/memory.h"
#include "input/names.h"
#include "input/number.h"

#include <getopt.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    MAX_STANDARD_OPTIONS = 20,
    MAX_OPTIONS = SP_MAX_APP_OPTIONS + MAX_STANDARD_OPTIONS,
    MAX_THREADS = 64,
    // What getopt_long() returns for a positional argument, and for the first option.
    POSITIONAL = 1,
    FIRST_OPTION = 256,
};

typedef struct command_line {
    sp_option options[MAX_OPTIONS]; // The program's, then the standard ones.
    int own_count;
    int count;
    // Standard flags that need more checking than their type gives.
    const char *backend;
    const char *size;
    const char *msaa;
    const char *frames;
    const char *threads;
    const char *trace_pixel;
    bool help;
} command_line;

// --- The options ---

static bool has_option(const command_line *line, const char *name)
{
    for (int i = 0; i < line->count; i++) {
        if (strcmp(line->options[i].name, name) == 0) {
            return true;
        }
    }
    return false;
}

static bool add_own_options(command_line *line, const sp_app_desc *desc)
{
    for (int i = 0; i < SP_MAX_APP_OPTIONS && desc->options[i].name; i++) {
        const sp_option *option = &desc->options[i];
        if (!*option->name || *option->name == '-' || has_option(line, option->name)) {
            return sp_fail("sp_app_desc.options[%d].name must be unique, without its dashes", i);
        }
        if (!!option->flag + !!option->text + !!option->integer + !!option->number != 1) {
            return sp_fail("sp_app_desc.options[%d] needs one of flag, text, integer and number",
                           i);
        }
        line->options[line->count++] = *option;
    }
    line->own_count = line->count;
    return true;
}

// A program's option hides a standard one of its name, so a new standard flag breaks no program.
static void add_standard_options(command_line *line, sp_settings *settings)
{
    const sp_option standard[MAX_STANDARD_OPTIONS] = {
        {"backend", "auto, d3d11, vulkan or cpu (also SOUTHPAW_BACKEND)", "NAME",
         .text = &line->backend},
        {"headless", "Open no window; each frame is 1/60 s", .flag = &settings->headless},
        {"size", "The picture's size in pixels", "WxH", .text = &line->size},
        {"fullscreen", "Fill the desktop", .flag = &settings->fullscreen},
        {"msaa", "Samples a pixel: 1 or 4", "N", .text = &line->msaa},
        {"no-vsync", "Draw as fast as possible", .flag = &settings->device.no_vsync},
        {"frames", "Run frames 0 to N-1, then exit", "N", .text = &line->frames},
        {"screenshot", "Save the last frame", "FILE.png", .text = &settings->screenshot},
        {"record", "Write an input script", "FILE", .text = &settings->record},
        {"replay", "Play an input script", "FILE", .text = &settings->replay},
        {"audio-out", "Write the sound to a file, and play none", "FILE.wav",
         .text = &settings->audio_out},
        {"save-folder", "Keep saved files there, not in the user's folder", "DIR",
         .text = &settings->save_folder},
        {"threads", "Threads for the cpu back end", "N", .text = &line->threads},
        {"gpu-debug", "Turn on the Direct3D debug layer or Vulkan validation",
         .flag = &settings->device.debug},
        {"trace-pixel", "Print what drew that pixel of the last frame, on the cpu back end", "X,Y",
         .text = &line->trace_pixel},
        {"help", "Show this, and exit", .flag = &line->help},
    };
    for (const sp_option *option = standard; option->name; option++) {
        if (!has_option(line, option->name)) {
            line->options[line->count++] = *option;
        }
    }
}

static void print_options(const char *heading, const sp_option *options, int count)
{
    if (count > 0) {
        printf("\n%s:\n", heading);
    }
    for (const sp_option *option = options; option < options + count; option++) {
        int column = printf("  --%s", option->name);
        if (!option->flag) {
            column += printf(" %s", option->value_name ? option->value_name : "VALUE");
        }
        printf("%*s%s\n", column < 24 ? 26 - column : 2, "", option->help ? option->help : "");
    }
}

static void print_help(const command_line *line, const sp_app_desc *desc, const char *name)
{
    printf("Usage: %s [OPTIONS]", name);
    if (desc->arguments_help) {
        printf(" %s", desc->arguments_help);
    }
    printf("\n");
    if (desc->summary) {
        printf("%s\n", desc->summary);
    }
    print_options("Options", line->options, line->own_count);
    print_options("Standard options", line->options + line->own_count,
                  line->count - line->own_count);
}

// --- Reading the arguments ---

static bool store_option(const sp_option *option, const char *value)
{
    if (option->flag) {
        *option->flag = true;
        return true;
    }
    if (!*value || strncmp(value, "--", 2) == 0) {
        return sp_fail("--%s needs a value", option->name);
    }
    if (option->text) {
        *option->text = value;
        return true;
    }
    if (option->integer) {
        return sp_parse_integer(value, option->integer) ||
               sp_fail("--%s: expected a whole number, found \"%s\"", option->name, value);
    }
    return sp_parse_float(value, option->number) ||
           sp_fail("--%s: expected a number, found \"%s\"", option->name, value);
}

// getopt_long() accepts abbreviations, which the next new flag could make ambiguous.
static bool is_spelled_out(const char *argument, const sp_option *option)
{
    return strcspn(argument + 2, "=") == strlen(option->name);
}

static bool take_argument(command_line *line, sp_settings *settings, int code, const char *argument)
{
    if (code == POSITIONAL) {
        settings->positional[settings->positional_count++] = argument;
        return true;
    }
    if (code == 'h') {
        line->help = true;
        return true;
    }
    // MinGW also gives ':' for a value that is not wanted.
    if (code == ':' && !strchr(argument, '=')) {
        return sp_fail("%s needs a value", argument);
    }
    if ((code == '?' || code == ':') && optopt >= FIRST_OPTION) {
        return sp_fail("--%s takes no value", line->options[optopt - FIRST_OPTION].name);
    }
    if (code < FIRST_OPTION || !is_spelled_out(argument, &line->options[code - FIRST_OPTION])) {
        return sp_fail("unknown option \"%s\"", argument);
    }
    return store_option(&line->options[code - FIRST_OPTION], optarg);
}

static bool take_arguments(command_line *line, sp_settings *settings, int argc)
{
    struct option known[MAX_OPTIONS + 1] = {0};
    for (int i = 0; i < line->count; i++) {
        int takes = line->options[i].flag ? no_argument : required_argument;
        known[i] = (struct option){line->options[i].name, takes, NULL, FIRST_OPTION + i};
    }
    int next = 1;
    optind = 0;
    while (next < argc) {
        int code = getopt_long(argc, settings->arguments, "-:h", known, NULL);
        if (code == -1) {
            break;
        }
        if (!take_argument(line, settings, code, settings->arguments[next])) {
            return false;
        }
        next = optind;
    }
    // What is left follows "--".
    for (next++; next < argc; next++) {
        settings->positional[settings->positional_count++] = settings->arguments[next];
    }
    return true;
}

// --- Checking the values ---

static bool parse_count(const char *text, int most, int *count)
{
    return sp_parse_integer(text, count) && *count >= 1 && *count <= most;
}

static bool apply_count(const char *name, const char *text, int most, int *count)
{
    return !text || parse_count(text, most, count) ||
           sp_fail("--%s: expected a whole number from 1 to %d, found \"%s\"", name, most, text);
}

// Two whole numbers from `least` to `most`, with one of the `separators` between them.
static bool parse_pair(const char *text, const char *separators, int least, int most, int *first,
                       int *second)
{
    size_t length = strcspn(text, separators);
    char start[SP_NUMBER_SIZE];
    snprintf(start, sizeof start, "%.*s", (int)length, text);
    return text[length] && sp_parse_integer(start, first) &&
           sp_parse_integer(text + length + 1, second) && *first >= least && *first <= most &&
           *second >= least && *second <= most;
}

static bool apply_size(const char *text, sp_settings *settings)
{
    sp_device_desc *device = &settings->device;
    settings->size_given = text != NULL;
    return !text ||
           parse_pair(text, "xX", 1, SP_MAX_TEXTURE_SIZE, &device->width, &device->height) ||
           sp_fail("--size: expected WxH, such as 1280x720, each from 1 to %d; found \"%s\"",
                   SP_MAX_TEXTURE_SIZE, text);
}

// It overrides the program's choice of back end, and the variable's.
static bool apply_trace(const command_line *line, sp_settings *settings)
{
    sp_backend *backend = &settings->device.backend;
    if (!line->trace_pixel) {
        return true;
    }
    if (!parse_pair(line->trace_pixel, ",", 0, SP_MAX_TEXTURE_SIZE - 1, &settings->traced_x,
                    &settings->traced_y)) {
        return sp_fail("--trace-pixel: expected X,Y, such as 400,300, each from 0 to %d; found "
                       "\"%s\"",
                       SP_MAX_TEXTURE_SIZE - 1, line->trace_pixel);
    }
    if (line->backend && !sp_same_word(line->backend, "auto") && *backend != SP_BACKEND_CPU) {
        return sp_fail("--trace-pixel needs the cpu back end, not %s", sp_backend_name(*backend));
    }
    *backend = SP_BACKEND_CPU;
    settings->traces = true;
    return true;
}

static bool apply_msaa(const char *text, int *samples)
{
    return !text || (sp_parse_integer(text, samples) && (*samples == 1 || *samples == 4)) ||
           sp_fail("--msaa: expected 1 or 4, found \"%s\"", text);
}

// The device would read the variable too, but the window must know the back end first.
static bool apply_backend(const char *text, sp_backend *backend)
{
    if (text && !sp_backend_parse(text, backend)) {
        return sp_fail("--backend: %s", sp_error());
    }
    const char *variable = getenv("SOUTHPAW_BACKEND");
    return *backend != SP_BACKEND_AUTO || !variable || !*variable ||
           sp_backend_parse(variable, backend) || sp_fail("SOUTHPAW_BACKEND: %s", sp_error());
}

static bool has_extension(const char *path, const char *extension)
{
    const char *dot = strrchr(path, '.');
    return dot && sp_same_word(dot, extension);
}

static bool check_extension(const char *name, const char *path, const char *extension)
{
    return !path || has_extension(path, extension) ||
           sp_fail("--%s: the name must end in %s, found \"%s\"", name, extension, path);
}

static bool check_positional(const sp_settings *settings, const sp_app_desc *desc)
{
    int most = desc->max_arguments ? desc->max_arguments : desc->min_arguments;
    if (settings->positional_count > most) {
        return sp_fail("unexpected argument \"%s\"", settings->positional[most]);
    }
    return settings->positional_count >= desc->min_arguments ||
           sp_fail("missing %s", desc->arguments_help ? desc->arguments_help : "an argument");
}

static bool apply_values(const command_line *line, sp_settings *settings)
{
    return apply_backend(line->backend, &settings->device.backend) && apply_trace(line, settings) &&
           apply_size(line->size, settings) && apply_msaa(line->msaa, &settings->device.samples) &&
           apply_count("frames", line->frames, INT_MAX, &settings->frames) &&
           apply_count("threads", line->threads, MAX_THREADS, &settings->device.threads) &&
           check_extension("screenshot", settings->screenshot, ".png") &&
           check_extension("audio-out", settings->audio_out, ".wav");
}

// --- The descriptor ---

static bool check_desc(const sp_app_desc *desc)
{
    if (desc->argc < 0 || (desc->argc > 0 && !desc->argv)) {
        return sp_fail("sp_app_desc.argc is %d, which does not match argv", desc->argc);
    }
    if (desc->min_arguments < 0 ||
        (desc->max_arguments && desc->max_arguments < desc->min_arguments)) {
        return sp_fail("sp_app_desc.min_arguments must be from 0 to max_arguments");
    }
    if ((unsigned)desc->width > SP_MAX_TEXTURE_SIZE ||
        (unsigned)desc->height > SP_MAX_TEXTURE_SIZE) {
        return sp_fail("sp_app_desc.width and height must be from 0 to %d", SP_MAX_TEXTURE_SIZE);
    }
    return true;
}

static void name_after_program(sp_settings *settings, const char *path)
{
    const char *name = path;
    for (; *path; path++) {
        if (*path == '/' || *path == '\\') {
            name = path + 1;
        }
    }
    size_t length = strlen(name) - (has_extension(name, ".exe") ? strlen(".exe") : 0);
    snprintf(settings->name, sizeof settings->name, "%.*s", (int)length, name);
}

static bool apply_desc(sp_settings *settings, const sp_app_desc *desc)
{
    snprintf(settings->name, sizeof settings->name, "%s", desc->name ? desc->name : "southpaw");
    settings->default_width = desc->width ? desc->width : 800;
    settings->default_height = desc->height ? desc->height : 600;
    settings->headless = desc->headless;
    settings->fullscreen = desc->fullscreen;
    settings->device = (sp_device_desc){
        .backend = desc->backend,
        .width = settings->default_width,
        .height = settings->default_height,
        .samples = desc->samples,
    };
    settings->arguments = sp_arguments_copy(desc->argc, desc->argv);
    settings->positional = sp_alloc((size_t)desc->argc + 1, sizeof *settings->positional);
    if (!settings->arguments || !settings->positional) {
        return false;
    }
    if (!desc->name && desc->argc > 0) {
        name_after_program(settings, settings->arguments[0]);
    }
    return true;
}

sp_settings_result sp_settings_read(sp_settings *settings, const sp_app_desc *desc)
{
    command_line line = {0};
    if (!check_desc(desc) || !apply_desc(settings, desc) || !add_own_options(&line, desc)) {
        return SP_SETTINGS_FAILED;
    }
    add_standard_options(&line, settings);
    if (!take_arguments(&line, settings, desc->argc)) {
        return SP_SETTINGS_BAD_USAGE;
    }
    if (line.help) {
        print_help(&line, desc, settings->name);
        return SP_SETTINGS_HELP_SHOWN;
    }
    bool valid = apply_values(&line, settings) && check_positional(settings, desc);
    return valid ? SP_SETTINGS_READY : SP_SETTINGS_BAD_USAGE;
}

void sp_settings_free(sp_settings *settings)
{
    sp_arguments_free(settings->arguments);
    free(settings->positional);
}
