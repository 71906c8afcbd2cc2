// Layers, with their groups flattened into one list.
#include "sprite/tilemap/reader.h"

#include <string.h>

enum {
    MAX_LAYERS = 65536,
    MAX_GROUP_DEPTH = 32,
};

static const char layer_keys[] =
    "chunks class color compression data draworder encoding height id image imageheight imagewidth "
    "layers locked mode name objects offsetx offsety opacity parallaxx parallaxy properties "
    "repeatx repeaty startx starty tintcolor transparentcolor type visible width x y";

static size_t count_layers(sp_map_reader *reader, const cJSON *owner, int depth)
{
    const cJSON *list = sp_json_array(reader, owner, "layers");
    if (list && depth > MAX_GROUP_DEPTH) {
        sp_map_fail(reader, "groups are nested deeper than the limit of %d", MAX_GROUP_DEPTH);
    }
    size_t count = 0;
    SP_MAP_EACH (reader, json, list) {
        count += 1 + count_layers(reader, json, depth + 1);
    }
    return count;
}

static void read_appearance(sp_map_reader *reader, const cJSON *json, sp_map_layer *layer)
{
    layer->visible = sp_json_bool(reader, json, "visible", true);
    layer->opacity = sp_json_float(reader, json, "opacity", 1);
    layer->tint = sp_json_color(reader, json, "tintcolor", SP_WHITE);
    layer->offset = sp_json_pair(reader, json, "offsetx", "offsety", (sp_vec2){0});
    layer->parallax = sp_json_pair(reader, json, "parallaxx", "parallaxy", (sp_vec2){1, 1});
    const char *mode = sp_json_text(reader, json, "mode", "normal");
    if (strcmp(mode, "normal") != 0) {
        sp_map_warn(reader, "the layer \"%.80s\" is drawn without its blend mode, \"%.80s\"",
                    layer->name, mode);
    }
    sp_vec2 place = sp_json_pair(reader, json, "x", "y", (sp_vec2){0});
    if (layer->kind != SP_MAP_LAYER_TILES && (place.x != 0 || place.y != 0)) {
        sp_map_warn(reader, "\"x\" and \"y\" of the layer \"%.80s\" are not read", layer->name);
    }
}

static void read_image_layer(sp_map_reader *reader, const cJSON *json, sp_map_layer *layer)
{
    sp_layer_data *data = sp_layer_data_of(layer);
    sp_sprite_frame image = sp_map_read_image(reader, json, json);
    layer->image = image.texture;
    data->image_size = (sp_vec2){image.source.width, image.source.height};
    data->repeat_x = sp_json_bool(reader, json, "repeatx", false);
    data->repeat_y = sp_json_bool(reader, json, "repeaty", false);
}

static void read_group(sp_map_reader *reader, const cJSON *owner, const sp_map_layer *group);

static void read_layer(sp_map_reader *reader, const cJSON *json, sp_map_layer *layer)
{
    sp_layer_data *data = sp_layer_data_of(layer);
    sp_json_expect(reader, json, "a layer", layer_keys);
    layer->name = sp_json_name(reader, json, "name", "");
    layer->type = sp_json_name(reader, json, "class", "");
    layer->id = sp_json_int(reader, json, "id", 0, 0);
    layer->kind =
        sp_json_choice(reader, json, "type", "tilelayer objectgroup imagelayer group", -1);
    layer->properties = sp_map_read_properties(reader, json);
    read_appearance(reader, json, layer);
    if (layer->kind == SP_MAP_LAYER_TILES) {
        sp_map_read_cells(reader, json, layer);
    } else if (layer->kind == SP_MAP_LAYER_OBJECTS) {
        data->in_file_order = sp_json_choice(reader, json, "draworder", "topdown index", 0);
        layer->objects = sp_map_read_objects(reader, json, layer, &layer->object_count);
    } else if (layer->kind == SP_MAP_LAYER_IMAGE) {
        read_image_layer(reader, json, layer);
    } else {
        read_group(reader, json, layer);
    }
    data->end = reader->map->info.layer_count;
    sp_map_blame(reader, "layer \"%.40s\"", layer->name);
}

static void read_group(sp_map_reader *reader, const cJSON *owner, const sp_map_layer *group)
{
    sp_tilemap_info *info = &reader->map->info;
    const cJSON *list = sp_json_array(reader, owner, "layers");
    SP_MAP_EACH (reader, json, list) {
        sp_map_layer *layer = &info->layers[info->layer_count];
        layer->index = info->layer_count++;
        layer->group = group;
        read_layer(reader, json, layer);
    }
}

void sp_map_read_layers(sp_map_reader *reader, const cJSON *json)
{
    sp_tilemap *map = reader->map;
    size_t count = count_layers(reader, json, 0);
    if (count > MAX_LAYERS) {
        sp_map_fail(reader, "it has more than the limit of %d layers", MAX_LAYERS);
    }
    map->layer_data = sp_map_alloc(reader, count, sizeof *map->layer_data);
    sp_layer_list *list = sp_map_alloc(reader, 1, sizeof *list + count * sizeof *list->layers);
    if (list) {
        list->map = map;
        map->info.layers = list->layers;
        read_group(reader, json, NULL);
    }
}
