// JPEG pictures, through libjpeg-turbo if the build has it.
#ifndef SP_IMAGE_JPEG_H
#define SP_IMAGE_JPEG_H

#include <southpaw/image.h>

bool sp_is_jpeg(const uint8_t *file, size_t size);

// Whether this build can decode them.
bool sp_has_jpeg(void);

// Decodes into RGBA8, with rows as they are stored.
sp_image *sp_jpeg_decode(const uint8_t *file, size_t size);

#endif
