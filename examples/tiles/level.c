// A map as Tiled would save it, but with its cells set from the letters below.
#include "art.h"

#include <string.h>

enum {
    FIRST_ROW = 6,
    TREE_GID = 100
};

static const char json[] =
    "{\"orientation\": \"orthogonal\", \"infinite\": true, \"width\": 60, \"height\": 15,"
    " \"tilewidth\": 16, \"tileheight\": 16, \"parallaxoriginx\": 160, \"parallaxoriginy\": 120,"
    " \"tilesets\": ["
    "  {\"firstgid\": 1, \"image\": \"tiles\", \"tilewidth\": 16, \"tileheight\": 16, \"tiles\": ["
    "   {\"id\": 0, \"type\": \"solid\"}, {\"id\": 1, \"type\": \"solid\"}, {\"id\": 2, \"type\": "
    "\"solid\"},"
    "   {\"id\": 5, \"animation\": ["
    "    {\"tileid\": 5, \"duration\": 200}, {\"tileid\": 6, \"duration\": 200},"
    "    {\"tileid\": 7, \"duration\": 200}, {\"tileid\": 8, \"duration\": 200}]},"
    "   {\"id\": 9, \"type\": \"coin\", \"animation\": ["
    "    {\"tileid\": 9, \"duration\": 250}, {\"tileid\": 10, \"duration\": 100},"
    "    {\"tileid\": 11, \"duration\": 100}, {\"tileid\": 12, \"duration\": 100}]},"
    "   {\"id\": 13, \"animation\": ["
    "    {\"tileid\": 13, \"duration\": 90}, {\"tileid\": 14, \"duration\": 90},"
    "    {\"tileid\": 15, \"duration\": 90}, {\"tileid\": 16, \"duration\": 90}]}]},"
    "  {\"firstgid\": 100, \"tileoffset\": {\"x\": -16}, \"tiles\": [{\"id\": 0, \"image\": "
    "\"tree\"}]}],"
    " \"layers\": ["
    "  {\"type\": \"imagelayer\", \"image\": \"sky\", \"repeatx\": true, \"parallaxx\": 0.125},"
    "  {\"type\": \"imagelayer\", \"image\": \"peaks\", \"repeatx\": true, \"parallaxx\": 0.25,"
    "   \"offsety\": 70},"
    "  {\"type\": \"imagelayer\", \"image\": \"hills\", \"repeatx\": true, \"parallaxx\": 0.5,"
    "   \"offsety\": 130},"
    "  {\"type\": \"tilelayer\", \"name\": \"ground\"},"
    "  {\"type\": \"objectgroup\", \"objects\": [{\"name\": \"bird\", \"gid\": 14, \"x\": 40, "
    "\"y\": 144}]},"
    "  {\"type\": \"tilelayer\", \"name\": \"water\", \"opacity\": 0.85}]}";

// clang-format off
static const char *const rows[] = {
    "                                        ooo                 ",
    "                              oo       =====          o     ",
    "     o o o o o   ooo         ====                    o o    ",
    "                =====                          T    =====   ",
    "          oo             T            oo      ###           ",
    "  T      ====          b###b         ====    b%%%#        T ",
    "#####b          T b   ##%%%##   b           ##%%%%#  b  ####",
    "%%%%%##~~~~~~~~#######%%%%%%%#####~~~~~~~~~~%%%%%%%#####%%%%",
    "%%%%%%%#wwwwww#%%%%%%%%%%%%%%%%%%%#wwwwwwww#%%%%%%%%%%%%%%%%",
};
// clang-format on

static bool set_cells(sp_tilemap *map)
{
    static const char letters[] = "#%=bw~oT";
    static const uint32_t gids[] = {1 + TILE_GRASS, 1 + TILE_EARTH, 1 + TILE_PLANK, 1 + TILE_BUSH,
                                    1 + TILE_DEEP,  1 + TILE_WAVE,  1 + TILE_COIN,  TREE_GID};
    bool ok = true;
    for (int y = 0; y < (int)(sizeof rows / sizeof *rows); y++) {
        for (int x = 0; ok && rows[y][x]; x++) {
            const char *letter = strchr(letters, rows[y][x]);
            if (letter) {
                const char *layer = strchr("w~", *letter) ? "water" : "ground";
                uint32_t flip = x % 2 && strchr("%bT", *letter) ? SP_TILE_FLIP_X : 0;
                ok =
                    sp_map_set_cell(sp_tilemap_find_layer(map, layer),
                                    (sp_map_cell){x, FIRST_ROW + y}, gids[letter - letters] | flip);
            }
        }
    }
    return ok;
}

sp_tilemap *level_create(sp_device *device)
{
    sp_tilemap_file files[PICTURE_COUNT] = {{"tiles"}, {"tree"}, {"sky"}, {"peaks"}, {"hills"}};
    sp_image *images[PICTURE_COUNT];
    for (int i = 0; i < PICTURE_COUNT; i++) {
        files[i].image = images[i] = art_paint(i);
    }
    sp_tilemap *map = sp_tilemap_create(
        device, &(sp_tilemap_desc){.json = json, .files = files, .file_count = PICTURE_COUNT});
    for (int i = 0; i < PICTURE_COUNT; i++) {
        sp_image_destroy(images[i]);
    }
    if (map && !set_cells(map)) {
        sp_tilemap_destroy(map);
        return NULL;
    }
    return map;
}
