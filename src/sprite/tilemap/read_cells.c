// A tile layer's "data": numbers or base64, whole or in chunks.
#include "sprite/tilemap/reader.h"

#include "base/base64.h"
#include "base/memory.h"

#include <stdlib.h>
#include <string.h>

#define ZLIB_CONST
#include <zlib.h>

enum {
    GID_BYTES = 4,
    // A match of 258 bytes takes at least two bits (RFC 1951).
    MAX_DEFLATE_RATIO = 1032,
    // Added to zlib's window bits, this accepts its own header or gzip's.
    EITHER_HEADER = 32,
};

// A rectangle of a layer, filled row by row.
typedef struct cell_writer {
    sp_map_reader *reader;
    sp_map_layer *layer;
    sp_irect area;
    size_t count;
    size_t written;
    bool compressed;
    uint32_t unknown_tile; // The first that is in no tile set.
} cell_writer;

static void write_cell(cell_writer *writer, uint32_t gid)
{
    int index = (int)writer->written++;
    uint32_t number = gid & SP_TILE_NUMBER_MASK;
    if (!number) {
        return;
    }
    sp_irect area = writer->area;
    sp_map_cell cell = {area.x + index % area.width, area.y + index / area.width};
    if (!writer->unknown_tile && !sp_map_find_tile(writer->reader->map, gid)) {
        writer->unknown_tile = number;
    }
    sp_map_check(writer->reader, sp_layer_store(writer->layer, cell, gid));
}

static void write_bytes(cell_writer *writer, const unsigned char *bytes, size_t size)
{
    for (const unsigned char *end = bytes + size; bytes < end && !writer->reader->failed;
         bytes += GID_BYTES) {
        write_cell(writer, bytes[0] | bytes[1] << 8 | bytes[2] << 16 | (uint32_t)bytes[3] << 24);
    }
}

static void fail_size(const cell_writer *writer, const char *amount)
{
    sp_map_fail(writer->reader, "its \"data\" holds %s than its %dx%d cells", amount,
                writer->area.width, writer->area.height);
}

static void check_size(const cell_writer *writer, size_t actual, size_t expected)
{
    if (actual != expected) {
        fail_size(writer, actual < expected ? "fewer" : "more");
    }
}

// It stops as soon as there is more than the cells need, whatever the stream would grow to.
static void write_compressed(cell_writer *writer, const unsigned char *bytes, size_t size)
{
    sp_map_reader *reader = writer->reader;
    z_stream stream = {.next_in = bytes, .avail_in = (uInt)size};
    int status = inflateInit2(&stream, MAX_WBITS + EITHER_HEADER);
    size_t expected = writer->count * GID_BYTES;
    if (expected / MAX_DEFLATE_RATIO > size) {
        fail_size(writer, "fewer");
    }
    while (status == Z_OK && !reader->failed) {
        unsigned char piece[1024 * GID_BYTES];
        stream.next_out = piece;
        stream.avail_out = sizeof piece;
        status = inflate(&stream, Z_NO_FLUSH);
        size_t length = sizeof piece - stream.avail_out;
        if (stream.total_out > expected) {
            fail_size(writer, "more");
        }
        write_bytes(writer, piece, length - length % GID_BYTES);
    }
    if (status != Z_STREAM_END) {
        const char *cause = status == Z_BUF_ERROR ? "it ends too soon" : zError(status);
        sp_map_fail(reader, "its \"data\" cannot be decompressed: %s",
                    stream.msg ? stream.msg : cause);
    }
    check_size(writer, stream.total_out, expected);
    inflateEnd(&stream);
}

static void write_base64(cell_writer *writer, const char *text)
{
    size_t size = strlen(text);
    unsigned char *bytes = sp_alloc(size, 1);
    if (!bytes) {
        sp_map_check(writer->reader, false);
    } else if (!sp_base64_decode(text, size, bytes, &size)) {
        sp_map_fail(writer->reader, "its \"data\" is not valid base64");
    } else if (writer->compressed) {
        write_compressed(writer, bytes, size);
    } else {
        check_size(writer, size, writer->count * GID_BYTES);
        write_bytes(writer, bytes, size);
    }
    free(bytes);
}

static void check_area(const cell_writer *writer)
{
    sp_map_reader *reader = writer->reader;
    sp_irect area = writer->area;
    reader->cells += (int64_t)area.width * area.height;
    if (reader->cells > SP_MAX_MAP_CELLS) {
        sp_map_fail(reader, "its %dx%d cells take the map past the limit of %d", area.width,
                    area.height, SP_MAX_MAP_CELLS);
    }
    if (!reader->failed && area.width && area.height) {
        sp_map_check(reader, sp_grid_check_reach(reader->map, area));
    }
}

// The layer itself, or one of its chunks.
static void read_area(cell_writer *writer, const cJSON *json)
{
    sp_map_reader *reader = writer->reader;
    sp_irect *area = &writer->area;
    area->x = sp_json_int(reader, json, "x", -SP_MAP_REACH, 0);
    area->y = sp_json_int(reader, json, "y", -SP_MAP_REACH, 0);
    area->width = sp_json_int(reader, json, "width", 0, -1);
    area->height = sp_json_int(reader, json, "height", 0, -1);
    check_area(writer);
    if (reader->failed) {
        return;
    }
    writer->count = (size_t)area->width * (size_t)area->height;
    writer->written = 0;
    const cJSON *data = sp_json_member(json, "data");
    if (cJSON_IsString(data)) {
        write_base64(writer, data->valuestring);
    } else if (cJSON_IsArray(data)) {
        check_size(writer, (size_t)cJSON_GetArraySize(data), writer->count);
        SP_MAP_EACH (reader, value, data) {
            write_cell(writer, sp_json_gid(reader, value));
        }
    } else {
        sp_map_fail(reader, "its \"data\" is %s", data ? "not an array or a string" : "missing");
    }
}

void sp_map_read_cells(sp_map_reader *reader, const cJSON *json, sp_map_layer *layer)
{
    cell_writer writer = {reader, layer};
    if (strcmp(sp_json_text(reader, json, "compression", ""), "zstd") == 0) {
        sp_map_fail(reader, "zstd compression is not read: in Tiled's Map Properties, set the Tile "
                            "Layer Format to CSV, zlib or gzip");
    }
    sp_json_choice(reader, json, "encoding", "csv base64", 0);
    writer.compressed = sp_json_choice(reader, json, "compression", "none zlib gzip", 0) != 0;
    const cJSON *chunks = sp_json_array(reader, json, "chunks");
    SP_MAP_EACH (reader, chunk, chunks) {
        sp_json_expect(reader, chunk, "a chunk", "data height width x y");
        read_area(&writer, chunk);
        sp_map_blame(reader, "chunk at (%d, %d)", writer.area.x, writer.area.y);
    }
    if (!chunks && (!reader->map->info.infinite || sp_json_member(json, "data"))) {
        read_area(&writer, json);
    }
    if (writer.unknown_tile) {
        sp_map_warn(reader,
                    "the layer \"%.80s\" has tiles that are in no tile set, such as %u, and they "
                    "are not drawn",
                    layer->name, (unsigned)writer.unknown_tile);
    }
}
