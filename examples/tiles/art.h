// The example's pictures and its level, which stand in for files made in Tiled.
#ifndef TILES_ART_H
#define TILES_ART_H

#include <southpaw/southpaw.h>

enum {
    TILE = 16,
    VIEW_WIDTH = 320,
    VIEW_HEIGHT = 240,
};

// The ids of the tiles, which lie in one row.
enum {
    TILE_GRASS,
    TILE_EARTH,
    TILE_PLANK,
    TILE_BUSH,
    TILE_DEEP,
    TILE_WAVE, // These three have four frames each.
    TILE_COIN = TILE_WAVE + 4,
    TILE_BIRD = TILE_COIN + 4,
    TILE_COUNT = TILE_BIRD + 4,
};

// The tile set, a tree, and the backdrops from far to near.
enum {
    PICTURE_TILES,
    PICTURE_TREE,
    PICTURE_SKY,
    PICTURE_PEAKS,
    PICTURE_HILLS,
    PICTURE_COUNT
};

sp_image *art_paint(int picture);

sp_tilemap *level_create(sp_device *device);

#endif
