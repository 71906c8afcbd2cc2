// What the library's own code needs to know of formats and images.
#ifndef SP_IMAGE_IMAGE_H
#define SP_IMAGE_IMAGE_H

#include <southpaw/image.h>

// The uncompressed format that a compressed one decodes to. Any other format is returned as it is.
sp_format sp_format_decoded(sp_format format);

// A format's twin with or without sRGB, or the format itself if it has none.
sp_format sp_format_with_srgb(sp_format format);
sp_format sp_format_without_srgb(sp_format format);

// The number of levels from this size down to 1x1.
int sp_full_mip_count(int width, int height);

// The length of a side at a mip level.
static inline int sp_mip_size(int size, int mip)
{
    return size >> mip > 1 ? size >> mip : 1;
}

// The layers that a checked image has at a mip, or a volume's slices.
static inline int sp_image_layers_at(const sp_image *image, int mip)
{
    return image->depth ? sp_mip_size(image->depth, mip) : image->layers;
}

// Checks an image's description, and gives a copy with the defaults filled in.
bool sp_image_check_shape(const sp_image *image, sp_image *checked);

// As above, for an image that must have data in a colour format.
bool sp_image_check_colors(const sp_image *image, sp_image *checked);

// A copy of a volume as an array. In the smaller mips, each layer has the slice that covers it.
sp_image *sp_image_volume_as_array(const sp_image *volume);

// Replaces each texel of an uncompressed image with what `change` makes of it. Colours are those
// of sp_texels_read().
void sp_image_change(sp_image *image, sp_color (*change)(sp_color color));

#endif
