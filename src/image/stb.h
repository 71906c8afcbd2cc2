// The file formats that stb reads and writes.
#ifndef SP_IMAGE_STB_H
#define SP_IMAGE_STB_H

#include <southpaw/image.h>

// Decodes a PNG, JPEG, TGA or BMP file of at most SP_MAX_IMAGE_FILE_SIZE bytes into RGBA8; or,
// if it has 16 bits a channel and they are to be kept, into R16 or RGBA16.
sp_image *sp_stb_decode(const uint8_t *file, size_t size, bool precise);

// Decodes a Radiance file, whose claims have been checked, into RGBA32F.
sp_image *sp_stb_decode_radiance(const uint8_t *file, size_t size);

// The bytes of a PNG file for one level of RGBA8. Released with free().
void *sp_stb_encode_png(const sp_image *level, size_t *size);

#endif
