// southpaw info
#include "command.h"
#include "isolate.h"
#include "options.h"

#include <southpaw/model.h>

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

typedef struct request {
    const char *path;
    bool json;
    bool z_up;
} request;

// Adding zero turns -0 into 0.
static void print_point(const char *before, sp_vec3 point, const char *between, const char *after)
{
    printf("%s%.7g%s%.7g%s%.7g%s", before, point.x + 0.0, between, point.y + 0.0, between,
           point.z + 0.0, after);
}

static int describe_model(const void *user)
{
    const request *asked = user;
    sp_model_info info;
    if (!sp_model_inspect(asked->path, &(sp_model_desc){.z_up = asked->z_up, .logger = WARNINGS},
                          &info)) {
        return report("%s", sp_error());
    }
    if (asked->json) {
        printf("{\"kind\": \"model\", \"triangles\": %" PRId64 ", ", info.triangles);
        print_point("\"bounds\": {\"min\": [", info.bounds.min, ", ", "], ");
        print_point("\"max\": [", info.bounds.max, ", ", "]}, ");
        printf("\"nodes\": %d, \"meshes\": %d, \"materials\": %d}\n", info.nodes, info.meshes,
               info.materials);
    } else {
        printf("kind: model\ntriangles: %" PRId64 "\n", info.triangles);
        print_point("bounds:\n  min: ", info.bounds.min, " ", "\n");
        print_point("  max: ", info.bounds.max, " ", "\n");
        printf("nodes: %d\nmeshes: %d\nmaterials: %d\n", info.nodes, info.meshes, info.materials);
    }
    return EXIT_SUCCESS;
}

static int describe_texture(const request *asked)
{
    sp_image *image = sp_image_load(asked->path);
    if (!image) {
        return report("%s", sp_error());
    }
    int faces = image->cube ? 6 : 1;
    printf(
        asked->json
            ? "{\"kind\": \"texture\", \"width\": %d, \"height\": %d, \"format\": \"%s\", "
              "\"mips\": %d, \"faces\": %d, \"layers\": %d"
            : "kind: texture\nwidth: %d\nheight: %d\nformat: %s\nmips: %d\nfaces: %d\nlayers: %d",
        image->width, image->height, sp_format_describe(image->format)->name, image->mips, faces,
        image->depth ? image->depth : image->layers / faces);
    if (image->depth) {
        printf(asked->json ? ", \"depth\": %d" : "\ndepth: %d", image->depth);
    }
    puts(asked->json ? "}" : "");
    sp_image_destroy(image);
    return EXIT_SUCCESS;
}

static bool is_texture(const char *path)
{
    static const char *const EXTENSIONS[] = {".dds", ".png", ".jpg", ".jpeg", ".tga", ".bmp", NULL};
    const char *const *extension = EXTENSIONS;
    while (*extension && !has_extension(path, *extension)) {
        extension++;
    }
    return *extension != NULL;
}

int run_info(int argc, char **argv)
{
    request asked = {0};
    command_line line = {
        .usage = "info [OPTIONS] FILE",
        .summary =
            "Describes a texture (DDS, PNG, JPEG, TGA or BMP) or a model. A model's bounds are\n"
            "in Southpaw's coordinates, in which the file's Z is negated.",
        .min_arguments = 1,
        .max_arguments = 1,
        .options =
            {
                {"json", "Print one JSON object", &asked.json},
                {"z-up", "Stand up a model whose top is +Z", &asked.z_up},
            },
    };
    if (!read_command_line(&line, argc, argv)) {
        return line.status;
    }
    asked.path = line.arguments[0];
    return is_texture(asked.path) ? describe_texture(&asked)
                                  : run_isolated(asked.path, describe_model, &asked);
}
