#include "maps.h"

#include "base/file.h"

#include <stdlib.h>
#include <string.h>
#include <zlib.h>

void write_json(const char *path, const char *format, ...)
{
    sp_text text = {0};
    va_list arguments;
    va_start(arguments, format);
    sp_text_print_list(&text, format, arguments);
    va_end(arguments);
    for (size_t i = 0; i < text.length; i++) {
        text.bytes[i] = text.bytes[i] == '\'' ? '"' : text.bytes[i];
    }
    assert_ok(sp_file_write(path, sp_text_string(&text), text.length));
    sp_text_free(&text);
}

void write_noise(const char *path, int width, int height, bool holes)
{
    sp_image *image = sp_image_create(&(sp_image){.width = width, .height = height});
    assert_ok(image);
    uint64_t seed = (uint64_t)width * 1000 + (uint64_t)height;
    uint32_t *texels = image->data;
    for (int i = 0; i < width * height; i++) {
        uint32_t kind = holes ? test_random(&seed) % 8 : 2;
        texels[i] = kind == 0 ? 0 : kind == 1 ? 0xffff00ff : test_random(&seed) | 0xff000000;
    }
    assert_ok(sp_image_save(image, path));
    sp_image_destroy(image);
}

static void print_base64(sp_text *text, const unsigned char *bytes, size_t size)
{
    static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    for (size_t i = 0; i < size; i += 3) {
        uint32_t bits = 0;
        for (size_t j = 0; j < 3; j++) {
            bits = bits << 8 | (i + j < size ? bytes[i + j] : 0);
        }
        for (size_t j = 0; j < 4; j++) {
            sp_text_append(text, i + j <= size ? &digits[bits >> (18 - 6 * j) & 63] : "=", 1);
        }
    }
}

static void print_deflated(sp_text *text, const uint32_t *gids, size_t size, bool gzip)
{
    z_stream stream = {.next_in = (Bytef *)gids, .avail_in = (uInt)size};
    assert_int_equal(deflateInit2(&stream, 6, Z_DEFLATED, gzip ? 31 : 15, 8, 0), Z_OK);
    stream.avail_out = (uInt)deflateBound(&stream, (uLong)size);
    unsigned char *bytes = stream.next_out = malloc(stream.avail_out);
    assert_int_equal(deflate(&stream, Z_FINISH), Z_STREAM_END);
    print_base64(text, bytes, stream.total_out);
    deflateEnd(&stream);
    free(bytes);
}

void print_data(sp_text *text, const uint32_t *gids, size_t count, const char *format)
{
    bool csv = strcmp(format, "csv") == 0;
    sp_text_print(text, "'data':%c", csv ? '[' : '\'');
    if (csv) {
        for (size_t i = 0; i < count; i++) {
            sp_text_print(text, "%s%u", i ? "," : "", (unsigned)gids[i]);
        }
    } else if (strcmp(format, "base64") == 0) {
        print_base64(text, (const unsigned char *)gids, count * sizeof *gids);
    } else {
        print_deflated(text, gids, count * sizeof *gids, strcmp(format, "gzip") == 0);
    }
    sp_text_print(text, "%c", csv ? ']' : '\'');
}

void print_format(sp_text *text, const char *format)
{
    if (strcmp(format, "csv") != 0) {
        sp_text_print(text, "'encoding':'base64','compression':'%s',",
                      strcmp(format, "base64") == 0 ? "" : format);
    }
}

static void keep_warning(void *user, sp_log_level level, const char *message)
{
    if (!user || level != SP_LOG_WARNING) {
        fail_msg("%s", message);
    }
    sp_text_print(user, "%s\n", message);
}

sp_tilemap *try_map(sp_device *device, const char *json, sp_text *warnings)
{
    write_noise("sheet.png", 32, 32, false);
    write_json("map.tmj", "%s", json);
    return sp_tilemap_create(device,
                             &(sp_tilemap_desc){"map.tmj", .logger = {keep_warning, warnings}});
}

sp_tilemap *load_map(sp_device *device, const char *json)
{
    sp_tilemap *map = try_map(device, json, NULL);
    assert_ok(map);
    return map;
}

const sp_image *draw_map(sp_device *device, sp_tilemap *map, sp_view2d view,
                         const sp_tilemap_draw_desc *desc)
{
    static const sp_color clear;
    view.clear = &clear;
    sp_sprite_batch *batch = sp_sprite_batch_create(device, NULL);
    assert_ok(sp_sprite_batch_begin(batch, &view));
    assert_ok(sp_sprite_batch_set_style(batch, &(sp_sprite_style){.filter = SP_FILTER_POINT}));
    assert_ok(sp_draw_tilemap(batch, map, desc));
    assert_ok(sp_sprite_batch_end(batch));
    sp_sprite_batch_destroy(batch);
    return test_read(device, view.target.id ? view.target : sp_device_screen(device));
}
