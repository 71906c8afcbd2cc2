// Maps made in Tiled: layers of tiles, objects and images, read from JSON and drawn as sprites.
//
//     sp_tilemap *map = sp_tilemap_load(device, "level.tmj");
//     ...
//     sp_draw_tilemap(batch, map, &(sp_tilemap_draw_desc){.time = seconds});
//
// Points are in the map's pixels, as Tiled shows it: x to the right and y down. All that a map
// returns lives as long as the map. You may change only the fields that are marked so.
#ifndef SOUTHPAW_TILEMAP_H
#define SOUTHPAW_TILEMAP_H

#include <southpaw/sprite.h>

#ifdef __cplusplus
extern "C" {
#endif

// The most cells in all of a map's layers, the most tiles in all its tile sets, and the most bytes
// in all its JSON files.
#define SP_MAX_MAP_CELLS (1 << 26)
#define SP_MAX_MAP_TILES (1 << 20)
#define SP_MAX_MAP_FILE_SIZE (64 << 20)

// --- Custom properties ---

// What a property holds.
typedef enum sp_map_property_kind {
    SP_MAP_PROPERTY_STRING,
    SP_MAP_PROPERTY_INT,
    SP_MAP_PROPERTY_FLOAT,
    SP_MAP_PROPERTY_BOOL,
    SP_MAP_PROPERTY_COLOR,
    SP_MAP_PROPERTY_FILE,
    SP_MAP_PROPERTY_OBJECT,
    SP_MAP_PROPERTY_CLASS,
} sp_map_property_kind;

// The properties that something has of its own, and then those that it inherits: an object's from
// its template and its tile.
typedef struct sp_map_properties {
    const struct sp_map_property *items;
    int count;
    const struct sp_map_properties *inherited;
} sp_map_properties;

// A named value.
typedef struct sp_map_property {
    const char *name;
    sp_map_property_kind kind;
    const char *type; // The name of its enum or class, or "".
    const char *text; // Of a string, a colour or a file, as it was written. Otherwise "".
    double number;    // Also 0 or 1 for a bool, and the id of an object.
    sp_color color;
    sp_map_properties members; // Of a class. Tiled saves only those that differ from its defaults.
} sp_map_property;

// The property with this name, or NULL, which is no error.
SP_API const sp_map_property *sp_map_find_property(const sp_map_properties *properties,
                                                   const char *name);

// The value of an int, float, bool or object property, or `fallback` if there is no such one.
SP_API double sp_map_number(const sp_map_properties *properties, const char *name, double fallback);

// The value of a string, colour or file property, or `fallback` if there is no such one.
SP_API const char *sp_map_text(const sp_map_properties *properties, const char *name,
                               const char *fallback);

// --- Tiles, objects and layers ---

// A gid is a tile's number in a map, or 0 for none, with these flags in its top bits.
#define SP_TILE_FLIP_X 0x80000000u
#define SP_TILE_FLIP_Y 0x40000000u
// Swaps x and y, before the other flips. On a hexagonal map it turns by 60 degrees, after them.
#define SP_TILE_FLIP_DIAGONAL 0x20000000u
#define SP_TILE_TURN_120 0x10000000u // On a hexagonal map.
#define SP_TILE_NUMBER_MASK 0x0fffffffu

// A set of tiles. The tile with a given id has the gid `first_gid + id`.
typedef struct sp_map_tileset {
    const char *name;
    const char *type; // Its class, which some versions of Tiled call a type; or "". So below.
    uint32_t first_gid;
    int tile_count;
    sp_vec2 offset; // Moves its tiles where they are drawn.
    sp_map_properties properties;
} sp_map_tileset;

// A tile.
typedef struct sp_map_tile {
    uint32_t gid;
    int id; // In its set.
    const char *type;
    const sp_map_tileset *tileset;
    sp_sprite_frame frame;               // Its picture, which a sprite can show too.
    const struct sp_map_object *objects; // Its collision shapes, from the picture's top left.
    int object_count;
    sp_map_properties properties;
} sp_map_tile;

// What an object is. Only tiles are drawn.
typedef enum sp_map_shape {
    SP_MAP_SHAPE_RECTANGLE,
    SP_MAP_SHAPE_ELLIPSE,
    SP_MAP_SHAPE_POINT,
    SP_MAP_SHAPE_POLYGON,
    SP_MAP_SHAPE_POLYLINE,
    SP_MAP_SHAPE_TILE,
    SP_MAP_SHAPE_TEXT,
} sp_map_shape;

// An object, with its template applied. You may change `visible`, `position`, `rotation`, `size`,
// and a tile object's `gid`.
typedef struct sp_map_object {
    int id;
    const char *name;
    const char *type; // If it has none, its tile's.
    sp_map_shape shape;
    bool visible;
    sp_vec2 position; // In its layer.
    float rotation;   // In radians, clockwise about the position.
    sp_vec2 size;
    sp_vec2 origin; // Where in that size the position lies, as a sprite's. Zero but for tiles.
    uint32_t gid;
    // From the position, before rotation. On an isometric map, a rectangle or an ellipse lies on
    // the ground, and these are the four corners around it.
    const sp_vec2 *points;
    int point_count;
    const char *text;                 // Of a text object. Otherwise "".
    const struct sp_map_layer *layer; // NULL for a tile's collision shape.
    sp_map_properties properties;
} sp_map_object;

// What a layer holds.
typedef enum sp_map_layer_kind {
    SP_MAP_LAYER_TILES,
    SP_MAP_LAYER_OBJECTS,
    SP_MAP_LAYER_IMAGE,
    SP_MAP_LAYER_GROUP,
} sp_map_layer_kind;

// A layer. You may change the five fields from `visible` on, which combine with its groups'.
typedef struct sp_map_layer {
    int id;
    int index; // In the map's layers.
    const char *name;
    const char *type;
    sp_map_layer_kind kind;
    const struct sp_map_layer *group; // That it is in, or NULL.
    bool visible;
    float opacity;
    sp_color tint;
    sp_vec2 offset;
    sp_vec2 parallax; // 1 moves with the world, and 0 stays with the camera.
    sp_irect cells;   // Columns and rows that hold all of a tile layer's tiles.
    sp_map_object *objects;
    int object_count;
    sp_texture image; // Of an image layer, if it has one.
    sp_map_properties properties;
} sp_map_layer;

// --- Maps ---

// Owns layers, tiles, objects and textures. Destroy it before its device.
typedef struct sp_tilemap sp_tilemap;

// Stands in for a file that a map names. One of `image` and `json` is set.
typedef struct sp_tilemap_file {
    const char *name; // Exactly as it is named.
    const sp_image *image;
    const char *json; // A tile set or a template.
} sp_tilemap_file;

// A map to read.
typedef struct sp_tilemap_desc {
    const char *path;
    // In place of that file's contents. With no path, it can name only `files`.
    const char *json;
    const sp_tilemap_file *files; // `file_count` of them.
    int file_count;
    bool confined;    // Reads nothing outside the map's folder: for maps from strangers.
    sp_logger logger; // Is warned of what is not read or drawn.
} sp_tilemap_desc;

// How cells are laid out.
typedef enum sp_map_orientation {
    SP_MAP_ORTHOGONAL,
    SP_MAP_ISOMETRIC,
    SP_MAP_STAGGERED,
    SP_MAP_HEXAGONAL,
} sp_map_orientation;

// What a map holds.
typedef struct sp_tilemap_info {
    const char *type;
    sp_map_orientation orientation;
    bool infinite;
    int columns; // On an infinite map these two mean little: see each layer's `cells`.
    int rows;
    sp_vec2 cell_size;
    sp_rect bounds;      // Around all its cells, without the layers' offsets.
    sp_color background; // To clear the view with. Zero if it has none.
    sp_vec2 parallax_origin;
    sp_map_layer *layers; // From the back to the front, with each group before what it holds.
    int layer_count;
    const sp_map_tileset *tilesets;
    int tileset_count;
    sp_map_properties properties;
} sp_tilemap_info;

// Reads a .tmj or .json file, and the tile sets, templates and images that it names.
SP_API sp_tilemap *sp_tilemap_load(sp_device *device, const char *path);

// The same, with choices. With a NULL device, the map has no textures and cannot be drawn.
SP_API sp_tilemap *sp_tilemap_create(sp_device *device, const sp_tilemap_desc *desc);

// Destroys a map and its textures.
SP_API void sp_tilemap_destroy(sp_tilemap *map);

// Describes a map, and lists its layers and tile sets.
SP_API sp_tilemap_info sp_tilemap_describe(const sp_tilemap *map);

// The first layer with this name, in any group. It is an error if there is none.
SP_API sp_map_layer *sp_tilemap_find_layer(const sp_tilemap *map, const char *name);

// The first object with this name, in any layer. It is an error if there is none.
SP_API sp_map_object *sp_tilemap_find_object(const sp_tilemap *map, const char *name);

// The object with this id, such as a property gives. It is an error if there is none.
SP_API sp_map_object *sp_tilemap_find_object_by_id(const sp_tilemap *map, int id);

// The smallest rectangle around an object's points, or else its box, once they are turned and moved
// by its layer's offsets.
SP_API sp_rect sp_map_object_bounds(const sp_map_object *object);

// The tile of a gid, whatever its flags. NULL if there is none, which is no error.
SP_API const sp_map_tile *sp_tilemap_tile(const sp_tilemap *map, uint32_t gid);

// The picture that a tile shows `seconds` into its animation, or its own if it has none.
SP_API const sp_sprite_frame *sp_map_tile_frame(const sp_map_tile *tile, double seconds);

// --- Cells ---

// A column and a row. On an infinite map they may be negative.
typedef struct sp_map_cell {
    int x, y;
} sp_map_cell;

// The gid in a cell, with its flags. 0 outside the map, or if the layer is NULL or holds no tiles.
SP_API uint32_t sp_map_get_cell(const sp_map_layer *layer, sp_map_cell cell);

// Puts a gid into a cell of a tile layer; 0 empties it. Only an infinite map grows to hold it.
SP_API bool sp_map_set_cell(sp_map_layer *layer, sp_map_cell cell, uint32_t gid);

// The cell of a layer that holds a point, which may be outside the map. This call and the next
// allow for the layer's offsets, but not for parallax.
SP_API sp_map_cell sp_map_cell_at(const sp_map_layer *layer, sp_vec2 point);

// The rectangle around a cell of a layer.
SP_API sp_rect sp_map_cell_bounds(const sp_map_layer *layer, sp_map_cell cell);

// --- Drawing ---

// What to draw of a map, and where it goes among the batch's other sprites.
typedef struct sp_tilemap_draw_desc {
    const sp_map_layer *only; // One layer, or one group. Default: all.
    double time;              // In seconds, for animated tiles.
    sp_vec2 position;         // Of the map's {0, 0}, in the view's world.
    const sp_color *tint;
    int layer;      // Of the batch.
    int layer_step; // Puts each of the map's layers in the batch's `layer + layer_step * index`.
    // Gives each tile, as its z, the y in the map of its cell's bottom edge or of its object's
    // position. Sprites whose z is the y of their feet then go behind and before them.
    bool sort_by_y;
} sp_tilemap_draw_desc;

// Adds what the batch's view shows of a map's visible layers, in the batch's style. In a view whose
// y is up, the map stays upright, and so its y is the negative of the world's.
SP_API bool sp_draw_tilemap(sp_sprite_batch *batch, sp_tilemap *map,
                            const sp_tilemap_draw_desc *desc);

#ifdef __cplusplus
}
#endif

#endif
