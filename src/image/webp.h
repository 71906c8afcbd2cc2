// WebP pictures, through libwebp if the build has it.
#ifndef SP_IMAGE_WEBP_H
#define SP_IMAGE_WEBP_H

#include <southpaw/image.h>

bool sp_is_webp(const uint8_t *file, size_t size);

// Whether this build can decode them.
bool sp_has_webp(void);

// Decodes a still picture into RGBA8.
sp_image *sp_webp_decode(const uint8_t *file, size_t size);

#endif
