// Where cells and their tiles lie, in each orientation.
#include "sprite/tilemap/map.h"

#include "base/error.h"

enum {
    FARTHEST_CELL = 1 << 28
};

static bool is_staggered(const sp_tilemap *map)
{
    return map->info.orientation >= SP_MAP_STAGGERED;
}

// Whether a column, or a row, is moved along by half a cell.
static bool is_shifted(const sp_tilemap *map, int index)
{
    return (index & 1) != map->stagger_even;
}

// From one column, and one row, to the next. Tiled keeps the halves of staggered cells whole.
static sp_vec2 pitch_of(const sp_tilemap *map)
{
    sp_vec2 pitch = map->info.cell_size;
    if (is_staggered(map)) {
        float *across = map->stagger_x ? &pitch.x : &pitch.y;
        *across = truncf((*across - (float)map->hexagon_side) / 2) + (float)map->hexagon_side;
    }
    return pitch;
}

sp_vec2 sp_grid_corner(const sp_tilemap *map, sp_map_cell cell)
{
    sp_vec2 size = map->info.cell_size;
    double x = cell.x;
    double y = cell.y;
    if (map->info.orientation == SP_MAP_ISOMETRIC) {
        return (sp_vec2){(float)((x - y + map->info.rows - 1) * size.x / 2),
                         (float)((x + y) * size.y / 2)};
    }
    if (is_staggered(map) && map->stagger_x) {
        y += is_shifted(map, cell.x) ? 0.5 : 0;
    } else if (is_staggered(map)) {
        x += is_shifted(map, cell.y) ? 0.5 : 0;
    }
    sp_vec2 pitch = pitch_of(map);
    return (sp_vec2){(float)(x * pitch.x), (float)(y * pitch.y)};
}

static sp_rect cell_bounds(const sp_tilemap *map, sp_map_cell cell)
{
    sp_vec2 corner = sp_grid_corner(map, cell);
    return (sp_rect){corner.x, corner.y, map->info.cell_size.x, map->info.cell_size.y};
}

// The cells next to the first corner count too, since they may be the ones that are shifted.
sp_rect sp_grid_bounds(const sp_tilemap *map, sp_irect cells)
{
    int columns[] = {0, cells.width > 1, cells.width - 1};
    int rows[] = {0, cells.height > 1, cells.height - 1};
    sp_rect bounds = {0};
    for (int i = 0; i < 9; i++) {
        sp_map_cell cell = {cells.x + columns[i % 3], cells.y + rows[i / 3]};
        bounds = sp_rect_join(bounds, cell_bounds(map, cell));
    }
    return bounds;
}

bool sp_grid_check_reach(const sp_tilemap *map, sp_irect cells)
{
    sp_rect bounds = sp_grid_bounds(map, cells);
    if (fminf(bounds.x, bounds.y) < -SP_MAP_REACH ||
        fmaxf(bounds.x + bounds.width, bounds.y + bounds.height) > SP_MAP_REACH) {
        return sp_fail("%dx%d cells at (%d, %d) pass the limit of %d pixels from the origin",
                       cells.width, cells.height, cells.x, cells.y, SP_MAP_REACH);
    }
    return true;
}

static int whole_part(double number)
{
    return (int)floor(fmin(fmax(number, -FARTHEST_CELL), FARTHEST_CELL));
}

// Exact for squares and for isometric diamonds, and otherwise within one cell.
static sp_map_cell cell_near(const sp_tilemap *map, double x, double y)
{
    sp_vec2 pitch = pitch_of(map);
    x /= pitch.x;
    y /= pitch.y;
    if (map->info.orientation == SP_MAP_ISOMETRIC) {
        x -= map->info.rows / 2.0;
        return (sp_map_cell){whole_part(y + x), whole_part(y - x)};
    }
    return (sp_map_cell){whole_part(x), whole_part(y)};
}

sp_cell_range sp_grid_range(const sp_tilemap *map, sp_rect area)
{
    double right = (double)area.x + area.width;
    double bottom = (double)area.y + area.height;
    sp_cell_range range = {cell_near(map, area.x, area.y), cell_near(map, right, bottom)};
    if (map->info.orientation == SP_MAP_ISOMETRIC) {
        range.first.y = cell_near(map, right, area.y).y;
        range.last.y = cell_near(map, area.x, bottom).y;
    }
    return (sp_cell_range){{range.first.x - 1, range.first.y - 1},
                           {range.last.x + 1, range.last.y + 1}};
}

// Below 1 inside a staggered cell, and 1 on its outline. A diamond is a hexagon with no side.
static float outline_distance(const sp_tilemap *map, sp_map_cell cell, sp_vec2 point)
{
    sp_vec2 half = sp_vec2_scale(map->info.cell_size, 0.5f);
    sp_vec2 center = sp_vec2_add(sp_grid_corner(map, cell), half);
    float x = fabsf(point.x - center.x) / half.x;
    float y = fabsf(point.y - center.y) / half.y;
    float to_tip = map->stagger_x ? x : y;
    float to_side = map->stagger_x ? y : x;
    float slope = 1 - (float)map->hexagon_side / (2 * (map->stagger_x ? half.x : half.y));
    return fmaxf(to_side, to_tip + slope * to_side);
}

sp_map_cell sp_map_cell_at(const sp_map_layer *layer, sp_vec2 point)
{
    if (!layer) {
        return (sp_map_cell){0};
    }
    const sp_tilemap *map = sp_map_of(layer);
    point = sp_vec2_subtract(point, sp_layer_offset(layer));
    sp_map_cell guess = cell_near(map, point.x, point.y);
    sp_map_cell best = guess;
    for (int i = 1; is_staggered(map) && i < 4; i++) {
        sp_map_cell cell = {guess.x - i % 2, guess.y - i / 2};
        if (outline_distance(map, cell, point) < outline_distance(map, best, point)) {
            best = cell;
        }
    }
    return best;
}

sp_rect sp_map_cell_bounds(const sp_map_layer *layer, sp_map_cell cell)
{
    if (!layer) {
        return (sp_rect){0};
    }
    sp_rect bounds = cell_bounds(sp_map_of(layer), cell);
    sp_vec2 offset = sp_layer_offset(layer);
    return (sp_rect){bounds.x + offset.x, bounds.y + offset.y, bounds.width, bounds.height};
}

// All but an orthogonal map are drawn by rows of the picture, from the top and from the left.
uint64_t sp_grid_order(const sp_tilemap *map, sp_map_cell cell)
{
    int row = cell.y;
    int column = cell.x;
    if (map->info.orientation == SP_MAP_ORTHOGONAL) {
        row = map->upward ? -row : row;
        column = map->leftward ? -column : column;
    } else if (map->info.orientation == SP_MAP_ISOMETRIC) {
        row += column;
    } else if (map->stagger_x) {
        row = 2 * row + is_shifted(map, column);
    }
    return (uint64_t)(row + FARTHEST_CELL) << 32 | (uint32_t)(column + FARTHEST_CELL);
}

sp_rect sp_tile_box(const sp_tile_data *tile, sp_vec2 size)
{
    sp_rect source = tile->tile.frame.source;
    sp_vec2 scale = {size.x / source.width, size.y / source.height};
    sp_vec2 fitted = size;
    if (tile->set->keeps_aspect) {
        scale.x = scale.y = fminf(scale.x, scale.y);
        fitted = (sp_vec2){source.width * scale.x, source.height * scale.y};
    }
    sp_vec2 offset = tile->tile.tileset->offset;
    return (sp_rect){offset.x * scale.x + (size.x - fitted.x) / 2,
                     offset.y * scale.y + (size.y - fitted.y) / 2, fitted.x, fitted.y};
}

// A tile stands on the bottom left corner of its cell, and stays there when its axes are swapped.
sp_rect sp_grid_tile_box(const sp_tilemap *map, const sp_tile_data *tile, uint32_t gid)
{
    sp_rect source = tile->tile.frame.source;
    sp_vec2 cell = map->info.cell_size;
    sp_vec2 size = tile->set->fits_grid ? cell : (sp_vec2){source.width, source.height};
    sp_rect box = sp_tile_box(tile, size);
    box.y += cell.y - size.y;
    if ((gid & SP_TILE_FLIP_DIAGONAL) && map->info.orientation != SP_MAP_HEXAGONAL) {
        float shift = (size.y - size.x) / 2;
        float growth = (box.height - box.width) / 2;
        return (sp_rect){box.x + shift - growth, box.y + shift + growth, box.height, box.width};
    }
    return box;
}

float sp_grid_turn(const sp_tilemap *map, uint32_t gid)
{
    int sixths = (gid & SP_TILE_FLIP_DIAGONAL ? 1 : 0) + (gid & SP_TILE_TURN_120 ? 2 : 0);
    return map->info.orientation == SP_MAP_HEXAGONAL ? (float)sixths * SP_PI / 3 : 0;
}

sp_rect sp_grid_tile_bounds(const sp_tilemap *map, const sp_tile_data *tile, uint32_t gid)
{
    sp_rect box = sp_grid_tile_box(map, tile, gid);
    float turn = sp_grid_turn(map, gid);
    if (turn == 0) {
        return box;
    }
    sp_rect turned =
        sp_rect_turned((sp_rect){-box.width / 2, -box.height / 2, box.width, box.height}, turn);
    turned.x += box.x + box.width / 2;
    turned.y += box.y + box.height / 2;
    return turned;
}
