// The texture of the default material.
#include "scene/values.h"

#include <southpaw/billboard.h>

enum {
    SPOT_SIZE = 64
};

// A bell that is flat at its rim, so that no edge shows. It is 0 in the outermost texels, which a
// sampler that wraps mixes with those opposite.
static float spot_alpha(int x, int y)
{
    const float middle = (SPOT_SIZE - 1) / 2.0f;
    sp_vec2 offset = {(float)x / middle - 1, (float)y / middle - 1};
    float inside = fmaxf(1 - sp_vec2_dot(offset, offset), 0);
    return inside * inside * inside;
}

sp_texture sp_texture_spot(sp_device *device)
{
    sp_image *image = sp_image_create(&(sp_image){.width = SPOT_SIZE, .height = SPOT_SIZE});
    if (!image) {
        return (sp_texture){0};
    }
    sp_color8 *texels = image->data;
    for (int i = 0; i < SPOT_SIZE * SPOT_SIZE; i++) {
        texels[i] = sp_color_pack(sp_rgba(1, 1, 1, spot_alpha(i % SPOT_SIZE, i / SPOT_SIZE)));
    }
    sp_texture texture = sp_texture_create(
        device, &(sp_texture_desc){.image = image, .generate_mips = true, .name = "spot"});
    sp_image_destroy(image);
    return texture;
}
