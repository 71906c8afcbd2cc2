// The rows of a mip, from those of the one above.
#ifndef SP_IMAGE_MIPS_H
#define SP_IMAGE_MIPS_H

#include <southpaw/image.h>

// The level above, wherever its texels are kept.
typedef struct sp_mip_source {
    int width;
    int height;
    int depth; // 1, unless it is a volume.
    void (*read_row)(const void *user, int y, int z, sp_color *colors);
    const void *user;
} sp_mip_source;

// Finds row `y` of slice `z` of the next level. `scratch` has room for a row of the source.
void sp_shrink_row(const sp_mip_source *source, int y, int z, sp_color *scratch, sp_color *result);

// The usual case, four bytes a texel and even sides, needs no floats. `width` is the result's.
void sp_shrink_bytes(const uint8_t *restrict upper, const uint8_t *restrict lower,
                     uint8_t *restrict result, size_t width);

#endif
