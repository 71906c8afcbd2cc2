// The inside of a tile map. Each public struct is the first member of a private one.
#ifndef SP_SPRITE_TILEMAP_MAP_H
#define SP_SPRITE_TILEMAP_MAP_H

#include "base/arena.h"
#include "base/sort.h"

#include <southpaw/tilemap.h>

enum {
    SP_BLOCK_SIDE = 16,
    SP_BLOCK_CELLS = SP_BLOCK_SIDE * SP_BLOCK_SIDE,
    // Up to here a float holds every half pixel, which keeps neighbouring tiles' edges the same.
    SP_MAP_REACH = 1 << 23,
};

// The columns and rows from the first to the last. It is empty if they cross.
typedef struct sp_cell_range {
    sp_map_cell first;
    sp_map_cell last;
} sp_cell_range;

typedef struct sp_cell_block {
    sp_map_cell corner; // Multiples of SP_BLOCK_SIDE.
    uint32_t gids[SP_BLOCK_SIDE][SP_BLOCK_SIDE];
} sp_cell_block;

typedef struct sp_tile_step {
    const sp_sprite_frame *frame;
    double end; // In milliseconds. Infinite from the first step that holds for good.
} sp_tile_step;

typedef struct sp_tile_data {
    sp_map_tile tile;
    const struct sp_tileset_data *set;
    sp_tile_step *steps;
    int step_count;
} sp_tile_data;

typedef struct sp_tileset_data {
    sp_map_tileset *tileset;
    const char *source;  // Its file, if it has one of its own.
    sp_tile_data *tiles; // By id, which may have gaps.
    sp_vec2 object_origin;
    bool fits_grid;
    bool keeps_aspect;
} sp_tileset_data;

typedef struct sp_layer_data {
    sp_cell_block **blocks; // A hash table of those that have held a tile.
    size_t slot_count;      // 0, or a power of two.
    size_t block_count;
    sp_rect reach; // Around every tile that it has held, from the top left of that tile's cell.
    int end;       // The index after the last layer that it holds, or after itself.
    bool repeat_x;
    bool repeat_y;
    bool in_file_order; // Objects are otherwise drawn from the top down.
    sp_vec2 image_size;
} sp_layer_data;

// A tile that shows, waiting to be put in order.
typedef struct sp_shown_tile {
    sp_map_cell cell;
    uint32_t gid;
} sp_shown_tile;

struct sp_tilemap {
    sp_tilemap_info info;
    sp_layer_data *layer_data;
    sp_tileset_data *sets; // By first gid.

    bool leftward; // The render order of an orthogonal map.
    bool upward;
    bool stagger_x; // Columns are shifted, and not rows.
    bool stagger_even;
    int hexagon_side;

    sp_device *device;
    sp_texture *textures;
    size_t texture_count;
    size_t texture_capacity;
    size_t block_count;
    sp_arena arena;

    // What drawing keeps from one call to the next.
    sp_shown_tile *shown;
    size_t shown_capacity;
    sp_sort_entry *order;
    size_t order_capacity;
    sp_sorter sorter;
    size_t cells_visited; // By the last call.
};

// A map's layers are an array of the public struct, so what leads from one of them back to its map
// stands before the first.
typedef struct sp_layer_list {
    sp_tilemap *map;
    sp_map_layer layers[];
} sp_layer_list;

static inline sp_tilemap *sp_map_of(const sp_map_layer *layer)
{
    const char *first = (const char *)(layer - layer->index);
    return ((const sp_layer_list *)(first - offsetof(sp_layer_list, layers)))->map;
}

static inline sp_layer_data *sp_layer_data_of(const sp_map_layer *layer)
{
    return &sp_map_of(layer)->layer_data[layer->index];
}

// --- map.c ---

// NULL if there is none.
sp_tile_data *sp_tileset_find_tile(const sp_tileset_data *set, int id);
const sp_tile_data *sp_map_find_tile(const sp_tilemap *map, uint32_t gid);

// A layer's own offset, and those of its groups.
sp_vec2 sp_layer_offset(const sp_map_layer *layer);

sp_rect sp_rect_join(sp_rect a, sp_rect b);

// The bounds of a rectangle that is turned about {0, 0}.
sp_rect sp_rect_turned(sp_rect rect, float rotation);

// --- cells.c ---

// sp_map_set_cell() for a cell that is known to be in reach, and any gid.
bool sp_layer_store(sp_map_layer *layer, sp_map_cell cell, uint32_t gid);

// Calls `visit` for each tile in a range, in no order, until it returns false.
typedef bool sp_cell_visitor(void *user, sp_map_cell cell, uint32_t gid);
bool sp_layer_visit(const sp_map_layer *layer, sp_cell_range range, sp_cell_visitor *visit,
                    void *user);

// --- grid.c ---

// The top left of the rectangle around a cell.
sp_vec2 sp_grid_corner(const sp_tilemap *map, sp_map_cell cell);

// The rectangle around at least one cell.
sp_rect sp_grid_bounds(const sp_tilemap *map, sp_irect cells);

// Fails unless these cells lie within SP_MAP_REACH of the origin.
bool sp_grid_check_reach(const sp_tilemap *map, sp_irect cells);

// Includes every cell whose corner lies in an area.
sp_cell_range sp_grid_range(const sp_tilemap *map, sp_rect area);

// A number that is greater for a cell that is drawn later.
uint64_t sp_grid_order(const sp_tilemap *map, sp_map_cell cell);

// The rectangle that a cell's tile fills, from that cell's corner, before any hexagonal turn.
sp_rect sp_grid_tile_box(const sp_tilemap *map, const sp_tile_data *tile, uint32_t gid);

// The same for a tile stretched to `size`, from the top left of that size.
sp_rect sp_tile_box(const sp_tile_data *tile, sp_vec2 size);

// How far a gid's flags turn a tile about its middle, which they do only on a hexagonal map.
float sp_grid_turn(const sp_tilemap *map, uint32_t gid);

// The rectangle around all that a cell's tile covers, from that cell's corner.
sp_rect sp_grid_tile_bounds(const sp_tilemap *map, const sp_tile_data *tile, uint32_t gid);

#endif
