// Checks of the size that a file claims, made before its texels are allocated.
#ifndef SP_IMAGE_CLAIMS_H
#define SP_IMAGE_CLAIMS_H

#include <southpaw/image.h>

// Makes a header's numbers into one level's shape, unless they are beyond the limits.
bool sp_claim_shape(sp_format format, int64_t width, int64_t height, sp_image *shape);

// Fails unless the file has the `least` bytes into which its format could pack that shape.
bool sp_claim_bytes(const sp_image *shape, uint64_t least, size_t size);

// For formats in which a few bytes describe a blank picture of any size: a large one must be paid
// for with a larger file.
bool sp_claim_density(const sp_image *shape, size_t size);

#endif
