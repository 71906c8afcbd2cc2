#include "base/files/zip_writer.h"

#include <string.h>

static void put(sp_text *zip, uint64_t number, int size)
{
    for (int i = 0; i < size; i++) {
        sp_text_append(zip, &(char){(char)(number >> 8 * i)}, 1);
    }
}

static uint32_t checksum_of(const char *bytes, size_t size)
{
    uint32_t sum = UINT32_MAX;
    for (size_t bit = 0; bit < 8 * size; bit++) {
        sum = sum >> 1 ^ ((sum ^ (uint8_t)bytes[bit / 8] >> bit % 8) & 1 ? 0xedb88320u : 0);
    }
    return ~sum;
}

// What a file's two headers have in common.
static void put_fields(sp_text *zip, const zip_file *file, size_t size)
{
    put(zip, 20, 2);
    put(zip, (uint64_t)file->flags, 2);
    put(zip, (uint64_t)file->method, 2);
    put(zip, 0x21u << 16, 4);
    put(zip, checksum_of(file->bytes, size) ^ file->damage, 4);
    put(zip, size + (file->method == 8 ? 5 : 0), 4);
    put(zip, file->false_size ? file->false_size : size, 4);
    put(zip, strlen(file->name), 4);
}

sp_text zip_of(const zip_file *files)
{
    sp_text zip = {0};
    sp_text list = {0};
    uint64_t count = 0;
    for (const zip_file *file = files; file->name; file++, count++) {
        size_t size = file->size ? file->size : strlen(file->bytes);
        sp_text_append(&list, "PK\1\2\24", 5);
        put(&list, file->mode ? 3 : 0, 1);
        put_fields(&list, file, size);
        put(&list, 0, 6);
        put(&list, file->mode << 16, 4);
        put(&list, zip.length, 4);
        sp_text_print(&list, "%s", file->name);

        sp_text_append(&zip, "PK\3\4", 4);
        put_fields(&zip, file, size);
        sp_text_print(&zip, "%s", file->name);
        if (file->method == 8) {
            put(&zip, 1 | size << 8 | (uint64_t)~size << 24, 5);
        }
        sp_text_append(&zip, file->bytes, size);
    }
    size_t start = zip.length;
    sp_text_append(&zip, sp_text_string(&list), list.length);
    sp_text_append(&zip, "PK\5\6\0\0\0", 8);
    put(&zip, count | count << 16, 4);
    put(&zip, list.length, 4);
    put(&zip, start, 6);
    sp_text_free(&list);
    return zip;
}
