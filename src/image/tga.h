// Truevision TGA pictures.
#ifndef SP_IMAGE_TGA_H
#define SP_IMAGE_TGA_H

#include <southpaw/image.h>

// TGA has no signature, so this is whether the header makes sense.
bool sp_is_tga(const uint8_t *file, size_t size);

// Decodes such a file into RGBA8.
sp_image *sp_tga_decode(const uint8_t *file, size_t size);

#endif
