// Texels whose channels are fields of bits: integers, wide UNORM and small floats.
#ifndef SP_IMAGE_FIELDS_H
#define SP_IMAGE_FIELDS_H

#include <southpaw/image.h>

// sp_texels_read() and sp_texels_write() for those formats.
void sp_fields_read(sp_format format, const void *texels, sp_color *colors, size_t count);
void sp_fields_write(sp_format format, void *texels, const sp_color *colors, size_t count);

#endif
