// A map's own fields, and the order in which its parts are read.
#include "sprite/tilemap/reader.h"

#include "base/memory.h"

#include <stdlib.h>

static const char map_keys[] =
    "backgroundcolor class compressionlevel editorsettings height hexsidelength infinite layers "
    "nextlayerid nextobjectid orientation parallaxoriginx parallaxoriginy properties renderorder "
    "staggeraxis staggerindex tiledversion tileheight tilesets tilewidth type version width";

// Tiled rounds the sides of staggered cells down to even numbers.
static void read_stagger(sp_map_reader *reader, const cJSON *json, int *width, int *height)
{
    sp_tilemap *map = reader->map;
    map->stagger_x = sp_json_choice(reader, json, "staggeraxis", "y x", 0);
    map->stagger_even = sp_json_choice(reader, json, "staggerindex", "odd even", 0);
    if (map->info.orientation == SP_MAP_HEXAGONAL) {
        map->hexagon_side = sp_json_int(reader, json, "hexsidelength", 0, 0);
    }
    if (*width < 2 || *height < 2 || map->hexagon_side > (map->stagger_x ? *width : *height)) {
        sp_map_fail(reader, "cells of %dx%d are too small to stagger with a side of %d", *width,
                    *height, map->hexagon_side);
    }
    *width &= ~1;
    *height &= ~1;
}

static void read_grid(sp_map_reader *reader, const cJSON *json)
{
    sp_tilemap *map = reader->map;
    sp_tilemap_info *info = &map->info;
    info->orientation =
        sp_json_choice(reader, json, "orientation", "orthogonal isometric staggered hexagonal", -1);
    info->infinite = sp_json_bool(reader, json, "infinite", false);
    info->columns = sp_json_int(reader, json, "width", 0, -1);
    info->rows = sp_json_int(reader, json, "height", 0, -1);
    int width = sp_json_int(reader, json, "tilewidth", 1, 0);
    int height = sp_json_int(reader, json, "tileheight", 1, 0);
    if (info->orientation >= SP_MAP_STAGGERED) {
        read_stagger(reader, json, &width, &height);
    }
    info->cell_size = (sp_vec2){(float)width, (float)height};
    int order =
        sp_json_choice(reader, json, "renderorder", "right-down right-up left-down left-up", 0);
    map->upward = order % 2;
    map->leftward = order / 2;
    int64_t cells = info->infinite ? 0 : (int64_t)info->columns * info->rows;
    if (cells > SP_MAX_MAP_CELLS) {
        sp_map_fail(reader, "its %dx%d cells pass the limit of %d", info->columns, info->rows,
                    SP_MAX_MAP_CELLS);
    }
    if (cells && !reader->failed) {
        sp_map_check(reader, sp_grid_check_reach(map, (sp_irect){0, 0, info->columns, info->rows}));
    }
}

static void read_map(sp_map_reader *reader, const cJSON *json)
{
    sp_tilemap_info *info = &reader->map->info;
    if (!sp_json_member(json, "layers")) {
        sp_map_fail(reader, "it has no \"layers\", so it is not one of Tiled's maps");
    }
    read_grid(reader, json);
    sp_json_expect(reader, json, "the map", map_keys);
    info->type = sp_json_name(reader, json, "class", "");
    info->background = sp_json_color(reader, json, "backgroundcolor", (sp_color){0});
    info->parallax_origin =
        sp_json_pair(reader, json, "parallaxoriginx", "parallaxoriginy", (sp_vec2){0});
    info->properties = sp_map_read_properties(reader, json);
    sp_map_read_tilesets(reader, json);
    sp_map_read_layers(reader, json);
    sp_map_blame(reader, "%s", reader->path);
}

static bool check_desc(const sp_tilemap_desc *desc)
{
    if (!desc || (!desc->path && !desc->json)) {
        return sp_fail("a tile map needs a path or JSON");
    }
    for (int i = 0; i < desc->file_count; i++) {
        const sp_tilemap_file *file = desc->files ? &desc->files[i] : NULL;
        if (!file || !file->name) {
            return sp_fail("the tile map's file %d has no name", i);
        }
        if (file->image && !(sp_image_size(file->image) && file->image->data)) {
            return sp_fail("the image given as \"%s\" is invalid, or has no data", file->name);
        }
    }
    return true;
}

sp_tilemap *sp_tilemap_create(sp_device *device, const sp_tilemap_desc *desc)
{
    sp_tilemap *map = check_desc(desc) ? sp_alloc(1, sizeof *map) : NULL;
    if (!map) {
        return NULL;
    }
    map->device = device;
    sp_map_reader reader = {desc, map, desc->path ? desc->path : "the tile map"};
    cJSON *json = sp_map_parse(&reader, reader.path, desc->json, "map");
    if (!reader.failed) {
        read_map(&reader, json);
    }
    cJSON_Delete(json);
    free(reader.files);
    if (reader.failed) {
        sp_tilemap_destroy(map);
        return NULL;
    }
    return map;
}

sp_tilemap *sp_tilemap_load(sp_device *device, const char *path)
{
    return sp_tilemap_create(device, &(sp_tilemap_desc){.path = path});
}
