// Image formats that Southpaw knows by sight, but does not read.
#ifndef SP_IMAGE_FOREIGN_H
#define SP_IMAGE_FOREIGN_H

#include <southpaw/base.h>

// The name of the file's format, or NULL if it is none of those.
const char *sp_foreign_image_format(const uint8_t *file, size_t size);

#endif
