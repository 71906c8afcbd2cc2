// The chunks of a PNG file, after the W3C's "Portable Network Graphics Specification", section 5.
#ifndef SP_IMAGE_PNG_CHUNKS_H
#define SP_IMAGE_PNG_CHUNKS_H

#include <southpaw/base.h>

enum {
    SP_PNG_SIGNATURE_SIZE = 8,
    SP_PNG_CHUNK_OVERHEAD = 12, // Its length, name and checksum.
};

typedef struct sp_png_chunk {
    char name[5];
    const uint8_t *data;
    uint32_t length;
    uint32_t checksum;
} sp_png_chunk;

// Reads the chunk at `position`, and moves past it. Fails unless the file holds all of it.
bool sp_png_next_chunk(const uint8_t *file, size_t size, size_t *position, sp_png_chunk *chunk);

bool sp_png_chunk_is(const sp_png_chunk *chunk, const char *name);

// Whether a decoder may pass over it.
bool sp_png_chunk_is_ancillary(const sp_png_chunk *chunk);

#endif
