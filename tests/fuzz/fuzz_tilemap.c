// Tile maps: all of what is accepted can be found, changed and added to a batch. An input is a map,
// and then after zero bytes the tile set and the template that it may name.
#include "fuzz/fuzz.h"

#include "base/memory.h"

#include <southpaw/tilemap.h>

#include <string.h>

static void ignore(void *user, sp_log_level level, const char *message)
{
    (void)user;
    FUZZ_REQUIRE(level != SP_LOG_INFO && *message);
}

static void check_layer(const sp_tilemap *map, sp_map_layer *layer)
{
    FUZZ_REQUIRE(sp_tilemap_find_layer(map, layer->name) <= layer);
    sp_map_find_property(&layer->properties, "a");
    sp_map_cell cell = sp_map_cell_at(layer, (sp_vec2){20, 20});
    sp_map_cell_bounds(layer, cell);
    if (sp_map_set_cell(layer, cell, 1 | SP_TILE_FLIP_DIAGONAL)) {
        FUZZ_REQUIRE(sp_tilemap_tile(map, sp_map_get_cell(layer, cell))->gid == 1);
    }
    for (int i = 0; i < layer->object_count; i++) {
        const sp_map_object *object = &layer->objects[i];
        FUZZ_REQUIRE(sp_tilemap_find_object(map, object->name) && object->layer == layer);
        FUZZ_REQUIRE(sp_map_object_bounds(object).width >= 0);
        sp_map_number(&object->properties, "a", 0);
    }
}

static void use_map(sp_device *device, sp_tilemap *map)
{
    sp_tilemap_info info = sp_tilemap_describe(map);
    for (int i = 0; i < info.layer_count; i++) {
        check_layer(map, &info.layers[i]);
    }
    sp_sprite_batch *batch = sp_sprite_batch_create(device, &(sp_sprite_batch_desc){{ignore}});
    FUZZ_REQUIRE(sp_sprite_batch_begin(batch, &(sp_view2d){.camera = &(sp_camera2d){.zoom = 1}}));
    // The factors of nested groups can multiply past what a float holds.
    FUZZ_REQUIRE(sp_draw_tilemap(batch, map, &(sp_tilemap_draw_desc){.time = 0.35}) ||
                 strstr(sp_error(), "is not finite"));
    sp_sprite_batch_destroy(batch);
}

bool fuzz_accepts(const uint8_t *data, size_t size)
{
    static sp_device *device;
    static uint32_t texels[16 * 16];
    if (!device) {
        device = sp_device_create(
            &(sp_device_desc){.backend = SP_BACKEND_CPU, .width = 64, .height = 64, .threads = 1});
    }
    char *text = sp_alloc(size + 3, 1);
    FUZZ_REQUIRE(device && text);
    memcpy(text, data, size);
    const char *tileset = text + strlen(text) + 1;
    sp_tilemap_file files[] = {{"i", &(sp_image){.width = 16, .height = 16, .data = texels}},
                               {"s", .json = tileset},
                               {"t", .json = tileset + strlen(tileset) + 1}};
    sp_tilemap *map =
        sp_tilemap_create(device, &(sp_tilemap_desc){NULL, text, files, 3, .logger = {ignore}});
    free(text);
    if (!map) {
        return false;
    }
    use_map(device, map);
    sp_tilemap_destroy(map);
    return true;
}

// Single quotes stand for double ones, and bars for zero bytes.
static const char *const maps[] = {
    "{'orientation':'orthogonal','width':2,'height':1,'tilewidth':8,'tileheight':8,'renderorder':"
    "'left-up','parallaxoriginx':3,'backgroundcolor':'#102030','properties':[{'name':'a','type':"
    "'class','value':{'b':{'c':true}}},{'name':'d','type':'color','value':'#80ffffff'}],"
    "'tilesets':[{'firstgid':1,'image':'i','tilewidth':6,'tileheight':6,'margin':1,'spacing':2,"
    "'transparentcolor':'#000000','tileoffset':{'x':1,'y':2},'tiles':[{'id':0,'type':'a',"
    "'animation':[{'tileid':1,'duration':100},{'tileid':2,'duration':0}],'objectgroup':{'objects':"
    "[{'x':1,'width':2,'ellipse':true}]}}]}],'layers':[{'type':'tilelayer','width':2,'height':1,"
    "'data':[1,3758096386]},{'type':'group','opacity':0.5,'tintcolor':'#ff8000','parallaxx':0.5,"
    "'layers':[{'type':'imagelayer','image':'i','repeatx':true,'offsety':4},{'type':'tilelayer',"
    "'width':2,'height':1,'encoding':'base64','data':'AQAAAAIAAAA='}]}]}",

    "{'orientation':'hexagonal','staggeraxis':'x','staggerindex':'even','hexsidelength':4,"
    "'infinite':true,'width':0,'height':0,'tilewidth':8,'tileheight':8,'tilesets':[{'firstgid':1,"
    "'tilerendersize':'grid','fillmode':'preserve-aspect-fit','tiles':[{'id':0,'image':'i','x':2,"
    "'width':5},{'id':7,'image':'i'}]}],'layers':[{'type':'tilelayer','compression':'zlib',"
    "'chunks':[{'x':-1,'y':-2,'width':2,'height':1,'data':'eJxjZGBgYARiAAAUAAM='},{'x':16,'y':0,"
    "'width':1,'height':1,'data':[805306376]}]}]}",

    "{'orientation':'isometric','width':3,'height':3,'tilewidth':8,'tileheight':4,'tilesets':[{"
    "'firstgid':5,'source':'s'}],'layers':[{'type':'objectgroup','draworder':'index','objects':[{"
    "'id':1,'template':'t','x':4,'y':5},{'name':'a','width':3,'height':2,'rotation':30},{'polygon':"
    "[{'x':0,'y':1}]},{'polyline':[]},{'point':true},{'text':{'text':'a'}},{'gid':6}]}]}|"
    "{'type':'tileset','image':'i','tilewidth':8,'tileheight':8,'objectalignment':'top'}|"
    "{'type':'template','tileset':{'firstgid':1,'source':'s'},'object':{'gid':2,'class':'b',"
    "'properties':[{'name':'a','type':'int','value':1}]}}",
};

void fuzz_make_seeds(fuzz_seed_sink *add)
{
    for (size_t i = 0; i < SP_COUNT_OF(maps); i++) {
        char seed[2048];
        size_t size = 0;
        for (const char *c = maps[i]; *c; c++) {
            seed[size++] = *c == '\'' ? '"' : *c == '|' ? '\0' : *c;
        }
        add(seed, size);
    }
}
