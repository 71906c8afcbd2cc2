// What the files of southpaw shade share. The web's playground is another front to an effect.
#ifndef SOUTHPAW_TOOL_SHADE_H
#define SOUTHPAW_TOOL_SHADE_H

#include "options.h"

#include <southpaw/shader.h>

enum {
    MESSAGE_SIZE = 2048,
    PIXEL_TEXT_SIZE = 4 * 32,
};

typedef struct shade_request {
    const char *path;
    const char *entry;
    sp_word_list defines;
    sp_word_list folders;
    sp_word_list constants; // Each is NAME=1,2,3
    sp_word_list textures;  // Each is NAME=FILE
    float time;
} shade_request;

// What the constants named time, resolution and mouse receive.
typedef struct shade_moment {
    double time[4];
    double resolution[4];
    double mouse[4];
} shade_moment;

// A shader on a device, with all that it reads. Zero, with a device and a request, is empty.
typedef struct shade_effect {
    sp_device *device;
    const shade_request *asked;
    sp_shader *shader;
    sp_pipeline pipeline;
    sp_pipeline show; // For a compute shader, which fills `picture` in place of the target.
    sp_texture picture;
    const sp_shader *latest; // The shader, or its reload, that the rest was made for.
    bool drawable;
    const char *picture_name; // The resource of `latest` that is the picture, if any.
    sp_buffer buffers[SP_MAX_CONSTANT_SLOTS];
    unsigned char *constants[SP_MAX_CONSTANT_SLOTS];
    size_t sizes[SP_MAX_CONSTANT_SLOTS];
    sp_texture textures[SP_MAX_TEXTURE_SLOTS];
    char complaint[MESSAGE_SIZE]; // The first way in which the request does not suit `latest`.
} shade_effect;

// --- shade_effect.c ---

// Prints the compiler's messages, which say themselves how serious they are. What a shader prints
// goes to standard output.
extern const sp_logger SHADER_WARNINGS;

// Compiles the file and puts it in place of the effect's shader. A failure sets sp_error(), and
// leaves the effect as it was.
bool effect_compile(shade_effect *effect, sp_logger warnings);

// Makes what the latest shader reads, and returns true, if that shader is new. See `complaint`.
bool effect_follow(shade_effect *effect);

// Fills the screen, or a target, or with `only` just that part of it. A failure sets sp_error().
bool effect_draw(shade_effect *effect, const shade_moment *moment, sp_texture target,
                 const sp_irect *only);

void effect_close(shade_effect *effect);

// Sets the complaint, unless there is one, and returns false.
__attribute__((format(printf, 2, 3))) bool effect_complain(shade_effect *effect, const char *format,
                                                           ...);

// --- shade_capture.c ---

// As effect_draw(), into a new image of the moment's resolution.
sp_image *effect_capture(shade_effect *effect, const shade_moment *moment, sp_format format,
                         const sp_irect *only);

// Writes a pixel of an RGBA32F image as four numbers that read back exactly.
void format_pixel(const sp_image *picture, int x, int y, char text[PIXEL_TEXT_SIZE]);

// --- shade_constants.c ---

extern const sp_value_kind CONSTANT_VALUE; // sp_word_list

// Writes the moment, and then the request's constants, into the effect's memory.
void effect_fill_constants(shade_effect *effect, const shade_moment *moment);

// --- shade_window.c ---

// The arguments are the file and the standard flags. Returns the exit status.
int shade_in_window(shade_request *asked, int argc, char **argv);

#endif
