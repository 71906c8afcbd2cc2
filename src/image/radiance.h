// Radiance pictures (.hdr).
#ifndef SP_IMAGE_RADIANCE_H
#define SP_IMAGE_RADIANCE_H

#include <southpaw/image.h>

bool sp_is_radiance(const uint8_t *file, size_t size);

// Decodes a file of at most SP_MAX_IMAGE_FILE_SIZE bytes into RGBA32F.
sp_image *sp_radiance_decode(const uint8_t *file, size_t size);

#endif
