#include "app/options.h"

#include "app/arguments.h"
#include "base/error.h"
#include "base/memory.h"
#include "base/options.h"
#include "gfx/adapters.h"
#include "input/names.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>

// Standard flags that are applied together. Each is zero, or for the pixel negative, until given.
typedef struct given_flags {
    const char *backend;
    int size[2];
    int traced[2];
    bool lists_adapters;
} given_flags;

// --- The options ---

static sp_command_option convert_option(const sp_option *own)
{
    sp_command_option option = {own->name, own->help ? own->help : "", own->flag,
                                .placeholder = own->value_name};
    if (own->text) {
        option.value = own->text;
        option.kind = &sp_text_value;
    } else if (!own->flag) {
        option.value = own->integer ? (void *)own->integer : own->number;
        option.kind = own->integer ? &sp_integer_value : &sp_number_value;
    }
    return option;
}

static bool add_own_options(sp_command_line *line, const sp_app_desc *desc)
{
    for (int i = 0; i < SP_MAX_APP_OPTIONS && desc->options[i].name; i++) {
        const sp_option *option = &desc->options[i];
        if (!*option->name || *option->name == '-' || sp_has_option(line, option->name)) {
            return sp_fail("sp_app_desc.options[%d].name must be unique, without its dashes", i);
        }
        if (!!option->flag + !!option->text + !!option->integer + !!option->number != 1) {
            return sp_fail("sp_app_desc.options[%d] needs one of flag, text, integer and number",
                           i);
        }
        line->options[i] = convert_option(option);
    }
    return true;
}

static bool read_samples(const sp_value_kind *kind, const char *text, void *value)
{
    const int *samples = value;
    return sp_read_integers(kind, text, value) && (*samples == 1 || *samples == 4);
}

// A program's option hides a standard one of its name, so a new standard flag breaks no program.
static void add_standard_options(sp_command_line *line, given_flags *given, sp_settings *settings)
{
    static const sp_value_kind samples = {read_samples, "N", "1 or 4"};
    static const sp_value_kind frames = {sp_read_integers, "N", "a whole number", 1, INT_MAX};
    static const sp_value_kind frame = {sp_read_integers, "FRAME", "a whole number", 0, INT_MAX};
    const sp_value_kind *text = &sp_text_value;
    sp_device_desc *device = &settings->device;
    const sp_command_option standard[] = {
        {"backend", "auto, d3d11, vulkan or cpu (also SOUTHPAW_BACKEND)", &given->backend, text,
         "NAME"},
        {"adapter", "The GPU: part of its name, or its number (also SOUTHPAW_ADAPTER)",
         &device->adapter, text, "NAME"},
        {"list-adapters", "Print the adapters, and exit", &given->lists_adapters},
        {"headless", "Open no window; each frame is 1/60 s", &settings->headless},
        {"size", "The picture's size in pixels", given->size, &sp_size_value},
        {"fullscreen", "Fill the desktop", &settings->fullscreen},
        {"msaa", "Samples a pixel: 1 or 4", &device->samples, &samples},
        {"no-vsync", "Draw as fast as possible", &device->no_vsync},
        {"frames", "Run frames 0 to N-1, then exit", &settings->frames, &frames},
        {"screenshot", "Save the last frame", &settings->screenshot, text, "FILE.png"},
        {"record", "Write an input script", &settings->record, text, "FILE"},
        {"replay", "Play an input script", &settings->replay, text, "FILE"},
        {"audio-out", "Write the sound to a file, and play none", &settings->audio_out, text,
         "FILE.wav"},
        {"save-folder", "Keep saved files there, not in the user's folder", &settings->save_folder,
         text, "DIR"},
        {"threads", "Threads for the cpu back end", &device->threads, &sp_threads_value},
        {"gpu-debug", "Turn on the Direct3D debug layer or Vulkan validation", &device->debug},
        {"lose-device", "Lose the device in that frame, as a driver's update would",
         &settings->lost_frame, &frame},
        {"trace-pixel", "Print what drew that pixel of the last frame, on the cpu back end",
         given->traced, &sp_pixel_value},
    };
    _Static_assert(SP_MAX_APP_OPTIONS + SP_COUNT_OF(standard) < SP_MAX_COMMAND_OPTIONS, "no room");
    sp_command_option *first = line->options;
    while (first->name) {
        first++;
    }
    sp_add_options(line, standard, SP_COUNT_OF(standard));
    first->heading = "Standard options";
}

// --- Checking the values ---

// It overrides the program's choice of back end, and the variable's.
static bool apply_trace(const given_flags *given, sp_settings *settings)
{
    sp_backend *backend = &settings->device.backend;
    if (given->traced[0] < 0) {
        return true;
    }
    if (given->backend && !sp_same_word(given->backend, "auto") && *backend != SP_BACKEND_CPU) {
        return sp_fail("--trace-pixel needs the cpu back end, not %s", sp_backend_name(*backend));
    }
    *backend = SP_BACKEND_CPU;
    settings->device.adapter = NULL;
    settings->traces = true;
    settings->traced_x = given->traced[0];
    settings->traced_y = given->traced[1];
    return true;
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

static bool apply_flags(const given_flags *given, sp_settings *settings)
{
    settings->size_given = given->size[0] != 0;
    if (settings->size_given) {
        settings->device.width = given->size[0];
        settings->device.height = given->size[1];
    }
    return apply_backend(given->backend, &settings->device.backend) &&
           apply_trace(given, settings) &&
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
    settings->recovery_tries = 480;
    settings->lost_frame = -1;
    settings->fullscreen = desc->fullscreen;
    settings->device = (sp_device_desc){
        .backend = desc->backend,
        .adapter = desc->adapter,
        .width = settings->default_width,
        .height = settings->default_height,
        .samples = desc->samples,
        .survive_loss = desc->survive_loss,
    };
    settings->arguments = sp_arguments_copy(desc->argc, desc->argv);
    if (!settings->arguments) {
        return false;
    }
    if (!desc->name && desc->argc > 0) {
        name_after_program(settings, settings->arguments[0]);
    }
    return true;
}

static void print_adapters(void)
{
    sp_adapter adapters[SP_MAX_ADAPTERS];
    int count = sp_adapter_list(adapters, SP_MAX_ADAPTERS);
    for (int i = 0; i < count; i++) {
        const sp_adapter *adapter = &adapters[i];
        printf("%-2d %-7s %-9s %s\n", i, sp_backend_name(adapter->backend),
               adapter->hardware ? "hardware" : "software", adapter->name);
    }
    fflush(stdout);
}

sp_settings_result sp_settings_read(sp_settings *settings, const sp_app_desc *desc)
{
    given_flags given = {.traced = {-1}};
    sp_command_line line = {
        .program = settings->name,
        .arguments_help = desc->arguments_help,
        .summary = desc->summary,
        .min_arguments = desc->min_arguments,
        .max_arguments = desc->max_arguments ? desc->max_arguments : desc->min_arguments,
        .exact = true,
    };
    if (!check_desc(desc) || !apply_desc(settings, desc) || !add_own_options(&line, desc)) {
        return SP_SETTINGS_FAILED;
    }
    add_standard_options(&line, &given, settings);
    bool read = sp_read_command_line(&line, desc->argc, settings->arguments);
    // As with --help, the program's arguments may be missing.
    if (given.lists_adapters) {
        print_adapters();
        return SP_SETTINGS_HELP_SHOWN;
    }
    if (!read) {
        sp_fail("%s", line.error);
        return line.status == EXIT_SUCCESS ? SP_SETTINGS_HELP_SHOWN : SP_SETTINGS_BAD_USAGE;
    }
    settings->positional = line.arguments;
    settings->positional_count = line.argument_count;
    return apply_flags(&given, settings) ? SP_SETTINGS_READY : SP_SETTINGS_BAD_USAGE;
}

void sp_settings_free(sp_settings *settings)
{
    sp_arguments_free(settings->arguments);
}
