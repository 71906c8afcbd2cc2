// Maps look as Tiled's own tmxrasterizer draws them.
#include "maps.h"

#include "support/pictures.h"

#include <stdlib.h>
#include <string.h>

#define RASTERIZER "QT_QPA_PLATFORM=offscreen XDG_RUNTIME_DIR=. tmxrasterizer"
#define FLIPS (SP_TILE_FLIP_X | SP_TILE_FLIP_Y | SP_TILE_FLIP_DIAGONAL)

// Gids 1 to 16 fit the grid. 17 to 22 are larger, with a margin, spacing, an offset and a colour
// key. 30, 32 and 35 are a collection. Tiles 1 and 30 are animated.
static const char tilesets[] =
    "'tilesets':[{'firstgid':1," SHEET ",'tiles':[{'id':0,'animation':[{'tileid':5,'duration':100},"
    "{'tileid':6,'duration':50},{'tileid':7,'duration':200}]}]},"
    "{'firstgid':17,'source':'large.tsj'},"
    "{'firstgid':30,'name':'things','tilewidth':20,'tileheight':18,'objectalignment':'center',"
    "'tiles':[{'id':5,'image':'wide.png'},{'id':2,'image':'tall.png'},{'id':0,'image':'wide.png',"
    "'animation':[{'tileid':5,'duration':10},{'tileid':2,'duration':0},{'tileid':0,'duration':9}]}"
    "]}],";

typedef struct comparison {
    sp_vec2 corner; // Where in the map the rasterizer's picture starts.
    int milliseconds;
    test_tolerance tolerance;
} comparison;

static void print_cells(sp_text *text, int width, int height, uint32_t flags, const char *format)
{
    static const uint32_t tiles[] = {0, 0, 0, 1, 2, 7, 16, 17, 19, 22, 32, 35};
    uint32_t gids[1024];
    uint64_t seed = text->length;
    for (int i = 0; i < width * height; i++) {
        uint32_t tile = tiles[test_random(&seed) % (sizeof tiles / sizeof *tiles)];
        gids[i] = tile ? tile | (test_random(&seed) & flags) : 0;
    }
    sp_text_print(text, "'width':%d,'height':%d,", width, height);
    print_data(text, gids, (size_t)width * (size_t)height, format);
}

static void print_layer(sp_text *text, const char *fields, uint32_t flags, const char *format)
{
    sp_text_print(text, "{'type':'tilelayer','visible':true,'opacity':1,%s", fields);
    print_format(text, format);
    print_cells(text, 9, 7, flags, format);
    sp_text_print(text, "}");
}

static sp_text begin_map(const char *grid)
{
    sp_text text = {0};
    sp_text_print(&text, "{%s%s'layers':[", grid, tilesets);
    return text;
}

static void compare(sp_device *device, sp_text *text, comparison how)
{
    if (system(RASTERIZER " --version >output.txt 2>&1") != 0) {
        sp_text_free(text);
        skip();
    }
    write_noise("large.png", 43, 38, true);
    write_noise("wide.png", 20, 6, true);
    write_noise("tall.png", 10, 18, true);
    write_json("large.tsj", "{'type':'tileset','name':'large','image':'large.png','tilewidth':12,"
                            "'tileheight':16,'margin':3,'spacing':2,'tileoffset':{'x':-3,'y':2},"
                            "'transparentcolor':'#ff00ff'}");
    sp_text_print(text, "]}");
    sp_tilemap *map = load_map(device, sp_text_string(text));
    sp_text_free(text);
    char command[256];
    snprintf(command, sizeof command,
             RASTERIZER " --no-smoothing --advance-animations %d map.tmj tiled.png 2>output.txt",
             how.milliseconds);
    assert_int_equal(system(command), 0);
    sp_image *straight = test_load_picture("tiled.png");
    sp_image *expected = sp_image_premultiply(straight);
    sp_view2d view = {test_target(device, SP_FORMAT_RGBA8, expected->width, expected->height)};
    sp_tilemap_draw_desc desc = {.time = how.milliseconds / 1000.0,
                                 .position = {-how.corner.x, -how.corner.y}};
    test_assert_alike(draw_map(device, map, view, &desc), expected, how.tolerance);
    sp_rect bounds = sp_tilemap_describe(map).bounds;
    if (how.corner.x == 0 && how.corner.y == 0) {
        assert_true(bounds.width == expected->width && bounds.height == expected->height);
    }
    sp_image_destroy(expected);
    sp_image_destroy(straight);
    sp_tilemap_destroy(map);
}

static void every_flip_format_and_render_order_matches(void **state)
{
    static const char *const orders[] = {"right-down", "right-up", "left-down", "left-up"};
    static const char *const formats[] = {"csv", "base64", "zlib", "gzip"};
    static const int times[] = {0, 120, 170, 1060};
    for (int i = 0; i < 4; i++) {
        char grid[256];
        snprintf(grid, sizeof grid, GRID(9, 7) "'renderorder':'%s',", orders[i]);
        sp_text text = begin_map(grid);
        print_layer(&text, "", FLIPS, formats[i]);
        compare(*state, &text, (comparison){.milliseconds = times[i]});
    }
}

static void isometric_staggered_and_hexagonal_maps_match(void **state)
{
    static const char *const grids[] = {
        "'isometric'",
        "'staggered','staggeraxis':'y','staggerindex':'odd'",
        "'staggered','staggeraxis':'x','staggerindex':'even'",
        "'hexagonal','staggeraxis':'y','staggerindex':'even','hexsidelength':4",
        "'hexagonal','staggeraxis':'x','staggerindex':'odd','hexsidelength':6",
    };
    for (int i = 0; i < 5; i++) {
        char grid[256];
        snprintf(grid, sizeof grid,
                 "'orientation':%s,'width':9,'height':7,'tilewidth':16,'tileheight':10,", grids[i]);
        sp_text text = begin_map(grid);
        print_layer(&text, "", i < 3 ? FLIPS : SP_TILE_FLIP_X | SP_TILE_FLIP_Y, "csv");
        compare(*state, &text, (comparison){0});
    }
}

// A pixel on the edge of a turned texel may go either way. A wrong turn would change about 200 of
// each tile's.
static void hexagonal_turns_match(void **state)
{
    sp_text text = begin_map("'orientation':'hexagonal','staggeraxis':'y','staggerindex':'odd',"
                             "'hexsidelength':16,'width':3,'height':2,'tilewidth':32,"
                             "'tileheight':32,");
    uint32_t sixth = SP_TILE_FLIP_DIAGONAL;
    uint32_t third = SP_TILE_TURN_120;
    uint32_t gids[] = {17 | sixth,
                       18 | third,
                       19 | sixth | third,
                       20 | sixth | SP_TILE_FLIP_X,
                       21 | third | SP_TILE_FLIP_Y,
                       32 | FLIPS};
    sp_text_print(&text, "{'type':'tilelayer','visible':true,'opacity':1,'width':3,'height':2,");
    print_data(&text, gids, 6, "csv");
    sp_text_print(&text, "}");
    compare(*state, &text, (comparison){.tolerance = {.outliers = 40}});
}

static void an_infinite_maps_chunks_match(void **state)
{
    sp_text text = begin_map(GRID(4, 4) "'infinite':true,");
    sp_text_print(&text, "{'type':'tilelayer','visible':true,'opacity':1,");
    print_format(&text, "zlib");
    sp_text_print(&text, "'chunks':[");
    for (int i = 0; i < 3; i++) {
        sp_text_print(&text, "%s{'x':%d,'y':%d,", i ? "," : "", i == 1 ? -16 : 0, i ? -32 : -16);
        print_cells(&text, 16, 16, FLIPS, "zlib");
        sp_text_print(&text, "}");
    }
    sp_text_print(&text, "]}");
    compare(*state, &text, (comparison){.corner = {-16 * 8, -32 * 8}});
}

// Qt rounds to 8 bits after the tint, the opacity and each blend, and again to save the picture.
static void groups_images_offsets_opacity_and_tints_match(void **state)
{
    sp_text text = begin_map(GRID(9, 7));
    sp_text_print(&text, "{'type':'imagelayer','visible':true,'opacity':1,'image':'large.png',"
                         "'transparentcolor':'#ff00ff','offsetx':7,'offsety':4},"
                         "{'type':'group','visible':true,'opacity':0.8,'tintcolor':'#ffc080',"
                         "'offsetx':-5,'offsety':3,'layers':[");
    print_layer(&text, "'offsetx':2,'offsety':-9,'tintcolor':'#80ffff',", FLIPS, "csv");
    sp_text_print(&text, "]},{'type':'group','visible':false,'opacity':1,'layers':[");
    print_layer(&text, "", FLIPS, "csv");
    sp_text_print(&text, "]}");
    compare(*state, &text, (comparison){{-3, -6}, .tolerance = {.steps = 3}});
}

static void tile_objects_and_templates_match(void **state)
{
    static const char *const grids[] = {
        GRID(12, 12),
        "'orientation':'isometric','width':12,'height':12,'tilewidth':16,'tileheight':8,"};
    static const char *const orders[] = {"topdown", "index"};
    write_json("rock.tj", "{'type':'template','tileset':{'firstgid':1,'source':'large.tsj'},"
                          "'object':{'gid':2147483651,'width':24,'height':16,'visible':true}}");
    for (int i = 0; i < 2; i++) {
        sp_text text = begin_map(grids[i]);
        sp_text_print(
            &text,
            "{'type':'objectgroup','visible':true,'opacity':1,'draworder':'%s','objects':["
            "{'id':1,'gid':18,'x':20,'y':50,'width':24,'height':32,'visible':true},"
            "{'id':2,'gid':1073741826,'x':24,'y':40,'width':8,'height':8,'visible':true},"
            "{'id':3,'gid':32,'x':60,'y':30,'width':10,'height':18,'rotation':90,'visible':true},"
            "{'id':4,'gid':19,'x':70,'y':60,'width':12,'height':16,'rotation':180,'visible':true},"
            "{'id':5,'gid':3,'x':10,'y':10,'width':8,'height':8,'visible':false},"
            "{'id':6,'gid':30,'x':30,'y':80,'width':20,'height':18,'visible':true},"
            "{'id':7,'template':'rock.tj','x':30,'y':44},"
            "{'id':8,'template':'rock.tj','x':50,'y':90,'rotation':-90}]}",
            orders[i]);
        compare(*state, &text, (comparison){.milliseconds = 500});
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        device_test(every_flip_format_and_render_order_matches),
        device_test(isometric_staggered_and_hexagonal_maps_match),
        device_test(hexagonal_turns_match),
        device_test(an_infinite_maps_chunks_match),
        device_test(groups_images_offsets_opacity_and_tints_match),
        device_test(tile_objects_and_templates_match),
    };
    return run_device_tests(tests);
}
