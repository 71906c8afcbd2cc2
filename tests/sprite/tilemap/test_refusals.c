// What cannot be read or drawn is refused, or warned of, by name.
#include "maps.h"

#include <stdlib.h>
#include <string.h>

#define LAYER(fields) "{" GRID(2, 1) TILESETS "'layers':[{'name':'L'," fields "}]}"
#define CELLS(fields) LAYER("'type':'tilelayer','width':2,'height':1," fields)
#define OBJECT(fields) LAYER("'type':'objectgroup','objects':[{'id':4," fields "}]")
#define TILESET(fields) "{" GRID(2, 1) "'layers':[],'tilesets':[{'firstgid':1," fields "}]}"

typedef struct fault {
    const char *json;
    const char *message;
} fault;

static void bad_maps_are_refused_with_the_place_and_the_cause(void **state)
{
    static const fault faults[] = {
        {"", "line 1: malformed JSON"},
        {"{\n'a':1,\n'b':}", "line 3: malformed JSON"},
        {"[]", "no \"layers\""},
        {"<?xml version='1.0'?><map/>", "--export-map json"},
        {"{'type':'tileset'}", "\"tileset\", not \"map\""},
        {"{'orientation':'oblique','layers':[]}", "\"orientation\" is \"oblique\""},
        {"{" GRID(40000, 25000) "'layers':[]}", "40000x25000 cells pass the limit of 67108864"},
        {"{" GRID(2000000, 1) "'layers':[]}", "limit of 8388608 pixels"},
        {"{" GRID(-1, 1) "'layers':[]}", "\"width\" is -1"},
        {"{" GRID(1, 1) "'layers':[],'properties':{}}", "before 1.2"},
        {LAYER("'type':'tilelayer','width':40000,'height':25000,'data':''"), "past the limit"},
        {LAYER("'type':'tilelayer','chunks':[{'x':16,'width':40000,'height':25000,'data':[]}]"),
         "layer \"L\": chunk at (16, 0): its 40000x25000 cells"},
        {LAYER("'type':'tilelayer','width':8000,'height':8000,'compression':'zlib','data':'eJw='"),
         "fewer than its 8000x8000 cells"},
        {LAYER("'type':'fog'"), "\"type\" is \"fog\""},
        {LAYER("'type':'group','tintcolor':'red'"), "\"tintcolor\" is \"red\""},
        {LAYER("'type':'group','opacity':'1'"), "\"opacity\" is not a number"},
        {CELLS("'data':[1]"), "fewer than its 2x1 cells"},
        {CELLS("'data':[1,-1]"), "a gid is not a whole number"},
        {CELLS("'data':'AQAAAAEAAAABAAAA'"), "more than its 2x1 cells"},
        {CELLS("'data':'AQ*A'"), "not valid base64"},
        {CELLS("'compression':'zstd','data':''"), "zstd compression is not read"},
        {CELLS("'compression':'zlib','data':'eJxjZGBgYARi'"), "it ends too soon"},
        {CELLS("'compression':'zlib','data':'eJxjZGBgYARiAAAUAAQ='"), "incorrect data check"},
        {OBJECT("'template':'set.tsx'"), "object 4: set.tsx: it is XML"},
        {OBJECT("'template':'map.tmj'"), "an object is not a JSON object"},
        {OBJECT("'properties':[{'name':'p','type':'int','value':'1'}]"), "property \"p\""},
        {TILESET("'source':'set.tsx'"), "--embed-tilesets"},
        {TILESET("'source':'lost.tsj'"), "lost.tsj"},
        {TILESET("'name':'T','image':'lost.png'"), "tile set \"T\": \"lost.png\""},
        {TILESET("'image':'sheet.png','tilewidth':33,'tileheight':8"), "no whole tile"},
        {TILESET(SHEET ",'tiles':[{'id':1,'animation':[{'tileid':16,'duration':1}]}]"),
         "tile 1: its animation shows tile 16"},
        {TILESET("'tiles':[{'id':0,'image':'sheet.png','x':30,'width':3}]"), "outside its 32x32"},
    };
    write_json("set.tsx", "<?xml version='1.0'?>\n<tileset/>");
    for (size_t i = 0; i < sizeof faults / sizeof *faults; i++) {
        sp_text warnings = {0};
        assert_null(try_map(*state, faults[i].json, &warnings));
        sp_text_free(&warnings);
        assert_error_has(faults[i].message);
        assert_memory_equal(sp_error(), "map.tmj: ", 9);
    }
}

static void a_compression_bomb_is_refused(void **state)
{
    enum {
        COUNT = 1 << 20
    };
    uint32_t *zeros = calloc(COUNT, sizeof *zeros);
    sp_text text = {0};
    sp_text_print(&text, "{" GRID(2, 1) "'layers':[{'type':'tilelayer','width':2,'height':1,");
    print_format(&text, "gzip");
    print_data(&text, zeros, COUNT, "gzip");
    sp_text_print(&text, "}]}");
    assert_null(try_map(*state, sp_text_string(&text), NULL));
    assert_error_has("more than its 2x1 cells");
    sp_text_free(&text);
    free(zeros);
}

static void what_is_left_out_is_warned_of_once(void **state)
{
    static const fault faults[] = {
        {CELLS("'data':[17,18]"), "in no tile set, such as 17"},
        {CELLS("'data':[1,1],'mode':'overlay'"), "blend mode, \"overlay\""},
        {OBJECT("'capsule':true},{'capsule':true"), "\"capsule\" of an object is not read"},
        {OBJECT("'text':{'text':'a'}},{'text':{'text':'b'}"), "text objects are not drawn"},
        {OBJECT("'gid':99"), "the tile 99 of an object"},
        {OBJECT("'properties':[{'name':'p','type':'list','value':[]}]"), "\"p\", a list"},
        {TILESET(SHEET ",'columns':3"), "saved with 3 columns, but sheet.png has 4"},
    };
    for (size_t i = 0; i < sizeof faults / sizeof *faults; i++) {
        sp_text warnings = {0};
        sp_tilemap *map = try_map(*state, faults[i].json, &warnings);
        assert_ok(map);
        const char *text = sp_text_string(&warnings);
        assert_non_null(strstr(text, faults[i].message));
        assert_ptr_equal(strchr(text, '\n'), text + warnings.length - 1);
        draw_map(*state, map, (sp_view2d){0}, NULL);
        sp_text_free(&warnings);
        sp_tilemap_destroy(map);
    }
}

static void ignore(void *user, sp_log_level level, const char *message)
{
    (void)user;
    (void)level;
    (void)message;
}

static void mistaken_draws_are_refused(void **state)
{
    sp_tilemap *map = load_map(*state, CELLS("'data':[1,1]"));
    sp_tilemap *bare = load_map(NULL, CELLS("'data':[1,1]"));
    sp_sprite_batch *batch = sp_sprite_batch_create(*state, &(sp_sprite_batch_desc){{ignore}});
    assert_false(sp_draw_tilemap(batch, map, NULL));
    assert_error_has("has not begun");
    assert_ok(sp_sprite_batch_begin(batch, NULL));
    assert_false(sp_draw_tilemap(batch, bare, NULL));
    assert_error_has("device");
    assert_false(sp_draw_tilemap(batch, map, &(sp_tilemap_draw_desc){.position = {NAN}}));
    assert_error_has("not finite");
    sp_tilemap_draw_desc foreign = {sp_tilemap_find_layer(bare, "L")};
    assert_false(sp_draw_tilemap(batch, map, &foreign));
    assert_error_has("another map's");
    sp_sprite_batch_destroy(batch);
    sp_tilemap_destroy(bare);
    sp_tilemap_destroy(map);
}

const struct CMUnitTest refusal_tests[] = {
    device_test(bad_maps_are_refused_with_the_place_and_the_cause),
    device_test(a_compression_bomb_is_refused),
    device_test(what_is_left_out_is_warned_of_once),
    device_test(mistaken_draws_are_refused),
    {0},
};
