// Tile sets: those cut from one image, and collections of images.
#include "sprite/tilemap/reader.h"

#include <stdlib.h>
#include <string.h>

// These include what only the editor uses, such as Wang sets.
static const char tileset_keys[] =
    "backgroundcolor class columns editorsettings fillmode firstgid grid image imageheight "
    "imagewidth margin name objectalignment properties spacing terrains tilecount tiledversion "
    "tileheight tileoffset tilerendersize tiles tilewidth transformations transparentcolor type "
    "version wangsets";
static const char tile_keys[] = "animation class height id image imageheight imagewidth "
                                "objectgroup probability properties terrain type width x y";

static bool allocate_tiles(sp_map_reader *reader, sp_tileset_data *set, int64_t count)
{
    reader->tiles += count;
    if (reader->tiles > SP_MAX_MAP_TILES) {
        sp_map_fail(reader, "its %lld tiles take the map past the limit of %d", (long long)count,
                    SP_MAX_MAP_TILES);
    }
    set->tiles = sp_map_alloc(reader, (size_t)count, sizeof *set->tiles);
    return set->tiles != NULL;
}

static void add_tile(sp_tileset_data *set, int id, sp_sprite_frame frame)
{
    sp_map_tileset *tileset = set->tileset;
    frame.size = (sp_vec2){frame.source.width, frame.source.height};
    set->tiles[tileset->tile_count++] =
        (sp_tile_data){{tileset->first_gid + (uint32_t)id, id, "", tileset, frame}, set};
}

// As in Tiled, the image decides how many tiles there are, and needs no margin on its far sides.
static void cut_image(sp_map_reader *reader, const cJSON *json, sp_tileset_data *set,
                      sp_sprite_frame image)
{
    int64_t width = sp_json_int(reader, json, "tilewidth", 1, 0);
    int64_t height = sp_json_int(reader, json, "tileheight", 1, 0);
    int64_t margin = sp_json_int(reader, json, "margin", 0, 0);
    int64_t spacing = sp_json_int(reader, json, "spacing", 0, 0);
    sp_rect whole = image.source;
    int64_t columns = ((int64_t)whole.width - margin + spacing) / (width + spacing);
    int64_t rows = ((int64_t)whole.height - margin + spacing) / (height + spacing);
    if (columns < 1 || rows < 1) {
        sp_map_fail(reader, "its %gx%g image holds no whole tile", whole.width, whole.height);
        return;
    }
    int saved_columns = sp_json_int(reader, json, "columns", 0, 0);
    if (saved_columns && saved_columns != columns) {
        sp_map_warn(reader, "the tile set \"%.80s\" was saved with %d columns, but %s has %d",
                    set->tileset->name, saved_columns, image.name, (int)columns);
    }
    bool has_room = allocate_tiles(reader, set, columns * rows);
    for (int id = 0; has_room && id < columns * rows; id++) {
        int64_t x = margin + id % columns * (width + spacing);
        int64_t y = margin + id / columns * (height + spacing);
        image.source = (sp_rect){(float)x, (float)y, (float)width, (float)height};
        add_tile(set, id, image);
    }
}

static sp_sprite_frame read_tile_image(sp_map_reader *reader, const cJSON *json)
{
    sp_sprite_frame frame = sp_map_read_image(reader, json, NULL);
    if (!frame.name) {
        sp_map_fail(reader, "neither it nor its tile set has an \"image\"");
    }
    sp_rect whole = frame.source;
    sp_rect *part = &frame.source;
    part->x = (float)sp_json_int(reader, json, "x", 0, 0);
    part->y = (float)sp_json_int(reader, json, "y", 0, 0);
    part->width = (float)sp_json_int(reader, json, "width", 1, (int)whole.width);
    part->height = (float)sp_json_int(reader, json, "height", 1, (int)whole.height);
    if (part->x + part->width > whole.width || part->y + part->height > whole.height) {
        sp_map_fail(reader, "it lies outside its %gx%g image", whole.width, whole.height);
    }
    return frame;
}

static int compare_tiles(const void *a, const void *b)
{
    return ((const sp_tile_data *)a)->tile.id - ((const sp_tile_data *)b)->tile.id;
}

static void collect_images(sp_map_reader *reader, const cJSON *tiles, sp_tileset_data *set)
{
    if (!allocate_tiles(reader, set, cJSON_GetArraySize(tiles))) {
        return;
    }
    SP_MAP_EACH (reader, json, tiles) {
        int id = sp_json_int(reader, json, "id", 0, -1);
        add_tile(set, id, read_tile_image(reader, json));
        sp_map_blame(reader, "tile %d", id);
    }
    qsort(set->tiles, (size_t)set->tileset->tile_count, sizeof *set->tiles, compare_tiles);
    for (int i = 1; i < set->tileset->tile_count; i++) {
        if (set->tiles[i].tile.id == set->tiles[i - 1].tile.id) {
            sp_map_fail(reader, "two tiles have the id %d", set->tiles[i].tile.id);
        }
    }
}

// Tiled stops for good at a frame that has no duration.
static void read_animation(sp_map_reader *reader, const cJSON *frames, sp_tile_data *tile)
{
    tile->steps = sp_map_alloc(reader, (size_t)cJSON_GetArraySize(frames), sizeof *tile->steps);
    tile->step_count = 0;
    double end = 0;
    SP_MAP_EACH (reader, json, frames) {
        int id = sp_json_int(reader, json, "tileid", 0, -1);
        int duration = sp_json_int(reader, json, "duration", 0, -1);
        const sp_tile_data *shown = sp_tileset_find_tile(tile->set, id);
        if (!shown) {
            sp_map_fail(reader, "its animation shows tile %d, which the tile set lacks", id);
            return;
        }
        end += duration ? (double)duration : INFINITY;
        tile->steps[tile->step_count++] = (sp_tile_step){&shown->tile.frame, end};
    }
}

static void read_tile(sp_map_reader *reader, const cJSON *json, sp_tileset_data *set)
{
    sp_json_expect(reader, json, "a tile", tile_keys);
    int id = sp_json_int(reader, json, "id", 0, -1);
    sp_tile_data *data = sp_tileset_find_tile(set, id);
    if (!data) {
        sp_map_warn(reader, "the tile set \"%.80s\" describes tiles that lie beyond its image",
                    set->tileset->name);
        return;
    }
    sp_map_tile *tile = &data->tile;
    tile->type = sp_json_class(reader, json, "");
    tile->properties = sp_map_read_properties(reader, json);
    const cJSON *shapes = sp_json_object(reader, json, "objectgroup");
    if (shapes) {
        tile->objects = sp_map_read_objects(reader, shapes, NULL, &tile->object_count);
    }
    const cJSON *frames = sp_json_array(reader, json, "animation");
    if (frames) {
        read_animation(reader, frames, data);
    }
    sp_map_blame(reader, "tile %d", id);
}

static sp_vec2 read_object_origin(sp_map_reader *reader, const cJSON *json)
{
    enum {
        BOTTOM_LEFT = 6,
        BOTTOM,
        UNSPECIFIED = 9
    };
    int place = sp_json_choice(
        reader, json, "objectalignment",
        "topleft top topright left center right bottomleft bottom bottomright unspecified",
        UNSPECIFIED);
    if (place == UNSPECIFIED) {
        place = reader->map->info.orientation == SP_MAP_ISOMETRIC ? BOTTOM : BOTTOM_LEFT;
    }
    int row = place / 3;
    return (sp_vec2){(float)(place % 3) / 2, (float)row / 2};
}

static void read_tiles(sp_map_reader *reader, const cJSON *json, sp_tileset_data *set)
{
    const cJSON *tiles = sp_json_array(reader, json, "tiles");
    sp_sprite_frame image = sp_map_read_image(reader, json, json);
    if (image.name) {
        cut_image(reader, json, set, image);
    } else {
        collect_images(reader, tiles, set);
    }
    const cJSON *grid = sp_json_object(reader, json, "grid");
    bool isometric = sp_json_choice(reader, grid, "orientation", "orthogonal isometric", 0);
    SP_MAP_EACH (reader, tile, tiles) {
        read_tile(reader, tile, set);
        if (isometric && sp_json_member(tile, "objectgroup")) {
            sp_map_warn(reader,
                        "the collision shapes of the tile set \"%.80s\" are left in the units of "
                        "its isometric \"grid\"",
                        set->tileset->name);
        }
    }
}

static void read_tileset(sp_map_reader *reader, const cJSON *json, void *user)
{
    sp_tileset_data *set = user;
    sp_map_tileset *tileset = set->tileset;
    sp_json_expect(reader, json, "a tile set", tileset_keys);
    tileset->name = sp_json_name(reader, json, "name", "");
    tileset->type = sp_json_name(reader, json, "class", "");
    tileset->offset =
        sp_json_pair(reader, sp_json_object(reader, json, "tileoffset"), "x", "y", (sp_vec2){0});
    tileset->properties = sp_map_read_properties(reader, json);
    set->object_origin = read_object_origin(reader, json);
    set->fits_grid = sp_json_choice(reader, json, "tilerendersize", "tile grid", 0);
    set->keeps_aspect = sp_json_choice(reader, json, "fillmode", "stretch preserve-aspect-fit", 0);
    read_tiles(reader, json, set);
    int count = tileset->tile_count;
    if (tileset->first_gid > SP_TILE_NUMBER_MASK ||
        (count && set->tiles[count - 1].tile.gid > SP_TILE_NUMBER_MASK)) {
        sp_map_fail(reader, "its gids pass the limit of %u", SP_TILE_NUMBER_MASK);
    }
    sp_map_blame(reader, "tile set \"%.80s\"", tileset->name);
}

// Reads it from `source`, or if that is NULL from `json`.
static void add_tileset(sp_map_reader *reader, uint32_t first_gid, const sp_map_source *source,
                        const cJSON *json)
{
    sp_tilemap_info *info = &reader->map->info;
    if (info->tileset_count == SP_MAX_MAP_TILESETS) {
        sp_map_fail(reader, "the map has more than the limit of %d tile sets", SP_MAX_MAP_TILESETS);
    } else if (info->tileset_count &&
               first_gid < info->tilesets[info->tileset_count - 1].first_gid) {
        sp_map_fail(reader, "the tile sets are not in the order of their \"firstgid\"");
    }
    if (reader->failed) {
        return;
    }
    sp_tileset_data *set = &reader->map->sets[info->tileset_count];
    set->tileset = (sp_map_tileset *)&info->tilesets[info->tileset_count++];
    set->tileset->first_gid = first_gid;
    if (source) {
        set->source = sp_map_keep(reader, source->key);
        sp_map_read_source(reader, source, "tileset", read_tileset, set);
    } else {
        read_tileset(reader, json, set);
    }
}

// There is room for the most there can be, since templates may add some while tiles point at
// others.
void sp_map_read_tilesets(sp_map_reader *reader, const cJSON *json)
{
    sp_tilemap *map = reader->map;
    map->sets = sp_map_alloc(reader, SP_MAX_MAP_TILESETS, sizeof *map->sets);
    map->info.tilesets = sp_map_alloc(reader, SP_MAX_MAP_TILESETS, sizeof *map->info.tilesets);
    const cJSON *list = sp_json_array(reader, json, "tilesets");
    SP_MAP_EACH (reader, item, list) {
        uint32_t first_gid = (uint32_t)sp_json_int(reader, item, "firstgid", 1, 0);
        const char *name = sp_json_text(reader, item, "source", NULL);
        sp_map_source source;
        if (!name || sp_map_locate(reader, name, &source)) {
            add_tileset(reader, first_gid, name ? &source : NULL, item);
        }
    }
}

const sp_map_tileset *sp_map_need_tileset(sp_map_reader *reader, const char *name)
{
    sp_map_source source;
    if (!sp_map_locate(reader, name, &source)) {
        return NULL;
    }
    const sp_tilemap *map = reader->map;
    uint32_t next_gid = 1;
    for (int i = 0; i < map->info.tileset_count; i++) {
        const sp_tileset_data *set = &map->sets[i];
        if (set->source && strcmp(set->source, source.key) == 0) {
            return set->tileset;
        }
        int count = set->tileset->tile_count;
        next_gid = count ? set->tiles[count - 1].tile.gid + 1 : set->tileset->first_gid;
    }
    add_tileset(reader, next_gid, &source, NULL);
    return reader->failed ? NULL : &map->info.tilesets[map->info.tileset_count - 1];
}
