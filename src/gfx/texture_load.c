// Apart from texture.c, so that only a program that loads textures links the image decoders.
#include "gfx/device.h"
#include "image/load.h"

sp_texture sp_texture_load(sp_device *device, const char *path)
{
    sp_image *image = sp_image_load_logged(path, false, device ? &device->logger : NULL);
    if (!image) {
        return (sp_texture){0};
    }
    sp_texture texture = sp_texture_create(
        device, &(sp_texture_desc){.image = image, .generate_mips = true, .name = path});
    sp_image_destroy(image);
    return texture;
}
