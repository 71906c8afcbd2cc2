// Changing the format of texels.
#ifndef SP_IMAGE_CONVERT_H
#define SP_IMAGE_CONVERT_H

#include <southpaw/image.h>

// Converts one level into another of the same size, as sp_image_convert() does.
void sp_convert_level(const sp_image *source, const sp_image *target);

// Makes one level of RGBA8 opaque if all its alpha is zero.
void sp_image_ignore_blank_alpha(sp_image *level);

#endif
