// An effect's picture as an image, and one of its pixels as text.
#include "shade.h"

#include <stdio.h>
#include <stdlib.h>

sp_image *effect_capture(shade_effect *effect, const shade_moment *moment, sp_format format,
                         const sp_irect *only)
{
    sp_texture_desc desc = {.format = format,
                            .width = (int)moment->resolution[0],
                            .height = (int)moment->resolution[1],
                            .render_target = true,
                            .name = "picture"};
    sp_texture target = sp_texture_create(effect->device, &desc);
    bool drawn = target.id && effect_draw(effect, moment, target, only);
    sp_image *picture = drawn ? sp_texture_read(effect->device, target, 0, 0) : NULL;
    sp_texture_destroy(effect->device, target);
    return picture;
}

// With the fewest digits, from six, that read back as the same float.
static void format_float(float value, char *text, size_t size)
{
    snprintf(text, size, "nan");
    for (int digits = 6; digits <= 9 && !isnan(value); digits++) {
        snprintf(text, size, "%.*g", digits, value);
        if (strtof(text, NULL) == value) {
            break;
        }
    }
}

void format_pixel(const sp_image *picture, int x, int y, char text[PIXEL_TEXT_SIZE])
{
    const float *pixel = (const float *)picture->data + 4 * ((size_t)y * picture->width + x);
    char parts[4][PIXEL_TEXT_SIZE / 4];
    for (int i = 0; i < 4; i++) {
        format_float(pixel[i], parts[i], sizeof parts[i]);
    }
    snprintf(text, PIXEL_TEXT_SIZE, "%s %s %s %s", parts[0], parts[1], parts[2], parts[3]);
}
