// southpaw info
#include "command.h"
#include "isolate.h"
#include "options.h"

#include <southpaw/model.h>

#include <cjson/cJSON.h>

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

typedef struct request {
    const char *path;
    bool json;
    bool z_up;
    const char *scene;
} request;

// Adding zero turns -0 into 0.
static void print_point(const char *before, sp_vec3 point, const char *between, const char *after)
{
    printf("%s%.7g%s%.7g%s%.7g%s", before, point.x + 0.0, between, point.y + 0.0, between,
           point.z + 0.0, after);
}

// As a JSON string, which also keeps a name's control characters from the terminal.
static bool print_name(const char *name)
{
    cJSON *string = cJSON_CreateStringReference(name);
    char *text = cJSON_PrintUnformatted(string);
    bool printed = text != NULL;
    fputs(printed ? text : "", stdout);
    cJSON_free(text);
    cJSON_Delete(string);
    return printed;
}

// An empty list is left out.
static bool print_list(const sp_model *model, sp_model_list list, const char *title, bool json)
{
    int count = sp_model_count(model, list);
    if (count == 0) {
        return true;
    }
    printf(json ? ", \"%s\": [" : "\n%s:", title);
    for (int i = 0; i < count; i++) {
        if (json) {
            printf("%s{\"name\": ", i ? ", " : "");
        } else {
            printf("\n  %d: ", i);
        }
        if (!print_name(sp_model_name(model, list, i))) {
            return false;
        }
        if (list == SP_MODEL_CLIPS) {
            printf(json ? ", \"duration\": %.7g" : ", %.7g s", sp_model_clip_duration(model, i));
        }
        fputs(json ? "}" : "", stdout);
    }
    fputs(json ? "]" : "", stdout);
    return true;
}

static void print_counts(const sp_model_info *info, bool json)
{
    if (json) {
        printf("{\"kind\": \"model\", \"triangles\": %" PRId64 ", ", info->triangles);
        print_point("\"bounds\": {\"min\": [", info->bounds.min, ", ", "], ");
        print_point("\"max\": [", info->bounds.max, ", ", "]}");
    } else {
        printf("kind: model\ntriangles: %" PRId64 "\n", info->triangles);
        print_point("bounds:\n  min: ", info->bounds.min, " ", "\n");
        print_point("  max: ", info->bounds.max, " ", "");
    }
    const struct {
        const char *title;
        int64_t count;
        bool is_always_shown;
    } rows[] = {
        {"nodes", info->nodes, true},
        {"meshes", info->meshes, true},
        {"materials", info->materials, true},
        {"lines", info->lines},
        {"points", info->points},
        {"joints", info->joints},
        {"morph_targets", info->morph_targets},
    };
    for (size_t i = 0; i < sizeof rows / sizeof *rows; i++) {
        if (rows[i].count > 0 || rows[i].is_always_shown) {
            printf(json ? ", \"%s\": %" PRId64 : "\n%s: %" PRId64, rows[i].title, rows[i].count);
        }
    }
}

static int describe_model(const void *user)
{
    static const char *const TITLES[] = {
        [SP_MODEL_CLIPS] = "clips",       [SP_MODEL_CAMERAS] = "cameras",
        [SP_MODEL_LIGHTS] = "lights",     [SP_MODEL_SCENES] = "scenes",
        [SP_MODEL_VARIANTS] = "variants",
    };
    const request *asked = user;
    sp_model_desc desc = {.z_up = asked->z_up, .logger = WARNINGS, .scene = asked->scene};
    sp_model *model = sp_model_read(asked->path, &desc);
    if (!model) {
        return report("%s", sp_error());
    }
    sp_model_info info = sp_model_describe(model);
    print_counts(&info, asked->json);
    bool printed = true;
    for (size_t list = 0; printed && list < sizeof TITLES / sizeof *TITLES; list++) {
        printed = print_list(model, (sp_model_list)list, TITLES[list], asked->json);
    }
    puts(asked->json ? "}" : "");
    sp_model_destroy(model);
    return printed ? EXIT_SUCCESS : report("out of memory");
}

static int describe_texture(const request *asked)
{
    sp_image *image = sp_image_load_precise(asked->path);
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
    // Those that are not read too, so that they are refused by name.
    static const char *const EXTENSIONS[] = {
        ".dds", ".png",  ".jpg", ".jpeg", ".tga", ".bmp",  ".hdr",  ".webp", ".gif",
        ".tif", ".tiff", ".psd", ".exr",  ".ktx", ".ktx2", ".avif", ".heic", ".jxl",
        ".ico", ".qoi",  ".svg", ".pnm",  ".pbm", ".pgm",  ".ppm",  NULL};
    const char *const *extension = EXTENSIONS;
    while (*extension && !has_extension(path, *extension)) {
        extension++;
    }
    return *extension != NULL;
}

int run_info(int argc, char **argv)
{
    request asked = {0};
    sp_command_line line = {
        .program = "southpaw info",
        .arguments_help = "FILE",
        .summary =
            "Describes a texture (DDS, PNG, JPEG, TGA, BMP, WebP or HDR) or a model, with its "
            "clips.\n"
            "A model's bounds are in Southpaw's coordinates, in which the file's Z is negated.",
        .min_arguments = 1,
        .max_arguments = 1,
        .options =
            {
                {"json", "Print one JSON object", &asked.json},
                {"scene", "One of the file's scenes, by name or number", &asked.scene, &NAME_VALUE},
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
