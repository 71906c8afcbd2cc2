// Makes maps for tests. In all their JSON, single quotes stand for double ones.
#ifndef SP_TESTS_SPRITE_TILEMAP_MAPS_H
#define SP_TESTS_SPRITE_TILEMAP_MAPS_H

#include "conformance/harness.h"

#include "base/text.h"

#include <southpaw/tilemap.h>

#include <stdio.h>

// The start of a map of 8x8 cells, and a set of 16 such tiles.
#define GRID(width, height)                                                                        \
    "'orientation':'orthogonal','width':" #width ",'height':" #height                              \
    ",'tilewidth':8,'tileheight':8,"
#define SHEET "'name':'sheet','image':'sheet.png','tilewidth':8,'tileheight':8"
#define TILESETS "'tilesets':[{'firstgid':1," SHEET "}],"

extern const struct CMUnitTest drawing_tests[], reading_tests[], refusal_tests[];

SP_PRINTF(2) void write_json(const char *path, const char *format, ...);

// Writes random colours, which are opaque unless there are `holes`: then some texels are clear, and
// some are magenta.
void write_noise(const char *path, int width, int height, bool holes);

// Appends a layer's "data" in a format: "csv", "base64", "zlib" or "gzip".
void print_data(sp_text *text, const uint32_t *gids, size_t count, const char *format);

// Appends the fields that name that format, each followed by a comma.
void print_format(sp_text *text, const char *format);

// Writes map.tmj and sheet.png, and reads them. Warnings fail the test unless `warnings` takes
// them.
sp_tilemap *try_map(sp_device *device, const char *json, sp_text *warnings);

// The same, but the map must load with no warning.
sp_tilemap *load_map(sp_device *device, const char *json);

// Draws a map on a cleared view, and reads its target.
const sp_image *draw_map(sp_device *device, sp_tilemap *map, sp_view2d view,
                         const sp_tilemap_draw_desc *desc);

#endif
