// A map's statement in an MTL file: options, and then an image's path, which may hold spaces.
#include "model/obj/library.h"

#include "base/memory.h"
#include "base/path.h"

#include <string.h>

typedef enum option_kind {
    SCALE,
    OFFSET,
    STRENGTH,
    CLAMP,
    RANGE, // A base and a gain.
    TURBULENCE,
    HINT, // For another renderer's filtering or choice of channel.
} option_kind;

typedef struct option {
    const char *name;
    option_kind kind;
    int most_numbers; // With none, it takes one word.
    float defaults[3];
} option;

static const option OPTIONS[] = {
    {"-s", SCALE, 3, {1, 1, 1}}, {"-o", OFFSET, 3},
    {"-bm", STRENGTH, 1, {1}},   {"-clamp", CLAMP},
    {"-mm", RANGE, 2, {0, 1}},   {"-t", TURBULENCE, 3},
    {"-blendu", HINT},           {"-blendv", HINT},
    {"-boost", HINT, 1},         {"-cc", HINT},
    {"-colorspace", HINT},       {"-imfchan", HINT},
    {"-texres", HINT},           {"-type", HINT},
};

// Takes the next word only if it is an option.
static const option *take_option(sp_obj_lexer *lexer)
{
    const char *before = lexer->at;
    sp_obj_word word = sp_obj_take_word(lexer);
    for (size_t i = 0; i < SP_COUNT_OF(OPTIONS); i++) {
        if (sp_obj_word_is(word, OPTIONS[i].name)) {
            return &OPTIONS[i];
        }
    }
    lexer->at = before;
    return NULL;
}

static bool read_option(sp_mtl_reader *reader, const option *given, sp_mtl_map *map)
{
    float numbers[3] = {given->defaults[0], given->defaults[1], given->defaults[2]};
    sp_obj_take_numbers(&reader->lexer, numbers, given->most_numbers);
    sp_obj_word word =
        given->most_numbers ? (sp_obj_word){"", 0} : sp_obj_take_word(&reader->lexer);
    sp_vec2 pair = {numbers[0], numbers[1]};
    if (given->kind == SCALE) {
        map->scale = pair;
    } else if (given->kind == OFFSET) {
        map->offset = pair;
    } else if (given->kind == STRENGTH) {
        map->strength = pair.x;
    } else if (given->kind == CLAMP) {
        map->clamps = sp_obj_word_is(word, "on");
    } else if (given->kind != HINT &&
               (pair.x != given->defaults[0] || pair.y != given->defaults[1])) {
        return sp_mtl_leave_out(reader, (sp_obj_word){given->name, strlen(given->name)},
                                "it is not supported");
    }
    return true;
}

static const sp_model_image *make_image(const sp_mtl_library *library, const char *joined,
                                        size_t folder_length)
{
    sp_model_image *image = sp_arena_alloc(library->arena, 1, sizeof *image);
    if (image) {
        bool is_beside = folder_length && sp_model_has_part(library->source, joined);
        image->name = joined + folder_length;
        image->path = is_beside ? joined : image->name;
    }
    return image;
}

// A path starts from the MTL file's folder if the image is there, and otherwise from the model's.
static const sp_model_image *find_image(sp_mtl_reader *reader, sp_obj_word path)
{
    sp_mtl_library *library = reader->library;
    size_t folder_length = (size_t)(sp_path_name(reader->path) - reader->path);
    sp_text joined = {0};
    sp_text_append(&joined, reader->path, folder_length);
    sp_text_append(&joined, path.start, path.length);
    sp_obj_name *known = NULL;
    if (joined.failed) {
        sp_fail("out of memory");
    } else {
        known = sp_obj_find_name(&library->image_paths, (sp_obj_word){joined.bytes, joined.length},
                                 library->arena);
    }
    sp_text_free(&joined);
    if (known && !known->item) {
        known->item = make_image(library, known->text, folder_length);
    }
    return known ? known->item : NULL;
}

bool sp_mtl_read_map(sp_mtl_reader *reader, sp_obj_word keyword, sp_mtl_map *map)
{
    *map = (sp_mtl_map){.scale = {1, 1}, .strength = 1};
    for (const option *given; (given = take_option(&reader->lexer));) {
        if (!read_option(reader, given, map)) {
            return false;
        }
    }
    sp_obj_word path = sp_obj_take_path(&reader->lexer);
    if (!path.length) {
        return sp_mtl_leave_out(reader, keyword, "it names no file");
    }
    map->image = find_image(reader, path);
    return map->image != NULL;
}
