// Custom properties.
#include "sprite/tilemap/reader.h"

#include <string.h>

enum {
    MAX_CLASS_DEPTH = 32
};

// In the order of sp_map_property_kind.
static const char kind_names[] = "string int float bool color file object class";

static sp_map_properties read_members(sp_map_reader *reader, const cJSON *json, int depth);

// The file does not give the kinds of a class's members, so those are JSON's own.
static sp_map_property_kind kind_of(const cJSON *value)
{
    return cJSON_IsString(value)   ? SP_MAP_PROPERTY_STRING
           : cJSON_IsBool(value)   ? SP_MAP_PROPERTY_BOOL
           : cJSON_IsObject(value) ? SP_MAP_PROPERTY_CLASS
                                   : SP_MAP_PROPERTY_FLOAT;
}

static void read_value(sp_map_reader *reader, const cJSON *value, int depth,
                       sp_map_property *property)
{
    property->text = cJSON_IsString(value) ? sp_map_keep(reader, value->valuestring) : "";
    property->number = cJSON_IsNumber(value) ? value->valuedouble : cJSON_IsTrue(value);
    if (cJSON_IsObject(value)) {
        property->members = read_members(reader, value, depth + 1);
    }
}

static sp_map_properties read_members(sp_map_reader *reader, const cJSON *json, int depth)
{
    if (depth > MAX_CLASS_DEPTH) {
        sp_map_fail(reader, "classes are nested deeper than the limit of %d", MAX_CLASS_DEPTH);
    }
    sp_map_property *items = sp_map_alloc(reader, (size_t)cJSON_GetArraySize(json), sizeof *items);
    int count = 0;
    SP_MAP_EACH (reader, value, json) {
        if (cJSON_IsArray(value) || cJSON_IsNull(value)) {
            sp_map_warn(reader, "the member \"%.80s\", a list or null, is not read", value->string);
            continue;
        }
        items[count] = (sp_map_property){sp_map_keep(reader, value->string), kind_of(value), ""};
        read_value(reader, value, depth, &items[count++]);
    }
    return (sp_map_properties){items, count};
}

static void read_property(sp_map_reader *reader, const cJSON *json, sp_map_property *property)
{
    static const int json_types[] = {
        [SP_MAP_PROPERTY_STRING] = cJSON_String, [SP_MAP_PROPERTY_INT] = cJSON_Number,
        [SP_MAP_PROPERTY_FLOAT] = cJSON_Number,  [SP_MAP_PROPERTY_BOOL] = cJSON_True | cJSON_False,
        [SP_MAP_PROPERTY_COLOR] = cJSON_String,  [SP_MAP_PROPERTY_FILE] = cJSON_String,
        [SP_MAP_PROPERTY_OBJECT] = cJSON_Number, [SP_MAP_PROPERTY_CLASS] = cJSON_Object,
    };
    sp_json_expect(reader, json, "a property", "name type propertytype value");
    const cJSON *value = sp_json_member(json, "value");
    property->name = sp_json_name(reader, json, "name", "");
    property->type = sp_json_name(reader, json, "propertytype", "");
    property->kind = sp_json_choice(reader, json, "type", kind_names, (int)kind_of(value));
    if (value && !(value->type & json_types[property->kind])) {
        sp_map_fail(reader, "its \"value\" is not of its \"type\"");
    }
    read_value(reader, value, 0, property);
    if (property->kind == SP_MAP_PROPERTY_COLOR) {
        property->color = sp_json_color(reader, json, "value", (sp_color){0});
    }
    sp_map_blame(reader, "property \"%.80s\"", property->name);
}

sp_map_properties sp_map_read_properties(sp_map_reader *reader, const cJSON *owner)
{
    if (cJSON_IsObject(sp_json_member(owner, "properties"))) {
        sp_map_fail(reader, "\"properties\" is as Tiled wrote it before 1.2: save it again with a "
                            "later version");
    }
    const cJSON *list = sp_json_array(reader, owner, "properties");
    size_t capacity = (size_t)cJSON_GetArraySize(list);
    sp_map_property *items = capacity ? sp_map_alloc(reader, capacity, sizeof *items) : NULL;
    int count = 0;
    SP_MAP_EACH (reader, json, list) {
        if (strcmp(sp_json_text(reader, json, "type", ""), "list") == 0) {
            sp_map_warn(reader, "the property \"%.80s\", a list, is not read",
                        sp_json_text(reader, json, "name", ""));
        } else if (items) {
            read_property(reader, json, &items[count++]);
        }
    }
    return (sp_map_properties){items, count};
}
