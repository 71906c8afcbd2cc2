#include "image/claims.h"

#include "base/error.h"

enum {
    FREE_TEXELS = 4096 * 4096,
    MOST_TEXELS_PER_BYTE = 32768,
};

bool sp_claim_shape(sp_format format, int64_t width, int64_t height, sp_image *shape)
{
    if (width < 1 || height < 1 || width > SP_MAX_TEXTURE_SIZE || height > SP_MAX_TEXTURE_SIZE) {
        sp_fail("the size is %lldx%lld, but each side must be from 1 to %d", (long long)width,
                (long long)height, SP_MAX_TEXTURE_SIZE);
        return false;
    }
    *shape = (sp_image){format, (int)width, (int)height};
    return true;
}

bool sp_claim_bytes(const sp_image *shape, uint64_t least, size_t size)
{
    return least <= size || sp_fail("the file is cut short: %zu bytes cannot hold %dx%d texels",
                                    size, shape->width, shape->height);
}

bool sp_claim_density(const sp_image *shape, size_t size)
{
    size_t texels = (size_t)shape->width * shape->height;
    return texels <= FREE_TEXELS || texels / MOST_TEXELS_PER_BYTE <= size ||
           sp_fail("%zu bytes claim %dx%d texels, which is over the limit of %d a byte", size,
                   shape->width, shape->height, MOST_TEXELS_PER_BYTE);
}
