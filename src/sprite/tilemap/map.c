// What a game asks of a map: its layers, objects, tiles and properties.
#include "sprite/tilemap/map.h"

#include "base/error.h"

#include <stdlib.h>
#include <string.h>

void sp_tilemap_destroy(sp_tilemap *map)
{
    if (!map) {
        return;
    }
    for (int i = 0; i < map->info.layer_count; i++) {
        free(map->layer_data[i].blocks);
    }
    for (size_t i = 0; i < map->texture_count; i++) {
        sp_texture_destroy(map->device, map->textures[i]);
    }
    free(map->textures);
    free(map->shown);
    free(map->order);
    sp_sorter_free(&map->sorter);
    sp_arena_free(&map->arena);
    free(map);
}

sp_tilemap_info sp_tilemap_describe(const sp_tilemap *map)
{
    if (!map) {
        return (sp_tilemap_info){0};
    }
    sp_tilemap_info info = map->info;
    sp_irect whole = {0, 0, info.columns, info.rows};
    if (!info.infinite && info.columns && info.rows) {
        info.bounds = sp_grid_bounds(map, whole);
    }
    for (int i = 0; info.infinite && i < info.layer_count; i++) {
        if (info.layers[i].cells.width) {
            info.bounds = sp_rect_join(info.bounds, sp_grid_bounds(map, info.layers[i].cells));
        }
    }
    return info;
}

sp_map_layer *sp_tilemap_find_layer(const sp_tilemap *map, const char *name)
{
    for (int i = 0; map && name && i < map->info.layer_count; i++) {
        if (strcmp(map->info.layers[i].name, name) == 0) {
            return &map->info.layers[i];
        }
    }
    sp_fail("the map has no layer named \"%s\"", name ? name : "");
    return NULL;
}

static sp_map_object *find_object(const sp_tilemap *map, const char *name, int id)
{
    for (int i = 0; map && i < map->info.layer_count; i++) {
        const sp_map_layer *layer = &map->info.layers[i];
        for (int j = 0; j < layer->object_count; j++) {
            sp_map_object *object = &layer->objects[j];
            if (name ? strcmp(object->name, name) == 0 : object->id == id) {
                return object;
            }
        }
    }
    return NULL;
}

sp_map_object *sp_tilemap_find_object(const sp_tilemap *map, const char *name)
{
    sp_map_object *object = name ? find_object(map, name, 0) : NULL;
    if (!object) {
        sp_fail("the map has no object named \"%s\"", name ? name : "");
    }
    return object;
}

sp_map_object *sp_tilemap_find_object_by_id(const sp_tilemap *map, int id)
{
    sp_map_object *object = id ? find_object(map, NULL, id) : NULL;
    if (!object) {
        sp_fail("the map has no object with the id %d", id);
    }
    return object;
}

sp_vec2 sp_layer_offset(const sp_map_layer *layer)
{
    sp_vec2 offset = {0};
    for (; layer; layer = layer->group) {
        offset = sp_vec2_add(offset, layer->offset);
    }
    return offset;
}

static sp_rect bounds_of(const sp_vec2 *points, int count, float rotation)
{
    sp_vec2 low = {INFINITY, INFINITY};
    sp_vec2 high = {-INFINITY, -INFINITY};
    for (int i = 0; i < count; i++) {
        sp_vec2 point = rotation != 0 ? sp_vec2_rotate(points[i], rotation) : points[i];
        low = (sp_vec2){fminf(low.x, point.x), fminf(low.y, point.y)};
        high = (sp_vec2){fmaxf(high.x, point.x), fmaxf(high.y, point.y)};
    }
    return (sp_rect){low.x, low.y, high.x - low.x, high.y - low.y};
}

sp_rect sp_rect_join(sp_rect a, sp_rect b)
{
    sp_vec2 corners[] = {
        {a.x, a.y}, {a.x + a.width, a.y + a.height}, {b.x, b.y}, {b.x + b.width, b.y + b.height}};
    return a.width > 0 ? bounds_of(corners, 4, 0) : b;
}

sp_rect sp_rect_turned(sp_rect rect, float rotation)
{
    float right = rect.x + rect.width;
    float bottom = rect.y + rect.height;
    sp_vec2 corners[] = {{rect.x, rect.y}, {right, rect.y}, {right, bottom}, {rect.x, bottom}};
    return bounds_of(corners, 4, rotation);
}

sp_rect sp_map_object_bounds(const sp_map_object *object)
{
    if (!object) {
        return (sp_rect){0};
    }
    sp_vec2 size = object->size;
    sp_rect box = {-object->origin.x * size.x, -object->origin.y * size.y, size.x, size.y};
    sp_rect bounds = object->point_count
                         ? bounds_of(object->points, object->point_count, object->rotation)
                         : sp_rect_turned(box, object->rotation);
    sp_vec2 position = sp_vec2_add(object->position, sp_layer_offset(object->layer));
    return (sp_rect){bounds.x + position.x, bounds.y + position.y, bounds.width, bounds.height};
}

static int compare_id(const void *id, const void *tile)
{
    return *(const int *)id - ((const sp_tile_data *)tile)->tile.id;
}

sp_tile_data *sp_tileset_find_tile(const sp_tileset_data *set, int id)
{
    int count = set->tileset->tile_count;
    if (id < count && set->tiles[id].tile.id == id) {
        return &set->tiles[id];
    }
    return bsearch(&id, set->tiles, (size_t)count, sizeof *set->tiles, compare_id);
}

const sp_tile_data *sp_map_find_tile(const sp_tilemap *map, uint32_t gid)
{
    uint32_t number = gid & SP_TILE_NUMBER_MASK;
    int low = 0;
    for (int high = map->info.tileset_count; low < high;) {
        int middle = (low + high) / 2;
        if (map->info.tilesets[middle].first_gid <= number) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    const sp_tileset_data *set = low ? &map->sets[low - 1] : NULL;
    return set ? sp_tileset_find_tile(set, (int)(number - set->tileset->first_gid)) : NULL;
}

const sp_map_tile *sp_tilemap_tile(const sp_tilemap *map, uint32_t gid)
{
    return map ? (const sp_map_tile *)sp_map_find_tile(map, gid) : NULL;
}

const sp_sprite_frame *sp_map_tile_frame(const sp_map_tile *tile, double seconds)
{
    const sp_tile_data *data = (const sp_tile_data *)tile;
    if (!tile || !data->step_count) {
        return tile ? &tile->frame : NULL;
    }
    int low = 0;
    int high = data->step_count - 1;
    double time = fmod(fmax(seconds * 1000, 0), data->steps[high].end);
    while (low < high) {
        int middle = (low + high) / 2;
        if (data->steps[middle].end <= time) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return data->steps[low].frame;
}

const sp_map_property *sp_map_find_property(const sp_map_properties *properties, const char *name)
{
    for (; properties && name; properties = properties->inherited) {
        for (int i = 0; i < properties->count; i++) {
            if (strcmp(properties->items[i].name, name) == 0) {
                return &properties->items[i];
            }
        }
    }
    return NULL;
}

static bool is_text(sp_map_property_kind kind)
{
    return kind == SP_MAP_PROPERTY_STRING || kind == SP_MAP_PROPERTY_COLOR ||
           kind == SP_MAP_PROPERTY_FILE;
}

double sp_map_number(const sp_map_properties *properties, const char *name, double fallback)
{
    const sp_map_property *found = sp_map_find_property(properties, name);
    bool is_number = found && !is_text(found->kind) && found->kind != SP_MAP_PROPERTY_CLASS;
    return is_number ? found->number : fallback;
}

const char *sp_map_text(const sp_map_properties *properties, const char *name, const char *fallback)
{
    const sp_map_property *found = sp_map_find_property(properties, name);
    return found && is_text(found->kind) ? found->text : fallback;
}
