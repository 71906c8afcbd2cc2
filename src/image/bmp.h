// Windows and OS/2 bitmaps.
#ifndef SP_IMAGE_BMP_H
#define SP_IMAGE_BMP_H

#include <southpaw/image.h>

bool sp_is_bmp(const uint8_t *file, size_t size);

// Decodes into RGBA8.
sp_image *sp_bmp_decode(const uint8_t *file, size_t size);

#endif
