// southpaw shade: its command line, and the runs that open no window.
#include "shade.h"

#include "backend.h"
#include "command.h"
#include "trace.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    UNSET = -1
};

typedef struct still {
    const char *output;
    int pixel[2];
    int traced[2];
    int size[2];
    sp_backend backend;
    const char *adapter;
    int threads;
} still;

// --- Without a window ---

static sp_image *draw_picture(shade_effect *effect, const still *wanted, sp_format format,
                              const sp_irect *only)
{
    shade_moment moment = {{effect->asked->time}, {wanted->size[0], wanted->size[1], 1}};
    // With -o as well, the trace is of the saved picture.
    const int *traced = only && wanted->output ? (const int[2]){NOT_TRACED} : wanted->traced;
    sp_image *picture = trace_begin(effect->device, traced, 1)
                            ? effect_capture(effect, &moment, format, only)
                            : NULL;
    if (picture && !trace_print(effect->device, traced)) {
        sp_image_destroy(picture);
        return NULL;
    }
    return picture;
}

static bool save_picture(shade_effect *effect, const still *wanted)
{
    sp_image *picture = draw_picture(effect, wanted, SP_FORMAT_RGBA8, NULL);
    bool saved = picture && sp_image_save(picture, wanted->output);
    sp_image_destroy(picture);
    return saved;
}

static bool print_pixel(shade_effect *effect, const still *wanted)
{
    sp_irect only = {wanted->pixel[0], wanted->pixel[1], 1, 1};
    sp_image *picture = draw_picture(effect, wanted, SP_FORMAT_RGBA32F, &only);
    if (!picture) {
        return false;
    }
    char text[PIXEL_TEXT_SIZE];
    format_pixel(picture, only.x, only.y, text);
    puts(text);
    sp_image_destroy(picture);
    return true;
}

static int run_effect(shade_effect *effect, const still *wanted)
{
    if (!effect->device || !effect_compile(effect, SHADER_WARNINGS)) {
        return report("%s", sp_error());
    }
    effect_follow(effect);
    if (*effect->complaint) {
        return report("%s", effect->complaint);
    }
    bool done = (!wanted->output || save_picture(effect, wanted)) &&
                (wanted->pixel[0] == UNSET || print_pixel(effect, wanted));
    return done ? EXIT_SUCCESS : report("%s", sp_error());
}

static void hear_device(void *user, sp_log_level level, const char *message)
{
    (level == SP_LOG_INFO ? SHADER_WARNINGS : WARNINGS).write(user, level, message);
}

static int shade_still(const shade_request *asked, const still *wanted)
{
    if (wanted->output && !has_extension(wanted->output, ".png")) {
        report("-o: the name must end in .png; found \"%s\"", wanted->output);
        return EXIT_USAGE;
    }
    if (wanted->pixel[0] >= wanted->size[0] || wanted->pixel[1] >= wanted->size[1]) {
        report("--print: %d,%d is outside a picture of %dx%d", wanted->pixel[0], wanted->pixel[1],
               wanted->size[0], wanted->size[1]);
        return EXIT_USAGE;
    }
    sp_device_desc desc = {backend_for_still(wanted->backend, wanted->adapter),
                           1,
                           1,
                           .threads = wanted->threads,
                           .logger = {hear_device},
                           .adapter = wanted->adapter};
    shade_effect effect = {sp_device_create(&desc), asked};
    int status = run_effect(&effect, wanted);
    effect_close(&effect);
    sp_device_destroy(effect.device);
    return status;
}

// --- The command line ---

static bool parse_texture(const sp_value_kind *kind, const char *text, void *value)
{
    const char *equals = strchr(text, '=');
    return equals && equals != text && equals[1] && sp_read_text(kind, text, value);
}

static const sp_value_kind TEXTURE_VALUE = {parse_texture, "NAME=FILE",
                                            "NAME=FILE, such as albedo=brick.png", .repeats = true};

static sp_command_line describe_command(shade_request *asked, still *wanted)
{
    return (sp_command_line){
        .program = "southpaw shade",
        .arguments_help = "FILE.hlsl",
        .summary = "Runs a pixel shader over the whole picture, in a window that follows edits to "
                   "the file.\n"
                   "It receives SV_Position, and TEXCOORD0 from 0 to 1. A compute shader writes "
                   "the picture\n"
                   "as the RWTexture2D<float4> at u0. Constants named time, resolution and mouse "
                   "are filled\n"
                   "in. The window also takes the standard flags, such as --headless, --frames,\n"
                   "--screenshot and --replay. -D, -I, --set and --texture may be repeated.",
        .min_arguments = 1,
        .max_arguments = 1,
        .passes_on = true,
        .options =
            {
                {"output", "Save a PNG file, with no window", &wanted->output, &PATH_VALUE,
                 .letter = 'o'},
                {"print", "Print that pixel as four floats, with no window", wanted->pixel,
                 &sp_pixel_value},
                {"entry", "The shader, if the file has several", &asked->entry, &NAME_VALUE},
                {"define", "Define a macro: NAME or NAME=VALUE", &asked->defines, &sp_words_value,
                 "NAME", 'D'},
                {"include", "Look for includes in this folder", &asked->folders, &sp_words_value,
                 "PATH", 'I'},
                {"set", "Set a constant; the others are 0", &asked->constants, &CONSTANT_VALUE},
                {"texture", "Bind a picture, not decoded from sRGB", &asked->textures,
                 &TEXTURE_VALUE},
                {"time", "The time, or where the window's starts; default 0", &asked->time,
                 &sp_number_value, "SECONDS"},
                {"size", "In pixels; default 800x600", wanted->size, &sp_size_value,
                 .shared = true},
                {"backend", "auto, d3d11, vulkan or cpu", &wanted->backend, &BACKEND_VALUE,
                 .shared = true},
                {"adapter", ADAPTER_HELP, &wanted->adapter, &sp_text_value, "NAME", .shared = true},
                {"threads", "Threads for the cpu back end", &wanted->threads, &sp_threads_value,
                 .shared = true},
                {"trace-pixel", TRACE_HELP, wanted->traced, &sp_pixel_value, .shared = true},
            },
    };
}

// Only the shader's own options say whether the others are for a window.
static int run_request(shade_request *asked, still *wanted, sp_command_line *line)
{
    char **others = (char **)line->passed.words;
    if (!wanted->output && wanted->pixel[0] == UNSET) {
        return shade_in_window(asked, line->passed.count, others);
    }
    line->passes_on = false;
    if (!read_command_line(line, line->passed.count, others)) {
        return line->status;
    }
    if (!trace_prepare(wanted->traced, wanted->size, &wanted->backend)) {
        return EXIT_USAGE;
    }
    asked->path = line->arguments[0];
    return shade_still(asked, wanted);
}

int run_shade(int argc, char **argv)
{
    shade_request asked = {0};
    still wanted = {.pixel = {UNSET, UNSET}, .traced = {NOT_TRACED}, .size = {800, 600}};
    sp_command_line line = describe_command(&asked, &wanted);
    int status =
        read_command_line(&line, argc, argv) ? run_request(&asked, &wanted, &line) : line.status;
    sp_command_line_free(&line);
    return status;
}
