// Objects, and the templates that they start from.
#include "sprite/tilemap/reader.h"

static const char object_keys[] = "class ellipse gid height id name point polygon polyline "
                                  "properties rotation template text type visible width x y";

static const sp_map_object plain_object = {.name = "", .type = "", .visible = true, .text = ""};

// An isometric map's objects are measured along its two axes, in the height of a cell.
static sp_vec2 project(const sp_tilemap *map, sp_vec2 v)
{
    sp_vec2 cell = map->info.cell_size;
    return (sp_vec2){(v.x - v.y) * cell.x / (2 * cell.y), (v.x + v.y) / 2};
}

static bool lies_on_ground(const sp_map_reader *reader, bool in_layer)
{
    return in_layer && reader->map->info.orientation == SP_MAP_ISOMETRIC;
}

static void read_points(sp_map_reader *reader, const cJSON *list, bool in_layer,
                        sp_map_object *object)
{
    sp_vec2 *points = sp_map_alloc(reader, (size_t)cJSON_GetArraySize(list), sizeof *points);
    object->points = points;
    object->point_count = 0;
    SP_MAP_EACH (reader, json, list) {
        sp_json_expect(reader, json, "a point", "x y");
        sp_vec2 point = sp_json_pair(reader, json, "x", "y", (sp_vec2){0});
        points[object->point_count++] =
            lies_on_ground(reader, in_layer) ? project(reader->map, point) : point;
    }
}

static void read_shape(sp_map_reader *reader, const cJSON *json, bool in_layer,
                       sp_map_object *object)
{
    const cJSON *gid = sp_json_member(json, "gid");
    const cJSON *polygon = sp_json_array(reader, json, "polygon");
    const cJSON *polyline = sp_json_array(reader, json, "polyline");
    const cJSON *text = sp_json_object(reader, json, "text");
    object->gid = gid ? sp_json_gid(reader, gid) : object->gid;
    if (object->gid) {
        object->shape = SP_MAP_SHAPE_TILE;
    } else if (polygon || polyline) {
        object->shape = polygon ? SP_MAP_SHAPE_POLYGON : SP_MAP_SHAPE_POLYLINE;
        read_points(reader, polygon ? polygon : polyline, in_layer, object);
    } else if (text) {
        object->shape = SP_MAP_SHAPE_TEXT;
        object->text = sp_json_name(reader, text, "text", object->text);
        sp_map_warn(reader, "text objects are not drawn, and only their words are read");
    } else if (sp_json_bool(reader, json, "ellipse", false)) {
        object->shape = SP_MAP_SHAPE_ELLIPSE;
    } else if (sp_json_bool(reader, json, "point", false)) {
        object->shape = SP_MAP_SHAPE_POINT;
    }
}

// Replaces what `json` has of the fields that a template can give.
static void read_fields(sp_map_reader *reader, const cJSON *json, bool in_layer,
                        sp_map_object *object)
{
    sp_json_expect(reader, json, "an object", object_keys);
    const char *name = sp_json_name(reader, json, "name", "");
    object->name = *name ? name : object->name;
    object->type = sp_json_class(reader, json, object->type);
    object->visible = sp_json_bool(reader, json, "visible", object->visible);
    object->size = sp_json_pair(reader, json, "width", "height", object->size);
    if (sp_json_member(json, "rotation")) {
        object->rotation = sp_radians(sp_json_float(reader, json, "rotation", 0));
    }
    read_shape(reader, json, in_layer, object);
    object->properties = sp_map_read_properties(reader, json);
}

// A template numbers its tile by a "firstgid" of its own.
static void read_template(sp_map_reader *reader, const cJSON *json, void *user)
{
    sp_map_object *object = user;
    *object = plain_object;
    sp_json_expect(reader, json, "a template", "object tileset type");
    read_fields(reader, sp_json_member(json, "object"), true, object);
    if (!object->gid) {
        return;
    }
    const cJSON *reference = sp_json_object(reader, json, "tileset");
    const char *name = sp_json_text(reader, reference, "source", "");
    uint32_t first_gid = (uint32_t)sp_json_int(reader, reference, "firstgid", 1, 1);
    uint32_t number = object->gid & SP_TILE_NUMBER_MASK;
    if (!*name || number < first_gid) {
        sp_map_fail(reader, "its \"gid\" is in no \"tileset\"");
    }
    const sp_map_tileset *tileset = sp_map_need_tileset(reader, name);
    if (tileset) {
        number += tileset->first_gid - first_gid;
        const sp_map_tile *tile = sp_tilemap_tile(reader->map, number);
        if (!tile || tile->tileset != tileset) {
            sp_map_fail(reader, "its tile is not in %s", name);
        }
        object->gid = (object->gid & ~SP_TILE_NUMBER_MASK) | number;
    }
}

// Returns the properties that the object inherits from its tile.
static const sp_map_properties *apply_tile(sp_map_reader *reader, sp_map_object *object)
{
    const sp_tile_data *data = sp_map_find_tile(reader->map, object->gid);
    if (!data) {
        sp_map_warn(reader, "the tile %u of an object is in no tile set, and is not drawn",
                    (unsigned)(object->gid & SP_TILE_NUMBER_MASK));
        return NULL;
    }
    const sp_map_tile *tile = &data->tile;
    object->type = *object->type ? object->type : tile->type;
    object->origin = data->set->object_origin;
    object->size.x = object->size.x != 0 ? object->size.x : tile->frame.size.x;
    object->size.y = object->size.y != 0 ? object->size.y : tile->frame.size.y;
    return &tile->properties;
}

static void lay_on_ground(sp_map_reader *reader, sp_map_object *object)
{
    const sp_tilemap *map = reader->map;
    object->position = project(map, object->position);
    object->position.x += (float)map->info.rows * map->info.cell_size.x / 2;
    if (object->shape != SP_MAP_SHAPE_RECTANGLE && object->shape != SP_MAP_SHAPE_ELLIPSE) {
        return;
    }
    sp_vec2 *corners = sp_map_alloc(reader, 4, sizeof *corners);
    if (corners) {
        corners[1] = project(map, (sp_vec2){object->size.x, 0});
        corners[2] = project(map, object->size);
        corners[3] = project(map, (sp_vec2){0, object->size.y});
        object->points = corners;
        object->point_count = 4;
    }
}

static void read_object(sp_map_reader *reader, const cJSON *json, const sp_map_layer *layer,
                        sp_map_object *object)
{
    int id = sp_json_int(reader, json, "id", 0, 0);
    const char *name = sp_json_text(reader, json, "template", NULL);
    if (name && !layer) {
        sp_map_fail(reader, "a collision shape's \"template\" is not read: detach it");
    }
    const sp_map_object *base = name ? sp_map_find_template(reader, name, read_template) : NULL;
    *object = base ? *base : plain_object;
    object->layer = layer;
    object->id = id;
    object->position = sp_json_pair(reader, json, "x", "y", (sp_vec2){0});
    read_fields(reader, json, layer != NULL, object);
    object->properties.inherited = layer && object->gid ? apply_tile(reader, object) : NULL;
    sp_map_properties *from_base = base ? sp_map_alloc(reader, 1, sizeof *from_base) : NULL;
    if (from_base) {
        *from_base = base->properties;
        from_base->inherited = object->properties.inherited;
        object->properties.inherited = from_base;
    }
    if (lies_on_ground(reader, layer != NULL)) {
        lay_on_ground(reader, object);
    }
    sp_map_blame(reader, "object %d", id);
}

sp_map_object *sp_map_read_objects(sp_map_reader *reader, const cJSON *json,
                                   const sp_map_layer *layer, int *count)
{
    const cJSON *list = sp_json_array(reader, json, "objects");
    sp_map_object *objects =
        sp_map_alloc(reader, (size_t)cJSON_GetArraySize(list), sizeof *objects);
    *count = 0;
    SP_MAP_EACH (reader, item, list) {
        read_object(reader, item, layer, &objects[(*count)++]);
    }
    return objects;
}
