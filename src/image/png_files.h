// PNG files, through libpng if the build has it.
#ifndef SP_IMAGE_PNG_FILES_H
#define SP_IMAGE_PNG_FILES_H

#include <southpaw/image.h>

#define SP_WITHOUT_PNG "PNG is not supported: Southpaw was built without libpng"

bool sp_is_png(const uint8_t *file, size_t size);

// Whether this build can decode and encode them.
bool sp_has_png(void);

// Whether a file that was decoded has frames beside its still picture.
bool sp_png_is_animated(const uint8_t *file, size_t size);

// Decodes into RGBA8; or, if `precise` and the file has 16 bits, into R16 or RGBA16.
sp_image *sp_png_decode(const uint8_t *file, size_t size, bool precise);

// The bytes of a file for one level of RGBA8, RGBA8_SRGB, R16 or RGBA16. Released with free().
void *sp_png_encode(const sp_image *level, size_t *size);

#endif
