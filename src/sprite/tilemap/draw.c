// Adds what shows of a map to a sprite batch.
//
// All the tiles of a layer share one position, and their boxes hold their places in the layer,
// which are exact. So neighbours give the vertex shader the same numbers for the edge between
// them, and no zoom or camera can open a seam.
#include "sprite/tilemap/map.h"

#include "base/memory.h"
#include "sprite/batch.h"

enum {
    MAX_IMAGE_REPEATS = 1 << 20
};

// One layer on its way into a batch. Points have y down until they reach a quad.
typedef struct layer_painter {
    sp_sprite_batch *batch;
    sp_tilemap *map;
    const sp_tilemap_draw_desc *desc;
    const sp_map_layer *layer;
    sp_vec2 position; // Of the layer in the world.
    sp_rect view;     // What shows, from that position.
    sp_color tint;
    int batch_layer;
    float top; // The layer's y in the map, without parallax.
    size_t shown_count;
} layer_painter;

// A picture in a box, which is turned about a point of the layer.
typedef struct placed_picture {
    const sp_sprite_frame *frame;
    uint32_t flips;
    sp_vec2 pivot;
    sp_rect box; // From the pivot.
    float rotation;
    float foot; // Its y in the layer, for sorting.
} placed_picture;

static bool add_quad(const layer_painter *painter, const placed_picture *picture)
{
    sp_sprite_batch *batch = painter->batch;
    if (!sp_sprite_batch_prepare(batch, picture->frame->texture)) {
        return false;
    }
    batch->binding->partial = true;
    sp_rect source = picture->frame->source;
    uint32_t flips = picture->flips;
    // A quad can turn its source by a quarter, which with one flip swaps the axes.
    if (flips & SP_TILE_FLIP_DIAGONAL) {
        source = (sp_rect){source.x + source.width, source.y, -source.width, source.height};
        flips ^= SP_TILE_FLIP_Y;
    }
    sp_rect box = picture->box;
    if (flips & SP_TILE_FLIP_X) {
        box = (sp_rect){box.x + box.width, box.y, -box.width, box.height};
    }
    if (flips & SP_TILE_FLIP_Y) {
        box = (sp_rect){box.x, box.y + box.height, box.width, -box.height};
    }
    float down = batch->view.down;
    float z = painter->desc->sort_by_y ? painter->top + picture->foot : 0;
    sp_vec2 position = sp_vec2_add(painter->position, picture->pivot);
    *sp_sprite_batch_push(batch, sp_order_key(painter->batch_layer, z)) = (sp_quad){
        .position = {position.x, position.y * down},
        .box = {box.x, box.y * down, box.width, box.height * down},
        .source = source,
        .rotation = picture->rotation * down,
        .tint = painter->tint,
    };
    return true;
}

static sp_rect moved(sp_rect rect, sp_vec2 by)
{
    return (sp_rect){rect.x + by.x, rect.y + by.y, rect.width, rect.height};
}

static bool list_item(layer_painter *painter, uint64_t key, size_t item)
{
    sp_tilemap *map = painter->map;
    if (!SP_RESERVE(map->order, map->order_capacity, painter->shown_count + 1)) {
        return false;
    }
    map->order[painter->shown_count++] = (sp_sort_entry){key, (uint32_t)item};
    return true;
}

static bool add_in_order(const layer_painter *painter,
                         placed_picture (*place)(const layer_painter *, uint32_t item))
{
    sp_tilemap *map = painter->map;
    size_t count = painter->shown_count;
    const sp_sort_entry *order = count ? sp_sort(&map->sorter, map->order, count) : NULL;
    bool ok = order || !count;
    for (size_t i = 0; ok && i < count; i++) {
        placed_picture picture = place(painter, order[i].item);
        ok = add_quad(painter, &picture);
    }
    return ok;
}

static bool list_cell(void *user, sp_map_cell cell, uint32_t gid)
{
    layer_painter *painter = user;
    sp_tilemap *map = painter->map;
    const sp_tile_data *tile = sp_map_find_tile(map, gid);
    if (!tile || !sp_rect_overlaps(painter->view, moved(sp_grid_tile_bounds(map, tile, gid),
                                                        sp_grid_corner(map, cell)))) {
        return true;
    }
    if (!SP_RESERVE(map->shown, map->shown_capacity, painter->shown_count + 1)) {
        return false;
    }
    map->shown[painter->shown_count] = (sp_shown_tile){cell, gid};
    return list_item(painter, sp_grid_order(map, cell), painter->shown_count);
}

static placed_picture place_cell(const layer_painter *painter, uint32_t item)
{
    const sp_tilemap *map = painter->map;
    sp_shown_tile shown = map->shown[item];
    const sp_tile_data *tile = sp_map_find_tile(map, shown.gid);
    sp_vec2 corner = sp_grid_corner(map, shown.cell);
    sp_rect box = moved(sp_grid_tile_box(map, tile, shown.gid), corner);
    placed_picture picture = {.frame = sp_map_tile_frame(&tile->tile, painter->desc->time),
                              .flips = shown.gid,
                              .box = box,
                              .rotation = sp_grid_turn(map, shown.gid),
                              .foot = corner.y + map->info.cell_size.y};
    if (picture.rotation != 0) {
        picture.flips &= ~SP_TILE_FLIP_DIAGONAL;
        picture.pivot = (sp_vec2){box.x + box.width / 2, box.y + box.height / 2};
        picture.box = (sp_rect){-box.width / 2, -box.height / 2, box.width, box.height};
    }
    return picture;
}

static bool add_tiles(layer_painter *painter)
{
    sp_rect reach = sp_layer_data_of(painter->layer)->reach;
    sp_rect view = painter->view;
    sp_rect corners = {view.x - reach.x - reach.width, view.y - reach.y - reach.height,
                       view.width + reach.width, view.height + reach.height};
    sp_cell_range range = sp_grid_range(painter->map, corners);
    return sp_layer_visit(painter->layer, range, list_cell, painter) &&
           add_in_order(painter, place_cell);
}

// It has no frame if the object is not a tile.
static placed_picture place_object(const layer_painter *painter, uint32_t item)
{
    const sp_map_object *object = &painter->layer->objects[item];
    const sp_tile_data *tile = sp_map_find_tile(painter->map, object->gid);
    if (!tile) {
        return (placed_picture){0};
    }
    sp_vec2 size = object->size;
    return (placed_picture){
        .frame = sp_map_tile_frame(&tile->tile, painter->desc->time),
        .flips = object->gid,
        .pivot = object->position,
        .box = moved(sp_tile_box(tile, size),
                     (sp_vec2){-object->origin.x * size.x, -object->origin.y * size.y}),
        .rotation = object->rotation,
        .foot = object->position.y,
    };
}

static bool add_objects(layer_painter *painter)
{
    const sp_map_layer *layer = painter->layer;
    bool in_file_order = sp_layer_data_of(layer)->in_file_order;
    for (int i = 0; i < layer->object_count; i++) {
        placed_picture picture = place_object(painter, (uint32_t)i);
        if (!layer->objects[i].visible || !picture.frame) {
            continue;
        }
        sp_rect bounds = moved(sp_rect_turned(picture.box, picture.rotation), picture.pivot);
        uint64_t key = in_file_order ? 0 : sp_order_key(0, picture.foot);
        if (sp_rect_overlaps(painter->view, bounds) && !list_item(painter, key, (size_t)i)) {
            return false;
        }
    }
    return add_in_order(painter, place_object);
}

// How many copies of an image meet a span, and which is the first.
static double count_copies(float start, float length, float size, bool repeats, double *first)
{
    double end = (double)start + length;
    *first = repeats ? floor((double)start / size) : 0;
    return repeats ? ceil(end / size) - *first : start < size && end > 0;
}

static bool add_image(const layer_painter *painter)
{
    const sp_layer_data *data = sp_layer_data_of(painter->layer);
    sp_vec2 size = data->image_size;
    sp_rect view = painter->view;
    double left;
    double top;
    double columns = count_copies(view.x, view.width, size.x, data->repeat_x, &left);
    double rows = count_copies(view.y, view.height, size.y, data->repeat_y, &top);
    if (!(columns * rows <= MAX_IMAGE_REPEATS)) {
        return sp_fail("the layer \"%s\" repeats more than the limit of %d times in the view",
                       painter->layer->name, MAX_IMAGE_REPEATS);
    }
    sp_sprite_frame frame = {.texture = painter->layer->image, .source = {0, 0, size.x, size.y}};
    bool ok = true;
    for (int i = 0; ok && i < (int)(columns * rows); i++) {
        int row = i / (int)columns;
        int column = i % (int)columns;
        sp_rect box = {(float)((left + column) * size.x), (float)((top + row) * size.y), size.x,
                       size.y};
        ok = add_quad(painter, &(placed_picture){&frame, .box = box, .foot = size.y});
    }
    return ok;
}

// A layer lies where its offsets say when the middle of the view is on the parallax origin.
static void place_layer(layer_painter *painter, sp_vec2 parallax)
{
    const sp_view_layout *layout = &painter->batch->view;
    sp_rect view = sp_view_unproject(layout, layout->area);
    view.y = layout->down > 0 ? view.y : -view.y - view.height;
    sp_vec2 home = {painter->desc->position.x, painter->desc->position.y * layout->down};
    sp_vec2 origin = sp_vec2_add(home, painter->map->info.parallax_origin);
    sp_vec2 lag = {(1 - parallax.x) * (view.x + view.width / 2 - origin.x),
                   (1 - parallax.y) * (view.y + view.height / 2 - origin.y)};
    sp_vec2 offset = sp_layer_offset(painter->layer);
    painter->top = offset.y;
    painter->position = sp_vec2_add(sp_vec2_add(home, offset), lag);
    painter->view = moved(view, sp_vec2_scale(painter->position, -1));
}

static bool add_layer(layer_painter painter)
{
    const sp_map_layer *layer = painter.layer;
    const sp_tilemap_draw_desc *desc = painter.desc;
    sp_color tint = desc->tint ? *desc->tint : SP_WHITE;
    sp_vec2 parallax = {1, 1};
    for (const sp_map_layer *level = layer; level; level = level->group) {
        float opacity = level->visible ? level->opacity : 0;
        tint = sp_rgba(tint.r * level->tint.r, tint.g * level->tint.g, tint.b * level->tint.b,
                       tint.a * level->tint.a * opacity);
        parallax = (sp_vec2){parallax.x * level->parallax.x, parallax.y * level->parallax.y};
    }
    if (!(tint.a > 0)) {
        return true;
    }
    int64_t batch_layer = desc->layer + (int64_t)desc->layer_step * layer->index;
    if (batch_layer != (int)batch_layer) {
        return sp_fail("the map's layer_step takes the layer \"%s\" beyond an int", layer->name);
    }
    painter.batch_layer = (int)batch_layer;
    painter.tint = tint;
    place_layer(&painter, parallax);
    if (!isfinite(painter.view.x + painter.view.y + painter.view.width + painter.view.height)) {
        return sp_fail("the position, offset or parallax of the layer \"%s\" is not finite",
                       layer->name);
    }
    if (layer->kind == SP_MAP_LAYER_TILES) {
        return add_tiles(&painter);
    }
    return layer->image.id ? add_image(&painter) : add_objects(&painter);
}

static bool add_layers(sp_sprite_batch *batch, sp_tilemap *map, const sp_tilemap_draw_desc *desc)
{
    if (!map) {
        return sp_fail("the tile map is NULL");
    }
    if (map->device != batch->device) {
        return sp_fail("the tile map was not made with the sprite batch's device");
    }
    if (desc->only && sp_map_of(desc->only) != map) {
        return sp_fail("the layer \"%s\" is another map's", desc->only->name);
    }
    map->cells_visited = 0;
    int end = desc->only ? sp_layer_data_of(desc->only)->end : map->info.layer_count;
    bool ok = true;
    for (int i = desc->only ? desc->only->index : 0; ok && i < end; i++) {
        ok = add_layer((layer_painter){batch, map, desc, &map->info.layers[i]});
    }
    return ok;
}

bool sp_draw_tilemap(sp_sprite_batch *batch, sp_tilemap *map, const sp_tilemap_draw_desc *desc)
{
    static const sp_tilemap_draw_desc plain;
    return sp_sprite_batch_check_open(batch) &&
           (add_layers(batch, map, desc ? desc : &plain) || sp_sprite_batch_refuse(batch));
}
