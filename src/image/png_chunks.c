#include "image/png_chunks.h"

#include "base/bytes.h"
#include "base/error.h"
#include "image/png_files.h"

bool sp_is_png(const uint8_t *file, size_t size)
{
    return size >= 4 && memcmp(file, "\x89PNG", 4) == 0;
}

bool sp_png_next_chunk(const uint8_t *file, size_t size, size_t *position, sp_png_chunk *chunk)
{
    *chunk = (sp_png_chunk){0};
    if (size < *position + SP_PNG_CHUNK_OVERHEAD) {
        return sp_fail("the file is cut short");
    }
    const uint8_t *start = file + *position;
    chunk->length = sp_read_big_endian(start);
    if (chunk->length > size - *position - SP_PNG_CHUNK_OVERHEAD) {
        return sp_fail("the file is cut short");
    }
    memcpy(chunk->name, start + 4, 4);
    chunk->data = start + 8;
    chunk->checksum = sp_read_big_endian(chunk->data + chunk->length);
    *position += SP_PNG_CHUNK_OVERHEAD + chunk->length;
    return true;
}

bool sp_png_chunk_is(const sp_png_chunk *chunk, const char *name)
{
    return memcmp(chunk->name, name, 4) == 0;
}

bool sp_png_chunk_is_ancillary(const sp_png_chunk *chunk)
{
    return chunk->name[0] & ('a' - 'A');
}

bool sp_png_is_animated(const uint8_t *file, size_t size)
{
    size_t position = SP_PNG_SIGNATURE_SIZE;
    sp_png_chunk chunk;
    while (sp_png_next_chunk(file, size, &position, &chunk) && !sp_png_chunk_is(&chunk, "IDAT")) {
        if (sp_png_chunk_is(&chunk, "acTL")) {
            return true;
        }
    }
    return false;
}
