// The files that make up a map: finding, parsing and loading each once.
#include "sprite/tilemap/reader.h"

#include "base/file.h"
#include "base/hash.h"
#include "base/memory.h"

#include <stdlib.h>
#include <string.h>

enum {
    MAX_TEXELS = 1 << 29
};

// Leaves out each "./", and each folder that a "../" undoes.
static void simplify_path(const char *path, char *simple)
{
    size_t length = 0;
    for (int depth = 0; *path;) {
        size_t part = strcspn(path, "/");
        part += path[part] == '/';
        bool up = strncmp(path, "../", 3) == 0;
        if (up && depth) {
            do {
                length--;
            } while (length && simple[length - 1] != '/');
            depth--;
        } else if (strncmp(path, "./", 2) != 0) {
            memcpy(simple + length, path, part);
            length += part;
            depth += !up;
        }
        path += part;
    }
    simple[length] = '\0';
}

bool sp_map_locate(sp_map_reader *reader, const char *name, sp_map_source *source)
{
    const sp_tilemap_desc *desc = reader->desc;
    source->given = NULL;
    for (int i = 0; !source->given && i < desc->file_count; i++) {
        source->given = strcmp(desc->files[i].name, name) == 0 ? &desc->files[i] : NULL;
    }
    if (source->given) {
        snprintf(source->path, sizeof source->path, "%s", desc->path ? desc->path : name);
        snprintf(source->key, sizeof source->key, "%s", name);
    } else if (!desc->path) {
        sp_map_fail(reader, "\"%.200s\" is not among the files given, and the map has no path",
                    name);
    } else if (!reader->failed) {
        const char *confined_to = desc->confined ? desc->path : NULL;
        if (sp_map_check(reader,
                         sp_file_find_named(reader->path, name, confined_to, source->path))) {
            simplify_path(source->path, source->key);
        }
    }
    return !reader->failed;
}

static void explain_malformed(sp_map_reader *reader, const char *text, size_t size,
                              const char *fault, const char *type)
{
    if (text[strspn(text, "\xef\xbb\xbf \t\r\n")] != '<') {
        int line = 1;
        for (const char *c = text; c < fault; c++) {
            line += *c == '\n';
        }
        bool is_text = strlen(text) == size;
        sp_map_fail(reader, "line %d: malformed JSON%s", line, is_text ? "" : " (not UTF-8 text)");
    } else if (strcmp(type, "map") == 0) {
        sp_map_fail(reader, "it is XML, and only JSON is read: in Tiled, choose File > Export As "
                            "and \"JSON map files\", or run `tiled --export-map json "
                            "--embed-tilesets --detach-templates MAP.tmx MAP.tmj`");
    } else {
        sp_map_fail(reader,
                    "it is XML, and only JSON is read: in Tiled, save this %s as JSON and have the "
                    "map use that, or export the map with `tiled --export-map json "
                    "--embed-tilesets --detach-templates MAP OUT.tmj`",
                    type);
    }
}

static cJSON *parse_text(sp_map_reader *reader, const char *text, size_t size, const char *type)
{
    reader->json_bytes += size;
    if (reader->json_bytes > SP_MAX_MAP_FILE_SIZE) {
        sp_map_fail(reader, "the map's JSON passes the limit of %d MiB",
                    SP_MAX_MAP_FILE_SIZE >> 20);
        return NULL;
    }
    const char *end = text;
    cJSON *json = cJSON_ParseWithLengthOpts(text, size + 1, &end, true);
    if (!json) {
        explain_malformed(reader, text, size, end, type);
    }
    const char *actual = sp_json_text(reader, json, "type", type);
    if (strcmp(actual, type) != 0) {
        sp_map_fail(reader, "its \"type\" is \"%.80s\", not \"%s\"", actual, type);
    }
    return json;
}

cJSON *sp_map_parse(sp_map_reader *reader, const char *path, const char *text, const char *type)
{
    size_t size = text ? strlen(text) : 0;
    char *loaded = text ? NULL : sp_file_read(path, SP_MAX_MAP_FILE_SIZE, &size);
    if (!text && !loaded) {
        sp_map_check(reader, false);
        return NULL;
    }
    cJSON *json = parse_text(reader, text ? text : loaded, size, type);
    free(loaded);
    sp_map_blame(reader, "%s", path);
    return json;
}

void sp_map_read_source(sp_map_reader *reader, const sp_map_source *source, const char *type,
                        sp_map_file_reader *read, void *user)
{
    const sp_tilemap_file *given = source->given;
    const char *name = given ? given->name : source->path;
    if (given && !given->json) {
        sp_map_fail(reader, "the file given as \"%s\" has no JSON", name);
        return;
    }
    cJSON *json = sp_map_parse(reader, name, given ? given->json : NULL, type);
    if (!reader->failed) {
        const char *outer = reader->path;
        reader->path = source->path;
        read(reader, json, user);
        reader->path = outer;
        sp_map_blame(reader, "%s", name);
    }
    cJSON_Delete(json);
}

// The entry of a file that is read in a certain way. It is new if it has no image or object, and
// lasts until the next call. NULL on failure.
static sp_named_file *find_file(sp_map_reader *reader, const char *key, uint32_t way)
{
    uint64_t hash = sp_hash_bytes(key, strlen(key)) + way;
    for (size_t i = 0; i < reader->file_count; i++) {
        if (reader->files[i].hash == hash && strcmp(reader->files[i].path, key) == 0) {
            return &reader->files[i];
        }
    }
    if (reader->file_count == SP_MAX_MAP_NAMED_FILES) {
        sp_map_fail(reader, "the map names more than the limit of %d images and templates",
                    SP_MAX_MAP_NAMED_FILES);
    }
    const char *path = sp_map_keep(reader, key);
    if (reader->failed || !sp_map_check(reader, SP_RESERVE(reader->files, reader->file_capacity,
                                                           reader->file_count + 1))) {
        return NULL;
    }
    reader->files[reader->file_count] = (sp_named_file){hash, path};
    return &reader->files[reader->file_count++];
}

const sp_map_object *sp_map_find_template(sp_map_reader *reader, const char *name,
                                          sp_map_file_reader *read)
{
    sp_map_source source;
    bool found = sp_map_locate(reader, name, &source);
    sp_named_file *file = found ? find_file(reader, source.key, 1) : NULL;
    if (!file || file->object) {
        return file ? file->object : NULL;
    }
    sp_map_object *object = sp_map_alloc(reader, 1, sizeof *object);
    file->object = object;
    if (object) {
        sp_map_read_source(reader, &source, "template", read, object);
    }
    return reader->failed ? NULL : object;
}

// 0xRRGGBBff, or 0 for none.
static uint32_t read_color_key(sp_map_reader *reader, const cJSON *owner)
{
    sp_color color = sp_json_color(reader, owner, "transparentcolor", (sp_color){0});
    uint32_t rgb = (uint32_t)(lroundf(color.r * 255) << 16 | lroundf(color.g * 255) << 8 |
                              lroundf(color.b * 255));
    return color.a > 0 ? rgb << 8 | 0xff : 0;
}

static sp_image *without_color(const sp_image *image, uint32_t key)
{
    const uint8_t color[4] = {key >> 24, key >> 16 & 0xff, key >> 8 & 0xff, key & 0xff};
    sp_image *copy = sp_image_preview(image);
    uint8_t(*texels)[4] = copy ? copy->data : NULL;
    for (int i = 0; copy && i < copy->width * copy->height; i++) {
        if (memcmp(texels[i], color, 4) == 0) {
            texels[i][3] = 0;
        }
    }
    return copy;
}

static sp_texture add_texture(sp_tilemap *map, const sp_image *image, uint32_t key,
                              const char *name)
{
    sp_image top = sp_image_level(image, 0, 0);
    sp_image *keyed = key ? without_color(&top, key) : NULL;
    sp_image *ready = key && !keyed ? NULL : sp_image_premultiply(keyed ? keyed : &top);
    sp_texture texture = {0};
    if (ready && SP_RESERVE(map->textures, map->texture_capacity, map->texture_count + 1)) {
        sp_texture_desc desc = {.image = ready, .premultiplied = true, .name = name};
        texture = sp_texture_create(map->device, &desc);
        map->textures[map->texture_count++] = texture;
    }
    sp_image_destroy(ready);
    sp_image_destroy(keyed);
    return texture;
}

static void load_image(sp_map_reader *reader, const sp_map_source *source, uint32_t key,
                       sp_named_file *file)
{
    sp_image *loaded = source->given ? NULL : sp_image_load(source->path);
    const sp_image *image = source->given ? source->given->image : loaded;
    if (source->given && !image) {
        sp_map_fail(reader, "the file given as \"%s\" has no image", source->key);
    }
    if (sp_map_check(reader, image != NULL) && image) {
        file->image.name = file->path;
        file->image.source = (sp_rect){0, 0, (float)image->width, (float)image->height};
        reader->texels += (int64_t)image->width * image->height;
        if (reader->texels > MAX_TEXELS) {
            sp_map_fail(reader, "the map's images pass the limit of %d texels", MAX_TEXELS);
        } else if (reader->map->device) {
            file->image.texture = add_texture(reader->map, image, key, file->path);
            sp_map_check(reader, file->image.texture.id != 0);
            sp_map_blame(reader, "%s", file->path);
        }
    }
    sp_image_destroy(loaded);
}

sp_sprite_frame sp_map_read_image(sp_map_reader *reader, const cJSON *json, const cJSON *owner)
{
    const char *name = sp_json_text(reader, json, "image", "");
    uint32_t key = read_color_key(reader, owner);
    sp_map_source source;
    bool found = *name && sp_map_locate(reader, name, &source);
    sp_named_file *file = found ? find_file(reader, source.key, key) : NULL;
    if (file && !file->image.name) {
        load_image(reader, &source, key, file);
    }
    return file && !reader->failed ? file->image : (sp_sprite_frame){0};
}
