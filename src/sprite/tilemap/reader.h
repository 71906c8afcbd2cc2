// Reading a map. Names in quotes are those of "JSON Map Format", in Tiled's manual.
//
// The first failure sticks: after it, the calls here leave sp_error() alone and return something
// harmless, so that a function reads all its fields and then checks once.
#ifndef SP_SPRITE_TILEMAP_READER_H
#define SP_SPRITE_TILEMAP_READER_H

#include "base/error.h"
#include "base/path.h"
#include "sprite/tilemap/map.h"

#include <cjson/cJSON.h>

enum {
    SP_MAX_MAP_TILESETS = 1024,
    SP_MAX_MAP_NAMED_FILES = 16384,
    SP_MAX_MAP_WARNINGS = 32,
};

// An image or a template, which is read once however often it is named.
typedef struct sp_named_file {
    uint64_t hash; // Of its path, and of how it was read.
    const char *path;
    sp_sprite_frame image;
    const sp_map_object *object;
} sp_named_file;

typedef struct sp_map_reader {
    const sp_tilemap_desc *desc;
    sp_tilemap *map;
    const char *path; // Of the file that is being read.
    bool failed;

    sp_named_file *files;
    size_t file_count;
    size_t file_capacity;

    // What counts towards the limits.
    size_t json_bytes;
    int64_t cells;
    int64_t tiles;
    int64_t texels;

    uint64_t warnings[SP_MAX_MAP_WARNINGS];
    int warning_count;
} sp_map_reader;

// --- json.c ---

SP_PRINTF(2) void sp_map_fail(sp_map_reader *reader, const char *format, ...);

// Takes a call's own failure as the reader's. Returns whether all is still well.
bool sp_map_check(sp_map_reader *reader, bool ok);

// Puts where it happened before a failure's message.
SP_PRINTF(2) void sp_map_blame(sp_map_reader *reader, const char *format, ...);

// Logs a warning, unless it has been given.
SP_PRINTF(2) void sp_map_warn(sp_map_reader *reader, const char *format, ...);

// Zeroed memory that the map owns; NULL on failure.
void *sp_map_alloc(sp_map_reader *reader, size_t count, size_t size);

// A copy that the map owns; "" on failure.
const char *sp_map_keep(sp_map_reader *reader, const char *text);

// Runs over the elements of an array, which may be NULL, until something fails.
#define SP_MAP_EACH(reader, item, array)                                                           \
    for (const cJSON *(item) = (array) ? (array)->child : NULL; (item) && !(reader)->failed;       \
         (item) = (item)->next)

// Fails unless `json` is an object, and warns of each of its keys that is not a word of `known`.
void sp_json_expect(sp_map_reader *reader, const cJSON *json, const char *what, const char *known);

// These read a member, and fail if it has another type or is out of range. Where it is absent or
// null they return NULL or `fallback`.
const cJSON *sp_json_member(const cJSON *json, const char *key);
const cJSON *sp_json_array(sp_map_reader *reader, const cJSON *json, const char *key);
const cJSON *sp_json_object(sp_map_reader *reader, const cJSON *json, const char *key);
bool sp_json_bool(sp_map_reader *reader, const cJSON *json, const char *key, bool fallback);
float sp_json_float(sp_map_reader *reader, const cJSON *json, const char *key, float fallback);
sp_vec2 sp_json_pair(sp_map_reader *reader, const cJSON *json, const char *x, const char *y,
                     sp_vec2 fallback);
sp_color sp_json_color(sp_map_reader *reader, const cJSON *json, const char *key,
                       sp_color fallback);
uint32_t sp_json_gid(sp_map_reader *reader, const cJSON *value);

// A fallback below `least` makes the member required.
int sp_json_int(sp_map_reader *reader, const cJSON *json, const char *key, int least, int fallback);

// The first lasts as long as the JSON, and the second as long as the map.
const char *sp_json_text(sp_map_reader *reader, const cJSON *json, const char *key,
                         const char *fallback);
const char *sp_json_name(sp_map_reader *reader, const cJSON *json, const char *key,
                         const char *fallback);

// Which of the words of `choices` a member is, counting from 0.
int sp_json_choice(sp_map_reader *reader, const cJSON *json, const char *key, const char *choices,
                   int fallback);

// The "class" or "type" of a tile or an object.
const char *sp_json_class(sp_map_reader *reader, const cJSON *json, const char *fallback);

// --- read_files.c ---

// A file that the one being read names.
typedef struct sp_map_source {
    const sp_tilemap_file *given;
    char path[SP_PATH_SIZE];
    char key[SP_PATH_SIZE]; // The same by whatever way it was named.
} sp_map_source;

bool sp_map_locate(sp_map_reader *reader, const char *name, sp_map_source *source);

// Parses `text`, or else the file at `path`, which must be of this "type". The caller deletes it.
cJSON *sp_map_parse(sp_map_reader *reader, const char *path, const char *text, const char *type);

// Parses a file, and calls `read` with it as the one being read.
typedef void sp_map_file_reader(sp_map_reader *reader, const cJSON *json, void *user);
void sp_map_read_source(sp_map_reader *reader, const sp_map_source *source, const char *type,
                        sp_map_file_reader *read, void *user);

// The whole of the "image" that `json` names, without the "transparentcolor" of `owner`. Zero if
// it names none.
sp_sprite_frame sp_map_read_image(sp_map_reader *reader, const cJSON *json, const cJSON *owner);

// The object of a template, read by `read` if this is the first time. NULL on failure.
const sp_map_object *sp_map_find_template(sp_map_reader *reader, const char *name,
                                          sp_map_file_reader *read);

// --- The parts of a map ---

sp_map_properties sp_map_read_properties(sp_map_reader *reader, const cJSON *owner);

void sp_map_read_tilesets(sp_map_reader *reader, const cJSON *json);

// The tile set that a template names, which joins the map if it is new to it. NULL on failure.
const sp_map_tileset *sp_map_need_tileset(sp_map_reader *reader, const char *name);

// The "objects" of a layer, or with a NULL layer those of a tile.
sp_map_object *sp_map_read_objects(sp_map_reader *reader, const cJSON *json,
                                   const sp_map_layer *layer, int *count);

void sp_map_read_layers(sp_map_reader *reader, const cJSON *json);

void sp_map_read_cells(sp_map_reader *reader, const cJSON *json, sp_map_layer *layer);

#endif
