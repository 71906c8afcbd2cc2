// Drawing: seams, culling, parallax and order.
#include "maps.h"

#include "sprite/tilemap/map.h"
#include "support/pictures.h"

#define EMPTY_LAYER "'infinite':true,'layers':[{'type':'tilelayer','name':'ground'}]"

static void fill(sp_map_layer *layer, sp_irect cells, uint32_t gid, uint32_t flags)
{
    uint64_t seed = 1;
    for (int y = cells.y; y < cells.y + cells.height; y++) {
        for (int x = cells.x; x < cells.x + cells.width; x++) {
            assert_ok(
                sp_map_set_cell(layer, (sp_map_cell){x, y}, gid | (test_random(&seed) & flags)));
        }
    }
}

// The bounds of the pixels that are not clear.
static void assert_covers(const sp_image *picture, sp_irect expected)
{
    for (int y = 0; y < picture->height; y++) {
        for (int x = 0; x < picture->width; x++) {
            bool inside = x >= expected.x && x < expected.x + expected.width && y >= expected.y &&
                          y < expected.y + expected.height;
            assert_int_equal(test_rgba_at(picture, x, y) & 0xff, inside ? 0xff : 0);
        }
    }
}

// The tile is white among red ones, and half clear: a gap, an overlap or a neighbour would show.
static void no_zoom_turn_or_position_opens_a_seam(void **state)
{
    sp_device *device = test_device((sp_device_desc){.width = 48, .height = 48, .samples = 4});
    uint32_t texels[24][24];
    for (int i = 0; i < 24 * 24; i++) {
        texels[i / 24][i % 24] = i / 24 / 8 == 1 && i % 24 / 8 == 1 ? 0xffffffff : 0xff0000ff;
    }
    sp_image image = {.width = 24, .height = 24, .data = texels};
    write_json("map.tmj", "{" GRID(1, 1) TILESETS EMPTY_LAYER "}");
    sp_tilemap_desc desc = {"map.tmj", NULL, &(sp_tilemap_file){"sheet.png", &image}, 1};
    uint64_t seed = 7;
    for (int round = 0; round < 4; round++) {
        sp_device *target = round % 2 ? device : *state;
        int middle = round < 2 ? 0 : 30000;
        sp_tilemap *map = sp_tilemap_create(target, &desc);
        sp_map_layer *layer = sp_tilemap_find_layer(map, "ground");
        fill(layer, (sp_irect){middle - 32, middle - 32, 64, 64}, 5, ~SP_TILE_NUMBER_MASK);
        layer->opacity = 0.5f;
        layer->offset = (sp_vec2){0.3f, -0.7f};
        sp_sprite_batch *batch = sp_sprite_batch_create(target, NULL);
        for (int i = 0; i < 12; i++) {
            sp_camera2d camera = {.zoom = test_random_between(&seed, 0.25f, 3)};
            camera.position.x = (float)middle * 8 + test_random_between(&seed, -20, 20);
            camera.position.y = (float)middle * 8 + test_random_between(&seed, -20, 20);
            camera.rotation = i % 3 ? 0 : test_random_between(&seed, 0, 7);
            sp_view2d view = {.clear = &(sp_color){0, 0, 0, 1}, .camera = &camera};
            // Tiles' edges through the centres of pixels, and then the same as pixel art.
            if (i >= 8) {
                camera = (sp_camera2d){{(float)middle * 8 + 0.55f, (float)middle * 8 - 0.2f},
                                       (float)(1 + round % 2)};
                view.pixel_art = i > 9;
                view.size = view.pixel_art ? (sp_vec2){16, 16} : (sp_vec2){0};
                layer->offset.x += view.pixel_art ? 0.2f : 0;
            }
            sp_sprite_batch_begin(batch, &view);
            sp_sprite_batch_set_style(batch, &(sp_sprite_style){.filter = i % 2});
            assert_ok(sp_draw_tilemap(batch, map, NULL) && sp_sprite_batch_end(batch));
            const sp_image *picture = test_read(target, sp_device_screen(target));
            for (int p = 0; p < picture->width * picture->height; p++) {
                assert_pixel(picture, p % picture->width, p / picture->width, 2 / 255.0f,
                             sp_rgb(0.5f, 0.5f, 0.5f));
            }
        }
        sp_sprite_batch_destroy(batch);
        sp_tilemap_destroy(map);
    }
}

static uint64_t count_quads(sp_device *device, sp_tilemap *map, sp_camera2d camera)
{
    sp_frame_stats before = sp_device_stats(device);
    draw_map(device, map, (sp_view2d){.camera = &camera}, NULL);
    sp_frame_stats after = sp_device_stats(device);
    assert_true(after.draws - before.draws <= 1);
    return (after.triangles - before.triangles) / 2;
}

static void the_cost_follows_the_view_and_not_the_map(void **state)
{
    size_t visited = 0;
    for (int side = 32; side <= 256; side *= 8) {
        sp_tilemap *map = load_map(*state, "{" GRID(1, 1) TILESETS EMPTY_LAYER "}");
        fill(sp_tilemap_find_layer(map, "ground"), (sp_irect){0, 0, side, side}, 1, 0);
        assert_int_equal(count_quads(*state, map, (sp_camera2d){{-100, 0}}), 0);
        assert_int_equal(count_quads(*state, map, (sp_camera2d){{128, 128}}), 8 * 8);
        assert_int_equal(count_quads(*state, map, (sp_camera2d){{131, 133}}), 9 * 9);
        assert_in_range(map->cells_visited, 9 * 9, 13 * 13);
        assert_true(!visited || visited == map->cells_visited);
        visited = map->cells_visited;
        sp_tilemap_destroy(map);
    }
}

static void the_space_between_islands_costs_nothing(void **state)
{
    sp_tilemap *map = load_map(*state, "{" GRID(1, 1) TILESETS EMPTY_LAYER "}");
    sp_map_layer *layer = sp_tilemap_find_layer(map, "ground");
    fill(layer, (sp_irect){-1000000, -1000000, 2, 2}, 1, 0);
    fill(layer, (sp_irect){1000000, 1000000, 1, 3}, 1, 0);
    assert_int_equal(count_quads(*state, map, (sp_camera2d){.zoom = 1e-6f}), 7);
    assert_in_range(map->cells_visited, 7, 1000);
    sp_tilemap_destroy(map);
}

// Each small view must be the same as that part of one that shows everything.
static void culling_drops_nothing_that_shows(void **state)
{
    static const char *const grids[] = {"'orthogonal'", "'isometric'", "'staggered'",
                                        "'hexagonal','staggeraxis':'x','hexsidelength':4"};
    write_noise("tree.png", 6, 30, true);
    for (int i = 0; i < 4; i++) {
        char json[512];
        snprintf(json, sizeof json,
                 "{'orientation':%s,'width':1,'height':1,'tilewidth':8,'tileheight':4,'tilesets':[{"
                 "'firstgid':1,'tileoffset':{'x':-9,'y':5},'tiles':[{'id':0,'image':'tree.png'}]}]"
                 "," EMPTY_LAYER "}",
                 grids[i]);
        sp_tilemap *map = load_map(*state, json);
        fill(sp_tilemap_find_layer(map, "ground"), (sp_irect){-20, -20, 50, 50}, 1,
             i < 3 ? ~SP_TILE_NUMBER_MASK : SP_TILE_FLIP_X);
        const sp_image *whole = draw_map(*state, map, (sp_view2d){0}, NULL);
        sp_view2d view = {test_target(*state, SP_FORMAT_RGBA8, 4, 4)};
        const sp_image *part =
            draw_map(*state, map, view, &(sp_tilemap_draw_desc){.position = {-29, -31}});
        for (int p = 0; p < 16; p++) {
            assert_int_equal(test_rgba_at(part, p % 4, p / 4),
                             test_rgba_at(whole, 29 + p % 4, 31 + p / 4));
        }
        sp_tilemap_destroy(map);
    }
}

// By Tiled's manual, a layer moves by (1 - factor) x (the view's middle - the origin).
static void parallax_multiplies_through_groups_and_counts_from_its_origin(void **state)
{
    sp_tilemap *map = load_map(
        *state, "{" GRID(1, 1) TILESETS
        "'parallaxoriginx':10,'parallaxoriginy':-4,'layers':[{'type':'group','parallaxx':0.5,"
        "'offsetx':3,'layers':[{'type':'tilelayer','parallaxx':0.5,'parallaxy':0,'width':1,"
        "'height':1,'data':[1]}]}]}");
    sp_view2d view = {.camera = &(sp_camera2d){{10, -4}}};
    assert_covers(draw_map(*state, map, view, NULL), (sp_irect){32 - 10 + 3, 32 + 4, 8, 8});
    view.camera = &(sp_camera2d){{50, 96}};
    assert_covers(draw_map(*state, map, view, NULL), (sp_irect){25 - 40 / 4, 36, 8, 8});
    view.camera = &(sp_camera2d){{1050, 596}};
    assert_covers(draw_map(*state, map, view, &(sp_tilemap_draw_desc){.position = {1000, 500}}),
                  (sp_irect){15, 36, 8, 8});
    sp_tilemap_destroy(map);
}

static void an_image_repeats_across_the_view(void **state)
{
    sp_tilemap *map =
        load_map(*state, "{" GRID(1, 1) "'layers':[{'type':'imagelayer','image':"
                                        "'sheet.png','repeatx':true,'offsetx':1005,'offsety':7}]}");
    const sp_image *picture = draw_map(*state, map, (sp_view2d){0}, NULL);
    assert_covers(picture, (sp_irect){0, 7, 64, 32});
    sp_image *sheet = test_load_picture("sheet.png");
    for (int x = 0; x < 64; x++) {
        assert_int_equal(test_rgba_at(picture, x, 9),
                         test_rgba_at(sheet, (x + 1024 - 1005) % 32, 2));
    }
    sp_image_destroy(sheet);
    sp_tilemap_destroy(map);
}

static const char two_layers[] = "{" GRID(2, 1) TILESETS
    "'layers':[{'type':'tilelayer','name':'back','width':2,'height':1,"
    "'data':[536870913,0]},{'type':'group','name':'group','layers':[{'type':'objectgroup','objects'"
    ":[{'name':'thing','gid':2,'x':8,'y':0,'rotation':90}]}]}]}";

static void a_map_stays_upright_where_y_is_up(void **state)
{
    sp_tilemap *map = load_map(*state, two_layers);
    sp_view2d down = {.camera = &(sp_camera2d){{5, 20}}};
    sp_view2d up = {.camera = &(sp_camera2d){{5, -20}}, .y_up = true};
    const sp_image *picture = draw_map(*state, map, up, &(sp_tilemap_draw_desc){.position.y = -3});
    assert_covers(picture, (sp_irect){27, 15, 16, 8});
    test_assert_alike(picture,
                      draw_map(*state, map, down, &(sp_tilemap_draw_desc){.position.y = 3}),
                      (test_tolerance){0});
    sp_tilemap_destroy(map);
}

static void one_layer_or_group_is_drawn_and_changes_show(void **state)
{
    sp_tilemap *map = load_map(*state, two_layers);
    sp_tilemap_draw_desc back = {sp_tilemap_find_layer(map, "back")};
    sp_tilemap_draw_desc group = {sp_tilemap_find_layer(map, "group")};
    assert_covers(draw_map(*state, map, (sp_view2d){0}, &back), (sp_irect){0, 0, 8, 8});
    assert_covers(draw_map(*state, map, (sp_view2d){0}, &group), (sp_irect){8, 0, 8, 8});
    assert_ok(sp_map_set_cell(sp_tilemap_find_layer(map, "back"), (sp_map_cell){0, 0}, 0));
    sp_tilemap_find_object(map, "thing")->position.y = 20;
    assert_covers(draw_map(*state, map, (sp_view2d){0}, NULL), (sp_irect){8, 20, 8, 8});
    sp_tilemap_find_layer(map, "group")->visible = false;
    assert_covers(draw_map(*state, map, (sp_view2d){0}, NULL), (sp_irect){0});
    sp_tilemap_destroy(map);
}

// The tile's foot is at y = 8, and the object's at 0.
static void sprites_go_between_layers_or_between_rows(void **state)
{
    static const struct {
        sp_tilemap_draw_desc desc;
        sp_pen pen;
        bool over_tile, over_object;
    } cases[] = {
        {{.layer = 10, .layer_step = 2}, {.layer = 11}, true, false},
        {{.layer = 10, .layer_step = 2}, {.layer = 15}, true, true},
        {{.layer = 10}, {.layer = 9}, false, false},
        {{.sort_by_y = true}, {.z = 7}, false, true},
    };
    sp_device *device = *state;
    sp_tilemap *map = load_map(device, two_layers);
    sp_sprite_batch *batch = sp_sprite_batch_create(device, NULL);
    for (int i = 0; i < 4; i++) {
        sp_sprite_batch_begin(batch, &(sp_view2d){.clear = &(sp_color){0}});
        sp_draw_rect(batch, (sp_rect){0, 0, 16, 8}, SP_WHITE, &cases[i].pen);
        assert_ok(sp_draw_tilemap(batch, map, &cases[i].desc) && sp_sprite_batch_end(batch));
        const sp_image *picture = test_read(device, sp_device_screen(device));
        assert_int_equal(test_rgba_at(picture, 4, 4) == 0xffffffff, cases[i].over_tile);
        assert_int_equal(test_rgba_at(picture, 12, 4) == 0xffffffff, cases[i].over_object);
    }
    sp_sprite_batch_destroy(batch);
    sp_tilemap_destroy(map);
}

// Tiled 1.9's fields. An 8x4 part of an image, fitted to a 16x16 cell, is 16x8 about its middle.
static void a_part_of_an_image_is_fitted_to_the_grid(void **state)
{
    sp_tilemap *map = load_map(
        *state, "{'orientation':'orthogonal','width':1,'height':1,'tilewidth':16,'tileheight':16,"
                "'tilesets':[{'firstgid':1,'tilerendersize':'grid','fillmode':'preserve-aspect-fit'"
                ",'tiles':[{'id':0,'image':'sheet.png','x':3,'y':5,'width':8,'height':4}]}],"
                "'layers':[{'type':'tilelayer','width':1,'height':1,'data':[1]}]}");
    const sp_image *picture = draw_map(*state, map, (sp_view2d){0}, NULL);
    assert_covers(picture, (sp_irect){0, 4, 16, 8});
    sp_image *sheet = test_load_picture("sheet.png");
    assert_int_equal(test_rgba_at(picture, 15, 11), test_rgba_at(sheet, 10, 8));
    sp_image_destroy(sheet);
    sp_tilemap_destroy(map);
}

const struct CMUnitTest drawing_tests[] = {
    device_test(no_zoom_turn_or_position_opens_a_seam),
    device_test(the_cost_follows_the_view_and_not_the_map),
    device_test(the_space_between_islands_costs_nothing),
    device_test(culling_drops_nothing_that_shows),
    device_test(parallax_multiplies_through_groups_and_counts_from_its_origin),
    device_test(an_image_repeats_across_the_view),
    device_test(a_map_stays_upright_where_y_is_up),
    device_test(one_layer_or_group_is_drawn_and_changes_show),
    device_test(sprites_go_between_layers_or_between_rows),
    device_test(a_part_of_an_image_is_fitted_to_the_grid),
    {0},
};
