// A layer's cells, in square blocks that exist only where there are tiles. So an infinite map may
// have islands any distance apart.
#include "sprite/tilemap/map.h"

#include "base/error.h"
#include "base/memory.h"

#include <stdlib.h>

static int smaller(int a, int b)
{
    return a < b ? a : b;
}

static int larger(int a, int b)
{
    return a > b ? a : b;
}

static sp_map_cell block_corner(sp_map_cell cell)
{
    return (sp_map_cell){cell.x & -SP_BLOCK_SIDE, cell.y & -SP_BLOCK_SIDE};
}

// The slot that holds a block, or would. The multiplier is 2^64 over the golden ratio.
static sp_cell_block **find_slot(const sp_layer_data *data, sp_map_cell corner)
{
    uint64_t hash = ((uint64_t)(uint32_t)corner.y << 32 | (uint32_t)corner.x) * 0x9e3779b97f4a7c15u;
    hash = (hash ^ hash >> 32) * 0x9e3779b97f4a7c15u >> 32;
    for (;; hash++) {
        sp_cell_block **slot = &data->blocks[hash & (data->slot_count - 1)];
        if (!*slot || ((*slot)->corner.x == corner.x && (*slot)->corner.y == corner.y)) {
            return slot;
        }
    }
}

static sp_cell_block *find_block(const sp_layer_data *data, sp_map_cell corner)
{
    return data->slot_count ? *find_slot(data, corner) : NULL;
}

static bool grow_table(sp_layer_data *data)
{
    sp_layer_data grown = *data;
    grown.slot_count = data->slot_count ? 2 * data->slot_count : 16;
    grown.blocks = sp_alloc(grown.slot_count, sizeof(sp_cell_block *));
    if (!grown.blocks) {
        return false;
    }
    for (size_t i = 0; i < data->slot_count; i++) {
        if (data->blocks[i]) {
            *find_slot(&grown, data->blocks[i]->corner) = data->blocks[i];
        }
    }
    free(data->blocks);
    *data = grown;
    return true;
}

static sp_cell_block *add_block(sp_tilemap *map, sp_layer_data *data, sp_map_cell corner)
{
    if (map->block_count == SP_MAX_MAP_CELLS / SP_BLOCK_CELLS) {
        sp_fail("the map passes the limit of %d cells, counted in blocks of %dx%d",
                SP_MAX_MAP_CELLS, SP_BLOCK_SIDE, SP_BLOCK_SIDE);
        return NULL;
    }
    bool has_room = 2 * data->block_count < data->slot_count || grow_table(data);
    sp_cell_block *block = has_room ? sp_arena_alloc(&map->arena, 1, sizeof *block) : NULL;
    if (block) {
        block->corner = corner;
        *find_slot(data, corner) = block;
        data->block_count++;
        map->block_count++;
    }
    return block;
}

static sp_irect including(sp_irect cells, sp_map_cell cell)
{
    if (!cells.width) {
        return (sp_irect){cell.x, cell.y, 1, 1};
    }
    int left = smaller(cells.x, cell.x);
    int top = smaller(cells.y, cell.y);
    return (sp_irect){left, top, larger(cells.x + cells.width, cell.x + 1) - left,
                      larger(cells.y + cells.height, cell.y + 1) - top};
}

bool sp_layer_store(sp_map_layer *layer, sp_map_cell cell, uint32_t gid)
{
    sp_tilemap *map = sp_map_of(layer);
    sp_layer_data *data = sp_layer_data_of(layer);
    sp_map_cell corner = block_corner(cell);
    sp_cell_block *block = find_block(data, corner);
    if (!block && !gid) {
        return true;
    }
    block = block ? block : add_block(map, data, corner);
    if (!block) {
        return false;
    }
    block->gids[cell.y - corner.y][cell.x - corner.x] = gid;
    const sp_tile_data *tile = sp_map_find_tile(map, gid);
    if (tile) {
        layer->cells = including(layer->cells, cell);
        data->reach = sp_rect_join(data->reach, sp_grid_tile_bounds(map, tile, gid));
    }
    return true;
}

uint32_t sp_map_get_cell(const sp_map_layer *layer, sp_map_cell cell)
{
    sp_map_cell corner = block_corner(cell);
    const sp_cell_block *block = layer ? find_block(sp_layer_data_of(layer), corner) : NULL;
    return block ? block->gids[cell.y - corner.y][cell.x - corner.x] : 0;
}

bool sp_map_set_cell(sp_map_layer *layer, sp_map_cell cell, uint32_t gid)
{
    if (!layer) {
        return sp_fail("the layer is NULL");
    }
    if (layer->kind != SP_MAP_LAYER_TILES) {
        return sp_fail("the layer \"%s\" is not a tile layer", layer->name);
    }
    const sp_tilemap *map = sp_map_of(layer);
    const sp_tilemap_info *info = &map->info;
    if (gid && !sp_map_find_tile(map, gid)) {
        return sp_fail("the map has no tile %u", (unsigned)(gid & SP_TILE_NUMBER_MASK));
    }
    if (!info->infinite &&
        (cell.x < 0 || cell.y < 0 || cell.x >= info->columns || cell.y >= info->rows)) {
        return sp_fail("the cell (%d, %d) is outside the %dx%d map", cell.x, cell.y, info->columns,
                       info->rows);
    }
    return sp_grid_check_reach(map, (sp_irect){cell.x, cell.y, 1, 1}) &&
           sp_layer_store(layer, cell, gid);
}

typedef struct cell_walk {
    sp_cell_range range;
    sp_cell_visitor *visit;
    void *user;
    size_t *visited;
} cell_walk;

static bool visit_block(const cell_walk *walk, const sp_cell_block *block)
{
    ++*walk->visited;
    if (!block) {
        return true;
    }
    sp_map_cell corner = block->corner;
    int right = smaller(walk->range.last.x, corner.x + SP_BLOCK_SIDE - 1);
    int bottom = smaller(walk->range.last.y, corner.y + SP_BLOCK_SIDE - 1);
    for (int y = larger(walk->range.first.y, corner.y); y <= bottom; y++) {
        for (int x = larger(walk->range.first.x, corner.x); x <= right; x++) {
            uint32_t gid = block->gids[y - corner.y][x - corner.x];
            ++*walk->visited;
            if (gid && !walk->visit(walk->user, (sp_map_cell){x, y}, gid)) {
                return false;
            }
        }
    }
    return true;
}

// Looks up the range's blocks, or goes through the layer's, whichever are fewer.
bool sp_layer_visit(const sp_map_layer *layer, sp_cell_range range, sp_cell_visitor *visit,
                    void *user)
{
    const sp_layer_data *data = sp_layer_data_of(layer);
    cell_walk walk = {range, visit, user, &sp_map_of(layer)->cells_visited};
    sp_map_cell first = block_corner(range.first);
    int64_t columns = (range.last.x - first.x) / SP_BLOCK_SIDE + 1;
    int64_t rows = (range.last.y - first.y) / SP_BLOCK_SIDE + 1;
    bool ok = true;
    if (columns * rows > (int64_t)data->slot_count) {
        for (size_t i = 0; ok && i < data->slot_count; i++) {
            ok = visit_block(&walk, data->blocks[i]);
        }
        return ok;
    }
    for (int y = first.y; y <= range.last.y; y += SP_BLOCK_SIDE) {
        for (int x = first.x; ok && x <= range.last.x; x += SP_BLOCK_SIDE) {
            ok = visit_block(&walk, find_block(data, (sp_map_cell){x, y}));
        }
    }
    return ok;
}
