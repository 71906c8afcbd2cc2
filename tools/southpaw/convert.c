// southpaw convert
#include "command.h"
#include "options.h"

#include <stdlib.h>

enum {
    UNSET = -1
};

typedef struct request {
    const char *input;
    const char *output;
    int mip;
    int layer;
    int face;
    bool keep_format;
} request;

static bool picks_a_level(const request *asked)
{
    return asked->mip != UNSET || asked->layer != UNSET || asked->face != UNSET;
}

static bool check_index(const request *asked, const char *what, int index, int count)
{
    if (index >= count) {
        report("%s: there is no %s %d; the last is %d", asked->input, what, index, count - 1);
    }
    return index < count;
}

// Or a volume's slices.
static int count_layers(const sp_image *image, int mip)
{
    return image->depth >> mip ? image->depth >> mip : image->layers;
}

static bool pick_level(const request *asked, sp_image *image)
{
    int faces = image->cube ? 6 : 1;
    int mip = asked->mip == UNSET ? 0 : asked->mip;
    int layer = asked->layer == UNSET ? 0 : asked->layer;
    int face = asked->face == UNSET ? 0 : asked->face;
    if (!check_index(asked, "mip", mip, image->mips) || !check_index(asked, "face", face, faces) ||
        !check_index(asked, "layer", layer, count_layers(image, mip) / faces)) {
        return false;
    }
    *image = sp_image_level(image, mip, layer * faces + face);
    return true;
}

// The format with the same bytes that a Direct3D 9 header can name, or else RGBA8.
static sp_format classic_format(sp_format format)
{
    switch (format) {
    case SP_FORMAT_BC1:
    case SP_FORMAT_BC1_SRGB:
        return SP_FORMAT_BC1;
    case SP_FORMAT_BC2:
    case SP_FORMAT_BC2_SRGB:
        return SP_FORMAT_BC2;
    case SP_FORMAT_BC3:
    case SP_FORMAT_BC3_SRGB:
        return SP_FORMAT_BC3;
    default:
        return SP_FORMAT_RGBA8;
    }
}

static void warn_of_changes(const request *asked, const sp_image *from, const sp_image *to)
{
    if (to->format != from->format) {
        report("warning: %s: %s was written as %s; see --keep-format", asked->output,
               sp_format_describe(from->format)->name, sp_format_describe(to->format)->name);
    }
    if (count_layers(to, 0) != count_layers(from, 0)) {
        report("warning: %s: only the first layer was written; see --keep-format", asked->output);
    }
}

// Many programs, ImageMagick 6 among them, read only files with a Direct3D 9 header. There is no
// block encoder, so blocks are kept only if they come with their mips.
static bool save_classic_dds(const request *asked, const sp_image *original)
{
    sp_image image = original->depth ? sp_image_level(original, 0, 0) : *original;
    image.layers = image.cube ? 6 : 1;
    sp_image *made = NULL;
    if (image.mips == 1 || classic_format(image.format) == SP_FORMAT_RGBA8) {
        made = sp_image_preview(&image);
        if (made && made->mips == 1) {
            sp_image *top = made;
            made = sp_image_generate_mips(top);
            sp_image_destroy(top);
        }
        if (!made) {
            return false;
        }
        image = *made;
    }
    image.format = classic_format(image.format);
    bool saved = sp_image_save(&image, asked->output);
    if (saved) {
        warn_of_changes(asked, original, &image);
    }
    sp_image_destroy(made);
    return saved;
}

static bool save_exact_dds(const request *asked, const sp_image *image)
{
    if (image->mips > 1 || sp_format_describe(image->format)->block_size > 1) {
        return sp_image_save(image, asked->output);
    }
    sp_image *chain = sp_image_generate_mips(image);
    sp_image *exact = chain ? sp_image_convert(chain, image->format) : NULL;
    bool saved = exact && sp_image_save(exact, asked->output);
    sp_image_destroy(exact);
    sp_image_destroy(chain);
    return saved;
}

static bool save(const request *asked, const sp_image *image)
{
    if (has_extension(asked->output, ".png")) {
        bool has_16_bits = image->format == SP_FORMAT_R16 || image->format == SP_FORMAT_RGBA16;
        return has_16_bits || asked->keep_format ? sp_image_save_precise(image, asked->output)
                                                 : sp_image_save(image, asked->output);
    }
    return asked->keep_format ? save_exact_dds(asked, image) : save_classic_dds(asked, image);
}

static int convert(const request *asked, sp_image image)
{
    if (picks_a_level(asked) && !pick_level(asked, &image)) {
        return EXIT_FAILURE;
    }
    return save(asked, &image) ? EXIT_SUCCESS
                               : report("cannot convert %s: %s", asked->input, sp_error());
}

static bool parse_face(const sp_value_kind *kind, const char *text, void *value)
{
    return sp_read_choice(kind, text, value) || sp_read_integers(kind, text, value);
}

static const sp_value_kind FACE_VALUE = {
    parse_face, "FACE", "+x, -x, +y, -y, +z, -z or a number",
    0,          5,      .choices = (const char *const[]){"+x", "-x", "+y", "-y", "+z", "-z", NULL}};

int run_convert(int argc, char **argv)
{
    request asked = {.mip = UNSET, .layer = UNSET, .face = UNSET};
    sp_command_line line = {
        .program = "southpaw convert",
        .arguments_help = "IN OUT",
        .summary = "Converts any image that Southpaw reads. OUT.png gets the top mip of the first\n"
                   "face. OUT.dds gets mips, in a form that older readers open too.",
        .min_arguments = 2,
        .max_arguments = 2,
        .options =
            {
                {"mip", "Take this mip, counting from 0", &asked.mip,
                 SP_INTEGER_VALUE(0, INT32_MAX)},
                {"face", "Take this face of a cube: +x, -x, +y, -y, +z or -z", &asked.face,
                 &FACE_VALUE},
                {"layer", "Take this layer of an array or a volume", &asked.layer,
                 SP_INTEGER_VALUE(0, INT32_MAX)},
                {"keep-format", "Keep the format and all layers in a DDS file", &asked.keep_format},
            },
    };
    if (!read_command_line(&line, argc, argv)) {
        return line.status;
    }
    asked.input = line.arguments[0];
    asked.output = line.arguments[1];
    if (!has_extension(asked.output, ".png") && !has_extension(asked.output, ".dds")) {
        report("%s: the name must end in .png or .dds", asked.output);
        return EXIT_USAGE;
    }
    sp_image *image = sp_image_load_precise(asked.input);
    int status = image ? convert(&asked, *image) : report("%s", sp_error());
    sp_image_destroy(image);
    return status;
}
