// Changing the format of texels.
#ifndef SP_IMAGE_CONVERT_H
#define SP_IMAGE_CONVERT_H

#include <southpaw/image.h>

// Converts one level into another of the same size, as sp_image_convert() does.
void sp_convert_level(const sp_image *source, const sp_image *target);

#endif
