// What a game reads of a map, and changes in it.
#include "maps.h"

#include <string.h>
#include <sys/stat.h>

#ifdef _WIN32
#include <direct.h>
#define mkdir(path, mode) _mkdir(path)
#endif

static void assert_rect(sp_rect actual, sp_rect expected)
{
    assert_near(actual.x, expected.x, 1e-4);
    assert_near(actual.y, expected.y, 1e-4);
    assert_near(actual.width, expected.width, 1e-4);
    assert_near(actual.height, expected.height, 1e-4);
}

static void properties_of_every_kind_are_read(void **state)
{
    (void)state;
    sp_tilemap *map = load_map(
        NULL,
        "{" GRID(
            1, 1) "'class':'cave','backgroundcolor':'#80ff0000','layers':[{'type':'group',"
                  "'name':'g','class':'set','properties':[{'name':'n','type':'int','value':"
                  "2147483647}]}],"
                  "'properties':[{'name':'s','type':'string','propertytype':'mood','value':'"
                  "caf\\u00e9 %s'},"
                  "{'name':'f','type':'float','value':0.1},{'name':'b','type':'bool','value':true},"
                  "{'name':'c','type':'color','value':'#ff0000ff'},{'name':'e','type':'color','"
                  "value':''},"
                  "{'name':'p','type':'file','value':'..\\/"
                  "a.ogg'},{'name':'o','type':'object','value':7},"
                  "{'name':'k','type':'class','value':{'hp':3,'inner':{'word':'x'}}}]}");
    sp_tilemap_info info = sp_tilemap_describe(map);
    const sp_map_properties *all = &info.properties;
    assert_string_equal(info.type, "cave");
    assert_true(info.background.r == 1 && info.background.a == 128 / 255.0f);
    assert_string_equal(sp_map_text(all, "s", NULL), "caf\xc3\xa9 %s");
    assert_string_equal(sp_map_find_property(all, "s")->type, "mood");
    assert_string_equal(sp_map_text(all, "p", NULL), "../a.ogg");
    assert_true(sp_map_number(all, "f", 0) == 0.1 && sp_map_number(all, "b", 0) == 1);
    assert_true(sp_map_number(all, "o", 0) == 7 && sp_map_number(all, "s", -1) == -1);
    assert_true(!sp_map_text(all, "f", NULL) && !sp_map_find_property(all, "S"));
    assert_true(sp_map_find_property(all, "c")->color.b == 1);
    assert_true(sp_map_find_property(all, "e")->color.a == 0);
    const sp_map_properties *members = &sp_map_find_property(all, "k")->members;
    assert_true(sp_map_number(members, "hp", 0) == 3);
    assert_string_equal(sp_map_text(&sp_map_find_property(members, "inner")->members, "word", ""),
                        "x");
    const sp_map_layer *layer = sp_tilemap_find_layer(map, "g");
    assert_string_equal(layer->type, "set");
    assert_true(sp_map_number(&layer->properties, "n", 0) == 2147483647);
    sp_tilemap_destroy(map);
}

static void shapes_have_their_places_and_bounds(void **state)
{
    (void)state;
    sp_tilemap *map = load_map(
        NULL, "{" GRID(1, 1) TILESETS
        "'layers':[{'type':'objectgroup','offsetx':100,'objects':["
        "{'id':1,'name':'door','type':'old','x':10,'y':20,'width':6,'height':4,'rotation':90},"
        "{'id':2,'class':'new','ellipse':true,'x':1,'y':2,'width':3,'height':4},"
        "{'id':3,'point':true,'x':1.5,'y':2},"
        "{'id':4,'x':5,'y':5,'polygon':[{'x':0,'y':0},{'x':-2,'y':3},{'x':4,'y':1}]},"
        "{'id':5,'polyline':[{'x':0,'y':0},{'x':2,'y':-3}]},{'id':6,'gid':1,'x':0,'y':30}]}]}");
    static const sp_rect bounds[] = {{106, 20, 4, 6}, {101, 2, 3, 4},  {101.5f, 2, 0, 0},
                                     {103, 5, 6, 3},  {100, -3, 2, 3}, {100, 22, 8, 8}};
    for (int shape = SP_MAP_SHAPE_RECTANGLE; shape <= SP_MAP_SHAPE_TILE; shape++) {
        const sp_map_object *object = sp_tilemap_find_object_by_id(map, shape + 1);
        assert_int_equal(object->shape, shape);
        assert_rect(sp_map_object_bounds(object), bounds[shape]);
    }
    assert_string_equal(sp_tilemap_find_object(map, "door")->type, "old");
    assert_string_equal(sp_tilemap_find_object_by_id(map, 2)->type, "new");
    assert_null(sp_tilemap_find_object(map, "window"));
    assert_error_has("no object named \"window\"");
    sp_tilemap_destroy(map);
}

static void an_isometric_rectangle_lies_on_its_cell(void **state)
{
    (void)state;
    sp_tilemap *map = load_map(
        NULL, "{'orientation':'isometric','width':5,'height':3,'tilewidth':32,'tileheight':16,"
              "'layers':[{'type':'objectgroup','objects':[{'id':1,'x':32,'y':16,'width':16,"
              "'height':16}]}]}");
    const sp_map_object *object = sp_tilemap_find_object_by_id(map, 1);
    assert_rect(sp_map_object_bounds(object), (sp_rect){48, 24, 32, 16});
    assert_rect(sp_map_cell_bounds(object->layer, (sp_map_cell){2, 1}), (sp_rect){48, 24, 32, 16});
    sp_tilemap_destroy(map);
}

// The template is in another folder, and names the tile set by another path and in another case.
static void an_object_inherits_from_its_template_and_then_its_tile(void **state)
{
    mkdir("my parts", 0777);
    write_json("set.tsj",
               "\xef\xbb\xbf{" SHEET ",\r\n'tiles':[{'id':2,'class':'coin','properties':["
               "{'name':'a','value':1},{'name':'b','value':1},{'name':'c','value':1}],"
               "'objectgroup':{'objects':[{'x':1,'y':2,'width':3,'height':4}]}}]}\r\n");
    write_json("my parts/coin.tj",
               "{'tileset':{'firstgid':1,'source':'..\\\\set.tsj'},'object':{'name':'gold','gid':3,"
               "'properties':[{'name':'b','value':2},{'name':'c','value':2}]}}");
    static const char *const tilesets[] = {"{'firstgid':41,'source':'set.tsj'}",
                                           "{'firstgid':25," SHEET "}"};
    for (int i = 0; i < 2; i++) {
        char json[512];
        snprintf(
            json, sizeof json,
            "{" GRID(1,
                     1) "'tilesets':[%s],'layers':[{'type':'objectgroup','objects':[{"
                        "'template':'My Parts/Coin.tj','properties':[{'name':'c','value':3}]}]}]}",
            tilesets[i]);
        sp_tilemap *map = load_map(*state, json);
        const sp_map_object *coin = sp_tilemap_find_object(map, "gold");
        assert_int_equal(sp_tilemap_describe(map).tileset_count, 1 + i);
        assert_int_equal(coin->gid, 43);
        assert_string_equal(coin->type, "coin");
        assert_true(sp_map_number(&coin->properties, "a", 0) == 1);
        assert_true(sp_map_number(&coin->properties, "b", 0) == 2);
        assert_true(sp_map_number(&coin->properties, "c", 0) == 3);
        const sp_map_tile *tile = sp_tilemap_tile(map, coin->gid | SP_TILE_FLIP_X);
        assert_rect(tile->frame.source, (sp_rect){16, 0, 8, 8});
        assert_rect(sp_map_object_bounds(tile->objects), (sp_rect){1, 2, 3, 4});
        sp_tilemap_destroy(map);
    }
}

static void a_confined_map_reads_nothing_outside_its_folder(void **state)
{
    (void)state;
    mkdir("mod", 0777);
    write_noise("sheet.png", 32, 32, false);
    write_json("mod/set.tsj", "{'image':'../sheet.png','tilewidth':8,'tileheight':8}");
    write_json("mod/map.tmj",
               "{" GRID(1, 1) "'tilesets':[{'firstgid':1,'source':'set.tsj'}],'layers':[]}");
    sp_tilemap *map = sp_tilemap_load(NULL, "mod/map.tmj");
    assert_ok(map);
    sp_tilemap_destroy(map);
    assert_null(sp_tilemap_create(NULL, &(sp_tilemap_desc){"mod/map.tmj", .confined = true}));
    assert_error_has("\"../sheet.png\"");
}

static void cells_are_read_and_set_within_the_map(void **state)
{
    (void)state;
    sp_tilemap *map = load_map(NULL, "{" GRID(2, 2) TILESETS
                               "'layers':[{'type':'tilelayer','width'"
                               ":2,'height':2,'data':[0,2147483650,3,0]},{'type':'group'}]}");
    sp_map_layer *layer = sp_tilemap_describe(map).layers;
    assert_int_equal(sp_map_get_cell(layer, (sp_map_cell){1, 0}), 2 | SP_TILE_FLIP_X);
    assert_int_equal(sp_map_get_cell(layer, (sp_map_cell){-15, 0}), 0);
    assert_int_equal(sp_map_get_cell(layer, (sp_map_cell){INT32_MIN, INT32_MAX}), 0);
    assert_ok(sp_map_set_cell(layer, (sp_map_cell){1, 1}, 16));
    assert_int_equal(sp_map_get_cell(layer, (sp_map_cell){1, 1}), 16);
    assert_false(sp_map_set_cell(layer, (sp_map_cell){2, 1}, 1));
    assert_error_has("(2, 1) is outside the 2x2 map");
    assert_false(sp_map_set_cell(layer, (sp_map_cell){0, 0}, 17));
    assert_error_has("no tile 17");
    assert_false(sp_map_set_cell(layer + 1, (sp_map_cell){0, 0}, 1));
    assert_error_has("not a tile layer");
    sp_tilemap_destroy(map);
}

// Each cell's outline is given by its corners, in fractions of its bounds. Points just inside
// those must be in the cell.
static void points_and_cells_convert_in_every_orientation(void **state)
{
    (void)state;
    static const struct {
        const char *grid;
        sp_vec2 corners[3]; // The others are opposite.
    } cases[] = {
        {"'orthogonal'", {{0, 0}, {1, 0}, {1, 0}}},
        {"'isometric'", {{0.5f, 0}, {1, 0.5f}, {0.75f, 0.25f}}},
        {"'staggered'", {{0.5f, 0}, {1, 0.5f}, {0.75f, 0.25f}}},
        {"'staggered','staggeraxis':'x','staggerindex':'even'", {{0.5f, 0}, {1, 0.5f}, {0, 0.5f}}},
        {"'hexagonal','hexsidelength':8", {{0.5f, 0}, {1, 0.25f}, {1, 0.75f}}},
        {"'hexagonal','staggeraxis':'x','hexsidelength':12", {{0, 0.5f}, {0.25f, 0}, {0.75f, 0}}},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        char json[512];
        snprintf(json, sizeof json,
                 "{'orientation':%s,'width':5,'height':3,'tilewidth':24,'tileheight':16,"
                 "'layers':[{'type':'group','offsetx':7,'offsety':-50}]}",
                 cases[i].grid);
        sp_tilemap *map = load_map(NULL, json);
        const sp_map_layer *layer = sp_tilemap_describe(map).layers;
        for (int n = 0; n < 49 * 6; n++) {
            sp_map_cell cell = {n / 6 % 7 - 3, n / 6 / 7 - 3};
            sp_rect box = sp_map_cell_bounds(layer, cell);
            sp_vec2 corner = cases[i].corners[n % 3];
            float reach = n % 6 < 3 ? 0.98f : -0.98f;
            sp_vec2 point = {box.x + box.width * (0.5f + reach * (corner.x - 0.5f)),
                             box.y + box.height * (0.5f + reach * (corner.y - 0.5f))};
            sp_map_cell found = sp_map_cell_at(layer, point);
            assert_memory_equal(&found, &cell, sizeof cell);
        }
        sp_tilemap_destroy(map);
    }
}

const struct CMUnitTest reading_tests[] = {
    device_test(properties_of_every_kind_are_read),
    device_test(shapes_have_their_places_and_bounds),
    device_test(an_isometric_rectangle_lies_on_its_cell),
    device_test(an_object_inherits_from_its_template_and_then_its_tile),
    device_test(a_confined_map_reads_nothing_outside_its_folder),
    device_test(cells_are_read_and_set_within_the_map),
    device_test(points_and_cells_convert_in_every_orientation),
    {0},
};
